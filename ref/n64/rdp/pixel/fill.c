/* Fill mode writes whole spans and bypasses every other stage.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/observer.h"
#include "n64/rdp/pixel/stages.h"
#include "n64/rdp/pixel/undefined.h"

/* Words with an even index get bits 31:16 of the fill color, and the others bits 15:0. */
static uint16_t get_fill_word(uint32_t color, uint32_t address)
{
    return (uint16_t)(address & 2 ? color : color >> 16);
}

static void make_pattern(struct rdp_words *restrict words, uint32_t color)
{
    const uint16_t even = get_fill_word(color, 0);
    const uint16_t odd = get_fill_word(color, 2);

    FOR_EACH_LANE(i, RDP_LANES + 1) {
        words->data[2 * i] = rdram_swap_bytes(even);
        words->data[2 * i + 1] = rdram_swap_bytes(odd);
        words->hidden[2 * i] = (uint16_t)(RDRAM_HIDDEN_SET + 3 * (even & 1));
        words->hidden[2 * i + 1] = (uint16_t)(RDRAM_HIDDEN_SET + 3 * (odd & 1));
    }
}

static void fill_words(struct rdp_batch *batch, struct rdram_range range)
{
    const struct rdp_words *pattern = &batch->color_words;
    const uint32_t color = batch->fill_color;
    const uint32_t count = range.size / 2;
    const uint32_t phase = range.address / 2 % 2;

    for (uint32_t offset = 0; offset < count; offset += 2 * RDP_LANES)
        rdram_store_words(batch->rdram, range.address + 2 * offset,
                          min_u32(count - offset, 2 * RDP_LANES), pattern->data + phase,
                          pattern->hidden + phase);
    for (uint32_t i = 0; i < min_u32(count, RDP_HISTORY_SLOTS); i++) {
        const uint32_t address = range.address + 2 * i;
        rdp_update_latch(rdp_get_history_latch(batch->latches, address),
                         (struct rdp_latch){rdp_get_sequence_number(batch->primitive, 0, 0),
                                            {get_fill_word(color, address) & 1}});
    }
}

/* Each byte gets byte (address mod 4) of the fill color, counted from the most significant.
 * Evidence: emulator (paraLLEl-RDP). */
static void fill_bytes(struct rdp_batch *batch, struct rdram_range range)
{
    for (uint32_t i = 0; i < range.size; i++) {
        const uint32_t address = range.address + (batch->direction > 0 ? i : range.size - 1 - i);
        const uint32_t value = batch->fill_color >> 8 * (3 - address % 4);
        rdp_write_byte(&batch->bytes, address, (uint8_t)value, true);
    }
}

void STAGE(rdp_fill_rows)(struct rdp_batch *batch, const struct rdp_band *band)
{
    const struct rdp_rows *rows = &batch->rows;

    batch->fill_color = batch->mode->fill_color;
    make_pattern(&batch->color_words, batch->fill_color);
    for (int32_t row = 0; row < rows->count; row++) {
        const struct rdp_steps steps = rdp_get_steps_in_band(batch, row, band);
        const int32_t count = steps.end - steps.first;
        if (count <= 0)
            continue;
        const int32_t x = rdp_get_leftmost_x(batch, row, steps.first, count);
        const struct rdram_range range =
            rdp_get_pixel_range(&batch->mode->color, x, rows->y + row, count);

        if (batch->primitive->overrides != NULL) {
            batch->fill_color = STAGE(rdp_get_row_fill_color)(batch, rows->y + row);
            make_pattern(&batch->color_words, batch->fill_color);
        }
        if (batch->mode->color.size == RDP_8_BIT)
            fill_bytes(batch, range);
        else
            fill_words(batch, range);
        if (batch->observer != NULL)
            rdp_observe_fill(batch->observer, batch, x, rows->y + row, count);
    }
}
