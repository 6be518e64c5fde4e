#include "oracle/check/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/image.h"

static struct color_range get_exact_range(const struct goldpipe_image *expected, size_t pixel)
{
    const uint8_t *color = expected->pixels + 4 * pixel;
    return (struct color_range){{color[0], color[1], color[2]}, {color[0], color[1], color[2]}};
}

void summarize_pixels(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                      struct goldpipe_verdict *result)
{
    const size_t pixel_count = image_get_byte_count(image) / 4;
    uint32_t max_distance = 0;
    for (size_t pixel = 0; pixel < pixel_count; pixel++) {
        result->counts[result->classes[pixel]]++;
        if (result->classes[pixel] != GOLDPIPE_PIXEL_WRONG)
            continue;

        const struct color_range range = bounds != NULL ? bounds_get_range(bounds, pixel)
                                                        : get_exact_range(&result->expected, pixel);
        const uint8_t *actual = image->pixels + 4 * pixel;
        const uint32_t distance = range_get_distance(range, actual);
        if (distance <= max_distance)
            continue;
        max_distance = distance;
        result->worst.x = (uint32_t)(pixel % image->width);
        result->worst.y = (uint32_t)(pixel / image->width);
        memcpy(result->worst.found, actual, 3);
        memcpy(result->worst.low, range.low, 3);
        memcpy(result->worst.high, range.high, 3);
    }
}

enum goldpipe_status compare_images_exactly(struct logger *logger,
                                            const struct goldpipe_image *image,
                                            struct goldpipe_verdict *result)
{
    const size_t pixel_count = image_get_byte_count(image) / 4;

    result->outcome = GOLDPIPE_FAIL;
    result->wrong_size = !image_has_same_size(image, &result->expected);
    if (result->wrong_size)
        return GOLDPIPE_OK;
    result->classes = malloc(pixel_count);
    if (result->classes == NULL)
        return log_no_memory(logger);

    for (size_t pixel = 0; pixel < pixel_count; pixel++) {
        const bool is_equal =
            memcmp(image->pixels + 4 * pixel, result->expected.pixels + 4 * pixel, 3) == 0;
        result->classes[pixel] = is_equal ? GOLDPIPE_PIXEL_EQUAL : GOLDPIPE_PIXEL_WRONG;
    }
    summarize_pixels(NULL, image, result);
    if (result->counts[GOLDPIPE_PIXEL_WRONG] == 0)
        result->outcome = GOLDPIPE_PASS;
    return GOLDPIPE_OK;
}
