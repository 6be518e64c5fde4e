/* Scalar and three-component soft-float arithmetic for the helpers of both SDKs. Nothing here runs
 * per lane, so the scalar operations are compiled out of line to reduce code size. */
#ifndef SDK_ARITHMETIC_H
#define SDK_ARITHMETIC_H

#include "base/softfloat.h"

#define OUT_OF_LINE static __attribute__((noinline, unused))

OUT_OF_LINE f32 add(f32 a, f32 b)
{
    return f32_add(a, b);
}

OUT_OF_LINE f32 sub(f32 a, f32 b)
{
    return add(a, f32_negate(b));
}

OUT_OF_LINE f32 mul(f32 a, f32 b)
{
    return f32_mul(a, b);
}

OUT_OF_LINE f32 divide(f32 a, f32 b)
{
    return f32_div(a, b);
}

/* Vectors are arrays of three f32. `result` may alias an input. */
void vec3_add(const f32 *a, const f32 *b, f32 *result);
void vec3_subtract(const f32 *a, const f32 *b, f32 *result);
void vec3_scale(const f32 *v, f32 *result, f32 scale);
void vec3_cross(const f32 *a, const f32 *b, f32 *result);
f32 vec3_dot(const f32 *a, const f32 *b);
f32 vec3_get_length(const f32 *v);

#endif
