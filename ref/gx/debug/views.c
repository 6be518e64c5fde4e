#include "gx/debug/views.h"

#include "base/bytes.h"
#include "base/image.h"
#include "base/softfloat.h"
#include "base/view_palette.h"

#define BLACK gx_rgba(0, 0, 0, 255)
#define NOT_APPLICABLE convert_view_color(VIEW_COLOR_NOT_APPLICABLE)

static uint32_t make_gray(uint32_t value)
{
    return gx_rgba(value, value, value, 255);
}

/* From 0xRRGGBB to an opaque gx_rgba. */
static uint32_t convert_view_color(uint32_t rgb)
{
    return __builtin_bswap32(rgb << 8 | 255);
}

static uint32_t get_view_index(const struct gx_batch *batch)
{
    return batch->observer->env->trace->view_index;
}

/* 128 + 128 x sign(offset) x sqrt(|offset|), clamped to 1..255. The square root makes small
 * offsets visible. */
static int32_t encode_bump_offset(f32 offset)
{
    const int32_t magnitude = min_i32(f32_to_fixed(f32_sqrt(f32_abs(offset)), 7), 127);
    return 128 + ((offset & F32_SIGN) != 0 ? -magnitude : magnitude);
}

/* Bump offset: dS in red and dT in green. Handedness: green for right, red for left. */
static uint32_t get_vertex_color(const struct gx_triangles *triangles, uint32_t vertex)
{
    if (triangles->state->view == GOLDPIPE_VIEW_BUMP_OFFSET) {
        if (triangles->bump_offset[0] == NULL)
            return NOT_APPLICABLE;
        return gx_rgba((uint32_t)encode_bump_offset(triangles->bump_offset[0][vertex]),
                       (uint32_t)encode_bump_offset(triangles->bump_offset[1][vertex]), 128, 255);
    }
    if (triangles->handedness == NULL || triangles->handedness[vertex] == 0)
        return NOT_APPLICABLE;
    return triangles->handedness[vertex] > 0 ? gx_rgba(0, 200, 0, 255) : gx_rgba(230, 0, 0, 255);
}

void gx_view_color_vertices(const struct gx_mesh *mesh, const struct gx_triangles *triangles)
{
    for (uint32_t vertex = 0; vertex < triangles->vertex_count; vertex++)
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            gx_mesh_get_row(mesh, mesh->color_row[GX_VIEW_CHANNEL] + c)[vertex] =
                (int32_t)gx_get_component(get_vertex_color(triangles, vertex), c);
}

void gx_view_fragments(struct gx_batch *batch)
{
    struct gx_observer *observer = batch->observer;
    const enum goldpipe_view view = batch->state->view;
    FOR_EACH_LIVE_LANE(i, batch->count) {
        observer->lanes[i] = view == GOLDPIPE_VIEW_DRAW_NUMBER
                                 ? convert_view_color(view_get_draw_color(batch->runs[0].mesh->draw,
                                                                          get_view_index(batch)))
                                 : NOT_APPLICABLE;
        if (view == GOLDPIPE_VIEW_OVERDRAW && batch->alive[i] != 0)
            observer->view[batch->address[i]]++;
    }
}

static void show_registers(struct gx_batch *batch, gx_lane_register r, gx_lane_register g,
                           gx_lane_register b)
{
    FOR_EACH_LIVE_LANE(i, batch->count)
        batch->observer->lanes[i] =
            gx_rgba((uint32_t)clamp_i32(batch->lane_registers[r][i], 0, 255),
                    (uint32_t)clamp_i32(batch->lane_registers[g][i], 0, 255),
                    (uint32_t)clamp_i32(batch->lane_registers[b][i], 0, 255), 255);
}

/* The fraction of s in red and of t in green. Blue is 128 where s or t is outside 0..1. */
static void show_coordinate(struct gx_batch *batch, uint32_t coord)
{
    FOR_EACH_LIVE_LANE(i, batch->count) {
        uint32_t fraction[2];
        bool outside = false;
        for (int axis = 0; axis < 2; axis++) {
            const int32_t value = batch->coord[coord][axis][i];
            const int32_t one = (int32_t)batch->state->scale[coord][axis] << GX_TEXEL_BITS;
            fraction[axis] = (uint32_t)((value % one + one) % one) * 256 / (uint32_t)one;
            outside = outside || value < 0 || value >= one;
        }
        batch->observer->lanes[i] = gx_rgba(fraction[0], fraction[1], outside ? 128 : 0, 255);
    }
}

void gx_view_attributes(struct gx_batch *batch)
{
    const struct gx_pixel_state *state = batch->state;
    const gx_lane_register first = GX_COMPONENTS * GX_VIEW_CHANNEL;
    if (bit(state->channels, GX_VIEW_CHANNEL))
        show_registers(batch, first + GX_R, first + GX_G, first + GX_B);
    if (state->view == GOLDPIPE_VIEW_TEXCOORD && get_view_index(batch) < GX_COORDS &&
        bit(state->coords, (int)get_view_index(batch)))
        show_coordinate(batch, get_view_index(batch));
}

/* The palette index of the nearest tap, from black for 0 to white for the format's maximum. */
void gx_view_taps(struct gx_batch *batch, const struct gx_sampler *sampler)
{
    if (batch->state->view != GOLDPIPE_VIEW_PALETTE_INDEX || sampler->palette == NULL ||
        batch->observer->stage != get_view_index(batch))
        return;

    const uint32_t format = sampler->texture->key.format;
    const uint32_t last = format == GX_TEXEL_C4 ? 15 : format == GX_TEXEL_C8 ? 255 : 16383;
    FOR_EACH_LIVE_LANE(i, batch->count) {
        const int32_t tap = batch->tap_weight[0][i] / 64 + batch->tap_weight[1][i] / 64 * 2;
        const uint32_t index = sampler->texture->texels[batch->tap_offset[tap][i]];
        batch->observer->lanes[i] = make_gray(index * 255 / last);
    }
}

void gx_view_stage(struct gx_batch *batch, const struct gx_tev_stage *stage)
{
    if (batch->state->view == GOLDPIPE_VIEW_STAGE &&
        batch->observer->stage == get_view_index(batch))
        show_registers(batch, stage->combiner[GX_R].result, stage->combiner[GX_G].result,
                       stage->combiner[GX_B].result);
}

void gx_view_write(struct gx_batch *batch)
{
    const enum goldpipe_view view = batch->state->view;
    if (view == GOLDPIPE_VIEW_NONE || view == GOLDPIPE_VIEW_OVERDRAW)
        return;
    FOR_EACH_LIVE_LANE(i, batch->count)
        if (batch->alive[i] != 0)
            batch->observer->view[batch->address[i]] =
                view == GOLDPIPE_VIEW_DEPTH ? gx_encode_depth_rgba((uint32_t)batch->z[i])
                                            : batch->observer->lanes[i];
}

void gx_view_clear(struct gx_observer *observer, struct goldpipe_rect rect)
{
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++)
            observer->view[gx_efb_get_address(x, y)] = 0;
}

enum goldpipe_status gx_view_check(struct env *env)
{
    if (env->trace == NULL || env->trace->view == GOLDPIPE_VIEW_NONE)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "the trace requests no view");
    if (env->trace->view == GOLDPIPE_VIEW_REJECTION_BOX)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "only the N64 has a rejection box");
    return GOLDPIPE_OK;
}

static uint32_t decode_depth(uint32_t rgba)
{
    return gx_get_component(rgba, GX_R) << 16 | gx_get_component(rgba, GX_G) << 8 |
           gx_get_component(rgba, GX_B);
}

/* Normalizes to the range of depths in the image, which is narrow under perspective. */
static void normalize_depths(struct goldpipe_image *image)
{
    const size_t count = (size_t)image->width * image->height;
    uint32_t min_depth = GX_DEPTH_MAX;
    uint32_t max_depth = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t rgba = load_le32(image->pixels + 4 * i);
        min_depth = rgba != 0 ? min_u32(min_depth, decode_depth(rgba)) : min_depth;
        max_depth = max_u32(max_depth, decode_depth(rgba));
    }
    for (size_t i = 0; i < count; i++) {
        const uint32_t rgba = load_le32(image->pixels + 4 * i);
        if (rgba != 0)
            store_le32(image->pixels + 4 * i, convert_view_color(view_get_depth_color(
                                                  decode_depth(rgba), min_depth, max_depth)));
    }
}

void gx_view_finish(const struct env *env, struct goldpipe_image *image)
{
    if (env->trace->view == GOLDPIPE_VIEW_DEPTH)
        normalize_depths(image);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint32_t value = load_le32(image->pixels + 4 * i);
        store_le32(image->pixels + 4 * i, env->trace->view == GOLDPIPE_VIEW_OVERDRAW
                                              ? convert_view_color(view_get_overdraw_color(value))
                                              : value | BLACK);
    }
}

/* Level 0, with the other levels stacked vertically to its right. */
enum goldpipe_status gx_view_capture_texture(struct gx_observer *observer,
                                             const struct gx_pixel_state *state)
{
    const uint32_t map = observer->env->trace->view_index;
    goldpipe_image_free(&observer->texture);
    if (map >= GX_MAPS || state->samplers[map].texture == NULL)
        return GOLDPIPE_OK;

    const struct gx_sampler *sampler = &state->samplers[map];
    const struct gx_texture_key *key = &sampler->texture->key;
    uint32_t top[16] = {0};
    for (uint32_t level = 1; level < key->levels; level++)
        top[level + 1] = top[level] + gx_get_level_dimension(key->height, level);
    TRY(image_create(&observer->env->logger,
                     key->width + (key->levels > 1 ? gx_get_level_dimension(key->width, 1) : 0),
                     max_u32(key->height, top[key->levels]), &observer->texture));

    for (uint32_t level = 0; level < key->levels; level++) {
        const uint32_t *row =
            sampler->texture->texels + gx_get_level_row(key->height, level) * key->width;
        for (uint32_t y = 0; y < gx_get_level_dimension(key->height, level); y++, row += key->width)
            for (uint32_t x = 0; x < gx_get_level_dimension(key->width, level); x++)
                store_le32(image_get_pixel(&observer->texture, x + (level > 0 ? key->width : 0),
                                           top[level] + y),
                           sampler->palette != NULL ? sampler->palette->colors[row[x]] : row[x]);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_view_texture(const struct gx_observer *observer,
                                     struct goldpipe_image *image)
{
    const struct goldpipe_image *texture = &observer->texture;
    if (texture->pixels == NULL)
        return env_fail(observer->env, GOLDPIPE_BAD_INPUT, "the last draw had no texture in map %u",
                        observer->env->trace->view_index);
    return image_copy(&observer->env->logger, texture, image);
}

#define MAP_COLUMNS 256 /* TMEM lines per row: one 256-entry palette */
#define CELL_WIDTH 3
#define CELL_HEIGHT 4

/* Each palette load has its own color, and preloads are white. The lower half of a cell is red
 * where a load overwrote part of another. Unwritten lines are gray 16 in the low bank and 40 in
 * the high bank. */
static uint32_t get_tmem_color(const struct gx_tmem *tmem, uint32_t line, bool lower_half)
{
    const uint32_t first_entry = GX_TMEM_HIGH_BANK / GX_LINE;
    if (line < first_entry)
        return make_gray(tmem->lines[line].is_preloaded ? 255 : 16);

    const struct gx_tlut_origin origin = gx_tmem_get_palette_origin(tmem, 0, line - first_entry);
    if (origin.replaced && lower_half)
        return gx_rgba(255, 0, 0, 255);
    if (origin.writer == GX_TLUT_BY_LOAD)
        return convert_view_color(view_get_number_color(origin.number));
    return make_gray(tmem->lines[line].is_preloaded ? 255 : 40);
}

enum goldpipe_status gx_view_tmem(struct env *env, const struct gx_tmem *tmem,
                                  struct goldpipe_image *image)
{
    TRY(image_create(&env->logger, MAP_COLUMNS * CELL_WIDTH,
                     GX_TMEM_LINES / MAP_COLUMNS * CELL_HEIGHT, image));
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++)
            store_le32(image_get_pixel(image, x, y),
                       get_tmem_color(tmem, y / CELL_HEIGHT * MAP_COLUMNS + x / CELL_WIDTH,
                                      y % CELL_HEIGHT >= CELL_HEIGHT / 2));
    return GOLDPIPE_OK;
}
