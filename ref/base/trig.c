#include "base/trig.h"

#define ONE (UINT64_C(1) << 62)              /* as u2.62, like every 64-bit number here */
#define HALF_PI UINT64_C(0x6487ed5110b4611a) /* pi / 2 */
#define TINY_EXPONENT (127 - 12)             /* below 2^-12, sin x rounds to x */

static uint64_t multiply_u2_62(uint64_t a, uint64_t b)
{
    const uint64_t low = (a & UINT32_MAX) * (b & UINT32_MAX);
    const uint64_t middle = (a >> 32) * (b & UINT32_MAX) + (low >> 32);
    const uint64_t other = (a & UINT32_MAX) * (b >> 32) + (middle & UINT32_MAX);
    const uint64_t high = (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
    return high << 2 | (other & UINT32_MAX) >> 30;
}

/* |radians| x 2 / pi, modulo 4. Only 96 bits of 2 / pi can reach the result. */
static uint64_t reduce_to_quarter_turns(f32 radians)
{
    /* 2 / pi, with its point after the second word. */
    static const uint32_t digits[] = {0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1,
                                      0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab};
    const int32_t first = f32_exponent(radians) - 127 - 23 + 62;
    uint64_t parts[3];
    for (int i = 0; i < 3; i++) {
        const uint32_t *at = &digits[first / 32 + i];
        const uint64_t window = ((uint64_t)at[0] << 32 | at[1]) << first % 32 >> 32;
        parts[i] = window * f32_significand(radians);
    }
    return (parts[0] << 32) + parts[1] + (parts[2] >> 32);
}

/* The sine of `turns` quarter turns, by its Taylor series over the first quarter. */
static f32 evaluate_sine(uint64_t turns)
{
    const uint64_t within = turns & (ONE - 1);
    const uint64_t x = multiply_u2_62(bit(turns, 62) ? ONE - within : within, HALF_PI);
    const uint64_t square = multiply_u2_62(x, x);
    uint64_t sum = ONE;
    for (uint64_t n = 22; n > 0; n -= 2)
        sum = ONE - multiply_u2_62(square, sum) / (n * (n + 1));

    const uint64_t magnitude = multiply_u2_62(x, sum);
    if (magnitude == 0)
        return F32_ZERO;
    const int top = floor_log2(magnitude);
    const uint64_t aligned = magnitude << (62 - top);
    const uint32_t sticky_bit = (aligned & UINT32_MAX) != 0;
    return (bit(turns, 63) ? F32_SIGN : 0) |
           f32_round(127 + top - 62, (uint32_t)(aligned >> 32) | sticky_bit);
}

f32 f32_sin(f32 radians)
{
    if (!f32_is_finite(radians))
        return F32_NAN;
    if (f32_exponent(radians) < TINY_EXPONENT)
        return f32_is_zero(radians) ? radians & F32_SIGN : radians;
    return evaluate_sine(reduce_to_quarter_turns(radians)) ^ (radians & F32_SIGN);
}

f32 f32_cos(f32 radians)
{
    if (!f32_is_finite(radians))
        return F32_NAN;
    if (f32_exponent(radians) < TINY_EXPONENT)
        return F32_ONE;
    return evaluate_sine(reduce_to_quarter_turns(radians) + ONE);
}
