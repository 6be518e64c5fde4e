/* RDP commands as gsDP macros. No macro encodes a triangle, so it becomes gsDPWord lines. */
#include "base/softfloat.h"
#include "oracle/convert/n64/describe.h"

#define COMBINER_CYCLE "%{CC_A}, %{CC_B}, %{CC_C}, %{CC_D}, %2{CC_D}, %{CC_ALPHA_C}, %{CC_D}"
#define FIRST_SYNC_OPCODE 32

/* Every code above the last source selects zero, and the macro takes only one of them. */
static uint32_t normalize_input(uint32_t code, uint32_t source_count)
{
    return code < source_count ? code : 2 * source_count - 1;
}

static struct statement *describe_combine(struct script *script, uint64_t word64)
{
    const struct rdp_combine c = rdp_combine_decode(word64);
    return SCRIPT_COMMAND(script, "gsDPSetCombineLERP(" COMBINER_CYCLE ", " COMBINER_CYCLE "),",
                          normalize_input(c.color_a0, 8), normalize_input(c.color_b0, 8),
                          normalize_input(c.color_c0, 16), c.color_d0, c.alpha_a0, c.alpha_b0,
                          c.alpha_c0, c.alpha_d0, normalize_input(c.color_a1, 8),
                          normalize_input(c.color_b1, 8), normalize_input(c.color_c1, 16),
                          c.color_d1, c.alpha_a1, c.alpha_b1, c.alpha_c1, c.alpha_d1);
}

static struct statement *describe_other_modes(struct script *script, uint64_t word64)
{
    const uint32_t high = (uint32_t)bits64(word64, 55, 32);
    const uint32_t low = (uint32_t)word64;
    return SCRIPT_COMMAND(
        script,
        "gsDPSetOtherMode(%{G_CYC} | %{G_TP} | %{G_TD} | %{G_TL} | %{G_TT} | %{G_TF} | %{G_TC} | "
        "%{G_CK} | %{G_CD} | %{G_AD},\n    %{G_AC} | %{G_ZS} | %{G_RM} | %{G_RM2}),",
        high & 3 << 20, high & 1 << 19, high & 3 << 17, high & 1 << 16, high & 3 << 14,
        high & 3 << 12, high & 7 << 9, high & 1 << 8, high & 3 << 6, high & 3 << 4, low & 3,
        low & 4, low & RENDER_MODE_CYCLE_1, low & RENDER_MODE_CYCLE_2);
}

static struct statement *describe_tile(struct script *script, uint64_t word64)
{
    const struct rdp_set_tile t = rdp_set_tile_decode(word64);
    return SCRIPT_COMMAND(
        script,
        "gsDPSetTile(%{G_IM_FMT}, %{G_IM_SIZ}, %4u, %{G_TX_WRAP|G_TX_MIRROR|G_TX_CLAMP}, %2u, "
        "%{G_TX_WRAP|G_TX_MIRROR|G_TX_CLAMP}, %2u),",
        t.format, t.size, t.line, t.base, t.tile, t.palette, 2U * t.clamp_t + t.mirror_t, t.mask_t,
        t.shift_t, 2U * t.clamp_s + t.mirror_s, t.mask_s, t.shift_s);
}

static struct statement *describe_tile_bounds(struct script *script, const char *format,
                                              uint64_t word64)
{
    const struct rdp_tile_size b = rdp_tile_size_decode(word64);
    return SCRIPT_COMMAND(script, format, b.tile, b.sl, b.tl, b.sh, b.th);
}

static struct statement *describe_color(struct script *script, const char *format, uint64_t word64)
{
    const struct rdp_color color = rdp_color_decode(word64);
    return SCRIPT_COMMAND(script, format, color.r, color.g, color.b, color.a);
}

static struct statement *describe_raw(struct script *script, uint64_t word64)
{
    return SCRIPT_COMMAND(script, "gsRaw(%2x),", (uint32_t)(word64 >> 32) | 3U << 30,
                          (uint32_t)word64);
}

static struct statement *describe_scissor(struct script *script, uint64_t word64)
{
    const struct rdp_scissor s = rdp_scissor_decode(word64);
    const uint32_t mode = 2U * s.interlace + s.keep_odd;

    if (mode == 0 && s.x0 == 0 && s.y0 == 0 && s.x1 == 4 * script->width &&
        s.y1 == 4 * script->height)
        return SCRIPT_COMMAND(script, "gsDPSetScissor(%{G_SC}, 0, 0, WIDTH, HEIGHT),", mode);
    return SCRIPT_COMMAND(script, "gsDPSetScissor(%{G_SC}, %4f),", mode,
                          f32_from_fixed((int32_t)s.x0, 2), f32_from_fixed((int32_t)s.y0, 2),
                          f32_from_fixed((int32_t)s.x1, 2), f32_from_fixed((int32_t)s.y1, 2));
}

static struct statement *describe_color_image(struct n64_recorder *recorder, uint64_t word64)
{
    const struct rdp_surface image = rdp_surface_decode(word64);
    const struct blob_address address = n64_locate_image(recorder, image.address);
    const bool has_vector_width =
        recorder->uses_vector_images && image.width == recorder->script->width;

    return SCRIPT_COMMAND(recorder->script,
                          "gsDPSetColorImage(%{G_IM_FMT}, %{G_IM_SIZ}, %[WIDTH%]%[%u%], %D%O),",
                          image.format, image.size, has_vector_width, !has_vector_width,
                          image.width, address.index, address.offset);
}

/* NULL if the command sets no register. */
static struct statement *describe_register(struct n64_recorder *recorder, uint64_t word64)
{
    struct script *script = recorder->script;
    const struct rdp_prim_color prim = rdp_prim_color_decode(word64);
    const struct rdp_key_gb gb = rdp_key_gb_decode(word64);
    const struct rdp_key_r r = rdp_key_r_decode(word64);
    const struct rdp_convert k = rdp_convert_decode(word64);

    switch (rdp_get_opcode(word64)) {
    case RDP_SET_KEY_GB:
        return SCRIPT_COMMAND(script, "gsDPSetKeyGB(%6u),", gb.center_g, gb.scale_g, gb.width_g,
                              gb.center_b, gb.scale_b, gb.width_b);
    case RDP_SET_KEY_R:
        return SCRIPT_COMMAND(script, "gsDPSetKeyR(%3u),", r.center_r, r.scale_r, r.width_r);
    case RDP_SET_CONVERT:
        return SCRIPT_COMMAND(script, "gsDPSetConvert(%6d),", (uint32_t)k.k0, (uint32_t)k.k1,
                              (uint32_t)k.k2, (uint32_t)k.k3, k.k4, k.k5);
    case RDP_SET_SCISSOR:
        return describe_scissor(script, word64);
    case RDP_SET_PRIM_DEPTH:
        return SCRIPT_COMMAND(script, "gsDPSetPrimDepth(%2u),", rdp_prim_depth_decode(word64).depth,
                              rdp_prim_depth_decode(word64).slope);
    case RDP_SET_OTHER_MODES:
        return describe_other_modes(script, word64);
    case RDP_SET_TILE_SIZE:
        return describe_tile_bounds(script, "gsDPSetTileSize(%5u),", word64);
    case RDP_SET_TILE:
        return describe_tile(script, word64);
    case RDP_SET_FILL_COLOR:
        return SCRIPT_COMMAND(script, "gsDPSetFillColor(%x),", (uint32_t)word64);
    case RDP_SET_FOG_COLOR:
        return describe_color(script, "gsDPSetFogColor(%4u),", word64);
    case RDP_SET_BLEND_COLOR:
        return describe_color(script, "gsDPSetBlendColor(%4u),", word64);
    case RDP_SET_ENV_COLOR:
        return describe_color(script, "gsDPSetEnvColor(%4u),", word64);
    case RDP_SET_PRIM_COLOR:
        return SCRIPT_COMMAND(script, "gsDPSetPrimColor(%6u),", prim.min_lod, prim.lod_fraction,
                              prim.r, prim.g, prim.b, prim.a);
    case RDP_SET_COMBINE:
        return describe_combine(script, word64);
    case RDP_SET_Z_IMAGE: {
        const struct blob_address address =
            n64_locate_image(recorder, rdp_z_image_decode(word64).address);
        return SCRIPT_COMMAND(script, "gsDPSetDepthImage(%D%O),", address.index, address.offset);
    }
    case RDP_SET_COLOR_IMAGE:
        return describe_color_image(recorder, word64);
    default:
        return NULL;
    }
}

static void record_register(struct n64_recorder *recorder, uint32_t opcode, uint32_t tile,
                            struct statement *statement)
{
    /* G_SETOTHERMODE_H and G_SETOTHERMODE_L change the other modes too. */
    if (statement != recorder->registers[opcode][tile] ||
        (opcode == RDP_SET_OTHER_MODES && recorder->has_display_lists))
        n64_add_command(recorder, statement);
    recorder->registers[opcode][tile] = statement;
}

/* The texture image is set here, since its data is what memory holds at the load. */
static void record_load(struct n64_recorder *recorder, const struct rdp *rdp, uint64_t word64)
{
    struct script *script = recorder->script;
    const struct rdp_surface *image = &rdp->registers.texture_image;
    const struct blob_address address = n64_locate_texture(recorder, rdp->rdram, image->address);
    const struct rdp_tile_size b = rdp_tile_size_decode(word64);
    const uint32_t opcode = rdp_get_opcode(word64);
    struct statement *load = NULL;

    record_register(
        recorder, RDP_SET_TEXTURE_IMAGE, 0,
        SCRIPT_COMMAND(script, "gsDPSetTextureImage(%{G_IM_FMT}, %{G_IM_SIZ}, %u, %D%O),",
                       image->format, image->size, image->width, address.index, address.offset));
    if (opcode == RDP_LOAD_TILE)
        load = describe_tile_bounds(script, "gsDPLoadTile(%5u),", word64);
    else if (opcode == RDP_LOAD_BLOCK && b.sh < 2048) /* the macro clamps its count */
        load = describe_tile_bounds(script, "gsDPLoadBlock(%5u),", word64);
    else if (opcode == RDP_LOAD_TLUT && (b.sl | b.tl | b.th | b.sh % 4) == 0)
        load = SCRIPT_COMMAND(script, "gsDPLoadTLUTCmd(%2u),", b.tile, b.sh / 4);
    n64_add_command(recorder, load != NULL ? load : describe_raw(script, word64));
    recorder->registers[RDP_SET_TILE_SIZE][b.tile] = NULL;
}

#define WORDS_2 "gsDPWord(%2x), gsDPWord(%2x),"
#define WORDS_4 WORDS_2 " " WORDS_2
#define WORDS_8 WORDS_4 "\n    " WORDS_4

static struct statement *describe_triangle(struct script *script, const uint64_t *command)
{
    static const uint32_t blocks[][2] = {{RDP_TRIANGLE, RDP_EDGE_WORD64S},
                                         {RDP_TRIANGLE_SHADE, RDP_BLOCK_WORD64S},
                                         {RDP_TRIANGLE_TEXTURE, RDP_BLOCK_WORD64S},
                                         {RDP_TRIANGLE_DEPTH, RDP_DEPTH_WORD64S}};
    const uint32_t opcode = rdp_get_opcode(command[0]);
    uint32_t arguments[COUNT_OF(blocks) + 2 * RDP_COMMAND_MAX_WORD64S] = {0};
    uint32_t *next = arguments;

    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const bool is_present = (opcode & blocks[i][0]) != 0;
        *next++ = is_present;
        for (uint32_t k = 0; k < blocks[i][1] && is_present; k++, command++) {
            next[2 * k] = (uint32_t)(*command >> 32);
            next[2 * k + 1] = (uint32_t)*command;
        }
        next += 2 * blocks[i][1];
    }
    return script_intern(script, 0,
                         "triangle|%[" WORDS_4 " // edges%]%[\n    " WORDS_8 " // shade%]"
                         "%[\n    " WORDS_8 " // texture%]%[\n    " WORDS_2 " // depth%]",
                         arguments, COUNT_OF(arguments));
}

static struct statement *describe_primitive(struct script *script, const uint64_t *command)
{
    const uint32_t opcode = rdp_get_opcode(command[0]);
    const struct rdp_rectangle r = rdp_rectangle_decode(command[0]);

    if (rdp_is_triangle(opcode))
        return describe_triangle(script, command);
    if (opcode == RDP_FILL_RECTANGLE && (r.left | r.top | r.right | r.bottom) % 4 != 0)
        return describe_raw(script, command[0]);
    if (opcode == RDP_FILL_RECTANGLE)
        return SCRIPT_COMMAND(script, "gsDPFillRectangle(%4u),", r.left / 4, r.top / 4, r.right / 4,
                              r.bottom / 4);

    const struct rdp_rectangle_texture t = rdp_rectangle_texture_decode(command[1]);
    return SCRIPT_COMMAND(script, "rectangle|gsSPTextureRectangle%[Flip%](%5u, %4d),",
                          opcode == RDP_TEXTURE_RECTANGLE_FLIP, r.left, r.top, r.right, r.bottom,
                          r.tile, (uint32_t)t.s, (uint32_t)t.t, (uint32_t)t.ds, (uint32_t)t.dt);
}

static void record_sync(struct n64_recorder *recorder, uint32_t opcode)
{
    static const char *const formats[] = {"gsDPLoadSync(),%_", "gsDPPipeSync(),%_",
                                          "gsDPTileSync(),%_", "gsDPFullSync(),%_"};
    if (!bit(recorder->completed_syncs, (int)(opcode - FIRST_SYNC_OPCODE)))
        n64_add_command(recorder,
                        SCRIPT_COMMAND(recorder->script, formats[opcode - RDP_SYNC_LOAD], 0));
    recorder->completed_syncs |= 1U << (opcode - FIRST_SYNC_OPCODE);
}

void n64_record_rdp_command(struct n64_recorder *recorder, const struct rdp *rdp,
                            const uint64_t *command)
{
    const uint32_t opcode = rdp_get_opcode(command[0]);
    const bool has_tile = opcode == RDP_SET_TILE || opcode == RDP_SET_TILE_SIZE;
    struct statement *statement = describe_register(recorder, command[0]);

    if (statement != NULL) {
        record_register(recorder, opcode, has_tile ? rdp_set_tile_decode(command[0]).tile : 0,
                        statement);
    } else if (opcode >= RDP_SYNC_LOAD && opcode <= RDP_SYNC_FULL) {
        record_sync(recorder, opcode);
    } else if (rdp_is_primitive(opcode)) {
        n64_add_command(recorder, describe_primitive(recorder->script, command));
        recorder->completed_syncs = 0;
    } else if (opcode == RDP_LOAD_TLUT || opcode == RDP_LOAD_BLOCK || opcode == RDP_LOAD_TILE) {
        record_load(recorder, rdp, command[0]);
        recorder->completed_syncs = 0;
    }
}
