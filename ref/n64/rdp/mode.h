/* The registers, decoded once for a sequence of primitives: the inputs of each stage, and which
 * stages are needed. */
#ifndef N64_RDP_MODE_H
#define N64_RDP_MODE_H

#include "base/variation.h"
#include "n64/rdp/tmem.h"

/* The inputs that the combiner and the blender can select. A color is three or four consecutive
 * signals: R, G, B and A. A signal has 9 bits, stored as -128..383 (see rdp_extend_addend). */
enum rdp_signal {
    RDP_ZERO,
    RDP_ONE,
    RDP_K4,
    RDP_K5,
    RDP_PRIM_LOD_FRACTION,
    RDP_PRIM,
    RDP_ENV = RDP_PRIM + 4,
    RDP_FOG = RDP_ENV + 4,
    RDP_BLEND = RDP_FOG + 4,
    RDP_KEY_CENTER = RDP_BLEND + 4,
    RDP_KEY_SCALE = RDP_KEY_CENTER + 3,
    RDP_CONSTANT_COUNT = RDP_KEY_SCALE + 3,

    RDP_SHADE = RDP_CONSTANT_COUNT,
    RDP_FIRST_TEXEL = RDP_SHADE + 4,
    RDP_SECOND_TEXEL = RDP_FIRST_TEXEL + 4,
    RDP_NEXT_TEXEL = RDP_SECOND_TEXEL + 4, /* the first texel of the next pixel */
    RDP_LOD_FRACTION = RDP_NEXT_TEXEL + 4,
    RDP_NOISE,
    RDP_CARRIED,                       /* the combiner's last result, of an earlier pixel */
    RDP_FIRST_CYCLE = RDP_CARRIED + 4, /* the combiner's results */
    RDP_LAST_CYCLE = RDP_FIRST_CYCLE + 4,
    RDP_PIXEL = RDP_LAST_CYCLE + 4,
    RDP_MEMORY = RDP_PIXEL + 4,
    RDP_PREVIOUS_MEMORY = RDP_MEMORY + 3,
    RDP_FIRST_MIX = RDP_PREVIOUS_MEMORY + 3,
    RDP_SHADE_WEIGHT = RDP_FIRST_MIX + 3, /* dithered shade alpha, for each blender cycle */
    RDP_SIGNAL_COUNT = RDP_SHADE_WEIGHT + 2
};

enum { RDP_R, RDP_G, RDP_B, RDP_A, RDP_CHANNELS };

/* 1-cycle mode has only RDP_LAST. */
enum rdp_cycle { RDP_FIRST, RDP_LAST };

/* The low 16 bits. Lane loops apply it to each intermediate value, so that compilers use 16-bit
 * vector lanes. */
ALWAYS_INLINE int16_t to_i16(int32_t value)
{
    return (int16_t)value;
}

/* Sign extension of a 9-bit A, B or D input: 384..511 are negative. */
ALWAYS_INLINE int16_t rdp_extend_addend(int32_t value)
{
    return to_i16(((value + 128) & 511) - 128);
}

/* Sign extension of a 9-bit C input: 256..511 are negative. */
ALWAYS_INLINE int16_t rdp_extend_factor(int32_t value)
{
    return to_i16(to_i16(value * 128) >> 7);
}

/* Bits `first` to `first` + `count` - 1. `count` is below 64. */
static inline uint64_t make_bit_range(int first, int count)
{
    return ((UINT64_C(1) << count) - 1) << first;
}

/* (A - B) * C + D for one channel. Each member is a signal. */
struct rdp_formula {
    uint8_t a, b, c, d;
};

/* P * A + M * B. p, m and a are signals. */
struct rdp_mix {
    uint8_t p, m, a;
    enum rdp_blend_b b;
};

struct rdp_tile {
    struct rdp_set_tile layout;
    struct rdp_tile_size bounds;
    bool tlut, tlut_ia;
    int16_t index_nibble;     /* nibble offset of a 16-bit texel's palette index: 0 */
    const uint16_t *palettes; /* NULL: the high half of TMEM */
};

struct rdp_mode {
    uint64_t serial; /* unique among the modes of one RDP */
    struct rdp_other_modes other;
    struct rdp_scissor scissor;
    struct rdp_surface color, depth;
    struct rdp_tile tiles[RDP_TILES];
    uint32_t tile, top_level;
    struct rdp_prim_depth prim_depth;
    uint32_t fill_color;
    int32_t min_lod;
    int32_t key_width[3];
    int32_t yuv_factors[4];
    int16_t constants[RDP_CONSTANT_COUNT];
    struct rdp_formula combiner[2][RDP_CHANNELS];
    struct rdp_mix blender[2];
    enum reading reading;
    struct variation variation;
    bool has_variation; /* a member of `variation` that pixel/variation.c applies is set */

    bool two_cycles;
    bool needs_first_texel, needs_second_texel, needs_next_texel, needs_lod, needs_noise;
    bool needs_depth, reads_memory, can_blend;
    bool looks_ahead;         /* a pixel reads an input of the next pixel */
    bool prefetches_next_row; /* 2-cycle: at the end of a row, the texture unit starts the next row
                               */
    bool carries_combined;    /* a pixel reads the previous pixel's combiner result */
    bool mixes_previous;      /* the first blender cycle reads the previous pixel's memory */
    bool uses_stale_memory;   /* image read is off, but an earlier memory color is output */
};

/* Decodes the registers for primitives with this `tile` and `top_level`. */
void rdp_decode_mode(const struct rdp_registers *registers, uint32_t tile, uint32_t top_level,
                     struct rdp_mode *mode);

/* The tiles that a primitive can sample, as a bit set. */
uint32_t rdp_get_sampled_tiles(const struct rdp_mode *mode);

/* `texel` is 0 for the first texel and 1 for the second. */
static inline bool rdp_is_interpolated(const struct rdp_mode *mode, int texel)
{
    return texel == 0 ? mode->other.interpolate0 : mode->other.interpolate1;
}

static inline bool rdp_is_chained(const struct rdp_mode *mode, int texel)
{
    return texel == 1 && mode->other.chain;
}

#endif
