#include "oracle/explain/tree.h"

#include <string.h>

#define NO_STRING SIZE_MAX

/* Strings are offsets, because their buffer is reallocated. */
struct stored_node {
    struct trace_node node;
    size_t name, text, file;
};

static size_t store_string(struct tree *tree, const char *text)
{
    const size_t offset = tree->strings.size;
    if (text == NULL)
        return NO_STRING;
    buffer_append(&tree->strings, text, strlen(text) + 1);
    return offset;
}

static const char *get_string(const struct tree *tree, size_t offset)
{
    return offset != NO_STRING ? (const char *)tree->strings.data + offset : NULL;
}

static void add_node(struct tree *tree, struct trace_node node)
{
    tree->too_large |=
        tree_get_node_count(tree) == TREE_NODE_LIMIT || node.depth > TREE_DEPTH_LIMIT;
    if (tree->too_large)
        return;

    struct stored_node stored = {node};
    stored.name = store_string(tree, node.value.name);
    stored.text = store_string(tree, node.value.text);
    stored.file = store_string(tree, node.has_location ? node.value.place.file : NULL);
    if (!tree->strings.failed)
        buffer_append(&tree->nodes, &stored, sizeof stored);
}

void tree_open(struct tree *tree, const char *name, const struct goldpipe_place *location)
{
    struct trace_node node = {tree->depth++, true, location != NULL, {.name = name}};
    if (location != NULL)
        node.value.place = *location;
    add_node(tree, node);
}

void tree_add(struct tree *tree, const struct goldpipe_value *value)
{
    add_node(tree,
             (struct trace_node){tree->depth, false, value->format == GOLDPIPE_PLACE, *value});
}

void tree_close(struct tree *tree)
{
    if (tree->depth > 0)
        tree->depth--;
}

static void record_open(void *user, const char *name, const struct goldpipe_place *location)
{
    tree_open(user, name, location);
}

static void record_value(void *user, const struct goldpipe_value *value)
{
    tree_add(user, value);
}

static void record_close(void *user)
{
    tree_close(user);
}

struct goldpipe_trace tree_create_recorder(struct tree *tree)
{
    return (struct goldpipe_trace){
        .open = record_open, .value = record_value, .close = record_close, .user = tree};
}

enum goldpipe_status tree_get_status(struct logger *logger, const struct tree *tree)
{
    if (tree->nodes.failed || tree->strings.failed)
        return log_no_memory(logger);
    if (!tree->too_large)
        return GOLDPIPE_OK;
    logger_set_related_settings(logger, GOLDPIPE_SETTING_LAST_DRAW);
    return log_failure(
        logger, GOLDPIPE_LIMIT,
        "the trace has more than %u values (TREE_NODE_LIMIT); stop at an earlier draw",
        TREE_NODE_LIMIT);
}

size_t tree_get_node_count(const struct tree *tree)
{
    return BUFFER_COUNT(&tree->nodes, struct stored_node);
}

struct trace_node tree_get_node(const struct tree *tree, size_t index)
{
    const struct stored_node *stored = (const struct stored_node *)tree->nodes.data + index;
    struct trace_node node = stored->node;

    node.value.name = get_string(tree, stored->name);
    node.value.text = get_string(tree, stored->text);
    node.value.place.file = get_string(tree, stored->file);
    return node;
}

size_t tree_skip_subtree(const struct tree *tree, size_t index)
{
    const struct stored_node *nodes = tree->nodes.data;
    size_t next = index + 1;

    while (next < tree_get_node_count(tree) && nodes[next].node.depth > nodes[index].node.depth)
        next++;
    return next;
}

void tree_clear(struct tree *tree)
{
    tree->nodes.size = 0;
    tree->strings.size = 0;
    tree->depth = 0;
}

void tree_free(struct tree *tree)
{
    buffer_free(&tree->nodes);
    buffer_free(&tree->strings);
    *tree = (struct tree){0};
}
