#include "oracle/results/fault_list.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/diagnose/faults.h"

static const char unexplained[] = "unexplained";

/* For a result that the analysis gave no fault. */
static const char *get_default_summary(const struct result *result)
{
    static const struct {
        const char *cause, *summary;
    } summaries[] = {
        {"blank", "blank image: check that anything was drawn and read back"},
        {"wrong-size", "the image has the wrong size"},
        {"backend-failed", "the backend failed to draw the scene"},
        {"backend-crashed", "the backend crashed"},
        {"backend-timed-out", "the backend timed out"},
    };
    if (result->outcome == RESULT_ERROR)
        return "the scene or its image cannot be read";
    if (result->outcome == RESULT_MISSING)
        return "no image";
    for (size_t i = 0; i < COUNT_OF(summaries); i++) {
        if (strings_contain(&result->causes, summaries[i].cause))
            return summaries[i].summary;
    }
    return unexplained;
}

struct membership {
    const char *summary;
    size_t case_index;
};

static size_t get_first_cause_length(const char *summary)
{
    const char *separator = strstr(summary, ALTERNATIVE_SEPARATOR);
    return separator != NULL ? (size_t)(separator - summary) : strlen(summary);
}

/* Shards may list different alternatives for one fault, so those are not compared. */
static int compare_summaries(const char *a, const char *b)
{
    const size_t a_length = get_first_cause_length(a);
    const size_t b_length = get_first_cause_length(b);
    const int order = memcmp(a, b, a_length < b_length ? a_length : b_length);
    return order != 0 ? order : (a_length > b_length) - (a_length < b_length);
}

static int compare_memberships(const void *first, const void *second)
{
    const struct membership *a = first;
    const struct membership *b = second;
    const int order = compare_summaries(a->summary, b->summary);
    return order != 0 ? order : (a->case_index > b->case_index) - (a->case_index < b->case_index);
}

static int compare_faults(const void *first, const void *second)
{
    const struct fault *a = first;
    const struct fault *b = second;

    if (a->case_indices.size != b->case_indices.size)
        return a->case_indices.size > b->case_indices.size ? -1 : 1;
    if (a->is_confirmed != b->is_confirmed)
        return a->is_confirmed ? -1 : 1;
    return strcmp(a->summary, b->summary);
}

static void collect_memberships(const struct results *results, struct buffer *memberships)
{
    for (size_t i = 0; i < results_get_count(results); i++) {
        const struct result *result = results_get(results, i);
        const struct strings *summaries = &result->lists[LIST_FAULTS];
        const size_t count = strings_get_count(summaries);
        for (size_t k = 0; k < count + (count == 0) && result->outcome <= RESULT_MISSING; k++) {
            const struct membership membership = {
                count > 0 ? strings_get(summaries, k) : get_default_summary(result), i};
            buffer_append(memberships, &membership, sizeof membership);
        }
    }
}

void fault_list_create(const struct results *results, struct buffer *faults)
{
    struct buffer memberships = {0};
    struct fault *fault = NULL;

    if (results->command.size == 0 || strcmp(results->command.data, "check") != 0)
        return;
    collect_memberships(results, &memberships);
    const size_t count = BUFFER_COUNT(&memberships, struct membership);
    struct membership *members = memberships.data;
    if (count > 0)
        qsort(members, count, sizeof *members, compare_memberships);
    for (size_t i = 0; i < count; i++) {
        if (fault == NULL || compare_summaries(fault->summary, members[i].summary) != 0)
            fault = BUFFER_ADD(faults, struct fault);
        if (fault == NULL)
            break;
        if (fault->summary == NULL || strlen(members[i].summary) < strlen(fault->summary))
            fault->summary = members[i].summary;
        fault->is_confirmed |= results_get(results, members[i].case_index)->is_confirmed;
        buffer_append(&fault->case_indices, &members[i].case_index, sizeof(size_t));
        faults->failed |= fault->case_indices.failed;
    }
    if (faults->size > 0)
        qsort(faults->data, BUFFER_COUNT(faults, struct fault), sizeof *fault, compare_faults);
    faults->failed |= memberships.failed;
    buffer_free(&memberships);
}

void fault_list_free(struct buffer *faults)
{
    for (size_t i = 0; i < BUFFER_COUNT(faults, struct fault); i++)
        buffer_free(&((struct fault *)faults->data)[i].case_indices);
    buffer_free(faults);
}
