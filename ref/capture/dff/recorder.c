/* The FIFO log recorder. It stores the commands and memory writes as they arrive, and adapts them
 * to Dolphin's player, which needs each frame to end with a display copy and applies a memory
 * update without waiting for the commands before it. */
#include "capture/dff/recorder.h"

#include <stdlib.h>

#include "capture/dff/dff.h"
#include "capture/dff/writer.h"
#include "gx/context.h"
#include "gx/pixel/snapshot.h"
#include "gx/texture/tmem.h"

#define DEFAULT_MAX_BYTES ((size_t)256 << 20)
#define MAX_BYTES_LIMIT ((size_t)1 << 30)

/* Dolphin's player lets the GPU run after each 255 bytes. */
#define BARRIER_NOP_COUNT 512

/* Guest memory for the XFB of the added display copies, followed by Dolphin's FIFO. */
#define FIFO_SIZE (256U << 10)
#define XFB_SIZE (2U * GX_EFB_WIDTH * GX_EFB_HEIGHT)
#define SCRATCH_STEP (64U << 10)
#define SCRATCH_SIZE (FIFO_SIZE + round_up(XFB_SIZE, SCRATCH_STEP))

/* Offsets are into recorder.stream. */
struct frame {
    size_t end;
    size_t xfb_address_offset; /* of the added copy's GX_BP_COPY_ADDRESS command, or 0 */
};

struct update {
    size_t position, size; /* the data of consecutive updates is consecutive */
    uint32_t address;
};

struct recorder {
    struct gx_recorder hooks; /* first, so that a hook can convert its argument */
    struct goldpipe_gx *gx;
    size_t max_bytes;
    bool is_full;

    struct buffer stream, data;
    struct buffer frames, updates; /* struct frame, struct update */
    size_t barrier_end;            /* the stream size after the last barrier */

    /* Of the unfinished frame. */
    size_t display_copy_end; /* the stream size after its last display copy, or 0 */
    bool has_draw;

    struct dff_snapshot snapshot;
    uint8_t tmem[GX_TMEM_SIZE];
};

static bool has_failed(const struct recorder *recorder)
{
    return recorder->stream.failed || recorder->data.failed || recorder->frames.failed ||
           recorder->updates.failed;
}

/* Whether `size` more bytes fit. The first time that they do not, the recording ends. */
static bool reserve_bytes(struct recorder *recorder, size_t size)
{
    const size_t used = recorder->stream.size + recorder->data.size + recorder->frames.size +
                        recorder->updates.size;

    if (!recorder->is_full && used + size > recorder->max_bytes) {
        recorder->is_full = true;
        env_warn(recorder->gx->env,
                 "the recording ends after %u complete frames, at its limit of %u bytes",
                 (uint32_t)BUFFER_COUNT(&recorder->frames, struct frame),
                 (uint32_t)recorder->max_bytes);
    }
    return !recorder->is_full;
}

static void append_bp_write(struct recorder *recorder, uint32_t address, uint32_t value)
{
    uint8_t command[5] = {GX_OP_LOAD_BP};
    store_be32(command + 1, gx_bp_command_encode((struct gx_bp_command){value, address}));
    buffer_append(&recorder->stream, command, sizeof command);
}

/* Rewrites a register with the value that it has in the context. */
static void restore_register(struct recorder *recorder, uint32_t address)
{
    append_bp_write(recorder, address,
                    gx_pixel_get_registers(recorder->gx->pixel_pipeline)[address]);
}

/* Added BP writes consume the context's pending write mask, so they end with this. */
static void restore_write_mask(struct recorder *recorder)
{
    const uint32_t mask = gx_pixel_get_write_mask(recorder->gx->pixel_pipeline);
    if (mask != GX_BP_VALUE_MASK)
        append_bp_write(recorder, GX_BP_MASK, mask);
}

/* Makes Dolphin finish the draws so far: a token write flushes its vertex batch. */
static void append_barrier(struct recorder *recorder)
{
    restore_register(recorder, GX_BP_TOKEN);
    restore_write_mask(recorder);
    buffer_extend(&recorder->stream, BARRIER_NOP_COUNT);
    recorder->barrier_end = recorder->stream.size;
}

static void append_update(struct recorder *recorder, uint32_t address, const uint8_t *bytes,
                          size_t size)
{
    const struct update update = {recorder->stream.size, size, address};

    if (!reserve_bytes(recorder, sizeof update + size))
        return;
    buffer_append(&recorder->updates, &update, sizeof update);
    buffer_append(&recorder->data, bytes, size);
}

static void add_write(struct gx_recorder *hooks, uint32_t address, const uint8_t *bytes,
                      size_t size)
{
    struct recorder *recorder = (struct recorder *)hooks;
    const struct gx_memory *memory = gx_pixel_get_memory(recorder->gx->pixel_pipeline);
    const bool overwrites = gx_memory_measure_run(memory, address, (uint32_t)size, false) < size;

    if (overwrites && recorder->stream.size > recorder->barrier_end &&
        reserve_bytes(recorder, BARRIER_NOP_COUNT))
        append_barrier(recorder);
    append_update(recorder, gx_memory_get_physical_address(memory, address), bytes, size);
}

static void add_command(struct gx_recorder *hooks, const uint8_t *command, size_t size)
{
    struct recorder *recorder = (struct recorder *)hooks;
    struct goldpipe_rect source;

    if (!reserve_bytes(recorder, size))
        return;
    buffer_append(&recorder->stream, command, size);
    recorder->has_draw |= command[0] >= GX_OP_DRAW;
    if (command[0] == GX_OP_LOAD_BP &&
        gx_pixel_starts_display_copy(recorder->gx->pixel_pipeline, load_be32(command + 1), &source))
        recorder->display_copy_end = recorder->stream.size;
}

/* Appends an unfiltered display copy of the whole EFB, which ends the frame, and then the writes
 * that restore the copy registers. */
static struct frame append_display_copy(struct recorder *recorder)
{
    const struct gx_bp_command writes[] = {
        {0, GX_BP_COPY_ADDRESS},
        {0, GX_BP_COPY_SOURCE},
        {gx_copy_size_encode((struct gx_copy_size){GX_EFB_WIDTH - 1, GX_EFB_HEIGHT - 1}),
         GX_BP_COPY_SIZE},
        {2 * GX_EFB_WIDTH / GX_LINE, GX_BP_COPY_STRIDE},
        {256, GX_BP_COPY_Y_SCALE},
        {gx_copy_filter_0_encode((struct gx_copy_filter_0){.w2 = 21, .w3 = 22}),
         GX_BP_COPY_FILTER_0},
        {gx_copy_filter_1_encode((struct gx_copy_filter_1){.w4 = 21}), GX_BP_COPY_FILTER_1},
    };
    const struct gx_copy copy = {.clamp_top = true, .clamp_bottom = true, .to_xfb = true};
    struct frame frame;

    restore_register(recorder, GX_BP_TOKEN); /* consumes a pending write mask */
    frame.xfb_address_offset = recorder->stream.size;
    for (size_t n = 0; n < COUNT_OF(writes); n++)
        append_bp_write(recorder, writes[n].address, writes[n].value);
    append_bp_write(recorder, GX_BP_COPY, gx_copy_encode(copy));
    frame.end = recorder->stream.size;
    for (size_t n = 0; n < COUNT_OF(writes); n++)
        restore_register(recorder, writes[n].address);
    restore_write_mask(recorder);
    return frame;
}

/* The commands after the last display copy move to the next frame, and so do all those of a frame
 * that neither draws nor copies. */
static void end_frame(struct gx_recorder *hooks)
{
    struct recorder *recorder = (struct recorder *)hooks;
    struct frame frame = {recorder->display_copy_end};

    if (recorder->is_full || (frame.end == 0 && !recorder->has_draw))
        return;
    if (frame.end == 0)
        frame = append_display_copy(recorder);
    buffer_append(&recorder->frames, &frame, sizeof frame);
    recorder->display_copy_end = 0;
    recorder->has_draw = false;
}

static void destroy_recorder(struct gx_recorder *hooks)
{
    struct recorder *recorder = (struct recorder *)hooks;

    buffer_free(&recorder->stream);
    buffer_free(&recorder->data);
    buffer_free(&recorder->frames);
    buffer_free(&recorder->updates);
    free(recorder);
}

/* A log's snapshot has one value for each BP address, so commands restore the TEV registers and
 * the konst colors, which share addresses. */
static void record_registers(struct recorder *recorder)
{
    struct goldpipe_gx *gx = recorder->gx;
    struct dff_snapshot *snapshot = &recorder->snapshot;

    for (uint32_t address = 0; address < GX_BP_REGISTERS; address++)
        snapshot->bp[address] = gx_pixel_get_registers(gx->pixel_pipeline)[address];
    snapshot->bp[GX_BP_MASK] = GX_BP_VALUE_MASK;
    for (uint32_t address = 0; address < DFF_CP_REGISTERS; address++)
        if (gx_cp_find_register(&gx->cp, address) != NULL)
            snapshot->cp[address] = *gx_cp_find_register(&gx->cp, address);
    snapshot->xf = gx->xf;
    gx_pixel_save_tmem(gx->pixel_pipeline, recorder->tmem);
    snapshot->tmem = recorder->tmem;

    for (uint32_t address = GX_BP_TEV_REGISTER_RA; address < GX_BP_FOG_RANGE; address++) {
        const bool last_was_konst = gx_tev_register_ra_decode(snapshot->bp[address]).konst;
        append_bp_write(recorder, address,
                        gx_pixel_encode_tev_register(gx->pixel_pipeline, address, !last_was_konst));
        restore_register(recorder, address);
    }
    restore_write_mask(recorder);
    recorder->barrier_end = recorder->stream.size;
}

/* Adds an update for each run of written bytes from `address` to `end`. */
static void record_memory(struct recorder *recorder, uint32_t address, uint32_t end)
{
    const struct gx_memory *memory = gx_pixel_get_memory(recorder->gx->pixel_pipeline);

    while ((address += gx_memory_measure_run(memory, address, end - address, false)) < end) {
        const uint32_t size = gx_memory_measure_run(memory, address, end - address, true);
        append_update(recorder, address, gx_memory_read(memory, address, size), size);
        address += size;
    }
}

enum goldpipe_status goldpipe_gx_start_recording(struct goldpipe_gx *gx, size_t max_bytes)
{
    if (max_bytes > MAX_BYTES_LIMIT)
        return env_fail(gx->env, GOLDPIPE_LIMIT, "a recording's max_bytes may be at most %u",
                        (uint32_t)MAX_BYTES_LIMIT);
    struct recorder *recorder = calloc(1, sizeof *recorder);
    if (recorder == NULL)
        return env_no_memory(gx->env);

    recorder->hooks = (struct gx_recorder){add_command, add_write, end_frame, destroy_recorder};
    recorder->gx = gx;
    recorder->max_bytes = max_bytes != 0 ? max_bytes : DEFAULT_MAX_BYTES;
    record_memory(recorder, 0, GX_MEM1_SIZE);
    if (gx_pixel_get_memory(gx->pixel_pipeline)->wii)
        record_memory(recorder, GX_MEM2_BASE, GX_MEM2_BASE + GX_MEM2_SIZE);
    record_registers(recorder);
    if (has_failed(recorder)) {
        destroy_recorder(&recorder->hooks);
        return env_no_memory(gx->env);
    }
    goldpipe_gx_stop_recording(gx);
    gx->recorder = &recorder->hooks;
    return GOLDPIPE_OK;
}

/* The highest block of MEM1 that has never been written. */
static uint32_t find_scratch_address(struct goldpipe_gx *gx)
{
    const struct gx_memory *memory = gx_pixel_get_memory(gx->pixel_pipeline);

    for (uint32_t address = GX_MEM1_SIZE - SCRATCH_SIZE; address > 0; address -= SCRATCH_STEP)
        if (gx_memory_measure_run(memory, address, SCRATCH_SIZE, false) == SCRATCH_SIZE)
            return address;
    env_warn(gx->env,
             "MEM1 has no unwritten block of %u KiB for Dolphin's FIFO and XFB, so the log "
             "overwrites memory from 0x%08x on",
             SCRATCH_SIZE >> 10, GX_MEM1_SIZE - SCRATCH_SIZE);
    return GX_MEM1_SIZE - SCRATCH_SIZE;
}

/* Fills an element of `streams` for each frame, and of `updates` for each update in a frame. */
static void split_frames(struct recorder *recorder, uint32_t xfb_address, struct gx_stream *streams,
                         struct gx_memory_update *updates)
{
    const struct frame *frames = recorder->frames.data;
    const struct update *recorded = recorder->updates.data;
    const size_t update_count = BUFFER_COUNT(&recorder->updates, struct update);
    const uint8_t *data = recorder->data.data;
    uint8_t *stream = recorder->stream.data;
    size_t start = 0;
    size_t next = 0;

    for (size_t n = 0; n < BUFFER_COUNT(&recorder->frames, struct frame); start = frames[n++].end) {
        const size_t first = next;
        for (; next < update_count && recorded[next].position < frames[n].end;
             data += recorded[next++].size)
            updates[next] = (struct gx_memory_update){
                recorded[next].position - start, recorded[next].address, data, recorded[next].size};
        streams[n] = (struct gx_stream){stream + start, frames[n].end - start, updates + first,
                                        next - first};
        if (frames[n].xfb_address_offset != 0)
            store_be32(stream + frames[n].xfb_address_offset + 1,
                       gx_bp_command_encode(
                           (struct gx_bp_command){xfb_address / GX_LINE, GX_BP_COPY_ADDRESS}));
    }
}

static enum goldpipe_status write_frames(struct recorder *recorder, struct buffer *out)
{
    struct goldpipe_gx *gx = recorder->gx;
    const size_t frame_count = BUFFER_COUNT(&recorder->frames, struct frame);

    if (has_failed(recorder))
        return env_no_memory(gx->env);
    if (frame_count == 0 && recorder->is_full)
        return env_fail(gx->env, GOLDPIPE_LIMIT,
                        "the first frame exceeds the recording's limit of %u bytes",
                        (uint32_t)recorder->max_bytes);
    if (frame_count == 0)
        return env_fail(gx->env, GOLDPIPE_BAD_INPUT,
                        "the recording has no draw and no display copy");

    struct gx_stream *streams = calloc(frame_count, sizeof *streams);
    struct gx_memory_update *updates =
        calloc(BUFFER_COUNT(&recorder->updates, struct update) + 1, sizeof *updates);
    const bool is_allocated = streams != NULL && updates != NULL;
    if (is_allocated) {
        const uint32_t scratch = find_scratch_address(gx);
        const uint32_t fifo_start = scratch + SCRATCH_SIZE - FIFO_SIZE;
        split_frames(recorder, scratch, streams, updates);
        /* Players apply an update of the texture kind before its position. */
        dff_write_contents(&(struct dff_contents){&recorder->snapshot,
                                                  gx_pixel_get_memory(gx->pixel_pipeline)->wii,
                                                  fifo_start, fifo_start + FIFO_SIZE - GX_LINE,
                                                  DFF_KIND_VERTEX_ARRAY, streams, frame_count},
                           out);
    }
    free(streams);
    free(updates);
    return is_allocated && !out->failed ? GOLDPIPE_OK : env_no_memory(gx->env);
}

enum goldpipe_status dff_write_recording(struct goldpipe_gx *gx, struct buffer *out)
{
    struct recorder *recorder = (struct recorder *)gx->recorder;
    if (recorder == NULL)
        return env_fail(gx->env, GOLDPIPE_BAD_INPUT, "no recording has been started");

    /* The unfinished frame is ended only for this log. */
    const size_t stream_size = recorder->stream.size;
    const size_t frames_size = recorder->frames.size;
    const size_t display_copy_end = recorder->display_copy_end;
    const bool has_draw = recorder->has_draw;
    end_frame(&recorder->hooks);
    const enum goldpipe_status status = write_frames(recorder, out);
    recorder->stream.size = stream_size;
    recorder->frames.size = frames_size;
    recorder->display_copy_end = display_copy_end;
    recorder->has_draw = has_draw;
    return status;
}
