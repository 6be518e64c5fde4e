/* The groups and values of a trace, as text and as JSON. docs/reference/explain.md describes both.
 */
#ifndef ORACLE_EXPLAIN_FORMAT_H
#define ORACLE_EXPLAIN_FORMAT_H

#include "oracle/explain/tree.h"
#include "oracle/io/json.h"

#define EXPLAIN_JSON_VERSION 1

/* A value without its name. With `brief`, a named number is written as its name alone. */
void format_value(struct buffer *out, const struct goldpipe_value *value, bool brief);
void format_short_location(struct buffer *out, const struct goldpipe_place *location);
/* One line, with its indent and its newline. */
void format_node(struct buffer *out, const struct trace_node *node);

/* The object for a value, or for a group without its items. It is left open. */
void format_json_node(struct json *json, const char *key, const struct trace_node *node);
/* Appends the tree's top-level nodes to the open JSON array. */
void format_json_tree(struct json *json, const struct tree *tree);

#endif
