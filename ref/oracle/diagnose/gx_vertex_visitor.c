/* The live fields of a GX draw, from the vertex format to the scissor. */
#include <string.h>

#include "oracle/diagnose/gx_visitor.h"

#define IDENTITY_ROW 60      /* GX_IDENTITY */
#define POST_IDENTITY_ROW 61 /* GX_PTIDENTITY */
#define MAX_DEPTH 16777215.0F

static uint32_t read_xf(const struct gx_visitor *visitor, uint32_t address)
{
    return gx_xf_read_register(&visitor->gx->xf, address);
}

/* Index 0..2 is the scale of x, y or z, and 3..5 the offset. */
static float read_viewport(const struct gx_visitor *visitor, uint32_t index)
{
    const uint32_t word = read_xf(visitor, GX_XF_VIEWPORT + index);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

/* The lower (side -1) or upper (side 1) edge of the viewport, with GX_SCREEN_BIAS. */
static float get_viewport_edge(const struct gx_visitor *visitor, uint32_t axis, float side)
{
    const float scale = read_viewport(visitor, axis);
    return read_viewport(visitor, 3 + axis) + side * (scale < 0 ? -scale : scale);
}

static uint32_t get_texgen_count(const struct gx_visitor *visitor)
{
    return min_u32(gx_texgen_count_decode(read_xf(visitor, GX_XF_TEXGEN_COUNT)).texgens,
                   GX_XF_TEXGENS);
}

static void visit_formats(struct gx_visitor *visitor, const struct gx_vcd *vcd, uint32_t format)
{
    struct gx_vat vat = gx_vat_decode(visitor->gx->cp.vat[format]);
    bool is_mutated = false;
    uint32_t words[3];

    for (uint32_t n = 0; n < GX_ATTRIBUTES; n++) {
        const uint32_t kind = n < GX_ATTRIBUTE_COLOR0 ? n : 2U + (n >= GX_ATTRIBUTE_TEX0);
        const enum gx_visited_register index = VISIT_POSITION_FORMAT + kind;
        struct gx_attribute_format *attribute = &vat.format[n];
        if (vcd->mode[n] == GX_INPUT_NONE)
            continue;
        const bool has_frac = (index == VISIT_POSITION_FORMAT || index == VISIT_TEXCOORD_FORMAT) &&
                              attribute->type < GX_NUMBER_F32;
        const uint32_t word = gx_visited_format_encode(
            (struct gx_visited_format){attribute->type, attribute->count, attribute->shift});
        const uint32_t mutated = gx_visit_word(
            visitor, index, word, LIVE(gx_visited_format, 7, 1, .frac = has_frac ? 31 : 0));
        const struct gx_visited_format fields = gx_visited_format_decode(mutated);
        *attribute = (struct gx_attribute_format){fields.count, fields.type, fields.frac};
        is_mutated |= mutated != word;
    }
    if (!is_mutated)
        return;
    gx_vat_encode(&vat, words);
    for (uint32_t i = 0; i < 3; i++)
        gx_override_register(visitor, UNIT_CP,
                             GX_CP_VAT_A + i * (GX_CP_VAT_B - GX_CP_VAT_A) + format, words[i]);
}

static void visit_relations(struct gx_visitor *visitor, const struct gx_vcd *vcd, uint32_t format)
{
    const struct gx_draw_relations relations = {
        vcd->mode[GX_ATTRIBUTE_POSITION],
        vcd->mode[GX_ATTRIBUTE_NORMAL],
        vcd->mode[GX_ATTRIBUTE_COLOR0],
        vcd->mode[GX_ATTRIBUTE_COLOR1],
        vcd->mode[GX_ATTRIBUTE_TEX0],
        .position_matrix = bit(vcd->matrix_indices, 0),
        .texture_matrix = vcd->matrix_indices > 1,
        .viewport_origin = get_viewport_edge(visitor, 0, -1) > GX_SCREEN_BIAS + 1 ||
                           get_viewport_edge(visitor, 1, -1) > GX_SCREEN_BIAS + 1,
        .depth_range = read_viewport(visitor, 2) < MAX_DEPTH,
        .channels = gx_channel_count_decode(read_xf(visitor, GX_XF_CHANNEL_COUNT)).channels,
        .texgens = get_texgen_count(visitor),
        .vertex_format = format,
    };
    gx_visit_word(visitor, VISIT_DRAW_RELATIONS, gx_draw_relations_encode(relations), ALL_LIVE);
}

static void visit_matrix_rows(struct gx_visitor *visitor, const struct gx_vcd *vcd)
{
    const struct gx_matrix_rows original = gx_matrix_rows_decode(visitor->gx->cp.matrix_index);
    struct gx_matrix_rows rows = original;
    uint32_t words[2];

    for (uint32_t slot = 0; slot <= get_texgen_count(visitor); slot++) {
        const uint32_t live_mask = slot == 0 ? LIVE(gx_visited_rows, .position = 63)
                                             : LIVE(gx_visited_rows, .texture = 63);
        const struct gx_visited_rows visited = {rows.row[0], rows.row[slot] ^ IDENTITY_ROW};
        if (bit(vcd->matrix_indices, (int)slot))
            continue;
        const struct gx_visited_rows mutated = gx_visited_rows_decode(
            gx_visit_word(visitor, VISIT_MATRIX_ROWS, gx_visited_rows_encode(visited), live_mask));
        rows.row[slot] = slot == 0 ? mutated.position : mutated.texture ^ IDENTITY_ROW;
    }
    if (memcmp(&rows, &original, sizeof rows) == 0)
        return;
    gx_matrix_rows_encode(&rows, words);
    for (uint32_t i = 0; i < 2; i++) {
        gx_override_register(visitor, UNIT_CP, i == 0 ? GX_CP_MATRIX_INDEX_A : GX_CP_MATRIX_INDEX_B,
                             words[i]);
        gx_override_register(visitor, UNIT_XF, GX_XF_MATRIX_INDEX_A + i, words[i]);
    }
}

static void visit_channel(struct gx_visitor *visitor, enum gx_visited_register index,
                          uint32_t address, uint32_t sibling_address)
{
    const bool is_lit = gx_channel_control_decode(read_xf(visitor, address)).lit;
    gx_visit_register(visitor, index, UNIT_XF, address,
                      is_lit ? ALL_LIVE
                             : LIVE(gx_channel_control, .material_from_vertex = true, .lit = true),
                      sibling_address);
}

static void visit_texgen(struct gx_visitor *visitor, uint32_t n)
{
    const enum gx_texgen_type type = gx_texgen_decode(read_xf(visitor, GX_XF_TEXGEN + n)).type;
    uint32_t live_mask = LIVE(gx_texgen, .type = 7);

    if (type == GX_TEXGEN_BUMP)
        live_mask |= LIVE(gx_texgen, .bump_source = 7, .bump_light = 7);
    if (type == GX_TEXGEN_REGULAR) {
        const uint32_t post = read_xf(visitor, GX_XF_POST_TEXGEN + n) ^ POST_IDENTITY_ROW;
        gx_override_register(visitor, UNIT_XF, GX_XF_POST_TEXGEN + n,
                             gx_visit_word(visitor, VISIT_POST_TEXGEN, post, ALL_LIVE) ^
                                 POST_IDENTITY_ROW);
        live_mask |= LIVE(gx_texgen, .stq = true, .abc1 = true, .source_row = 31);
    }
    gx_visit_register(visitor, VISIT_TEXGEN, UNIT_XF, GX_XF_TEXGEN + n, live_mask, GX_XF_TEXGEN);
}

static void visit_scissor(struct gx_visitor *visitor)
{
    const struct gx_scissor first = gx_scissor_decode(visitor->bp[GX_BP_SCISSOR_TOP_LEFT]);
    const struct gx_scissor last = gx_scissor_decode(visitor->bp[GX_BP_SCISSOR_BOTTOM_RIGHT]);
    const uint32_t no_offset = LIVE(gx_scissor_offset, GX_SCREEN_BIAS / 2, GX_SCREEN_BIAS / 2);
    const uint32_t word = gx_visited_scissor_encode(
        (struct gx_visited_scissor){(float)first.x > get_viewport_edge(visitor, 0, -1) + 1 ||
                                        (float)first.y > get_viewport_edge(visitor, 1, -1) + 1 ||
                                        (float)last.x < get_viewport_edge(visitor, 0, 1) - 2 ||
                                        (float)last.y < get_viewport_edge(visitor, 1, 1) - 2,
                                    visitor->bp[GX_BP_SCISSOR_OFFSET] != no_offset});
    const struct gx_visited_scissor ignored =
        gx_visited_scissor_decode(word & ~gx_visit_word(visitor, VISIT_SCISSOR, word, word));

    if (ignored.has_offset)
        gx_override_register(visitor, UNIT_BP, GX_BP_SCISSOR_OFFSET, no_offset);
    if (!ignored.cuts_viewport)
        return;
    gx_override_register(visitor, UNIT_BP, GX_BP_SCISSOR_TOP_LEFT,
                         LIVE(gx_scissor, GX_SCREEN_BIAS, GX_SCREEN_BIAS));
    gx_override_register(visitor, UNIT_BP, GX_BP_SCISSOR_BOTTOM_RIGHT,
                         LIVE(gx_scissor, .x = GX_SCREEN_BIAS + GX_EFB_WIDTH - 1,
                              .y = GX_SCREEN_BIAS + GX_EFB_HEIGHT - 1));
}

static void visit_rasterizer(struct gx_visitor *visitor, enum gx_primitive primitive)
{
    const bool is_point = primitive == GX_PRIMITIVE_POINTS;
    const bool is_line = primitive >= GX_PRIMITIVE_LINES && !is_point;
    const uint32_t coord_mask = LIVE(gx_coord_scale, .range_bias = true, .cylindrical = true,
                                     .line_offset = is_line, .point_offset = is_point);

    visit_scissor(visitor);
    if (is_line || is_point)
        gx_visit_register(visitor, VISIT_LINE_POINT, UNIT_BP, GX_BP_LINE_POINT,
                          is_point ? LIVE(gx_line_point, .point_size = 255, .point_offset = 7)
                                   : LIVE(gx_line_point, .line_width = 255, .line_offset = 7,
                                          .half_aspect = true),
                          GX_BP_LINE_POINT);
    for (uint32_t n = 0; n < get_texgen_count(visitor); n++)
        gx_visit_register(visitor, VISIT_COORD_SCALE, UNIT_BP, GX_BP_COORD_S + 2 * n, coord_mask,
                          GX_BP_COORD_S + 2 * n);
}

void gx_visit_vertex_state(struct gx_visitor *visitor, struct gx_draw_opcode opcode)
{
    const struct gx_vcd vcd = gx_vcd_decode(visitor->gx->cp.vcd);
    const uint32_t channel_count =
        gx_channel_count_decode(read_xf(visitor, GX_XF_CHANNEL_COUNT)).channels;

    visit_formats(visitor, &vcd, opcode.format);
    visit_relations(visitor, &vcd, opcode.format);
    visit_matrix_rows(visitor, &vcd);
    gx_visit_register(visitor, VISIT_PROJECTION, UNIT_XF, GX_XF_PROJECTION_TYPE, ALL_LIVE,
                      GX_XF_PROJECTION_TYPE);
    gx_visit_register(visitor, VISIT_CLIP_MODE, UNIT_XF, GX_XF_CLIP_DISABLE,
                      LIVE(gx_clip_disable, .no_clipping = true), GX_XF_CLIP_DISABLE);
    for (uint32_t n = 0; n < min_u32(channel_count, GX_XF_CHANNELS); n++) {
        visit_channel(visitor, VISIT_COLOR_CHANNEL, GX_XF_COLOR_CONTROL + n, GX_XF_COLOR_CONTROL);
        visit_channel(visitor, VISIT_ALPHA_CHANNEL, GX_XF_ALPHA_CONTROL + n,
                      GX_XF_COLOR_CONTROL + n);
    }
    for (uint32_t n = 0; n < get_texgen_count(visitor); n++)
        visit_texgen(visitor, n);
    visit_rasterizer(visitor, opcode.primitive);
}
