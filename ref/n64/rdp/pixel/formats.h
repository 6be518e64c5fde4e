/* Number formats and address rules that several stages share.
 * Evidence: emulator (angrylion), except for the noise. */
#ifndef N64_RDP_PIXEL_FORMATS_H
#define N64_RDP_PIXEL_FORMATS_H

#include "base/lanes.h"
#include "n64/rdp/mode.h"

#define RDP_Z_FAR 0x3ffff

/* A depth word is a 3-bit exponent (the number of leading ones of the 18-bit z, at most 7), an
 * 11-bit mantissa, and the top half of the slope code. The hidden bits are its other half. */
ALWAYS_INLINE int32_t rdp_z_expand(int32_t word)
{
    const int32_t exponent = word >> 13;
    return 0x40000 - (0x40000 >> exponent) + ((word >> 2 & 0x7ff) << max_i32(6 - exponent, 0));
}

ALWAYS_INLINE int32_t rdp_z_compress(int32_t z)
{
    const int32_t exponent = 7 - lane_log2((uint32_t)(RDP_Z_FAR - z) >> 10);
    return exponent << 13 | (z >> max_i32(6 - exponent, 0) & 0x7ff) << 2;
}

/* Our choice: a fixed function of the pixel (65536 * y + x) and of the draw's noise_index. */
ALWAYS_INLINE uint32_t rdp_compute_noise(uint32_t position, uint32_t draw)
{
    uint32_t hash = position + draw * 0x9e3779b9U;
    hash = (hash ^ hash >> 16) * 0x85ebca6bU;
    hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
    return hash ^ hash >> 16;
}

/* One axis of a tile. */
struct rdp_axis {
    int32_t left_shift, right_shift;
    int16_t low, high; /* u10.2 */
    int16_t clamps;    /* all ones or 0 */
    int16_t mask;      /* the bits of a texel index that are retained */
    int16_t mirror;    /* the bit that selects a mirrored repeat, or 0 */
};

/* A mask of 0 clamps, and a shift above 10 is a shift to the left. */
static inline struct rdp_axis rdp_make_axis(bool clamp, bool mirror, uint32_t mask, uint32_t shift,
                                            uint32_t low, uint32_t high)
{
    const int32_t period = 1 << min_u32(mask, 10);
    return (struct rdp_axis){
        .left_shift = shift > 10 ? 16 - (int32_t)shift : 0,
        .right_shift = shift > 10 ? 0 : (int32_t)shift,
        .low = (int16_t)low,
        .high = (int16_t)high,
        .clamps = to_i16(clamp || mask == 0 ? -1 : 0),
        .mask = to_i16(mask == 0 ? -1 : period - 1),
        .mirror = to_i16(mirror && mask != 0 ? period : 0),
    };
}

static inline struct rdp_axis rdp_get_s_axis(const struct rdp_tile *tile)
{
    const struct rdp_set_tile *l = &tile->layout;
    return rdp_make_axis(l->clamp_s, l->mirror_s, l->mask_s, l->shift_s, tile->bounds.sl,
                         tile->bounds.sh);
}

static inline struct rdp_axis rdp_get_t_axis(const struct rdp_tile *tile)
{
    const struct rdp_set_tile *l = &tile->layout;
    return rdp_make_axis(l->clamp_t, l->mirror_t, l->mask_t, l->shift_t, tile->bounds.tl,
                         tile->bounds.th);
}

/* Converts a quotient to the tile's s10.5 coordinate. */
ALWAYS_INLINE int16_t rdp_shift_coordinate(struct rdp_axis axis, int32_t quotient)
{
    const int32_t coordinate = clamp_i32(quotient, INT16_MIN, INT16_MAX);
    return (int16_t)((uint32_t)(coordinate >> axis.right_shift) << axis.left_shift);
}

/* The index of the texel that contains `coordinate`, relative to the tile's low edge. */
ALWAYS_INLINE int16_t rdp_get_texel_index(struct rdp_axis axis, int16_t coordinate)
{
    return to_i16(to_i16((coordinate >> 3) - axis.low) >> 2);
}

ALWAYS_INLINE int16_t rdp_wrap_texel(struct rdp_axis axis, int16_t texel)
{
    return to_i16((to_i16(texel & axis.mirror) != 0 ? to_i16(~texel) : texel) & axis.mask);
}

/* The TMEM address, in nibbles, of nibble `offset` of a tile's `row`. */
ALWAYS_INLINE int16_t rdp_get_nibble_address(int16_t line, int16_t base, int16_t row,
                                             int16_t offset)
{
    return to_i16((to_i16(16 * to_i16(line * row + base) + offset) ^ to_i16((row & 1) * 8)) & 8191);
}

/* The byte and the nibble of a TMEM word that a nibble address points to. */
ALWAYS_INLINE int16_t rdp_extract_byte(uint16_t word, int16_t address)
{
    return to_i16(address & 2) != 0 ? to_i16(word & 255) : to_i16(word >> 8);
}

ALWAYS_INLINE int16_t rdp_extract_nibble(uint16_t word, int16_t address)
{
    const int16_t byte = rdp_extract_byte(word, address);
    return to_i16(address & 1) != 0 ? to_i16(byte & 15) : to_i16(byte >> 4);
}

/* As widen_to_8, within 16-bit lanes. */
ALWAYS_INLINE int16_t rdp_widen_3(int32_t bits)
{
    return to_i16(to_i16((bits & 7) * 73) >> 1);
}

ALWAYS_INLINE int16_t rdp_widen_5(int32_t bits)
{
    return to_i16(to_i16((bits & 31) * 33) >> 2);
}

/* The filter uses the triangle of taps 1, 2 and 3, not that of taps 0, 1 and 2. */
ALWAYS_INLINE bool rdp_is_upper_triangle(int16_t fraction_s, int16_t fraction_t)
{
    return to_i16(fraction_s + fraction_t) >= 32;
}

static inline const uint16_t *rdp_get_palettes(const struct rdp_tile *tile, const struct tmem *tmem)
{
    return tile->palettes != NULL ? tile->palettes : tmem->words + TMEM_HALF_WORDS;
}

#endif
