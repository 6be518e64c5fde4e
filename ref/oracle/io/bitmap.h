/* BMP and TGA decoding, through stb_image. */
#ifndef ORACLE_IO_BITMAP_H
#define ORACLE_IO_BITMAP_H

#include <goldpipe/image.h>

#include "base/logger.h"

/* `name` is for messages. Free the image after a failure too. */
enum goldpipe_status bitmap_decode(struct logger *logger, const char *name, const uint8_t *data,
                                   size_t size, struct goldpipe_image *image);

#endif
