/* Per-class pixel counts and the worst pixel of a comparison. */
#ifndef ORACLE_CHECK_SUMMARY_H
#define ORACLE_CHECK_SUMMARY_H

#include "oracle/check/tolerance_bounds.h"

/* Fills result->counts and result->worst from result->classes. A pixel's range comes from `bounds`;
 * if that is NULL, the range is the pixel of result->expected. */
void summarize_pixels(const struct tolerance_bounds *bounds, const struct goldpipe_image *image,
                      struct goldpipe_verdict *result);

/* Compares the RGB of `image` with result->expected, without tolerance, and fills `outcome`,
 * `wrong_size`, `classes`, `counts` and `worst`. Those members must be zero on entry. */
enum goldpipe_status compare_images_exactly(struct logger *logger,
                                            const struct goldpipe_image *image,
                                            struct goldpipe_verdict *result);

#endif
