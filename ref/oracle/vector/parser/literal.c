/* Number, color and string literals. Parsing does not depend on the locale. */
#include <stdio.h>
#include <stdlib.h>

#include "oracle/vector/parser/parser.h"
#include "oracle/vector/preprocessor/ascii.h"

#define NUMBER_LENGTH_LIMIT 400

static _Noreturn void raise_number_error(struct compiler *c, const struct token *token,
                                         const char *cause)
{
    raise_error(c, token->location, "'%.*s' %s", (int)(token->length < 40 ? token->length : 40),
                token->text, cause);
}

/* strtof rounds correctly, but its decimal point depends on the locale, so 1.25e3 is passed as
 * 125e1. */
static uint32_t parse_float(struct compiler *c, const struct token *token, bool is_hex)
{
    char text[NUMBER_LENGTH_LIMIT + 32] = "0x";
    const char *cursor = token->text + (is_hex ? 2 : 0);
    const char *end = token->text + token->length;
    size_t length = is_hex ? 2 : 0;
    long exponent = 0;
    for (bool after_point = false; cursor < end; cursor++) {
        if (get_digit_value(*cursor) < (is_hex ? 16U : 10U)) {
            text[length++] = *cursor;
            exponent -= !after_point ? 0 : is_hex ? 4 : 1;
        } else if (*cursor == '.' && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    if (cursor < end && to_lower(*cursor) == (is_hex ? 'p' : 'e')) {
        const long sign = cursor[1] == '-' ? -1 : 1;
        long power = 0;
        cursor += cursor[1] == '-' || cursor[1] == '+' ? 2 : 1;
        if (cursor >= end || !is_digit(*cursor))
            raise_number_error(c, token, "is not a number");
        for (; cursor < end && is_digit(*cursor); cursor++)
            power = power < 100000 ? 10 * power + (*cursor - '0') : power;
        exponent += sign * power;
    }
    cursor += cursor < end && (to_lower(*cursor) == 'f' || to_lower(*cursor) == 'l');
    if (cursor != end)
        raise_number_error(c, token, "is not a number");

    (void)snprintf(text + length, sizeof text - length, "%c%ld", is_hex ? 'p' : 'e', exponent);
    const uint32_t bits = (uint32_t)make_float_value(strtof(text, NULL)).integer;
    if (bits >= 0x7f800000)
        raise_number_error(c, token, "is too large for binary32");
    return bits;
}

static void parse_integer(struct compiler *c, const struct token *token, const char *cursor,
                          unsigned base, struct node *node)
{
    const char *end = token->text + token->length;
    const char *first = cursor;
    uint64_t value = 0;
    for (; cursor < end && get_digit_value(*cursor) < base; cursor++) {
        if (value > (UINT64_MAX - get_digit_value(*cursor)) / base)
            raise_number_error(c, token, "is too large for 64 bits");
        value = value * base + get_digit_value(*cursor);
    }
    const bool has_digits = cursor != first;
    bool is_unsigned = false;
    int long_suffix_count = 0;
    for (; cursor < end && (to_lower(*cursor) == 'u' || to_lower(*cursor) == 'l'); cursor++) {
        is_unsigned |= to_lower(*cursor) == 'u';
        long_suffix_count += to_lower(*cursor) == 'l';
    }
    if (!has_digits || cursor != end)
        raise_number_error(
            c, token, base == 8 ? "is not a number: a leading 0 means octal" : "is not a number");

    node->integer = (int64_t)value;
    if (long_suffix_count < 2 && value <= INT32_MAX && !is_unsigned)
        node->type = &type_s32;
    else if (long_suffix_count < 2 && value <= UINT32_MAX && (is_unsigned || base != 10))
        node->type = &type_u32;
    else
        node->type = is_unsigned || value > INT64_MAX ? &type_u64 : &type_s64;
}

void parse_number_literal(struct compiler *c, const struct token *token, struct node *node)
{
    const char *text = token->text;
    if (token->kind == TOKEN_COLOR) {
        parse_integer(c, token, text + 1, 16, node);
        node->kind = NODE_COLOR;
        node->operation = token->length == 9; /* has an explicit alpha */
        node->integer = node->operation ? node->integer : node->integer << 8 | 0xff;
        return;
    }
    if (text[0] == '\'') {
        node->kind = NODE_INTEGER;
        node->type = &type_s32;
        node->integer = (uint8_t)text[1];
        return;
    }
    if (token->length > NUMBER_LENGTH_LIMIT)
        raise_limit_error(c, token->location, "characters in a number", NUMBER_LENGTH_LIMIT);

    const char prefix = (char)(text[0] == '0' && token->length > 1 ? to_lower(text[1]) : '\0');
    bool is_float = false;
    for (uint32_t i = 0; i < token->length; i++)
        is_float |= text[i] == '.' ||
                    (prefix == 'x' ? to_lower(text[i]) == 'p'
                                   : to_lower(text[i]) == 'e' || to_lower(text[i]) == 'f');
    node->kind = is_float ? NODE_FLOAT : NODE_INTEGER;
    if (is_float)
        node->integer = parse_float(c, token, prefix == 'x');
    else if (prefix == 'x' || prefix == 'b')
        parse_integer(c, token, text + 2, prefix == 'x' ? 16 : 2, node);
    else
        parse_integer(c, token, text, is_digit(prefix) ? 8 : 10, node);
}

/* \" and \\ are the only escapes. Any other backslash is literal, as in a Windows path. */
const char *parse_string_literal(struct compiler *c, const struct token *token)
{
    char *text = compiler_allocate(c, &c->program->arena, token->length);
    size_t length = 0;
    for (const char *cursor = token->text + 1; cursor < token->text + token->length - 1; cursor++) {
        cursor += has_prefix(cursor, "\\\"") || has_prefix(cursor, "\\\\");
        text[length++] = *cursor;
    }
    return text;
}
