/* Coverage, the scissor and interpolation. */
#include <math.h>

#include "base/bytes.h"
#include "gx/pixel/fixture.h"
#include "gx/pixel/reciprocal.h"

#define WHITE GRAY(255)
#define STEP (1.0 / 32768) /* one binary32 ulp in 256..512 */

static const struct goldpipe_rect whole_efb = {0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT};

/* Console results, from Dolphin's hwtests. 7/12 is 19114.67 steps. */
static const struct edge_case {
    const char *name;
    double left, right; /* in steps past the start of the pixel */
    bool covered;
} edge_cases[] = {
    {"a left edge just before 7/12", 19114, 65536, true},
    {"a left edge just after 7/12", 19115, 65536, false},
    {"a sliver before the sample", 19113, 19114, false},
    {"a sliver around the sample", 19114, 19115, true},
    {"a sliver after the sample", 19115, 19116, false},
};

static void check_edge(void **state)
{
    const struct edge_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    const double size = (c->right - c->left) * STEP;
    fixture_fill(fixture, (struct vertex){50 + c->left * STEP, 0, .rgba = WHITE}, size, 4);
    fixture_fill(fixture, (struct vertex){0, 50 + c->left * STEP, .rgba = WHITE}, 4, size);
    assert_int_equal(fixture_read_color(fixture, 50, 1), GRAY(255 * c->covered));
    assert_int_equal(fixture_read_color(fixture, 1, 50), GRAY(255 * c->covered));
    fixture_destroy(fixture);
}

static double generate_uniform(uint64_t *seed, double low, double high)
{
    return low + (high - low) * (double)(test_random(seed) >> 40) / (1 << 24);
}

static struct goldpipe_image read_plane(struct fixture *fixture, enum goldpipe_plane plane)
{
    struct goldpipe_image image;
    assert_int_equal(gx_pixel_read_plane(fixture->pipeline, plane, whole_efb, &image), GOLDPIPE_OK);
    return image;
}

static void enable_additive_blend(struct fixture *fixture)
{
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .blend = true, .color_update = true,
           .stored_factor = GX_FACTOR_ONE, .source_factor = GX_FACTOR_ONE);
}

#define CELLS 12

/* A jittered grid. With `on_samples`, vertices and many edges pass exactly through samples. */
static void draw_grid(struct fixture *fixture, uint64_t *seed, double pitch, bool on_samples)
{
    struct vertex grid[CELLS + 1][CELLS + 1];
    for (int j = 0; j <= CELLS; j++) {
        for (int i = 0; i <= CELLS; i++) {
            const double x = pitch * (i + (i % CELLS != 0 ? generate_uniform(seed, -0.2, 0.2) : 0));
            const double y = pitch * (j + (j % CELLS != 0 ? generate_uniform(seed, -0.2, 0.2) : 0));
            const double sample = 19114 * STEP;
            grid[j][i] = on_samples ? (struct vertex){round(x) + sample, round(y) + sample}
                                    : (struct vertex){x, y};
            grid[j][i].rgba = GRAY(1);
        }
    }

    struct vertex vertices[CELLS * CELLS * 6];
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        static const int triangulations[][6] = {{0, 1, 3, 0, 2, 3}, {1, 0, 2, 1, 3, 2}};
        const int *triangulation = triangulations[test_random(seed) % 2];
        for (int k = 0; k < 6; k++)
            vertices[6 * cell + k] =
                grid[cell / CELLS + triangulation[k] / 2][cell % CELLS + triangulation[k] % 2];
    }
    fixture_draw(fixture, vertices, COUNT_OF(vertices));
}

static void shared_edges_are_covered_exactly_once(void **state)
{
    (void)state;
    static const uint32_t pitches[] = {1, 2, 5, 13, 40, 300};
    uint64_t seed = 7;
    for (uint32_t round = 0; round < 8 * COUNT_OF(pitches); round++) {
        const uint32_t pitch = pitches[round / 8];
        struct fixture *fixture =
            fixture_create(&(struct goldpipe_options){.threads = 1 + round % 3});
        enable_additive_blend(fixture);
        if (round % 4 >= 2) { /* two filters need a level of detail, and so whole quads */
            fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[]){1}, 1);
            fixture_bind_texture(fixture, GX_TEXEL_I8, 1, 1);
            SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .minify_linear = true);
        }
        draw_grid(fixture, &seed, pitch, round % 2 == 1);

        struct goldpipe_image image = read_plane(fixture, GOLDPIPE_COLOR);
        for (uint32_t i = 0; i < GX_EFB_WIDTH * GX_EFB_HEIGHT; i++)
            if (image.pixels[4 * i] !=
                (max_u32(i % GX_EFB_WIDTH, i / GX_EFB_WIDTH) < pitch * CELLS))
                fail_msg("round %u covers (%u, %u) %u times", round, i % GX_EFB_WIDTH,
                         i / GX_EFB_WIDTH, image.pixels[4 * i]);
        goldpipe_image_free(&image);
        fixture_destroy(fixture);
    }
}

static void the_scissor_is_inclusive_and_its_offset_wraps(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    enable_additive_blend(fixture);
    SET_BP(fixture, GX_BP_SCISSOR_TOP_LEFT, gx_scissor, .x = 401, .y = 343);
    SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, .x = 1500, .y = 344);
    SET_BP(fixture, GX_BP_SCISSOR_OFFSET, gx_scissor_offset, 512 + 171, 171);
    fixture_fill(fixture, (struct vertex){-300, -300, .rgba = GRAY(1)}, 2000, 2000);

    /* Screen columns 401..981 land at 59..639, and 1366..1500 at 0..134. */
    static const uint32_t counts[][3] = {{0, 1, 1},   {58, 1, 1},  {59, 1, 2}, {134, 2, 2},
                                         {135, 2, 1}, {639, 2, 1}, {60, 0, 0}, {60, 3, 0}};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(fixture_read_color(fixture, counts[i][0], counts[i][1]),
                         GRAY(counts[i][2]));

    SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, .x = 400, .y = 344);
    fixture_fill(fixture, (struct vertex){-300, -300, .rgba = GRAY(1)}, 2000, 2000);
    assert_int_equal(fixture_read_color(fixture, 59, 1), GRAY(2));
    fixture_destroy(fixture);
}

static struct vertex generate_vertex(uint64_t *seed, double x, double y, double size)
{
    const double q = generate_uniform(seed, 0.5, 2);
    return (struct vertex){
        .x = round((x + generate_uniform(seed, -size, size)) * 4) / 4,
        .y = round((y + generate_uniform(seed, -size, size)) * 4) / 4,
        .z = round(generate_uniform(seed, 0, 0xffffff)),
        .w = exp2(round(generate_uniform(seed, 0, 7))),
        .rgba = (uint32_t)test_random(seed) | 0xff0000,
        .s = generate_uniform(seed, -100, 100) * q,
        .t = generate_uniform(seed, 0, 4) * q,
        .q = q,
    };
}

/* The barycentric weights at a pixel's sample, with or without perspective correction. */
static void compute_weights(const struct vertex v[3], uint32_t pixel, bool perspective,
                            double weight[3])
{
    const uint32_t row = pixel / GX_EFB_WIDTH;
    const double x = pixel % GX_EFB_WIDTH + 0.5;
    const double y = row + 0.5;
    double sum = 0;
    for (int k = 0; k < 3; k++) {
        const struct vertex *a = &v[(k + 1) % 3];
        const struct vertex *b = &v[(k + 2) % 3];
        weight[k] =
            ((a->x - x) * (b->y - y) - (b->x - x) * (a->y - y)) / (perspective ? v[k].w : 1);
        sum += weight[k];
    }
    for (int k = 0; k < 3; k++)
        weight[k] /= sum;
}

static void assert_near(double value, double expected, double tolerance)
{
    if (fabs(value - expected) > tolerance)
        fail_msg("%f should be within %f of %f", value, tolerance, expected);
}

/* Red is a vertex color, green a ramp texture that rises by 2 a texel, and blue marks coverage. */
static void assert_interpolated(const struct vertex v[3], uint32_t pixel, const uint8_t *color,
                                const uint8_t *depth)
{
    double linear_weights[3];
    double perspective_weights[3];
    compute_weights(v, pixel, false, linear_weights);
    compute_weights(v, pixel, true, perspective_weights);
    double z = 0;
    double red = 0;
    double s = 0;
    double q = 0;
    for (int k = 0; k < 3; k++) {
        z += linear_weights[k] * v[k].z;
        red += perspective_weights[k] * (v[k].rgba & 255);
        s += perspective_weights[k] * v[k].s;
        q += perspective_weights[k] * (v[k].q != 0 ? v[k].q : 1);
    }
    const double area =
        (v[1].x - v[0].x) * (v[2].y - v[0].y) - (v[2].x - v[0].x) * (v[1].y - v[0].y);
    const double steepness = (fabs(v[1].x - v[0].x) + fabs(v[1].y - v[0].y) +
                              fabs(v[2].x - v[0].x) + fabs(v[2].y - v[0].y)) /
                             fabs(area);
    const double slope_error = (z - v[0].z) / 65536;
    const uint32_t row = pixel / GX_EFB_WIDTH;
    const double distance = fabs(pixel % GX_EFB_WIDTH + 0.5 - v[0].x) + fabs(row + 0.5 - v[0].y);
    const double truncation = 0xffffff * steepness * distance / (1 << 21); /* 22-bit slopes */
    assert_near(load_be32(depth) >> 8, z - slope_error,
                0.6 + 0xffffff * steepness * 1e-5 + truncation);
    assert_near(color[GX_R], red, 0.6);
    assert_near(color[GX_G] + 0.5, 2 * fmin(fmax(s / q - 0.5, 0), 127), 0.55);
}

static void interpolation_matches_floating_point(void **state)
{
    (void)state;
    uint8_t ramp[16 * GX_LINE];
    for (uint32_t i = 0; i < sizeof ramp; i++)
        ramp[i] = (uint8_t)(2 * (i / GX_LINE * 8 + i % 8));

    uint64_t seed = 3;
    uint32_t checked = 0;
    for (int round = 0; round < 48; round++) {
        struct fixture *fixture = fixture_create(NULL);
        fixture_upload(fixture, TEXTURE_ADDRESS, ramp, sizeof ramp);
        fixture_bind_texture(fixture, GX_TEXEL_I8, 128, 4);
        fixture_set_register(fixture, 1, false, (int32_t[]){0, 255, 0, 0});
        SET_BP(fixture, GX_BP_TEV_COLOR, gx_tev_color, GX_COLOR_IN_RASTER, GX_COLOR_IN_TEXTURE, 2,
               GX_COLOR_IN_ZERO);
        SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .magnify_linear = true, .minify_linear = true);
        SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);

        struct vertex v[3];
        for (int k = 0; k < 3; k++) {
            v[k] = generate_vertex(&seed, 300, 300, 3 << round / 4 % 10);
            v[k].q = round % 2 == 0 ? v[k].q : 0;
        }
        fixture_draw(fixture, v, 3);

        struct goldpipe_image color = read_plane(fixture, GOLDPIPE_COLOR);
        struct goldpipe_image depth = read_plane(fixture, GOLDPIPE_DEPTH);
        for (uint32_t i = 0; i < GX_EFB_WIDTH * GX_EFB_HEIGHT; i++) {
            if (color.pixels[4 * i + GX_B] == 255) {
                assert_interpolated(v, i, color.pixels + 4 * i, depth.pixels + 4 * i);
                checked++;
            }
        }
        goldpipe_image_free(&color);
        goldpipe_image_free(&depth);
        fixture_destroy(fixture);
    }
    assert_in_range(checked, 100000, UINT32_MAX);
}

static void the_reciprocal_has_26_bits(void **state)
{
    (void)state;
    for (uint64_t d = 1; d <= UINT32_MAX; d += 1 + d / 100003) {
        const struct gx_reciprocal inverse = gx_compute_reciprocal((uint32_t)d);
        assert_near(ldexp(inverse.mantissa, -30 - inverse.log2) * (double)d, 1, 0x1p-26);
    }
}

/* Console results, from gamecube-wii-tests: a frozen plane that is 0x400000 at its first vertex and
 * rises by 0x7fffff over 4 pixels, read at a pixel whose center is `distance` from that vertex. */
static void depth_is_sampled_at_the_center_and_wraps(void **state)
{
    static const struct {
        int distance;
        uint32_t depth;
    } cases[] = {{0, 4194304}, {2, 8388543},  {4, 12582782},   {8, 0xffffff},  {-4, 0},
                 {32, 0},      {64, 4192224}, {-36, 0xffffff}, {132, 12578622}};
    (void)state;
    for (size_t n = 0; n < COUNT_OF(cases); n++) {
        struct fixture *fixture = fixture_create(NULL);
        const double x = 256.5 - cases[n].distance;
        SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
        fixture_draw(fixture,
                     (struct vertex[]){{x, 8, 0x400000}, {x + 4, 8, 0xbfffff}, {x, 12, 0x400000}},
                     3);
        SET_BP(fixture, GX_BP_GEN_MODE, gx_gen_mode, 1, 1, .z_freeze = true);
        fixture_fill(fixture, (struct vertex){254, 0}, 4, 4);
        assert_int_equal(fixture_read_depth(fixture, 256, 2), cases[n].depth);
        fixture_destroy(fixture);
    }
}

static void frozen_depth_equals_that_of_the_last_triangle(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    const struct vertex slope[] = {{0, 0, 1000}, {300.3, 7, 9000000}, {11, 200.7, 500000}};
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    fixture_draw(fixture, slope, 3);

    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_EQUAL, true);
    SET_BP(fixture, GX_BP_GEN_MODE, gx_gen_mode, .channels = 1, .z_freeze = true);
    fixture_fill(fixture, (struct vertex){400, 400, 5, .rgba = WHITE}, 2,
                 2); /* must not update the plane */
    fixture_fill(fixture, (struct vertex){20, 20, 77, .rgba = WHITE}, 40, 40);
    for (uint32_t i = 0; i < 40 * 40; i++)
        assert_int_equal(fixture_read_color(fixture, 20 + i % 40, 20 + i / 40), WHITE);
    fixture_destroy(fixture);
}

/* s increases by one texel per pixel and crosses a large power of two. */
static void a_large_coordinate_repeats_like_a_small_one(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[]){0, 1, 2, 3, 4, 5, 6, 7}, 8);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 8, 1);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, GX_WRAP_REPEAT);
    for (int power = 15; power < 23; power++) {
        const double s = (1 << power) - 8;
        fixture_draw(fixture,
                     (struct vertex[]){{0, 0, .s = s}, {24, 0, .s = s + 24}, {0, 24, .s = s}}, 3);
        for (uint32_t x = 0; x < 16; x++)
            assert_int_equal(fixture_read_color(fixture, x, 0), GRAY(x % 8));
    }
    fixture_destroy(fixture);
}

/* With a scissor over 1024 wide, two screen positions map to one EFB pixel. */
static void triangles_keep_their_order_where_the_scissor_wraps(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    struct vertex vertices[6];
    SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, 2047, 2047);
    for (int i = 0; i < 6; i++)
        vertices[i] = (struct vertex){(i < 3 ? 1024 : 0) + (i % 3 == 1 ? 8 : 0), i % 3 == 2 ? 8 : 0,
                                      .rgba = GRAY(1 + i / 3)};
    fixture_draw(fixture, vertices, 3);
    assert_int_equal(fixture_read_color(fixture, 1, 1), GRAY(1));
    fixture_draw(fixture, vertices, 6);
    assert_int_equal(fixture_read_color(fixture, 1, 1), GRAY(2));
    fixture_destroy(fixture);
}

static void the_bounding_box_grows_by_quads_that_pass(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_BOUNDING_X, gx_bounding, 1023, 0);
    SET_BP(fixture, GX_BP_BOUNDING_Y, gx_bounding, 1023, 0);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .color_update = false);
    fixture_fill(fixture, (struct vertex){11, 20}, 4, 4);
    SET_BP(fixture, GX_BP_ALPHA_TEST, gx_alpha_test, .func_0 = GX_COMPARE_NEVER);
    fixture_fill(fixture, (struct vertex){0}, 100, 100);

    uint32_t box[4];
    gx_pixel_get_bounding_box(fixture->pipeline, box);
    assert_memory_equal(box, ((uint32_t[]){10, 15, 20, 23}), sizeof box);
    fixture_destroy(fixture);
}

/* Overlapping triangles of all sizes through mipmaps, fog, the depth test, blending and dither. */
static struct goldpipe_image draw_overlapping_triangles(const struct goldpipe_options *options,
                                                        uint32_t per_draw)
{
    struct fixture *fixture = fixture_create(options);
    uint64_t seed = 11;
    uint8_t texels[4096];
    for (size_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)test_random(&seed);
    fixture_upload(fixture, TEXTURE_ADDRESS, texels, sizeof texels);
    fixture_bind_texture(fixture, GX_TEXEL_RGB5A3, 32, 32);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, GX_WRAP_MIRROR, GX_WRAP_REPEAT, false,
           GX_MIP_LINEAR, true);
    SET_BP(fixture, GX_BP_TEX_LOD, gx_tex_lod, 0, 80);
    SET_BP(fixture, GX_BP_FOG_A, gx_fog_a, 0x3e800);
    SET_BP(fixture, GX_BP_FOG_MODE, gx_fog_mode, 0, true, GX_CURVE_EXP2);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_GEQUAL, true);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, true, false, true, true, true,
           GX_FACTOR_SOURCE_ALPHA + 1, GX_FACTOR_SOURCE_ALPHA);

    struct vertex vertices[1800];
    for (uint32_t i = 0; i < COUNT_OF(vertices); i++) {
        vertices[i] = generate_vertex(&seed, 60, 60, i / 3 % 50 == 0 ? 500 : 2 + i / 3 % 50);
        vertices[i].q = i / 3 % 3 == 0 ? vertices[i].q : 0;
    }
    for (uint32_t i = 0; i < COUNT_OF(vertices); i += 3 * per_draw)
        fixture_draw(fixture, vertices + i, 3 * per_draw);
    const struct goldpipe_image image = read_plane(fixture, GOLDPIPE_COLOR);
    fixture_destroy(fixture);
    return image;
}

static void batches_threads_and_instruction_sets_change_no_byte(void **state)
{
    (void)state;
    struct goldpipe_image unbatched =
        draw_overlapping_triangles(&(struct goldpipe_options){.isa = GOLDPIPE_ISA_BASELINE}, 1);
    for (enum goldpipe_isa isa = GOLDPIPE_ISA_BEST; isa <= GOLDPIPE_ISA_AVX512; isa++) {
        if (!goldpipe_isa_available(isa))
            continue;
        struct goldpipe_image batched = draw_overlapping_triangles(
            &(struct goldpipe_options){.isa = isa, .threads = 1 + 2 * isa}, 600);
        assert_true(memcmp(batched.pixels, unbatched.pixels, 4 * GX_EFB_WIDTH * GX_EFB_HEIGHT) ==
                    0);
        goldpipe_image_free(&batched);
    }
    goldpipe_image_free(&unbatched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shared_edges_are_covered_exactly_once),
        cmocka_unit_test(the_scissor_is_inclusive_and_its_offset_wraps),
        cmocka_unit_test(interpolation_matches_floating_point),
        cmocka_unit_test(the_reciprocal_has_26_bits),
        cmocka_unit_test(depth_is_sampled_at_the_center_and_wraps),
        cmocka_unit_test(frozen_depth_equals_that_of_the_last_triangle),
        cmocka_unit_test(a_large_coordinate_repeats_like_a_small_one),
        cmocka_unit_test(triangles_keep_their_order_where_the_scissor_wraps),
        cmocka_unit_test(the_bounding_box_grows_by_quads_that_pass),
        cmocka_unit_test(batches_threads_and_instruction_sets_change_no_byte),
    };
    return RUN_TABLE(edge_cases, check_edge) + cmocka_run_group_tests(tests, NULL, NULL);
}
