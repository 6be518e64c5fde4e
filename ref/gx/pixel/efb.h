/* The embedded frame buffer (EFB): 24 bits of color and 24 of depth per pixel. A format change
 * reinterprets the stored bits.
 * Evidence: emulator (Dolphin); documented for the 16-bit depth formats. */
#ifndef GX_PIXEL_EFB_H
#define GX_PIXEL_EFB_H

#include "base/env.h"
#include "base/lanes.h"
#include "gx/pixel/pixel_pipeline.h"
#include "gx/texture/format.h"

#define GX_EFB_PIXELS (GX_EFB_WIDTH * GX_EFB_HEIGHT)
#define GX_SAMPLES 3 /* per pixel, with multisampling; each has a gx_efb of its own */
#define GX_DEPTH_MAX 0xffffff

/* The index of a pixel in `color` and `depth`. Each pair of rows is stored as consecutive 2x2
 * quads. */
ALWAYS_INLINE uint32_t gx_efb_get_address(uint32_t x, uint32_t y)
{
    return y / 2 * (2 * GX_EFB_WIDTH) + x / 2 * 4 + y % 2 * 2 + x % 2;
}

/* Padded, because a copy reads whole vectors. */
#define GX_EFB_CAPACITY (GX_EFB_PIXELS + 16 * LANE_STEP)

struct gx_efb {
    /* Rows are initialized lazily: those from ready_rows (even) on logically hold the blank
     * values. */
    uint32_t ready_rows;
    uint32_t blank_color, blank_depth;
    LANE_ALIGNED uint32_t color[GX_EFB_CAPACITY];
    LANE_ALIGNED uint32_t depth[GX_EFB_CAPACITY];
};

/* Sets every pixel to these stored values, in constant time. */
void gx_efb_reset(struct gx_efb *efb, uint32_t color, uint32_t depth);

void gx_efb_copy(struct gx_efb *to, const struct gx_efb *from);

/* Initializes rows 0..rows - 1. Call it before accessing them. */
void gx_efb_prepare(struct gx_efb *efb, uint32_t rows);

/* The bit width and position of each component in an EFB color word. */
struct gx_efb_layout {
    uint32_t width[GX_COMPONENTS], shift[GX_COMPONENTS];
};

struct gx_efb_layout gx_efb_get_layout(enum gx_efb_format format);

/* The bits of an EFB color word that color_update and alpha_update enable. */
uint32_t gx_efb_get_write_mask(struct gx_efb_layout layout, struct gx_blend blend);

/* Truncates the u8 `value` to component c's width and shifts it into position. */
ALWAYS_INLINE uint32_t gx_efb_pack_component(struct gx_efb_layout layout, uint32_t c,
                                             uint32_t value)
{
    return value >> (8 - layout.width[c]) << layout.shift[c];
}

/* Expands component c to u8 by bit replication. A component of width 0 reads as 255. */
ALWAYS_INLINE uint32_t gx_efb_unpack_component(struct gx_efb_layout layout, uint32_t c,
                                               uint32_t stored)
{
    const uint32_t width = layout.width[c];
    const uint32_t top = stored >> layout.shift[c] << (8 - width) & 255;
    return top | top >> width | (width - 1) >> 24;
}

ALWAYS_INLINE uint32_t gx_efb_unpack_color(struct gx_efb_layout layout, uint32_t stored)
{
    return gx_rgba(gx_efb_unpack_component(layout, GX_R, stored),
                   gx_efb_unpack_component(layout, GX_G, stored),
                   gx_efb_unpack_component(layout, GX_B, stored),
                   gx_efb_unpack_component(layout, GX_A, stored));
}

/* Encodes a u24 depth as RGB, most significant byte in R. */
ALWAYS_INLINE uint32_t gx_encode_depth_rgba(uint32_t z)
{
    return gx_rgba(z >> 16, z >> 8 & 255, z & 255, 255);
}

/* A 16-bit depth is an exponent and a mantissa. The exponent is the count of z's leading ones,
 * at most max_ones; the mantissa is the bits after those ones and their terminating zero.
 * gx_efb.depth holds the value expanded back to 24 bits. */
struct gx_depth_layout {
    int32_t mantissa_bits, max_ones;
};

struct gx_depth_layout gx_get_depth_layout(struct gx_pe_control control);

ALWAYS_INLINE int32_t gx_get_depth_exponent(struct gx_depth_layout layout, uint32_t z)
{
    return min_i32(31 - lane_log2(~(z << 8)), layout.max_ones);
}

/* The number of low bits that lie below the mantissa. */
ALWAYS_INLINE int32_t gx_count_dropped_depth_bits(struct gx_depth_layout layout, uint32_t z)
{
    return 24 - layout.mantissa_bits -
           min_i32(gx_get_depth_exponent(layout, z) + 1, layout.max_ones);
}

ALWAYS_INLINE uint32_t gx_quantize_depth(struct gx_depth_layout layout, uint32_t z)
{
    const int32_t lost = gx_count_dropped_depth_bits(layout, z);
    return z >> lost << lost;
}

/* The 16-bit encoding of z, for traces. */
static inline uint32_t gx_encode_depth16(struct gx_depth_layout layout, uint32_t z)
{
    return (uint32_t)gx_get_depth_exponent(layout, z) << layout.mantissa_bits |
           bits(z >> gx_count_dropped_depth_bits(layout, z), layout.mantissa_bits - 1, 0);
}

/* The stored values and write masks of a clear. */
struct gx_clear {
    uint32_t color, color_mask;
    uint32_t depth, depth_mask;
};

struct gx_clear gx_decode_clear(struct env *env, const uint32_t *bp);

#endif
