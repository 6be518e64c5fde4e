/* goldpipe_check: renders the reference, compares an image with its bounds, and diagnoses a
 * failure. */
#include "oracle/results/check_image.h"

#include <stdlib.h>

#include "base/image.h"
#include "oracle/check/match.h"
#include "oracle/check/summary.h"
#include "oracle/diagnose/diagnose.h"
#include "oracle/scene/profile.h"

const char *goldpipe_pixel_class_name(enum goldpipe_pixel_class kind)
{
    static const char *const names[GOLDPIPE_PIXEL_CLASSES] = {
        "equal", "rounding", "sampling", "edge", "depth tie", "limit", "wrong", "undefined",
    };
    return (size_t)kind < COUNT_OF(names) ? names[kind] : NULL;
}

/* The state of one goldpipe_check. */
struct image_check {
    const struct goldpipe_scene *scene;
    struct goldpipe_options options; /* resolved */
    struct env env;
    struct match match;

    /* Skips the draws of the frames that do not affect the image. */
    struct instrument instrument;
    void *observer;
};

/* The comparison renders the scene a dozen times, so it first finds whether the image depends on
 * no earlier frame, or only on the previous one. */
static enum goldpipe_status skip_earlier_frames(struct image_check *check,
                                                const struct goldpipe_image *reference,
                                                const struct goldpipe_image *image)
{
    const uint32_t frame_number = check->scene->frame;
    if (frame_number == 0 || image_is_equal(reference, image))
        return GOLDPIPE_OK;
    check->observer = instrument_create_observer(&check->instrument, check->scene);
    if (check->observer == NULL)
        return env_no_memory(&check->env);

    for (uint32_t first = frame_number; first > 0 && first + 1 >= frame_number; first--) {
        struct env env = check->env;
        struct goldpipe_frame frame;
        env.logger.reporter = (struct goldpipe_reporter){0};
        env.command_observer = check->observer;
        check->instrument.selection.first_frame = first;
        if (scene_render_frame(check->scene, &env, GOLDPIPE_OUTPUT_COLOR, &frame) ==
            GOLDPIPE_NO_MEMORY)
            return env_no_memory(&check->env);
        const bool is_equal = image_is_equal(&frame.planes[GOLDPIPE_COLOR], reference);
        goldpipe_frame_free(&frame);

        /* An undefined pixel of an earlier frame may persist although its best reading does not. */
        if (is_equal && env.has_undefined == check->env.has_undefined) {
            check->env.command_observer = check->observer;
            return GOLDPIPE_OK;
        }
    }
    check->instrument.selection.first_frame = 0;
    return GOLDPIPE_OK;
}

/* Sets the diagnosis to the expected cause if the image does not fail against it. */
static enum goldpipe_status test_expected_cause(struct image_check *check,
                                                const struct goldpipe_image *image,
                                                struct evidence_request *request,
                                                struct goldpipe_diagnosis *diagnosis)
{
    struct goldpipe_options toggled = check->options;
    struct goldpipe_check_options options = *check->match.bounds.config.check;
    struct goldpipe_cause cause = {0};
    struct goldpipe_verdict verdict;

    toggled.reporter = (struct goldpipe_reporter){0};
    options.no_diagnosis = true;
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        if (!goldpipe_rule_set_has(request->expected_cause, rule_index))
            continue;
        rule_set_toggle(&toggled.deviations, rule_index);
        if (cause.row_count < GOLDPIPE_MAX_CAUSE_ROWS)
            cause.rows[cause.row_count++] = rule_index;
    }
    const enum goldpipe_status status =
        goldpipe_check(check->scene, &toggled, &options, image, &verdict);
    request->cause_matches = status == GOLDPIPE_OK && verdict.outcome != GOLDPIPE_FAIL;
    if (request->cause_matches)
        *diagnosis = (struct goldpipe_diagnosis){.cause_count = 1, .causes = {cause}};
    goldpipe_verdict_free(&verdict);
    return status == GOLDPIPE_NO_MEMORY ? env_no_memory(&check->env) : GOLDPIPE_OK;
}

static enum goldpipe_status collect_evidence(struct image_check *check,
                                             struct evidence_request *request,
                                             struct goldpipe_diagnosis *diagnosis)
{
    struct match *match = &check->match;
    struct goldpipe_image annotated = {0};
    struct case_evidence *evidence = calloc(1, sizeof *evidence);
    if (evidence == NULL)
        return env_no_memory(&check->env);

    evidence->options = check->options;
    evidence->options.reporter = (struct goldpipe_reporter){0};
    evidence->options.strict = false;
    evidence->first_frame = check->instrument.selection.first_frame;
    evidence->diagnosis = *diagnosis;
    enum goldpipe_status status =
        evidence_init(evidence, &match->bounds, &match->image, &match->comparison, &annotated);

    /* Any cause that discards every draw reproduces a blank image. goldpipe_check lists those
     * causes beside the flag, and a run names none. */
    const bool needs_cause = !evidence->passed && diagnosis->cause_count == 0;
    evidence->diagnosis.blank = needs_cause && image_is_uniform(&match->image) &&
                                !image_is_uniform(&match->bounds.reference);
    if (status == GOLDPIPE_OK && needs_cause && (request == NULL || !evidence->diagnosis.blank))
        status = diagnose_image(&match->bounds, &annotated, &match->comparison, evidence);
    *diagnosis = evidence->diagnosis;

    if (status == GOLDPIPE_OK && request != NULL && match->outcome != GOLDPIPE_WARN) {
        if (evidence_pack_image(evidence, &annotated) != GOLDPIPE_OK)
            status = env_no_memory(&check->env);
        request->evidence = evidence;
    } else {
        evidence_destroy(evidence);
    }
    goldpipe_image_free(&annotated);
    return status;
}

static enum goldpipe_status diagnose_match(struct image_check *check,
                                           const struct goldpipe_image *image,
                                           struct evidence_request *request,
                                           struct goldpipe_diagnosis *diagnosis)
{
    const struct match *match = &check->match;

    if (request != NULL && request->expected_cause != NULL && match->outcome == GOLDPIPE_FAIL)
        TRY(test_expected_cause(check, image, request, diagnosis));
    if (match->scale == 0 || match->inconclusive || match->bounds.config.check->no_diagnosis ||
        (match->comparison.passed && (request == NULL || !request->includes_pass)))
        return GOLDPIPE_OK;
    return collect_evidence(check, request, diagnosis);
}

/* Moves the images and pixel classes from `match` to `result`. */
static void fill_result(struct match *match, struct goldpipe_verdict *result)
{
    struct comparison *comparison = &match->comparison;

    result->outcome = match->outcome;
    result->wrong_size = match->scale == 0;
    result->expected = match->bounds.reference;
    match->bounds.reference = (struct goldpipe_image){0};
    if (result->wrong_size)
        return;

    for (uint32_t i = 0; i < comparison->wrong_count && match->outcome == GOLDPIPE_WARN; i++)
        comparison->classes[comparison->wrong_pixels[i]] = GOLDPIPE_PIXEL_UNDEFINED;
    result->classes = comparison->classes;
    comparison->classes = NULL;
    summarize_pixels(&match->bounds, &match->image, result);
    result->inconclusive = match->inconclusive;
    result->plane = match->bounds.config.plane;
    result->scale = match->scale;
    if (match->scale > 1) {
        result->samples = match->image;
        match->image = (struct goldpipe_image){0};
    }
}

enum goldpipe_status check_image_with_evidence(const struct goldpipe_scene *scene,
                                               const struct goldpipe_options *options,
                                               const struct goldpipe_check_options *check,
                                               const struct goldpipe_image *image,
                                               struct goldpipe_verdict *result,
                                               struct evidence_request *request)
{
    static const struct goldpipe_check_options defaults;
    struct goldpipe_options untraced = {0};
    struct goldpipe_frame reference;
    struct image_check state = {scene};

    *result = (struct goldpipe_verdict){0};
    if (check == NULL)
        check = &defaults;
    if (options != NULL)
        untraced = *options;
    untraced.trace = NULL;
    state.env = env_create_minimal(untraced.reporter, scene->path);
    for (int c = 0; c < 3; c++) {
        if (check->readback_bits[c] > 8)
            return env_fail(&state.env, GOLDPIPE_BAD_INPUT,
                            "readback_bits is %u, but a channel has at most 8 bits",
                            (unsigned)check->readback_bits[c]);
    }

    TRY(scene_resolve_and_render(scene, &untraced, GOLDPIPE_OUTPUT_COLOR, &state.options,
                                 &state.env, &reference));
    const struct bounds_config config = {scene, check, GOLDPIPE_COLOR, .scale = 1};
    enum goldpipe_status status =
        skip_earlier_frames(&state, &reference.planes[GOLDPIPE_COLOR], image);
    if (status == GOLDPIPE_OK)
        status = match_image(&config, &state.env, &reference, image, &state.match);
    result->profile = state.options.profile;
    if (status == GOLDPIPE_OK)
        status = diagnose_match(&state, image, request, &result->diagnosis);
    if (status == GOLDPIPE_OK)
        fill_result(&state.match, result);
    goldpipe_frame_free(&reference);
    match_free(&state.match);
    free(state.observer);
    if (status != GOLDPIPE_OK)
        goldpipe_verdict_free(result);
    return status;
}

enum goldpipe_status goldpipe_check(const struct goldpipe_scene *scene,
                                    const struct goldpipe_options *options,
                                    const struct goldpipe_check_options *check,
                                    const struct goldpipe_image *image,
                                    struct goldpipe_verdict *result)
{
    return check_image_with_evidence(scene, options, check, image, result, NULL);
}

void goldpipe_verdict_free(struct goldpipe_verdict *result)
{
    goldpipe_image_free(&result->expected);
    goldpipe_image_free(&result->samples);
    free(result->classes);
    *result = (struct goldpipe_verdict){0};
}
