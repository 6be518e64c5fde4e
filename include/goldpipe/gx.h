/* A GameCube or Wii GPU with its memory. Contexts share nothing, so each may have its own thread.
 * After a command has failed, every call that would draw or read returns the same status. */
#ifndef GOLDPIPE_GX_H
#define GOLDPIPE_GX_H

#include <stddef.h>

#include <goldpipe/image.h>
#include <goldpipe/options.h>

struct goldpipe_gx;

enum goldpipe_console {
    GOLDPIPE_GAMECUBE, /* 24 MiB at physical address 0 */
    GOLDPIPE_WII,      /* that, and 64 MiB at 0x10000000 */
};

/* Inclusive EFB coordinates, as GXReadBoundingBox gives them. */
struct goldpipe_gx_box {
    uint32_t left, right, top, bottom;
};

/* Registers, memory and the EFB are zero-initialized. `options` may be NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_create(const struct goldpipe_options *options,
                                                     enum goldpipe_console console,
                                                     struct goldpipe_gx **gx);
GOLDPIPE_API void goldpipe_gx_destroy(struct goldpipe_gx *gx);

/* Guest memory, by physical address, in the console's byte order. Both are ordered after
 * the commands fed so far. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_write_memory(struct goldpipe_gx *gx, uint32_t address,
                                                           const void *bytes, size_t size);
GOLDPIPE_API enum goldpipe_status goldpipe_gx_read_memory(struct goldpipe_gx *gx, uint32_t address,
                                                          void *bytes, size_t size);

/* Executes FIFO bytes, in chunks of any size: a command executes when its last byte arrives. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_feed(struct goldpipe_gx *gx, const void *bytes,
                                                   size_t size);

/* Call it after each frame. It finishes drawing, and fails if a command is incomplete. Stream
 * offsets, the display list budget and the indices in traces are reset to 0. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_end_frame(struct goldpipe_gx *gx);

/* Reads a rectangle of the EFB; NULL means all 640 x 528. GOLDPIPE_XFB and the views that do not
 * show the EFB have their own size. Free the image with goldpipe_image_free. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_read(struct goldpipe_gx *gx,
                                                   enum goldpipe_plane plane,
                                                   const struct goldpipe_rect *rect,
                                                   struct goldpipe_image *image);

GOLDPIPE_API enum goldpipe_status goldpipe_gx_bounding_box(struct goldpipe_gx *gx,
                                                           struct goldpipe_gx_box *box);

/* Starts to record a Dolphin FIFO log (.dff), and discards any earlier recording. The log gets the
 * registers, TMEM and written memory as they are now, but not the EFB, so start between frames.
 * goldpipe_gx_end_frame ends a frame of the log.
 *
 * `max_bytes` limits the recorded commands and memory. 0 selects 256 MiB, and the maximum is 1 GiB.
 * At the limit there is one warning; drawing continues, and the complete frames are retained. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_start_recording(struct goldpipe_gx *gx,
                                                              size_t max_bytes);

/* Writes the frames recorded so far, including an unfinished one that has a draw. The recording
 * continues. It also works after a command has failed. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_save_recording(struct goldpipe_gx *gx,
                                                             const char *path);

/* Discards the recording, if there is one. */
GOLDPIPE_API void goldpipe_gx_stop_recording(struct goldpipe_gx *gx);

#endif
