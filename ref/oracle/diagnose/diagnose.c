/* A beam search over sets of toggled rules. It renders the scene under each set and compares the
 * image with the result. Only rules that the scene consulted are tried: first one at a time, then
 * added to the best sets, until a set of the current size reproduces the image or the budget is
 * spent. */
#include "oracle/diagnose/diagnose.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/diagnose/spectrum.h"

/* By set size: how many sets are extended by another rule. Two deviations can mask each other, so
 * nearly every effective single rule is extended. */
static const size_t beam_widths[GOLDPIPE_MAX_CAUSE_ROWS] = {1, 16, 4, 2};

struct candidate {
    struct goldpipe_rule_set toggled;
    struct trial trial;
};

struct search {
    struct trial_context *context;
    struct buffer round; /* struct candidate: the sets of one size */
};

static bool is_in_round(const struct search *search, const struct goldpipe_rule_set *toggled)
{
    const struct candidate *round = search->round.data;
    for (size_t i = 0; i < BUFFER_COUNT(&search->round, struct candidate); i++) {
        if (memcmp(&round[i].toggled, toggled, sizeof *toggled) == 0)
            return true;
    }
    return false;
}

/* Adds to the round each set of `parent` plus one rule that changes the image. */
static enum goldpipe_status extend_candidate(struct search *search, const struct candidate *parent)
{
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        struct candidate child = {.toggled = parent->toggled};
        goldpipe_rule_set_add(&child.toggled, rule_index);
        if (!goldpipe_rule_set_has(&parent->trial.consulted, rule_index) ||
            goldpipe_rule_set_has(&parent->toggled, rule_index) ||
            is_in_round(search, &child.toggled) || !trial_has_budget(search->context))
            continue;
        TRY(trial_run(search->context, &(struct hypothesis){child.toggled}, &child.trial));
        if (child.trial.effect >= EFFECT_DIFFERS && child.trial.checksum != 0 &&
            child.trial.checksum != parent->trial.checksum)
            buffer_append(&search->round, &child, sizeof child);
    }
    return search->round.failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

static struct goldpipe_cause create_cause(const struct candidate *candidate)
{
    struct goldpipe_cause cause = {0};
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        if (goldpipe_rule_set_has(&candidate->toggled, rule_index))
            cause.rows[cause.row_count++] = rule_index;
    }
    return cause;
}

static void record_round(const struct search *search, struct goldpipe_diagnosis *diagnosis)
{
    const struct candidate *round = search->round.data;
    for (size_t i = 0; i < BUFFER_COUNT(&search->round, struct candidate); i++) {
        const struct goldpipe_cause cause = create_cause(&round[i]);
        if (round[i].trial.effect == EFFECT_REPRODUCES &&
            diagnosis->cause_count < GOLDPIPE_MAX_CAUSES)
            diagnosis->causes[diagnosis->cause_count++] = cause;
        if (cause.row_count == 1 && round[i].trial.effect == EFFECT_IMPROVES &&
            round[i].trial.fixed_count > diagnosis->hint_pixels) {
            diagnosis->hint_row = cause.rows[0];
            diagnosis->hint_pixels = round[i].trial.fixed_count;
        }
    }
    if (diagnosis->cause_count > 0)
        diagnosis->hint_pixels = 0;
}

/* Ascending by error. The rule set breaks ties, because qsort is not stable. */
static int compare_candidates(const void *first, const void *second)
{
    const struct candidate *a = first;
    const struct candidate *b = second;

    if (a->trial.error != b->trial.error)
        return a->trial.error < b->trial.error ? -1 : 1;
    for (size_t word = COUNT_OF(a->toggled.bits); word-- > 0;) {
        if (a->toggled.bits[word] != b->toggled.bits[word])
            return a->toggled.bits[word] < b->toggled.bits[word] ? -1 : 1;
    }
    return 0;
}

/* Replaces the round by the extensions of its `beam_width` best sets. */
static enum goldpipe_status run_next_round(struct search *search, size_t beam_width)
{
    struct buffer parents = search->round;
    struct candidate *parent = parents.data;
    const size_t count = BUFFER_COUNT(&parents, struct candidate);
    enum goldpipe_status status = GOLDPIPE_OK;

    search->round = (struct buffer){0};
    if (count > 0)
        qsort(parent, count, sizeof *parent, compare_candidates);
    for (size_t i = 0; i < count && i < beam_width && status == GOLDPIPE_OK; i++)
        status = extend_candidate(search, &parent[i]);
    buffer_free(&parents);
    return status;
}

static enum goldpipe_status search_rule_sets(struct search *search,
                                             const struct candidate *reference,
                                             struct goldpipe_diagnosis *diagnosis)
{
    buffer_append(&search->round, reference, sizeof *reference);
    if (search->round.failed)
        return GOLDPIPE_NO_MEMORY;
    for (size_t size = 0; size < COUNT_OF(beam_widths) && diagnosis->cause_count == 0; size++) {
        TRY(run_next_round(search, beam_widths[size]));
        record_round(search, diagnosis);
    }
    return GOLDPIPE_OK;
}

struct goldpipe_rule_set get_profile_difference(void)
{
    const struct goldpipe_rule_set none = {0};
    const struct goldpipe_rule_set documented = get_active_rules(GOLDPIPE_DOCUMENTED, &none);
    struct goldpipe_rule_set difference = get_active_rules(GOLDPIPE_HARDWARE, &none);

    for (size_t word = 0; word < COUNT_OF(difference.bits); word++)
        difference.bits[word] ^= documented.bits[word];
    return difference;
}

static enum goldpipe_status search_rules(struct trial_context *context)
{
    struct case_evidence *evidence = context->evidence;
    const struct hypothesis other_profile = {get_profile_difference()};
    struct candidate reference = {.trial = {.checksum = evidence->checksum}};
    struct search search = {context};
    struct trial trial = {0};
    bool depends_on_profile = false;

    TRY(spectrum_collect(context));
    TRY(trial_prepare_probe(context));
    reference.trial.consulted =
        evidence->has_probe ? evidence->probe_consulted : evidence->consulted;
    for (size_t word = 0; word < COUNT_OF(evidence->consulted.bits); word++)
        depends_on_profile |=
            (evidence->consulted.bits[word] & other_profile.toggled.bits[word]) != 0;
    if (depends_on_profile)
        TRY(trial_run(context, &other_profile, &trial));
    evidence->diagnosis.other_profile = trial.effect == EFFECT_REPRODUCES;

    const enum goldpipe_status status = search_rule_sets(&search, &reference, &evidence->diagnosis);
    buffer_free(&search.round);
    return status;
}

enum goldpipe_status diagnose_image(struct tolerance_bounds *bounds,
                                    const struct goldpipe_image *annotated,
                                    const struct comparison *failed, struct case_evidence *evidence)
{
    struct goldpipe_diagnosis *diagnosis = &evidence->diagnosis;
    struct parameter_table table;
    struct trial_context context = {evidence, bounds->config.scene, &table, *annotated};

    TRY(layout_find(bounds, annotated, failed, &evidence->layout));
    diagnosis->flipped = evidence->layout.flipped;
    diagnosis->red_blue_swapped = evidence->layout.red_blue_swapped;
    parameter_table_init(&table, evidence->system);
    return search_rules(&context) == GOLDPIPE_OK ? GOLDPIPE_OK : env_no_memory(&bounds->env);
}
