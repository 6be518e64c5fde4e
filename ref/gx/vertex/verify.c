/* Consistency checks of the state at a draw. The draw proceeds after a failed check.
 * Evidence: documented for the texgen checks, which the SDK's debug build makes. */
#include "gx/vertex/state.h"

#define MAX_BUMP_TEXGENS 3

static const char *const type_names[] = {"regular", "bump", "SRTG", "SRTG"};

static struct gx_texgen get_texgen(const struct gx_xf *xf, uint32_t n)
{
    return gx_texgen_decode(gx_xf_read_register(xf, GX_XF_TEXGEN + n));
}

static enum goldpipe_status verify_bump(struct env *env, const struct gx_xf *xf, uint32_t n,
                                        uint32_t earlier_bumps)
{
    const uint32_t source = get_texgen(xf, n).bump_source;

    if (earlier_bumps == MAX_BUMP_TEXGENS)
        TRY(env_assert(env, "texgen %u is a fourth bump; at most 3 are allowed", n));
    if (source >= n)
        return env_assert(env,
                          "the source of bump texgen %u, coordinate %u, is not generated before it",
                          n, source);
    if (get_texgen(xf, source).type != GX_TEXGEN_REGULAR)
        return env_assert(
            env, "the source of bump texgen %u, coordinate %u, is not a regular texgen", n, source);
    return GOLDPIPE_OK;
}

/* `type_counts` counts the earlier texgens of each type. */
static enum goldpipe_status verify_texgen(struct env *env, const struct gx_xf *xf, uint32_t n,
                                          const uint32_t type_counts[4])
{
    const enum gx_texgen_type type = get_texgen(xf, n).type;
    const bool after_srtg = type_counts[GX_TEXGEN_COLOR0] + type_counts[GX_TEXGEN_COLOR1] > 0;

    if ((type <= GX_TEXGEN_BUMP && after_srtg) ||
        (type == GX_TEXGEN_REGULAR && type_counts[GX_TEXGEN_BUMP] > 0))
        TRY(env_assert(
            env, "texgen %u (%s) is out of order: regular texgens come first, then bump, then SRTG",
            n, type_names[type]));
    if (type == GX_TEXGEN_BUMP)
        return verify_bump(env, xf, n, type_counts[GX_TEXGEN_BUMP]);
    if (type == GX_TEXGEN_COLOR1 && !after_srtg)
        return env_assert(env, "texgen %u is the first SRTG, which must read COLOR0", n);
    if (type >= GX_TEXGEN_COLOR0 && type_counts[type] > 0)
        return env_assert(env, "texgen %u is a second SRTG from COLOR%u", n,
                          type - GX_TEXGEN_COLOR0);
    return GOLDPIPE_OK;
}

/* Warns if CP and XF differ on the default row of a slot that is in use and has no per-vertex
 * index. */
static void compare_matrix_rows(struct env *env, const struct gx_registers *registers,
                                const struct gx_layout *layout, uint32_t texgens)
{
    const struct gx_matrix_rows cp = gx_matrix_rows_decode(registers->cp->matrix_index);
    const struct gx_matrix_rows xf =
        gx_matrix_rows_decode(&registers->xf->registers[GX_XF_MATRIX_INDEX_A - GX_XF_REGISTERS]);

    for (uint32_t slot = 0; slot <= texgens; slot++)
        if (cp.row[slot] != xf.row[slot] && !bit(layout->matrix_indices, (int)slot))
            env_warn(env,
                     "CP 0x30 and 0x40 name matrix row %u where XF 0x1018 and 0x1019 name row %u, "
                     "which is used",
                     cp.row[slot], xf.row[slot]);
}

enum goldpipe_status gx_vertex_verify(struct env *env, const struct gx_registers *registers,
                                      const struct gx_layout *layout)
{
    const struct gx_xf *xf = registers->xf;
    const uint32_t texgens = min_u32(
        gx_texgen_count_decode(gx_xf_read_register(xf, GX_XF_TEXGEN_COUNT)).texgens, GX_COORDS);
    const uint32_t texcoords = layout->present >> GX_IN_TEX0;
    uint32_t type_counts[4] = {0};

    if ((texcoords & (texcoords + 1)) != 0)
        TRY(env_assert(
            env,
            "the vertex has TEX%d but not TEX%d; texcoords must start at TEX0 and leave no gap",
            floor_log2(texcoords), __builtin_ctz(~texcoords)));
    compare_matrix_rows(env, registers, layout, texgens);
    for (uint32_t n = 0; n < texgens; n++) {
        const enum gx_texgen_type type = get_texgen(xf, n).type;
        if (type > GX_TEXGEN_COLOR1)
            continue;
        TRY(verify_texgen(env, xf, n, type_counts));
        type_counts[type]++;
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status check_vertex_spec(struct env *env, const struct gx_registers *registers,
                                              struct gx_vertex_state *state)
{
    static const char *const normal_names[] = {"no normal", "one normal", "NBT"};
    const struct gx_vertex_spec spec =
        gx_vertex_spec_decode(gx_xf_read_register(registers->xf, GX_XF_VERTEX_SPEC));
    const uint32_t present = state->layout.present;
    const uint32_t expected = min_u32(spec.normals, GX_SPEC_NBT);
    const uint32_t normals = (uint32_t)bit(present, GX_IN_NORMAL) + bit(present, GX_IN_BINORMAL);
    const uint32_t colors = (uint32_t)bit(present, GX_IN_COLOR0) + bit(present, GX_IN_COLOR0 + 1);
    const uint32_t texcoords = present >> GX_IN_TEX0;

    if (normals != expected) /* console (Dolphin pull request 11207) */
        return gx_report_undefined_state(
            env, registers, state,
            "XF 0x1008 (VERTEX_SPEC) expects %s but the vertex has %s, which hangs the GPU",
            normal_names[expected], normal_names[normals]);
    /* If the texcoords have gaps, SDK builds send either their count or the highest index + 1. */
    if (spec.colors != colors || (spec.texcoords != (uint32_t)__builtin_popcount(texcoords) &&
                                  spec.texcoords != (uint32_t)floor_log2(2 * texcoords)))
        return gx_report_undefined_state(
            env, registers, state,
            "XF 0x1008 (VERTEX_SPEC) expects %u colours and %u texcoords but the "
            "vertex has %u and %d",
            spec.colors, spec.texcoords, colors, __builtin_popcount(texcoords));
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_vertex_check_counts(struct env *env, const struct gx_registers *registers,
                                            struct gx_vertex_state *state)
{
    const struct gx_xf *xf = registers->xf;
    const struct gx_gen_mode mode = gx_gen_mode_decode(registers->bp[GX_BP_GEN_MODE]);
    const uint32_t texgens =
        gx_texgen_count_decode(gx_xf_read_register(xf, GX_XF_TEXGEN_COUNT)).texgens;
    const uint32_t channels =
        gx_channel_count_decode(gx_xf_read_register(xf, GX_XF_CHANNEL_COUNT)).channels;

    TRY(check_vertex_spec(env, registers, state));
    if (texgens != mode.texgens || texgens > GX_COORDS) /* console (Dolphin pull request 8717) */
        TRY(gx_report_undefined_state(
            env, registers, state,
            "XF 0x103f (TEXGEN_COUNT) has %u texgens and BP 0x00 (GEN_MODE) has %u; "
            "a console draws garbage unless they agree and are at most 8",
            texgens, mode.texgens));
    if (channels != mode.channels || channels > GX_CHANNELS)
        TRY(gx_report_undefined_state(
            env, registers, state,
            "XF 0x1009 (CHANNEL_COUNT) has %u colour channels and BP 0x00 (GEN_MODE) has %u; "
            "they must agree and be at most 2",
            channels, mode.channels));
    if (state->layout.undefined_color_type != 0)
        TRY(gx_report_undefined_state(
            env, registers, state,
            "CP 0x%02x (VAT_A) gives colour %u the undefined type %u, which is read as RGBA8",
            GX_CP_VAT_A + state->layout.format, state->layout.undefined_color,
            state->layout.undefined_color_type));
    return GOLDPIPE_OK;
}
