#include "oracle/scene/profile.h"

#include <string.h>

#include "base/image.h"

/* A render under one rule set, without a trace and with diagnostics suppressed. */
struct render_result {
    enum goldpipe_status status;
    struct goldpipe_frame frame;
    struct env env; /* after the render */
    bool had_diagnostics;
};

struct profile_comparison {
    const struct goldpipe_scene *scene;
    struct env env; /* under `hardware` */
    uint32_t outputs;
    struct render_result hardware;
};

static void record_diagnostic_flag(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct render_result *result = user;
    (void)diagnostic;
    result->had_diagnostics = true;
}

static void render_with_rules(const struct profile_comparison *comparison,
                              struct goldpipe_rule_set rules, struct render_result *result)
{
    struct env env = comparison->env;
    env.rules.active = rules;
    env.logger.strict = false;
    env.trace = NULL;
    env.logger.reporter = (struct goldpipe_reporter){record_diagnostic_flag, result};

    result->had_diagnostics = false;
    result->status =
        scene_render_frame(comparison->scene, &env, comparison->outputs, &result->frame);
    result->env = env;
}

static bool are_bytes_equal(const struct goldpipe_bytes *a, const struct goldpipe_bytes *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

static bool are_frames_equal(const struct goldpipe_frame *a, const struct goldpipe_frame *b)
{
    for (int plane = 0; plane < GOLDPIPE_PLANES; plane++) {
        if (!image_is_equal(&a->planes[plane], &b->planes[plane]))
            return false;
    }
    return are_bytes_equal(&a->raw_color, &b->raw_color) &&
           are_bytes_equal(&a->raw_depth, &b->raw_depth) &&
           are_bytes_equal(&a->rdp_commands, &b->rdp_commands);
}

static enum goldpipe_status compare_with_rules(struct profile_comparison *comparison,
                                               struct goldpipe_rule_set rules, bool *differs)
{
    struct render_result other;
    render_with_rules(comparison, rules, &other);
    *differs = other.status != comparison->hardware.status ||
               !are_frames_equal(&other.frame, &comparison->hardware.frame);
    goldpipe_frame_free(&other.frame);
    return other.status == GOLDPIPE_NO_MEMORY ? env_no_memory(&comparison->env) : GOLDPIPE_OK;
}

bool contains_profile_rule(const struct goldpipe_rule_set *rules)
{
    for (size_t i = 0; i < RULE_COUNT; i++) {
        if (goldpipe_rule_at(i)->kind == GOLDPIPE_PROFILE_RULE && goldpipe_rule_set_has(rules, i))
            return true;
    }
    return false;
}

/* Toggles the profile rules cumulatively, from `hardware` to `documented`, and reports the first
 * that changes the result. This also finds a difference that requires two rules. */
static enum goldpipe_status report_ambiguous_profile(struct profile_comparison *comparison)
{
    struct goldpipe_rule_set rules = comparison->env.rules.active;
    const struct goldpipe_rule *rule = NULL;
    bool differs = false;

    for (size_t rule_index = 0; rule_index < RULE_COUNT && !differs; rule_index++) {
        if (goldpipe_rule_at(rule_index)->kind != GOLDPIPE_PROFILE_RULE)
            continue;
        rule = goldpipe_rule_at(rule_index);
        rule_set_toggle(&rules, rule_index);
        TRY(compare_with_rules(comparison, rules, &differs));
    }
    logger_set_related_settings(&comparison->env.logger, GOLDPIPE_SETTING_PROFILE);
    return env_fail(&comparison->env, GOLDPIPE_AMBIGUOUS,
                    "the profiles give different results here, by the rule %s\n"
                    "  documented: %s\n"
                    "  hardware:   %s\n"
                    "Select a profile as an option, or with a 'profile' line in the vector",
                    rule->name, rule->when_on, rule->when_off);
}

static enum goldpipe_status compare_profiles(struct profile_comparison *comparison,
                                             const struct goldpipe_rule_set *deviations)
{
    bool differs = false;

    if (comparison->hardware.status == GOLDPIPE_NO_MEMORY)
        return env_no_memory(&comparison->env);
    if (contains_profile_rule(&comparison->hardware.env.rules.consulted))
        TRY(compare_with_rules(comparison, get_active_rules(GOLDPIPE_DOCUMENTED, deviations),
                               &differs));
    return differs ? report_ambiguous_profile(comparison) : GOLDPIPE_OK;
}

/* Resolving may render the scene. If that render equals one with `options`, its frame is moved to
 * `rendered`, which may be NULL, and its env to `rendered_env`. Otherwise `rendered` is empty. */
static enum goldpipe_status resolve_profile(const struct goldpipe_scene *scene,
                                            const struct goldpipe_options *options,
                                            uint32_t outputs, struct goldpipe_options *resolved,
                                            struct goldpipe_frame *rendered,
                                            struct env *rendered_env)
{
    *resolved = options != NULL ? *options : (struct goldpipe_options){0};
    if (rendered != NULL)
        *rendered = (struct goldpipe_frame){0};
    if (resolved->profile == GOLDPIPE_PROFILE_OF_SCENE)
        resolved->profile =
            scene->vector != NULL ? vector_get_info(scene->vector)->profile : GOLDPIPE_HARDWARE;
    if (resolved->profile != GOLDPIPE_PROFILE_OF_SCENE)
        return GOLDPIPE_OK;

    struct profile_comparison comparison = {
        .scene = scene,
        .outputs = (outputs | GOLDPIPE_OUTPUT_COLOR) & ~(uint32_t)GOLDPIPE_OUTPUT_VIEW,
    };
    resolved->profile = GOLDPIPE_HARDWARE;
    TRY(scene_init_env(scene, resolved, &comparison.env));
    render_with_rules(&comparison, comparison.env.rules.active, &comparison.hardware);
    *rendered_env = comparison.hardware.env;

    const enum goldpipe_status status = compare_profiles(&comparison, &resolved->deviations);
    if (status == GOLDPIPE_OK && rendered != NULL && comparison.outputs == outputs &&
        resolved->trace == NULL && !comparison.hardware.had_diagnostics)
        *rendered = comparison.hardware.frame;
    else
        goldpipe_frame_free(&comparison.hardware.frame);
    return status;
}

enum goldpipe_status scene_resolve_profile(const struct goldpipe_scene *scene,
                                           const struct goldpipe_options *options, uint32_t outputs,
                                           struct goldpipe_options *resolved)
{
    struct env rendered_env;
    return resolve_profile(scene, options, outputs, resolved, NULL, &rendered_env);
}

enum goldpipe_status scene_resolve_and_render(const struct goldpipe_scene *scene,
                                              const struct goldpipe_options *options,
                                              uint32_t outputs, struct goldpipe_options *resolved,
                                              struct env *env, struct goldpipe_frame *frame)
{
    struct env rendered_env = {0};
    TRY(resolve_profile(scene, options, outputs, resolved, frame, &rendered_env));

    enum goldpipe_status status = scene_init_env(scene, resolved, env);
    if (status != GOLDPIPE_OK) {
        goldpipe_frame_free(frame);
        return status;
    }
    if (frame->planes[GOLDPIPE_COLOR].pixels == NULL) {
        rendered_env = *env;
        status = scene_render_frame(scene, &rendered_env, outputs, frame);
    }
    env_copy_usage(env, &rendered_env);
    return status;
}
