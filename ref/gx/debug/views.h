/* Views: images of intermediate values. Most show the last fragment that passed its tests. */
#ifndef GX_DEBUG_VIEWS_H
#define GX_DEBUG_VIEWS_H

#include "gx/pixel/observer.h"

/* Called by the observer hooks, in stage order. */
void gx_view_fragments(struct gx_batch *batch);
void gx_view_attributes(struct gx_batch *batch);
void gx_view_taps(struct gx_batch *batch, const struct gx_sampler *sampler);
void gx_view_stage(struct gx_batch *batch, const struct gx_tev_stage *stage);
void gx_view_write(struct gx_batch *batch);

void gx_view_clear(struct gx_observer *observer, struct goldpipe_rect rect);

#endif
