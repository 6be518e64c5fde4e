#include "testing/test_run.h"

#include <stdlib.h>
#include <string.h>

#include "base/rules.h"
#include "oracle/suite/capabilities.h"

enum { OUTPUT, ALL_IMAGES, UNSUPPORTED_FEATURES, ALLOW_UNEXPECTED_PASS };
const struct cli_option test_run_options[] = {
    [OUTPUT] = {"output", OPTION_DIRECTORY, "DIR", "Write each failure's images to this directory",
                'o'},
    [ALL_IMAGES] = {"all-pictures", OPTION_FLAG, NULL,
                    "Also keep the images of passing cases, in that directory and in reports"},
    [UNSUPPORTED_FEATURES] =
        {"lacks", OPTION_TEXT, "LIST",
         "Skip cases that require one of these capabilities, systems or microcodes, such as "
         "fog,L3DEX",
         .repeats = true},
    [ALLOW_UNEXPECTED_PASS] = {"allow-unexpected-pass", OPTION_FLAG, NULL,
                               "Only warn when a case that the baseline lists passes"},
    {0},
};

enum goldpipe_status test_run_open(struct cli *cli, const char *command,
                                   const struct cli_option *const *settings,
                                   const struct suite *suite, struct test_run *test_run)
{
    const struct arguments *arguments = &cli->arguments;
    struct report *report = &test_run->report;
    test_run->cli = cli;
    test_run->keeps_all_images = find_option(arguments, &test_run_options[ALL_IMAGES]) != NULL;
    TRY(cli_print_suite(cli, suite));
    TRY(report_open(cli, report));
    report->image_directory = get_option_text(arguments, &test_run_options[OUTPUT]);

    for (const struct option_value *value = NULL;
         (value = find_next_option(arguments, &test_run_options[UNSUPPORTED_FEATURES], value)) !=
         NULL;)
        strings_add_words(&report->baseline.unsupported_features, value->text);

    struct buffer options = {0};
    for (; *settings != NULL; settings++)
        add_option_arguments(arguments, *settings, &options);
    report->results = (struct results){.shard = suite->shard, .shard_count = suite->shard_count};
    text_add(&report->results.command, command);
    text_add(&report->results.settings,
             buffer_get_text(&options) + strspn(buffer_get_text(&options), " "));
    const bool failed = options.failed || report->baseline.unsupported_features.items.failed;
    buffer_free(&options);
    if (failed)
        return log_no_memory(&cli->logger);
    return GOLDPIPE_OK;
}

struct execution {
    struct test_run *test_run;
    enum goldpipe_status (*process)(void *user, struct job *job);
    void *user;
    struct strings capabilities; /* that the scenes so far require, with duplicates */
};

static enum goldpipe_status process_scene(void *user, struct job *job)
{
    const struct execution *execution = user;
    return execution->process(execution->user, job);
}

static enum goldpipe_status consume_results(void *user, struct job *job)
{
    struct execution *execution = user;
    for (size_t i = 0; i < strings_get_count(&job->capabilities); i++)
        strings_add(&execution->capabilities, strings_get(&job->capabilities, i));
    for (size_t i = 0; i < BUFFER_COUNT(&job->outputs, struct result); i++)
        TRY(report_add(&execution->test_run->report, (struct result *)job->outputs.data + i));
    return GOLDPIPE_OK;
}

static void discard_result(void *output)
{
    result_free(output);
}

enum goldpipe_status test_run_execute(struct test_run *test_run, const struct suite *suite,
                                      enum goldpipe_status (*process)(void *user, struct job *job),
                                      void *user)
{
    const struct strings *features = &test_run->report.baseline.unsupported_features;
    struct execution execution = {test_run, process, user};
    enum goldpipe_status status =
        jobs_run(test_run->cli, suite,
                 (struct job_callbacks){process_scene, consume_results, discard_result,
                                        sizeof(struct result), &execution});
    if (status == GOLDPIPE_OK && strings_get_count(features) > 0)
        status = warn_about_misspelled_features(&test_run->cli->logger, features,
                                                &execution.capabilities);
    strings_free(&execution.capabilities);
    return status;
}

struct result create_case_result(const struct job *job, const struct goldpipe_scene *scene)
{
    struct result result = {RESULT_ERROR};
    char *name =
        scene != NULL ? format_case_name(job->entry->name, scene) : strdup(job->entry->name);
    result.texts[TEXT_NAME].failed = name == NULL;
    text_add(&result.texts[TEXT_NAME], name != NULL ? name : "");
    free(name);
    text_add(&result.texts[TEXT_SCENE], job->entry->path);
    if (scene == NULL)
        return result;

    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    if (info.is_vector)
        text_add(&result.texts[TEXT_DESCRIPTION], info.description);
    if (info.microcode != NULL)
        text_add(&result.texts[TEXT_MICROCODE], info.microcode);
    return result;
}

bool test_run_skip_case(const struct test_run *test_run, const struct goldpipe_scene *scene,
                        struct result *result)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    const struct strings *features = &test_run->report.baseline.unsupported_features;
    const struct baseline_line *entry = test_run_find_entry(test_run, result);
    for (size_t i = 0; i < strings_get_count(features); i++) {
        if (scene_requires_capability(&info, strings_get(features, i))) {
            buffer_printf(&result->texts[TEXT_MESSAGE], "it needs %s", strings_get(features, i));
            result->outcome = RESULT_SKIP;
            return true;
        }
    }
    if (entry == NULL || entry->expectation != EXPECT_SKIP)
        return false;
    text_add(&result->texts[TEXT_MESSAGE], "the baseline skips it");
    result->outcome = RESULT_SKIP;
    return true;
}

const struct baseline_line *test_run_find_entry(const struct test_run *test_run,
                                                const struct result *result)
{
    return baseline_find(&test_run->report.baseline, result_get_text(result, TEXT_NAME));
}

struct goldpipe_options get_baseline_cause_options(const struct baseline_line *entry,
                                                   const struct goldpipe_options *options)
{
    struct goldpipe_options toggled = *options;
    toggled.reporter = (struct goldpipe_reporter){0};
    for (size_t rule_index = 0; rule_index < goldpipe_rule_count(); rule_index++) {
        if (goldpipe_rule_set_has(&entry->cause, rule_index))
            rule_set_toggle(&toggled.deviations, rule_index);
    }
    return toggled;
}

void test_run_apply_baseline(const struct test_run *test_run, bool cause_matches,
                             struct result *result)
{
    baseline_apply(test_run_find_entry(test_run, result), cause_matches, result);
    if (result->status == RESULT_UNEXPECTED_PASS &&
        find_option(&test_run->cli->arguments, &test_run_options[ALLOW_UNEXPECTED_PASS]) != NULL)
        result->status = RESULT_WARN;
}

void submit_result(struct job *job, struct result *result)
{
    if (result->outcome == RESULT_ERROR && result->texts[TEXT_MESSAGE].size == 0)
        text_add(&result->texts[TEXT_MESSAGE], "it cannot be read or drawn");
    result->texts[TEXT_LOG] = job->log;
    job->log = (struct buffer){0};
    buffer_append(&job->outputs, result, sizeof *result);
    if (job->outputs.failed)
        result_free(result);
}

void test_run_submit_error(const struct test_run *test_run, struct job *job)
{
    struct result result = create_case_result(job, NULL);
    test_run_apply_baseline(test_run, false, &result);
    submit_result(job, &result);
}

void add_variant_arguments(struct buffer *command, enum goldpipe_profile profile,
                           const struct result *result)
{
    if (profile != GOLDPIPE_PROFILE_OF_SCENE)
        buffer_printf(command, " --profile %s", goldpipe_profile_name(profile));
    if (*result_get_text(result, TEXT_MICROCODE) != '\0')
        buffer_printf(command, " --microcode %s", result_get_text(result, TEXT_MICROCODE));
}
