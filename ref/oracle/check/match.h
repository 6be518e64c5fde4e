/* Recognizes what a backend's image shows (the color buffer or the XFB, at the native size or a
 * multiple of it), and compares it as that. */
#ifndef ORACLE_CHECK_MATCH_H
#define ORACLE_CHECK_MATCH_H

#include "oracle/check/compare.h"

/* One comparison at the native size. A scaled image is scale x scale such images, one for each
 * sample of a pixel, and its match is the first with the worst outcome. */
struct match {
    struct tolerance_bounds bounds;
    uint32_t scale; /* 0 if the image has the wrong size; the members below are then empty */
    struct goldpipe_image image;
    struct comparison comparison;
    enum goldpipe_outcome outcome;
    bool inconclusive;
};

/* `env` has rendered the color plane of `frame`, which this function frees. Call match_free after
 * a failure too. */
enum goldpipe_status match_image(const struct bounds_config *config, const struct env *env,
                                 struct goldpipe_frame *frame, const struct goldpipe_image *image,
                                 struct match *match);
void match_free(struct match *match);

#endif
