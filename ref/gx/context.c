#include "gx/context.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/env.h"

static enum goldpipe_status create_components(struct goldpipe_gx *gx, enum goldpipe_console console)
{
    gx->pool = thread_pool_create(gx->env->cpu.thread_count);
    if (gx->pool == NULL)
        return env_no_memory(gx->env);
    TRY(gx_pixel_pipeline_create(gx->env, gx->pool, console == GOLDPIPE_WII, &gx->pixel_pipeline));
    gx->queue = gx_queue_create(gx->env, gx->pool, gx->pixel_pipeline);
    return gx->queue == NULL ? env_no_memory(gx->env) : GOLDPIPE_OK;
}

static enum goldpipe_status create_context(struct env *env, bool copy_env,
                                           enum goldpipe_console console, struct goldpipe_gx **out)
{
    struct goldpipe_gx *gx = calloc(1, sizeof *gx);

    *out = NULL;
    if (gx == NULL)
        return env_no_memory(env);
    gx->owned_env = *env;
    gx->env = copy_env ? &gx->owned_env : env;
    gx->dirty_flags = GX_DIRTY_ALL;

    const enum goldpipe_status status = create_components(gx, console);
    if (status == GOLDPIPE_OK)
        *out = gx;
    else
        goldpipe_gx_destroy(gx);
    return status;
}

enum goldpipe_status gx_create(struct env *env, enum goldpipe_console console,
                               struct goldpipe_gx **gx)
{
    return create_context(env, false, console, gx);
}

enum goldpipe_status goldpipe_gx_create(const struct goldpipe_options *options,
                                        enum goldpipe_console console, struct goldpipe_gx **gx)
{
    struct env env;

    *gx = NULL;
    TRY(env_init(options, &env));
    if (console != GOLDPIPE_GAMECUBE && console != GOLDPIPE_WII)
        return env_fail(&env, GOLDPIPE_BAD_INPUT, "unknown console %d", (int)console);
    return create_context(&env, true, console, gx);
}

void goldpipe_gx_stop_recording(struct goldpipe_gx *gx)
{
    if (gx->recorder != NULL)
        gx->recorder->destroy(gx->recorder);
    gx->recorder = NULL;
}

void goldpipe_gx_destroy(struct goldpipe_gx *gx)
{
    if (gx == NULL)
        return;
    goldpipe_gx_stop_recording(gx);
    gx_queue_destroy(gx->queue);
    gx_pixel_pipeline_destroy(gx->pixel_pipeline);
    thread_pool_destroy(gx->pool);
    buffer_free(&gx->partial_command);
    buffer_free(&gx->retained_vertices);
    free(gx);
}

/* After a failure the EFB is incomplete, so every later call fails too. */
static enum goldpipe_status check_status(struct goldpipe_gx *gx)
{
    if (gx->status != GOLDPIPE_OK)
        return env_fail(gx->env, gx->status,
                        "an earlier command failed, so this context has stopped");
    return GOLDPIPE_OK;
}

static enum goldpipe_status finish_drawing(struct goldpipe_gx *gx)
{
    TRY(check_status(gx));
    gx->status = gx_flush(gx);
    return gx->status;
}

static enum goldpipe_status find_memory(struct goldpipe_gx *gx, uint32_t address, size_t size,
                                        const uint8_t **bytes)
{
    TRY(check_status(gx));
    *bytes = gx_memory_read(gx_pixel_get_memory(gx->pixel_pipeline), address, size);
    if (*bytes == NULL)
        return env_fail(gx->env, GOLDPIPE_BAD_INPUT,
                        "%" PRIu64 " bytes at 0x%x do not lie in the console's memory",
                        (uint64_t)size, address);
    return GOLDPIPE_OK;
}

/* Captures repeat their uploads. A write of identical bytes neither flushes the queue nor
 * invalidates decoded textures. */
enum goldpipe_status goldpipe_gx_write_memory(struct goldpipe_gx *gx, uint32_t address,
                                              const void *bytes, size_t size)
{
    struct gx_memory *memory = gx_pixel_get_memory(gx->pixel_pipeline);
    const uint8_t *current = NULL;

    if (size == 0)
        return GOLDPIPE_OK;
    TRY(find_memory(gx, address, size, &current));
    if (gx_memory_measure_run(memory, address, (uint32_t)size, true) == size &&
        memcmp(current, bytes, size) == 0)
        return GOLDPIPE_OK;
    if (gx_queue_reads_memory(gx->queue, current, size))
        TRY(finish_drawing(gx));
    if (gx->recorder != NULL)
        gx->recorder->add_write(gx->recorder, address, bytes, size);
    memcpy(gx_memory_write(memory, address, size), bytes, size);
    return GOLDPIPE_OK;
}

/* Only copies write to memory, and they are never queued. */
enum goldpipe_status goldpipe_gx_read_memory(struct goldpipe_gx *gx, uint32_t address, void *bytes,
                                             size_t size)
{
    const uint8_t *memory = NULL;

    if (size == 0)
        return GOLDPIPE_OK;
    TRY(find_memory(gx, address, size, &memory));
    memcpy(bytes, memory, size);
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_gx_feed(struct goldpipe_gx *gx, const void *bytes, size_t size)
{
    TRY(check_status(gx));
    if (size > 0)
        gx->status = gx_fifo_feed(gx, bytes, size);
    return gx->status;
}

enum goldpipe_status goldpipe_gx_end_frame(struct goldpipe_gx *gx)
{
    TRY(finish_drawing(gx));
    if (gx->partial_command.size > 0) {
        gx->env->logger.location.offset = gx->fed_size - gx->partial_command.size;
        gx->status = env_fail(gx->env, GOLDPIPE_BAD_INPUT,
                              "the stream ends %" PRIu64 " bytes into a command with opcode 0x%02x",
                              (uint64_t)gx->partial_command.size,
                              *(const uint8_t *)gx->partial_command.data);
        return gx->status;
    }
    if (gx->recorder != NULL)
        gx->recorder->end_frame(gx->recorder);
    gx->fed_size = gx->list_bytes = 0;
    gx->counts = (struct gx_frame_counts){0};
    gx->env->logger.location.space = GOLDPIPE_NO_OFFSET;
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_gx_read(struct goldpipe_gx *gx, enum goldpipe_plane plane,
                                      const struct goldpipe_rect *rect,
                                      struct goldpipe_image *image)
{
    const struct goldpipe_rect full_efb = {0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT};

    *image = (struct goldpipe_image){0};
    TRY(finish_drawing(gx));
    if ((uint32_t)plane >= GOLDPIPE_PLANES)
        return env_fail(gx->env, GOLDPIPE_BAD_INPUT, "unknown plane %d", (int)plane);
    return gx_pixel_read_plane(gx->pixel_pipeline, plane, rect != NULL ? *rect : full_efb, image);
}

enum goldpipe_status goldpipe_gx_bounding_box(struct goldpipe_gx *gx, struct goldpipe_gx_box *box)
{
    uint32_t sides[4];

    TRY(finish_drawing(gx));
    gx_pixel_get_bounding_box(gx->pixel_pipeline, sides);
    *box = (struct goldpipe_gx_box){sides[0], sides[1], sides[2], sides[3]};
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_feed_until(struct goldpipe_gx *gx, const uint8_t *stream, size_t size,
                                   const struct gx_memory_update *update)
{
    const size_t fed_size = (size_t)gx->fed_size;
    const size_t end = (size_t)clamp_u64(update->position, fed_size, size);

    if (end > fed_size)
        TRY(goldpipe_gx_feed(gx, stream + fed_size, end - fed_size));
    gx->env->logger.location.space = GOLDPIPE_STREAM_OFFSET;
    gx->env->logger.location.offset = end;
    return goldpipe_gx_write_memory(gx, update->address, update->bytes, update->size);
}

enum goldpipe_status gx_run_stream(struct goldpipe_gx *gx, const struct gx_stream *stream)
{
    for (size_t n = 0; n < stream->update_count; n++)
        TRY(gx_feed_until(gx, stream->bytes, stream->size, &stream->updates[n]));
    TRY(gx_feed_until(gx, stream->bytes, stream->size,
                      &(struct gx_memory_update){.position = stream->size}));
    return goldpipe_gx_end_frame(gx);
}

enum goldpipe_status gx_read_frame(struct goldpipe_gx *gx, struct goldpipe_rect rect,
                                   uint32_t outputs, struct goldpipe_frame *frame)
{
    const enum gx_efb_format format =
        gx_pe_control_decode(gx_pixel_get_registers(gx->pixel_pipeline)[GX_BP_PE_CONTROL]).format;
    enum goldpipe_status status = GOLDPIPE_OK;

    *frame = (struct goldpipe_frame){.color_bits = format == GX_EFB_RGB565  ? 5
                                                   : format == GX_EFB_RGBA6 ? 6
                                                                            : 8};
    for (enum goldpipe_plane plane = 0; plane < GOLDPIPE_PLANES && status == GOLDPIPE_OK; plane++)
        if (bit(outputs, (int)plane))
            status = goldpipe_gx_read(gx, plane, &rect, &frame->planes[plane]);
    if (status != GOLDPIPE_OK)
        goldpipe_frame_free(frame);
    return status;
}

enum goldpipe_status gx_render_stream(struct env *env, const struct gx_stream *stream,
                                      uint32_t width, uint32_t height, uint32_t outputs,
                                      struct goldpipe_frame *frame)
{
    struct goldpipe_gx *gx = NULL;

    *frame = (struct goldpipe_frame){0};
    work_budget_begin(&env->work);
    TRY(gx_create(env, GOLDPIPE_GAMECUBE, &gx));
    enum goldpipe_status status = gx_run_stream(gx, stream);
    if (status == GOLDPIPE_OK)
        status = gx_read_frame(gx, (struct goldpipe_rect){0, 0, width, height}, outputs, frame);
    goldpipe_gx_destroy(gx);
    return status;
}
