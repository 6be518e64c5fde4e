#include "oracle/results/findings.h"

#include <inttypes.h>

#include "oracle/diagnose/faults.h"

static void add_rule(struct buffer *out, size_t rule_index, enum goldpipe_profile profile)
{
    const struct goldpipe_rule *rule = goldpipe_rule_at(rule_index);
    const bool was_on = rule->kind == GOLDPIPE_PROFILE_RULE && profile == GOLDPIPE_DOCUMENTED;
    buffer_printf(out, "%s%s\n  image:    %s\n  expected: %s\n  evidence%s: %s\n", rule->name,
                  rule->kind == GOLDPIPE_DISPUTED ? " (disputed)" : "",
                  was_on ? rule->when_off : rule->when_on, was_on ? rule->when_on : rule->when_off,
                  was_on ? ", which favors the image" : "", rule->evidence);
}

static void add_cause(const struct goldpipe_diagnosis *diagnosis, enum goldpipe_profile profile,
                      uint32_t index, struct result *result)
{
    const struct goldpipe_cause *cause = &diagnosis->causes[index];
    struct buffer *out = &result->texts[TEXT_DIAGNOSIS];
    struct buffer names = {0};

    text_add(out, index == 0 ? "The image is reproduced by " : "It is equally reproduced by ");
    for (uint32_t i = 0; i < cause->row_count; i++) {
        text_add(out, i > 0 ? "together with " : "");
        add_rule(out, cause->rows[i], profile);
        buffer_printf(&names, "%s%s", i > 0 ? "+" : "", goldpipe_rule_at(cause->rows[i])->name);
    }
    if (index == 0 && !diagnosis->blank && !diagnosis->flipped && !diagnosis->red_blue_swapped)
        text_add(&result->texts[TEXT_FAILS_AS], buffer_get_text(&names));
    strings_add(&result->causes, buffer_get_text(&names));
    out->failed |= names.failed;
    buffer_free(&names);
}

void result_add_diagnosis(struct result *result, const struct goldpipe_diagnosis *diagnosis,
                          enum goldpipe_profile profile)
{
    struct buffer *out = &result->texts[TEXT_DIAGNOSIS];

    if (diagnosis->blank) {
        text_add(out, "The image has a single color: check first that anything was drawn.\n");
        strings_add(&result->causes, "blank");
    }
    if (diagnosis->flipped) {
        text_add(out, "The image would pass flipped upside down: see --bottom-up.\n");
        strings_add(&result->causes, "flipped");
    }
    if (diagnosis->red_blue_swapped) {
        buffer_printf(out, "%s with red and blue swapped: is it BGRA?\n",
                      diagnosis->flipped ? "It must also be read" : "The image would pass");
        strings_add(&result->causes, "red-blue-swapped");
    }
    if (diagnosis->other_profile) {
        buffer_printf(out, "The image would pass under --profile %s.\n",
                      goldpipe_profile_name(profile == GOLDPIPE_HARDWARE ? GOLDPIPE_DOCUMENTED
                                                                         : GOLDPIPE_HARDWARE));
        strings_add(&result->causes, "other-profile");
    }
    for (uint32_t i = 0; i < diagnosis->cause_count; i++)
        add_cause(diagnosis, profile, i, result);
    if (strings_get_count(&result->causes) > 0 || result->is_confirmed)
        return;

    text_add(out, "No known deviation reproduces the image.\n");
    if (diagnosis->hint_pixels > 0) {
        buffer_printf(out, "%" PRIu32 " of the wrong pixels would be right under ",
                      diagnosis->hint_pixels);
        add_rule(out, diagnosis->hint_row, profile);
    }
}

static void add_lines(struct buffer *out, const struct strings *list, const char *first_prefix,
                      const char *prefix)
{
    for (size_t i = 0; i < strings_get_count(list); i++)
        buffer_printf(out, "%s%s.\n", i == 0 ? first_prefix : prefix, strings_get(list, i));
}

static void add_draws(const struct case_evidence *evidence, struct result *result)
{
    struct buffer *out = &result->texts[TEXT_DIAGNOSIS];
    for (uint32_t i = 0; i < evidence->draws.count; i++) {
        const struct result_draw draw = {evidence->draws.draws[i], evidence->draw_wrong_counts[i]};
        buffer_append(&result->draws, &draw, sizeof draw);
        buffer_printf(out, "%s%" PRIu32 " (%" PRIu32 ")%s",
                      i == 0 ? "Draws in the wrong pixels: " : ", ", draw.number, draw.wrong_count,
                      i + 1 == evidence->draws.count ? ".\n" : "");
    }
}

/* Moves the lists of the finding. The diagnosis precedes any text that the result has. */
static void store_finding(struct run_case *run_case, struct result *result)
{
    struct finding *finding = &run_case->finding;
    struct buffer *out = &result->texts[TEXT_DIAGNOSIS];
    struct buffer note = *out;

    *out = (struct buffer){.failed = note.failed};
    result->is_confirmed = finding->is_confirmed;
    if (layout_is_shifted(finding->layout)) {
        buffer_printf(out, "The image is shifted by (%" PRId32 ", %" PRId32 ") pixels.\n",
                      finding->layout.shift_x, finding->layout.shift_y);
        strings_add(&result->causes, "shifted");
    }
    add_lines(out, &finding->mutations, "The image is ", "It is equally ");
    result_add_diagnosis(result, &finding->diagnosis, run_case->evidence->options.profile);
    if (!finding->is_confirmed && strings_get_count(&finding->suspects) == 0)
        add_lines(out, &finding->faults, "Most wrong pixels are explained by: ", "Also by: ");
    add_lines(out, &finding->suspects, "Suspect, not confirmed: ", "Suspect, not confirmed: ");
    add_draws(run_case->evidence, result);
    text_add(out, buffer_get_text(&note));
    buffer_free(&note);

    result->lists[LIST_FAULTS] = finding->faults;
    result->lists[LIST_MUTATIONS] = finding->mutations;
    result->lists[LIST_SUSPECTS] = finding->suspects;
    *finding = (struct finding){0};
}

struct run_adapter {
    const struct diagnosis_callbacks *callbacks;
    struct buffer results; /* struct result *, for each run_case */
};

static enum goldpipe_status open_scene(void *user, size_t case_index, struct goldpipe_scene **scene)
{
    const struct run_adapter *adapter = user;
    return adapter->callbacks->open_scene(
        adapter->callbacks->user, ((struct result **)adapter->results.data)[case_index], scene);
}

static void report_progress(void *user, size_t remaining_count)
{
    const struct run_adapter *adapter = user;
    adapter->callbacks->report_progress(adapter->callbacks->user, remaining_count);
}

enum goldpipe_status results_diagnose(struct results *results, struct logger *logger,
                                      const struct diagnosis_callbacks *callbacks)
{
    struct run_adapter adapter = {callbacks};
    struct buffer cases = {0};
    bool has_failure = false;

    for (size_t i = 0; i < results_get_count(results); i++) {
        struct result *result = results_get(results, i);
        if (result->evidence == NULL)
            continue;
        has_failure |= !result->evidence->passed;
        buffer_append(&cases, &(struct run_case){result->evidence}, sizeof(struct run_case));
        buffer_append(&adapter.results, &result, sizeof(struct result *));
    }
    const size_t count = BUFFER_COUNT(&cases, struct run_case);
    bool failed = cases.failed || adapter.results.failed;
    if (has_failure && !failed)
        failed = find_faults(cases.data, count,
                             &(struct run_callbacks){open_scene, report_progress, &adapter}) !=
                 GOLDPIPE_OK;

    for (size_t i = 0; i < count; i++) {
        struct run_case *run_case = (struct run_case *)cases.data + i;
        if (!failed) {
            struct result *result = ((struct result **)adapter.results.data)[i];
            if (!result->evidence->passed)
                store_finding(run_case, result);
            evidence_destroy(result->evidence);
            result->evidence = NULL;
            failed = result_is_out_of_memory(result);
        }
        finding_free(&run_case->finding);
    }
    buffer_free(&cases);
    buffer_free(&adapter.results);
    return failed ? log_no_memory(logger) : GOLDPIPE_OK;
}
