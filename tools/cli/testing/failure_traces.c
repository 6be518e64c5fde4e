#include "testing/failure_traces.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/explain/wrong_pixel.h"
#include "oracle/io/path.h"

/* Bytes of one trace in a report. Heavy overdraw can give far more. */
#define TRACE_SIZE_LIMIT ((size_t)64 << 10)
/* The rules that one result is compared with. Each takes up to 8 renders. */
#define COMPARISON_LIMIT ((size_t)4)

static void add_explain_command(struct buffer *command, const struct test_run *test_run,
                                enum goldpipe_profile profile, const struct goldpipe_trace *query,
                                const struct result *result)
{
    text_add(command, "goldpipe explain ");
    cli_add_path(command, result_get_text(result, TEXT_SCENE));
    if (query->subject == GOLDPIPE_TRACE_PIXEL)
        buffer_printf(command, " --pixel %" PRIu32 ",%" PRIu32, query->x, query->y);
    else
        buffer_printf(command, " --%s %" PRIu32,
                      query->subject == GOLDPIPE_TRACE_VERTEX ? "vertex" : "triangle",
                      query->index);
    add_variant_arguments(command, profile, result);
    add_option_arguments(&test_run->cli->arguments, capture_options, command);
    add_option_arguments(&test_run->cli->arguments, render_option_table, command);
}

/* A long trace is truncated at the start, which keeps the last fragments. */
static void add_trace(struct buffer *out, struct buffer *trace)
{
    const char *start = buffer_get_text(trace);
    if (!trace->failed && trace->size > TRACE_SIZE_LIMIT) {
        start += trace->size - TRACE_SIZE_LIMIT;
        start += strcspn(start, "\n");
        text_add(out, "(The start is omitted. The command above prints the full explanation.)");
    }
    text_add(out, start);
}

/* Fills the three texts, with diffs if `cause` is not NULL. */
static void add_traces(const struct test_run *test_run, const struct checked_case *checked_case,
                       const struct diff_target *cause, const struct result *result,
                       struct buffer *pixel, struct buffer *geometry,
                       struct buffer *geometry_command)
{
    struct goldpipe_options options = *checked_case->options;
    struct wrong_pixel_traces traces;
    options.reporter = (struct goldpipe_reporter){0};
    pixel->failed |= explain_wrong_pixel(checked_case->scene, &options, result->worst.x,
                                         result->worst.y, cause, &traces) == GOLDPIPE_NO_MEMORY;
    add_trace(pixel, &traces.pixel);
    add_trace(geometry, &traces.geometry);
    if (traces.geometry.size > 0)
        add_explain_command(geometry_command, test_run, options.profile, &traces.geometry_query,
                            result);
    wrong_pixel_traces_free(&traces);
}

static void add_comparison(const struct test_run *test_run, const struct checked_case *checked_case,
                           struct diff_target cause, struct result *result)
{
    struct strings *comparisons = &result->comparisons;
    struct buffer texts[COMPARISON_FIELD_COUNT] = {0};
    const char *name = cause.profile != GOLDPIPE_PROFILE_OF_SCENE
                           ? goldpipe_profile_name(cause.profile)
                           : goldpipe_rule_at(cause.rule_index)->name;
    if (strings_contain(comparisons, name) ||
        strings_get_count(comparisons) == COMPARISON_LIMIT * COMPARISON_FIELD_COUNT)
        return;

    text_add(&texts[COMPARISON_AGAINST], name);
    add_traces(test_run, checked_case, &cause, result, &texts[COMPARISON_PIXEL_DIFF],
               &texts[COMPARISON_GEOMETRY_DIFF], &texts[COMPARISON_GEOMETRY_COMMAND]);
    if (texts[COMPARISON_GEOMETRY_COMMAND].size > 0)
        buffer_printf(&texts[COMPARISON_GEOMETRY_COMMAND], " --against %s", name);
    const bool is_traced = texts[COMPARISON_PIXEL_DIFF].size > 0;
    for (int field = 0; field < COMPARISON_FIELD_COUNT; field++) {
        if (is_traced)
            strings_add(comparisons, buffer_get_text(&texts[field]));
        comparisons->items.failed |= texts[field].failed;
        buffer_free(&texts[field]);
    }
}

/* One comparison for each rule that this case suggests, since only the whole run can choose. */
static void add_comparisons(const struct test_run *test_run,
                            const struct checked_case *checked_case, struct result *result)
{
    const struct goldpipe_diagnosis *diagnosis = &checked_case->verdict->diagnosis;
    const bool is_hardware = checked_case->verdict->profile == GOLDPIPE_HARDWARE;
    if (diagnosis->flipped || diagnosis->red_blue_swapped)
        return;
    for (uint32_t i = 0; i < diagnosis->cause_count; i++) {
        for (uint32_t k = 0; k < diagnosis->causes[i].row_count; k++)
            add_comparison(test_run, checked_case,
                           (struct diff_target){.rule_index = diagnosis->causes[i].rows[k]},
                           result);
    }
    if (diagnosis->other_profile)
        add_comparison(test_run, checked_case,
                       (struct diff_target){is_hardware ? GOLDPIPE_DOCUMENTED : GOLDPIPE_HARDWARE},
                       result);
}

void add_failure_traces(const struct test_run *test_run, const struct checked_case *checked_case,
                        struct result *result)
{
    struct buffer *texts = result->texts;
    const struct goldpipe_trace query = {GOLDPIPE_TRACE_PIXEL, result->worst.x, result->worst.y};
    add_explain_command(&texts[TEXT_EXPLAIN_COMMAND], test_run, checked_case->options->profile,
                        &query, result);
    if (!test_run->report.embeds_images)
        return;

    add_traces(test_run, checked_case, NULL, result, &texts[TEXT_EXPLANATION],
               &texts[TEXT_GEOMETRY_TRACE], &texts[TEXT_GEOMETRY_COMMAND]);
    if (texts[TEXT_EXPLANATION].size == 0)
        text_add(&texts[TEXT_EXPLANATION],
                 "This pixel cannot be explained here. The command above says why.\n");
    add_comparisons(test_run, checked_case, result);
}

void add_working_directory(struct result *result)
{
    if (result->texts[TEXT_COMMAND].size == 0)
        return;
    char *directory = path_resolve(".");
    result->texts[TEXT_DIRECTORY].failed |= directory == NULL && errno == ENOMEM;
    text_add(&result->texts[TEXT_DIRECTORY], directory != NULL ? directory : "");
    free(directory);
}
