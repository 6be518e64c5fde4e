/* Functions shared by the vertex trace, the triangle trace and the rejection box view. */
#ifndef N64_DEBUG_TRACE_GEOMETRY_H
#define N64_DEBUG_TRACE_GEOMETRY_H

#include "n64/f3dex/observer.h"

/* trace_vertex.c */

void f3dex_trace_color(const struct env *env, const char *name, const uint8_t color[4]);
void f3dex_trace_clip_position(const struct env *env, const struct f3dex_vertex *vertex);
void f3dex_trace_screen_position(const struct env *env, const struct f3dex_vertex *vertex);

/* trace_outcodes.c */

void f3dex_trace_planes(const struct env *env, const char *name, uint32_t codes);
/* The vertex's position relative to the box or the clip planes, ending in "inside" or "outside". */
void f3dex_trace_classification(const struct f3dex *f3dex, const struct f3dex_vertex *vertex);
/* Names the vertex that needs the largest box, and the ratio that would accept all three. */
void f3dex_trace_rejection(const struct f3dex *f3dex, const struct f3dex_shape *shape);

/* rejection_box_view.c */

void f3dex_record_shape(struct f3dex *f3dex, const struct f3dex_shape *shape,
                        enum f3dex_result result);

#endif
