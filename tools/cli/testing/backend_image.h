/* Locating and reading the image that `check` compares. */
#ifndef CLI_TESTING_BACKEND_IMAGE_H
#define CLI_TESTING_BACKEND_IMAGE_H

#include "oracle/results/result.h"
#include "oracle/suite/image_search.h"
#include "testing/jobs.h"

/* --picture-format, --bottom-up, --crop, --crop-origin */
extern const struct cli_option image_options[];

/* Where a run's images are, and how to read them. */
struct image_source {
    const char *path;                 /* of `check SCENE IMAGE`, or NULL */
    struct image_directory directory; /* of `check DIR` */
    bool is_bottom_up;
    bool crops;
    uint32_t crop_x, crop_y;
};

/* The source without its path and directory. */
struct image_source image_source_create(const struct arguments *arguments);

/* Sets TEXT_IMAGE_PATH if the case has exactly one image. Otherwise it sets the outcome and the
 * message. */
enum goldpipe_status image_source_locate(const struct image_source *source, struct job *job,
                                         const char *microcode, struct result *result);

/* The format that the options or the extension of `path` select. */
enum goldpipe_picture_format image_source_get_format(const struct image_source *source,
                                                     const char *path);

/* Reads and crops an image. The scene's size is needed only for a raw format and for cropping. */
enum goldpipe_status image_source_read(const struct image_source *source, struct logger *logger,
                                       const char *path, uint32_t scene_width,
                                       uint32_t scene_height, struct goldpipe_image *image);

#endif
