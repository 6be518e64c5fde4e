/* Lines and points. Each is two triangles that copy the depth, colors and texcoords of its
 * vertices. They are never culled.
 * Evidence: the sizes and texture offsets are documented. The shapes are emulator (Dolphin's
 *           software renderer). */
#include "gx/vertex/mesh.h"

/* A copy of a vertex, moved on screen. `offset_s` and `offset_t` add the texture offset. */
static uint16_t add_sprite_vertex(struct gx_workspace *workspace,
                                  const struct gx_sprite_state *sprite, uint16_t vertex, f32 dx,
                                  f32 dy, bool offset_s, bool offset_t)
{
    struct gx_job_mesh *mesh = &workspace->mesh;
    const uint16_t v = gx_mesh_add_interpolated(workspace, vertex, vertex, F32_ZERO);
    const uint32_t coords = sprite->offset_coords & workspace->job->state->coords_out;

    mesh->screen[0][v] = f32_add(mesh->screen[0][v], dx);
    mesh->screen[1][v] = f32_add(mesh->screen[1][v], dy);
    for (int n = 0; coords >> n != 0; n++) {
        if (!bit(coords, n))
            continue;
        const f32 q = mesh->texcoord[n][2][v];
        const f32 offset = f32_mul(sprite->texture_offset, f32_is_zero(q) ? F32_ONE : q);
        if (offset_s)
            mesh->texcoord[n][0][v] = f32_add(mesh->texcoord[n][0][v], offset);
        if (offset_t)
            mesh->texcoord[n][1][v] = f32_add(mesh->texcoord[n][1][v], offset);
    }
    return v;
}

static void add_quad(struct gx_job_mesh *mesh, const uint16_t vertices[4])
{
    gx_mesh_add_triangle(mesh, vertices[0], vertices[1], vertices[2], true);
    gx_mesh_add_triangle(mesh, vertices[2], vertices[3], vertices[0], true);
}

/* A line is widened along its minor axis. With half-aspect lines one EFB row is two display
 * rows, so widths in y are halved. */
void gx_add_line(struct gx_workspace *workspace, uint16_t a, uint16_t b)
{
    const struct gx_vertex_state *state = workspace->job->state;
    struct gx_job_mesh *mesh = &workspace->mesh;
    struct gx_polygon line = {2, {a, b}};

    if (gx_is_rejected(state, mesh->flags[a], mesh->flags[b], mesh->flags[b]))
        return;
    gx_mesh_reserve(workspace);
    gx_clip_polygon(workspace, &line);
    if (line.count != 2)
        return;

    const int64_t dx = mesh->subpixel[0][line.vertices[1]] - mesh->subpixel[0][line.vertices[0]];
    const int64_t dy = mesh->subpixel[1][line.vertices[1]] - mesh->subpixel[1][line.vertices[0]];
    const f32 half_x = state->line.half_size;
    const f32 half_y = state->half_aspect ? f32_mul(half_x, F32_HALF) : half_x;
    const bool x_major = dx * dx > dy * dy;
    const f32 ex = x_major ? F32_ZERO : dy > 0 ? half_x : f32_negate(half_x);
    const f32 ey = !x_major ? F32_ZERO : dx > 0 ? f32_negate(half_y) : half_y;

    uint16_t vertices[4];
    for (int n = 0; n < 4; n++) {
        const bool negative_side = n == 0 || n == 3;
        const f32 sign = negative_side ? F32_SIGN : 0;
        const bool right_or_lower = ((ex | ey) & F32_SIGN) == sign;
        const bool offset = state->line_offset_other_side ? right_or_lower : negative_side;
        vertices[n] = add_sprite_vertex(workspace, &state->line, line.vertices[n < 2], ex ^ sign,
                                        ey ^ sign, offset, false);
    }
    add_quad(mesh, vertices);
}

/* A point is a square. It is rejected if its center is outside the view volume. */
void gx_add_point(struct gx_workspace *workspace, uint16_t vertex)
{
    const struct gx_sprite_state *point = &workspace->job->state->point;
    const int32_t flags = workspace->mesh.flags[vertex];
    uint16_t vertices[4];

    if (gx_is_rejected(workspace->job->state, flags, flags, flags) || (flags & GX_OFF_SCREEN) != 0)
        return;
    gx_mesh_reserve(workspace);
    for (int n = 0; n < 4; n++) {
        const bool right = n == 0 || n == 1;
        const bool bottom = n == 1 || n == 2;
        vertices[n] =
            add_sprite_vertex(workspace, point, vertex, point->half_size ^ (right ? 0 : F32_SIGN),
                              point->half_size ^ (bottom ? 0 : F32_SIGN), right, bottom);
    }
    add_quad(&workspace->mesh, vertices);
}
