/* Converts images in RDRAM to RGBA8. There is no video interface filter. */
#ifndef N64_RDP_READBACK_H
#define N64_RDP_READBACK_H

#include "n64/rdp/rdp.h"
#include "n64/rdp/registers.h"

/* R, G, B and the stored coverage. Any 16-bit image is read as 5:5:5, and smaller sizes as gray. */
void rdp_read_pixel_rgba(const struct rdram *rdram, const struct rdp_surface *image,
                         uint32_t address, uint8_t rgba[4]);

/* Creates the plane GOLDPIPE_DEPTH from the depth image. The queue must have been flushed. */
enum goldpipe_status rdp_read_depth_plane(struct rdp *rdp, uint32_t width, uint32_t height,
                                          struct goldpipe_image *image);

#endif
