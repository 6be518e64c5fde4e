#include "oracle/vector/evaluator/argument.h"

#include <stdio.h>
#include <string.h>

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/forward.h"
#include "oracle/vector/evaluator/initializer.h"
#include "oracle/vector/evaluator/variable.h"

static _Noreturn void raise_argument_error(struct compiler *c, struct argument_context context,
                                           const char *expected, const char *actual)
{
    raise_error(c, context.node->location, "'%s' of %s must be %s, not %s", context.parameter->name,
                context.call->symbol->text, expected, actual);
}

static struct argument make_number_argument(struct value value)
{
    if (value.kind == VALUE_CALL_RESULT)
        return (struct argument){ARGUMENT_RESULT, (uint32_t)value.integer};
    return (struct argument){ARGUMENT_NUMBER, (uint32_t)value.integer,
                             .names = value.kind == VALUE_INTEGER ? value.names : NULL};
}

static struct argument evaluate_number(struct compiler *c, struct argument_context context)
{
    const struct parameter *parameter = context.parameter;
    const struct value value = evaluate_rvalue(c, context.node);
    if (value.kind == VALUE_COLOR && parameter->type == &type_u32 && parameter->families == NULL)
        return make_number_argument(value); /* for GXColor1u32 */
    if (value.kind == VALUE_COLOR || value.kind == VALUE_LVALUE || value.kind == VALUE_VOID)
        raise_argument_error(c, context, "a number", describe_value(value));

    const struct constant_names *names = value.kind == VALUE_INTEGER ? value.names : NULL;
    if (parameter->families != NULL && names != NULL && names->previous == NULL &&
        context.node->kind == NODE_NAME && context.node->symbol->kind == SYMBOL_CONSTANT &&
        c->metadata != NULL && c->system == GOLDPIPE_GX &&
        !constant_is_in_families(names->constant, parameter->families)) {
        compiler_set_log_location(c, context.node->location);
        log_warning(c->logger, "'%s' of %s takes a %s, but %s is a %s; a cast silences this",
                    parameter->name, context.call->symbol->text, parameter->families,
                    context.node->symbol->text, names->constant->family);
    }
    return make_number_argument(convert_value(c, context.node->location, value, parameter->type));
}

static struct argument evaluate_token(struct compiler *c, struct argument_context context)
{
    const struct node *node = context.node;
    const char *families = context.parameter->families;
    char digits[24];
    (void)snprintf(digits, sizeof digits, "%d",
                   node->kind == NODE_INTEGER ? (int)node->integer : 0);
    if (node->kind != NODE_NAME && node->kind != NODE_INTEGER)
        raise_argument_error(c, context, "a bare name, as in gbi.h", "an expression");
    const char *word = node->kind == NODE_NAME ? node->symbol->text : digits;

    for (const struct call_group *const *group = c->table->groups; *group != NULL; group++) {
        for (const struct call_constant *constant = (*group)->constants;
             constant != NULL && constant->name != NULL; constant++)
            if (constant->name[0] == word[0] && strcmp(constant->name, word) == 0 &&
                constant_is_in_families(constant, families)) {
                if (constant->required_features != NULL && c->metadata != NULL &&
                    !strings_contain(&c->metadata->tags, constant->required_features))
                    compiler_add_tags(c, constant->required_features);
                return (struct argument){ARGUMENT_NUMBER, constant->value[c->program->generation],
                                         .names = append_constant_name(c, constant, NULL)};
            }
        compiler_spend_work(c, node->location, 16);
    }
    struct suggestion suggestion = suggestion_create(word, strlen(word));
    suggest_constants(c, families, &suggestion);
    raise_error(c, node->location, "'%s' of %s cannot be %s%s", context.parameter->name,
                context.call->symbol->text, word, suggestion_format_hint(&suggestion));
}

/* The lvalue or pointer that an argument denotes. Its `variable` is NULL for an integer
 * address. */
static struct value evaluate_reference(struct compiler *c, struct argument_context context,
                                       const char *expected)
{
    const struct parameter *parameter = context.parameter;
    const struct type *type = parameter->type;
    const bool is_literal = context.node->kind == NODE_INITIALIZER_LIST;
    struct value value =
        is_literal ? evaluate_as_type(c, context.node, type) : evaluate_expression(c, context.node);
    const bool by_value = !parameter->is_pointer && type->kind != TYPE_ARRAY;
    if (value.kind == VALUE_LVALUE && value.type == type && (by_value || is_literal))
        return value;
    value = load_value(c, context.node->location, value);
    if (value.kind == VALUE_INTEGER && !by_value)
        return (struct value){VALUE_POINTER, type, (uint32_t)value.integer};
    if (value.kind == VALUE_LVALUE && !by_value)
        raise_argument_error(c, context, expected, "the variable itself; is an & missing?");
    if (value.kind != VALUE_POINTER || by_value)
        raise_argument_error(c, context, expected, describe_value(value));
    return value;
}

static bool check_null_argument(struct compiler *c, struct argument_context context,
                                struct value lvalue, const char *expected)
{
    if (lvalue.variable == NULL && (lvalue.integer != 0 || !context.parameter->may_be_null))
        raise_argument_error(c, context, expected, lvalue.integer != 0 ? "a number" : "NULL");
    return lvalue.variable == NULL;
}

/* A host array or struct. *size receives the number of bytes to read. */
static struct value evaluate_host_data(struct compiler *c, struct argument_context context,
                                       uint32_t *size)
{
    const struct type *type = context.parameter->type;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "%u x %s", (unsigned)type_count_scalars(type),
                   type_get_first_scalar(type)->name);
    if (type->name != NULL)
        (void)snprintf(expected, sizeof expected, "a %s", type->name);
    const struct value lvalue = evaluate_reference(c, context, expected);
    if (check_null_argument(c, context, lvalue, expected))
        return lvalue;

    const struct type *actual_scalar = type_get_first_scalar(lvalue.type);
    const struct type *expected_scalar = type_get_first_scalar(type);
    if (actual_scalar->kind != TYPE_VOID && (actual_scalar->kind != expected_scalar->kind ||
                                             actual_scalar->size != expected_scalar->size))
        raise_argument_error(c, context, expected, "data of another type");
    const int64_t available_size = lvalue.variable->type->size - lvalue.integer;
    *size = type->size;
    if (context.parameter->is_unsized && available_size < *size)
        *size -= type->element->size;
    if (available_size < *size)
        raise_argument_error(c, context, expected, "a smaller object");
    return lvalue;
}

static struct argument evaluate_words(struct compiler *c, struct argument_context context,
                                      uint32_t *words, struct value *lvalue)
{
    uint32_t size = 0;
    *lvalue = evaluate_host_data(c, context, &size);
    if (lvalue->variable == NULL)
        return (struct argument){ARGUMENT_NUMBER};
    uint8_t bytes[8 * CALL_MAX_WORDS] = {0};
    memcpy(bytes, get_readable_bytes(c, context.node->location, *lvalue, size), size);
    return (struct argument){ARGUMENT_WORDS, type_to_words(context.parameter->type, bytes, words),
                             .words = words};
}

static struct argument evaluate_object(struct compiler *c, struct argument_context context)
{
    const struct type *type = context.parameter->type;
    char expected[64];
    (void)snprintf(expected, sizeof expected, "the address of a %s", type->name);
    const struct value lvalue = evaluate_reference(c, context, expected);
    if (check_null_argument(c, context, lvalue, expected))
        return (struct argument){ARGUMENT_NUMBER};
    if (type_get_base(lvalue.variable->type) != type)
        raise_argument_error(c, context, expected, "the address of another type");
    if (lvalue.integer < 0 || lvalue.integer >= lvalue.variable->type->size ||
        lvalue.integer % type->size != 0)
        raise_error(c, context.node->location, "the pointer is out of the bounds of '%s'",
                    lvalue.variable->name);
    emit_variable(c, context.node->location, lvalue.variable);
    return (struct argument){ARGUMENT_VARIABLE, (uint32_t)lvalue.integer,
                             .variable = lvalue.variable};
}

static struct argument evaluate_guest_data(struct compiler *c, struct argument_context context)
{
    declare_if_unknown_in_list(c, context.node);
    const struct value lvalue =
        evaluate_reference(c, context, "data for the console, or an address");
    struct variable *variable = lvalue.variable;
    const struct source_location location = context.node->location;
    if (variable == NULL)
        return (struct argument){ARGUMENT_NUMBER, (uint32_t)lvalue.integer};

    const struct type *base = type_get_base(variable->type);
    if (base->kind == TYPE_OBJECT)
        raise_argument_error(c, context, "data for the console", "a library object");
    if (variable->forward != NULL) {
        record_forward_reference(c, location, lvalue);
        return (struct argument){ARGUMENT_VARIABLE, (uint32_t)lvalue.integer, .variable = variable};
    }
    check_guest_reference(c, location, variable, lvalue.integer);
    if (variable->is_emitted && strcmp(context.call->symbol->call->name, "GXBeginDisplayList") == 0)
        raise_error(c, location,
                    "'%s' is already in use: record each list into an array of its own",
                    variable->name);
    emit_variable(c, location, variable);
    return (struct argument){ARGUMENT_VARIABLE, (uint32_t)lvalue.integer, .variable = variable};
}

struct argument evaluate_argument(struct compiler *c, struct argument_context context,
                                  uint32_t *words, struct value *lvalue)
{
    uint32_t size = 0;
    switch (context.parameter->form) {
    case PARAMETER_NUMBER:
        return evaluate_number(c, context);
    case PARAMETER_TOKEN:
        return evaluate_token(c, context);
    case PARAMETER_COLOR:
        return make_number_argument(evaluate_as_type(c, context.node, &type_color));
    case PARAMETER_WORDS:
        return evaluate_words(c, context, words, lvalue);
    case PARAMETER_BYTES:
        *lvalue = evaluate_host_data(c, context, &size);
        return (struct argument){ARGUMENT_NUMBER};
    case PARAMETER_OBJECT:
        return evaluate_object(c, context);
    default:
        return evaluate_guest_data(c, context);
    }
}
