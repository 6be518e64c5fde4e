/* Tests hypotheses against the cases of a run. */
#include <stdlib.h>
#include <string.h>

#include "oracle/diagnose/analysis.h"

/* Vectors stay open, since compiling one costs more than rendering it. */
#define MAX_CACHED_SCENES 1024

enum goldpipe_status analysis_open_case(struct analysis *analysis, size_t case_index,
                                        bool with_image, struct trial_context *context)
{
    struct case_evidence *evidence = analysis->cases[case_index].evidence;
    struct case_state *state = &analysis->states[case_index];
    const struct run_callbacks *callbacks = analysis->callbacks;

    *context =
        (struct trial_context){evidence, NULL, &analysis->tables[get_system_index(evidence)]};
    if (state->scene == NULL) {
        if (callbacks->open_scene(callbacks->user, case_index, &state->scene) == GOLDPIPE_NO_MEMORY)
            return GOLDPIPE_NO_MEMORY;
        analysis->cached_scene_count += state->scene != NULL;
    }
    context->scene = state->scene;
    return with_image ? evidence_unpack_image(evidence, &context->image) : GOLDPIPE_OK;
}

void analysis_close_case(struct analysis *analysis, size_t case_index,
                         struct trial_context *context)
{
    struct case_state *state = &analysis->states[case_index];

    goldpipe_image_free(&context->image);
    if (state->scene == NULL ||
        (context->evidence->is_vector && analysis->cached_scene_count <= MAX_CACHED_SCENES))
        return;
    goldpipe_scene_close(state->scene);
    state->scene = NULL;
    analysis->cached_scene_count--;
}

static bool has_parameter(const struct case_evidence *evidence, uint32_t parameter_index)
{
    for (uint32_t value = 0; value < VALUES_PER_PARAMETER; value++) {
        if (evidence_find_feature(evidence, parameter_index * VALUES_PER_PARAMETER + value) != NULL)
            return true;
    }
    return false;
}

/* False only if the candidate cannot change the case's image. */
static bool can_affect(const struct candidate *candidate, const struct case_evidence *evidence)
{
    const struct mutation *mutation = &candidate->hypothesis.mutation;
    const uint32_t first = mutation->parameter_index * VALUES_PER_PARAMETER;

    if (mutation->kind == MUTATION_NONE) {
        uint64_t consulted = 0;
        for (size_t word = 0; word < COUNT_OF(evidence->consulted.bits); word++)
            consulted |= evidence->consulted.bits[word] & candidate->hypothesis.toggled.bits[word];
        return consulted != 0 || !layout_is_identity(candidate->hypothesis.layout);
    }
    if (candidate->system_index != get_system_index(evidence))
        return false;
    if (!evidence->has_features || mutation->kind > MUTATION_CONSTANT)
        return true;
    if (mutation->kind == MUTATION_CONSTANT)
        return has_parameter(evidence, mutation->parameter_index);
    return evidence_find_feature(evidence, first + mutation->value) != NULL ||
           (mutation->kind == MUTATION_EXCHANGE &&
            evidence_find_feature(evidence, first + mutation->operand) != NULL);
}

static enum goldpipe_status test_case(struct analysis *analysis, struct candidate *candidate,
                                      size_t case_index)
{
    struct trial_context context;
    struct trial trial = {EFFECT_NONE};

    if (!can_affect(candidate, analysis->cases[case_index].evidence)) {
        candidate->effects[case_index] = EFFECT_NONE;
        return GOLDPIPE_OK;
    }
    enum goldpipe_status status = analysis_open_case(analysis, case_index, true, &context);
    if (status == GOLDPIPE_OK && context.scene != NULL)
        status = trial_run(&context, &candidate->hypothesis, &trial);
    analysis_close_case(analysis, case_index, &context);
    candidate->effects[case_index] = (uint8_t)trial.effect;
    return status;
}

static bool is_same_hypothesis(const struct hypothesis *a, const struct hypothesis *b)
{
    return memcmp(&a->toggled, &b->toggled, sizeof a->toggled) == 0 &&
           memcmp(&a->mutation, &b->mutation, sizeof a->mutation) == 0 &&
           a->layout.flipped == b->layout.flipped &&
           a->layout.red_blue_swapped == b->layout.red_blue_swapped &&
           a->layout.shift_x == b->layout.shift_x && a->layout.shift_y == b->layout.shift_y;
}

struct candidate *analysis_find_candidate(const struct analysis *analysis,
                                          const struct hypothesis *hypothesis,
                                          uint32_t system_index)
{
    for (size_t i = 0; i < analysis_get_candidate_count(analysis); i++) {
        struct candidate *candidate = analysis_get_candidate(analysis, i);
        if (is_same_hypothesis(&candidate->hypothesis, hypothesis) &&
            (hypothesis->mutation.kind == MUTATION_NONE || candidate->system_index == system_index))
            return candidate;
    }
    return NULL;
}

enum goldpipe_status analysis_add_candidate(struct analysis *analysis,
                                            const struct hypothesis *hypothesis,
                                            uint32_t system_index, struct candidate **candidate)
{
    *candidate = analysis_find_candidate(analysis, hypothesis, system_index);
    if (*candidate != NULL)
        return GOLDPIPE_OK;
    struct candidate *added = BUFFER_ADD(&analysis->candidates, struct candidate);
    if (added == NULL)
        return GOLDPIPE_NO_MEMORY;
    *added = (struct candidate){*hypothesis, system_index};
    added->effects = calloc(analysis->case_count, 1);
    if (added->effects == NULL)
        return GOLDPIPE_NO_MEMORY;
    *candidate = added;

    /* A shift is a property of an image, so other images do not disprove it. */
    if (layout_is_shifted(hypothesis->layout))
        return GOLDPIPE_OK;
    for (size_t i = 0; i < analysis->case_count && !added->is_disproved; i++) {
        if (!analysis->cases[i].evidence->passed)
            continue;
        TRY(test_case(analysis, added, i));
        added->is_disproved = added->effects[i] == EFFECT_DIFFERS;
        added->effects[i] = EFFECT_NONE;
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status analysis_test_failing_cases(struct analysis *analysis,
                                                 struct candidate *candidate)
{
    for (size_t i = 0; i < analysis->case_count && !candidate->is_disproved; i++) {
        if (!analysis->cases[i].evidence->passed && candidate->effects[i] == EFFECT_UNKNOWN)
            TRY(test_case(analysis, candidate, i));
    }
    return GOLDPIPE_OK;
}

size_t candidate_count_effects(const struct analysis *analysis, const struct candidate *candidate,
                               enum effect effect)
{
    size_t count = 0;
    for (size_t i = 0; i < analysis->case_count; i++)
        count += candidate->effects[i] == effect && !analysis->cases[i].evidence->diagnosis.blank;
    return count;
}
