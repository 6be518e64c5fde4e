/* The transform: positions to eye, clip and screen space, and the NBT vectors to eye space.
 * Evidence: documented. That only the normal is normalized is emulator (Dolphin, Aurora). The
 *           order of operations and their rounding are our choice, except in projection.h. */
#include "gx/vertex/lanemath.h"
#include "gx/vertex/project.h"
#include "gx/vertex/projection.h"

/* out = coefficient x eye + addend. */
ALWAYS_INLINE void project_lanes(f32 *restrict out, f32 coefficient, const f32 *eye,
                                 const f32 *addend, bool is_depth, int count)
{
    FOR_EACH_LANE(i, count)
        out[i] = gx_project_coordinate(coefficient, eye[i], addend[i], is_depth);
}

/* Perspective:  (p0 x + p1 z, p2 y + p3 z, p4 z + p5, -z).
 * Orthographic: (p0 x + p1,   p2 y + p3,   p4 z + p5, 1). */
static void apply_projection(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    const f32 *second = state->orthographic ? NULL : batch->eye.c[2];
    const f32 w_factor = state->orthographic ? F32_ONE : f32_negate(F32_ONE);
    const int count = batch->count;
    LANE_ALIGNED f32_lanes addend;

    for (int axis = 0; axis < 3; axis++) {
        const f32 *p = &state->projection[2 * axis];
        const struct gx_terms terms = {2, {batch->eye.c[axis], axis < 2 ? second : NULL}};
        if (state->projection_rounds_product || f32_is_zero(p[0]) ||
            (axis < 2 && f32_is_zero(p[1]))) {
            gx_lanes_combine(batch->clip[axis], p, terms, count);
            continue;
        }
        gx_lanes_combine(addend, p + 1, (struct gx_terms){1, {terms.term[1]}}, count);
        if (axis < 2)
            project_lanes(batch->clip[axis], p[0], terms.term[0], addend, false, count);
        else
            project_lanes(batch->clip[axis], p[0], terms.term[0], addend, true, count);
    }
    gx_lanes_combine(batch->clip[3], &w_factor, (struct gx_terms){1, {second}}, count);
}

static void map_to_screen(struct gx_viewport viewport, struct gx_vertex_batch *restrict batch)
{
    const int count = batch->count;

    FOR_EACH_LANE(i, count)
        batch->inverse_w[i] = f32_recip(batch->clip[3][i]);
    for (int axis = 0; axis < 2; axis++) {
        FOR_EACH_LANE(i, count) {
            const f32 screen = gx_to_screen(batch->clip[axis][i], batch->inverse_w[i],
                                            viewport.scale[axis], viewport.offset[axis], false);
            batch->screen.c[axis][i] = screen;
            batch->subpixel[axis][i] = gx_to_subpixel(screen);
        }
    }
    FOR_EACH_LANE(i, count)
        batch->screen.c[2][i] = gx_to_screen(batch->clip[2][i], batch->inverse_w[i],
                                             viewport.scale[2], viewport.offset[2], true);
    FOR_EACH_LANE(i, count) {
        const f32 w = batch->clip[3][i];
        batch->flags[i] =
            gx_compute_clip_flags(batch->clip[0][i], batch->clip[1][i], batch->clip[2][i], w) |
            gx_compute_screen_flags(batch->screen.c[0][i], batch->screen.c[1][i],
                                    batch->screen.c[2][i], w);
    }
}

static void transform_normal(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    gx_lanes_transform(state, batch, GX_NORMAL_MEMORY, 0, 3,
                       gx_make_direction_terms(&batch->input[GX_IN_NORMAL]), &batch->normal);
    gx_lanes_normalize(&batch->normal, &batch->normal, NULL, NULL, batch->count);
}

/* The binormal offsets s and the tangent offsets t. Both are multiplied by the normal matrix and
 * not normalized, so that matrix's scale sets the depth of a bump. */
static void transform_basis(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    for (int k = 0; k < 2; k++)
        gx_lanes_transform(state, batch, GX_NORMAL_MEMORY, 0, 3,
                           gx_make_direction_terms(&batch->input[GX_IN_BINORMAL + k]),
                           &batch->basis[k]);
}

void gx_transform_vertices(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    gx_lanes_transform(state, batch, GX_POSITION_MEMORY, 0, 3,
                       gx_make_point_terms(&batch->input[GX_IN_POSITION]), &batch->eye);
    apply_projection(state, batch);
    map_to_screen(state->viewport, batch);
    if (state->required.normal)
        transform_normal(state, batch);
    if (state->required.basis)
        transform_basis(state, batch);
}
