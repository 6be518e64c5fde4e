#include "oracle/diagnose/trial.h"

#include <stdlib.h>

#include "base/image.h"

/* The cost of creating a context, in the units of work_budget.h. */
#define WORK_PER_RENDER 100000
/* The budget of one search: for a capture, a few renders; for a vector, several hundred. */
#define SEARCH_RENDER_COUNT 4
#define MIN_CAPTURE_BUDGET 12000000
#define MIN_VECTOR_BUDGET 150000000

/* In 8-bit steps. Dither and filtering leave a fixed pixel this far from the hypothesis. */
#define CLOSE_DISTANCE 16
#define FAR_DISTANCE 32

bool trial_has_budget(const struct trial_context *context)
{
    const struct case_evidence *evidence = context->evidence;
    return context->spent_work < (evidence->is_vector ? MIN_VECTOR_BUDGET : MIN_CAPTURE_BUDGET) ||
           context->spent_work < SEARCH_RENDER_COUNT * evidence->work;
}

enum goldpipe_status trial_init_env(const struct trial_context *context, struct env *env)
{
    const struct bounds_config *config = &context->evidence->config;
    TRY(scene_init_env(context->scene, &context->evidence->options, env));
    env->variation.coverage_x = env->variation.sample_x = config->sample_x;
    env->variation.coverage_y = env->variation.sample_y = config->sample_y;
    return GOLDPIPE_OK;
}

static void measure_image(const struct goldpipe_image *annotated,
                          const struct goldpipe_image *rendered, struct trial *trial)
{
    for (size_t at = 0; at < image_get_byte_count(annotated); at += 4) {
        const uint32_t distance = get_color_distance(annotated->pixels + at, rendered->pixels + at);
        const uint32_t reference_distance = annotated->pixels[at + 3];
        trial->error += distance;
        if (reference_distance == 0) {
            trial->broken_count += distance > FAR_DISTANCE;
            continue;
        }
        trial->changed_count += distance != reference_distance;
        trial->fixed_count += distance <= CLOSE_DISTANCE && 2 * distance <= reference_distance;
    }
}

static enum goldpipe_status measure_layout(const struct trial_context *context,
                                           struct image_layout layout,
                                           const struct goldpipe_image *rendered,
                                           struct trial *trial)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct goldpipe_image transformed;

    TRY(image_copy(&logger, &context->image, &transformed));
    layout_apply(layout, false, rendered, &transformed);
    measure_image(&context->image, &transformed, trial);
    goldpipe_image_free(&transformed);
    return GOLDPIPE_OK;
}

/* One render under a hypothesis. `env` refers to `instrument`, so the struct must not move. */
struct trial_render {
    struct instrument instrument;
    void *observer;
    struct env env;
    struct goldpipe_frame frame;
    const struct goldpipe_image *image; /* NULL if the hypothesis cannot be rendered */
};

static void free_render(struct trial_render *render)
{
    goldpipe_frame_free(&render->frame);
    free(render->observer);
}

/* Free `render` after a failure too. */
static enum goldpipe_status render_hypothesis(struct trial_context *context,
                                              const struct hypothesis *hypothesis, bool is_probe,
                                              struct trial_render *render)
{
    const struct case_evidence *evidence = context->evidence;
    struct env *env = &render->env;

    *render = (struct trial_render){{context->table, evidence->draws, hypothesis->mutation}};
    render->instrument.selection.first_frame = evidence->first_frame;
    render->instrument.selection.count = is_probe ? evidence->draws.count : 0;
    render->observer = instrument_create_observer(&render->instrument, context->scene);
    if (render->observer == NULL)
        return GOLDPIPE_NO_MEMORY;
    TRY(trial_init_env(context, env));
    env->command_observer = render->observer;
    for (size_t word = 0; word < COUNT_OF(env->rules.active.bits); word++)
        env->rules.active.bits[word] ^= hypothesis->toggled.bits[word];

    const enum goldpipe_status status =
        scene_render_frame(context->scene, env, 1U << evidence->config.plane, &render->frame);
    const struct goldpipe_image *image = &render->frame.planes[evidence->config.plane];
    context->spent_work += env->work.spent + WORK_PER_RENDER;
    if (!render->instrument.is_invalid && image_has_same_size(image, &context->image))
        render->image = image;
    return status == GOLDPIPE_NO_MEMORY ? status : GOLDPIPE_OK;
}

/* The full comparison costs a render for each variation. It consumes render->frame. */
static enum goldpipe_status test_tolerance(struct trial_context *context,
                                           struct image_layout layout, struct trial_render *render,
                                           bool *passed)
{
    struct bounds_config config = context->evidence->config;
    struct tolerance_bounds bounds;

    config.scene = context->scene;
    config.check = &context->evidence->check;
    enum goldpipe_status status =
        bounds_create_from_frame(&bounds, &config, &render->env, &render->frame);
    if (status == GOLDPIPE_OK)
        status = layout_test(layout, &bounds, &context->image, passed);
    context->spent_work += bounds.applied_step_count * render->env.work.spent;
    bounds_free(&bounds);
    return status;
}

static enum goldpipe_status evaluate_render(struct trial_context *context,
                                            struct image_layout layout, struct trial_render *render,
                                            struct trial *trial)
{
    const struct case_evidence *evidence = context->evidence;
    bool passed = false;

    trial->checksum = compute_image_checksum(render->image);
    trial->consulted = render->env.rules.consulted;
    trial->effect = EFFECT_NONE;
    if (!layout_is_identity(layout))
        TRY(measure_layout(context, layout, render->image, trial));
    else if (trial->checksum != evidence->checksum)
        measure_image(&context->image, render->image, trial);
    else
        return GOLDPIPE_OK;

    const uint32_t wrong_count = evidence->wrong_count;
    const bool is_close =
        4 * (uint64_t)(trial->fixed_count + evidence->check.pixel_count) >= wrong_count &&
        trial->error <= evidence->error + evidence->error / 4;
    if (evidence->passed || is_close)
        TRY(test_tolerance(context, layout, render, &passed));
    const bool improves = !evidence->passed && 2 * trial->fixed_count > wrong_count &&
                          2 * trial->error <= evidence->error;
    trial->effect = improves ? EFFECT_IMPROVES : EFFECT_DIFFERS;
    if (passed)
        trial->effect = EFFECT_REPRODUCES;
    return GOLDPIPE_OK;
}

/* Measures the wrong pixels under only the draws that are visible in them. */
static enum goldpipe_status run_probe(struct trial_context *context,
                                      const struct hypothesis *hypothesis, struct trial *trial)
{
    struct trial_render render;
    const enum goldpipe_status status = render_hypothesis(context, hypothesis, true, &render);

    *trial = (struct trial){.consulted = render.env.rules.consulted};
    if (render.image != NULL) {
        measure_image(&context->image, render.image, trial);
        trial->effect = EFFECT_DIFFERS;
        trial->broken_count = 0;
    }
    free_render(&render);
    return status;
}

enum goldpipe_status trial_run(struct trial_context *context, const struct hypothesis *hypothesis,
                               struct trial *trial)
{
    const struct case_evidence *evidence = context->evidence;
    struct trial_render render;

    if (evidence->has_probe && layout_is_identity(hypothesis->layout)) {
        TRY(run_probe(context, hypothesis, trial));
        trial->changed_count -= min_u32(trial->changed_count, evidence->probe_miss_count);
        if (trial->effect == EFFECT_DIFFERS && trial->changed_count == 0)
            trial->effect = EFFECT_NONE;
        if (4 * trial->fixed_count < evidence->wrong_count - evidence->probe_miss_count)
            return GOLDPIPE_OK;
    }
    *trial = (struct trial){EFFECT_UNKNOWN};
    enum goldpipe_status status = render_hypothesis(context, hypothesis, false, &render);
    if (status == GOLDPIPE_OK && render.image != NULL)
        status = evaluate_render(context, hypothesis->layout, &render, trial);
    free_render(&render);
    return status;
}

enum goldpipe_status trial_prepare_probe(struct trial_context *context)
{
    struct case_evidence *evidence = context->evidence;
    struct trial trial;

    if (evidence->is_vector || evidence->draws.count == 0 ||
        evidence->work < 4 * (uint64_t)WORK_PER_RENDER)
        return GOLDPIPE_OK;
    context->spent_work = 0;
    TRY(run_probe(context, &(struct hypothesis){0}, &trial));
    evidence->probe_miss_count = trial.changed_count;
    evidence->probe_consulted = trial.consulted;
    evidence->has_probe = trial.effect != EFFECT_UNKNOWN &&
                          4 * trial.changed_count <= 3 * evidence->wrong_count &&
                          2 * context->spent_work <= evidence->work;
    return GOLDPIPE_OK;
}
