#include "oracle/vector/builtin/libc.h"

#include <string.h>

#include "base/trig.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/initializer.h"

static f32 compute_tan(f32 x)
{
    return f32_div(f32_sin(x), f32_cos(x));
}

static struct value call_math_function(struct compiler *c, const struct node *call,
                                       f32 (*function)(f32))
{
    require_argument_count(c, call, 1, 1, "number");
    compiler_spend_work(c, call->location, 20);
    const f32 x = (f32)evaluate_as_type(c, call->a, &type_f32).integer;
    const f32 result = function(x);
    if (!f32_is_finite(result))
        raise_error(c, call->location, "the result of %s is not finite for this argument",
                    call->symbol->text);
    return (struct value){VALUE_FLOAT, &type_f32, result};
}

struct value call_sin(struct compiler *c, const struct node *call)
{
    return call_math_function(c, call, f32_sin);
}

struct value call_cos(struct compiler *c, const struct node *call)
{
    return call_math_function(c, call, f32_cos);
}

struct value call_tan(struct compiler *c, const struct node *call)
{
    return call_math_function(c, call, compute_tan);
}

static f32 compute_sqrt(f32 x)
{
    return f32_less(x, F32_ZERO) ? F32_NAN : f32_sqrt(x);
}

struct value call_sqrt(struct compiler *c, const struct node *call)
{
    return call_math_function(c, call, compute_sqrt);
}

static f32 compute_fabs(f32 x)
{
    return f32_abs(x);
}

struct value call_fabs(struct compiler *c, const struct node *call)
{
    return call_math_function(c, call, compute_fabs);
}

static struct value evaluate_pointer(struct compiler *c, const struct node *node)
{
    const struct value value = evaluate_rvalue(c, node);
    if (value.kind != VALUE_POINTER)
        raise_error(c, node->location, "expected a pointer or an array, not %s",
                    describe_value(value));
    if (value.variable != NULL)
        value.variable->is_address_taken = true; /* prevents its reuse during later arguments */
    return value;
}

static uint32_t evaluate_size(struct compiler *c, const struct node *node)
{
    return (uint32_t)evaluate_in_range(c, node, 0, VECTOR_VARIABLE_LIMIT, "a size");
}

struct value call_memset(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 3, 3, "destination, byte, size");
    const struct value destination = evaluate_pointer(c, call->a);
    const int byte = (int)evaluate_as_type(c, call->a->next, &type_u8).integer;
    const uint32_t size = evaluate_size(c, call->a->next->next);
    memset(get_writable_bytes(c, call->a->location, destination, size), byte, size);
    return destination;
}

struct value call_memcpy(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 3, 3, "destination, source, size");
    const struct value destination = evaluate_pointer(c, call->a);
    const struct value source = evaluate_pointer(c, call->a->next);
    const uint32_t size = evaluate_size(c, call->a->next->next);
    const uint8_t *bytes = get_readable_bytes(c, call->a->next->location, source, size);
    memmove(get_writable_bytes(c, call->a->location, destination, size), bytes, size);
    return destination;
}
