/* The format is that of PKWARE's APPNOTE.TXT, without ZIP64 and encryption. */
#include "oracle/io/zip.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

#include "base/bytes.h"

enum { LOCAL_HEADER_SIZE = 30, DIRECTORY_ENTRY_SIZE = 46, END_RECORD_SIZE = 22 };
enum { METHOD_STORED = 0, METHOD_DEFLATED = 8 };

struct member {
    uint32_t flags, method, crc, compressed_size, size, header_offset;
};

static uint32_t load_le16(const uint8_t *bytes)
{
    return (uint32_t)bytes[1] << 8 | bytes[0];
}

/* The record of `size` bytes at `offset`, or NULL unless it is there and has the signature. */
static const uint8_t *get_record(const struct buffer *archive, uint64_t offset, size_t size,
                                 const char *signature)
{
    if (offset + size > archive->size)
        return NULL;
    const uint8_t *record = (const uint8_t *)archive->data + offset;
    return memcmp(record, signature, 4) == 0 ? record : NULL;
}

bool zip_recognize(const struct buffer *archive)
{
    return get_record(archive, 0, 4, "PK\3\4") != NULL;
}

/* The end record is followed by a comment of at most 65,535 bytes. */
static bool find_largest_member(const struct buffer *archive, struct member *largest)
{
    const uint8_t *end = NULL, *entry;
    bool is_found = false;

    for (size_t distance = END_RECORD_SIZE;
         end == NULL && distance <= min_u64(archive->size, END_RECORD_SIZE + 0xFFFF); distance++)
        end = get_record(archive, archive->size - distance, END_RECORD_SIZE, "PK\5\6");
    if (end == NULL)
        return false;
    for (uint64_t offset = load_le32(end + 16);
         (entry = get_record(archive, offset, DIRECTORY_ENTRY_SIZE, "PK\1\2")) != NULL;
         offset += DIRECTORY_ENTRY_SIZE + load_le16(entry + 28) + load_le16(entry + 30) +
                   load_le16(entry + 32)) {
        const struct member member = {load_le16(entry + 8),  load_le16(entry + 10),
                                      load_le32(entry + 16), load_le32(entry + 20),
                                      load_le32(entry + 24), load_le32(entry + 42)};
        if (!is_found || member.size > largest->size)
            *largest = member;
        is_found = true;
    }
    return is_found;
}

/* Returns Z_STREAM_END if `output` was filled exactly, or another zlib status. */
static int expand_member(const struct buffer *archive, const struct member *member, uint8_t *output)
{
    const uint8_t *header = get_record(archive, member->header_offset, LOCAL_HEADER_SIZE, "PK\3\4");
    if (header == NULL)
        return Z_DATA_ERROR;
    const size_t header_size = LOCAL_HEADER_SIZE + load_le16(header + 26) + load_le16(header + 28);
    if ((uint64_t)member->header_offset + header_size + member->compressed_size > archive->size)
        return Z_DATA_ERROR;
    if (member->method == METHOD_STORED) {
        memcpy(output, header + header_size, min_u32(member->size, member->compressed_size));
        return member->size == member->compressed_size ? Z_STREAM_END : Z_DATA_ERROR;
    }

    z_stream stream = {.next_in = header + header_size,
                       .avail_in = member->compressed_size,
                       .next_out = output,
                       .avail_out = member->size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    if (status != Z_OK)
        return status;
    status = inflate(&stream, Z_FINISH);
    (void)inflateEnd(&stream);
    return status == Z_STREAM_END && stream.avail_out != 0 ? Z_DATA_ERROR : status;
}

enum goldpipe_status zip_extract_largest(struct logger *logger, struct buffer *archive)
{
    struct member member = {0};

    if (!find_largest_member(archive, &member))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the ZIP archive is truncated: it has no central directory");
    if (bit(member.flags, 0) ||
        (member.method != METHOD_STORED && member.method != METHOD_DEFLATED))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the ZIP archive is encrypted, or its compression method (%" PRIu32
                           ") is not Deflate",
                           member.method);
    if (member.size > ZIP_MEMBER_LIMIT)
        return log_failure(logger, GOLDPIPE_LIMIT,
                           "the ZIP archive expands to more than the limit of %zu bytes",
                           ZIP_MEMBER_LIMIT);

    uint8_t *contents = calloc((size_t)member.size + 1, 1);
    const int status = contents != NULL ? expand_member(archive, &member, contents) : Z_MEM_ERROR;
    if (status != Z_STREAM_END || crc32(0, contents, member.size) != member.crc) {
        free(contents);
        return status == Z_MEM_ERROR
                   ? log_no_memory(logger)
                   : log_failure(logger, GOLDPIPE_BAD_INPUT, "the ZIP archive's data is corrupt");
    }
    buffer_free(archive);
    *archive = (struct buffer){contents, member.size, (size_t)member.size + 1};
    return GOLDPIPE_OK;
}
