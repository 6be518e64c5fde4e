#include "capture/rdp_dump/reader.h"

#include <inttypes.h>
#include <string.h>

#include "base/bytes.h"

#define MAGIC_SIZE (sizeof RDP_DUMP_MAGIC - 1)
#define HEADER_SIZE (MAGIC_SIZE + 8)
#define MIB (1U << 20)

bool rdp_dump_recognize(const uint8_t *bytes, size_t size)
{
    /* Other versions match too, so that rdp_dump_open can report the version as unsupported. */
    return size >= MAGIC_SIZE && memcmp(bytes, RDP_DUMP_MAGIC, MAGIC_SIZE - 1) == 0;
}

enum goldpipe_status rdp_dump_open(struct logger *logger, const uint8_t *bytes, size_t size,
                                   struct rdp_dump_reader *reader)
{
    logger->location.space = GOLDPIPE_FILE_OFFSET;
    logger->location.offset = 0;
    if (!rdp_dump_recognize(bytes, size))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "not an RDP dump: it does not start with RDPDUMP2");
    if (memcmp(bytes, RDP_DUMP_MAGIC, MAGIC_SIZE) != 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "this version of RDP dump is not supported; only RDPDUMP2 is");
    if (size < HEADER_SIZE)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the file ends inside its header");

    *reader = (struct rdp_dump_reader){bytes, size, HEADER_SIZE, load_le32(bytes + MAGIC_SIZE),
                                       load_le32(bytes + MAGIC_SIZE + 4)};
    if (reader->rdram_size != 4 * MIB && reader->rdram_size != 8 * MIB)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the header gives %" PRIu32 " bytes of RDRAM, not 4 or 8 MiB",
                           reader->rdram_size);
    if (reader->hidden_size > RDRAM_MAX_SIZE)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the header gives %" PRIu32 " bytes of hidden bits, more than RDRAM has",
                           reader->hidden_size);
    return GOLDPIPE_OK;
}

static enum goldpipe_status consume_bytes(struct logger *logger, struct rdp_dump_reader *reader,
                                          uint64_t size, const uint8_t **data)
{
    if (size > reader->size - reader->offset)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the file ends inside this record");
    *data = reader->bytes + reader->offset;
    reader->offset += (size_t)size;
    logger_add_progress(logger, size);
    return GOLDPIPE_OK;
}

static enum goldpipe_status read_upload(struct logger *logger, struct rdp_dump_reader *reader,
                                        uint32_t limit, struct rdp_dump_record *record)
{
    const uint8_t *header;
    TRY(consume_bytes(logger, reader, 8, &header));
    record->offset = load_le32(header);
    record->size = load_le32(header + 4);
    if ((uint64_t)record->offset + record->size > limit)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "an upload of %" PRIu32 " bytes at 0x%" PRIx32
                           " runs past the end of memory (0x%" PRIx32 ")",
                           record->size, record->offset, limit);
    return consume_bytes(logger, reader, record->size, &record->data);
}

static enum goldpipe_status read_command(struct logger *logger, struct rdp_dump_reader *reader,
                                         struct rdp_dump_record *record)
{
    const uint8_t *header;
    TRY(consume_bytes(logger, reader, 8, &header));
    const uint32_t word_count = load_le32(header + 4);
    TRY(consume_bytes(logger, reader, 4 * (uint64_t)word_count, &record->data));

    const uint32_t opcode =
        word_count >= 2 ? rdp_get_opcode(rdp_dump_get_word64(record, 0)) : load_le32(header);
    record->size = 8 * rdp_get_command_length(opcode);
    if (word_count != record->size / 4)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "command 0x%02" PRIx32 " takes %" PRIu32
                           " words, but its record has %" PRIu32,
                           opcode, record->size / 4, word_count);
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_dump_read_record(struct logger *logger, struct rdp_dump_reader *reader,
                                          struct rdp_dump_record *record)
{
    logger->location.offset = reader->offset;
    *record = (struct rdp_dump_record){.tag = RDP_DUMP_END};
    if (reader->offset == reader->size)
        return GOLDPIPE_OK;

    TRY(consume_bytes(logger, reader, 4, &record->data));
    const uint32_t tag = load_le32(record->data);
    if (tag < RDP_DUMP_STAGE_RDRAM || tag > RDP_DUMP_FLUSH_HIDDEN)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "%" PRIu32 " is not the tag of any record",
                           tag);

    record->tag = (enum rdp_dump_tag)tag;
    switch (record->tag) {
    case RDP_DUMP_STAGE_RDRAM:
        return read_upload(logger, reader, reader->rdram_size, record);
    case RDP_DUMP_STAGE_HIDDEN:
        return read_upload(logger, reader, reader->hidden_size, record);
    case RDP_DUMP_COMMAND:
        return read_command(logger, reader, record);
    case RDP_DUMP_VIDEO:
        return consume_bytes(logger, reader, 8, &record->data);
    default:
        return GOLDPIPE_OK;
    }
}

/* Commands after the last end of frame are a frame too. */
static enum goldpipe_status count_frames(struct logger *logger, const uint8_t *bytes, size_t size,
                                         uint32_t *frame_count)
{
    struct rdp_dump_reader reader;
    struct rdp_dump_record record;
    uint32_t ended_count = 0;
    bool has_open_frame = false;

    TRY(rdp_dump_open(logger, bytes, size, &reader));
    do {
        TRY(rdp_dump_read_record(logger, &reader, &record));
        has_open_frame =
            (has_open_frame || record.tag == RDP_DUMP_COMMAND) && record.tag != RDP_DUMP_END_FRAME;
        ended_count += record.tag == RDP_DUMP_END_FRAME;
    } while (record.tag != RDP_DUMP_END);

    *frame_count = ended_count + has_open_frame;
    if (*frame_count == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the dump holds no frame");
    if (record.data == NULL && has_open_frame)
        log_warning(logger,
                    "the file stops in the middle of a frame, so its image may be incomplete");
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_dump_check(struct logger *logger, const uint8_t *bytes, size_t size,
                                    uint32_t *frame_count)
{
    const struct goldpipe_place location = logger->location;
    const enum goldpipe_status status = count_frames(logger, bytes, size, frame_count);
    logger->location = location;
    return status;
}
