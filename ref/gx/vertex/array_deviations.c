/* The deviations and variations that cannot be expressed as decoded state. Each rewrites the arrays
 * that a stage has just written. deviations.c sets the flags; with none set, nothing changes. */
#include "gx/vertex/lanemath.h"
#include "gx/vertex/texgen.h"

static void compute_cross_product(struct gx_vectors *restrict out, const struct gx_vectors *a,
                                  const struct gx_vectors *b, int count)
{
    for (int k = 0; k < 3; k++) {
        const int u = (k + 1) % 3;
        const int v = (k + 2) % 3;
        FOR_EACH_LANE(i, count)
            out->c[k][i] =
                f32_sub(f32_mul(a->c[u][i], b->c[v][i]), f32_mul(a->c[v][i], b->c[u][i]));
    }
}

static void recompute_basis(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    const struct gx_basis_deviations flags = state->deviations.basis;
    const enum gx_matrix_memory memory =
        flags.position_matrix ? GX_POSITION_MEMORY : GX_NORMAL_MEMORY;
    const struct gx_vectors *inputs[2] = {&batch->input[GX_IN_BINORMAL],
                                          &batch->input[GX_IN_TANGENT]};
    LANE_ALIGNED struct gx_vectors tangent;

    if (flags.tangent_from_cross) {
        compute_cross_product(&tangent, inputs[0], &batch->input[GX_IN_NORMAL], batch->count);
        inputs[1] = &tangent;
    }
    for (int k = 0; k < 2; k++)
        gx_lanes_transform(state, batch, memory, 0, 3, gx_make_direction_terms(inputs[k]),
                           &batch->basis[k]);
}

void gx_deviate_transform_arrays(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    const struct gx_basis_deviations flags = state->deviations.basis;
    struct gx_vectors *basis = batch->basis;

    if (state->deviations.normal_not_normalized)
        gx_lanes_transform(state, batch, GX_NORMAL_MEMORY, 0, 3,
                           gx_make_direction_terms(&batch->input[GX_IN_NORMAL]), &batch->normal);
    if (flags.position_matrix || flags.tangent_from_cross)
        recompute_basis(state, batch);
    for (int k = 0; flags.normalized && k < 2; k++)
        gx_lanes_normalize(&basis[k], &basis[k], NULL, NULL, batch->count);
    for (int axis = 0; flags.tangent_negated && axis < 3; axis++) {
        FOR_EACH_LANE(i, batch->count)
            basis[1].c[axis][i] = f32_negate(basis[1].c[axis][i]);
    }
    if (flags.swapped) {
        const struct gx_vectors binormal = basis[0];
        basis[0] = basis[1];
        basis[1] = binormal;
    }
}

/* color = normal == (0, 0, 0) ? 0 : color. */
static void blacken_zero_normals(int32_t *restrict color, const struct gx_vectors *normal,
                                 int count)
{
    FOR_EACH_LANE(i, count)
        color[i] &= f32_is_zero(normal->c[0][i] | normal->c[1][i] | normal->c[2][i]) ? 0 : -1;
}

static void add_color_variation(int32_t *restrict color, int32_t variation, int count)
{
    FOR_EACH_LANE(i, count)
        color[i] = clamp_i32(color[i] + variation, 0, 255);
}

void gx_deviate_lighting_arrays(const struct gx_vertex_state *state, struct gx_vertex_batch *batch)
{
    const struct gx_array_deviations *flags = &state->deviations;

    if (flags->color_variation == 0 && !flags->zero_normal_is_black)
        return;
    for (int n = 0; n < GX_CHANNELS; n++) {
        for (int c = 0; c < 4 && bit(state->required.channels, n); c++) {
            const struct gx_lighting *config =
                &state->channel[n].part[c < 3 ? GX_PART_COLOR : GX_PART_ALPHA];
            if (config->lit)
                add_color_variation(batch->color[n].c[c], flags->color_variation, batch->count);
            if (flags->zero_normal_is_black && gx_lighting_reads_normal(config))
                blacken_zero_normals(batch->color[n].c[c], &batch->normal, batch->count);
        }
    }
}

/* Repeats the texgen with the eye-space unit vector as its source. */
static void use_eye_space_source(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                                 uint32_t n)
{
    const struct gx_texgen_state *texgen = &state->texgen[n];
    struct gx_texgen_steps *steps = &batch->texgen[n];

    gx_lanes_transform(state, batch, GX_NORMAL_MEMORY, 0, 3,
                       gx_make_direction_terms(&batch->input[texgen->input]), &steps->source);
    gx_lanes_normalize(&steps->source, &steps->source, NULL, NULL, batch->count);
    if (texgen->regular.replaces_nans)
        gx_texgen_replace_nans(&steps->source, batch->count);
    gx_texgen_apply_first_matrix(state, batch, n, &steps->source);
    gx_texgen_apply_post_matrix(state, batch, n);
    if (texgen->regular.handles_zero_q)
        gx_texgen_handle_zero_q(&steps->result, batch->count);
}

/* v / 255 equals (256 v + v) / 65535, so blue can replace the low byte of t. */
static void recompute_srtg(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                           uint32_t n)
{
    const struct gx_texgen_deviations flags = state->texgen[n].deviations;
    const struct gx_colors *color =
        &(flags.srtg_unlit ? batch->vertex_color : batch->color)[state->texgen[n].srtg.channel];
    const int32_t white = flags.srtg_white ? 0xffff : 0;
    const int count = batch->count;

    for (int k = 0; k < 2; k++) {
        const int32_t *high = color->c[k];
        const int32_t *low = k == 1 && flags.srtg_blue_joined ? color->c[2] : high;
        f32 *restrict out = batch->texgen[n].result.c[k];
        FOR_EACH_LANE(i, count)
            out[i] = f32_div(f32_from_int((high[i] * 256 + low[i]) | white), f32_from_int(0xffff));
    }
}

void gx_deviate_texgen_arrays(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                              uint32_t n)
{
    const struct gx_texgen_deviations *flags = &state->texgen[n].deviations;
    struct gx_texgen_steps *steps = &batch->texgen[n];

    if (flags->eye_space_source)
        use_eye_space_source(state, batch, n);
    if (flags->zero_q_before_post) {
        gx_texgen_handle_zero_q(&steps->first, batch->count);
        gx_texgen_apply_post_matrix(state, batch, n);
    }
    for (int k = 0; flags->bump_from_input && k < 2; k++) {
        gx_lanes_copy(steps->result.c[k], batch->input[state->texgen[n].input].c[k], batch->count);
        gx_lanes_add(steps->result.c[k], steps->source.c[k], batch->count);
    }
    if (flags->srtg_unlit || flags->srtg_white || flags->srtg_blue_joined)
        recompute_srtg(state, batch, n);
    if (flags->q_is_one || flags->bump_from_input)
        gx_lanes_fill(steps->result.c[2], F32_ONE, batch->count);
}
