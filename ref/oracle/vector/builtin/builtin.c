#include "oracle/vector/builtin/builtin.h"

#include <string.h>

#include "base/bits.h"
#include "oracle/io/file.h"
#include "oracle/vector/builtin/libc.h"
#include "oracle/vector/builtin/texture.h"
#include "oracle/vector/compiler/files.h"
#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/expression.h"
#include "oracle/vector/evaluator/initializer.h"
#include "oracle/vector/evaluator/variable.h"

void require_argument_count(struct compiler *c, const struct node *call, uint32_t min_count,
                            uint32_t max_count, const char *parameters)
{
    const uint32_t count = count_nodes(call->a);
    if (count < min_count || count > max_count)
        raise_error(c, call->location, "expected %s(%s)", call->symbol->text, parameters);
}

const char *evaluate_string(struct compiler *c, const struct node *node)
{
    if (node->kind != NODE_STRING)
        raise_error(c, node->location, "expected a string literal");
    return node->text;
}

static struct value call_file(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 1, 1, "\"NAME.bin\"");
    const char *path =
        find_data_file(c, call->a->location, evaluate_string(c, call->a), ".bin .raw");
    buffer_free(&c->scratch);
    raise_on_failure(c, file_read(c->logger, path, VECTOR_VARIABLE_LIMIT, &c->scratch));
    if (c->scratch.size == 0)
        raise_error(c, call->a->location, "'%s' is empty", path);
    struct variable *data = allocate_variable(
        c, "data", create_array_type(c, call->location, &type_u8, c->scratch.size));
    memcpy(data->bytes, c->scratch.data, c->scratch.size);
    return make_lvalue(data);
}

static struct value call_address(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 1, 1, "data");
    const struct value data = evaluate_rvalue(c, call->a);
    if ((data.kind != VALUE_POINTER && data.kind != VALUE_LVALUE) || data.variable == NULL)
        raise_error(c, call->a->location, "expected data for the console, not %s",
                    describe_value(data));
    const enum type_kind kind = type_get_base(data.variable->type)->kind;
    if (kind == TYPE_OBJECT || kind == TYPE_GFX)
        raise_error(c, call->a->location,
                    "the address of a Gfx list or a library object is not known yet");
    emit_variable(c, call->location, data.variable);
    c->program->uses_addresses = true;
    return make_integer_value(&type_u32, data.variable->address + (uint64_t)data.integer);
}

static struct value call_float_bits(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 1, 1, "bits");
    return (struct value){VALUE_FLOAT, &type_f32,
                          evaluate_in_range(c, call->a, 0, UINT32_MAX, "the bit pattern")};
}

static struct value call_bits_of(struct compiler *c, const struct node *call)
{
    require_argument_count(c, call, 1, 1, "number");
    return make_integer_value(&type_u32, (uint64_t)evaluate_as_type(c, call->a, &type_f32).integer);
}

static const struct builtin {
    const char *name;
    struct value (*call)(struct compiler *c, const struct node *call);
    bool returns_data;
} builtins[] = {
    {"texture", call_texture, true},
    {"palette", call_palette, true},
    {"file", call_file, true},
    {"address", call_address},
    {"float_bits", call_float_bits},
    {"bits_of", call_bits_of},
    {"sin", call_sin},
    {"sinf", call_sin},
    {"cos", call_cos},
    {"cosf", call_cos},
    {"tan", call_tan},
    {"tanf", call_tan},
    {"sqrt", call_sqrt},
    {"sqrtf", call_sqrt},
    {"fabs", call_fabs},
    {"fabsf", call_fabs},
    {"memset", call_memset},
    {"memcpy", call_memcpy},
};

static const struct builtin *find_builtin(const struct node *node)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (node->kind == NODE_CALL && node->symbol->kind == SYMBOL_UNDECLARED &&
            strcmp(builtins[i].name, node->symbol->text) == 0)
            return &builtins[i];
    return NULL;
}

bool call_builtin(struct compiler *c, const struct node *call, struct value *value)
{
    const struct builtin *builtin = find_builtin(call);
    if (builtin != NULL)
        *value = builtin->call(c, call);
    return builtin != NULL;
}

bool is_data_builtin_call(const struct node *node)
{
    const struct builtin *builtin = find_builtin(node);
    return builtin != NULL && builtin->returns_data;
}

void suggest_builtins(struct suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        suggestion_add_candidate(suggestion, builtins[i].name);
}
