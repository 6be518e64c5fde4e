/* The RDP's debug views. A fragment's value is stored by its RDRAM address, since the output
 * image is not known until the frame ends. */
#include "base/image.h"
#include "base/view_palette.h"
#include "n64/debug/observer.h"
#include "n64/rdp/context.h"
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/readback.h"

#define MAP_COLUMNS 32
#define MAP_CELL 16

static uint32_t pack_rgb(int32_t r, int32_t g, int32_t b)
{
    return (uint32_t)(clamp_i32(r, 0, 255) << 16 | clamp_i32(g, 0, 255) << 8 |
                      clamp_i32(b, 0, 255));
}

static uint32_t get_tile_extent(struct rdp_axis axis)
{
    const uint32_t texels = (uint32_t)(((axis.high >> 2) - (axis.low >> 2)) & 1023) + 1;
    return axis.clamps || texels > 1 ? texels : (uint32_t)axis.mask + 1;
}

/* S is red and T is green, rising from 0 to 255 across the tile and then repeating. */
static uint32_t get_texcoord_color(const struct rdp_tile *tile, int32_t s, int32_t t)
{
    const struct rdp_axis axes[] = {rdp_get_s_axis(tile), rdp_get_t_axis(tile)};
    const int32_t quotients[] = {s, t};
    int32_t components[2];

    for (int i = 0; i < 2; i++) {
        const int32_t period = 32 * (int32_t)get_tile_extent(axes[i]);
        const int32_t within =
            (rdp_shift_coordinate(axes[i], quotients[i]) - 8 * axes[i].low) % period;
        components[i] = 256 * (within < 0 ? within + period : within) / period;
    }
    return pack_rgb(components[0], components[1], 0);
}

static uint32_t get_index_color(const struct rdp_tile *tile, int32_t entry)
{
    return tile->tlut ? pack_rgb(entry / 4, entry / 4, entry / 4) : VIEW_COLOR_NOT_APPLICABLE;
}

static void record_fragment(struct rdp_observer *observer, int32_t x, int32_t y, uint32_t color)
{
    const uint32_t address =
        rdp_get_pixel_address(&observer->primitive.mode->color, x, y) & RDRAM_ADDRESS_MASK;
    if (address >= observer->rdram->size)
        return;

    uint32_t *value = &observer->frame_state.fragments[address];
    if (observer->env->trace->view == GOLDPIPE_VIEW_OVERDRAW)
        ++*value;
    else if (observer->env->trace->view == GOLDPIPE_VIEW_DRAW_NUMBER)
        *value = view_get_draw_color(observer->primitive.number, observer->env->trace->view_index);
    else
        *value = color;
}

/* A clear is not overdraw. */
void rdp_record_pixel(struct rdp_observer *observer, int32_t x, int32_t y,
                      const struct rdp_copy_group *group, int texel)
{
    const enum goldpipe_view view = observer->env->trace->view;
    if (group == NULL) {
        if (view != GOLDPIPE_VIEW_OVERDRAW)
            record_fragment(observer, x, y, 0);
        return;
    }
    const struct rdp_tile *tile = &observer->primitive.mode->tiles[group->tile];
    if (view == GOLDPIPE_VIEW_TEXCOORD)
        record_fragment(observer, x, y, get_texcoord_color(tile, group->s + 32 * texel, group->t));
    else if (view == GOLDPIPE_VIEW_PALETTE_INDEX)
        record_fragment(observer, x, y, get_index_color(tile, group->entry[texel]));
    else
        record_fragment(observer, x, y, VIEW_COLOR_NOT_APPLICABLE);
}

static bool has_texel(const struct rdp_mode *mode, uint32_t texel)
{
    return texel == 0 ? mode->needs_first_texel : texel == 1 && mode->needs_second_texel;
}

/* `sampled` is the tile that batch->taps was last filled from. */
static uint32_t get_lane_color(const struct goldpipe_trace *trace, struct rdp_batch *batch,
                               int32_t lane, uint32_t *sampled_tile)
{
    const struct rdp_mode *mode = batch->mode;
    const uint32_t index = trace->view_index;

    if (trace->view == GOLDPIPE_VIEW_STAGE) {
        const int result = mode->two_cycles && index == 0 ? RDP_FIRST_CYCLE : RDP_LAST_CYCLE;
        if (index > (mode->two_cycles ? 1 : 0))
            return VIEW_COLOR_NOT_APPLICABLE;
        return pack_rgb(batch->signal[result][lane], batch->signal[result + 1][lane],
                        batch->signal[result + 2][lane]);
    }
    if (!has_texel(mode, index))
        return VIEW_COLOR_NOT_APPLICABLE;

    const uint32_t tile = rdp_get_lane_tile(batch, (int)index, lane);
    if (trace->view != GOLDPIPE_VIEW_PALETTE_INDEX)
        return get_texcoord_color(&mode->tiles[tile], batch->texcoords.s[lane],
                                  batch->texcoords.t[lane]);
    if (*sampled_tile != tile) {
        STAGE(rdp_address_taps)(batch, &mode->tiles[tile]);
        STAGE(rdp_fetch_taps)(batch, &mode->tiles[tile]);
        *sampled_tile = tile;
    }
    return get_index_color(&mode->tiles[tile], batch->taps.entry[0][lane]);
}

/* Overdraw counts every fragment that covers its pixel. The other views show the last written. */
void rdp_record_batch(struct rdp_observer *observer, struct rdp_batch *batch)
{
    const struct goldpipe_trace *trace = observer->env->trace;
    const int16_t *counts = trace->view != GOLDPIPE_VIEW_OVERDRAW ? batch->written
                            : batch->mode->other.antialias        ? batch->covered
                                                                  : batch->sample0_covered;
    uint32_t sampled_tile = RDP_TILES;

    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        for (int32_t i = 0; i < segment->count; i++)
            if (counts[segment->lane + i] != 0)
                record_fragment(observer, segment->x + i, segment->y,
                                get_lane_color(trace, batch, segment->lane + i, &sampled_tile));
    }
}

static void set_pixel(struct goldpipe_image *image, uint32_t x, uint32_t y, uint32_t color)
{
    store_be32(image_get_pixel(image, x, y), color << 8 | 255);
}

static void render_fragment_view(const struct rdp_observer *observer,
                                 const struct rdp_surface *output_image,
                                 struct goldpipe_image *image)
{
    const uint32_t *fragments = observer->frame_state.fragments;
    const bool is_overdraw = observer->env->trace->view == GOLDPIPE_VIEW_OVERDRAW;

    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const uint32_t address =
                rdp_get_pixel_address(output_image, (int32_t)x, (int32_t)y) & RDRAM_ADDRESS_MASK;
            const bool known =
                fragments != NULL && x < output_image->width && address < observer->rdram->size;
            const uint32_t value = known ? fragments[address] : 0;
            set_pixel(image, x, y, is_overdraw ? view_get_overdraw_color(value) : value);
        }
    }
}

/* Converts the depth plane to gray, from white (nearest) to dark gray. RDP_Z_FAR is black. */
static void convert_depth_to_gray(struct goldpipe_image *image)
{
    const size_t count = (size_t)image->width * image->height;
    uint32_t min_depth = RDP_Z_FAR;
    uint32_t max_depth = 0;

    for (size_t i = 0; i < count; i++) {
        const uint32_t z = load_be32(image->pixels + 4 * i) >> 8;
        min_depth = min_u32(min_depth, z);
        max_depth = z < RDP_Z_FAR ? max_u32(max_depth, z) : max_depth;
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t z = load_be32(image->pixels + 4 * i) >> 8;
        const uint32_t color = z < RDP_Z_FAR ? view_get_depth_color(z, min_depth, max_depth) : 0;
        store_be32(image->pixels + 4 * i, color << 8 | 255);
    }
}

/* A cell has the color of its load. A palette entry shows inside it, as RGBA16. A red cross
 * marks where a palette and a texture overwrote each other. */
static uint32_t get_tmem_cell_color(const struct tmem_origin *origin, uint16_t word, uint32_t x,
                                    uint32_t y)
{
    const bool palette = origin->opcode == RDP_LOAD_TLUT;
    const bool inner = x >= 3 && y >= 3 && x < MAP_CELL - 4 && y < MAP_CELL - 4;
    const uint32_t entry =
        pack_rgb(rdp_widen_5(word >> 11), rdp_widen_5(word >> 6), rdp_widen_5(word >> 1));

    if (x == MAP_CELL - 1 || y == MAP_CELL - 1)
        return 0;
    if (origin->load == 0)
        return 0x202020;
    if (origin->replaced_opcode != 0 && (origin->replaced_opcode == RDP_LOAD_TLUT) != palette &&
        (x == y || x + y == MAP_CELL - 2))
        return 0xff0000;
    return palette && inner ? entry : view_get_number_color(origin->load);
}

/* A cell for each 64-bit word, 256 bytes per row. */
static enum goldpipe_status render_tmem_view(const struct rdp_observer *observer,
                                             const struct tmem *tmem, struct goldpipe_image *image)
{
    TRY(image_create(&observer->env->logger, MAP_COLUMNS * MAP_CELL,
                     TMEM_WORD64_COUNT / MAP_COLUMNS * MAP_CELL, image));
    for (uint32_t y = 0; y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            const uint32_t word64_index = y / MAP_CELL * MAP_COLUMNS + x / MAP_CELL;
            set_pixel(image, x, y,
                      get_tmem_cell_color(&observer->log->origins[word64_index],
                                          tmem->words[4 * word64_index], x % MAP_CELL,
                                          y % MAP_CELL));
        }
    }
    return GOLDPIPE_OK;
}

static void sample_row(struct rdp_batch *batch, uint32_t tile, uint32_t x, uint32_t y,
                       struct goldpipe_image *image)
{
    LANE_ALIGNED rdp_lanes16 color[RDP_CHANNELS];

    batch->count = (int)min_u32(image->width - x, RDP_LANES);
    FOR_EACH_LIVE_LANE(i, batch->count) {
        batch->texcoords.s[i] = 32 * ((int32_t)x + i);
        batch->texcoords.t[i] = 32 * (int32_t)y;
    }
    STAGE(rdp_sample_tile)(batch, tile, 0, color);
    FOR_EACH_LIVE_LANE(i, batch->count)
        for (int channel = 0; channel < RDP_CHANNELS; channel++)
            image_get_pixel(image, x + (uint32_t)i, y)[channel] =
                (uint8_t)clamp_i32(color[channel][i], 0, 255);
    batch->count = 0;
}

/* Each texel of the tile, point-sampled by the real stages. */
static enum goldpipe_status render_texture_view(const struct rdp_observer *observer,
                                                struct rdp_batch *batch,
                                                struct goldpipe_image *image)
{
    const uint32_t number = observer->env->trace->view_index;
    const struct rdp_texture_snapshot *snapshot = observer->frame_state.snapshot;
    if (snapshot == NULL)
        return env_fail(observer->env, GOLDPIPE_BAD_INPUT, "no draw samples tile %u",
                        (unsigned)number);

    struct rdp_mode mode = snapshot->mode;
    const struct rdp_primitive primitive = {.mode = &mode, .tmem = &snapshot->tmem};
    struct rdp_tile *tile = &mode.tiles[number];
    const uint32_t width = get_tile_extent(rdp_get_s_axis(tile));
    const uint32_t height = get_tile_extent(rdp_get_t_axis(tile));

    TRY(image_create(&observer->env->logger, width, height, image));
    tile->bounds = (struct rdp_tile_size){.sh = 4 * (width - 1), .th = 4 * (height - 1)};
    tile->layout.shift_s = tile->layout.shift_t = 0;
    mode.other.filter = false;
    mode.other.interpolate0 = tile->layout.format != RDP_YUV;
    batch->mode = &mode;
    batch->primitive = &primitive;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x += RDP_LANES)
            sample_row(batch, number, x, y, image);
    batch->mode = NULL;
    batch->primitive = NULL;
    return GOLDPIPE_OK;
}

enum goldpipe_status rdp_render_view(struct rdp *rdp, uint32_t width, uint32_t height,
                                     struct goldpipe_image *image)
{
    switch (rdp->env->trace->view) {
    case GOLDPIPE_VIEW_NONE:
    case GOLDPIPE_VIEW_REJECTION_BOX:
        return GOLDPIPE_OK;
    case GOLDPIPE_VIEW_BUMP_OFFSET:
    case GOLDPIPE_VIEW_HANDEDNESS:
        return env_fail(rdp->env, GOLDPIPE_BAD_INPUT, "that view is for GX scenes only");
    case GOLDPIPE_VIEW_DEPTH:
        TRY(rdp_read_depth_plane(rdp, width, height, image));
        convert_depth_to_gray(image);
        return GOLDPIPE_OK;
    case GOLDPIPE_VIEW_TMEM:
        return render_tmem_view(rdp->observer, &rdp->tmem, image);
    case GOLDPIPE_VIEW_TEXTURE:
        return render_texture_view(rdp->observer, &rdp->scheduler.batches[0], image);
    default:
        TRY(image_create(&rdp->env->logger, width, height, image));
        render_fragment_view(rdp->observer, &rdp->registers.color_image, image);
        return GOLDPIPE_OK;
    }
}
