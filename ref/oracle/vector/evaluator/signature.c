#include "oracle/vector/evaluator/signature.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/evaluator/variable.h"

#define UNSIZED_ROW_COUNT 3

bool constant_is_in_families(const struct call_constant *constant, const char *families)
{
    while (constant->family != NULL && *families != '\0') {
        const size_t length = strcspn(families, "|");
        if (strncmp(families, constant->family, length) == 0 && constant->family[length] == '\0')
            return true;
        families += length + (families[length] != '\0');
    }
    return false;
}

static bool consume_prefix(const char **cursor, const char *word)
{
    *cursor += strspn(*cursor, " ");
    if (!text_starts_with(*cursor, word))
        return false;
    *cursor += strlen(word);
    return true;
}

static const char *consume_word(struct compiler *c, const char **cursor)
{
    const char *start = *cursor + strspn(*cursor, " ");
    *cursor = start + strcspn(start, " *?[,");
    return compiler_copy_string(c, start, (size_t)(*cursor - start));
}

/* Returns NULL if `name` is a family of constants. */
static const struct type *find_parameter_type(struct compiler *c, const char *name)
{
    const struct symbol *symbol = intern_symbol(c, name, strlen(name));
    if (symbol->keyword != KEYWORD_NONE)
        return symbol->keyword == KEYWORD_CHAR ? &type_u8 : &type_s32;
    const bool is_family = symbol->library_type == &type_u32 && strcmp(name, type_u32.name) != 0;
    return is_family ? NULL : symbol->library_type;
}

static const struct type *parse_dimensions(struct compiler *c, const char **cursor,
                                           struct parameter *parameter)
{
    if (!consume_prefix(cursor, "["))
        return parameter->type;
    const unsigned long count = strtoul(*cursor, NULL, 10);
    parameter->is_unsized |= count == 0;
    *cursor += strcspn(*cursor, "]") + 1;
    return create_array_type(c, c->call_site, parse_dimensions(c, cursor, parameter),
                             count != 0 ? count : UNSIZED_ROW_COUNT);
}

static struct parameter parse_parameter(struct compiler *c, const char **cursor)
{
    struct parameter parameter = {.is_const = consume_prefix(cursor, "const ")};
    const bool is_token = consume_prefix(cursor, "token ");
    const bool is_guest = consume_prefix(cursor, "guest ");
    const bool is_bytes = consume_prefix(cursor, "bytes ");
    parameter.is_const |= consume_prefix(cursor, "const ");
    const char *type_name = consume_word(c, cursor);
    parameter.type = is_token ? NULL : find_parameter_type(c, type_name);
    if (parameter.type == NULL) {
        parameter.families = type_name;
        parameter.type = &type_u32;
    }
    parameter.is_pointer = consume_prefix(cursor, "*");
    parameter.may_be_null = consume_prefix(cursor, "?");
    parameter.name = consume_word(c, cursor);
    parameter.type = parse_dimensions(c, cursor, &parameter);

    const enum type_kind kind = parameter.type->kind;
    if (is_token || is_guest || is_bytes)
        parameter.form = is_token ? PARAMETER_TOKEN : is_guest ? PARAMETER_GUEST : PARAMETER_BYTES;
    else if (kind == TYPE_OBJECT)
        parameter.form = PARAMETER_OBJECT;
    else if (parameter.type == &type_color && !parameter.is_pointer)
        parameter.form = PARAMETER_COLOR;
    else if (parameter.is_pointer || kind == TYPE_ARRAY || kind == TYPE_STRUCT)
        parameter.form = PARAMETER_WORDS;
    return parameter;
}

const struct signature *parse_signature(struct compiler *c, const struct call *call)
{
    const char *cursor = strcmp(call->parameters, "void") != 0 ? call->parameters : "";
    uint32_t count = *cursor != '\0';
    for (const char *comma = cursor; (comma = strchr(comma, ',')) != NULL; comma++)
        count++;
    struct signature *signature = compiler_allocate(
        c, &c->program->arena, sizeof *signature + count * sizeof(struct parameter));
    signature->call = call;
    signature->parameter_count = count;
    if (call->result != NULL) {
        const struct type *result = find_parameter_type(c, call->result);
        signature->result = result != NULL ? result : &type_u32;
    }

    bool is_valid = count <= CALL_MAX_ARGUMENTS;
    for (uint32_t i = 0; i < count; i++) {
        const struct parameter *parameter = &signature->parameters[i];
        signature->parameters[i] = parse_parameter(c, &cursor);
        is_valid &= *parameter->name != '\0' && (consume_prefix(&cursor, ",") || *cursor == '\0') &&
                    (parameter->form != PARAMETER_WORDS ||
                     (parameter->families == NULL && parameter->type->kind != TYPE_VOID &&
                      type_count_scalars(parameter->type) <= CALL_MAX_WORDS));
    }
    if (!is_valid)
        raise_error(c, c->call_site, "internal error: invalid call table entry %s(%s)", call->name,
                    call->parameters);
    return signature;
}
