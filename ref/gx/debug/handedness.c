/* The handedness of a vertex's basis and matrices, and the per-vertex attributes of the
 * handedness and bump offset views. */
#include "gx/debug/trace_vertex.h"

/* The sign of a . (b x c). */
static int32_t get_determinant_sign(const f32 *a, const f32 *b, const f32 *c)
{
    f32 sum = F32_ZERO;
    for (int k = 0; k < 3; k++) {
        const int u = (k + 1) % 3;
        const int v = (k + 2) % 3;
        sum = f32_add(sum, f32_mul(a[k], f32_sub(f32_mul(b[u], c[v]), f32_mul(b[v], c[u]))));
    }
    return f32_is_nan(sum) ? 0 : clamp_i32(f32_order(sum), -1, 1);
}

/* Reads the binormal and tangent from batch->basis, since a deviation may have changed them. */
static int32_t get_eye_basis_sign(const struct gx_vertex_batch *batch, int lane,
                                  const f32 *const matrix[3], const f32 normal[3])
{
    f32 eye[3][3] = {{0}};

    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < 3; k++)
            eye[0][axis] = f32_add(eye[0][axis], f32_mul(matrix[axis][k], normal[k]));
        eye[1][axis] = batch->basis[0].c[axis][lane];
        eye[2][axis] = batch->basis[1].c[axis][lane];
    }
    return get_determinant_sign(eye[0], eye[1], eye[2]);
}

struct gx_handedness gx_compute_handedness(const struct gx_vertex_state *state,
                                           const struct gx_vertex_batch *batch, int lane)
{
    const uint32_t row = gx_get_slot_row(state, batch, 0, lane);
    const bool has_basis = state->required.basis || bit(state->layout.present, GX_IN_TANGENT);
    const f32 *position[3];
    const f32 *normal[3];
    f32 nbt[3][3];

    for (uint32_t k = 0; k < 3; k++) {
        position[k] = gx_get_matrix_row(state->matrices, row + k);
        normal[k] = gx_get_normal_row(state->normal_matrices, row + k);
        for (int axis = 0; axis < 3; axis++)
            nbt[k][axis] = has_basis ? batch->input[GX_IN_NORMAL + k].c[axis][lane] : F32_ZERO;
    }
    struct gx_handedness handedness = {
        .basis = get_determinant_sign(nbt[0], nbt[1], nbt[2]),
        .position_matrix = get_determinant_sign(position[0], position[1], position[2]),
        .normal_matrix = get_determinant_sign(normal[0], normal[1], normal[2]),
    };
    handedness.eye_basis = state->required.basis ? get_eye_basis_sign(batch, lane, normal, nbt[0])
                                                 : handedness.basis * handedness.normal_matrix;
    return handedness;
}

/* The offsets of texgen `view_index` if it is a bump, otherwise of the first bump; or NULL. */
static const struct gx_vectors *find_view_offsets(const struct gx_workspace *workspace)
{
    const struct gx_vertex_state *state = workspace->job->state;
    const struct gx_vectors *offsets = NULL;

    for (uint32_t n = 0; n < state->texgen_count; n++)
        if (bit(state->required.coords, (int)n) && state->texgen[n].type == GX_TEXGEN_BUMP &&
            (offsets == NULL || n == workspace->job->env->trace->view_index))
            offsets = &workspace->batch.texgen[n].source;
    return offsets;
}

/* The handedness shown is that of the basis in eye space. */
void gx_add_view_attributes(struct gx_workspace *workspace)
{
    const struct gx_vectors *offsets = find_view_offsets(workspace);
    struct gx_job_mesh *mesh = &workspace->mesh;

    FOR_EACH_LIVE_LANE(i, workspace->batch.count) {
        const struct gx_handedness handedness =
            gx_compute_handedness(workspace->job->state, &workspace->batch, i);
        const uint32_t v = mesh->vertex_count + (uint32_t)i;
        mesh->handedness[v] = handedness.eye_basis;
        for (int k = 0; k < 2; k++)
            mesh->bump_offset[k][v] = offsets != NULL ? offsets->c[k][i] : F32_ZERO;
    }
}
