/* Texture coordinate generation: from the loader's inputs, the lit colors or an earlier texgen to
 * (s, t, q) in binary32. The pixel pipeline applies the coordinate's scale and divides by q. */
#include "gx/vertex/texgen.h"

#include "gx/vertex/lanemath.h"

/* Rule:     element = isnan(element) ? 1 : element.
 * Evidence: console (Dolphin pull request 9928); the value 1 was fitted to the console's images. */
void gx_texgen_replace_nans(struct gx_vectors *restrict source, int count)
{
    for (int k = 0; k < 3; k++) {
        FOR_EACH_LANE(i, count)
            source->c[k][i] = f32_is_nan(source->c[k][i]) ? F32_ONE : source->c[k][i];
    }
}

/* Rule:     the source (A, B, C) is the loaded attribute, neither transformed nor normalized.
 * Evidence: emulator (Dolphin, Aurora). */
static const struct gx_vectors *read_source(const struct gx_vertex_state *state,
                                            struct gx_vertex_batch *batch, uint32_t n)
{
    const struct gx_vectors *input = &batch->input[state->texgen[n].input];
    struct gx_vectors *source = &batch->texgen[n].source;

    if (!state->texgen[n].regular.replaces_nans)
        return input;
    for (int k = 0; k < 3; k++)
        gx_lanes_copy(source->c[k], input->c[k], batch->count);
    gx_texgen_replace_nans(source, batch->count);
    return source;
}

/* Rule:     (s, t, q) = M (A, B, C, 1) for input form ABC1, and M (A, B, 1, 1) for AB11. MTX2x4
 *           uses two rows of M and sets q = 1.
 * Evidence: documented; the input form is console (Dolphin pull request 3684). */
void gx_texgen_apply_first_matrix(const struct gx_vertex_state *state,
                                  struct gx_vertex_batch *batch, uint32_t n,
                                  const struct gx_vectors *source)
{
    const struct gx_regular_texgen *config = &state->texgen[n].regular;
    struct gx_vectors *out = &batch->texgen[n].first;
    struct gx_terms input = gx_make_point_terms(source);

    if (!config->third_from_source)
        input.term[2] = NULL; /* the constant 1 */
    gx_lanes_transform(state, batch, GX_POSITION_MEMORY, 1 + n, config->stq ? 3 : 2, input, out);
    if (!config->stq)
        gx_lanes_fill(out->c[2], F32_ONE, batch->count);
}

/* Rule:     with XF 0x1012 set, (s, t, q) is normalized if the texgen's bit is set, and the result
 *           is P (s, t, q, 1) for the post matrix P.
 * Evidence: documented (GXSetTexCoordGen2). */
void gx_texgen_apply_post_matrix(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                                 uint32_t n)
{
    const struct gx_regular_texgen *config = &state->texgen[n].regular;
    struct gx_texgen_steps *steps = &batch->texgen[n];
    const struct gx_vectors *input = config->normalize ? &steps->normalized : &steps->first;
    const int count = batch->count;

    if (config->normalize)
        gx_lanes_normalize(&steps->normalized, &steps->first, NULL, NULL, count);
    for (uint32_t k = 0; k < 3; k++) {
        if (config->post)
            gx_lanes_combine(steps->result.c[k],
                             gx_get_matrix_row(state->post_matrices, config->post_row + k),
                             gx_make_point_terms(input), count);
        else
            gx_lanes_copy(steps->result.c[k], input->c[k], count);
    }
}

/* Rule:     if q = 0, s = clamp(s / 2, -1, 1) and t = clamp(t / 2, -1, 1).
 * Evidence: console (Dolphin pull request 3707); the formula was fitted to the console's images. */
void gx_texgen_handle_zero_q(struct gx_vectors *restrict texcoord, int count)
{
    f32 min_abs_q = F32_INFINITY; /* of the live lanes */
    FOR_EACH_LANE(i, count)
        min_abs_q = min_u32(min_abs_q, f32_abs(texcoord->c[2][i]) | (i < count ? 0 : F32_INFINITY));
    for (int k = 0; k < 2 && f32_is_zero(min_abs_q); k++) {
        FOR_EACH_LANE(i, count) {
            const f32 half = f32_mul(texcoord->c[k][i], F32_HALF);
            const f32 clamped = (half & F32_SIGN) | min_u32(f32_abs(half), F32_ONE);
            texcoord->c[k][i] = f32_is_zero(texcoord->c[2][i]) ? clamped : texcoord->c[k][i];
        }
    }
}

static void generate_regular(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                             uint32_t n)
{
    gx_texgen_apply_first_matrix(state, batch, n, read_source(state, batch, n));
    gx_texgen_apply_post_matrix(state, batch, n);
    if (state->texgen[n].regular.handles_zero_q)
        gx_texgen_handle_zero_q(&batch->texgen[n].result, batch->count);
}

/* Rule:     (s + L.B, t + L.T, q). (s, t, q) is an earlier texgen's result, L the unit vector
 *           toward the light, and B and T the eye-space binormal and tangent. No matrix applies.
 * Evidence: emulator (Dolphin) and patent US 7,307,640. Preserving q is our choice. */
static void generate_bump(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                          uint32_t n)
{
    const struct gx_bump_texgen *config = &state->texgen[n].bump;
    struct gx_texgen_steps *steps = &batch->texgen[n];
    const int count = batch->count;

    for (int k = 0; k < 3; k++)
        gx_lanes_copy(steps->result.c[k], batch->texgen[config->source].result.c[k], count);
    for (int k = 0; k < 2; k++) {
        gx_lanes_dot(steps->source.c[k], &batch->light[config->light].direction, &batch->basis[k],
                     count);
        gx_lanes_add(steps->result.c[k], steps->source.c[k], count);
    }
}

/* Rule:     (R / 255, G / 255, 1), from the channel's 8-bit lit color. No matrix applies.
 * Evidence: emulator (Dolphin, noclip, libPorpoise). */
static void generate_srtg(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                          uint32_t n)
{
    const struct gx_colors *color = &batch->color[state->texgen[n].srtg.channel];
    const int count = batch->count;

    for (int k = 0; k < 2; k++) {
        const int32_t *component = color->c[k];
        f32 *restrict out = batch->texgen[n].result.c[k];
        FOR_EACH_LANE(i, count)
            out[i] = f32_div(f32_from_int(component[i]), f32_from_int(255));
    }
    gx_lanes_fill(batch->texgen[n].result.c[2], F32_ONE, count);
}

void gx_generate_texcoord(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                          uint32_t n)
{
    if (state->texgen[n].type == GX_TEXGEN_REGULAR)
        generate_regular(state, batch, n);
    else if (state->texgen[n].type == GX_TEXGEN_BUMP)
        generate_bump(state, batch, n);
    else
        generate_srtg(state, batch, n);
}
