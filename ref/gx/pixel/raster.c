/* The rasterizer: appends covered pixels to the batch, and shades it (shade.c) when it is full.
 * Rule:     a pixel is covered if its sample is inside all three edges, or on a left or top
 *           edge.
 * Formats:  edge functions are exact integers.
 * Evidence: our choice; the console's fill rule is unknown. */
#include "gx/pixel/batch.h"

#define QUADS 4
#define BLOCK_LANES (4 * QUADS)
#define EDGE_VALUE_LIMIT (1 << 30)

/* Samples are tested in blocks of four quads, each quad in row-major order. Narrow triangles use
 * 4x4 blocks, often only one. Wide ones use 8x2 strips, which are contiguous in the EFB. */
struct block_shape {
    int32_t width, height;
    int32_t x[BLOCK_LANES], y[BLOCK_LANES];
};

static const struct block_shape square = {4,
                                          4,
                                          {0, 1, 0, 1, 2, 3, 2, 3, 0, 1, 0, 1, 2, 3, 2, 3},
                                          {0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3}};
static const struct block_shape strip = {8,
                                         2,
                                         {0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7},
                                         {0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1}};
#define SQUARE_MAX_WIDTH 24 /* pixels; wider triangles use strips */

static const uint32_t lane_bit[BLOCK_LANES] = {1,   2,   4,    8,    16,   32,   64,    128,
                                               256, 512, 1024, 2048, 4096, 8192, 16384, 32768};

/* A quad's fragments, indexed by its 4-bit coverage mask. */
struct quad_table {
    uint32_t positions[16][4];
    uint8_t count[16];
};

#define P(pixel) GX_POSITION((pixel) % 2, (pixel) / 2)
static const struct quad_table covered_only = {
    {{0},
     {P(0)},
     {P(1)},
     {P(0), P(1)},
     {P(2)},
     {P(0), P(2)},
     {P(1), P(2)},
     {P(0), P(1), P(2)},
     {P(3)},
     {P(0), P(3)},
     {P(1), P(3)},
     {P(0), P(1), P(3)},
     {P(2), P(3)},
     {P(0), P(2), P(3)},
     {P(1), P(2), P(3)},
     {P(0), P(1), P(2), P(3)}},
    {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4},
};

#define H(set, pixel) (P(pixel) | ((set) >> (pixel)&1 ? 0 : GX_HELPER))
#define Q(set)                                                                                     \
    {                                                                                              \
        H(set, 0), H(set, 1), H(set, 2), H(set, 3)                                                 \
    }
static const struct quad_table whole_quads = {
    {Q(0), Q(1), Q(2), Q(3), Q(4), Q(5), Q(6), Q(7), Q(8), Q(9), Q(10), Q(11), Q(12), Q(13), Q(14),
     Q(15)},
    {0, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4},
};

/* The edge functions at one sample, divided by GX_SUBPIXELS. The sample is covered if all three
 * are >= 0: edges other than left and top ones are biased by -1. */
struct edge_values {
    int64_t at[3];
};

ALWAYS_INLINE struct edge_values evaluate_edges(const struct gx_triangle_positions *positions,
                                                const struct gx_edges *edges, int32_t x, int32_t y)
{
    struct edge_values values;
    for (int k = 0; k < 3; k++) {
        const int on_edge = (k + 1) % 3;
        const int64_t a = edges->a[k];
        const int64_t b = edges->b[k];
        const bool left_or_top = a * EDGE_VALUE_LIMIT + b > 0; /* a > 0, or a = 0 and b > 0 */
        values.at[k] = (a * (x * GX_SUBPIXELS - positions->x[on_edge]) +
                        b * (y * GX_SUBPIXELS - positions->y[on_edge]) - !left_or_top) >>
                       GX_SUBPIXEL_BITS;
    }
    return values;
}

ALWAYS_INLINE void step_edges(struct edge_values *values, const int32_t slope[3], int32_t pixels)
{
    for (int k = 0; k < 3; k++)
        values->at[k] += (int64_t)slope[k] * pixels;
}

/* Bit i is set if lane i of the block is inside `box` and e[k] + a[k] x + b[k] y >= 0 for all k.
 * `box` is relative to the block. */
ALWAYS_INLINE uint32_t compute_block_coverage(const struct block_shape *shape,
                                              const struct gx_edges *edges,
                                              struct edge_values values, struct gx_box box)
{
    int32_t e[3];
    for (int k = 0; k < 3; k++)
        e[k] = (int32_t)clamp_i64(values.at[k], -EDGE_VALUE_LIMIT, EDGE_VALUE_LIMIT);

    uint32_t covered = 0;
    FOR_EACH_FIXED_LANE(i, BLOCK_LANES) {
        const int32_t x = shape->x[i];
        const int32_t y = shape->y[i];
        const int32_t signs = (e[0] + edges->a[0] * x + edges->b[0] * y) |
                              (e[1] + edges->a[1] * x + edges->b[1] * y) |
                              (e[2] + edges->a[2] * x + edges->b[2] * y) | (x - box.left) |
                              (box.right - x) | (y - box.top) | (box.bottom - y);
        covered |= lane_bit[i] & ~(uint32_t)(signs >> 31);
    }
    return covered;
}

/* This function and the next return the number of fragments appended. */
ALWAYS_INLINE int32_t append_covered_fragments(uint32_t *restrict positions,
                                               const struct block_shape *shape,
                                               const struct quad_table *restrict table,
                                               uint32_t block, uint32_t covered)
{
    int32_t count = 0;
    for (int quad = 0; quad < QUADS; quad++) {
        const uint32_t set = covered >> 4 * quad & 15;
        const uint32_t quad_origin = block + GX_POSITION(shape->x[4 * quad], shape->y[4 * quad]);
        uint32_t *to = positions + count;
        FOR_EACH_FIXED_LANE(i, 4)
            to[i] = quad_origin + table->positions[set][i];
        count += table->count[set];
    }
    return count;
}

ALWAYS_INLINE int32_t append_full_block(uint32_t *restrict positions,
                                        const struct block_shape *shape, uint32_t block)
{
    FOR_EACH_FIXED_LANE(i, BLOCK_LANES)
        positions[i] = block + GX_POSITION(shape->x[i], shape->y[i]);
    return BLOCK_LANES;
}

/* The number of consecutive blocks, from the current one, that are entirely outside one edge, or
 * entirely inside all three. Each is at most `blocks`. */
struct block_counts {
    int32_t outside, inside;
};

ALWAYS_INLINE struct block_counts classify_blocks(const struct block_shape *shape,
                                                  const struct gx_edges *edges,
                                                  struct edge_values values, int32_t blocks)
{
    int64_t outside = 0;
    int64_t min_value[3];
    for (int k = 0; k < 3; k++) {
        const int32_t x_extent = edges->a[k] * (shape->width - 1);
        const int32_t y_extent = edges->b[k] * (shape->height - 1);
        const int64_t max_value = values.at[k] + max_i32(x_extent, 0) + max_i32(y_extent, 0);
        const int64_t block_step = (int64_t)edges->a[k] * shape->width;
        min_value[k] = values.at[k] + min_i32(x_extent, 0) + min_i32(y_extent, 0);
        if (max_value < 0)
            outside = max_i64(outside,
                              block_step > 0 ? (block_step - 1 - max_value) / block_step : blocks);
    }
    if ((min_value[0] | min_value[1] | min_value[2]) < 0)
        return (struct block_counts){(int32_t)min_i64(outside, blocks), 0};

    int64_t inside = blocks;
    for (int k = 0; k < 3; k++)
        if (edges->a[k] < 0)
            inside = min_i64(inside, min_value[k] / ((int64_t)-edges->a[k] * shape->width) + 1);
    return (struct block_counts){0, (int32_t)inside};
}

/* Assigns lanes batch->count..count - 1 to the triangle of `run`. */
ALWAYS_INLINE void end_run(struct gx_batch *batch, struct gx_lane_run run, int32_t count)
{
    run.first = batch->count;
    run.count = count - batch->count;
    batch->runs[batch->run_count] = run;
    batch->run_count += run.count > 0;
    batch->count = count;
}

static void flush_batch(struct gx_batch *batch)
{
    if (batch->count > 0)
        STAGE(gx_shade_batch)(batch);
    batch->count = batch->run_count = 0;
}

/* Shades the batch if another block would not fit. Returns the new fragment count. */
ALWAYS_INLINE int32_t flush_if_full(struct gx_batch *batch, struct gx_lane_run run, int32_t count)
{
    if (count <= GX_LANES - BLOCK_LANES)
        return count;
    end_run(batch, run, count);
    flush_batch(batch);
    return 0;
}

/* `box` is the triangle's bounding box in the EFB, clipped to the scissor and the band. */
ALWAYS_INLINE void draw_triangle(struct gx_batch *batch, struct gx_lane_run run,
                                 const struct block_shape *shape,
                                 const struct gx_triangle_positions *positions, struct gx_box box)
{
    const struct quad_table *table = batch->state->in_quads ? &whole_quads : &covered_only;
    const struct gx_edges edges = gx_compute_edges(positions);
    const int32_t odd = batch->state->in_quads || shape == &strip;
    const int32_t left = box.left & ~odd;
    const int32_t top = box.top & ~odd;
    struct edge_values row =
        evaluate_edges(positions, &edges, left + run.shift_x, top + run.shift_y);
    int32_t count = batch->count;

    for (int32_t y = top; y <= box.bottom;
         y += shape->height, step_edges(&row, edges.b, shape->height)) {
        const bool whole_rows = y >= box.top && y + shape->height - 1 <= box.bottom;
        for (int32_t x = left; x <= box.right;) {
            struct edge_values block = row;
            step_edges(&block, edges.a, x - left);
            struct block_counts blocks = {0};
            if (shape == &strip)
                blocks = classify_blocks(shape, &edges, block, (box.right + 1 - x) / shape->width);

            if (blocks.outside > 0) {
                x += blocks.outside * shape->width;
            } else if (blocks.inside > 0 && whole_rows && x >= box.left) {
                for (; blocks.inside > 0; blocks.inside--, x += shape->width) {
                    count += append_full_block(batch->position + count, shape, GX_POSITION(x, y));
                    count = flush_if_full(batch, run, count);
                }
            } else {
                const struct gx_box relative_box = {box.left - x, box.right - x, box.top - y,
                                                    box.bottom - y};
                count += append_covered_fragments(
                    batch->position + count, shape, table, GX_POSITION(x, y),
                    compute_block_coverage(shape, &edges, block, relative_box));
                count = flush_if_full(batch, run, count);
                x += shape->width;
            }
        }
    }
    end_run(batch, run, count);
}

/* Rule:     with multisampling, each sample has its own coverage and depth, at the position that
 *           BP gives it in each pixel of a quad. Colors and texcoords stay at the center.
 * Evidence: documented (GXSetCopyFilter, GXSetPixelFmt); our choice for the order of the pixels.
 * Draws batch->sample. `box` is as for draw_triangle. */
static void draw_sample(struct gx_batch *batch, struct gx_lane_run run,
                        const struct gx_triangle_positions *positions, struct gx_box box)
{
    const struct quad_table *table = batch->state->in_quads ? &whole_quads : &covered_only;
    const struct gx_edges edges = gx_compute_edges(positions);
    struct gx_triangle_positions shifted[4];
    for (int pixel = 0; pixel < 4; pixel++) {
        shifted[pixel] = *positions;
        for (int k = 0; k < 3; k++) {
            shifted[pixel].x[k] -= batch->state->sample_offsets[batch->sample][pixel].x;
            shifted[pixel].y[k] -= batch->state->sample_offsets[batch->sample][pixel].y;
        }
    }

    int32_t count = batch->count;
    for (int32_t top = box.top & ~1; top <= box.bottom; top += 2) {
        for (int32_t left = box.left & ~1; left <= box.right; left += 2) {
            uint32_t set = 0;
            for (int pixel = 0; pixel < 4; pixel++) {
                const int32_t x = left + pixel % 2;
                const int32_t y = top + pixel / 2;
                const struct edge_values e =
                    evaluate_edges(&shifted[pixel], &edges, x + run.shift_x, y + run.shift_y);
                const int32_t box_signs =
                    (x - box.left) | (box.right - x) | (y - box.top) | (box.bottom - y);
                set |= (uint32_t)((e.at[0] | e.at[1] | e.at[2] | box_signs) >= 0) << pixel;
            }
            for (int i = 0; i < table->count[set]; i++)
                batch->position[count++] = GX_POSITION(left, top) + table->positions[set][i];
            count = flush_if_full(batch, run, count);
        }
    }
    end_run(batch, run, count);
}

/* Draws triangles first..end - 1 of `mesh` within one scissor rectangle. */
static void draw_in_scissor_rect(struct gx_batch *batch, const struct gx_mesh *mesh, uint32_t first,
                                 uint32_t end, struct gx_scissor_range columns,
                                 struct gx_scissor_range rows)
{
    const int32_t margin = mesh->state->sample_count > 1;
    for (uint32_t n = first; n < end; n++) {
        const struct gx_mesh_triangle *triangle = &mesh->triangles[n];
        struct gx_box box = {.top = max_i32(triangle->top - rows.shift, rows.first),
                             .bottom = min_i32(triangle->bottom - rows.shift, rows.last)};
        if (box.top > box.bottom)
            continue;

        const struct gx_triangle_positions positions =
            gx_get_triangle_positions(mesh, triangle->vertex);
        box.left =
            max_i32(gx_get_first_sample(positions.x) - margin - columns.shift, columns.first);
        box.right = min_i32(gx_get_last_sample(positions.x) + margin - columns.shift, columns.last);
        if (box.left > box.right)
            continue;

        const struct gx_lane_run run = {mesh, triangle, columns.shift, rows.shift};
        if (margin != 0)
            draw_sample(batch, run, &positions, box);
        else if (box.right - box.left < SQUARE_MAX_WIDTH)
            draw_triangle(batch, run, &square, &positions, box);
        else
            draw_triangle(batch, run, &strip, &positions, box);
        if (batch->observer != NULL) /* observers need one triangle per batch */
            flush_batch(batch);
    }
}

static void draw_in_scissor_rects(struct gx_batch *batch, const struct gx_mesh *mesh,
                                  uint32_t first, uint32_t end, int32_t top, int32_t bottom)
{
    const struct gx_pixel_state *state = mesh->state;
    for (uint32_t row = 0; row < state->rows.count; row++) {
        struct gx_scissor_range rows = state->rows.at[row];
        rows.first = max_i32(max_i32(rows.first, top), mesh->top - rows.shift);
        rows.last = min_i32(min_i32(rows.last, bottom), mesh->bottom - rows.shift);
        if (rows.first > rows.last)
            continue;
        if (state != batch->state) {
            flush_batch(batch);
            STAGE(gx_begin_state)(batch, state);
        }
        for (uint32_t column = 0; column < state->columns.count; column++)
            draw_in_scissor_rect(batch, mesh, first, end, state->columns.at[column], rows);
    }
}

/* Wrapped scissor rectangles can overlap in the EFB, so to preserve drawing order each triangle
 * is drawn in all of them before the next triangle. */
void STAGE(gx_rasterize_band)(struct gx_batch *batch, const struct gx_mesh *meshes, int32_t top,
                              int32_t bottom)
{
    batch->state = NULL;
    for (const struct gx_mesh *mesh = meshes; mesh != NULL; mesh = mesh->next) {
        const uint32_t rect_count = mesh->state->rows.count * mesh->state->columns.count;
        const uint32_t group_size = rect_count > 1 ? 1 : mesh->count;
        for (uint32_t first = 0; first < mesh->count; first += group_size)
            draw_in_scissor_rects(batch, mesh, first, first + group_size, top, bottom);
    }
    flush_batch(batch);
}
