/* Finds the fragments that touch the traced pixel, and writes a trace group for each. */
#include "n64/debug/observer.h"

#include <stdlib.h>

#include "n64/rdp/context.h"
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/readback.h"

struct rdp_observer *rdp_observer_create(struct env *env, const struct rdram *rdram,
                                         const struct tmem_log *log)
{
    struct rdp_observer *observer = malloc(sizeof *observer);
    if (observer != NULL)
        *observer = (struct rdp_observer){.env = env, .rdram = rdram, .log = log};
    return observer;
}

void rdp_observer_destroy(struct rdp_observer *observer)
{
    if (observer != NULL)
        rdp_observer_reset(observer);
    free(observer);
}

void rdp_observer_set_output_image(struct rdp_observer *observer, struct rdp_surface image)
{
    observer->output_image = image;
}

void rdp_observer_reset(struct rdp_observer *observer)
{
    free(observer->frame_state.fragments);
    free(observer->frame_state.snapshot);
    observer->frame_state = (struct rdp_frame_state){0};
    observer->output_image = (struct rdp_surface){0};
}

static bool shows_fragments(enum goldpipe_view view)
{
    return view == GOLDPIPE_VIEW_TEXCOORD || view == GOLDPIPE_VIEW_PALETTE_INDEX ||
           view == GOLDPIPE_VIEW_OVERDRAW || view == GOLDPIPE_VIEW_DRAW_NUMBER ||
           view == GOLDPIPE_VIEW_STAGE;
}

enum goldpipe_status rdp_observe_primitive(struct rdp_observer *observer,
                                           const struct rdp_primitive *primitive, bool *skip)
{
    const struct goldpipe_trace *trace = observer->env->trace;
    struct rdp_frame_state *frame_state = &observer->frame_state;

    observer->primitive = *primitive;
    observer->covered_count = observer->written_count = 0;
    observer->stopped = trace->stop && primitive->number > trace->last_draw;
    *skip = observer->stopped;
    if (observer->stopped)
        return GOLDPIPE_OK;

    if (shows_fragments(trace->view) && frame_state->fragments == NULL) {
        frame_state->fragments = calloc(observer->rdram->size, sizeof *frame_state->fragments);
        if (frame_state->fragments == NULL)
            return env_no_memory(observer->env);
    }
    if (trace->view == GOLDPIPE_VIEW_TEXTURE && trace->view_index < RDP_TILES &&
        bit(rdp_get_sampled_tiles(primitive->mode), (int)trace->view_index)) {
        if (frame_state->snapshot == NULL)
            frame_state->snapshot = malloc(sizeof *frame_state->snapshot);
        if (frame_state->snapshot == NULL)
            return env_no_memory(observer->env);
        *frame_state->snapshot = (struct rdp_texture_snapshot){*primitive->mode, *primitive->tmem};
    }
    return GOLDPIPE_OK;
}

/* Whether the color image is the depth image, as it is in a depth clear. */
static bool draws_to_depth(const struct rdp_observer *observer)
{
    const struct rdp_mode *mode = observer->primitive.mode;
    return mode->color.address == mode->depth.address && mode->depth.address != 0 &&
           mode->color.address != observer->output_image.address;
}

static const struct rdp_surface *get_traced_image(const struct rdp_observer *observer)
{
    return observer->output_image.width != 0 && !draws_to_depth(observer)
               ? &observer->output_image
               : &observer->primitive.mode->color;
}

/* The traced pixel's memory. Empty if no pixel is traced, or if it is outside `image`. */
static struct rdram_range get_traced_range(const struct rdp_observer *observer,
                                           const struct rdp_surface *image)
{
    const struct goldpipe_trace *trace = observer->env->trace;
    if (trace->subject != GOLDPIPE_TRACE_PIXEL || trace->x >= image->width || trace->y >= 4096)
        return (struct rdram_range){0};
    return rdp_get_pixel_range(image, (int32_t)trace->x, (int32_t)trace->y, 1);
}

static bool overlaps_traced_pixel(const struct rdp_observer *observer, struct rdram_range range)
{
    return rdram_ranges_overlap(range, get_traced_range(observer, get_traced_image(observer)));
}

static void open_fragment(const struct rdp_observer *observer, int32_t x, int32_t y)
{
    const struct env *env = observer->env;
    const struct rdp_primitive *primitive = &observer->primitive;

    trace_open(env, &env->logger.location, "draw %u", (unsigned)primitive->number);
    trace_text(env, "command", "%s", rdp_get_command_name(primitive->opcode));
    trace_named(env, "cycle type", primitive->mode->other.cycle_type, RDP_CYCLE_TYPE_NAMES);
    trace_hex(env, "color image", primitive->mode->color.address);
    trace_integer(env, "pixel", x, y);
}

static void report_stored(struct rdp_observer *observer, const struct rdp_surface *image)
{
    uint8_t *stored = observer->frame_state.stored;
    rdp_read_pixel_rgba(observer->rdram, image, get_traced_range(observer, image).address, stored);
    observer->frame_state.has_stored = true;
    trace_rgba(observer->env, "stored", stored[0], stored[1], stored[2], stored[3]);
}

/* `rejection` is NULL for a fragment that was written. */
static void close_fragment(struct rdp_observer *observer, const char *rejection)
{
    const struct env *env = observer->env;
    const struct rdp_surface *image = get_traced_image(observer);

    if (rejection != NULL) {
        trace_text(env, "result", "discarded: %s", rejection);
    } else if (draws_to_depth(observer)) {
        const uint16_t word =
            rdram_read_word(observer->rdram, get_traced_range(observer, image).address);
        trace_fixed(env, "stored depth", 3, rdp_z_expand(word));
        trace_text(env, "result", "written to the depth image");
    } else {
        trace_text(env, "result", "written");
        report_stored(observer, image);
    }
    trace_close(env);
}

static const char *get_rejection_reason(const struct rdp_batch *batch, int32_t lane)
{
    if (batch->written[lane])
        return NULL;
    if (batch->covered[lane] == 0)
        return "it lies in the span, but none of its samples is covered";
    if (!batch->mode->other.antialias && !batch->sample0_covered[lane])
        return "its top-left sample is not covered, and anti-aliasing is off";
    if (!batch->alpha_passes[lane])
        return "it fails the alpha compare";
    if (!batch->depth_passes[lane])
        return "it fails the depth test";
    return batch->mode->other.coverage_times_alpha
               ? "its coverage times its alpha is 0"
               : "the interpenetrating z mode reduces its coverage to 0";
}

void rdp_observe_batch(struct rdp_observer *observer, struct rdp_batch *batch)
{
    const struct rdp_surface *color = &batch->mode->color;

    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        const bool is_traced = overlaps_traced_pixel(
            observer, rdp_get_pixel_range(color, segment->x, segment->y, segment->count));
        for (int32_t step = 0; step < segment->count; step++) {
            const int32_t lane = rdp_get_lane(batch, segment, step);
            const int32_t x = segment->x + lane - segment->lane;
            const bool is_uncovered_past_width =
                x >= (int32_t)color->width && batch->covered[lane] == 0;

            observer->covered_count += batch->covered[lane] != 0;
            observer->written_count += batch->written[lane] != 0;
            if (is_traced && !is_uncovered_past_width &&
                overlaps_traced_pixel(observer, rdp_get_pixel_range(color, x, segment->y, 1))) {
                open_fragment(observer, x, segment->y);
                rdp_explain_lane(observer, batch, lane);
                close_fragment(observer, get_rejection_reason(batch, lane));
            }
        }
    }
    if (observer->frame_state.fragments != NULL)
        rdp_record_batch(observer, batch);
}

void rdp_observe_fill(struct rdp_observer *observer, const struct rdp_batch *batch, int32_t x,
                      int32_t y, int32_t count)
{
    const struct rdp_surface *color = &batch->mode->color;
    const bool is_traced = overlaps_traced_pixel(observer, rdp_get_pixel_range(color, x, y, count));

    observer->covered_count += (uint32_t)count;
    observer->written_count += (uint32_t)count;
    for (int32_t i = 0; is_traced && i < count; i++) {
        if (overlaps_traced_pixel(observer, rdp_get_pixel_range(color, x + i, y, 1))) {
            open_fragment(observer, x + i, y);
            trace_hex(observer->env, "fill color", batch->fill_color);
            close_fragment(observer, NULL);
        }
    }
    for (int32_t i = 0; observer->frame_state.fragments != NULL && i < count; i++)
        rdp_record_pixel(observer, x + i, y, NULL, 0);
}

void rdp_observe_copy(struct rdp_observer *observer, const struct rdp_batch *batch,
                      const struct rdp_copy_group *group)
{
    const int32_t size = (int32_t)rdp_get_pixel_size(&batch->mode->color);

    for (int32_t byte = 0; byte < group->size; byte += size) {
        const int32_t x = group->x + batch->direction * (byte / size);
        const int32_t lowest = batch->direction > 0 ? byte : 1 - size - byte;
        const bool passes = group->passes[byte / 2];

        observer->covered_count++;
        observer->written_count += passes;
        if (overlaps_traced_pixel(observer, (struct rdram_range){group->address + (uint32_t)lowest,
                                                                 (uint32_t)size})) {
            open_fragment(observer, x, group->y);
            rdp_explain_copy(observer, batch->mode, group, byte);
            close_fragment(observer, passes ? NULL : "it fails the alpha compare");
        }
        if (passes && observer->frame_state.fragments != NULL)
            rdp_record_pixel(observer, x, group->y, group, byte / 2);
    }
}

void rdp_observe_output_image(struct rdp_observer *observer, const struct rdp_surface *output_image)
{
    const struct rdram_range memory = get_traced_range(observer, output_image);
    uint8_t final_color[4];

    rdp_read_pixel_rgba(observer->rdram, output_image, memory.address, final_color);
    if (memory.size == 0 || (observer->frame_state.has_stored &&
                             memcmp(final_color, observer->frame_state.stored, 4) == 0))
        return;

    trace_open(observer->env, NULL, "memory");
    trace_hex(observer->env, "address", memory.address & RDRAM_ADDRESS_MASK);
    trace_text(
        observer->env, "result", "%s",
        observer->frame_state.has_stored
            ? "the output image differs: it is another color image, or its memory changed later"
            : "no fragment wrote a color here, so the output image shows the contents of memory");
    report_stored(observer, output_image);
    trace_close(observer->env);
}

static const char *get_drop_reason(const struct rdp_observer *observer, int32_t rows)
{
    const struct rdp_primitive *primitive = &observer->primitive;
    if (observer->stopped)
        return "it comes after the last requested draw";
    if (primitive->head.yl <= primitive->head.yh)
        return "it has no height";
    if (primitive->top > primitive->bottom)
        return "it lies above or below the scissor";
    if (rows == 0)
        return "on every row it is outside the scissor, in the other interlace field, or has "
               "crossed edges";
    return observer->covered_count == 0 ? "it covers no sample" : NULL;
}

static void explain_triangle(const struct rdp_observer *observer, uint32_t number)
{
    const struct env *env = observer->env;
    const struct rdp_primitive *primitive = &observer->primitive;
    const struct rdp_scissor *scissor = &primitive->mode->scissor;
    const int32_t rows = rdp_count_drawn_rows(primitive);
    const char *drop_reason = get_drop_reason(observer, rows);

    trace_open(env, &env->logger.location, "triangle %u", (unsigned)number);
    trace_integer(env, "draw", primitive->number);
    trace_text(env, "command", "%s", rdp_get_command_name(primitive->opcode));
    trace_named(env, "major edge", primitive->head.left_major, "right left");
    trace_fixed(env, "y of top, middle and bottom", 2, primitive->head.yh, primitive->head.ym,
                primitive->head.yl);
    trace_fixed(env, "x of high, middle and low edge", 16, primitive->high.x, primitive->middle.x,
                primitive->low.x);
    trace_fixed(env, "scissor", 2, scissor->x0, scissor->y0, scissor->x1, scissor->y1);
    trace_integer(env, "rows", rows);
    trace_integer(env, "pixels covered", observer->covered_count);
    trace_integer(env, "pixels written", observer->written_count);
    if (drop_reason != NULL)
        trace_text(env, "reason", "%s", drop_reason);
    trace_text(env, "verdict", "%s", drop_reason != NULL ? "dropped" : "drawn");
    trace_close(env);
}

void rdp_observe_drawn_primitive(struct rdp *rdp)
{
    if (!rdp->traces_triangles || !rdp_is_triangle(rdp->pending.primitive.opcode))
        return;
    if (is_tracing_item(rdp->env, GOLDPIPE_TRACE_TRIANGLE, rdp->triangle_count))
        explain_triangle(rdp->observer, rdp->triangle_count);
    rdp->triangle_count++;
}
