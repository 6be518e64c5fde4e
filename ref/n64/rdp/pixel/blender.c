/* The blender: P * A + M * B, with 5-bit weights.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

static void dither_shade_alpha(struct rdp_batch *restrict batch, int signal)
{
    /* The second of two cycles reads the next pixel's shade alpha. */
    if (signal == RDP_SHADE_WEIGHT + 1)
        rdp_copy_from_next_pixel(batch, batch->signal[signal], batch->signal[RDP_SHADE + RDP_A]);
    else
        memcpy(batch->signal[signal], batch->signal[RDP_SHADE + RDP_A], sizeof *batch->signal);
    FOR_EACH_LANE(i, batch->count)
        batch->signal[signal][i] =
            min_i16(to_i16(batch->signal[signal][i] + batch->alpha_dither[i]), 255);
}

/* weight_m is B + 1, so that A and 1 - A sum to 32. */
static void compute_alpha_weights(enum rdp_blend_b b, const int16_t *restrict alpha,
                                  int16_t *restrict weight_p, int16_t *restrict weight_m, int count)
{
    const int16_t inverse = to_i16(b == RDP_B_INVERSE_A ? -1 : 0);
    const int16_t base_weight = b == RDP_B_ZERO ? 1 : 32;

    /* weight_p = alpha / 8
     * weight_m = 32 - weight_p (B is 1 - A), 32 (B is 1) or 1 (B is 0) */
    FOR_EACH_LANE(i, count) {
        weight_p[i] = to_i16(alpha[i] >> 3);
        weight_m[i] = to_i16(base_weight - (alpha[i] >> 3 & inverse));
    }
}

/* weight >> max(shift, 0), for a 5-bit weight. Only bits 4:2 of the result are valid, and they
 * are 0 for a shift of 3 or more. */
ALWAYS_INLINE int16_t shift_weight(int16_t weight, int16_t shift)
{
    const int16_t quarters = shift <= 0 ? 4 : max_i16(to_i16(3 - shift), 0);
    return to_i16(to_i16(weight * quarters) >> 2);
}

/* B is the memory coverage. The weight of the surface with the greater depth slope is reduced:
 *   weight_p = (alpha / 8 >> max(slope_code - slope, 0)) & ~3
 *   weight_m = ((4 * coverage >> max(slope - slope_code, 0)) | 3) + 1 */
static void compute_coverage_weights(int32_t slope_code, const int16_t *restrict alpha,
                                     const int16_t *restrict coverage,
                                     const int16_t *restrict slope, int16_t *restrict weight_p,
                                     int16_t *restrict weight_m, int count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t slope_difference = to_i16(slope_code - slope[i]);
        weight_p[i] = to_i16(shift_weight(to_i16(alpha[i] >> 3), slope_difference) & ~3);
        weight_m[i] =
            to_i16((shift_weight(to_i16(4 * coverage[i]), to_i16(-slope_difference)) | 3) + 1);
    }
}

static void compute_weights(struct rdp_batch *batch, enum rdp_cycle cycle)
{
    const struct rdp_mix *mix = &batch->mode->blender[cycle];
    const bool last = cycle == RDP_LAST;

    if (mix->a >= RDP_SHADE_WEIGHT)
        dither_shade_alpha(batch, mix->a);
    if (mix->b == RDP_B_MEMORY)
        compute_coverage_weights(batch->slope_code, batch->signal[mix->a],
                                 last ? batch->memory_coverage : batch->previous_coverage,
                                 last ? batch->memory_slope : batch->previous_slope,
                                 batch->weight_p[cycle], batch->weight_m[cycle], batch->count);
    else
        compute_alpha_weights(mix->b, batch->signal[mix->a], batch->weight_p[cycle],
                              batch->weight_m[cycle], batch->count);
}

/* out = (P * weight_p + M * weight_m) >> shift & mask */
ALWAYS_INLINE void sum_channel(const struct rdp_batch *batch, enum rdp_cycle cycle, int channel,
                               int shift, int mask, int16_t *restrict out)
{
    const int16_t *p = batch->signal[batch->mode->blender[cycle].p + channel];
    const int16_t *m = batch->signal[batch->mode->blender[cycle].m + channel];
    const int16_t *weight_p = batch->weight_p[cycle];
    const int16_t *weight_m = batch->weight_m[cycle];

    FOR_EACH_LANE(i, batch->count)
        out[i] = to_i16(to_i16(p[i] * weight_p[i] + m[i] * weight_m[i]) >> shift & mask);
}

static void mix_channel(const struct rdp_batch *batch, enum rdp_cycle cycle, int channel,
                        int16_t *restrict out)
{
    sum_channel(batch, cycle, channel, 5, 255, out);
}

/* A non-restoring divider with a 3-bit remainder: 11 bits by 4. It gives the true quotient
 * whenever the divisor is at most 8 and the quotient fits a byte. */
ALWAYS_INLINE int16_t divide_non_restoring(int16_t dividend, int16_t divisor)
{
    int16_t remainder = to_i16((dividend >> 8) - divisor);
    int16_t addend = divisor;
    int16_t quotient = 0;
#pragma GCC unroll 8
    for (int bit_index = 7; bit_index >= 0; bit_index--) {
        remainder = to_i16(2 * (remainder & 7) + (dividend >> bit_index & 1) + addend);
        const bool digit = to_i16(remainder & 16) != 0;
        addend = digit ? to_i16(16 - divisor) : divisor;
        quotient = digit ? to_i16(quotient | 1 << bit_index) : quotient;
    }
    return quotient;
}

/* Unless blending is forced, the sum is divided by the sum of the weights. */
static void normalize_channel(const struct rdp_batch *restrict batch, int channel,
                              int16_t *restrict out)
{
    sum_channel(batch, RDP_LAST, channel, 2, 2047, out);
    FOR_EACH_LANE(i, batch->count)
        out[i] =
            divide_non_restoring(out[i], to_i16((batch->weight_p[RDP_LAST][i] >> 2) +
                                                (to_i16(batch->weight_m[RDP_LAST][i] + 3) >> 2)));
}

/* Sets batch->choice, and returns whether any pixel needs the mix. */
static bool compute_output_choice(struct rdp_batch *restrict batch)
{
    const struct rdp_mix *mix = &batch->mode->blender[RDP_LAST];
    const int16_t on_overflow = batch->mode->other.color_on_overflow;
    const int16_t opaque = mix->a == RDP_PIXEL + RDP_A && mix->b == RDP_B_INVERSE_A ? 255 : 256;
    /* On other targets, the color of a rejected pixel affects the hidden bits. */
    const int16_t uses_rejected_color = batch->mode->color.size != RDP_16_BIT;
    int16_t any_mixed = 0;

    /* choice = M    if color_on_overflow is set and the coverage does not overflow
     *          MIX  if blending, unless the weights are alpha and 1 - alpha with alpha = 255
     *          P    otherwise */
    FOR_EACH_LANE(i, batch->count) {
        const int16_t outputs_m = to_i16(on_overflow & ~batch->overflow[i]);
        const int16_t mixes = to_i16(batch->blending[i] &
                                     (batch->signal[RDP_PIXEL + RDP_A][i] != opaque) & ~outputs_m);
        batch->choice[i] = to_i16(outputs_m * RDP_OUTPUT_M + mixes * RDP_OUTPUT_MIX);
        any_mixed = to_i16(any_mixed | (mixes & (batch->written[i] | uses_rejected_color)));
    }
    return any_mixed != 0;
}

static void select_output(const int16_t *choice, const int16_t *p, const int16_t *m,
                          const int16_t *mixed, int16_t *restrict out, int count)
{
    /* out = choice == M ? m : choice == MIX ? mixed : p */
    FOR_EACH_LANE(i, count) {
        const int16_t m_mask = to_i16(-(choice[i] == RDP_OUTPUT_M));
        const int16_t mix_mask = to_i16(-(choice[i] == RDP_OUTPUT_MIX));
        out[i] = to_i16((p[i] & ~(m_mask | mix_mask)) | (m[i] & m_mask) | (mixed[i] & mix_mask));
    }
}

/* The first of two cycles always mixes. */
void STAGE(rdp_blend_first_cycle)(struct rdp_batch *batch)
{
    compute_weights(batch, RDP_FIRST);
    for (int channel = RDP_R; channel <= RDP_B; channel++)
        mix_channel(batch, RDP_FIRST, channel, batch->signal[RDP_FIRST_MIX + channel]);
}

void STAGE(rdp_blend_last_cycle)(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;
    const struct rdp_mix *last = &mode->blender[RDP_LAST];
    const bool mixes = compute_output_choice(batch);

    if (mixes)
        compute_weights(batch, RDP_LAST);
    for (int channel = RDP_R; channel <= RDP_B; channel++) {
        const int16_t *p = batch->signal[last->p + channel];
        LANE_ALIGNED rdp_lanes16 mixed;
        if (mixes && mode->other.force_blend)
            mix_channel(batch, RDP_LAST, channel, mixed);
        else if (mixes)
            normalize_channel(batch, channel, mixed);
        select_output(batch->choice, p, batch->signal[last->m + channel], mixes ? mixed : p,
                      batch->blended[channel], batch->count);
    }
}
