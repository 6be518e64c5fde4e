/* The order of the pixel stages; gx_shade_batch, at the end, runs them on one batch.
 *
 * The path of a texcoord:
 *   setup.c            binary32 x scale -> s20.11 texels per vertex, in gx_mesh.values
 *   raster.c           triangle -> fragments, in batch->position
 *   plane_equations.c  fragment -> perspective-correct weights, in batch->weight
 *   interpolate.c      weights, divide by q -> s16.7 texels, in batch->coord[texcoord index]
 *   indirect.c         optional offset -> batch->coord[GX_SLOT_TRANSFORMED + TEV stage]
 *   sample.c           level of detail, wrap, fetch, palette, filter -> four u8 lane registers
 *   tev.c              texel -> combiner input
 * Earlier, when the draw is queued, decode_lookup.c selects each stage's slot (its index into
 * batch->coord) and map, and decode_sampler.c the map's image and palette.
 *
 * Evidence: emulator (Dolphin's software renderer). */
#include "gx/pixel/observer.h"

/* Loads the state's constants into their lane registers. */
void STAGE(gx_begin_state)(struct gx_batch *batch, const struct gx_pixel_state *state)
{
    batch->state = state;
    for (uint32_t n = 0; n < state->constant_count; n++) {
        const struct gx_constant constant = state->constants[n];
        int16_t *lanes = batch->lane_registers[constant.lane_register];
        FOR_EACH_LANE(i, GX_LANES)
            lanes[i] = constant.value;
    }
}

/* alive = lane < count && !helper */
static void unpack_positions(struct gx_batch *restrict batch)
{
    const int32_t count = batch->count;
    FOR_EACH_LANE(i, count) {
        const uint32_t x = bits(batch->position[i], 15, 0);
        const uint32_t y = bits(batch->position[i], 30, 16);
        batch->x[i] = (int32_t)x;
        batch->y[i] = (int32_t)y;
        batch->address[i] = gx_efb_get_address(x, y);
        batch->alive[i] = (int32_t)(~batch->position[i] & (uint32_t)(i - count)) >> 31;
    }
}

/* Rule:     the rows of a masked field are shaded, but not written.
 * Evidence: documented (GXSetFieldMask). */
static void mask_fields(struct gx_batch *restrict batch)
{
    FOR_EACH_LIVE_LANE(i, batch->count)
        if (bit(batch->state->masked_fields, batch->y[i] % 2))
            batch->alive[i] = 0;
}

static bool has_live_lane(const struct gx_batch *batch)
{
    int32_t any = 0;
    FOR_EACH_LANE(i, batch->count)
        any |= batch->alive[i];
    return any != 0;
}

/* Rule:     the bounding box includes every pixel that passes the alpha and depth tests.
 * Evidence: documented; emulator (Dolphin's software renderer) for the depth test. */
static void extend_bounding_box(struct gx_batch *restrict batch)
{
    uint32_t left = (uint32_t)batch->drawn.left;
    uint32_t top = (uint32_t)batch->drawn.top;
    int32_t right = batch->drawn.right;
    int32_t bottom = batch->drawn.bottom;
    FOR_EACH_LANE(i, batch->count) {
        /* A dead lane gives -1, which affects neither the u32 minimum nor the i32 maximum. */
        const int32_t x = batch->x[i] | ~batch->alive[i];
        const int32_t y = batch->y[i] | ~batch->alive[i];
        left = min_u32(left, (uint32_t)x);
        top = min_u32(top, (uint32_t)y);
        right = max_i32(right, x);
        bottom = max_i32(bottom, y);
    }
    batch->drawn = (struct gx_box){(int32_t)left, right, (int32_t)top, bottom};
}

static void run_tev(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    for (uint32_t n = 0; n < state->indirect_count; n++) {
        GX_OBSERVE(batch, gx_observe_indirect_stage(batch, n));
        if (state->indirect[n].lookup.live)
            STAGE(gx_sample_indirect_stage)(batch, &state->indirect[n]);
        GX_OBSERVE(batch, gx_observe_end(batch));
    }

    for (uint32_t n = 0; n < state->stage_count; n++) {
        const struct gx_tev_stage *stage = &state->stages[n];
        if (stage->transform.live)
            STAGE(gx_transform_texcoord)(batch, &stage->transform, GX_SLOT_TRANSFORMED + n);
        if (stage->transform.bump_live)
            STAGE(gx_extract_bump_alpha)(batch, stage);
        GX_OBSERVE(batch, gx_observe_stage(batch, n));
        if (stage->lookup.live)
            STAGE(gx_sample_texture)(batch, &stage->lookup);
        STAGE(gx_combine_stage)(batch, stage);
        GX_OBSERVE(batch, gx_observe_combiners(batch, n));
    }
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        batch->color[c] = batch->lane_registers[state->output[c]];
}

void STAGE(gx_shade_batch)(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    unpack_positions(batch);
    if (state->masked_fields != 0)
        mask_fields(batch);
    STAGE(gx_evaluate_planes)(batch);
    GX_OBSERVE(batch, gx_observe_fragments(batch));

    if (state->zmode.test && state->early_depth) {
        STAGE(gx_test_depth)(batch);
        if (!has_live_lane(batch))
            return;
    }
    STAGE(gx_interpolate_attributes)(batch);
    GX_OBSERVE(batch, gx_observe_attributes(batch));
    run_tev(batch);

    if (state->tests_alpha) {
        GX_OBSERVE(batch, gx_observe_alpha_test(batch));
        STAGE(gx_test_alpha)(batch);
        GX_OBSERVE(batch, gx_observe_test_result(batch, "alpha"));
    }
    if (state->ztex.op != GX_ZTEX_OFF) {
        STAGE(gx_apply_depth_texture)(batch);
        GX_OBSERVE(batch, gx_observe_depth_texture(batch));
    }
    if (state->fog.curve != GX_CURVE_OFF)
        STAGE(gx_apply_fog)(batch);
    if (state->zmode.test && !state->early_depth)
        STAGE(gx_test_depth)(batch);

    extend_bounding_box(batch);
    if (state->write_mask != 0)
        STAGE(gx_write_colors)(batch);
    GX_OBSERVE(batch, gx_observe_write(batch));
}
