/* The matrix and light helpers, tested by the properties of their results. */
#include "sdk/gx/fixture.h"

#define VEC(x, y, z) ((const f32[]){to_f32(x), to_f32(y), to_f32(z)})

static void assert_near(const f32 *v, double x, double y, double z)
{
    assert_float_equal(to_float(v[0]), x, 2e-5);
    assert_float_equal(to_float(v[1]), y, 2e-5);
    assert_float_equal(to_float(v[2]), z, 2e-5);
}

static void assert_maps(const f32 *m, const f32 *point, double x, double y, double z)
{
    f32 v[3];
    sdk_MTXMultVec(m, point, v);
    assert_near(v, x, y, z);
}

static void rotations_are_counterclockwise(void **state)
{
    (void)state;
    f32 m[12];
    sdk_MTXRotDeg(m, 0, to_f32(90));
    assert_maps(m, VEC(1, 2, 3), 1, -3, 2);
    sdk_MTXRotDeg(m, 1, to_f32(90));
    assert_maps(m, VEC(1, 2, 3), 3, 2, -1);
    sdk_MTXRotDeg(m, 2, to_f32(90));
    assert_maps(m, VEC(1, 2, 3), -2, 1, 3);
    sdk_MTXRotAxisDeg(m, VEC(2, 2, 2), to_f32(120));
    assert_maps(m, VEC(1, 2, 3), 3, 1, 2);
    sdk_MTXQuat(m, (const f32[]){F32_ONE, F32_ONE, F32_ONE, F32_ONE});
    assert_maps(m, VEC(1, 2, 3), 3, 1, 2);
}

static void products_and_inverses_map_points(void **state)
{
    (void)state;
    f32 a[12];
    f32 b[12];
    f32 c[12];
    sdk_MTXRotDeg(a, 2, to_f32(90));
    sdk_MTXTransApply(a, b, to_f32(1), to_f32(2), to_f32(3));
    sdk_MTXApplyScale(b, a, to_f32(2), to_f32(4), to_f32(8));
    assert_maps(a, VEC(1, 1, 1), -3, 4, 11);
    assert_int_equal(sdk_MTXInverse(a, c), 1);
    assert_maps(c, VEC(-3, 4, 11), 1, 1, 1);
    assert_int_equal(sdk_MTXInvXpose(a, c), 1);
    assert_maps(c, VEC(1, 1, 1), -0.25, 0.5, 0.125);
    sdk_MTXScale(a, to_f32(1), to_f32(0), to_f32(1));
    assert_int_equal(sdk_MTXInverse(a, c), 0);

    sdk_MTXReflect(a, VEC(0, 2, 0), VEC(0, 1, 0));
    assert_maps(a, VEC(1, 5, 3), 1, -1, 3);
    sdk_MTXLookAt(a, VEC(5, 0, 0), VEC(0, 1, 0), VEC(0, 0, 0));
    assert_maps(a, VEC(1, 2, 3), -3, 2, -4);
}

static void projections_map_near_plane_to_minus_w(void **state)
{
    (void)state;
    f32 m[16];
    sdk_MTXOrtho(m, to_f32(0), to_f32(64), to_f32(0), to_f32(128), to_f32(1), to_f32(5));
    assert_maps(m, VEC(0, 0, -1), -1, 1, -1);
    assert_maps(m, VEC(128, 64, -5), 1, -1, 0);
    sdk_MTXFrustum(m, to_f32(3), to_f32(1), to_f32(-1), to_f32(5), to_f32(2), to_f32(10));
    assert_maps(m, VEC(5, 1, -2), 2, -2, -2);
    sdk_MTXPerspective(m, to_f32(90), to_f32(2), to_f32(1), to_f32(3));
    assert_maps(m, VEC(6, 3, -3), 3, 3, 0);
    assert_int_equal(m[14], to_f32(-1));

    sdk_MTXLightPerspective(m, to_f32(90), to_f32(1), F32_HALF, to_f32(-0.5), F32_HALF, F32_HALF);
    assert_maps(m, VEC(4, 4, -4), 4, 0, 4);
    sdk_MTXLightOrtho(m, to_f32(4), to_f32(0), to_f32(0), to_f32(8), F32_HALF, F32_HALF, F32_HALF,
                      F32_HALF);
    assert_maps(m, VEC(8, 1, 9), 1, 0.25, 1);
    sdk_MTXLightFrustum(m, to_f32(3), to_f32(1), to_f32(0), to_f32(4), to_f32(2), F32_HALF,
                        F32_HALF, F32_HALF, F32_HALF);
    assert_maps(m, VEC(4, 1, -2), 2, 0, 2);
}

static void project_returns_screen_coordinates(void **state)
{
    (void)state;
    f32 m[12];
    f32 projected[3];
    sdk_MTXIdentity(m);
    sdk_GXProject(to_f32(1), to_f32(1), to_f32(-2), m,
                  (const f32[]){0, F32_ONE, 0, F32_ONE, 0, to_f32(-0.5), to_f32(-1.5)},
                  (const f32[]){to_f32(10), to_f32(20), to_f32(100), to_f32(40), 0, F32_ONE},
                  &projected[0], &projected[1], &projected[2]);
    assert_near(projected, 85, 30, 0.75);
}

static void light_helpers_compute_coefficients(void **state)
{
    (void)state;
    static const double spots[][3] = {{1, 0, 0},   {-500, 1000, 0}, {-1, 2, 0}, {0, -1, 2},
                                      {-3, 8, -4}, {-8, 24, -16},   {-1, 8, -8}};
    uint32_t light[16];
    for (uint32_t i = 0; i < COUNT_OF(spots); i++) {
        sdk_GXInitLightSpot(NULL, light, to_f32(60), i);
        assert_near(&light[4], spots[i][0], spots[i][1], spots[i][2]);
    }
    sdk_GXInitLightSpot(NULL, light, to_f32(91), SDK_SP_COS);
    assert_near(&light[4], 1, 0, 0);
    sdk_GXInitLightDistAttn(NULL, light, to_f32(2), to_f32(0.25), SDK_DA_MEDIUM);
    assert_near(&light[7], 1, 0.75, 0.375);
    sdk_GXInitSpecularDir(NULL, light, to_f32(0.96), 0, to_f32(-0.28));
    assert_near(&light[13], -0.6, 0, 0.8);
    assert_float_equal(to_float(light[10]) / 1e18F, -0.96, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_are_counterclockwise),
        cmocka_unit_test(products_and_inverses_map_points),
        cmocka_unit_test(projections_map_near_plane_to_minus_w),
        cmocka_unit_test(project_returns_screen_coordinates),
        cmocka_unit_test(light_helpers_compute_coefficients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
