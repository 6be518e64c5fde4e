#include "oracle/vector/evaluator/initializer.h"

#include <string.h>

#include "base/bits.h"
#include "oracle/vector/builtin/builtin.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/variable.h"

/* The position in an initializer list. `value` caches the current item, so that it is evaluated
 * once regardless of brace elision. */
struct initializer_cursor {
    const struct node *item;
    struct value value;
    bool has_value;
};

static uint32_t initialize_from_list(struct compiler *c, struct value lvalue,
                                     const struct node *list);
static uint32_t initialize_members(struct compiler *c, struct value lvalue,
                                   struct initializer_cursor *cursor, bool owns_braces);

static bool is_aggregate(const struct type *type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static struct value get_subobject(struct value lvalue, const struct type *type, uint32_t offset)
{
    return (struct value){VALUE_LVALUE, type, lvalue.integer + offset, .variable = lvalue.variable};
}

static bool is_array(struct value value)
{
    return value.kind == VALUE_LVALUE && value.type->kind == TYPE_ARRAY;
}

static void copy_array(struct compiler *c, struct source_location location, struct value lvalue,
                       struct value array)
{
    if (array.type->size > lvalue.type->size)
        raise_error(c, location, "the initializer has %u bytes, but the array has only %u",
                    (unsigned)array.type->size, (unsigned)lvalue.type->size);
    memmove(get_writable_bytes(c, location, lvalue, array.type->size),
            get_readable_bytes(c, location, array, array.type->size), array.type->size);
}

/* Consumes as many items as `lvalue` has scalars. */
static void initialize_object(struct compiler *c, struct value lvalue,
                              struct initializer_cursor *cursor)
{
    const struct node *item = cursor->item;
    if (item->kind == NODE_INITIALIZER_LIST) {
        (void)initialize_from_list(c, lvalue, item);
    } else {
        if (!cursor->has_value)
            cursor->value = evaluate_expression(c, item);
        cursor->has_value = true;
        const struct value value = cursor->value;
        const bool is_array_copy =
            is_array(lvalue) && is_array(value) && !lvalue.type->has_pointers;
        const bool is_whole_object = value.type == lvalue.type && value.kind != VALUE_POINTER;
        if (is_array_copy && (type_get_base(lvalue.type)->kind != TYPE_STRUCT || is_whole_object)) {
            copy_array(c, item->location, lvalue, value);
        } else if (is_aggregate(lvalue.type) && !is_whole_object) {
            (void)initialize_members(c, lvalue, cursor, false);
            return;
        } else {
            store_value(c, item->location, lvalue, load_value(c, item->location, value));
        }
    }
    *cursor = (struct initializer_cursor){item->next};
}

static void initialize_designated(struct compiler *c, struct value lvalue,
                                  struct initializer_cursor *cursor)
{
    struct initializer_cursor nested = {cursor->item->b};
    initialize_object(c, lvalue, &nested);
    *cursor = (struct initializer_cursor){cursor->item->next};
}

/* For an array, returns the highest initialized index plus 1. */
static uint32_t initialize_members(struct compiler *c, struct value lvalue,
                                   struct initializer_cursor *cursor, bool owns_braces)
{
    const struct type *type = lvalue.type;
    const struct field *field = type->fields;
    uint32_t count = 0;
    for (uint32_t index = 0; cursor->item != NULL; count = max_u32(count, ++index)) {
        const struct node *item = cursor->item;
        const bool is_designated = item->kind == NODE_DESIGNATOR;
        if (is_designated ? !owns_braces : field == NULL && index >= type->count)
            break;
        if (is_designated && (item->operation == '.') != (type->kind == TYPE_STRUCT))
            raise_error(c, item->location,
                        "'.name =' is for a struct, and '[index] =' for an array");
        if (is_designated && type->kind == TYPE_STRUCT)
            field = find_struct_field(c, item, type);
        else if (is_designated)
            index = (uint32_t)evaluate_in_range(c, item->a, 0, type->count - 1, "the index");

        const struct value part =
            field != NULL ? get_subobject(lvalue, field->type, field->offset)
                          : get_subobject(lvalue, type->element, index * type->element->size);
        (is_designated ? initialize_designated : initialize_object)(c, part, cursor);
        field = field != NULL && !type->is_union ? field->next : NULL;
    }
    return count;
}

static uint32_t initialize_from_list(struct compiler *c, struct value lvalue,
                                     const struct node *list)
{
    struct initializer_cursor cursor = {list->a};
    uint32_t count = 0;
    if (type_get_base(lvalue.type)->kind == TYPE_OBJECT)
        return lvalue.type->count; /* as in "GXTexObj obj = {0}": objects start zeroed */
    compiler_enter_nesting(c, list->location);
    if (is_aggregate(lvalue.type))
        count = initialize_members(c, lvalue, &cursor, true);
    else if (cursor.item != NULL)
        initialize_object(c, lvalue, &cursor);
    if (cursor.item != NULL)
        raise_error(c, cursor.item->location, "too many values in the initializer list");
    compiler_leave_nesting(c);
    return count;
}

/* "{ texture(...), texture(...) }": the arrays are stored contiguously. */
static struct value concatenate_arrays(struct compiler *c, const struct node *list)
{
    struct value *parts =
        compiler_allocate(c, &c->statement_arena, count_nodes(list->a) * sizeof(struct value));
    uint64_t size = 0;
    uint32_t count = 0;
    for (const struct node *item = list->a; item != NULL; item = item->next, count++) {
        parts[count] = evaluate_expression(c, item);
        if (!is_array(parts[count]))
            raise_error(c, item->location,
                        "expected a texture, a palette or a file, like the first item");
        size += parts[count].type->size;
    }
    const struct value result = make_lvalue(
        allocate_variable(c, "data", create_array_type(c, list->location, &type_u8, size)));
    for (uint32_t i = 0, offset = 0; i < count; offset += parts[i++].type->size)
        copy_array(c, list->location, get_subobject(result, parts[i].type, offset), parts[i]);
    return result;
}

/* The bytes of a string literal, including the NUL. */
static struct value create_string_array(struct compiler *c, const struct node *string)
{
    const uint32_t size = (uint32_t)strlen(string->text) + 1;
    if (strchr(string->text, '\\') != NULL)
        raise_error(
            c, string->location,
            "a string that initializes an array cannot contain a backslash; list the bytes");
    const struct value data = make_lvalue(
        allocate_variable(c, "data", create_array_type(c, string->location, &type_u8, size)));
    memcpy(get_writable_bytes(c, string->location, data, size), string->text, size);
    return data;
}

static struct variable *allocate_declared_variable(struct compiler *c,
                                                   const struct node *declarator,
                                                   uint32_t default_count)
{
    const struct type *type = evaluate_declared_type(c, declarator, default_count);
    if (type->kind == TYPE_VOID)
        raise_error(c, declarator->location, "a variable cannot be void");
    return allocate_variable(c, declarator->symbol != NULL ? declarator->symbol->text : "data",
                             type);
}

static struct variable *create_variable_from_array(struct compiler *c,
                                                   const struct node *declarator,
                                                   const struct node *initializer)
{
    const struct value data =
        initializer->kind == NODE_INITIALIZER_LIST ? concatenate_arrays(c, initializer)
        : initializer->kind == NODE_STRING         ? create_string_array(c, initializer)
                                                   : evaluate_expression(c, initializer);
    if (!is_array(data))
        raise_error(
            c, initializer->location,
            "an array requires an initializer list, a string, a texture, a palette or a file");
    const struct type *unit_array = evaluate_declared_type(c, declarator, 1);
    if (unit_array->has_pointers || data.type->has_pointers)
        raise_error(c, initializer->location, "an array of pointers requires an initializer list");
    const uint32_t element_size = unit_array->element->size;
    struct variable *variable = allocate_declared_variable(
        c, declarator, (data.type->size + element_size - 1) / element_size);
    copy_array(c, initializer->location, make_lvalue(variable), data);
    return variable;
}

/* An upper bound on the element count of an unsized array. */
static uint32_t get_max_element_count(struct compiler *c, const struct node *list)
{
    uint32_t max_count = 0;
    uint32_t next = 0;
    for (const struct node *item = list->a; item != NULL; item = item->next) {
        if (item->kind == NODE_DESIGNATOR && item->operation == '[')
            next = (uint32_t)evaluate_in_range(c, item->a, 0, VECTOR_VARIABLE_LIMIT, "the index");
        max_count = max_u32(max_count, ++next);
    }
    return max_count;
}

struct variable *create_initialized_variable(struct compiler *c, const struct node *declarator,
                                             const struct node *initializer)
{
    if (initializer == NULL)
        return allocate_declared_variable(c, declarator, 0);
    const bool has_braces = initializer->kind == NODE_INITIALIZER_LIST;
    const bool is_pointer = (declarator->operation & DECLARED_POINTER_TO_ARRAY) != 0;
    const bool has_dimensions = declarator->a != NULL && !is_pointer;
    const bool is_flat =
        has_dimensions && declarator->a->next == NULL && declarator->type->kind == TYPE_INTEGER;
    if (has_braces ? is_flat && initializer->a != NULL && is_data_builtin_call(initializer->a)
                   : has_dimensions || (declarator->type->kind == TYPE_ARRAY && !is_pointer))
        return create_variable_from_array(c, declarator, initializer);

    const bool is_unsized = has_dimensions && declarator->a->kind == NODE_EMPTY;
    struct variable *variable = allocate_declared_variable(
        c, declarator, is_unsized ? get_max_element_count(c, initializer) : 0);
    if (!has_braces) {
        store_value(c, initializer->location, make_lvalue(variable),
                    evaluate_rvalue(c, initializer));
        return variable;
    }
    const uint32_t count = initialize_from_list(c, make_lvalue(variable), initializer);
    if (is_unsized && count != variable->type->count)
        variable->type = create_array_type(c, declarator->location, variable->type->element, count);
    return variable;
}

struct value evaluate_as_type(struct compiler *c, const struct node *node, const struct type *type)
{
    if (node->kind != NODE_INITIALIZER_LIST)
        return convert_value(c, node->location, evaluate_rvalue(c, node), type);
    if (type->kind == TYPE_VOID)
        raise_error(c, node->location, "expected a value, not a list");
    struct variable *variable = allocate_variable(c, "data", type);
    (void)initialize_from_list(c, make_lvalue(variable), node);
    if (type->kind == TYPE_ARRAY)
        return make_lvalue(variable);
    const struct value value = load_value(c, node->location, make_lvalue(variable));
    if (value.kind != VALUE_LVALUE)
        release_variable(c, variable);
    return value;
}
