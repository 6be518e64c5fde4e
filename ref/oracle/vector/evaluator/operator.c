#include "oracle/vector/evaluator/operator.h"

#include "oracle/vector/compiler/symbols.h"

#define POINTER_OFFSET_LIMIT ((int64_t)1 << 32)

static bool is_number(struct value value)
{
    return value.kind == VALUE_INTEGER || value.kind == VALUE_FLOAT;
}

static struct value make_boolean_value(bool condition)
{
    return make_integer_value(&type_s32, condition);
}

static _Noreturn void raise_operand_error(struct compiler *c, struct source_location location,
                                          int operation, struct value value)
{
    const char text[] = {(char)(operation & 0x7f), (char)(operation >> 8 & 0x7f), '\0'};
    raise_error(c, location, "'%s' does not apply to %s", text, describe_value(value));
}

bool value_is_true(struct compiler *c, struct source_location location, struct value value)
{
    if (value.kind == VALUE_POINTER)
        return value.variable != NULL || value.integer != 0;
    if (!is_number(value))
        raise_error(c, location, "expected a condition, not %s", describe_value(value));
    return (value.kind == VALUE_FLOAT ? value.integer & INT32_MAX : value.integer) != 0;
}

/* The usual arithmetic conversions. */
static const struct type *get_common_type(const struct type *a, const struct type *b)
{
    a = a->size < 4 ? &type_s32 : a;
    b = b->size < 4 ? &type_s32 : b;
    return a->size > b->size || (a->size == b->size && !a->is_signed) ? a : b;
}

struct value apply_unary_operator(struct compiler *c, struct source_location location,
                                  int operation, struct value a)
{
    if (operation == '!')
        return make_boolean_value(!value_is_true(c, location, a));
    if (!is_number(a) || (a.kind == VALUE_FLOAT && operation == '~'))
        raise_operand_error(c, location, operation, a);
    if (operation == '+')
        return a;
    if (a.kind == VALUE_FLOAT)
        return (struct value){VALUE_FLOAT, a.type, a.integer ^ 0x80000000};
    const uint64_t bits = (uint64_t)a.integer;
    return make_integer_value(get_common_type(a.type, a.type), operation == '-' ? 0 - bits : ~bits);
}

/* Returns false if `operation` is not a comparison. For a NaN, `less`, `equal` and `greater` are
 * all false. */
static bool apply_comparison(int operation, bool less, bool equal, bool greater,
                             struct value *result)
{
    if (operation == '<' || operation == TOKEN_LESS_EQUAL)
        *result = make_boolean_value(less || (equal && operation != '<'));
    else if (operation == '>' || operation == TOKEN_GREATER_EQUAL)
        *result = make_boolean_value(greater || (equal && operation != '>'));
    else if (operation == TOKEN_EQUAL || operation == TOKEN_NOT_EQUAL)
        *result = make_boolean_value(equal == (operation == TOKEN_EQUAL));
    else
        return false;
    return true;
}

static struct value apply_to_floats(struct compiler *c, struct source_location location,
                                    int operation, float a, float b)
{
    struct value result;
    if (apply_comparison(operation, (a < b), a == b, (a > b), &result))
        return result;
    switch (operation) {
    case '+':
        return make_float_value(a + b);
    case '-':
        return make_float_value(a - b);
    case '*':
        return make_float_value(a * b);
    case '/':
        if (b == 0)
            raise_error(c, location, "division by zero; float_bits(0x7f800000) is infinity");
        return make_float_value(a / b);
    default:
        raise_operand_error(c, location, operation, make_float_value(a));
    }
}

static struct value apply_shift(struct compiler *c, struct source_location location, int operation,
                                struct value a, int64_t count)
{
    const struct type *type = get_common_type(a.type, a.type);
    if (count < 0 || count >= 8 * type->size)
        raise_error(c, location, "the shift count must be from 0 to %u",
                    (unsigned)(8 * type->size - 1));
    if (operation == TOKEN_SHIFT_LEFT)
        return make_integer_value(type, (uint64_t)a.integer << count);
    return make_integer_value(type, type->is_signed ? (uint64_t)(a.integer >> count)
                                                    : (uint64_t)a.integer >> count);
}

static uint64_t divide_integers(struct compiler *c, struct source_location location, bool is_signed,
                                int64_t a, int64_t b)
{
    if (b == 0)
        raise_error(c, location, "division by zero");
    if (!is_signed)
        return (uint64_t)a / (uint64_t)b;
    return b == -1 ? 0 - (uint64_t)a : (uint64_t)(a / b);
}

static const struct constant_names *merge_constant_names(struct compiler *c,
                                                         const struct constant_names *a,
                                                         const struct constant_names *b)
{
    for (; b != NULL; b = b->previous) {
        const struct constant_names *match = a;
        while (match != NULL && match->constant != b->constant)
            match = match->previous;
        a = match == NULL ? append_constant_name(c, b->constant, a) : a;
        compiler_spend_work(c, c->call_site, 8);
    }
    return a;
}

/* A | B retains the names of its constants, for the C export. */
static struct value apply_bitwise_or(struct compiler *c, const struct type *type, struct value a,
                                     struct value b)
{
    struct value result = make_integer_value(type, (uint64_t)(a.integer | b.integer));
    if (a.names != NULL && b.names != NULL)
        result.names = merge_constant_names(c, a.names, b.names);
    return result;
}

static struct value apply_to_integers(struct compiler *c, struct source_location location,
                                      int operation, struct value a, struct value b)
{
    if (operation == TOKEN_SHIFT_LEFT || operation == TOKEN_SHIFT_RIGHT)
        return apply_shift(c, location, operation, a, b.integer);
    const struct type *type = get_common_type(a.type, b.type);
    const int64_t left = type_wrap(type, (uint64_t)a.integer);
    const int64_t right = type_wrap(type, (uint64_t)b.integer);
    const uint64_t x = (uint64_t)left;
    const uint64_t y = (uint64_t)right;
    const bool less = type->is_signed ? left < right : x < y;
    struct value result;
    if (apply_comparison(operation, less, x == y, !less && x != y, &result))
        return result;
    switch (operation) {
    case '+':
        return make_integer_value(type, x + y);
    case '-':
        return make_integer_value(type, x - y);
    case '*':
        return make_integer_value(type, x * y);
    case '/':
        return make_integer_value(type, divide_integers(c, location, type->is_signed, left, right));
    case '%':
        return make_integer_value(
            type, x - divide_integers(c, location, type->is_signed, left, right) * y);
    case '&':
        return make_integer_value(type, x & y);
    case '^':
        return make_integer_value(type, x ^ y);
    default:
        return apply_bitwise_or(c, type, a, b);
    }
}

static struct value apply_to_pointer(struct compiler *c, struct source_location location,
                                     int operation, struct value a, struct value b)
{
    if ((operation == '+' || operation == '-') && b.kind == VALUE_INTEGER) {
        const bool is_in_range =
            b.integer > -POINTER_OFFSET_LIMIT && b.integer < POINTER_OFFSET_LIMIT;
        a.integer += is_in_range ? (operation == '+' ? b.integer : -b.integer) * a.type->size : 0;
        if (!is_in_range || a.integer <= -POINTER_OFFSET_LIMIT || a.integer >= POINTER_OFFSET_LIMIT)
            raise_error(c, location, "pointer arithmetic overflows the 32-bit offset range");
        return a;
    }
    if (b.kind == VALUE_INTEGER)
        b = (struct value){VALUE_POINTER, a.type, b.integer};
    const bool has_same_base = b.kind == VALUE_POINTER && a.variable == b.variable;
    struct value result;
    if (has_same_base && operation == '-' && a.variable != NULL && a.type->size != 0)
        return make_integer_value(&type_s32, (uint64_t)((a.integer - b.integer) / a.type->size));
    if (b.kind != VALUE_POINTER ||
        !apply_comparison(operation, has_same_base && a.integer < b.integer,
                          has_same_base && a.integer == b.integer,
                          has_same_base && a.integer > b.integer, &result))
        raise_operand_error(c, location, operation, a);
    return result;
}

struct value apply_binary_operator(struct compiler *c, struct source_location location,
                                   int operation, struct value a, struct value b)
{
    if (a.kind == VALUE_POINTER)
        return apply_to_pointer(c, location, operation, a, b);
    if (b.kind == VALUE_POINTER && operation == '+')
        return apply_to_pointer(c, location, operation, b, a);
    if (!is_number(a) || !is_number(b))
        raise_operand_error(c, location, operation, is_number(a) ? b : a);
    if (a.kind == VALUE_FLOAT || b.kind == VALUE_FLOAT)
        return apply_to_floats(c, location, operation, value_to_float(a), value_to_float(b));
    return apply_to_integers(c, location, operation, a, b);
}
