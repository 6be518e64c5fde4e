/* The TEV and indirect texturing. The tables of the regular combiner, of the alpha comparison and
 * of the constants are what Dolphin's hwtests expect of a console. */
#include "gx/pixel/fixture.h"

enum { CPREV, APREV, C0, A0, C1, A1, C2, A2, ZERO = GX_COLOR_IN_ZERO };

static const struct combiner_case {
    const char *name;
    int32_t a, b, c;
    struct gx_tev_operation op;
    int32_t result, d;
} combiner_cases[] = {
    {"c = 255 is full weight", 0, 255, 255, {.clamp = true}, 255},
    {"c = 127", 0, 255, 127, {.clamp = true}, 127},
    {"c = 128", 0, 255, 128, {.clamp = true}, 128},
    {"a half rounds up", 0, 2, 64, {0}, 1},
    {"a half rounds down when subtracting", 0, 2, 64, {.subtract = true}, 0},
    {"1.5 rounds down when subtracting", 0, 6, 64, {.subtract = true}, -1},
    {"scale comes before rounding", 0, 3, 64, {.scale = GX_SCALE_4}, 3},
    {"halving has no rounding term", 0, 7, 64, {.scale = GX_SCALE_HALF}, 0},
    {"halving rounds down", 255, 0, 0, {.subtract = true, .scale = GX_SCALE_HALF}, -128},
    {"a = -1 is 255", -1, 0, 0, {0}, 255},
    {"a = 256 is 0", 256, 0, 0, {0}, 0},
    {"bias is scaled", 100, 200, 50, {GX_BIAS_SUB_HALF, .scale = GX_SCALE_2}, -17},
    {"a scaled bias is clamped", 100, 200, 50, {GX_BIAS_SUB_HALF, .clamp = true, GX_SCALE_2}, 0},
    {"unclamped saturates", 255, 0, 0, {GX_BIAS_ADD_HALF, .scale = GX_SCALE_4}, 1023},
    {"unclamped saturates at -1024",
     255,
     0,
     0,
     {GX_BIAS_SUB_HALF, true, .scale = GX_SCALE_4},
     -1024},
    {"d keeps 11 bits", 0, 0, 0, {0}, -1024, -1024},
    {"d = 1022 is preserved", 0, 0, 0, {0}, 1022, 1022},
    {"d alone is clamped", 0, 0, 0, {.clamp = true}, 255, 700},
};

/* One stage outputs the result's low 8 bits. Three more stages with scale 1/2 output bits 3..10. */
static void assert_combines(struct fixture *fixture, const struct combiner_case *c)
{
    const int32_t inputs[] = {c->d, c->a, c->b, c->c};
    for (uint32_t n = 0; n < 4; n++)
        fixture_set_register(fixture, n, false,
                             (int32_t[]){inputs[n], inputs[n], inputs[n], inputs[n]});
    const uint32_t op = gx_tev_operation_encode(c->op);
    fixture_write(fixture, GX_BP_TEV_COLOR,
                  op | gx_tev_color_encode((struct gx_tev_color){C0, C1, C2, CPREV}));
    fixture_write(fixture, GX_BP_TEV_ALPHA,
                  op | gx_tev_alpha_encode((struct gx_tev_alpha){.a = 1, 2, 3, 0}));
    fixture_set_stage_count(fixture, 1);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}), (uint8_t)c->result * 0x01010101U);

    for (uint32_t stage = 1; stage < 4; stage++)
        SET_BP(fixture, GX_BP_TEV_COLOR + 2 * stage, gx_tev_color, ZERO, ZERO, ZERO, CPREV,
               .scale = GX_SCALE_HALF);
    fixture_set_stage_count(fixture, 4);
    fixture_fill(fixture, (struct vertex){0}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY((uint8_t)(c->result >> 3)));
}

static void check_combiner(void **state)
{
    struct fixture *fixture = fixture_create(NULL);
    assert_combines(fixture, *state);
    fixture_destroy(fixture);
}

/* The formula in full-width arithmetic, which the 16-bit lanes must equal. */
static int32_t compute_combiner_result(const struct combiner_case *c)
{
    static const int32_t biases[] = {0, 128, -128};
    const int32_t k = (c->c & 255) + ((c->c & 255) >> 7);
    const bool halve = c->op.scale == GX_SCALE_HALF;
    const int32_t scale = halve ? 1 : 1 << c->op.scale;
    const int32_t rounding = halve ? 0 : c->op.subtract ? 127 : 128;
    const int32_t m = (((c->a & 255) * (256 - k) + (c->b & 255) * k) * scale + rounding) >> 8;
    const int32_t x = ((c->d + biases[c->op.bias]) * scale + (c->op.subtract ? -m : m)) >> halve;
    return c->op.clamp ? clamp_i32(x, 0, 255) : clamp_i32(x, -1024, 1023);
}

static void random_inputs_follow_the_formula(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    uint64_t seed = 1;
    for (int n = 0; n < 20000; n++) {
        const uint64_t r = test_random(&seed);
        struct combiner_case c = {
            .a = sign_extend((uint32_t)r, 11),
            .b = sign_extend((uint32_t)(r >> 11), 11),
            .c = sign_extend((uint32_t)(r >> 22), 11),
            .d = sign_extend((uint32_t)(r >> 33), 11),
            .op = {(r >> 44 & 255) % 3, bit(r, 52), bit(r, 53), r >> 54 & 3},
        };
        c.result = compute_combiner_result(&c);
        assert_combines(fixture, &c);
    }
    fixture_destroy(fixture);
}

/* c is 255 and d is 0. The alpha combiner's own a and b are the alphas. */
static const struct compare_case {
    const char *name;
    uint32_t width;
    bool equal;
    int32_t a[4], b[4];
    uint32_t result;
} compare_cases[] = {
    {"R8: alpha compares red", 0, false, {127, 0, 0, 255}, {127}, 0},
    {"R8: alpha passes if red is greater", 0, false, {128}, {127, 255, 255, 255}, 0xffffffff},
    {"R8 equal", 0, true, {5, 1}, {5 + 256, 2}, 0xffffffff},
    {"GR16: green is the high byte", 1, false, {0, 2}, {255, 1, 9}, 0xffffffff},
    {"GR16: red breaks a tie", 1, false, {3, 2, 9}, {4, 2}, 0},
    {"BGR24: blue is the high byte", 2, false, {255, 255, 1}, {0, 0, 2}, 0},
    {"BGR24 equal", 2, true, {1, 2, 3, 4}, {1, 2, 3, 5}, 0xffffffff},
    {"each component", 3, false, {2, 1, 2, 1}, {1, 1, 1, 2}, RGBA(255, 0, 255, 0)},
    {"each component equal", 3, true, {2, 1, 2, 7}, {1, 1, 1, 7}, RGBA(0, 255, 0, 255)},
};

static void check_compare(void **state)
{
    const struct compare_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_set_register(fixture, 1, false, c->a);
    fixture_set_register(fixture, 2, false, c->b);
    fixture_set_register(fixture, 3, false, (int32_t[]){255, 255, 255, 255});
    SET_BP(fixture, GX_BP_TEV_COLOR, gx_tev_color, C0, C1, C2, ZERO, GX_BIAS_COMPARE, c->equal,
           true, c->width);
    SET_BP(fixture, GX_BP_TEV_ALPHA, gx_tev_alpha, .a = 1, 2, 3, GX_ALPHA_IN_ZERO, GX_BIAS_COMPARE,
           c->equal, true, c->width);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}), c->result);
    fixture_destroy(fixture);
}

static void constants_are_selected(void **state)
{
    (void)state;
    static const uint32_t fixed[12] = {255, 223, 191, 159, 128, 96, 64, 32};
    struct fixture *fixture = fixture_create(NULL);
    for (int32_t k = 0; k < 4; k++) {
        fixture_set_register(fixture, (uint32_t)k, true,
                             (int32_t[]){10 + k, 20 + k, 30 + k, 40 + k});
        fixture_set_register(fixture, (uint32_t)k, false, (int32_t[]){99, 99, 99, 99});
    }
    SET_BP(fixture, GX_BP_TEV_COLOR, gx_tev_color, ZERO, ZERO, ZERO, GX_COLOR_IN_KONST);
    SET_BP(fixture, GX_BP_TEV_ALPHA, gx_tev_alpha, .a = 7, 7, 7, GX_ALPHA_IN_KONST);

    for (uint32_t selector = 0; selector < 32; selector++) {
        const uint32_t k = selector % 4;
        const uint32_t expected = selector < 12   ? fixed[selector] * 0x01010101
                                  : selector < 16 ? RGBA(10 + k, 20 + k, 30 + k, 0)
                                                  : (10 * (selector / 4 - 3) + k) * 0x01010101;
        SET_BP(fixture, GX_BP_TEV_SELECT, gx_tev_select, GX_R, GX_G, selector, selector);
        assert_int_equal(fixture_shade(fixture, (struct vertex){0}), expected);
    }
    SET_BP(fixture, GX_BP_TEV_COLOR, gx_tev_color, ZERO, ZERO, ZERO, GX_COLOR_IN_HALF);
    assert_int_equal(fixture_shade(fixture, (struct vertex){0}) & 0xffffff, 0x808080);
    fixture_destroy(fixture);
}

static void a_swap_table_permutes_the_raster_color(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    SET_BP(fixture, GX_BP_TEV_SELECT + 4, gx_tev_select, GX_A, GX_B);
    SET_BP(fixture, GX_BP_TEV_SELECT + 5, gx_tev_select, GX_B, GX_R);
    SET_BP(fixture, GX_BP_TEV_ALPHA, gx_tev_alpha, .raster_swap = 2, .a = 7, 7, 7,
           GX_ALPHA_IN_RASTER);
    assert_int_equal(fixture_shade(fixture, (struct vertex){.rgba = RGBA(1, 2, 3, 4)}),
                     RGBA(4, 3, 3, 1));
    fixture_destroy(fixture);
}

static void a_masked_write_keeps_the_other_bits(void **state)
{
    (void)state;
    struct fixture *fixture = fixture_create(NULL);
    fixture_write(fixture, GX_BP_FOG_COLOR, 0x123456);
    fixture_write(fixture, GX_BP_MASK, 0x00ff00);
    fixture_write(fixture, GX_BP_FOG_COLOR, 0xabcdef);
    assert_int_equal(gx_pixel_get_registers(fixture->pipeline)[GX_BP_FOG_COLOR], 0x12cd56);
    fixture_write(fixture, GX_BP_FOG_COLOR, 0xabcdef);
    assert_int_equal(gx_pixel_get_registers(fixture->pipeline)[GX_BP_FOG_COLOR], 0xabcdef);
    fixture_destroy(fixture);
}

/* Each texel of map 0 equals its column. Map 1 gives raw offsets of 0xa4, and the matrix
 * multiplies S by 1/2. Before the transform, s is 40.5. */
static const struct indirect_case {
    const char *name;
    struct gx_ind_command command;
    uint32_t column;
    int32_t exponent;
} indirect_cases[] = {
    {"8 bits", {.matrix = 1}, 40 + 82},
    {"8 bits with bias", {.bias = 1, .matrix = 1}, 40 + 18},
    {"5 bits with bias", {.format = 1, .bias = 1, .matrix = 1}, 51},
    {"3 bits, scaled up", {.format = 3, .matrix = 1}, 40 + 10, 2},
    {"scaled down", {.matrix = 1}, 61, -2},
    {"dynamic: s + s x 164 / 256", {.matrix = 1, .kind = GX_IND_DYNAMIC_S}, 66},
    {"wrap comes before the offset", {.matrix = 1, .wrap_s = 4}, 8 + 82},
    {"wrap acts without a matrix", {.wrap_s = 5}, 8},
    {"wrap 7 equals 6", {.matrix = 1, .wrap_s = 7}, 82},
};

static void check_indirect(void **state)
{
    const struct indirect_case *c = *state;
    struct fixture *fixture = fixture_create(NULL);
    uint8_t texels[33 * GX_LINE];
    for (uint32_t i = 0; i < sizeof texels; i++)
        texels[i] = (uint8_t)(i < 32 * GX_LINE ? i / GX_LINE * 8 + i % 8 : 0xa4);
    fixture_upload(fixture, TEXTURE_ADDRESS, texels, sizeof texels);
    fixture_bind_texture(fixture, GX_TEXEL_I8, 256, 4);
    SET_BP(fixture, GX_BP_TEX_IMAGE + 1, gx_tex_image, 7, 3, GX_TEXEL_I8);
    SET_BP(fixture, GX_BP_TEX_ADDRESS + 1, gx_bp_pointer, TEXTURE_ADDRESS / GX_LINE + 32);

    const uint32_t scale = (uint32_t)(c->exponent + 17);
    for (uint32_t k = 0; k < 3; k++)
        SET_BP(fixture, GX_BP_IND_MATRIX + k, gx_ind_column, k == 0 ? 512 : 0, 0, scale >> 2 * k);
    SET_BP(fixture, GX_BP_GEN_MODE, gx_gen_mode, .texgens = 1, .indirect_stages = 1);
    SET_BP(fixture, GX_BP_IND_ORDER, gx_ind_order, .map = 1);
    fixture_write(fixture, GX_BP_IND_COMMAND, gx_ind_command_encode(c->command));
    fixture_fill(fixture, (struct vertex){.s = 40.5}, 1, 1);
    assert_int_equal(fixture_read_color(fixture, 0, 0), GRAY(c->column));
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_inputs_follow_the_formula),
        cmocka_unit_test(constants_are_selected),
        cmocka_unit_test(a_swap_table_permutes_the_raster_color),
        cmocka_unit_test(a_masked_write_keeps_the_other_bits),
    };
    return RUN_TABLE(combiner_cases, check_combiner) + RUN_TABLE(compare_cases, check_compare) +
           RUN_TABLE(indirect_cases, check_indirect) + cmocka_run_group_tests(tests, NULL, NULL);
}
