#include "n64/rdp/scheduler.h"

#include <stdlib.h>

#define QUEUE_PRIMITIVES 4096
#define QUEUE_MODES 512
#define QUEUE_TMEMS 256

#define CACHE_LINE 64
#define BAND_MIN_ROWS 16
#define MAX_BANDS (1024 / BAND_MIN_ROWS + 1)
#define EARLY_SUBMIT_COUNT 256 /* queue length at which workers start, while decoding continues */
#define THREADED_MIN_SPANS 128 /* fewer spans take less time than waking a thread */

struct rdp_queue {
    uint32_t count, mode_count, tmem_count;
    uint32_t tmem_version; /* of the last copy */
    uint32_t span_count;
    struct rdp_extent extent;
    uint32_t first, end, band_count; /* the submitted primitives, and their bands */
    struct rdp_band bands[MAX_BANDS];
    struct {
        int16_t top, bottom;
    } rows[QUEUE_PRIMITIVES]; /* a separate array, since every band scans all of it */
    struct rdp_primitive primitives[QUEUE_PRIMITIVES];
    struct rdp_mode modes[QUEUE_MODES];
    struct tmem tmems[QUEUE_TMEMS];
};

bool rdp_scheduler_create(struct rdp_scheduler *scheduler, const struct env *env,
                          struct rdram *rdram)
{
    const size_t alignment = _Alignof(struct rdp_batch);
    *scheduler = (struct rdp_scheduler){
        .isa = env->cpu.isa, .thread_count = env->cpu.thread_count, .rdram = rdram};

    uint8_t *memory = calloc(env->cpu.thread_count * sizeof(struct rdp_batch) + alignment, 1);
    if (memory == NULL)
        return false;
    scheduler->batch_memory = memory;
    scheduler->batches = align_up(memory, alignment);
    for (uint32_t thread = 0; thread < env->cpu.thread_count; thread++)
        scheduler->batches[thread].rdram = rdram;
    if (env->cpu.thread_count == 1)
        return true;

    scheduler->pool = thread_pool_create(env->cpu.thread_count);
    scheduler->queue = calloc(1, sizeof *scheduler->queue);
    return scheduler->pool != NULL && scheduler->queue != NULL;
}

void rdp_scheduler_free(struct rdp_scheduler *scheduler)
{
    thread_pool_cancel(scheduler->pool);
    thread_pool_destroy(scheduler->pool);
    free(scheduler->queue);
    free(scheduler->batch_memory);
}

static struct rdram_range get_color_range(const struct rdp_extent *extent)
{
    return rdp_get_row_range(&extent->color, extent->top, extent->bottom, extent->right);
}

static struct rdram_range get_depth_range(const struct rdp_extent *extent)
{
    if (!extent->uses_depth)
        return (struct rdram_range){0};
    return rdp_get_row_range(&extent->depth, extent->top, extent->bottom, extent->right);
}

static bool depth_overlaps_color(const struct rdp_extent *extent)
{
    return rdram_ranges_overlap(get_color_range(extent), get_depth_range(extent));
}

static bool extent_overlaps(const struct rdp_extent *extent, struct rdram_range range)
{
    return rdram_ranges_overlap(range, get_color_range(extent)) ||
           rdram_ranges_overlap(range, get_depth_range(extent));
}

static struct rdp_extent get_extent(const struct rdp_primitive *primitive)
{
    const struct rdp_mode *mode = primitive->mode;
    return (struct rdp_extent){
        mode->color,      mode->depth, primitive->top, primitive->bottom, rdp_get_last_column(mode),
        mode->needs_depth};
}

bool rdp_primitive_overlaps(const struct rdp_primitive *primitive, struct rdram_range range)
{
    const struct rdp_extent extent = get_extent(primitive);
    return extent.top <= extent.bottom && extent_overlaps(&extent, range);
}

bool rdp_depth_overlaps_color(const struct rdp_primitive *primitive)
{
    const struct rdp_extent extent = get_extent(primitive);
    return extent.top <= extent.bottom && depth_overlaps_color(&extent);
}

static void draw_on_thread(const struct rdp_scheduler *scheduler, uint32_t thread,
                           const struct rdp_primitive *primitive, const struct rdp_band *band)
{
    SELECT_STAGE(scheduler->isa, rdp_draw_primitive)(&scheduler->batches[thread], primitive, band);
}

/* The index of the first primitive at or after `from` that intersects `band`. Prefetches it. */
static uint32_t find_next_in_band(const struct rdp_queue *queue, struct rdp_band band,
                                  uint32_t from)
{
    while (from < queue->end &&
           (queue->rows[from].top >= band.end || queue->rows[from].bottom < band.first))
        from++;
    for (size_t offset = 0; from < queue->end && offset < sizeof *queue->primitives;
         offset += CACHE_LINE)
        __builtin_prefetch((const char *)&queue->primitives[from] + offset);
    return from;
}

static void draw_band(void *user, uint32_t index, uint32_t worker)
{
    const struct rdp_scheduler *scheduler = user;
    const struct rdp_queue *queue = scheduler->queue;
    const struct rdp_band band = queue->bands[index];

    for (uint32_t next = find_next_in_band(queue, band, queue->first); next < queue->end;) {
        const struct rdp_primitive *primitive = &queue->primitives[next];
        next = find_next_in_band(queue, band, next + 1);
        draw_on_thread(scheduler, worker, primitive, &band);
    }
}

/* Assigns bands to the primitives that have not been submitted yet. */
static void plan_bands(struct rdp_queue *queue, uint32_t thread_count)
{
    const int32_t end = queue->extent.bottom + 2; /* a span can wrap into the next row */
    const uint32_t active_thread_count = queue->span_count < THREADED_MIN_SPANS ? 1 : thread_count;
    uint32_t count = 0;

    for (int32_t first = queue->extent.top; first < end; first = queue->bands[count++].end)
        queue->bands[count] = (struct rdp_band){
            first, first + max_i32(thread_pool_get_band_height(active_thread_count, end - first),
                                   BAND_MIN_ROWS)};
    queue->band_count = count;
    queue->first = queue->end;
    queue->end = queue->count;
}

void rdp_flush_queue(struct rdp_scheduler *scheduler)
{
    struct rdp_queue *queue = scheduler->queue;
    if (queue == NULL || queue->count == 0)
        return;

    if (queue->end > 0)
        thread_pool_run(scheduler->pool, queue->band_count, draw_band, scheduler);
    plan_bands(queue, scheduler->thread_count);
    thread_pool_run(scheduler->pool, queue->band_count, draw_band, scheduler);

    for (uint32_t thread = 1; thread < scheduler->thread_count; thread++)
        for (int i = 0; i < RDP_LATCH_COUNT; i++)
            rdp_update_latch(&scheduler->batches[0].latches[i],
                             scheduler->batches[thread].latches[i]);
    queue->count = queue->end = queue->mode_count = queue->tmem_count = queue->span_count = 0;
}

void rdp_flush_range(struct rdp_scheduler *scheduler, struct rdram_range range)
{
    const struct rdp_queue *queue = scheduler->queue;
    if (queue != NULL && queue->count != 0 && extent_overlaps(&queue->extent, range))
        rdp_flush_queue(scheduler);
}

static bool can_enqueue(const struct rdp_primitive *primitive)
{
    const struct rdp_mode *mode = primitive->mode;
    return primitive->overrides == NULL && mode->other.cycle_type != RDP_COPY &&
           mode->color.size >= RDP_16_BIT &&
           rdp_get_last_column(mode) < 2 * (int32_t)mode->color.width &&
           !primitive->depth_overlaps_color && !mode->carries_combined && !mode->mixes_previous &&
           !mode->uses_stale_memory;
}

/* Extends the queue's extent, unless two of its bands would then share memory. */
static bool try_merge_extent(struct rdp_queue *queue, const struct rdp_extent *extent)
{
    struct rdp_extent merged = queue->extent;
    if (queue->count == QUEUE_PRIMITIVES || queue->mode_count == QUEUE_MODES ||
        queue->tmem_count == QUEUE_TMEMS || merged.color.address != extent->color.address ||
        merged.color.size != extent->color.size || merged.color.width != extent->color.width ||
        merged.depth.address != extent->depth.address)
        return false;

    merged.top = min_i32(merged.top, extent->top);
    merged.bottom = max_i32(merged.bottom, extent->bottom);
    merged.right = max_i32(merged.right, extent->right);
    merged.uses_depth |= extent->uses_depth;
    if (depth_overlaps_color(&merged))
        return false;
    queue->extent = merged;
    return true;
}

static void enqueue(struct rdp_queue *queue, const struct rdp_primitive *primitive,
                    uint32_t tmem_version)
{
    const struct rdp_mode *mode = primitive->mode;
    struct rdp_primitive *copy = &queue->primitives[queue->count];

    *copy = *primitive;
    if (queue->mode_count == 0 || queue->modes[queue->mode_count - 1].serial != mode->serial)
        queue->modes[queue->mode_count++] = *mode;
    copy->mode = &queue->modes[queue->mode_count - 1];
    if (mode->needs_first_texel || mode->needs_second_texel) {
        if (queue->tmem_count == 0 || queue->tmem_version != tmem_version)
            queue->tmems[queue->tmem_count++] = *primitive->tmem;
        queue->tmem_version = tmem_version;
        copy->tmem = &queue->tmems[queue->tmem_count - 1];
    }
    queue->rows[queue->count].top = (int16_t)primitive->top;
    queue->rows[queue->count].bottom = (int16_t)(primitive->bottom + 1);
    queue->span_count += (uint32_t)(primitive->bottom - primitive->top + 1);
    queue->count++;
}

void rdp_schedule_primitive(struct rdp_scheduler *scheduler, const struct rdp_primitive *primitive,
                            uint32_t tmem_version, struct rdp_observer *observer)
{
    const struct rdp_mode *mode = primitive->mode;
    const struct rdp_extent extent = get_extent(primitive);
    struct rdp_queue *queue = scheduler->queue;

    if (primitive->top <= primitive->bottom) {
        /* Copy mode and reversed fills can write up to 7 bytes beyond either end. */
        const struct rdram_range color = get_color_range(&extent);
        rdram_mark_drawn(scheduler->rdram,
                         (struct rdram_range){color.address - 7, color.size + 14});
        rdram_mark_drawn(scheduler->rdram, get_depth_range(&extent));
    } else if (mode->color.size !=
               RDP_8_BIT) { /* an empty 8-bit primitive still clears the history */
        return;
    }

    if (queue != NULL && observer == NULL && can_enqueue(primitive)) {
        if (queue->count == 0 || !try_merge_extent(queue, &extent)) {
            rdp_flush_queue(scheduler);
            queue->extent = extent;
        }
        enqueue(queue, primitive, tmem_version);
        if (queue->count == EARLY_SUBMIT_COUNT) {
            plan_bands(queue, scheduler->thread_count);
            thread_pool_submit(scheduler->pool, queue->band_count, draw_band, scheduler);
        }
        return;
    }
    rdp_flush_queue(scheduler);
    scheduler->batches[0].observer = observer;
    draw_on_thread(scheduler, 0, primitive, NULL);
    scheduler->batches[0].observer = NULL;
}
