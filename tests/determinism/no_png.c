/* Takes the place of io/image_read_file.c in the hashing program, on a target that has no libspng.
 */
#include "oracle/io/image_file.h"

enum goldpipe_status image_read_file(struct logger *logger, const char *path,
                                     const struct goldpipe_picture_options *options,
                                     struct goldpipe_image *image)
{
    (void)options;
    *image = (struct goldpipe_image){0};
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "this build cannot read the image '%s'", path);
}
