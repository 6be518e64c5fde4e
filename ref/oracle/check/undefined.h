/* Undefined pixels: whether they leave enough to compare, and the readings of disputed rules. */
#ifndef ORACLE_CHECK_UNDEFINED_H
#define ORACLE_CHECK_UNDEFINED_H

#include "oracle/check/compare.h"

/* Whether undefined pixels leave so little to compare that a pass of `image` would mean nothing. */
bool is_inconclusive(const struct tolerance_bounds *bounds, const struct goldpipe_image *image);

/* Whether the whole image passes once some disputed rules are toggled. `failed` is its comparison
 * with `bounds`. In a vector with a `disputed` line, the profile rules are disputed too.
 * In any other scene, an image that a deviation also reproduces does not count. */
enum goldpipe_status test_disputed_readings(struct tolerance_bounds *bounds,
                                            const struct goldpipe_image *image,
                                            const struct comparison *failed, bool *passed);

#endif
