/* Pipeline registers that persist from one pixel to later ones, across rows and primitives. Each
 * thread has its own copy, tagged with the sequence number of the pixel that set it. When the
 * copies are merged, the highest sequence number takes precedence. */
#ifndef N64_RDP_LATCHES_H
#define N64_RDP_LATCHES_H

#include "n64/rdp/primitive.h"

#define RDP_HISTORY_SLOTS 8

enum rdp_latch_name {
    RDP_LATCH_COMBINED,
    RDP_LATCH_MEMORY_CODES, /* the memory coverage and the stored slope code */
    RDP_LATCH_1_CYCLE_READ, /* the last memory color that each mode read */
    RDP_LATCH_2_CYCLE_READ,
    RDP_LATCH_2_CYCLE_PIXEL, /* only its sequence_number is used */
    RDP_LATCH_HISTORY,       /* hidden bit 1 of the last word, by word number mod 8 */
    RDP_LATCH_COUNT = RDP_LATCH_HISTORY + RDP_HISTORY_SLOTS
};

struct rdp_latch {
    uint64_t sequence_number;
    int16_t value[RDP_CHANNELS];
};

/* A pixel's position in walk order: by primitive, then by row, then by step from the major edge. */
static inline uint64_t rdp_get_sequence_number(const struct rdp_primitive *primitive, int32_t y,
                                               int32_t step)
{
    return primitive->serial << 24 | rdp_make_position(y, step);
}

static inline void rdp_update_latch(struct rdp_latch *latch, struct rdp_latch candidate)
{
    if (candidate.sequence_number > latch->sequence_number)
        *latch = candidate;
}

static inline struct rdp_latch *rdp_get_history_latch(struct rdp_latch *latches, uint32_t address)
{
    return &latches[RDP_LATCH_HISTORY + address / 2 % RDP_HISTORY_SLOTS];
}

/* The previous pixel's memory color. A 2-cycle pixel without image read has the color of the
 * last 2-cycle read. */
static inline const int16_t *rdp_get_latched_memory(const struct rdp_latch *latches)
{
    const bool one_cycle = latches[RDP_LATCH_1_CYCLE_READ].sequence_number >
                           latches[RDP_LATCH_2_CYCLE_PIXEL].sequence_number;
    return latches[one_cycle ? RDP_LATCH_1_CYCLE_READ : RDP_LATCH_2_CYCLE_READ].value;
}

#endif
