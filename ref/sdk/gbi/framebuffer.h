/* Declarations shared by the image macros and the texture loading macros. */
#ifndef SDK_GBI_FRAMEBUFFER_H
#define SDK_GBI_FRAMEBUFFER_H

#include "sdk/gbi/encode.h"

/* clang-format off */
#define RANGE_FORMAT {"fmt", RDP_RGBA, RDP_I}
#define RANGE_SIZE {"siz", RDP_4_BIT, RDP_32_BIT}
#define RANGE_WIDTH {"width", 1, 1024}
/* clang-format on */

/* Set Color Image or Set Texture Image. */
enum goldpipe_status gbi_set_image(struct call_context *m, enum rdp_opcode opcode, uint32_t format,
                                   uint32_t size, uint32_t width, uint32_t address);

#endif
