/* The RDP's observer, which implements the hooks of n64/rdp/observer.h for traces and views. */
#ifndef N64_DEBUG_OBSERVER_H
#define N64_DEBUG_OBSERVER_H

#include "n64/rdp/observer.h"

/* The tiles and TMEM at the time of a draw. */
struct rdp_texture_snapshot {
    struct rdp_mode mode;
    struct tmem tmem;
};

/* State that is reset for each frame. */
struct rdp_frame_state {
    bool has_stored;
    uint8_t stored[4];                     /* the last color that the pixel trace reported */
    uint32_t *fragments;                   /* a view's value for each address of RDRAM */
    struct rdp_texture_snapshot *snapshot; /* for the texture view */
};

struct rdp_observer {
    struct env *env;
    const struct rdram *rdram;
    const struct tmem_log *log;
    struct rdp_surface output_image; /* the frame's last color image; width 0 if it is not known */
    struct rdp_frame_state frame_state;

    /* The latest primitive. */
    struct rdp_primitive primitive;
    bool stopped; /* its number is above the trace's last_draw */
    uint32_t covered_count, written_count;
};

/* These write the values of a fragment into its open group. */
void rdp_explain_lane(const struct rdp_observer *observer, struct rdp_batch *batch, int32_t lane);
void rdp_explain_texturing(const struct rdp_observer *observer, struct rdp_batch *batch,
                           int32_t lane);
void rdp_explain_copy(const struct rdp_observer *observer, const struct rdp_mode *mode,
                      const struct rdp_copy_group *group, int32_t byte);

/* Records a batch, or one pixel of fill or copy mode (`group` is NULL for fill), for a view. */
void rdp_record_batch(struct rdp_observer *observer, struct rdp_batch *batch);
void rdp_record_pixel(struct rdp_observer *observer, int32_t x, int32_t y,
                      const struct rdp_copy_group *group, int texel);

/* The tile of a lane's first (0) or second (1) texel. */
static inline uint32_t rdp_get_lane_tile(const struct rdp_batch *batch, int texel, int32_t lane)
{
    const struct rdp_mode *mode = batch->mode;
    return mode->other.lod ? (uint32_t)batch->tile[texel][lane]
                           : (mode->tile + (uint32_t)texel) % RDP_TILES;
}

#endif
