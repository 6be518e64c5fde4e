/* Texel formats, wrapping, filters, the level of detail, preloads and the cache of decoded images.
 */
#include "gx/pixel/fixture.h"
#include "gx/texture/cache.h"

static const struct format_case {
    const char *name;
    enum gx_texel_format format;
    uint32_t x, y;
    uint32_t offset; /* of the bytes, in an image 16 texels wide */
    uint8_t bytes[34];
    uint32_t color;
} format_cases[] = {
    {"I4, even x", GX_TEXEL_I4, 10, 9, 101, {0x3c}, 0x33333333},
    {"I4, odd x", GX_TEXEL_I4, 11, 9, 101, {0x3c}, 0xcccccccc},
    {"I8", GX_TEXEL_I8, 9, 6, 113, {0x5a}, 0x5a5a5a5a},
    {"IA4", GX_TEXEL_IA4, 1, 0, 1, {0x3c}, RGBA(0xcc, 0xcc, 0xcc, 0x33)},
    {"IA8", GX_TEXEL_IA8, 5, 5, 170, {0x80, 0x40}, RGBA(64, 64, 64, 128)},
    {"RGB565", GX_TEXEL_RGB565, 0, 0, 0, {0x84, 0x10}, RGB(132, 130, 132)},
    {"RGB5A3, opaque", GX_TEXEL_RGB5A3, 0, 0, 0, {0xc2, 0x10}, GRAY(132)},
    {"RGB5A3, translucent", GX_TEXEL_RGB5A3, 0, 0, 0, {0x4f, 0x80}, RGBA(255, 136, 0, 146)},
    {"RGBA8", GX_TEXEL_RGBA8, 5, 1, 74, {4, 1, [32] = 2, 3}, RGBA(1, 2, 3, 4)},
    {"CMPR, 5/8", GX_TEXEL_CMPR, 4, 4, 24, {255, 255, 0, 0, 0xb0}, GRAY(159)},
    {"CMPR, 3/8", GX_TEXEL_CMPR, 5, 4, 24, {255, 255, 0, 0, 0xb0}, GRAY(95)},
    {"CMPR, a half", GX_TEXEL_CMPR, 8, 5, 48, {0, 0, 255, 255, 0, 0xb0}, GRAY(127)},
    {"CMPR, transparent", GX_TEXEL_CMPR, 9, 5, 48, {0, 0, 255, 255, 0, 0xb0}, 0x007f7f7f},
};

static void check_format(void **state)
{
    const struct format_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, TEXTURE_ADDRESS + c->offset, c->bytes, sizeof c->bytes);
    fixture_bind_texture(fixture, c->format, 16, 16);
    assert_int_equal(fixture_shade(fixture, (struct vertex){.s = c->x, .t = c->y}), c->color);
    assert_int_equal(gx_get_texel_offset(c->format, 16, c->x, c->y), c->offset);
    fixture_destroy(fixture);
}

static uint32_t sample_red(struct fixture *fixture, double s, double t)
{
    fixture_fill(fixture, (struct vertex){.s = s, .t = t}, 1, 1);
    return fixture_read_color(fixture, 0, 0) & 255;
}

static const struct wrap_case {
    const char *name;
    enum gx_wrap mode;
    uint32_t width;
    const char *columns; /* at -3, -2, ... */
} wrap_cases[] = {
    {"clamp", GX_WRAP_CLAMP, 4, "0000123333333"},
    {"repeat", GX_WRAP_REPEAT, 4, "1230123012301"},
    {"mirror", GX_WRAP_MIRROR, 4, "2100123321001"},
    {"mode 3 clamps", 3, 6, "0000123455555"},
    {"repeat masks a size of 6 with 5", GX_WRAP_REPEAT, 6, "5450101454501"},
};

static void check_wrap(void **state)
{
    const struct wrap_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, TEXTURE_ADDRESS, "01234567", 8);
    fixture_bind_texture(fixture, GX_TEXEL_I8, c->width, 1);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, c->mode);
    for (int i = 0; c->columns[i] != '\0'; i++)
        assert_int_equal(sample_red(fixture, i - 2.5, 0), c->columns[i]);
    fixture_destroy(fixture);
}

static void the_linear_filter_rounds_down_once(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 2, 2);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .magnify_linear = true, .minify_linear = true);
    uint64_t seed = 2;
    for (uint32_t i = 0; i < 128 * 128; i++) {
        const uint32_t a = i % 128;
        const uint32_t b = i / 128;
        uint8_t c[10];
        for (size_t k = 0; k < sizeof c; k++)
            c[k] = (uint8_t)clamp_i32((int32_t)(test_random(&seed) % 512) - 128, 0, 255);
        fixture_upload(fixture, TEXTURE_ADDRESS, c, sizeof c);
        const uint32_t sum =
            (c[0] * (128 - a) + c[1] * a) * (128 - b) + (c[8] * (128 - a) + c[9] * a) * b;
        assert_int_equal(sample_red(fixture, 0.5 + a / 128.0, 0.5 + b / 128.0), sum >> 14);
    }
    fixture_destroy(fixture);
}

/* Level n of a 32x32 image is 16 n everywhere, so a trilinear lookup shows the level in 1/16. */
static void upload_levels(struct fixture *fixture)
{
    const struct gx_texture_key key = {GX_TEXEL_I8, 32, 32};
    uint8_t bytes[2048];
    for (uint32_t level = 0; level < 6; level++)
        memset(bytes + gx_get_level_offset(&key, level), 16 * (int)level,
               sizeof bytes - gx_get_level_offset(&key, level));
    fixture_upload(fixture, TEXTURE_ADDRESS, bytes, sizeof bytes);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 32, 32);
}

/* s rises by ds_dx texels for each pixel in x, and by ds_dy for each in y. */
static uint32_t sample_minified(struct fixture *fixture, double ds_dx, double ds_dy)
{
    fixture_draw(fixture, (struct vertex[]){{0}, {8, 0, .s = 8 * ds_dx}, {0, 8, .s = 8 * ds_dy}},
                 3);
    return fixture_read_color(fixture, 3, 3) & 255;
}

#define TRILINEAR .mip = GX_MIP_LINEAR
static const struct lod_case {
    const char *name;
    double ds_dx, ds_dy;
    struct gx_tex_mode mode;
    struct gx_tex_lod limits;
    uint32_t lod;
} lod_cases[] = {
    {"0.75 with a bias of 1", 0.75, 0, {TRILINEAR, .lod_bias = 32}, {0, 160}, 8},
    {"1", 1, 1, {TRILINEAR}, {0, 160}, 0},
    {"1.5", 1.5, 0, {TRILINEAR}, {0, 160}, 8},
    {"2", 0, -2, {TRILINEAR}, {0, 160}, 16},
    {"3", 3, 1, {TRILINEAR}, {0, 160}, 24},
    {"diagonal adds the two", 3, 1, {TRILINEAR, .diagonal_lod = true}, {0, 160}, 32},
    {"a negative bias", 4, 2, {TRILINEAR, .lod_bias = -49}, {0, 160}, 7},
    {"the bias clamp", 4, 2, {TRILINEAR, .lod_bias = -49, .bias_clamp = true}, {0, 160}, 16},
    {"a zero derivative gives the minimum", 0, 0, {TRILINEAR}, {19, 160}, 19},
    {"the maximum", 16, 0, {TRILINEAR}, {0, 37}, 37},
    {"nothing is smaller than 1x1", 500, 0, {TRILINEAR}, {0, 160}, 80},
    {"nearest rounds a half up", 3, 0, {.mip = GX_MIP_NEAREST}, {0, 160}, 32},
    {"nearest rounds down below a half", 2.875, 0, {.mip = GX_MIP_NEAREST}, {0, 160}, 16},
    {"no mipmaps", 8, 0, {.mip = GX_MIP_NONE}, {32, 160}, 0},
};

static void check_lod(void **state)
{
    const struct lod_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    upload_levels(fixture);
    fixture_write(fixture, GX_BP_TEX_MODE, gx_tex_mode_encode(c->mode));
    fixture_write(fixture, GX_BP_TEX_LOD, gx_tex_lod_encode(c->limits));
    assert_int_equal(sample_minified(fixture, c->ds_dx, c->ds_dy), c->lod);
    fixture_destroy(fixture);
}

static void the_level_of_detail_selects_the_filter(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[]){0, 0, 0, 0, 128, 128, 128, 128}, 8);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 8, 1);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .minify_linear = true);
    assert_int_equal(sample_minified(fixture, 1, 0), 0);      /* nearest, at 3.5 */
    assert_int_equal(sample_minified(fixture, 1.125, 0), 56); /* linear, at 3.5 + 56/128 */
    fixture_destroy(fixture);
}

static void preload_tiles(struct fixture *fixture, uint32_t from, uint32_t first, uint32_t second,
                          struct gx_preload command)
{
    SET_BP(fixture, GX_BP_PRELOAD_SOURCE, gx_bp_pointer, from / GX_LINE);
    SET_BP(fixture, GX_BP_PRELOAD_EVEN, gx_tex_region, first);
    SET_BP(fixture, GX_BP_PRELOAD_ODD, gx_tex_region, second);
    fixture_write(fixture, GX_BP_PRELOAD, gx_preload_encode(command));
}

static void use_preloaded(struct fixture *fixture, uint32_t even, uint32_t odd)
{
    SET_BP(fixture, GX_BP_TEX_EVEN, gx_tex_region, even, .preloaded = true);
    SET_BP(fixture, GX_BP_TEX_ODD, gx_tex_region, odd);
    SET_BP(fixture, GX_BP_TEX_ADDRESS, gx_bp_pointer, 0xffffff);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .mip = GX_MIP_NEAREST);
    SET_BP(fixture, GX_BP_TEX_LOD, gx_tex_lod, 0, 32);
}

static void preloaded_levels_alternate_between_the_regions(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    upload_levels(fixture);
    preload_tiles(fixture, TEXTURE_ADDRESS, 100, 0, (struct gx_preload){32, GX_PRELOAD_8_16_BIT});
    preload_tiles(fixture, TEXTURE_ADDRESS + 1024, 0x4000, 0,
                  (struct gx_preload){8, GX_PRELOAD_8_16_BIT});
    preload_tiles(fixture, TEXTURE_ADDRESS + 1280, 132, 0,
                  (struct gx_preload){2, GX_PRELOAD_8_16_BIT});
    use_preloaded(fixture, 100, 0x4000);
    for (uint32_t level = 0; level < 3; level++)
        assert_int_equal(sample_minified(fixture, 1 << level, 0), 16 * level);

    preload_tiles(fixture, TEXTURE_ADDRESS + 1280, 0x4000, 0,
                  (struct gx_preload){1, GX_PRELOAD_8_16_BIT});
    assert_int_equal(sample_minified(fixture, 2, 0), 32);
    fixture_destroy(fixture);
}

static void odd_rgba8_levels_exchange_the_regions(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    uint8_t tiles[2][64];
    for (size_t i = 0; i < sizeof tiles; i++)
        tiles[i / 64][i % 64] = (uint8_t)(i / 32 * 2 + i % 2);
    fixture_upload(fixture, TEXTURE_ADDRESS, tiles, sizeof tiles);
    fixture_bind_texture(fixture, GX_TEXEL_RGBA8, 2, 2);
    preload_tiles(fixture, TEXTURE_ADDRESS, 10, 0x4000, (struct gx_preload){1, GX_PRELOAD_RGBA8});
    preload_tiles(fixture, TEXTURE_ADDRESS + 64, 0x4001, 11,
                  (struct gx_preload){1, GX_PRELOAD_RGBA8});
    use_preloaded(fixture, 10, 0x4000);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}), RGBA(1, 2, 3, 0));
    SET_BP(fixture, GX_BP_TEX_LOD, gx_tex_lod, 16, 16);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}), RGBA(5, 6, 7, 4));
    fixture_destroy(fixture);
}

static void a_copy_invalidates_the_cached_texture(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_fill(fixture, (struct vertex){8, 8, .rgba = GRAY(77)}, 8, 4);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 8, 4);
    SET_BP(fixture, GX_BP_TEX_ADDRESS, gx_bp_pointer, COPY_ADDRESS / GX_LINE);
    assert_int_equal(sample_red(fixture, 0, 0), 0);
    fixture_copy(fixture, (struct goldpipe_rect){8, 8, 8, 4}, 32,
                 (struct gx_copy){.format_low = 1});
    assert_int_equal(sample_red(fixture, 0, 0), 77);
    fixture_destroy(fixture);
}

static void the_cache_is_bounded_and_retains_textures_in_use(void **state)
{
    (void)state;
    static struct gx_tmem tmem;
    static struct gx_texture_cache cache;
    struct fixture *fixture = fixture_create(NULL);
    struct gx_memory *memory = gx_pixel_get_memory(fixture->pipeline);
    struct gx_texture_key key = {GX_TEXEL_I8, 256, 256, 1};

    const struct gx_texture *first = gx_cache_find(&cache, &key, memory, &tmem);
    fixture_upload(fixture, 5, "\0", 1);
    assert_ptr_equal(gx_cache_find(&cache, &key, memory, &tmem), first);
    fixture_upload(fixture, 65535, "\1", 1);
    assert_int_equal(gx_cache_find(&cache, &key, memory, &tmem)->texels[65535], 0x01010101);
    assert_int_equal(first->texels[65535], 0); /* a queued draw may still read it */

    for (; key.address < 200 * GX_LINE; key.address += GX_LINE) {
        assert_non_null(gx_cache_find(&cache, &key, memory, &tmem));
        gx_cache_trim(&cache);
    }
    assert_in_range(cache.bytes, 200 * 4 * 65536, GX_CACHE_MAX_BYTES); /* one frame used them all */

    const struct gx_texture *in_use = gx_cache_find(&cache, &key, memory, &tmem);
    for (int frame = 0; frame < 2; frame++) {
        cache.frame++;
        gx_cache_trim(&cache);
        assert_ptr_equal(gx_cache_find(&cache, &key, memory, &tmem), in_use);
    }
    assert_int_equal(cache.bytes, in_use->bytes);
    gx_cache_free(&cache);
    fixture_destroy(fixture);
}

static void only_a_wii_has_mem2(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    struct gx_memory *memory = gx_pixel_get_memory(fixture->pipeline);
    fixture_upload(fixture, 0x80000010, "\7", 1);
    assert_int_equal(*gx_memory_read(memory, GX_MEM2_BASE + 0x10, 1), 7);
    assert_null(gx_memory_read(memory, GX_MEM1_SIZE - 1, 2));

    memory->wii = true;
    assert_int_equal(*gx_memory_read(memory, GX_MEM2_BASE + 0x10, 1), 0);
    assert_non_null(gx_memory_write(memory, GX_MEM2_BASE, GX_MEM2_SIZE));
    assert_null(gx_memory_write(memory, GX_MEM2_BASE + 1, GX_MEM2_SIZE));
    assert_null(gx_memory_write(memory, GX_MEM2_BASE + GX_MEM2_SIZE, 0));
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_linear_filter_rounds_down_once),
        cmocka_unit_test(the_level_of_detail_selects_the_filter),
        cmocka_unit_test(preloaded_levels_alternate_between_the_regions),
        cmocka_unit_test(odd_rgba8_levels_exchange_the_regions),
        cmocka_unit_test(a_copy_invalidates_the_cached_texture),
        cmocka_unit_test(the_cache_is_bounded_and_retains_textures_in_use),
        cmocka_unit_test(only_a_wii_has_mem2),
    };
    return RUN_TABLE(format_cases, check_format) + RUN_TABLE(wrap_cases, check_wrap) +
           RUN_TABLE(lod_cases, check_lod) + cmocka_run_group_tests(tests, NULL, NULL);
}
