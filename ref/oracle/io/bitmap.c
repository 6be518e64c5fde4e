#include "oracle/io/bitmap.h"

#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "base/image.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

/* stb decodes a truncated file without an error, so its reads are tracked. */
struct bitmap_source {
    const uint8_t *data;
    size_t size, offset;
    const char *read_ahead_buffer; /* stb's first destination; only it may be filled in part */
    bool is_truncated;
};

static int read_bytes(void *user, char *destination, int requested_size)
{
    struct bitmap_source *source = user;
    const size_t size = (size_t)min_u64((uint64_t)requested_size, source->size - source->offset);
    if (source->read_ahead_buffer == NULL)
        source->read_ahead_buffer = destination;
    source->is_truncated |=
        destination == source->read_ahead_buffer ? size == 0 : size < (size_t)requested_size;
    memcpy(destination, source->data + source->offset, size);
    source->offset += size;
    return (int)size;
}

static void skip_bytes(void *user, int size)
{
    struct bitmap_source *source = user;
    source->offset = (size_t)min_u64((uint64_t)source->offset + (uint32_t)size, source->size);
}

static int is_at_end(void *user)
{
    const struct bitmap_source *source = user;
    return source->offset == source->size;
}

enum goldpipe_status bitmap_decode(struct logger *logger, const char *name, const uint8_t *data,
                                   size_t size, struct goldpipe_image *image)
{
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    struct bitmap_source source = {data, size};
    int width = 0;
    int height = 0;
    if (!stbi_info_from_callbacks(&callbacks, &source, &width, &height, NULL))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "'%s' has an invalid or unsupported BMP or TGA header", name);
    /* A top-down BMP has a negative height. */
    TRY(image_create(logger, (uint32_t)width, (uint32_t)llabs(height), image));

    source = (struct bitmap_source){data, size};
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, NULL, 4);
    if (pixels == NULL && strcmp(stbi_failure_reason(), "outofmem") == 0)
        return log_no_memory(logger);
    const bool is_complete = pixels != NULL && !source.is_truncated &&
                             (uint32_t)width == image->width && (uint32_t)height == image->height;
    if (is_complete)
        memcpy(image->pixels, pixels, (size_t)4 * image->width * image->height);
    stbi_image_free(pixels);
    if (!is_complete)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the pixels of '%s' are truncated or invalid", name);
    return GOLDPIPE_OK;
}
