#include "oracle/explain/format.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "oracle/io/text.h"

#define LOCATION_TEXT_SIZE 4200

struct number_text {
    char text[48];
    bool is_finite;
};

/* Uses enough digits to distinguish adjacent values, and no trailing zeros. */
static struct number_text format_fixed_point(int64_t raw, uint32_t fraction_bits)
{
    const uint32_t shift = min_u32(fraction_bits, 62);
    const int digits = (int)(shift <= 5 ? shift : max_u32(5, shift * 31 / 100 + 2));
    struct number_text number = {.is_finite = true};
    int length = snprintf(number.text, sizeof number.text, "%.*f", digits,
                          (double)raw / (double)(INT64_C(1) << shift));

    while (digits > 0 && number.text[length - 1] == '0')
        length--;
    number.text[number.text[length - 1] == '.' ? length - 1 : length] = '\0';
    return number;
}

/* The shortest text that round-trips. */
static struct number_text format_binary32(uint32_t word)
{
    struct number_text number = {.is_finite = bits(word, 30, 23) != 0xFF};
    float value;

    if (!number.is_finite) {
        (void)snprintf(number.text, sizeof number.text, "%s",
                       bits(word, 22, 0) != 0 ? "nan"
                       : bit(word, 31)        ? "-inf"
                                              : "inf");
        return number;
    }
    memcpy(&value, &word, sizeof value);
    for (int digits = 6; digits <= 9; digits++) {
        (void)snprintf(number.text, sizeof number.text, "%.*g", digits, (double)value);
        if (strtof(number.text, NULL) == value)
            break;
    }
    return number;
}

static bool has_fraction(const struct goldpipe_value *value)
{
    return value->format == GOLDPIPE_FIXED || value->format == GOLDPIPE_BINARY32;
}

static struct number_text format_decimal(const struct goldpipe_value *value, uint32_t i)
{
    return value->format == GOLDPIPE_FIXED ? format_fixed_point(value->raw[i], value->fraction_bits)
                                           : format_binary32((uint32_t)value->raw[i]);
}

static void add_numbers(struct buffer *out, const struct goldpipe_value *value)
{
    text_add(out, value->count > 1 ? "(" : "");
    for (uint32_t i = 0; i < value->count; i++) {
        text_add(out, i > 0 ? ", " : "");
        if (value->format == GOLDPIPE_HEX)
            buffer_printf(out, "0x%" PRIx64, (uint64_t)value->raw[i]);
        else if (has_fraction(value))
            text_add(out, format_decimal(value, i).text);
        else
            text_add_integer(out, value->raw[i]);
    }
    text_add(out, value->count > 1 ? ")" : "");
}

/* A stage may hold a colour outside 0..255, which has no #rrggbb form. */
static void add_hex_color(struct buffer *out, const struct goldpipe_value *value)
{
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->raw[i] < 0 || value->raw[i] > 255)
            return;
    }
    text_add(out, "#");
    for (uint32_t i = 0; i < value->count; i++)
        buffer_printf(out, "%02x", (unsigned)value->raw[i]);
    text_add(out, " ");
}

void format_short_location(struct buffer *out, const struct goldpipe_place *location)
{
    struct goldpipe_place shown = *location;
    char text[LOCATION_TEXT_SIZE];

    /* A vector line replaces the offset. A capture's path is omitted, since the caller knows it. */
    shown.column = 0;
    shown.frame = -1;
    if (shown.line > 0)
        shown.space = GOLDPIPE_NO_OFFSET;
    else if (shown.space != GOLDPIPE_NO_OFFSET)
        shown.file = NULL;
    format_location(&shown, text, sizeof text);
    text_add_printable(out, text);
}

void format_value(struct buffer *out, const struct goldpipe_value *value, bool brief)
{
    if (value->format == GOLDPIPE_PLACE) {
        format_short_location(out, &value->place);
        return;
    }
    if (value->format == GOLDPIPE_TEXT || (brief && value->text != NULL)) {
        text_add_printable(out, value->text != NULL ? value->text : "");
        return;
    }
    if (value->format == GOLDPIPE_RGBA)
        add_hex_color(out, value);
    add_numbers(out, value);
    if (value->text != NULL) {
        text_add(out, " (");
        text_add_printable(out, value->text);
        text_add(out, ")");
    }
    if (value->format == GOLDPIPE_FIXED) {
        text_add(out, brief ? " [" : "  [raw ");
        for (uint32_t i = 0; i < value->count; i++) {
            text_add(out, i > 0 ? ", " : "");
            text_add_integer(out, value->raw[i]);
        }
        text_add(out, " / 2^");
        text_add_integer(out, value->fraction_bits);
        text_add(out, "]");
    }
}

void format_node(struct buffer *out, const struct trace_node *node)
{
    text_add_spaces(out, 2 * (size_t)node->depth);
    text_add_printable(out, node->value.name);
    if (!node->is_group) {
        text_add(out, ": ");
        format_value(out, &node->value, false);
    } else if (node->has_location) {
        text_add(out, ", from ");
        format_short_location(out, &node->value.place);
    }
    text_add(out, "\n");
}

static void put_location(struct json *json, const struct goldpipe_place *location)
{
    static const char *const spaces[] = {[GOLDPIPE_STREAM_OFFSET] = "stream_offset",
                                         [GOLDPIPE_FILE_OFFSET] = "file_offset",
                                         [GOLDPIPE_ADDRESS] = "address"};

    json_open_object(json, "place");
    if (location->line > 0) {
        json_put_string(json, "file", location->file);
        json_put_int(json, "line", location->line);
        json_put_int(json, "column", location->column);
    }
    if (location->frame >= 0)
        json_put_int(json, "frame", location->frame);
    if (location->space != GOLDPIPE_NO_OFFSET)
        json_put_int(json, spaces[location->space], (int64_t)location->offset);
    json_close(json);
}

static void put_numbers(struct json *json, const struct goldpipe_value *value)
{
    if (has_fraction(value)) {
        json_open_inline_array(json, "values");
        for (uint32_t i = 0; i < value->count; i++) {
            const struct number_text number = format_decimal(value, i);
            (number.is_finite ? json_put_raw : json_put_string)(json, NULL, number.text);
        }
        json_close(json);
    }
    json_open_inline_array(json, has_fraction(value) ? "raw" : "values");
    for (uint32_t i = 0; i < value->count; i++)
        json_put_int(json, NULL, value->raw[i]);
    json_close(json);
    if (value->format == GOLDPIPE_FIXED)
        json_put_int(json, "fraction_bits", value->fraction_bits);
}

void format_json_node(struct json *json, const char *key, const struct trace_node *node)
{
    static const char *const types[] = {
        [GOLDPIPE_INTEGER] = "integer",   [GOLDPIPE_HEX] = "integer", [GOLDPIPE_FIXED] = "fixed",
        [GOLDPIPE_BINARY32] = "binary32", [GOLDPIPE_RGBA] = "color",  [GOLDPIPE_TEXT] = "text",
        [GOLDPIPE_PLACE] = "place"};
    const struct goldpipe_value *value = &node->value;

    json_open_object(json, key);
    json_put_string(json, "name", value->name);
    json_put_string(json, "type", node->is_group ? "group" : types[value->format]);
    if (node->has_location)
        put_location(json, &value->place);
    if (value->count > 0)
        put_numbers(json, value);
    if (value->text != NULL)
        json_put_string(json, "text", value->text);
}

void format_json_tree(struct json *json, const struct tree *tree)
{
    uint32_t open_count = 0;

    for (size_t i = 0; i <= tree_get_node_count(tree); i++) {
        const struct trace_node node =
            i < tree_get_node_count(tree) ? tree_get_node(tree, i) : (struct trace_node){0};
        for (; open_count > node.depth; open_count--) {
            json_close(json);
            json_close(json);
        }
        if (i == tree_get_node_count(tree))
            break;
        format_json_node(json, NULL, &node);
        if (node.is_group) {
            json_open_array(json, "items");
            open_count++;
        } else {
            json_close(json);
        }
    }
}
