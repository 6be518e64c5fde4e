/* G_TRI1, G_TRI2, G_QUAD and G_LINE3D. run_shape looks up the vertices that G_VTX has classified,
 * and draw_filled_triangle rejects, drops, clips, culls or draws the triangle.
 * Evidence: microcode. */
#include "n64/f3dex/triangle.h"

#include <inttypes.h>

#include "n64/f3dex/clip.h"
#include "n64/f3dex/decode.h"
#include "n64/f3dex/deviations.h"
#include "n64/f3dex/line.h"
#include "n64/f3dex/observer.h"
#include "n64/f3dex/reject.h"
#include "n64/f3dex/setup.h"

/* Two per plane. Only F3DEX2 exceeds this, when rounding makes the polygon concave. */
#define INTERSECTION_CAPACITY 12

/* The context of one triangle or line. */
struct shape_job {
    struct f3dex *f3dex;
    struct f3dex_shape shape;
    bool is_traced;
    struct f3dex_stale_fractions *stale_fractions;
};

/* Why a triangle is culled, or NULL. */
static const char *get_cull_reason(const struct f3dex *f3dex, int32_t signed_area)
{
    if (signed_area == 0)
        return "it has no area on the screen";
    if (signed_area < 0)
        return f3dex_has_mode(f3dex, CULL_BACK) ? "it is a back face, and G_CULL_BACK is set"
                                                : NULL;
    return f3dex_has_mode(f3dex, CULL_FRONT) && !f3dex->microcode.ignores_cull_front
               ? "it is a front face, and G_CULL_FRONT is set"
               : NULL;
}

static enum goldpipe_status cull_and_draw(const struct shape_job *job,
                                          const struct f3dex_vertex *const vertices[3],
                                          struct f3dex_outcome *outcome)
{
    const int32_t signed_area = f3dex_compute_signed_area(job->f3dex, vertices);
    const char *reason = get_cull_reason(job->f3dex, signed_area);
    struct f3dex_primitive primitive;

    *outcome = (struct f3dex_outcome){reason != NULL ? RESULT_CULLED : RESULT_DRAWN, reason};
    if (job->is_traced)
        f3dex_report_facing(job->f3dex, signed_area);
    if (reason != NULL)
        return GOLDPIPE_OK;
    f3dex_set_up_triangle(job->f3dex, vertices, job->shape.vertices[job->shape.provoking_index],
                          job->stale_fractions, &primitive);
    if (job->is_traced)
        f3dex_report_primitive(job->f3dex, &primitive);
    return f3dex_send_primitive(job->f3dex, &primitive);
}

static bool has_common_outcode(const struct f3dex_vertex *const v[3], struct f3dex_outcome *outcome)
{
    *outcome = (struct f3dex_outcome){
        RESULT_DROPPED, "all three vertices are outside one plane of the frustum",
        v[0]->frustum_codes & v[1]->frustum_codes & v[2]->frustum_codes};
    return outcome->codes != 0;
}

/* A saturated clip position is not on its edges, so their intersections are arbitrary. */
static enum goldpipe_status check_clip_range(const struct shape_job *job)
{
    for (uint32_t i = 0; i < job->shape.vertex_count; i++) {
        for (int axis = AXIS_X; axis <= AXIS_W; axis++) {
            const int32_t integer = job->shape.vertices[i]->clip[axis] >> 16;
            if (integer == INT16_MAX || integer == INT16_MIN)
                return env_assert(
                    job->f3dex->env,
                    "the clip position in slot %" PRIu32 " overflows s15.16, so "
                    "the result of clipping is invalid, and may differ from a console's",
                    job->shape.slots[i]);
        }
    }
    return GOLDPIPE_OK;
}

/* Each triangle of the fan is culled separately. */
static enum goldpipe_status clip_and_draw(const struct shape_job *job,
                                          struct f3dex_outcome *outcome)
{
    struct f3dex_polygon polygon;
    enum goldpipe_status status = GOLDPIPE_OK;

    f3dex_clip_triangle(job->f3dex, job->shape.vertices, &polygon);
    *outcome = (struct f3dex_outcome){
        RESULT_CLIPPED, polygon.count < 3 ? "nothing is left of it" : NULL, polygon.clipped_planes};
    if (polygon.intersection_count > INTERSECTION_CAPACITY)
        TRY(env_assert(job->f3dex->env,
                       "clipping makes %" PRIu32 " vertices, and %s writes those past %d over "
                       "its own RDP commands; goldpipe does not",
                       polygon.intersection_count, job->f3dex->microcode.name,
                       INTERSECTION_CAPACITY));
    if (job->is_traced)
        f3dex_report_polygon(job->f3dex, &polygon);

    for (uint32_t fan_index = 0; fan_index + 3 <= polygon.count && status == GOLDPIPE_OK;
         fan_index++) {
        const struct f3dex_vertex *vertices[3];
        struct f3dex_outcome fan_outcome;
        f3dex_get_fan_triangle(job->f3dex, &polygon, fan_index, vertices);
        if (job->is_traced)
            f3dex_report_open_subprimitive(job->f3dex, fan_index, vertices, 3);
        if (!job->f3dex->microcode.retests_clipped_triangles ||
            !has_common_outcode(vertices, &fan_outcome))
            status = cull_and_draw(job, vertices, &fan_outcome);
        if (job->is_traced)
            f3dex_report_close_subprimitive(job->f3dex, fan_outcome);
    }
    return status;
}

/* In order: the rejection box, the frustum, clipping, and then culling. */
static enum goldpipe_status draw_filled_triangle(const struct shape_job *job,
                                                 struct f3dex_outcome *outcome)
{
    struct f3dex *f3dex = job->f3dex;
    const struct f3dex_vertex *const *v = job->shape.vertices;

    for (int i = 0; i < 3 && f3dex->microcode.kind == F3DEX_REJECTS; i++) {
        if (f3dex_is_rejected(f3dex, v[i])) {
            *outcome = (struct f3dex_outcome){RESULT_REJECTED};
            return GOLDPIPE_OK;
        }
    }
    if (f3dex->microcode.obeys_clipping_bit && !f3dex_has_mode(f3dex, CLIPPING))
        return cull_and_draw(job, v, outcome);
    if (v[0]->codes_undefined || v[1]->codes_undefined || v[2]->codes_undefined)
        TRY(env_assert(f3dex->env, "clipping is undefined for vertices that were loaded with "
                                   "G_CLIPPING clear; goldpipe uses their computed outcodes"));
    if (has_common_outcode(v, outcome))
        return GOLDPIPE_OK;
    if ((v[0]->clip_codes | v[1]->clip_codes | v[2]->clip_codes) != 0)
        return clip_and_draw(job, outcome);
    return cull_and_draw(job, v, outcome);
}

/* The edges are a-b, b-c, and then a-c or c-a. The outline counts as drawn or dropped only if all
 * three are. */
static enum goldpipe_status draw_outline(const struct shape_job *job, struct f3dex_outcome *outcome)
{
    const struct f3dex_vertex *const *v = job->shape.vertices;
    const bool closes = job->shape.closes_from_c;
    const struct f3dex_vertex *const ends[3][2] = {
        {v[0], v[1]}, {v[1], v[2]}, {v[closes ? 2 : 0], v[closes ? 0 : 2]}};
    enum goldpipe_status status = GOLDPIPE_OK;

    for (uint32_t edge = 0; edge < 3 && status == GOLDPIPE_OK; edge++) {
        const struct f3dex_line line = {{ends[edge][0], ends[edge][1]},
                                        f3dex_deviate_flat_edge(job->f3dex, v[0], v[edge]),
                                        job->shape.width};
        struct f3dex_outcome edge_outcome;
        if (job->is_traced)
            f3dex_report_open_subprimitive(job->f3dex, edge, line.ends, 2);
        status = f3dex_draw_line(job->f3dex, line, &edge_outcome);
        if (job->is_traced)
            f3dex_report_close_subprimitive(job->f3dex, edge_outcome);
        const bool is_same_result = edge == 0 || edge_outcome.result == outcome->result;
        *outcome =
            (struct f3dex_outcome){is_same_result ? edge_outcome.result : RESULT_CLIPPED, NULL,
                                   (edge > 0 ? outcome->codes : 0) | edge_outcome.codes};
    }
    return status;
}

static enum goldpipe_status draw_shape(const struct shape_job *job, struct f3dex_outcome *outcome)
{
    struct f3dex *f3dex = job->f3dex;
    const struct f3dex_shape *shape = &job->shape;

    *outcome = (struct f3dex_outcome){RESULT_DROPPED, "it names a slot that was never loaded"};
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        if (!shape->vertices[i]->loaded)
            return env_assert(f3dex->env,
                              "slot %" PRIu32 " was never loaded, so what a console draws is "
                              "undefined; goldpipe draws nothing",
                              shape->slots[i]);
    }
    if (f3dex_deviate_shape(f3dex, shape, outcome))
        return GOLDPIPE_OK;
    if (shape->vertex_count == 3)
        return (f3dex->microcode.kind == F3DEX_LINES ? draw_outline
                                                     : draw_filled_triangle)(job, outcome);

    const struct f3dex_line line = {
        {shape->vertices[0], shape->vertices[1]}, shape->vertices[0], shape->width};
    return f3dex_draw_line(f3dex, line, outcome);
}

static enum goldpipe_status run_shape(struct f3dex *f3dex, struct f3dex_shape shape,
                                      struct f3dex_stale_fractions *stale_fractions)
{
    struct shape_job job = {f3dex, shape,
                            is_tracing_item(f3dex->env, GOLDPIPE_TRACE_TRIANGLE, shape.number),
                            stale_fractions};
    struct f3dex_outcome outcome;

    for (uint32_t i = 0; i < shape.vertex_count; i++) {
        struct f3dex_vertex *vertex;
        TRY(f3dex_get_vertex(f3dex, shape.slots[i], &vertex));
        job.shape.vertices[i] = vertex;
    }
    if (job.is_traced)
        f3dex_report_open_shape(f3dex, &job.shape);
    enum goldpipe_status status = draw_shape(&job, &outcome);
    if (status == GOLDPIPE_OK && outcome.result == RESULT_CLIPPED)
        status = check_clip_range(&job);
    if (f3dex->env->trace != NULL)
        f3dex_report_close_shape(f3dex, &job.shape, outcome);
    return status;
}

static enum goldpipe_status decode_shape(struct f3dex *f3dex, uint32_t word,
                                         struct f3dex_shape *shape)
{
    const uint32_t w1 = f3dex_command_decode(f3dex->command).w1;
    struct f3dex_triangle_slots triangle;

    TRY(f3dex_decode_triangle(f3dex, word, &triangle));
    if (triangle.provoking_index != 0 && env_query_rule(f3dex->env, RULE_FLAT_FLAG_IGNORED))
        triangle.provoking_index = 0;
    *shape = (struct f3dex_shape){
        .number = f3dex->triangle_count++,
        .vertex_count = 3,
        .slots = {triangle.slots[0], triangle.slots[1], triangle.slots[2]},
        .provoking_index = triangle.provoking_index,
        .width = f3dex->microcode.line_algorithm == F3DEX1_ALGORITHM ? 0 : sign_extend(w1 >> 24, 8),
        .closes_from_c = f3dex->microcode.line_algorithm == F3DEX2_ALGORITHM,
    };
    return GOLDPIPE_OK;
}

enum goldpipe_status f3dex_run_triangles(struct f3dex *f3dex, enum f3dex_op op)
{
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    struct f3dex_stale_fractions stale_fractions = {0};
    struct f3dex_shape pair[2];

    TRY(f3dex_check_geometry_mode(f3dex));
    if (op == F3DEX_TRI1) {
        TRY(decode_shape(f3dex, f3dex_get_primitive_word(f3dex), &pair[0]));
        return run_shape(f3dex, pair[0], &stale_fractions);
    }
    TRY(decode_shape(f3dex, command.w0, &pair[0]));
    TRY(decode_shape(f3dex, command.w1, &pair[1]));
    pair[0].closes_from_c = true;
    TRY(run_shape(f3dex, pair[f3dex->microcode.draws_w0_first ? 0 : 1], &stale_fractions));
    return run_shape(f3dex, pair[f3dex->microcode.draws_w0_first ? 1 : 0], &stale_fractions);
}

enum goldpipe_status f3dex_run_line3d(struct f3dex *f3dex)
{
    static const char *const line_microcodes[] = {
        [F3DEX_1] = "L3DEX", [F3DEX_2] = "L3DEX2", [F3DEX_FAST3D] = "Line3D"};
    const struct f3dex_line3d line = f3dex_line3d_decode(f3dex_get_primitive_word(f3dex));
    const struct f3dex_shape shape = {
        .number = f3dex->triangle_count++,
        .vertex_count = 2,
        .slots = {line.a, line.b},
        .width =
            f3dex->microcode.line_algorithm == F3DEX1_ALGORITHM ? line.width & 0xFF : line.width,
    };

    if (f3dex->microcode.kind == F3DEX_LINES) {
        TRY(f3dex_check_geometry_mode(f3dex));
        return run_shape(f3dex, shape, NULL);
    }
    env_warn(f3dex->env, "G_LINE3D does nothing under %s: lines need %s", f3dex->microcode.name,
             line_microcodes[f3dex->microcode.generation]);
    f3dex_report_ignored_line(f3dex, shape.number);
    return GOLDPIPE_OK;
}
