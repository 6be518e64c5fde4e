/* The profile rules, deviations and variations of the vertex pipeline. deviations.c rewrites
 * decoded state, and sets the flags below for array_deviations.c. The reference has every flag
 * clear. */
#ifndef GX_VERTEX_DEVIATIONS_H
#define GX_VERTEX_DEVIATIONS_H

#include "gx/state/xf.h"

struct gx_vertex_state;

struct gx_texgen_deviations {
    bool q_is_one;
    bool eye_space_source, zero_q_before_post;
    bool bump_from_input; /* offset the source row's attribute, not an earlier texgen's result */
    bool srtg_unlit, srtg_white, srtg_blue_joined;
};

struct gx_basis_deviations {
    bool position_matrix, normalized, swapped, tangent_negated, tangent_from_cross;
};

struct gx_array_deviations {
    struct gx_basis_deviations basis;
    bool normal_not_normalized, zero_normal_is_black;
    int32_t color_variation; /* added to each lit component */
};

void gx_deviate_primitives(struct env *env, struct gx_vertex_state *state);
void gx_deviate_texgen(struct env *env, const struct gx_xf *xf, struct gx_vertex_state *state,
                       uint32_t n);
void gx_deviate_channel(struct env *env, struct gx_vertex_state *state, uint32_t channel);

#endif
