/* Filling a result with the traces of its worst pixel, and with the commands that print them. */
#ifndef CLI_TESTING_FAILURE_TRACES_H
#define CLI_TESTING_FAILURE_TRACES_H

#include "testing/failure_artifacts.h"

/* Adds the command that explains result->worst, and the traces if a report embeds them. */
void add_failure_traces(const struct test_run *test_run, const struct checked_case *checked_case,
                        struct result *result);

/* Adds the directory that the result's commands run in, if it has any. */
void add_working_directory(struct result *result);

#endif
