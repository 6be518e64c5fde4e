/* Helpers shared by the vertex and triangle traces. */
#ifndef GX_DEBUG_TRACE_VERTEX_H
#define GX_DEBUG_TRACE_VERTEX_H

#include "gx/vertex/observer.h"

/* Writes "clip" and, unless GX_OFF_SCREEN is set, "screen": x and y without GX_SCREEN_BIAS, and
 * z in 24-bit depth units. */
void gx_trace_position(const struct env *env, const f32 clip[4], const f32 screen[3],
                       int32_t flags);

/* handedness.c: 1 is right-handed, -1 left-handed and 0 degenerate. */
struct gx_handedness {
    int32_t basis; /* right-handed if binormal x tangent points along the normal */
    int32_t position_matrix, normal_matrix;
    int32_t eye_basis; /* of the normal and the vectors that move S and T, in eye space */
};
struct gx_handedness gx_compute_handedness(const struct gx_vertex_state *state,
                                           const struct gx_vertex_batch *batch, int lane);

#endif
