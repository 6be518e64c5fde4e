/* The comparison's variations (base/variation.h), as rewrites of a batch's arrays. pipeline.c and
 * texture.c call them between stages if mode->has_variation is set.
 * Evidence: our choice. They model a GPU, not the RDP. */
#ifndef N64_RDP_PIXEL_VARIATION_H
#define N64_RDP_PIXEL_VARIATION_H

#include "n64/rdp/pixel/stages.h"

/* Before and after rdp_interpolate_attributes. */
void STAGE(rdp_vary_coverage)(struct rdp_batch *batch);
void STAGE(rdp_vary_shade)(struct rdp_batch *batch);

/* After rdp_measure_lod. */
void STAGE(rdp_vary_lod)(struct rdp_batch *batch);
void STAGE(rdp_vary_texcoords)(struct rdp_batch *batch);

/* Replaces rdp_filter_taps. */
void STAGE(rdp_filter_with_variation)(struct rdp_batch *batch, const struct rdp_tile *tile,
                                      int texel, rdp_lanes16 *color);

/* After rdp_read_depth. Returns the depths to test; batch->z, which is stored, is unchanged. */
const int32_t *STAGE(rdp_vary_depth)(struct rdp_batch *batch);

/* After rdp_blend_first_cycle and rdp_blend_last_cycle. */
void STAGE(rdp_vary_first_blend)(struct rdp_batch *batch);
void STAGE(rdp_vary_last_blend)(struct rdp_batch *batch);

#endif
