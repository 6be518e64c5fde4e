/* What `run` and `check` share: skipping cases, applying the baseline and reporting results. */
#ifndef CLI_TESTING_TEST_RUN_H
#define CLI_TESTING_TEST_RUN_H

#include "report/report.h"
#include "testing/jobs.h"

/* --output, --all-pictures, --lacks, --allow-unexpected-pass */
extern const struct cli_option test_run_options[];

struct test_run {
    struct cli *cli;
    struct report report;
    bool keeps_all_images; /* also those of passing cases */
};

/* `settings` is a NULL-terminated list of the option tables that affect results. Free
 * test_run->report after a failure too. */
enum goldpipe_status test_run_open(struct cli *cli, const char *command,
                                   const struct cli_option *const *settings,
                                   const struct suite *suite, struct test_run *test_run);
/* Calls `process` for each scene, and reports the results that it submits. */
enum goldpipe_status test_run_execute(struct test_run *test_run, const struct suite *suite,
                                      enum goldpipe_status (*process)(void *user, struct job *job),
                                      void *user);

/* The functions below are for `process`, on any thread. */

/* The result for the scene's current case, initially RESULT_ERROR. `scene` is NULL if it could not
 * be opened. */
struct result create_case_result(const struct job *job, const struct goldpipe_scene *scene);
/* Sets RESULT_SKIP and returns true if the case requires an unsupported feature, or the baseline
 * skips it. */
bool test_run_skip_case(const struct test_run *test_run, const struct goldpipe_scene *scene,
                        struct result *result);
/* The baseline's entry for the case, or NULL. */
const struct baseline_line *test_run_find_entry(const struct test_run *test_run,
                                                const struct result *result);
/* `options` with the rules of the entry's "fails as" toggled, and without a reporter. */
struct goldpipe_options get_baseline_cause_options(const struct baseline_line *entry,
                                                   const struct goldpipe_options *options);
/* Derives result->status from result->outcome. `cause_matches` is true if the entry's "fails as"
 * reproduces the image. */
void test_run_apply_baseline(const struct test_run *test_run, bool cause_matches,
                             struct result *result);
/* Moves the result, whose status is set, and the job's log to the job's outputs. */
void submit_result(struct job *job, struct result *result);
/* Submits RESULT_ERROR for a scene that could not be opened. */
void test_run_submit_error(const struct test_run *test_run, struct job *job);

/* Adds " --profile P" and " --microcode M" to a shell command, if they are known. */
void add_variant_arguments(struct buffer *command, enum goldpipe_profile profile,
                           const struct result *result);

#endif
