/* Expectations on vertices and triangles. One traced render per kind checks all of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/vector/expect/checker.h"

#define GROUP_MAX_DEPTH 8
#define PATH_SIZE 256

struct trace_query {
    const struct expectation *expectation;
    struct suggestion suggestion; /* among the value names of its item */
    char suggested_name[PATH_SIZE];
    bool has_item;
};

struct trace_observer {
    struct checker *checker;
    const char *item;            /* "vertex" or "triangle" */
    struct trace_query *queries; /* sorted by index */
    size_t count;
    size_t first, end;         /* the range of queries for the current item */
    bool collects_suggestions; /* in a second pass, after an unknown name */
    uint32_t depth;
    char path[PATH_SIZE]; /* the open groups inside the item, each followed by a '/' */
    size_t path_lengths[GROUP_MAX_DEPTH];
};

static int compare_queries(const void *left, const void *right)
{
    const struct expectation *a = ((const struct trace_query *)left)->expectation;
    const struct expectation *b = ((const struct trace_query *)right)->expectation;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static void open_item(struct trace_observer *observer, const char *name)
{
    observer->first = observer->end = 0;
    if (!text_starts_with(name, observer->item))
        return;
    const unsigned long index = strtoul(name + strlen(observer->item), NULL, 10);
    for (size_t end = observer->count; observer->first < end;) {
        const size_t middle = observer->first + (end - observer->first) / 2;
        if (observer->queries[middle].expectation->index < index)
            observer->first = middle + 1;
        else
            end = middle;
    }
    observer->end = observer->first;
    while (observer->end < observer->count &&
           observer->queries[observer->end].expectation->index == index)
        observer->queries[observer->end++].has_item = true;
}

static void open_group(void *user, const char *name, const struct goldpipe_place *place)
{
    struct trace_observer *observer = user;
    const size_t length = strlen(observer->path);
    (void)place;
    if (observer->depth == 0) {
        open_item(observer, name);
    } else if (observer->depth < GROUP_MAX_DEPTH) {
        observer->path_lengths[observer->depth] = length;
        (void)snprintf(observer->path + length, PATH_SIZE - length, "%s/", name);
    }
    observer->depth++;
}

static void close_group(void *user)
{
    struct trace_observer *observer = user;
    if (--observer->depth < GROUP_MAX_DEPTH)
        observer->path[observer->path_lengths[observer->depth]] = '\0';
    if (observer->depth == 0)
        observer->first = observer->end = 0;
}

static struct observation observe_trace_value(const struct goldpipe_value *value)
{
    struct observation observed = {value->format, .text = value->text};
    observed.step = 1.0 / (double)(UINT64_C(1) << value->fraction_bits);
    observed.count = value->format < GOLDPIPE_TEXT ? value->count : 0;
    for (uint32_t i = 0; i < observed.count; i++) {
        const uint32_t bits = (uint32_t)value->raw[i];
        float number;
        memcpy(&number, &bits, sizeof number);
        observed.numbers[i] = value->format == GOLDPIPE_BINARY32 ? (double)number
                              : value->format == GOLDPIPE_FIXED
                                  ? (double)value->raw[i] * observed.step
                                  : (double)value->raw[i];
    }
    return observed;
}

static void suggest_name(struct trace_query *query, const char *name)
{
    suggestion_add_candidate(&query->suggestion, name);
    if (query->suggestion.name == name) {
        (void)snprintf(query->suggested_name, PATH_SIZE, "%s", name);
        query->suggestion.name = query->suggested_name;
    }
}

static void check_value(void *user, const struct goldpipe_value *value)
{
    struct trace_observer *observer = user;
    char name[PATH_SIZE];
    if (observer->first == observer->end)
        return;
    (void)snprintf(name, sizeof name, "%.180s%.70s", observer->path, value->name);
    for (size_t i = observer->first; i < observer->end; i++) {
        const struct expectation *expectation = observer->queries[i].expectation;
        bool *is_matched = &observer->checker->is_matched[expectation->id];
        if (*is_matched)
            continue;
        *is_matched = strcmp(name, expectation->name) == 0;
        if (!*is_matched) {
            if (observer->collects_suggestions)
                suggest_name(&observer->queries[i], name);
            continue;
        }
        const struct observation observed = observe_trace_value(value);
        if (!observation_matches(&observed, expectation)) {
            char description[PATH_SIZE + 32];
            (void)snprintf(description, sizeof description, "%s %u %s", observer->item,
                           (unsigned)expectation->index, name);
            checker_report_mismatch(observer->checker, expectation, description, &observed);
        }
    }
}

static enum goldpipe_status discard_frame(void *user, struct goldpipe_frame *frame)
{
    (void)user;
    (void)frame;
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_trace(struct trace_observer *observer,
                                      enum goldpipe_subject subject)
{
    const uint32_t first = observer->queries[0].expectation->index;
    const bool is_single_index = observer->queries[observer->count - 1].expectation->index == first;
    const struct goldpipe_trace trace = {
        .subject = subject,
        .index = is_single_index ? first : GOLDPIPE_TRACE_ALL,
        .open = open_group,
        .value = check_value,
        .close = close_group,
        .user = observer,
    };
    struct checker *checker = observer->checker;
    struct env env = checker_create_quiet_env(checker);
    env.trace = &trace;
    return assembly_draw(checker->vector, &checker->assembly, &env,
                         &(struct playback){.take = discard_frame});
}

static enum goldpipe_status check_queries(struct trace_observer *observer,
                                          enum goldpipe_subject subject)
{
    struct checker *checker = observer->checker;
    qsort(observer->queries, observer->count, sizeof(struct trace_query), compare_queries);
    TRY(run_trace(observer, subject));
    for (size_t i = 0; i < observer->count; i++) {
        struct trace_query *query = &observer->queries[i];
        const struct expectation *expectation = query->expectation;
        if (checker->is_matched[expectation->id])
            continue;
        if (query->has_item && !observer->collects_suggestions) {
            observer->collects_suggestions = true;
            TRY(run_trace(observer, subject));
        }
        if (query->has_item)
            checker_report_failure(checker, expectation, "%s %u has no value '%s'%s",
                                   observer->item, (unsigned)expectation->index, expectation->name,
                                   suggestion_format_hint(&query->suggestion));
        else
            checker_report_failure(checker, expectation, "there is no %s %u", observer->item,
                                   (unsigned)expectation->index);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status check_trace_expectations(struct checker *checker, enum expectation_kind kind)
{
    struct buffer queries = {0};
    for (const struct expectation *e = checker->assembly.program->expectations; e; e = e->next)
        if (e->kind == kind && checker_applies_expectation(checker, e))
            buffer_append(&queries,
                          &(struct trace_query){e, suggestion_create(e->name, strlen(e->name))},
                          sizeof(struct trace_query));
    const bool is_vertex = kind == EXPECT_VERTEX;
    struct trace_observer observer = {checker, is_vertex ? "vertex" : "triangle", queries.data,
                                      BUFFER_COUNT(&queries, struct trace_query)};
    enum goldpipe_status status = queries.failed ? log_no_memory(&checker->logger) : GOLDPIPE_OK;
    if (status == GOLDPIPE_OK && observer.count > 0)
        status =
            check_queries(&observer, is_vertex ? GOLDPIPE_TRACE_VERTEX : GOLDPIPE_TRACE_TRIANGLE);
    buffer_free(&queries);
    return status;
}
