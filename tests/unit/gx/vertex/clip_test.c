/* Assembly, clipping, culling, lines and points. The first two tables hold console results (the
 * gxtest programs of dolphin-emu/hwtests). */
#include "gx/vertex/fixture.h"

#include <math.h>

#define STEP_PAST_1 0x1.000002p0F

/* The viewport is x = 100..150, y = 0..50, and the probes are at y = 25. A vertex is x, y and -z,
 * from the top left, clockwise. */
#define QUAD(left, z0, z1, z2, z3)                                                                 \
    4,                                                                                             \
    {                                                                                              \
        {left, 1, z0}, {1, 1, z1}, {1, -1, z2},                                                    \
        {                                                                                          \
            left, -1, z3                                                                           \
        }                                                                                          \
    }
#define FLAT(left, z) QUAD(left, z, z, z, z)
static const struct clip_case {
    const char *name;
    uint32_t count;
    float positions[4][3];
    bool clipping_off;
    uint32_t x;
    bool drawn;
} clip_cases[] = {
    {"the base quad", FLAT(-1, 1), false, 149, true},
    {"the viewport does not clip", FLAT(-1.8F, 1), false, 99, true},
    {"drawing reaches x = -2", FLAT(-2.5F, 1), false, 75, true},
    {"a triangle past two sides",
     3,
     {{-2.5F, 1, 1}, {2.5F, 1, 1}, {-2.5F, -1, 1}},
     false,
     75,
     true},
    {"beyond Z = 1", FLAT(-1, 1.1F), false, 149, false},
    {"beyond Z = 1, clipping off", FLAT(-1, 1.1F), true, 149, false},
    {"before Z = 0", FLAT(-1, -0.00001F), false, 149, false},
    {"before Z = 0, clipping off", FLAT(-1, -0.00001F), true, 149, false},
    {"one vertex beyond leaves no area", QUAD(-1, 1.5F, 1, 1, 1), false, 149, false},
    {"one vertex beyond, clipping off", QUAD(-1, 1.5F, 1, 1, 1), true, 149, true},
    {"three vertices far beyond, clipping off", QUAD(-1, 65537, 65537, 1, 65537), true, 149, true},

    /* gxtest expects these two to be drawn, but marks them as not working. Pull request 21 measured
     * the limit at 3/4 of this step. */
    {"one step past Z = 1", FLAT(-1, STEP_PAST_1), false, 149, false},
    {"one step past Z = 1, clipping off", FLAT(-1, STEP_PAST_1), true, 149, false},

    /* Our choices. */
    {"the guard band ends at x = -2", FLAT(-2.5F, 1), false, 74, false},
    {"clipping off disables the guard band", FLAT(-2.5F, 1), true, 74, true},
    {"a quad from x = -1e6 is drawn", FLAT(-1e6F, 1), true, 3, true},
    {"the far plane keeps the near side", QUAD(-1, 0.5F, -0.5F, -0.5F, 0.5F), false, 124, true},
    {"the far plane clips the far side", QUAD(-1, 0.5F, -0.5F, -0.5F, 0.5F), false, 125, false},
    {"a NaN drops its triangles", QUAD(-1, NAN, 1, 1, 1), false, 149, false},
};

static void check_clip(void **state)
{
    const struct clip_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    put_viewport(fixture, 100, 0, 50, 50);
    put_xf(fixture, GX_XF_CLIP_DISABLE, c->clipping_off);
    put_draw(fixture, GX_PRIMITIVE_QUADS, c->count);
    for (uint32_t n = 0; n < c->count; n++)
        put_floats(fixture, FLOATS(c->positions[n][0], c->positions[n][1], -c->positions[n][2]));

    assert_runs(fixture);
    assert_int_equal(fixture_read_pixel(fixture, c->x, 25), c->drawn ? 0xffffff : 0);
    fixture_destroy(fixture);
}

#define SUBPIXEL 0x1p-15F

/* A quad from clip x = left to right, under an x scale and offset. */
static const struct edge_case {
    const char *name;
    float scale, offset, left, right;
    uint32_t x;
    bool covered;
} edge_cases[] = {
    {"an edge just before 7/12", 50, 392 + 19114 * SUBPIXEL, 0, 1, 50, true},
    {"an edge just after 7/12", 50, 392 + 19115 * SUBPIXEL, 0, 1, 50, false},
    {"a sliver that ends before 7/12", 2e-5F, 342 + 19114 * SUBPIXEL, -1, 1, 0, false},
    {"a sliver across 7/12", 2e-5F, 342 + 19115 * SUBPIXEL, -1, 1, 0, true},
    {"a sliver that starts after 7/12", 2e-5F, 342 + 19116 * SUBPIXEL, -1, 1, 0, false},
    {"a quad in the guard band that touches the viewport", 50, 492, -2, -1, 75, true},
};

static void check_edge(void **state)
{
    const struct edge_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    put_xf(fixture, GX_XF_VIEWPORT, float_to_bits(c->scale));
    put_xf(fixture, GX_XF_VIEWPORT + 3, float_to_bits(c->offset));
    put_draw(fixture, GX_PRIMITIVE_QUADS, 4);
    put_floats(fixture, FLOATS(c->left, 1, -1, c->right, 1, -1, c->right, -1, -1, c->left, -1, -1));

    assert_runs(fixture);
    assert_int_equal(fixture_read_pixel(fixture, c->x, 25), c->covered ? 0xffffff : 0);
    fixture_destroy(fixture);
}

#define CLOCKWISE                                                                                  \
    {                                                                                              \
        0, 0, -1, 0, 1, -1, 1, 0, -1                                                               \
    }
#define COUNTERCLOCKWISE                                                                           \
    {                                                                                              \
        0, 0, -1, 1, 0, -1, 0, 1, -1                                                               \
    }

static const struct result_case {
    const char *name;
    enum rule rule;
    enum gx_cull cull;
    float positions[9];
    const char *result, *detail;
} result_cases[] = {
    {"clockwise is the front", NO_RULE, GX_CULLS_BACK, CLOCKWISE, "drawn", "facing: front"},
    {"a back face is culled", NO_RULE, GX_CULLS_BACK, COUNTERCLOCKWISE, "culled", "facing: back"},
    {"a front face is culled", NO_RULE, GX_CULLS_FRONT, CLOCKWISE, "culled", "cull mode: 2 FRONT"},
    {"both are culled", NO_RULE, GX_CULLS_BOTH, COUNTERCLOCKWISE, "culled", "cull mode: 3 BOTH"},
    {"cull-reversed", RULE_CULL_REVERSED, GX_CULLS_BACK, CLOCKWISE, "culled", "facing: front"},
    {"past the viewport only",
     NO_RULE,
     GX_CULLS_NONE,
     {0, 0, -1, 0, 1, -1, 1.5F, 0, -1},
     "drawn",
     "corner 2/outside the view volume: right"},
    {"past the guard band",
     NO_RULE,
     GX_CULLS_BACK,
     {0, 0, -1, 0, 1, -1, 3, 0, -1},
     "clipped",
     "corner 2/past the right guard band by: 1\n"},
    {"past the near plane",
     NO_RULE,
     GX_CULLS_NONE,
     {0, 0, -2, 0, 1, -0.5F, 1, 0, -0.5F},
     "clipped",
     "pieces: 2"},
    {"clipped, then culled",
     NO_RULE,
     GX_CULLS_FRONT,
     {0, 0, -1, 0, 1, -1, 3, 0, -1},
     "culled",
     "cut by: right"},
    {"wholly above",
     NO_RULE,
     GX_CULLS_NONE,
     {0, 1.1F, -1, 0, 1.5F, -1, 1, 1.1F, -1},
     "dropped",
     "wholly outside: top"},
    {"infinite",
     NO_RULE,
     GX_CULLS_NONE,
     {INFINITY, 0, -1, 0, 1, -1, 1, 0, -1},
     "dropped",
     "infinite or NaN"},
};

/* The traced path and the fast path must agree. */
static void check_result(void **state)
{
    const struct result_case *c = *state;
    const bool visible = strcmp(c->result, "drawn") == 0 || strcmp(c->result, "clipped") == 0;
    char line[64];

    (void)snprintf(line, sizeof line, "triangle 0/verdict: %s\n", c->result);
    for (int traced = 0; traced < 2; traced++) {
        struct fixture *fixture =
            fixture_create(traced ? GOLDPIPE_TRACE_TRIANGLE : GOLDPIPE_TRACE_NOTHING);
        fixture_enable_rule(fixture, c->rule);
        put_counts(fixture, 1, 0, c->cull);
        put_draw(fixture, GX_PRIMITIVE_TRIANGLES, 3);
        put_floats(fixture, c->positions, 9);

        assert_runs(fixture);
        assert_int_equal(fixture_hash_image(fixture) != 0, visible);
        if (traced) {
            assert_trace_contains(fixture, line);
            assert_trace_contains(fixture, c->detail);
        }
        fixture_destroy(fixture);
    }
}

/* The traced pixel is (x, 40), at clip y = 0.19. `result` is NULL if no triangle group is expected.
 */
static const struct missed_case {
    const char *name;
    enum gx_cull cull;
    float positions[9];
    uint32_t x;
    const char *result;
} missed_cases[] = {
    {"a culled triangle over the pixel",
     GX_CULLS_BOTH,
     {0, 0, -1, 0, 1, -1, 1, 0, -1},
     60,
     "culled"},
    {"a culled triangle beside the pixel", GX_CULLS_BOTH, {0, 0, -1, 0, 1, -1, 1, 0, -1}, 49, NULL},
    {"a triangle beyond the far plane", GX_CULLS_NONE, {0, 0, 1, 1, 0, 1, 0, 1, 1}, 60, "rejected"},
    {"the part that was clipped away",
     GX_CULLS_NONE,
     {0, 0, -0.5F, 0, 1, -0.5F, 1, 0, 0.5F},
     80,
     "clipped"},
    {"the part that remains", GX_CULLS_NONE, {0, 0, -0.5F, 0, 1, -0.5F, 1, 0, 0.5F}, 70, NULL},
};

static void check_missed(void **state)
{
    const struct missed_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_PIXEL);
    char line[80];

    fixture->trace.x = c->x;
    fixture->trace.y = 40;
    put_counts(fixture, 1, 0, c->cull);
    put_draw(fixture, GX_PRIMITIVE_TRIANGLES, 3);
    put_floats(fixture, c->positions, 9);
    assert_runs(fixture);
    if (c->result != NULL) {
        (void)snprintf(line, sizeof line, "triangle 0/result: not drawn: the triangle was %s",
                       c->result);
        assert_trace_contains(fixture, line);
    } else {
        assert_null(strstr(fixture->trace_text.data, "triangle 0/"));
        if (c->cull == GX_CULLS_NONE)
            assert_traced(fixture, "fragment/vertices", 0, 1, 2);
    }
    fixture_destroy(fixture);
}

/* Draws of 1,003 vertices take more than one job. */
static const struct assembly_case {
    const char *name;
    enum gx_primitive primitive;
    int triangle, indices[3], count;
} assembly_cases[] = {
    {"a quad's second half", GX_PRIMITIVE_QUADS, 401, {800, 802, 803}, 501},
    {"three left over from quads", GX_PRIMITIVE_QUADS_2, 500, {1000, 1001, 1002}, 501},
    {"triangles", GX_PRIMITIVE_TRIANGLES, 333, {999, 1000, 1001}, 334},
    {"an even triangle of a strip", GX_PRIMITIVE_STRIP, 766, {766, 767, 768}, 1001},
    {"an odd triangle of a strip", GX_PRIMITIVE_STRIP, 767, {767, 769, 768}, 1001},
    {"a fan", GX_PRIMITIVE_FAN, 766, {0, 767, 768}, 1001},
};

static void check_assembly(void **state)
{
    const struct assembly_case *c = *state;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_TRIANGLE);
    char name[64];

    put_draw(fixture, c->primitive, 1003);
    for (int n = 0; n < 1003; n++)
        put_floats(fixture, FLOATS((float)n, 5, -1));
    assert_runs(fixture);

    for (int k = 0; k < 3; k++) {
        (void)snprintf(name, sizeof name, "triangle %d/corner %d/vertex", c->triangle, k);
        assert_traced(fixture, name, (float)c->indices[k]);
        (void)snprintf(name, sizeof name, "triangle %d/corner %d/clip", c->triangle, k);
        assert_traced(fixture, name, (float)c->indices[k]);
    }
    for (int n = c->count - 1; n <= c->count; n++) {
        (void)snprintf(name, sizeof name, "triangle %d/", n);
        assert_int_equal(strstr(fixture->trace_text.data, name) != NULL, n < c->count);
    }
    fixture_destroy(fixture);
}

static void clipping_interpolates_colors_linearly(void **state)
{
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);
    (void)state;

    /* Red is 20 (x + 5), so 100.2 at the sample of column 50. */
    put_float_format(fixture, 0, true, 0);
    put_draw(fixture, GX_PRIMITIVE_QUADS, 4);
    for (int n = 0; n < 4; n++) {
        const bool right = n == 1 || n == 2;
        put_floats(fixture, FLOATS(right ? 5 : -5, n < 2 ? 1 : -1, -1));
        put_word(fixture, right ? 200U << 24 : 0);
    }
    assert_runs(fixture);
    assert_int_equal(fixture_read_pixel(fixture, 50, 50), 100 << 16);
    fixture_destroy(fixture);
}

/* Lines are 4 pixels wide and points 6, and both faces are culled. The box is inclusive. */
static const struct sprite_case {
    const char *name;
    enum gx_primitive primitive;
    uint32_t count;
    float vertices[6];
    struct goldpipe_gx_box box;
    bool half_aspect;
} sprite_cases[] = {
    {"a point", GX_PRIMITIVE_POINTS, 1, {0, 0, -1}, {47, 52, 47, 52}},
    {"a horizontal line", GX_PRIMITIVE_LINES, 2, {-0.5F, 0, -1, 0.5F, 0, -1}, {25, 74, 48, 51}},
    {"a vertical line", GX_PRIMITIVE_LINE_STRIP, 2, {0, -0.5F, -1, 0, 0.5F, -1}, {48, 51, 25, 74}},
    {"a half-aspect line",
     GX_PRIMITIVE_LINES,
     2,
     {-0.5F, 0, -1, 0.5F, 0, -1},
     {25, 74, 49, 50},
     true},
    {"a line is clipped at the guard band",
     GX_PRIMITIVE_LINES,
     2,
     {9, 0, -1, 0, 0, -1},
     {50, 149, 48, 51}},
    {"a line is clipped at the far plane",
     GX_PRIMITIVE_LINES,
     2,
     {-0.5F, 0, -1, 0.5F, 0, 1},
     {25, 49, 48, 51}},
};

static void check_sprite(void **state)
{
    const struct sprite_case *c = *state;
    const struct goldpipe_gx_box b = c->box;
    struct fixture *fixture = fixture_create(GOLDPIPE_TRACE_NOTHING);

    put_counts(fixture, 1, 0, GX_CULLS_BOTH);
    put_bp(fixture, GX_BP_LINE_POINT,
           gx_line_point_encode((struct gx_line_point){24, 36, .half_aspect = c->half_aspect}));
    put_draw(fixture, c->primitive, c->count);
    put_floats(fixture, c->vertices, 3 * c->count);

    assert_runs(fixture);
    assert_true(fixture_read_pixel(fixture, b.left, b.top) != 0 &&
                fixture_read_pixel(fixture, b.right, b.bottom) != 0);
    assert_true(fixture_read_pixel(fixture, b.left - 1, b.top) == 0 &&
                fixture_read_pixel(fixture, b.left, b.top - 1) == 0);
    assert_true(fixture_read_pixel(fixture, b.right + 1, b.bottom) == 0 &&
                fixture_read_pixel(fixture, b.right, b.bottom + 1) == 0);
    fixture_destroy(fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(clipping_interpolates_colors_linearly)};
    return RUN_TABLE(clip_cases, check_clip) + RUN_TABLE(edge_cases, check_edge) +
           RUN_TABLE(missed_cases, check_missed) + RUN_TABLE(result_cases, check_result) +
           RUN_TABLE(assembly_cases, check_assembly) + RUN_TABLE(sprite_cases, check_sprite) +
           cmocka_run_group_tests(tests, NULL, NULL);
}
