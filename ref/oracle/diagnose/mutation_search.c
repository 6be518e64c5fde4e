/* Confirms suspects. Each search takes one case of the run's best feature, and mutates that case's
 * features in the order of their scores. */
#include "oracle/diagnose/analysis.h"

#define MAX_SEARCH_COUNT 48 /* that find nothing, per run */
#define MAX_FAILED_SEARCHES_PER_FEATURE 2
/* Per search, if passing cases support the ranking. Otherwise only the budget limits it. */
#define MAX_RANKED_SUSPECTS 32
/* State that nearly every scene has ranks last, so a search for the last few cases has no limit. */
#define FEW_CASES_COUNT 4
/* A shift of fewer images may be a coincidence, so a mutation is sought too. */
#define MIN_SHIFTED_COUNT 3

struct search {
    struct analysis *analysis;
    size_t case_index, open_count;
    struct trial_context context;
    struct buffer mutations; /* of the current suspect */
    bool is_parameter_tried[MAX_PARAMETERS];
    bool is_confirmed;
};

static bool is_reproduced_by_other(const struct analysis *analysis, size_t case_index,
                                   const struct candidate *excluded)
{
    for (size_t i = 0; i < analysis_get_candidate_count(analysis); i++) {
        const struct candidate *candidate = analysis_get_candidate(analysis, i);
        if (candidate != excluded && !candidate->is_disproved &&
            candidate->effects[case_index] == EFFECT_REPRODUCES)
            return true;
    }
    return false;
}

/* Among hundreds of mutations, one may reproduce an image by chance. So it must also account for
 * half of the otherwise unexplained cases that it changes. */
bool candidate_is_credible(const struct analysis *analysis, const struct candidate *candidate)
{
    size_t unexplained_count = 0;
    if (candidate->is_disproved || candidate->hypothesis.mutation.kind == MUTATION_NONE)
        return !candidate->is_disproved;
    for (size_t i = 0; i < analysis->case_count; i++)
        unexplained_count += candidate->effects[i] == EFFECT_DIFFERS &&
                             !analysis->cases[i].evidence->diagnosis.blank &&
                             !is_reproduced_by_other(analysis, i, candidate);
    return unexplained_count <= candidate_count_effects(analysis, candidate, EFFECT_REPRODUCES) +
                                    candidate_count_effects(analysis, candidate, EFFECT_IMPROVES);
}

static void add_generalizations(struct search *search, struct mutation mutation)
{
    const struct parameter *parameter =
        &search->context.table->parameters[mutation.parameter_index];
    const struct mutation general[] = {
        {MUTATION_CONSTANT, mutation.parameter_index, 0, mutation.operand},
        {MUTATION_EXCHANGE, mutation.parameter_index, min_u32(mutation.value, mutation.operand),
         max_u32(mutation.value, mutation.operand)},
    };
    /* For a flag, the constant is the replacement. For a number, it is a general mutation. */
    const size_t first = field_get_width(parameter->field) == 1 || parameter->value_names == NULL;
    if (mutation.kind == MUTATION_REPLACE && parameter->description->kind == REGISTER_STATE)
        buffer_append(&search->mutations, general + first,
                      (COUNT_OF(general) - first) * sizeof *general);
}

static enum goldpipe_status confirm_mutation(struct search *search,
                                             const struct hypothesis *hypothesis)
{
    struct candidate *candidate;
    TRY(analysis_add_candidate(search->analysis, hypothesis,
                               get_system_index(search->context.evidence), &candidate));
    candidate->effects[search->case_index] = EFFECT_REPRODUCES;
    TRY(analysis_test_failing_cases(search->analysis, candidate));
    search->is_confirmed |= candidate_is_credible(search->analysis, candidate);
    return GOLDPIPE_OK;
}

/* 0..1: how closely the pixels that a mutation changes coincide with the wrong ones. */
static float get_dependence(const struct trial *trial, uint32_t wrong_count)
{
    const float changed = (float)trial->changed_count;
    if (trial->changed_count == 0)
        return 0;
    return changed * changed / ((float)wrong_count * (changed + (float)trial->broken_count));
}

/* Also corrects the feature's weight in the case, by the pixels that depend on it. */
static enum goldpipe_status try_suspect(struct search *search, uint32_t feature)
{
    const struct case_evidence *evidence = search->context.evidence;
    const uint32_t parameter_index = feature / VALUES_PER_PARAMETER;
    float max_dependence = -1;

    search->mutations.size = 0;
    mutations_add_replacements(&search->mutations, search->context.table, feature);
    const size_t replacement_count = BUFFER_COUNT(&search->mutations, struct mutation);
    if (!search->is_parameter_tried[parameter_index])
        mutations_add_general(&search->mutations, search->context.table, parameter_index);
    search->is_parameter_tried[parameter_index] = true;

    for (size_t i = 0; i < BUFFER_COUNT(&search->mutations, struct mutation) &&
                       trial_has_budget(&search->context);
         i++) {
        const struct hypothesis hypothesis = {.mutation =
                                                  ((struct mutation *)search->mutations.data)[i]};
        struct trial trial;
        TRY(trial_run(&search->context, &hypothesis, &trial));
        const float dependence = get_dependence(&trial, evidence->wrong_count);
        if (trial.effect != EFFECT_UNKNOWN && (i < replacement_count || replacement_count == 0) &&
            dependence > max_dependence)
            max_dependence = dependence;
        if (trial.fixed_count > evidence->wrong_count / 16)
            add_generalizations(search, hypothesis.mutation);
        if (trial.effect == EFFECT_REPRODUCES)
            TRY(confirm_mutation(search, &hypothesis));
    }
    struct weighted_feature *weighted = evidence_find_feature(evidence, feature);
    if (max_dependence >= 0)
        weighted->weight =
            max_dependence > 0 ? (2 * weighted->weight + max_dependence) / 3 : weighted->weight / 8;
    return search->mutations.failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

/* After a confirmation, suspects with similar scores are still tried: one may explain more cases.
 */
static enum goldpipe_status try_suspects(struct search *search, const struct buffer *ranking)
{
    const struct suspect *suspects = ranking->data;
    size_t count = BUFFER_COUNT(ranking, struct suspect);
    float min_score = 0;

    if (search->analysis->passing_counts[get_system_index(search->context.evidence)] >=
            MAX_RANKED_SUSPECTS &&
        count > MAX_RANKED_SUSPECTS && search->open_count > FEW_CASES_COUNT)
        count = MAX_RANKED_SUSPECTS;
    for (size_t i = 0; i < count && suspects[i].score >= min_score; i++) {
        const bool was_confirmed = search->is_confirmed;
        TRY(try_suspect(search, suspects[i].feature));
        if (search->is_confirmed && !was_confirmed)
            min_score = suspects[i].score / 2;
    }
    return ranking->failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

static enum goldpipe_status search_case(struct analysis *analysis, size_t case_index,
                                        size_t open_count, bool *is_confirmed)
{
    struct search search = {analysis, case_index, open_count};
    struct buffer ranking = {0};

    analysis->states[case_index].is_searched = true;
    analysis_rank_case(analysis, case_index, &ranking);
    enum goldpipe_status status = analysis_open_case(analysis, case_index, true, &search.context);
    if (status == GOLDPIPE_OK && search.context.scene != NULL)
        status = try_suspects(&search, &ranking);
    analysis_close_case(analysis, case_index, &search.context);
    buffer_free(&search.mutations);
    buffer_free(&ranking);
    *is_confirmed = search.is_confirmed;
    return status;
}

/* Opens the failing cases that have not been explained or searched. Returns their number. */
static size_t open_unexplained_cases(struct analysis *analysis)
{
    size_t open_count = 0;
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct case_evidence *evidence = analysis->cases[i].evidence;
        analysis->states[i].is_open =
            !evidence->passed && evidence->has_features && !analysis->states[i].is_searched;
    }
    for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++) {
        const struct candidate *candidate = analysis_get_candidate(analysis, k);
        if (!candidate_is_credible(analysis, candidate) ||
            (layout_is_shifted(candidate->hypothesis.layout) &&
             candidate_count_effects(analysis, candidate, EFFECT_REPRODUCES) < MIN_SHIFTED_COUNT))
            continue;
        for (size_t i = 0; i < analysis->case_count; i++)
            analysis->states[i].is_open &= candidate->effects[i] != EFFECT_REPRODUCES;
    }
    for (size_t i = 0; i < analysis->case_count; i++)
        open_count += analysis->states[i].is_open;
    return open_count;
}

/* Prefers a case in which the suspect has a high weight and few other features. */
static size_t select_case(const struct analysis *analysis, struct suspect suspect)
{
    size_t best_index = NO_CASE;
    float best_score = 0;
    for (size_t i = 0; i < analysis->case_count; i++) {
        const float score = analysis_get_weight(analysis, i, suspect) /
                            (float)(analysis->cases[i].evidence->features.size + 1);
        if (score > best_score) {
            best_score = score;
            best_index = i;
        }
    }
    return best_index;
}

enum goldpipe_status analysis_search_mutations(struct analysis *analysis)
{
    size_t open_count = open_unexplained_cases(analysis);
    if (open_count > 0)
        TRY(analysis_count_passing_features(analysis));

    for (uint32_t failed_count = 0; open_count > 0 && failed_count < MAX_SEARCH_COUNT;) {
        const struct suspect suspect = analysis_rank_features(analysis, false);
        struct feature_statistics *statistics =
            &analysis->statistics[suspect.system_index][suspect.feature];
        const size_t case_index = select_case(analysis, suspect);
        bool is_confirmed = false;
        if (case_index == NO_CASE)
            break;

        analysis->callbacks->report_progress(analysis->callbacks->user, open_count);
        TRY(search_case(analysis, case_index, open_count, &is_confirmed));
        failed_count += !is_confirmed;
        if (!is_confirmed && ++statistics->failed_search_count >= MAX_FAILED_SEARCHES_PER_FEATURE) {
            for (size_t i = 0; i < analysis->case_count; i++)
                analysis->states[i].is_searched |= analysis_get_weight(analysis, i, suspect) > 0;
        }
        open_count = open_unexplained_cases(analysis);
    }
    return GOLDPIPE_OK;
}
