/* Filling a result from a verdict: pixel counts, images and explanation. */
#ifndef CLI_TESTING_FAILURE_ARTIFACTS_H
#define CLI_TESTING_FAILURE_ARTIFACTS_H

#include "testing/test_run.h"

/* The inputs and result of a comparison. Either image may be empty. */
struct checked_case {
    const struct goldpipe_scene *scene;
    const struct goldpipe_options *options; /* with a resolved profile */
    const struct goldpipe_verdict *verdict;
    const struct goldpipe_image *actual;
};

/* Adds the counts and the worst pixel to a result whose status is set. If a report or the output
 * directory needs them, it also adds the images and the worst pixel's explanation. */
void add_failure_artifacts(const struct test_run *test_run, const struct checked_case *checked_case,
                           struct result *result);

/* 0xRRGGBB */
uint32_t pack_rgb(const uint8_t *rgb);

#endif
