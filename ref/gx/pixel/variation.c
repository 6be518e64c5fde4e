#include "gx/pixel/variation.h"

#include "gx/pixel/contiguous_run.h"

void STAGE(gx_vary_positions)(const struct gx_mesh *mesh, uint32_t row, int32_t offset)
{
    int32_t *positions = gx_mesh_get_row(mesh, row);
    FOR_EACH_LANE(i, mesh->stride)
        positions[i] -= offset;
}

void STAGE(gx_vary_texcoord)(struct gx_batch *batch, uint32_t slot)
{
    const int32_t offset = batch->state->variation.texel;
    for (int axis = 0; axis < 2; axis++) {
        int32_t *values = batch->coord[slot][axis];
        FOR_EACH_LANE(i, batch->count)
            values[i] = sign_extend((uint32_t)(values[i] + offset), GX_COORD_WIDTH);
    }
}

/* The square of the texcoord's change from lane `from` to lane `to`, in (1/128 texel)^2: of its
 * length, or of its larger component. */
static uint64_t get_squared_derivative(const struct gx_batch *batch, uint32_t slot, int32_t from,
                                       int32_t to)
{
    uint64_t squares[2];
    for (int axis = 0; axis < 2; axis++) {
        const int32_t *values = batch->coord[slot][axis];
        const uint64_t delta =
            abs_i32(sign_extend((uint32_t)(values[to] - values[from]), GX_COORD_WIDTH));
        squares[axis] = delta * delta;
    }
    if (batch->state->variation.lod_by_length)
        return squares[0] + squares[1];
    return squares[0] > squares[1] ? squares[0] : squares[1];
}

/* log2(sqrt(square) / 128) in 1/16 level, rounded to nearest; log2(square) is piecewise linear. */
static int32_t compute_lod_from_square(uint64_t square)
{
    const int32_t shift = square > UINT32_MAX ? 20 : 0;
    const uint32_t value = (uint32_t)(square >> shift) | 1;
    const int32_t top = floor_log2(value);
    const int32_t fraction = (int32_t)bits(value << (31 - top), 30, 31 - GX_LOD_BITS);
    return ((top + shift - 2 * GX_TEXEL_BITS) * (1 << GX_LOD_BITS) + fraction + 1) >> 1;
}

void STAGE(gx_vary_lod)(struct gx_batch *batch, const struct gx_lookup *lookup)
{
    const struct variation *variation = &batch->state->variation;
    const int32_t bias = batch->state->samplers[lookup->map].mode.lod_bias >> 1;
    const bool measures_again = variation->lod_by_length || variation->quad_pixel != 0;
    int32_t *lod = batch->measured_lod + LANE_STEP;

    for (int32_t quad = 0; quad < batch->count; quad += 4) {
        if (measures_again) {
            const int32_t lane = quad + variation->quad_pixel;
            const uint64_t dx = get_squared_derivative(batch, lookup->lod_slot, lane, lane ^ 1);
            const uint64_t dy = get_squared_derivative(batch, lookup->lod_slot, lane, lane ^ 2);
            lod[quad] = compute_lod_from_square(dx > dy ? dx : dy) + bias;
        }
        lod[quad] += variation->lod;
    }
}

/* value = clamp(value + offset, 0, 255) in the lanes that `mask` selects, or all if it is NULL. */
static void add_clamped(int16_t *values, int32_t offset, const int32_t *mask, int32_t count)
{
    FOR_EACH_LIVE_LANE(i, count)
        values[i] =
            (int16_t)clamp_i32(values[i] + (mask != NULL ? offset & mask[i] : offset), 0, 255);
}

void STAGE(gx_vary_texel)(struct gx_batch *batch, const struct gx_lookup *lookup)
{
    const struct gx_sampler *sampler = &batch->state->samplers[lookup->map];
    if (!sampler->needs_lod && !sampler->mode.magnify_linear)
        return;
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        add_clamped(batch->lane_registers[lookup->texel + c], batch->state->variation.color,
                    sampler->needs_lod ? batch->linear : NULL, batch->count);
}

void STAGE(gx_vary_color)(const struct gx_pixel_state *state, int16_t *values, int32_t count)
{
    add_clamped(values, state->variation.color, NULL, count);
}

void STAGE(gx_vary_copy_row)(const struct gx_copy_job *job, struct gx_color_row *row,
                             uint32_t component_count)
{
    for (uint32_t c = 0; c < component_count; c++)
        add_clamped(row->at[c], job->variation.color, NULL, (int32_t)job->width);
}

/* If the triangle's depth is constant (`flat`), a z equal to the stored depth gets no offset. */
ALWAYS_INLINE void test_offset_depths(struct gx_depth_test test, uint32_t offset, bool flat,
                                      const int32_t *restrict z, uint32_t *restrict stored,
                                      int32_t *restrict alive, int32_t width)
{
    FOR_EACH_FIXED_LANE(i, width) {
        const uint32_t new = (uint32_t)z[i];
        const uint32_t varied = (flat & (new == stored[i])) ? new : new + offset;
        alive[i] &= -(int32_t)gx_is_in_pass_range(test.pass_range, varied, stored[i]);
        stored[i] = gx_update_depth(test, new, stored[i], alive[i]);
    }
}

void STAGE(gx_test_varied_depth)(struct gx_batch *batch, const int32_t *z,
                                 struct gx_depth_test test)
{
    const uint32_t offset = (uint32_t)batch->state->variation.depth;
    uint32_t *depth = batch->efb->depth;
    for (const struct gx_lane_run *run = batch->runs; run < batch->runs + batch->run_count; run++) {
        const bool flat = run->flat_depth;
        GX_FOR_EACH_CONTIGUOUS_RUN(batch, run->first, run->first + run->count, {
            test_offset_depths(test, offset, flat, z + lane, depth + batch->address[lane],
                               batch->alive + lane, width);
        })
    }
}
