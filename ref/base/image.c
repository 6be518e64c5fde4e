#include "base/image.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"

enum goldpipe_status image_create(struct logger *logger, uint32_t width, uint32_t height,
                                  struct goldpipe_image *image)
{
    *image = (struct goldpipe_image){0};
    if (width == 0 || height == 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the image is empty (%" PRIu32 "x%" PRIu32 ")", width, height);
    if (width > IMAGE_MAX_SIDE || height > IMAGE_MAX_SIDE)
        return log_failure(logger, GOLDPIPE_LIMIT,
                           "the image is %" PRIu32 "x%" PRIu32 "; the limit is %d pixels a side",
                           width, height, IMAGE_MAX_SIDE);

    uint8_t *pixels = calloc((size_t)width * height, 4);
    if (pixels == NULL)
        return log_no_memory(logger);
    *image = (struct goldpipe_image){width, height, pixels};
    return GOLDPIPE_OK;
}

enum goldpipe_status image_copy(struct logger *logger, const struct goldpipe_image *source,
                                struct goldpipe_image *image)
{
    TRY(image_create(logger, source->width, source->height, image));
    memcpy(image->pixels, source->pixels, image_get_byte_count(source));
    return GOLDPIPE_OK;
}

bool image_is_equal(const struct goldpipe_image *a, const struct goldpipe_image *b)
{
    return image_has_same_size(a, b) &&
           (a->pixels == NULL || memcmp(a->pixels, b->pixels, image_get_byte_count(a)) == 0);
}

struct goldpipe_rect image_get_neighborhood(const struct goldpipe_image *image, size_t pixel,
                                            uint32_t radius)
{
    const uint32_t x = (uint32_t)pixel % image->width;
    const uint32_t y = (uint32_t)pixel / image->width;
    const uint32_t left = x - min_u32(x, radius);
    const uint32_t top = y - min_u32(y, radius);

    return (struct goldpipe_rect){left, top, min_u32(x + radius + 1, image->width) - left,
                                  min_u32(y + radius + 1, image->height) - top};
}

void goldpipe_image_free(struct goldpipe_image *image)
{
    free(image->pixels);
    *image = (struct goldpipe_image){0};
}

bool image_is_uniform(const struct goldpipe_image *image)
{
    for (size_t offset = 4; offset < image_get_byte_count(image); offset += 4) {
        if (memcmp(image->pixels, image->pixels + offset, 3) != 0)
            return false;
    }
    return true;
}
