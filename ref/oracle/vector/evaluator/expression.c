#include "oracle/vector/evaluator/expression.h"

#include <inttypes.h>
#include <string.h>

#include "n64/f3dex/microcode.h"
#include "oracle/vector/builtin/builtin.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/api_call.h"
#include "oracle/vector/evaluator/forward.h"
#include "oracle/vector/evaluator/initializer.h"
#include "oracle/vector/evaluator/operator.h"
#include "oracle/vector/evaluator/statement.h"
#include "oracle/vector/evaluator/variable.h"

struct value evaluate_rvalue(struct compiler *c, const struct node *node)
{
    return load_value(c, node->location, evaluate_expression(c, node));
}

int64_t evaluate_in_range(struct compiler *c, const struct node *node, int64_t min, int64_t max,
                          const char *description)
{
    const struct value value = evaluate_rvalue(c, node);
    if (value.kind != VALUE_INTEGER)
        raise_error(c, node->location, "%s must be an integer, not %s", description,
                    describe_value(value));
    if (value.integer < min || value.integer > max)
        raise_error(c, node->location, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64,
                    description, min, max, value.integer);
    return value.integer;
}

static struct value evaluate_name(struct compiler *c, const struct node *node)
{
    struct symbol *symbol = node->symbol;
    struct variable *variable = find_variable(c, symbol);
    if (variable != NULL)
        return make_lvalue(variable);
    if (symbol->kind == SYMBOL_API_CALL || symbol->kind == SYMBOL_FUNCTION)
        raise_error(c, node->location, "'%s' requires an argument list in parentheses",
                    symbol->text);
    if (symbol->kind != SYMBOL_CONSTANT)
        raise_unknown_name(c, node, false);

    if (!call_constant_exists(symbol->constant, c->program->generation))
        raise_error(c, node->location, "gbi.h does not define '%s' for the encoding %s",
                    symbol->text,
                    f3dex_get_encoding_name((enum f3dex_generation)c->program->generation));

    if (symbol->names == NULL)
        symbol->names = append_constant_name(c, symbol->constant, NULL);
    compiler_add_symbol_tags(c, symbol, symbol->constant->required_features);
    const uint32_t bits = symbol->constant->value[c->program->generation];
    return (struct value){VALUE_INTEGER, bits > INT32_MAX ? &type_u32 : &type_s32, bits,
                          .names = symbol->names};
}

static struct value evaluate_call(struct compiler *c, const struct node *node)
{
    struct value value;
    if (node->symbol->kind == SYMBOL_API_CALL)
        return evaluate_api_call(c, node);
    if (node->symbol->kind == SYMBOL_FUNCTION)
        return call_user_function(c, node);
    if (!call_builtin(c, node, &value))
        raise_unknown_name(c, node, true);
    return value;
}

static struct value dereference_pointer(struct compiler *c, struct source_location location,
                                        struct value pointer)
{
    if (pointer.kind != VALUE_POINTER)
        raise_error(c, location, "expected an array or a pointer, not %s", describe_value(pointer));
    if (pointer.type->kind == TYPE_VOID)
        raise_error(c, location, "a pointer to void cannot be dereferenced without a cast");
    pointer.kind = VALUE_LVALUE;
    return pointer;
}

static struct value evaluate_index(struct compiler *c, const struct node *node)
{
    const struct value array = evaluate_expression(c, node->a);
    const struct value first =
        dereference_pointer(c, node->location, load_value(c, node->location, array));
    const bool is_sized = array.type->kind == TYPE_ARRAY && array.kind == VALUE_LVALUE &&
                          array.type->element != &type_gfx && array.type->count != 0;
    /* The address one past the end of a variable is valid. get_readable_bytes rejects an access
     * to it. */
    const bool is_whole_object = first.variable != NULL && array.type == first.variable->type;
    const int64_t last = (int64_t)array.type->count - !is_whole_object;
    const int64_t index = evaluate_in_range(c, node->b, is_sized ? 0 : INT32_MIN,
                                            is_sized ? last : INT32_MAX, "the index");
    const struct value pointer = {VALUE_POINTER, first.type, first.integer,
                                  .variable = first.variable};
    return dereference_pointer(
        c, node->location,
        apply_binary_operator(c, node->location, '+', pointer,
                              make_integer_value(&type_s64, (uint64_t)index)));
}

static struct value evaluate_member(struct compiler *c, const struct node *node)
{
    struct value object = evaluate_expression(c, node->a);
    if (node->operation == TOKEN_ARROW)
        object = dereference_pointer(c, node->location, load_value(c, node->location, object));
    if ((object.kind != VALUE_LVALUE && object.kind != VALUE_COLOR) ||
        object.type->kind != TYPE_STRUCT)
        raise_error(c, node->location, "only a struct has fields%s",
                    object.type->kind == TYPE_OBJECT
                        ? "; use 'expect object' to check a library object"
                        : "");
    const struct field *field = find_struct_field(c, node, object.type);
    if (object.kind == VALUE_COLOR)
        return make_integer_value(&type_u8, (uint64_t)object.integer >> (24 - 8 * field->offset));
    object.type = field->type;
    object.integer += field->offset;
    return object;
}

const struct field *find_struct_field(struct compiler *c, const struct node *node,
                                      const struct type *type)
{
    const char *name = node->symbol->text;
    for (const struct field *field = type->fields; field != NULL; field = field->next) {
        compiler_spend_work(c, node->location, 1);
        if (strcmp(field->name, name) == 0)
            return field;
    }
    struct suggestion suggestion = suggestion_create(name, strlen(name));
    for (const struct field *field = type->fields; field != NULL; field = field->next)
        suggestion_add_candidate(&suggestion, field->name);
    raise_error(c, node->location, "unknown field '%s'%s", name,
                suggestion_format_hint(&suggestion));
}

/* ++ and --. */
static struct value evaluate_increment(struct compiler *c, const struct node *node)
{
    const struct value lvalue = evaluate_expression(c, node->a);
    const struct value before = load_value(c, node->location, lvalue);
    store_value(c, node->location, lvalue,
                apply_binary_operator(c, node->location, node->operation & 0xff, before,
                                      make_integer_value(&type_s32, 1)));
    return node->kind == NODE_POSTFIX ? before : load_value(c, node->location, lvalue);
}

static struct value evaluate_unary(struct compiler *c, const struct node *node)
{
    if (node->operation == TOKEN_INCREMENT || node->operation == TOKEN_DECREMENT)
        return evaluate_increment(c, node);
    if (node->operation == '*')
        return dereference_pointer(c, node->location, evaluate_rvalue(c, node->a));
    if (node->operation != '&')
        return apply_unary_operator(c, node->location, node->operation,
                                    evaluate_rvalue(c, node->a));

    struct value value = evaluate_expression(c, node->a);
    if (value.kind != VALUE_LVALUE)
        raise_error(c, node->location, "'&' requires an lvalue, not %s", describe_value(value));
    if (value.variable != NULL)
        value.variable->is_address_taken = true;
    value.kind = VALUE_POINTER;
    return value;
}

static struct value evaluate_binary(struct compiler *c, const struct node *node)
{
    const struct value a = evaluate_rvalue(c, node->a);
    if (node->operation != TOKEN_AND && node->operation != TOKEN_OR)
        return apply_binary_operator(c, node->location, node->operation, a,
                                     evaluate_rvalue(c, node->b));
    bool result = value_is_true(c, node->location, a);
    if (result == (node->operation == TOKEN_AND))
        result = value_is_true(c, node->location, evaluate_rvalue(c, node->b));
    return make_integer_value(&type_s32, result);
}

static struct value evaluate_assignment(struct compiler *c, const struct node *node)
{
    const struct value lvalue = evaluate_expression(c, node->a);
    if (lvalue.kind != VALUE_LVALUE || lvalue.type->kind == TYPE_ARRAY)
        raise_error(c, node->location, "only a variable, an element or a field can be assigned to");
    const struct value value = node->operation == 0
                                   ? evaluate_as_type(c, node->b, lvalue.type)
                                   : apply_binary_operator(c, node->location, node->operation,
                                                           load_value(c, node->location, lvalue),
                                                           evaluate_rvalue(c, node->b));
    store_value(c, node->location, lvalue, value);
    return lvalue;
}

static struct value evaluate_cast(struct compiler *c, const struct node *node)
{
    if (node->b->kind == NODE_INITIALIZER_LIST && node->a->a != NULL)
        return make_lvalue(create_initialized_variable(c, node->a, node->b));
    const struct type *type = evaluate_declared_type(c, node->a, 0);
    if (type->kind == TYPE_VOID) {
        (void)evaluate_expression(c, node->b);
        return (struct value){VALUE_VOID, type};
    }
    struct value value = evaluate_as_type(c, node->b, type);
    if (value.kind == VALUE_INTEGER && value.names != NULL && node->b->kind == NODE_NAME)
        value.names = NULL; /* a cast suppresses the family warning */
    return value;
}

static struct value evaluate_sizeof(struct compiler *c, const struct node *node)
{
    if (node->a->kind == NODE_DECLARATOR)
        return make_integer_value(&type_s32, evaluate_declared_type(c, node->a, 0)->size);
    const struct value value = evaluate_expression(c, node->a);
    if (value.kind == VALUE_LVALUE && value.variable != NULL && value.type->size == 0)
        require_definition(c, node->location, value.variable);
    const bool is_list = value.kind == VALUE_LVALUE && value.type->kind == TYPE_ARRAY &&
                         value.variable != NULL && value.variable->list != NULL;
    return make_integer_value(&type_s32, is_list                       ? value.variable->list->size
                                         : value.kind == VALUE_POINTER ? 4
                                                                       : value.type->size);
}

static struct value evaluate_node(struct compiler *c, const struct node *node)
{
    switch (node->kind) {
    case NODE_INTEGER:
        return (struct value){VALUE_INTEGER, node->type, node->integer};
    case NODE_FLOAT:
        return (struct value){VALUE_FLOAT, &type_f32, node->integer};
    case NODE_COLOR:
        return (struct value){VALUE_COLOR, &type_color, node->integer};
    case NODE_NAME:
        return evaluate_name(c, node);
    case NODE_CALL:
        return evaluate_call(c, node);
    case NODE_INDEX:
        return evaluate_index(c, node);
    case NODE_MEMBER:
        return evaluate_member(c, node);
    case NODE_UNARY:
        return evaluate_unary(c, node);
    case NODE_BINARY:
        return evaluate_binary(c, node);
    case NODE_ASSIGN:
        return evaluate_assignment(c, node);
    case NODE_POSTFIX:
        return evaluate_increment(c, node);
    case NODE_CONDITIONAL:
        return evaluate_expression(
            c, value_is_true(c, node->location, evaluate_rvalue(c, node->a)) ? node->b : node->c);
    case NODE_CAST:
        return evaluate_cast(c, node);
    case NODE_SIZEOF:
        return evaluate_sizeof(c, node);
    default:
        raise_error(c, node->location, "expected a value, not %s",
                    node->kind == NODE_STRING ? "a string" : "a list");
    }
}

struct value evaluate_expression(struct compiler *c, const struct node *node)
{
    compiler_spend_work(c, node->location, 1);
    compiler_enter_nesting(c, node->location);
    const struct value value = evaluate_node(c, node);
    compiler_leave_nesting(c);
    return value;
}
