/* The multiply-add of the projection. */
#ifndef GX_VERTEX_PROJECTION_H
#define GX_VERTEX_PROJECTION_H

#include "base/softfloat.h"

/* magnitude = significand x 2^(exponent - 127). The significand is u1.29 or 0, and its bit 0 is
 * set if lower bits were lost. */
struct gx_wide_float {
    int32_t exponent;
    uint32_t significand;
};

#define GX_WIDE_ZERO_EXPONENT (-256) /* below that of any product */

ALWAYS_INLINE struct gx_wide_float gx_multiply_wide(f32 a, f32 b)
{
    const uint64_t product = (uint64_t)f32_significand(a) * f32_significand(b); /* u2.46 */
    const uint32_t high = (uint32_t)(product >> 17);
    const uint32_t carry = high >> 30;
    const uint32_t lost = min_u32(((uint32_t)product & 0x1ffff) | (high & 1), 1);
    const int32_t exponent = f32_exponent(a) + f32_exponent(b) - 127 + (int32_t)carry;
    const bool is_zero = min_i32(f32_exponent(a), f32_exponent(b)) == 0;

    return (struct gx_wide_float){is_zero ? GX_WIDE_ZERO_EXPONENT : exponent,
                                  (high >> carry | lost) & ~F32_MASK(is_zero)};
}

ALWAYS_INLINE uint32_t gx_align_wide(struct gx_wide_float value, int32_t exponent)
{
    const int32_t shift = min_i32(exponent - value.exponent, 31);
    const uint32_t aligned = value.significand >> shift;
    return aligned | min_u32(value.significand - (aligned << shift), 1);
}

/* Rule:     a b + c, where the product keeps 30 bits. For x and y the sum rounds to nearest. For z
 *           it rounds to 25 bits and is then truncated, so its magnitude rounds up from 3/4 ulp.
 *           An infinite or NaN operand gives NaN.
 * Evidence: console (dolphin-emu/hwtests pull request 21), for z: in units of 2^-23, a quad is
 *           drawn 0.7498 beyond the near plane, and clipped 0.7549 beyond it or 0.1875 beyond the
 *           far plane. For x and y, the depth planes of gamecube-wii-tests need the wide product.
 *           The exact width and the rest are our choice. */
ALWAYS_INLINE f32 gx_project_coordinate(f32 a, f32 b, f32 c, bool is_depth)
{
    const struct gx_wide_float product = gx_multiply_wide(a, b);
    const struct gx_wide_float addend = {f32_is_zero(c) ? GX_WIDE_ZERO_EXPONENT : f32_exponent(c),
                                         f32_significand(c) << 6 & ~F32_MASK(f32_is_zero(c))};
    const int32_t exponent = max_i32(product.exponent, addend.exponent);
    const uint32_t subtract = (uint32_t)((int32_t)(a ^ b ^ c) >> 31);

    /* s2.29, with the sign of the product taken as positive. */
    const int32_t sum = (int32_t)(gx_align_wide(product, exponent) +
                                  (gx_align_wide(addend, exponent) ^ subtract) - subtract);
    const int32_t top = lane_log2(abs_i32(sum));
    const uint32_t m = abs_i32(sum) << (30 - top);
    const f32 magnitude =
        f32_round(min_i32(exponent + top - 29, 255), is_depth ? (m + 0x20) >> 7 << 7 : m);
    const f32 result = (((a ^ b ^ (uint32_t)sum) & F32_SIGN) | magnitude) & F32_MASK(sum != 0);
    return f32_is_finite(max_u32(max_u32(f32_abs(a), f32_abs(b)), f32_abs(c))) ? result : F32_NAN;
}

#endif
