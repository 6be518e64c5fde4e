/* The pixel pipeline's state that gx_pixel_get_registers does not show, for a capture. */
#ifndef GX_PIXEL_SNAPSHOT_H
#define GX_PIXEL_SNAPSHOT_H

#include "gx/pixel/pixel_pipeline.h"

/* The value of BP 0xFE, which applies to the next write. */
uint32_t gx_pixel_get_write_mask(const struct gx_pixel_pipeline *pipeline);

/* The value that restores half of a TEV register, or of a konst color, when it is written to
 * `address`: GX_BP_TEV_REGISTER_RA + 0..7. */
uint32_t gx_pixel_encode_tev_register(const struct gx_pixel_pipeline *pipeline, uint32_t address,
                                      bool konst);

/* Writes GX_TMEM_SIZE bytes in Dolphin's layout, in which a loaded palette is packed into the low
 * bank and replaces the bytes of any preloaded texture there. */
void gx_pixel_save_tmem(const struct gx_pixel_pipeline *pipeline, uint8_t *image);

#endif
