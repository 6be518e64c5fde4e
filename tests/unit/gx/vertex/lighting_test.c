/* Lighting. The ambient table holds console results (dolphin-emu/hwtests); the other expected
 * values are derived from the formulas. */
#include "gx/vertex/fixture.h"

static const struct ambient_case {
    const char *name;
    uint32_t material, ambient;
    float expected;
} ambient_cases[] = {
    {"255 x 255", 255, 255, 255}, {"255 x 128", 255, 128, 128}, {"255 x 127", 255, 127, 126},
    {"255 x 1", 255, 1, 0},       {"1 x 254", 1, 254, 0},       {"1 x 255", 1, 255, 1},
    {"128 x 128", 128, 128, 64},  {"200 x 100", 200, 100, 78},
};

static void check_ambient(void **state)
{
    const struct ambient_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);

    put_xf(fixture, GX_XF_COLOR_CONTROL,
           gx_channel_control_encode((struct gx_channel_control){.lit = true}));
    put_xf(fixture, GX_XF_MATERIAL, c->material << 24);
    put_xf(fixture, GX_XF_AMBIENT, c->ambient << 24);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1));

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/color 0", c->expected, 0, 0);
    fixture_destroy(fixture);
}

#define UP                                                                                         \
    {                                                                                              \
        0, 0, 1                                                                                    \
    }
#define NONE GX_DIFFUSE_NONE
#define CLAMP GX_DIFFUSE_CLAMPED
#define PLAIN GX_ATTENUATION_NONE
#define SPOT GX_ATTENUATION_SPOT
#define SPECULAR GX_ATTENUATION_SPECULAR

/* Light 5 has the color 101 and lies 5 away, toward (0.6, 0, 0.8). The ambient value is 100 and
 * the material 255, so the result is the illumination, less 1 where that is 1..127. */
static const struct light_case {
    const char *name;
    enum rule rule;
    enum gx_diffuse diffuse;
    enum gx_attenuation attenuation;
    float expected, normal[3], angle[3], distance[3], direction[3];
} light_cases[] = {
    {"no diffuse function adds the color", NO_RULE, NONE, PLAIN, 201, {0, 0, -1}},
    {"80.8 rounds up", NO_RULE, CLAMP, PLAIN, 181, UP},
    {"a signed light subtracts", NO_RULE, GX_DIFFUSE_SIGNED, PLAIN, 19 - 1, {0, 0, -1}},
    {"a clamped light does not subtract", NO_RULE, CLAMP, PLAIN, 100 - 1, {0, 0, -1}},
    {"the normal is normalized", NO_RULE, CLAMP, PLAIN, 181, {0, 0, 0.5F}},
    {"normal-not-renormalised", RULE_NORMAL_NOT_RENORMALIZED, CLAMP, PLAIN, 140, {0, 0, 0.5F}},
    {"a zero normal leaves the ambient", NO_RULE, CLAMP, PLAIN, 100 - 1, {0}},
    {"zero-normal-nan", RULE_ZERO_NORMAL_NAN, CLAMP, PLAIN, 0, {0}},
    {"attenuation code 2 is none", NO_RULE, CLAMP, GX_ATTENUATION_NONE_2, 181, UP},
    {"a spot's angle: 0.1 + 0.5 c + c c = 1.14",
     NO_RULE,
     NONE,
     SPOT,
     215,
     UP,
     {0.1F, 0.5F, 1},
     {1},
     UP},
    {"its distance: 1 + 0.1 d + 0.06 d d = 3",
     NO_RULE,
     NONE,
     SPOT,
     134,
     UP,
     {1},
     {1, 0.1F, 0.06F},
     UP},
    {"it multiplies the diffuse factor", NO_RULE, CLAMP, SPOT, 140, UP, {1}, {2}, UP},
    {"behind a spot c is 0", NO_RULE, NONE, SPOT, 100 - 1, UP, {0, 0, 1}, {1}, {0, 0, -1}},
    {"a negative numerator is 0", NO_RULE, NONE, SPOT, 100 - 1, UP, {-1}, {1}, UP},
    {"attenuation may exceed 1; the sum saturates", NO_RULE, NONE, SPOT, 255, UP, {1e30F}, {1}, UP},
    {"a zero denominator gives 1", NO_RULE, NONE, SPOT, 201, UP, {7}, {0}, UP},
    {"attenuation-ignored", RULE_ATTENUATION_IGNORED, CLAMP, SPOT, 181, UP, {1}, {2}, UP},
    {"specular: c c / (2 - c c) = 0.36 / 1.64",
     NO_RULE,
     NONE,
     SPECULAR,
     122 - 1,
     UP,
     {0, 0, 1},
     {2, 0, -1},
     {0.8F, 0, 0.6F}},
    {"no highlight faces away from the light",
     NO_RULE,
     NONE,
     SPECULAR,
     100 - 1,
     {0, 0, -1},
     {0, 0, 1},
     {1},
     {0, 0, -1}},
    {"dolphin-specular-normalized",
     RULE_DOLPHIN_SPECULAR_NORMALIZED,
     CLAMP,
     SPECULAR,
     181,
     UP,
     {1},
     {4},
     UP},
};

static void put_light(struct fixture *fixture, const struct light_case *c)
{
    const uint32_t light = GX_XF_LIGHTS + 5 * GX_LIGHT_WORDS;
    const uint32_t control = gx_channel_control_encode((struct gx_channel_control){
        .lit = true, .lights_high = 2, .diffuse = c->diffuse, .attenuation = c->attenuation});

    put_xf(fixture, GX_XF_COLOR_CONTROL, control);
    put_xf(fixture, GX_XF_ALPHA_CONTROL, control);
    put_xf(fixture, GX_XF_MATERIAL, WHITE);
    put_xf(fixture, GX_XF_AMBIENT, 0x64646464);
    put_xf(fixture, light + GX_LIGHT_COLOR, 0x65656565);
    put_xf_floats(fixture, light + GX_LIGHT_ANGLE, c->angle, 3);
    put_xf_floats(fixture, light + GX_LIGHT_DISTANCE, c->distance, 3);
    put_xf_floats(fixture, light + GX_LIGHT_POSITION, FLOATS(3, 0, 3));
    put_xf_floats(fixture, light + GX_LIGHT_DIRECTION, c->direction, 3);
    put_float_format(fixture, 1, false, 0);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1));
    put_floats(fixture, c->normal, 3);
}

static void check_light(void **state)
{
    const struct light_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);

    fixture_enable_rule(fixture, c->rule);
    put_light(fixture, c);
    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/color 0", c->expected, c->expected, c->expected, c->expected);
    fixture_destroy(fixture);
}

static void latched_normal_uses_the_current_matrix(void **state)
{
    (void)state;
    for (int latched = 0; latched < 2; latched++) {
        struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
        fixture_enable_rule(fixture, latched ? NO_RULE : RULE_NORMAL_NOT_LATCHED);
        put_light(fixture, &(struct light_case){.diffuse = CLAMP, .normal = UP});
        put_xf_floats(fixture, GX_XF_NORMAL_MATRICES, FLOATS(0, 0, 1, 0, 1, 0, 1, 0, 0));
        put_float_format(fixture, 0, false, 0);
        put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
        put_floats(fixture, FLOATS(0, 0, -1));

        assert_runs(fixture);
        assert_traced(fixture, "vertex 1/color 0", latched ? 161 : 99);
        fixture_destroy(fixture);
    }
}

static void alpha_has_its_own_control(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);
    (void)state;

    put_light(fixture, &(struct light_case){.diffuse = CLAMP, .normal = UP});
    put_xf(fixture, GX_XF_ALPHA_CONTROL,
           gx_channel_control_encode((struct gx_channel_control){
               .lit = true, .ambient_from_vertex = true, .lights_high = 2}));
    put_float_format(fixture, 0, true, 0);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1));
    put_word(fixture, 40);

    assert_runs(fixture);
    assert_traced(fixture, "vertex 1/color 0", 181, 181, 181, 141);
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(latched_normal_uses_the_current_matrix),
        cmocka_unit_test(alpha_has_its_own_control),
    };
    return RUN_TABLE(ambient_cases, check_ambient) + RUN_TABLE(light_cases, check_light) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
