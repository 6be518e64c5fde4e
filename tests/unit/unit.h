/* What every unit test shares. Tests run in the project's root directory. */
#ifndef TESTS_UNIT_H
#define TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

#include "base/bits.h"
#include "base/env.h"

/* Runs each row of a table as a test of its own, so that a failure names the rule. A row starts
 * with its name, and `check` finds the row in *state. Gives the number of failures. */
#define RUN_TABLE(rows, check) run_table(#rows, rows, sizeof((rows)[0]), COUNT_OF(rows), check)

static inline int run_table(const char *table, const void *rows, size_t row_size, size_t count,
                            CMUnitTestFunction check)
{
    struct CMUnitTest tests[1024];
    assert_in_range(count, 1, COUNT_OF(tests));
    for (size_t i = 0; i < count; i++) {
        const void *row = (const char *)rows + i * row_size;
        tests[i] = (struct CMUnitTest){.name = *(const char *const *)row, .test_func = check};
        memcpy(&tests[i].initial_state, &row, sizeof row);
    }
    return _cmocka_run_group_tests(table, tests, count, NULL, NULL);
}

/* The diagnostics that a test has drawn, a line each. */
struct diagnostic_log {
    char text[8192];
};

static inline void record_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct diagnostic_log *diagnostics = user;
    const size_t used = strlen(diagnostics->text);
    (void)snprintf(diagnostics->text + used, sizeof diagnostics->text - used, "%s\n",
                   diagnostic->text);
}

/* An env with the default options, which reports to `diagnostics`. */
static inline struct env create_test_env(struct diagnostic_log *diagnostics)
{
    struct env env;
    diagnostics->text[0] = '\0';
    assert_int_equal(
        env_init(&(struct goldpipe_options){.reporter = {record_diagnostic, diagnostics}}, &env),
        GOLDPIPE_OK);
    return env;
}

/* A logger that reports to `diagnostics`. */
static inline struct logger create_test_logger(struct diagnostic_log *diagnostics)
{
    return create_test_env(diagnostics).logger;
}

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (strstr(text, part) == NULL)                                                            \
            fail_msg("\"%s\" is not in \"%s\"", part, (const char *)(text));                       \
    } while (0)

/* A seeded generator (SplitMix64), so that a failing property test fails again. */
static inline uint64_t test_random(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
}

#endif
