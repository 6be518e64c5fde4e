/* The steps of a regular texgen, for texgen.c and array_deviations.c. `n` is the texgen's index. */
#ifndef GX_VERTEX_TEXGEN_H
#define GX_VERTEX_TEXGEN_H

#include "gx/vertex/batch.h"

/* Each instruction set has its own copy of these functions. */
#define gx_texgen_replace_nans STAGE(gx_texgen_replace_nans)
#define gx_texgen_apply_first_matrix STAGE(gx_texgen_apply_first_matrix)
#define gx_texgen_apply_post_matrix STAGE(gx_texgen_apply_post_matrix)
#define gx_texgen_handle_zero_q STAGE(gx_texgen_handle_zero_q)

void gx_texgen_replace_nans(struct gx_vectors *source, int count);
/* From `source` to batch->texgen[n].first. */
void gx_texgen_apply_first_matrix(const struct gx_vertex_state *state,
                                  struct gx_vertex_batch *batch, uint32_t n,
                                  const struct gx_vectors *source);
/* From batch->texgen[n].first to batch->texgen[n].result. */
void gx_texgen_apply_post_matrix(const struct gx_vertex_state *state, struct gx_vertex_batch *batch,
                                 uint32_t n);
void gx_texgen_handle_zero_q(struct gx_vectors *texcoord, int count);

#endif
