/* Bit fields and small integer arithmetic. `>>` on a negative number rounds down. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For helpers under a lane loop: a call that is left in the loop stops it vectorising. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* word[high:low], as the manuals write it. */
ALWAYS_INLINE uint64_t bits64(uint64_t word, int high, int low)
{
    return word >> low & UINT64_MAX >> (63 - (high - low));
}

ALWAYS_INLINE uint32_t bits(uint32_t word, int high, int low)
{
    return word >> low & UINT32_MAX >> (31 - (high - low));
}

ALWAYS_INLINE bool bit(uint64_t word, int position)
{
    return (word >> position & 1) != 0;
}

/* The low `width` bits, read as a signed number. */
ALWAYS_INLINE int32_t sign_extend(uint32_t value, int width)
{
    return (int32_t)(value << (32 - width)) >> (32 - width);
}

#define DEFINE_LIMITS(suffix, type)                                                                \
    ALWAYS_INLINE type min_##suffix(type a, type b)                                                \
    {                                                                                              \
        return a < b ? a : b;                                                                      \
    }                                                                                              \
    ALWAYS_INLINE type max_##suffix(type a, type b)                                                \
    {                                                                                              \
        return a > b ? a : b;                                                                      \
    }                                                                                              \
    ALWAYS_INLINE type clamp_##suffix(type value, type low, type high)                             \
    {                                                                                              \
        return min_##suffix(max_##suffix(value, low), high);                                       \
    }
DEFINE_LIMITS(i16, int16_t)
DEFINE_LIMITS(i32, int32_t)
DEFINE_LIMITS(u32, uint32_t)
DEFINE_LIMITS(i64, int64_t)
DEFINE_LIMITS(u64, uint64_t)

ALWAYS_INLINE uint32_t abs_i32(int32_t value)
{
    return value < 0 ? 0 - (uint32_t)value : (uint32_t)value;
}

/* `value` must not be INT64_MIN. */
ALWAYS_INLINE int64_t abs_i64(int64_t value)
{
    return value < 0 ? -value : value;
}

ALWAYS_INLINE uint32_t divide_up(uint32_t value, uint32_t divisor)
{
    return (value + divisor - 1) / divisor;
}

ALWAYS_INLINE uint32_t round_up(uint32_t value, uint32_t divisor)
{
    return divide_up(value, divisor) * divisor;
}

/* The first aligned address from `memory` on. */
static inline void *align_up(void *memory, uintptr_t alignment)
{
    return (char *)memory + (0 - (uintptr_t)memory) % alignment;
}

/* floor(log2 value), and 0 for 0. Lane loops use lane_log2. */
ALWAYS_INLINE int floor_log2(uint64_t value)
{
    return 63 - __builtin_clzll(value | 1);
}

/* A component of 3 to 8 bits, widened to 8 by repeating its bits. */
ALWAYS_INLINE uint32_t widen_to_8(uint32_t value, int width)
{
    const uint32_t top = value << (8 - width);
    return top | top >> width | top >> 2 * width;
}

#endif
