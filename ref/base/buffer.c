#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 256

/* The free space at the end, once it is more than `size` bytes; or NULL. */
static char *reserve_space(struct buffer *buffer, size_t size)
{
    if (size >= SIZE_MAX / 4 - buffer->size)
        buffer->failed = true;
    if (buffer->failed)
        return NULL;
    if (buffer->data == NULL || size >= buffer->capacity - buffer->size) {
        const size_t capacity = FIRST_CAPACITY + 2 * buffer->size + size;
        void *data = realloc(buffer->data, capacity);
        if (data == NULL) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    return (char *)buffer->data + buffer->size;
}

void *buffer_extend(struct buffer *buffer, size_t size)
{
    char *end = reserve_space(buffer, size);
    if (end != NULL) {
        memset(end, 0, size);
        buffer->size += size;
    }
    return end;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    char *end = reserve_space(buffer, size);
    if (end != NULL && size > 0) {
        memcpy(end, bytes, size);
        buffer->size += size;
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    /* A second pass is needed only when the first exceeds the capacity. */
    for (size_t length = 0;;) {
        char *end = reserve_space(buffer, length);
        if (end == NULL)
            return;
        const size_t available = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf(end, available, format, arguments);
        va_end(arguments);
        if (length < available) {
            buffer->size += length;
            return;
        }
    }
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
