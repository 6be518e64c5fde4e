/* Undefined pixels (base/variation.h). READING_LOW writes all zeros to them and READING_HIGH all
 * ones, without fog or blending. Their depth is chosen so that a later fragment replaces those
 * values only if it would be visible whatever the console drew. None of this is console
 * behavior. */
#include "base/env.h"
#include "gx/pixel/pipeline_private.h"

/* gx_decode_tev never allocates these two. */
#define COLOR_REGISTER (GX_LANE_REGISTERS - 1)
#define ZERO_REGISTER (GX_LANE_REGISTERS - 2)

/* The stored depth that hides the most later fragments under `func`. */
static uint32_t get_occluding_depth(enum gx_compare func)
{
    return func == GX_COMPARE_GREATER || func == GX_COMPARE_GEQUAL ? GX_DEPTH_MAX : 0;
}

/* Whether to store a depth that the console may not store. Without a color write the depth is the
 * only result, so the two readings must differ in it. */
static bool stores_uncertain_depth(struct gx_blend blend, enum reading reading)
{
    return blend.color_update || reading == READING_LOW;
}

static void replace_color(struct gx_pixel_state *state, int16_t value)
{
    state->constants[state->constant_count++] = (struct gx_constant){COLOR_REGISTER, value};
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        state->output[c] = COLOR_REGISTER;
    state->tests_alpha = false;
    state->fog.curve = GX_CURVE_OFF;
    state->blend_kind = GX_BLEND_NONE;
    state->dither = false;
}

/* Every fragment passes, and has the occluding depth. */
static void replace_depth(struct gx_pixel_state *state)
{
    state->constants[state->constant_count++] = (struct gx_constant){ZERO_REGISTER, 0};
    for (size_t byte = 0; byte < COUNT_OF(state->ztex_bytes); byte++)
        state->ztex_bytes[byte] = ZERO_REGISTER;
    state->ztex.op = GX_ZTEX_REPLACE;
    state->ztex_bias = get_occluding_depth(state->zmode.func);
    state->zmode.func = GX_COMPARE_ALWAYS;
    state->early_depth = false;
}

void gx_apply_reading(struct gx_pixel_state *state, enum gx_undefined undefined)
{
    const enum reading reading = state->variation.reading;
    if (undefined == GX_DEFINED || reading == READING_BEST)
        return;

    const bool unknown_depth =
        undefined == GX_UNDEFINED_DEPTH || (state->ztex.op != GX_ZTEX_OFF && !state->early_depth);
    if (unknown_depth || (state->tests_alpha && !state->early_depth))
        state->zmode.update = state->zmode.update && stores_uncertain_depth(state->blend, reading);
    if (unknown_depth && state->zmode.test)
        replace_depth(state);
    replace_color(state, reading == READING_HIGH ? 255 : 0);
}

enum goldpipe_status gx_pixel_fill_undefined(struct gx_pixel_pipeline *pipeline)
{
    const enum reading reading = pipeline->env->variation.reading;
    if (reading == READING_BEST)
        return GOLDPIPE_OK;

    const uint32_t *bp = pipeline->registers.bp;
    const struct gx_zmode zmode = gx_zmode_decode(bp[GX_BP_ZMODE]);
    const struct gx_scissor_ranges columns = gx_decode_scissor_columns(bp);
    const struct gx_scissor_ranges rows = gx_decode_scissor_rows(bp);
    struct gx_clear fill = gx_decode_clear(pipeline->env, bp);
    fill.color = reading == READING_HIGH ? UINT32_MAX : 0;
    fill.depth = get_occluding_depth(zmode.func);
    if (!zmode.test || !stores_uncertain_depth(gx_blend_decode(bp[GX_BP_BLEND]), reading))
        fill.depth_mask = 0;

    for (uint32_t n = 0; n < rows.count * columns.count; n++) {
        const struct gx_scissor_range x = columns.at[n % columns.count];
        const struct gx_scissor_range y = rows.at[n / columns.count];
        const struct goldpipe_rect rect = {(uint32_t)x.first, (uint32_t)y.first,
                                           (uint32_t)(x.last - x.first + 1),
                                           (uint32_t)(y.last - y.first + 1)};
        TRY(env_spend_work(pipeline->env, rect.width * rect.height / LANE_STEP));
        gx_clear_rect(pipeline, rect, fill);
    }
    return GOLDPIPE_OK;
}
