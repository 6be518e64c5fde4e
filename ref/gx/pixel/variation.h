/* The variations that `check` renders with (base/variation.h), as rewrites of a stage's input or
 * output arrays. None of this is console behavior, and the reference render calls none of it. */
#ifndef GX_PIXEL_VARIATION_H
#define GX_PIXEL_VARIATION_H

#include "gx/pixel/batch.h"
#include "gx/pixel/compare.h"
#include "gx/pixel/copy.h"

/* Evaluates `call` if state->variation.member is nonzero. */
#define GX_VARY(state, member, call) ((state)->variation.member != 0 ? (call) : (void)0)

static inline bool gx_has_lod_variation(const struct variation *variation)
{
    return variation->lod != 0 || variation->lod_by_length || variation->quad_pixel != 0;
}

/* Whether the variation stands for a GPU, and not for a reading of the console. */
static inline bool gx_varies_gpu(struct variation variation)
{
    return (variation.coverage_x | variation.coverage_y | variation.sample_x | variation.sample_y |
            variation.texel | variation.depth | variation.color) != 0 ||
           gx_has_lod_variation(&variation);
}

/* A GPU may have one sample or any pattern. A coverage offset beyond the center or 7/12 therefore
 * moves all three samples to that side of the pixel, and otherwise they coincide. */
static inline int16_t gx_vary_sample_offset(int32_t coverage)
{
    const int32_t center = -gx_convert_twelfths(7);
    return (int16_t)(coverage < center ? -3 * GX_SUBPIXELS / 8
                     : coverage > 0    ? 3 * GX_SUBPIXELS / 8
                                       : 0);
}

static inline void gx_vary_samples(struct gx_pixel_state *state)
{
    const struct gx_offset offset = {gx_vary_sample_offset(state->variation.coverage_x),
                                     gx_vary_sample_offset(state->variation.coverage_y)};
    for (uint32_t n = 0; n < 4 * GX_SAMPLES; n++)
        state->sample_offsets[n / 4][n % 4] = offset;
}

/* Rewrites a state whose blending has been decoded. A GPU has a fine vertex grid and exact depth
 * slopes, so the variation's sample offsets are relative to 7/12 pixel on that grid. */
static inline void gx_vary_state(struct gx_pixel_state *state, struct variation variation)
{
    state->variation = variation;
    state->dither = state->dither && !variation.no_dither;
    if (gx_varies_gpu(variation)) {
        state->sampling.fine_grid = state->sampling.exact_depth = true;
        state->sampling.x = variation.sample_x - variation.coverage_x;
        state->sampling.y = variation.sample_y - variation.coverage_y;
        if (state->sample_count > 1)
            gx_vary_samples(state);
    }
}

/* Adds variation.color to the components that are not constant over the triangle. */
ALWAYS_INLINE void gx_vary_color_ramps(const struct gx_pixel_state *state,
                                       struct gx_ramp ramps[GX_COMPONENTS])
{
    for (uint32_t c = 0; c < GX_COMPONENTS; c++)
        ramps[c].base += (ramps[c].delta[0] | ramps[c].delta[1]) != 0 ? state->variation.color : 0;
}

/* Subtracts `offset` from a position row, which moves the coverage sample by `offset`. */
void STAGE(gx_vary_positions)(const struct gx_mesh *mesh, uint32_t row, int32_t offset);
/* Adds variation.texel to s and t of batch->coord[slot]. */
void STAGE(gx_vary_texcoord)(struct gx_batch *batch, uint32_t slot);
/* Applies variation.lod_by_length, quad_pixel and lod to batch->measured_lod. */
void STAGE(gx_vary_lod)(struct gx_batch *batch, const struct gx_lookup *lookup);
/* Adds variation.color to the lookup's texel, in the lanes whose filter is linear. */
void STAGE(gx_vary_texel)(struct gx_batch *batch, const struct gx_lookup *lookup);
/* Adds variation.color to `count` values, clamping to 0..255. */
void STAGE(gx_vary_color)(const struct gx_pixel_state *state, int16_t *values, int32_t count);
/* The same for the first `component_count` components of a copy's row. */
void STAGE(gx_vary_copy_row)(const struct gx_copy_job *job, struct gx_color_row *row,
                             uint32_t component_count);
/* The depth test, comparing z + variation.depth but storing z. */
void STAGE(gx_test_varied_depth)(struct gx_batch *batch, const int32_t *z,
                                 struct gx_depth_test test);

#endif
