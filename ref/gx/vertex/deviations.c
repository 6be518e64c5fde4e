/* Applies the vertex pipeline's rules to decoded state. A rule is queried only in a state where
 * it can affect the image. */
#include "gx/vertex/state.h"

/* Returns whether `rule` is active, and records the query in `texgen` for the trace. */
static bool query_texgen_rule(struct env *env, struct gx_texgen_state *texgen, enum rule rule)
{
    const bool is_active = env_query_rule(env, rule);
    goldpipe_rule_set_add(&texgen->consulted, rule);
    if (is_active)
        goldpipe_rule_set_add(&texgen->rules, rule);
    return is_active;
}

/* Whether row k of a post matrix is that of the identity. */
static bool is_identity_post_row(const struct gx_vertex_state *state, uint32_t first, uint32_t k)
{
    const f32 *row = gx_get_matrix_row(state->post_matrices, first + k);
    bool same = true;
    for (uint32_t column = 0; column < 4; column++)
        same &= column == k ? row[column] == F32_ONE : f32_is_zero(row[column]);
    return same;
}

static void deviate_source(struct env *env, struct gx_texgen_state *t)
{
    struct gx_regular_texgen *r = &t->regular;

    if (t->input >= GX_IN_TEX0) /* the loader sets C = 0 for a texcoord */
        r->third_from_source = query_texgen_rule(env, t, RULE_TEXGEN_INPUT_AB01);
    else if (!r->third_from_source)
        r->third_from_source = query_texgen_rule(env, t, RULE_TEXGEN_INPUT_FORM_IGNORED);
    if (t->input >= GX_IN_NORMAL && t->input <= GX_IN_TANGENT)
        t->deviations.eye_space_source = query_texgen_rule(env, t, RULE_TEXGEN_SOURCE_EYE_SPACE);
    if (r->replaces_nans && query_texgen_rule(env, t, RULE_TEXGEN_NAN_PROPAGATES))
        r->replaces_nans = false;
}

static bool uses_fast_path(struct env *env, const struct gx_layout *layout,
                           struct gx_texgen_state *t)
{
    const uint32_t others = layout->present & ~(1U << GX_IN_POSITION);
    if (layout->matrix_indices != 0 || others < 1U << GX_IN_TEX0 || (others & (others - 1)) != 0)
        return false;
    if (t->regular.stq)
        return query_texgen_rule(env, t, RULE_FAST_PATH_ON_3X4);
    if (env_query_rule(env, RULE_TEXGEN_FAST_PATH) &&
        query_texgen_rule(env, t, RULE_FAST_PATH_ABSENT))
        return false;
    return query_texgen_rule(env, t, RULE_TEXGEN_FAST_PATH);
}

static void deviate_regular(struct env *env, const struct gx_vertex_state *state,
                            struct gx_texgen_state *t)
{
    struct gx_regular_texgen *r = &t->regular;
    const bool post_changes_q = r->post && !is_identity_post_row(state, r->post_row, 2);
    const bool post_changes_any =
        post_changes_q || (r->post && !(is_identity_post_row(state, r->post_row, 0) &&
                                        is_identity_post_row(state, r->post_row, 1)));
    const bool q_varies = r->stq || r->normalize || post_changes_q;

    deviate_source(env, t);
    if (q_varies && uses_fast_path(env, &state->layout, t)) {
        r->stq = r->normalize = false;
        t->deviations.q_is_one = true;
    } else if (q_varies && !r->stq) {
        t->deviations.q_is_one = query_texgen_rule(env, t, RULE_POST_Q_IGNORED_2X4);
    }
    if (r->stq && query_texgen_rule(env, t, RULE_TEXGEN_Q_DROPPED))
        r->stq = false;
    if (r->normalize && query_texgen_rule(env, t, RULE_NORMALIZE_IGNORED))
        r->normalize = false;
    if (post_changes_any && query_texgen_rule(env, t, RULE_POST_MATRIX_IGNORED))
        r->post = false;

    const bool unhandled =
        (r->stq || post_changes_q) && query_texgen_rule(env, t, RULE_Q_ZERO_UNHANDLED);
    if (!unhandled && (r->stq ? post_changes_any || r->normalize : post_changes_q))
        t->deviations.zero_q_before_post = query_texgen_rule(env, t, RULE_Q_ZERO_BEFORE_POST);
    r->handles_zero_q = !unhandled && !t->deviations.zero_q_before_post && !t->deviations.q_is_one;
}

static void deviate_bump(struct env *env, struct gx_vertex_state *state, struct gx_texgen_state *t)
{
    state->deviations.basis = (struct gx_basis_deviations){
        .position_matrix = query_texgen_rule(env, t, RULE_BUMP_BASIS_POSITION_MATRIX),
        .normalized = query_texgen_rule(env, t, RULE_BUMP_BASIS_NORMALIZED),
        .swapped = query_texgen_rule(env, t, RULE_BUMP_ST_SWAPPED),
        .tangent_negated = query_texgen_rule(env, t, RULE_BUMP_HANDEDNESS),
        .tangent_from_cross = query_texgen_rule(env, t, RULE_BUMP_TANGENT_FROM_CROSS),
    };
    t->deviations.q_is_one = query_texgen_rule(env, t, RULE_BUMP_Q_ONE);
    if (bit(state->layout.present, GX_IN_BINORMAL))
        return;

    if (query_texgen_rule(env, t, RULE_BUMP_BASIS_NOT_LATCHED))
        state->latch.vector[1] = state->latch.vector[2] = (struct gx_latched_vector){0};
    if (t->input != GX_INPUTS)
        t->deviations.bump_from_input = query_texgen_rule(env, t, RULE_BUMP_USES_SOURCE_ROW);
    if (t->bump.light != 0 && query_texgen_rule(env, t, RULE_BUMP_LIGHT_ZERO_WHEN_LATCHED))
        t->bump.light = 0;
}

static void deviate_srtg(struct env *env, const struct gx_xf *xf, struct gx_texgen_state *t)
{
    const uint32_t channels =
        gx_channel_count_decode(gx_xf_read_register(xf, GX_XF_CHANNEL_COUNT)).channels;

    if (query_texgen_rule(env, t, RULE_SRTG_WRONG_CHANNEL))
        t->srtg.channel ^= 1;
    t->deviations.srtg_unlit = query_texgen_rule(env, t, RULE_SRTG_UNLIT);
    t->deviations.srtg_white =
        t->srtg.channel >= channels && query_texgen_rule(env, t, RULE_SRTG_NEEDS_CHANNEL_COUNT);
    t->deviations.srtg_blue_joined = query_texgen_rule(env, t, RULE_SRTG_GREEN_BLUE_JOINED);
}

void gx_deviate_texgen(struct env *env, const struct gx_xf *xf, struct gx_vertex_state *state,
                       uint32_t n)
{
    struct gx_texgen_state *texgen = &state->texgen[n];

    if (texgen->type == GX_TEXGEN_REGULAR)
        deviate_regular(env, state, texgen);
    else if (texgen->type == GX_TEXGEN_BUMP)
        deviate_bump(env, state, texgen);
    else
        deviate_srtg(env, xf, texgen);
}

void gx_deviate_channel(struct env *env, struct gx_vertex_state *state, uint32_t channel)
{
    for (int part = 0; part < GX_PARTS; part++) {
        struct gx_lighting *lighting = &state->channel[channel].part[part];

        if (lighting->lights != 0 && lighting->attenuation != GX_ATTENUATION_NONE &&
            env_query_rule(env, RULE_ATTENUATION_IGNORED))
            lighting->attenuation = GX_ATTENUATION_NONE;
        lighting->normalizes_direction = lighting->lights != 0 &&
                                         lighting->attenuation != GX_ATTENUATION_NONE &&
                                         env_query_rule(env, RULE_LIGHT_DIRECTION_NORMALIZED);
        if ((lighting->material_from_vertex || lighting->ambient_from_vertex) &&
            !bit(state->layout.present, GX_IN_COLOR0 + (int)channel) &&
            env_query_rule(env, RULE_DOLPHIN_MISSING_COLOR_WHITE))
            state->absent_color[channel] = (struct gx_absent_color){UINT32_MAX, true};
        if (!gx_lighting_reads_normal(lighting))
            continue;
        lighting->normalizes_distance_coefficients =
            lighting->attenuation == GX_ATTENUATION_SPECULAR &&
            lighting->diffuse != GX_DIFFUSE_NONE &&
            env_query_rule(env, RULE_DOLPHIN_SPECULAR_NORMALIZED);
        state->deviations.normal_not_normalized = env_query_rule(env, RULE_NORMAL_NOT_RENORMALIZED);
        state->deviations.zero_normal_is_black = env_query_rule(env, RULE_ZERO_NORMAL_NAN);
        if (!bit(state->layout.present, GX_IN_NORMAL) &&
            env_query_rule(env, RULE_NORMAL_NOT_LATCHED))
            state->latch.vector[0] = (struct gx_latched_vector){0};
    }
}

void gx_deviate_primitives(struct env *env, struct gx_vertex_state *state)
{
    state->projection_rounds_product = env_query_rule(env, RULE_DOLPHIN_PROJECTION_ROUNDING);
    if ((state->cull == GX_CULLS_BACK || state->cull == GX_CULLS_FRONT) &&
        env_query_rule(env, RULE_CULL_REVERSED))
        state->cull = state->cull == GX_CULLS_BACK ? GX_CULLS_FRONT : GX_CULLS_BACK;
    state->line_offset_other_side = state->line.offset_coords != 0 &&
                                    state->line.texture_offset != F32_ZERO &&
                                    env_query_rule(env, RULE_LINE_OFFSET_OTHER_SIDE);
}
