/* The compare functions of the alpha and depth tests. */
#ifndef GX_PIXEL_COMPARE_H
#define GX_PIXEL_COMPARE_H

#include "gx/state/bp.h"

/* A compare function as the range of (value - reference) that passes: `count` differences from
 * `first`, modulo 2^32. Both operands must be below 2^30. */
struct gx_pass_range {
    uint32_t first, count;
};

static inline struct gx_pass_range gx_get_pass_range(enum gx_compare func)
{
    const uint32_t half_range = 1U << 30;
    const uint32_t below = (func & GX_COMPARE_LESS) != 0 ? half_range : 0;
    const uint32_t above = (func & GX_COMPARE_GREATER) != 0 ? half_range : 0;
    if (func == GX_COMPARE_NEQUAL)
        return (struct gx_pass_range){1, UINT32_MAX};
    if ((func & GX_COMPARE_EQUAL) != 0)
        return (struct gx_pass_range){0 - below, below + 1 + above};
    return (struct gx_pass_range){below != 0 ? 0 - below : 1, below + above};
}

ALWAYS_INLINE bool gx_is_in_pass_range(struct gx_pass_range pass_range, uint32_t value,
                                       uint32_t reference)
{
    return value - reference - pass_range.first < pass_range.count;
}

struct gx_depth_test {
    struct gx_pass_range pass_range;
    uint32_t update_mask; /* all ones or 0 */
};

/* alive && update ? z : stored */
ALWAYS_INLINE uint32_t gx_update_depth(struct gx_depth_test test, uint32_t z, uint32_t stored,
                                       int32_t alive)
{
    return stored + ((z - stored) & (uint32_t)alive & test.update_mask);
}

/* Bit n is set if the alpha test passes when n of its two comparisons hold. */
static inline int32_t gx_get_alpha_pass_counts(enum gx_alpha_logic logic)
{
    static const int32_t outcomes[] = {
        [GX_ALPHA_AND] = 4, [GX_ALPHA_OR] = 2 | 4, [GX_ALPHA_XOR] = 2, [GX_ALPHA_XNOR] = 1 | 4};
    return outcomes[logic];
}

#endif
