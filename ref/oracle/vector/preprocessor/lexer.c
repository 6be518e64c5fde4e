#include "oracle/vector/preprocessor/lexer.h"

#include <string.h>

#include "oracle/vector/compiler/symbols.h"
#include "oracle/vector/preprocessor/ascii.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"

static bool is_word_character(char ch)
{
    return (to_lower(ch) >= 'a' && to_lower(ch) <= 'z') || is_digit(ch) || ch == '_';
}

static size_t get_newline_length(const char *cursor)
{
    return cursor[0] == '\r' ? 1U + (cursor[1] == '\n') : cursor[0] == '\n';
}

struct source source_create(const char *file, const char *text, size_t size, uint32_t line)
{
    const char *start = has_prefix(text, BYTE_ORDER_MARK) ? text + 3 : text;
    return (struct source){file, start, text + size, start, line, true};
}

static struct source_location get_source_location(const struct source *source)
{
    const uint32_t column =
        source->line != 0 ? (uint32_t)(source->cursor - source->line_start) + 1 : 0;
    return (struct source_location){source->file, source->line, column};
}

/* Columns count characters, so a UTF-8 continuation byte also advances line_start. */
static void consume_character(struct source *source)
{
    const size_t newline = get_newline_length(source->cursor);
    source->line_start += (*source->cursor & 0xc0) == 0x80;
    source->cursor += newline != 0 ? newline : 1;
    if (newline != 0) {
        source->line += source->line != 0;
        source->line_start = source->cursor;
    }
}

static void skip_block_comment(struct compiler *c, struct source *source)
{
    const struct source_location start = get_source_location(source);
    for (source->cursor += 2; !has_prefix(source->cursor, "*/"); consume_character(source))
        if (source->cursor == source->end)
            raise_error(c, start, "unterminated comment");
    source->cursor += 2;
}

static void skip_space(struct compiler *c, struct source *source)
{
    for (;;) {
        const char *cursor = source->cursor;
        if (*cursor == ' ' || *cursor == '\t' || *cursor == '\f' || *cursor == '\v') {
            source->cursor++;
        } else if (get_newline_length(cursor) != 0) {
            source->starts_line = true;
            consume_character(source);
        } else if (has_prefix(cursor, NO_BREAK_SPACE)) {
            consume_character(source);
            consume_character(source);
        } else if (*cursor == '\\' &&
                   get_newline_length(cursor + 1 + strspn(cursor + 1, " \t")) != 0) {
            source->cursor += 1 + strspn(cursor + 1, " \t");
            consume_character(source);
        } else if (has_prefix(cursor, "//")) {
            source->cursor += strcspn(cursor, "\r\n");
        } else if (has_prefix(cursor, "/*")) {
            skip_block_comment(c, source);
        } else {
            return;
        }
    }
}

static size_t measure_word(const char *cursor)
{
    size_t length = 0;
    while (is_word_character(cursor[length]))
        length++;
    return length;
}

static size_t measure_number(const char *cursor)
{
    const char exponent = cursor[0] == '0' && to_lower(cursor[1]) == 'x' ? 'p' : 'e';
    size_t length = 1;
    while (is_word_character(cursor[length]) || cursor[length] == '.' ||
           ((cursor[length] == '+' || cursor[length] == '-') &&
            to_lower(cursor[length - 1]) == exponent))
        length++;
    return length;
}

static bool is_color_literal(const char *cursor)
{
    const size_t length = measure_word(cursor + 1);
    for (size_t i = 1; i <= length; i++)
        if (get_digit_value(cursor[i]) >= 16)
            return false;
    return length == 6 || length == 8;
}

static size_t measure_string(struct compiler *c, const struct token *token)
{
    size_t length = 1;
    for (; token->text[length] != '"'; length++) {
        length +=
            has_prefix(token->text + length, "\\\"") || has_prefix(token->text + length, "\\\\");
        if (token->text[length] == '\0' || get_newline_length(token->text + length) != 0)
            raise_error(c, token->location, "unterminated string literal");
    }
    return length + 1;
}

static size_t lex_operator(struct compiler *c, struct token *token)
{
    const char *cursor = token->text;
    if ((uint8_t)*cursor >= 0x80)
        raise_error(c, token->location,
                    "a non-ASCII character, such as a typographic quote or minus sign, is allowed "
                    "only in a comment or a string");
    if (*cursor < ' ' || *cursor == 0x7f)
        raise_error(c, token->location, "control character 0x%02x: the file is not UTF-8 text",
                    *cursor);

    size_t length = 1;
    token->kind = (uint8_t)cursor[0];
    if (cursor[1] != '=' && cursor[1] != '>' && cursor[1] != cursor[0])
        return length;
    if ((cursor[1] == cursor[0] && strchr("<>=&|+-", cursor[0]) != NULL) ||
        has_prefix(cursor, "->") || (cursor[1] == '=' && strchr("<>!", cursor[0]) != NULL))
        token->kind = OPERATOR(cursor[0], cursor[length++]);
    const bool is_shift = token->kind == TOKEN_SHIFT_LEFT || token->kind == TOKEN_SHIFT_RIGHT;
    if (cursor[length] == '=' &&
        (is_shift || (length == 1 && strchr("+-*/%&|^", cursor[0]) != NULL))) {
        token->kind += TOKEN_COMPOUND_ASSIGN;
        length++;
    }
    return length;
}

/* Detects a byte-order mark, or a zero byte in the first code unit. */
static bool is_utf16(const struct source *source)
{
    const char *cursor = source->cursor;
    return source->end - cursor >= 2 &&
           (has_prefix(cursor, "\xff\xfe") || has_prefix(cursor, "\xfe\xff") ||
            (cursor[0] == '\0') != (cursor[1] == '\0'));
}

struct token lex_token(struct compiler *c, struct source *source)
{
    const char *before = source->cursor;
    if (source->line == 1 && before == source->line_start && is_utf16(source))
        raise_error(c, get_source_location(source), "the file is in UTF-16; save it as UTF-8");
    skip_space(c, source);
    const char *cursor = source->cursor;
    struct token token = {
        .text = cursor,
        .location = get_source_location(source),
        .starts_line = source->starts_line || cursor == source->end,
        .follows_space = cursor != before,
    };
    if (cursor == source->end)
        return token;

    size_t length;
    if (is_digit(cursor[0]) || (cursor[0] == '.' && is_digit(cursor[1]))) {
        token.kind = TOKEN_NUMBER;
        length = measure_number(cursor);
    } else if (is_word_character(cursor[0])) {
        token.kind = TOKEN_NAME;
        length = measure_word(cursor);
        token.symbol = intern_symbol(c, cursor, length);
    } else if (cursor[0] == '"') {
        token.kind = TOKEN_STRING;
        length = measure_string(c, &token);
    } else if (cursor[0] == '\'' && cursor[1] >= ' ' && cursor[1] < 0x7f && cursor[2] == '\'') {
        token.kind = TOKEN_NUMBER;
        length = 3;
    } else if (cursor[0] == '#' && is_color_literal(cursor)) {
        token.kind = TOKEN_COLOR;
        length = 1 + measure_word(cursor + 1);
    } else {
        length = lex_operator(c, &token);
    }
    token.length = (uint32_t)length;
    source->cursor += length;
    source->starts_line = false;
    return token;
}

bool lex_token_on_line(struct compiler *c, struct source *source, struct token *token)
{
    const struct source before = *source;
    *token = lex_token(c, source);
    if (token->starts_line)
        *source = before;
    return !token->starts_line;
}

void skip_to_hash_line(struct compiler *c, struct source *source)
{
    bool in_string = false;
    for (skip_space(c, source); source->cursor != source->end;) {
        if (source->starts_line && *source->cursor == '#')
            return;
        source->starts_line = false;
        if (has_prefix(source->cursor, "\\\"") || has_prefix(source->cursor, "\\\\") ||
            has_prefix(source->cursor, "'\"'"))
            consume_character(source);
        else
            in_string ^= *source->cursor == '"';
        consume_character(source);
        in_string &= get_newline_length(source->cursor) == 0;
        if (!in_string)
            skip_space(c, source);
    }
}

bool token_has_name(const struct token *token, const char *name)
{
    return token->kind == TOKEN_NAME && strcmp(token->symbol->text, name) == 0;
}

static void append_comment_words(const char *cursor, const char *end, struct buffer *out)
{
    for (size_t length; cursor < end; cursor += length != 0 ? length : 1) {
        length = strcspn(cursor, " \t\r\n");
        length = length < (size_t)(end - cursor) ? length : (size_t)(end - cursor);
        const bool is_comment_prefix =
            length == 1 && *cursor == '*' && cursor[-1] == ' ' &&
            (get_newline_length(cursor - 2) != 0 || get_newline_length(cursor + 1) != 0);
        if (length != 0 && !is_comment_prefix)
            buffer_printf(out, "%s%.*s", out->size != 0 ? " " : "", (int)length, cursor);
    }
}

void extract_description(const char *text, size_t size, struct buffer *out)
{
    const char *cursor = source_create(NULL, text, size, 1).cursor;
    cursor += strspn(cursor, " \t\r\n");
    if (has_prefix(cursor, "/*") && strstr(cursor + 2, "*/") != NULL)
        append_comment_words(cursor + 2, strstr(cursor + 2, "*/"), out);
    while (has_prefix(cursor, "//")) {
        const char *end = cursor + strcspn(cursor, "\r\n");
        append_comment_words(cursor + strspn(cursor, "/"), end, out);
        cursor = end + get_newline_length(end);
        cursor += strspn(cursor, " \t");
    }
}
