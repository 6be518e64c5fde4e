/* The contents of the RDP's traces and views. */
#include <inttypes.h>

#include "base/buffer.h"
#include "n64/rdp/fixture.h"

struct traced_fixture {
    struct fixture f;
    struct goldpipe_trace trace;
    struct buffer text;
};

static void open_group(void *user, const char *name, const struct goldpipe_place *location)
{
    buffer_printf(user, "%s @%" PRIu64 " {", name, location != NULL ? location->offset : 0);
}

static void close_group(void *user)
{
    buffer_printf(user, "}");
}

static void record_value(void *user, const struct goldpipe_value *value)
{
    buffer_printf(user, "%s:", value->name);
    for (uint32_t i = 0; i < value->count; i++)
        buffer_printf(user, " %" PRId64, value->raw[i]);
    buffer_printf(user, "%s;", value->text != NULL ? value->text : "");
}

static void set_up_trace(struct traced_fixture *t, struct goldpipe_trace trace)
{
    set_up(&t->f);
    t->text = (struct buffer){0};
    buffer_printf(&t->text, "trace: ");
    t->trace = trace;
    t->trace.open = open_group;
    t->trace.value = record_value;
    t->trace.close = close_group;
    t->trace.user = &t->text;
    t->f.env.trace = &t->trace;
}

static void tear_down_trace(struct traced_fixture *t)
{
    buffer_free(&t->text);
    tear_down(&t->f);
}

/* Texel 0 has index 1, which is green. The Load TLUT is at address 40. */
static void draw_indexed(struct fixture *f, enum rdp_cycle_type cycle_type)
{
    load_palette(f, 0, 0xf801, 0x07c1);
    load_texels(f, RDP_CI, RDP_4_BIT, (const uint16_t[8]){0x1000});
    run_command(f, MODES(.cycle_type = cycle_type, .tlut = true));
    draw_texel(f, 0, 0);
    run_command(f, rdp_make_word64(RDP_SYNC_PIPE, 0));
}

static void pixel_trace_reports_palette_load(void **state)
{
    (void)state;
    for (enum rdp_cycle_type type = RDP_1_CYCLE; type <= RDP_COPY; type += RDP_COPY) {
        struct traced_fixture t;
        set_up_trace(&t, (struct goldpipe_trace){GOLDPIPE_TRACE_PIXEL, .x = 4, .y = 3});
        rdp_run_command(t.f.rdp, &(uint64_t){ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA,
                                                    RDP_16_BIT, 31, COLOR_ADDRESS)});
        draw_indexed(&t.f, type);
        assert_contains(t.text.data, "palette index: 1;");
        assert_contains(t.text.data, "palette load @40 {command:Load TLUT;source address: 16386;}");
        assert_contains(t.text.data, "result:written;stored: 0 255 0 255;}");
        tear_down_trace(&t);
    }
}

static void pixel_trace_reports_discard_reason(void **state)
{
    (void)state;
    struct traced_fixture t;
    set_up_trace(&t, (struct goldpipe_trace){GOLDPIPE_TRACE_PIXEL, .x = 4, .y = 3});
    run_command(&t.f, encode_pass_through(PRIMITIVE));
    run_command(&t.f, ENCODE(RDP_SET_PRIM_DEPTH, rdp_prim_depth, .depth = 100));
    run_command(&t.f, MODES(.z_test = true, .prim_depth = true));
    run_command(&t.f, WHOLE_IMAGE);
    run_command(&t.f, rdp_make_word64(RDP_SYNC_PIPE, 0));
    assert_contains(t.text.data, "depth: 800;memory depth: 0;");
    assert_contains(t.text.data, "result:discarded: it fails the depth test;}");
    run_command(&t.f, ENCODE(RDP_SET_BLEND_COLOR, rdp_color, .a = 1));
    run_command(&t.f, MODES(.cycle_type = RDP_2_CYCLE, .alpha_compare = true));
    run_command(&t.f, WHOLE_IMAGE);
    run_command(&t.f, rdp_make_word64(RDP_SYNC_PIPE, 0));
    assert_contains(t.text.data, "combiner cycle 1");
    assert_contains(t.text.data, "result:discarded: it fails the alpha compare;}");
    assert_null(strstr(t.text.data, "stored"));
    tear_down_trace(&t);
}

static void disassembly_warns_of_missing_palette(void **state)
{
    (void)state;
    struct traced_fixture t;
    set_up_trace(&t, (struct goldpipe_trace){GOLDPIPE_TRACE_COMMANDS});
    draw_indexed(&t.f, RDP_1_CYCLE);
    assert_contains(t.text.data, "Set Tile @32 {format: 0RGBA;size: 04b;line: 0;base: 256;");
    assert_null(strstr(t.text.data, "warning"));
    run_command(&t.f, ENCODE(RDP_SET_TILE, rdp_set_tile, .format = RDP_CI, .palette = 3));
    draw_texel(&t.f, 0, 0);
    assert_contains(t.text.data, "warning:tile 0 uses palette 3, which was never loaded;}");
    tear_down_trace(&t);
}

static void draws_after_last_draw_are_skipped(void **state)
{
    (void)state;
    struct traced_fixture t;
    set_up_trace(&t, (struct goldpipe_trace){.stop = true, .last_draw = 1});
    run_command(&t.f, MODES(.cycle_type = RDP_FILL));
    for (uint32_t draw = 0; draw < 3; draw++) {
        run_command(&t.f, ENCODE(RDP_SET_FILL_COLOR, rdp_fill_color, (draw + 1) << 8));
        run_command(&t.f, WHOLE_IMAGE);
    }
    assert_int_equal(read_color(&t.f, 2, 2), 2);
    tear_down_trace(&t);
}

static const struct view_case {
    const char *name;
    enum goldpipe_view view;
    uint32_t x, y, rgba;
} view_cases[] = {
    {"the palette index is gray", GOLDPIPE_VIEW_PALETTE_INDEX, 2, 2, 0x010101ff},
    {"a stage is the combiner's output", GOLDPIPE_VIEW_STAGE, 2, 2, 0x00ff00ff},
    {"one fragment is blue", GOLDPIPE_VIEW_OVERDRAW, 2, 2, 0x0000c0ff},
    {"the nearest depth is white", GOLDPIPE_VIEW_DEPTH, 2, 2, 0xffffffff},
    {"a texture goes through its palette", GOLDPIPE_VIEW_TEXTURE, 1, 0, 0xff0000ff},
    {"the map shows palette entries", GOLDPIPE_VIEW_TMEM, 16 + 8, 8 * 16 + 8, 0x00ff00ff},
};

static void check_view(void **state)
{
    const struct view_case *c = *state;
    struct goldpipe_frame frame = {0};
    struct traced_fixture t;
    set_up_trace(&t, (struct goldpipe_trace){.view = c->view});
    draw_indexed(&t.f, RDP_1_CYCLE);
    assert_int_equal(rdp_read_frame(t.f.rdp, GOLDPIPE_OUTPUT_VIEW, 0, 0, &frame), GOLDPIPE_OK);

    const struct goldpipe_image *view = &frame.planes[GOLDPIPE_VIEW];
    assert_int_equal(load_be32(view->pixels + 4 * (c->y * view->width + c->x)), c->rgba);
    goldpipe_frame_free(&frame);
    tear_down_trace(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_trace_reports_palette_load),
        cmocka_unit_test(pixel_trace_reports_discard_reason),
        cmocka_unit_test(disassembly_warns_of_missing_palette),
        cmocka_unit_test(draws_after_last_draw_are_skipped),
    };
    return RUN_TABLE(view_cases, check_view) + cmocka_run_group_tests(tests, NULL, NULL);
}
