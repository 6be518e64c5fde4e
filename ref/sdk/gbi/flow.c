/* Display list calls and branches, segments, and raw commands. */
#include "base/softfloat.h"
#include "sdk/gbi/encode.h"

enum { BRANCH_PERSPECTIVE, BRANCH_ORTHOGRAPHIC };
enum { MAX_SCREEN_Z = 0x3FF };

static enum goldpipe_status emit_dl(struct call_context *m, uint32_t address, bool no_push)
{
    return gbi_emit(m, F3DEX_DL, f3dex_dl_encode((struct f3dex_dl){no_push, address}));
}

GBI_MACRO(encode_display_list)
{
    return emit_dl(m, a[0].word, false);
}

GBI_MACRO(encode_branch_list)
{
    return emit_dl(m, a[0].word, true);
}

GBI_MACRO(encode_end_list)
{
    return gbi_emit(m, F3DEX_ENDDL, 0);
}

/* gbi.h computes the end offset modulo the 16 slots, so vend = 15 hangs the microcode. */
GBI_MACRO(encode_fast3d_cull_list)
{
    CHECK(m, a, RANGE_BITS("vstart", 4), {"vend", gbi_to_i32(a[0]), 15});
    const struct fast3d_culldl fields = {a[0].word % 16 * F3DEX1_VERTEX_SIZE,
                                         (a[1].word + 1) % 16 * F3DEX1_VERTEX_SIZE};
    return gbi_emit(m, F3DEX_CULLDL, fast3d_culldl_encode(fields));
}

GBI_MACRO(encode_cull_list)
{
    if (gbi_is_fast3d(m))
        return encode_fast3d_cull_list(m, a);
    CHECK(m, a, {"vstart", 0, F3DEX_MAX_SLOTS - 1},
          {"vend", gbi_to_i32(a[0]), F3DEX_MAX_SLOTS - 1});
    return gbi_emit(m, F3DEX_CULLDL,
                    f3dex_culldl_encode((struct f3dex_culldl){a[0].word, a[1].word}));
}

GBI_MACRO(encode_branch_raw_z)
{
    CHECK(m, a + 1, {"vtx", 0, F3DEX_MAX_SLOTS - 1});
    const struct f3dex_branch_z fields = {a[1].word, 5 * a[1].word, gbi_to_i32(a[2])};
    TRY(gbi_emit(m, F3DEX_RDPHALF_1, gbi_pack_words(0, a[0].word)));
    return gbi_emit(m, F3DEX_BRANCH_Z, f3dex_branch_z_encode(fields));
}

GBI_MACRO(encode_branch_w)
{
    TRY(gbi_require_generation(m, F3DEX_2));
    return encode_branch_raw_z(m, a);
}

/* Maps an eye-space `distance` to a depth: 0 at `near_plane` and 1 at `far_plane`. */
static f32 get_depth_fraction(f32 distance, f32 near_plane, f32 far_plane, bool perspective)
{
    if (!perspective)
        return f32_div(f32_sub(distance, near_plane), f32_sub(far_plane, near_plane));
    return f32_div(f32_sub(F32_ONE, f32_div(near_plane, distance)),
                   f32_sub(F32_ONE, f32_div(near_plane, far_plane)));
}

static enum goldpipe_status emit_depth_branch(struct call_context *m, const struct call_argument *a,
                                              uint32_t z_min, uint32_t z_max)
{
    CHECK(m, a + 5, {"flag", BRANCH_PERSPECTIVE, BRANCH_ORTHOGRAPHIC});
    const f32 fraction =
        get_depth_fraction(a[2].word, a[3].word, a[4].word, a[5].word == BRANCH_PERSPECTIVE);
    if (!f32_is_finite(fraction))
        return env_fail(m->env, GOLDPIPE_BAD_INPUT, "zval, near and far give no finite depth");
    /* A viewport spans twice its scale, so the range is even. z is s15.16. */
    const uint32_t z =
        (uint32_t)f32_to_fixed(fraction, 16) * ((z_max - z_min) & ~1U) + (z_min << 16);
    return encode_branch_raw_z(m, (const struct call_argument[]){a[0], a[1], {.word = z}});
}

GBI_MACRO(encode_branch_z)
{
    return emit_depth_branch(m, a, 0, MAX_SCREEN_Z);
}

GBI_MACRO(encode_branch_z_range)
{
    return emit_depth_branch(m, a, a[6].word, a[7].word);
}

GBI_MACRO(encode_segment)
{
    CHECK(m, a, {"segment", 0, F3DEX_SEGMENT_COUNT - 1});
    return gbi_move_word(m, F3DEX_MW_SEGMENT, 4 * a[0].word, a[1].word);
}

GBI_MACRO(encode_move_word)
{
    CHECK(m, a, RANGE_BITS("index", 8), RANGE_BITS("offset", 16));
    return gbi_move_word(m, a[0].word, a[1].word, a[2].word);
}

GBI_MACRO(encode_load_microcode_sized)
{
    CHECK(m, a + 2, {"uc_dsize", 1, 4096});
    TRY(gbi_emit(m, F3DEX_RDPHALF_1, gbi_pack_words(0, a[1].word)));
    return gbi_emit(m, F3DEX_LOAD_UCODE, gbi_pack_words(a[2].word - 1, a[0].word));
}

GBI_MACRO(encode_load_microcode)
{
    return encode_load_microcode_sized(
        m, (const struct call_argument[]){a[0], a[1], {.word = F3DEX_DATA_SIZE}});
}

GBI_MACRO(encode_dma_io)
{
    CHECK(m, a, RANGE_BITS("flag", 1), RANGE_BITS("dmem", 13));
    CHECK(m, a + 3, {"size", 1, 4096});
    const struct f3dex2_dma_io fields = {a[0].word, a[1].word / 8, a[3].word - 1, a[2].word};
    return gbi_emit(m, F3DEX_DMA_IO, f3dex2_dma_io_encode(fields));
}

GBI_MACRO(encode_sp_no_op)
{
    return gbi_emit(m, F3DEX_SPNOOP, 0);
}

GBI_MACRO(encode_dp_no_op)
{
    return gbi_emit(m, F3DEX_NOOP, 0);
}

GBI_MACRO(encode_dp_no_op_tag)
{
    return gbi_emit(m, F3DEX_NOOP, gbi_pack_words(0, a[0].word));
}

GBI_MACRO(encode_dp_word)
{
    TRY(gbi_emit(m, F3DEX_RDPHALF_1, gbi_pack_words(0, a[0].word)));
    return gbi_emit(m, F3DEX_RDPHALF_2, gbi_pack_words(0, a[1].word));
}

GBI_MACRO(encode_raw)
{
    return gbi_emit_raw(m, (uint64_t)a[0].word << 32 | a[1].word);
}

#define BRANCH "guest Gfx *dl, s32 vtx, f32 zval, f32 near, f32 far, G_BZ flag"
#define UCODE "guest void *uc_start, guest void *uc_dstart"

static const struct call calls[] = {
    GBI_CALL("gsSPDisplayList", encode_display_list, "guest Gfx *dl"),
    GBI_CALL("gsSPBranchList", encode_branch_list, "guest Gfx *dl"),
    GBI_CALL("gsSPEndDisplayList", encode_end_list, ""),
    GBI_CALL("gsSPCullDisplayList", encode_cull_list, "s32 vstart, s32 vend"),
    GBI_CALL("gsSPBranchLessZ", encode_branch_z, BRANCH, .required_features = "branch-z"),
    GBI_CALL("gsSPBranchLessZrg", encode_branch_z_range, BRANCH ", s32 zmin, s32 zmax",
             .required_features = "branch-z"),
    GBI_CALL("gsSPBranchLessZraw", encode_branch_raw_z, "guest Gfx *dl, s32 vtx, s32 zval",
             .required_features = "branch-z"),
    GBI_CALL("gsSPBranchLessW", encode_branch_w, "guest Gfx *dl, s32 vtx, s32 wval",
             .required_features = "branch-w", .export_as = "gsSPBranchLessZraw",
             .note = "Not in gbi.h: gsSPBranchLessZraw, which F3DZEX2 runs as floor(w) < wval."),
    GBI_CALL("gsSPSegment", encode_segment, "s32 segment, guest void *base"),
    GBI_CALL("gsMoveWd", encode_move_word, "G_MW index, s32 offset, u32 data"),
    GBI_CALL("gsSPLoadUcode", encode_load_microcode, UCODE, .required_features = "load-ucode",
             .note = "The data must hold the microcode's name; see common/microcodes.inc."),
    GBI_CALL("gsSPLoadUcodeEx", encode_load_microcode_sized, UCODE ", s32 uc_dsize",
             .required_features = "load-ucode"),
    GBI_CALL("gsSPDma_io", encode_dma_io, "s32 flag, s32 dmem, guest void *dram, s32 size",
             .note = "F3DEX2 only. The models reject the command."),
    GBI_CALL("gsSPNoOp", encode_sp_no_op, ""),
    GBI_CALL("gsDPNoOp", encode_dp_no_op, ""),
    GBI_CALL("gsDPNoOpTag", encode_dp_no_op_tag, "u32 tag"),
    GBI_CALL("gsDPSetBlendMask", encode_dp_no_op, "u32 mask", .note = "A no-op, as in gbi.h."),
    GBI_CALL("gsDPWord", encode_dp_word, "u32 wordhi, u32 wordlo"),
    GBI_CALL("gsRaw", encode_raw, "u32 w0, u32 w1", .flags = CALL_RAW,
             .note = "Not in gbi.h: any command, as its two words."),
    {0},
};

#define MOVE_WORD(name) GBI_CONSTANT("G_MW", "G_MW_" #name, F3DEX_MW_##name)

static const struct call_constant constants[] = {
    GBI_CONSTANT("G_BZ", "G_BZ_PERSP", BRANCH_PERSPECTIVE),
    GBI_CONSTANT("G_BZ", "G_BZ_ORTHO", BRANCH_ORTHOGRAPHIC),
    GBI_CONSTANT("Limit", "G_MAXZ", MAX_SCREEN_Z),
    MOVE_WORD(MATRIX),
    MOVE_WORD(NUMLIGHT),
    MOVE_WORD(CLIP),
    MOVE_WORD(SEGMENT),
    MOVE_WORD(FOG),
    MOVE_WORD(LIGHTCOL),
    MOVE_WORD(PERSPNORM),
    GBI_OPTIONAL_CONSTANT("G_MW", "G_MW_POINTS", F3DEX1_MW_POINTS, CALL_NO_VALUE, F3DEX1_MW_POINTS),
    GBI_OPTIONAL_CONSTANT("G_MW", "G_MW_FORCEMTX", CALL_NO_VALUE, F3DEX2_MW_FORCEMTX,
                          CALL_NO_VALUE),
    {0},
};

static const struct call_macro macros[] = {
    {"SEGMENT_ADDR", "segment, offset", "((segment) * 0x1000000 + (offset))"},
    {"gsSPDmaRead", "dmem, dram, size", "gsSPDma_io(0, dmem, dram, size)"},
    {"gsSPDmaWrite", "dmem, dram, size", "gsSPDma_io(1, dmem, dram, size)"},
    {"OS_K0_TO_PHYSICAL", "pointer", "(pointer)"},
    {"osVirtualToPhysical", "pointer", "(pointer)"},
    {0},
};

const struct call_group gbi_flow = {"Display lists", calls, constants, macros};
