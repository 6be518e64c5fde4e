/* Images in memory. */
#ifndef GOLDPIPE_IMAGE_H
#define GOLDPIPE_IMAGE_H

#include <goldpipe/status.h>

/* Rows are stored top to bottom, without padding. A pixel is the four bytes R, G, B, A. */
struct goldpipe_image {
    uint32_t width, height;
    uint8_t *pixels;
};

struct goldpipe_rect {
    uint32_t x, y, width, height;
};

/* The output planes of a context. */
enum goldpipe_plane {
    GOLDPIPE_COLOR, /* alpha is the EFB's (255 if it has none); on the N64, the stored coverage */
    GOLDPIPE_DEPTH, /* the depth in R, G and B, R most significant: 24 bits for GX, 18 for the N64
                     */
    GOLDPIPE_XFB,   /* GX: the last display copy, converted to RGB */
    GOLDPIPE_VIEW,  /* the image selected by goldpipe_trace.view */
    GOLDPIPE_PLANES,
};

/* Frees the pixels of an image that the library allocated, and zeroes the struct. */
GOLDPIPE_API void goldpipe_image_free(struct goldpipe_image *image);

#endif
