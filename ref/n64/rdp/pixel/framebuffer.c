/* Reading and writing the color image.
 *
 *   32-bit          bytes R, G, B, 32 * coverage    hidden bits: 3 * G[0], then 0
 *   16-bit RGBA     5:5:5 and coverage[2]           coverage[1:0]
 *   16-bit, other   bytes R, 32 * coverage          0
 *   8-bit           R at even addresses, G at odd   see byte_writer.c
 *   4-bit           a whole byte of 0               untouched
 *
 * Stored coverage is one less than the number of samples.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

ALWAYS_INLINE void set_memory(struct rdp_batch *restrict batch, int i, int32_t r, int32_t g,
                              int32_t b, int32_t coverage)
{
    batch->signal[RDP_MEMORY + RDP_R][i] = to_i16(r);
    batch->signal[RDP_MEMORY + RDP_G][i] = to_i16(g);
    batch->signal[RDP_MEMORY + RDP_B][i] = to_i16(b);
    batch->memory_coverage[i] = to_i16(coverage);
}

/* The five-bit fields are not widened. */
static void read_words(struct rdp_batch *restrict batch)
{
    const struct rdp_surface *color = &batch->mode->color;
    if (color->size == RDP_32_BIT) {
        FOR_EACH_LANE(i, batch->count) {
            const uint16_t first = rdram_swap_bytes(batch->color_words.data[2 * i]);
            const uint16_t second = rdram_swap_bytes(batch->color_words.data[2 * i + 1]);
            set_memory(batch, i, first >> 8, first & 255, second >> 8, second >> 5 & 7);
        }
    } else if (color->format == RDP_RGBA) {
        FOR_EACH_LANE(i, batch->count) {
            const uint16_t word = rdram_swap_bytes(batch->color_words.data[i]);
            set_memory(batch, i, word >> 8 & 0xf8, word >> 3 & 0xf8, word << 2 & 0xf8,
                       4 * (word & 1) + rdram_resolve_hidden(word, batch->color_words.hidden[i]));
        }
    } else {
        FOR_EACH_LANE(i, batch->count) {
            const uint16_t word = rdram_swap_bytes(batch->color_words.data[i]);
            set_memory(batch, i, word >> 8, word >> 8, word >> 8, word >> 5 & 7);
        }
    }
}

static void read_bytes(struct rdp_batch *batch)
{
    const struct rdp_surface *color = &batch->mode->color;
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        FOR_EACH_LIVE_LANE(i, segment->count) {
            const uint32_t address = rdp_get_pixel_address(color, segment->x + i, segment->y);
            const uint8_t byte =
                color->size == RDP_8_BIT ? rdram_read_byte(batch->rdram, address) : 0;
            set_memory(batch, segment->lane + i, byte, byte, byte, 7);
        }
    }
}

/* Without image read, the memory coverage is full and the memory color is the last one read. */
static void load_stale_memory(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;
    const int16_t *stale = mode->two_cycles ? batch->latches[RDP_LATCH_2_CYCLE_READ].value
                                            : rdp_get_latched_memory(batch->latches);
    rdp_fill_lanes(batch->memory_coverage, 7, batch->count);
    if (mode->uses_stale_memory || mode->mixes_previous)
        for (int channel = RDP_R; channel <= RDP_B; channel++)
            rdp_fill_lanes(batch->signal[RDP_MEMORY + channel], stale[channel], batch->count);
}

/* Words are loaded even without image read, since rejected pixels are stored back unchanged. */
void STAGE(rdp_read_color)(struct rdp_batch *batch)
{
    const bool words = batch->mode->color.size >= RDP_16_BIT;
    if (words)
        STAGE(rdp_load_segments)(batch, &batch->mode->color, &batch->color_words);
    if (!batch->mode->reads_memory)
        load_stale_memory(batch);
    else if (words)
        read_words(batch);
    else
        read_bytes(batch);
}

static void compute_new_coverage(struct rdp_batch *restrict batch)
{
    const enum rdp_coverage_rule rule = batch->mode->other.coverage_rule;
    if (rule == RDP_CVG_CLAMP) {
        /* sum = coverage + (blending ? memory_coverage : -1); new = sum & 8 ? 7 : sum & 7 */
        FOR_EACH_LANE(i, batch->count) {
            const int16_t added = batch->memory_coverage[i] | to_i16(batch->blending[i] - 1);
            const int16_t sum = to_i16(batch->coverage[i] + added);
            batch->new_coverage[i] = to_i16(sum & 8) != 0 ? 7 : sum & 7;
        }
    } else {
        const int16_t added = rule == RDP_CVG_WRAP ? 7 : 0;
        const int16_t full = rule == RDP_CVG_FULL ? 7 : 0;
        /* WRAP: (coverage + memory_coverage) % 8. FULL: 7. SAVE: memory_coverage. */
        FOR_EACH_LANE(i, batch->count)
            batch->new_coverage[i] =
                to_i16(((batch->coverage[i] & added) + batch->memory_coverage[i]) & 7) | full;
    }
}

static void encode_words(struct rdp_batch *restrict batch)
{
    const struct rdp_surface *color = &batch->mode->color;
    struct rdp_words *words = &batch->color_words;

    if (color->size == RDP_32_BIT) {
        FOR_EACH_LANE(i, batch->count) {
            const int16_t g = batch->output[RDP_G][i];
            rdp_merge_word(words, 2 * i, batch->written[i],
                           (uint16_t)(256 * batch->output[RDP_R][i] + g),
                           (uint16_t)(RDRAM_HIDDEN_SET + 3 * (g & 1)));
            rdp_merge_word(words, 2 * i + 1, batch->written[i],
                           (uint16_t)(256 * batch->output[RDP_B][i] + 32 * batch->new_coverage[i]),
                           RDRAM_HIDDEN_SET);
        }
    } else if (color->format == RDP_RGBA) {
        FOR_EACH_LANE(i, batch->count) {
            const int32_t word =
                (batch->output[RDP_R][i] & 0xf8) << 8 | (batch->output[RDP_G][i] & 0xf8) << 3 |
                (batch->output[RDP_B][i] & 0xf8) >> 2 | batch->new_coverage[i] >> 2;
            rdp_merge_word(words, i, batch->written[i], (uint16_t)word,
                           (uint16_t)(RDRAM_HIDDEN_SET | batch->new_coverage[i]));
        }
    } else {
        FOR_EACH_LANE(i, batch->count)
            rdp_merge_word(words, i, batch->written[i],
                           (uint16_t)(256 * batch->output[RDP_R][i] + 32 * batch->new_coverage[i]),
                           RDRAM_HIDDEN_SET);
    }
}

/* Each word stores its hidden bit 1 in the history, even for a rejected pixel. Only the last
 * word of each slot matters, so this iterates backward until every slot is set. */
static void record_history(struct rdp_batch *batch)
{
    const struct rdp_surface *color = &batch->mode->color;
    const bool is_32_bit = color->size == RDP_32_BIT;
    const int16_t *source = is_32_bit ? batch->output[RDP_G] : batch->new_coverage;
    const int16_t mask = is_32_bit ? 1 : color->format == RDP_RGBA ? 2 : 0;
    const uint32_t stride = rdp_get_pixel_size(color) * (uint32_t)batch->direction;
    uint32_t unset_slots = is_32_bit ? 0x55 : 0xff;

    for (int p = batch->segment_count - 1; p >= 0 && unset_slots != 0; p--) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        const uint32_t first = rdp_get_pixel_address(
            color, segment->x + segment->first_lane - segment->lane, segment->y);
        const uint64_t start =
            rdp_get_sequence_number(batch->primitive, segment->y, segment->first_step);
        for (int32_t step = segment->count - 1; step >= 0 && unset_slots != 0; step--) {
            const uint32_t address = first + stride * (uint32_t)step;
            const uint64_t sequence_number = start + (uint64_t)step;
            const int16_t value = (source[rdp_get_lane(batch, segment, step)] & mask) != 0;
            unset_slots &= ~(1U << address / 2 % RDP_HISTORY_SLOTS);
            rdp_update_latch(rdp_get_history_latch(batch->latches, address),
                             (struct rdp_latch){sequence_number, {value}});
            if (is_32_bit)
                rdp_update_latch(rdp_get_history_latch(batch->latches, address + 2),
                                 (struct rdp_latch){sequence_number});
        }
    }
}

static void write_bytes(struct rdp_batch *batch)
{
    const struct rdp_surface *color = &batch->mode->color;
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        for (int32_t step = 0; step < segment->count; step++) {
            const int32_t lane = rdp_get_lane(batch, segment, step);
            const uint32_t address =
                rdp_get_pixel_address(color, segment->x + lane - segment->lane, segment->y);
            if (color->size == RDP_8_BIT)
                rdp_write_byte(&batch->bytes, address, (uint8_t)batch->output[address % 2][lane],
                               batch->written[lane]);
            else if (batch->written[lane])
                rdram_write_byte(batch->rdram, address, 0);
        }
    }
}

void STAGE(rdp_write_color)(struct rdp_batch *batch)
{
    compute_new_coverage(batch);
    if (batch->mode->color.size < RDP_16_BIT) {
        write_bytes(batch);
        return;
    }
    encode_words(batch);
    STAGE(rdp_store_segments)(batch, &batch->mode->color, &batch->color_words);
    record_history(batch);
}
