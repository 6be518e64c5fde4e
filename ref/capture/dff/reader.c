#include "capture/dff/dff.h"

#include <inttypes.h>

#include "capture/dff/reader.h"

/* Frames may share streams and updates, so file size does not bound the work. The total bytes
 * that the frames reference may be at most this multiple of the file size. */
#define DFF_REUSE_LIMIT 1000

bool dff_recognize(const uint8_t *bytes, size_t size)
{
    return size >= 4 && load_le32(bytes + DFF_HEADER_MAGIC) == DFF_MAGIC;
}

static void set_error_location(const struct dff *file, const uint8_t *field)
{
    file->logger->location.space = GOLDPIPE_FILE_OFFSET;
    file->logger->location.offset = (uint64_t)(field - file->bytes);
}

static enum goldpipe_status check_block(const struct dff *file, const uint8_t *field,
                                        uint32_t item_size, const char *name)
{
    const uint64_t offset = load_le64(field);
    const uint64_t size = (uint64_t)load_le32(field + 8) * item_size;

    if (size == 0 || (offset <= file->size && size <= file->size - offset))
        return GOLDPIPE_OK;
    set_error_location(file, field);
    return log_failure(file->logger, GOLDPIPE_BAD_INPUT,
                       "the %s (%" PRIu64 " bytes at 0x%" PRIx64
                       ") would pass the end of the file, which has %" PRIu64
                       " bytes; it may have been cut short",
                       name, size, offset, (uint64_t)file->size);
}

static enum goldpipe_status check_header(const struct dff *file)
{
    const uint8_t *header = file->bytes;

    if (!dff_recognize(header, file->size))
        return log_failure(file->logger, GOLDPIPE_BAD_INPUT, "not a Dolphin FIFO log");
    if (file->size < DFF_HEADER_SIZE)
        return log_failure(file->logger, GOLDPIPE_BAD_INPUT, "the FIFO log ends inside its header");

    /* A newer log is accepted if its minimum reader version is supported. */
    const uint32_t version = load_le32(header + DFF_HEADER_VERSION);
    if (version == 0 || load_le32(header + DFF_HEADER_OLDEST_READER) > DFF_NEWEST_VERSION)
        return log_failure(file->logger, GOLDPIPE_BAD_INPUT,
                           "the FIFO log has version %u; versions 1 to %d can be played", version,
                           DFF_NEWEST_VERSION);

    TRY(check_block(file, header + DFF_HEADER_BP, 4, "BP registers"));
    TRY(check_block(file, header + DFF_HEADER_CP, 4, "CP registers"));
    TRY(check_block(file, header + DFF_HEADER_XF_MEMORY, 4, "XF memory"));
    TRY(check_block(file, header + DFF_HEADER_XF_REGISTERS, 4, "XF registers"));
    if (has_tmem(file))
        TRY(check_block(file, header + DFF_HEADER_TMEM, 1, "TMEM image"));
    return check_block(file, header + DFF_HEADER_FRAMES, DFF_FRAME_SIZE, "frame table");
}

/* Adds the number of bytes that the frame references to *referenced_size. */
static enum goldpipe_status check_frame(const struct dff *file, const uint8_t *frame,
                                        uint64_t *referenced_size)
{
    const uint64_t previous_size = *referenced_size;
    TRY(check_block(file, frame + DFF_FRAME_STREAM, 1, "command stream"));
    TRY(check_block(file, frame + DFF_FRAME_UPDATES, DFF_UPDATE_SIZE, "list of memory updates"));

    const struct block updates = get_block(file, frame + DFF_FRAME_UPDATES);
    *referenced_size += get_block(file, frame + DFF_FRAME_STREAM).count;
    for (size_t n = 0; n < updates.count; n++) {
        const uint8_t *data = updates.bytes + n * DFF_UPDATE_SIZE + DFF_UPDATE_DATA;
        TRY(check_block(file, data, 1, "memory update"));
        *referenced_size += DFF_UPDATE_SIZE + (uint64_t)get_block(file, data).count;
    }
    logger_add_progress(file->logger, *referenced_size - previous_size);
    if (*referenced_size / DFF_REUSE_LIMIT <= file->size)
        return GOLDPIPE_OK;
    set_error_location(file, frame);
    return log_failure(file->logger, GOLDPIPE_LIMIT,
                       "the frames reuse the file's bytes more than the limit of %d times",
                       DFF_REUSE_LIMIT);
}

enum goldpipe_status dff_validate(struct logger *logger, const uint8_t *bytes, size_t size,
                                  uint32_t *frame_count)
{
    const struct dff file = {logger, bytes, size};
    uint64_t referenced_size = 0;

    TRY(check_header(&file));
    const struct block frames = get_block(&file, bytes + DFF_HEADER_FRAMES);
    if (frames.count == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the FIFO log has no frames");
    for (size_t n = 0; n < frames.count; n++)
        TRY(check_frame(&file, frames.bytes + n * DFF_FRAME_SIZE, &referenced_size));
    *frame_count = frames.count;
    return GOLDPIPE_OK;
}
