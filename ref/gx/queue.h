/* The draw queue: the jobs pending until the next flush. It owns copies of all their inputs
 * except the vertex arrays. */
#ifndef GX_QUEUE_H
#define GX_QUEUE_H

#include "gx/vertex/job.h"

struct gx_queue;

/* Returns NULL if allocation fails. */
struct gx_queue *gx_queue_create(struct env *env, struct thread_pool *pool,
                                 struct gx_pixel_pipeline *pixel_pipeline);
void gx_queue_destroy(struct gx_queue *queue);

/* A queue that is not full has capacity for one vertex state, its XF memory and one run. */
bool gx_queue_is_full(const struct gx_queue *queue);

/* Returns a copy that is valid until the next flush. */
const void *gx_queue_store(struct gx_queue *queue, const void *bytes, size_t size);

/* Adds a run of at most GX_JOB_MAX_VERTICES vertices, and returns the buffer for their bytes.
 * The run extends the last job if their states are equal; otherwise it starts a copy of
 * `prototype`. */
uint8_t *gx_queue_add_run(struct gx_queue *queue, const struct gx_job *prototype,
                          struct gx_run run);

/* Whether a queued job may read these bytes of guest memory. */
bool gx_queue_reads_memory(const struct gx_queue *queue, const uint8_t *bytes, size_t size);

enum goldpipe_status gx_queue_flush(struct gx_queue *queue);

/* The command thread's workspace. */
struct gx_workspace *gx_queue_get_workspace(const struct gx_queue *queue);

#endif
