/* The three readings of undefined pixels. */
#include "gx/pixel/fixture.h"

static struct fixture *create_with_reading(enum reading reading)
{
    struct fixture *fixture = fixture_create(NULL);
    fixture->env.variation.reading = reading;
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    fixture_fill(fixture, (struct vertex){.z = 1000, .rgba = GRAY(50)}, 8, 8);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_LEQUAL, true);
    return fixture;
}

/* Asserts that the pixel is `best` under READING_BEST, and at its extremes otherwise. */
static void assert_undefined(struct fixture *fixture, uint32_t x, uint32_t y, uint32_t best)
{
    const uint32_t expected[] = {best, GRAY(0), GRAY(255)};
    assert_int_equal(fixture_read_color(fixture, x, y), expected[fixture->env.variation.reading]);
}

static void undefined_color_keeps_coverage_and_depth(void **state)
{
    (void)state;
    for (enum reading reading = READING_BEST; reading <= READING_HIGH; reading++) {
        struct fixture *fixture = create_with_reading(reading);
        gx_pixel_begin_draw(fixture->pipeline, 1, GX_UNDEFINED_COLOR);
        fixture_fill(fixture, (struct vertex){.z = 500, .rgba = GRAY(100)}, 2, 1);
        fixture_fill(fixture, (struct vertex){.x = 2, .z = 2000, .rgba = GRAY(100)}, 1, 1);
        gx_pixel_begin_draw(fixture->pipeline, 2, GX_DEFINED);
        fixture_fill(fixture, (struct vertex){.x = 1, .z = 400, .rgba = GRAY(150)}, 1, 1);

        assert_undefined(fixture, 0, 0, GRAY(100));
        assert_int_equal(fixture_read_color(fixture, 1, 0), GRAY(150));
        assert_int_equal(fixture_read_color(fixture, 2, 0), GRAY(50));
        assert_int_equal(fixture_read_color(fixture, 3, 0), GRAY(50));
        fixture_destroy(fixture);
    }
}

static void undefined_depth_passes_and_hides_later_fragments(void **state)
{
    (void)state;
    for (enum reading reading = READING_BEST; reading <= READING_HIGH; reading++) {
        struct fixture *fixture = create_with_reading(reading);
        gx_pixel_begin_draw(fixture->pipeline, 1, GX_UNDEFINED_DEPTH);
        fixture_fill(fixture, (struct vertex){.z = 2000, .rgba = GRAY(100)}, 1, 1);
        gx_pixel_begin_draw(fixture->pipeline, 2, GX_DEFINED);
        fixture_fill(fixture, (struct vertex){.z = 400, .rgba = GRAY(150)}, 2, 1);

        assert_undefined(fixture, 0, 0, GRAY(150));
        assert_int_equal(fixture_read_color(fixture, 1, 0), GRAY(150));
        fixture_destroy(fixture);
    }
}

static void undefined_geometry_fills_the_scissor(void **state)
{
    (void)state;
    for (enum reading reading = READING_BEST; reading <= READING_HIGH; reading++) {
        struct fixture *fixture = create_with_reading(reading);
        SET_BP(fixture, GX_BP_SCISSOR_TOP_LEFT, gx_scissor, GX_SCREEN_BIAS + 1, GX_SCREEN_BIAS + 3);
        SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, GX_SCREEN_BIAS + 4,
               GX_SCREEN_BIAS + 5);
        assert_int_equal(gx_pixel_fill_undefined(fixture->pipeline), GOLDPIPE_OK);

        for (uint32_t y = 0; y < 8; y++) {
            for (uint32_t x = 0; x < 8; x++) {
                if (x >= 3 && x <= 5 && y >= 1 && y <= 4)
                    assert_undefined(fixture, x, y, GRAY(50));
                else
                    assert_int_equal(fixture_read_color(fixture, x, y), GRAY(50));
            }
        }
        fixture_destroy(fixture);
    }
}

/* Draws a white texture, changes it to gray in memory, and returns what a second draw shows. */
static uint32_t draw_changed_texture(enum reading reading, uint32_t height,
                                     uint32_t invalidated_2048)
{
    struct fixture *fixture = fixture_create(NULL);
    fixture->env.variation.reading = reading;
    fixture_bind_texture(fixture, GX_TEXEL_I8, 256, height);
    SET_BP(fixture, GX_BP_TEX_EVEN, gx_tex_region, 0, 3, 3);
    fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[]){255}, 1);
    fixture_fill(fixture, (struct vertex){0}, 1, 1);
    fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[]){100}, 1);
    SET_BP(fixture, GX_BP_INVALIDATE, gx_invalidate, invalidated_2048, 4);
    fixture_fill(fixture, (struct vertex){0}, 1, 1);
    const uint32_t color = fixture_read_color(fixture, 0, 0);
    fixture_destroy(fixture);
    return color;
}

static void a_texture_is_stale_while_it_fits_an_uninvalidated_region(void **state)
{
    (void)state;
    assert_int_equal(draw_changed_texture(READING_BEST, 128, 16), GRAY(255));
    assert_int_equal(draw_changed_texture(READING_HIGH, 128, 16), GRAY(100));
    assert_int_equal(draw_changed_texture(READING_BEST, 132, 16), GRAY(100));
    assert_int_equal(draw_changed_texture(READING_BEST, 128, 0), GRAY(100));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(undefined_color_keeps_coverage_and_depth),
        cmocka_unit_test(undefined_depth_passes_and_hides_later_fragments),
        cmocka_unit_test(undefined_geometry_fills_the_scissor),
        cmocka_unit_test(a_texture_is_stale_while_it_fits_an_uninvalidated_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
