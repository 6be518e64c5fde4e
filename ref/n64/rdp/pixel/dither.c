/* Dither and noise.
 * Evidence: emulator (angrylion). The noise values are our choice; see rdp_compute_noise. */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

/* Rows 0 and 1, then rows 2 and 3: a hex digit for each threshold, in reading order. */
static const uint32_t magic_square[2] = {0x06174253, 0x35247160};
static const uint32_t bayer[2] = {0x04154051, 0x37267362};

/* Bits 2:0 go to the combiner and the alpha dither, 11:3 to the color dither, and 23:16 to the
 * alpha compare. */
static void make_noise(struct rdp_batch *restrict batch)
{
    const uint32_t draw = batch->primitive->noise_index;
    FOR_EACH_LANE(i, batch->count) {
        const int32_t noise = (int32_t)(rdp_compute_noise((uint32_t)batch->position[i], draw) >> 8);
        batch->noise[i] = noise;
        batch->signal[RDP_NOISE][i] = rdp_extend_addend(64 * (noise & 7) + 32);
    }
}

static void extract_noise_bits(const struct rdp_batch *restrict batch, int shift,
                               int16_t *restrict out)
{
    FOR_EACH_LANE(i, batch->count)
        out[i] = to_i16(batch->noise[i] >> shift & 7);
}

/* With interlace, the pattern advances by one row for every two. */
static void sample_pattern(struct rdp_batch *restrict batch, const uint32_t pattern[2])
{
    const uint32_t upper = pattern[0];
    const uint32_t lower = pattern[1];
    const int row_shift = 16 + batch->mode->scissor.interlace;

    FOR_EACH_LANE(i, batch->count) {
        const uint32_t position = (uint32_t)batch->position[i];
        const uint32_t row = position >> row_shift;
        const uint32_t digit = 4 * (row & 1) + (position & 3);
        batch->color_dither[0][i] = (int16_t)(((row & 2) != 0 ? lower : upper) << 4 * digit >> 28);
    }
}

static void copy_pattern_to_alpha(struct rdp_batch *restrict batch, int16_t invert)
{
    FOR_EACH_LANE(i, batch->count)
        batch->alpha_dither[i] = batch->color_dither[0][i] ^ invert;
}

/* The alpha pattern is the magic square if color_dither is 0 or 2, and the Bayer matrix
 * otherwise. */
void STAGE(rdp_make_dither)(struct rdp_batch *batch)
{
    const struct rdp_other_modes *other = &batch->mode->other;

    if (batch->mode->needs_noise)
        make_noise(batch);
    if (other->color_dither <= RDP_BAYER || other->alpha_dither <= RDP_INVERSE_PATTERN)
        sample_pattern(batch, other->color_dither % 2 == 0 ? magic_square : bayer);

    if (other->alpha_dither == RDP_NO_ALPHA_DITHER)
        rdp_fill_lanes(batch->alpha_dither, 0, batch->count);
    else if (other->alpha_dither == RDP_ALPHA_NOISE)
        extract_noise_bits(batch, 0, batch->alpha_dither);
    else
        copy_pattern_to_alpha(batch, other->alpha_dither == RDP_INVERSE_PATTERN ? 7 : 0);

    if (other->color_dither == RDP_NO_COLOR_DITHER)
        rdp_fill_lanes(batch->color_dither[0], 7, batch->count);
    else if (other->color_dither == RDP_COLOR_NOISE)
        for (int channel = RDP_R; channel <= RDP_B; channel++)
            extract_noise_bits(batch, 3 + 3 * channel, batch->color_dither[channel]);
}

static void dither_channel(const int16_t *restrict in, const int16_t *restrict threshold,
                           int16_t *restrict out, int count)
{
    /* out = in % 8 > threshold ? min(the next multiple of 8, 255) : in */
    FOR_EACH_LANE(i, count) {
        const int16_t rounded_up = min_i16(to_i16((in[i] | 7) + 1), 255);
        out[i] = to_i16(in[i] & 7) > threshold[i] ? rounded_up : in[i];
    }
}

/* Dither applies to every target size, including 32-bit. */
void STAGE(rdp_dither_color)(struct rdp_batch *batch)
{
    const bool noise = batch->mode->other.color_dither == RDP_COLOR_NOISE;
    for (int channel = RDP_R; channel <= RDP_B; channel++)
        dither_channel(batch->blended[channel], batch->color_dither[noise ? channel : 0],
                       batch->output[channel], batch->count);
}
