/* Image files, for callers that have a logger. goldpipe/picture.h describes the formats. */
#ifndef ORACLE_IO_IMAGE_FILE_H
#define ORACLE_IO_IMAGE_FILE_H

#include <goldpipe/picture.h>

#include "base/buffer.h"

/* `options` may be NULL. After a failure the image is empty. */
enum goldpipe_status image_read_file(struct logger *logger, const char *path,
                                     const struct goldpipe_picture_options *options,
                                     struct goldpipe_image *image);
/* Like image_read_file, from memory. `name` is for messages, and its extension may select a raw
 * format. */
enum goldpipe_status image_decode(struct logger *logger, const char *name, const void *data,
                                  size_t size, const struct goldpipe_picture_options *options,
                                  struct goldpipe_image *image);

/* `flags` is a sum of goldpipe_png_flag values. The PNG is added to `out`. */
enum goldpipe_status image_encode_png(struct logger *logger, const struct goldpipe_image *image,
                                      uint32_t flags, struct buffer *out);
enum goldpipe_status image_write_png(struct logger *logger, const char *path,
                                     const struct goldpipe_image *image, uint32_t flags);

/* "png", "ppm", "rgba" and so on, which is also the extension of such a file. NULL for
 * GOLDPIPE_PICTURE_OF_FILE and past the last format. */
const char *image_get_format_name(enum goldpipe_picture_format format);

/* The format that the extension of `name` selects, in any letter case; or
 * GOLDPIPE_PICTURE_OF_FILE. */
enum goldpipe_picture_format image_get_extension_format(const char *name);
/* Whether the format has no header, so that reading it requires a size. */
bool image_is_raw_format(enum goldpipe_picture_format format);

/* Flips the image vertically. */
void image_flip_vertically(struct goldpipe_image *image);

#endif
