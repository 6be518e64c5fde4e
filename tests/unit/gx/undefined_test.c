/* Front-end states and inputs whose result is undefined: the frame continues, and only the pixels
 * concerned depend on the reading. */
#include "gx/vertex/fixture.h"

#include "gx/context.h"

#define ARRAY 0x1000
#define LIST 0x2000
#define GREEN 0x00ff00U

/* A quad over the columns 25 x column to 25 x column + 24. `color` is its bytes for the color. */
static void put_column(struct fixture *fixture, int column, const uint8_t *color, size_t color_size)
{
    put_draw(fixture, GX_PRIMITIVE_QUADS, 4);
    for (int n = 0; n < 4; n++) {
        put_floats(fixture,
                   FLOATS((float)(column + (n == 1 || n == 2)) / 2 - 1, n < 2 ? 1 : -1, -0.5F));
        put_bytes(fixture, color, color_size);
    }
}

static void put_green_column(struct fixture *fixture, int column)
{
    put_float_format(fixture, 0, true, 0);
    put_column(fixture, column, BYTES(0, 255, 0, 255));
}

static void put_texgen_mismatch(struct fixture *fixture)
{
    put_xf(fixture, GX_XF_TEXGEN_COUNT, 1);
    put_green_column(fixture, 1);
    put_xf(fixture, GX_XF_TEXGEN_COUNT, 0);
}

static void put_absent_color(struct fixture *fixture)
{
    put_float_format(fixture, 0, false, 0);
    put_draw(fixture, GX_PRIMITIVE_STRIP, 3); /* degenerate, so it is not reported */
    put_floats(fixture, FLOATS(0, 0, 0, 0, 0, 0, 0, 0, 0));
    put_column(fixture, 1, (const uint8_t[]){0}, 0);
}

static void put_indexed_color(struct fixture *fixture, uint32_t base, uint8_t index)
{
    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_DIRECT, GX_INPUT_NONE, GX_INPUT_INDEX8}},
               (struct gx_vat){.format = {{1, GX_NUMBER_F32}, {0}, {1, GX_VERTEX_RGBA8}}});
    put_cp(fixture, GX_CP_ARRAY_BASE + GX_ATTRIBUTE_COLOR0, base);
    put_cp(fixture, GX_CP_ARRAY_STRIDE + GX_ATTRIBUTE_COLOR0, 4);
    put_column(fixture, 1, &index, 1);
}

static void put_supplied_color(struct fixture *fixture)
{
    put_indexed_color(fixture, ARRAY - 12, 3);
}

static void put_missing_color(struct fixture *fixture)
{
    put_indexed_color(fixture, ARRAY + 2, 3); /* two of its bytes are supplied */
}

static void put_color_outside_memory(struct fixture *fixture)
{
    put_indexed_color(fixture, GX_MEM1_SIZE - 4, 1);
}

static void put_unused_missing_normal(struct fixture *fixture)
{
    put_format(fixture,
               (struct gx_vcd){.mode = {GX_INPUT_DIRECT, GX_INPUT_INDEX8, GX_INPUT_DIRECT}},
               (struct gx_vat){.format = {{1, GX_NUMBER_F32}, {0}, {1, GX_VERTEX_RGBA8}}});
    put_column(fixture, 1, BYTES(9, 0, 255, 0, 255));
}

static void put_missing_positions(struct fixture *fixture)
{
    put_format(fixture, (struct gx_vcd){.mode = {GX_INPUT_INDEX8}}, (struct gx_vat){0});
    put_cp(fixture, GX_CP_ARRAY_STRIDE, 2);
    put_draw(fixture, GX_PRIMITIVE_TRIANGLES, 3);
    put_bytes(fixture, BYTES(5, 6, 7));
}

/* Loads one word from address 0 to the XF address `address`. */
static void put_missing_load(struct fixture *fixture, uint32_t address)
{
    put_bytes(fixture, BYTES(GX_OP_LOAD_INDEXED));
    put_word(fixture, address);
}

static void put_missing_matrix(struct fixture *fixture)
{
    put_missing_load(fixture, GX_XF_MATRICES + 1);
    put_green_column(fixture, 1);
    put_xf(fixture, GX_XF_MATRICES + 1, 0); /* the same value, but now it is known */
}

static void put_unused_missing_matrix(struct fixture *fixture)
{
    put_missing_load(fixture, GX_XF_MATRICES + 12);
    put_green_column(fixture, 1);
}

static void put_missing_light(struct fixture *fixture)
{
    const struct gx_channel_control lit = {
        .material_from_vertex = true, .lit = true, .lights_low = 1};

    put_missing_load(fixture, GX_XF_LIGHTS + GX_LIGHT_COLOR);
    put_xf(fixture, GX_XF_COLOR_CONTROL, gx_channel_control_encode(lit));
    put_green_column(fixture, 1);
    put_xf(fixture, GX_XF_COLOR_CONTROL, 1);
}

static void put_missing_list(struct fixture *fixture)
{
    put_bytes(fixture, BYTES(GX_OP_CALL_LIST));
    put_word(fixture, LIST);
    put_word(fixture, 64);
}

/* An 8 x 4 texture of 32 bytes at `address`, in `format`. */
static void put_textured_column(struct fixture *fixture, uint32_t address, uint32_t format)
{
    put_bp(fixture, GX_BP_TEX_IMAGE, 7 | 3 << 10 | format << 20);
    put_bp(fixture, GX_BP_TEX_ADDRESS, address / 32);
    put_counts(fixture, 1, 1, GX_CULLS_NONE);
    put_bp(fixture, GX_BP_TEV_ORDER, 0x40);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08fff8);
    put_green_column(fixture, 1);
    put_bp(fixture, GX_BP_TEV_COLOR, 0x08fffa);
    put_bp(fixture, GX_BP_TEV_ORDER, 0);
}

static void put_missing_texture(struct fixture *fixture)
{
    put_textured_column(fixture, ARRAY, 1); /* I8 */
}

static void put_missing_palette(struct fixture *fixture)
{
    put_bp(fixture, GX_BP_TLUT_SOURCE, 0x3000 / 32);
    put_bp(fixture, GX_BP_TLUT_LOAD, 1 << 10);
    put_textured_column(fixture, LIST, 9); /* C8 */
}

static void put_missing_preload(struct fixture *fixture)
{
    put_bp(fixture, GX_BP_PRELOAD_SOURCE, 0x4000 / 32);
    put_bp(fixture, GX_BP_PRELOAD, 1);
    put_bp(fixture, GX_BP_TEX_EVEN,
           gx_tex_region_encode((struct gx_tex_region){.preloaded = true}));
    put_textured_column(fixture, LIST, 1);
}

/* Columns 0 and 2 are green, and are drawn before and after `put_commands`. */
static const struct undefined_case {
    const char *name;
    void (*put_commands)(struct fixture *fixture);
    uint32_t undefined_columns; /* a mask */
    const char *message;
} undefined_cases[] = {
    {"texgen counts that disagree", put_texgen_mismatch, 0x2, "draw 1 is undefined: XF 0x103f"},
    {"a color with none to inherit", put_absent_color, 0x2, "draw 2 is undefined: channel 0"},
    {"a supplied element after a gap", put_supplied_color, 0, ""},
    {"a partly supplied element", put_missing_color, 0x2,
     "draw 1 is undefined: the log never supplied the memory at 0x0000100e, index 3"},
    {"an element outside memory", put_color_outside_memory, 0x2, "outside memory, at 0x01800000"},
    {"a missing normal that no pixel reads", put_unused_missing_normal, 0, ""},
    {"missing positions", put_missing_positions, 0xb, "memory at 0x0000000a, index 5"},
    {"a missing position matrix", put_missing_matrix, 0xb, "copied to XF 0x0001"},
    {"a missing matrix that no draw reads", put_unused_missing_matrix, 0, ""},
    {"a missing light", put_missing_light, 0x2, "copied to XF 0x0603"},
    {"a missing texture", put_missing_texture, 0x2, "0x00001010, in the texture of map 0"},
    {"a missing palette", put_missing_palette, 0x2, "0x00003000, in the palette of map 0"},
    {"a missing preload", put_missing_preload, 0x2, "0x00004000, in the texture of map 0"},
    {"a missing display list", put_missing_list, 0xb, "memory at 0x00002020, in the display list"},
};

static struct fixture *run_case(const struct undefined_case *c, enum reading reading)
{
    static const uint8_t zeros[32];
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    fixture->env.variation.reading = reading;
    struct goldpipe_gx *gx = fixture_get_context(fixture);
    gx_pixel_get_memory(gx->pixel_pipeline)->unwritten_is_unknown = true;
    assert_int_equal(goldpipe_gx_write_memory(gx, ARRAY, zeros, 16), GOLDPIPE_OK);
    assert_int_equal(goldpipe_gx_write_memory(gx, LIST, zeros, 32), GOLDPIPE_OK);
    put_green_column(fixture, 0);
    c->put_commands(fixture);
    put_green_column(fixture, 2);
    assert_runs(fixture);
    return fixture;
}

static void check_undefined(void **state)
{
    const struct undefined_case *c = *state;
    struct fixture *best = run_case(c, READING_BEST);
    struct fixture *low = run_case(c, READING_LOW);
    struct fixture *high = run_case(c, READING_HIGH);

    assert_contains(best->diagnostics.text, c->message);
    assert_int_equal(best->diagnostics.text[0] != '\0', c->undefined_columns != 0);
    assert_int_equal(best->env.has_undefined, c->undefined_columns != 0);
    assert_int_equal(fixture_read_pixel(best, 12, 50), GREEN);
    assert_int_equal(fixture_read_pixel(best, 62, 50), GREEN);
    for (uint32_t column = 0; column < 4; column++)
        assert_int_equal(fixture_read_pixel(low, 25 * column + 12, 50) !=
                             fixture_read_pixel(high, 25 * column + 12, 50),
                         bit(c->undefined_columns, (int)column));
    fixture_destroy(best);
    fixture_destroy(low);
    fixture_destroy(high);
}

static void written_runs_are_measured_to_the_byte(void **state)
{
    static const uint8_t zeros[10000];
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    struct goldpipe_gx *gx = fixture_get_context(fixture);
    const struct gx_memory *memory = gx_pixel_get_memory(gx->pixel_pipeline);
    (void)state;

    assert_int_equal(goldpipe_gx_write_memory(gx, 4091, zeros, sizeof zeros), GOLDPIPE_OK);
    assert_int_equal(gx_memory_measure_run(memory, 1, 50000, false), 4090);
    assert_int_equal(gx_memory_measure_run(memory, 4091, 50000, true), 10000);
    assert_int_equal(gx_memory_measure_run(memory, 4092, 7, true), 7);
    assert_int_equal(gx_memory_measure_run(memory, 14091, UINT32_MAX, false), GX_MEM1_SIZE - 14091);
    assert_int_equal(gx_memory_count_supplied(memory, 0, 50000), 50000); /* not a log */
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(written_runs_are_measured_to_the_byte)};
    return RUN_TABLE(undefined_cases, check_undefined) + cmocka_run_group_tests(tests, NULL, NULL);
}
