/* The vertex loader and the transform. */
#include "gx/vertex/fixture.h"

#define ARRAY 0x1000

/* The vertex has a position of two zero bytes, unless that is the attribute under test. */
static const struct format_case {
    const char *name;
    enum gx_attribute attribute;
    struct gx_attribute_format format;
    uint32_t size;
    uint8_t bytes[12];
    const char *input;
    uint32_t count;
    float expected[4];
} format_cases[] = {
    {"U8 x, y",
     GX_ATTRIBUTE_POSITION,
     {0, GX_NUMBER_U8, 1},
     2,
     {255, 1},
     "position",
     3,
     {127.5F, 0.5F, 0}},
    {"S8",
     GX_ATTRIBUTE_POSITION,
     {1, GX_NUMBER_S8, 2},
     3,
     {0x80, 0xff, 0x7f},
     "position",
     3,
     {-32, -0.25F, 31.75F}},
    {"U16",
     GX_ATTRIBUTE_POSITION,
     {0, GX_NUMBER_U16, 0},
     4,
     {0xff, 0xfe, 1, 0},
     "position",
     3,
     {65534, 256, 0}},
    {"S16",
     GX_ATTRIBUTE_POSITION,
     {0, GX_NUMBER_S16, 14},
     4,
     {0x80, 0, 0x20, 0},
     "position",
     3,
     {-2, 0.5F, 0}},
    {"F32 ignores the shift",
     GX_ATTRIBUTE_POSITION,
     {0, GX_NUMBER_F32, 5},
     8,
     {0x3f, 0x80, 0, 0, 0xc0},
     "position",
     3,
     {1, -2, 0}},
    {"type 5 is F32",
     GX_ATTRIBUTE_POSITION,
     {0, 5, 0},
     8,
     {0x3f, 0x80, 0, 0, 0xc0},
     "position",
     3,
     {1, -2, 0}},
    {"an S8 normal is in 64ths",
     GX_ATTRIBUTE_NORMAL,
     {0, GX_NUMBER_S8},
     3,
     {64, 0xe0, 1},
     "normal",
     3,
     {1, -0.5F, 1 / 64.0F}},
    {"an S16 normal",
     GX_ATTRIBUTE_NORMAL,
     {0, GX_NUMBER_S16},
     6,
     {0x40, 0, 0xe0, 0, 0, 0},
     "normal",
     3,
     {1, -0.5F, 0}},
    {"the third NBT vector",
     GX_ATTRIBUTE_NORMAL,
     {1, GX_NUMBER_S8},
     9,
     {[6] = 16, 32, 64},
     "tangent",
     3,
     {0.25F, 0.5F, 1}},
    {"RGB565",
     GX_ATTRIBUTE_COLOR0,
     {0, GX_VERTEX_RGB565},
     2,
     {0x84, 0x1f},
     "color 0",
     4,
     {132, 130, 255, 255}},
    {"RGB8", GX_ATTRIBUTE_COLOR0, {0, GX_VERTEX_RGB8}, 3, {1, 2, 3}, "color 0", 4, {1, 2, 3, 255}},
    {"RGBX8",
     GX_ATTRIBUTE_COLOR0,
     {0, GX_VERTEX_RGBX8},
     4,
     {1, 2, 3, 4},
     "color 0",
     4,
     {1, 2, 3, 255}},
    {"RGBA4",
     GX_ATTRIBUTE_COLOR0,
     {1, GX_VERTEX_RGBA4},
     2,
     {0x12, 0xf8},
     "color 0",
     4,
     {17, 34, 255, 136}},
    {"RGBA6",
     GX_ATTRIBUTE_COLOR0,
     {1, GX_VERTEX_RGBA6},
     3,
     {0xfe, 0x00, 0x50},
     "color 0",
     4,
     {255, 130, 4, 65}},
    {"RGBA8",
     GX_ATTRIBUTE_COLOR0,
     {1, GX_VERTEX_RGBA8},
     4,
     {1, 2, 3, 4},
     "color 0",
     4,
     {1, 2, 3, 4}},
    {"a single color 1 is color 0",
     GX_ATTRIBUTE_COLOR1,
     {1, GX_VERTEX_RGBA8},
     4,
     {1, 2, 3, 4},
     "color 0",
     4,
     {1, 2, 3, 4}},
    {"a texcoord without t",
     GX_ATTRIBUTE_TEX0,
     {0, GX_NUMBER_U8, 7},
     1,
     {64},
     "tex 0",
     2,
     {0.5F, 0}},
    {"TEX4's shift is in word C",
     GX_ATTRIBUTE_TEX0 + 4,
     {1, GX_NUMBER_S8, 3},
     2,
     {4, 0xf8},
     "tex 4",
     2,
     {0.5F, -1}},
    {"TEX7",
     GX_ATTRIBUTE_TEX0 + 7,
     {1, GX_NUMBER_U16, 8},
     4,
     {1, 0, 0, 128},
     "tex 7",
     2,
     {1, 0.5F}},
};

/* Each row runs direct, and as element 2 or 258 of an array. */
static void check_format(void **state)
{
    const struct format_case *c = *state;
    char name[64];

    (void)snprintf(name, sizeof name, "vertex 0/input/%s", c->input);
    for (enum gx_input_mode mode = GX_INPUT_DIRECT; mode <= GX_INPUT_INDEX16; mode++) {
        struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
        struct gx_vcd vcd = {.mode = {GX_INPUT_DIRECT}};
        struct gx_vat vat = {.byte_dequant = true};
        const uint32_t index = mode == GX_INPUT_INDEX8 ? 2 : 258;

        vcd.mode[c->attribute] = mode;
        vat.format[c->attribute] = c->format;
        put_format(fixture, vcd, vat);
        put_cp(fixture, GX_CP_ARRAY_BASE + c->attribute, ARRAY);
        put_cp(fixture, GX_CP_ARRAY_STRIDE + c->attribute, 13);
        assert_int_equal(goldpipe_gx_write_memory(fixture_get_context(fixture), ARRAY + 13 * index,
                                                  c->bytes, c->size),
                         GOLDPIPE_OK);
        put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
        if (c->attribute != GX_ATTRIBUTE_POSITION)
            put_bytes(fixture, BYTES(0, 0));
        if (mode == GX_INPUT_INDEX16)
            put_bytes(fixture, BYTES(1));
        if (mode == GX_INPUT_DIRECT)
            put_bytes(fixture, c->bytes, c->size);
        else
            put_bytes(fixture, BYTES(2));

        assert_runs(fixture);
        check_traced(fixture, name, c->expected, c->count);
        fixture_destroy(fixture);
    }
}

static void the_vat_has_the_documented_bits(void **state)
{
    const uint32_t words[] = {0x41377009 | 3 << 4, 0xc8241209, 0x04824125};
    const struct gx_vat vat = gx_vat_decode(words);
    uint32_t encoded[3];
    (void)state;

    assert_int_equal(vat.format[GX_ATTRIBUTE_POSITION].shift, 3);
    assert_int_equal(vat.format[GX_ATTRIBUTE_COLOR1].type, GX_VERTEX_RGBA8);
    assert_int_equal(vat.format[GX_ATTRIBUTE_TEX0 + 4].shift, 5);
    for (int a = GX_ATTRIBUTE_TEX0; a < GX_ATTRIBUTES; a++)
        assert_true(vat.format[a].count == 1 && vat.format[a].type == GX_NUMBER_F32);
    gx_vat_encode(&vat, encoded);
    assert_memory_equal(encoded, words, sizeof words);
}

static void nbt3_has_an_index_for_each_vector(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
    uint8_t array[27];
    (void)state;

    for (size_t n = 0; n < sizeof array; n++)
        array[n] = (uint8_t)n;
    assert_int_equal(
        goldpipe_gx_write_memory(fixture_get_context(fixture), ARRAY, array, sizeof array),
        GOLDPIPE_OK);
    put_format(
        fixture, (struct gx_vcd){.mode = {GX_INPUT_DIRECT, GX_INPUT_INDEX8}},
        (struct gx_vat){.format[GX_ATTRIBUTE_NORMAL] = {1, GX_NUMBER_S8}, .normal_index3 = true});
    put_cp(fixture, GX_CP_ARRAY_BASE + GX_ATTRIBUTE_NORMAL, ARRAY);
    put_cp(fixture, GX_CP_ARRAY_STRIDE + GX_ATTRIBUTE_NORMAL, 9);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_bytes(fixture, BYTES(0, 0, 2, 0, 1));

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/input/normal", 18 / 64.0F);
    assert_traced(fixture, "vertex 0/input/binormal", 3 / 64.0F);
    assert_traced(fixture, "vertex 0/input/tangent", 15 / 64.0F);
    fixture_destroy(fixture);
}

static void a_position_index_of_all_ones_skips_the_vertex(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_TRIANGLE);
    (void)state;

    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_INDEX8}}, (struct gx_vat){0});
    put_draw(fixture, GX_PRIMITIVE_TRIANGLES, 5);
    put_bytes(fixture, BYTES(255, 0, 1, 255, 2));
    put_draw(fixture, GX_PRIMITIVE_TRIANGLES, 1);
    put_bytes(fixture, BYTES(255));

    assert_runs(fixture);
    assert_traced(fixture, "triangle 0/corner 0/vertex", 1);
    assert_traced(fixture, "triangle 0/corner 2/vertex", 4);
    assert_null(strstr(fixture->trace_text.data, "triangle 1/"));
    fixture_destroy(fixture);
}

static void matrix_indices_select_the_matrices(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
    (void)state;

    put_counts(fixture, 1, 2, GX_CULLS_NONE);
    put_xf_floats(fixture, GX_XF_MATRICES + 4 * 6, FLOATS(2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 1, -1));
    put_format(fixture, (struct gx_vcd){1 << 0 | 1 << 2, {GX_INPUT_DIRECT}}, (struct gx_vat){0});
    put_draw(fixture, GX_PRIMITIVE_POINTS, 2);
    put_bytes(fixture, BYTES(6 + 64, 0, 5, 7)); /* only 6 bits of an index count */
    put_bytes(fixture, BYTES(0, 6, 5, 7));

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/position", 11, 21, -1);
    assert_traced(fixture, "vertex 0/texcoord 1", 5, 7, 1);
    assert_traced(fixture, "vertex 1/position", 5, 7, 0);
    assert_traced(fixture, "vertex 1/texcoord 0", 5, 7, 1);
    assert_traced(fixture, "vertex 1/texcoord 1", 11, 21, 1);
    fixture_destroy(fixture);
}

static void both_projections_map_to_screen_coordinates(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
    (void)state;

    put_xf_floats(fixture, GX_XF_PROJECTION, FLOATS(2, 0.25F, 3, 0.5F, -0.25F, -2));
    for (uint32_t orthographic = 0; orthographic < 2; orthographic++) {
        put_xf(fixture, GX_XF_PROJECTION_TYPE, orthographic);
        put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
        put_floats(fixture, FLOATS(1, 1, -4));
    }

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/clip", 1, 1, -1, 4);
    assert_traced(fixture, "vertex 0/screen", 62.5F, 37.5F, 0.75F * 16777215);
    assert_traced(fixture, "vertex 1/clip", 2.25F, 3.5F, -1, 1);
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vat_has_the_documented_bits),
        cmocka_unit_test(nbt3_has_an_index_for_each_vector),
        cmocka_unit_test(a_position_index_of_all_ones_skips_the_vertex),
        cmocka_unit_test(matrix_indices_select_the_matrices),
        cmocka_unit_test(both_projections_map_to_screen_coordinates),
    };
    return RUN_TABLE(format_cases, check_format) + cmocka_run_group_tests(tests, NULL, NULL);
}
