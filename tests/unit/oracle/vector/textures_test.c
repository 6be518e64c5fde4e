/* Patterns and encodings. The expected bytes are derived from the format definitions. */
#include "oracle/vector/fixture.h"

#define GX_DATA(data) GX "GXCallDisplayList(" data ", 0)"
#define N64_DATA(data) N64 "gsDPSetDepthImage(" data ")"
#define GX_TEXEL(format, texel) GX_DATA("texture(GX_TF_" format ", 1, 1, solid(" texel "))")
#define N64_TEXEL(format, size)                                                                    \
    N64_DATA("texture(G_IM_FMT_" format ", G_IM_SIZ_" size ", 1, 1, solid(#c8643280))")

static const struct test_case {
    const char *name, *text;
    uint32_t size, offset;
    const char *bytes; /* in hex, starting at `offset` */
} test_cases[] = {
    {"I4 starts in the high nibble", GX_TEXEL("I4", "#c86432"), 32, 0, "c000"},
    {"I8 is red", GX_TEXEL("I8", "#c86432"), 32, 0, "c800"},
    {"IA4 has alpha high", GX_TEXEL("IA4", "#c8643280"), 32, 0, "8c"},
    {"IA8 has alpha first", GX_TEXEL("IA8", "#c8643280"), 32, 0, "80c8"},
    {"RGB565", GX_TEXEL("RGB565", "#c86432"), 32, 0, "cb26"},
    {"opaque RGB5A3", GX_TEXEL("RGB5A3", "#c86432"), 32, 0, "e586"},
    {"translucent RGB5A3", GX_TEXEL("RGB5A3", "#c8643280"), 32, 0, "4c63"},
    {"RGBA8 has A and R first", GX_TEXEL("RGBA8", "#c8643280"), 64, 0, "80c8"},
    {"RGBA8 has G and B second", GX_TEXEL("RGBA8", "#c8643280"), 64, 32, "6432"},
    {"Z24X8 holds a depth as R, G, B", GX_TEXEL("Z24X8", "0x123456"), 64, 32, "3456"},
    {"an integer is stored unchanged", GX_TEXEL("C14X2", "0x3ffe"), 32, 0, "3ffe"},
    {"a tile's second row", GX_DATA("texture(GX_TF_C8, 16, 8, count())"), 128, 8, "1011"},
    {"the second tile", GX_DATA("texture(GX_TF_C8, 16, 8, count())"), 128, 32, "0809"},
    {"the second row of tiles", GX_DATA("texture(GX_TF_C8, 16, 8, count())"), 128, 64, "4041"},
    {"count wraps", GX_DATA("texture(GX_TF_C4, 4, 1, count(14))"), 32, 0, "ef0100"},
    {"CMPR with two colors", GX_DATA("texture(GX_TF_CMPR, 8, 8, checker(#000000, #ffffff))"), 32, 0,
     "ffff000044114411"},
    {"CMPR with transparency", GX_DATA("texture(GX_TF_CMPR, 8, 8, checker(#ff0000, #00000000, 2))"),
     32, 0, "f800f8000f0ff0f0"},
    {"a ramp rounds", GX_DATA("texture(GX_TF_I8, 3, 1, ramp_s(#000000, #ffffff))"), 32, 0,
     "0080ff"},
    {"a ramp down the rows", GX_DATA("texture(GX_TF_I8, 8, 2, ramp_t(9, 3))"), 32, 7, "0903"},
    {"a palette is flat", GX_DATA("palette(GX_TL_IA8, 3, {#11000022, 0x1234, {1, 2, 3, 4}})"), 6, 0,
     "221112340401"},
    {"a function",
     GX "int f(int x, int y) { return 16 * y + x; } GXCallDisplayList(texture(1, 2, 2, f), 0)", 32,
     8, "1011"},
    {"mip levels are contiguous",
     GX
     "u16 a[] = {texture(1, 8, 4, solid(1)), texture(1, 4, 2, solid(2))}; GXCallDisplayList(a, 0)",
     64, 31, "0102"},

    {"the grid", N64_DATA("texture(G_IM_FMT_RGBA, G_IM_SIZ_32b, 4, 2, grid())"), 32, 20,
     "4080c0ff"},
    {"N64 RGBA16", N64_TEXEL("RGBA", "16b"), 2, 0, "cb0d"},
    {"N64 IA4", N64_TEXEL("IA", "4b"), 1, 0, "d0"},
    {"N64 IA8", N64_TEXEL("IA", "8b"), 1, 0, "c8"},
    {"N64 IA16", N64_TEXEL("IA", "16b"), 2, 0, "c880"},
    {"a row of 4-bit texels ends on a byte",
     N64_DATA("texture(G_IM_FMT_CI, G_IM_SIZ_4b, 3, 2, count(1))"), 4, 0, "12304560"},
    {"an N64 palette", N64_DATA("palette(G_TT_RGBA16, 2, checker(#ff0000, #0000ff00))"), 4, 0,
     "f801003e"},
};

static void check_case(void **state)
{
    const struct test_case *test_case = *state;
    struct vector *vector = parse_valid_text(test_case->text);
    const struct variable *data = get_last_step(vector, 0)->arguments[0].variable;
    char hex[64] = "";
    assert_int_equal(data->type->size, test_case->size);
    for (size_t i = 0; i < strlen(test_case->bytes) / 2; i++)
        (void)snprintf(hex + 2 * i, 3, "%02x", data->bytes[test_case->offset + i]);
    assert_string_equal(hex, test_case->bytes);
    vector_close(vector);
}

int main(void)
{
    return RUN_TABLE(test_cases, check_case);
}
