#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/image.h"
#include "oracle/io/file.h"
#include "oracle/io/image_file.h"
#include "oracle/io/png.h"

#define FAST_LEVEL 1
#define SMALL_LEVEL 6

static uint8_t *copy_without_alpha(const struct goldpipe_image *image)
{
    const size_t count = (size_t)image->width * image->height;
    uint8_t *rgb = malloc(3 * count);
    for (size_t i = 0; rgb != NULL && i < count; i++)
        memcpy(rgb + 3 * i, image->pixels + 4 * i, 3);
    return rgb;
}

enum goldpipe_status image_encode_png(struct logger *logger, const struct goldpipe_image *image,
                                      uint32_t flags, struct buffer *out)
{
    if (image->pixels == NULL || image->width == 0 || image->height == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "the image to write is empty");
    if (image->width > IMAGE_MAX_SIDE || image->height > IMAGE_MAX_SIDE)
        return log_failure(logger, GOLDPIPE_LIMIT,
                           "the image to write exceeds the limit of %d pixels per side",
                           IMAGE_MAX_SIDE);

    const bool alpha = (flags & GOLDPIPE_PNG_ALPHA) != 0;
    uint8_t *rgb = alpha ? NULL : copy_without_alpha(image);
    if (!alpha && rgb == NULL)
        return log_no_memory(logger);

    int size = 0;
    uint8_t *png = png_encode(alpha ? image->pixels : rgb, (int)image->width, (int)image->height,
                              alpha ? 4 : 3,
                              (flags & GOLDPIPE_PNG_SMALL) != 0 ? SMALL_LEVEL : FAST_LEVEL, &size);
    free(rgb);
    if (png == NULL)
        return log_no_memory(logger);
    buffer_append(out, png, (size_t)size);
    free(png);
    return out->failed ? log_no_memory(logger) : GOLDPIPE_OK;
}

enum goldpipe_status image_write_png(struct logger *logger, const char *path,
                                     const struct goldpipe_image *image, uint32_t flags)
{
    struct buffer png = {0};
    enum goldpipe_status status = image_encode_png(logger, image, flags, &png);
    if (status == GOLDPIPE_OK)
        status = file_write_buffer(logger, path, &png);
    buffer_free(&png);
    return status;
}

enum goldpipe_status goldpipe_image_write_png(const char *path, const struct goldpipe_image *image,
                                              uint32_t flags, struct goldpipe_reporter reporter)
{
    struct logger logger = logger_create(reporter, NULL);
    return image_write_png(&logger, path, image, flags);
}
