/* Coverage, shade and depth. Shade and depth are evaluated at the pixel's first covered sample;
 * texture coordinates are not.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

static void read_samples(struct rdp_batch *restrict batch)
{
    /* With n the first covered sample: offset_y = n / 2; offset_x = 2 * (n % 2) + offset_y % 2. */
    FOR_EACH_LANE(i, batch->count) {
        const int16_t samples = to_i16(batch->samples[i]);
        const int16_t first = to_i16(samples & -samples); /* above 255, or 0, if there is none */
        const int16_t odd_row = to_i16(first & 0xcc) != 0;

        batch->covered[i] = to_i16(samples >> 8);
        batch->sample0_covered[i] = samples & 1;
        batch->offset_x[i] = to_i16(odd_row + (to_i16(first & 0xaa) != 0 ? 2 : 0));
        batch->offset_y[i] = to_i16(odd_row + (to_i16(first & 0xf0) != 0 ? 2 : 0));
    }
}

static void interpolate_shade(const struct rdp_batch *restrict batch, int channel,
                              int16_t *restrict shade)
{
    const struct rdp_attribute *attribute = &batch->primitive->attributes[channel];
    const int16_t dx = to_i16(attribute->dx >> 14);
    const int16_t dy = to_i16(attribute->dy >> 14);

    /* shade = clamp(value + (offset_x * dx + offset_y * dy) / 4), wrapped to 9 bits first */
    FOR_EACH_LANE(i, batch->count) {
        const int16_t sixteenths = to_i16(4 * to_i16(batch->value[channel][i] >> 14) +
                                          batch->offset_x[i] * dx + batch->offset_y[i] * dy);
        shade[i] = clamp_i16(rdp_extend_addend(sixteenths >> 4), 0, 255);
    }
}

/* z = clamp(value + (offset_x * dx + offset_y * dy) / 4). The sum wraps to 19 bits, and the top
 * quarter of that range is negative. */
static void interpolate_depth(struct rdp_batch *restrict batch)
{
    const int32_t dx = batch->primitive->attributes[RDP_Z].dx >> 10;
    const int32_t dy = batch->primitive->attributes[RDP_Z].dy >> 10;

    FOR_EACH_LANE(i, batch->count) {
        const int32_t sum =
            4 * (batch->value[RDP_Z][i] >> 10) + batch->offset_x[i] * dx + batch->offset_y[i] * dy;
        batch->z[i] = clamp_i32((((sum >> 5) + 0x20000) & 0x7ffff) - 0x20000, 0, RDP_Z_FAR);
    }
}

static void fill_primitive_depth(struct rdp_batch *restrict batch)
{
    const int32_t z = 8 * (int32_t)batch->mode->prim_depth.depth;
    FOR_EACH_LANE(i, batch->count)
        batch->z[i] = z;
}

void STAGE(rdp_interpolate_attributes)(struct rdp_batch *batch)
{
    const struct rdp_mode *mode = batch->mode;
    read_samples(batch);
    for (int channel = 0; channel < RDP_CHANNELS; channel++)
        interpolate_shade(batch, channel, batch->signal[RDP_SHADE + channel]);
    if (mode->needs_depth && mode->other.prim_depth)
        fill_primitive_depth(batch);
    else if (mode->needs_depth)
        interpolate_depth(batch);
}
