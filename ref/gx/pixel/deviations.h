/* The pixel pipeline's deviations (base/rules/gx_pixel.def), as rewrites of decoded state. Each
 * function returns its argument unless a rule is active, and queries a rule only if it would
 * change the result. */
#ifndef GX_PIXEL_DEVIATIONS_H
#define GX_PIXEL_DEVIATIONS_H

#include "gx/pixel/state.h"

struct gx_texture_key gx_deviate_texture(struct env *env, struct gx_texture_key key);
struct gx_tex_mode gx_deviate_tex_mode(struct env *env, struct gx_tex_mode mode);
struct gx_tex_tlut gx_deviate_tlut(struct env *env, struct gx_tex_tlut tlut);
struct gx_ind_command gx_deviate_ind_command(struct env *env, struct gx_ind_command command);
struct gx_tev_operation gx_deviate_operation(struct env *env, struct gx_tev_operation operation);
enum gx_fog_curve gx_deviate_fog_curve(struct env *env, enum gx_fog_curve curve);
struct gx_zmode gx_deviate_zmode(struct env *env, struct gx_zmode mode);

struct gx_field_mask gx_deviate_field_mask(struct env *env, struct gx_field_mask fields);

/* gx_get_depth_layout(control), unless a rule is active. */
struct gx_depth_layout gx_deviate_depth_layout(struct env *env, struct gx_pe_control control);

/* Rewrites fog->range_factor. */
void gx_deviate_fog_range(struct env *env, const uint32_t *bp, struct gx_fog *fog);

/* Rewrites palette->colors. */
void gx_deviate_palette(struct env *env, struct gx_palette *palette);

/* Call after gx_prune_state, which sets state->channels. */
void gx_deviate_interpolation(struct env *env, struct gx_pixel_state *state);

/* The slot to read for a texcoord index at or above the texgen count. */
uint8_t gx_deviate_missing_coord(struct env *env, uint8_t slot);

#endif
