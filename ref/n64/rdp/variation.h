/* The comparison's variations (base/variation.h), as a rewrite of a decoded mode or triangle. Those
 * that act on a stage's arrays are in pixel/variation.c. */
#ifndef N64_RDP_VARIATION_H
#define N64_RDP_VARIATION_H

#include "n64/rdp/primitive.h"

void rdp_apply_variation(const struct variation *variation, struct rdp_mode *mode);

/* Moves the point of interpolation by the mode's variation.sample_x and sample_y. */
void rdp_vary_triangle(struct rdp_primitive *triangle);

#endif
