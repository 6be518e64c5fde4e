/* Texel and palette formats.
 * Evidence: emulator (Dolphin); console (reported to Dolphin) for CMPR. */
#ifndef GX_TEXTURE_FORMAT_H
#define GX_TEXTURE_FORMAT_H

#include "gx/state/bp.h"

enum gx_component { GX_R, GX_G, GX_B, GX_A, GX_COMPONENTS };

/* Packs a color: component c is byte c, from the least significant. */
ALWAYS_INLINE uint32_t gx_rgba(uint32_t r, uint32_t g, uint32_t b, uint32_t a)
{
    return r | g << 8 | b << 16 | a << 24;
}

ALWAYS_INLINE uint32_t gx_get_component(uint32_t rgba, uint32_t component)
{
    return rgba >> 8 * component & 255;
}

/* The size of a memory or TMEM line in bytes. A tile is one line, or two for RGBA8. */
#define GX_LINE 32U

struct gx_tile {
    uint32_t width, height; /* texels */
    uint32_t bytes;         /* 0 for an undefined format */
};

struct gx_tile gx_get_tile(enum gx_texel_format format);

static inline bool gx_format_is_indexed(enum gx_texel_format format)
{
    return format >= GX_TEXEL_C4 && format <= GX_TEXEL_C14X2;
}

/* The width or height of a mip level. */
ALWAYS_INLINE uint32_t gx_get_level_dimension(uint32_t side, uint32_t level)
{
    return max_u32(side >> level, 1);
}

/* The size of an image, which is padded to whole tiles. The format must be defined. */
uint32_t gx_get_image_size(enum gx_texel_format format, uint32_t width, uint32_t height);

/* The byte offset of texel (x, y) in an image; for CMPR, the offset of its 4x4 block. */
uint32_t gx_get_texel_offset(enum gx_texel_format format, uint32_t width, uint32_t x, uint32_t y);

/* Decodes tiled `bytes` to gx_rgba colors or palette indices, in rows `stride` texels apart. */
void gx_decode_image(enum gx_texel_format format, const uint8_t *bytes, uint32_t width,
                     uint32_t height, uint32_t *texels, uint32_t stride);

uint32_t gx_decode_palette_entry(enum gx_palette_format format, uint32_t entry);

#endif
