/* Writes indented JSON into a buffer:
 *     struct json json = {.out = &buffer};
 *     json_open_object(&json, NULL);
 *     json_put_int(&json, "version", 1);
 *     json_close(&json);
 * `key` is NULL at the top and inside an array. Check buffer.failed at the end. */
#ifndef ORACLE_IO_JSON_H
#define ORACLE_IO_JSON_H

#include "base/buffer.h"

#define JSON_MAX_DEPTH 64

struct json {
    struct buffer *out;
    uint32_t depth;
    uint32_t inline_depth; /* the depth of the outermost open inline array, or 0 */
    uint64_t array_mask;   /* bit d: level d + 1 is an array */
    bool has_items;        /* the innermost level needs a comma */
};

void json_open_object(struct json *json, const char *key);
void json_open_array(struct json *json, const char *key);
/* Opens an array that is written on one line. */
void json_open_inline_array(struct json *json, const char *key);
/* Closes the innermost object or array. A newline follows the outermost. */
void json_close(struct json *json);

/* NULL gives null. */
void json_put_string(struct json *json, const char *key, const char *text);
void json_put_int(struct json *json, const char *key, int64_t value);
void json_put_bool(struct json *json, const char *key, bool value);
/* `text` is already JSON, such as a number with a fraction. */
void json_put_raw(struct json *json, const char *key, const char *text);

#endif
