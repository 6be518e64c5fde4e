/* Regression tests of vectors: `expect` lines and golden images. See docs/reference/library.md. */
#ifndef GOLDPIPE_GOLDEN_H
#define GOLDPIPE_GOLDEN_H

#include <goldpipe/check.h>

struct goldpipe_evaluation {
    uint32_t failure_count;        /* of `expect` lines */
    enum goldpipe_profile profile; /* the profile that was used */
    bool depends_on_profile;       /* the vector names no profile, and the other one may differ */
    struct goldpipe_image image;   /* opaque, like a golden. Empty after an expected error */
};

/* Renders a vector and evaluates its `expect` lines. Each line that fails is reported as an error
 * at that line and counted, and the status remains GOLDPIPE_OK. The profile is selected as in
 * goldpipe_scene_render. `options` may be NULL, and its trace is ignored. Free evaluation->image
 * with goldpipe_image_free; after a failure it is empty. */
GOLDPIPE_API enum goldpipe_status goldpipe_scene_evaluate(const struct goldpipe_scene *scene,
                                                          const struct goldpipe_options *options,
                                                          struct goldpipe_evaluation *evaluation);

/* Finds the golden of a vector file, for `profile` and the selected microcode. If none exists, the
 * result is the path without microcode and profile suffixes. Free *path with free(); after a
 * failure it is NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_golden_find(const struct goldpipe_scene *scene,
                                                       enum goldpipe_profile profile,
                                                       struct goldpipe_reporter reporter,
                                                       char **path);

/* Reads a PNG and makes it opaque. After a failure the image is empty. */
GOLDPIPE_API enum goldpipe_status goldpipe_golden_read(const char *path,
                                                       struct goldpipe_reporter reporter,
                                                       struct goldpipe_image *golden);

/* Compares R, G and B exactly. A mismatch is not an error: verdict->outcome reports it.
 * verdict->expected is a copy of `golden`, verdict->classes is NULL for identical images, and
 * there is no profile and no diagnosis. Free it with goldpipe_verdict_free. */
GOLDPIPE_API enum goldpipe_status goldpipe_golden_compare(const struct goldpipe_image *golden,
                                                          const struct goldpipe_image *image,
                                                          struct goldpipe_reporter reporter,
                                                          struct goldpipe_verdict *verdict);

#endif
