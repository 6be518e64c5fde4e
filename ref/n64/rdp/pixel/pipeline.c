/* The order of the stages, and the inputs that a pixel reads from earlier pixels.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/observer.h"
#include "n64/rdp/pixel/stages.h"
#include "n64/rdp/pixel/undefined.h"
#include "n64/rdp/pixel/variation.h"

static void set_constants(struct rdp_batch *batch)
{
    if (batch->constants_serial == batch->mode->serial)
        return;
    batch->constants_serial = batch->mode->serial;
    for (int signal = 0; signal < RDP_CONSTANT_COUNT; signal++)
        if (batch->signal[signal][0] != batch->mode->constants[signal])
            rdp_fill_lanes(batch->signal[signal], batch->mode->constants[signal], RDP_LANES);
}

/* The one's complement magnitude: one less than abs(value) for a negative value. */
static int32_t get_inverted_magnitude(int32_t value)
{
    return value < 0 ? ~value : value;
}

/* The slope is the change of depth over one pixel, rounded up to a power of two. Its code is the
 * OR of the positions of its set bits. */
static void compute_depth_slope(struct rdp_batch *batch)
{
    const struct rdp_attribute *z = &batch->primitive->attributes[RDP_Z];
    const int32_t change =
        get_inverted_magnitude(z->dx >> 16) + get_inverted_magnitude(z->dy >> 16);
    const int32_t measured = change == 0 ? 1 : 1 << min_i32(floor_log2((uint64_t)change) + 1, 15);
    const int32_t slope =
        batch->mode->other.prim_depth ? (int32_t)batch->mode->prim_depth.slope : measured;

    batch->slope = slope;
    batch->slope_code = ((slope & 0xff00) != 0) << 3 | ((slope & 0xf0f0) != 0) << 2 |
                        ((slope & 0xcccc) != 0) << 1 | ((slope & 0xaaaa) != 0);
}

/* The first of two blender cycles reads the previous pixel's memory color, coverage and slope. */
static void load_previous_memory(struct rdp_batch *batch)
{
    const int16_t *codes = batch->latches[RDP_LATCH_MEMORY_CODES].value;
    const int16_t *color = rdp_get_latched_memory(batch->latches);
    int16_t *const to[] = {
        batch->signal[RDP_PREVIOUS_MEMORY], batch->signal[RDP_PREVIOUS_MEMORY + 1],
        batch->signal[RDP_PREVIOUS_MEMORY + 2], batch->previous_coverage, batch->previous_slope};
    const int16_t *const from[] = {batch->signal[RDP_MEMORY], batch->signal[RDP_MEMORY + 1],
                                   batch->signal[RDP_MEMORY + 2], batch->memory_coverage,
                                   batch->memory_slope};
    const int16_t latched[] = {color[RDP_R], color[RDP_G], color[RDP_B], codes[0], codes[1]};
    const bool right = batch->direction > 0;

    for (size_t i = 0; i < COUNT_OF(to); i++) {
        int16_t previous = latched[i];
        memcpy(to[i] + right, from[i] + !right, (size_t)(batch->count - 1) * sizeof previous);
        for (int p = 0; p < batch->segment_count; p++) {
            const struct rdp_span_segment *segment = &batch->segments[p];
            to[i][segment->first_lane] = previous;
            previous = from[i][rdp_get_lane(batch, segment, segment->count - 1)];
        }
    }
    if (!batch->mode->other.z_test)
        rdp_fill_lanes(batch->previous_slope, 15, batch->count);
}

static struct rdp_latch make_color_latch(const struct rdp_batch *batch, uint64_t sequence_number,
                                         int signal, int32_t lane)
{
    return (struct rdp_latch){sequence_number,
                              {batch->signal[signal][lane], batch->signal[signal + 1][lane],
                               batch->signal[signal + 2][lane], batch->signal[signal + 3][lane]}};
}

/* Every pixel of a span sets the latches, written or not. A 2-cycle row ends with the first
 * cycle of its lookahead pixel. */
static void latch_last_pixel(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;
    const struct rdp_span_segment *segment = &batch->segments[batch->segment_count - 1];
    const int32_t lane = rdp_get_lane(batch, segment, segment->count - 1);
    const uint64_t sequence_number =
        rdp_get_sequence_number(batch->primitive, segment->y, segment->first_step + segment->count);
    struct rdp_latch *latches = batch->latches;

    rdp_update_latch(
        &latches[RDP_LATCH_COMBINED],
        mode->two_cycles && segment->lookahead_count > 0 && rdp_ends_span(batch, segment)
            ? make_color_latch(batch, sequence_number, RDP_FIRST_CYCLE, lane + batch->direction)
            : make_color_latch(batch, sequence_number, RDP_LAST_CYCLE, lane));
    rdp_update_latch(&latches[RDP_LATCH_MEMORY_CODES],
                     (struct rdp_latch){sequence_number,
                                        {batch->memory_coverage[lane], batch->memory_slope[lane]}});
    if (mode->reads_memory)
        rdp_update_latch(
            &latches[mode->two_cycles ? RDP_LATCH_2_CYCLE_READ : RDP_LATCH_1_CYCLE_READ],
            make_color_latch(batch, sequence_number, RDP_MEMORY, lane));
    if (mode->two_cycles)
        rdp_update_latch(&latches[RDP_LATCH_2_CYCLE_PIXEL], (struct rdp_latch){sequence_number});
}

static void run_blender(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;

    if (mode->mixes_previous)
        load_previous_memory(batch);
    if (mode->two_cycles) {
        STAGE(rdp_blend_first_cycle)(batch);
        if (mode->has_variation)
            STAGE(rdp_vary_first_blend)(batch);
    }
    STAGE(rdp_blend_last_cycle)(batch);
    if (mode->has_variation)
        STAGE(rdp_vary_last_blend)(batch);
}

void STAGE(rdp_resolve_fragments)(struct rdp_batch *batch)
{
    STAGE(rdp_resolve_alpha)(batch);
    STAGE(rdp_read_color)(batch);
    STAGE(rdp_read_depth)(batch);
    STAGE(rdp_test_depth)
    (batch, batch->mode->has_variation ? STAGE(rdp_vary_depth)(batch) : batch->z);
    run_blender(batch);
    STAGE(rdp_dither_color)(batch);
}

void STAGE(rdp_run_batch)(struct rdp_batch *batch)
{
    const bool has_overrides = batch->primitive->overrides != NULL;
    const bool has_variation = batch->mode->has_variation;
    if (batch->count == 0)
        return;

    if (has_variation)
        STAGE(rdp_vary_coverage)(batch);
    STAGE(rdp_interpolate_attributes)(batch);
    if (has_variation)
        STAGE(rdp_vary_shade)(batch);
    STAGE(rdp_make_dither)(batch);
    if (has_overrides)
        STAGE(rdp_apply_overrides)(batch);
    STAGE(rdp_run_texture_unit)(batch);
    STAGE(rdp_combine_colors)(batch);
    STAGE(rdp_resolve_fragments)(batch);
    const bool is_bounded =
        batch->mode->reading != READING_BEST && STAGE(rdp_bound_fragments)(batch);
    STAGE(rdp_write_color)(batch);
    if (is_bounded && batch->mode->other.z_write)
        STAGE(rdp_mark_undefined_depth)(batch);
    if (batch->mode->other.z_write)
        STAGE(rdp_write_depth)(batch);
    latch_last_pixel(batch);

    if (batch->observer != NULL)
        rdp_observe_batch(batch->observer, batch);
    if (has_overrides)
        STAGE(rdp_restore_env_color)(batch);
    batch->count = batch->segment_count = 0;
}

void STAGE(rdp_draw_primitive)(struct rdp_batch *batch, const struct rdp_primitive *primitive,
                               const struct rdp_band *band)
{
    const struct rdp_mode *mode = primitive->mode;
    const int32_t top = band != NULL ? max_i32(primitive->top, band->first - 1) : primitive->top;
    const int32_t end = min_i32(primitive->bottom + 1, band != NULL ? band->end : INT32_MAX);

    batch->primitive = primitive;
    batch->mode = mode;
    batch->direction = rdp_get_direction(primitive);
    batch->bytes = rdp_begin_bytes(batch->rdram, batch->latches, primitive);
    if (primitive->overrides != NULL && primitive->overrides->is_reversed_fill) {
        STAGE(rdp_fill_reversed)(batch);
        return;
    }
    set_constants(batch);
    compute_depth_slope(batch);

    for (int32_t y = top; y < end; y += RDP_ROWS) {
        STAGE(rdp_walk_edges)(&batch->rows, primitive, y, min_i32(end - y, RDP_ROWS));
        if (mode->other.cycle_type == RDP_FILL)
            STAGE(rdp_fill_rows)(batch, band);
        else if (mode->other.cycle_type == RDP_COPY)
            STAGE(rdp_copy_rows)(batch);
        else
            STAGE(rdp_shade_rows)(batch, band);
    }
    rdp_end_bytes(&batch->bytes);
}
