#include "n64/rsp/divide.h"

#include "base/bits.h"

/* The nine bits below the most significant set bit index the RSP's lookup tables. */
static uint32_t get_table_index(uint32_t value, int top_bit)
{
    return bits(value << (31 - top_bit), 30, 22);
}

static uint32_t compute_reciprocal(uint32_t magnitude)
{
    const int top_bit = floor_log2(magnitude);
    const uint64_t quotient = (UINT64_C(1) << 34) / (512 + get_table_index(magnitude, top_bit));
    return (uint32_t)(min_u64((quotient + 1) >> 8, 0x1FFFF) << 14 >> top_bit);
}

static uint32_t compute_reciprocal_square_root(uint32_t magnitude)
{
    const int top_bit = floor_log2(magnitude);
    const uint32_t is_even = top_bit % 2 == 0;
    const uint64_t square = (512 + (get_table_index(magnitude, top_bit) & ~1U)) >> is_even;
    uint64_t root = 0; /* the largest with square * root^2 < 2^44 */
    for (uint64_t step = 1 << 17; step > 0; step /= 2) {
        if (square * (root + step) * (root + step) < UINT64_C(1) << 44)
            root += step;
    }
    return (uint32_t)(root >> 1 << 14 >> (top_bit / 2));
}

/* A negative input gives the complement of its magnitude's result. Below -32768, the magnitude is
 * the ones' complement too. */
ALWAYS_INLINE int32_t apply_to_magnitude(uint32_t (*compute)(uint32_t), int32_t value)
{
    if (value == 0)
        return INT32_MAX;
    if (value == INT16_MIN)
        return -0x10000;
    if (value > 0)
        return (int32_t)compute((uint32_t)value);
    return (int32_t)~compute((uint32_t)(value > INT16_MIN ? -value : ~value));
}

int32_t rsp_compute_vrcp(int32_t value)
{
    return apply_to_magnitude(compute_reciprocal, value);
}

int32_t rsp_compute_vrsq(int32_t value)
{
    return apply_to_magnitude(compute_reciprocal_square_root, value);
}
