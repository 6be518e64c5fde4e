/* Individual rules, with expected values derived from them; hangs; variations; deviations. */
#include "n64/rdp/fixture.h"
#include "n64/rdp/pixel/formats.h"

enum { RED = 0xf801, GREEN = 0x07c1, BLUE = 0x003f };

static const struct texel_case {
    const char *name;
    enum rdp_format format;
    enum rdp_size size;
    int32_t column, row;
    uint32_t color;
} texel_cases[] = {
    {"RGBA16 repeats its top bits", RDP_RGBA, RDP_16_BIT, 0, 0, 0xa531d6},
    {"IA16 has intensity first", RDP_IA, RDP_16_BIT, 0, 0, 0xa1a1a1},
    {"IA8 has intensity in its top nibble", RDP_IA, RDP_8_BIT, 1, 0, 0xbbbbbb},
    {"IA4 has three bits of intensity", RDP_IA, RDP_4_BIT, 0, 0, 0xb6b6b6},
    {"an odd I4 texel is the low nibble", RDP_I, RDP_4_BIT, 1, 0, 0x111111},
    {"CI8 without a TLUT is gray", RDP_CI, RDP_8_BIT, 1, 0, 0xb5b5b5},
    {"an odd row is swapped back", RDP_I, RDP_8_BIT, 0, 1, 0x777777},
    {"a mask of 0 clamps", RDP_IA, RDP_16_BIT, 9, -3, 0x444444},
};

static void check_texel(void **state)
{
    const struct texel_case *c = *state;
    struct fixture f;
    set_up(&f);
    load_texels(&f, c->format, c->size, (const uint16_t[8]){0xa1b5, 0, 0, 0x4400, 0x7700});
    run_command(&f, MODES(.filter = false));
    draw_texel(&f, 32 * c->column, 32 * c->row);
    assert_int_equal(read_color(&f, 5, 5), c->color);
    tear_down(&f);
}

/* The taps are 0, 0, 0 and 128, and the coordinate is (3/4, 1/2). */
static const struct variation_case {
    const char *name;
    struct variation variation;
    uint32_t expected_gray;
} variation_cases[] = {
    {"three-point: tap 3 has weight 1/4", {0}, 32},
    {"bilinear: tap 3 has weight 3/8", {.four_taps = true}, 48},
    {"a texel offset moves both axes", {.texel = 4}, 40},
    {"a color offset applies to a filtered texel", {.color = -2}, 30},
};

static void check_variation(void **state)
{
    const struct variation_case *c = *state;
    struct fixture f;
    set_up(&f);
    f.env.variation = c->variation;
    load_texels(&f, RDP_I, RDP_8_BIT, (const uint16_t[8]){[4] = 0x0080});
    run_command(&f, MODES(.filter = true));
    draw_texel(&f, 24, 16);
    assert_int_equal(read_color(&f, 5, 5), c->expected_gray * 0x010101);
    tear_down(&f);
}

static const struct deviation_case {
    const char *name;
    enum rule rule;
    enum rdp_format format;
    enum rdp_size size;
    uint32_t second_bank; /* loaded between two draws */
    bool second_tlut_ia;
    uint32_t expected_off, expected_on;
} deviation_cases[] = {
    {"banks collapsed", RULE_TLUT_BANKS_COLLAPSED, RDP_CI, RDP_4_BIT, 1, false, 0xff0000, 0x0000ff},
    {"cache stale", RULE_TLUT_CACHE_STALE, RDP_CI, RDP_4_BIT, 0, false, 0x0000ff, 0xff0000},
    {"only for CI", RULE_TLUT_ONLY_FOR_CI, RDP_I, RDP_8_BIT, 1, false, 0xff0000, 0x000000},
    {"low byte", RULE_TLUT_16BIT_LOW_BYTE, RDP_CI, RDP_16_BIT, 1, false, 0xff0000, 0x00ff00},
    {"type not in key", RULE_TLUT_TYPE_NOT_IN_KEY, RDP_CI, RDP_8_BIT, 1, true, 0xf8f8f8, 0xff0000},
};

static void check_deviation(void **state)
{
    const struct deviation_case *c = *state;
    for (int on = 0; on <= 1; on++) {
        struct fixture f;
        set_up(&f);
        if (on)
            goldpipe_rule_set_add(&f.env.rules.active, c->rule);
        load_palette(&f, 0, RED, GREEN);
        load_texels(&f, c->format, c->size, (const uint16_t[8]){0x0001});
        run_command(&f, MODES(.tlut = true));
        draw_texel(&f, 0, 0);
        load_palette(&f, c->second_bank, BLUE, BLUE);
        run_command(&f, MODES(.tlut = true, .tlut_ia = c->second_tlut_ia));
        draw_texel(&f, 0, 0);
        assert_int_equal(read_color(&f, 5, 5), on ? c->expected_on : c->expected_off);
        assert_true(goldpipe_rule_set_has(&f.env.rules.consulted, c->rule));
        tear_down(&f);
    }
}

static const struct hang_case {
    const char *name;
    struct rdp_other_modes modes;
    enum rdp_size size; /* of the color image and of the texture image */
    uint64_t command;
    const char *message;
} hang_cases[] = {
    {"4-bit fill",
     {RDP_FILL},
     RDP_4_BIT,
     0x3600000000000000,
     "Fill Rectangle hangs the RDP: fill mode cannot draw to a 4-bit"},
    {"fill with image read",
     {RDP_FILL, .image_read = true},
     RDP_16_BIT,
     0x3601001000000000,
     "IM_RD"},
    {"fill with depth test", {RDP_FILL, .z_test = true}, RDP_16_BIT, 0x3601001000000000, "Z_CMP"},
    {"fill with depth write", {RDP_FILL, .z_write = true}, RDP_16_BIT, 0x3601001000000000, "Z_UPD"},
    {"32-bit copy", {RDP_COPY}, RDP_32_BIT, 0x3600000000000000, "32-bit color image"},
    {"4-bit load", {0}, RDP_4_BIT, 0x3300000000000000, "Load Block hangs the RDP"},
    {"palette of two rows", {0}, RDP_16_BIT, 0x3000000000000004, "Load TLUT hangs the RDP"},
};

static void check_hang(void **state)
{
    const struct hang_case *c = *state;
    struct fixture f;
    set_up(&f);
    run_command(&f, rdp_make_word64(RDP_SET_OTHER_MODES, rdp_other_modes_encode(c->modes)));
    run_command(&f, ENCODE(RDP_SET_COLOR_IMAGE, rdp_image, RDP_RGBA, c->size, IMAGE_SIZE - 1,
                           COLOR_ADDRESS));
    run_command(&f, ENCODE(RDP_SET_TEXTURE_IMAGE, rdp_image, RDP_RGBA, c->size, IMAGE_SIZE - 1,
                           TEXEL_ADDRESS));
    assert_int_equal(rdp_run_command(f.rdp, &c->command), GOLDPIPE_HANG);
    assert_contains(f.diagnostics.text, c->message);
    assert_contains(f.diagnostics.text, "address 0x30");
    assert_int_equal(rdp_run_command(f.rdp, &(uint64_t){0}), GOLDPIPE_HANG);
    tear_down(&f);
}

static void harmless_commands_do_not_hang(void **state)
{
    (void)state;
    struct fixture f;
    set_up(&f);
    run_command(&f, MODES(.cycle_type = RDP_FILL, .image_read = true));
    run_command(&f,
                ENCODE(RDP_FILL_RECTANGLE, rdp_rectangle, .right = 8, .top = 400, .bottom = 440));
    run_command(&f, rdp_make_word64(RDP_NO_OP, 0));
    assert_string_equal(f.diagnostics.text, "");
    run_command(&f, rdp_make_word64(0x31, 0));
    assert_contains(f.diagnostics.text, "warning: 0x31 is not an RDP opcode");
    tear_down(&f);
}

static void depth_compression_round_trips(void **state)
{
    (void)state;
    assert_int_equal(rdp_z_compress(0x1ffff), 0x1ffc);
    assert_int_equal(rdp_z_compress(0x20000), 0x2000);
    assert_int_equal(rdp_z_compress(0x3f800), 0xe000);
    assert_int_equal(rdp_z_expand(0xfffc), RDP_Z_FAR);
    for (int32_t word = 0; word < 0x10000; word += 4)
        assert_int_equal(rdp_z_compress(rdp_z_expand(word)), word);
}

static uint32_t count_noise_changes(struct fixture *f, uint32_t *colors)
{
    uint32_t changes = 0;
    run_command(f, WHOLE_IMAGE);
    for (uint32_t i = 0; i < IMAGE_SIZE * IMAGE_SIZE; i++) {
        changes += colors[i] != read_color(f, i % IMAGE_SIZE, i / IMAGE_SIZE);
        colors[i] = read_color(f, i % IMAGE_SIZE, i / IMAGE_SIZE);
    }
    return changes;
}

static void noise_depends_on_position_and_draw_number(void **state)
{
    (void)state;
    uint32_t colors[IMAGE_SIZE * IMAGE_SIZE] = {0};
    struct fixture f;
    set_up(&f);
    run_command(&f, MODES(.filter = false));
    run_command(&f, ENCODE(RDP_SET_PRIM_COLOR, rdp_prim_color, .r = 128));
    run_command(&f, ENCODE(RDP_SET_COMBINE, rdp_combine, .color_a1 = NOISE, .color_b1 = 15,
                           .color_c1 = PRIMITIVE, .color_d1 = 7, .alpha_c1 = 7));
    /* Two of its eight values are negative, and come out black. */
    assert_in_range(count_noise_changes(&f, colors), 160, 224);
    rdp_begin_frame(f.rdp);
    assert_int_equal(count_noise_changes(&f, colors), 0);
    assert_in_range(count_noise_changes(&f, colors), 180, 244);
    tear_down(&f);
}

/* A rectangle that ends half-way across pixel 1, over black, with full memory coverage. */
static uint32_t measure_edge_coverage(struct variation variation)
{
    struct fixture f;
    set_up(&f);
    f.env.variation = variation;
    run_command(&f, MODES(.antialias = true));
    run_command(&f, ENCODE(RDP_FILL_RECTANGLE, rdp_rectangle, .right = 6, .bottom = 4));
    const uint32_t samples = (rdram_map_read(&f.rdram, COLOR_ADDRESS + 4, 4)[3] >> 5) + 1U;
    tear_down(&f);
    return samples;
}

static void no_antialias_variation_gives_full_coverage(void **state)
{
    (void)state;
    assert_int_equal(measure_edge_coverage((struct variation){0}), 4);
    assert_int_equal(measure_edge_coverage((struct variation){.no_antialias = true}), 8);
}

static void read_frame_requires_color_image(void **state)
{
    (void)state;
    struct fixture f;
    struct goldpipe_frame frame = {0};
    f.env = create_test_env(&f.diagnostics);
    create_rdp(&f, 4096);
    assert_int_equal(rdp_read_frame(f.rdp, GOLDPIPE_OUTPUT_COLOR, 0, 0, &frame),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(f.diagnostics.text, "no Set Color Image");
    assert_null(rdram_map_read(&f.rdram, 4095, 2));
    tear_down(&f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(harmless_commands_do_not_hang),
        cmocka_unit_test(depth_compression_round_trips),
        cmocka_unit_test(noise_depends_on_position_and_draw_number),
        cmocka_unit_test(no_antialias_variation_gives_full_coverage),
        cmocka_unit_test(read_frame_requires_color_image),
    };
    return RUN_TABLE(texel_cases, check_texel) + RUN_TABLE(variation_cases, check_variation) +
           RUN_TABLE(deviation_cases, check_deviation) + RUN_TABLE(hang_cases, check_hang) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
