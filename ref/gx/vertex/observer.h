/* The hooks through which traces and views observe the vertex pipeline. gx/debug/ implements them.
 */
#ifndef GX_VERTEX_OBSERVER_H
#define GX_VERTEX_OBSERVER_H

#include "gx/vertex/mesh.h"

enum gx_triangle_result { GX_DRAWN, GX_CULLED, GX_CLIPPED, GX_DROPPED };

struct gx_triangle_outcome {
    enum gx_triangle_result result;
    struct gx_polygon polygon; /* the triangle after clipping */
    bool front;
};

/* Runs one vertex through the stages and writes the trace group "vertex `number`". */
void gx_trace_vertex(struct gx_workspace *workspace, const struct env *env,
                     const struct gx_vertex_state *state, const uint8_t *vertex, uint32_t number,
                     uint32_t draw);

/* `slots` are the indices of the triangle's vertices in the job. */
void gx_trace_triangle(const struct gx_workspace *workspace, const uint32_t slots[3],
                       const struct gx_triangle_outcome *outcome);

/* Under a pixel trace: traces a triangle that would have covered the pixel, had it not been culled,
 * clipped or rejected. */
void gx_trace_missed_triangle(const struct gx_workspace *workspace, const uint32_t slots[3],
                              const struct gx_triangle_outcome *outcome);

/* Writes mesh.bump_offset and mesh.handedness for the batch, from mesh.vertex_count on. */
void gx_add_view_attributes(struct gx_workspace *workspace);

#endif
