/* The vertex data of the GXDraw* shapes. vectors/gx/primitive/shapes.vec tests their images. */
#include "sdk/gx/fixture.h"

/* The floats of the first draw's first vertex. */
static void assert_first_vertex(struct fixture *fixture, size_t draw_size, const float *values,
                                size_t count)
{
    const uint8_t *cursor =
        (const uint8_t *)fixture->stream.data + fixture->stream.size - draw_size;
    for (size_t i = 0; i < count; i++)
        assert_float_equal(to_float(load_be32(cursor + 4 * i)), values[i], 1e-6);
    assert_string_equal(fixture->diagnostics.text, "");
}

static void cube_basis_follows_s_and_t(void **state)
{
    struct fixture *fixture = *state;
    const float h = 0.57735026F;
    const float first[] = {-h, h, -h, -1, 0, 0, 0, 0, -1, 0, 1, 0, 1, 1};
    CALL(fixture, GXSetVtxDesc, {SDK_VA_NBT}, {SDK_INDEX8});
    CALL(fixture, GXSetVtxDesc, {SDK_VA_TEX0}, {SDK_INDEX16});
    assert_int_equal(CALL(fixture, GXDrawCube, {0}), GOLDPIPE_OK);
    assert_first_vertex(fixture, 24 * sizeof first, first, COUNT_OF(first));
}

static void sphere_starts_on_second_ring(void **state)
{
    struct fixture *fixture = *state;
    const float first[] = {0, 0, -1, 0, 0, -1, 0, 1};
    CALL(fixture, GXSetVtxDesc, {SDK_VA_TEX0}, {SDK_DIRECT});
    assert_int_equal(CALL(fixture, GXDrawSphere, {1}, {3}), GOLDPIPE_OK);
    assert_first_vertex(fixture, 8 * sizeof first, first, COUNT_OF(first));
}

static void descriptor_and_format_are_restored(void **state)
{
    struct fixture *fixture = *state;
    uint32_t before[COUNT_OF(fixture->cp)];
    CALL(fixture, GXSetVtxDesc, {SDK_VA_CLR0}, {SDK_INDEX8});
    CALL(fixture, GXSetVtxAttrFmt, {3}, {SDK_VA_POS}, {SDK_POS_XY}, {SDK_S16}, {4});
    CALL(fixture, GXFlush, {0});
    apply_stream(fixture);
    memcpy(before, fixture->cp, sizeof before);
    memset(fixture->cp, 0, sizeof fixture->cp);

    CALL(fixture, GXDrawDodeca, {0});
    fixture->applied_size = fixture->stream.size;
    CALL(fixture, GXFlush, {0});
    apply_stream(fixture);
    assert_int_equal(fixture->cp[GX_CP_VCD_LOW], before[GX_CP_VCD_LOW]);
    assert_int_equal(fixture->cp[GX_CP_VAT_A + 3], before[GX_CP_VAT_A + 3]);
}

static void invalid_counts_draw_nothing(void **state)
{
    struct fixture *fixture = *state;
    CALL(fixture, GXDrawCylinder, {100});
    CALL(fixture, GXDrawTorus, {F32_HALF}, {4}, {0});
    assert_non_null(strstr(fixture->diagnostics.text, "steps is 0"));
    assert_int_equal(CALL(fixture, GXDrawSphere1, {8}), GOLDPIPE_LIMIT);
    assert_int_equal(fixture->stream.size, fixture->applied_size);
}

/* Each draw of a polyhedron has a 3-byte header, and then positions and normals. */
enum { VERTEX_SIZE = 24, TRIANGLE_SIZE = 3 + 3 * VERTEX_SIZE, PENTAGON_SIZE = 3 + 5 * VERTEX_SIZE };

static double read_coordinate(const uint8_t *draw, size_t vertex, size_t axis)
{
    return (double)to_float(load_be32(draw + 3 + vertex * VERTEX_SIZE + 4 * (axis % 3)));
}

/* With vertices on a unit cube, an edge has the length 1 / phi, whose square is 2 - phi. */
static void dodecahedron_edges_are_equal(void **state)
{
    struct fixture *fixture = *state;
    assert_int_equal(CALL(fixture, GXDrawDodeca, {0}), GOLDPIPE_OK);
    const uint8_t *end = (const uint8_t *)fixture->stream.data + fixture->stream.size;
    for (const uint8_t *draw = end - 12 * PENTAGON_SIZE; draw < end; draw += PENTAGON_SIZE) {
        for (size_t vertex = 0; vertex < 5; vertex++) {
            double square = 0;
            for (size_t axis = 0; axis < 3; axis++) {
                const double difference = read_coordinate(draw, vertex, axis) -
                                          read_coordinate(draw, (vertex + 1) % 5, axis);
                square += difference * difference;
            }
            assert_float_equal(square, 0.381966011, 2e-7);
        }
    }
}

/* A missing, repeated or counterclockwise triangle would change the signed volume. One subdivision
 * of the unit icosahedron has the volume 3.658712: 20 triangles of sides 0.618034, and 60 of sides
 * 0.618034, 0.546533 and 0.546533. */
static void subdivided_icosahedron_has_expected_volume(void **state)
{
    struct fixture *fixture = *state;
    assert_int_equal(CALL(fixture, GXDrawSphere1, {1}), GOLDPIPE_OK);
    const uint8_t *end = (const uint8_t *)fixture->stream.data + fixture->stream.size;
    double determinant_sum = 0;
    for (const uint8_t *draw = end - 80 * TRIANGLE_SIZE; draw < end; draw += TRIANGLE_SIZE)
        for (size_t i = 0; i < 3; i++)
            determinant_sum += read_coordinate(draw, 0, i) *
                               (read_coordinate(draw, 1, i + 1) * read_coordinate(draw, 2, i + 2) -
                                read_coordinate(draw, 1, i + 2) * read_coordinate(draw, 2, i + 1));
    assert_float_equal(determinant_sum, (-6 * 3.658712), 2e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(cube_basis_follows_s_and_t),
        FIXTURE_TEST(sphere_starts_on_second_ring),
        FIXTURE_TEST(descriptor_and_format_are_restored),
        FIXTURE_TEST(dodecahedron_edges_are_equal),
        FIXTURE_TEST(subdivided_icosahedron_has_expected_volume),
        FIXTURE_TEST(invalid_counts_draw_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
