/* Traces why a vertex is inside or outside the rejection box or the clip planes. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "n64/debug/trace_geometry.h"
#include "n64/f3dex/reject.h"

static const char *const plane_names[PLANE_COUNT] = {"left (-x)", "bottom (-y)", "right (+x)",
                                                     "top (+y)",  "far (+z)",    "near (-z)"};

void f3dex_trace_planes(const struct env *env, const char *name, uint32_t codes)
{
    char text[128] = "";
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        const size_t used = strlen(text);
        if (codes & OUTCODE(plane))
            (void)snprintf(text + used, sizeof text - used, "%s%s", used > 0 ? ", " : "",
                           plane_names[plane]);
    }
    trace_text(env, name, "%s", codes != 0 ? text : "none");
}

/* The minimum clip ratio whose box contains the vertex, or 0 if there is none. */
static int32_t find_min_ratio(const struct f3dex *f3dex, const struct f3dex_vertex *vertex)
{
    int32_t too_small = 0;
    for (int32_t step = 0x4000; step > 0; step /= 2) {
        const int32_t edge = f3dex_compute_box_edge(f3dex, too_small + step, vertex->clip[AXIS_W]);
        if (f3dex_compute_box_codes(f3dex, vertex->clip, edge) != 0)
            too_small += step;
    }
    return too_small < INT16_MAX ? too_small + 1 : 0;
}

static void trace_min_ratio(const struct f3dex *f3dex, const struct f3dex_vertex *vertex,
                            int32_t ratio)
{
    const char *name = "smallest ratio that keeps it";

    if (ratio > 0)
        trace_integer(f3dex->env, name, ratio);
    else if (vertex->clip[AXIS_W] <= 0)
        trace_text(f3dex->env, name, "none: w <= 0, so the vertex is not in front of the eye");
    else if (!f3dex->microcode.box_is_cube && (vertex->box_codes & OUTCODE(PLANE_FAR)) != 0)
        trace_text(f3dex->env, name, "none: the ratio does not move the far plane");
    else
        trace_text(f3dex->env, name, "none");
    if (ratio > 6)
        trace_text(f3dex->env, "note", "gbi.h stops at FRUSTRATIO_6: split the triangle instead");
}

/* The distance by which a vertex is outside one side of the box; 0 on the edge. */
static void trace_side(const struct f3dex *f3dex, const struct f3dex_vertex *vertex, int plane)
{
    static const int axes[PLANE_COUNT] = {AXIS_X, AXIS_Y, AXIS_X, AXIS_Y, AXIS_Z, AXIS_Z};
    const bool positive = plane == PLANE_RIGHT || plane == PLANE_TOP || plane == PLANE_FAR;
    const int64_t w = vertex->clip[AXIS_W];
    const int64_t edge = plane == PLANE_FAR && !f3dex->microcode.box_is_cube ? w : vertex->edge;
    const int64_t coordinate = vertex->clip[axes[plane]];
    const int64_t excess = (positive ? coordinate : -coordinate) - edge;

    trace_open(f3dex->env, NULL, "outside the %s side", plane_names[plane]);
    trace_fixed(f3dex->env, "coordinate", 16, coordinate);
    trace_fixed(f3dex->env, "limit", 16, positive ? edge : -edge);
    trace_fixed(f3dex->env, "by", 16, excess);
    if (w > 0 && axes[plane] != AXIS_Z)
        trace_fixed(f3dex->env, "by, in pixels", 2,
                    excess * abs_i64(vertex->viewport.scale[axes[plane]]) / w);
    if (excess == 0)
        trace_text(f3dex->env, "note", "a vertex on the edge is outside");
    if (excess < 0)
        trace_text(f3dex->env, "note", "a deviation has moved the box");
    trace_close(f3dex->env);
}

static void trace_box(const struct f3dex *f3dex, const struct f3dex_vertex *vertex)
{
    const struct f3dex_viewport *viewport = &vertex->viewport;
    const int64_t w = vertex->clip[AXIS_W];
    const bool exact = vertex->edge == saturate_high(vertex->ratio * w);

    trace_open(f3dex->env, NULL, "box");
    trace_integer(f3dex->env, "ratio", vertex->ratio);
    trace_fixed(f3dex->env, "edge", 16, vertex->edge);
    if (f3dex->microcode.box_is_cube)
        trace_text(f3dex->env, "rule", "|x|, |y| and |z| < edge = ratio * w");
    else if (exact && vertex->ratio != 1 && (w & 0xFFFF) != 0)
        trace_text(f3dex->env, "rule", "|x|, |y| < edge = ratio * w (rej-box-exact); z < w");
    else
        trace_text(f3dex->env, "rule", "|x|, |y| < edge = ratio * floor(w) + frac(w); z < w");
    if (w > 0) {
        const int64_t half_x = vertex->edge * abs_i64(viewport->scale[AXIS_X]) / w;
        const int64_t half_y = vertex->edge * abs_i64(viewport->scale[AXIS_Y]) / w;
        trace_fixed(f3dex->env, "in pixels (left, top, right, bottom)", 2,
                    viewport->translate[AXIS_X] - half_x, viewport->translate[AXIS_Y] - half_y,
                    viewport->translate[AXIS_X] + half_x, viewport->translate[AXIS_Y] + half_y);
    }
    trace_close(f3dex->env);
}

void f3dex_trace_classification(const struct f3dex *f3dex, const struct f3dex_vertex *vertex)
{
    if (f3dex->microcode.kind != F3DEX_REJECTS) {
        trace_integer(f3dex->env, "clip ratio", vertex->ratio);
        f3dex_trace_planes(f3dex->env, "outside the frustum at", vertex->frustum_codes);
        f3dex_trace_planes(f3dex->env, "cut off at", vertex->clip_codes);
        trace_text(f3dex->env, "verdict", vertex->clip_codes != 0 ? "outside" : "inside");
        return;
    }
    trace_box(f3dex, vertex);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        if (vertex->box_codes & OUTCODE(plane))
            trace_side(f3dex, vertex, plane);
    }
    if (vertex->box_codes != 0)
        trace_min_ratio(f3dex, vertex, find_min_ratio(f3dex, vertex));
    trace_text(f3dex->env, "verdict", vertex->box_codes != 0 ? "outside" : "inside");
}

void f3dex_trace_rejection(const struct f3dex *f3dex, const struct f3dex_shape *shape)
{
    const struct f3dex_vertex *outermost = NULL;
    int32_t required_ratio = 1;

    for (uint32_t i = 0; i < shape->vertex_count && required_ratio > 0; i++) {
        const struct f3dex_vertex *vertex = shape->vertices[i];
        const int32_t ratio = find_min_ratio(f3dex, vertex);
        if (vertex->box_codes != 0 && f3dex_is_rejected(f3dex, vertex) &&
            (outermost == NULL || ratio == 0 || ratio > required_ratio)) {
            outermost = vertex;
            required_ratio = ratio;
        }
    }
    if (outermost == NULL) {
        trace_text(f3dex->env, "reason",
                   "a screen position has the value that marks it as outside");
        return;
    }
    trace_text(f3dex->env, "reason", "vertex %" PRIu32 " is outside the rejection box",
               outermost->number);
    f3dex_trace_planes(f3dex->env, "side", outermost->box_codes);
    trace_min_ratio(f3dex, outermost, required_ratio);
}
