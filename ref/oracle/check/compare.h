/* Compares an image with tolerance bounds, pixel by pixel. */
#ifndef ORACLE_CHECK_COMPARE_H
#define ORACLE_CHECK_COMPARE_H

#include "oracle/check/tolerance_bounds.h"

struct comparison {
    uint8_t *classes;       /* a goldpipe_pixel_class for each pixel */
    uint32_t *wrong_pixels; /* the indices of the wrong pixels */
    uint32_t wrong_count;
    bool passed;
};

/* `image` must have the reference's size. Call comparison_free after a failure too. */
enum goldpipe_status compare_image(struct tolerance_bounds *bounds,
                                   const struct goldpipe_image *image,
                                   struct comparison *comparison);
void comparison_free(struct comparison *comparison);

/* The sum of the absolute differences between `image` and `reference` at the wrong pixels. */
uint64_t comparison_sum_errors(const struct comparison *comparison,
                               const struct goldpipe_image *image,
                               const struct goldpipe_image *reference);

/* Like compare_image, but returns only comparison.passed. */
enum goldpipe_status test_image_passes(struct tolerance_bounds *bounds,
                                       const struct goldpipe_image *image, bool *passed);

#endif
