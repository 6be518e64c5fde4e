/* The smallest set of goldens that covers every case and profile of a vector. */
#ifndef ORACLE_SUITE_GOLDEN_SET_H
#define ORACLE_SUITE_GOLDEN_SET_H

#include <goldpipe/golden.h>

#include "oracle/io/text.h"

#define GOLDEN_PROFILE_COUNT 2

struct golden_set {
    bool has_failed_expectation; /* if set, there are no goldens */
    struct strings paths;
    struct buffer images; /* a struct goldpipe_image for each path, borrowed from `evaluations` */

    size_t case_count;
    struct goldpipe_evaluation (*evaluations)[GOLDEN_PROFILE_COUNT]; /* by case and profile */
};

/* Renders every case, which changes the scene's microcode. options->profile is ignored. Free the
 * set after a failure too. */
enum goldpipe_status golden_set_render(struct goldpipe_scene *scene,
                                       const struct goldpipe_options *options,
                                       const char *golden_stem, struct golden_set *set);
void golden_set_free(struct golden_set *set);

#endif
