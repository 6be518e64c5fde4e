/* A recorded trace: its groups and values in order, each with its depth. */
#ifndef ORACLE_EXPLAIN_TREE_H
#define ORACLE_EXPLAIN_TREE_H

#include <goldpipe/trace.h>

#include "base/buffer.h"

/* The maximum number of groups and values. A fragment takes a few hundred. */
#define TREE_NODE_LIMIT (1U << 20)
/* The maximum nesting depth of groups. */
#define TREE_DEPTH_LIMIT 24U
/* The index of no node. */
#define TREE_NO_NODE SIZE_MAX

/* All zeros is an empty tree. */
struct tree {
    struct buffer nodes, strings;
    uint32_t depth; /* the number of open groups */
    bool too_large;
};

/* Its strings are valid until the tree changes. */
struct trace_node {
    uint32_t depth;
    bool is_group;
    bool has_location;
    struct goldpipe_value value; /* of a group: its name and location */
};

/* A trace whose callbacks add to the tree. The caller sets its subject. */
struct goldpipe_trace tree_create_recorder(struct tree *tree);
void tree_open(struct tree *tree, const char *name, const struct goldpipe_place *location);
void tree_add(struct tree *tree, const struct goldpipe_value *value);
void tree_close(struct tree *tree);

/* Reports an allocation failure or an exceeded limit during recording. */
enum goldpipe_status tree_get_status(struct logger *logger, const struct tree *tree);
size_t tree_get_node_count(const struct tree *tree);
struct trace_node tree_get_node(const struct tree *tree, size_t index);
/* The index after the subtree of the node at `index`. */
size_t tree_skip_subtree(const struct tree *tree, size_t index);

void tree_clear(struct tree *tree);
void tree_free(struct tree *tree);

#endif
