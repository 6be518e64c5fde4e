/* Packs the spans of 1- and 2-cycle primitives into batches, and computes their coverage.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

#define MAX_LOOKAHEAD_LANES 2

/* A pixel has 8 samples, two on each sub-row: at 0 and 2 quarters on even sub-rows, and at 1 and
 * 3 quarters on odd ones. A sample is covered if left <= sample_x < left + length. */
ALWAYS_INLINE int32_t compute_sample_mask(const int32_t *left, const int32_t *length, int32_t x)
{
    int32_t samples = 0;
#pragma GCC unroll 8
    for (int sample = 0; sample < 2 * RDP_SUB_ROWS; sample++) {
        const int sub = sample / 2;
        const int32_t sample_x = 8 * x + 4 * (sample % 2) + 2 * (sub % 2);
        samples +=
            (uint32_t)(sample_x - left[sub]) < (uint32_t)length[sub] ? 256 + (1 << sample) : 0;
    }
    return samples;
}

/* Fills `count` lanes, starting at `lane`, with the pixels of `row` that start at column `x`. */
static void rasterize_segment(struct rdp_batch *restrict batch, int32_t row, int32_t x,
                              int32_t lane, int32_t count)
{
    const struct rdp_rows *rows = &batch->rows;
    const int32_t from_edge = batch->direction * rows->skip[row] + x - rows->start[row];
    const int32_t position = 65536 * (rows->y + row) + x;
    uint32_t origin[RDP_ATTRIBUTES];
    uint32_t increment[RDP_ATTRIBUTES];
    int32_t left[RDP_SUB_ROWS];
    int32_t length[RDP_SUB_ROWS];

#pragma GCC unroll 8
    for (int a = 0; a < RDP_ATTRIBUTES; a++) {
        origin[a] = (uint32_t)rows->origin[a][row];
        increment[a] = rdp_get_increment(batch->primitive, a);
    }
#pragma GCC unroll 4
    for (int sub = 0; sub < RDP_SUB_ROWS; sub++) {
        left[sub] = rows->left[sub][row];
        length[sub] = rows->length[sub][row];
    }
    FOR_EACH_LANE(i, count) {
#pragma GCC unroll 8
        for (int a = 0; a < RDP_ATTRIBUTES; a++)
            batch->value[a][lane + i] =
                (int32_t)(origin[a] + increment[a] * (uint32_t)(from_edge + i));
        batch->position[lane + i] = position + i;
        batch->samples[lane + i] = compute_sample_mask(left, length, x + i);
    }
}

static void add_segment(struct rdp_batch *batch, int32_t row, int32_t step, int32_t count,
                        int32_t lookahead_count)
{
    const int32_t x = rdp_get_leftmost_x(batch, row, step, count);
    const int32_t before = batch->direction > 0 ? 0 : lookahead_count;
    const int32_t lane = batch->count + before;

    batch->segments[batch->segment_count++] = (struct rdp_span_segment){
        .row = row,
        .x = x,
        .y = batch->rows.y + row,
        .lane = lane,
        .count = count,
        .first_step = step,
        .first_lane = batch->direction > 0 ? lane : lane + count - 1,
        .lookahead_count = lookahead_count,
    };
    rasterize_segment(batch, row, x - before, batch->count, count + lookahead_count);
    batch->count += count + lookahead_count;
}

/* Reduces `count` until no pixel's color overlaps another's depth, since a batch reads all its
 * memory before it writes any. */
static int32_t limit_to_disjoint(const struct rdp_batch *batch, int32_t row, int32_t step,
                                 int32_t count)
{
    const int32_t y = batch->rows.y + row;
    for (; count > 1; count /= 2) {
        const int32_t x = rdp_get_leftmost_x(batch, row, step, count);
        const struct rdram_range color = rdp_get_pixel_range(&batch->mode->color, x, y, count);
        const struct rdram_range depth = rdp_get_pixel_range(&batch->mode->depth, x, y, count);
        const bool one_to_one = color.address == depth.address && color.size == depth.size;
        if (one_to_one || !rdram_ranges_overlap(color, depth))
            break;
    }
    return count;
}

/* One lane for the next pixel, if it is needed. A 2-cycle primitive always leaves the result of
 * its last lookahead pixel in the combiner. The second lane holds the start of the next row. */
static int32_t count_lookahead_lanes(const struct rdp_batch *batch, int32_t row, bool ends_span,
                                     bool last_row)
{
    const struct rdp_mode *mode = batch->mode;
    if (mode->prefetches_next_row && ends_span && rdp_get_prefetch_length(&batch->rows, row) >= 3)
        return 2;
    return mode->looks_ahead || (mode->two_cycles && ends_span && last_row);
}

/* Whether a span can write past the image's width, into the memory of later rows. */
static bool exceeds_width(const struct rdp_batch *batch, int32_t row)
{
    const struct rdp_mode *mode = batch->mode;
    const int32_t count = batch->rows.last_step[row] + 1;
    return mode->scissor.x1 > 4 * mode->color.width &&
           rdp_get_leftmost_x(batch, row, 0, count) + count > (int32_t)mode->color.width;
}

/* Adds steps `step` to `end` - 1 of a row. */
static void add_span(struct rdp_batch *batch, int32_t row, int32_t step, int32_t end, bool last_row)
{
    const bool runs_per_segment = batch->primitive->depth_overlaps_color;
    const int32_t capacity =
        RDP_LANES - (batch->mode->two_cycles || batch->mode->looks_ahead ? MAX_LOOKAHEAD_LANES : 0);
    while (step < end) {
        int32_t count = min_i32(end - step, capacity - batch->count);
        if (runs_per_segment)
            count = limit_to_disjoint(batch, row, step, count);
        const bool ends_span = step + count > batch->rows.last_step[row];
        add_segment(batch, row, step, count,
                    count_lookahead_lanes(batch, row, ends_span, last_row));
        step += count;
        if (runs_per_segment || batch->count >= capacity)
            STAGE(rdp_run_batch)(batch);
    }
    if (exceeds_width(batch, row))
        STAGE(rdp_run_batch)(batch);
}

void STAGE(rdp_shade_rows)(struct rdp_batch *batch, const struct rdp_band *band)
{
    const struct rdp_rows *rows = &batch->rows;
    int32_t last = rows->count - 1;
    while (last >= 0 && !rows->drawn[last])
        last--;

    for (int32_t row = 0; row <= last; row++) {
        const struct rdp_steps steps = rdp_get_steps_in_band(batch, row, band);
        if (steps.first < steps.end)
            add_span(batch, row, steps.first, steps.end, row == last);
    }
    STAGE(rdp_run_batch)(batch);
}
