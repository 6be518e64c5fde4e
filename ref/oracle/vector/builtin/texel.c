#include "oracle/vector/builtin/texel.h"

#include "base/bytes.h"

bool find_gx_texel_format(uint32_t format, struct texel_format *result)
{
    static const struct texel_format formats[] = {
        [0x00] = {TEXEL_I, 4, 8, 8},
        [0x01] = {TEXEL_I, 8, 8, 4},
        [0x02] = {TEXEL_ALPHA_I, 8, 8, 4},
        [0x03] = {TEXEL_ALPHA_I, 16, 4, 4},
        [0x04] = {TEXEL_RGB565, 16, 4, 4},
        [0x05] = {TEXEL_RGB5A3, 16, 4, 4},
        [0x06] = {TEXEL_RGBA8, 32, 4, 4, true},
        [0x08] = {TEXEL_INDEX, 4, 8, 8},
        [0x09] = {TEXEL_INDEX, 8, 8, 4},
        [0x0a] = {TEXEL_INDEX, 16, 4, 4},
        [0x0e] = {TEXEL_CMPR, 4, 8, 8},
        [0x11] = {TEXEL_INDEX, 8, 8, 4},        /* Z8 */
        [0x13] = {TEXEL_INDEX, 16, 4, 4},       /* Z16 */
        [0x16] = {TEXEL_INDEX, 24, 4, 4, true}, /* Z24X8 */
    };
    if (format < COUNT_OF(formats))
        *result = formats[format];
    return format < COUNT_OF(formats) && result->bits != 0;
}

bool find_n64_texel_format(uint32_t format, uint32_t size, struct texel_format *result)
{
    static const enum texel_encoding encodings[5][4] = {
        [0] = {TEXEL_INDEX, TEXEL_INDEX, TEXEL_RGBA5551, TEXEL_RGBA8},
        [3] = {TEXEL_I_ALPHA, TEXEL_I_ALPHA, TEXEL_I_ALPHA},
        [4] = {TEXEL_I, TEXEL_I},
    };
    if (format >= COUNT_OF(encodings) || size >= 4)
        return false;
    *result = (struct texel_format){encodings[format][size], 4U << size, size == 0 ? 2 : 1, 1};
    return true;
}

bool find_palette_format(bool is_gx, uint32_t format, struct texel_format *result)
{
    static const enum texel_encoding gx_encodings[] = {TEXEL_ALPHA_I, TEXEL_RGB565, TEXEL_RGB5A3};
    const uint32_t rgba16 = 2 << 14;
    const uint32_t ia16 = 3 << 14;
    if (is_gx ? format >= COUNT_OF(gx_encodings) : format != rgba16 && format != ia16)
        return false;
    const enum texel_encoding n64_encoding = format == rgba16 ? TEXEL_RGBA5551 : TEXEL_I_ALPHA;
    *result = (struct texel_format){is_gx ? gx_encodings[format] : n64_encoding, 16, 1, 1};
    return true;
}

/* Packs the high `red`, `green` and `blue` bits of the channels. */
static uint32_t pack_rgb(uint32_t color, int red, int green, int blue)
{
    return bits(color, 31, 32 - red) << (green + blue) | bits(color, 23, 24 - green) << blue |
           bits(color, 15, 16 - blue);
}

uint32_t texel_encode(const struct texel_format *format, uint32_t color)
{
    const uint32_t intensity = color >> 24;
    const uint32_t alpha = color & 0xff;
    const uint32_t half = format->bits / 2;
    switch (format->encoding) {
    case TEXEL_I:
        return intensity >> (8 - format->bits);
    case TEXEL_ALPHA_I:
        return alpha >> (8 - half) << half | intensity >> (8 - half);
    case TEXEL_I_ALPHA:
        return half == 2 ? intensity >> 5 << 1 | alpha >> 7
                         : intensity >> (8 - half) << half | alpha >> (8 - half);
    case TEXEL_RGB565:
        return pack_rgb(color, 5, 6, 5);
    case TEXEL_RGB5A3:
        return alpha >> 5 == 7 ? 0x8000 | pack_rgb(color, 5, 5, 5)
                               : alpha >> 5 << 12 | pack_rgb(color, 4, 4, 4);
    case TEXEL_RGBA5551:
        return pack_rgb(color, 5, 5, 5) << 1 | alpha >> 7;
    default:
        return color;
    }
}

static uint32_t count_tiles(uint32_t length, uint32_t tile)
{
    return (length + tile - 1) / tile;
}

static uint32_t get_tile_size(const struct texel_format *format)
{
    return format->tile_width * format->tile_height * (format->is_split ? 32 : format->bits) / 8;
}

uint32_t texel_get_image_size(const struct texel_format *format, uint32_t width, uint32_t height)
{
    return count_tiles(width, format->tile_width) * count_tiles(height, format->tile_height) *
           get_tile_size(format);
}

/* The squared RGB distance, times 64, from `color` to a + (b - a) * eighths / 8. */
static uint32_t get_squared_distance(uint32_t color, uint32_t a, uint32_t b, int32_t eighths)
{
    uint32_t sum = 0;
    for (int low = 8; low < 32; low += 8) {
        const int32_t point = (int32_t)bits(a, low + 7, low) * (8 - eighths) +
                              (int32_t)bits(b, low + 7, low) * eighths;
        const int32_t difference = 8 * (int32_t)bits(color, low + 7, low) - point;
        sum += (uint32_t)(difference * difference);
    }
    return sum;
}

static bool is_opaque(uint32_t color)
{
    return bit(color, 7);
}

/* The endpoints are the two most distant opaque colors. Each texel selects the closest palette
 * entry. */
static void store_cmpr_block(const uint32_t colors[16], uint8_t *block)
{
    uint32_t endpoints[2] = {0, 0};
    bool has_transparency = false;
    for (uint32_t i = 0, max_distance = 0; i < 16; i++) {
        has_transparency |= !is_opaque(colors[i]);
        for (uint32_t j = i; j < 16 && is_opaque(colors[i]); j++) {
            const uint32_t width = 1 + get_squared_distance(colors[i], colors[j], 0, 0);
            if (is_opaque(colors[j]) && width > max_distance) {
                max_distance = width;
                endpoints[0] = colors[i];
                endpoints[1] = colors[j];
            }
        }
    }
    /* If endpoint 0 > endpoint 1, the block has four colors; otherwise three and a transparent
     * entry. */
    const int first =
        (pack_rgb(endpoints[0], 5, 6, 5) > pack_rgb(endpoints[1], 5, 6, 5)) == has_transparency;
    store_be16(block, pack_rgb(endpoints[first], 5, 6, 5));
    store_be16(block + 2, pack_rgb(endpoints[!first], 5, 6, 5));
    const bool has_four_colors = load_be16(block) > load_be16(block + 2);
    const int32_t eighths[4] = {0, 8, has_four_colors ? 3 : 4, 5};

    for (uint32_t i = 0; i < 16; i++) {
        uint32_t selector = 0;
        for (uint32_t other = 1; other < (has_four_colors ? 4U : 3U); other++)
            if (get_squared_distance(colors[i], endpoints[first], endpoints[!first],
                                     eighths[other]) <
                get_squared_distance(colors[i], endpoints[first], endpoints[!first],
                                     eighths[selector]))
                selector = other;
        block[4 + i / 4] |= (uint8_t)((is_opaque(colors[i]) ? selector : 3) << (6 - 2 * (i % 4)));
    }
}

static void store_cmpr(uint32_t width, uint32_t height, const uint32_t *texels, uint8_t *image)
{
    const uint32_t column_count = count_tiles(width, 8);
    for (uint32_t block = 0; block < 4 * column_count * count_tiles(height, 8); block++) {
        const uint32_t left = 8 * (block / 4 % column_count) + 4 * (block & 1);
        const uint32_t top = 8 * (block / 4 / column_count) + 2 * (block & 2);
        uint32_t colors[16];
        for (uint32_t i = 0; i < 16; i++)
            colors[i] =
                texels[min_u32(top + i / 4, height - 1) * width + min_u32(left + i % 4, width - 1)];
        store_cmpr_block(colors, image + 8 * block);
    }
}

static void store_texel(const struct texel_format *format, uint8_t *tile, uint32_t index,
                        uint32_t texel)
{
    if (format->is_split) {
        const uint32_t color = format->bits == 24 ? texel << 8 | 0xff : texel;
        store_be16(tile + 2 * index, (color & 0xff) << 8 | color >> 24);
        store_be16(tile + 32 + 2 * index, color >> 8);
    } else if (format->bits == 4) {
        tile[index / 2] |= (uint8_t)(index % 2 == 0 ? texel << 4 : texel);
    } else {
        for (uint32_t size = format->bits / 8, i = 0; i < size; i++)
            tile[size * index + i] = (uint8_t)(texel >> 8 * (size - 1 - i));
    }
}

void texel_store_image(const struct texel_format *format, uint32_t width, uint32_t height,
                       const uint32_t *texels, uint8_t *image)
{
    if (format->encoding == TEXEL_CMPR) {
        store_cmpr(width, height, texels, image);
        return;
    }
    const uint32_t column_count = count_tiles(width, format->tile_width);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const uint32_t tile = y / format->tile_height * column_count + x / format->tile_width;
            store_texel(format, image + tile * get_tile_size(format),
                        y % format->tile_height * format->tile_width + x % format->tile_width,
                        texels[y * width + x]);
        }
    }
}
