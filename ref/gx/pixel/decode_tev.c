/* Decodes the TEV stages into operations on lane registers (state.h). */
#include <string.h>

#include "gx/pixel/deviations.h"
#include "gx/pixel/tev_builder.h"

static struct gx_rgba_registers apply_swap_table(const struct gx_tev_builder *builder,
                                                 struct gx_rgba_registers color, uint32_t table)
{
    const uint32_t *registers = &builder->bp[GX_BP_TEV_SELECT + 2 * table];
    const struct gx_tev_select rg = gx_tev_select_decode(registers[0]);
    const struct gx_tev_select ba = gx_tev_select_decode(registers[1]);
    return (struct gx_rgba_registers){{color.at[rg.swap_first], color.at[rg.swap_second],
                                       color.at[ba.swap_first], color.at[ba.swap_second]}};
}

static enum goldpipe_status decode_raster_input(struct gx_tev_builder *builder, uint32_t n,
                                                struct gx_rgba_registers *raster)
{
    struct gx_tev_stage *stage = &builder->state->stages[n];
    const enum gx_raster_source source = gx_tev_order_decode(stage->order).raster;

    *raster = gx_broadcast_register(builder->zero);
    if (source <= GX_RASTER_CHANNEL_1) {
        if (source < builder->mode.channels)
            *raster = apply_swap_table(builder, gx_get_registers_from(GX_COMPONENTS * source),
                                       gx_tev_alpha_decode(stage->alpha).raster_swap);
    } else if (source < GX_RASTER_BUMP) {
        return gx_report_undefined(builder->decoder, GX_UNDEFINED_COLOR, GX_BP_TEV_ORDER + n / 2,
                                   "raster source %u of stage %u is undefined", (unsigned)source,
                                   n);
    } else if (source != GX_RASTER_ZERO && stage->transform.command.bump_alpha != 0) {
        stage->transform.bump_live = true;
        stage->transform.bump = gx_allocate_registers(builder, 1);
        *raster = gx_broadcast_register(stage->transform.bump);
        return gx_decode_indirect_offsets(builder, n, &stage->transform);
    }
    return GOLDPIPE_OK;
}

/* Component c of stage n's konst input. Selectors 8..11, and 12..15 for alpha, give 0.
 * Evidence: console (Dolphin's hwtests). */
static int16_t get_konst_value(const struct gx_tev_builder *builder, uint32_t n, uint32_t c)
{
    static const int16_t eighths[] = {255, 223, 191, 159, 128, 96, 64, 32};
    const struct gx_tev_select select = gx_tev_select_decode(builder->bp[GX_BP_TEV_SELECT + n / 2]);
    const uint32_t selectors[2][2] = {{select.even_color, select.even_alpha},
                                      {select.odd_color, select.odd_alpha}};
    const uint32_t selector = selectors[n % 2][c == GX_A];
    const int16_t *konst = builder->decoder->registers->konst[selector % 4];

    if (selector < 8)
        return eighths[selector];
    if (selector >= 16)
        return konst[selector / 4 - 4];
    return (int16_t)(selector >= 12 && c != GX_A ? konst[c] : 0);
}

/* The lane registers of one stage's texture and raster inputs. */
struct stage_inputs {
    uint32_t stage;
    struct gx_rgba_registers texel, raster;
};

/* Maps an alpha input selector to the color selector whose component GX_A is the same value. */
static uint32_t convert_alpha_selector(uint32_t alpha_input)
{
    return alpha_input < GX_ALPHA_IN_KONST ? 2 * alpha_input
                                           : alpha_input - GX_ALPHA_IN_KONST + GX_COLOR_IN_KONST;
}

static gx_lane_register get_input_register(struct gx_tev_builder *builder,
                                           const struct stage_inputs *sources, uint32_t input,
                                           uint32_t c)
{
    if (input == GX_COLOR_IN_ZERO)
        return builder->zero;
    if (input == GX_COLOR_IN_KONST)
        return gx_get_constant_register(builder, get_konst_value(builder, sources->stage, c));
    if (input >= GX_COLOR_IN_ONE)
        return gx_get_constant_register(builder, input == GX_COLOR_IN_ONE ? 255 : 128);

    if (input % 2 == 1)
        c = GX_A;
    if (input >= GX_COLOR_IN_TEXTURE)
        return input >= GX_COLOR_IN_RASTER ? sources->raster.at[c] : sources->texel.at[c];
    if (builder->written[input / 2][c])
        return builder->registers[input / 2].at[c];
    builder->reads_initial_prev |= input / 2 == 0;
    return gx_get_constant_register(builder, builder->decoder->registers->tev[input / 2][c]);
}

/* In compare mode the scale field selects the operands. 0..2 compare R, GR or BGR of the color
 * combiner's a and b, for alpha too. 3 compares each component's own a and b. */
static void select_compare_operands(struct gx_tev_stage *stage, uint32_t c, gx_lane_register zero)
{
    struct gx_combiner *combiner = &stage->combiner[c];
    const uint32_t scale = stage->operation[c == GX_A].scale;
    const uint32_t bytes = scale == GX_SCALE_HALF ? 1 : scale + 1;
    for (uint32_t byte = 0; byte < 3; byte++) {
        const struct gx_combiner *from = scale == GX_SCALE_HALF ? combiner : &stage->combiner[byte];
        combiner->left[byte] = byte < bytes ? from->a : zero;
        combiner->right[byte] = byte < bytes ? from->b : zero;
    }
}

/* The combiner always ends in a right shift by 1, so d_factor and lerp_factor are doubled for
 * every scale except 1/2. */
static struct gx_arithmetic decode_arithmetic(struct gx_tev_operation op)
{
    static const int16_t biases[] = {0, 128, -128, 0};
    const bool halve = op.scale == GX_SCALE_HALF;
    const uint32_t left_shift = halve ? 0 : op.scale;
    return (struct gx_arithmetic){
        .rounding = (uint16_t)(halve ? 0 : (op.subtract ? 127 : 128) >> left_shift),
        .lerp_scale = (uint16_t)(256 << left_shift),
        .bias = biases[op.bias],
        .d_factor = (int16_t)(halve ? 1 : 2 << left_shift),
        .lerp_factor = (int16_t)((halve ? 1 : 2) * (op.subtract ? -1 : 1)),
        .min = (int16_t)(op.clamp ? 0 : -1024),
        .max = (int16_t)(op.clamp ? 255 : 1023),
    };
}

/* Assigns the result's lane register. In a pass-through combiner lerp(a, b, c) = 0 and there is
 * no bias, scale or clamping, so the result aliases input d. */
static void finish_combiner(struct gx_tev_builder *builder, struct gx_tev_stage *stage, uint32_t c)
{
    struct gx_combiner *combiner = &stage->combiner[c];
    const struct gx_tev_operation op = stage->operation[c == GX_A];
    const gx_lane_register zero = builder->zero;
    const bool pass_through = combiner->a == zero && (combiner->b == zero || combiner->c == zero) &&
                              op.bias == GX_BIAS_ZERO && op.scale == GX_SCALE_1 &&
                              !(op.clamp && builder->unclamped[combiner->d]);

    combiner->live = !pass_through;
    combiner->result = pass_through ? combiner->d : gx_allocate_registers(builder, 1);
    if (!pass_through)
        builder->unclamped[combiner->result] = !op.clamp;
    if (op.bias == GX_BIAS_COMPARE)
        select_compare_operands(stage, c, zero);

    builder->registers[op.destination].at[c] = combiner->result;
    builder->written[op.destination][c] = true;
    builder->state->output[c] = combiner->result;
}

/* From the most significant byte, the texel's depth is A (8 bits), AR (16) or RGB (24). */
static void select_depth_bytes(struct gx_pixel_state *state, struct gx_rgba_registers texel)
{
    static const enum gx_component bytes[][3] = {{GX_A}, {GX_R, GX_A}, {GX_B, GX_G, GX_R}};
    for (uint32_t byte = 0; byte <= state->ztex.width; byte++)
        state->ztex_bytes[byte] = texel.at[bytes[state->ztex.width][byte]];
}

/* Rule:     the swap table applies to the combiners' input, and not to the depth texture.
 * Evidence: console (Dolphin pull request 13345). */
static enum goldpipe_status decode_texture_input(struct gx_tev_builder *builder, uint32_t n,
                                                 struct gx_rgba_registers *swapped)
{
    struct gx_rgba_registers texel;
    TRY(gx_decode_texel_input(builder, n, &texel));
    *swapped = apply_swap_table(builder, texel,
                                gx_tev_alpha_decode(builder->state->stages[n].alpha).texture_swap);
    if (n == builder->last_textured) {
        const bool deviates = memcmp(&texel, swapped, sizeof texel) != 0 &&
                              env_query_rule(builder->env, RULE_DOLPHIN_DEPTH_TEXTURE_SWAPPED);
        select_depth_bytes(builder->state, deviates ? *swapped : texel);
    }
    return GOLDPIPE_OK;
}

/* The stage reads the written color here. One author reports that it does not on a Wii (opengx
 * commit 342d989), and libogc's manual allows GX_SetTevColor only for the other registers. */
static void warn_about_prev(struct gx_decoder *decoder)
{
    if (!decoder->has_warned_about_prev)
        env_warn(decoder->env,
                 "draw %u reads the color that GXSetTevColor wrote to GX_TEVPREV, which reportedly "
                 "does not reach the TEV on a console; use GX_TEVREG0 to GX_TEVREG2",
                 decoder->draw);
    decoder->has_warned_about_prev = true;
}

static enum goldpipe_status decode_stage(struct gx_tev_builder *builder, uint32_t n)
{
    struct gx_pixel_state *state = builder->state;
    struct gx_tev_stage *stage = &state->stages[n];
    const struct gx_tev_color color = gx_tev_color_decode(stage->color);
    const struct gx_tev_alpha alpha = gx_tev_alpha_decode(stage->alpha);
    const uint32_t inputs[2][4] = {
        {color.a, color.b, color.c, color.d},
        {convert_alpha_selector(alpha.a), convert_alpha_selector(alpha.b),
         convert_alpha_selector(alpha.c), convert_alpha_selector(alpha.d)}};
    uint32_t pairs_read = 0;
    for (uint32_t k = 0; k < 8; k++)
        pairs_read |= 1U << inputs[k / 4][k % 4] / 2;

    struct stage_inputs sources = {n};
    gx_decode_indirect_transform(builder, n, gx_tev_order_decode(stage->order).coord);
    if (bit(pairs_read, GX_COLOR_IN_TEXTURE / 2) || n == builder->last_textured)
        TRY(decode_texture_input(builder, n, &sources.texel));
    if (bit(pairs_read, GX_COLOR_IN_RASTER / 2))
        TRY(decode_raster_input(builder, n, &sources.raster));

    stage->operation[0] = gx_deviate_operation(builder->env, gx_tev_operation_decode(stage->color));
    stage->operation[1] = gx_deviate_operation(builder->env, gx_tev_operation_decode(stage->alpha));
    for (int half = 0; half < 2; half++)
        stage->arithmetic[half] = decode_arithmetic(stage->operation[half]);
    for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
        const uint32_t *input = inputs[c == GX_A];
        stage->combiner[c].a = get_input_register(builder, &sources, input[0], c);
        stage->combiner[c].b = get_input_register(builder, &sources, input[1], c);
        stage->combiner[c].c = get_input_register(builder, &sources, input[2], c);
        stage->combiner[c].d = get_input_register(builder, &sources, input[3], c);
    }
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        finish_combiner(builder, stage, c);
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_decode_tev(struct gx_decoder *decoder, struct gx_pixel_state *state)
{
    const uint32_t *bp = decoder->registers->bp;
    struct gx_tev_builder builder = {
        .decoder = decoder,
        .env = decoder->env,
        .bp = bp,
        .mode = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]),
        .state = state,
        .register_count = GX_COMPONENTS * GX_COLORS,
        .previous_slot = GX_SLOT_ZERO,
        .last_textured = GX_TEV_STAGES,
    };
    builder.zero = gx_get_constant_register(&builder, 0);
    memset(state->ztex_bytes, builder.zero, sizeof state->ztex_bytes);

    for (uint32_t n = 0; n < state->stage_count; n++) {
        struct gx_tev_stage *stage = &state->stages[n];
        stage->order = gx_bp_get_slot(bp[GX_BP_TEV_ORDER + n / 2], n % 2, GX_TEV_ORDER_BITS);
        stage->color = bp[GX_BP_TEV_COLOR + 2 * n];
        stage->alpha = bp[GX_BP_TEV_ALPHA + 2 * n];
        if (state->ztex.op != GX_ZTEX_OFF && gx_tev_order_decode(stage->order).texture)
            builder.last_textured = n;
    }
    for (uint32_t n = 0; n < state->stage_count; n++)
        TRY(decode_stage(&builder, n));
    if (builder.reads_initial_prev && decoder->registers->has_prev_color)
        warn_about_prev(decoder);
    return GOLDPIPE_OK;
}
