/* Primitive assembly, trivial rejection and culling. */
#include "gx/vertex/observer.h"

/* Twice the signed screen area; positive for clockwise winding. */
ALWAYS_INLINE int64_t compute_screen_area(const struct gx_job_mesh *mesh, uint32_t a, uint32_t b,
                                          uint32_t c)
{
    const int32_t *x = mesh->subpixel[0];
    const int32_t *y = mesh->subpixel[1];
    return (int64_t)(x[b] - x[a]) * (y[c] - y[a]) - (int64_t)(x[c] - x[a]) * (y[b] - y[a]);
}

/* Rule:     front faces are clockwise on screen. A zero-area triangle is a front face.
 * Evidence: documented (GXSetCullMode). */
ALWAYS_INLINE bool is_culled(enum gx_cull cull, bool front)
{
    return (cull & (front ? GX_CULLS_FRONT : GX_CULLS_BACK)) != 0;
}

/* Culls the clipped polygon, or adds it as a triangle fan around its first vertex. */
static void add_polygon(struct gx_workspace *workspace, struct gx_triangle_outcome *outcome)
{
    const struct gx_polygon *polygon = &outcome->polygon;
    const uint16_t *vertices = polygon->vertices;
    struct gx_job_mesh *mesh = &workspace->mesh;
    int64_t area = 0;

    /* Summing area / 16 avoids overflow, and the remainders keep the sign exact. */
    int64_t remainders = 0;
    for (uint32_t n = 2; n < polygon->count; n++) {
        const int64_t triangle_area =
            compute_screen_area(mesh, vertices[0], vertices[n - 1], vertices[n]);
        area += triangle_area >> 4;
        remainders += triangle_area & 15;
    }
    outcome->front = area + (remainders >> 4) >= 0;

    const bool culled =
        polygon->count >= 3 && is_culled(workspace->job->state->cull, outcome->front);
    outcome->result = culled ? GX_CULLED : polygon->clipped_planes != 0 ? GX_CLIPPED : GX_DRAWN;
    for (uint32_t n = 2; n < polygon->count; n++) {
        mesh->numbers[mesh->triangle_count] = workspace->triangle_number;
        gx_mesh_add_triangle(mesh, vertices[0], vertices[n - 1], vertices[n], !culled);
    }
}

static void record_vertex_numbers(struct gx_workspace *workspace, const uint32_t slots[3])
{
    const struct gx_job *job = workspace->job;
    const uint32_t first = 3 * (workspace->triangle_number - job->first_triangle);

    for (uint32_t n = 0; n < 3; n++)
        workspace->triangle_vertices[first + n] = job->vertex_numbers[slots[n]];
    gx_pixel_set_traced_vertices(workspace->pixel_pipeline, job->first_triangle,
                                 workspace->triangle_vertices);
}

static void clip_triangle(struct gx_workspace *workspace, uint32_t a, uint32_t b, uint32_t c)
{
    const struct env *env = workspace->job->env;
    const uint16_t *v = workspace->mesh_index;
    const int32_t *flags = workspace->mesh.flags;
    struct gx_triangle_outcome outcome = {GX_DROPPED, {3, {v[a], v[b], v[c]}}};

    if (!gx_is_rejected(workspace->job->state, flags[v[a]], flags[v[b]], flags[v[c]])) {
        gx_mesh_reserve(workspace);
        gx_clip_polygon(workspace, &outcome.polygon);
        if (outcome.polygon.count > 0 || outcome.polygon.clipped_planes != 0)
            add_polygon(workspace, &outcome);
    }
    if (env != NULL && is_tracing_item(env, GOLDPIPE_TRACE_TRIANGLE, workspace->triangle_number))
        gx_trace_triangle(workspace, (const uint32_t[]){a, b, c}, &outcome);
    else if (env != NULL && is_tracing(env, GOLDPIPE_TRACE_PIXEL) && outcome.result != GX_DRAWN)
        gx_trace_missed_triangle(workspace, (const uint32_t[]){a, b, c}, &outcome);
    if (env != NULL && is_tracing(env, GOLDPIPE_TRACE_PIXEL))
        record_vertex_numbers(workspace, (const uint32_t[]){a, b, c});
    workspace->triangle_number++;
}

/* A triangle inside the view volume bypasses the clipper, unless `force_clipper` is set. */
ALWAYS_INLINE void add_triangle(struct gx_workspace *workspace, enum gx_cull cull,
                                bool force_clipper, uint32_t a, uint32_t b, uint32_t c)
{
    struct gx_job_mesh *mesh = &workspace->mesh;
    const uint16_t va = workspace->mesh_index[a];
    const uint16_t vb = workspace->mesh_index[b];
    const uint16_t vc = workspace->mesh_index[c];

    if ((mesh->flags[va] | mesh->flags[vb] | mesh->flags[vc] | force_clipper) != 0 ||
        mesh->triangle_count == GX_MESH_MAX_TRIANGLES)
        clip_triangle(workspace, a, b, c);
    else
        gx_mesh_add_triangle(mesh, va, vb, vc,
                             !is_culled(cull, compute_screen_area(mesh, va, vb, vc) >= 0));
}

uint32_t gx_count_triangles(struct gx_run run)
{
    switch (run.primitive) {
    case GX_PRIMITIVE_QUADS:
    case GX_PRIMITIVE_QUADS_2:
        return run.count / 4 * 2 + (run.count % 4 == 3);
    case GX_PRIMITIVE_TRIANGLES:
        return run.count / 3;
    case GX_PRIMITIVE_STRIP:
    case GX_PRIMITIVE_FAN:
        return max_u32(run.count, 2) - 2;
    default:
        return 0;
    }
}

/* Rule:     a quad is (0, 1, 2) and (0, 2, 3), and three remaining vertices form a triangle. A
 *           strip swaps the last two vertices of each odd triangle.
 * Evidence: emulator (Dolphin). */
static void assemble_triangles(struct gx_workspace *workspace, struct gx_run run, uint32_t first)
{
    const enum gx_cull cull = workspace->job->state->cull;
    const bool force_clipper =
        workspace->job->env != NULL || workspace->job->state->viewport.guard_is_narrow;

    for (uint32_t n = 0, count = gx_count_triangles(run); n < count; n++) {
        const uint32_t odd = n & 1;
        uint32_t a = 0;
        uint32_t b = n + 1;
        uint32_t c = n + 2;
        if (run.primitive == GX_PRIMITIVE_STRIP) {
            a = n;
            b += odd;
            c -= odd;
        } else if (run.primitive != GX_PRIMITIVE_FAN) {
            const bool quads = run.primitive != GX_PRIMITIVE_TRIANGLES;
            a = quads ? n / 2 * 4 : 3 * n;
            b = a + 1 + (quads ? odd : 0);
            c = b + 1;
        }
        add_triangle(workspace, cull, force_clipper, first + a, first + b, first + c);
    }
}

void gx_assemble_primitives(struct gx_workspace *workspace, struct gx_run run, uint32_t first)
{
    const uint16_t *v = workspace->mesh_index + first;

    if (run.primitive == GX_PRIMITIVE_POINTS) {
        for (uint32_t n = 0; n < run.count; n++)
            gx_add_point(workspace, v[n]);
    } else if (run.primitive >= GX_PRIMITIVE_LINES) {
        for (uint32_t n = 1; n < run.count; n += run.primitive == GX_PRIMITIVE_LINES ? 2 : 1)
            gx_add_line(workspace, v[n - 1], v[n]);
    } else {
        assemble_triangles(workspace, run, first);
    }
}
