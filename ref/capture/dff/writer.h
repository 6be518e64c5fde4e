/* Writes Dolphin FIFO logs. */
#ifndef CAPTURE_DFF_WRITER_H
#define CAPTURE_DFF_WRITER_H

#include "base/buffer.h"
#include "gx/play.h"
#include "gx/state/bp.h"
#include "gx/state/xf.h"

#define DFF_CP_REGISTERS 256

/* The state at the start of a log. */
struct dff_snapshot {
    uint32_t bp[GX_BP_REGISTERS];
    uint32_t cp[DFF_CP_REGISTERS];
    struct gx_xf xf;
    const uint8_t *tmem; /* GX_TMEM_SIZE bytes, or NULL */
};

struct dff_contents {
    const struct dff_snapshot *snapshot;
    bool wii;
    uint32_t fifo_start, fifo_end; /* guest memory that Dolphin may use for its FIFO */
    uint8_t update_kind;
    const struct gx_stream *frames;
    size_t frame_count;
};

/* Both write the log to the empty buffer `out`; the caller checks out->failed. */
void dff_write_contents(const struct dff_contents *contents, struct buffer *out);

/* One frame on a GameCube whose registers are zero, so `stream` must initialize the GPU. */
void dff_write(const struct gx_stream *stream, struct buffer *out);

#endif
