#include "gx/queue.h"

#include <stdlib.h>
#include <string.h>

#include "base/env.h"

#define ARENA_SIZE (1U << 20)
#define QUEUE_MAX_JOBS 1024
#define QUEUE_MAX_RUNS 8192
#define QUEUE_MAX_VERTICES 65536
#define JOBS_PER_SUBMIT 8
#define HASH_OVERRUN 8 /* bytes that a job may read past its last vertex */
_Static_assert(QUEUE_MAX_JOBS <= GX_FLUSH_MAX_JOBS, "job indices must fit the pixel pipeline");

/* The maximum arena usage of one run, including its state, padding and HASH_OVERRUN. */
#define RUN_MAX_BYTES                                                                              \
    (GX_JOB_MAX_VERTICES * GX_VERTEX_MAX_SIZE + sizeof(struct gx_vertex_state) +                   \
     sizeof(struct gx_xf) + 256)

struct gx_queue {
    struct env *env;
    struct thread_pool *pool;
    struct gx_pixel_pipeline *pixel_pipeline;
    struct gx_workspace *workspaces[CPU_MAX_THREADS];

    uint32_t job_count, run_count, vertex_count;
    bool last_job_is_open; /* its vertices are the arena's last allocation */
    size_t arena_used;
    const uint8_t *read_begin, *read_end;

    struct gx_job jobs[QUEUE_MAX_JOBS];
    struct gx_run runs[QUEUE_MAX_RUNS];
    uint8_t *arena;
};

struct gx_queue *gx_queue_create(struct env *env, struct thread_pool *pool,
                                 struct gx_pixel_pipeline *pixel_pipeline)
{
    struct gx_queue *queue = calloc(1, sizeof *queue);
    if (queue == NULL)
        return NULL;
    queue->env = env;
    queue->pool = pool;
    queue->pixel_pipeline = pixel_pipeline;
    queue->arena = calloc(1, ARENA_SIZE);

    bool complete = queue->arena != NULL;
    for (uint32_t worker = 0; worker < env->cpu.thread_count; worker++) {
        queue->workspaces[worker] = gx_workspace_create(pixel_pipeline, worker, env->cpu.isa);
        complete &= queue->workspaces[worker] != NULL;
    }
    if (complete)
        return queue;
    gx_queue_destroy(queue);
    return NULL;
}

void gx_queue_destroy(struct gx_queue *queue)
{
    if (queue == NULL)
        return;
    thread_pool_cancel(queue->pool);
    for (size_t worker = 0; worker < COUNT_OF(queue->workspaces); worker++)
        gx_workspace_destroy(queue->workspaces[worker]);
    free(queue->arena);
    free(queue);
}

bool gx_queue_is_full(const struct gx_queue *queue)
{
    return queue->job_count == QUEUE_MAX_JOBS || queue->run_count == QUEUE_MAX_RUNS ||
           queue->vertex_count >= QUEUE_MAX_VERTICES ||
           queue->arena_used > ARENA_SIZE - RUN_MAX_BYTES;
}

const void *gx_queue_store(struct gx_queue *queue, const void *bytes, size_t size)
{
    const size_t start = (queue->arena_used + 15) & ~(size_t)15;

    queue->arena_used = start + size;
    queue->last_job_is_open = false;
    return memcpy(queue->arena + start, bytes, size);
}

static void run_job(void *user, uint32_t index, uint32_t worker)
{
    const struct gx_queue *queue = user;
    gx_job_run(queue->workspaces[worker], &queue->jobs[index], index);
}

static struct gx_job *start_job(struct gx_queue *queue, const struct gx_job *prototype)
{
    const struct gx_layout *layout = &prototype->state->layout;

    /* The jobs so far are complete, so other threads can run them while commands are decoded. */
    queue->arena_used += HASH_OVERRUN;
    if (queue->job_count > 0 && queue->job_count % JOBS_PER_SUBMIT == 0)
        thread_pool_submit(queue->pool, queue->job_count, run_job, queue);

    struct gx_job *job = &queue->jobs[queue->job_count++];
    *job = *prototype;
    job->runs = &queue->runs[queue->run_count];
    job->vertices = queue->arena + queue->arena_used;
    queue->last_job_is_open = true;

    if (layout->read_begin != NULL) {
        if (queue->read_begin == NULL || layout->read_begin < queue->read_begin)
            queue->read_begin = layout->read_begin;
        if (queue->read_end == NULL || layout->read_end > queue->read_end)
            queue->read_end = layout->read_end;
    }
    return job;
}

uint8_t *gx_queue_add_run(struct gx_queue *queue, const struct gx_job *prototype, struct gx_run run)
{
    struct gx_job *job = queue->last_job_is_open ? &queue->jobs[queue->job_count - 1] : NULL;
    if (job == NULL || job->state != prototype->state || job->pixels != prototype->pixels ||
        job->vertex_count + run.count > GX_JOB_MAX_VERTICES)
        job = start_job(queue, prototype);

    uint8_t *vertices = queue->arena + queue->arena_used;
    queue->runs[queue->run_count++] = run;
    queue->vertex_count += run.count;
    queue->arena_used += run.count * prototype->state->layout.size;
    job->run_count++;
    job->vertex_count += run.count;
    return vertices;
}

bool gx_queue_reads_memory(const struct gx_queue *queue, const uint8_t *bytes, size_t size)
{
    return queue->read_begin != NULL && bytes < queue->read_end && bytes + size > queue->read_begin;
}

enum goldpipe_status gx_queue_flush(struct gx_queue *queue)
{
    const uint32_t job_count = queue->job_count;

    thread_pool_run(queue->pool, job_count, run_job, queue);
    queue->job_count = queue->run_count = queue->vertex_count = 0;
    queue->last_job_is_open = false;
    queue->arena_used = 0;
    queue->read_begin = queue->read_end = NULL;
    return gx_pixel_draw_jobs(queue->pixel_pipeline, job_count);
}

struct gx_workspace *gx_queue_get_workspace(const struct gx_queue *queue)
{
    return queue->workspaces[0];
}
