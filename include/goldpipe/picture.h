/* Image files. These functions are thread-safe. */
#ifndef GOLDPIPE_PICTURE_H
#define GOLDPIPE_PICTURE_H

#include <stdbool.h>

#include <goldpipe/image.h>

enum goldpipe_picture_format {
    GOLDPIPE_PICTURE_OF_FILE, /* raw and TGA by extension; else PNG, PPM or BMP */
    GOLDPIPE_PICTURE_PNG,     /* gamma and color profiles are ignored */
    GOLDPIPE_PICTURE_PPM,     /* P6, P3, and grayscale P5 and P2 */
    /* Raw pixels, without a header or padding. */
    GOLDPIPE_PICTURE_RGBA,
    GOLDPIPE_PICTURE_BGRA,
    GOLDPIPE_PICTURE_RGB,
    GOLDPIPE_PICTURE_RGBA5551,    /* big-endian 16-bit words, red most significant, as on the N64 */
    GOLDPIPE_PICTURE_RGBA5551_LE, /* the same words, little-endian */
    /* With a header. */
    GOLDPIPE_PICTURE_BMP, /* not run-length encoded */
    GOLDPIPE_PICTURE_TGA,
};

/* Options for reading an image. A zeroed struct selects the defaults. */
struct goldpipe_picture_options {
    enum goldpipe_picture_format format;
    uint32_t width, height; /* required for raw formats, otherwise ignored */
    bool bottom_up;         /* the first row in the file is the bottom row */
};

/* `options` may be NULL. Free the image with goldpipe_image_free. After a failure it is empty. */
GOLDPIPE_API enum goldpipe_status
goldpipe_image_read(const char *path, const struct goldpipe_picture_options *options,
                    struct goldpipe_reporter reporter, struct goldpipe_image *image);

enum goldpipe_png_flag {
    GOLDPIPE_PNG_ALPHA = 1, /* RGBA instead of RGB */
    GOLDPIPE_PNG_SMALL = 2, /* a smaller file that takes longer to write */
};

/* Writes an 8-bit PNG, atomically. `flags` is a mask of goldpipe_png_flag values. */
GOLDPIPE_API enum goldpipe_status goldpipe_image_write_png(const char *path,
                                                           const struct goldpipe_image *image,
                                                           uint32_t flags,
                                                           struct goldpipe_reporter reporter);

#endif
