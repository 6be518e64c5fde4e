#include "oracle/diagnose/parameters.h"

#include <assert.h>
#include <string.h>

#include "oracle/io/text.h"

/* The word with index `value` in `names`. *length is 0 if the value has no name. */
static const char *find_value_name(const char *names, uint32_t value, size_t *length)
{
    for (; value > 0 && *names != '\0'; value--) {
        names += strcspn(names, " ");
        names += *names == ' ';
    }
    *length = *names == '-' ? 0 : strcspn(names, " ");
    return names;
}

uint32_t parameter_get_canonical_value(const struct parameter *parameter, uint32_t value)
{
    size_t length;
    size_t other_length;
    if (parameter->value_names == NULL)
        return value;
    const char *name = find_value_name(parameter->value_names, value, &length);
    for (uint32_t other = 0; other < value && length > 0; other++) {
        const char *other_name = find_value_name(parameter->value_names, other, &other_length);
        if (other_length == length && memcmp(name, other_name, length) == 0)
            return other;
    }
    return value;
}

static uint32_t get_value_mask(const struct parameter *parameter)
{
    const uint32_t width = field_get_width(parameter->field);
    uint32_t mask = 0;
    size_t length;

    if (parameter->value_names == NULL)
        return width <= 4 ? (1U << (1U << width)) - 1 : 0;
    const char *name = parameter->value_names;
    for (uint32_t value = 0; value < NAMED_VALUE_COUNT; value++) {
        name = find_value_name(name, value > 0, &length);
        mask |= (uint32_t)(length > 0) << value;
    }
    return mask;
}

static uint64_t match_fields(const struct field *fields, const char *glob)
{
    uint64_t mask = 0;
    for (uint32_t i = 0; fields[i].name != NULL; i++)
        mask |= (uint64_t)text_matches_glob(glob, fields[i].name) << i;
    return mask;
}

static void add_parameter(struct parameter_table *table, struct parameter parameter)
{
    assert(table->count < MAX_PARAMETERS && parameter.field_mask != 0);
    parameter.field = &parameter.description->fields[__builtin_ctzll(parameter.field_mask)];
    if (parameter.value_names == NULL)
        parameter.value_names = parameter.field->value_names;
    if (parameter.value_names == NULL && field_get_width(parameter.field) == 1)
        parameter.value_names = "off on";
    parameter.value_mask = get_value_mask(&parameter);
    table->parameters[table->count++] = parameter;
}

/* A parameter for each term, then one for each field that no term matches alone. Such a field
 * takes its value names from the first term that includes it. */
static void add_register(struct parameter_table *table,
                         const struct register_description *description, uint32_t register_index)
{
    const uint32_t first = table->count;
    uint64_t described_mask = 0;

    for (const struct term *term = description->terms; term != NULL && term->glob != NULL; term++) {
        add_parameter(table, (struct parameter){description, register_index,
                                                match_fields(description->fields, term->glob), NULL,
                                                term->label, term->prefix, term->value_names});
        const struct parameter *added = &table->parameters[table->count - 1];
        described_mask |= parameter_has_one_field(added) ? added->field_mask : 0;
    }
    const uint32_t term_end = table->count;
    for (uint32_t i = 0; description->fields[i].name != NULL; i++) {
        struct parameter parameter = {description, register_index, UINT64_C(1) << i};
        for (uint32_t k = term_end; k-- > first;) {
            if ((table->parameters[k].field_mask & parameter.field_mask) == 0)
                continue;
            parameter.prefix = table->parameters[k].prefix;
            parameter.value_names = table->parameters[k].value_names;
        }
        if ((described_mask & parameter.field_mask) == 0)
            add_parameter(table, parameter);
    }
}

void parameter_table_init(struct parameter_table *table, enum goldpipe_system system)
{
    const struct register_description *descriptions =
        system == GOLDPIPE_GX ? gx_get_register_descriptions() : n64_get_register_descriptions();

    table->count = table->first_index[0] = 0;
    for (uint32_t i = 0; descriptions[i].call != NULL; i++) {
        assert(i < MAX_REGISTERS);
        add_register(table, &descriptions[i], i);
        table->first_index[i + 1] = table->count;
    }
}

void parameter_add_label(struct buffer *out, const struct parameter *parameter)
{
    if (parameter->label != NULL)
        text_add(out, parameter->label);
    else
        buffer_printf(out, "%s's %s", parameter->description->call, parameter->field->name);
}

void parameter_add_value(struct buffer *out, const struct parameter *parameter, uint32_t value)
{
    size_t length = 0;
    const char *name = parameter->value_names != NULL
                           ? find_value_name(parameter->value_names, value, &length)
                           : "";
    if (length > 0)
        buffer_printf(out, "%s%.*s", parameter->prefix != NULL ? parameter->prefix : "",
                      (int)length, name);
    else
        text_add_integer(out, value);
}

void feature_add_text(struct buffer *out, const struct parameter_table *table, uint32_t feature)
{
    const struct parameter *parameter = &table->parameters[feature / VALUES_PER_PARAMETER];
    const uint32_t value = feature % VALUES_PER_PARAMETER;

    parameter_add_label(out, parameter);
    if (value == NONZERO_VALUE && parameter->value_names == NULL)
        return;
    text_add(out, value == NONZERO_VALUE ? " other than " : " ");
    parameter_add_value(out, parameter, value == NONZERO_VALUE ? 0 : value);
}
