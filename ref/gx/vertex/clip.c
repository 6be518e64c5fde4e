/* The clipper.
 * Rule:     clips to the near and far planes, then to the four sides of the guard band. The
 *           viewport does not clip: only the scissor bounds the image.
 * Evidence: console (dolphin-emu/hwtests) that the depth planes clip and the viewport does not.
 *           The order and the arithmetic are our choice. */
#include "gx/vertex/mesh.h"

f32 gx_get_clip_distance(const struct gx_workspace *workspace, uint32_t vertex,
                         enum gx_clip_plane plane)
{
    const struct gx_viewport *viewport = &workspace->job->state->viewport;
    const uint32_t axis = plane / 2;
    const f32 value = workspace->mesh.clip[axis][vertex];
    const f32 w = workspace->mesh.clip[3][vertex];

    if (axis == 2)
        return plane == GX_NEAR ? f32_add(value, w) : f32_negate(value);
    if (plane == GX_LEFT || plane == GX_BOTTOM)
        return f32_sub(value, f32_mul(viewport->guard_min[axis], w));
    return f32_sub(f32_mul(viewport->guard_max[axis], w), value);
}

/* A vertex inside the view volume is inside the guard band too, unless that is narrow. */
static bool is_outside(const struct gx_workspace *workspace, uint32_t vertex,
                       enum gx_clip_plane plane)
{
    const int32_t flags = workspace->mesh.flags[vertex];

    if (plane >= GX_NEAR)
        return bit((uint32_t)flags, (int)plane);
    if ((flags & (1 << plane | GX_OFF_SCREEN)) == 0 &&
        !workspace->job->state->viewport.guard_is_narrow)
        return false;
    return f32_less(gx_get_clip_distance(workspace, vertex, plane), F32_ZERO);
}

/* Interpolates from the inner vertex, so that triangles that share an edge get the same point. */
static uint16_t add_intersection(struct gx_workspace *workspace, uint16_t inner, uint16_t outer,
                                 enum gx_clip_plane plane)
{
    const f32 inner_distance = gx_get_clip_distance(workspace, inner, plane);
    const f32 outer_distance = gx_get_clip_distance(workspace, outer, plane);

    if (!f32_less(F32_ZERO, inner_distance))
        return inner;
    return gx_mesh_add_interpolated(
        workspace, inner, outer, f32_div(inner_distance, f32_sub(inner_distance, outer_distance)));
}

static void append_vertex(struct gx_polygon *polygon, uint16_t vertex)
{
    const bool repeated = polygon->count > 0 && (polygon->vertices[polygon->count - 1] == vertex ||
                                                 polygon->vertices[0] == vertex);
    if (!repeated && polygon->count < GX_POLYGON_MAX_VERTICES)
        polygon->vertices[polygon->count++] = vertex;
}

static void clip_to_plane(struct gx_workspace *workspace, struct gx_polygon *polygon,
                          enum gx_clip_plane plane, bool closed)
{
    uint32_t outside = 0;
    for (uint32_t n = 0; n < polygon->count; n++)
        outside |= (uint32_t)is_outside(workspace, polygon->vertices[n], plane) << n;
    if (outside == 0)
        return;

    struct gx_polygon clipped = {.clipped_planes = polygon->clipped_planes | 1U << plane};
    for (uint32_t n = 0; n < polygon->count; n++) {
        const uint32_t next = (n + 1) % polygon->count;
        const uint16_t from = polygon->vertices[n];
        const uint16_t to = polygon->vertices[next];
        const bool next_is_outside = bit(outside, (int)next);

        if (!bit(outside, (int)n))
            append_vertex(&clipped, from);
        if (bit(outside, (int)n) != next_is_outside && (closed || next != 0))
            append_vertex(&clipped, add_intersection(workspace, next_is_outside ? from : to,
                                                     next_is_outside ? to : from, plane));
    }
    *polygon = clipped;
}

void gx_clip_polygon(struct gx_workspace *workspace, struct gx_polygon *polygon)
{
    static const enum gx_clip_plane order[] = {GX_NEAR,  GX_FAR,    GX_LEFT,
                                               GX_RIGHT, GX_BOTTOM, GX_TOP};
    const uint32_t min_count = polygon->count;

    for (size_t n = workspace->job->state->viewport.no_clipping ? 2 : 0; n < COUNT_OF(order); n++)
        clip_to_plane(workspace, polygon, order[n], min_count > 2);

    /* Inside the guard band w > 0, except at the eye point. */
    int32_t flags = 0;
    for (uint32_t n = 0; n < polygon->count; n++)
        flags |= workspace->mesh.flags[polygon->vertices[n]];
    if (polygon->count < min_count || (flags & (GX_OFF_SCREEN | GX_NOT_FINITE)) != 0)
        polygon->count = 0;
}
