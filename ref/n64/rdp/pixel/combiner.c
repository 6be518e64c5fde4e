/* The color combiner, the chroma key, alpha and coverage, and the alpha compare.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

/* ((A - B) * C + 128) / 256 + D, in 9 bits. C is split into two parts so that each product fits
 * in 16 bits. */
ALWAYS_INLINE int16_t combine_inputs(int16_t a, int16_t b, int16_t c, int16_t d)
{
    const int16_t difference = to_i16(a - b);
    const int16_t factor = rdp_extend_factor(c);
    const int16_t low = to_i16(to_i16(difference * (factor & 15) + 128) >> 4);
    return rdp_extend_addend(d + (to_i16(difference * (factor >> 4) + low) >> 4));
}

static void combine_lanes(const int16_t *a, const int16_t *b, const int16_t *c, const int16_t *d,
                          int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = combine_inputs(a[i], b[i], c[i], d[i]);
}

static int get_result_signal(enum rdp_cycle cycle)
{
    return cycle == RDP_FIRST ? RDP_FIRST_CYCLE : RDP_LAST_CYCLE;
}

static void combine_batch(struct rdp_batch *batch, enum rdp_cycle cycle)
{
    rdp_lanes16 *signal = batch->signal;
    for (int channel = 0; channel < RDP_CHANNELS; channel++) {
        const struct rdp_formula f = batch->mode->combiner[cycle][channel];
        combine_lanes(signal[f.a], signal[f.b], signal[f.c], signal[f.d],
                      signal[get_result_signal(cycle) + channel], batch->count);
    }
}

/* One cycle of one lane. `carried` holds COMBINED on entry and the result on return. */
static void combine_lane(struct rdp_batch *batch, enum rdp_cycle cycle, int32_t i, int16_t *carried)
{
    rdp_lanes16 *signal = batch->signal;
    if (cycle == RDP_FIRST || !batch->mode->two_cycles)
        for (int channel = 0; channel < RDP_CHANNELS; channel++)
            signal[RDP_CARRIED + channel][i] = carried[channel];
    for (int channel = 0; channel < RDP_CHANNELS; channel++) {
        const struct rdp_formula f = batch->mode->combiner[cycle][channel];
        carried[channel] =
            combine_inputs(signal[f.a][i], signal[f.b][i], signal[f.c][i], signal[f.d][i]);
        signal[get_result_signal(cycle) + channel][i] = carried[channel];
    }
}

/* In a pixel's first cycle, COMBINED is the combiner's previous result. */
static void combine_in_walk_order(struct rdp_batch *batch)
{
    const bool two_cycles = batch->mode->two_cycles;
    struct rdp_latch carried = batch->latches[RDP_LATCH_COMBINED];

    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        for (int32_t step = 0; step < segment->count; step++) {
            if (two_cycles)
                combine_lane(batch, RDP_FIRST, rdp_get_lane(batch, segment, step), carried.value);
            combine_lane(batch, RDP_LAST, rdp_get_lane(batch, segment, step), carried.value);
        }
        /* Only the last segment of a batch can end before its span does. */
        if (two_cycles)
            combine_lane(batch, RDP_FIRST, rdp_get_lane(batch, segment, segment->count),
                         carried.value);
    }
}

static void saturate_lanes(const int16_t *restrict in, int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = clamp_i16(in[i], 0, 255);
}

/* With the chroma key, the last cycle only computes the key, and its A input is the color. */
void STAGE(rdp_combine_colors)(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;
    if (mode->carries_combined) {
        combine_in_walk_order(batch);
    } else {
        if (mode->two_cycles)
            combine_batch(batch, RDP_FIRST);
        combine_batch(batch, RDP_LAST);
    }
    for (int channel = RDP_R; channel <= RDP_B; channel++) {
        const int source =
            mode->other.chroma_key ? mode->combiner[RDP_LAST][channel].a : RDP_LAST_CYCLE + channel;
        saturate_lanes(batch->signal[source], batch->signal[RDP_PIXEL + channel], batch->count);
    }
}

/* alpha = min(alpha, max(key, 0)), where key = 16 * key_width - abs(sum) and sum is the
 * channel's 17-bit combiner result. If inlined in the loop over channels, it does not vectorize. */
__attribute__((noinline)) static void apply_key(const struct rdp_batch *restrict batch, int channel,
                                                int16_t *restrict alpha)
{
    const struct rdp_formula f = batch->mode->combiner[RDP_LAST][channel];
    const int32_t width = 16 * batch->mode->key_width[channel];

    FOR_EACH_LANE(i, batch->count) {
        const int32_t difference = batch->signal[f.a][i] - batch->signal[f.b][i];
        const int32_t fraction = (difference * batch->signal[f.c][i] + 128) & 255;
        const int32_t sum =
            256 * rdp_extend_factor(batch->signal[RDP_LAST_CYCLE + channel][i]) + fraction;
        const int32_t is_midpoint = (sum > 0) & ((sum & 15) == 8);
        const int32_t key = width - max_i32(sum, -sum) + 16 * is_midpoint;
        alpha[i] = to_i16(clamp_i32(key, 0, alpha[i]));
    }
}

/* Alpha 255 counts as 256, so that it leaves the coverage unchanged. */
static void compute_alpha_and_coverage(const struct rdp_other_modes *other,
                                       const int16_t *restrict result,
                                       const int16_t *restrict covered,
                                       const int16_t *restrict dither, int16_t *restrict alpha,
                                       int16_t *restrict coverage, int count)
{
    const int16_t multiplies = to_i16(-other->coverage_times_alpha);
    const int16_t from_coverage = to_i16(-other->alpha_from_coverage);

    /* product  = ((coverage_times_alpha ? combined : 256) * covered + 4) / 8
     * alpha    = min(alpha_from_coverage ? product : combined + dither, 255)
     * coverage = product / 32 */
    FOR_EACH_LANE(i, count) {
        const int16_t combined = result[i] >= 255 ? 256 : max_i16(result[i], 0);
        const int16_t scale = to_i16((combined & multiplies) | (256 & ~multiplies));
        const int16_t product = to_i16(to_i16(scale * covered[i] + 4) >> 3);
        const int16_t dithered = to_i16(combined + dither[i]);

        alpha[i] = min_i16(to_i16((product & from_coverage) | (dithered & ~from_coverage)), 255);
        coverage[i] = to_i16(product >> 5);
    }
}

/* In 2-cycle mode the alpha that is tested comes from the first cycle of the next pixel. */
static void compare_alpha(struct rdp_batch *restrict batch)
{
    const struct rdp_mode *mode = batch->mode;
    const int32_t random = mode->other.random_threshold ? 255 : 0;
    const int32_t fixed = mode->constants[RDP_BLEND + RDP_A] & ~random;

    if (mode->two_cycles) {
        LANE_ALIGNED rdp_lanes16 result = {0};
        LANE_ALIGNED rdp_lanes16 covered = {0};
        LANE_ALIGNED rdp_lanes16 unused;
        rdp_copy_from_next_pixel(batch, result, batch->signal[RDP_FIRST_CYCLE + RDP_A]);
        rdp_copy_from_next_pixel(batch, covered, batch->covered);
        compute_alpha_and_coverage(&mode->other, result, covered, batch->alpha_dither,
                                   batch->tested_alpha, unused, batch->count);
    } else {
        memcpy(batch->tested_alpha, batch->signal[RDP_PIXEL + RDP_A], sizeof batch->tested_alpha);
    }
    /* alpha_passes = tested_alpha >= (random_threshold ? noise : blend color alpha) */
    FOR_EACH_LANE(i, batch->count)
        batch->alpha_passes[i] =
            batch->tested_alpha[i] >= (fixed | (batch->noise[i] >> 16 & random));
}

void STAGE(rdp_resolve_alpha)(struct rdp_batch *batch)
{
    const struct rdp_other_modes *other = &batch->mode->other;
    int16_t *alpha = batch->signal[RDP_PIXEL + RDP_A];

    compute_alpha_and_coverage(other, batch->signal[RDP_LAST_CYCLE + RDP_A], batch->covered,
                               batch->alpha_dither, alpha, batch->coverage, batch->count);
    if (other->chroma_key && !other->alpha_from_coverage) {
        LANE_ALIGNED rdp_lanes16 key;
        rdp_fill_lanes(key, 255, batch->count);
        for (int channel = RDP_R; channel <= RDP_B; channel++)
            apply_key(batch, channel, key);
        saturate_lanes(key, alpha, batch->count);
    }
    if (other->alpha_compare)
        compare_alpha(batch);
    else
        rdp_fill_lanes(batch->alpha_passes, 1, batch->count);
}
