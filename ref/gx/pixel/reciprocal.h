/* A fixed-point reciprocal, because SIMD instruction sets have no integer divide. */
#ifndef GX_PIXEL_RECIPROCAL_H
#define GX_PIXEL_RECIPROCAL_H

#include "base/lanes.h"

/* 1 / d = mantissa / 2^(30 + log2), to 26 bits. The mantissa is about 2^29..2^30. */
struct gx_reciprocal {
    int32_t mantissa, log2;
};

/* d is at least 1. Every product fits a 32-bit lane. */
ALWAYS_INLINE struct gx_reciprocal gx_compute_reciprocal(uint32_t d)
{
    const int32_t log2 = lane_log2(d);
    const uint32_t fine = d << (31 - log2) >> 3; /* u0.29, at least one half */
    const uint32_t coarse = fine >> 13;          /* u0.16 */

    /* As u2.14: the estimate 140/33 - 64/11 d + 256/99 d^2, then a Newton step, x (2 - d x). */
    const uint32_t guess = 69508 - ((95325 - (42366 * coarse >> 16)) * coarse >> 16);
    const uint32_t x = guess * ((0x80000000U - coarse * guess) >> 15) >> 15;

    /* The error e = 1 - d x fits the product's low 32 bits. Then 1 / d = x (1 + e + e^2). */
    const int32_t e = (int32_t)(0 - fine * x) >> 15; /* 28 fraction bits */
    const int32_t series = e + ((e >> 1) * (e >> 1) >> 26) + 1;
    return (struct gx_reciprocal){(int32_t)(x << 15) + ((int32_t)x * series >> 13), log2};
}

#endif
