/* Writes the updated baseline. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/results/baseline.h"
#include "oracle/results/status_file.h"

/* The effect of the results on one line of the old baseline. */
struct entry_update {
    bool used;
    const struct result *changed; /* the entry's own case, if its outcome no longer matches */
};

static void add_name(struct buffer *out, const char *name)
{
    bool is_plain = strstr(name, NO_BREAK_SPACE) == NULL && *name != '\0' &&
                    strpbrk(name, " \"#*?[") == NULL && strcmp(name, "version") != 0 &&
                    strcmp(name, "lacks") != 0;
    for (const char *cursor = name; *cursor != '\0'; cursor++)
        is_plain &= (uint8_t)*cursor >= ' ';

    text_add(out, is_plain ? "" : "\"");
    for (const char *cursor = name; *cursor != '\0'; cursor++) {
        const bool escaped =
            !is_plain && ((uint8_t)*cursor < ' ' || *cursor == '"' || *cursor == '\\' ||
                          text_starts_with(cursor, NO_BREAK_SPACE));
        if (escaped)
            buffer_printf(out, "\\x%02x", (uint8_t)*cursor);
        else
            buffer_printf(out, "%c", *cursor);
    }
    text_add(out, is_plain ? "" : "\"");
}

static enum expectation get_expectation(const struct result *result)
{
    if (result_is_without_image(result))
        return EXPECT_MISSING;
    return result->outcome == RESULT_FAIL ? EXPECT_FAIL : EXPECT_PASS;
}

/* A case that passes needs an entry only to override an inherited entry. */
static void add_entry(struct buffer *out, const struct baseline *baseline,
                      const struct result *result, const char *comment)
{
    const char *name = result_get_text(result, TEXT_NAME);
    const struct baseline_line *inherited = baseline_find_inherited(baseline, name);
    const enum expectation expectation = get_expectation(result);
    if (expectation == EXPECT_PASS && (inherited == NULL || inherited->expectation == EXPECT_PASS))
        return;

    add_name(out, name);
    buffer_printf(out, " %s", get_expectation_keyword(expectation));
    if (expectation == EXPECT_FAIL && *result_get_text(result, TEXT_FAILS_AS) != '\0') {
        text_add(out, " as ");
        text_add_printable(out, result_get_text(result, TEXT_FAILS_AS));
    }
    if (*comment == '\0' && *result_get_text(result, TEXT_FAILS_AS) == '\0' &&
        strings_get_count(&result->lists[LIST_FAULTS]) > 0) {
        text_add(out, "  # ");
        text_add_printable(out, strings_get(&result->lists[LIST_FAULTS], 0));
    }
    buffer_printf(out, "%s%s\n", *comment != '\0' ? "  " : "", comment);
}

/* `entry` may be NULL. An error or a skip leaves the entry unchanged. */
static bool is_entry_valid(const struct baseline_line *entry, const struct result *result)
{
    const enum expectation expectation = entry != NULL ? entry->expectation : EXPECT_PASS;
    if (result->outcome == RESULT_ERROR || result->outcome == RESULT_SKIP ||
        expectation == EXPECT_SKIP)
        return true;
    return expectation == get_expectation(result) &&
           (entry == NULL || !entry->has_cause || result->status == RESULT_EXPECTED_FAIL);
}

static void warn_unused_entry(struct logger *logger, const struct baseline_line *line,
                              const struct results *results, bool with_suggestion)
{
    struct suggestion suggestion = suggestion_create(line->name, strlen(line->name));
    for (size_t i = 0; with_suggestion && i < results_get_count(results); i++)
        suggestion_add_candidate(&suggestion, result_get_text(results_get(results, i), TEXT_NAME));
    logger->location.line = line->number;
    log_warning(logger, "no case matches the entry '%s'%s", line->name,
                suggestion_format_hint(&suggestion));
}

/* Only a complete run without errors shows that an entry matches nothing. */
static void add_old_lines(struct buffer *out, struct logger *logger,
                          const struct baseline *baseline, const struct results *results,
                          const struct entry_update *updates)
{
    enum { MAX_SUGGESTIONS = 20 };
    const struct baseline_line *lines = baseline->lines.data;
    const bool complete = results->whole && results->shard_count == 1 &&
                          results_count_with_status(results, RESULT_ERROR) == 0;

    for (size_t i = 0, unused_count = 0; i < BUFFER_COUNT(&baseline->lines, struct baseline_line);
         i++) {
        if (updates[i].changed != NULL)
            add_entry(out, baseline, updates[i].changed, lines[i].comment);
        else if (complete && lines[i].name != NULL && !updates[i].used)
            warn_unused_entry(logger, &lines[i], results, unused_count++ < MAX_SUGGESTIONS);
        else
            buffer_printf(out, "%s\n", lines[i].text);
    }
}

void baseline_append_updated(struct buffer *out, struct logger *logger,
                             const struct baseline *baseline, const struct results *results)
{
    const struct baseline_line *lines = baseline->lines.data;
    struct entry_update *updates =
        calloc(BUFFER_COUNT(&baseline->lines, struct baseline_line) + 1, sizeof *updates);
    struct buffer added = {0};
    if (updates == NULL) {
        out->failed = true;
        return;
    }

    for (size_t i = 0; i < results_get_count(results); i++) {
        const struct result *result = results_get(results, i);
        const char *name = result_get_text(result, TEXT_NAME);
        const struct baseline_line *entry = baseline_find(baseline, name);
        const struct baseline_line *inherited = baseline_find_inherited(baseline, name);
        if (inherited != NULL)
            updates[inherited - lines].used = true;
        if (entry != NULL)
            updates[entry - lines].used = true;
        if (is_entry_valid(entry, result))
            continue;
        if (entry != inherited)
            updates[entry - lines].changed = result;
        else
            add_entry(&added, baseline, result, "");
    }

    if (!baseline->has_version)
        buffer_printf(out, "version %d\n", BASELINE_VERSION);
    add_old_lines(out, logger, baseline, results, updates);
    text_add(out, buffer_get_text(&added));
    out->failed |= added.failed;
    buffer_free(&added);
    free(updates);
}
