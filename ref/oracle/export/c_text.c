#include "oracle/export/c_text.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"

#define COMMENT_WIDTH 92

static bool is_letter_or_digit(char ch)
{
    return (ch >= 'a' && ch <= 'z') || (ch >= 'A' && ch <= 'Z') || (ch >= '0' && ch <= '9');
}

void c_add_string(struct buffer *out, const char *text)
{
    text_add(out, "\"");
    for (; *text != '\0'; text++) {
        const bool is_plain = *text >= ' ' && *text < 0x7f && strchr("\"\\?", *text) == NULL;
        buffer_printf(out, is_plain ? "%c" : "\\%03o", (uint8_t)*text);
    }
    text_add(out, "\"");
}

/* Inserts a space into each sequence that would end the comment, open another, or form a trigraph.
 */
void c_add_comment(struct buffer *out, const char *text)
{
    text_add(out, "/* ");
    for (size_t column = 0; *text != '\0'; text++, column++) {
        if (*text == ' ' && column + strcspn(text + 1, " ") > COMMENT_WIDTH) {
            text_add(out, "\n * ");
            column = 0;
            continue;
        }
        const bool is_plain = (uint8_t)*text >= ' ' && *text != '\\';
        buffer_append(out, is_plain ? text : "_", 1);
        if (text_starts_with(text, "*/") || text_starts_with(text, "/*") ||
            text_starts_with(text, "??"))
            text_add(out, " ");
    }
    text_add(out, " */\n");
}

void c_add_identifier(struct buffer *out, const char *text)
{
    for (; *text != '\0'; text++)
        buffer_append(out, is_letter_or_digit(*text) ? text : "_", 1);
}

static bool is_non_finite(uint32_t word)
{
    return bits(word, 30, 23) == 0xff;
}

/* Writes the shortest round-trip `digits` and returns the exponent: number = digits x 10^exponent.
 * printf's and strtof's decimal point is the locale's, so only digits pass between them. */
static int find_shortest_digits(float number, char *digits, size_t size)
{
    for (int count = 1;; count++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%.*e", count - 1, (double)number);
        size_t length = 0;
        const char *cursor = text;
        for (; *cursor != 'e'; cursor++)
            if (*cursor >= '0' && *cursor <= '9' && length + 1 < size)
                digits[length++] = *cursor;
        digits[length] = '\0';
        const int exponent = (int)strtol(cursor + 1, NULL, 10) - (count - 1);
        (void)snprintf(text, sizeof text, "%se%d", digits, exponent);
        if (count == 9 || strtof(text, NULL) == number)
            return exponent;
    }
}

static void add_float(struct buffer *out, uint32_t word)
{
    if (is_non_finite(word)) {
        buffer_printf(out, "scene_float(0x%08" PRIx32 ")", word);
        return;
    }
    const uint32_t magnitude = word & INT32_MAX;
    float number;
    memcpy(&number, &magnitude, sizeof number);
    text_add(out, word != magnitude ? "-" : "");
    if (number < 1e7F && number == (float)(int32_t)number) {
        buffer_printf(out, "%" PRId32 ".0f", (int32_t)number);
        return;
    }
    char digits[16];
    const int exponent = find_shortest_digits(number, digits, sizeof digits);
    const int integer_digit_count = (int)strlen(digits) + exponent; /* digits before the point */
    if (exponent >= 0 || integer_digit_count < -4)
        buffer_printf(out, "%se%df", digits, exponent);
    else if (integer_digit_count > 0)
        buffer_printf(out, "%.*s.%sf", integer_digit_count, digits, digits + integer_digit_count);
    else
        buffer_printf(out, "0.%.*s%sf", -integer_digit_count, "0000", digits);
}

void c_add_scalar(struct buffer *out, const struct type *type, int64_t value)
{
    if (type->kind == TYPE_FLOAT)
        add_float(out, (uint32_t)value);
    else if (type->is_signed && value == INT32_MIN)
        text_add(out, "(-2147483647 - 1)");
    else if (type->is_signed || (value >= 0 && value < 4096))
        buffer_printf(out, "%" PRId64, value);
    else
        buffer_printf(out, "0x%" PRIx64, (uint64_t)value);
}

/* GX's matrix types are arrays, and are written in full because not every header has them. */
void c_add_declaration(struct buffer *out, const struct type *type, const char *name)
{
    const struct type *base = type_get_base(type);
    if (base->name != NULL) {
        text_add(out, base->name);
    } else {
        text_add(out, base->is_union ? "union { " : "struct { ");
        for (const struct field *field = base->fields; field != NULL; field = field->next) {
            char field_name[256];
            (void)snprintf(field_name, sizeof field_name, "%s_", field->name);
            c_add_declaration(out, field->type, field_name);
            text_add(out, "; ");
        }
        text_add(out, "}");
    }
    buffer_printf(out, " %s", name);
    for (; type->kind == TYPE_ARRAY; type = type->element)
        buffer_printf(out, "[%" PRIu32 "]", type->count);
}

/* In RDRAM the sixteen integer halves come first, then the sixteen fractions. */
static void add_n64_matrix(struct buffer *out, const uint8_t *bytes)
{
    text_add(out, "SCENE_MTX(");
    for (int i = 0; i < 16; i++) {
        text_add(out, i == 0 ? "" : i % 4 == 0 ? ",  " : ", ");
        c_add_scalar(out, &type_s32,
                     (int32_t)(load_be16(bytes + 2 * i) << 16 | load_be16(bytes + 32 + 2 * i)));
    }
    text_add(out, ")");
}

static void add_elements(struct buffer *out, const struct type *type, const uint8_t *bytes,
                         bool multiline)
{
    const struct type *element = type->element;
    const uint32_t per_line = element->depth > 0 ? 1 : element->size == 1 ? 16 : 8;
    multiline &= type->count > per_line;
    for (uint32_t i = 0; i < type->count; i++) {
        const bool starts_line = multiline && i % per_line == 0;
        text_add(out, i == 0 ? "" : starts_line ? "," : ", ");
        text_add(out, starts_line ? "\n        " : "");
        if (multiline && element == &type_u8)
            buffer_append(out,
                          (const char[]){'0', 'x', "0123456789abcdef"[bytes[i] >> 4],
                                         "0123456789abcdef"[bytes[i] & 15]},
                          4);
        else
            c_add_initializer(out, element, bytes + i * element->size, false);
    }
    text_add(out, multiline ? ",\n    " : "");
}

void c_add_initializer(struct buffer *out, const struct type *type, const uint8_t *bytes,
                       bool multiline)
{
    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT) {
        c_add_scalar(out, type, type_load(type, bytes));
        return;
    }
    if (type->is_union && type->name != NULL && strcmp(type->name, "Mtx") == 0) {
        add_n64_matrix(out, bytes);
        return;
    }
    text_add(out, "{");
    if (type->kind == TYPE_ARRAY)
        add_elements(out, type, bytes, multiline);
    for (const struct field *field = type->fields; field != NULL;
         field = type->is_union ? NULL : field->next) {
        text_add(out, field == type->fields ? "" : ", ");
        c_add_initializer(out, field->type, bytes + field->offset, false);
    }
    text_add(out, "}");
}

bool c_has_non_finite_float(const struct type *type, const uint8_t *bytes)
{
    bool found = type->kind == TYPE_FLOAT && is_non_finite(load_be32(bytes));
    for (uint32_t i = 0; i < type->count && !found; i++)
        found = c_has_non_finite_float(type->element, bytes + i * type->element->size);
    for (const struct field *field = type->fields; field != NULL && !found; field = field->next)
        found = c_has_non_finite_float(field->type, bytes + field->offset);
    return found;
}
