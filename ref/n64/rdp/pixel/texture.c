/* The order of the texture unit's stages: from S, T and W to the combiner's texel inputs.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"
#include "n64/rdp/pixel/undefined.h"
#include "n64/rdp/pixel/variation.h"

/* At the end of a long span, the texture unit has already started the next row. In 1-cycle mode
 * the lookahead pixel samples there; in 2-cycle mode the lane after it does. */
static void prefetch_next_row(struct rdp_batch *batch)
{
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        const bool is_in_next_row =
            batch->mode->two_cycles ? segment->lookahead_count == 2
                                    : rdp_ends_span(batch, segment) &&
                                          rdp_get_prefetch_length(&batch->rows, segment->row) >= 8;
        if (!is_in_next_row)
            continue;
        const int32_t lane =
            rdp_get_lane(batch, segment, segment->count + segment->lookahead_count - 1);
        for (int a = RDP_S; a <= RDP_W; a++)
            batch->value[a][lane] = batch->rows.origin[a][segment->row + 1];
    }
}

/* The first texel of the next row becomes the lookahead pixel's second texel. */
static void copy_prefetch_to_lookahead(struct rdp_batch *batch)
{
    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        const int32_t lookahead_pixel = rdp_get_lane(batch, segment, segment->count);
        for (int channel = 0; segment->lookahead_count == 2 && channel < RDP_CHANNELS; channel++)
            batch->signal[RDP_SECOND_TEXEL + channel][lookahead_pixel] =
                batch->signal[RDP_FIRST_TEXEL + channel][lookahead_pixel + batch->direction];
    }
}

void STAGE(rdp_sample_tile)(struct rdp_batch *batch, uint32_t tile_index, int texel,
                            rdp_lanes16 *color)
{
    const struct rdp_tile *tile = &batch->mode->tiles[tile_index];

    STAGE(rdp_address_taps)(batch, tile);
    STAGE(rdp_fetch_taps)(batch, tile);
    if (batch->mode->has_variation)
        STAGE(rdp_filter_with_variation)(batch, tile, texel, color);
    else
        STAGE(rdp_filter_taps)(batch, tile, texel, color);
}

static void sample_and_check_tile(struct rdp_batch *batch, uint32_t tile_index, int texel,
                                  rdp_lanes16 *color)
{
    STAGE(rdp_sample_tile)(batch, tile_index, texel, color);
    if (batch->primitive->overrides != NULL)
        STAGE(rdp_check_taps)(batch, tile_index, texel);
}

/* The tiles of `count` lanes, as a bit set. Spare lanes are first set to the tile of lane 0. */
static uint32_t collect_used_tiles(int16_t *tile, int count)
{
    uint32_t set = 0;
    rdp_fill_lanes(tile + count, tile[0], LANE_STEP);
    FOR_EACH_LANE(i, count)
        set |= 1U << tile[i];
    return set;
}

static void merge_tile_lanes(const int16_t *restrict tile, int16_t selected_tile,
                             const int16_t *restrict from, int16_t *restrict to, int count)
{
    /* to = tile == selected_tile ? from : to */
    FOR_EACH_LANE(i, count) {
        const int16_t mask = to_i16(-(tile[i] == selected_tile));
        to[i] = to_i16((from[i] & mask) | (to[i] & ~mask));
    }
}

/* With LOD on, each lane has its own tile. A batch seldom has more than two of them, so all lanes
 * are sampled through each. */
static void sample_texel(struct rdp_batch *batch, int texel)
{
    rdp_lanes16 *color = &batch->signal[texel == 0 ? RDP_FIRST_TEXEL : RDP_SECOND_TEXEL];
    if (!batch->mode->other.lod) {
        const uint32_t tile_index = (batch->mode->tile + (uint32_t)texel) % RDP_TILES;
        sample_and_check_tile(batch, tile_index, texel, color);
        return;
    }

    uint32_t tiles = collect_used_tiles(batch->tile[texel], batch->count);
    sample_and_check_tile(batch, (uint32_t)__builtin_ctz(tiles), texel, color);
    while ((tiles &= tiles - 1) != 0) {
        const int16_t tile = to_i16(__builtin_ctz(tiles));
        LANE_ALIGNED rdp_lanes16 other[RDP_CHANNELS];
        sample_and_check_tile(batch, (uint32_t)tile, texel, other);
        for (int channel = 0; channel < RDP_CHANNELS; channel++)
            merge_tile_lanes(batch->tile[texel], tile, other[channel], color[channel],
                             batch->count);
    }
}

void STAGE(rdp_run_texture_unit)(struct rdp_batch *batch)
{
    static const uint32_t no_offset[3];
    const int32_t *const stw[] = {batch->value[RDP_S], batch->value[RDP_T], batch->value[RDP_W]};
    const struct rdp_mode *mode = batch->mode;
    if (!mode->needs_first_texel && !mode->needs_second_texel && !mode->needs_lod)
        return;

    if (mode->needs_next_texel || mode->prefetches_next_row)
        prefetch_next_row(batch);
    STAGE(rdp_divide_texcoords)(batch, stw, no_offset, &batch->texcoords);
    if (mode->needs_lod)
        STAGE(rdp_measure_lod)(batch);
    if (mode->has_variation) {
        STAGE(rdp_vary_lod)(batch);
        STAGE(rdp_vary_texcoords)(batch);
    }
    if (mode->needs_lod)
        STAGE(rdp_select_tiles)(batch);

    if (mode->needs_first_texel)
        sample_texel(batch, 0);
    if (mode->needs_second_texel)
        sample_texel(batch, 1);
    if (mode->needs_second_texel && mode->prefetches_next_row)
        copy_prefetch_to_lookahead(batch);
    for (int channel = 0; mode->needs_next_texel && channel < RDP_CHANNELS; channel++)
        rdp_copy_from_next_pixel(batch, batch->signal[RDP_NEXT_TEXEL + channel],
                                 batch->signal[RDP_FIRST_TEXEL + channel]);
}
