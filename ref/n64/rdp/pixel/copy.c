/* Copy mode copies texels to the color image in groups of 8 bytes, with one step of S and T per
 * group. Coordinates are not clamped, and rdp_rows.skip is not applied.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/observer.h"
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"
#include "n64/rdp/pixel/undefined.h"

#define GROUP_BYTES 8

/* Computes S and T, with one lane per group. */
static void compute_coordinates(struct rdp_batch *restrict batch, int32_t row, int32_t first_group)
{
    static const uint32_t no_offset[3];
    const int32_t *const stw[] = {batch->value[RDP_S], batch->value[RDP_T], batch->value[RDP_W]};

    for (int a = RDP_S; a <= RDP_W; a++) {
        const uint32_t step = (uint32_t)batch->direction * rdp_get_increment(batch->primitive, a);
        const uint32_t first = (uint32_t)batch->rows.origin[a][row] + step * (uint32_t)first_group;
        FOR_EACH_LANE(i, batch->count)
            batch->value[a][i] = (int32_t)(first + step * (uint32_t)i);
    }
    STAGE(rdp_divide_texcoords)(batch, stw, no_offset, &batch->texcoords);
    if (batch->mode->needs_lod) {
        STAGE(rdp_measure_lod)(batch);
        STAGE(rdp_select_tiles)(batch);
    }
}

static void address_texels(const struct rdp_tile *tile, struct rdp_axis s_axis,
                           struct rdp_axis t_axis, struct rdp_copy_group *group)
{
    const struct rdp_set_tile *layout = &tile->layout;
    const int16_t s = rdp_get_texel_index(s_axis, rdp_shift_coordinate(s_axis, group->s));
    const int16_t t = rdp_get_texel_index(t_axis, rdp_shift_coordinate(t_axis, group->t));
    int32_t offset[RDP_TAPS];

    group->row = rdp_wrap_texel(t_axis, t);
    for (int k = 0; k < RDP_TAPS; k++) {
        group->column[k] = rdp_wrap_texel(s_axis, to_i16(s + k));
        offset[k] = group->column[k] * tmem_get_texel_nibbles(layout);
    }
    if (layout->format == RDP_YUV) {
        offset[1] += offset[1] - offset[0];
        offset[3] += offset[1] - offset[0];
    }
    for (int k = 0; k < RDP_TAPS; k++)
        group->nibble[k] = rdp_get_nibble_address((int16_t)layout->line, (int16_t)layout->base,
                                                  group->row, to_i16(offset[k]));
}

/* Each half of TMEM has four banks. Texels in the same bank all read the address of the first. */
static uint16_t read_word(const struct tmem *tmem, const struct rdp_tile *tile,
                          const int16_t *nibble, int k)
{
    const bool low_only = tile->tlut || tmem_is_split(&tile->layout);
    int first_in_bank = 0;
    while (((nibble[first_in_bank] ^ nibble[k]) & 12) != 0)
        first_in_bank++;
    const int half = low_only ? 0 : nibble[k] >> 2 & TMEM_HALF_WORDS;
    return tmem->words[half | (nibble[first_in_bank] >> 2 & (TMEM_HALF_WORDS - 1))];
}

/* The output byte for a texel that is not 16-bit. */
static int32_t decode_texel_byte(const struct rdp_set_tile *layout, uint16_t word, int16_t address)
{
    const int16_t nibble = rdp_extract_nibble(word, address);
    const int16_t byte = rdp_extract_byte(word, address);

    if (layout->size == RDP_32_BIT)
        return word >> 8;
    if (layout->size == RDP_8_BIT)
        return layout->format == RDP_IA ? 17 * (byte >> 4) : byte;
    if (layout->format == RDP_CI)
        return 16 * (int32_t)layout->palette + nibble;
    return layout->format == RDP_IA ? rdp_widen_3(nibble >> 1) : 17 * nibble;
}

static void read_texels(const struct tmem *tmem, const struct rdp_tile *tile,
                        struct rdp_copy_group *group)
{
    const struct rdp_set_tile *layout = &tile->layout;
    uint16_t *pairs = group->pairs;

    for (int k = 0; k < RDP_TAPS; k++)
        pairs[k] = read_word(tmem, tile, group->nibble, k);
    if (tile->tlut) {
        for (int k = 0; k < RDP_TAPS; k++) {
            const int16_t address = group->nibble[k] | tile->index_nibble;
            const int32_t index =
                layout->size == RDP_4_BIT
                    ? 16 * (int32_t)layout->palette + rdp_extract_nibble(pairs[k], address)
                    : rdp_extract_byte(pairs[k], address);
            group->entry[k] = to_i16(4 * index + k);
            pairs[k] = rdp_get_palettes(tile, tmem)[group->entry[k]];
        }
    } else if (layout->size != RDP_16_BIT) {
        for (int k = 0; k < RDP_TAPS; k += 2)
            pairs[k / 2] =
                (uint16_t)(decode_texel_byte(layout, pairs[k], group->nibble[k]) << 8 |
                           decode_texel_byte(layout, pairs[k + 1], group->nibble[k + 1]));
    }
}

/* A 16-bit pixel passes the alpha compare if its alpha bit is set. On an 8-bit target, pair k
 * passes if byte 4 + k is at least the threshold. */
static bool test_pair_alpha(const struct rdp_batch *batch, const struct rdp_copy_group *group,
                            int k)
{
    const struct rdp_mode *mode = batch->mode;
    if (!mode->other.alpha_compare)
        return true;
    if (mode->color.size != RDP_8_BIT)
        return (group->pairs[k] & 1) != 0;

    uint32_t threshold = (uint32_t)mode->constants[RDP_BLEND + RDP_A];
    if (mode->other.random_threshold && mode->reading != READING_BEST) {
        threshold = mode->reading == READING_LOW ? 255 : 0;
    } else if (mode->other.random_threshold) {
        const uint32_t position = (uint32_t)(65536 * group->y + group->x);
        threshold =
            (rdp_compute_noise(position, batch->primitive->noise_index) >> 24) * 0x101 >> 2 * k &
            255;
    }
    return rdp_get_copy_byte(group, 4 + k) >= threshold;
}

/* A right-major span is written in descending byte order. */
static void write_group(struct rdp_batch *batch, struct rdp_copy_group *group, bool is_undefined)
{
    if (batch->mode->color.size == RDP_4_BIT)
        memset(group->pairs, 0, sizeof group->pairs);
    for (int k = 0; 2 * k < group->size; k++) {
        const uint32_t address = group->address + (uint32_t)(2 * k * batch->direction);
        group->passes[k] = is_undefined || test_pair_alpha(batch, group, k);
        if (group->passes[k] && 2 * k + 1 < group->size)
            rdp_write_pair(&batch->bytes, address, group->pairs[k]);
        else if (group->passes[k])
            rdp_write_byte(&batch->bytes, address, rdp_get_copy_byte(group, 2 * k), true);
    }
}

/* Copies the groups in the batch's lanes. The image's address is not aligned. */
static void copy_groups(struct rdp_batch *batch, int32_t row, int32_t first_group)
{
    const struct rdp_mode *mode = batch->mode;
    const int32_t pixel_size = (int32_t)rdp_get_pixel_size(&mode->color);
    const int32_t row_size = pixel_size * (batch->rows.last_step[row] + 1);
    const int32_t start = batch->rows.start[row];
    struct rdp_copy_group group = {.y = batch->rows.y + row, .tile = RDP_TILES};
    const uint32_t address = rdp_get_pixel_address(&mode->color, start, group.y) +
                             mode->color.address % (uint32_t)pixel_size;
    struct rdp_axis s_axis = {0};
    struct rdp_axis t_axis = {0};

    FOR_EACH_LIVE_LANE(i, batch->count) {
        const int32_t byte_offset = GROUP_BYTES * (first_group + i);
        const uint32_t tile = mode->needs_lod ? (uint32_t)batch->tile[0][i] : mode->tile;
        if (tile != group.tile) {
            s_axis = rdp_get_s_axis(&mode->tiles[tile]);
            t_axis = rdp_get_t_axis(&mode->tiles[tile]);
        }
        group.tile = tile;
        group.x = start + batch->direction * (byte_offset >> (pixel_size - 1));
        group.address = address + (uint32_t)(batch->direction * byte_offset);
        group.size = min_i32(row_size - byte_offset, GROUP_BYTES);
        group.s = batch->texcoords.s[i];
        group.t = batch->texcoords.t[i];
        address_texels(&mode->tiles[tile], s_axis, t_axis, &group);
        read_texels(batch->primitive->tmem, &mode->tiles[tile], &group);
        write_group(
            batch, &group,
            batch->primitive->overrides != NULL &&
                STAGE(rdp_bound_copy_group)(batch, &group, batch->direction * (group.x - start)));
        if (batch->observer != NULL)
            rdp_observe_copy(batch->observer, batch, &group);
    }
}

void STAGE(rdp_copy_rows)(struct rdp_batch *batch)
{
    const struct rdp_rows *rows = &batch->rows;
    const int32_t pixel_size = (int32_t)rdp_get_pixel_size(&batch->mode->color);

    for (int32_t row = 0; row < rows->count; row++) {
        if (!rows->drawn[row])
            continue;
        const int32_t group_count = pixel_size * rows->last_step[row] / GROUP_BYTES + 1;
        for (int32_t first = 0; first < group_count; first += RDP_LANES) {
            batch->count = min_i32(group_count - first, RDP_LANES);
            compute_coordinates(batch, row, first);
            copy_groups(batch, row, first);
        }
    }
    batch->count = 0;
}
