/* Results as JUnit XML. It conforms to both Ant's schema and Jenkins's junit-10.xsd. */
#include <string.h>
#include <time.h>

#include "oracle/io/path.h"
#include "report/formats.h"

/* JUnit has no warnings or expected failures. A warning passes, and an expected failure is skipped.
 */
static const char *const elements[RESULT_STATUS_COUNT] = {
    [RESULT_ERROR] = "error",           [RESULT_FAIL] = "failure",
    [RESULT_MISSING] = "failure",       [RESULT_UNEXPECTED_PASS] = "failure",
    [RESULT_EXPECTED_FAIL] = "skipped", [RESULT_SKIP] = "skipped",
};

static void add_attribute(struct buffer *out, const char *name, const char *value)
{
    buffer_printf(out, " %s=\"", name);
    text_add_markup(out, value);
    text_add(out, "\"");
}

/* Appends `text` with XML escaping, and frees it. */
static void add_content(struct buffer *out, struct buffer *text)
{
    text_add_markup(out, buffer_get_text(text));
    out->failed |= text->failed;
    buffer_free(text);
}

static void add_result_text(struct buffer *text, const struct result *result)
{
    result_add_headline(text, result);
    result_add_details(text, result);
    text_add(text, result_get_text(result, TEXT_LOG));
}

/* gx/texgen/srtg is the case srtg of the class goldpipe.gx.texgen. */
static void add_case(struct buffer *out, const struct result *result)
{
    const char *name = result_get_text(result, TEXT_NAME);
    const char *element = elements[result->status];
    struct buffer text = {0};

    text_add(&text, path_get_basename(name) > name ? "goldpipe." : "goldpipe");
    for (const char *cursor = name; cursor + 1 < path_get_basename(name); cursor++)
        buffer_printf(&text, "%c", *cursor == '/' ? '.' : *cursor);
    text_add(out, "    <testcase classname=\"");
    add_content(out, &text);
    text_add(out, "\"");
    add_attribute(out, "name", path_get_basename(name));
    if (element == NULL) {
        text_add(out, " time=\"0\"/>\n");
        return;
    }

    buffer_printf(out, " time=\"0\">\n      <%s", element);
    if (strcmp(element, "skipped") != 0)
        add_attribute(out, "type", result_get_status_name(result->status));
    add_attribute(out, "message", result_get_text(result, TEXT_MESSAGE));
    text_add(out, ">");
    add_result_text(&text, result);
    add_content(out, &text);
    buffer_printf(out, "</%s>\n    </testcase>\n", element);
}

void results_add_junit(struct buffer *out, const struct results *results)
{
    const size_t error_count = results_count_with_status(results, RESULT_ERROR);
    const time_t now = time(NULL);
    const struct tm *calendar = gmtime(&now);
    char timestamp[32] = "1970-01-01T00:00:00";
    if (calendar != NULL)
        (void)strftime(timestamp, sizeof timestamp, "%Y-%m-%dT%H:%M:%S", calendar);

    text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                  "  <testsuite id=\"0\" package=\"goldpipe\"");
    add_attribute(out, "name", results->command.data);
    buffer_printf(
        out,
        " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"0\""
        " timestamp=\"%s\" hostname=\"localhost\">\n    <properties>\n"
        "      <property name=\"goldpipe\" value=\"%s\"/>\n      <property name=\"settings\"",
        results_get_count(results), results_count_failures(results) - error_count, error_count,
        results_count_with_status(results, RESULT_SKIP) +
            results_count_with_status(results, RESULT_EXPECTED_FAIL),
        timestamp, goldpipe_version());
    add_attribute(out, "value", results->settings.data);
    text_add(out, "/>\n    </properties>\n");

    struct buffer warnings = {0};
    for (size_t i = 0; i < results_get_count(results); i++) {
        add_case(out, results_get(results, i));
        if (results_get(results, i)->status == RESULT_WARN)
            add_result_text(&warnings, results_get(results, i));
    }
    text_add(out, "    <system-out>");
    add_content(out, &warnings);
    text_add(out, "</system-out>\n    <system-err/>\n  </testsuite>\n</testsuites>\n");
}
