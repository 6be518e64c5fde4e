/* goldpipe run */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include <goldpipe/golden.h>

#include "base/image.h"
#include "oracle/io/path.h"
#include "oracle/suite/golden_paths.h"
#include "testing/failure_artifacts.h"

#define DEFAULT_OUTPUT_DIRECTORY "goldpipe-out"

/* The state for running every case and profile of one vector. */
struct runner {
    const struct test_run *test_run;
    struct job *job;
    struct goldpipe_scene *scene;
    struct goldpipe_scene_info info; /* of the current case */

    struct strings used_goldens;
    bool all_rendered;            /* if set, any other golden of the vector is unused */
    struct goldpipe_image golden; /* the last of `used_goldens`, if it could be read */
};

static void describe_mismatch(const struct goldpipe_image *image,
                              const struct goldpipe_verdict *verdict, struct buffer *message)
{
    const struct goldpipe_image *golden = &verdict->expected;
    if (verdict->wrong_size) {
        buffer_printf(
            message, "the image is %" PRIu32 "x%" PRIu32 ", but its golden is %" PRIu32 "x%" PRIu32,
            image->width, image->height, golden->width, golden->height);
        return;
    }

    const uint32_t wrong_count = verdict->counts[GOLDPIPE_PIXEL_WRONG];
    size_t first = 0;
    while (verdict->classes[first] != GOLDPIPE_PIXEL_WRONG)
        first++;
    buffer_printf(message,
                  "%" PRIu32 " %s; the first, at (%zu, %zu), is #%06" PRIx32
                  " and the golden has #%06" PRIx32,
                  wrong_count, wrong_count == 1 ? "pixel differs" : "pixels differ",
                  first % image->width, first / image->width, pack_rgb(image->pixels + 4 * first),
                  pack_rgb(golden->pixels + 4 * first));
}

/* Consecutive cases often share a golden, which is then read once. */
static enum result_status load_golden(struct runner *runner, const char *path,
                                      struct buffer *message)
{
    const size_t count = strings_get_count(&runner->used_goldens);
    if (runner->golden.pixels != NULL && count > 0 &&
        strcmp(strings_get(&runner->used_goldens, count - 1), path) == 0)
        return RESULT_PASS;

    goldpipe_image_free(&runner->golden);
    strings_add(&runner->used_goldens, path);
    strings_add(&runner->job->files, path);
    if (path_get_type(path) == PATH_ABSENT) {
        buffer_printf(message, "there is no golden %s; 'goldpipe bless' writes it", path);
        return RESULT_MISSING;
    }
    if (path_require_inside(&runner->job->logger, runner->job->entry->root_directory, path) !=
        GOLDPIPE_OK) {
        buffer_printf(message, "golden path %s resolves outside the suite directory %s", path,
                      runner->job->entry->root_directory);
        return RESULT_ERROR;
    }
    const enum goldpipe_status status =
        goldpipe_golden_read(path, runner->job->logger.reporter, &runner->golden);
    if (status == GOLDPIPE_OK)
        return RESULT_PASS;
    buffer_printf(message, "the golden %s is damaged or cannot be read", path);
    return status == GOLDPIPE_NO_MEMORY ? RESULT_ERROR : RESULT_FAIL;
}

static enum result_status compare_with_golden(struct runner *runner,
                                              const struct goldpipe_image *image,
                                              const char *golden_path,
                                              struct goldpipe_verdict *verdict,
                                              struct buffer *message)
{
    const enum result_status load_status = load_golden(runner, golden_path, message);
    if (load_status != RESULT_PASS)
        return load_status;
    if (goldpipe_golden_compare(&runner->golden, image, runner->job->logger.reporter, verdict) !=
        GOLDPIPE_OK)
        return RESULT_ERROR;
    if (verdict->outcome == GOLDPIPE_PASS)
        return RESULT_PASS;
    describe_mismatch(image, verdict, message);
    return RESULT_FAIL;
}

/* Sets the outcome and the message of a case that was rendered. */
static void check_evaluation(struct runner *runner, const struct goldpipe_evaluation *evaluation,
                             const char *golden_path, struct goldpipe_verdict *verdict,
                             struct result *result)
{
    struct buffer *message = &result->texts[TEXT_MESSAGE];
    const uint32_t failure_count = evaluation->failure_count;
    result->outcome = RESULT_PASS;
    if (evaluation->image.pixels != NULL) {
        text_add(&result->texts[TEXT_IMAGE_PATH], golden_path);
        result->outcome =
            compare_with_golden(runner, &evaluation->image, golden_path, verdict, message);
    }
    if (failure_count > 0) {
        buffer_printf(message, "%s%" PRIu32 " expect %s", message->size > 0 ? "; " : "",
                      failure_count, failure_count == 1 ? "line fails" : "lines fail");
        result->outcome = RESULT_FAIL;
    }
}

/* Whether the case fails, and passes with the rules of its baseline entry toggled. */
static bool matches_baseline_cause(const struct runner *runner,
                                   const struct goldpipe_options *options, struct result *result)
{
    const struct baseline_line *entry = test_run_find_entry(runner->test_run, result);
    if (result->outcome != RESULT_FAIL || entry == NULL || !entry->has_cause)
        return false;
    const struct goldpipe_options toggled = get_baseline_cause_options(entry, options);
    struct goldpipe_evaluation evaluation;
    const enum goldpipe_status status =
        goldpipe_scene_evaluate(runner->scene, &toggled, &evaluation);
    const bool matches =
        status == GOLDPIPE_OK && evaluation.failure_count == 0 &&
        (evaluation.image.pixels == NULL || image_is_equal(&evaluation.image, &runner->golden));
    result->texts[TEXT_BASELINE].failed |= status == GOLDPIPE_NO_MEMORY;
    goldpipe_image_free(&evaluation.image);
    return matches;
}

static void add_command(const struct runner *runner, enum goldpipe_profile profile,
                        struct result *result)
{
    struct buffer *command = &result->texts[TEXT_COMMAND];
    text_add(command, "goldpipe run ");
    cli_add_path(command, runner->job->entry->path);
    add_variant_arguments(command, profile, result);
    add_option_arguments(&runner->test_run->cli->arguments, render_option_table, command);
}

/* Returns whether the other profile needs a result of its own. */
static bool run_profile(struct runner *runner, enum goldpipe_profile profile, struct result *result)
{
    const struct suite_entry *entry = runner->job->entry;
    struct goldpipe_options options = runner->job->render_options;
    struct goldpipe_evaluation evaluation;
    options.profile = profile;
    const enum goldpipe_status status =
        goldpipe_scene_evaluate(runner->scene, &options, &evaluation);
    runner->all_rendered &= status == GOLDPIPE_OK && evaluation.failure_count == 0;

    char *golden_path = golden_find_path(entry, runner->info.microcode, profile);
    char *other_path =
        golden_find_path(entry, runner->info.microcode,
                         profile == GOLDPIPE_HARDWARE ? GOLDPIPE_DOCUMENTED : GOLDPIPE_HARDWARE);
    struct goldpipe_verdict verdict = {0};
    if (golden_path != NULL && other_path != NULL) {
        evaluation.depends_on_profile |= runner->info.profile == GOLDPIPE_PROFILE_OF_SCENE &&
                                         strcmp(golden_path, other_path) != 0;
        if (status == GOLDPIPE_OK)
            check_evaluation(runner, &evaluation, golden_path, &verdict, result);
    }
    result->texts[TEXT_MESSAGE].failed |= golden_path == NULL || other_path == NULL;
    if (evaluation.depends_on_profile) {
        buffer_printf(&result->texts[TEXT_NAME], ".%s", goldpipe_profile_name(profile));
        text_add(&result->texts[TEXT_PROFILE], goldpipe_profile_name(profile));
    }

    add_command(runner, profile, result);
    test_run_apply_baseline(runner->test_run, matches_baseline_cause(runner, &options, result),
                            result);
    add_failure_artifacts(
        runner->test_run,
        &(struct checked_case){runner->scene, &options, &verdict, &evaluation.image}, result);
    goldpipe_verdict_free(&verdict);
    free(golden_path);
    free(other_path);
    goldpipe_image_free(&evaluation.image);
    return evaluation.depends_on_profile;
}

/* A vector that names a profile has goldens for that profile only. */
static bool skip_case(const struct runner *runner, struct result *result)
{
    const enum goldpipe_profile requested = runner->job->render_options.profile;
    const enum goldpipe_profile declared = runner->info.profile;
    if (requested == declared || requested == GOLDPIPE_PROFILE_OF_SCENE ||
        declared == GOLDPIPE_PROFILE_OF_SCENE)
        return test_run_skip_case(runner->test_run, runner->scene, result);
    buffer_printf(&result->texts[TEXT_MESSAGE], "it is written for the %s profile",
                  goldpipe_profile_name(declared));
    result->outcome = RESULT_SKIP;
    return true;
}

static void run_case(struct runner *runner)
{
    struct job *job = runner->job;
    const enum goldpipe_profile selected = job->render_options.profile != GOLDPIPE_PROFILE_OF_SCENE
                                               ? job->render_options.profile
                                               : runner->info.profile;
    bool has_more = true;
    for (enum goldpipe_profile profile = GOLDPIPE_HARDWARE;
         has_more && profile <= GOLDPIPE_DOCUMENTED; profile++) {
        if (selected != GOLDPIPE_PROFILE_OF_SCENE && profile != selected)
            continue;
        struct result result = create_case_result(job, runner->scene);
        if (skip_case(runner, &result)) {
            test_run_apply_baseline(runner->test_run, false, &result);
            runner->all_rendered = has_more = false;
        } else {
            has_more = run_profile(runner, profile, &result);
        }
        submit_result(job, &result);
    }
}

static struct result create_orphan_result(const struct test_run *test_run, const char *path,
                                          const char *message)
{
    struct result result = {RESULT_FAIL};
    text_add(&result.texts[TEXT_NAME], path);
    text_add(&result.texts[TEXT_IMAGE_PATH], path);
    text_add(&result.texts[TEXT_MESSAGE], message);
    test_run_apply_baseline(test_run, false, &result);
    return result;
}

static void report_unused_goldens(struct runner *runner)
{
    struct strings goldens = {0};
    golden_list_paths(runner->job->entry, runner->info.system, &goldens);
    for (size_t i = 0; i < strings_get_count(&goldens); i++) {
        const char *path = strings_get(&goldens, i);
        if (strings_contain(&runner->job->files, path))
            continue;
        struct result result = create_orphan_result(
            runner->test_run, path,
            "no case of its vector uses this golden; 'goldpipe bless' removes it");
        strings_add(&runner->job->files, path);
        submit_result(runner->job, &result);
    }
    runner->job->outputs.failed |= goldens.items.failed;
    strings_free(&goldens);
}

static enum goldpipe_status run_cases(struct runner *runner)
{
    struct job *job = runner->job;
    runner->all_rendered = job->render_options.profile == GOLDPIPE_PROFILE_OF_SCENE;
    for (size_t i = 0; i < scene_count_cases(runner->scene); i++) {
        TRY(scene_select_case(runner->scene, i, job->logger.reporter));
        runner->info = goldpipe_scene_get_info(runner->scene);
        if (cli_selects_case(job->cli, runner->scene))
            run_case(runner);
        else
            runner->all_rendered = false;
    }
    if (runner->all_rendered)
        report_unused_goldens(runner);
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_vector(void *user, struct job *job)
{
    struct runner runner = {user, job};
    if (cli_open_vector(job->cli, job->entry, job->logger.reporter, &runner.scene) != GOLDPIPE_OK) {
        test_run_submit_error(runner.test_run, job);
        return GOLDPIPE_OK;
    }

    job_record_scene(job, runner.scene);
    const enum goldpipe_status status = run_cases(&runner);
    job->outputs.failed |= runner.used_goldens.items.failed;
    strings_free(&runner.used_goldens);
    goldpipe_image_free(&runner.golden);
    goldpipe_scene_close(runner.scene);
    return status;
}

static enum goldpipe_status run_suite(struct cli *cli, struct suite *suite,
                                      struct test_run *test_run)
{
    static const struct cli_option *const settings[] = {variant_options, render_option_table, NULL};
    TRY(cli_select_scenes(cli, 0, SUITE_ORPHANS, suite));
    TRY(test_run_open(cli, "run", settings, suite, test_run));
    test_run->report.results.whole = cli_selects_whole_suite(cli, 0);
    if (test_run->report.image_directory == NULL)
        test_run->report.image_directory = DEFAULT_OUTPUT_DIRECTORY;

    TRY(test_run_execute(test_run, suite, run_vector, test_run));
    for (size_t i = 0; i < strings_get_count(&suite->orphans); i++) {
        struct result result =
            create_orphan_result(test_run, strings_get(&suite->orphans, i),
                                 "this golden has no vector; 'goldpipe bless --prune' removes it");
        TRY(report_add(&test_run->report, &result));
    }
    return report_close(&test_run->report);
}

static enum goldpipe_status run_tests(struct cli *cli)
{
    struct suite suite = {0};
    struct test_run test_run = {0};
    const enum goldpipe_status status = run_suite(cli, &suite, &test_run);
    report_free(&test_run.report);
    suite_free(&suite);
    return status;
}

const struct command run_command = {
    .name = "run",
    .usage = "[PATH...]",
    .summary = "Compare vectors with their goldens, exactly",
    .description =
        "Each vector is drawn under each of its microcodes and in each profile that can affect "
        "it, and its expect lines are checked. A golden that is missing, damaged or without a "
        "vector fails. The images of a failure go to " DEFAULT_OUTPUT_DIRECTORY
        " unless --output says otherwise. --profile skips vectors that name the other "
        "one.\n" SUITE_PATHS_HELP,
    .options = {selection_options, job_options, test_run_options, report_options, baseline_options,
                variant_options, render_option_table, machine_options},
    .max_operands = SIZE_MAX,
    .run = run_tests,
    .examples =
        {
            {"One directory of the suite, with a report",
             "goldpipe run gx/texgen --html report.html"},
            {"Which vectors detect this deviation?", "goldpipe run --deviation bump-handedness"},
        },
};
