/* A job processes vertices that share one state, from their stream bytes to triangle setup. Jobs
 * share no mutable data, so any thread may run one. */
#ifndef GX_VERTEX_JOB_H
#define GX_VERTEX_JOB_H

#include "gx/pixel/pixel_pipeline.h"
#include "gx/vertex/state.h"

/* A multiple of 12, so that a long draw splits between primitives and keeps a strip's winding. */
#define GX_JOB_MAX_VERTICES 768

/* A draw, or a segment of one that exceeds GX_JOB_MAX_VERTICES. */
struct gx_run {
    enum gx_primitive primitive;
    uint32_t count;
};

struct gx_job {
    const struct gx_vertex_state *state;
    const struct gx_pixel_state *pixels;
    const struct gx_run *runs;
    uint32_t run_count, vertex_count;
    const uint8_t *vertices; /* of all the runs. Eight more bytes are readable */

    /* Under a trace a job has one run, and stays on the command thread. */
    const struct env *env; /* NULL otherwise */
    uint32_t draw, first_triangle;
    struct goldpipe_place location;
    const uint32_t *vertex_numbers;
    int32_t traced_pixel[2]; /* its screen position, under a pixel trace */
};

/* One worker's scratch space. Returns NULL if allocation fails. */
struct gx_workspace;
struct gx_workspace *gx_workspace_create(struct gx_pixel_pipeline *pixel_pipeline, uint32_t worker,
                                         enum goldpipe_isa isa);
void gx_workspace_destroy(struct gx_workspace *workspace);

/* `number` is the job's index in the flush. */
void gx_job_run(struct gx_workspace *workspace, const struct gx_job *job, uint32_t number);

/* The number of triangles in a run; 0 for lines and points. */
uint32_t gx_count_triangles(struct gx_run run);

#endif
