#include "oracle/vector/evaluator/value.h"

#include <string.h>

#include "base/bytes.h"
#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/evaluator/forward.h"

#define QUIET_NAN 0x7fc00000

struct value make_integer_value(const struct type *type, uint64_t bits)
{
    return (struct value){VALUE_INTEGER, type, type_wrap(type, bits)};
}

/* NaN bit patterns differ between processors, so every NaN becomes QUIET_NAN. */
struct value make_float_value(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return (struct value){VALUE_FLOAT, &type_f32,
                          (bits & INT32_MAX) > 0x7f800000 ? QUIET_NAN : bits};
}

float value_to_float(struct value value)
{
    if (value.kind == VALUE_INTEGER)
        return value.type == &type_u64 ? (float)(uint64_t)value.integer : (float)value.integer;
    const uint32_t bits = (uint32_t)value.integer;
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

struct value make_lvalue(struct variable *variable)
{
    return (struct value){VALUE_LVALUE, variable->type, 0, .variable = variable};
}

const char *describe_value(struct value value)
{
    static const char *const kinds[] = {
        [VALUE_VOID] = "a void value",
        [VALUE_INTEGER] = "an integer",
        [VALUE_FLOAT] = "a float",
        [VALUE_COLOR] = "a color",
        [VALUE_POINTER] = "an array or a pointer",
        [VALUE_LVALUE] = "a struct or an object",
        [VALUE_CALL_RESULT] = "a call result, which is known only during playback",
    };
    return kinds[value.kind];
}

const uint8_t *get_readable_bytes(struct compiler *c, struct source_location location,
                                  struct value lvalue, uint32_t size)
{
    const struct variable *variable = lvalue.variable;
    if (variable == NULL)
        raise_error(c, location, "the pointer does not point to a variable");
    require_definition(c, location, variable);
    if (variable->bytes == NULL || type_get_base(variable->type)->kind == TYPE_OBJECT)
        raise_error(c, location, "the contents of '%s' cannot be read or changed here",
                    variable->name);
    if (lvalue.integer < 0 || lvalue.integer + size > variable->type->size)
        raise_error(c, location, "out-of-bounds access to '%s', which has %u bytes", variable->name,
                    (unsigned)variable->type->size);
    compiler_spend_work(c, location, size / 64);
    return variable->bytes + lvalue.integer;
}

uint8_t *get_writable_bytes(struct compiler *c, struct source_location location,
                            struct value lvalue, uint32_t size)
{
    (void)get_readable_bytes(c, location, lvalue, size);
    struct variable *variable = lvalue.variable;
    if (variable->is_const)
        raise_error(c, location, "'%s' is const", variable->name);
    if (variable->is_emitted)
        raise_error(
            c, location,
            "'%s' cannot be modified: its address was passed to a call, and the console reads it "
            "later. Use another variable, or declare it inside the loop or function",
            variable->name);
    variable->names = NULL;
    variable->result = 0;
    return variable->bytes + lvalue.integer;
}

/* A stored pointer is a 1-based index in c->pointers; 0 is NULL. */
static struct value load_pointer(struct compiler *c, struct source_location location,
                                 struct value lvalue)
{
    const uint32_t number = load_be32(get_readable_bytes(c, location, lvalue, 4));
    struct value value = {VALUE_POINTER};
    if (number > BUFFER_COUNT(&c->pointers, struct value))
        raise_error(c, location, "the pointer does not point to a variable");
    if (number > 0)
        value = ((const struct value *)c->pointers.data)[number - 1];
    value.type = lvalue.type->element;
    return value;
}

struct value load_value(struct compiler *c, struct source_location location, struct value value)
{
    if (value.kind != VALUE_LVALUE)
        return value;
    const struct type *type = value.type;
    if (type->kind == TYPE_ARRAY) {
        if (value.variable != NULL)
            value.variable->is_address_taken = true;
        return (struct value){VALUE_POINTER, type->element, value.integer,
                              .variable = value.variable};
    }
    if (type->kind == TYPE_POINTER)
        return load_pointer(c, location, value);
    if (type == &type_color)
        return (struct value){VALUE_COLOR, type,
                              load_be32(get_readable_bytes(c, location, value, 4))};
    if (type->kind != TYPE_INTEGER && type->kind != TYPE_FLOAT)
        return value;

    const int64_t number = type_load(type, get_readable_bytes(c, location, value, type->size));
    if (type->kind == TYPE_FLOAT)
        return (struct value){VALUE_FLOAT, type, number};
    if (value.variable->result != 0)
        return (struct value){VALUE_CALL_RESULT, type, value.variable->result};
    return (struct value){VALUE_INTEGER, type, number,
                          .names = type == value.variable->type ? value.variable->names : NULL};
}

static struct value convert_to_integer(struct compiler *c, struct source_location location,
                                       struct value value, const struct type *type)
{
    if (value.kind == VALUE_CALL_RESULT)
        return value;
    if (value.kind == VALUE_FLOAT) {
        const float number = value_to_float(value);
        if (!(number > -9e18F && number < 9e18F))
            raise_error(c, location, "the float is out of range for conversion to an integer");
        return make_integer_value(type, (uint64_t)(int64_t)number);
    }
    if (value.kind == VALUE_POINTER && value.variable != NULL)
        raise_error(c, location, "expected a number, not an array or a pointer; use address(x)");
    if (value.kind != VALUE_INTEGER && value.kind != VALUE_POINTER)
        raise_error(c, location, "expected an integer, not %s", describe_value(value));
    struct value result = make_integer_value(type, (uint64_t)value.integer);
    const uint32_t changed = (uint32_t)result.integer ^ (uint32_t)value.integer;
    result.names = value.kind == VALUE_INTEGER && changed == 0 ? value.names : NULL;
    return result;
}

struct value convert_value(struct compiler *c, struct source_location location, struct value value,
                           const struct type *type)
{
    if (type->kind == TYPE_VOID)
        return (struct value){VALUE_VOID, type};
    if (type->kind == TYPE_INTEGER)
        return convert_to_integer(c, location, value, type);
    if (type->kind == TYPE_FLOAT) {
        if (value.kind != VALUE_INTEGER && value.kind != VALUE_FLOAT)
            raise_error(c, location, "expected a number, not %s", describe_value(value));
        return value.kind == VALUE_FLOAT ? value : make_float_value(value_to_float(value));
    }
    if (type->kind == TYPE_POINTER) {
        if (value.kind == VALUE_INTEGER)
            return (struct value){VALUE_POINTER, type->element, (uint32_t)value.integer};
        if (value.kind != VALUE_POINTER)
            raise_error(c, location, "expected an array or a pointer, not %s%s",
                        describe_value(value),
                        value.kind == VALUE_LVALUE ? "; is an & missing?" : "");
        value.type = type->element;
        return value;
    }
    if (type == &type_color && value.kind != VALUE_COLOR)
        raise_error(c, location,
                    "expected a color, such as #ff8000 or (GXColor){r, g, b, a}, not %s",
                    describe_value(value));
    if (value.type != type || value.kind == VALUE_POINTER)
        raise_error(c, location, "expected a %s, not %s%s",
                    type->name != NULL ? type->name : "struct", describe_value(value),
                    value.kind == VALUE_LVALUE ? " of another type" : "");
    return value;
}

void store_value(struct compiler *c, struct source_location location, struct value lvalue,
                 struct value value)
{
    if (lvalue.kind != VALUE_LVALUE || lvalue.type->kind == TYPE_ARRAY)
        raise_error(c, location, "only a variable, an element or a field can be assigned to");
    const struct type *type = lvalue.type;
    value = convert_value(c, location, value, type);
    uint8_t *bytes = get_writable_bytes(c, location, lvalue, type->size);
    const bool is_whole_object = type == lvalue.variable->type;

    if (value.kind == VALUE_CALL_RESULT) {
        if (!is_whole_object)
            raise_error(c, location,
                        "a call result can be stored only in a scalar variable, not in an element "
                        "or field");
        lvalue.variable->result = (uint32_t)value.integer;
    } else if (value.kind == VALUE_POINTER) {
        *(struct value *)compiler_extend_buffer(c, &c->pointers, sizeof value) = value;
        store_be32(bytes, (uint32_t)BUFFER_COUNT(&c->pointers, struct value));
    } else if (value.kind == VALUE_LVALUE) {
        memmove(bytes, get_readable_bytes(c, location, value, type->size), type->size);
    } else {
        type_store(type, bytes, value.integer);
        lvalue.variable->names =
            is_whole_object && value.kind == VALUE_INTEGER ? value.names : NULL;
    }
}
