/* goldpipe check */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "core/tolerance_options.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/results/check_image.h"
#include "oracle/results/findings.h"
#include "oracle/results/status_file.h"
#include "testing/backend_image.h"
#include "testing/failure_artifacts.h"

enum { NO_DIAGNOSIS };
static const struct cli_option options[] = {
    [NO_DIAGNOSIS] = {"no-diagnosis", OPTION_FLAG, NULL, "Skip the diagnosis"},
    {0},
};

struct checker {
    struct test_run test_run;
    struct goldpipe_check_options check_options;
    struct image_source images;
};

/* The state for checking one image. */
struct check_context {
    const struct checker *checker;
    struct job *job;
    const struct goldpipe_scene *scene;
    struct goldpipe_scene_info info;
    struct goldpipe_options render_options;
    struct goldpipe_check_options check_options;
    struct goldpipe_image image;
    struct goldpipe_verdict verdict;
    struct evidence_request request;
};

/* Renders the expected image into verdict.expected. */
static enum goldpipe_status render_expected(struct check_context *context)
{
    struct goldpipe_frame frame;
    const size_t log_size = context->job->log.size;
    TRY(goldpipe_scene_render(context->scene, &context->render_options, GOLDPIPE_OUTPUT_COLOR,
                              &frame));
    context->job->log.size = log_size; /* goldpipe_check repeats these warnings */
    text_add(&context->job->log, "");
    context->verdict.expected = frame.planes[GOLDPIPE_COLOR];
    frame.planes[GOLDPIPE_COLOR] = (struct goldpipe_image){0};
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}

/* RGBA5551 implies 5 readback bits. */
static enum goldpipe_status read_image(struct check_context *context, const char *path)
{
    const struct image_source *images = &context->checker->images;
    const enum goldpipe_picture_format format = image_source_get_format(images, path);
    uint8_t *readback_bits = context->check_options.readback_bits;
    if ((format == GOLDPIPE_PICTURE_RGBA5551 || format == GOLDPIPE_PICTURE_RGBA5551_LE) &&
        readback_bits[0] == 0)
        memset(readback_bits, 5, sizeof context->check_options.readback_bits);
    return image_source_read(images, &context->job->logger, path, context->info.width,
                             context->info.height, &context->image);
}

/* Raw pixels and cropping need the scene's size, which a capture has only once it is rendered. */
static enum goldpipe_status resolve_scene_size(struct check_context *context, const char *path)
{
    const struct image_source *images = &context->checker->images;
    if (context->info.is_vector ||
        (!images->crops && !image_is_raw_format(image_source_get_format(images, path))))
        return GOLDPIPE_OK;
    TRY(render_expected(context));
    context->info.width = context->verdict.expected.width;
    context->info.height = context->verdict.expected.height;
    goldpipe_image_free(&context->verdict.expected);
    return GOLDPIPE_OK;
}

static enum goldpipe_status check_image(struct check_context *context, struct result *result)
{
    const struct baseline_line *entry = test_run_find_entry(&context->checker->test_run, result);

    context->request.includes_pass = context->checker->images.path == NULL;
    context->request.expected_cause = entry != NULL && entry->has_cause ? &entry->cause : NULL;
    const enum goldpipe_status status =
        check_image_with_evidence(context->scene, &context->render_options, &context->check_options,
                                  &context->image, &context->verdict, &context->request);
    result->evidence = context->request.evidence;
    if (status == GOLDPIPE_OK)
        context->render_options.profile = context->verdict.profile;
    return status;
}

static void describe_recognition(const struct goldpipe_verdict *verdict, struct result *result)
{
    struct buffer *text = &result->texts[TEXT_COMPARED_AS];
    if (verdict->plane == GOLDPIPE_COLOR && verdict->scale == 1)
        return;
    text_add(text, verdict->plane == GOLDPIPE_XFB ? "the XFB" : "the color buffer");
    if (verdict->scale > 1)
        buffer_printf(text, " at %" PRIu32 "x", verdict->scale);
    buffer_printf(&result->texts[TEXT_MESSAGE], "; compared as %s",
                  result_get_text(result, TEXT_COMPARED_AS));
}

static void describe_verdict(const struct check_context *context, struct result *result)
{
    static const enum result_status outcomes[] = {[GOLDPIPE_PASS] = RESULT_PASS,
                                                  [GOLDPIPE_WARN] = RESULT_WARN,
                                                  [GOLDPIPE_FAIL] = RESULT_FAIL};
    const struct goldpipe_verdict *verdict = &context->verdict;
    const uint32_t pixel_count = verdict->expected.width * verdict->expected.height;
    const uint32_t equal_count = verdict->counts[GOLDPIPE_PIXEL_EQUAL];
    const uint32_t wrong_count = verdict->counts[GOLDPIPE_PIXEL_WRONG];
    struct buffer *message = &result->texts[TEXT_MESSAGE];

    result->outcome = outcomes[verdict->outcome];
    text_add(&result->texts[TEXT_PROFILE], goldpipe_profile_name(verdict->profile));
    if (verdict->wrong_size) {
        buffer_printf(message,
                      "the image is %" PRIu32 "x%" PRIu32 ", but the scene is %" PRIu32 "x%" PRIu32,
                      context->image.width, context->image.height, verdict->expected.width,
                      verdict->expected.height);
        strings_add(&result->causes, "wrong-size");
        return;
    }
    buffer_printf(message, "%" PRIu32 " of %" PRIu32 " pixels wrong, %" PRIu32 " excused",
                  wrong_count, pixel_count, pixel_count - equal_count - wrong_count);
    describe_recognition(verdict, result);
    if (verdict->inconclusive)
        buffer_printf(message,
                      "; inconclusive: %" PRIu32
                      " are undefined, which leaves too little to compare",
                      verdict->counts[GOLDPIPE_PIXEL_UNDEFINED]);
    if (verdict->outcome == GOLDPIPE_WARN)
        text_add(message, "; it matches another reading of a disputed rule");
    if (verdict->outcome == GOLDPIPE_PASS || verdict->inconclusive)
        return;
    /* With evidence, the diagnosis follows the analysis of the run. */
    if (result->evidence == NULL &&
        (!context->check_options.no_diagnosis || context->request.cause_matches))
        result_add_diagnosis(result, &verdict->diagnosis, verdict->profile);
    if (context->info.is_vector && context->info.disputed != NULL)
        buffer_printf(&result->texts[TEXT_DIAGNOSIS], "The scene is disputed: %s\n",
                      context->info.disputed);
}

/* Sets the outcome, unless the scene or the IMAGE operand is invalid. */
static enum goldpipe_status load_and_check_image(struct check_context *context,
                                                 struct result *result)
{
    const struct checker *checker = context->checker;
    struct buffer *message = &result->texts[TEXT_MESSAGE];
    TRY(image_source_locate(&checker->images, context->job, context->info.microcode, result));
    const char *path = result_get_text(result, TEXT_IMAGE_PATH);
    if (*path == '\0') {
        context->render_options.reporter = (struct goldpipe_reporter){0};
        /* The report shows the expected image. */
        if (checker->test_run.report.embeds_images && result_is_without_image(result))
            message->failed |= render_expected(context) == GOLDPIPE_NO_MEMORY;
        return GOLDPIPE_OK;
    }

    TRY(resolve_scene_size(context, path));
    const enum goldpipe_status status = read_image(context, path);
    if (status != GOLDPIPE_OK) {
        buffer_printf(message, "the image %s cannot be read", path);
        if (checker->images.path == NULL && status != GOLDPIPE_NO_MEMORY)
            result->outcome = RESULT_FAIL;
        return status;
    }
    TRY(check_image(context, result));
    describe_verdict(context, result);
    return GOLDPIPE_OK;
}

static void add_command(const struct cli *cli, enum goldpipe_profile profile, struct result *result)
{
    struct buffer *command = &result->texts[TEXT_COMMAND];
    if (*result_get_text(result, TEXT_IMAGE_PATH) == '\0')
        return;
    text_add(command, "goldpipe check ");
    cli_add_path(command, result_get_text(result, TEXT_SCENE));
    text_add(command, " ");
    cli_add_path(command, result_get_text(result, TEXT_IMAGE_PATH));
    add_variant_arguments(command, profile, result);
    add_option_arguments(&cli->arguments, capture_options, command);
    add_option_arguments(&cli->arguments, render_option_table, command);
    add_option_arguments(&cli->arguments, tolerance_options, command);
    add_option_arguments(&cli->arguments, options, command);
    add_option_arguments(&cli->arguments, image_options, command);
}

/* The only error that stops the whole run is GOLDPIPE_AMBIGUOUS. */
static enum goldpipe_status check_case(const struct checker *checker, struct job *job,
                                       const struct goldpipe_scene *scene)
{
    struct check_context context = {checker,
                                    job,
                                    scene,
                                    goldpipe_scene_get_info(scene),
                                    job->render_options,
                                    checker->check_options};
    struct result result = create_case_result(job, scene);

    enum goldpipe_status status = GOLDPIPE_OK;
    if (!test_run_skip_case(&checker->test_run, scene, &result))
        status = load_and_check_image(&context, &result);
    if (status == GOLDPIPE_AMBIGUOUS) {
        result_free(&result);
    } else {
        add_command(job->cli, context.render_options.profile, &result);
        test_run_apply_baseline(&checker->test_run, context.request.cause_matches, &result);
        add_failure_artifacts(
            &checker->test_run,
            &(struct checked_case){scene, &context.render_options, &context.verdict,
                                   context.verdict.scale > 1 ? &context.verdict.samples
                                                             : &context.image},
            &result);
        submit_result(job, &result);
    }
    goldpipe_verdict_free(&context.verdict);
    goldpipe_image_free(&context.image);
    return status == GOLDPIPE_AMBIGUOUS ? status : GOLDPIPE_OK;
}

static enum goldpipe_status check_cases(const struct checker *checker, struct job *job,
                                        struct goldpipe_scene *scene)
{
    job_record_scene(job, scene);
    if (checker->images.path != NULL)
        return check_case(checker, job, scene);
    for (size_t i = 0; i < scene_count_cases(scene); i++) {
        TRY(scene_select_case(scene, i, job->logger.reporter));
        if (cli_selects_case(job->cli, scene) && case_has_image(scene, job->render_options.profile))
            TRY(check_case(checker, job, scene));
    }
    return GOLDPIPE_OK;
}

static enum goldpipe_status check_scene(void *user, struct job *job)
{
    const struct checker *checker = user;
    const bool with_microcode = checker->images.path != NULL; /* otherwise it only selects cases */
    struct goldpipe_scene *scene = NULL;

    if (cli_read_scene(job->cli, &job->logger, job->entry->path, with_microcode, &scene) !=
        GOLDPIPE_OK) {
        test_run_submit_error(&checker->test_run, job);
        return GOLDPIPE_OK;
    }
    const enum goldpipe_status status = check_cases(checker, job, scene);
    goldpipe_scene_close(scene);
    return status;
}

static void parse_options(const struct arguments *arguments, struct checker *checker)
{
    checker->check_options = cli_get_check_options(arguments);
    checker->check_options.no_diagnosis = find_option(arguments, &options[NO_DIAGNOSIS]) != NULL;
    checker->images = image_source_create(arguments);
}

static enum goldpipe_status reopen_scene(void *user, const struct result *result,
                                         struct goldpipe_scene **scene)
{
    const struct checker *checker = user;
    const char *path = result_get_text(result, TEXT_SCENE);
    const char *microcode = result_get_text(result, TEXT_MICROCODE);
    const bool is_single = checker->images.path != NULL;
    struct logger logger = logger_create((struct goldpipe_reporter){0}, path);

    TRY(cli_read_scene(checker->test_run.cli, &logger, path, is_single, scene));
    if (is_single || scene_count_cases(*scene) == 1)
        return GOLDPIPE_OK;
    const enum goldpipe_status status =
        goldpipe_scene_set_microcode(*scene, microcode, logger.reporter);
    if (status != GOLDPIPE_OK) {
        goldpipe_scene_close(*scene);
        *scene = NULL;
    }
    return status;
}

static void show_diagnosis_progress(void *user, size_t remaining_count)
{
    struct checker *checker = user;
    report_show_progress(&checker->test_run.report, "failures left to diagnose", remaining_count);
}

static enum goldpipe_status check_all(struct cli *cli, struct suite *suite, struct checker *checker)
{
    static const struct cli_option *const settings[] = {
        variant_options, render_option_table, tolerance_options, options, image_options, NULL};
    const char *first = cli_get_operand(cli, 0);
    parse_options(&cli->arguments, checker);
    if (path_get_type(first) == PATH_DIRECTORY) {
        checker->images.directory.path = first;
        TRY(cli_select_scenes(cli, 1, SUITE_CAPTURES, suite));
        TRY(directory_walk(&cli->logger, first, "", &checker->images.directory.files));
    } else if (cli_get_operand(cli, 1) != NULL && cli_get_operand(cli, 2) == NULL) {
        checker->images.path = cli_get_operand(cli, 1);
        TRY(suite_find_scene(&cli->logger, first, &cli->inputs, suite));
    } else {
        return log_failure(
            &cli->logger, GOLDPIPE_BAD_INPUT,
            "'%s' is not a directory of images; a SCENE needs exactly one IMAGE after it", first);
    }

    TRY(test_run_open(cli, "check", settings, suite, &checker->test_run));
    checker->test_run.report.results.whole = cli_selects_whole_suite(cli, 1);
    checker->test_run.report.verbose |= checker->images.path != NULL;
    checker->test_run.keeps_all_images |= checker->images.path != NULL;
    checker->test_run.report.groups_by_fault = true;
    TRY(test_run_execute(&checker->test_run, suite, check_scene, checker));
    TRY(results_diagnose(
        &checker->test_run.report.results, &cli->logger,
        &(struct diagnosis_callbacks){reopen_scene, show_diagnosis_progress, checker}));
    return report_close(&checker->test_run.report);
}

static enum goldpipe_status run_check(struct cli *cli)
{
    struct suite suite = {0};
    struct checker checker = {0};
    const enum goldpipe_status status = check_all(cli, &suite, &checker);
    report_free(&checker.test_run.report);
    strings_free(&checker.images.directory.files);
    suite_free(&suite);
    return status;
}

const struct command check_command = {
    .name = "check",
    .usage = "SCENE IMAGE\nDIR [PATH...]",
    .summary = "Check another backend's images, and diagnose the likely error",
    .description =
        "Each pixel may have any value that a correct GPU could give, at an edge, a texel "
        "boundary or a depth tie, or by rounding. Alpha is not compared. An image is a PNG, PPM, "
        "BMP or TGA file, or raw pixels of the scene's size.\n"
        "DIR contains an image for each case of the suite, such as gx/texgen/NAME.png or "
        "gx_texgen_NAME.png. For a vector with several microcodes it is NAME.MICROCODE.png. A case "
        "with no image, or with two, fails. NAME.status instead of an image says that the backend "
        "skipped the case, crashed or timed out. Captures count as scenes here.\n" SUITE_PATHS_HELP,
    .options = {tolerance_options, options, image_options, selection_options, job_options,
                test_run_options, report_options, baseline_options, SCENE_OPTIONS},
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run_check,
    .examples =
        {
            {"One frame", "goldpipe check game.dff screenshot.png"},
            {"A scene in the corner of a larger screenshot",
             "goldpipe check water.vec window.bmp --crop"},
            {"A GX backend's images of the suite, in CI",
             "goldpipe check out gx --profile hardware --baseline known.txt --html report.html"},
        },
};
