/* The stages of the pixel pipeline, in the order that a batch passes through them.
 * Evidence: see each stage's file. */
#ifndef N64_RDP_PIXEL_STAGES_H
#define N64_RDP_PIXEL_STAGES_H

#include "n64/rdp/pixel/batch.h"

/* A thread's part of an image: the memory of rows `first` to `end` - 1. */
struct rdp_band {
    int32_t first, end;
};

/* Steps `first` to `end` - 1 of a span. */
struct rdp_steps {
    int32_t first, end;
};

/* The part of a row's span that lies in a band, which may be NULL. A pixel past the image's width
 * belongs to the band that has the next row. */
static inline struct rdp_steps rdp_get_steps_in_band(const struct rdp_batch *batch, int32_t row,
                                                     const struct rdp_band *band)
{
    const struct rdp_rows *rows = &batch->rows;
    const int32_t width = (int32_t)batch->mode->color.width;
    const int32_t end = rows->drawn[row] ? rows->last_step[row] + 1 : 0;
    if (band == NULL)
        return (struct rdp_steps){0, end};

    const int32_t left = (band->first - rows->y - row) * width - rows->start[row];
    const int32_t right = (band->end - rows->y - row) * width - rows->start[row];
    return (struct rdp_steps){max_i32(0, batch->direction > 0 ? left : 1 - right),
                              min_i32(end, batch->direction > 0 ? right : 1 - left)};
}

/* Draws a primitive in any cycle mode; all of it if `band` is NULL. With a band, the target must
 * be 16- or 32-bit, and spans must end within the next row's memory. */
DECLARE_STAGE(void, rdp_draw_primitive,
              (struct rdp_batch * batch, const struct rdp_primitive *primitive,
               const struct rdp_band *band));

/* Computes `count` rows from `y` (at most RDP_ROWS), and the row after them. */
DECLARE_STAGE(void, rdp_walk_edges,
              (struct rdp_rows * rows, const struct rdp_primitive *primitive, int32_t y,
               int32_t count));

/* A drawn row. `major_x` is the column of the major edge, before the scissor. */
struct rdp_span {
    int16_t y, left, right, major_x;
};

struct rdp_spans {
    int32_t count;
    struct rdp_span rows[1024]; /* the scissor has at most that many */
};

static inline void rdp_collect_spans(const struct rdp_primitive *primitive, struct rdp_spans *spans)
{
    const int32_t direction = rdp_get_direction(primitive);
    struct rdp_rows rows;

    spans->count = 0;
    for (int32_t y = primitive->top; y <= primitive->bottom; y += RDP_ROWS) {
        STAGE(rdp_walk_edges)(&rows, primitive, y, min_i32(primitive->bottom + 1 - y, RDP_ROWS));
        for (int row = 0; row < rows.count; row++) {
            const int32_t start = rows.start[row];
            const int32_t end = start + direction * rows.last_step[row];
            if (rows.drawn[row])
                spans->rows[spans->count++] = (struct rdp_span){
                    to_i16(y + row), to_i16(min_i32(start, end)), to_i16(max_i32(start, end)),
                    to_i16(start - direction * rows.skip[row])};
        }
    }
}

static inline int32_t rdp_count_drawn_rows(const struct rdp_primitive *primitive)
{
    struct rdp_spans spans;
    rdp_collect_spans(primitive, &spans);
    return spans.count;
}

/* Draws all of a right-major triangle in fill mode. */
void STAGE(rdp_fill_reversed)(struct rdp_batch *batch);

/* Each draws batch->rows. */
void STAGE(rdp_shade_rows)(struct rdp_batch *batch, const struct rdp_band *band);
void STAGE(rdp_fill_rows)(struct rdp_batch *batch, const struct rdp_band *band);
void STAGE(rdp_copy_rows)(struct rdp_batch *batch);

/* Runs the stages on the batch's segments, and empties the batch. */
void STAGE(rdp_run_batch)(struct rdp_batch *batch);

/* The stages from rdp_resolve_alpha to rdp_dither_color. They write no memory. */
void STAGE(rdp_resolve_fragments)(struct rdp_batch *batch);

void STAGE(rdp_interpolate_attributes)(struct rdp_batch *batch);
void STAGE(rdp_make_dither)(struct rdp_batch *batch);

void STAGE(rdp_run_texture_unit)(struct rdp_batch *batch);
/* Divides the points stw + offset. */
void STAGE(rdp_divide_texcoords)(const struct rdp_batch *batch, const int32_t *const stw[3],
                                 const uint32_t offset[3], struct rdp_quotients *out);
void STAGE(rdp_measure_lod)(struct rdp_batch *batch);
void STAGE(rdp_select_tiles)(struct rdp_batch *batch);
/* Samples every lane of batch->texcoords through one tile, as the first (0) or second (1) texel. */
DECLARE_STAGE(void, rdp_sample_tile,
              (struct rdp_batch * batch, uint32_t tile_index, int texel, rdp_lanes16 *color));
void STAGE(rdp_address_taps)(struct rdp_batch *batch, const struct rdp_tile *tile);
void STAGE(rdp_fetch_taps)(struct rdp_batch *batch, const struct rdp_tile *tile);
void STAGE(rdp_filter_taps)(struct rdp_batch *batch, const struct rdp_tile *tile, int texel,
                            rdp_lanes16 *color);

void STAGE(rdp_combine_colors)(struct rdp_batch *batch);
void STAGE(rdp_resolve_alpha)(struct rdp_batch *batch);
void STAGE(rdp_read_color)(struct rdp_batch *batch);
void STAGE(rdp_read_depth)(struct rdp_batch *batch);
/* `z` holds the depths to test: batch->z, unless a variation replaces them. */
void STAGE(rdp_test_depth)(struct rdp_batch *batch, const int32_t *z);
void STAGE(rdp_blend_first_cycle)(struct rdp_batch *batch);
void STAGE(rdp_blend_last_cycle)(struct rdp_batch *batch);
void STAGE(rdp_dither_color)(struct rdp_batch *batch);
void STAGE(rdp_write_color)(struct rdp_batch *batch);
void STAGE(rdp_write_depth)(struct rdp_batch *batch);

/* Copy each segment's pixels of a 16- or 32-bit image between RDRAM and its lanes. */
void STAGE(rdp_load_segments)(const struct rdp_batch *batch, const struct rdp_surface *surface,
                              struct rdp_words *words);
void STAGE(rdp_store_segments)(const struct rdp_batch *batch, const struct rdp_surface *surface,
                               const struct rdp_words *words);

/* Replaces each lane by that entry of the table, up to the next multiple of 8 lanes. */
void STAGE(rdp_look_up_16)(uint16_t *lanes, const uint16_t *table, int count);
void STAGE(rdp_look_up_32)(uint32_t *lanes, const uint32_t *table, int count);

/* At most one row of a 16-bit image, as pixels of a goldpipe_image. */
DECLARE_STAGE(void, rdp_read_rgba16_row,
              (const struct rdram *rdram, uint32_t address, uint32_t count, uint8_t *pixels));

static inline void rdp_fill_lanes(int16_t *lanes, int16_t value, int count)
{
    FOR_EACH_LANE(i, count)
        lanes[i] = value;
}

#endif
