/* Records a GX context as a Dolphin FIFO log. goldpipe_gx_start_recording attaches the recorder. */
#ifndef CAPTURE_DFF_RECORDER_H
#define CAPTURE_DFF_RECORDER_H

#include <goldpipe/gx.h>

#include "base/buffer.h"

/* Writes the frames recorded so far to the empty buffer `out`, which the caller frees. */
enum goldpipe_status dff_write_recording(struct goldpipe_gx *gx, struct buffer *out);

#endif
