/* Collects a job's vertices in its gx_job_mesh, where positions and texcoords are binary32.
 * gx_mesh_flush passes them to triangle setup, whose output is the fixed-point gx_mesh of
 * gx/pixel/mesh.h. */
#include "gx/vertex/mesh.h"

#include <string.h>

#include "gx/vertex/observer.h"

/* Copies `count` lanes rounded up to LANE_STEP, since triangle setup reads the padding. */
static void copy_lanes(void *out, const void *lanes, int count)
{
    if (count <= LANE_STEP)
        memcpy(out, lanes, LANE_STEP * sizeof(f32));
    else
        memcpy(out, lanes, round_up((uint32_t)count, LANE_STEP) * sizeof(f32));
}

void gx_mesh_add_batch(struct gx_workspace *workspace)
{
    const struct gx_vertex_state *state = workspace->job->state;
    const struct gx_vertex_batch *batch = &workspace->batch;
    struct gx_job_mesh *mesh = &workspace->mesh;
    const uint32_t base = mesh->vertex_count;
    const int count = batch->count;

    for (int k = 0; k < 4; k++)
        copy_lanes(&mesh->clip[k][base], batch->clip[k], count);
    for (int k = 0; k < 3; k++)
        copy_lanes(&mesh->screen[k][base], batch->screen.c[k], count);
    for (int k = 0; k < 2; k++)
        copy_lanes(&mesh->subpixel[k][base], batch->subpixel[k], count);
    copy_lanes(&mesh->inverse_w[base], batch->inverse_w, count);
    copy_lanes(&mesh->flags[base], batch->flags, count);
    for (int n = 0; state->channels_out >> n != 0; n++)
        for (int k = 0; k < 4 && bit(state->channels_out, n); k++)
            copy_lanes(&mesh->color[n][k][base], batch->color[n].c[k], count);
    for (int n = 0; state->coords_out >> n != 0; n++)
        for (int k = 0; k < 3 && bit(state->coords_out, n); k++)
            copy_lanes(&mesh->texcoord[n][k][base], batch->texgen[n].result.c[k], count);
    if (mesh->has_views)
        gx_add_view_attributes(workspace);
    mesh->vertex_count += (uint32_t)count;
}

static f32 interpolate_linear(f32 a, f32 b, f32 t)
{
    return a == b ? a : f32_add(a, f32_mul(f32_sub(b, a), t));
}

static void project_vertex(struct gx_job_mesh *mesh, const struct gx_viewport *viewport, uint32_t v)
{
    const f32 w = mesh->clip[3][v];

    mesh->inverse_w[v] = f32_recip(w);
    for (int axis = 0; axis < 3; axis++)
        mesh->screen[axis][v] =
            gx_to_screen(mesh->clip[axis][v], mesh->inverse_w[v], viewport->scale[axis],
                         viewport->offset[axis], axis == 2);
    for (int axis = 0; axis < 2; axis++)
        mesh->subpixel[axis][v] = gx_to_subpixel(mesh->screen[axis][v]);
    mesh->flags[v] =
        gx_compute_clip_flags(mesh->clip[0][v], mesh->clip[1][v], mesh->clip[2][v], w) |
        gx_compute_screen_flags(mesh->screen[0][v], mesh->screen[1][v], mesh->screen[2][v], w);
}

static void copy_position(struct gx_job_mesh *mesh, uint32_t from, uint32_t v)
{
    for (int axis = 0; axis < 3; axis++)
        mesh->screen[axis][v] = mesh->screen[axis][from];
    mesh->inverse_w[v] = mesh->inverse_w[from];
}

/* Rule:     all attributes are interpolated linearly in clip space. Colors round to the nearest
 *           u8.
 * Evidence: our choice. */
uint16_t gx_mesh_add_interpolated(struct gx_workspace *workspace, uint32_t a, uint32_t b, f32 t)
{
    const struct gx_vertex_state *state = workspace->job->state;
    struct gx_job_mesh *mesh = &workspace->mesh;
    const uint32_t v = mesh->vertex_count++;
    const int32_t weight = clamp_i32(f32_to_fixed(t, 16), 0, 1 << 16); /* u1.16 */

    for (int k = 0; k < 4; k++)
        mesh->clip[k][v] = interpolate_linear(mesh->clip[k][a], mesh->clip[k][b], t);
    if (a == b)
        copy_position(mesh, a, v);
    else
        project_vertex(mesh, &state->viewport, v);

    for (int n = 0; state->channels_out >> n != 0; n++) {
        for (int k = 0; k < 4 && bit(state->channels_out, n); k++) {
            int32_t *color = mesh->color[n][k];
            color[v] = color[a] + (((color[b] - color[a]) * weight + (1 << 15)) >> 16);
        }
    }
    for (int n = 0; state->coords_out >> n != 0; n++)
        for (int k = 0; k < 3 && bit(state->coords_out, n); k++)
            mesh->texcoord[n][k][v] =
                interpolate_linear(mesh->texcoord[n][k][a], mesh->texcoord[n][k][b], t);
    if (mesh->has_views) {
        for (int k = 0; k < 2; k++)
            mesh->bump_offset[k][v] =
                interpolate_linear(mesh->bump_offset[k][a], mesh->bump_offset[k][b], t);
        mesh->handedness[v] = mesh->handedness[a];
    }
    return (uint16_t)v;
}

void gx_mesh_flush(struct gx_workspace *workspace)
{
    const struct gx_job *job = workspace->job;
    const struct gx_job_mesh *mesh = &workspace->mesh;
    const bool numbered = job->env != NULL && gx_count_triangles(job->runs[0]) > 0;
    struct gx_triangles triangles = {
        .state = job->pixels,
        .vertex_count = mesh->vertex_count,
        .x = mesh->screen[0],
        .y = mesh->screen[1],
        .z = mesh->screen[2],
        .inverse_w = mesh->inverse_w,
        .count = mesh->triangle_count,
        .indices = mesh->indices,
        .last_plane = mesh->last_plane,
        .draw = job->draw,
        .location = job->location,
        .numbers = numbered ? mesh->numbers : NULL,
    };
    for (int n = 0; n < GX_CHANNELS; n++)
        for (int k = 0; k < 4; k++)
            triangles.color[n][k] = mesh->color[n][k];
    for (int n = 0; n < GX_COORDS; n++)
        for (int k = 0; k < 3; k++)
            triangles.texcoord[n][k] = mesh->texcoord[n][k];
    if (mesh->has_views) {
        triangles.bump_offset[0] = mesh->bump_offset[0];
        triangles.bump_offset[1] = mesh->bump_offset[1];
        triangles.handedness = mesh->handedness;
    }
    if (mesh->has_last_plane)
        gx_pixel_add_triangles(workspace->pixel_pipeline, workspace->worker, workspace->job_number,
                               &triangles);

    workspace->mesh.vertex_count = mesh->input_vertex_count;
    workspace->mesh.triangle_count = 0;
    workspace->mesh.has_last_plane = false;
}
