#include "report/report.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oracle/io/path.h"
#include "report/formats.h"

/* Above this many failing cases, only the first case of each fault is printed in full. */
#define MAX_DETAILED_FAILURES 20

enum { JSON, JUNIT, HTML, FORMAT_COUNT, VERBOSE = FORMAT_COUNT };
const struct cli_option report_options[] = {
    [JSON] = {"json", OPTION_FILE, "FILE",
              "Write the results as JSON, which 'goldpipe merge' reads. - is standard output"},
    [JUNIT] = {"junit", OPTION_FILE, "FILE", "Write the results as JUnit XML"},
    [HTML] = {"html", OPTION_FILE, "FILE", "Write a report with images, as one offline page"},
    [VERBOSE] = {"verbose", OPTION_FLAG, NULL, "Also print passes, skips and expected failures",
                 'v'},
    {0},
};

static const struct {
    void (*add_results)(struct buffer *out, const struct results *results);
    struct output_kind kind;
} formats[FORMAT_COUNT] = {
    [JSON] = {results_add_json, {"a results file", "{", {"\"goldpipe results\""}}},
    [JUNIT] = {results_add_junit, {"a JUnit report", "<?xml", {"package=\"goldpipe\""}}},
    [HTML] = {results_add_html,
              {"an HTML report", "<!DOCTYPE html>", {"<title>goldpipe report</title>"}}},
};

static const char *get_report_option(const struct report *report, const struct cli_option *option)
{
    return get_option_text(&report->cli->arguments, option);
}

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

enum goldpipe_status report_open(struct cli *cli, struct report *report)
{
    const struct cli_option *const outputs[] = {&report_options[JSON], &report_options[JUNIT],
                                                &report_options[HTML],
                                                &baseline_options[OPTION_NEW_BASELINE], NULL};
    *report = (struct report){.cli = cli, .stream = stdout};
    report->verbose = get_report_option(report, &report_options[VERBOSE]) != NULL;
    report->embeds_images = get_report_option(report, &report_options[JSON]) != NULL ||
                            get_report_option(report, &report_options[HTML]) != NULL;
    TRY(cli_read_baseline(cli, &report->baseline));

    for (size_t i = 0; outputs[i] != NULL; i++) {
        const char *path = get_report_option(report, outputs[i]);
        if (path == NULL)
            continue;
        if (is_standard_output(path))
            report->stream = stderr;
        else
            TRY(cli_check_output(cli, i < FORMAT_COUNT ? &formats[i].kind : &baseline_output,
                                 path));
        TRY(cli_require_distinct(cli, outputs[i], outputs + i + 1));
    }
    return GOLDPIPE_OK;
}

void report_show_progress(struct report *report, const char *label, size_t count)
{
    if (!isatty(STDERR_FILENO))
        return;
    (void)fprintf(stderr, "\r%6zu %-30s", count, label);
    report->shows_progress = true;
}

static void clear_progress(struct report *report)
{
    if (report->shows_progress)
        (void)fprintf(stderr, "\r%37s\r", "");
    report->shows_progress = false;
}

/* Writes and frees `text`. */
static enum goldpipe_status print_and_free(struct report *report, FILE *stream, struct buffer *text)
{
    const bool failed = text->failed;
    if (text->size > 0) {
        clear_progress(report);
        (void)fputs(buffer_get_text(text), stream);
        (void)fflush(stream);
    }
    buffer_free(text);
    if (failed)
        return log_no_memory(&report->cli->logger);
    return GOLDPIPE_OK;
}

/* From malloc, or NULL. */
static char *build_image_path(const struct report *report, const struct result *result,
                              const char *image)
{
    char *name = text_format("%s.%s.png", result_get_text(result, TEXT_NAME), image);
    char *path = name != NULL ? path_join(report->image_directory, name) : NULL;
    free(name);
    return path;
}

static void add_image_paths(struct buffer *out, const struct report *report,
                            const struct result *result)
{
    const char *label = "pictures";
    for (enum result_image image = 0; image < RESULT_IMAGE_COUNT; image++) {
        if (result->pngs[image].size == 0)
            continue;
        char *path = build_image_path(report, result, result_get_image_name(image));
        buffer_printf(out, "  %-11s", label);
        text_add_printable(out, path != NULL ? path : "");
        text_add(out, "\n");
        label = "";
        out->failed |= path == NULL;
        free(path);
    }
}

static bool is_printed(const struct report *report, const struct result *result)
{
    return report->verbose || result->status <= RESULT_WARN;
}

static void add_result_text(struct buffer *out, const struct report *report,
                            const struct result *result, bool with_details)
{
    if (!is_printed(report, result))
        return;
    result_add_headline(out, result);
    if (!with_details)
        return;
    result_add_details(out, result);
    add_image_paths(out, report, result);
}

/* The faults, if several cases ran and one fails, and then the results. */
static void add_grouped_text(struct buffer *out, const struct report *report)
{
    const struct results *results = &report->results;
    const size_t failure_count = results_count_failures(results);
    bool *is_example = calloc(results_get_count(results) + 1, sizeof *is_example);
    struct buffer faults = {0};

    fault_list_create(results, &faults);
    const size_t fault_count = BUFFER_COUNT(&faults, struct fault);
    const bool is_abridged =
        !report->verbose && fault_count > 0 && failure_count > MAX_DETAILED_FAILURES;
    out->failed |= faults.failed || is_example == NULL;
    if (!out->failed && results_get_count(results) > 1 && failure_count > 0)
        results_add_faults(out, results, &faults);
    for (size_t i = 0; i < fault_count && !out->failed; i++) {
        const struct fault *fault = (const struct fault *)faults.data + i;
        size_t k = 0;
        while (k + 1 < fault_get_case_count(fault) &&
               !is_printed(report, fault_get_case(fault, results, k)))
            k++;
        is_example[fault_get_case(fault, results, k) - results_get(results, 0)] = true;
    }
    for (size_t i = 0; i < results_get_count(results) && !out->failed; i++)
        add_result_text(out, report, results_get(results, i), !is_abridged || is_example[i]);
    if (is_abridged)
        text_add(out, "Only the first case of each fault has details; --verbose prints all.\n");
    fault_list_free(&faults);
    free(is_example);
}

enum goldpipe_status report_add(struct report *report, struct result *result)
{
    struct result *stored =
        result_is_out_of_memory(result) ? NULL : BUFFER_ADD(&report->results.items, struct result);
    if (stored == NULL) {
        result_free(result);
        return log_no_memory(&report->cli->logger);
    }
    *stored = *result;
    *result = (struct result){0};

    struct buffer text = {0};
    text_add_printable_lines(&text, result_get_text(stored, TEXT_LOG));
    TRY(print_and_free(report, stderr, &text));
    if (report->groups_by_fault)
        report_show_progress(report, "cases checked", results_get_count(&report->results));
    else
        add_result_text(&text, report, stored, true);
    return print_and_free(report, report->stream, &text);
}

static enum goldpipe_status write_images(struct report *report, const struct result *result)
{
    for (enum result_image image = 0; image < RESULT_IMAGE_COUNT; image++) {
        if (result->pngs[image].size == 0)
            continue;
        char *path = build_image_path(report, result, result_get_image_name(image));
        if (path == NULL)
            return log_no_memory(&report->cli->logger);
        enum goldpipe_status status =
            path_require_inside(&report->cli->logger, report->image_directory, path);
        if (status == GOLDPIPE_OK)
            status = cli_write(report->cli, &png_output, path, &result->pngs[image]);
        free(path);
        TRY(status);
    }
    return GOLDPIPE_OK;
}

static enum exit_status get_exit_status(const struct results *results)
{
    if (results_count_with_status(results, RESULT_ERROR) > 0)
        return EXIT_BAD_INPUT;
    if (results_count_failures(results) > 0)
        return EXIT_MISMATCH;
    const bool all_skipped =
        results_count_with_status(results, RESULT_SKIP) == results_get_count(results);
    return all_skipped && results->shard_count == 1 ? EXIT_ALL_SKIPPED : EXIT_PASSED;
}

/* A failure to write one file does not prevent writing the others. */
enum goldpipe_status report_close(struct report *report)
{
    const struct results *results = &report->results;
    clear_progress(report);
    if (results->command.failed || results->settings.failed)
        return log_no_memory(&report->cli->logger);
    if (results_get_count(results) == 0 && results->shard_count == 1)
        return log_failure(&report->cli->logger, GOLDPIPE_BAD_INPUT, "the filter selects nothing");

    struct buffer text = {0};
    bool written = true;
    for (size_t i = 0; written && i < results_get_count(results); i++)
        written = write_images(report, results_get(results, i)) == GOLDPIPE_OK;
    for (int format = 0; format < FORMAT_COUNT; format++) {
        const char *path = get_report_option(report, &report_options[format]);
        if (path == NULL)
            continue;
        formats[format].add_results(&text, results);
        written &=
            cli_write_or_print(report->cli, &formats[format].kind, path, &text) == GOLDPIPE_OK;
    }
    written &= cli_write_baseline(report->cli, &report->baseline, results) == GOLDPIPE_OK;

    report->cli->exit_status = get_exit_status(results);
    if (report->groups_by_fault)
        add_grouped_text(&text, report);
    results_add_summary(&text, results);
    TRY(print_and_free(report, report->stream, &text));
    return written ? GOLDPIPE_OK : GOLDPIPE_IO;
}

void report_free(struct report *report)
{
    results_free(&report->results);
    baseline_free(&report->baseline);
}
