/* The SDK's helpers for vectors of three f32. An output may be one of the inputs. */
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

void sdk_VECAdd(const f32 *a, const f32 *b, f32 *v)
{
    vec3_add(a, b, v);
}

void sdk_VECSubtract(const f32 *a, const f32 *b, f32 *v)
{
    vec3_subtract(a, b, v);
}

void sdk_VECScale(const f32 *source, f32 *v, f32 scale)
{
    vec3_scale(source, v, scale);
}

f32 sdk_VECDotProduct(const f32 *a, const f32 *b)
{
    return vec3_dot(a, b);
}

void sdk_VECCrossProduct(const f32 *a, const f32 *b, f32 *v)
{
    vec3_cross(a, b, v);
}

f32 sdk_VECSquareMag(const f32 *v)
{
    return vec3_dot(v, v);
}

f32 sdk_VECMag(const f32 *v)
{
    return vec3_get_length(v);
}

/* Our choice: a zero vector stays zero. */
void sdk_VECNormalize(const f32 *source, f32 *v)
{
    const f32 length = sdk_VECMag(source);
    vec3_scale(source, v, f32_is_zero(length) ? F32_ONE : divide(F32_ONE, length));
}

f32 sdk_VECSquareDistance(const f32 *a, const f32 *b)
{
    f32 difference[3];
    vec3_subtract(a, b, difference);
    return sdk_VECSquareMag(difference);
}

f32 sdk_VECDistance(const f32 *a, const f32 *b)
{
    return f32_sqrt(sdk_VECSquareDistance(a, b));
}

static void negate_and_normalize(const f32 *source, f32 *v)
{
    vec3_scale(source, v, f32_negate(F32_ONE));
    sdk_VECNormalize(v, v);
}

/* a and b point towards a surface, and the result points away from it. */
void sdk_VECHalfAngle(const f32 *a, const f32 *b, f32 *v)
{
    f32 first[3];
    f32 second[3];
    negate_and_normalize(a, first);
    negate_and_normalize(b, second);
    vec3_add(first, second, v);
    sdk_VECNormalize(v, v);
}

void sdk_VECReflect(const f32 *source, const f32 *normal, f32 *v)
{
    f32 back[3];
    f32 unit[3];
    negate_and_normalize(source, back);
    sdk_VECNormalize(normal, unit);
    vec3_scale(unit, v, mul(F32_TWO, vec3_dot(back, unit)));
    vec3_subtract(v, back, v);
    sdk_VECNormalize(v, v);
}
