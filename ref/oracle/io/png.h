/* stb_image_write's PNG encoder, on zlib's deflate. */
#ifndef ORACLE_IO_PNG_H
#define ORACLE_IO_PNG_H

#include <stdint.h>

#define PNG_FILTER_SUB 1 /* of every row; png_output recognizes our files by it */

/* Encodes pixels of `channels` bytes each. Returns a PNG from malloc, or NULL if allocation fails.
 * `level` is zlib's. Several threads may call this at once. */
uint8_t *png_encode(const uint8_t *pixels, int width, int height, int channels, int level,
                    int *size);

#endif
