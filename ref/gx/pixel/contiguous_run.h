/* Iterates over the EFB pixels of a batch. Lanes are processed in order, because two may have
 * the same address, but a run of lanes with consecutive addresses is processed as one vector. */
#ifndef GX_PIXEL_CONTIGUOUS_RUN_H
#define GX_PIXEL_CONTIGUOUS_RUN_H

#include "gx/pixel/batch.h"

ALWAYS_INLINE bool gx_is_step_contiguous(const uint32_t *address)
{
    if (address[LANE_STEP - 1] - address[0] != LANE_STEP - 1)
        return false;
    uint32_t differences = 0;
    FOR_EACH_FIXED_LANE(i, LANE_STEP)
        differences |= address[i] ^ (address[0] + (uint32_t)i);
    return differences == 0;
}

#define GX_FOR_RUNS_OF_WIDTH(count, stop, ...)                                                     \
    for (const int32_t width = (count); lane < (stop); lane += width) {                            \
        __VA_ARGS__                                                                                \
    }

/* Runs the statements for each contiguous run of lanes first..end - 1, with `lane` (its first
 * lane) and `width` (a compile-time constant: LANE_STEP, 4 or 1) in scope. */
#define GX_FOR_EACH_CONTIGUOUS_RUN(batch, first, end, ...)                                         \
    for (int32_t lane = (first), last = (end); lane < last;) {                                     \
        const int32_t stop = min_i32(lane + LANE_STEP, last);                                      \
        if (stop - lane == LANE_STEP && gx_is_step_contiguous((batch)->address + lane)) {          \
            GX_FOR_RUNS_OF_WIDTH(LANE_STEP, stop, __VA_ARGS__)                                     \
        } else if ((batch)->state->in_quads) {                                                     \
            GX_FOR_RUNS_OF_WIDTH(4, stop, __VA_ARGS__)                                             \
        } else {                                                                                   \
            GX_FOR_RUNS_OF_WIDTH(1, stop, __VA_ARGS__)                                             \
        }                                                                                          \
    }

#endif
