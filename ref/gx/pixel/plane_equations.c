/* The values that are linear in screen space: depth, and each vertex's barycentric weight over
 * w.
 * Rule:     both are evaluated at the pixel's sample. With edge functions e (mesh.h), the
 *           perspective-correct weight of vertex k is (e[k] / w[k]) / sum(e[j] / w[j]).
 * Evidence: console for depth at the pixel's center; inferred for the weights, whose precision is
 *           our choice. */
#include "base/softfloat.h"
#include "gx/pixel/batch.h"
#include "gx/pixel/reciprocal.h"

#define PLANE_BITS 20
#define DEPTH_WIDTH 27
#define DEPTH_SLOPE_BITS 22
#define TOTAL_BITS 29 /* sum(e[j] / w[j]) is scaled to below 2^TOTAL_BITS */

/* at_origin + dx x + dy y for EFB pixel (x, y), with PLANE_BITS fraction bits, modulo 2^64. */
struct plane {
    uint64_t at_origin, dx, dy;
};

/* A position in subpixels from the interpolation point of EFB pixel (0, 0). */
struct point {
    int32_t x, y;
    bool minus_third; /* 1/3 subpixel less on each axis, since 7/12 pixel is 149 1/3 subpixels */
};

/* The plane that equals `value` at `point`. */
ALWAYS_INLINE struct plane make_plane(int64_t value, int64_t dx, int64_t dy, struct point point)
{
    const uint64_t delta = (uint64_t)dx * (uint64_t)point.x + (uint64_t)dy * (uint64_t)point.y;
    if (point.minus_third)
        value += ((dx >> GX_SUBPIXEL_BITS) + (dy >> GX_SUBPIXEL_BITS)) * 85 >> 8;
    return (struct plane){(uint64_t)value - (delta >> GX_SUBPIXEL_BITS), (uint64_t)dx,
                          (uint64_t)dy};
}

ALWAYS_INLINE uint32_t get_integer_part(uint64_t value)
{
    return (uint32_t)(value >> PLANE_BITS);
}

ALWAYS_INLINE uint32_t get_fraction_part(uint64_t value)
{
    return bits((uint32_t)value, PLANE_BITS - 1, 0);
}

/* Rounded down. Integer and fraction parts are summed separately, so that each fits 32 bits. */
ALWAYS_INLINE int32_t evaluate_plane(struct plane plane, int32_t x, int32_t y)
{
    const uint32_t fractions = get_fraction_part(plane.at_origin) +
                               get_fraction_part(plane.dx) * (uint32_t)x +
                               get_fraction_part(plane.dy) * (uint32_t)y;
    return (int32_t)(get_integer_part(plane.at_origin) + get_integer_part(plane.dx) * (uint32_t)x +
                     get_integer_part(plane.dy) * (uint32_t)y + (fractions >> PLANE_BITS));
}

/* Vertex 0, for an interpolation point that is `offset` subpixels further on both axes. */
ALWAYS_INLINE struct point get_first_vertex(const struct gx_lane_run *run,
                                            const struct gx_triangle_positions *positions,
                                            int32_t offset)
{
    const struct gx_sampling *sampling = &run->mesh->state->sampling;
    return (struct point){positions->x[0] - run->shift_x * GX_SUBPIXELS - sampling->x - offset,
                          positions->y[0] - run->shift_y * GX_SUBPIXELS - sampling->y - offset,
                          sampling->fine_grid};
}

/* a x b / 2^shift, for a product of up to 88 bits. `shift` may be negative. */
ALWAYS_INLINE int64_t multiply_wide(int64_t a, int64_t b, int32_t shift)
{
    const int64_t top = (a >> 24) * b + ((a & 0xffffff) * b >> 24);
    return (int64_t)((uint64_t)top << max_i32(24 - shift, 0)) >> max_i32(shift - 24, 0);
}

/* Rule:     a depth slope is 2^-16 of itself too small, and truncated to 22 significant bits.
 * Evidence: a fit to the one slope that was measured on a console (gamecube-wii-tests), in x and
 *           in y. A factor of 1/3 with 16 fraction bits, for the 1/12 grid, has that error. */
ALWAYS_INLINE int64_t truncate_depth_slope(int64_t slope)
{
    uint64_t magnitude = slope < 0 ? 0 - (uint64_t)slope : (uint64_t)slope;
    magnitude -= magnitude >> 16;
    magnitude &= UINT64_MAX << floor_log2(magnitude >> (DEPTH_SLOPE_BITS - 1) | 1);
    return slope < 0 ? -(int64_t)magnitude : (int64_t)magnitude;
}

ALWAYS_INLINE struct plane make_depth_plane(const struct gx_lane_run *run,
                                            const struct gx_triangle_positions *positions,
                                            const struct gx_edges *edges)
{
    const int64_t dz1 = positions->z[1] - positions->z[0];
    const int64_t dz2 = positions->z[2] - positions->z[0];
    const int32_t log2 = floor_log2((uint64_t)edges->area);
    const uint64_t area = (uint64_t)edges->area << (63 - log2) >> 32; /* u1.31 */
    const int64_t inverse = area == 0 ? 0 : (int64_t)((UINT64_C(1) << 61) / area);
    const int32_t shift = 30 + log2 + GX_VERTEX_DEPTH_BITS - PLANE_BITS - GX_SUBPIXEL_BITS;
    int64_t value = (int64_t)positions->z[0] * (1 << (PLANE_BITS - GX_VERTEX_DEPTH_BITS));
    int64_t dx = multiply_wide(dz1 * edges->a[1] + dz2 * edges->a[2], inverse, shift);
    int64_t dy = multiply_wide(dz1 * edges->b[1] + dz2 * edges->b[2], inverse, shift);
    if (!run->mesh->state->sampling.exact_depth) {
        value += 1 << (PLANE_BITS - 1);
        dx = truncate_depth_slope(dx);
        dy = truncate_depth_slope(dy);
    }
    return make_plane(value, dx, dy, get_first_vertex(run, positions, 0));
}

ALWAYS_INLINE int32_t limit_depth(int32_t z, int32_t width)
{
    return clamp_i32(sign_extend((uint32_t)z, width), 0, GX_DEPTH_MAX);
}

/* The depths at batch->sample, whose position depends on the pixel's position in its quad. */
static void evaluate_sample_depths(struct gx_batch *batch, const struct gx_lane_run *run,
                                   struct plane plane, int32_t width)
{
    for (int32_t i = run->first; i < run->first + run->count; i++) {
        const struct gx_offset offset =
            batch->state->sample_offsets[batch->sample][batch->address[i] % 4];
        struct plane shifted = plane;
        shifted.at_origin +=
            (plane.dx * (uint64_t)offset.x + plane.dy * (uint64_t)offset.y) >> GX_SUBPIXEL_BITS;
        batch->z[i] = limit_depth(evaluate_plane(shifted, batch->x[i], batch->y[i]), width);
    }
}

/* Rule:     z = the depth plane at the sample, rounded to nearest, wrapped to 27 bits with a
 *           sign, then clamped to 0..2^24 - 1. Under z freeze the plane is that of an earlier
 *           triangle.
 * Evidence: console (gamecube-wii-tests), on a frozen plane. */
ALWAYS_INLINE void evaluate_depth(struct gx_batch *restrict batch, struct gx_lane_run *run,
                                  struct gx_triangle_positions positions, struct gx_edges edges)
{
    if (batch->state->z_freeze) {
        positions = run->mesh->depth_plane;
        edges = gx_compute_edges(&positions);
    }
    const struct plane plane = make_depth_plane(run, &positions, &edges);
    const int32_t width = batch->state->sampling.unwrapped_depth ? 32 : DEPTH_WIDTH;
    run->flat_depth = (plane.dx | plane.dy) == 0;
    if (batch->state->sample_count > 1) {
        evaluate_sample_depths(batch, run, plane, width);
        return;
    }

    const int32_t *restrict x = batch->x + run->first;
    const int32_t *restrict y = batch->y + run->first;
    int32_t *restrict z = batch->z + run->first;
    FOR_EACH_LANE(i, run->count)
        z[i] = limit_depth(evaluate_plane(plane, x[i], y[i]), width);
}

/* weight[k - 1] = e[k] / w[k] for k = 1, 2, and total = sum(e[j] / w[j]). A common scale cancels
 * in the divide, so it is the largest that fits the triangle and its helpers in TOTAL_BITS. */
ALWAYS_INLINE void evaluate_weights(struct gx_batch *restrict batch, const struct gx_lane_run *run,
                                    const struct gx_triangle_positions *positions,
                                    const struct gx_edges *edges, const f32 inverse_w[3])
{
    const int32_t exponent =
        max_i32(max_i32(f32_exponent(inverse_w[0]), f32_exponent(inverse_w[1])),
                f32_exponent(inverse_w[2]));

    uint64_t gradient_bits = 0;
    for (int k = 0; k < 3; k++)
        gradient_bits |= abs_i32(edges->a[k]) | abs_i32(edges->b[k]);
    const int32_t edge_bits =
        floor_log2((uint64_t)edges->area + 8 * GX_SUBPIXELS * gradient_bits) + 1;
    const int32_t shift = edge_bits + 30 - TOTAL_BITS - PLANE_BITS - GX_SUBPIXEL_BITS;

    int64_t r[3]; /* 1 / w; the largest is u1.29 before the left shift */
    int64_t dx[3];
    int64_t dy[3];
    for (int k = 0; k < 3; k++) {
        const int32_t exponent_delta = min_i32(exponent - f32_exponent(inverse_w[k]), 29);
        r[k] = (int64_t)(f32_significand(inverse_w[k]) << 6 >> exponent_delta)
               << max_i32(-shift, 0);
        dx[k] = edges->a[k] * r[k] >> max_i32(shift, 0);
        dy[k] = edges->b[k] * r[k] >> max_i32(shift, 0);
    }
    const int64_t at_first = multiply_wide(edges->area, r[0], max_i32(shift, 0) + GX_SUBPIXEL_BITS);

    const struct point first = get_first_vertex(run, positions, batch->state->sampling.attributes);
    const struct plane plane_1 = make_plane(0, dx[1], dy[1], first);
    const struct plane plane_2 = make_plane(0, dx[2], dy[2], first);
    const struct plane total_plane =
        make_plane(at_first, dx[0] + dx[1] + dx[2], dy[0] + dy[1] + dy[2], first);

    const int32_t *restrict x = batch->x + run->first;
    const int32_t *restrict y = batch->y + run->first;
    int32_t *restrict weight_1 = batch->weight[0] + run->first;
    int32_t *restrict weight_2 = batch->weight[1] + run->first;
    int32_t *restrict total = batch->total + run->first;
    FOR_EACH_LANE(i, run->count) {
        weight_1[i] = evaluate_plane(plane_1, x[i], y[i]);
        weight_2[i] = evaluate_plane(plane_2, x[i], y[i]);
        total[i] = evaluate_plane(total_plane, x[i], y[i]);
    }
}

void STAGE(gx_evaluate_planes)(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    for (struct gx_lane_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        const struct gx_triangle_positions positions =
            gx_get_triangle_positions(run->mesh, run->triangle->vertex);
        const struct gx_edges edges = gx_compute_edges(&positions);
        const int32_t *row = gx_mesh_get_row(run->mesh, GX_ROW_INVERSE_W);
        const uint16_t *vertex = run->triangle->vertex;
        const f32 inverse_w[] = {(f32)row[vertex[0]], (f32)row[vertex[1]], (f32)row[vertex[2]]};
        if (state->has_depth)
            evaluate_depth(batch, run, positions, edges);
        if ((state->channels | state->coords) != 0 || state->observed)
            evaluate_weights(batch, run, &positions, &edges, inverse_w);
    }
}

/* Helpers are outside their triangle, so a weight may be negative or above 1. */
ALWAYS_INLINE uint32_t get_max_weight(const struct gx_batch *batch, int32_t lane)
{
    return max_u32(abs_i32(batch->weight[0][lane]), abs_i32(batch->weight[1][lane]));
}

/* Negative if a weight's magnitude exceeds 16, as it can at the helpers of a thin triangle. */
ALWAYS_INLINE int32_t get_weight_headroom(const struct gx_batch *batch, int32_t lane)
{
    return max_i32(batch->total[lane], 1) - (int32_t)(get_max_weight(batch, lane) >> 4);
}

/* Drops fraction bits from those weights so that they fit 32 bits, and records the count in
 * lost_bits. */
static void fit_far_helpers(struct gx_batch *restrict batch)
{
    const int32_t count = batch->count;
    int32_t far = 0;
    FOR_EACH_LANE(i, count)
        far |= get_weight_headroom(batch, i) & (i - count);
    batch->has_far_helpers = far < 0;

    for (int32_t i = 0; far < 0 && i < count; i++) {
        batch->lost_bits[i] = 0;
        if (batch->total[i] > 0 && get_weight_headroom(batch, i) < 0) {
            const int32_t excess =
                floor_log2(get_max_weight(batch, i) / (uint32_t)batch->total[i]) - 3;
            batch->lost_bits[i] = min_i32(excess, GX_WEIGHT_BITS);
            batch->total[i] <<= batch->lost_bits[i];
        }
    }
}

/* weight = clamp(weight / total, -31, 31) as s5.26. Only a helper beyond the horizon, where 1 /
 * w <= 0, is clamped. */
ALWAYS_INLINE void divide_lanes(struct gx_batch *restrict batch, bool uniform_total)
{
    const int32_t first_total = batch->total[0];
    FOR_EACH_LANE(i, batch->count) {
        const int32_t total =
            clamp_i32(uniform_total ? first_total : batch->total[i], 1, (1 << TOTAL_BITS) - 1);
        const int32_t limit = 31 * min_i32(total, 1 << GX_WEIGHT_BITS);
        const struct gx_reciprocal inverse = gx_compute_reciprocal((uint32_t)total);
        const uint64_t shift = (uint32_t)(30 + inverse.log2 - GX_WEIGHT_BITS);
        for (int k = 0; k < 2; k++) {
            const int64_t weight = clamp_i32(batch->weight[k][i], -limit, limit);
            batch->weight[k][i] = (int32_t)((uint64_t)(weight * inverse.mantissa) >> shift);
        }
    }
}

/* With constant w, `total` is constant over a triangle, so one reciprocal suffices. */
static bool has_uniform_total(const struct gx_batch *batch)
{
    const int32_t count = batch->count;
    if (batch->total[0] != batch->total[count - 1])
        return false;
    int32_t differences = 0;
    FOR_EACH_LANE(i, count)
        differences |= (batch->total[i] ^ batch->total[0]) & (i - count) >> 31;
    return differences == 0;
}

void STAGE(gx_divide_weights)(struct gx_batch *batch)
{
    batch->has_far_helpers = false;
    if (batch->state->in_quads)
        fit_far_helpers(batch);
    if (has_uniform_total(batch))
        divide_lanes(batch, true);
    else
        divide_lanes(batch, false);
}

void STAGE(gx_compute_linear_weights)(struct gx_batch *batch)
{
    for (const struct gx_lane_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        const struct gx_triangle_positions positions =
            gx_get_triangle_positions(run->mesh, run->triangle->vertex);
        const struct gx_edges edges = gx_compute_edges(&positions);
        evaluate_weights(batch, run, &positions, &edges, (const f32[]){F32_ONE, F32_ONE, F32_ONE});
    }
    STAGE(gx_divide_weights)(batch);
}
