/* The rejection box of the .Rej microcodes. */
#ifndef N64_F3DEX_REJECT_H
#define N64_F3DEX_REJECT_H

#include "n64/f3dex/vertex.h"

/* s15.16: the half-width of the box in clip space. */
int32_t f3dex_compute_box_edge(const struct f3dex *f3dex, int32_t ratio, int32_t w);
/* The outcode of a clip position against the box with half-width `edge`. */
uint32_t f3dex_compute_box_codes(const struct f3dex *f3dex, const int32_t clip[4], int32_t edge);
/* At G_VTX: sets box_codes, and stores the rejection marker if the vertex is outside. */
void f3dex_apply_rejection_box(const struct f3dex *f3dex, struct f3dex_vertex *vertex);
/* The marker as a triangle command tests it. */
bool f3dex_is_rejected(const struct f3dex *f3dex, const struct f3dex_vertex *vertex);
/* The marker as G_CULLDL tests it. */
bool f3dex_is_rejected_for_culldl(const struct f3dex *f3dex, const struct f3dex_vertex *vertex);

#endif
