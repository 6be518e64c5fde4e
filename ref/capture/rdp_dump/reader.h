/* Reading the records of an RDPDUMP2 file. */
#ifndef CAPTURE_RDP_DUMP_READER_H
#define CAPTURE_RDP_DUMP_READER_H

#include "base/bytes.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "n64/rdp/rdp.h"

struct rdp_dump_reader {
    const uint8_t *bytes;
    size_t size, offset;
    uint32_t rdram_size, hidden_size;
};

struct rdp_dump_record {
    enum rdp_dump_tag tag;
    uint32_t offset, size; /* of an upload; for a command, its length in bytes */
    const uint8_t *data;
};

enum goldpipe_status rdp_dump_open(struct logger *logger, const uint8_t *bytes, size_t size,
                                   struct rdp_dump_reader *reader);

/* Reads and validates the next record, and sets logger->location to it. The end of the file
 * reads as the tag RDP_DUMP_END. */
enum goldpipe_status rdp_dump_read_record(struct logger *logger, struct rdp_dump_reader *reader,
                                          struct rdp_dump_record *record);

static inline uint64_t rdp_dump_get_word64(const struct rdp_dump_record *command, uint32_t index)
{
    const uint64_t halves = load_le64(command->data + 8 * (size_t)index);
    return halves << 32 | halves >> 32;
}

#endif
