/* Hazards, noise and inherited state: the diagnostics, and which pixels the readings bound. */
#include "n64/rdp/fixture.h"

#define SYNC(kind) rdp_make_word64(RDP_SYNC_##kind, 0)
#define PIXEL_COUNT (IMAGE_SIZE * IMAGE_SIZE)

static void set_up_reading(struct fixture *f, enum reading reading)
{
    set_up(f);
    f->env.variation.reading = reading;
}

static uint32_t count_color(struct fixture *f, uint32_t color)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < PIXEL_COUNT; i++)
        count += read_color(f, i % IMAGE_SIZE, i / IMAGE_SIZE) == color;
    return count;
}

/* A row has 16 pixels and the scissor's column, and takes 17 clocks. The last n clocks therefore
 * hold n - 1 pixels up to n = 17, and n - 2 pixels from n = 18. */
static const struct hazard_case {
    const char *name;
    uint64_t commands[2];
    const char *message; /* NULL if there is no hazard */
    uint32_t undefined_count;
} hazard_cases[] = {
    {"combiner",
     {0x3c00000000000000},
     "Set Combine follows draw 0 (Texture Rectangle) without Sync Pipe",
     23},
    {"combiner after a No Op", {0, 0x3c00000000000000}, "Set Combine follows", 22},
    {"combiner after Sync Pipe", {0x2700000000000000, 0x3c00000000000000}},
    {"combiner after the stall of Sync Load", {0x2600000000000000, 0x3c00000000000000}},
    {"cycle type", {0x2f3008f000000000}, "Set Other Modes follows", 28},
    {"unchanged modes", {0xef0008f000000000}},
    {"color image", {0x3f18000f00008000}, "Set Color Image follows", 28},
    {"sampled tile",
     {0x3500000000000000},
     "Set Tile follows draw 0 (Texture Rectangle) without Sync Tile",
     13},
    {"sampled tile after Sync Tile", {0x2800000000000000, 0x3500000000000000}},
    {"another tile", {0x3500000003000001}},
    {"unused environment color", {0x3b000000ffffffff}},
    {"primitive color and scissor", {0x3a000000ffffffff, 0x2d00000000010010}},
    {"load of other texels",
     {0x3d10000300005000, 0x340000000700c004},
     "Load Tile follows draw 0 (Texture Rectangle) without Sync Load",
     19},
    {"load of the same texels", {0x340000000700c004}},
};

static void check_hazard(void **state)
{
    const struct hazard_case *c = *state;
    const uint32_t colors[] = {[READING_BEST] = 0x808080, [READING_HIGH] = 0xffffff};

    for (enum reading reading = READING_BEST; reading <= READING_HIGH; reading++) {
        struct fixture f;
        set_up_reading(&f, reading);
        load_texels(&f, RDP_I, RDP_8_BIT, (const uint16_t[8]){0x8000});
        run_command(&f, MODES(.filter = false));
        draw_texel(&f, 0, 0);
        run_command(&f, c->commands[0]);
        run_command(&f, c->commands[1]);
        assert_int_equal(count_color(&f, colors[reading]),
                         reading == READING_BEST ? PIXEL_COUNT : c->undefined_count);
        assert_int_equal(f.env.has_undefined, c->message != NULL);
        if (c->message != NULL)
            assert_contains(f.diagnostics.text, c->message);
        else
            assert_string_equal(f.diagnostics.text, "");
        tear_down(&f);
    }
}

/* A row of 8 pixels takes 19 clocks, so the last 25 hold one row and 6 clocks. ENV is read only in
 * the second cycle, which adds a clock: pixels 6 and 7 of the row before. */
static void env_color_recolors_a_2_cycle_rectangle(void **state)
{
    (void)state;
    struct fixture f;
    set_up(&f);
    run_command(&f,
                MODES(.cycle_type = RDP_2_CYCLE, .blend_a0 = RDP_A_ZERO, .blend_b0 = RDP_B_ONE));
    run_command(&f, encode_pass_through(ENVIRONMENT));
    run_command(&f, ENCODE(RDP_FILL_RECTANGLE, rdp_rectangle, .right = 32, .bottom = 16));
    run_command(&f, ENCODE(RDP_SET_ENV_COLOR, rdp_color, .r = 255));
    assert_int_equal(count_color(&f, 0xff0000), 10);
    assert_int_equal(read_color(&f, 6, 2), 0xff0000);
    assert_contains(f.diagnostics.text, "address 0x30: warning: Set Env Color follows draw 0");
    tear_down(&f);
}

/* Pixels 2 to 9 of a 32-bit row are words 1 to 4, but 5 masks are made, from word 4 down. Word 4
 * gets only its last byte, and the mask that would trim word 1 falls on word 0, outside the span.
 */
static void right_major_fill_misplaces_its_masks(void **state)
{
    (void)state;
    const uint64_t triangle[] = {ENCODE(RDP_TRIANGLE, rdp_triangle, .yl = 4, .ym = 4), 0,
                                 UINT64_C(9) << 48, UINT64_C(2) << 48};
    struct fixture f;
    set_up(&f);
    run_command(&f, MODES(.cycle_type = RDP_FILL));
    run_command(&f, ENCODE(RDP_SET_FILL_COLOR, rdp_fill_color, UINT32_MAX));
    assert_int_equal(rdp_run_command(f.rdp, triangle), GOLDPIPE_OK);

    const uint8_t *row = rdram_map_read(&f.rdram, COLOR_ADDRESS, 64);
    for (int byte = 0; byte < 64; byte++)
        assert_int_equal(row[byte], (byte >= 8 && byte < 32) || byte == 39 ? 255 : 0);
    tear_down(&f);
}

static void draw_gray(struct fixture *f, uint64_t modes, uint32_t gray, uint32_t depth)
{
    run_command(f, SYNC(PIPE));
    run_command(f, modes);
    run_command(f, ENCODE(RDP_SET_PRIM_COLOR, rdp_prim_color, 0, 0, gray, gray, gray, 128));
    run_command(f, ENCODE(RDP_SET_PRIM_DEPTH, rdp_prim_depth, .depth = depth));
    run_command(f, WHOLE_IMAGE);
}

static void noise_dither_is_bounded_by_one_step(void **state)
{
    (void)state;
    for (enum reading reading = READING_LOW; reading <= READING_HIGH; reading++) {
        struct fixture f;
        set_up_reading(&f, reading);
        run_command(&f, encode_pass_through(PRIMITIVE));
        draw_gray(&f, ENCODE(RDP_SET_OTHER_MODES, rdp_other_modes, .color_dither = RDP_COLOR_NOISE),
                  0x41, 0);
        assert_int_equal(count_color(&f, reading == READING_LOW ? 0x414141 : 0x484848),
                         PIXEL_COUNT);
        assert_contains(f.diagnostics.text, "draw 0 depends on noise");
        tear_down(&f);
    }
}

/* The dithered layer may or may not hide the opaque one that is drawn behind it afterward. */
static void random_threshold_bounds_include_every_layer(void **state)
{
    (void)state;
    for (enum reading reading = READING_LOW; reading <= READING_HIGH; reading++) {
        struct fixture f;
        set_up_reading(&f, reading);
        run_command(&f, encode_pass_through(PRIMITIVE));
        draw_gray(&f, MODES(.z_write = true, .prim_depth = true), 0x80, 0x7000);
        draw_gray(&f,
                  MODES(.z_test = true, .z_write = true, .prim_depth = true, .alpha_compare = true,
                        .random_threshold = true),
                  0x20, 0x1000);
        draw_gray(&f, MODES(.z_test = true, .z_write = true, .prim_depth = true), 0xc0, 0x4000);
        assert_int_equal(count_color(&f, reading == READING_LOW ? 0x202020 : 0xc0c0c0),
                         PIXEL_COUNT);
        tear_down(&f);
    }
}

/* An earlier frame that ends with a gray primitive color. */
static enum goldpipe_status run_prepass(void *user)
{
    struct fixture prepass;
    set_up(&prepass);
    run_command(&prepass, ENCODE(RDP_SET_PRIM_COLOR, rdp_prim_color, 0, 0, 64, 64, 64, 255));
    rdp_inherit_final_state(user, prepass.rdp);
    tear_down(&prepass);
    return GOLDPIPE_OK;
}

static void set_up_inheriting(struct fixture *f, enum reading reading)
{
    set_up_reading(f, reading);
    rdp_enable_inherited_state(f->rdp, (struct rdp_state_source){run_prepass, f->rdp});
    run_command(f, MODES(.filter = false));
}

static void inherited_register_takes_its_final_value(void **state)
{
    (void)state;
    const uint32_t colors[] = {[READING_BEST] = 0x404040, [READING_HIGH] = 0xffffff};
    for (enum reading reading = READING_BEST; reading <= READING_HIGH; reading++) {
        struct fixture f;
        set_up_inheriting(&f, reading);
        run_command(&f, encode_pass_through(PRIMITIVE));
        run_command(&f, WHOLE_IMAGE);
        assert_int_equal(count_color(&f, colors[reading]), PIXEL_COUNT);
        assert_contains(f.diagnostics.text,
                        "draw 0 (Fill Rectangle) comes before any Set Prim Color");
        tear_down(&f);
    }
}

/* The tile has 4 rows, and the load supplies 2. */
static void only_a_read_of_unloaded_tmem_is_undefined(void **state)
{
    (void)state;
    struct fixture f;
    set_up_inheriting(&f, READING_HIGH);
    load_texels(&f, RDP_I, RDP_8_BIT, (const uint16_t[8]){0x8000});
    run_command(&f, ENCODE(RDP_SET_TILE_SIZE, rdp_tile_size, .sh = 4 * 3, .th = 4 * 3));
    draw_texel(&f, 0, 0);
    assert_int_equal(count_color(&f, 0x808080), PIXEL_COUNT);
    assert_false(f.env.has_undefined);
    draw_texel(&f, 0, 2 * 32);
    assert_int_equal(count_color(&f, 0xffffff), PIXEL_COUNT);
    assert_contains(f.diagnostics.text, "draw 1 (Texture Rectangle) reads TMEM address 0x10");
    tear_down(&f);
}

static void undrawn_output_image_is_undefined(void **state)
{
    (void)state;
    struct fixture f;
    struct goldpipe_frame frame = {0};
    set_up_inheriting(&f, READING_HIGH);
    assert_int_equal(rdp_read_frame(f.rdp, GOLDPIPE_OUTPUT_COLOR, 0, 0, &frame), GOLDPIPE_OK);
    assert_int_equal(count_color(&f, 0xffffff), PIXEL_COUNT);
    assert_contains(f.diagnostics.text, "nothing was drawn to the color image at 0x1000");
    goldpipe_frame_free(&frame);
    tear_down(&f);
}

static void misaligned_load_warns_of_a_hang(void **state)
{
    (void)state;
    struct fixture f;
    set_up(&f);
    run_command(&f, ENCODE(RDP_SET_TEXTURE_IMAGE, rdp_image, RDP_RGBA, RDP_16_BIT, 0, 0x3002));
    run_command(&f, ENCODE(RDP_LOAD_BLOCK, rdp_tile_size, .sh = 15));
    assert_string_equal(f.diagnostics.text, "");
    run_command(&f, ENCODE(RDP_LOAD_BLOCK, rdp_tile_size, .sh = 63));
    assert_contains(f.diagnostics.text, "Load Block can hang the RDP");
    tear_down(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(env_color_recolors_a_2_cycle_rectangle),
        cmocka_unit_test(right_major_fill_misplaces_its_masks),
        cmocka_unit_test(noise_dither_is_bounded_by_one_step),
        cmocka_unit_test(random_threshold_bounds_include_every_layer),
        cmocka_unit_test(inherited_register_takes_its_final_value),
        cmocka_unit_test(only_a_read_of_unloaded_tmem_is_undefined),
        cmocka_unit_test(undrawn_output_image_is_undefined),
        cmocka_unit_test(misaligned_load_warns_of_a_hang),
    };
    return RUN_TABLE(hazard_cases, check_hazard) + cmocka_run_group_tests(tests, NULL, NULL);
}
