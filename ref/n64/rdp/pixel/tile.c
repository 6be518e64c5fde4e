/* Tile addressing: from a texture coordinate to the TMEM addresses of four texels.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

/* Shift, clamp, then mirror and mask. The neighbor (`tap_offset` is 1, or 0 for point sampling)
 * is not clamped again. */
static void address_axis(struct rdp_axis axis, int16_t tap_offset, const int32_t *restrict quotient,
                         int16_t *restrict first, int16_t *restrict second,
                         int16_t *restrict fraction, int count)
{
    const int16_t last = to_i16(((axis.high >> 2) - (axis.low >> 2)) & 1023);

    /* If the axis clamps and coordinate >= high:  texel = high - low, fraction = 0
     * If the axis clamps and coordinate < low:    texel = 0, fraction = 0
     * Otherwise:                                  texel.fraction = coordinate - low
     * first = wrap(texel), second = wrap(texel + tap_offset) */
    FOR_EACH_LANE(i, count) {
        const int16_t coordinate = rdp_shift_coordinate(axis, quotient[i]);
        const int16_t quarters = to_i16(coordinate >> 3);
        const int16_t above = to_i16(-(quarters >= axis.high) & axis.clamps);
        const int16_t below = to_i16(-(quarters < axis.low) & axis.clamps);
        const int16_t inside = to_i16(~(above | below));
        const int16_t texel =
            to_i16((rdp_get_texel_index(axis, coordinate) & inside) | (last & above));

        fraction[i] = to_i16((coordinate - 8 * axis.low) & 31 & inside);
        first[i] = rdp_wrap_texel(axis, texel);
        second[i] = rdp_wrap_texel(axis, to_i16(texel + tap_offset));
    }
}

/* A row index has 8 bits, but the neighboring row may exceed that range. */
static void limit_rows(struct rdp_taps *restrict taps, int count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t t0 = taps->row[0][i];
        const int16_t t1 = taps->row[1][i];
        taps->row[0][i] = t0 & 255;
        taps->row[1][i] = t1 == 0 ? 0 : to_i16((t0 & 255) + t1 - t0);
    }
}

/* Two texels of a YUV tile share U and V, so the offset of its right taps is doubled, and R and
 * G are filtered at half the rate. */
static void compute_tap_addresses(struct rdp_taps *restrict taps, const struct rdp_set_tile *layout,
                                  int count)
{
    const int16_t line = (int16_t)layout->line;
    const int16_t base = (int16_t)layout->base;
    const int16_t nibbles = to_i16(tmem_get_texel_nibbles(layout));
    const int16_t yuv = to_i16(layout->format == RDP_YUV ? -1 : 0);

    /* left = s0 * nibbles; right = (yuv ? 2 * s1 - s0 : s1) * nibbles */
    FOR_EACH_LANE(i, count) {
        const int16_t s0 = taps->column[0][i];
        const int16_t s1 = taps->column[1][i];
        const int16_t left = to_i16(s0 * nibbles);
        const int16_t right = to_i16(to_i16(s1 + ((s1 - s0) & yuv)) * nibbles);

        taps->nibble[0][i] = rdp_get_nibble_address(line, base, taps->row[0][i], left);
        taps->nibble[1][i] = rdp_get_nibble_address(line, base, taps->row[0][i], right);
        taps->nibble[2][i] = rdp_get_nibble_address(line, base, taps->row[1][i], left);
        taps->nibble[3][i] = rdp_get_nibble_address(line, base, taps->row[1][i], right);
    }
    if (yuv) {
        FOR_EACH_LANE(i, count)
            taps->fraction_chroma[i] =
                to_i16((taps->fraction_s[i] >> 1) + 16 * (taps->column[0][i] & 1));
    }
}

void STAGE(rdp_address_taps)(struct rdp_batch *batch, const struct rdp_tile *tile)
{
    struct rdp_taps *taps = &batch->taps;
    const int16_t tap_offset = batch->mode->other.filter;

    address_axis(rdp_get_s_axis(tile), tap_offset, batch->texcoords.s, taps->column[0],
                 taps->column[1], taps->fraction_s, batch->count);
    address_axis(rdp_get_t_axis(tile), tap_offset, batch->texcoords.t, taps->row[0], taps->row[1],
                 taps->fraction_t, batch->count);
    limit_rows(taps, batch->count);
    compute_tap_addresses(taps, &tile->layout, batch->count);
    /* Each tap has its own copy of a palette, so even point sampling can blend. */
    taps->count = tap_offset != 0 || tile->tlut ? RDP_TAPS : 1;
}
