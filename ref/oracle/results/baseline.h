/* A baseline: one backend's expected failures. docs/guides/ci.md gives the format. */
#ifndef CLI_REPORT_BASELINE_H
#define CLI_REPORT_BASELINE_H

#include "oracle/results/result.h"

#define NO_BREAK_SPACE "\xc2\xa0" /* in a baseline, it is read as a space */
#define BASELINE_VERSION 1
#define BASELINE_LINE_LIMIT 1000000
/* Each case is matched against every glob. */
#define BASELINE_GLOB_LIMIT 1000

enum expectation { EXPECT_PASS, EXPECT_FAIL, EXPECT_MISSING, EXPECT_SKIP };

struct baseline_line {
    char *text;          /* unmodified */
    const char *comment; /* the end of `text`, from its '#'; or "" */
    uint32_t number;

    /* If the line is an entry: */
    char *name;
    bool is_glob;
    enum expectation expectation;
    bool has_cause;
    struct goldpipe_rule_set cause; /* of "fails as" */
};

/* All zeros is an empty baseline. */
struct baseline {
    struct buffer lines; /* of struct baseline_line */
    struct buffer named,
        globs; /* pointers into `lines`: `named` sorted by name, `globs` in file order */
    struct strings unsupported_features; /* capabilities */
    bool has_version;
};

/* Errors are reported at their line of logger->location.file. Free the baseline after a failure
 * too. */
enum goldpipe_status baseline_parse(struct logger *logger, const char *text, size_t size,
                                    struct baseline *baseline);
void baseline_free(struct baseline *baseline);

/* The entry for exactly `name`, else the result of baseline_find_inherited. */
const struct baseline_line *baseline_find(const struct baseline *baseline, const char *name);
/* The entry for the longest prefix of `name` (its vector or a directory), else the last matching
 * glob, else NULL. */
const struct baseline_line *baseline_find_inherited(const struct baseline *baseline,
                                                    const char *name);

/* Sets the status from the outcome. `entry` may be NULL. `cause_matches` is whether the entry's
 * cause reproduces the image. */
void baseline_apply(const struct baseline_line *entry, bool cause_matches, struct result *result);

/* Appends the updated baseline, which expects exactly `results`. Lines that are still valid are
 * copied unchanged. Each entry that matches no case gets a warning. */
void baseline_append_updated(struct buffer *out, struct logger *logger,
                             const struct baseline *baseline, const struct results *results);

/* The keyword of an enum expectation. NULL past the last. */
const char *get_expectation_keyword(size_t expectation);

#endif
