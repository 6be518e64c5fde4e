/* What the comparison of one case leaves for the analysis of the whole run. */
#ifndef ORACLE_DIAGNOSE_EVIDENCE_H
#define ORACLE_DIAGNOSE_EVIDENCE_H

#include "oracle/check/compare.h"
#include "oracle/diagnose/instrument.h"
#include "oracle/diagnose/layout.h"

struct weighted_feature {
    uint32_t feature;
    float weight; /* 0..1: how well it separates the case's wrong pixels from its right ones */
    bool is_separating; /* well enough to be a suspect without other cases */
};

struct case_evidence {
    enum goldpipe_system system;
    bool passed, is_vector;
    struct goldpipe_options options; /* resolved, without a reporter */
    struct goldpipe_check_options check;
    struct bounds_config config; /* its pointers are NULL */
    uint32_t first_frame;        /* earlier frames do not affect the image */

    /* Of the reference. */
    struct goldpipe_rule_set consulted;
    uint32_t checksum;
    uint64_t work; /* in the units of work_budget.h */

    /* The backend's image, deflated. Alpha is 0 in a right pixel, and in a wrong one its distance
     * from the reference. */
    uint32_t width, height;
    struct buffer packed_image;
    uint32_t wrong_count;
    uint64_t error; /* the sum of every pixel's distance from the reference */

    bool has_features;
    struct buffer features; /* struct weighted_feature, ascending by feature */

    /* The draws that are visible in the most wrong pixels, and those pixels' counts. */
    struct draw_selection draws;
    uint32_t draw_wrong_counts[MAX_SELECTED_DRAWS];
    /* Whether rendering only `draws` reproduces the reference in all but probe_miss_count of the
     * wrong pixels, and is much faster. */
    bool has_probe;
    uint32_t probe_miss_count;
    struct goldpipe_rule_set probe_consulted;

    struct goldpipe_diagnosis diagnosis;
    struct image_layout layout; /* that reproduces the image, or all zeros */
};

/* Fills the members up to `error`. `evidence` has its `options` and `first_frame`, and is otherwise
 * zero. Returns the image with its alpha replaced in *annotated, which the caller frees. */
enum goldpipe_status evidence_init(struct case_evidence *evidence, struct tolerance_bounds *bounds,
                                   const struct goldpipe_image *image,
                                   const struct comparison *comparison,
                                   struct goldpipe_image *annotated);
/* These two fail only with GOLDPIPE_NO_MEMORY, which they do not log. */
enum goldpipe_status evidence_pack_image(struct case_evidence *evidence,
                                         const struct goldpipe_image *annotated);
enum goldpipe_status evidence_unpack_image(const struct case_evidence *evidence,
                                           struct goldpipe_image *annotated);
/* Frees an allocated evidence, which may be NULL. */
void evidence_destroy(struct case_evidence *evidence);

/* NULL if the case lacks the feature. */
struct weighted_feature *evidence_find_feature(const struct case_evidence *evidence,
                                               uint32_t feature);

uint32_t compute_image_checksum(const struct goldpipe_image *image);

/* The largest difference of R, G or B. */
static inline uint32_t get_color_distance(const uint8_t *a, const uint8_t *b)
{
    int32_t distance = 0;
    for (int c = 0; c < 3; c++)
        distance = max_i32(distance, max_i32(a[c] - b[c], b[c] - a[c]));
    return (uint32_t)distance;
}

#endif
