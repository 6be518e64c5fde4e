#include "oracle/explain/wrong_pixel.h"

#include <stdlib.h>
#include <string.h>

struct tracer {
    const struct goldpipe_scene *scene;
    const struct goldpipe_options *options;
    const struct diff_target *cause;
    struct explanation pixel[2]; /* without the cause, and with it */
    struct wrong_pixel_traces *traces;
};

static void free_sides(struct explanation sides[2])
{
    tree_free(&sides[0].tree);
    tree_free(&sides[1].tree);
}

/* Leaves sides[1] empty if there is no cause. */
static enum goldpipe_status explain_sides(const struct tracer *tracer,
                                          const struct goldpipe_trace *query,
                                          struct explanation sides[2])
{
    return tracer->cause != NULL
               ? explain_both_sides(tracer->scene, *tracer->options, query, *tracer->cause, sides)
               : explain_subject(tracer->scene, tracer->options, query, &sides[0]);
}

static void add_sides_text(struct buffer *out, const struct tracer *tracer,
                           const struct explanation sides[2])
{
    (tracer->cause != NULL ? diff_add_text : explanation_add_text)(out, tracer->scene, sides);
}

/* The index of the last value called `name` before index `end`, or TREE_NO_NODE. */
static size_t find_last_value(const struct tree *tree, size_t end, const char *name)
{
    while (end != TREE_NO_NODE && end-- > 0) {
        const struct trace_node node = tree_get_node(tree, end);
        if (!node.is_group && strcmp(node.value.name, name) == 0)
            return end;
    }
    return TREE_NO_NODE;
}

static size_t find_last_store(const struct tree *tree)
{
    return find_last_value(tree, tree_get_node_count(tree), "stored");
}

/* The N of the top-level group "PREFIX N" that contains the node at `index`, or -1. */
static int64_t get_group_number(const struct tree *tree, size_t index, const char *prefix)
{
    if (index == TREE_NO_NODE)
        return -1;
    while (tree_get_node(tree, index).depth > 0)
        index--;
    const char *name = tree_get_node(tree, index).value.name;
    return strncmp(name, prefix, strlen(prefix)) == 0 ? strtoll(name + strlen(prefix), NULL, 10)
                                                      : -1;
}

/* Stores the subject's trace if it is the first, or if the cause changes it. */
static enum goldpipe_status trace_geometry(const struct tracer *tracer,
                                           enum goldpipe_subject subject, int64_t index,
                                           bool *differs)
{
    struct wrong_pixel_traces *traces = tracer->traces;
    const struct goldpipe_trace query = {subject, .index = (uint32_t)index};
    struct explanation sides[2] = {0};
    size_t first_difference = TREE_NO_NODE;
    enum goldpipe_status status = explain_sides(tracer, &query, sides);

    if (status == GOLDPIPE_OK && tracer->cause != NULL)
        status = diff_find_first(sides, &first_difference);
    *differs = first_difference != TREE_NO_NODE;
    if (status == GOLDPIPE_OK && (*differs || traces->geometry.size == 0)) {
        traces->geometry.size = 0;
        traces->geometry_query = query;
        add_sides_text(&traces->geometry, tracer, sides);
    }
    free_sides(sides);
    return status;
}

/* GX: a vertex of the first fragment that the cause changes, or else of the last one stored. */
static enum goldpipe_status trace_gx_vertex(const struct tracer *tracer)
{
    const struct tree *tree = &tracer->pixel[0].tree;
    size_t end = TREE_NO_NODE;
    if (tracer->cause != NULL)
        TRY(diff_find_first(tracer->pixel, &end));
    const size_t index =
        find_last_value(tree, end != TREE_NO_NODE ? end : find_last_store(tree), "vertices");
    if (index == TREE_NO_NODE)
        return GOLDPIPE_OK;

    const struct goldpipe_value vertices = tree_get_node(tree, index).value;
    const uint32_t count = tracer->cause != NULL ? vertices.count : 1;
    bool differs = false;
    for (uint32_t i = 0; i < count && !differs; i++)
        TRY(trace_geometry(tracer, GOLDPIPE_TRACE_VERTEX, vertices.raw[i], &differs));
    return GOLDPIPE_OK;
}

/* Raises `triangle` to the number of the N64 triangle that stored `pixel` last, if there is one. */
static enum goldpipe_status find_storing_triangle(const struct goldpipe_scene *scene,
                                                  const struct explanation *pixel,
                                                  int64_t *triangle)
{
    const int64_t draw = get_group_number(&pixel->tree, find_last_store(&pixel->tree), "draw ");
    const struct goldpipe_trace query = {GOLDPIPE_TRACE_TRIANGLE, .index = GOLDPIPE_TRACE_ALL};
    struct explanation all;
    if (draw < 0)
        return GOLDPIPE_OK;

    const enum goldpipe_status status = explain_subject(scene, &pixel->options, &query, &all);
    size_t index = status == GOLDPIPE_OK ? tree_get_node_count(&all.tree) : 0;
    do
        index = find_last_value(&all.tree, index, "draw");
    while (index != TREE_NO_NODE && tree_get_node(&all.tree, index).value.raw[0] != draw);
    const int64_t number = get_group_number(&all.tree, index, "triangle ");
    *triangle = number > *triangle ? number : *triangle;
    tree_free(&all.tree);
    return status == GOLDPIPE_NO_MEMORY ? status : GOLDPIPE_OK; /* a frame may have no triangle */
}

/* N64: a rejected triangle leaves nothing in a pixel's trace. It is found on the side that draws
 * it, which without a cause is a render that clips instead of rejecting. */
static enum goldpipe_status trace_n64_triangle(struct tracer *tracer,
                                               const struct goldpipe_trace *pixel_query)
{
    const char *microcode = goldpipe_scene_get_info(tracer->scene).microcode;
    if (tracer->cause == NULL && microcode != NULL && strstr(microcode, ".Rej") != NULL) {
        struct goldpipe_options clipping = *tracer->options;
        rule_set_toggle(&clipping.deviations, RULE_REJ_CLIPS_INSTEAD);
        TRY(explain_subject(tracer->scene, &clipping, pixel_query, &tracer->pixel[1]));
    }

    int64_t triangle = -1;
    bool differs;
    for (int side = 0; side < 2; side++)
        TRY(find_storing_triangle(tracer->scene, &tracer->pixel[side], &triangle));
    return triangle < 0 ? GOLDPIPE_OK
                        : trace_geometry(tracer, GOLDPIPE_TRACE_TRIANGLE, triangle, &differs);
}

enum goldpipe_status explain_wrong_pixel(const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options, uint32_t x,
                                         uint32_t y, const struct diff_target *cause,
                                         struct wrong_pixel_traces *traces)
{
    const struct goldpipe_trace query = {GOLDPIPE_TRACE_PIXEL, x, y};
    struct tracer tracer = {scene, options, cause, .traces = traces};
    *traces = (struct wrong_pixel_traces){0};

    enum goldpipe_status status = explain_sides(&tracer, &query, tracer.pixel);
    if (status == GOLDPIPE_OK) {
        add_sides_text(&traces->pixel, &tracer, tracer.pixel);
        status = goldpipe_scene_system(scene) == GOLDPIPE_GX ? trace_gx_vertex(&tracer)
                                                             : trace_n64_triangle(&tracer, &query);
    }
    free_sides(tracer.pixel);
    return traces->pixel.failed || traces->geometry.failed ? GOLDPIPE_NO_MEMORY : status;
}

void wrong_pixel_traces_free(struct wrong_pixel_traces *traces)
{
    buffer_free(&traces->pixel);
    buffer_free(&traces->geometry);
}
