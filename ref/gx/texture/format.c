#include "gx/texture/format.h"

#include <string.h>

#include "base/bytes.h"

#define TILE_MAX_TEXELS 64
#define CMPR_BLOCK_BYTES 8

struct gx_tile gx_get_tile(enum gx_texel_format format)
{
    switch (format) {
    case GX_TEXEL_I4:
    case GX_TEXEL_C4:
    case GX_TEXEL_CMPR:
        return (struct gx_tile){8, 8, GX_LINE};
    case GX_TEXEL_I8:
    case GX_TEXEL_IA4:
    case GX_TEXEL_C8:
        return (struct gx_tile){8, 4, GX_LINE};
    case GX_TEXEL_IA8:
    case GX_TEXEL_RGB565:
    case GX_TEXEL_RGB5A3:
    case GX_TEXEL_C14X2:
        return (struct gx_tile){4, 4, GX_LINE};
    case GX_TEXEL_RGBA8:
        return (struct gx_tile){4, 4, 2 * GX_LINE};
    }
    return (struct gx_tile){1, 1, 0};
}

uint32_t gx_get_image_size(enum gx_texel_format format, uint32_t width, uint32_t height)
{
    const struct gx_tile tile = gx_get_tile(format);
    return divide_up(width, tile.width) * divide_up(height, tile.height) * tile.bytes;
}

uint32_t gx_get_texel_offset(enum gx_texel_format format, uint32_t width, uint32_t x, uint32_t y)
{
    const struct gx_tile tile = gx_get_tile(format);
    const uint32_t column = x % tile.width;
    const uint32_t row = y % tile.height;
    const uint32_t start = gx_get_image_size(format, width, y - row) + x / tile.width * tile.bytes;
    if (format == GX_TEXEL_CMPR)
        return start + (row / 4 * 2 + column / 4) * CMPR_BLOCK_BYTES;
    return start + (row * tile.width + column) * GX_LINE / (tile.width * tile.height);
}

static uint32_t make_gray(uint32_t intensity, uint32_t alpha)
{
    return gx_rgba(intensity, intensity, intensity, alpha);
}

/* Extracts `width` bits of `word` from bit `low`, and expands them to 8 by bit replication. */
ALWAYS_INLINE uint32_t expand_field(uint32_t word, int low, int width)
{
    return widen_to_8(bits(word, low + width - 1, low), width);
}

ALWAYS_INLINE uint32_t decode_ia8(uint32_t word)
{
    return make_gray(word & 255, word >> 8);
}

ALWAYS_INLINE uint32_t decode_rgb565(uint32_t word)
{
    return gx_rgba(expand_field(word, 11, 5), expand_field(word, 5, 6), expand_field(word, 0, 5),
                   255);
}

ALWAYS_INLINE uint32_t decode_rgb5a3(uint32_t word)
{
    const uint32_t opaque =
        gx_rgba(expand_field(word, 10, 5), expand_field(word, 5, 5), expand_field(word, 0, 5), 255);
    const uint32_t translucent = gx_rgba(expand_field(word, 8, 4), expand_field(word, 4, 4),
                                         expand_field(word, 0, 4), expand_field(word, 12, 3));
    return word >= 0x8000 ? opaque : translucent;
}

uint32_t gx_decode_palette_entry(enum gx_palette_format format, uint32_t entry)
{
    return format == GX_PALETTE_IA8      ? decode_ia8(entry)
           : format == GX_PALETTE_RGB565 ? decode_rgb565(entry)
                                         : decode_rgb5a3(entry);
}

/* (first x (8 - eighths) + second x eighths) >> 3 for R, G and B. Alpha is 0. */
static uint32_t mix_colors(uint32_t first, uint32_t second, uint32_t eighths)
{
    uint32_t mixed = 0;
    for (uint32_t c = GX_R; c < GX_A; c++)
        mixed |=
            (gx_get_component(first, c) * (8 - eighths) + gx_get_component(second, c) * eighths) >>
            3 << 8 * c;
    return mixed;
}

/* Unlike DXT1, the interpolation weights are 3/8 and 5/8, and the transparent texel has the mean
 * color instead of black. */
static void decode_cmpr_block(const uint8_t *bytes, uint32_t *texels)
{
    const uint32_t opaque = gx_rgba(0, 0, 0, 255);
    const bool four_colors = load_be16(bytes) > load_be16(bytes + 2);
    const uint32_t c0 = decode_rgb565(load_be16(bytes));
    const uint32_t c1 = decode_rgb565(load_be16(bytes + 2));
    const uint32_t colors[4] = {c0, c1, mix_colors(c0, c1, four_colors ? 3 : 4) | opaque,
                                four_colors ? mix_colors(c0, c1, 5) | opaque
                                            : mix_colors(c0, c1, 4)};

    for (uint32_t y = 0; y < 4; y++)
        for (uint32_t x = 0; x < 4; x++)
            texels[8 * y + x] = colors[bytes[4 + y] >> (6 - 2 * x) & 3];
}

static void decode_tile(enum gx_texel_format format, const uint8_t *restrict bytes,
                        uint32_t *restrict texels)
{
    switch (format) {
    case GX_TEXEL_I4:
    case GX_TEXEL_C4: {
        const uint32_t replication = format == GX_TEXEL_I4 ? make_gray(17, 17) : 1;
        for (size_t i = 0; i < 32; i++) {
            texels[2 * i] = (bytes[i] >> 4) * replication;
            texels[2 * i + 1] = (bytes[i] & 15U) * replication;
        }
        break;
    }
    case GX_TEXEL_I8:
    case GX_TEXEL_C8:
        for (size_t i = 0; i < 32; i++)
            texels[i] = bytes[i] * (format == GX_TEXEL_I8 ? make_gray(1, 1) : 1);
        break;
    case GX_TEXEL_IA4:
        for (size_t i = 0; i < 32; i++)
            texels[i] = make_gray(expand_field(bytes[i], 0, 4), expand_field(bytes[i], 4, 4));
        break;
    case GX_TEXEL_IA8:
        for (size_t i = 0; i < 16; i++)
            texels[i] = decode_ia8(load_be16(bytes + 2 * i));
        break;
    case GX_TEXEL_RGB565:
        for (size_t i = 0; i < 16; i++)
            texels[i] = decode_rgb565(load_be16(bytes + 2 * i));
        break;
    case GX_TEXEL_RGB5A3:
        for (size_t i = 0; i < 16; i++)
            texels[i] = decode_rgb5a3(load_be16(bytes + 2 * i));
        break;
    case GX_TEXEL_C14X2:
        for (size_t i = 0; i < 16; i++)
            texels[i] = bits(load_be16(bytes + 2 * i), 13, 0);
        break;
    case GX_TEXEL_RGBA8: /* a line of A and R, then a line of G and B */
        for (size_t i = 0; i < 16; i++)
            texels[i] = gx_rgba(bytes[2 * i + 1], bytes[GX_LINE + 2 * i],
                                bytes[GX_LINE + 2 * i + 1], bytes[2 * i]);
        break;
    case GX_TEXEL_CMPR:
        for (size_t block = 0; block < 4; block++)
            decode_cmpr_block(bytes + CMPR_BLOCK_BYTES * block,
                              texels + 32 * (block / 2) + 4 * (block % 2));
        break;
    }
}

void gx_decode_image(enum gx_texel_format format, const uint8_t *bytes, uint32_t width,
                     uint32_t height, uint32_t *texels, uint32_t stride)
{
    const struct gx_tile tile = gx_get_tile(format);
    uint32_t decoded[TILE_MAX_TEXELS] = {0};

    for (uint32_t top = 0; top < height; top += tile.height) {
        for (uint32_t left = 0; left < width; left += tile.width, bytes += tile.bytes) {
            decode_tile(format, bytes, decoded);
            for (uint32_t row = 0; row < min_u32(tile.height, height - top); row++)
                memcpy(&texels[(top + row) * stride + left], &decoded[row * tile.width],
                       min_u32(tile.width, width - left) * sizeof *texels);
        }
    }
}
