/* A growing array of bytes, or of any one type. All zeros is an empty one. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include <stddef.h>

#include "base/logger.h"

struct buffer {
    void *data;
    size_t size, capacity; /* bytes */
    bool failed; /* an allocation failed. It stays set, so one check at the end is sufficient */
};

/* Adds `size` zeroed bytes and returns them, or NULL. It invalidates pointers into the buffer. */
void *buffer_extend(struct buffer *buffer, size_t size);
void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
/* Adds text. A NUL follows it, which `size` does not count. */
PRINTF_LIKE(2) void buffer_printf(struct buffer *buffer, const char *format, ...);
void buffer_free(struct buffer *buffer);

#define BUFFER_ADD(buffer, type) ((type *)buffer_extend(buffer, sizeof(type)))
#define BUFFER_COUNT(buffer, type) ((buffer)->size / sizeof(type))

#endif
