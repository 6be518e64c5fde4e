/* Observer hooks for traces, the disassembly and the rejection box view. n64/debug implements
 * them; none changes a result. */
#ifndef N64_F3DEX_OBSERVER_H
#define N64_F3DEX_OBSERVER_H

#include "n64/f3dex/clip.h"
#include "n64/f3dex/primitive.h"
#include "n64/f3dex/triangle.h"

/* Call these only for the traced vertex or triangle. */

void f3dex_report_vertex(const struct f3dex *f3dex, const struct f3dex_vertex_steps *steps,
                         uint32_t slot);
void f3dex_report_open_shape(const struct f3dex *f3dex, const struct f3dex_shape *shape);
void f3dex_report_facing(const struct f3dex *f3dex, int32_t signed_area);
void f3dex_report_primitive(const struct f3dex *f3dex, const struct f3dex_primitive *primitive);
void f3dex_report_polygon(const struct f3dex *f3dex, const struct f3dex_polygon *polygon);
/* A triangle of a clipped polygon's fan (3 vertices), or an edge of an outline (2). */
void f3dex_report_open_subprimitive(const struct f3dex *f3dex, uint32_t index,
                                    const struct f3dex_vertex *const *vertices,
                                    uint32_t vertex_count);
void f3dex_report_close_subprimitive(const struct f3dex *f3dex, struct f3dex_outcome outcome);

/* These test the trace selection themselves. f3dex_report_close_shape requires a trace. */

void f3dex_report_close_shape(struct f3dex *f3dex, const struct f3dex_shape *shape,
                              struct f3dex_outcome outcome);
void f3dex_report_ignored_line(const struct f3dex *f3dex, uint32_t number);
/* The result of a G_CULLDL or G_BRANCH_Z. */
void f3dex_report_test(const struct f3dex *f3dex, const char *result);

/* Around each command of a disassembly. */
void f3dex_open_command(const struct f3dex *f3dex);
void f3dex_close_command(const struct f3dex *f3dex, enum goldpipe_status status);

#endif
