/* RDPDUMP2, the capture format of paraLLEl-RDP: memory uploads, commands and frame ends. */
#ifndef CAPTURE_RDP_DUMP_RDP_DUMP_H
#define CAPTURE_RDP_DUMP_RDP_DUMP_H

#include "base/env.h"
#include "base/playback.h"

#define RDP_DUMP_MAGIC "RDPDUMP2"

/* After the magic come the sizes of RDRAM and of its hidden bits, then records. Each opens with a
 * tag, and every number is a little-endian u32. */
enum rdp_dump_tag {
    RDP_DUMP_STAGE_RDRAM = 1, /* offset, size, bytes (little-endian 32-bit words) */
    RDP_DUMP_COMMAND = 2,     /* opcode, n, n 32-bit words, the high half of each word64 first */
    RDP_DUMP_VIDEO = 3,       /* register, value */
    RDP_DUMP_END_FRAME = 4,
    RDP_DUMP_SYNC_FULL = 5,
    RDP_DUMP_END = 6,
    RDP_DUMP_FLUSH_RDRAM = 7,  /* all of RDRAM becomes what has been staged so far */
    RDP_DUMP_STAGE_HIDDEN = 8, /* as 1, with a byte for each 16-bit word */
    RDP_DUMP_FLUSH_HIDDEN = 9,
};

/* Whether the bytes start like a dump. */
bool rdp_dump_recognize(const uint8_t *bytes, size_t size);

/* Checks every record and counts the frames (at least 1). Diagnostics give file offsets. */
enum goldpipe_status rdp_dump_check(struct logger *logger, const uint8_t *bytes, size_t size,
                                    uint32_t *frame_count);

/* Plays a dump that has passed rdp_dump_check. It fills every N64 output, and traces pixels,
 * triangles and commands. */
enum goldpipe_status rdp_dump_play(struct env *env, const uint8_t *bytes, size_t size,
                                   const struct playback *playback);

#endif
