/* A right-major triangle in fill mode. The RDP walks each span from right to left, but counts words
 * and makes byte masks as if it went from left to right. Addresses and masks are then two
 * sequences, and the k-th mask is written at the k-th address, even if that is in another row.
 *
 * A word is 8 aligned bytes and a block is 8 aligned words. A row has an address for each block
 * that its span touches, and a mask for each block that its miscounted words touch.
 *
 * Evidence: console (repeater64, snapper64). The constants of the timing are a fit to those data.
 * 8-bit images are untested. */
#include "n64/rdp/observer.h"
#include "n64/rdp/pixel/undefined.h"

#define BLOCK_WORDS 8

struct row {
    int32_t index; /* in rdp_spans, or -1 before the first row */
    int32_t y;
    int32_t left, right; /* the addresses of its first and last pixel */
    int32_t mask_count;  /* in words */
    int32_t start_clock, clock_count;
};

struct fill {
    struct rdp_batch *batch;
    const struct rdp_spans *spans;
    int32_t pixel_size;

    struct row address_row;
    int32_t address_index; /* the block within that row, counted from the right */
    bool is_waiting;       /* that row's addresses are used up */
    int32_t write_end;     /* the clock at which the last write ends */
    int32_t late_row;      /* the first row whose addresses were repeated, or spans->count */
};

static bool has_next_row(const struct fill *fill, const struct row *row)
{
    return row->index + 1 < fill->spans->count;
}

/* The lengths count from the major edge before the scissor. */
static struct row get_next_row(const struct fill *fill, const struct row *row)
{
    const struct rdp_surface *image = &fill->batch->mode->color;
    const struct rdp_span *span = &fill->spans->rows[row->index + 1];
    const int32_t right = (int32_t)rdp_get_pixel_address(image, span->right, span->y);
    const int32_t length = (span->major_x - span->left) * fill->pixel_size;
    return (struct row){
        .index = row->index + 1,
        .y = span->y,
        .left = (int32_t)rdp_get_pixel_address(image, span->left, span->y),
        .right = right,
        .mask_count = (right % 8 + length) / 8 + 1,
        .start_clock = row->start_clock + max_i32(row->clock_count + 4, 11),
        .clock_count = length / 8 + 1,
    };
}

/* Bit n of `byte_mask` enables byte n of the word with index `word`. */
static void write_word(const struct fill *fill, const struct row *row, int32_t word,
                       uint32_t byte_mask)
{
    struct rdp_batch *batch = fill->batch;
    const int32_t row_start = (int32_t)rdp_get_pixel_address(&batch->mode->color, 0, row->y);

    for (uint32_t byte = 0; byte < 8; byte++) {
        const uint32_t address = 8 * (uint32_t)word + byte;
        const uint32_t fill_word = batch->fill_color >> (byte & 2 ? 0 : 16);
        const uint32_t hidden_mask = 2U >> byte % 2;
        if (!bit(byte_mask, (int)byte))
            continue;
        rdram_write_hidden(batch->rdram, address,
                           (rdram_read_hidden(batch->rdram, address) & ~hidden_mask) |
                               (fill_word & 1 ? hidden_mask : 0));
        rdram_write_byte(batch->rdram, address, (uint8_t)(fill_word >> (byte & 1 ? 0 : 8)));
    }
    for (int32_t byte = 0; batch->observer != NULL && byte < 8; byte += fill->pixel_size)
        if (bits(byte_mask, byte + fill->pixel_size - 1, byte) != 0)
            rdp_observe_fill(batch->observer, batch,
                             (8 * word + byte - row_start) / fill->pixel_size, row->y, 1);
}

/* Writes the words of the current address, each by its position in the block. Returns their
 * count. */
static int32_t write_block(const struct fill *fill, const uint8_t masks[BLOCK_WORDS])
{
    const struct row *row = &fill->address_row;
    const int32_t block_start = BLOCK_WORDS * (row->right / 64 - fill->address_index);
    const int32_t first = max_i32(block_start, row->left / 8);
    const int32_t last = min_i32(block_start + BLOCK_WORDS - 1, row->right / 8);

    for (int32_t word = first; word <= last; word++)
        write_word(fill, row, word, masks[word % BLOCK_WORDS]);
    return last - first + 1;
}

static void advance_address_row(struct fill *fill, int32_t address_index)
{
    fill->address_row = get_next_row(fill, &fill->address_row);
    fill->address_index = address_index;
    fill->is_waiting = false;
}

/* Pairs a mask of `mask_row`, complete at `clock`, with the next address. If the next row's
 * addresses are not ready, those of the current row repeat. */
static void pair_mask(struct fill *fill, const struct row *mask_row, int32_t clock,
                      const uint8_t masks[BLOCK_WORDS])
{
    const struct row previous = fill->address_row;
    const bool has_next = has_next_row(fill, &previous);
    const int32_t start = max_i32(clock, min_i32(fill->write_end, clock + 7));

    if (fill->is_waiting && fill->address_index == 0 && has_next &&
        (mask_row->index > previous.index ||
         start >= previous.start_clock + max_i32(previous.clock_count - 5, 3)))
        advance_address_row(fill, 0);
    if (fill->is_waiting)
        fill->late_row = min_i32(fill->late_row, previous.index);
    fill->write_end = start + 2 * write_block(fill, masks) - 1;
    fill->address_index++;

    if (fill->is_waiting && has_next &&
        clock >= previous.start_clock + max_i32(previous.clock_count - 12, 3))
        advance_address_row(fill, 1);
    if (fill->address_index > fill->address_row.right / 64 - fill->address_row.left / 64) {
        fill->address_index = 0;
        fill->is_waiting = true;
    }
}

/* The first mask enables the bytes from the right pixel's last byte on, and the last mask those up
 * to the left pixel's first byte. */
static void make_row_masks(struct fill *fill, const struct row *row)
{
    uint8_t masks[BLOCK_WORDS] = {0};
    for (int32_t i = 0; i < row->mask_count; i++) {
        const uint32_t position = (uint32_t)(row->right / 8 - i) % BLOCK_WORDS;
        const bool is_last = i == row->mask_count - 1;
        const uint32_t from_right = i == 0 ? 255U << (row->right % 8 + fill->pixel_size - 1) : 255;
        const uint32_t to_left = is_last ? (2U << row->left % 8) - 1 : 255;

        masks[position] = (uint8_t)(from_right & to_left);
        if (position == 0 || is_last) {
            pair_mask(fill, row, row->start_clock + (is_last ? row->clock_count + 1 : i), masks);
            memset(masks, 0, sizeof masks);
        }
    }
}

/* The rows from the first late one on depend on timing, as do those that a hazard reaches. */
static void bound_rows(struct fill *fill)
{
    struct rdp_batch *batch = fill->batch;
    batch->fill_color = rdp_get_extreme_color(batch->mode->reading);
    for (struct row row = {.index = -1}; has_next_row(fill, &row);) {
        row = get_next_row(fill, &row);
        if (row.index < fill->late_row &&
            batch->primitive->overrides->undefined_from >= rdp_make_position(row.y + 1, 0))
            continue;
        for (int32_t word = row.left / 8; word <= row.right / 8; word++)
            write_word(fill, &row, word, 255);
    }
}

void STAGE(rdp_fill_reversed)(struct rdp_batch *batch)
{
    struct rdp_spans spans;
    rdp_collect_spans(batch->primitive, &spans);
    struct fill fill = {.batch = batch,
                        .spans = &spans,
                        .pixel_size = (int32_t)rdp_get_pixel_size(&batch->mode->color),
                        .address_row = {.index = -1},
                        .is_waiting = true,
                        .late_row = spans.count};

    batch->fill_color = batch->mode->fill_color;
    for (struct row row = {.index = -1}; has_next_row(&fill, &row);) {
        row = get_next_row(&fill, &row);
        make_row_masks(&fill, &row);
    }
    if (batch->mode->reading != READING_BEST)
        bound_rows(&fill);
}
