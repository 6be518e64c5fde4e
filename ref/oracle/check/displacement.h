/* N64: a backend may move a feature by one pixel, but may neither lose nor blur it. */
#ifndef ORACLE_CHECK_DISPLACEMENT_H
#define ORACLE_CHECK_DISPLACEMENT_H

#include "oracle/check/tolerance_bounds.h"

/* Whether a displacement of at most one pixel on each axis explains `pixel` of `image`, give or
 * take `steps` 8-bit steps. */
bool is_displaced_pixel(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                        size_t pixel, uint32_t steps);

/* Whether a sliver that no variation sampled can explain the isolated wrong `pixel`: its distance
 * from the ranges within two pixels is at most the spread of the bounds within one. */
bool is_displaced_outlier(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                          size_t pixel);

#endif
