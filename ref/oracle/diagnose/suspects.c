/* Spectrum-based fault localization over the cases of a run. */
#include <stdlib.h>

#include "oracle/diagnose/analysis.h"
#include "oracle/diagnose/spectrum.h"

enum goldpipe_status analysis_count_passing_features(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct case_evidence *evidence = analysis->cases[i].evidence;
        struct trial_context context;
        if (!evidence->passed)
            continue;
        enum goldpipe_status status = analysis_open_case(analysis, i, false, &context);
        if (status == GOLDPIPE_OK && context.scene != NULL)
            status = spectrum_collect(&context);
        analysis_close_case(analysis, i, &context);
        TRY(status);

        const struct weighted_feature *features = evidence->features.data;
        for (size_t k = 0; k < BUFFER_COUNT(&evidence->features, struct weighted_feature); k++)
            analysis->statistics[get_system_index(evidence)][features[k].feature].passing_count++;
    }
    return GOLDPIPE_OK;
}

/* Breaks ties: a particular value ranks above "any but 0", which ranks above 0, the usual default;
 * and a field that the SDK names ranks above one that it does not. */
static float get_prior(const struct parameter_table *table, uint32_t feature)
{
    const struct parameter *parameter = &table->parameters[feature / VALUES_PER_PARAMETER];
    const uint32_t value = feature % VALUES_PER_PARAMETER;
    const float nonzero_prior = value == NONZERO_VALUE ? 0.96F : 1;
    return (value == 0 ? 0.9F : nonzero_prior) * (parameter->label != NULL ? 1 : 0.98F);
}

/* The weighted number of failing cases, times the square of the precision. */
static struct suspect score_feature(const struct analysis *analysis, uint32_t system_index,
                                    uint32_t feature)
{
    const struct feature_statistics *statistics = &analysis->statistics[system_index][feature];
    struct suspect suspect = {system_index, feature};

    if (statistics->open_count > 0) {
        const float precision = (float)statistics->open_count /
                                (float)(statistics->open_count + statistics->passing_count);
        suspect.score = statistics->weight_sum * precision * precision *
                        get_prior(&analysis->tables[system_index], feature);
    }
    return suspect;
}

static void count_open_features(struct analysis *analysis)
{
    for (uint32_t system_index = 0; system_index < SYSTEM_COUNT; system_index++) {
        for (size_t feature = 0; feature < FEATURE_COUNT; feature++) {
            analysis->statistics[system_index][feature].open_count = 0;
            analysis->statistics[system_index][feature].weight_sum = 0;
        }
    }
    for (size_t i = 0; i < analysis->case_count; i++) {
        const struct case_evidence *evidence = analysis->cases[i].evidence;
        const struct weighted_feature *features = evidence->features.data;
        struct feature_statistics *statistics = analysis->statistics[get_system_index(evidence)];
        if (!analysis->states[i].is_open)
            continue;
        for (size_t k = 0; k < BUFFER_COUNT(&evidence->features, struct weighted_feature); k++) {
            statistics[features[k].feature].open_count++;
            statistics[features[k].feature].weight_sum += features[k].weight;
        }
    }
}

bool is_suspect_supported(const struct analysis *analysis, struct suspect suspect)
{
    const struct feature_statistics *counts =
        &analysis->statistics[suspect.system_index][suspect.feature];
    const size_t passing_count = counts->passing_count;
    const size_t total_count = analysis->passing_counts[suspect.system_index];

    if (counts->open_count > passing_count)
        return 2 * passing_count <= total_count;
    return passing_count <= 8 * (size_t)counts->open_count && 32 * passing_count <= total_count;
}

struct suspect analysis_rank_features(struct analysis *analysis, bool requires_support)
{
    struct suspect best = {0};

    count_open_features(analysis);
    for (uint32_t system_index = 0; system_index < SYSTEM_COUNT; system_index++) {
        for (uint32_t feature = 0; feature < FEATURE_COUNT; feature++) {
            const struct suspect suspect = score_feature(analysis, system_index, feature);
            if (suspect.score > best.score &&
                (!requires_support || is_suspect_supported(analysis, suspect)))
                best = suspect;
        }
    }
    return best;
}

/* The feature breaks ties, because qsort is not stable. */
static int compare_suspects(const void *first, const void *second)
{
    const struct suspect *a = first;
    const struct suspect *b = second;

    if (a->score > b->score || a->score < b->score)
        return a->score > b->score ? -1 : 1;
    return (a->feature > b->feature) - (a->feature < b->feature);
}

void analysis_rank_case(const struct analysis *analysis, size_t case_index, struct buffer *suspects)
{
    const struct case_evidence *evidence = analysis->cases[case_index].evidence;
    const struct weighted_feature *features = evidence->features.data;

    for (size_t k = 0; k < BUFFER_COUNT(&evidence->features, struct weighted_feature); k++) {
        struct suspect suspect =
            score_feature(analysis, get_system_index(evidence), features[k].feature);
        suspect.score *= features[k].weight;
        buffer_append(suspects, &suspect, sizeof suspect);
    }
    if (suspects->size > 0)
        qsort(suspects->data, BUFFER_COUNT(suspects, struct suspect), sizeof(struct suspect),
              compare_suspects);
}

float analysis_get_weight(const struct analysis *analysis, size_t case_index,
                          struct suspect suspect)
{
    const struct case_evidence *evidence = analysis->cases[case_index].evidence;
    if (!analysis->states[case_index].is_open || get_system_index(evidence) != suspect.system_index)
        return 0;
    const struct weighted_feature *feature = evidence_find_feature(evidence, suspect.feature);
    return feature != NULL ? feature->weight : 0;
}
