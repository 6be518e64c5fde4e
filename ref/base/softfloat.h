/* IEEE binary32 arithmetic on integers, without branches, so that lane loops vectorise.
 * Rule:     each operation rounds once, to nearest with ties to even. Denormals, coming in or
 *           going out, are zeros of their sign. Every NaN result is F32_NAN.
 * Evidence: our choice. GX's transform registers hold binary32; its rounding is unknown. */
#ifndef BASE_SOFTFLOAT_H
#define BASE_SOFTFLOAT_H

#include "base/lanes.h"

typedef uint32_t f32; /* the bits of a binary32 */

#define F32_SIGN 0x80000000U
#define F32_ZERO 0U
#define F32_HALF 0x3f000000U
#define F32_ONE 0x3f800000U
#define F32_TWO 0x40000000U
#define F32_INFINITY 0x7f800000U
#define F32_NAN 0x7fc00000U

ALWAYS_INLINE f32 f32_abs(f32 a)
{
    return a & ~F32_SIGN;
}

ALWAYS_INLINE f32 f32_negate(f32 a)
{
    return a ^ F32_SIGN;
}

/* Biased by 127. */
ALWAYS_INLINE int32_t f32_exponent(f32 a)
{
    return (int32_t)bits(a, 30, 23);
}

/* u1.23, with the leading one. */
ALWAYS_INLINE uint32_t f32_significand(f32 a)
{
    return bits(a, 22, 0) | 1U << 23;
}

ALWAYS_INLINE bool f32_is_zero(f32 a)
{
    return f32_exponent(a) == 0;
}

ALWAYS_INLINE bool f32_is_nan(f32 a)
{
    return (int32_t)f32_abs(a) > (int32_t)F32_INFINITY;
}

ALWAYS_INLINE bool f32_is_finite(f32 a)
{
    return (int32_t)f32_abs(a) < (int32_t)F32_INFINITY;
}

/* An integer that sorts as the numbers do. NaNs sort beyond the infinities. */
ALWAYS_INLINE int32_t f32_order(f32 a)
{
    const int32_t size = f32_is_zero(a) ? 0 : (int32_t)f32_abs(a);
    return (a & F32_SIGN) != 0 ? -size : size;
}

ALWAYS_INLINE bool f32_less(f32 a, f32 b)
{
    return f32_order(a) < f32_order(b);
}

ALWAYS_INLINE f32 f32_min(f32 a, f32 b)
{
    return f32_less(b, a) ? b : a;
}

ALWAYS_INLINE f32 f32_max(f32 a, f32 b)
{
    return f32_less(a, b) ? b : a;
}

/* The magnitude nearest to m x 2^(exponent - 127). m is u1.30 in 1..2, with bit 0 set if any
 * lower bits were lost. */
ALWAYS_INLINE f32 f32_round(int32_t exponent, uint32_t m)
{
    const uint32_t rounded = (m + 0x3f + (m >> 7 & 1)) >> 7;
    const uint32_t size = min_u32(((uint32_t)(exponent - 1) << 23) + rounded, F32_INFINITY);
    return exponent > 0 ? size : 0;
}

/* value / 2^fraction_bits. */
ALWAYS_INLINE f32 f32_from_fixed(int32_t value, int32_t fraction_bits)
{
    const uint32_t size = abs_i32(value);
    const int32_t top = lane_log2(size);
    const f32 rounded = f32_round(127 + top - fraction_bits, size << (31 - top) >> 1);
    return value == 0 ? 0 : ((uint32_t)value & F32_SIGN) | rounded;
}

ALWAYS_INLINE f32 f32_from_int(int32_t value)
{
    return f32_from_fixed(value, 0);
}

/* a x 2^fraction_bits, rounded towards zero and held to +-INT32_MAX. NaN acts as an infinity. */
ALWAYS_INLINE int32_t f32_to_fixed(f32 a, int32_t fraction_bits)
{
    const int32_t shift = 127 + 30 - fraction_bits - f32_exponent(a);
    const uint32_t cut = f32_significand(a) << 7 >> clamp_i32(shift, 0, 31);
    const int32_t size = shift < 0 ? INT32_MAX : (int32_t)cut;
    return (a & F32_SIGN) != 0 ? -size : size;
}

ALWAYS_INLINE int32_t f32_to_int(f32 a)
{
    return f32_to_fixed(a, 0);
}

/* All ones if the condition holds. Masks keep every step of a lane 32 bits wide. */
#define F32_MASK(condition) (0U - (uint32_t)(condition))

ALWAYS_INLINE f32 f32_sum(f32 a, f32 b, bool truncate)
{
    const int32_t large = max_i32((int32_t)f32_abs(a), (int32_t)f32_abs(b));
    const int32_t small = min_i32((int32_t)f32_abs(a), (int32_t)f32_abs(b));
    const f32 sign = ((int32_t)f32_abs(a) == large ? a : b) & F32_SIGN;
    const uint32_t subtract = (uint32_t)((int32_t)(a ^ b) >> 31);
    const uint32_t cancels = F32_MASK((a ^ b) == F32_SIGN);

    const int32_t gap = min_i32((large >> 23) - (small >> 23), 31);
    const uint32_t whole = f32_significand((f32)small) << 6 & F32_MASK(small >> 23 > 0); /* u2.29 */
    const uint32_t aligned = whole >> gap | min_u32(whole - (whole >> gap << gap), 1);
    const uint32_t sum = (f32_significand((f32)large) << 6) + (aligned ^ subtract) - subtract;

    const int32_t top = lane_log2(sum);
    const uint32_t m = sum << (30 - top);
    const f32 rounded = f32_round((large >> 23) + top - 29, truncate ? m >> 7 << 7 : m);
    const f32 size = large >= (int32_t)F32_INFINITY ? F32_INFINITY : rounded;
    const uint32_t zero = cancels | F32_MASK(large >> 23 == 0);
    const f32 result = ((sign | size) & ~zero) | (a & b & F32_SIGN);
    return large > (int32_t)(F32_INFINITY + cancels) ? F32_NAN : result;
}

ALWAYS_INLINE f32 f32_add(f32 a, f32 b)
{
    return f32_sum(a, b, false);
}

/* The one operation that rounds towards zero. */
ALWAYS_INLINE f32 f32_add_truncated(f32 a, f32 b)
{
    return f32_sum(a, b, true);
}

ALWAYS_INLINE f32 f32_sub(f32 a, f32 b)
{
    return f32_add(a, f32_negate(b));
}

ALWAYS_INLINE f32 f32_mul(f32 a, f32 b)
{
    /* The 48-bit product, a byte of b at a time, so that every step fits a 32-bit lane. */
    const uint32_t ma = f32_significand(a);
    const uint32_t mb = f32_significand(b);
    const uint32_t low = ma * (mb & 255);
    const uint32_t middle = ma * (mb >> 8 & 255) + (low >> 8);
    const uint32_t high = ma * (mb >> 16) + (middle >> 8); /* u2.30 */
    const uint32_t carry = high >> 31;
    const uint32_t lost = min_u32(((low | middle) & 255) | (high & 1), 1);

    const int32_t large = max_i32((int32_t)f32_abs(a), (int32_t)f32_abs(b));
    const int32_t small = min_i32((int32_t)f32_abs(a), (int32_t)f32_abs(b));
    const uint32_t zero = F32_MASK(small >> 23 == 0);
    const f32 rounded =
        f32_round((large >> 23) + (small >> 23) - 127 + (int32_t)carry, high >> carry | lost);
    const f32 size = large >= (int32_t)F32_INFINITY ? F32_INFINITY : rounded & ~zero;
    return large > (int32_t)(F32_INFINITY + zero) ? F32_NAN : ((a ^ b) & F32_SIGN) | size;
}

/* c0 - f (c1 - f (c2 - f c3)), everything as u0.16. */
ALWAYS_INLINE uint32_t falling_cubic(uint32_t f, uint32_t c0, uint32_t c1, uint32_t c2, uint32_t c3)
{
    return c0 - (f * (c1 - (f * (c2 - (f * c3 >> 16)) >> 16)) >> 16);
}

/* 1 / d as u0.16, for d a u1.23 in 1..2. It is never too large, and good to 14 bits. */
ALWAYS_INLINE uint32_t reciprocal_estimate(uint32_t d)
{
    const uint32_t x = falling_cubic(bits(d, 22, 7), 65404, 61513, 42943, 14112) >> 4;
    const int32_t error = (int32_t)(0 - x * d); /* 1 - d x, as s0.35: the 1 is above the word */
    return (x << 4) + (uint32_t)((int32_t)x * (error >> 12) >> 19);
}

ALWAYS_INLINE f32 f32_div(f32 a, f32 b)
{
    const uint32_t mb = f32_significand(b);
    const uint32_t doubled = (f32_significand(a) - mb) >> 31;
    const uint32_t ma = f32_significand(a) << doubled;

    /* Long division in two digits of 12 bits gives the quotient (u1.24), or one short of it. */
    const uint32_t inverse = reciprocal_estimate(mb);
    const uint32_t upper = (ma >> 9) * inverse >> 18;
    const uint32_t rest = (ma << 12) - upper * mb;
    const uint32_t lower = (rest >> 10) * inverse >> 17;
    const uint32_t remainder = (rest << 12) - lower * mb;
    const uint32_t quotient = (upper << 12) + lower + 1 - ((remainder - mb) >> 31);
    const uint32_t lost = min_u32(min_u32(remainder, remainder - mb), 1);
    const f32 rounded =
        f32_round(f32_exponent(a) - f32_exponent(b) + 127 - (int32_t)doubled, quotient << 6 | lost);

    const uint32_t zero = F32_MASK(f32_is_zero(a)) | F32_MASK(!f32_is_finite(b));
    const uint32_t infinite = F32_MASK(f32_is_zero(b)) | F32_MASK(!f32_is_finite(a));
    const f32 size = (rounded & ~(zero | infinite)) | (F32_INFINITY & infinite);
    const uint32_t invalid = (zero & infinite) | F32_MASK(f32_is_nan(a)) | F32_MASK(f32_is_nan(b));
    return invalid != 0 ? F32_NAN : ((a ^ b) & F32_SIGN) | size;
}

ALWAYS_INLINE f32 f32_recip(f32 a)
{
    return f32_div(F32_ONE, a);
}

ALWAYS_INLINE f32 f32_sqrt(f32 a)
{
    const uint32_t doubled = ~a >> 23 & 1;
    const uint32_t m = f32_significand(a) << doubled; /* u2.23, in 1..4 */

    /* y is 1 / sqrt(m) as u0.16, good to 10 bits. Each step adds (m - s s) y / 2 to the root s. */
    const uint32_t root_of_half = 46341;
    const uint32_t undoubled = falling_cubic(bits(a, 22, 7), 65500, 31589, 17825, 5414);
    const uint32_t y = undoubled * (65536 - doubled * (65536 - root_of_half)) >> 16;
    const uint32_t s10 = (m >> 9) * y >> 20;
    const int32_t rest10 = (int32_t)((m >> 1) - (s10 * s10 << 2)); /* s.22 */
    const uint32_t s17 = (s10 << 7) + (uint32_t)(rest10 * (int32_t)(y >> 2) >> 20);
    const int32_t rest17 = (int32_t)((m << 11) - s17 * s17); /* s.34 */
    const uint32_t estimate =
        (s17 << 7) + (uint32_t)(((rest17 >> 4) * (int32_t)(y >> 3) - (1 << 19)) >> 20);

    /* The estimate is the root (u1.24) or one short of it. */
    const uint32_t remainder = (m << 25) - estimate * estimate;
    const uint32_t next = remainder - (2 * estimate + 1);
    const uint32_t root = estimate + 1 - (next >> 31);
    const uint32_t lost = min_u32(min_u32(remainder, next), 1);
    const f32 size = f32_round((f32_exponent(a) + 127) >> 1, root << 6 | lost);
    const f32 positive = a == F32_INFINITY ? a : size;
    const f32 nonzero = a > F32_INFINITY ? F32_NAN : positive;
    return f32_is_zero(a) ? a & F32_SIGN : nonzero;
}

/* Two roundings: the root, then its reciprocal. */
ALWAYS_INLINE f32 f32_rsqrt(f32 a)
{
    return f32_recip(f32_sqrt(a));
}

#endif
