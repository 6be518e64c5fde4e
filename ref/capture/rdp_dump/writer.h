/* Writes an RDPDUMP2 file of one frame. */
#ifndef CAPTURE_RDP_DUMP_WRITER_H
#define CAPTURE_RDP_DUMP_WRITER_H

#include "base/buffer.h"

/* `rdram` is the initial memory from address 0, and `commands` the RDP command list; both are
 * big-endian. A truncated last command is omitted. The caller checks out->failed. */
void rdp_dump_write(const uint8_t *rdram, size_t rdram_size, const uint8_t *commands,
                    size_t commands_size, struct buffer *out);

#endif
