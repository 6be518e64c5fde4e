/* Random images round-trip through the vector language's encoder and the texture unit's decoder,
 * which share no code. */
#include "unit.h"

#include "gx/texture/format.h"
#include "oracle/vector/builtin/texel.h"

#define MAX_SIDE 40

static const struct format_case {
    const char *name;
    enum gx_texel_format format;
    uint32_t bits[GX_COMPONENTS]; /* 0: opaque alpha in an RGB format; otherwise a copy of red */
    uint32_t alpha_set, alpha_cleared;
} format_cases[] = {
    {"I4", GX_TEXEL_I4, {4}},
    {"I8", GX_TEXEL_I8, {8}},
    {"IA4", GX_TEXEL_IA4, {4, 0, 0, 4}},
    {"IA8", GX_TEXEL_IA8, {8, 0, 0, 8}},
    {"RGB565", GX_TEXEL_RGB565, {5, 6, 5}},
    {"opaque RGB5A3", GX_TEXEL_RGB5A3, {5, 5, 5}, .alpha_set = 0xff},
    {"translucent RGB5A3", GX_TEXEL_RGB5A3, {4, 4, 4, 3}, .alpha_cleared = 0x20},
    {"RGBA8", GX_TEXEL_RGBA8, {8, 8, 8, 8}},
};

/* Keeps the high `count` bits, and expands them to 8 by bit replication. */
static uint32_t quantize_channel(uint32_t value, uint32_t count)
{
    const uint32_t top = value >> (8 - count) << (8 - count);
    return top | top >> count | top >> 2 * count;
}

static uint32_t get_expected_color(const struct format_case *c, uint32_t rrggbbaa)
{
    uint32_t channels[GX_COMPONENTS] = {0};
    for (uint32_t n = 0; n < GX_COMPONENTS; n++) {
        if (c->bits[n] != 0)
            channels[n] = quantize_channel(rrggbbaa >> (24 - 8 * n) & 255, c->bits[n]);
        else
            channels[n] = c->bits[GX_G] != 0 ? 255 : channels[GX_R];
    }
    return gx_rgba(channels[GX_R], channels[GX_G], channels[GX_B], channels[GX_A]);
}

static void check_format(void **state)
{
    const struct format_case *c = *state;
    struct texel_format format;
    uint64_t seed = 9;
    assert_true(find_gx_texel_format(c->format, &format));

    for (int iteration = 0; iteration < 50; iteration++) {
        const uint32_t width = 1 + (uint32_t)(test_random(&seed) % MAX_SIDE);
        const uint32_t height = 1 + (uint32_t)(test_random(&seed) % MAX_SIDE);
        uint32_t colors[MAX_SIDE * MAX_SIDE] = {0};
        uint32_t texels[MAX_SIDE * MAX_SIDE];
        uint32_t decoded[MAX_SIDE * MAX_SIDE];
        uint8_t image[4 * MAX_SIDE * MAX_SIDE] = {0};

        for (uint32_t i = 0; i < width * height; i++) {
            colors[i] = ((uint32_t)test_random(&seed) | c->alpha_set) & ~c->alpha_cleared;
            texels[i] = texel_encode(&format, colors[i]);
        }
        assert_int_equal(texel_get_image_size(&format, width, height),
                         gx_get_image_size(c->format, width, height));
        texel_store_image(&format, width, height, texels, image);
        gx_decode_image(c->format, image, width, height, decoded, MAX_SIDE);
        for (uint32_t i = 0; i < width * height; i++)
            assert_int_equal(decoded[i / width * MAX_SIDE + i % width],
                             get_expected_color(c, colors[i]));
    }
}

int main(void)
{
    return RUN_TABLE(format_cases, check_format);
}
