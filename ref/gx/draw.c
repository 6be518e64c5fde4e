/* Draw commands: decode the state if it is dirty, then queue the vertices for vertex/job.c. */
#include <string.h>

#include "base/env.h"
#include "gx/context.h"
#include "gx/vertex/observer.h"

#define GX_DIRTY_XF_MEMORY                                                                         \
    (GX_DIRTY_MATRICES | GX_DIRTY_NORMAL_MATRICES | GX_DIRTY_POST_MATRICES | GX_DIRTY_LIGHTS)

struct draw {
    struct gx_draw_opcode opcode;
    const struct gx_layout *layout;
    uint32_t number, first_vertex, next_triangle;

    const uint8_t *submitted, *retained; /* retained: without the skipped vertices */
    uint32_t submitted_count, count;
};

enum goldpipe_status gx_flush(struct goldpipe_gx *gx)
{
    gx->queued = NULL;
    gx->dirty_flags |= GX_DIRTY_XF_MEMORY;
    return gx_queue_flush(gx->queue);
}

enum goldpipe_status gx_mark_scissor_undefined(struct goldpipe_gx *gx)
{
    if (gx->env->variation.reading == READING_BEST)
        return GOLDPIPE_OK;
    TRY(gx_flush(gx));
    return gx_pixel_fill_undefined(gx->pixel_pipeline);
}

/* Copies the dirty regions of XF memory, so that later writes do not affect queued jobs. */
static void snapshot_xf_memory(struct goldpipe_gx *gx)
{
    struct gx_vertex_state *state = &gx->decoded;
    const struct {
        enum gx_dirty_flag change;
        uint32_t address, words;
        const uint32_t **copy;
    } regions[] = {
        {GX_DIRTY_MATRICES, GX_XF_MATRICES, 4 * GX_XF_MATRIX_ROWS, &state->matrices},
        {GX_DIRTY_NORMAL_MATRICES, GX_XF_NORMAL_MATRICES, 3 * GX_XF_NORMAL_ROWS,
         &state->normal_matrices},
        {GX_DIRTY_POST_MATRICES, GX_XF_POST_MATRICES, 4 * GX_XF_MATRIX_ROWS, &state->post_matrices},
        {GX_DIRTY_LIGHTS, GX_XF_LIGHTS, GX_LIGHT_WORDS * GX_XF_LIGHT_COUNT, &state->lights},
    };

    for (size_t n = 0; n < COUNT_OF(regions); n++)
        if ((gx->dirty_flags & regions[n].change) != 0)
            *regions[n].copy = gx_queue_store(gx->queue, &gx->xf.memory[regions[n].address],
                                              regions[n].words * sizeof(uint32_t));
}

/* Reserves queue capacity for one run, and updates gx->pixels and gx->queued. */
static enum goldpipe_status capture_state(struct goldpipe_gx *gx, const struct draw *draw)
{
    const struct gx_registers registers = {
        &gx->cp, &gx->xf, gx_pixel_get_registers(gx->pixel_pipeline), draw->number};
    struct gx_vertex_state *state = &gx->decoded;

    if (gx_queue_is_full(gx->queue) || gx_pixel_needs_flush(gx->pixel_pipeline))
        TRY(gx_flush(gx));
    if ((gx->dirty_flags & GX_DIRTY_SETUP) != 0)
        TRY(gx_vertex_verify(gx->env, &registers, draw->layout));
    TRY(gx_pixel_capture_state(gx->pixel_pipeline, &gx->pixels));

    const uint32_t channels = gx_state_get_channel_mask(gx->pixels);
    const uint32_t coords = gx_state_get_texcoord_mask(gx->pixels);
    if (gx->queued != NULL && gx->dirty_flags == 0 && gx->format == draw->opcode.format &&
        state->channels_out == channels && state->coords_out == coords)
        return GOLDPIPE_OK;

    snapshot_xf_memory(gx);
    if ((gx->dirty_flags & GX_DIRTY_VIEWPORT) != 0)
        state->viewport = gx_viewport_decode(&gx->xf);
    state->layout = *draw->layout;
    state->latch = gx->latch;
    for (int n = 0; n < GX_CHANNELS; n++)
        if (!bit(draw->layout->present, GX_IN_COLOR0 + n))
            state->absent_color[n] = gx_color_history_read(&gx->color_history[n]);
    state->absent_color[1].is_defined = false;
    state->channels_out = channels;
    state->coords_out = coords;
    TRY(gx_vertex_state_decode(gx->env, &registers, state));
    gx->queued = gx_queue_store(gx->queue, state, sizeof *state);
    gx->format = draw->opcode.format;
    gx->dirty_flags = 0;
    return GOLDPIPE_OK;
}

static enum goldpipe_status remove_skipped_vertices(struct goldpipe_gx *gx, struct draw *draw)
{
    const struct gx_layout *layout = draw->layout;
    const uint32_t size = layout->size;
    bool any_skipped = false;

    for (uint32_t v = 0; v < draw->count; v++)
        any_skipped |= gx_vertex_is_skipped(layout, draw->submitted + v * size);
    if (!any_skipped)
        return GOLDPIPE_OK;

    gx->retained_vertices.size = 0;
    for (uint32_t v = 0; v < draw->count; v++)
        if (!gx_vertex_is_skipped(layout, draw->submitted + v * size))
            buffer_append(&gx->retained_vertices, draw->submitted + v * size, size);
    draw->retained = gx->retained_vertices.data;
    draw->count = (uint32_t)(gx->retained_vertices.size / size);
    return gx->retained_vertices.failed ? env_no_memory(gx->env) : GOLDPIPE_OK;
}

/* Writes the frame-relative numbers of `count` retained vertices from `first` on, preceded by
 * that of vertex 0 if `fan_center_count` is 1. */
static void assign_vertex_numbers(const struct draw *draw, uint32_t fan_center_count,
                                  uint32_t first, uint32_t count, uint32_t *numbers)
{
    for (uint32_t v = 0, retained = 0; retained < first + count; v++) {
        if (gx_vertex_is_skipped(draw->layout, draw->submitted + v * draw->layout->size))
            continue;
        if (retained < fan_center_count || retained >= first)
            *numbers++ = draw->first_vertex + v;
        retained++;
    }
}

/* The screen position that the scissor offset maps to the traced pixel, modulo 1024. */
static void locate_traced_pixel(const struct goldpipe_gx *gx, const struct goldpipe_trace *trace,
                                int32_t position[2])
{
    const uint32_t *bp = gx_pixel_get_registers(gx->pixel_pipeline);
    const struct gx_scissor_offset offset = gx_scissor_offset_decode(bp[GX_BP_SCISSOR_OFFSET]);
    const struct gx_scissor first = gx_scissor_decode(bp[GX_BP_SCISSOR_TOP_LEFT]);
    const uint32_t x = gx->trace_origin[0] + trace->x + 2 * offset.half_x;
    const uint32_t y = gx->trace_origin[1] + trace->y + 2 * offset.half_y;

    position[0] = (int32_t)(first.x + bits(x - first.x, 9, 0));
    position[1] = (int32_t)(first.y + bits(y - first.y, 9, 0));
}

/* Queues `count` vertices from `first` on. `fan_center_count` is 1 to prepend vertex 0, which
 * continues a fan, and otherwise 0. */
static enum goldpipe_status queue_run(struct goldpipe_gx *gx, struct draw *draw,
                                      uint32_t fan_center_count, uint32_t first, uint32_t count)
{
    const struct goldpipe_trace *trace = gx->env->trace;
    const struct gx_run run = {draw->opcode.primitive, fan_center_count + count};
    const uint32_t size = draw->layout->size;
    uint32_t numbers[GX_JOB_MAX_VERTICES];

    struct gx_job prototype = {
        .state = gx->queued,
        .pixels = gx->pixels,
        .env = gx->env->trace != NULL ? gx->env : NULL,
        .draw = draw->number,
        .first_triangle = draw->next_triangle,
        .location = gx->env->logger.location,
        .vertex_numbers = is_tracing(gx->env, GOLDPIPE_TRACE_TRIANGLE) ||
                                  is_tracing(gx->env, GOLDPIPE_TRACE_PIXEL)
                              ? numbers
                              : NULL,
    };
    if (trace != NULL && trace->subject == GOLDPIPE_TRACE_PIXEL)
        locate_traced_pixel(gx, trace, prototype.traced_pixel);
    uint8_t *out = gx_queue_add_run(gx->queue, &prototype, run);
    if (fan_center_count != 0)
        memcpy(out, draw->retained, size);
    memcpy(out + fan_center_count * size, draw->retained + first * size, count * size);
    draw->next_triangle += gx_count_triangles(run);

    if (prototype.vertex_numbers != NULL)
        assign_vertex_numbers(draw, fan_center_count, first, count, numbers);
    return prototype.env != NULL ? gx_flush(gx) : GOLDPIPE_OK;
}

/* A long draw becomes several runs, which repeat the vertices that its primitives share. The
 * state must have been captured for the first run. */
static enum goldpipe_status queue_runs(struct goldpipe_gx *gx, struct draw *draw)
{
    static const uint32_t shared_counts[8] = {
        [GX_PRIMITIVE_STRIP] = 2, [GX_PRIMITIVE_FAN] = 1, [GX_PRIMITIVE_LINE_STRIP] = 1};
    const enum gx_primitive primitive = draw->opcode.primitive;

    for (uint32_t first = 0;;) {
        const uint32_t fan_center_count = primitive == GX_PRIMITIVE_FAN && first > 0;
        const uint32_t count = min_u32(draw->count - first, GX_JOB_MAX_VERTICES - fan_center_count);
        TRY(queue_run(gx, draw, fan_center_count, first, count));
        if (first + count == draw->count)
            return GOLDPIPE_OK;
        first += count - shared_counts[primitive];
        TRY(capture_state(gx, draw));
    }
}

static void trace_vertices(struct goldpipe_gx *gx, const struct draw *draw)
{
    for (uint32_t v = 0; v < draw->submitted_count; v++)
        if (is_tracing_item(gx->env, GOLDPIPE_TRACE_VERTEX, draw->first_vertex + v))
            gx_trace_vertex(gx_queue_get_workspace(gx->queue), gx->env, gx->queued,
                            draw->submitted + v * draw->layout->size, draw->first_vertex + v,
                            draw->number);
}

/* Stores the attributes that a later vertex without them inherits. */
static void retain_attributes(struct goldpipe_gx *gx, const struct draw *draw)
{
    const struct gx_layout *layout = draw->layout;

    gx_latch_update(&gx->latch, layout, draw->retained + (draw->count - 1) * layout->size);
    for (int n = 0; n < GX_CHANNELS && bit(layout->present, GX_IN_COLOR0 + n); n++)
        gx_color_history_append(&gx->color_history[n], &layout->input[GX_IN_COLOR0 + n],
                                draw->retained, layout->size, draw->count);
}

/* The SDK flushes the pipeline with a triangle strip of identical vertices, which covers no pixel
 * whatever its inputs are. */
static bool is_degenerate(const struct draw *draw)
{
    const uint32_t size = draw->layout->size;
    return draw->count == 0 ||
           (draw->opcode.primitive < GX_PRIMITIVE_LINES &&
            memcmp(draw->retained, draw->retained + size, (draw->count - 1) * size) == 0);
}

/* Draws the best reading, and marks the pixels that depend on an unknown input. */
static enum goldpipe_status draw_vertices(struct goldpipe_gx *gx, struct draw *draw,
                                          const struct gx_draw_inputs *inputs)
{
    const struct gx_vertex_state *state = &gx->decoded;
    enum gx_unknown_extent extent = GX_NOTHING_UNKNOWN;

    gx_pixel_begin_draw(gx->pixel_pipeline, draw->number, GX_DEFINED);
    TRY(capture_state(gx, draw));
    if ((inputs->missing | gx->unknown_xf.count | gx_get_undefined_colors(state)) != 0 &&
        !is_degenerate(draw))
        TRY(gx_report_unknown_inputs(gx->env, state, &gx->layouts[draw->opcode.format],
                                     &gx->unknown_xf, inputs, &extent));
    if (state->is_undefined || extent != GX_NOTHING_UNKNOWN) {
        gx_pixel_begin_draw(gx->pixel_pipeline, draw->number,
                            state->is_undefined ? GX_UNDEFINED_DEPTH : GX_UNDEFINED_COLOR);
        TRY(capture_state(gx, draw));
    }

    if (is_tracing(gx->env, GOLDPIPE_TRACE_VERTEX))
        trace_vertices(gx, draw);
    if (draw->count == 0)
        return GOLDPIPE_OK;
    const struct gx_command_observer *observer = gx->env->command_observer;
    if (observer != NULL && observer->before_draw != NULL)
        TRY(observer->before_draw(
            observer->user, gx,
            &(struct gx_observed_draw){draw->opcode, draw->layout, draw->retained, draw->count}));
    TRY(queue_runs(gx, draw));
    retain_attributes(gx, draw);
    return extent == GX_GEOMETRY_UNKNOWN ? gx_mark_scissor_undefined(gx) : GOLDPIPE_OK;
}

/* An array that the draw indexes outside memory reads as zeros, for this draw only. */
static enum goldpipe_status check_arrays_and_draw(struct goldpipe_gx *gx, struct draw *draw)
{
    struct gx_draw_inputs inputs = {draw->number, draw->retained, draw->count};

    if (draw->layout->may_overrun != 0 && draw->count > 0)
        gx_find_missing_elements(gx_pixel_get_memory(gx->pixel_pipeline),
                                 &gx->layouts[draw->opcode.format], &inputs);
    if (inputs.outside == 0)
        return draw_vertices(gx, draw, &inputs);

    struct gx_layout layout = *draw->layout;
    struct draw redirected = *draw;
    gx_redirect_arrays(&layout, inputs.outside);
    redirected.layout = &layout;
    gx->dirty_flags |= GX_DIRTY_OTHER;
    const enum goldpipe_status status = draw_vertices(gx, &redirected, &inputs);
    gx->dirty_flags |= GX_DIRTY_OTHER;
    return status;
}

enum goldpipe_status gx_run_draw(struct goldpipe_gx *gx, struct gx_draw_opcode opcode,
                                 const uint8_t *vertices, uint32_t count)
{
    const struct goldpipe_trace *trace = gx->env->trace;
    struct draw draw = {
        .opcode = opcode,
        .layout = &gx->layouts[opcode.format],
        .number = gx->counts.draws++,
        .first_vertex = gx->counts.vertices,
        .next_triangle = gx->counts.triangles,
        .submitted = vertices,
        .retained = vertices,
        .submitted_count = count,
        .count = count,
    };

    gx->counts.vertices += count;
    if (count == 0 || gx->skips_draws)
        return GOLDPIPE_OK;
    TRY(env_spend_work(gx->env, WORK_PER_DRAW + count * WORK_PER_VERTEX));
    TRY(remove_skipped_vertices(gx, &draw));
    gx->counts.triangles += gx_count_triangles((struct gx_run){opcode.primitive, draw.count});
    if (trace != NULL && trace->stop && draw.number > trace->last_draw)
        return GOLDPIPE_OK;

    if (bit(draw.layout->present, GX_IN_POSITION))
        return check_arrays_and_draw(gx, &draw);
    TRY(env_report_undefined(gx->env,
                             "draw %u is skipped and its scissor rectangle is undefined: CP 0x50 "
                             "(VCD_LOW) describes a vertex without a position",
                             draw.number));
    return gx_mark_scissor_undefined(gx);
}

enum goldpipe_status gx_submit_draw(struct goldpipe_gx *gx, struct gx_draw_opcode opcode,
                                    const uint8_t *vertices, uint32_t count)
{
    const struct gx_command_observer *observer = gx->env->command_observer;
    if (observer != NULL && observer->intercept_draw != NULL)
        return observer->intercept_draw(observer->user, gx, opcode, vertices, count);
    return gx_run_draw(gx, opcode, vertices, count);
}
