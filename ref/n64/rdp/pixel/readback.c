/* Converts a 16-bit color image to bytes of R, G, B and coverage.
 * Evidence: our choice; the video interface is not modeled. */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

void STAGE(rdp_read_rgba16_row)(const struct rdram *rdram, uint32_t address, uint32_t count,
                                uint8_t *pixels)
{
    LANE_ALIGNED uint16_t words[RDP_IMAGE_MAX_WIDTH] = {0};
    LANE_ALIGNED uint16_t hidden[RDP_IMAGE_MAX_WIDTH] = {0};
    LANE_ALIGNED uint16_t pairs[2 * RDP_IMAGE_MAX_WIDTH];

    rdram_load_words(rdram, address, count, words, hidden);
    FOR_EACH_LANE(i, count) {
        const uint16_t word = rdram_swap_bytes(words[i]);
        const int16_t coverage = to_i16(4 * (word & 1) + rdram_resolve_hidden(word, hidden[i]));
        pairs[2 * i] =
            rdram_swap_bytes((uint16_t)(256 * rdp_widen_5(word >> 11) + rdp_widen_5(word >> 6)));
        pairs[2 * i + 1] =
            rdram_swap_bytes((uint16_t)(256 * rdp_widen_5(word >> 1) + rdp_widen_3(coverage)));
    }
    memcpy(pixels, pairs, 4 * (size_t)count);
}
