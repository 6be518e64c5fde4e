/* The library's internal interface to a GX context, with a caller-owned env. */
#ifndef GX_PLAY_H
#define GX_PLAY_H

#include <goldpipe/gx.h>

#include "base/env.h"
#include "base/playback.h"

/* `env` must outlive the context, which updates only `space` and `offset` of
 * env->logger.location. The public goldpipe_gx_* calls accept the context. */
enum goldpipe_status gx_create(struct env *env, enum goldpipe_console console,
                               struct goldpipe_gx **gx);

/* Bytes that are in guest memory before the command at `position` of the stream runs. */
struct gx_memory_update {
    size_t position;
    uint32_t address;
    const uint8_t *bytes;
    size_t size;
};

/* One frame's commands. The updates are in order of position. */
struct gx_stream {
    const uint8_t *bytes;
    size_t size;
    const struct gx_memory_update *updates;
    size_t update_count;
};

/* Feeds the stream with its updates, then ends the frame. */
enum goldpipe_status gx_run_stream(struct goldpipe_gx *gx, const struct gx_stream *stream);

/* Fills the planes that `outputs` (a sum of goldpipe_output values) names, from the EFB as it is
 * now. After a failure the frame is empty. */
enum goldpipe_status gx_read_frame(struct goldpipe_gx *gx, struct goldpipe_rect rect,
                                   uint32_t outputs, struct goldpipe_frame *frame);

/* Renders a one-frame scene on a new GameCube context. The image is the top left `width` x
 * `height` pixels of the EFB at the end of the stream. */
enum goldpipe_status gx_render_stream(struct env *env, const struct gx_stream *stream,
                                      uint32_t width, uint32_t height, uint32_t outputs,
                                      struct goldpipe_frame *frame);

#endif
