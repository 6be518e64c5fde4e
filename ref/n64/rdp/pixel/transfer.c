/* Copies the pixels of a batch between RDRAM and its lanes. Most spans are short, and copies of
 * LANE_STEP words are faster than copies of the exact length.
 * Evidence: none needed; this file has no hardware rule. */
#include "n64/rdp/pixel/stages.h"

#define STEP_BYTES (LANE_STEP * sizeof(uint16_t))

struct transfer {
    uint32_t address;
    int32_t first, count; /* words of struct rdp_words */
    bool in_steps;        /* the last step stays within the row, which no other thread touches */
};

ALWAYS_INLINE struct transfer plan_transfer(const struct rdram *rdram,
                                            const struct rdp_surface *surface,
                                            const struct rdp_span_segment *segment)
{
    const int32_t size = surface->size == RDP_32_BIT ? 2 : 1;
    const uint32_t address = rdp_get_pixel_address(surface, segment->x, segment->y);
    const int32_t count = size * segment->count;
    const int32_t padded_count = (count + LANE_STEP - 1) & -LANE_STEP;
    return (struct transfer){address, size * segment->lane, count,
                             padded_count <= size * ((int32_t)surface->width - segment->x) &&
                                 address + 2 * (uint32_t)padded_count <= rdram->size};
}

/* Words loaded past the end of a segment are overwritten by the next segment. */
void STAGE(rdp_load_segments)(const struct rdp_batch *batch, const struct rdp_surface *surface,
                              struct rdp_words *words)
{
    const struct rdram *rdram = batch->rdram;
    const struct rdp_surface image = *surface;

    for (int p = 0; p < batch->segment_count; p++) {
        const struct transfer t = plan_transfer(rdram, &image, &batch->segments[p]);
        if (!t.in_steps) {
            rdram_load_words(rdram, t.address, (size_t)t.count, words->data + t.first,
                             words->hidden + t.first);
            continue;
        }
        const uint8_t *data = rdram->bytes + t.address;
        const uint16_t *hidden = rdram->hidden + t.address / 2;
        for (int32_t offset = 0; offset < t.count; offset += LANE_STEP) {
            memcpy(words->data + t.first + offset, data + 2 * offset, STEP_BYTES);
            memcpy(words->hidden + t.first + offset, hidden + offset, STEP_BYTES);
        }
    }
}

/* Stores LANE_STEP words: memory[i] = i < count ? words[i] : memory[i]. */
ALWAYS_INLINE void store_step(void *memory, const uint16_t *words, int16_t count)
{
    static const int16_t indices[LANE_STEP] = {0, 1, 2,  3,  4,  5,  6,  7,
                                               8, 9, 10, 11, 12, 13, 14, 15};
    uint16_t step[LANE_STEP];

    memcpy(step, memory, STEP_BYTES);
#pragma GCC unroll 1
    FOR_EACH_LANE(i, LANE_STEP) {
        const uint16_t mask = (uint16_t) - (indices[i] < count);
        step[i] = (uint16_t)((words[i] & mask) | (step[i] & ~mask));
    }
    memcpy(memory, step, STEP_BYTES);
}

void STAGE(rdp_store_segments)(const struct rdp_batch *batch, const struct rdp_surface *surface,
                               const struct rdp_words *words)
{
    struct rdram *rdram = batch->rdram;
    const struct rdp_surface image = *surface;

    for (int p = 0; p < batch->segment_count; p++) {
        const struct transfer t = plan_transfer(rdram, &image, &batch->segments[p]);
        if (!t.in_steps) {
            rdram_store_words(rdram, t.address, (size_t)t.count, words->data + t.first,
                              words->hidden + t.first);
            continue;
        }
        uint8_t *data = rdram->bytes + t.address;
        uint16_t *hidden = rdram->hidden + t.address / 2;
        for (int32_t offset = 0; offset < t.count; offset += LANE_STEP) {
            store_step(data + 2 * offset, words->data + t.first + offset, to_i16(t.count - offset));
            store_step(hidden + offset, words->hidden + t.first + offset, to_i16(t.count - offset));
        }
    }
}
