/* The pixel engine (alpha and depth tests, fog, blending, dither), and states that are not
 * modelled. */
#include <math.h>

#include "gx/pixel/efb.h"
#include "gx/pixel/fixture.h"

#define WHITE GRAY(255)

static void depth_functions_accept_their_outcomes(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    for (enum gx_compare func = GX_COMPARE_NEVER; func <= GX_COMPARE_ALWAYS; func++) {
        for (uint32_t outcome = 0; outcome < 3; outcome++) { /* less, equal, greater */
            const bool passes = bit(func, (int)outcome);
            SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
            fixture_fill(fixture, (struct vertex){.z = 1000}, 64, 2);
            SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, func, true);
            fixture_fill(fixture, (struct vertex){.z = 999 + outcome, .rgba = WHITE}, 64, 2);
            assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(255 * passes));
            assert_int_equal(fixture_read_depth(fixture, 63, 1), passes ? 999 + outcome : 1000);
        }
    }
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, false, GX_COMPARE_NEVER, true);
    fixture_fill(fixture, (struct vertex){.z = 5, .rgba = GRAY(7)}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(7));
    assert_int_equal(fixture_read_depth(fixture, 0, 0), 1001);
    fixture_destroy(fixture);
}

static void only_the_early_test_stores_an_alpha_rejected_depth(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    SET_BP(fixture, GX_BP_ALPHA_TEST, gx_alpha_test, 100, 200, GX_COMPARE_GREATER,
           GX_COMPARE_GREATER, GX_ALPHA_XOR);
    fixture_fill(fixture, (struct vertex){.z = 1, .rgba = RGBA(1, 1, 1, 101)}, 1, 1);
    fixture_fill(fixture, (struct vertex){.z = 2, .rgba = RGBA(2, 2, 2, 201)}, 1, 1);
    assert_int_equal(fixture_read_depth(fixture, 0, 0), 1);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, .early_depth = true);
    fixture_fill(fixture, (struct vertex){.z = 3, .rgba = RGBA(3, 3, 3, 100)}, 1, 1);
    assert_int_equal(fixture_read_depth(fixture, 0, 0), 3);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(1));
    fixture_destroy(fixture);
}

/* From the SDK's conversion routines. */
static const struct depth_case {
    const char *name;
    enum gx_depth_format format;
    uint32_t z, word, expanded;
} depth_cases[] = {
    {"linear", GX_DEPTH_LINEAR, 0xc12345, 0xc123, 0xc12300},
    {"near, no ones", GX_DEPTH_NEAR, 0x123456, 0x091a, 0x123400},
    {"near, two ones", GX_DEPTH_NEAR, 0xc12345, 0x8246, 0xc12300},
    {"near, at the limit", GX_DEPTH_NEAR, 0xfff123, 0xffe2, 0xfff100},
    {"mid, no ones", GX_DEPTH_MID, 0x123456, 0x048d, 0x123400},
    {"mid, two ones", GX_DEPTH_MID, 0xc12345, 0x4123, 0xc12300},
    {"mid, at the limit", GX_DEPTH_MID, 0xfff123, 0xff12, 0xfff120},
    {"far, no ones", GX_DEPTH_FAR, 0x123456, 0x0246, 0x123000},
    {"far, two ones", GX_DEPTH_FAR, 0xc12345, 0x2091, 0xc12200},
    {"far, at the limit", GX_DEPTH_FAR, 0xfff123, 0xc123, 0xfff123},
};

static void check_16_bit_depth(void **state)
{
    const struct depth_case *c = *state;
    const struct gx_pe_control control = {GX_EFB_RGB565, c->format};
    assert_int_equal(gx_encode_depth16(gx_get_depth_layout(control), c->z), c->word);

    struct fixture *fixture = fixture_create(NULL);
    fixture_write(fixture, GX_BP_PE_CONTROL, gx_pe_control_encode(control));
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    fixture_fill(fixture, (struct vertex){.z = c->expanded}, 1, 1);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_EQUAL, true);
    fixture_fill(fixture, (struct vertex){.z = c->z, .rgba = RGB(0x87, 0x83, 0x0f)}, 1, 1);
    assert_int_equal(fixture_read_depth(fixture, 0, 0), c->expanded);
    assert_int_equal(fixture_read_color(fixture, 0, 0), RGB(0x84, 0x82, 0x08));
    fixture_destroy(fixture);
}

static void a_depth_texture_adds_or_replaces(void **state)
{
    (void)state;
    static const uint32_t texels[] = {0x44, 0x4411, 0x112233};
    struct fixture *fixture = fixture_create(NULL);
    fixture_upload(fixture, TEXTURE_ADDRESS, (uint8_t[34]){0x44, 0x11, [32] = 0x22, 0x33}, 34);
    fixture_bind_texture(fixture, GX_TEXEL_RGBA8, 1, 1);
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS, true);
    SET_BP(fixture, GX_BP_ZTEX_BIAS, gx_depth_value, 0xffffff); /* -1, as the sum wraps */
    for (enum gx_ztex_width width = GX_ZTEX_8; width <= GX_ZTEX_24; width++) {
        for (enum gx_ztex_op op = GX_ZTEX_ADD; op <= GX_ZTEX_REPLACE; op++) {
            SET_BP(fixture, GX_BP_ZTEX_MODE, gx_ztex_mode, width, op);
            fixture_fill(fixture, (struct vertex){.z = 0x500}, 1, 1);
            assert_int_equal(fixture_read_depth(fixture, 0, 0),
                             texels[width] - 1 + (op == GX_ZTEX_ADD ? 0x500 : 0));
        }
    }
    fixture_destroy(fixture);
}

/* Black fog on white, so that the result is (255 x (256 - weight)) >> 8. */
static double measure_fog_weight(struct fixture *fixture, uint32_t x, double z)
{
    fixture_fill(fixture, (struct vertex){x, 0, z, .rgba = WHITE}, 1, 1);
    return (255 - (fixture_read_color(fixture, x, 0) & 255)) / 256.0;
}

static double compute_fog_curve(enum gx_fog_curve curve, double g)
{
    g = fmin(fmax(g, 0), 1);
    const double weights[] = {g, 1 - exp2(-8 * g), 1 - exp2(-8 * g * g), exp2(-8 * (1 - g)),
                              exp2(-8 * (1 - g) * (1 - g))};
    return fmin(weights[curve < GX_CURVE_EXP ? 0 : curve - GX_CURVE_EXP + 1], 255.0 / 256);
}

static void fog_matches_floating_point(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_FOG_B, gx_depth_value, 0x900000);
    SET_BP(fixture, GX_BP_FOG_SHIFT, gx_fog_shift, 1);
    for (uint32_t mode = 2; mode < 16; mode++) {
        const bool orthographic = mode % 2 == 1;
        SET_BP(fixture, GX_BP_FOG_A, gx_fog_a, orthographic ? 0x40000 : 0x3e800); /* 2 or 1/4 */
        SET_BP(fixture, GX_BP_FOG_MODE, gx_fog_mode, 0x3f000, orthographic, mode / 2); /* C = 1/2 */
        for (uint32_t z = 0; z <= GX_DEPTH_MAX; z += 0x3456) {
            const double e = orthographic ? z / 0x1p23 : 0x1p22 / (0x900000 - (z >> 1));
            assert_true(fabs(measure_fog_weight(fixture, 0, z) -
                             compute_fog_curve(mode / 2, e - 0.5)) < 0.65 / 256);
        }
    }
    fixture_destroy(fixture);
}

static void infinite_fog_depends_on_the_signs_of_a_and_c(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    for (uint32_t signs = 0; signs < 4; signs++) {
        SET_BP(fixture, GX_BP_FOG_A, gx_fog_a, 0x7f800 | signs % 2 << 19);
        SET_BP(fixture, GX_BP_FOG_MODE, gx_fog_mode, 0x7fc00 | signs / 2 << 19, false,
               GX_CURVE_LINEAR);
        assert_int_equal(256 * measure_fog_weight(fixture, 0, 1000), signs == 0 ? 255 : 0);
    }
    fixture_destroy(fixture);
}

static void the_range_table_scales_fog_by_column(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_FOG_A, gx_fog_a, 0x3f800);
    SET_BP(fixture, GX_BP_FOG_MODE, gx_fog_mode, 0, true, GX_CURVE_LINEAR);
    SET_BP(fixture, GX_BP_FOG_RANGE, gx_fog_range, GX_SCREEN_BIAS + 101, true);
    SET_BP(fixture, GX_BP_FOG_RANGE_TABLE, gx_fog_range_pair, 384, 512);
    SET_BP(fixture, GX_BP_FOG_RANGE_TABLE + 4, gx_fog_range_pair, 0, 768);

    static const uint32_t weights[][2] = {{100, 64}, {101, 64},  {117, 80}, {133, 96},
                                          {68, 96},  {165, 128}, {639, 192}};
    for (size_t i = 0; i < COUNT_OF(weights); i++)
        assert_int_equal(256 * measure_fog_weight(fixture, weights[i][0], 0x400000), weights[i][1]);
    fixture_destroy(fixture);
}

/* (200, 100, 0, 128) over (65, 130, 255, 195), in RGBA6. */
static const struct blend_case {
    const char *name;
    struct gx_blend mode;
    uint32_t result; /* before truncation to 6 bits */
} blend_cases[] = {
    {"source alpha", {true, .stored_factor = 5, 4}, RGBA(133, 114, 126, 161)},
    {"stored alpha", {true, .stored_factor = 7, 6}, RGBA(168, 107, 59, 143)},
    {"the other colour", {true, .stored_factor = 0, 2}, RGBA(50, 51, 0, 98)},
    {"sums saturate", {true, .stored_factor = 1, 1}, RGBA(255, 230, 255, 255)},
    {"subtraction ignores the factors", {true, .subtract = true}, RGBA(0, 30, 255, 67)},
    {"subtraction needs the blend bit", {.subtract = true}, RGBA(200, 100, 0, 128)},
    {"XOR", {.logic = true, .logic_op = 6}, RGBA(137, 230, 255, 67)},
    {"stored and not source", {.logic = true, .logic_op = 4}, RGBA(1, 130, 255, 67)},
    {"blending comes before logic", {true, true, .stored_factor = 1}, RGBA(65, 130, 255, 195)},
};

static void check_blend(void **state)
{
    const struct blend_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    fixture_fill(fixture, (struct vertex){.rgba = RGBA(65, 130, 255, 195)}, 1, 1);
    struct gx_blend mode = c->mode;
    mode.color_update = mode.alpha_update = true;
    fixture_write(fixture, GX_BP_BLEND, gx_blend_encode(mode));
    fixture_fill(fixture, (struct vertex){.rgba = RGBA(200, 100, 0, 128)}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 0, 0) & 0xfcfcfcfc, c->result & 0xfcfcfcfc);
    fixture_destroy(fixture);
}

static void constant_alpha_is_written_under_its_mask(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGBA6);
    fixture_fill(fixture, (struct vertex){.rgba = WHITE}, 1, 1);
    SET_BP(fixture, GX_BP_CONSTANT_ALPHA, gx_constant_alpha, 130, true);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .alpha_update = true);
    fixture_fill(fixture, (struct vertex){0}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 0, 0), RGBA(255, 255, 255, 130));
    fixture_destroy(fixture);
}

static void dither_follows_the_bayer_matrix(void **state)
{
    (void)state;
    static const uint32_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_PE_CONTROL, gx_pe_control, GX_EFB_RGB565);
    SET_BP(fixture, GX_BP_BLEND, gx_blend, .dither = true, .color_update = true);
    fixture_fill(fixture, (struct vertex){.rgba = RGB(3, 1, 255)}, 4, 4);
    for (uint32_t y = 0; y < 4; y++)
        for (uint32_t x = 0; x < 4; x++)
            assert_int_equal(fixture_read_color(fixture, x, y),
                             RGB(8 * (bayer[y][x] >= 10), 4 * (bayer[y][x] >= 12), 255));
    fixture_destroy(fixture);
}

/* Each case writes one register of a textured draw with mipmaps and a late depth test. */
static const struct unmodeled_case {
    const char *name;
    uint32_t address, value;
    const char *message; /* NULL if the draw does not depend on the register */
} unmodeled_cases[] = {
    {"flat shading without a color", GX_BP_GEN_MODE, 0x101, NULL},
    {"one field", GX_BP_FIELD_MASK, 1, NULL},
    {"field mode", GX_BP_FIELD_MODE, 1, NULL},
    {"a YUV EFB", GX_BP_PE_CONTROL, GX_EFB_Y8, "BP 0x43 (PE_CONTROL): EFB format 4"},
    {"depth format 4", GX_BP_PE_CONTROL, 0x22, "16-bit depth format 4"},
    {"anisotropy 3", GX_BP_TEX_MODE, 0x180040, "BP 0x80 (TEX_MODE[0]): anisotropy 3"},
    {"mip mode 3", GX_BP_TEX_MODE, 0x60, "mip mode 3"},
    {"texture format 7", GX_BP_TEX_IMAGE, 0x700000, "texture format 7"},
    {"a texture outside memory", GX_BP_TEX_ADDRESS, GX_MEM1_SIZE / 32 - 1, "outside memory"},
    {"cylindrical wrap", GX_BP_COORD_T, 0x20000, "BP 0x31 (COORD_T[0])"},
    {"a missing indirect stage", GX_BP_IND_COMMAND, 0x200, "indirect stage 0 is not enabled"},
    {"matrix kind 3", GX_BP_IND_COMMAND, 0x1a00, "matrix kind 3"},
    {"depth texture mode 3", GX_BP_ZTEX_MODE, 0xc, "BP 0xf5 (ZTEX_MODE)"},
    {"invalid bits in an unused map", GX_BP_TEX_IMAGE + 1, 0xffffff, NULL},
    {"invalid bits in an unused stage", GX_BP_IND_COMMAND + 1, 0xffffff, NULL},
    {"an unread raster source", GX_BP_TEV_ORDER, 0x140, NULL},
    {"anisotropy without mipmaps", GX_BP_TEX_MODE, 0x80000, NULL},
};

static void check_unmodeled(void **state)
{
    const struct unmodeled_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 8, 8);
    SET_BP(fixture, GX_BP_TEX_MODE, gx_tex_mode, .mip = GX_MIP_LINEAR);
    SET_BP(fixture, GX_BP_TEX_LOD, gx_tex_lod, 0, 16);
    fixture_write(fixture, c->address, c->value);
    fixture->env.variation.reading = READING_HIGH;
    SET_BP(fixture, GX_BP_ZMODE, gx_zmode, true, GX_COMPARE_ALWAYS);
    fixture_fill(fixture, (struct vertex){0}, 2, 2);
    assert_int_equal(fixture->env.has_undefined, c->message != NULL);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(c->message != NULL ? 255 : 0));
    assert_int_equal(fixture_read_color(fixture, 2, 0), GRAY(0));
    assert_contains(fixture->diagnostics.text, c->message != NULL ? c->message : "");
    fixture_destroy(fixture);
}

/* GXSetNumIndStages(0) without GXSetTevDirect leaves a stale indirect command. */
static void an_indirect_command_counts_only_if_a_texture_is_read_with_it(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_IND_COMMAND, gx_ind_command, .matrix = 1);
    fixture_fill(fixture, (struct vertex){.rgba = GRAY(77)}, 2, 2);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(77));

    fixture_set_stage_count(fixture, 2);
    fixture_write(fixture, GX_BP_TEV_ORDER, 0x040000); /* stage 1 has a texture */
    SET_BP(fixture, GX_BP_TEV_COLOR + 2, gx_tev_color, .d = GX_COLOR_IN_TEXTURE);
    assert_int_equal(fixture_try_draw(fixture, (struct vertex[3]){{0}}, 3), GOLDPIPE_OK);
    SET_BP(fixture, GX_BP_IND_COMMAND + 1, gx_ind_command, .add_previous = true);
    fixture->env.logger.strict = true;
    assert_int_equal(fixture_try_draw(fixture, (struct vertex[3]){{0}}, 3), GOLDPIPE_NOT_MODELLED);
    assert_contains(fixture->diagnostics.text,
                    "BP 0x10 (IND_COMMAND[0]): indirect stage 0 is not enabled");
    fixture_destroy(fixture);
}

/* Under the sanitizers, this checks random registers and extreme vertices for undefined
 * behavior. */
static void random_state_always_draws(void **state)
{
    (void)state;
    static const double extremes[] = {0, 1, -1, 3.3, 40, 1e-30, 1e5, -1e9, 1e38, INFINITY, NAN};
    struct fixture *fixture = fixture_create(NULL);
    uint64_t seed = 5;
    SET_BP(fixture, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor, 400, 420);
    for (int round = 0; round < 3000; round++) {
        for (uint32_t address = GX_BP_IND_MATRIX; address < GX_BP_MASK; address++) {
            uint32_t value = (uint32_t)test_random(&seed);
            if (address >= GX_BP_TEX_MODE && address < GX_BP_TEV_COLOR)
                value &= address % 32 / 4 == 2 ? 0xf07c1f : 0x207fff;
            if ((address < GX_BP_SCISSOR_TOP_LEFT || address > GX_BP_LINE_POINT) &&
                (address < GX_BP_FIELD_MASK || address >= GX_BP_TEX_MODE))
                fixture_write(fixture, address,
                              address / 16 == 3 ? value & 0xffff : value & 0xffffff);
        }
        fixture_write(fixture, GX_BP_PE_CONTROL, (uint32_t)test_random(&seed) & 0x5b);
        SET_BP(fixture, GX_BP_GEN_MODE, gx_gen_mode, 1, 1, .last_stage = (uint32_t)round % 3,
               .indirect_stages = 4, .z_freeze = round % 5 == 0, .multisample = round % 2 == 0);

        double v[7 * 6];
        for (size_t i = 0; i < COUNT_OF(v); i++)
            v[i] = extremes[test_random(&seed) % COUNT_OF(extremes)];
        struct vertex vertices[6];
        for (size_t i = 0; i < 6; i++)
            vertices[i] = (struct vertex){
                v[i],      v[6 + i],  v[12 + i], v[18 + i], (uint32_t)test_random(&seed),
                v[24 + i], v[30 + i], v[36 + i]};
        fixture->env.variation.reading = (enum reading)(round / 3 % 3);
        fixture_draw(fixture, vertices, 6);
    }
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(depth_functions_accept_their_outcomes),
        cmocka_unit_test(only_the_early_test_stores_an_alpha_rejected_depth),
        cmocka_unit_test(a_depth_texture_adds_or_replaces),
        cmocka_unit_test(fog_matches_floating_point),
        cmocka_unit_test(infinite_fog_depends_on_the_signs_of_a_and_c),
        cmocka_unit_test(the_range_table_scales_fog_by_column),
        cmocka_unit_test(constant_alpha_is_written_under_its_mask),
        cmocka_unit_test(dither_follows_the_bayer_matrix),
        cmocka_unit_test(an_indirect_command_counts_only_if_a_texture_is_read_with_it),
        cmocka_unit_test(random_state_always_draws),
    };
    return RUN_TABLE(depth_cases, check_16_bit_depth) + RUN_TABLE(blend_cases, check_blend) +
           RUN_TABLE(unmodeled_cases, check_unmodeled) + cmocka_run_group_tests(tests, NULL, NULL);
}
