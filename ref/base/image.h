/* Images in memory. */
#ifndef BASE_IMAGE_H
#define BASE_IMAGE_H

#include <goldpipe/image.h>

#include "base/logger.h"

#define IMAGE_MAX_SIDE 4096

/* All pixels start as zeros. */
enum goldpipe_status image_create(struct logger *logger, uint32_t width, uint32_t height,
                                  struct goldpipe_image *image);

enum goldpipe_status image_copy(struct logger *logger, const struct goldpipe_image *source,
                                struct goldpipe_image *image);

/* In size and in every byte. Two empty images are equal. */
bool image_is_equal(const struct goldpipe_image *a, const struct goldpipe_image *b);

/* Whether all pixels have the same R, G and B. */
bool image_is_uniform(const struct goldpipe_image *image);

/* The pixels of the image within `radius` of the one with index `pixel`, on each axis. */
struct goldpipe_rect image_get_neighborhood(const struct goldpipe_image *image, size_t pixel,
                                            uint32_t radius);

static inline bool image_has_same_size(const struct goldpipe_image *a,
                                       const struct goldpipe_image *b)
{
    return a->width == b->width && a->height == b->height;
}

static inline size_t image_get_byte_count(const struct goldpipe_image *image)
{
    return 4 * (size_t)image->width * image->height;
}

static inline uint8_t *image_get_pixel(const struct goldpipe_image *image, uint32_t x, uint32_t y)
{
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

#endif
