/* Texture coordinate generation. Expected values are derived from the formulas. */
#include "gx/vertex/fixture.h"

#include <math.h>

/* Words of XF 0x1040. */
#define TEX0_2X4 0x280
#define TEX0_3X4 0x282
#define POS_3X4 0x006
#define NRM_3X4 0x086
#define BINRM_2X4 0x184
#define BUMP0_FROM_0 0x290
#define SRTG_COLOR0 0x120
#define SRTG_COLOR1 0x130

#define ROW_S 1, 0, 0, 0
#define ROW_T 0, 1, 0, 0
#define ROW_Q 0, 0, 1, 0
#define IDENTITY                                                                                   \
    {                                                                                              \
        ROW_S, ROW_T, ROW_Q                                                                        \
    }
#define THIRD_COLUMN                                                                               \
    {                                                                                              \
        1, 0, 0.25F, 0, 0, 1, 0, 0.5F                                                              \
    }
#define Q_IS(q)                                                                                    \
    {                                                                                              \
        ROW_S, ROW_T, 0, 0, 0, q                                                                   \
    }

/* The vertex has a position of (0.25, 0.5, -0.75) and one texcoord. With `nbt` it also has the
 * vectors (0, 3, 4), (5, 6, 7) and (8, 9, 10). */
static const struct regular_case {
    const char *name;
    enum rule rule;
    uint32_t texgen;
    float tex[2], first[12], post[12], expected[3];
    bool normalize, nbt, dual_off;
} regular_cases[] = {
    {"a texcoord enters as (s, t, 1, 1)",
     NO_RULE,
     TEX0_2X4,
     {0.5F, 0.5F},
     THIRD_COLUMN,
     IDENTITY,
     {0.75F, 1, 1}},
    {"documented: as (s, t, 0, 1)",
     RULE_TEXGEN_INPUT_AB01,
     TEX0_2X4,
     {0.5F, 0.5F},
     THIRD_COLUMN,
     IDENTITY,
     {0.5F, 1, 1}},
    {"MTX3x4 of a texcoord has q = 1",
     NO_RULE,
     TEX0_3X4,
     {0.5F, 0.25F},
     IDENTITY,
     IDENTITY,
     {0.5F, 0.25F, 1}},
    {"ABC1 of a texcoord has C = 1",
     NO_RULE,
     TEX0_3X4 | 4,
     {0.5F, 0.25F},
     IDENTITY,
     IDENTITY,
     {0.5F, 0.25F, 1}},
    {"an absent texcoord is zero", NO_RULE, TEX0_3X4 + 0x80, {9, 9}, IDENTITY, IDENTITY, {0, 0, 1}},
    {"MTX2x4 normalizes with its q",
     NO_RULE,
     TEX0_2X4,
     {2, 2},
     IDENTITY,
     Q_IS(1),
     {2 / 3.0F, 2 / 3.0F, 1},
     true},
    {"the fast path does not normalize",
     RULE_TEXGEN_FAST_PATH,
     TEX0_2X4,
     {2, 2},
     IDENTITY,
     Q_IS(1),
     {2, 2, 1},
     true},
    {"the fast path keeps q = 1",
     RULE_TEXGEN_FAST_PATH,
     TEX0_2X4,
     {1, 1},
     IDENTITY,
     Q_IS(2),
     {1, 1, 1}},
    {"a normal ends the fast path",
     RULE_TEXGEN_FAST_PATH,
     TEX0_2X4,
     {1, 1},
     IDENTITY,
     Q_IS(2),
     {1, 1, 2},
     .nbt = true},
    {"MTX3x4 has no fast path",
     RULE_TEXGEN_FAST_PATH,
     TEX0_3X4,
     {1, 1},
     IDENTITY,
     Q_IS(2),
     {1, 1, 2}},
    {"fast-path-on-3x4", RULE_FAST_PATH_ON_3X4, TEX0_3X4, {1, 1}, IDENTITY, Q_IS(2), {1, 1, 1}},
    {"the post matrix gives MTX2x4 a q",
     NO_RULE,
     TEX0_2X4,
     {0.5F, 0.5F},
     IDENTITY,
     Q_IS(2),
     {0.5F, 0.5F, 2}},
    {"post-q-ignored-2x4",
     RULE_POST_Q_IGNORED_2X4,
     TEX0_2X4,
     {0.5F, 0.5F},
     IDENTITY,
     Q_IS(2),
     {0.5F, 0.5F, 1}},
    {"post-matrix-ignored",
     RULE_POST_MATRIX_IGNORED,
     TEX0_3X4,
     {1, 1},
     Q_IS(3),
     Q_IS(2),
     {1, 1, 3}},
    {"normalize-ignored",
     RULE_NORMALIZE_IGNORED,
     TEX0_2X4,
     {2, 2},
     IDENTITY,
     IDENTITY,
     {2, 2, 1},
     true},
    {"texgen-q-dropped", RULE_TEXGEN_Q_DROPPED, TEX0_3X4, {1, 1}, Q_IS(3), IDENTITY, {1, 1, 1}},
    {"XF 0x1012 gates the second pass",
     NO_RULE,
     TEX0_2X4,
     {2, 2},
     IDENTITY,
     Q_IS(5),
     {2, 2, 1},
     true,
     .dual_off = true},
    {"q = 0 halves and clamps", NO_RULE, TEX0_3X4, {3, -0.5F}, Q_IS(0), IDENTITY, {1, -0.25F, 0}},
    {"q-zero-unhandled",
     RULE_Q_ZERO_UNHANDLED,
     TEX0_3X4,
     {3, -0.5F},
     Q_IS(0),
     IDENTITY,
     {3, -0.5F, 0}},
    {"q = 0 is tested last", NO_RULE, TEX0_3X4, {3, -0.5F}, Q_IS(0), Q_IS(1), {3, -0.5F, 1}},
    {"q-zero-before-post",
     RULE_Q_ZERO_BEFORE_POST,
     TEX0_3X4,
     {3, -0.5F},
     Q_IS(0),
     Q_IS(1),
     {1, -0.25F, 1}},
    {"a NaN acts as 1", NO_RULE, TEX0_2X4, {NAN, 0.5F}, IDENTITY, IDENTITY, {1, 0.5F, 1}},
    {"a zero vector stays zero", NO_RULE, TEX0_3X4, {0, 0}, Q_IS(0), Q_IS(1), {0, 0, 1}, true},
    {"a position keeps its z", NO_RULE, POS_3X4, {0}, IDENTITY, IDENTITY, {0.25F, 0.5F, -0.75F}},
    {"AB11 replaces z", NO_RULE, POS_3X4 & ~4U, {0}, IDENTITY, IDENTITY, {0.25F, 0.5F, 1}},
    {"texgen-input-form-ignored",
     RULE_TEXGEN_INPUT_FORM_IGNORED,
     POS_3X4 & ~4U,
     {0},
     IDENTITY,
     IDENTITY,
     {0.25F, 0.5F, -0.75F}},
    {"a normal is read raw", NO_RULE, NRM_3X4, {0}, IDENTITY, IDENTITY, {0, 3, 4}, .nbt = true},
    {"texgen-source-eye-space",
     RULE_TEXGEN_SOURCE_EYE_SPACE,
     NRM_3X4,
     {0},
     IDENTITY,
     IDENTITY,
     {0, 0.6F, 0.8F},
     .nbt = true},
    {"the binormal is the second vector",
     NO_RULE,
     BINRM_2X4,
     {0},
     IDENTITY,
     IDENTITY,
     {5, 6, 1},
     .nbt = true},
    {"the tangent is the third",
     NO_RULE,
     BINRM_2X4 + 0x80,
     {0},
     IDENTITY,
     IDENTITY,
     {8, 9, 1},
     .nbt = true},
};

static void check_regular(void **state)
{
    const struct regular_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);

    fixture_enable_rule(fixture, c->rule);
    put_counts(fixture, 1, 1, GX_CULLS_NONE);
    put_xf(fixture, GX_XF_TEXGEN, c->texgen);
    put_xf(fixture, GX_XF_POST_TEXGEN,
           gx_post_texgen_encode((struct gx_post_texgen){3, c->normalize}));
    put_xf(fixture, GX_XF_DUAL_TEXTURE, !c->dual_off);
    put_xf_floats(fixture, GX_XF_MATRICES + 4 * IDENTITY_ROW, c->first, 12);
    put_xf_floats(fixture, GX_XF_POST_MATRICES + 4 * 3, c->post, 12);
    put_float_format(fixture, c->nbt ? 3 : 0, false, 1);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0.25F, 0.5F, -0.75F));
    if (c->nbt)
        put_floats(fixture, FLOATS(0, 3, 4, 5, 6, 7, 8, 9, 10));
    put_floats(fixture, c->tex, 2);

    assert_runs(fixture);
    check_traced(fixture, "vertex 0/texcoord 0", c->expected, 3);
    fixture_destroy(fixture);
}

/* Texgen 0 gives (1, 2, 4) from the texcoord (0.5, 0.5). Light 2 lies toward (0.6, 0.8, 0) and
 * light 0 toward (0, 0, 1). The basis is x, y, z, and the normal matrix divides by 8. Vertex 1 has
 * no NBT of its own. */
static const struct bump_case {
    const char *name;
    enum rule rule;
    int vertex;
    float expected[3];
} bump_cases[] = {
    {"the normal matrix scales the offsets", NO_RULE, 0, {1.075F, 2.1F, 4}},
    {"bump-basis-normalised", RULE_BUMP_BASIS_NORMALIZED, 0, {1.6F, 2.8F, 4}},
    {"bump-q-one", RULE_BUMP_Q_ONE, 0, {1.075F, 2.1F, 1}},
    {"bump-st-swapped", RULE_BUMP_ST_SWAPPED, 0, {1.1F, 2.075F, 4}},
    {"bump-handedness", RULE_BUMP_HANDEDNESS, 0, {1.075F, 1.9F, 4}},
    {"bump-tangent-from-cross", RULE_BUMP_TANGENT_FROM_CROSS, 0, {1.075F, 1.9F, 4}},
    {"bump-basis-position-matrix", RULE_BUMP_BASIS_POSITION_MATRIX, 0, {1.6F, 2.8F, 4}},
    {"the basis carries over", NO_RULE, 1, {1.075F, 2.1F, 4}},
    {"bump-basis-not-latched", RULE_BUMP_BASIS_NOT_LATCHED, 1, {1, 2, 4}},
    {"bump-uses-source-row", RULE_BUMP_USES_SOURCE_ROW, 1, {0.575F, 0.6F, 1}},
    {"bump-light-zero-when-latched", RULE_BUMP_LIGHT_ZERO_WHEN_LATCHED, 1, {1, 2, 4}},
};

static struct fixture *run_bump_scene(enum rule rule, float tangent_y)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);

    fixture_enable_rule(fixture, rule);
    put_counts(fixture, 1, 2, GX_CULLS_NONE);
    put_xf(fixture, GX_XF_TEXGEN, TEX0_3X4);
    put_xf(fixture, GX_XF_TEXGEN + 1, BUMP0_FROM_0 | 2 << 15);
    put_xf_floats(fixture, GX_XF_MATRICES + 4 * IDENTITY_ROW,
                  FLOATS(2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 4));
    put_xf_floats(fixture, GX_XF_NORMAL_MATRICES, FLOATS(0.125F, 0, 0, 0, 0.125F, 0, 0, 0, 0.125F));
    put_xf_floats(fixture, GX_XF_LIGHTS + GX_LIGHT_POSITION, FLOATS(0, 0, 5));
    put_xf_floats(fixture, GX_XF_LIGHTS + 2 * GX_LIGHT_WORDS + GX_LIGHT_POSITION, FLOATS(3, 4, -1));
    put_float_format(fixture, 3, false, 1);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1, 0, 0, 1, 1, 0, 0, 0, tangent_y, 0, 0.5F, 0.5F));
    put_float_format(fixture, 1, false, 1);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1, 0, 0, 1, 0.5F, 0.5F));
    assert_runs(fixture);
    return fixture;
}

static void check_bump(void **state)
{
    const struct bump_case *c = *state;
    struct fixture *fixture = run_bump_scene(c->rule, 1);

    check_traced(fixture, c->vertex == 0 ? "vertex 0/texcoord 1" : "vertex 1/texcoord 1",
                 c->expected, 3);
    fixture_destroy(fixture);
}

static void trace_reports_a_mirrored_basis(void **state)
{
    struct fixture *right = run_bump_scene(NO_RULE, 1);
    struct fixture *left = run_bump_scene(RULE_BUMP_Q_ONE, -1);
    struct fixture *rebuilt = run_bump_scene(RULE_BUMP_TANGENT_FROM_CROSS, 1);
    (void)state;

    assert_trace_contains(right, "vertex 0/texgen 1/basis handedness: right-handed");
    assert_trace_contains(left, "vertex 0/texgen 1/basis handedness: left-handed");
    assert_trace_contains(left, "vertex 0/texgen 1/normal matrix handedness: right-handed");
    assert_trace_contains(right, "vertex 0/texgen 1/rule: not bump-q-one");
    assert_trace_contains(left, "vertex 0/texgen 1/rule: bump-q-one");
    assert_traced(left, "vertex 0/texgen 1/light direction", 0.6F, 0.8F, 0);
    assert_traced(left, "vertex 0/texgen 1/ds", 0.075F);
    assert_traced(left, "vertex 0/texgen 1/dt", -0.1F);
    assert_trace_contains(right, "vertex 0/texgen 1/eye basis handedness: right-handed");
    assert_trace_contains(rebuilt, "vertex 0/texgen 1/basis handedness: right-handed");
    assert_trace_contains(rebuilt, "vertex 0/texgen 1/eye basis handedness: left-handed");
    fixture_destroy(rebuilt);
    fixture_destroy(right);
    fixture_destroy(left);
}

/* The vertex color is (255, 255, 51). Channel 0 lights it with an ambient (127, 255, 255), and
 * channel 1 is the constant (10, 20, 30). The channel count is 0. */
static const struct srtg_case {
    const char *name;
    enum rule rule;
    float s, t;
} srtg_cases[] = {
    {"SRTG reads the lit 8-bit color", NO_RULE, 126 / 255.0F, 1},
    {"srtg-unlit", RULE_SRTG_UNLIT, 1, 1},
    {"srtg-wrong-channel", RULE_SRTG_WRONG_CHANNEL, 10 / 255.0F, 20 / 255.0F},
    {"srtg-needs-channel-count", RULE_SRTG_NEEDS_CHANNEL_COUNT, 1, 1},
    {"srtg-green-blue-joined", RULE_SRTG_GREEN_BLUE_JOINED, 126 / 255.0F, 0xff33 / 65535.0F},
};

static void check_srtg(void **state)
{
    const struct srtg_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_VERTEX);

    fixture_enable_rule(fixture, c->rule);
    put_counts(fixture, 0, 1, GX_CULLS_NONE);
    put_bp(fixture, GX_BP_TEV_ORDER,
           gx_tev_order_encode((struct gx_tev_order){.raster = GX_RASTER_ZERO}));
    put_xf(fixture, GX_XF_TEXGEN, SRTG_COLOR0);
    put_xf(fixture, GX_XF_COLOR_CONTROL, 3);
    put_xf(fixture, GX_XF_AMBIENT, 0x7fffffff);
    put_xf(fixture, GX_XF_COLOR_CONTROL + 1, 0);
    put_xf(fixture, GX_XF_MATERIAL + 1, 0x0a141eff);
    put_float_format(fixture, 0, true, 0);
    put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
    put_floats(fixture, FLOATS(0, 0, -1));
    put_word(fixture, 0xffff33ff);

    assert_runs(fixture);
    assert_traced(fixture, "vertex 0/texcoord 0", c->s, c->t, 1);
    fixture_destroy(fixture);
}

static const struct order_case {
    const char *name;
    uint32_t count, texgens[5];
    const char *assertion; /* or NULL */
} order_cases[] = {
    {"regular, bump, SRTG is in order",
     4,
     {TEX0_2X4, BUMP0_FROM_0, SRTG_COLOR0, SRTG_COLOR1},
     NULL},
    {"regular after bump",
     3,
     {TEX0_2X4, BUMP0_FROM_0, TEX0_2X4},
     "texgen 2 (regular) is out of order"},
    {"bump after SRTG",
     3,
     {TEX0_2X4, SRTG_COLOR0, BUMP0_FROM_0},
     "texgen 2 (bump) is out of order"},
    {"a fourth bump",
     5,
     {TEX0_2X4, BUMP0_FROM_0, BUMP0_FROM_0, BUMP0_FROM_0, BUMP0_FROM_0},
     "a fourth bump"},
    {"a bump from a bump",
     3,
     {TEX0_2X4, BUMP0_FROM_0, BUMP0_FROM_0 | 1 << 12},
     "is not a regular texgen"},
    {"a bump from itself", 1, {BUMP0_FROM_0}, "is not generated before it"},
    {"the first SRTG from COLOR1", 1, {SRTG_COLOR1}, "must read COLOR0"},
    {"COLOR0 twice", 2, {SRTG_COLOR0, SRTG_COLOR0}, "a second SRTG from COLOR0"},
};

static void check_order(void **state)
{
    const struct order_case *c = *state;

    for (int strict = 0; strict < 2; strict++) {
        struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
        fixture->env.logger.strict = strict;
        put_xf(fixture, GX_XF_COLOR_CONTROL, 0); /* the vertex has no color */
        put_xf(fixture, GX_XF_ALPHA_CONTROL, 0);
        put_counts(fixture, 1, c->count, GX_CULLS_NONE);
        for (uint32_t n = 0; n < c->count; n++)
            put_xf(fixture, GX_XF_TEXGEN + n, c->texgens[n]);
        put_draw(fixture, GX_PRIMITIVE_POINTS, 1);
        put_floats(fixture, FLOATS(0, 0, -1));

        assert_int_equal(fixture_run(fixture),
                         strict && c->assertion != NULL ? GOLDPIPE_BAD_INPUT : GOLDPIPE_OK);
        if (c->assertion != NULL)
            assert_contains(fixture->diagnostics.text, c->assertion);
        else
            assert_string_equal(fixture->diagnostics.text, "");
        fixture_destroy(fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(trace_reports_a_mirrored_basis)};
    return RUN_TABLE(regular_cases, check_regular) + RUN_TABLE(bump_cases, check_bump) +
           RUN_TABLE(srtg_cases, check_srtg) + RUN_TABLE(order_cases, check_order) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
