/* The microcodes' fixed-point arithmetic. The RSP holds an s15.16 value in two 16-bit halves,
 * integer and fraction, and the saturation of each half is visible in the output.
 * Evidence: microcode (the saturation of each step is read from its disassembly). */
#ifndef N64_F3DEX_ARITHMETIC_H
#define N64_F3DEX_ARITHMETIC_H

#include "base/bits.h"
#include "n64/rsp/divide.h"

#define Q16_ONE INT64_C(0x10000)

ALWAYS_INLINE int32_t saturate_i16(int64_t value)
{
    return (int32_t)clamp_i64(value, INT16_MIN, INT16_MAX);
}

/* Saturates all 32 bits. */
ALWAYS_INLINE int32_t saturate_i32(int64_t value)
{
    return (int32_t)clamp_i64(value, INT32_MIN, INT32_MAX);
}

/* Keeps the low 32 bits. */
ALWAYS_INLINE int32_t wrap_i32(int64_t value)
{
    return (int32_t)(uint32_t)value;
}

/* The s15.16 value with the integer half `integer` and the low 16 bits of `fraction`. */
ALWAYS_INLINE int32_t join_halves(int64_t integer, int64_t fraction)
{
    return wrap_i32(integer * Q16_ONE + (fraction & 0xFFFF));
}

/* Saturates the integer half only; the fraction is unchanged. */
ALWAYS_INLINE int32_t saturate_high(int64_t value)
{
    return value == wrap_i32(value) ? wrap_i32(value)
                                    : join_halves(saturate_i16(value >> 16), value);
}

/* The s15.16 product, rounded down and not saturated. */
ALWAYS_INLINE int64_t multiply_wide(int64_t a, int64_t b)
{
    return a * b >> 16;
}

/* The product of two s0.15 numbers, rounded. */
ALWAYS_INLINE int32_t multiply_q15(int64_t a, int64_t b)
{
    return saturate_i16((2 * a * b + 0x8000) >> 16);
}

/* c + a * b, with the fraction read out before the product of the integer halves is added. That
 * differs from saturate_high of the sum only near overflow. */
ALWAYS_INLINE int32_t multiply_add(int64_t c, int32_t a, int32_t b)
{
    const int64_t value = c + multiply_wide(a, b);
    return join_halves(saturate_i16(value >> 16),
                       saturate_i32(value - Q16_ONE * (a >> 16) * (b >> 16)));
}

ALWAYS_INLINE int32_t multiply_q16(int32_t a, int32_t b)
{
    return multiply_add(0, a, b);
}

/* 1 / value in s15.16: rsp_compute_vrcp and one Newton step. F3DEX2's result is scaled by n / 4. */
int32_t f3dex1_compute_inverse(int32_t value);
int32_t f3dex2_compute_inverse(int32_t value, int32_t n);

#endif
