/* The pixel trace, the views, the disassembly of registers, and the variations of `check`. */
#include "base/buffer.h"
#include "base/bytes.h"
#include "gx/pixel/fixture.h"

/* A trace as one line: groups in braces, and each value as name=raw,raw text; */
struct record {
    struct goldpipe_trace trace;
    struct buffer text;
    int depth;
};

static void record_open(void *user, const char *name, const struct goldpipe_place *location)
{
    struct record *record = user;
    (void)location;
    buffer_printf(&record->text, "%s{", name);
    record->depth++;
}

static void record_value(void *user, const struct goldpipe_value *value)
{
    struct record *record = user;
    buffer_printf(&record->text, "%s=", value->name);
    for (uint32_t i = 0; i < value->count; i++)
        buffer_printf(&record->text, "%s%ld", i > 0 ? "," : "", (long)value->raw[i]);
    if (value->format == GOLDPIPE_PLACE)
        buffer_printf(&record->text, "@%ld", (long)value->place.offset);
    buffer_printf(&record->text, "%s;", value->text != NULL ? value->text : "");
}

static void record_close(void *user)
{
    struct record *record = user;
    buffer_printf(&record->text, "}");
    record->depth--;
}

static struct fixture *create_traced_fixture(struct record *record, struct goldpipe_trace trace)
{
    *record = (struct record){trace};
    record->trace.open = record_open;
    record->trace.value = record_value;
    record->trace.close = record_close;
    record->trace.user = record;
    return fixture_create(&(struct goldpipe_options){.trace = &record->trace});
}

/* Asserts that the trace contains `parts` in order, then destroys the fixture. */
static void check_trace_and_destroy(struct fixture *fixture, struct record *record,
                                    const char *const *parts)
{
    const char *rest = record->text.data;
    for (; *parts != NULL; parts++) {
        assert_contains(rest, *parts);
        rest = strstr(rest, *parts) + strlen(*parts);
    }
    assert_int_equal(record->depth, 0);
    buffer_free(&record->text);
    fixture_destroy(fixture);
}

static void bind_indexed_texture(struct fixture *fixture)
{
    fixture->env.logger.location.offset = 1234;
    fixture_load_palette(fixture, 0x200, 16, 0xff00);
    fixture->env.logger.location.offset = 2000;
    fixture_upload(fixture, TEXTURE_ADDRESS, "\x00\x3f", 2);
    fixture_bind_texture(fixture, GX_TEXEL_C4, 4, 1);
    SET_BP(fixture, GX_BP_TEX_TLUT, gx_tex_tlut, 0x200, GX_PALETTE_IA8);
}

static void a_fragment_is_traced_from_its_palette_to_the_efb(void **state)
{
    (void)state;
    struct record record;
    struct fixture *fixture =
        create_traced_fixture(&record, (struct goldpipe_trace){GOLDPIPE_TRACE_PIXEL, 2, 1});
    gx_pixel_set_trace_origin(fixture->pipeline, 10, 20);
    bind_indexed_texture(fixture);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .magnify_linear = true);
    SET_BP(fixture, GX_BP_FOG_MODE, gx_fog_mode, 0xbf000, true, GX_CURVE_LINEAR); /* C = -1/2 */
    SET_BP(fixture, GX_BP_FOG_COLOR, gx_fog_color, 100);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .logic = true, .color_update = true, .logic_op = 12);
    fixture_fill(fixture, (struct vertex){0}, 12, 30);
    fixture_fill(fixture, (struct vertex){12, 21, .s = 2.75}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 12, 21), RGB(202, 252, 252));
    check_trace_and_destroy(
        fixture, &record,
        (const char *[]){"fragment{draw=1;", "texcoord 0 in texels=352,0;", "tev stage 0{",
                         "level 0{filter=linear;",
                         "tap 0{texel=2,0;address=1048577;written by=the CPU;index=3;",
                         "entry=65283;loaded by=palette load 0: 16 entries", "loaded at=@1234;",
                         "tap 1{texel=3,0;", "index=15;", "weight=2048;", "texel=6,6,6,255;",
                         "color=PREV = (TEXC + lerp(ZERO, ZERO, ZERO)), unclamped;",
                         "output=6,6,6,255;", "fog{", "weight=128;", "output=53,3,3,255;",
                         "operation=12INVCOPY;", "result=drawn;stored=202,252,252,255;}", NULL});
}

static void discards_and_clears_are_traced(void **state)
{
    (void)state;
    struct record record;
    struct fixture *fixture =
        create_traced_fixture(&record, (struct goldpipe_trace){GOLDPIPE_TRACE_PIXEL, 1, 1});
    SET_BP(fixture, GX_BP_CLEAR_AR, gx_clear_ar, 9);
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 8, 8}, 32, (struct gx_copy){.clear = true});
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_LEQUAL, true);
    fixture_fill(fixture, (struct vertex){.z = 5}, 4, 4);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .color_update = false);
    fixture_fill(fixture, (struct vertex){0}, 4, 4);
    SET_BP(fixture, GX_BP_ALPHA_TEST, gx_alpha_test, .func_0 = GX_COMPARE_NEVER);
    fixture_fill(fixture, (struct vertex){0}, 4, 4);
    check_trace_and_destroy(fixture, &record,
                            (const char *[]){"clear{result=cleared;stored=9,0,0,255;}",
                                             "depth=5;function=3LEQUAL;old depth=0;",
                                             "result=discarded by the depth test;}",
                                             "result=drawn, but colour writes are off;}",
                                             "result=discarded by the alpha test;}", NULL});
}

static void every_register_can_be_disassembled(void **state)
{
    (void)state;
    struct record record;
    struct fixture *fixture =
        create_traced_fixture(&record, (struct goldpipe_trace){GOLDPIPE_TRACE_COMMANDS});
    for (uint32_t address = 0; address < GX_BP_REGISTERS; address++)
        gx_bp_trace(&fixture->env, address, 0x000017);
    assert_string_equal(gx_bp_name(0xa9).text, "TEX_IMAGE[5]");
    assert_string_equal(gx_bp_name(0xc7).text, "TEV_ALPHA[3]");
    assert_string_equal(gx_bp_name(0xff).text, "");
    check_trace_and_destroy(
        fixture, &record,
        (const char *[]){"first stage{map=7;coord=2;", "test=1;func=3LEQUAL;update=1;", NULL});
}

/* Two draws cover (0, 0); the second is nearer, and reads index 3 at s = 2.5 of 4. */
static const struct view_case {
    const char *name;
    enum goldpipe_view view;
    uint32_t index, x, y, color;
} view_cases[] = {
    {"texcoord", GOLDPIPE_VIEW_TEXCOORD, 0, 0, 0, RGB(160, 0, 0)},
    {"a texcoord that is absent", GOLDPIPE_VIEW_TEXCOORD, 3, 0, 0, GRAY(48)},
    {"palette index", GOLDPIPE_VIEW_PALETTE_INDEX, 0, 0, 0, GRAY(51)},
    {"the nearest depth", GOLDPIPE_VIEW_DEPTH, 0, 0, 0, GRAY(255)},
    {"the farthest depth", GOLDPIPE_VIEW_DEPTH, 0, 1, 0, GRAY(32)},
    {"no depth", GOLDPIPE_VIEW_DEPTH, 0, 2, 0, GRAY(0)},
    {"overdraw of 1", GOLDPIPE_VIEW_OVERDRAW, 0, 1, 0, RGB(0, 0, 192)},
    {"overdraw of 2", GOLDPIPE_VIEW_OVERDRAW, 0, 0, 0, RGB(0, 160, 224)},
    {"draw number", GOLDPIPE_VIEW_DRAW_NUMBER, 0, 0, 0, RGB(203, 207, 101)},
    {"stage", GOLDPIPE_VIEW_STAGE, 0, 0, 0, GRAY(3)},
    {"no basis", GOLDPIPE_VIEW_HANDEDNESS, 0, 0, 0, GRAY(48)},
    {"texture", GOLDPIPE_VIEW_TEXTURE, 0, 3, 0, GRAY(15)},
    {"a palette in TMEM", GOLDPIPE_VIEW_TMEM, 0, 47, 384, RGB(244, 124, 64)},
    {"the line after a palette in TMEM", GOLDPIPE_VIEW_TMEM, 0, 48, 384, GRAY(40)},
};

static void check_view(void **state)
{
    const struct view_case *c = *state;
    struct record record;
    struct fixture *fixture = create_traced_fixture(
        &record, (struct goldpipe_trace){.view = c->view, .view_index = c->index});
    bind_indexed_texture(fixture);
    SET_BP(fixture, GX_BP_COORD_S, gx_coord_scale, 3);
    fixture_fill(fixture, (struct vertex){.z = 900}, 2, 1);
    fixture_fill(fixture, (struct vertex){.z = 100, .s = 0.625}, 1, 1);

    struct goldpipe_image image;
    assert_int_equal(gx_pixel_read_plane(fixture->pipeline, GOLDPIPE_VIEW,
                                         (struct goldpipe_rect){0, 0, 4, 1}, &image),
                     GOLDPIPE_OK);
    assert_int_equal(load_le32(image.pixels + 4 * (c->y * image.width + c->x)), c->color);
    goldpipe_image_free(&image);
    fixture_destroy(fixture);
}

/* Pixel 0 of a strip from x = 0.5, over a depth of 0. Red rises by 16 a pixel; green is flat. */
static const struct variation_case {
    const char *name;
    struct variation variation;
    double z_delta;
    uint32_t color;
} variation_cases[] = {
    {"none", {0}, 0, RGB(100, 50, 0)},
    {"coverage", {.coverage_x = -32}, 0, GRAY(0)},
    {"coverage alone moves no colour", {.coverage_x = 64}, 0, RGB(101, 50, 0)},
    {"the point of interpolation", {.sample_x = 64}, 0, RGB(105, 50, 0)},
    {"only a colour that varies", {.color = 2}, 0, RGB(103, 50, 0)},
    {"an equal flat depth stays equal", {.depth = 1}, 0, RGB(101, 50, 0)},
    {"a sloped depth is varied", {.depth = 1}, 4, GRAY(0)},
};

static void check_variation(void **state)
{
    const struct variation_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture->env.variation = c->variation;
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_LEQUAL, true);
    fixture_draw(fixture,
                 (struct vertex[]){{0.5, -4, .rgba = RGB(100, 50, 0)},
                                   {0.5, 4, .rgba = RGB(100, 50, 0)},
                                   {8.5, 0, c->z_delta, .rgba = RGB(228, 50, 0)}},
                 3);
    assert_int_equal(fixture_read_color(fixture, 0, 0), c->color);
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fragment_is_traced_from_its_palette_to_the_efb),
        cmocka_unit_test(discards_and_clears_are_traced),
        cmocka_unit_test(every_register_can_be_disassembled),
    };
    return RUN_TABLE(view_cases, check_view) + RUN_TABLE(variation_cases, check_variation) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
