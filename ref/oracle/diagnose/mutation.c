#include "oracle/diagnose/mutation.h"

#include <string.h>

#include "oracle/io/text.h"

static uint64_t write_field(const struct field *field, uint64_t word, uint32_t value)
{
    const uint64_t mask = field_get_mask(field);
    return (word & ~mask) | ((uint64_t)value << field->low & mask);
}

/* `source` is the value that COPY, SWAP and SIBLING take. */
static uint32_t mutate_value(const struct mutation *mutation, uint32_t value, uint32_t source)
{
    switch (mutation->kind) {
    case MUTATION_EXCHANGE:
        if (value == mutation->operand)
            return mutation->value;
        return value == mutation->value ? mutation->operand : value;
    case MUTATION_REPLACE:
        return value == mutation->value ? mutation->operand : value;
    case MUTATION_CONSTANT:
        return mutation->operand;
    case MUTATION_INCREMENT:
        return value + 1;
    case MUTATION_DECREMENT:
        return value - (value > 0);
    case MUTATION_DOUBLE:
        return 2 * value;
    case MUTATION_HALVE:
        return value / 2;
    case MUTATION_NEGATE:
        return 0 - value;
    default:
        return source;
    }
}

uint64_t mutation_apply(const struct parameter_table *table, const struct mutation *mutation,
                        uint64_t word, uint64_t live_mask, uint64_t sibling_word)
{
    const struct parameter *parameter = &table->parameters[mutation->parameter_index];
    const bool has_other = mutation->kind == MUTATION_COPY || mutation->kind == MUTATION_SWAP;
    const struct field *other = has_other ? table->parameters[mutation->operand].field : NULL;
    uint64_t mutated = word;

    for (uint64_t mask = parameter->field_mask; mask != 0; mask &= mask - 1) {
        const struct field *field = &parameter->description->fields[__builtin_ctzll(mask)];
        const uint32_t value = field_read(field, word);
        const uint32_t source =
            other != NULL ? field_read(other, word) : field_read(field, sibling_word);
        if ((field_get_mask(field) & live_mask) != 0)
            mutated = write_field(field, mutated, mutate_value(mutation, value, source));
        if (other != NULL && mutation->kind == MUTATION_SWAP)
            mutated = write_field(other, mutated, value);
    }
    return mutated;
}

static void add_mutation(struct buffer *mutations, struct mutation mutation)
{
    buffer_append(mutations, &mutation, sizeof mutation);
}

/* A number is replaced by 0 and its neighbors; a named value by every other name. */
static bool is_replacement(const struct parameter *parameter, uint32_t value, uint32_t other)
{
    if (parameter->description->kind == REGISTER_COMMAND)
        return other == 0;
    if (parameter->value_names == NULL)
        return other == 0 || other + 1 == value || other == value + 1;
    return parameter_get_canonical_value(parameter, other) == other &&
           parameter_get_canonical_value(parameter, value) != other;
}

void mutations_add_replacements(struct buffer *mutations, const struct parameter_table *table,
                                uint32_t feature)
{
    const uint32_t index = feature / VALUES_PER_PARAMETER;
    const uint32_t value = feature % VALUES_PER_PARAMETER;
    const struct parameter *parameter = &table->parameters[index];

    if (value == NONZERO_VALUE || parameter->description->kind == REGISTER_RELATION)
        return;
    for (uint32_t other = 0; other < NAMED_VALUE_COUNT; other++) {
        if (other != value && bit(parameter->value_mask, (int)other) &&
            is_replacement(parameter, value, other))
            add_mutation(mutations, (struct mutation){MUTATION_REPLACE, index, value, other});
    }
}

/* Siblings have the same encoding. Flags are siblings only if their names differ in the last
 * character alone, as clamp_s and clamp_t do. */
static bool are_siblings(const struct parameter *a, const struct parameter *b)
{
    const char *a_names = a->field->value_names;
    const char *b_names = b->field->value_names;
    const size_t length = strlen(a->field->name);

    if (!parameter_has_one_field(a) || !parameter_has_one_field(b) || a->field == b->field ||
        field_get_width(a->field) != field_get_width(b->field))
        return false;
    if (field_get_width(a->field) == 1)
        return strlen(b->field->name) == length &&
               memcmp(a->field->name, b->field->name, length - 1) == 0;
    if (a_names == NULL || b_names == NULL)
        return a_names == b_names;
    return strncmp(a_names, b_names, strcspn(a_names, " ") + 1) == 0;
}

void mutations_add_general(struct buffer *mutations, const struct parameter_table *table,
                           uint32_t parameter_index)
{
    const struct parameter *parameter = &table->parameters[parameter_index];
    const uint32_t width = field_get_width(parameter->field);

    if (parameter->description->kind != REGISTER_STATE)
        return;
    if (width > 1)
        add_mutation(mutations, (struct mutation){MUTATION_CONSTANT, parameter_index});
    if (parameter->description->sibling != NULL)
        add_mutation(mutations, (struct mutation){MUTATION_SIBLING, parameter_index});
    for (uint32_t other = table->first_index[parameter->register_index];
         other < table->first_index[parameter->register_index + 1]; other++) {
        if (!are_siblings(parameter, &table->parameters[other]))
            continue;
        add_mutation(mutations, (struct mutation){MUTATION_COPY, parameter_index, 0, other});
        add_mutation(mutations, (struct mutation){MUTATION_SWAP, min_u32(parameter_index, other), 0,
                                                  max_u32(parameter_index, other)});
    }
    if (parameter->value_names == NULL && !parameter->field->is_signed)
        add_mutation(mutations, (struct mutation){MUTATION_CONSTANT, parameter_index, 0,
                                                  field_read(parameter->field, UINT64_MAX)});
    const enum mutation_kind wide_last =
        parameter->field->is_signed ? MUTATION_NEGATE : MUTATION_HALVE;
    const enum mutation_kind last = width > 4 ? wide_last : MUTATION_DECREMENT;
    for (enum mutation_kind kind = MUTATION_INCREMENT;
         kind <= last && parameter->value_names == NULL; kind++)
        add_mutation(mutations, (struct mutation){kind, parameter_index});
}

static void add_predicate(struct buffer *out, const struct parameter_table *table,
                          const struct mutation *mutation)
{
    static const char *const arithmetic[] = {"1 greater", "1 less", "doubled", "halved", "negated"};
    const struct parameter *parameter = &table->parameters[mutation->parameter_index];

    switch (mutation->kind) {
    case MUTATION_REPLACE:
    case MUTATION_EXCHANGE:
        text_add(out, " ");
        parameter_add_value(out, parameter, mutation->value);
        text_add(out, mutation->kind == MUTATION_REPLACE ? " were " : " were swapped with ");
        parameter_add_value(out, parameter, mutation->operand);
        break;
    case MUTATION_CONSTANT:
        if (parameter->value_names == NULL && mutation->operand == 0) {
            text_add(out, " were ignored");
            break;
        }
        text_add(out, " were always ");
        if (parameter->value_names == NULL) {
            text_add(out, "its maximum");
            break;
        }
        parameter_add_value(out, parameter, mutation->operand);
        break;
    case MUTATION_COPY:
    case MUTATION_SWAP:
        text_add(out,
                 mutation->kind == MUTATION_COPY ? " were taken from " : " were swapped with ");
        parameter_add_label(out, &table->parameters[mutation->operand]);
        break;
    case MUTATION_SIBLING:
        buffer_printf(out, " were taken from %s", parameter->description->sibling);
        break;
    default:
        buffer_printf(out, " were %s", arithmetic[mutation->kind - MUTATION_INCREMENT]);
    }
}

void mutation_add_text(struct buffer *out, const struct parameter_table *table,
                       const struct mutation *mutation)
{
    parameter_add_label(out, &table->parameters[mutation->parameter_index]);
    add_predicate(out, table, mutation);
}
