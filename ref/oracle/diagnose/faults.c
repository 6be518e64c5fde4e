/* Collects the candidates, then covers the failing cases greedily: first with candidates that
 * reproduce them, and then with unconfirmed suspects. */
#include <stdlib.h>

#include "oracle/diagnose/analysis.h"
#include "oracle/diagnose/diagnose.h"

#define MAX_LISTED_COUNT 4 /* of a finding's mutations or suspects */
/* With few passing cases, a suspect needs the support of the case's own pixels. */
#define MIN_PASSING_COUNT 16

static struct hypothesis create_rule_hypothesis(size_t rule_index)
{
    struct hypothesis hypothesis = {0};
    goldpipe_rule_set_add(&hypothesis.toggled, rule_index);
    return hypothesis;
}

static struct candidate *find_rule_candidate(const struct analysis *analysis, size_t rule_index)
{
    const struct hypothesis hypothesis = create_rule_hypothesis(rule_index);
    return analysis_find_candidate(analysis, &hypothesis, 0);
}

/* Adds a hypothesis that reproduces a case alone. *is_valid is whether it is not disproved. */
static enum goldpipe_status add_reproduction(struct analysis *analysis, size_t case_index,
                                             struct hypothesis hypothesis, bool *is_valid)
{
    struct candidate *candidate;
    TRY(analysis_add_candidate(analysis, &hypothesis, 0, &candidate));
    candidate->effects[case_index] = EFFECT_REPRODUCES;
    *is_valid = !candidate->is_disproved;
    return GOLDPIPE_OK;
}

static enum goldpipe_status add_rule_cause(struct analysis *analysis, size_t case_index,
                                           const struct goldpipe_cause *cause)
{
    struct goldpipe_diagnosis *diagnosis = &analysis->cases[case_index].finding.diagnosis;

    for (uint32_t i = 0; i < cause->row_count; i++) {
        const struct hypothesis hypothesis = create_rule_hypothesis(cause->rows[i]);
        struct candidate *candidate;
        TRY(analysis_add_candidate(analysis, &hypothesis, 0, &candidate));
        if (candidate->is_disproved)
            return GOLDPIPE_OK;
    }
    for (uint32_t i = 0; i < cause->row_count; i++)
        find_rule_candidate(analysis, cause->rows[i])->effects[case_index] = EFFECT_REPRODUCES;
    diagnosis->causes[diagnosis->cause_count++] = *cause;
    return GOLDPIPE_OK;
}

/* Copies what the passing cases do not disprove from the case's diagnosis to its finding. */
static enum goldpipe_status add_diagnosed_causes(struct analysis *analysis, size_t case_index)
{
    const struct case_evidence *evidence = analysis->cases[case_index].evidence;
    const struct goldpipe_diagnosis *diagnosis = &evidence->diagnosis;
    struct finding *finding = &analysis->cases[case_index].finding;
    bool has_layout = false;

    finding->diagnosis.blank = diagnosis->blank;
    if (!layout_is_identity(evidence->layout))
        TRY(add_reproduction(analysis, case_index, (struct hypothesis){.layout = evidence->layout},
                             &has_layout));
    if (has_layout) {
        finding->layout = evidence->layout;
        finding->diagnosis.flipped = diagnosis->flipped;
        finding->diagnosis.red_blue_swapped = diagnosis->red_blue_swapped;
    }
    for (uint32_t i = 0; i < diagnosis->cause_count; i++)
        TRY(add_rule_cause(analysis, case_index, &diagnosis->causes[i]));
    if (diagnosis->other_profile)
        TRY(add_reproduction(analysis, case_index, (struct hypothesis){get_profile_difference()},
                             &finding->diagnosis.other_profile));
    if (diagnosis->hint_pixels == 0)
        return GOLDPIPE_OK;

    const struct hypothesis hint = create_rule_hypothesis(diagnosis->hint_row);
    struct candidate *candidate;
    TRY(analysis_add_candidate(analysis, &hint, 0, &candidate));
    candidate->effects[case_index] = EFFECT_IMPROVES;
    finding->diagnosis.hint_row = diagnosis->hint_row;
    finding->diagnosis.hint_pixels = candidate->is_disproved ? 0 : diagnosis->hint_pixels;
    return GOLDPIPE_OK;
}

static void assign_candidate(struct analysis *analysis, size_t case_index,
                             struct candidate *candidate)
{
    struct run_case *run_case = &analysis->cases[case_index];
    struct buffer text = {0};

    hypothesis_add_text(&text, analysis, candidate, run_case->evidence->options.profile);
    if (candidate->hypothesis.mutation.kind != MUTATION_NONE)
        mutation_add_alternatives(&text, analysis, candidate);
    finding_add_fault(&run_case->finding, &text);
    analysis->states[case_index].is_assigned = true;
    candidate->is_selected = true;
}

/* Of the case's causes that include the rule of `candidate`, moves the one whose rules reproduce
 * the most cases to the front, and assigns each of its rules. */
static void assign_rule_cause(struct analysis *analysis, size_t case_index,
                              const struct candidate *candidate)
{
    struct goldpipe_diagnosis *diagnosis = &analysis->cases[case_index].finding.diagnosis;
    size_t best_count = 0;

    for (uint32_t i = 0; i < diagnosis->cause_count; i++) {
        const struct goldpipe_cause cause = diagnosis->causes[i];
        bool includes_candidate = false;
        size_t count = 0;
        for (uint32_t k = 0; k < cause.row_count; k++) {
            const struct candidate *rule = find_rule_candidate(analysis, cause.rows[k]);
            includes_candidate |= rule == candidate;
            count += candidate_count_effects(analysis, rule, EFFECT_REPRODUCES);
        }
        if (includes_candidate && count > best_count) {
            best_count = count;
            diagnosis->causes[i] = diagnosis->causes[0];
            diagnosis->causes[0] = cause;
        }
    }
    for (uint32_t k = 0; best_count > 0 && k < diagnosis->causes[0].row_count; k++)
        assign_candidate(analysis, case_index,
                         find_rule_candidate(analysis, diagnosis->causes[0].rows[k]));
}

/* The credible candidate that reproduces the most unassigned cases, or NULL. Among equals, it is
 * one that is selected already, and then the first but for a shift. */
static struct candidate *select_candidate(const struct analysis *analysis)
{
    struct candidate *best = NULL;
    size_t best_score = 3;

    for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++) {
        struct candidate *candidate = analysis_get_candidate(analysis, k);
        size_t score =
            2U * candidate->is_selected + !layout_is_shifted(candidate->hypothesis.layout);
        for (size_t i = 0; i < analysis->case_count; i++) {
            if (candidate->effects[i] == EFFECT_REPRODUCES && !analysis->states[i].is_assigned &&
                !analysis->cases[i].evidence->diagnosis.blank)
                score += 4;
        }
        if (score > best_score && candidate_is_credible(analysis, candidate)) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}

/* Lists the mutations that reproduce a case, the selected ones first. */
static void list_mutations(struct analysis *analysis, size_t case_index)
{
    struct strings *mutations = &analysis->cases[case_index].finding.mutations;
    const size_t count = analysis_get_candidate_count(analysis);

    for (size_t k = 0; k < 2 * count && strings_get_count(mutations) < MAX_LISTED_COUNT; k++) {
        const struct candidate *candidate = analysis_get_candidate(analysis, k % count);
        struct buffer text = {0};
        if (candidate->hypothesis.mutation.kind == MUTATION_NONE ||
            candidate->effects[case_index] != EFFECT_REPRODUCES ||
            candidate->is_selected != (k < count) || !candidate_is_credible(analysis, candidate))
            continue;
        hypothesis_add_text(&text, analysis, candidate, GOLDPIPE_HARDWARE);
        strings_add_buffer(mutations, &text);
    }
}

static void assign_candidates(struct analysis *analysis)
{
    for (struct candidate *candidate; (candidate = select_candidate(analysis)) != NULL;) {
        for (size_t i = 0; i < analysis->case_count; i++) {
            if (candidate->effects[i] != EFFECT_REPRODUCES || analysis->states[i].is_assigned)
                continue;
            assign_candidate(analysis, i, candidate);
            assign_rule_cause(analysis, i, candidate);
            analysis->cases[i].finding.is_confirmed = true;
        }
    }
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct run_case *run_case = &analysis->cases[i];
        if (run_case->finding.is_confirmed)
            list_mutations(analysis, i);
        if (run_case->finding.is_confirmed || run_case->evidence->diagnosis.blank)
            continue;
        for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++) {
            struct candidate *candidate = analysis_get_candidate(analysis, k);
            if (candidate->is_selected && candidate->effects[i] == EFFECT_IMPROVES)
                assign_candidate(analysis, i, candidate);
        }
    }
}

static void list_suspects(struct analysis *analysis, size_t case_index)
{
    struct strings *list = &analysis->cases[case_index].finding.suspects;
    struct buffer ranking = {0};

    analysis_rank_case(analysis, case_index, &ranking);
    const struct suspect *suspects = ranking.data;
    for (size_t i = 0; i < BUFFER_COUNT(&ranking, struct suspect) && i < MAX_LISTED_COUNT; i++) {
        struct buffer text = {0};
        if (suspects[i].score <= 0 || !is_suspect_supported(analysis, suspects[i]))
            continue;
        feature_add_text(&text, &analysis->tables[suspects[i].system_index], suspects[i].feature);
        strings_add_buffer(list, &text);
    }
    list->items.failed |= ranking.failed;
    buffer_free(&ranking);
}

static void assign_suspects(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct case_evidence *evidence = analysis->cases[i].evidence;
        struct weighted_feature *features = evidence->features.data;
        analysis->states[i].is_open = !evidence->passed && !analysis->states[i].is_assigned;
        if (analysis->passing_counts[get_system_index(evidence)] >= MIN_PASSING_COUNT)
            continue;
        for (size_t k = 0; k < BUFFER_COUNT(&evidence->features, struct weighted_feature); k++)
            features[k].weight = features[k].is_separating ? features[k].weight : 0;
    }

    for (struct suspect suspect; (suspect = analysis_rank_features(analysis, true)).score > 0;) {
        for (size_t i = 0; i < analysis->case_count; i++) {
            struct buffer text = {0};
            if (analysis_get_weight(analysis, i, suspect) <= 0)
                continue;
            text_add(&text, "suspect, not confirmed: ");
            feature_add_text(&text, &analysis->tables[suspect.system_index], suspect.feature);
            finding_add_fault(&analysis->cases[i].finding, &text);
            list_suspects(analysis, i);
            analysis->states[i].is_open = false;
        }
    }
}

static enum goldpipe_status run_analysis(struct analysis *analysis)
{
    parameter_table_init(&analysis->tables[0], GOLDPIPE_GX);
    parameter_table_init(&analysis->tables[1], GOLDPIPE_N64);
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct case_evidence *evidence = analysis->cases[i].evidence;
        analysis->passing_counts[get_system_index(evidence)] += evidence->passed;
        TRY(add_diagnosed_causes(analysis, i));
    }
    for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++) {
        struct candidate *candidate = analysis_get_candidate(analysis, k);
        if (candidate_count_effects(analysis, candidate, EFFECT_REPRODUCES) > 0)
            TRY(analysis_test_failing_cases(analysis, candidate));
    }
    TRY(analysis_search_mutations(analysis));
    assign_candidates(analysis);
    assign_suspects(analysis);
    return GOLDPIPE_OK;
}

enum goldpipe_status find_faults(struct run_case *cases, size_t count,
                                 const struct run_callbacks *callbacks)
{
    struct analysis *analysis = calloc(1, sizeof *analysis);
    if (analysis == NULL)
        return GOLDPIPE_NO_MEMORY;
    analysis->cases = cases;
    analysis->case_count = count;
    analysis->callbacks = callbacks;
    analysis->states = calloc(count + 1, sizeof *analysis->states);

    const enum goldpipe_status status =
        analysis->states != NULL ? run_analysis(analysis) : GOLDPIPE_NO_MEMORY;
    for (size_t i = 0; i < count && analysis->states != NULL; i++)
        goldpipe_scene_close(analysis->states[i].scene);
    for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++)
        free(analysis_get_candidate(analysis, k)->effects);
    buffer_free(&analysis->candidates);
    free(analysis->states);
    free(analysis);
    return status;
}

void finding_free(struct finding *finding)
{
    strings_free(&finding->faults);
    strings_free(&finding->mutations);
    strings_free(&finding->suspects);
}
