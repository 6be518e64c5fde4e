/* A primitive's overrides, and the readings LOW and HIGH. None of this runs for a primitive without
 * overrides under READING_BEST.
 * Evidence: our choice. It bounds what a console can draw. */
#ifndef N64_RDP_PIXEL_UNDEFINED_H
#define N64_RDP_PIXEL_UNDEFINED_H

#include "n64/rdp/pixel/stages.h"

/* These require primitive->overrides. */

/* Sets each lane's ENV and batch->undefined, and restores ENV after the batch. */
void STAGE(rdp_apply_overrides)(struct rdp_batch *batch);
void STAGE(rdp_restore_env_color)(struct rdp_batch *batch);
/* After rdp_sample_tile: a lane that read an unloaded word becomes undefined. */
void STAGE(rdp_check_taps)(struct rdp_batch *batch, uint32_t tile_index, int texel);
uint32_t STAGE(rdp_get_row_fill_color)(const struct rdp_batch *batch, int32_t y);
/* True if it has replaced the texels of the group, which starts at `step` of its span. */
bool STAGE(rdp_bound_copy_group)(struct rdp_batch *batch, struct rdp_copy_group *group,
                                 int32_t step);

/* These require a reading other than READING_BEST. */

/* After rdp_resolve_fragments. Replaces each output channel by the minimum (LOW) or maximum (HIGH)
 * of what the pixel can hold afterward. False if every fragment of the batch is defined. */
bool STAGE(rdp_bound_fragments)(struct rdp_batch *batch);
/* Before rdp_write_depth, if rdp_bound_fragments returned true. */
void STAGE(rdp_mark_undefined_depth)(struct rdp_batch *batch);

static inline uint32_t rdp_get_extreme_color(enum reading reading)
{
    return reading == READING_HIGH ? UINT32_MAX : 0;
}

#endif
