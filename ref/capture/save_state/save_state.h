/* The save states of Mupen64Plus and Project64, after decompression. */
#ifndef CAPTURE_SAVE_STATE_SAVE_STATE_H
#define CAPTURE_SAVE_STATE_SAVE_STATE_H

#include "base/logger.h"
#include "n64/rsp/task.h"
#include "n64/video.h"

/* What a frame needs of a save state. Neither emulator saves the RDP's state or the hidden bits. */
struct save_state {
    size_t rdram_offset, rdram_size; /* in the file, as little-endian 32-bit words */
    struct rsp_task dmem_task;       /* the last task that the RSP started, of any type */
    struct n64_video video;
};

bool save_state_recognize(const uint8_t *bytes, size_t size);

/* `bytes` must be recognized. */
enum goldpipe_status save_state_parse(struct logger *logger, const uint8_t *bytes, size_t size,
                                      struct save_state *state);

#endif
