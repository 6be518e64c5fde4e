/* Functions shared by trace_pixel.c and trace_texture.c. */
#ifndef GX_DEBUG_TRACE_PIXEL_H
#define GX_DEBUG_TRACE_PIXEL_H

#include "gx/pixel/observer.h"

void gx_trace_color(const struct env *env, const char *name, uint32_t rgba);
void gx_trace_coord_number(const struct env *env, uint32_t slot);
void gx_trace_indirect_transform(const struct gx_batch *batch, uint32_t number);

#endif
