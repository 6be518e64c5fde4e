/* Triangle setup. */
#ifndef N64_F3DEX_SETUP_H
#define N64_F3DEX_SETUP_H

#include "n64/f3dex/primitive.h"

/* In F3DEX1's fast setup, the second triangle of a G_TRI2 reads fractions that the first left. */
struct f3dex_stale_fractions {
    uint16_t middle[LANE_COUNT], low[LANE_COUNT];
};

/* Twice the signed area, in sixteenths of a pixel: positive for a front face. */
int32_t f3dex_compute_signed_area(const struct f3dex *f3dex, const struct f3dex_vertex *const v[3]);
void f3dex_set_up_triangle(const struct f3dex *f3dex, const struct f3dex_vertex *const vertices[3],
                           const struct f3dex_vertex *provoking,
                           struct f3dex_stale_fractions *stale_fractions,
                           struct f3dex_primitive *primitive);

#endif
