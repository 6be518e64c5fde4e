/* Accessors shared by the FIFO log validator and player. */
#ifndef CAPTURE_DFF_READER_H
#define CAPTURE_DFF_READER_H

#include "base/bytes.h"
#include "capture/dff/dff.h"

struct dff {
    struct logger *logger;
    const uint8_t *bytes;
    size_t size;
};

/* An array of `count` items in the file. */
struct block {
    const uint8_t *bytes;
    uint32_t count;
};

/* The block that a validated field describes. */
static inline struct block get_block(const struct dff *file, const uint8_t *field)
{
    const uint32_t count = load_le32(field + 8);
    return (struct block){file->bytes + (count > 0 ? (size_t)load_le64(field) : 0), count};
}

static inline bool has_tmem(const struct dff *file)
{
    return load_le32(file->bytes + DFF_HEADER_VERSION) >= DFF_FIRST_VERSION_WITH_TMEM;
}

#endif
