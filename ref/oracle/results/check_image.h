/* goldpipe_check, for callers that go on to find the faults of a run. */
#ifndef ORACLE_RESULTS_CHECK_IMAGE_H
#define ORACLE_RESULTS_CHECK_IMAGE_H

#include <goldpipe/check.h>

struct case_evidence;

struct evidence_request {
    bool includes_pass; /* other cases follow, for which a passing image is evidence */
    /* A known cause of the failure, which replaces the diagnosis if it reproduces the image; or
     * NULL. */
    const struct goldpipe_rule_set *expected_cause;

    bool cause_matches;
    struct case_evidence *evidence; /* NULL if the case is no evidence; see evidence_destroy */
};

/* `request` may be NULL. */
enum goldpipe_status check_image_with_evidence(const struct goldpipe_scene *scene,
                                               const struct goldpipe_options *options,
                                               const struct goldpipe_check_options *check,
                                               const struct goldpipe_image *image,
                                               struct goldpipe_verdict *result,
                                               struct evidence_request *request);

#endif
