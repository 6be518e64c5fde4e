#include "oracle/explain/diff.h"

#include <string.h>

#include "oracle/explain/format.h"
#include "oracle/io/text.h"

#define MAX_LOOKAHEAD 64 /* siblings that are searched for a matching name */

/* A line of the merged trace: a node of either tree, or of both. */
struct diff_line {
    size_t index[2];
    bool differs;
};

struct diff {
    const struct tree *trees[2];
    struct buffer lines;
};

enum goldpipe_status explain_both_sides(const struct goldpipe_scene *scene,
                                        struct goldpipe_options options,
                                        const struct goldpipe_trace *query,
                                        struct diff_target target, struct explanation sides[2])
{
    const bool is_profile = target.profile != GOLDPIPE_PROFILE_OF_SCENE;
    struct logger logger = logger_create(options.reporter, NULL);

    if (is_profile)
        options.profile =
            target.profile == GOLDPIPE_HARDWARE ? GOLDPIPE_DOCUMENTED : GOLDPIPE_HARDWARE;
    else if (goldpipe_rule_at(target.rule_index)->system != goldpipe_scene_system(scene))
        return log_failure(&logger, GOLDPIPE_BAD_INPUT, "'%s' applies to the other console",
                           goldpipe_rule_at(target.rule_index)->name);
    TRY(explain_subject(scene, &options, query, &sides[0]));

    options = sides[0].options;
    if (is_profile)
        options.profile = target.profile;
    else
        rule_set_toggle(&options.deviations, target.rule_index);
    return explain_subject(scene, &options, query, &sides[1]);
}

static bool is_same_text(const char *a, const char *b)
{
    return a == NULL || b == NULL ? a == b : strcmp(a, b) == 0;
}

static bool have_same_name(const struct trace_node *a, const struct trace_node *b)
{
    return a->depth == b->depth && a->is_group == b->is_group &&
           is_same_text(a->value.name, b->value.name);
}

/* A rule that changes the output of the SDK shifts offsets, so locations are compared by vector
 * line if they have one. */
static bool have_same_value(const struct trace_node *a, const struct trace_node *b)
{
    const struct goldpipe_value *x = &a->value;
    const struct goldpipe_value *y = &b->value;

    if (a->is_group)
        return true;
    if (a->has_location && b->has_location)
        return x->place.line == y->place.line &&
               (x->place.line > 0 || x->place.offset == y->place.offset);
    return x->format == y->format && x->count == y->count && is_same_text(x->text, y->text) &&
           memcmp(x->raw, y->raw, x->count * sizeof *x->raw) == 0;
}

/* Whether one of the siblings from `start` on has this node's name. */
static bool has_sibling_named_like(const struct tree *tree, size_t start,
                                   const struct trace_node *node)
{
    size_t index = start;
    for (int count = 0; count < MAX_LOOKAHEAD && index < tree_get_node_count(tree); count++) {
        const struct trace_node sibling = tree_get_node(tree, index);
        if (sibling.depth != node->depth)
            return false;
        if (have_same_name(&sibling, node))
            return true;
        index = tree_skip_subtree(tree, index);
    }
    return false;
}

/* The side (0 or 1) whose next node is absent from the other tree, or -1 if the next nodes match.
 */
static int find_unmatched_side(const struct diff *diff, const size_t index[2])
{
    if (index[0] == tree_get_node_count(diff->trees[0]) ||
        index[1] == tree_get_node_count(diff->trees[1]))
        return index[0] == tree_get_node_count(diff->trees[0]) ? 1 : 0;

    const struct trace_node a = tree_get_node(diff->trees[0], index[0]);
    const struct trace_node b = tree_get_node(diff->trees[1], index[1]);
    if (a.depth != b.depth)
        return a.depth > b.depth ? 0 : 1;
    if (have_same_name(&a, &b))
        return -1;
    return has_sibling_named_like(diff->trees[1], index[1], &a) ? 1 : 0;
}

static struct diff diff_trees(const struct explanation sides[2])
{
    struct diff diff = {{&sides[0].tree, &sides[1].tree}};
    size_t index[2] = {0, 0};

    while (index[0] < tree_get_node_count(diff.trees[0]) ||
           index[1] < tree_get_node_count(diff.trees[1])) {
        const int side = find_unmatched_side(&diff, index);
        if (side < 0) {
            const struct trace_node a = tree_get_node(diff.trees[0], index[0]);
            const struct trace_node b = tree_get_node(diff.trees[1], index[1]);
            const struct diff_line line = {{index[0]++, index[1]++}, !have_same_value(&a, &b)};
            buffer_append(&diff.lines, &line, sizeof line);
            continue;
        }
        for (const size_t end = tree_skip_subtree(diff.trees[side], index[side]); index[side] < end;
             index[side]++) {
            struct diff_line line = {{TREE_NO_NODE, TREE_NO_NODE}, true};
            line.index[side] = index[side];
            buffer_append(&diff.lines, &line, sizeof line);
        }
    }
    return diff;
}

/* A value named "rule" only lists the active rules. */
static bool is_rule_line(const struct diff *diff, const struct diff_line *line)
{
    const int side = line->index[0] != TREE_NO_NODE ? 0 : 1;
    return is_same_text(tree_get_node(diff->trees[side], line->index[side]).value.name, "rule");
}

/* The first line that differs, or the last if `last` is set. NULL if none differs. */
static const struct diff_line *find_difference(const struct diff *diff, bool last)
{
    const struct diff_line *lines = diff->lines.data;
    const size_t count = BUFFER_COUNT(&diff->lines, struct diff_line);

    for (size_t i = 0; i < count; i++) {
        const struct diff_line *line = &lines[last ? count - 1 - i : i];
        if (line->differs && !is_rule_line(diff, line))
            return line;
    }
    return NULL;
}

enum goldpipe_status diff_find_first(const struct explanation sides[2], size_t *index)
{
    struct diff diff = diff_trees(sides);
    const struct diff_line *first = find_difference(&diff, false);
    const bool failed = diff.lines.failed;

    *index = first != NULL ? 0 : TREE_NO_NODE;
    for (const struct diff_line *line = diff.lines.data; first != NULL && line < first; line++)
        *index += line->index[0] != TREE_NO_NODE;
    buffer_free(&diff.lines);
    return failed ? GOLDPIPE_NO_MEMORY : GOLDPIPE_OK;
}

/* Fills `names` with the line's enclosing groups, outermost first, then its own name. Returns the
 * count. */
static uint32_t get_node_path(const struct diff *diff, const struct diff_line *line,
                              const char *names[TREE_DEPTH_LIMIT + 1])
{
    const int side = line->index[0] != TREE_NO_NODE ? 0 : 1;
    const uint32_t length = tree_get_node(diff->trees[side], line->index[side]).depth + 1;
    uint32_t missing = length;

    for (size_t index = line->index[side] + 1; missing > 0 && index-- > 0;) {
        const struct trace_node node = tree_get_node(diff->trees[side], index);
        if (node.depth == missing - 1)
            names[--missing] = node.value.name;
    }
    return length;
}

static void add_difference(struct buffer *out, const char *prefix, const struct diff *diff,
                           const struct diff_line *line, const struct explanation sides[2])
{
    const char *names[TREE_DEPTH_LIMIT + 1] = {NULL};
    const uint32_t length = get_node_path(diff, line, names);

    text_add(out, prefix);
    for (uint32_t i = 0; i < length; i++) {
        text_add(out, i > 0 ? " / " : "");
        text_add_printable(out, names[i]);
    }
    for (int side = 0; side < 2; side++) {
        text_add(out, "\n  ");
        explain_add_rules(out, &sides[side].options);
        text_add(out, ": ");
        if (line->index[side] == TREE_NO_NODE) {
            text_add(out, "absent");
            continue;
        }
        const struct trace_node node = tree_get_node(diff->trees[side], line->index[side]);
        if (node.is_group)
            text_add(out, "present");
        else
            format_value(out, &node.value, false);
    }
    text_add(out, "\n");
}

static void add_line(struct buffer *out, const struct diff *diff, const struct diff_line *line)
{
    for (int side = 0; side < (line->differs ? 2 : 1); side++) {
        if (line->index[side] == TREE_NO_NODE)
            continue;
        const struct trace_node node = tree_get_node(diff->trees[side], line->index[side]);
        text_add(out, node.depth == 0 ? "\n" : "");
        text_add(out, !line->differs ? "  " : side == 0 ? "- " : "+ ");
        format_node(out, &node);
    }
}

void diff_add_text(struct buffer *out, const struct goldpipe_scene *scene,
                   const struct explanation sides[2])
{
    struct diff diff = diff_trees(sides);
    const struct diff_line *first = find_difference(&diff, false);
    const struct diff_line *last = find_difference(&diff, true);

    for (int side = 0; side < 2; side++) {
        text_add(out, side == 0 ? "- " : "+ ");
        explain_add_heading(out, scene, &sides[side].options);
    }
    for (size_t i = 0; i < BUFFER_COUNT(&diff.lines, struct diff_line); i++)
        add_line(out, &diff, (const struct diff_line *)diff.lines.data + i);
    if (first == NULL)
        text_add(out, "\nThe two traces agree in every value.\n");
    else
        add_difference(out, "\nFirst difference: ", &diff, first, sides);
    if (last != first)
        add_difference(out, "Last difference: ", &diff, last, sides);
    out->failed |= diff.lines.failed;
    buffer_free(&diff.lines);
}

static void put_first_difference(struct json *json, const struct diff *diff,
                                 const struct diff_line *line)
{
    static const char *const keys[] = {"value", "against"};
    const char *names[TREE_DEPTH_LIMIT + 1] = {NULL};
    const uint32_t length = get_node_path(diff, line, names);

    json_open_object(json, "parting");
    json_open_inline_array(json, "path");
    for (uint32_t i = 0; i < length; i++)
        json_put_string(json, NULL, names[i]);
    json_close(json);
    for (int side = 0; side < 2; side++) {
        if (line->index[side] == TREE_NO_NODE) {
            json_put_string(json, keys[side], NULL);
            continue;
        }
        const struct trace_node node = tree_get_node(diff->trees[side], line->index[side]);
        format_json_node(json, keys[side], &node);
        json_close(json);
    }
    json_close(json);
}

void diff_put_json(struct json *json, const struct explanation sides[2])
{
    struct diff diff = diff_trees(sides);
    const struct diff_line *first = find_difference(&diff, false);

    json_open_object(json, "against");
    explanation_put_json(json, &sides[1]);
    json_close(json);
    if (first != NULL)
        put_first_difference(json, &diff, first);
    else
        json_put_string(json, "parting", NULL);
    json->out->failed |= diff.lines.failed;
    buffer_free(&diff.lines);
}
