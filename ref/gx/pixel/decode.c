/* Decodes the rasterizer and pixel engine state. */
#include "gx/pixel/decode.h"

#include <string.h>

#include "gx/pixel/compare.h"
#include "gx/pixel/deviations.h"
#include "gx/pixel/variation.h"

#define SCREEN_PERIOD 1024
#define CENTERED_SAMPLES 0x666666

/* Rule:     a screen position in first..last maps to EFB position (position - offset) mod 1024,
 *           if that is below `size`.
 * Evidence: console (reported in Dolphin's scissor offset change, pull request 10251). */
static struct gx_scissor_ranges compute_scissor_ranges(uint32_t first, uint32_t last,
                                                       uint32_t half_offset, int32_t size)
{
    struct gx_scissor_ranges ranges = {0};
    for (int32_t n = 0; n < GX_MAX_SCISSOR_RANGES; n++) {
        const int32_t shift = (int32_t)(2 * half_offset % SCREEN_PERIOD) + (n - 1) * SCREEN_PERIOD;
        const struct gx_scissor_range range = {max_i32((int32_t)first - shift, 0),
                                               min_i32((int32_t)last - shift, size - 1), shift};
        if (range.first <= range.last)
            ranges.at[ranges.count++] = range;
    }
    return ranges;
}

struct gx_scissor_ranges gx_decode_scissor_columns(const uint32_t *bp)
{
    return compute_scissor_ranges(gx_scissor_decode(bp[GX_BP_SCISSOR_TOP_LEFT]).x,
                                  gx_scissor_decode(bp[GX_BP_SCISSOR_BOTTOM_RIGHT]).x,
                                  gx_scissor_offset_decode(bp[GX_BP_SCISSOR_OFFSET]).half_x,
                                  GX_EFB_WIDTH);
}

struct gx_scissor_ranges gx_decode_scissor_rows(const uint32_t *bp)
{
    return compute_scissor_ranges(gx_scissor_decode(bp[GX_BP_SCISSOR_TOP_LEFT]).y,
                                  gx_scissor_decode(bp[GX_BP_SCISSOR_BOTTOM_RIGHT]).y,
                                  gx_scissor_offset_decode(bp[GX_BP_SCISSOR_OFFSET]).half_y,
                                  GX_EFB_HEIGHT);
}

/* Rule:     only the RGB565 EFB has three samples. While they are all at the center and have always
 *           been, one stands for them.
 * Evidence: documented (GXSetPixelFmt, GXSetCopyFilter). */
uint32_t gx_decode_sample_count(const struct gx_decoder *decoder)
{
    const uint32_t *bp = decoder->registers->bp;
    if (gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).format != GX_EFB_RGB565)
        return 1;
    for (uint32_t pixel = 0; gx_gen_mode_decode(bp[GX_BP_GEN_MODE]).multisample && pixel < 4;
         pixel++)
        if (bp[GX_BP_SAMPLE_POSITIONS + pixel] != CENTERED_SAMPLES)
            return GX_SAMPLES;
    return decoder->efb_sample_count;
}

static void decode_samples(const struct gx_decoder *decoder, struct gx_pixel_state *state)
{
    const uint32_t *bp = decoder->registers->bp;
    state->sample_count = gx_decode_sample_count(decoder);
    if (state->sample_count == 1 || !gx_gen_mode_decode(bp[GX_BP_GEN_MODE]).multisample)
        return;
    for (uint32_t pixel = 0; pixel < 4; pixel++) {
        const struct gx_sample_positions p =
            gx_sample_positions_decode(bp[GX_BP_SAMPLE_POSITIONS + pixel]);
        const uint32_t twelfths[GX_SAMPLES][2] = {{p.x0, p.y0}, {p.x1, p.y1}, {p.x2, p.y2}};
        for (uint32_t sample = 0; sample < GX_SAMPLES; sample++)
            state->sample_offsets[sample][pixel] =
                (struct gx_offset){(int16_t)gx_convert_twelfths((int32_t)twelfths[sample][0]),
                                   (int16_t)gx_convert_twelfths((int32_t)twelfths[sample][1])};
    }
}

static void decode_field_mask(struct gx_decoder *decoder, struct gx_pixel_state *state)
{
    const struct gx_field_mask fields = gx_deviate_field_mask(
        decoder->env, gx_field_mask_decode(decoder->registers->bp[GX_BP_FIELD_MASK]));
    state->masked_fields = (uint32_t)!fields.even | (uint32_t)!fields.odd << 1;
    if (!fields.even && !fields.odd && !decoder->has_warned_about_fields) {
        env_warn(decoder->env,
                 "draw %u writes no pixel, because GXSetFieldMask disabled both fields",
                 decoder->draw);
        decoder->has_warned_about_fields = true;
    }
}

static enum goldpipe_status check_efb_format(struct gx_decoder *decoder,
                                             struct gx_pe_control control, bool tests_depth)
{
    if (control.format > GX_EFB_Z24)
        return gx_report_undefined(decoder, GX_UNDEFINED_DEPTH, GX_BP_PE_CONTROL,
                                   "EFB format %u, a YUV format, is not modelled",
                                   (unsigned)control.format);
    if (tests_depth && control.format == GX_EFB_RGB565 && control.depth_format > GX_DEPTH_FAR)
        return gx_report_undefined(decoder, GX_UNDEFINED_DEPTH, GX_BP_PE_CONTROL,
                                   "16-bit depth format %u is undefined",
                                   (unsigned)control.depth_format);
    return GOLDPIPE_OK;
}

static bool is_constant(enum gx_compare func)
{
    return func == GX_COMPARE_NEVER || func == GX_COMPARE_ALWAYS;
}

static bool always_passes(struct gx_alpha_test test)
{
    const bool first = test.func_0 == GX_COMPARE_ALWAYS;
    const bool second = test.func_1 == GX_COMPARE_ALWAYS;
    if (test.logic == GX_ALPHA_OR && (first || second))
        return true;
    return is_constant(test.func_0) && is_constant(test.func_1) &&
           bit((uint32_t)gx_get_alpha_pass_counts(test.logic), first + second);
}

static enum goldpipe_status decode_tests(struct gx_decoder *decoder, struct gx_pixel_state *state)
{
    struct env *env = decoder->env;
    const uint32_t *bp = decoder->registers->bp;
    const struct gx_pe_control control = gx_pe_control_decode(bp[GX_BP_PE_CONTROL]);
    state->alpha_test = gx_alpha_test_decode(bp[GX_BP_ALPHA_TEST]);
    state->tests_alpha = !always_passes(state->alpha_test);
    state->zmode = gx_deviate_zmode(env, gx_zmode_decode(bp[GX_BP_ZMODE]));
    state->depth_layout = gx_deviate_depth_layout(env, control);
    gx_decode_fog(env, bp, &state->fog);
    TRY(check_efb_format(decoder, control, state->zmode.test));

    const bool late_depth = state->zmode.test && !control.early_depth;
    if (late_depth || state->fog.curve != GX_CURVE_OFF) {
        state->ztex = gx_ztex_mode_decode(bp[GX_BP_ZTEX_MODE]);
        state->ztex_bias = gx_depth_value_decode(bp[GX_BP_ZTEX_BIAS]).z;
    }
    if (state->ztex.op > GX_ZTEX_REPLACE ||
        (state->ztex.op != GX_ZTEX_OFF && state->ztex.width > GX_ZTEX_24)) {
        TRY(gx_report_undefined(decoder, GX_UNDEFINED_DEPTH, GX_BP_ZTEX_MODE,
                                "this depth texture mode is undefined: operation %u, width %u",
                                (unsigned)state->ztex.op, (unsigned)state->ztex.width));
        state->ztex = (struct gx_ztex_mode){0};
    }

    /* Without an alpha test or a depth texture, the early test has the same result and is
     * faster. */
    state->early_depth = control.early_depth ||
                         !(state->tests_alpha || state->observed || state->ztex.op != GX_ZTEX_OFF);
    state->has_depth = state->zmode.test || state->fog.curve != GX_CURVE_OFF || state->observed;
    return GOLDPIPE_OK;
}

static enum gx_blend_kind get_blend_kind(struct gx_blend blend)
{
    if (blend.blend)
        return blend.subtract ? GX_BLEND_SUBTRACT : GX_BLEND_FACTORS;
    return blend.logic ? GX_BLEND_LOGIC : GX_BLEND_NONE;
}

static void decode_blending(const uint32_t *bp, struct gx_pixel_state *state)
{
    const struct gx_blend writes_all = {.color_update = true, .alpha_update = true};
    state->blend = gx_blend_decode(bp[GX_BP_BLEND]);
    state->blend_kind = get_blend_kind(state->blend);
    state->constant_alpha = gx_constant_alpha_decode(bp[GX_BP_CONSTANT_ALPHA]);
    state->layout = gx_efb_get_layout(gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).format);
    state->write_mask = gx_efb_get_write_mask(state->layout, state->blend);
    state->dither = state->blend.dither && state->layout.width[GX_R] < 8;
    state->reads_stored = state->blend_kind != GX_BLEND_NONE ||
                          state->write_mask != gx_efb_get_write_mask(state->layout, writes_all);
}

/* Enables the attributes and samplers that only the requested view reads. */
static enum goldpipe_status decode_for_view(struct gx_decoder *decoder,
                                            struct gx_pixel_state *state)
{
    const enum goldpipe_view view = decoder->env->trace->view;
    const uint32_t index = decoder->env->trace->view_index;
    const uint32_t texgens = gx_gen_mode_decode(decoder->registers->bp[GX_BP_GEN_MODE]).texgens;

    if (view == GOLDPIPE_VIEW_TEXCOORD && index < min_u32(texgens, GX_COORDS))
        state->coords |= 1U << index;
    if (view == GOLDPIPE_VIEW_BUMP_OFFSET || view == GOLDPIPE_VIEW_HANDEDNESS)
        state->channels |= 1U << GX_VIEW_CHANNEL;
    state->view = view;
    if (view == GOLDPIPE_VIEW_TEXTURE && index < GX_MAPS && gx_map_is_readable(decoder, index))
        return gx_decode_sampler(decoder, index, &state->samplers[index]);
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_decode_state(struct gx_decoder *decoder,
                                     const struct gx_pixel_state **decoded)
{
    struct env *env = decoder->env;
    const uint32_t *bp = decoder->registers->bp;
    const struct gx_gen_mode mode = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]);
    decoder->undefined = decoder->draw_undefined;

    const size_t size =
        sizeof(struct gx_pixel_state) + (mode.last_stage + 1) * sizeof(struct gx_tev_stage);
    struct gx_pixel_state *state = arena_allocate_lanes(&decoder->arena, size);
    if (state == NULL)
        return env_no_memory(env);
    memset(state, 0, size);
    state->writable = state;
    state->observed = is_tracing(env, GOLDPIPE_TRACE_PIXEL) ||
                      (env->trace != NULL && env->trace->view != GOLDPIPE_VIEW_NONE);
    state->z_freeze = mode.z_freeze;
    state->stage_count = mode.last_stage + 1;

    state->columns = gx_decode_scissor_columns(bp);
    state->rows = gx_decode_scissor_rows(bp);
    decode_samples(decoder, state);
    decode_field_mask(decoder, state);
    TRY(decode_tests(decoder, state));
    decode_blending(bp, state);
    gx_vary_state(state, env->variation);
    TRY(gx_decode_tev(decoder, state));
    gx_prune_state(state);
    if (mode.flat && state->channels != 0)
        TRY(gx_report_undefined(decoder, GX_UNDEFINED_COLOR, GX_BP_GEN_MODE,
                                "flat shading is not modelled (channel mask 0x%x)",
                                state->channels));
    gx_apply_reading(state, decoder->undefined);
    gx_deviate_interpolation(env, state);
    if (state->observed)
        TRY(decode_for_view(decoder, state));
    for (uint32_t coord = 0; state->coords >> coord != 0; coord++)
        for (uint32_t axis = 0; axis < 2; axis++)
            state->scale[coord][axis] =
                gx_coord_scale_decode(bp[GX_BP_COORD_S + 2 * coord + axis]).scale_minus_1 + 1;

    *decoded = state;
    return GOLDPIPE_OK;
}

void gx_decoder_reset(struct gx_decoder *decoder)
{
    arena_reset(&decoder->arena);
    memset(decoder->palettes, 0, sizeof decoder->palettes);
    gx_cache_trim(&decoder->textures);
}
