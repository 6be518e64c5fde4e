#include "oracle/io/json.h"

#include <assert.h>

#include "base/bits.h"
#include "oracle/io/text.h"

static void start_line(struct json *json)
{
    text_add(json->out, "\n");
    text_add_spaces(json->out, 2 * (size_t)json->depth);
}

/* Writes what goes before a value. */
static void start_item(struct json *json, const char *key)
{
    if (json->has_items)
        text_add(json->out, json->inline_depth > 0 ? ", " : ",");
    if (json->depth > 0 && json->inline_depth == 0)
        start_line(json);
    if (key != NULL) {
        text_add_json(json->out, key);
        text_add(json->out, ": ");
    }
    json->has_items = json->depth > 0;
}

static void open_level(struct json *json, const char *key, bool is_array)
{
    assert(json->depth < JSON_MAX_DEPTH);
    start_item(json, key);
    text_add(json->out, is_array ? "[" : "{");
    json->array_mask = (json->array_mask & ~(UINT64_C(1) << json->depth)) | (uint64_t)is_array
                                                                                << json->depth;
    json->depth++;
    json->has_items = false;
}

void json_open_object(struct json *json, const char *key)
{
    open_level(json, key, false);
}

void json_open_array(struct json *json, const char *key)
{
    open_level(json, key, true);
}

void json_open_inline_array(struct json *json, const char *key)
{
    open_level(json, key, true);
    if (json->inline_depth == 0)
        json->inline_depth = json->depth;
}

void json_close(struct json *json)
{
    assert(json->depth > 0);
    json->depth--;
    if (json->has_items && json->inline_depth == 0)
        start_line(json);
    if (json->inline_depth > json->depth)
        json->inline_depth = 0;
    text_add(json->out, bit(json->array_mask, (int)json->depth) ? "]" : "}");
    json->has_items = json->depth > 0;
    if (json->depth == 0)
        text_add(json->out, "\n");
}

void json_put_string(struct json *json, const char *key, const char *text)
{
    start_item(json, key);
    if (text != NULL)
        text_add_json(json->out, text);
    else
        text_add(json->out, "null");
}

void json_put_int(struct json *json, const char *key, int64_t value)
{
    start_item(json, key);
    text_add_integer(json->out, value);
}

void json_put_bool(struct json *json, const char *key, bool value)
{
    json_put_raw(json, key, value ? "true" : "false");
}

void json_put_raw(struct json *json, const char *key, const char *text)
{
    start_item(json, key);
    text_add(json->out, text);
}
