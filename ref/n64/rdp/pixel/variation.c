/* See variation.h. Evidence: our choice. */
#include "n64/rdp/pixel/variation.h"

#include "n64/rdp/pixel/formats.h"

static bool is_constant(const struct rdp_attribute *attribute)
{
    return (attribute->dx | attribute->de | attribute->dy) == 0;
}

/* For a channel that a GPU computes in floating point. */
static void add_color_offset(const struct rdp_batch *batch, int16_t *lanes)
{
    const int16_t offset = to_i16(batch->mode->variation.color);
    if (offset == 0)
        return;
    FOR_EACH_LANE(i, batch->count)
        lanes[i] = clamp_i16(to_i16(lanes[i] + offset), 0, 255);
}

void STAGE(rdp_vary_coverage)(struct rdp_batch *restrict batch)
{
    if (!batch->mode->variation.no_antialias)
        return;

    /* samples = the sample at (coverage_x, coverage_y) is covered ? all 8 : none */
    const struct variation *variation = &batch->mode->variation;
    const int32_t sample = variation->coverage_y / 64 * 2 + variation->coverage_x / 128;
    FOR_EACH_LANE(i, batch->count)
        batch->samples[i] = (batch->samples[i] >> sample & 1) * (8 * 256 + 255);
}

void STAGE(rdp_vary_shade)(struct rdp_batch *batch)
{
    for (int channel = 0; channel < RDP_CHANNELS; channel++)
        if (!is_constant(&batch->primitive->attributes[channel]))
            add_color_offset(batch, batch->signal[RDP_SHADE + channel]);
}

/* lod *= 2^(variation.lod / 16), with the power interpolated linearly between integers. */
void STAGE(rdp_vary_lod)(struct rdp_batch *restrict batch)
{
    const int32_t sixteenths = clamp_i32(batch->mode->variation.lod, -64, 64);
    const int32_t scale = (16 + (sixteenths & 15)) << (4 + (sixteenths >> 4)); /* u5.8 */
    if (sixteenths == 0 || !batch->mode->needs_lod)
        return;
    FOR_EACH_LANE(i, batch->count) {
        const int32_t lod = batch->lod[i];
        batch->lod[i] = lod < RDP_LOD_OVERFLOW ? min_i32(lod * scale >> 8, RDP_LOD_OVERFLOW) : lod;
    }
}

/* variation.texel is in 1/128 texel. It is rounded away from zero to the coordinates' 1/32. */
void STAGE(rdp_vary_texcoords)(struct rdp_batch *restrict batch)
{
    const int32_t amount = batch->mode->variation.texel;
    const int32_t offset = (amount + (amount < 0 ? -3 : 3)) / 4;
    if (offset == 0)
        return;
    FOR_EACH_LANE(i, batch->count) {
        batch->texcoords.s[i] += offset;
        batch->texcoords.t[i] += offset;
    }
}

/* At the center this is the mean of the four taps, so mid-texel needs no special case. */
static void filter_bilinear(struct rdp_tap_channel q, int16_t *restrict out, int count)
{
    FOR_EACH_LANE(i, count) {
        const int32_t top = 32 * q.c0[i] + q.fs[i] * (q.c1[i] - q.c0[i]);
        const int32_t bottom = 32 * q.c2[i] + q.fs[i] * (q.c3[i] - q.c2[i]);
        out[i] = to_i16((32 * top + q.ft[i] * (bottom - top) + 512) >> 10);
    }
}

/* YUV conversion and chained filtering have no variations. */
void STAGE(rdp_filter_with_variation)(struct rdp_batch *batch, const struct rdp_tile *tile,
                                      int texel, rdp_lanes16 *color)
{
    const struct rdp_mode *mode = batch->mode;
    const bool can_vary = rdp_is_interpolated(mode, texel) && !rdp_is_chained(mode, texel);

    if (can_vary && mode->variation.four_taps)
        for (int channel = 0; channel < RDP_CHANNELS; channel++)
            filter_bilinear(rdp_get_tap_channel(batch, tile, channel), color[channel],
                            batch->count);
    else
        STAGE(rdp_filter_taps)(batch, tile, texel, color);
    if (can_vary && mode->other.filter && tile->layout.format != RDP_YUV)
        for (int channel = 0; channel < RDP_CHANNELS; channel++)
            add_color_offset(batch, color[channel]);
}

/* If a primitive of constant depth equals the stored depth, it does so on any GPU. */
const int32_t *STAGE(rdp_vary_depth)(struct rdp_batch *restrict batch)
{
    const int32_t offset = batch->mode->variation.depth;
    const int32_t constant =
        batch->mode->other.prim_depth || is_constant(&batch->primitive->attributes[RDP_Z]);
    if (offset == 0 || !batch->mode->other.z_test)
        return batch->z;

    /* varied_z = equal && constant ? z : clamp(z + offset) */
    FOR_EACH_LANE(i, batch->count) {
        const int32_t equal = rdp_z_expand(rdp_z_compress(batch->z[i])) == batch->memory_z[i];
        batch->varied_z[i] =
            clamp_i32(batch->z[i] + (offset & ((equal & constant) - 1)), 0, RDP_Z_FAR);
    }
    return batch->varied_z;
}

void STAGE(rdp_vary_first_blend)(struct rdp_batch *batch)
{
    for (int channel = RDP_R; channel <= RDP_B; channel++)
        add_color_offset(batch, batch->signal[RDP_FIRST_MIX + channel]);
}

static void offset_mixed_lanes(const int16_t *restrict choice, int16_t offset,
                               int16_t *restrict color, int count)
{
    /* color = choice == MIX ? clamp(color + offset) : color */
    FOR_EACH_LANE(i, count) {
        const int16_t mask = to_i16(-(choice[i] == RDP_OUTPUT_MIX));
        color[i] = clamp_i16(to_i16(color[i] + (offset & mask)), 0, 255);
    }
}

void STAGE(rdp_vary_last_blend)(struct rdp_batch *batch)
{
    const int16_t offset = to_i16(batch->mode->variation.color);
    for (int channel = RDP_R; offset != 0 && channel <= RDP_B; channel++)
        offset_mixed_lanes(batch->choice, offset, batch->blended[channel], batch->count);
}
