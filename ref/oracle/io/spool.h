/* Holds the start of a large buffer in a temporary file, while other data needs the memory. */
#ifndef ORACLE_IO_SPOOL_H
#define ORACLE_IO_SPOOL_H

#include <stdio.h>

#include "base/buffer.h"

/* All zeros is an empty spool. */
struct spool {
    FILE *file;
    size_t size;
    int error; /* the errno of the first failure, or 0 */
};

/* Moves the bytes of `tail` to the spool, once there are several MiB. */
void spool_drain(struct spool *spool, struct buffer *tail);
/* Prepends the spooled bytes to `tail` and empties the spool. It reports any earlier failure. */
enum goldpipe_status spool_restore(struct logger *logger, struct spool *spool, struct buffer *tail);
void spool_free(struct spool *spool);

#endif
