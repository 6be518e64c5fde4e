/* The texture unit: from the s16.7 texcoord in batch->coord[lookup->slot] to a texel in the four
 * lane registers at lookup->texel. gx_sample_texture, at the end, has the steps: level of
 * detail, tap addresses with wrapping, fetch, bilinear filter, and the blend of two mip levels.
 * Taps read an image that texture/cache.c has decoded with texture/format.c.
 * Evidence: emulator (Dolphin); our choice for the logarithm and the rounding. */
#include "gx/pixel/observer.h"
#include "gx/pixel/variation.h"

#define TEXEL (1 << GX_TEXEL_BITS)
#define LEVEL (1 << GX_LOD_BITS)

/* log2 of a distance in s16.7 texels, in 1/16 level; piecewise linear between powers of two. */
ALWAYS_INLINE int32_t compute_log2(uint32_t distance)
{
    const int32_t top = lane_log2(distance);
    const int32_t fraction = (int32_t)(distance << (31 - top) >> (31 - GX_LOD_BITS)) & (LEVEL - 1);
    return (top - GX_TEXEL_BITS) * LEVEL + fraction;
}

/* |quad[other] - quad[0]|: the derivative in x if `other` is 1, and in y if it is 2. */
ALWAYS_INLINE uint32_t get_derivative(const int32_t *quad, int other)
{
    return abs_i32(sign_extend((uint32_t)(quad[other] - quad[0]), GX_COORD_WIDTH));
}

/* With the bias clamp, lod is at least log2(min(max(sx, tx), max(sy, ty))).
 * Evidence: documented (GXInitTexObjLOD). */
static void clamp_bias(int32_t *restrict lod, const int32_t *restrict s, const int32_t *restrict t,
                       uint32_t y_shift, int32_t count)
{
    FOR_EACH_LANE(i, count) {
        const uint32_t dx = max_u32(get_derivative(s + i, 1), get_derivative(t + i, 1));
        const uint32_t dy = max_u32(get_derivative(s + i, 2), get_derivative(t + i, 2)) >> y_shift;
        lod[i] = max_i32(lod[i], compute_log2(min_u32(dx, dy)));
    }
}

/* Rule:     lod = log2(max(sx, sy, tx, ty)) + bias, where sx = |ds/dx| and so on. Diagonal LOD
 *           uses max(sx + sy, tx + ty). Field mode halves sy and ty, since a pixel covers half
 *           the distance to the next row. Only the first lane of each quad is valid.
 * Evidence: documented (GXSetFieldMode) for field mode. */
static void measure_lod(int32_t *restrict lod, const int32_t *restrict s, const int32_t *restrict t,
                        const struct gx_sampler *sampler, int32_t count)
{
    const int32_t bias = sampler->mode.lod_bias >> 1;
    const uint32_t diagonal = sampler->mode.diagonal_lod ? UINT32_MAX : 0;
    const uint32_t y_shift = sampler->field_mode;
    FOR_EACH_LANE(i, count) {
        const uint32_t sx = get_derivative(s + i, 1);
        const uint32_t sy = get_derivative(s + i, 2) >> y_shift;
        const uint32_t tx = get_derivative(t + i, 1);
        const uint32_t ty = get_derivative(t + i, 2) >> y_shift;
        const uint32_t max_derivative = max_u32(max_u32(sx, sy), max_u32(tx, ty));
        lod[i] = compute_log2(max_u32(max_derivative, max_u32(sx + sy, tx + ty) & diagonal)) + bias;
    }
    if (sampler->mode.bias_clamp)
        clamp_bias(lod, s, t, y_shift, count);
}

/* Rule:     an anisotropic filter takes 2^n probes, at a level of detail that is n lower. n is the
 *           largest, up to the sampler's limit, for which the pixel's longer side / 2^n is at least
 *           its shorter side and one texel.
 * Evidence: documented (GXInitTexObjMaxAniso) as a square filter repeated along that side; our
 *           choice for the count and the positions.
 * Returns the largest n in the batch. */
static int32_t plan_probes(struct gx_batch *batch, const struct gx_sampler *sampler, uint32_t slot)
{
    int32_t *lod = batch->measured_lod + LANE_STEP;
    int32_t max_log2 = 0;
    for (int32_t quad = 0; quad < batch->count; quad += 4) {
        int32_t sides[2][2]; /* x, y; s, t */
        uint32_t lengths[2];
        for (int side = 0; side < 2; side++) {
            for (int axis = 0; axis < 2; axis++) {
                const int32_t *values = batch->coord[slot][axis] + quad;
                sides[side][axis] =
                    sign_extend((uint32_t)(values[1 + side] - values[0]), GX_COORD_WIDTH) >>
                    (side & sampler->field_mode);
            }
            lengths[side] = max_u32(abs_i32(sides[side][0]), abs_i32(sides[side][1]));
        }
        const int major = lengths[1] > lengths[0];
        int32_t log2 = (int32_t)sampler->mode.anisotropy;
        while (log2 > 0 && lengths[major] >> log2 < max_u32(lengths[!major], TEXEL))
            log2--;

        lod[quad] -= log2 * LEVEL;
        max_log2 = max_i32(max_log2, log2);
        for (int32_t lane = quad; lane < quad + 4; lane++) {
            batch->probes_log2[lane] = log2;
            batch->major_axis[0][lane] = sides[major][0];
            batch->major_axis[1][lane] = sides[major][1];
        }
    }
    if (sampler->mode.bias_clamp)
        clamp_bias(lod, batch->coord[slot][0], batch->coord[slot][1], sampler->field_mode,
                   batch->count);
    return max_log2;
}

/* Probe j of 2^n is at (j + 1/2) / 2^n - 1/2 of the longer side. A lane with fewer probes than
 * 2^max_log2 repeats each. */
static void position_probe(struct gx_batch *batch, uint32_t slot, int32_t probe, int32_t max_log2)
{
    FOR_EACH_LIVE_LANE(i, batch->count) {
        const int32_t log2 = batch->probes_log2[i];
        const int32_t step = 2 * (probe >> (max_log2 - log2)) + 1 - (1 << log2);
        for (int axis = 0; axis < 2; axis++)
            batch->coord[GX_SLOT_PROBE][axis][i] =
                batch->coord[slot][axis][i] + (batch->major_axis[axis][i] * step >> (log2 + 1));
    }
}

/* The work that at least one lane of the batch requires. */
struct filter_requirements {
    bool four_taps, next_level;
};

/* Rule:     filter = lod > 0 ? minify : magnify. lod is then clamped to the sampler's limits and
 *           the last level. level = round(lod) for GX_MIP_NEAREST; for GX_MIP_LINEAR, level =
 *           floor(lod) and level_weight is the fraction. */
static struct filter_requirements select_levels(struct gx_batch *restrict batch,
                                                const struct gx_sampler *sampler)
{
    const struct gx_tex_mode mode = sampler->mode;
    const int32_t minify = -(int32_t)mode.minify_linear;
    const int32_t magnify = -(int32_t)mode.magnify_linear;
    const int32_t min = (int32_t)sampler->lod.min;
    const int32_t max = (int32_t)sampler->lod.max;
    const int32_t last = (int32_t)(sampler->texture->key.levels - 1) * LEVEL;
    const int32_t rounding = mode.mip == GX_MIP_NEAREST ? LEVEL / 2 : 0;
    const int32_t fraction_mask = mode.mip == GX_MIP_LINEAR ? LEVEL - 1 : 0;
    const int32_t count = batch->count;
    const int32_t *measured = batch->measured_lod + LANE_STEP;

    /* lod = measured[i & ~3], written as selects so that it needs no gather. */
    int32_t any = 0;
    FOR_EACH_LANE(i, count) {
        const int32_t candidates[4] = {measured[i], measured[i - 1], measured[i - 2],
                                       measured[i - 3]};
        const int32_t even = (i & 2) != 0 ? candidates[2] : candidates[0];
        const int32_t odd = (i & 2) != 0 ? candidates[3] : candidates[1];
        const int32_t lod = (i & 1) != 0 ? odd : even;
        const int32_t clamped = min_i32(lod > max ? max : max_i32(lod, min), last);
        const int32_t linear = lod > 0 ? minify : magnify;
        batch->linear[i] = linear;
        batch->level[i] = (clamped + rounding) >> GX_LOD_BITS;
        batch->level_weight[i] = clamped & fraction_mask;
        any |= ((clamped & fraction_mask) | (linear & LEVEL)) & (i - count) >> 31;
    }
    return (struct filter_requirements){(any & LEVEL) != 0, (any & (LEVEL - 1)) != 0};
}

/* A wrap mode as two masks, each all ones or 0. */
struct wrap_masks {
    int32_t mirrors, clamps;
};

ALWAYS_INLINE struct wrap_masks get_wrap_masks(enum gx_wrap mode)
{
    static const struct wrap_masks wraps[] = {{0, -1}, {0, 0}, {-1, 0}, {0, -1}};
    return wraps[mode];
}

/* Rule:     clamp: clamp(index, 0, size - 1). Repeat: index & (size - 1). Mirror: repeat of
 *           ~index if index & size is nonzero. The masks apply even if size is not a power of
 *           two.
 * Evidence: emulator (Dolphin); console (reported to Dolphin) for those sizes. */
ALWAYS_INLINE int32_t wrap_index(struct wrap_masks mode, int32_t index, int32_t size)
{
    const int32_t mirrored = (index & (size & mode.mirrors)) != 0 ? ~index : index;
    return mode.clamps != 0 ? clamp_i32(index, 0, size - 1) : mirrored & (size - 1);
}

/* Rule:     (s, t) = texcoord >> level, minus 1/2 texel if the filter is linear. The taps are
 *           wrap(floor(s, t) + (0, 0), (1, 0), (0, 1), (1, 1)), and tap_weight is the fraction
 *           of (s, t), or 0 if the filter is nearest.
 * tap_offset indexes gx_texture.texels. `by_lod` and `repeats` are compile-time constants that
 * specialize the loop. */
ALWAYS_INLINE void compute_tap_offsets(struct gx_batch *restrict batch,
                                       const struct gx_sampler *sampler, uint32_t slot,
                                       int32_t level_offset, bool by_lod, bool repeats)
{
    const struct wrap_masks wrap_s =
        get_wrap_masks(repeats ? GX_WRAP_REPEAT : sampler->mode.wrap_s);
    const struct wrap_masks wrap_t =
        get_wrap_masks(repeats ? GX_WRAP_REPEAT : sampler->mode.wrap_t);
    const struct gx_texture_key key = sampler->texture->key;
    const int32_t always_linear = -(int32_t)sampler->mode.magnify_linear;

    FOR_EACH_LANE(i, batch->count) {
        const uint32_t level =
            by_lod ? min_u32((uint32_t)(batch->level[i] + level_offset), key.levels - 1) : 0;
        const int32_t linear = by_lod ? batch->linear[i] : always_linear;
        const int32_t width = (int32_t)gx_get_level_dimension(key.width, level);
        const int32_t height = (int32_t)gx_get_level_dimension(key.height, level);
        const int32_t s = (batch->coord[slot][0][i] >> level) - (linear & TEXEL / 2);
        const int32_t t = (batch->coord[slot][1][i] >> level) - (linear & TEXEL / 2);

        batch->tap_weight[0][i] = s & linear & (TEXEL - 1);
        batch->tap_weight[1][i] = t & linear & (TEXEL - 1);
        for (int tap = 0; tap < GX_TAPS; tap++) {
            const int32_t x = wrap_index(wrap_s, (s >> GX_TEXEL_BITS) + tap % 2, width);
            const int32_t y = wrap_index(wrap_t, (t >> GX_TEXEL_BITS) + tap / 2, height);
            batch->tap_offset[tap][i] =
                ((int32_t)gx_get_level_row(key.height, level) + y) * (int32_t)key.width + x;
        }
    }
}

/* color = texels[offset], or palette[texels[offset]]: the palette applies before filtering. An
 * indexed texture also takes the first branch once gx_apply_palettes has set sampler->colors. */
static void fetch_taps(uint32_t *restrict colors, const int32_t *restrict offsets,
                       const struct gx_sampler *sampler, int32_t count)
{
    const uint32_t *restrict texels =
        sampler->colors != NULL ? sampler->colors : sampler->texture->texels;
    if (sampler->colors != NULL) {
        FOR_EACH_LIVE_LANE(i, count)
            colors[i] = texels[offsets[i]];
    } else {
        const uint32_t *restrict palette = sampler->palette->colors;
        FOR_EACH_LIVE_LANE(i, count)
            colors[i] = palette[texels[offsets[i]]];
    }
}

/* lerp(lerp(tap[0], tap[1], weight_s), lerp(tap[2], tap[3], weight_s), weight_t), rounded down
 * once, in 16-bit arithmetic. The weights are u0.7. */
ALWAYS_INLINE int16_t interpolate_bilinear(const int16_t tap[GX_TAPS], int16_t weight_s,
                                           int16_t weight_t)
{
    const int16_t top = (int16_t)(tap[0] * TEXEL + (tap[1] - tap[0]) * weight_s);
    const int16_t bottom = (int16_t)(tap[2] * TEXEL + (tap[3] - tap[2]) * weight_s);
    const int16_t delta = (int16_t)(bottom - top);

    /* top + delta x weight_t / 128. From weight_t = 64 on, `factor` wraps to (weight_t - 128) x
     * 512, so the sum starts from `bottom`. */
    const int16_t factor = (int16_t)(weight_t * (65536 / TEXEL));
    const int16_t sum = (int16_t)((factor < 0 ? bottom : top) + (int16_t)(delta * factor >> 16));
    return (int16_t)(sum >> GX_TEXEL_BITS);
}

static void filter_taps(gx_lanes16 *restrict texel, const struct gx_batch *restrict batch)
{
    FOR_EACH_LANE(i, batch->count) {
        for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
            int16_t tap[GX_TAPS];
            for (int k = 0; k < GX_TAPS; k++) {
                const uint16_t half = (uint16_t)(batch->tap[k][i] >> c / 2 * 16);
                tap[k] = (int16_t)(c % 2 == 0 ? half & 255 : half >> 8);
            }
            texel[c][i] = interpolate_bilinear(tap, (int16_t)batch->tap_weight[0][i],
                                               (int16_t)batch->tap_weight[1][i]);
        }
    }
}

static void sample_level(struct gx_batch *batch, const struct gx_lookup *lookup, bool four_taps,
                         int32_t level_offset, gx_lanes16 *texel)
{
    const struct gx_sampler *sampler = &batch->state->samplers[lookup->map];
    const bool repeats =
        sampler->mode.wrap_s == GX_WRAP_REPEAT && sampler->mode.wrap_t == GX_WRAP_REPEAT;
    if (sampler->needs_lod && repeats)
        compute_tap_offsets(batch, sampler, lookup->slot, level_offset, true, true);
    else if (sampler->needs_lod)
        compute_tap_offsets(batch, sampler, lookup->slot, level_offset, true, false);
    else if (repeats)
        compute_tap_offsets(batch, sampler, lookup->slot, 0, false, true);
    else
        compute_tap_offsets(batch, sampler, lookup->slot, 0, false, false);

    for (int tap = 0; tap < (four_taps ? GX_TAPS : 1); tap++)
        fetch_taps(batch->tap[tap], batch->tap_offset[tap], sampler, batch->count);
    if (four_taps)
        filter_taps(texel, batch);
    else
        gx_split_colors(texel, batch->tap[0], batch->count);
    GX_OBSERVE(batch, gx_observe_level(batch, lookup, level_offset));
}

/* texel = lerp(texel, next_level, level_weight), rounded down. */
static void mix_levels(gx_lanes16 *restrict texel, const struct gx_batch *restrict batch)
{
    FOR_EACH_LANE(i, batch->count) {
        for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
            const int16_t delta = (int16_t)(batch->next_level[c][i] - texel[c][i]);
            const int16_t weighted = (int16_t)(delta * (int16_t)batch->level_weight[i]);
            texel[c][i] = (int16_t)(texel[c][i] + (weighted >> GX_LOD_BITS));
        }
    }
}

static void sample_levels(struct gx_batch *batch, const struct gx_lookup *lookup,
                          struct filter_requirements required)
{
    gx_lanes16 *texel = &batch->lane_registers[lookup->texel];
    sample_level(batch, lookup, required.four_taps, 0, texel);
    if (required.next_level) {
        sample_level(batch, lookup, required.four_taps, 1, batch->next_level);
        mix_levels(texel, batch);
    }
}

/* texel = the mean of 2^log2 probes, rounded down. */
static void sample_probes(struct gx_batch *batch, const struct gx_lookup *lookup,
                          struct filter_requirements required, int32_t log2)
{
    gx_lanes16 *texel = &batch->lane_registers[lookup->texel];
    struct gx_lookup probe_lookup = *lookup;
    probe_lookup.slot = GX_SLOT_PROBE;
    for (int32_t probe = 0; probe < 1 << log2; probe++) {
        position_probe(batch, lookup->slot, probe, log2);
        GX_OBSERVE(batch, gx_observe_probe(batch, probe));
        sample_levels(batch, &probe_lookup, required);
        GX_OBSERVE(batch, gx_observe_end(batch));
        for (uint32_t c = 0; c < GX_COMPONENTS; c++) {
            FOR_EACH_LIVE_LANE(i, batch->count) {
                batch->probe_sum[c][i] =
                    (int16_t)((probe > 0 ? batch->probe_sum[c][i] : 0) + texel[c][i]);
                texel[c][i] = (int16_t)(batch->probe_sum[c][i] >> log2);
            }
        }
    }
}

void STAGE(gx_sample_texture)(struct gx_batch *batch, const struct gx_lookup *lookup)
{
    const struct gx_pixel_state *state = batch->state;
    const struct gx_sampler *sampler = &state->samplers[lookup->map];
    int32_t probes_log2 = 0;

    struct filter_requirements required = {.four_taps = sampler->mode.magnify_linear};
    if (sampler->needs_lod) {
        measure_lod(batch->measured_lod + LANE_STEP, batch->coord[lookup->lod_slot][0],
                    batch->coord[lookup->lod_slot][1], sampler, batch->count);
        if (gx_has_lod_variation(&state->variation))
            STAGE(gx_vary_lod)(batch, lookup);
        if (sampler->mode.anisotropy != 0)
            probes_log2 = plan_probes(batch, sampler, lookup->lod_slot);
        required = select_levels(batch, sampler);
    }
    GX_OBSERVE(batch, gx_observe_lookup(batch, lookup));

    if (probes_log2 == 0)
        sample_levels(batch, lookup, required);
    else
        sample_probes(batch, lookup, required, probes_log2);
    GX_VARY(state, color, STAGE(gx_vary_texel)(batch, lookup));
    GX_OBSERVE(batch, gx_observe_texel(batch, lookup));
}
