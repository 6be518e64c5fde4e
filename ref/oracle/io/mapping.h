/* A file that is mapped instead of read, so that only its recently read part is resident. */
#ifndef ORACLE_IO_MAPPING_H
#define ORACLE_IO_MAPPING_H

#include "base/buffer.h"

/* A smaller file is read whole, so it may change while it is in use. */
#define MAPPING_MIN_SIZE ((uint64_t)16 << 20)

/* `contents` is read-only and has no terminating NUL. Free it with mapping_close only. */
enum goldpipe_status mapping_open(struct logger *logger, const char *path, size_t size,
                                  struct buffer *contents);
void mapping_close(struct buffer *contents);

/* The state of one thread's pass over a mapping. */
struct mapping_pass {
    const struct buffer *contents;
    uint64_t resident_size; /* bytes processed since the last eviction */
};

/* An observer that evicts the mapping's pages as the pass advances. `pass` must outlive it. */
struct progress_observer mapping_create_observer(struct mapping_pass *pass);

#endif
