/* EFB copies. The EFB read, the filter, gamma and intensity are what Dolphin's hwtests expect of a
 * console. */
#include <math.h>

#include "base/bytes.h"
#include "gx/pixel/fixture.h"

#define RGBA8 .format_low = GX_TEXEL_RGBA8

static const uint8_t *get_copied_bytes(struct fixture *fixture)
{
    return gx_memory_read(gx_pixel_get_memory(fixture->pipeline), COPY_ADDRESS, 1);
}

/* A texel from the first row of tiles of an RGBA8 copy. */
static uint32_t read_copied_texel(struct fixture *fixture, uint32_t x, uint32_t y)
{
    const uint8_t *ar = get_copied_bytes(fixture) + 64 * (x / 4) + 8 * y + 2 * (x % 4);
    return RGBA(ar[1], ar[32], ar[33], ar[0]);
}

static uint32_t copy_pixel(struct fixture *fixture, uint32_t y, struct gx_copy control)
{
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 4, 4}, 64, control);
    return read_copied_texel(fixture, 0, y);
}

static void efb_components_expand_to_8_bits(void **state)
{
    (void)state;
    static const uint32_t six_bits[][2] = {{3, 0}, {63, 60}, {64, 65}, {128, 130}, {252, 255}};
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    fixture_fill(fixture, (struct vertex){.z = 0x123456, .rgba = RGBA(3, 63, 252, 9)}, 4, 4);
    assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8}), RGB(3, 63, 252));

    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_Z24);
    assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8}), RGB(0x12, 0x34, 0x56));

    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    for (size_t i = 0; i < COUNT_OF(six_bits); i++) {
        fixture_fill(fixture, (struct vertex){.rgba = six_bits[i][0] * 0x01010101}, 4, 4);
        assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8}),
                         six_bits[i][1] * 0x01010101);
    }
    fixture_destroy(fixture);
}

static const struct filter_case {
    const char *name;
    uint32_t rows[3], sums[3], result;
} filter_cases[] = {
    {"64 is unity", {9, 200, 9}, {0, 64, 0}, 200},
    {"63 rounds down", {9, 255, 9}, {0, 63, 0}, 251},
    {"128 saturates", {9, 255, 9}, {0, 128, 0}, 255},
    {"129 wraps", {9, 255, 9}, {0, 129, 0}, 1},
    {"just below the wrap", {9, 173, 9}, {0, 189, 0}, 255},
    {"just above the wrap", {9, 174, 9}, {0, 189, 0}, 1},
    {"three rows", {255, 100, 0}, {21, 21, 21}, 116},
    {"every weight at its maximum", {255, 255, 255}, {126, 189, 126}, 221},
};

static void set_filter(struct fixture *fixture, const uint32_t sums[3])
{
    SET_BP(fixture, GX_BP_COPY_FILTER_0, gx_copy_filter_0, sums[0] / 2, (sums[0] + 1) / 2,
           sums[1] / 3, (sums[1] + 1) / 3);
    SET_BP(fixture, GX_BP_COPY_FILTER_1, gx_copy_filter_1, (sums[1] + 2) / 3, sums[2] / 2,
           (sums[2] + 1) / 2);
}

static void check_filter(void **state)
{
    const struct filter_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    for (uint32_t y = 0; y < 3; y++)
        fixture_fill(fixture, (struct vertex){0, y, .rgba = GRAY(c->rows[y])}, 4, 1);
    set_filter(fixture, c->sums);
    assert_int_equal(copy_pixel(fixture, 1, (struct gx_copy){RGBA8}), GRAY(c->result));
    fixture_destroy(fixture);
}

static void clamping_repeats_the_first_and_last_rows(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    const struct goldpipe_rect source = {1, 1, 4, 4};
    fixture_fill(fixture, (struct vertex){1, 1, .rgba = GRAY(200)}, 4, 4);
    set_filter(fixture, (uint32_t[]){16, 16, 32});
    fixture_copy(fixture, source, 64, (struct gx_copy){.clamp_top = true, RGBA8});
    assert_int_equal(read_copied_texel(fixture, 0, 0), GRAY(200));
    assert_int_equal(read_copied_texel(fixture, 3, 3), GRAY(100));
    fixture_copy(fixture, source, 64, (struct gx_copy){.clamp_bottom = true, RGBA8});
    assert_int_equal(read_copied_texel(fixture, 0, 0), GRAY(150));
    assert_int_equal(read_copied_texel(fixture, 3, 3), GRAY(200));
    fixture_destroy(fixture);
}

static void gamma_rounds_to_nearest(void **state)
{
    (void)state;
    static const uint32_t samples[][3] = {
        {0, 0, 0},      {1, 10, 21},     {2, 15, 28},     {4, 22, 39},     {16, 50, 72},
        {64, 113, 136}, {128, 170, 186}, {192, 216, 224}, {254, 254, 255}, {255, 255, 255}};
    struct fixture *fixture = fixture_create(NULL);
    for (uint32_t x = 0; x < 256; x++)
        fixture_fill(fixture, (struct vertex){x, 0, .rgba = GRAY(x)}, 1, 4);

    for (uint32_t code = 1; code < 4; code++) {
        fixture_copy(fixture, (struct goldpipe_rect){0, 0, 256, 4}, 4096,
                     (struct gx_copy){RGBA8, .gamma = code});
        uint32_t sum = 0;
        for (uint32_t x = 0; x < 256; x++) {
            const double exact = 255 * pow(x / 255.0, code == 1 ? 1 / 1.7 : 1 / 2.2);
            assert_int_equal(read_copied_texel(fixture, x, 0), GRAY(lround(exact)));
            sum += read_copied_texel(fixture, x, 0) & 255;
        }
        assert_int_equal(sum, code == 1 ? 41062 : 44824);
        for (size_t i = 0; i < COUNT_OF(samples); i++)
            assert_int_equal(read_copied_texel(fixture, samples[i][0], 0),
                             GRAY(samples[i][min_u32(code, 2)]));
    }
    fixture_destroy(fixture);
}

static const struct intensity_case {
    const char *name;
    uint32_t rgb, yuv;
} intensity_cases[] = {
    {"black", GRAY(0), RGB(16, 128, 128)},
    {"white", GRAY(255), RGB(235, 128, 128)},
    {"red", RGB(255, 0, 0), RGB(82, 90, 240)},
    {"green", RGB(0, 255, 0), RGB(144, 54, 34)},
    {"blue", RGB(0, 0, 255), RGB(41, 240, 110)},
    {"gray", GRAY(128), RGB(126, 128, 128)},
    {"nearly black", RGB(2, 0, 0), RGB(17, 128, 129)},
    {"a mixed color", RGB(100, 150, 200), RGB(137, 157, 103)},
};

static void check_intensity(void **state)
{
    const struct intensity_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_fill(fixture, (struct vertex){.rgba = c->rgb}, 4, 4);
    assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8, .intensity = true, true}),
                     c->yuv);
    assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8, .intensity = true}), c->rgb);
    assert_int_equal(copy_pixel(fixture, 0, (struct gx_copy){RGBA8, .convert = true}), c->rgb);
    fixture_destroy(fixture);
}

/* The first two bytes of a copy of (0x10, 0x55, 0x9a) with this alpha. */
static const struct format_case {
    const char *name;
    uint32_t code, alpha, bytes;
} format_cases[] = {
    {"R4", 0, 0xdf, 0x1111},     {"R8 as 1", 1, 0xdf, 0x1010},
    {"RA4", 2, 0xdf, 0xd1d1},    {"RA8", 3, 0xdf, 0xdf10},
    {"RGB565", 4, 0xdf, 0x12b3}, {"RGB5A3 below 224", 5, 0xdf, 0x6159},
    {"RGBA8", 6, 0xdf, 0xdf10},  {"RGB5A3 from 224", 5, 0xe3, 0x8953},
    {"A8", 7, 0xdf, 0xdfdf},     {"R8", 8, 0xdf, 0x1010},
    {"G8", 9, 0xdf, 0x5555},     {"B8", 10, 0xdf, 0x9a9a},
    {"RG8", 11, 0xdf, 0x5510},   {"GB8", 12, 0xdf, 0x9a55},
};

static void check_format(void **state)
{
    const struct format_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    fixture_fill(fixture, (struct vertex){.rgba = RGBA(0x10, 0x55, 0x9a, c->alpha)}, 16, 16);
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 1, 1}, 64,
                 (struct gx_copy){.format_high = c->code / 8, .format_low = c->code % 8});
    assert_int_equal(load_be16(get_copied_bytes(fixture)), c->bytes);
    assert_int_equal(load_be16(get_copied_bytes(fixture) + 30),
                     c->bytes); /* the whole tile is written */
    assert_int_equal(get_copied_bytes(fixture)[c->code == GX_TEXEL_RGBA8 ? 64 : 32], 0);
    fixture_destroy(fixture);
}

static void half_scale_averages_four_pixels(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    for (uint32_t i = 0; i < 4; i++)
        fixture_fill(fixture, (struct vertex){2 + i % 2, 2 + (i >> 1), .rgba = GRAY(10 << i)}, 1,
                     1);
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 8, 8}, 64,
                 (struct gx_copy){RGBA8, .half_scale = true});
    assert_int_equal(read_copied_texel(fixture, 1, 1), GRAY(37));
    assert_int_equal(read_copied_texel(fixture, 1, 0), GRAY(0));
    fixture_destroy(fixture);
}

static void a_clear_fills_its_rectangle_under_the_masks(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    fixture_fill(fixture, (struct vertex){.rgba = RGBA(0, 0, 0, 65)}, 40, 40);
    SET_BP(fixture, GX_BP_CLEAR_AR, gx_clear_ar, 255, 255);
    SET_BP(fixture, GX_BP_CLEAR_Z, gx_depth_value, 0xabcdef);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .color_update = true);
    fixture_copy(fixture, (struct goldpipe_rect){9, 3, 20, 4}, 128,
                 (struct gx_copy){.clear = true});
    for (uint32_t y = 0; y < 10; y++)
        for (uint32_t x = 0; x < 40; x++)
            assert_int_equal(fixture_read_color(fixture, x, y),
                             RGBA(x - 9 < 20 && y - 3 < 4 ? 255 : 0, 0, 0, 65));
    assert_int_equal(fixture_read_depth(fixture, 9, 3), 0);

    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, .update = true);
    fixture_copy(fixture, (struct goldpipe_rect){9, 3, 20, 4}, 128,
                 (struct gx_copy){.clear = true});
    assert_int_equal(fixture_read_depth(fixture, 9, 3), 0xabcdef);
    fixture_destroy(fixture);
}

static struct goldpipe_image read_xfb(struct fixture *fixture)
{
    struct goldpipe_image image;
    assert_int_equal(
        gx_pixel_read_plane(fixture->pipeline, GOLDPIPE_XFB, (struct goldpipe_rect){0}, &image),
        GOLDPIPE_OK);
    return image;
}

static void the_xfb_holds_pairs_of_pixels(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_fill(fixture, (struct vertex){.rgba = RGB(255, 0, 0)}, 2, 2);
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 4, 2}, 32, (struct gx_copy){.to_xfb = true});

    /* The second pair is black, with a quarter of its red neighbor's chroma. */
    assert_memory_equal(get_copied_bytes(fixture) + 32,
                        ((uint8_t[]){82, 90, 82, 240, 16, 118, 16, 156}), 8);
    struct goldpipe_image image = read_xfb(fixture);
    assert_int_equal(load_le32(image.pixels), RGB(255, 1, 0));
    goldpipe_image_free(&image);
    fixture_destroy(fixture);
}

static void the_xfb_is_scaled_vertically(void **state)
{
    (void)state;
    static const uint32_t lines[][2] = {{256, 480}, {240, 512}, {232, 529}, {128, 959}};
    struct fixture *fixture = fixture_create(NULL);
    fixture_fill(fixture, (struct vertex){0, 1, .rgba = GRAY(255)}, 16, 1);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        SET_BP(fixture, GX_BP_COPY_Y_SCALE, gx_copy_y_scale, lines[i][0]);
        fixture_copy(fixture, (struct goldpipe_rect){0, 0, 16, 480}, 32,
                     (struct gx_copy){.y_scale = true, .to_xfb = true});
        struct goldpipe_image image = read_xfb(fixture);
        assert_int_equal(image.height, lines[i][1]);
        goldpipe_image_free(&image);
    }
    assert_int_equal(get_copied_bytes(fixture)[32], 126); /* half way from black to white */
    assert_int_equal(get_copied_bytes(fixture)[64], 235);
    fixture_destroy(fixture);
}

static void bad_copies_are_reported(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    struct goldpipe_image image;
    assert_int_equal(
        gx_pixel_read_plane(fixture->pipeline, GOLDPIPE_XFB, (struct goldpipe_rect){0}, &image),
        GOLDPIPE_BAD_INPUT);
    fixture_copy(fixture, (struct goldpipe_rect){1000, 500, 1024, 1024}, 32,
                 (struct gx_copy){.clear = true});
    assert_contains(fixture->diagnostics.text, "warning: a copy reads beyond the EFB");

    SET_BP(fixture, GX_BP_COPY_SOURCE, gx_copy_source, 0, 0);
    SET_BP(fixture, GX_BP_COPY_SIZE, gx_copy_size, 7, 15);
    fixture->env.logger.strict = true;
    assert_int_equal(fixture_try_write(fixture, GX_BP_COPY,
                                       gx_copy_encode((struct gx_copy){.format_high = 1, 5})),
                     GOLDPIPE_NOT_MODELLED);
    assert_contains(fixture->diagnostics.text, "BP 0x52 (COPY): copy format 13 is undefined");
    assert_int_equal(
        fixture_try_write(fixture, GX_BP_COPY, gx_copy_encode((struct gx_copy){.lines = 1, true})),
        GOLDPIPE_NOT_MODELLED);
    SET_BP(fixture, GX_BP_COPY_ADDRESS, gx_bp_pointer, GX_MEM1_SIZE / GX_LINE - 1);
    assert_int_equal(fixture_try_write(fixture, GX_BP_COPY, 0), GOLDPIPE_NOT_MODELLED);
    assert_contains(fixture->diagnostics.text, "BP 0x4b (COPY_ADDRESS)");
    fixture_destroy(fixture);
}

static void a_field_copy_reads_every_second_row(void **state)
{
    (void)state;
    for (uint32_t parity = 0; parity < 2; parity++) {
        struct fixture *fixture = fixture_create(NULL);
        struct goldpipe_image image;
        fixture_fill(fixture, (struct vertex){0, 2, .rgba = GRAY(255)}, 16, 1);
        fixture_fill(fixture, (struct vertex){0, 5, .rgba = GRAY(255)}, 16, 1);
        fixture_copy(fixture, (struct goldpipe_rect){0, 0, 16, 8}, 32,
                     (struct gx_copy){.lines = 2 + parity, .to_xfb = true});
        assert_int_equal(
            gx_pixel_read_plane(fixture->pipeline, GOLDPIPE_XFB, (struct goldpipe_rect){0}, &image),
            GOLDPIPE_OK);
        assert_int_equal(image.height, 4);
        for (uint32_t line = 0; line < 4; line++)
            assert_int_equal(image.pixels[line * 16 * 4], line == 1 + parity ? 255 : 0);
        goldpipe_image_free(&image);
        fixture_destroy(fixture);
    }
}

static void a_line_records_the_copy_that_wrote_it_last(void **state)
{
    struct fixture *fixture = fixture_create(NULL);
    const struct gx_memory *memory = gx_pixel_get_memory(fixture->pipeline);
    uint32_t number;
    (void)state;
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 24, 4}, 96,
                 (struct gx_copy){.format_low = 1});
    fixture_copy(fixture, (struct goldpipe_rect){0, 0, 8, 8}, 64,
                 (struct gx_copy){.format_low = 1});
    fixture_upload(fixture, COPY_ADDRESS, (uint8_t[]){1}, 1);
    assert_false(gx_memory_find_copy(memory, COPY_ADDRESS, &number));
    for (uint32_t line = 1; line < 3; line++) {
        assert_true(gx_memory_find_copy(memory, COPY_ADDRESS + line * GX_LINE, &number));
        assert_int_equal(number, line - 1);
    }
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_copy_reads_every_second_row),
        cmocka_unit_test(a_line_records_the_copy_that_wrote_it_last),
        cmocka_unit_test(efb_components_expand_to_8_bits),
        cmocka_unit_test(clamping_repeats_the_first_and_last_rows),
        cmocka_unit_test(gamma_rounds_to_nearest),
        cmocka_unit_test(half_scale_averages_four_pixels),
        cmocka_unit_test(a_clear_fills_its_rectangle_under_the_masks),
        cmocka_unit_test(the_xfb_holds_pairs_of_pixels),
        cmocka_unit_test(the_xfb_is_scaled_vertically),
        cmocka_unit_test(bad_copies_are_reported),
    };
    return RUN_TABLE(filter_cases, check_filter) + RUN_TABLE(intensity_cases, check_intensity) +
           RUN_TABLE(format_cases, check_format) + cmocka_run_group_tests(tests, NULL, NULL);
}
