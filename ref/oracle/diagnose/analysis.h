/* The state of find_faults. Its only failure is GOLDPIPE_NO_MEMORY, which is not logged. */
#ifndef ORACLE_DIAGNOSE_ANALYSIS_H
#define ORACLE_DIAGNOSE_ANALYSIS_H

#include "oracle/diagnose/faults.h"
#include "oracle/diagnose/trial.h"

#define SYSTEM_COUNT 2
#define NO_CASE SIZE_MAX

/* A hypothesis that reproduces some case, possibly together with other rules. */
struct candidate {
    struct hypothesis hypothesis;
    uint32_t system_index; /* of a mutation */
    bool is_disproved, is_selected;
    uint8_t *effects; /* an enum effect for each case */
};

struct case_state {
    struct goldpipe_scene *scene; /* a cache, or NULL */
    bool is_open;                 /* it takes part in the current ranking */
    bool is_searched, is_assigned;
};

struct feature_statistics {
    uint32_t passing_count, open_count; /* cases */
    float weight_sum;                   /* over the open cases */
    uint32_t failed_search_count;
};

struct analysis {
    struct run_case *cases;
    struct case_state *states;
    size_t case_count, cached_scene_count;
    size_t passing_counts[SYSTEM_COUNT];
    const struct run_callbacks *callbacks;
    struct buffer candidates; /* struct candidate */
    struct parameter_table tables[SYSTEM_COUNT];
    struct feature_statistics statistics[SYSTEM_COUNT][FEATURE_COUNT];
};

static inline uint32_t get_system_index(const struct case_evidence *evidence)
{
    return evidence->system == GOLDPIPE_N64;
}

static inline size_t analysis_get_candidate_count(const struct analysis *analysis)
{
    return BUFFER_COUNT(&analysis->candidates, struct candidate);
}

/* The pointer is valid until the next candidate is added. */
static inline struct candidate *analysis_get_candidate(const struct analysis *analysis,
                                                       size_t index)
{
    return (struct candidate *)analysis->candidates.data + index;
}

/* candidates.c */

/* context->scene is NULL if the scene cannot be opened. Close the context after a failure too. */
enum goldpipe_status analysis_open_case(struct analysis *analysis, size_t case_index,
                                        bool with_image, struct trial_context *context);
void analysis_close_case(struct analysis *analysis, size_t case_index,
                         struct trial_context *context);
/* NULL if no such candidate has been added. */
struct candidate *analysis_find_candidate(const struct analysis *analysis,
                                          const struct hypothesis *hypothesis,
                                          uint32_t system_index);
/* Finds the candidate, or adds it and tests it against the passing cases. */
enum goldpipe_status analysis_add_candidate(struct analysis *analysis,
                                            const struct hypothesis *hypothesis,
                                            uint32_t system_index, struct candidate **candidate);
/* Tests a candidate against the failing cases whose effect is unknown. */
enum goldpipe_status analysis_test_failing_cases(struct analysis *analysis,
                                                 struct candidate *candidate);
size_t candidate_count_effects(const struct analysis *analysis, const struct candidate *candidate,
                               enum effect effect);

/* suspects.c */

struct suspect {
    uint32_t system_index, feature;
    float score;
};

/* Counts the features of the passing cases. */
enum goldpipe_status analysis_count_passing_features(struct analysis *analysis);
/* Whether a suspect may be named without confirmation: it is in more open cases than passing ones,
 * and in at most half of the passing ones. Or it is rare: a fault in one part of a format leaves a
 * few passing cases that use its other parts. */
bool is_suspect_supported(const struct analysis *analysis, struct suspect suspect);
/* Updates the statistics from the open cases, and returns the best feature. Its score is 0 if there
 * is none. */
struct suspect analysis_rank_features(struct analysis *analysis, bool requires_support);
/* Appends a struct suspect for each feature of a case, the best first. */
void analysis_rank_case(const struct analysis *analysis, size_t case_index,
                        struct buffer *suspects);
/* The weight of the suspect in an open case; 0 if the case is not open or lacks it. */
float analysis_get_weight(const struct analysis *analysis, size_t case_index,
                          struct suspect suspect);

/* mutation_search.c */

/* Adds the mutations that reproduce the cases that no other candidate does. */
enum goldpipe_status analysis_search_mutations(struct analysis *analysis);
/* Whether a candidate may be named. */
bool candidate_is_credible(const struct analysis *analysis, const struct candidate *candidate);

/* summary.c */

void hypothesis_add_text(struct buffer *out, const struct analysis *analysis,
                         const struct candidate *candidate, enum goldpipe_profile profile);
/* Continues the text of a mutation with those that the run cannot distinguish from it. */
void mutation_add_alternatives(struct buffer *out, const struct analysis *analysis,
                               const struct candidate *candidate);
/* Adds `text`, truncated to MAX_SUMMARY_LENGTH, to the finding's faults, and frees it. */
void finding_add_fault(struct finding *finding, struct buffer *text);
/* Adds `text` to the list, and frees it. */
void strings_add_buffer(struct strings *list, struct buffer *text);

#endif
