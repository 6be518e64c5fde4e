/* Deviations: backend errors, as hooks that rewrite the state or a stage's output. With no
 * deviation active, no hook changes a result. */
#ifndef N64_F3DEX_DEVIATIONS_H
#define N64_F3DEX_DEVIATIONS_H

#include "n64/f3dex/state.h"
#include "n64/f3dex/triangle.h"

/* Before and after a task's start state is set. */
void f3dex_deviate_microcode(struct f3dex *f3dex);
void f3dex_deviate_start(struct f3dex *f3dex);

/* After the list has set them. */
void f3dex_deviate_viewport(struct f3dex *f3dex);
void f3dex_deviate_clip_ratio(struct f3dex *f3dex);

/* After a vertex's outcodes are computed. */
void f3dex_deviate_depth_codes(const struct f3dex *f3dex, struct f3dex_vertex *vertex);
void f3dex_deviate_box(const struct f3dex *f3dex, struct f3dex_vertex *vertex);

/* The direction to use for LOOK_AT_X or LOOK_AT_Y. */
const int32_t *f3dex_deviate_look_at(const struct f3dex *f3dex, int32_t axis);
void f3dex_deviate_linear_texgen(const struct f3dex *f3dex, struct f3dex_vertex_steps *steps);

/* Returns true and sets `outcome` if the shape is not drawn. */
bool f3dex_deviate_shape(const struct f3dex *f3dex, const struct f3dex_shape *shape,
                         struct f3dex_outcome *outcome);
/* The provoking vertex of an outline's edge: `correct`, or `edge_start` under a deviation. */
const struct f3dex_vertex *f3dex_deviate_flat_edge(const struct f3dex *f3dex,
                                                   const struct f3dex_vertex *correct,
                                                   const struct f3dex_vertex *edge_start);

#endif
