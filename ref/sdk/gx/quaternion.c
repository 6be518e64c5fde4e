/* The SDK's helpers for quaternions (x, y, z, w). Inputs arrive as copies, so they never overlap an
 * output. */
#include "base/trig.h"
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define W 3

void sdk_QUATAdd(const f32 *a, const f32 *b, f32 *q)
{
    vec3_add(a, b, q);
    q[W] = add(a[W], b[W]);
}

void sdk_QUATSubtract(const f32 *a, const f32 *b, f32 *q)
{
    vec3_subtract(a, b, q);
    q[W] = sub(a[W], b[W]);
}

void sdk_QUATScale(const f32 *source, f32 *q, f32 scale)
{
    vec3_scale(source, q, scale);
    q[W] = mul(source[W], scale);
}

f32 sdk_QUATDotProduct(const f32 *a, const f32 *b)
{
    return add(vec3_dot(a, b), mul(a[W], b[W]));
}

/* (a, s) (b, t) = (a x b + s b + t a, s t - a . b) */
void sdk_QUATMultiply(const f32 *a, const f32 *b, f32 *q)
{
    vec3_cross(a, b, q);
    for (int i = 0; i < W; i++)
        q[i] = add(q[i], add(mul(a[W], b[i]), mul(b[W], a[i])));
    q[W] = sub(mul(a[W], b[W]), vec3_dot(a, b));
}

/* A zero quaternion stays zero. */
static void divide_unless_zero(const f32 *source, f32 *q, f32 divisor)
{
    sdk_QUATScale(source, q, f32_is_zero(divisor) ? F32_ONE : divide(F32_ONE, divisor));
}

void sdk_QUATNormalize(const f32 *source, f32 *q)
{
    divide_unless_zero(source, q, f32_sqrt(sdk_QUATDotProduct(source, source)));
}

void sdk_QUATInverse(const f32 *source, f32 *q)
{
    divide_unless_zero(source, q, sdk_QUATDotProduct(source, source));
    vec3_scale(q, q, f32_negate(F32_ONE));
}

void sdk_QUATRotAxisRad(f32 *q, const f32 *axis, f32 radians)
{
    const f32 half_angle = mul(radians, F32_HALF);
    sdk_VECNormalize(axis, q);
    vec3_scale(q, q, f32_sin(half_angle));
    q[W] = f32_cos(half_angle);
}

/* The symmetric matrix 4 q q^T is linear in the rotation `m`. Each of its rows is a multiple of q,
 * and the row with the largest diagonal element is the most precise. As in the SDK, the row of w
 * is preferred while the trace is positive. */
void sdk_QUATMtx(f32 *q, const f32 *m)
{
    const f32 trace = add(add(m[0], m[5]), m[10]);
    f32 outer[4][4];
    int best = 0;
    outer[W][W] = add(F32_ONE, trace);
    for (int i = 0; i < W; i++) {
        const int j = (i + 1) % W;
        const int k = (i + 2) % W;
        outer[i][i] = add(sub(F32_ONE, trace), mul(F32_TWO, m[5 * i]));
        outer[j][k] = outer[k][j] = add(m[4 * j + k], m[4 * k + j]);
        outer[i][W] = outer[W][i] = sub(m[4 * k + j], m[4 * j + k]);
        best = f32_less(outer[best][best], outer[i][i]) ? i : best;
    }
    sdk_QUATNormalize(outer[f32_less(F32_ZERO, trace) ? W : best], q);
}
