/* The trace of a triangle: its vertices, and the results of clipping and culling. */
#include <stdio.h>

#include "gx/debug/trace_vertex.h"

static const char *const plane_names[] = {"left", "right", "bottom", "top", "near", "far"};

/* Names the planes of a set, such as "left, near". */
static void trace_planes(const struct env *env, const char *name, uint32_t planes)
{
    char text[64] = "none";
    int used = 0;

    for (int plane = 0; plane < GX_CLIP_PLANES; plane++)
        if (bit(planes, plane))
            used += snprintf(text + used, sizeof text - (size_t)used, "%s%s", used > 0 ? ", " : "",
                             plane_names[plane]);
    trace_text(env, name, "%s", text);
}

void gx_trace_position(const struct env *env, const f32 clip[4], const f32 screen[3], int32_t flags)
{
    const f32 bias = f32_from_int(GX_SCREEN_BIAS);

    trace_binary32(env, "clip", clip[0], clip[1], clip[2], clip[3]);
    if ((flags & GX_OFF_SCREEN) == 0)
        trace_binary32(env, "screen", f32_sub(screen[0], bias), f32_sub(screen[1], bias),
                       screen[2]);
    if ((flags & GX_OUTSIDE) != 0)
        trace_planes(env, "outside the view volume", (uint32_t)flags);
}

static void trace_mesh_vertex(const struct env *env, const struct gx_job_mesh *mesh, uint32_t v)
{
    const f32 clip[] = {mesh->clip[0][v], mesh->clip[1][v], mesh->clip[2][v], mesh->clip[3][v]};
    const f32 screen[] = {mesh->screen[0][v], mesh->screen[1][v], mesh->screen[2][v]};
    gx_trace_position(env, clip, screen, mesh->flags[v]);
}

static void trace_triangle_vertex(const struct gx_workspace *workspace, uint32_t n, uint32_t slot,
                                  uint32_t clipped_planes)
{
    const struct env *env = workspace->job->env;
    const uint32_t v = workspace->mesh_index[slot];

    trace_open(env, NULL, "corner %u", n);
    trace_integer(env, "vertex", workspace->job->vertex_numbers[slot]);
    trace_mesh_vertex(env, &workspace->mesh, v);
    for (enum gx_clip_plane plane = 0; plane < GX_CLIP_PLANES; plane++) {
        const f32 distance = gx_get_clip_distance(workspace, v, plane);
        char name[48];
        (void)snprintf(name, sizeof name, "past the %s %s by", plane_names[plane],
                       plane < GX_NEAR ? "guard band" : "plane");
        if (bit(clipped_planes, (int)plane) && f32_less(distance, F32_ZERO))
            trace_binary32(env, name, f32_negate(distance));
    }
    trace_close(env);
}

static void trace_clipped_polygon(const struct gx_workspace *workspace,
                                  const struct gx_polygon *polygon)
{
    const struct env *env = workspace->job->env;

    trace_planes(env, "cut by", polygon->clipped_planes);
    trace_integer(env, "pieces", max_u32(polygon->count, 2) - 2);
    for (uint32_t n = 0; n < polygon->count; n++) {
        trace_open(env, NULL, "clipped corner %u", n);
        trace_mesh_vertex(env, &workspace->mesh, polygon->vertices[n]);
        trace_close(env);
    }
}

static void trace_rejection(const struct gx_workspace *workspace, const uint32_t slots[3])
{
    const struct env *env = workspace->job->env;
    int32_t all = GX_OUTSIDE;
    int32_t any = 0;

    for (int n = 0; n < 3; n++) {
        all &= workspace->mesh.flags[workspace->mesh_index[slots[n]]];
        any |= workspace->mesh.flags[workspace->mesh_index[slots[n]]];
    }
    if (all != 0)
        trace_planes(env, "wholly outside", (uint32_t)all);
    else
        trace_text(env, "reason", "%s",
                   (any & GX_NOT_FINITE) != 0 ? "a clip coordinate is infinite or NaN"
                                              : "a corner has no position on screen");
}

/* Opens the triangle's group and writes its values. */
static void open_triangle(const struct gx_workspace *workspace, const uint32_t slots[3],
                          const struct gx_triangle_outcome *outcome)
{
    static const char *const result_names[] = {"drawn", "culled", "clipped", "dropped"};
    const struct gx_job *job = workspace->job;
    const struct env *env = job->env;

    trace_open(env, &job->location, "triangle %u", workspace->triangle_number);
    trace_integer(env, "draw", job->draw);
    trace_named(env, "primitive", job->runs[0].primitive, GX_PRIMITIVE_NAMES);
    for (uint32_t n = 0; n < 3; n++)
        trace_triangle_vertex(workspace, n, slots[n], outcome->polygon.clipped_planes);
    if (job->state->viewport.no_clipping)
        trace_text(env, "clipping", "off");
    if (outcome->polygon.clipped_planes != 0)
        trace_clipped_polygon(workspace, &outcome->polygon);

    if (outcome->result == GX_DROPPED) {
        trace_rejection(workspace, slots);
    } else if (outcome->polygon.count > 0) {
        trace_text(env, "facing", "%s",
                   outcome->front ? "front: clockwise on screen" : "back: anticlockwise on screen");
        trace_named(env, "cull mode", job->state->cull, "NONE BACK FRONT BOTH");
    }
    trace_text(env, "verdict", "%s", result_names[outcome->result]);
}

void gx_trace_triangle(const struct gx_workspace *workspace, const uint32_t slots[3],
                       const struct gx_triangle_outcome *outcome)
{
    open_triangle(workspace, slots, outcome);
    trace_close(workspace->job->env);
}

/* w x (the screen position of mesh vertex `v` - the center of the traced pixel), along `axis`. */
static f32 compute_pixel_offset(const struct gx_workspace *workspace, uint32_t v, int axis)
{
    const struct gx_viewport *viewport = &workspace->job->state->viewport;
    const f32 center = f32_from_fixed(2 * workspace->job->traced_pixel[axis] + 1, 1);

    return f32_add(f32_mul(workspace->mesh.clip[axis][v], viewport->scale[axis]),
                   f32_mul(workspace->mesh.clip[3][v], f32_sub(viewport->offset[axis], center)));
}

/* Whether the ray from the eye through the traced pixel meets the triangle of three mesh vertices,
 * edges included. The test is homogeneous, so a vertex may be behind the eye. */
static bool covers_traced_pixel(const struct gx_workspace *workspace, const uint16_t v[3])
{
    bool has_positive = false;
    bool has_negative = false;
    f32 w = F32_ZERO; /* at the intersection, times the sum of the weights */

    for (int n = 0; n < 3; n++) {
        const uint32_t a = v[(n + 1) % 3];
        const uint32_t b = v[(n + 2) % 3];
        const f32 weight = f32_sub(
            f32_mul(compute_pixel_offset(workspace, a, 0), compute_pixel_offset(workspace, b, 1)),
            f32_mul(compute_pixel_offset(workspace, b, 0), compute_pixel_offset(workspace, a, 1)));
        has_positive |= f32_less(F32_ZERO, weight);
        has_negative |= f32_less(weight, F32_ZERO);
        w = f32_add(w, f32_mul(weight, workspace->mesh.clip[3][v[n]]));
    }
    return has_positive != has_negative && f32_is_finite(w) &&
           f32_less(F32_ZERO, has_negative ? f32_negate(w) : w);
}

void gx_trace_missed_triangle(const struct gx_workspace *workspace, const uint32_t slots[3],
                              const struct gx_triangle_outcome *outcome)
{
    static const char *const reasons[] = {[GX_CULLED] = "culled",
                                          [GX_CLIPPED] = "clipped away at this pixel",
                                          [GX_DROPPED] = "rejected"};
    const uint16_t *index = workspace->mesh_index;
    const uint16_t *clipped = outcome->polygon.vertices;

    if (!covers_traced_pixel(workspace,
                             (const uint16_t[]){index[slots[0]], index[slots[1]], index[slots[2]]}))
        return;
    for (uint32_t n = 2; outcome->result == GX_CLIPPED && n < outcome->polygon.count; n++)
        if (covers_traced_pixel(workspace,
                                (const uint16_t[]){clipped[0], clipped[n - 1], clipped[n]}))
            return;
    open_triangle(workspace, slots, outcome);
    trace_text(workspace->job->env, "result", "not drawn: the triangle was %s",
               reasons[outcome->result]);
    trace_close(workspace->job->env);
}
