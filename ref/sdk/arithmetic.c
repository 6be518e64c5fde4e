#include "sdk/arithmetic.h"

#include <string.h>

void vec3_add(const f32 *a, const f32 *b, f32 *result)
{
    for (int i = 0; i < 3; i++)
        result[i] = add(a[i], b[i]);
}

void vec3_subtract(const f32 *a, const f32 *b, f32 *result)
{
    for (int i = 0; i < 3; i++)
        result[i] = sub(a[i], b[i]);
}

void vec3_scale(const f32 *v, f32 *result, f32 scale)
{
    for (int i = 0; i < 3; i++)
        result[i] = mul(v[i], scale);
}

f32 vec3_dot(const f32 *a, const f32 *b)
{
    return add(add(mul(a[0], b[0]), mul(a[1], b[1])), mul(a[2], b[2]));
}

void vec3_cross(const f32 *a, const f32 *b, f32 *result)
{
    f32 cross[3];
    for (int i = 0; i < 3; i++)
        cross[i] = sub(mul(a[(i + 1) % 3], b[(i + 2) % 3]), mul(a[(i + 2) % 3], b[(i + 1) % 3]));
    memcpy(result, cross, sizeof cross);
}

f32 vec3_get_length(const f32 *v)
{
    return f32_sqrt(vec3_dot(v, v));
}
