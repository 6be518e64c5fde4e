/* A save state or an RDRAM image, resolved to memory and the tasks to run. */
#ifndef CAPTURE_RDRAM_IMAGE_CAPTURE_H
#define CAPTURE_RDRAM_IMAGE_CAPTURE_H

#include "base/buffer.h"
#include "capture/rdram_image/player.h"
#include "n64/video.h"

struct n64_capture {
    struct buffer rdram; /* big-endian */
    bool was_byte_swapped;
    struct n64_video video;
    uint32_t video_height; /* of the tasks' last color image, or 0 if the video mode gives none */
    struct buffer tasks;   /* of struct n64_task, in order */
    struct buffer
        summary; /* text: what runs, and the other candidates. Empty if options chose it */
    struct buffer microcode_names; /* text: goldpipe_scene_info.microcode, or empty for NULL */
};

/* Takes ownership of the file's uncompressed `bytes`, and empties that buffer. `options` selects
 * the tasks. Call n64_capture_free after a failure too. */
enum goldpipe_status n64_capture_open(struct logger *logger, struct buffer *bytes,
                                      const struct goldpipe_scene_options *options,
                                      struct n64_capture *capture);
void n64_capture_free(struct n64_capture *capture);

/* Runs every task on `model`. False if out of memory; the capture is then unchanged. */
bool n64_capture_set_model(struct n64_capture *capture, const struct f3dex_microcode *model);

bool n64_capture_uses_interpreter(const struct n64_capture *capture);

/* It borrows the capture's buffers. */
struct n64_program n64_capture_get_program(const struct n64_capture *capture);

#endif
