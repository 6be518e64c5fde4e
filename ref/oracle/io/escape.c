/* The text_add_* functions of text.h. */
#include <inttypes.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/io/text.h"

#define REPLACEMENT "\xef\xbf\xbd"
#define INVALID_CODE_POINT UINT32_MAX

/* The character at `text`, and its length in bytes. An invalid sequence is one byte long. */
static uint32_t decode_utf8(const char *text, size_t *length)
{
    static const uint32_t min_code_points[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t first = (uint8_t)text[0];
    *length = 1;
    if (first < 0x80)
        return first;
    if (first < 0xc0 || first >= 0xf8)
        return INVALID_CODE_POINT;

    const size_t count = 2U + (first >= 0xe0) + (first >= 0xf0);
    uint32_t code_point = first & 0x7fU >> count;
    for (size_t i = 1; i < count; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80)
            return INVALID_CODE_POINT;
        code_point = code_point << 6 | ((uint8_t)text[i] & 0x3f);
    }
    if (code_point < min_code_points[count] || code_point > 0x10ffff ||
        (code_point >= 0xd800 && code_point <= 0xdfff))
        return INVALID_CODE_POINT;
    *length = count;
    return code_point;
}

static bool is_control(uint32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0);
}

/* Whether every output format copies this byte unchanged. */
static bool is_plain(char c)
{
    return c >= ' ' && c <= '~' && c != '"' && c != '&' && c != '\'' && c != '<' && c != '>' &&
           c != '\\';
}

/* `escape` appends a replacement for the character, or returns false to have it copied. */
static void add_escaped(struct buffer *out, const char *text,
                        bool (*escape)(struct buffer *out, uint32_t code_point))
{
    for (size_t length = 0; *text != '\0'; text += length) {
        for (length = 0; is_plain(text[length]);)
            length++;
        if (length > 0) {
            buffer_append(out, text, length);
            continue;
        }
        const uint32_t code_point = decode_utf8(text, &length);
        if (code_point == INVALID_CODE_POINT)
            text_add(out, REPLACEMENT);
        else if (!escape(out, code_point))
            buffer_append(out, text, length);
    }
    text_add(out, "");
}

static bool escape_control(struct buffer *out, uint32_t code_point)
{
    if (is_control(code_point))
        text_add(out, REPLACEMENT);
    return is_control(code_point);
}

static bool escape_control_in_lines(struct buffer *out, uint32_t code_point)
{
    return code_point != '\n' && code_point != '\t' && escape_control(out, code_point);
}

/* Tabs and line ends are escaped too, because an XML attribute would turn them into spaces. */
static bool escape_markup(struct buffer *out, uint32_t code_point)
{
    if (code_point < 0x80 && strchr("&<>\"'\t\n\r", (int)code_point) != NULL) {
        buffer_printf(out, "&#%" PRIu32 ";", code_point);
        return true;
    }
    return escape_control(out, code_point == 0xfffe || code_point == 0xffff ? 0 : code_point);
}

static bool escape_json(struct buffer *out, uint32_t code_point)
{
    if (code_point == '"' || code_point == '\\')
        buffer_printf(out, "\\%c", (int)code_point);
    else if (code_point == '\n')
        text_add(out, "\\n");
    else if (is_control(code_point) || code_point == '<' || code_point == 0x2028 ||
             code_point == 0x2029)
        buffer_printf(out, "\\u%04" PRIx32, code_point);
    else
        return false;
    return true;
}

void text_add_printable(struct buffer *out, const char *text)
{
    add_escaped(out, text, escape_control);
}

void text_add_printable_lines(struct buffer *out, const char *text)
{
    add_escaped(out, text, escape_control_in_lines);
}

void text_add_markup(struct buffer *out, const char *text)
{
    add_escaped(out, text, escape_markup);
}

void text_add_json(struct buffer *out, const char *text)
{
    text_add(out, "\"");
    add_escaped(out, text, escape_json);
    text_add(out, "\"");
}

void text_add_shell_word(struct buffer *out, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:,@%";
    if (*text != '\0' && text[strspn(text, plain)] == '\0') {
        text_add(out, text);
        return;
    }
    text_add(out, "'");
    for (; *text != '\0'; text++) {
        if (*text == '\'')
            text_add(out, "'\\''");
        else
            buffer_append(out, text, 1);
    }
    text_add(out, "'");
}

void text_add_base64(struct buffer *out, const void *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *in = bytes;
    char *text = buffer_extend(out, (size + 2) / 3 * 4);
    for (size_t offset = 0; text != NULL && offset < size; offset += 3) {
        const size_t count = (size_t)min_u64(size - offset, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)in[offset + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *text++ = (char)(i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
    }
    text_add(out, "");
}
