/* The pixel pipeline's private state. */
#ifndef GX_PIXEL_PIPELINE_PRIVATE_H
#define GX_PIXEL_PIPELINE_PRIVATE_H

#include "gx/pixel/copy.h"
#include "gx/pixel/decode.h"
#include "gx/pixel/observer.h"

struct gx_worker {
    LANE_ALIGNED struct arena meshes;
    bool out_of_memory;
    struct gx_batch batch;
};

struct gx_mesh_list {
    struct gx_mesh *first, *last;
};

/* One calloc block, so that untouched pages use no physical memory. */
struct gx_pixel_pipeline {
    void *allocation;
    struct env *env;
    struct thread_pool *pool;

    struct gx_bp_file registers;
    uint32_t write_mask; /* BP 0xFE: applies to the next register write */
    struct gx_decoder decoder;
    const struct gx_pixel_state *state; /* the last decoded since the flush, or NULL */
    bool state_is_stale;
    uint64_t memory_writes; /* memory.writes when `state` was decoded */

    struct gx_triangle_positions frozen_plane;
    struct gx_box bounding_box;
    struct gx_xfb xfb;
    struct gx_mesh_list jobs[GX_FLUSH_MAX_JOBS];

    struct gx_observer observer;
    void *efb_allocation;
    struct gx_efb *efb; /* GX_SAMPLES of them; not zeroed, so malloc can reuse its pages */
    struct gx_tmem tmem;
    struct gx_memory memory;

    uint32_t worker_count;
    struct gx_worker workers[];
};

/* The samples that make up a pixel in the current EFB format. */
static inline uint32_t gx_count_readable_samples(const struct gx_pixel_pipeline *pipeline)
{
    const struct gx_pe_control control =
        gx_pe_control_decode(pipeline->registers.bp[GX_BP_PE_CONTROL]);
    return control.format == GX_EFB_RGB565 ? pipeline->decoder.efb_sample_count : 1;
}

/* gx_efb_prepare for every sample in use. */
static inline void gx_prepare_samples(struct gx_pixel_pipeline *pipeline, uint32_t rows)
{
    for (uint32_t sample = 0; sample < pipeline->decoder.efb_sample_count; sample++)
        gx_efb_prepare(&pipeline->efb[sample], rows);
}

#endif
