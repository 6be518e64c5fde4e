/* The texture filter. It interpolates three of the four taps: those of the triangle that
 * contains the coordinate. Its results have 9 bits and are not clamped.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

ALWAYS_INLINE bool is_at_center(struct rdp_tap_channel q, int i)
{
    return (q.fs[i] == q.center) & (q.ft[i] == q.center);
}

/* fs + ft < 32:  out = c0 + (fs * (c1 - c0) + ft * (c2 - c0) + 16) / 32
 * otherwise:     out = c3 + ((32 - ft) * (c1 - c3) + (32 - fs) * (c2 - c3) + 16) / 32 */
static void filter_three_point(struct rdp_tap_channel q, int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t fs = q.fs[i];
        const int16_t ft = q.ft[i];
        const int16_t c0 = q.c0[i];
        const int16_t c3 = q.c3[i];
        const bool upper = rdp_is_upper_triangle(fs, ft);
        const int16_t base = upper ? c3 : c0;
        const int16_t weight1 = upper ? to_i16(32 - ft) : fs;
        const int16_t weight2 = upper ? to_i16(32 - fs) : ft;
        const int16_t sum =
            to_i16(weight1 * to_i16(q.c1[i] - base) + weight2 * to_i16(q.c2[i] - base) + 16);
        out[i] = to_i16(base + (sum >> 5));
    }
}

/* Mid-texel: out = fs == 16 && ft == 16 ? (c0 + c1 + c2 + c3 + 2) / 4 : out */
static void apply_mid_texel(struct rdp_tap_channel q, int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t mean = to_i16(to_i16(q.c0[i] + q.c1[i] + q.c2[i] + q.c3[i] + 2) >> 2);
        const int16_t mask = to_i16(-is_at_center(q, i));
        out[i] = to_i16((mean & mask) | (out[i] & ~mask));
    }
}

/* With `chain`, the first texel's R and G are the weights, and its B is the base value. */
static void filter_chained(struct rdp_tap_channel q, const struct rdp_batch *batch,
                           int16_t *restrict out)
{
    FOR_EACH_LIVE_LANE(i, batch->count) {
        const int32_t r = rdp_extend_factor(batch->signal[RDP_FIRST_TEXEL + RDP_R][i]);
        const int32_t g = rdp_extend_factor(batch->signal[RDP_FIRST_TEXEL + RDP_G][i]);
        const int32_t b = rdp_extend_factor(batch->signal[RDP_FIRST_TEXEL + RDP_B][i]);
        int32_t sum = rdp_is_upper_triangle(q.fs[i], q.ft[i])
                          ? r * (q.c2[i] - q.c3[i]) + g * (q.c1[i] - q.c3[i])
                          : r * (q.c1[i] - q.c0[i]) + g * (q.c2[i] - q.c0[i]);
        if (is_at_center(q, i))
            sum += 64 * (q.c0[i] - q.c3[i]);
        out[i] = rdp_extend_addend(b + ((sum + 128) >> 8));
    }
}

static void select_base_tap(struct rdp_tap_channel q, int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t c0 = q.c0[i];
        const int16_t c3 = q.c3[i];
        out[i] = rdp_is_upper_triangle(q.fs[i], q.ft[i]) ? c3 : c0;
    }
}

/* R, G and B hold U, V and Y. */
static void convert_yuv(const int32_t *restrict k, rdp_lanes16 *restrict color, int count)
{
    FOR_EACH_LANE(i, count) {
        const int32_t u = rdp_extend_factor(color[RDP_R][i]);
        const int32_t v = rdp_extend_factor(color[RDP_G][i]);
        const int32_t y = color[RDP_B][i];
        color[RDP_R][i] = rdp_extend_addend(y + ((k[0] * v + 128) >> 8));
        color[RDP_G][i] = rdp_extend_addend(y + ((k[1] * u + k[2] * v + 128) >> 8));
        color[RDP_B][i] = rdp_extend_addend(y + ((k[3] * u + 128) >> 8));
        color[RDP_A][i] = to_i16(y);
    }
}

/* With its interpolate bit clear, a texel of any format is converted from YUV. */
static void convert_texel(struct rdp_batch *batch, const struct rdp_tile *tile, bool chained,
                          rdp_lanes16 *color)
{
    for (int channel = RDP_R; channel <= RDP_B; channel++) {
        if (chained)
            memcpy(color[channel], batch->signal[RDP_FIRST_TEXEL + channel], sizeof *color);
        else
            select_base_tap(rdp_get_tap_channel(batch, tile, channel), color[channel],
                            batch->count);
    }
    convert_yuv(batch->mode->yuv_factors, color, batch->count);
}

void STAGE(rdp_filter_taps)(struct rdp_batch *batch, const struct rdp_tile *tile, int texel,
                            rdp_lanes16 *color)
{
    const struct rdp_mode *mode = batch->mode;
    const bool chained = rdp_is_chained(mode, texel);

    if (!rdp_is_interpolated(mode, texel)) {
        convert_texel(batch, tile, chained, color);
        return;
    }
    for (int channel = 0; channel < RDP_CHANNELS; channel++) {
        const struct rdp_tap_channel taps = rdp_get_tap_channel(batch, tile, channel);
        if (chained)
            filter_chained(taps, batch, color[channel]);
        else
            filter_three_point(taps, color[channel], batch->count);
        if (!chained && mode->other.mid_texel)
            apply_mid_texel(taps, color[channel], batch->count);
    }
}
