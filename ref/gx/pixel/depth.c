/* The depth texture and the depth test. Depths are u24. */
#include "gx/pixel/compare.h"
#include "gx/pixel/contiguous_run.h"
#include "gx/pixel/observer.h"
#include "gx/pixel/variation.h"

/* Rule:     z = (texel + bias + (op == ADD ? z : 0)) mod 2^24, where texel is that of the last
 *           TEV stage with a texture.
 * Evidence: emulator (Dolphin). */
void STAGE(gx_apply_depth_texture)(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    const int16_t *restrict low = batch->lane_registers[state->ztex_bytes[0]];
    const int16_t *restrict middle = batch->lane_registers[state->ztex_bytes[1]];
    const int16_t *restrict high = batch->lane_registers[state->ztex_bytes[2]];
    const int32_t bias = (int32_t)state->ztex_bias;
    const int32_t z_mask = state->ztex.op == GX_ZTEX_ADD ? GX_DEPTH_MAX : 0;
    int32_t *restrict z = batch->z;

    FOR_EACH_LANE(i, batch->count)
        z[i] = ((z[i] & z_mask) + high[i] * 65536 + middle[i] * 256 + low[i] + bias) & GX_DEPTH_MAX;
    for (int32_t n = 0; n < batch->run_count; n++)
        batch->runs[n].flat_depth |= z_mask == 0;
}

static void quantize_depths(struct gx_batch *restrict batch, struct gx_depth_layout layout)
{
    FOR_EACH_LANE(i, batch->count)
        batch->tested_z[i] = (int32_t)gx_quantize_depth(layout, (uint32_t)batch->z[i]);
}

/* Rule:     alive = alive && (z FUNC stored); then stored = z if alive and updates are enabled.
 * Evidence: documented (GXSetZMode). */
ALWAYS_INLINE void test_contiguous_run(struct gx_depth_test test, const int32_t *restrict z,
                                       uint32_t *restrict stored, int32_t *restrict alive,
                                       int32_t width)
{
    FOR_EACH_FIXED_LANE(i, width) {
        alive[i] &= -(int32_t)gx_is_in_pass_range(test.pass_range, (uint32_t)z[i], stored[i]);
        stored[i] = gx_update_depth(test, (uint32_t)z[i], stored[i], alive[i]);
    }
}

ALWAYS_INLINE void test_lanes(struct gx_batch *batch, const int32_t *z, struct gx_depth_test test)
{
    uint32_t *depth = batch->efb->depth;
    GX_FOR_EACH_CONTIGUOUS_RUN(batch, 0, batch->count, {
        test_contiguous_run(test, z + lane, depth + batch->address[lane], batch->alive + lane,
                            width);
    })
}

void STAGE(gx_test_depth)(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    const int32_t *z = batch->z;
    if (state->depth_layout.mantissa_bits < 24) {
        quantize_depths(batch, state->depth_layout);
        z = batch->tested_z;
    }

    GX_OBSERVE(batch, gx_observe_depth_test(batch, z));
    const struct gx_depth_test test = {gx_get_pass_range(state->zmode.func),
                                       state->zmode.update ? UINT32_MAX : 0};
    if (state->variation.depth == 0)
        test_lanes(batch, z, test);
    else
        STAGE(gx_test_varied_depth)(batch, z, test);
    GX_OBSERVE(batch, gx_observe_test_result(batch, "depth"));
}
