/* The failing results of a run, grouped by fault. */
#ifndef ORACLE_RESULTS_FAULT_LIST_H
#define ORACLE_RESULTS_FAULT_LIST_H

#include "oracle/results/result.h"

struct fault {
    const char *summary;        /* borrowed from a result, or static */
    bool is_confirmed;          /* it reproduces the image of one of its cases */
    struct buffer case_indices; /* size_t, ascending */
};

/* Appends a struct fault for each distinct summary, the one with the most cases first. Every result
 * of `check` that fails or is missing belongs to at least one. */
void fault_list_create(const struct results *results, struct buffer *faults);
void fault_list_free(struct buffer *faults);

static inline size_t fault_get_case_count(const struct fault *fault)
{
    return BUFFER_COUNT(&fault->case_indices, size_t);
}

static inline const struct result *fault_get_case(const struct fault *fault,
                                                  const struct results *results, size_t index)
{
    return results_get(results, ((const size_t *)fault->case_indices.data)[index]);
}

#endif
