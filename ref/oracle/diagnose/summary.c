/* The one-line texts of faults. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/diagnose/analysis.h"

static void add_layout_text(struct buffer *out, struct image_layout layout)
{
    if (layout_is_shifted(layout))
        buffer_printf(out,
                      "the image is shifted by (%" PRId32 ", %" PRId32
                      ") pixels, right and down: check GXSetViewport or gSPViewport, and the "
                      "read-back's origin",
                      layout.shift_x, layout.shift_y);
    if (layout.flipped)
        text_add(out, "the image is flipped upside down");
    if (layout.red_blue_swapped)
        text_add(out, layout.flipped ? ", with red and blue swapped"
                                     : "the image has red and blue swapped (BGRA)");
}

static void add_rules_text(struct buffer *out, const struct goldpipe_rule_set *toggled,
                           enum goldpipe_profile profile)
{
    const struct goldpipe_rule *rule = NULL;
    size_t count = 0;
    for (size_t rule_index = 0; rule_index < RULE_COUNT; rule_index++) {
        if (goldpipe_rule_set_has(toggled, rule_index)) {
            rule = goldpipe_rule_at(rule_index);
            count++;
        }
    }
    if (count != 1) {
        buffer_printf(out, "drawn as under --profile %s",
                      goldpipe_profile_name(profile == GOLDPIPE_HARDWARE ? GOLDPIPE_DOCUMENTED
                                                                         : GOLDPIPE_HARDWARE));
        return;
    }
    const bool was_on = rule->kind == GOLDPIPE_PROFILE_RULE && profile == GOLDPIPE_DOCUMENTED;
    buffer_printf(out, "%s: %s", rule->name, was_on ? rule->when_off : rule->when_on);
}

void hypothesis_add_text(struct buffer *out, const struct analysis *analysis,
                         const struct candidate *candidate, enum goldpipe_profile profile)
{
    const struct hypothesis *hypothesis = &candidate->hypothesis;
    if (hypothesis->mutation.kind != MUTATION_NONE) {
        text_add(out, "drawn as if ");
        mutation_add_text(out, &analysis->tables[candidate->system_index], &hypothesis->mutation);
    } else if (!layout_is_identity(hypothesis->layout)) {
        add_layout_text(out, hypothesis->layout);
    } else {
        add_rules_text(out, &hypothesis->toggled, profile);
    }
}

/* Whether `other` is a credible mutation that reproduces every case that `candidate` does. */
static bool is_equivalent(const struct analysis *analysis, const struct candidate *candidate,
                          const struct candidate *other)
{
    if (other == candidate || other->hypothesis.mutation.kind == MUTATION_NONE)
        return false;
    for (size_t i = 0; i < analysis->case_count; i++) {
        if (candidate->effects[i] == EFFECT_REPRODUCES && other->effects[i] != EFFECT_REPRODUCES)
            return false;
    }
    return candidate_is_credible(analysis, other);
}

void mutation_add_alternatives(struct buffer *out, const struct analysis *analysis,
                               const struct candidate *candidate)
{
    const struct parameter_table *table = &analysis->tables[candidate->system_index];
    const struct mutation *mutation = &candidate->hypothesis.mutation;
    const struct parameter *parameter = &table->parameters[mutation->parameter_index];
    const struct mutation *other_field = NULL;

    for (size_t k = 0; k < analysis_get_candidate_count(analysis); k++) {
        const struct candidate *equivalent = analysis_get_candidate(analysis, k);
        const struct mutation *other = &equivalent->hypothesis.mutation;
        if (!is_equivalent(analysis, candidate, equivalent))
            continue;
        const struct parameter *other_parameter = &table->parameters[other->parameter_index];
        if (other_parameter == parameter && mutation->kind == MUTATION_REPLACE &&
            other->kind == MUTATION_REPLACE && other->value == mutation->value) {
            text_add(out, ALTERNATIVE_SEPARATOR);
            parameter_add_value(out, parameter, other->operand);
        } else if (other_field == NULL &&
                   (other_parameter->register_index != parameter->register_index ||
                    (other_parameter->field_mask & parameter->field_mask) == 0)) {
            other_field = other;
        }
    }
    if (other_field != NULL) {
        text_add(out, ALTERNATIVE_SEPARATOR "as if ");
        mutation_add_text(out, table, other_field);
    }
}

void strings_add_buffer(struct strings *list, struct buffer *text)
{
    if (text->failed)
        strings_add_owned(list, NULL);
    else if (!strings_contain(list, buffer_get_text(text)))
        strings_add(list, buffer_get_text(text));
    buffer_free(text);
}

void finding_add_fault(struct finding *finding, struct buffer *text)
{
    if (text->size > MAX_SUMMARY_LENGTH && !text->failed)
        memcpy((char *)text->data + MAX_SUMMARY_LENGTH - 3, "...", sizeof "...");
    strings_add_buffer(&finding->faults, text);
}
