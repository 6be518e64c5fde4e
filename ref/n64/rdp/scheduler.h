/* Decides when, and on which thread, a primitive is drawn.
 *
 * Primitives whose pixels depend on no other pixel are queued. Threads draw the queue in bands
 * of rows, each band in submission order. Any other primitive flushes the queue and is drawn
 * immediately, by the same stages. */
#ifndef N64_RDP_SCHEDULER_H
#define N64_RDP_SCHEDULER_H

#include "base/thread_pool.h"
#include "n64/rdp/pixel/stages.h"

/* Rows `top` to `bottom` of both images, up to column `right`. */
struct rdp_extent {
    struct rdp_surface color, depth;
    int32_t top, bottom, right;
    bool uses_depth;
};

struct rdp_queue;

struct rdp_scheduler {
    enum goldpipe_isa isa;
    uint32_t thread_count;
    struct rdram *rdram;
    struct rdp_batch *batches; /* one for each thread; the first holds the RDP's own latches */
    void *batch_memory;
    struct thread_pool *pool;
    struct rdp_queue *queue; /* NULL with one thread */
};

/* False if out of memory; call rdp_scheduler_free in either case. */
bool rdp_scheduler_create(struct rdp_scheduler *scheduler, const struct env *env,
                          struct rdram *rdram);
void rdp_scheduler_free(struct rdp_scheduler *scheduler);

/* The primitive, its mode and its TMEM are copied if it is queued. `tmem_version` changes
 * whenever TMEM does. With an observer, the primitive is drawn immediately. */
void rdp_schedule_primitive(struct rdp_scheduler *scheduler, const struct rdp_primitive *primitive,
                            uint32_t tmem_version, struct rdp_observer *observer);

/* Whether the primitive's rows of the color and depth images overlap `range`, or each other. */
bool rdp_primitive_overlaps(const struct rdp_primitive *primitive, struct rdram_range range);
bool rdp_depth_overlaps_color(const struct rdp_primitive *primitive);

void rdp_flush_queue(struct rdp_scheduler *scheduler);
/* Flushes the queue if its primitives read or write `range`. */
void rdp_flush_range(struct rdp_scheduler *scheduler, struct rdram_range range);

#endif
