/* The FIFO log player. */
#include "base/env.h"
#include "capture/dff/reader.h"
#include "gx/context.h"

struct player {
    struct goldpipe_gx *gx;
    struct goldpipe_rect rect; /* of the latest display copy */
    uint32_t copy_count;       /* display copies in this frame */
    uint32_t outputs;          /* 0 for a frame before playback->first_frame */
    uint32_t last_traced_copy; /* the 1-based copy that ends the trace, or 0 */
    struct goldpipe_frame frame;
};

static void load_snapshot(const struct dff *file, struct goldpipe_gx *gx)
{
    const struct block bp = get_block(file, file->bytes + DFF_HEADER_BP);
    const struct block cp = get_block(file, file->bytes + DFF_HEADER_CP);
    const struct block memory = get_block(file, file->bytes + DFF_HEADER_XF_MEMORY);
    const struct block xf = get_block(file, file->bytes + DFF_HEADER_XF_REGISTERS);
    const struct block tmem =
        has_tmem(file) ? get_block(file, file->bytes + DFF_HEADER_TMEM) : (struct block){0};
    uint32_t registers[GX_BP_REGISTERS] = {0};

    for (uint32_t n = 0; n < min_u32(bp.count, GX_BP_REGISTERS); n++)
        registers[n] = load_le32(bp.bytes + 4 * n) & GX_BP_VALUE_MASK;
    gx_pixel_load_snapshot(gx->pixel_pipeline, registers, tmem.bytes, tmem.count);

    /* Several addresses alias one CP register, and the log stores its value at the lowest. */
    for (uint32_t n = min_u32(cp.count, UINT8_MAX + 1); n-- > 0;)
        gx_write_cp(gx, n, load_le32(cp.bytes + 4 * n));
    for (uint32_t n = 0; n < min_u32(memory.count, GX_XF_MEMORY_END); n++)
        gx_write_xf(gx, n, load_le32(memory.bytes + 4 * n));
    for (uint32_t n = 0; n < min_u32(xf.count, GX_XF_END - GX_XF_REGISTERS); n++)
        gx_write_xf(gx, GX_XF_REGISTERS + n, load_le32(xf.bytes + 4 * n));
}

/* The XFB is read when the frame has ended, since it does not exist before the copy. */
static enum goldpipe_status read_image(struct player *player)
{
    goldpipe_frame_free(&player->frame);
    if (player->outputs != 0)
        TRY(env_spend_work(player->gx->env, (uint64_t)player->rect.width * player->rect.height));
    return gx_read_frame(player->gx, player->rect, player->outputs & ~(uint32_t)GOLDPIPE_OUTPUT_XFB,
                         &player->frame);
}

static enum goldpipe_status before_display_copy(void *user, struct goldpipe_rect source)
{
    struct player *player = user;
    const uint32_t x = min_u32(source.x, GX_EFB_WIDTH - 1);
    const uint32_t y = min_u32(source.y, GX_EFB_HEIGHT - 1);

    player->rect = (struct goldpipe_rect){x, y, min_u32(source.width, GX_EFB_WIDTH - x),
                                          min_u32(source.height, GX_EFB_HEIGHT - y)};
    TRY(read_image(player));
    if (++player->copy_count == player->last_traced_copy)
        player->gx->env->trace = NULL;
    return GOLDPIPE_OK;
}

/* An exported vector has one frame and one update, which ends the file and omits only zeros. */
static bool is_exported_vector(const struct dff *file)
{
    const struct block frames = get_block(file, file->bytes + DFF_HEADER_FRAMES);
    const struct block updates = get_block(file, frames.bytes + DFF_FRAME_UPDATES);

    if (load_le32(file->bytes + DFF_HEADER_VERSION) != DFF_EXPORT_VERSION || frames.count != 1 ||
        load_le32(frames.bytes + DFF_FRAME_FIFO_START) != DFF_EXPORT_FIFO_START ||
        load_le32(frames.bytes + DFF_FRAME_FIFO_END) != DFF_EXPORT_FIFO_END || updates.count != 1)
        return false;
    const uint8_t *data = updates.bytes + DFF_UPDATE_DATA;
    return load_le64(data) + get_block(file, data).count == file->size;
}

static enum goldpipe_status init_player(const struct dff *file, struct env *env,
                                        struct player *player)
{
    const bool wii = (load_le32(file->bytes + DFF_HEADER_FLAGS) & DFF_FLAG_WII) != 0;

    player->rect = (struct goldpipe_rect){0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT};
    TRY(gx_create(env, wii ? GOLDPIPE_WII : GOLDPIPE_GAMECUBE, &player->gx));
    player->gx->before_display_copy = before_display_copy;
    player->gx->user = player;
    gx_pixel_get_memory(player->gx->pixel_pipeline)->unwritten_is_unknown =
        !is_exported_vector(file);
    load_snapshot(file, player->gx);
    const struct gx_command_observer *observer = env->command_observer;
    if (observer != NULL && observer->after_snapshot != NULL)
        observer->after_snapshot(observer->user, player->gx);
    return GOLDPIPE_OK;
}

/* The pending memory updates of a frame. */
struct updates {
    const uint8_t *record;
    uint32_t remaining;
};

static void advance_update(struct updates *updates)
{
    updates->record += DFF_UPDATE_SIZE;
    updates->remaining--;
}

static size_t get_next_position(const struct updates *updates)
{
    return load_le32(updates->record + DFF_UPDATE_POSITION);
}

static bool has_update_until(const struct updates *updates, size_t position)
{
    return updates->remaining > 0 && get_next_position(updates) <= position;
}

static void skip_to_texture(struct updates *updates)
{
    while (updates->remaining > 0 && updates->record[DFF_UPDATE_KIND] != DFF_KIND_TEXTURE)
        advance_update(updates);
}

/* Feeds the stream up to `position` and writes the next update. */
static enum goldpipe_status apply_update(const struct dff *file, struct goldpipe_gx *gx,
                                         struct block stream, struct updates *updates,
                                         size_t position)
{
    const struct block data = get_block(file, updates->record + DFF_UPDATE_DATA);
    const struct gx_memory_update update = {
        position, load_le32(updates->record + DFF_UPDATE_ADDRESS), data.bytes, data.count};

    advance_update(updates);
    logger_add_progress(file->logger, DFF_UPDATE_SIZE + (uint64_t)data.count);
    return gx_feed_until(gx, stream.bytes, stream.count, &update);
}

/* Feeds the stream up to `end`, with each update at its own position. */
static enum goldpipe_status play_until(const struct dff *file, struct goldpipe_gx *gx,
                                       struct block stream, struct updates *updates, size_t end)
{
    while (has_update_until(updates, end))
        TRY(apply_update(file, gx, stream, updates, get_next_position(updates)));
    return gx_feed_until(gx, stream.bytes, stream.count,
                         &(struct gx_memory_update){.position = end});
}

/* Dolphin batches draws, and its recorder logs a texture only at the end of a batch. A texture
 * update therefore follows the draws that use it, and is applied early: at the start of the
 * command run, or at the previous texture update's position within that run. */
static enum goldpipe_status run_frame(const struct dff *file, struct player *player,
                                      uint32_t number)
{
    const uint8_t *frame =
        get_block(file, file->bytes + DFF_HEADER_FRAMES).bytes + (size_t)number * DFF_FRAME_SIZE;
    const struct block stream = get_block(file, frame + DFF_FRAME_STREAM);
    const struct block records = get_block(file, frame + DFF_FRAME_UPDATES);
    struct updates updates = {records.bytes, records.count};
    struct updates textures = updates;
    struct goldpipe_gx *gx = player->gx;

    gx->env->logger.location.frame = (int32_t)number;
    work_budget_begin(&gx->env->work);
    work_budget_extend(&gx->env->work, stream.count);
    player->copy_count = 0;
    skip_to_texture(&textures);
    for (size_t offset = 0; offset < stream.count && textures.remaining > 0;) {
        const struct gx_command_run run =
            gx_fifo_look_ahead(gx, stream.bytes + offset, stream.count - offset);
        for (size_t batch = offset; has_update_until(&textures, offset + run.size);) {
            const size_t end = get_next_position(&textures);
            TRY(play_until(file, gx, stream, &updates, batch));
            for (; has_update_until(&textures, end); skip_to_texture(&textures))
                TRY(apply_update(file, gx, stream, &textures, batch));
            batch = end;
        }
        offset += run.next;
        TRY(play_until(file, gx, stream, &updates, offset));
    }
    TRY(play_until(file, gx, stream, &updates, UINT32_MAX));
    logger_add_progress(file->logger, stream.count);
    return goldpipe_gx_end_frame(gx);
}

static enum goldpipe_status emit_frame(struct player *player, const struct playback *playback,
                                       uint32_t number)
{
    if (player->copy_count == 0)
        TRY(read_image(player));
    if ((player->outputs & GOLDPIPE_OUTPUT_XFB) != 0)
        TRY(goldpipe_gx_read(player->gx, GOLDPIPE_XFB, NULL, &player->frame.planes[GOLDPIPE_XFB]));
    player->frame.number = number;
    return playback->take(playback->user, &player->frame);
}

/* A traced pixel's coordinates are relative to the frame's last display copy. The prepass, which
 * skips draws, runs each frame first to find that copy. */
static enum goldpipe_status play_frames(const struct dff *file, const struct playback *playback,
                                        struct player *player, struct player *prepass)
{
    const struct goldpipe_trace *trace = player->gx->env->trace;

    for (uint32_t number = 0; number <= playback->last_frame; number++) {
        const bool requested = number >= playback->first_frame;

        /* If the prepass fails, the player fails too and reports the error. */
        if (prepass->gx != NULL && run_frame(file, prepass, number) == GOLDPIPE_OK) {
            player->last_traced_copy = prepass->copy_count;
            player->gx->trace_origin[0] = prepass->rect.x;
            player->gx->trace_origin[1] = prepass->rect.y;
            gx_pixel_set_trace_origin(player->gx->pixel_pipeline, prepass->rect.x, prepass->rect.y);
        }
        player->outputs = requested ? playback->outputs : 0;
        player->gx->env->trace = requested ? trace : NULL;
        TRY(run_frame(file, player, number));
        if (requested)
            TRY(emit_frame(player, playback, number));
        goldpipe_frame_free(&player->frame);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status dff_play(struct env *env, const uint8_t *bytes, size_t size,
                              const struct playback *playback)
{
    const struct dff file = {&env->logger, bytes, size};
    const struct goldpipe_trace *trace = env->trace;
    struct env silent_env = env_create_minimal((struct goldpipe_reporter){0}, NULL);
    struct player player = {0};
    struct player prepass = {0};
    uint32_t frame_count = 0;

    TRY(dff_validate(&env->logger, bytes, size, &frame_count));
    if (playback->last_frame >= frame_count)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "there is no frame %u: the log has frames 0 to %u",
                        playback->last_frame, frame_count - 1);

    enum goldpipe_status status = init_player(&file, env, &player);
    if (status == GOLDPIPE_OK && is_tracing(env, GOLDPIPE_TRACE_PIXEL)) {
        if (init_player(&file, &silent_env, &prepass) == GOLDPIPE_OK)
            prepass.gx->skips_draws = true;
        else
            status = env_no_memory(env);
    }
    if (status == GOLDPIPE_OK)
        status = play_frames(&file, playback, &player, &prepass);

    env->trace = trace;
    env->logger.location.frame = -1;
    goldpipe_frame_free(&player.frame);
    goldpipe_gx_destroy(player.gx);
    goldpipe_gx_destroy(prepass.gx);
    return status;
}
