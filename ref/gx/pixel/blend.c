/* Blending, logic operations, constant alpha, dither and the EFB write, in that order.
 * Formats:  components are u8. The source color is the low 8 bits of batch->color.
 * Evidence: emulator (Dolphin; the rounding is that of its software renderer). */

#include "gx/pixel/contiguous_run.h"
#include "gx/pixel/observer.h"
#include "gx/pixel/variation.h"

/* An unused bit of an EFB color word: an earlier lane has read the pixel and not yet written it. */
#define CLAIMED 0x80000000U

/* A range of lanes whose live fragments have distinct EFB addresses. */
struct lane_span {
    int32_t first, count;
};

/* Copies `pixels` to `words` and marks the live ones CLAIMED. Returns false, marking none, if a
 * live lane's pixel is already marked. */
ALWAYS_INLINE bool claim_pixels(uint32_t *restrict words, uint32_t *restrict pixels,
                                const int32_t *restrict alive, int32_t width)
{
    uint32_t live_bits = 0;
    FOR_EACH_FIXED_LANE(i, width) {
        words[i] = pixels[i];
        live_bits |= pixels[i] & (uint32_t)alive[i];
    }
    if ((live_bits & CLAIMED) != 0)
        return false;
    FOR_EACH_FIXED_LANE(i, width)
        pixels[i] |= (uint32_t)alive[i] & CLAIMED;
    return true;
}

/* Fills batch->stored_word from lane `first` up to the first read-after-write dependency. */
static struct lane_span read_stored_words(struct gx_batch *batch, int32_t first)
{
    uint32_t *color = batch->efb->color;
    GX_FOR_EACH_CONTIGUOUS_RUN(batch, first, batch->count, {
        if (!claim_pixels(batch->stored_word + lane, color + batch->address[lane],
                          batch->alive + lane, width))
            return (struct lane_span){first, lane - first};
    })
    return (struct lane_span){first, batch->count - first};
}

/* pixel = alive ? word : pixel */
ALWAYS_INLINE void store_live_words(uint32_t *restrict pixels, const uint32_t *restrict words,
                                    const int32_t *restrict alive, int32_t width)
{
    FOR_EACH_FIXED_LANE(i, width)
        pixels[i] ^= (pixels[i] ^ words[i]) & (uint32_t)alive[i];
}

static void write_words(struct gx_batch *batch, struct lane_span span)
{
    uint32_t *color = batch->efb->color;
    GX_FOR_EACH_CONTIGUOUS_RUN(batch, span.first, span.first + span.count, {
        store_live_words(color + batch->address[lane], batch->word + lane, batch->alive + lane,
                         width);
    })
}

static void unpack_stored_colors(gx_lanes16 *restrict stored, const uint32_t *restrict words,
                                 struct gx_efb_layout layout, struct lane_span span)
{
    FOR_EACH_LANE(i, span.count)
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            stored[c][span.first + i] =
                (int16_t)gx_efb_unpack_component(layout, c, words[span.first + i]);
}

/* A blend factor is (lanes & mask) ^ flip: 0, 255, the lane's value, or 255 minus that value. */
struct blend_factor {
    const int16_t *lanes;
    int16_t mask, flip;
};

static struct blend_factor get_blend_factor(const struct gx_batch *batch, enum gx_blend_factor code,
                                            const int16_t *other, int32_t first)
{
    const int16_t *lanes = code >= GX_FACTOR_STORED_ALPHA   ? batch->stored[GX_A] + first
                           : code >= GX_FACTOR_SOURCE_ALPHA ? batch->color[GX_A] + first
                                                            : other;
    return (struct blend_factor){lanes, code >= GX_FACTOR_OTHER_COLOR ? 255 : 0,
                                 code % 2 == 1 ? 255 : 0};
}

/* value x (factor + (factor >> 7)), so that a factor of 255 is 1.0 in u1.8. */
ALWAYS_INLINE uint16_t apply_factor(int16_t value, struct blend_factor factor, int lane)
{
    const uint16_t weight = (uint16_t)((factor.lanes[lane] & factor.mask) ^ factor.flip);
    return (uint16_t)((value & 255) * (weight + (weight >> 7)));
}

/* result = min((source x source_factor + stored x stored_factor) >> 8, 255) */
static void blend_by_factors(int16_t *restrict result, const int16_t *source, const int16_t *stored,
                             struct blend_factor source_factor, struct blend_factor stored_factor,
                             int32_t count)
{
    FOR_EACH_LANE(i, count) {
        const uint16_t new = apply_factor(source[i], source_factor, i);
        const uint16_t old = apply_factor(stored[i], stored_factor, i);
        const uint16_t headroom = (uint16_t)~old;
        result[i] = (int16_t)((uint16_t)((new < headroom ? new : headroom) + old) >> 8);
    }
}

/* result = max(stored - source, 0) */
static void blend_by_subtraction(int16_t *restrict result, const int16_t *source,
                                 const int16_t *stored, int32_t count)
{
    FOR_EACH_LANE(i, count)
        result[i] = max_i16((int16_t)(stored[i] - (source[i] & 255)), 0);
}

/* Bitwise: `op` is a truth table. Its bits 0..3 are the result for (source, stored) = (1, 1),
 * (1, 0), (0, 1) and (0, 0). */
static void apply_logic_op(int16_t *restrict result, const int16_t *source, const int16_t *stored,
                           uint32_t op, int32_t count)
{
    int16_t output[4];
    for (int k = 0; k < 4; k++)
        output[k] = bit(op, k) ? 255 : 0;
    FOR_EACH_LANE(i, count)
        result[i] = (int16_t)((source[i] & ((stored[i] & output[0]) | (~stored[i] & output[1]))) |
                              (~source[i] & ((stored[i] & output[2]) | (~stored[i] & output[3]))));
}

static void blend_component(struct gx_batch *batch, uint32_t c, struct lane_span span)
{
    const struct gx_pixel_state *state = batch->state;
    const int16_t *source = batch->color[c] + span.first;
    int16_t *stored = batch->stored[c] + span.first;
    int16_t *result = batch->blended[c] + span.first;

    if (state->blend_kind == GX_BLEND_SUBTRACT) {
        blend_by_subtraction(result, source, stored, span.count);
    } else if (state->blend_kind == GX_BLEND_LOGIC) {
        apply_logic_op(result, source, stored, state->blend.logic_op, span.count);
    } else {
        blend_by_factors(result, source, stored,
                         get_blend_factor(batch, state->blend.source_factor, stored, span.first),
                         get_blend_factor(batch, state->blend.stored_factor, source, span.first),
                         span.count);
        GX_VARY(state, color, STAGE(gx_vary_color)(state, result, span.count));
    }
}

/* Rule:     dithered = color - (color >> width) + (bayer[y % 4][x % 4] >> (width - 4)), for R, G
 *           and B. `width` is the component's bit count in the EFB.
 * Evidence: documented as a 4x4 matrix; emulator (Dolphin's 2x2 pattern) for 6 bits; otherwise
 *           our choice. */
static void apply_dither(int16_t *restrict dithered, const int16_t *restrict color,
                         const int32_t *restrict x, const int32_t *restrict y, uint32_t width,
                         int32_t count)
{
    FOR_EACH_LANE(i, count) {
        const int32_t x_xor_y = x[i] ^ y[i];
        const int32_t threshold =
            (x_xor_y & 1) * 8 + (y[i] & 1) * 4 + (x_xor_y & 2) + (y[i] >> 1 & 1);
        const int32_t value = color[i] & 255;
        dithered[i] = (int16_t)(value - (value >> width) + (threshold >> (width - 4)));
    }
}

/* word = the color in the EFB format where write_mask is set, and the stored word elsewhere.
 * Constant alpha, if enabled, replaces alpha. */
static void pack_colors(uint32_t *restrict words, const uint32_t *restrict stored,
                        const int16_t *const color[GX_COMPONENTS],
                        const struct gx_pixel_state *restrict state, int32_t count)
{
    const struct gx_efb_layout layout = state->layout;
    const struct gx_constant_alpha constant = state->constant_alpha;
    const uint32_t source_alpha_mask = constant.enable ? 0 : 255;
    const uint32_t constant_alpha = constant.enable ? constant.alpha : 0;
    const uint32_t write_mask = state->write_mask;
    const uint32_t preserved_mask = state->reads_stored ? ~write_mask : 0;

    FOR_EACH_LANE(i, count) {
        uint32_t word = gx_efb_pack_component(
            layout, GX_A, ((uint32_t)color[GX_A][i] & source_alpha_mask) | constant_alpha);
        for (uint32_t c = GX_R; c < GX_A; c++)
            word |= gx_efb_pack_component(layout, c, color[c][i] & 255);
        words[i] = (word & write_mask) | (stored[i] & preserved_mask);
    }
}

static void write_span(struct gx_batch *batch, struct lane_span span)
{
    const struct gx_pixel_state *state = batch->state;
    const int32_t first = span.first;
    const bool blends = state->blend_kind != GX_BLEND_NONE;

    if (blends)
        unpack_stored_colors(batch->stored, batch->stored_word, state->layout, span);

    const int16_t *color[GX_COMPONENTS];
    for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
        color[c] = batch->color[c] + first;
        if (blends && state->layout.width[c] > 0) {
            blend_component(batch, c, span);
            color[c] = batch->blended[c] + first;
        }
        if (state->dither && c != GX_A) {
            apply_dither(batch->dithered[c] + first, color[c], batch->x + first, batch->y + first,
                         state->layout.width[c], span.count);
            color[c] = batch->dithered[c] + first;
        }
    }
    pack_colors(batch->word + first, batch->stored_word + first, color, state, span.count);

    write_words(batch, span);
}

void STAGE(gx_write_colors)(struct gx_batch *batch)
{
    for (struct lane_span span = {0, batch->count}; span.first < batch->count;
         span.first += span.count) {
        if (batch->state->reads_stored)
            span = read_stored_words(batch, span.first);
        write_span(batch, span);
    }
}
