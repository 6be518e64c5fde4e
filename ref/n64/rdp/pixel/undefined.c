/* See undefined.h. Evidence: our choice. */
#include "n64/rdp/pixel/undefined.h"

#include "n64/rdp/readback.h"

static uint32_t get_changed_color(const struct rdp_overrides *overrides, uint32_t position,
                                  uint32_t color)
{
    for (uint32_t i = 0; i < overrides->change_count; i++)
        if (position >= overrides->changes[i].position)
            color = overrides->changes[i].color;
    return color;
}

void STAGE(rdp_apply_overrides)(struct rdp_batch *batch)
{
    const struct rdp_overrides *overrides = batch->primitive->overrides;
    uint32_t env = 0;

    for (int channel = 0; channel < RDP_CHANNELS; channel++)
        env = env << 8 | (uint8_t)batch->mode->constants[RDP_ENV + channel];
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        for (int32_t step = 0; step < segment->count + segment->lookahead_count; step++) {
            const int32_t lane = rdp_get_lane(batch, segment, step);
            const uint32_t position = rdp_make_position(segment->y, segment->first_step + step);
            const uint32_t color = get_changed_color(overrides, position, env);
            batch->undefined[lane] = position >= overrides->undefined_from;
            for (int channel = 0; overrides->change_count > 0 && channel < RDP_CHANNELS; channel++)
                batch->signal[RDP_ENV + channel][lane] = (uint8_t)(color >> (24 - 8 * channel));
        }
    }
}

void STAGE(rdp_restore_env_color)(struct rdp_batch *batch)
{
    for (int signal = RDP_ENV; signal < RDP_ENV + RDP_CHANNELS; signal++)
        rdp_fill_lanes(batch->signal[signal], batch->mode->constants[signal], RDP_LANES);
}

/* Records the first word64 that is not defined. */
static bool check_word(struct rdp_batch *batch, uint32_t index)
{
    if (batch->primitive->overrides->tmem_origins[index].is_defined)
        return false;
    if (!batch->has_read_unloaded_word)
        batch->unloaded_word = index;
    batch->has_read_unloaded_word = true;
    return true;
}

/* Whether the texel at `nibble`, or its palette `entry`, is in a word that is not defined. */
static bool check_texel(struct rdp_batch *batch, const struct rdp_tile *tile, int16_t nibble,
                        uint16_t entry)
{
    const uint32_t index = (uint32_t)nibble / 16;
    const uint32_t low_index = index % TMEM_PALETTE_BASE;
    if (!tile->tlut && !tmem_is_split(&tile->layout))
        return check_word(batch, index);
    return check_word(batch, low_index) ||
           check_word(batch, TMEM_PALETTE_BASE + (tile->tlut ? entry / 4U : low_index));
}

static bool has_coverage(const struct rdp_batch *batch, int32_t lane)
{
    return (batch->mode->other.antialias ? batch->covered : batch->sample0_covered)[lane] != 0;
}

/* A tap whose weight is 0 does not count. */
void STAGE(rdp_check_taps)(struct rdp_batch *batch, uint32_t tile_index, int texel)
{
    const struct rdp_taps *taps = &batch->taps;
    const struct rdp_tile *tile = &batch->mode->tiles[tile_index];
    if (batch->primitive->overrides->tmem_origins == NULL)
        return;

    FOR_EACH_LIVE_LANE(i, batch->count) {
        if (!has_coverage(batch, i) ||
            (batch->mode->other.lod && batch->tile[texel][i] != (int16_t)tile_index))
            continue;
        for (int tap = 0; tap < taps->count; tap++)
            if ((tap % 2 == 0 || taps->fraction_s[i] != 0) &&
                (tap < 2 || taps->fraction_t[i] != 0) &&
                check_texel(batch, tile, taps->nibble[tap][i], taps->entry[tap][i]))
                batch->undefined[i] = 1;
    }
}

/* A row is undefined as a whole. */
uint32_t STAGE(rdp_get_row_fill_color)(const struct rdp_batch *batch, int32_t y)
{
    const struct rdp_overrides *overrides = batch->primitive->overrides;
    const struct rdp_mode *mode = batch->mode;
    if (mode->reading != READING_BEST && overrides->undefined_from < rdp_make_position(y + 1, 0))
        return rdp_get_extreme_color(mode->reading);
    return get_changed_color(overrides, rdp_make_position(y, 0), mode->fill_color);
}

bool STAGE(rdp_bound_copy_group)(struct rdp_batch *batch, struct rdp_copy_group *group,
                                 int32_t step)
{
    const struct rdp_overrides *overrides = batch->primitive->overrides;
    const struct rdp_mode *mode = batch->mode;
    bool is_undefined = rdp_make_position(group->y, step) >= overrides->undefined_from;

    for (int k = 0; overrides->tmem_origins != NULL && 2 * k < group->size; k++)
        is_undefined |= check_texel(batch, &mode->tiles[group->tile], group->nibble[k],
                                    (uint16_t)group->entry[k]);
    if (!is_undefined || mode->reading == READING_BEST)
        return false;
    for (int k = 0; k < RDP_TAPS; k++)
        group->pairs[k] = (uint16_t)rdp_get_extreme_color(mode->reading);
    return true;
}

/* What the fragments of a batch can store, over all values of the unknown inputs. */
struct bounds {
    bool is_high;
    LANE_ALIGNED rdp_lanes16 color[3], may_write;
};

static void reset_bounds(struct bounds *bounds, int count)
{
    rdp_fill_lanes(bounds->may_write, 0, count);
    for (int channel = RDP_R; channel <= RDP_B; channel++)
        rdp_fill_lanes(bounds->color[channel], bounds->is_high ? 0 : 255, count);
}

static void extend_bound(struct bounds *bounds, int channel, int32_t lane, int16_t value)
{
    int16_t *bound = &bounds->color[channel][lane];
    *bound = bounds->is_high ? max_i16(*bound, value) : min_i16(*bound, value);
}

/* The combiner can overflow, so it is not monotonic in NOISE, and all 8 values are tried. */
static void bound_combiner(struct rdp_batch *batch, struct bounds *bounds)
{
    reset_bounds(bounds, batch->count);
    for (int32_t noise = 0; noise < 8; noise++) {
        rdp_fill_lanes(batch->signal[RDP_NOISE], rdp_extend_addend(64 * noise + 32), batch->count);
        STAGE(rdp_combine_colors)(batch);
        for (int channel = RDP_R; channel <= RDP_B; channel++)
            FOR_EACH_LIVE_LANE(i, batch->count)
                extend_bound(bounds, channel, i, batch->signal[RDP_PIXEL + channel][i]);
    }
    memcpy(batch->signal + RDP_PIXEL, bounds->color, sizeof bounds->color);
}

static void include_output(struct rdp_batch *batch, struct bounds *bounds)
{
    FOR_EACH_LIVE_LANE(i, batch->count) {
        bounds->may_write[i] |= batch->written[i];
        batch->must_write[i] &= batch->written[i];
        for (int channel = RDP_R; batch->written[i] && channel <= RDP_B; channel++)
            extend_bound(bounds, channel, i, batch->output[channel][i]);
    }
}

/* The color dither is at the reading's extreme. The alpha dither and the alpha threshold can move
 * a channel either way, so both extremes of each are tried. */
static void include_noise(struct rdp_batch *batch, struct bounds *bounds)
{
    const struct rdp_other_modes *other = &batch->mode->other;

    bound_combiner(batch, bounds);
    reset_bounds(bounds, batch->count);
    for (int channel = RDP_R; other->color_dither == RDP_COLOR_NOISE && channel <= RDP_B; channel++)
        rdp_fill_lanes(batch->color_dither[channel], bounds->is_high ? 0 : 7, batch->count);
    for (int32_t threshold = 255; threshold >= 0; threshold -= 255) {
        FOR_EACH_LIVE_LANE(i, batch->count)
            batch->noise[i] = threshold << 16;
        for (int16_t dither = 0; dither <= 7; dither = to_i16(dither + 7)) {
            if (other->alpha_dither == RDP_ALPHA_NOISE)
                rdp_fill_lanes(batch->alpha_dither, dither, batch->count);
            STAGE(rdp_resolve_fragments)(batch);
            include_output(batch, bounds);
        }
    }
}

/* An undefined fragment has any color, and any alpha. */
static void include_undefined_lanes(struct rdp_batch *batch, struct bounds *bounds)
{
    const struct rdp_other_modes *other = &batch->mode->other;
    const bool any_depth = batch->primitive->overrides->has_undefined_depth;

    FOR_EACH_LIVE_LANE(i, batch->count) {
        if (!batch->undefined[i] || !has_coverage(batch, i) ||
            !(any_depth || batch->depth_passes[i]))
            continue;
        bounds->may_write[i] = 1;
        if (any_depth || other->alpha_compare || other->coverage_times_alpha)
            batch->must_write[i] = 0;
        for (int channel = RDP_R; channel <= RDP_B; channel++)
            bounds->color[channel][i] = bounds->is_high ? 255 : 0;
    }
}

/* A fragment that may be rejected may leave the color in memory. */
static void include_memory(struct rdp_batch *batch, struct bounds *bounds)
{
    const struct rdp_surface *image = &batch->mode->color;
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        FOR_EACH_LIVE_LANE(i, segment->count) {
            const int32_t lane = segment->lane + i;
            uint8_t memory[RDP_CHANNELS];
            if (!bounds->may_write[lane] || batch->must_write[lane])
                continue;
            rdp_read_pixel_rgba(batch->rdram, image,
                                rdp_get_pixel_address(image, segment->x + i, segment->y), memory);
            for (int channel = RDP_R; channel <= RDP_B; channel++)
                extend_bound(bounds, channel, lane, memory[channel]);
        }
    }
}

/* Clears must_write where the stored depth is undefined, and returns whether any is. */
static bool find_undefined_depths(struct rdp_batch *batch)
{
    bool is_found = false;
    rdp_fill_lanes(batch->must_write, 1, batch->count);
    for (int p = 0; batch->mode->other.z_test && p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        for (int32_t lane = segment->lane; lane < segment->lane + segment->count; lane++) {
            batch->must_write[lane] = !(batch->depth_words.hidden[lane] & RDRAM_DEPTH_UNDEFINED);
            is_found |= !batch->must_write[lane];
        }
    }
    return is_found;
}

bool STAGE(rdp_bound_fragments)(struct rdp_batch *batch)
{
    const bool has_overrides = batch->primitive->overrides != NULL;
    if (!find_undefined_depths(batch) && !has_overrides && !batch->mode->needs_noise)
        return false;

    struct bounds bounds = {.is_high = batch->mode->reading == READING_HIGH};
    if (batch->mode->needs_noise) {
        include_noise(batch, &bounds);
    } else {
        reset_bounds(&bounds, batch->count);
        include_output(batch, &bounds);
    }
    if (has_overrides)
        include_undefined_lanes(batch, &bounds);
    include_memory(batch, &bounds);
    FOR_EACH_LIVE_LANE(i, batch->count) {
        batch->written[i] = bounds.may_write[i];
        for (int channel = RDP_R; bounds.may_write[i] && channel <= RDP_B; channel++)
            batch->output[channel][i] = bounds.color[channel][i];
    }
    return true;
}

/* A fragment that may be rejected leaves the older depth, which more fragments pass, and flags it.
 * Those fragments may then be rejected in turn. */
void STAGE(rdp_mark_undefined_depth)(struct rdp_batch *batch)
{
    struct rdp_words *words = &batch->depth_words;
    FOR_EACH_LIVE_LANE(i, batch->count) {
        if (!batch->written[i] || batch->must_write[i])
            continue;
        const uint16_t bits =
            rdram_resolve_hidden(rdram_swap_bytes(words->data[i]), words->hidden[i]);
        words->hidden[i] = (uint16_t)(RDRAM_HIDDEN_SET | RDRAM_DEPTH_UNDEFINED | bits);
        batch->written[i] = 0;
    }
}
