/* Results for a terminal. */
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "report/formats.h"

#define LABEL_WIDTH 13

void result_add_headline(struct buffer *out, const struct result *result)
{
    for (const char *cursor = result_get_status_name(result->status); *cursor != '\0'; cursor++)
        buffer_printf(out, "%c", toupper((unsigned char)*cursor));
    text_add(out, " ");
    text_add_printable(out, result_get_text(result, TEXT_NAME));
    if (*result_get_text(result, TEXT_MESSAGE) != '\0')
        text_add(out, ": ");
    text_add_printable(out, result_get_text(result, TEXT_MESSAGE));
    text_add(out, "\n");
}

static void add_label(struct buffer *out, const char *label)
{
    buffer_printf(out, "  %-*s", LABEL_WIDTH - 2, label);
}

static void add_labeled_lines(struct buffer *out, const char *label, const char *text)
{
    struct buffer printable = {0};
    text_add_printable_lines(&printable, text);
    for (const char *line = buffer_get_text(&printable); *line != '\0'; label = "") {
        const size_t length = strcspn(line, "\n");
        add_label(out, label);
        buffer_printf(out, "%.*s\n", (int)length, line);
        line += length + (line[length] != '\0');
    }
    out->failed |= printable.failed;
    buffer_free(&printable);
}

static void add_tolerated_counts(struct buffer *out, const struct result *result)
{
    bool has_label = false;
    for (enum goldpipe_pixel_class kind = GOLDPIPE_PIXEL_EQUAL + 1; kind < GOLDPIPE_PIXEL_CLASSES;
         kind++) {
        if (result->counts[kind] == 0 || kind == GOLDPIPE_PIXEL_WRONG)
            continue;
        if (!has_label)
            add_label(out, "excused");
        buffer_printf(out, "%s%" PRIu32 " %s", has_label ? ", " : "", result->counts[kind],
                      goldpipe_pixel_class_name(kind));
        has_label = true;
    }
    text_add(out, has_label ? "\n" : "");
}

void result_add_details(struct buffer *out, const struct result *result)
{
    if (result->counts[GOLDPIPE_PIXEL_WRONG] > 0) {
        add_label(out, "worst");
        buffer_printf(out,
                      "(%" PRIu32 ", %" PRIu32 ") is #%06" PRIx32 ", and should be #%06" PRIx32,
                      result->worst.x, result->worst.y, result->worst.found, result->worst.low);
        if (result->worst.high != result->worst.low)
            buffer_printf(out, " to #%06" PRIx32, result->worst.high);
        text_add(out, "\n");
    }
    add_tolerated_counts(out, result);
    add_labeled_lines(out, "diagnosis", result_get_text(result, TEXT_DIAGNOSIS));
    add_labeled_lines(out, "baseline", result_get_text(result, TEXT_BASELINE));
    if (result->status != RESULT_PASS) {
        add_labeled_lines(out, "reproduce", result_get_text(result, TEXT_COMMAND));
        add_labeled_lines(out, "explain", result_get_text(result, TEXT_EXPLAIN_COMMAND));
    }
}

void results_add_faults(struct buffer *out, const struct results *results,
                        const struct buffer *faults)
{
    enum { MAX_NAMED_CASES = 3 };
    const size_t count = BUFFER_COUNT(faults, struct fault);

    for (size_t i = 0; i < count; i++) {
        const struct fault *fault = (const struct fault *)faults->data + i;
        const size_t case_count = fault_get_case_count(fault);
        buffer_printf(out, "Fault %zu of %zu: ", i + 1, count);
        text_add_printable(out, fault->summary);
        buffer_printf(out, "\n  %zu case%s", case_count, case_count == 1 ? "" : "s");
        for (size_t k = 0; k < case_count && k < MAX_NAMED_CASES; k++) {
            text_add(out, k == 0 ? ": " : ", ");
            text_add_printable(out, result_get_text(fault_get_case(fault, results, k), TEXT_NAME));
        }
        text_add(out, case_count > MAX_NAMED_CASES ? ", ...\n" : "\n");
    }
    text_add(out, count > 0 ? "\n" : "");
}

void results_add_summary(struct buffer *out, const struct results *results)
{
    static const struct {
        enum result_status status;
        const char *label;
    } optional_counts[] = {
        {RESULT_EXPECTED_FAIL, "failed as expected"},
        {RESULT_WARN, "warned"},
        {RESULT_SKIP, "skipped"},
        {0},
    };
    buffer_printf(out, "%zu passed, %zu failed", results_count_with_status(results, RESULT_PASS),
                  results_count_failures(results));
    for (size_t i = 0; optional_counts[i].label != NULL; i++) {
        if (results_count_with_status(results, optional_counts[i].status) > 0)
            buffer_printf(out, ", %zu %s",
                          results_count_with_status(results, optional_counts[i].status),
                          optional_counts[i].label);
    }

    size_t recognized_count = 0;
    for (size_t i = 0; i < results_get_count(results); i++)
        recognized_count += *result_get_text(results_get(results, i), TEXT_COMPARED_AS) != '\0';
    if (recognized_count > 0)
        buffer_printf(out, " (%zu compared as the XFB or at a larger size)", recognized_count);
    text_add(out, "\n");
}
