/* The live fields of a GX draw, from its textures to the blender. */
#include "oracle/diagnose/gx_visitor.h"

/* What the TEV stages read. */
struct tev_usage {
    uint32_t map_mask, indirect_mask;
    uint32_t select_masks[GX_TEV_STAGES / 2]; /* the live bits of each TEV_SELECT register */
};

static void visit_bp(struct gx_visitor *visitor, enum gx_visited_register index, uint32_t address,
                     uint32_t live_mask)
{
    gx_visit_register(visitor, index, UNIT_BP, address, live_mask, address);
}

/* Visits one stage's part of a packed register. */
static void visit_slot(struct gx_visitor *visitor, enum gx_visited_register index, uint32_t address,
                       uint32_t slot, uint32_t slot_bits, uint32_t live_mask)
{
    const uint32_t word = gx_bp_get_slot(visitor->bp[address], slot, slot_bits);
    const uint32_t difference = word ^ gx_visit_word(visitor, index, word, live_mask);
    gx_override_register(visitor, UNIT_BP, address,
                         visitor->bp[address] ^ difference << slot * slot_bits);
}

static bool is_copied_texture(const struct gx_visitor *visitor, uint32_t address)
{
    bool is_copied = false;
    for (uint32_t i = 0; i < min_u32(visitor->copy_count, COPY_HISTORY_LENGTH); i++)
        is_copied |= visitor->copy_addresses[i] == address;
    return is_copied;
}

static void visit_texture(struct gx_visitor *visitor, uint32_t map)
{
    const uint32_t offset = gx_bp_get_map_offset(map);
    const uint32_t *bp = visitor->bp + offset;
    const struct gx_tex_image image = gx_tex_image_decode(bp[GX_BP_TEX_IMAGE]);
    const bool has_mipmaps = gx_tex_mode_decode(bp[GX_BP_TEX_MODE]).mip != GX_MIP_NONE;
    const bool is_power_of_two = (image.width_minus_1 & (image.width_minus_1 + 1)) == 0 &&
                                 (image.height_minus_1 & (image.height_minus_1 + 1)) == 0;
    const struct gx_texture_relations relations = {
        is_copied_texture(visitor, bp[GX_BP_TEX_ADDRESS]),
        gx_tex_region_decode(bp[GX_BP_TEX_EVEN]).preloaded,
        is_power_of_two ? image.width_minus_1 != image.height_minus_1 : 2U};

    gx_visit_word(visitor, VISIT_TEXTURE_RELATIONS, gx_texture_relations_encode(relations),
                  ALL_LIVE);
    gx_visit_register(visitor, VISIT_TEX_MODE, UNIT_BP, GX_BP_TEX_MODE + offset,
                      has_mipmaps ? ~LIVE(gx_tex_mode, .prediction = 3)
                                  : LIVE(gx_tex_mode, 3, 3, true, 3, .minify_linear = true),
                      GX_BP_TEX_MODE);
    visit_bp(visitor, VISIT_TEX_IMAGE, GX_BP_TEX_IMAGE + offset, LIVE(gx_tex_image, .format = 15));
    if (has_mipmaps)
        visit_bp(visitor, VISIT_TEX_LOD, GX_BP_TEX_LOD + offset, ALL_LIVE);
    if (image.format >= GX_TEXEL_C4 && image.format <= GX_TEXEL_C14X2)
        visit_bp(visitor, VISIT_TEX_TLUT, GX_BP_TEX_TLUT + offset, ALL_LIVE);
}

/* In a comparison, `scale` and `subtract` together are the operator. */
static void visit_combiner(struct gx_visitor *visitor, uint32_t stage, uint32_t is_alpha,
                           uint32_t live_mask)
{
    const uint32_t address = GX_BP_TEV_COLOR + 2 * stage + is_alpha;
    const uint32_t operation_mask = LIVE(gx_tev_operation, 3, true, true, 3, 3);
    const uint32_t word = visitor->bp[address];
    const uint32_t sibling = (visitor->bp[address ^ 1] & operation_mask) | (word & ~operation_mask);
    const struct gx_tev_operation operation = gx_tev_operation_decode(word);
    uint32_t difference = 0;

    if (operation.bias == GX_BIAS_COMPARE) {
        const uint32_t op = 2U * operation.scale + operation.subtract;
        const uint32_t changed =
            op ^ gx_visit_word(visitor, VISIT_COLOR_COMPARE + is_alpha, op, ALL_LIVE);
        difference = LIVE(gx_tev_operation, .subtract = bit(changed, 0), .scale = changed / 2);
        live_mask &= ~LIVE(gx_tev_operation, .bias = 3, .subtract = true, .scale = 3);
    }
    gx_override_register(visitor, UNIT_BP, address,
                         difference ^ (uint32_t)instrument_visit(visitor->instrument,
                                                                 VISIT_TEV_COLOR + is_alpha, word,
                                                                 live_mask, sibling));
}

static void mark_swap_table(struct tev_usage *usage, uint32_t table)
{
    for (uint32_t i = 2 * table; i < 2 * table + 2; i++)
        usage->select_masks[i] |= LIVE(gx_tev_select, .swap_first = 3, .swap_second = 3);
}

static void visit_stage(struct gx_visitor *visitor, uint32_t stage, struct tev_usage *usage)
{
    const uint32_t *bp = visitor->bp;
    const struct gx_tev_color color = gx_tev_color_decode(bp[GX_BP_TEV_COLOR + 2 * stage]);
    const struct gx_tev_alpha alpha = gx_tev_alpha_decode(bp[GX_BP_TEV_ALPHA + 2 * stage]);
    const struct gx_tev_order order = gx_tev_order_decode(
        gx_bp_get_slot(bp[GX_BP_TEV_ORDER + stage / 2], stage % 2, GX_TEV_ORDER_BITS));
    const uint32_t colors = 1U << color.a | 1U << color.b | 1U << color.c | 1U << color.d;
    const uint32_t alphas = 1U << alpha.a | 1U << alpha.b | 1U << alpha.c | 1U << alpha.d;
    const bool reads_raster = bits(colors, GX_COLOR_IN_RASTER_ALPHA, GX_COLOR_IN_RASTER) != 0 ||
                              bit(alphas, GX_ALPHA_IN_RASTER);
    const uint32_t color_konst = bit(colors, GX_COLOR_IN_KONST) ? 31 : 0;
    const uint32_t alpha_konst = bit(alphas, GX_ALPHA_IN_KONST) ? 31 : 0;
    const uint32_t texture_mask = order.texture ? 7 : 0;

    usage->map_mask |= (uint32_t)order.texture << order.map;
    usage->select_masks[stage / 2] |=
        stage % 2 == 0 ? LIVE(gx_tev_select, .even_color = color_konst, .even_alpha = alpha_konst)
                       : LIVE(gx_tev_select, .odd_color = color_konst, .odd_alpha = alpha_konst);
    if (reads_raster)
        mark_swap_table(usage, alpha.raster_swap);
    if (order.texture)
        mark_swap_table(usage, alpha.texture_swap);
    if (bp[GX_BP_IND_COMMAND + stage] != 0) {
        usage->indirect_mask |= 1U << gx_ind_command_decode(bp[GX_BP_IND_COMMAND + stage]).stage;
        visit_bp(visitor, VISIT_IND_COMMAND, GX_BP_IND_COMMAND + stage, ALL_LIVE);
    }
    visit_slot(visitor, VISIT_TEV_ORDER, GX_BP_TEV_ORDER + stage / 2, stage % 2, GX_TEV_ORDER_BITS,
               LIVE(gx_tev_order, texture_mask, texture_mask, true, reads_raster ? 7 : 0));
    visit_combiner(visitor, stage, 0, ALL_LIVE);
    visit_combiner(visitor, stage, 1,
                   ~LIVE(gx_tev_alpha, .raster_swap = reads_raster ? 0 : 3,
                         .texture_swap = order.texture ? 0 : 3));
}

static void visit_tev(struct gx_visitor *visitor, struct gx_gen_mode mode)
{
    struct tev_usage usage = {0};

    for (uint32_t stage = 0; stage <= mode.last_stage; stage++)
        visit_stage(visitor, stage, &usage);
    for (uint32_t i = 0; i < COUNT_OF(usage.select_masks); i++) {
        if (usage.select_masks[i] != 0)
            visit_bp(visitor, VISIT_TEV_SELECT, GX_BP_TEV_SELECT + i, usage.select_masks[i]);
    }
    for (uint32_t n = 0; n < min_u32(mode.indirect_stages, GX_IND_STAGES); n++) {
        const uint32_t order = gx_bp_get_slot(visitor->bp[GX_BP_IND_ORDER], n, GX_IND_ORDER_BITS);
        if (!bit(usage.indirect_mask, (int)n))
            continue;
        usage.map_mask |= 1U << gx_ind_order_decode(order).map;
        visit_slot(visitor, VISIT_IND_ORDER, GX_BP_IND_ORDER, n, GX_IND_ORDER_BITS, ALL_LIVE);
        visit_slot(visitor, VISIT_IND_SHIFT, GX_BP_IND_SHIFT + n / 2, n % 2, GX_IND_SHIFT_BITS,
                   ALL_LIVE);
    }
    for (uint32_t mask = usage.map_mask; mask != 0; mask &= mask - 1)
        visit_texture(visitor, (uint32_t)__builtin_ctz(mask));
}

static enum gx_blend_type get_blend_type(struct gx_blend blend)
{
    if (blend.blend)
        return blend.subtract ? BLEND_TYPE_SUBTRACT : BLEND_TYPE_BLEND;
    return blend.logic ? BLEND_TYPE_LOGIC : BLEND_TYPE_NONE;
}

static void visit_blender(struct gx_visitor *visitor)
{
    const uint32_t *bp = visitor->bp;
    const enum gx_blend_type type = get_blend_type(gx_blend_decode(bp[GX_BP_BLEND]));
    const uint32_t mutated = gx_visit_word(visitor, VISIT_BLEND_TYPE, type, ALL_LIVE);
    const uint32_t factor_mask = type == BLEND_TYPE_BLEND ? 7 : 0;
    const bool has_constant = gx_constant_alpha_decode(bp[GX_BP_CONSTANT_ALPHA]).enable;

    if (mutated != type) {
        struct gx_blend blend = gx_blend_decode(bp[GX_BP_BLEND]);
        blend.subtract = mutated == BLEND_TYPE_SUBTRACT;
        blend.blend = blend.subtract || mutated == BLEND_TYPE_BLEND;
        blend.logic = mutated == BLEND_TYPE_LOGIC;
        gx_override_register(visitor, UNIT_BP, GX_BP_BLEND, gx_blend_encode(blend));
    }
    visit_bp(visitor, VISIT_BLEND, GX_BP_BLEND,
             LIVE(gx_blend, .dither = true, .color_update = true, .alpha_update = true,
                  .stored_factor = factor_mask, .source_factor = factor_mask,
                  .logic_op = type == BLEND_TYPE_LOGIC ? 15 : 0));
    visit_bp(visitor, VISIT_CONSTANT_ALPHA, GX_BP_CONSTANT_ALPHA,
             LIVE(gx_constant_alpha, has_constant ? 255 : 0, .enable = true));
    visit_bp(visitor, VISIT_PE_CONTROL, GX_BP_PE_CONTROL, ALL_LIVE);
}

static uint32_t get_reference_mask(enum gx_compare func)
{
    return func == GX_COMPARE_NEVER || func == GX_COMPARE_ALWAYS ? 0 : 255;
}

void gx_visit_pixel_state(struct gx_visitor *visitor)
{
    const uint32_t *bp = visitor->bp;
    const struct gx_alpha_test test = gx_alpha_test_decode(bp[GX_BP_ALPHA_TEST]);

    visit_tev(visitor, gx_gen_mode_decode(bp[GX_BP_GEN_MODE]));
    visit_bp(visitor, VISIT_GEN_MODE, GX_BP_GEN_MODE,
             ~LIVE(gx_gen_mode, .texgens = 15, .channels = 7));
    visit_bp(visitor, VISIT_ALPHA_TEST, GX_BP_ALPHA_TEST,
             LIVE(gx_alpha_test, get_reference_mask(test.func_0), get_reference_mask(test.func_1),
                  7, 7, 3));
    if (gx_ztex_mode_decode(bp[GX_BP_ZTEX_MODE]).op != GX_ZTEX_OFF) {
        visit_bp(visitor, VISIT_ZTEX_MODE, GX_BP_ZTEX_MODE, ALL_LIVE);
        visit_bp(visitor, VISIT_ZTEX_BIAS, GX_BP_ZTEX_BIAS, ALL_LIVE);
    }
    if (gx_fog_mode_decode(bp[GX_BP_FOG_MODE]).curve != GX_CURVE_OFF) {
        visit_bp(visitor, VISIT_FOG_MODE, GX_BP_FOG_MODE, ALL_LIVE);
        visit_bp(visitor, VISIT_FOG_COLOR, GX_BP_FOG_COLOR, ALL_LIVE);
        if (gx_fog_range_decode(bp[GX_BP_FOG_RANGE]).enable)
            visit_bp(visitor, VISIT_FOG_RANGE, GX_BP_FOG_RANGE, ALL_LIVE);
    }
    visit_bp(visitor, VISIT_ZMODE, GX_BP_ZMODE,
             gx_zmode_decode(bp[GX_BP_ZMODE]).test ? ALL_LIVE : LIVE(gx_zmode, .test = true));
    visit_blender(visitor);
}
