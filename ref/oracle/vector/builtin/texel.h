/* Encoding of images as textures. */
#ifndef ORACLE_VECTOR_BUILTIN_TEXEL_H
#define ORACLE_VECTOR_BUILTIN_TEXEL_H

#include <stdbool.h>
#include <stdint.h>

/* The conversion from a color to a texel. */
enum texel_encoding {
    TEXEL_INDEX, /* none: texels must be integers */
    TEXEL_I,
    TEXEL_ALPHA_I, /* GX: alpha is the high half */
    TEXEL_I_ALPHA, /* N64: alpha is the low half, or one bit of four */
    TEXEL_RGB565,
    TEXEL_RGB5A3,
    TEXEL_RGBA5551,
    TEXEL_RGBA8,
    TEXEL_CMPR, /* colors only; texel_store_image compresses them */
};

struct texel_format {
    enum texel_encoding encoding;
    uint32_t bits;
    uint32_t tile_width, tile_height; /* a linear format has tiles of one byte or texel */
    bool is_split;                    /* GX: a tile holds its A, R pairs, then its G, B pairs */
};

/* These return false for an invalid format. */
bool find_gx_texel_format(uint32_t format, struct texel_format *result);
bool find_n64_texel_format(uint32_t format, uint32_t size, struct texel_format *result);
bool find_palette_format(bool is_gx, uint32_t format, struct texel_format *result);

/* `color` is 0xRRGGBBAA. */
uint32_t texel_encode(const struct texel_format *format, uint32_t color);
uint32_t texel_get_image_size(const struct texel_format *format, uint32_t width, uint32_t height);
/* Stores row-major encoded texels in the format's tiled layout. `image` must be zeroed. */
void texel_store_image(const struct texel_format *format, uint32_t width, uint32_t height,
                       const uint32_t *texels, uint8_t *image);

#endif
