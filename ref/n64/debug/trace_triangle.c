/* The trace of one triangle or line. "rejected" is used only for the rejection box. */
#include <inttypes.h>
#include <stdio.h>

#include "n64/debug/trace_geometry.h"

static const char *const result_names[] = {"drawn", "culled", "clipped", "rejected", "dropped"};

void f3dex_report_open_shape(const struct f3dex *f3dex, const struct f3dex_shape *shape)
{
    const struct env *env = f3dex->env;

    trace_open(env, &env->logger.location, "triangle %" PRIu32, shape->number);
    if (shape->vertex_count == 2)
        trace_text(env, "note", "it is a line");
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        const struct f3dex_vertex *vertex = shape->vertices[i];
        struct goldpipe_place load_location = env->logger.location;
        if (!vertex->loaded)
            continue;
        load_location.offset = vertex->load_address;
        trace_open(env, &load_location, "vertex %" PRIu32, vertex->number);
        trace_integer(env, "slot", shape->slots[i]);
        f3dex_trace_clip_position(env, vertex);
        if (vertex->box_codes == 0 || vertex->screen_modified)
            f3dex_trace_screen_position(env, vertex);
        if (vertex->screen_modified)
            trace_text(env, "note", "G_MODIFYVTX has set its screen position%s",
                       vertex->box_codes != 0 ? ", which revives it" : "");
        if (vertex->box_codes != 0 || vertex->clip_codes != 0 || vertex->frustum_codes != 0)
            f3dex_trace_classification(f3dex, vertex);
        else
            trace_text(env, "verdict", "inside");
        trace_close(env);
    }
}

void f3dex_report_facing(const struct f3dex *f3dex, int32_t signed_area)
{
    static const char *const modes[] = {"none", "G_CULL_FRONT", "G_CULL_BACK", "G_CULL_BOTH"};
    const bool ignored = f3dex_has_mode(f3dex, CULL_FRONT) && f3dex->microcode.ignores_cull_front;

    trace_fixed(f3dex->env, "area", 5, signed_area);
    trace_text(f3dex->env, "facing",
               signed_area > 0   ? "front (anticlockwise)"
               : signed_area < 0 ? "back (clockwise)"
                                 : "edge on");
    trace_text(f3dex->env, "cull mode", "%s%s",
               modes[f3dex_has_mode(f3dex, CULL_FRONT) + 2 * f3dex_has_mode(f3dex, CULL_BACK)],
               ignored ? " (this microcode ignores the G_CULL_FRONT bit)" : "");
}

void f3dex_report_primitive(const struct f3dex *f3dex, const struct f3dex_primitive *primitive)
{
    trace_open(f3dex->env, NULL, "setup");
    trace_integer(f3dex->env, "draw", f3dex->bus.get_draw_count(f3dex->bus.user));
    trace_fixed(f3dex->env, "yh, ym, yl", 2, primitive->yh, primitive->ym, primitive->yl);
    trace_fixed(f3dex->env, "xh, slope", 16, primitive->high.x, primitive->high.slope);
    trace_fixed(f3dex->env, "xm, slope", 16, primitive->middle.x, primitive->middle.slope);
    trace_fixed(f3dex->env, "xl, slope", 16, primitive->low.x, primitive->low.slope);
    trace_close(f3dex->env);
}

void f3dex_report_polygon(const struct f3dex *f3dex, const struct f3dex_polygon *polygon)
{
    for (uint32_t i = 0; i < polygon->count; i++) {
        const struct f3dex_vertex *vertex = polygon->vertices[i];
        trace_open(f3dex->env, NULL, "corner %" PRIu32 " after clipping", i);
        if (vertex->loaded) {
            trace_integer(f3dex->env, "is vertex", vertex->number);
        } else {
            f3dex_trace_clip_position(f3dex->env, vertex);
            f3dex_trace_screen_position(f3dex->env, vertex);
            f3dex_trace_color(f3dex->env, "color", vertex->color);
            trace_fixed(f3dex->env, "texcoord", 5, vertex->s, vertex->t);
        }
        trace_close(f3dex->env);
    }
    trace_integer(f3dex->env, "pieces", polygon->count >= 3 ? polygon->count - 2 : 0);
}

void f3dex_report_open_subprimitive(const struct f3dex *f3dex, uint32_t index,
                                    const struct f3dex_vertex *const *vertices,
                                    uint32_t vertex_count)
{
    static const char *const names[] = {"a", "b", "c"};

    trace_open(f3dex->env, NULL, "%s %" PRIu32, vertex_count == 3 ? "piece" : "edge", index);
    for (uint32_t i = 0; i < vertex_count && i < COUNT_OF(names); i++)
        trace_fixed(f3dex->env, names[i], 2, vertices[i]->x, vertices[i]->y);
}

static void trace_outcome(const struct env *env, const char *name, struct f3dex_outcome outcome)
{
    if (outcome.codes != 0)
        f3dex_trace_planes(env, outcome.result == RESULT_CLIPPED ? "cut at" : "outside",
                           outcome.codes);
    if (outcome.reason != NULL)
        trace_text(env, "reason", "%s", outcome.reason);
    trace_text(env, name, "%s", result_names[outcome.result]);
}

void f3dex_report_close_subprimitive(const struct f3dex *f3dex, struct f3dex_outcome outcome)
{
    trace_outcome(f3dex->env, "result", outcome);
    trace_close(f3dex->env);
}

void f3dex_report_close_shape(struct f3dex *f3dex, const struct f3dex_shape *shape,
                              struct f3dex_outcome outcome)
{
    const struct env *env = f3dex->env;

    if (env->trace->view == GOLDPIPE_VIEW_REJECTION_BOX)
        f3dex_record_shape(f3dex, shape, outcome.result);
    if (is_tracing(env, GOLDPIPE_TRACE_COMMANDS)) {
        char name[32];
        (void)snprintf(name, sizeof name, "triangle %" PRIu32, shape->number);
        trace_text(env, name, "%s", result_names[outcome.result]);
    }
    if (!is_tracing_item(env, GOLDPIPE_TRACE_TRIANGLE, shape->number))
        return;
    if (outcome.result == RESULT_REJECTED)
        f3dex_trace_rejection(f3dex, shape);
    if (f3dex->microcode.obeys_clipping_bit && !f3dex_has_mode(f3dex, CLIPPING))
        trace_text(env, "note", "G_CLIPPING is clear, so no plane applies");
    trace_outcome(env, "verdict", outcome);
    trace_close(env);
}

void f3dex_report_ignored_line(const struct f3dex *f3dex, uint32_t number)
{
    if (!is_tracing_item(f3dex->env, GOLDPIPE_TRACE_TRIANGLE, number))
        return;
    trace_open(f3dex->env, &f3dex->env->logger.location, "triangle %" PRIu32, number);
    trace_outcome(f3dex->env, "verdict",
                  (struct f3dex_outcome){RESULT_DROPPED, "this microcode ignores G_LINE3D"});
    trace_close(f3dex->env);
}

void f3dex_report_test(const struct f3dex *f3dex, const char *result)
{
    if (is_tracing(f3dex->env, GOLDPIPE_TRACE_COMMANDS))
        trace_text(f3dex->env, "result", "%s", result);
}
