/* Fog.
 * Rule:     e = A x 2^24 / (B - (z >> shift)), or A x z / 2^24 if orthographic, times the range
 *           factor. g = clamp(e - C, 0, 1). weight = curve(g).
 *           color = lerp(color, fog color, weight), for R, G and B.
 * Evidence: emulator (Dolphin) for the formula; our choice for the precision. */
#include "gx/pixel/observer.h"
#include "gx/pixel/reciprocal.h"
#include "gx/pixel/variation.h"

#define DENSITY_BITS 15
#define DENSITY_ONE (1 << DENSITY_BITS)
#define PRODUCT_BITS 30

/* This function and the next compute e / A, as fog_term / 2^fog_shift. */
static void compute_perspective_term(struct gx_batch *restrict batch, int32_t b, int32_t z_shift)
{
    FOR_EACH_LANE(i, batch->count) {
        const int32_t divisor = b - (batch->z[i] >> z_shift);
        const struct gx_reciprocal inverse = gx_compute_reciprocal(max_u32(abs_i32(divisor), 1));
        batch->fog_term[i] = divisor < 0 ? -inverse.mantissa : inverse.mantissa;
        batch->fog_shift[i] = 30 + inverse.log2 - 24;
    }
}

static void compute_orthographic_term(struct gx_batch *restrict batch)
{
    FOR_EACH_LANE(i, batch->count) {
        batch->fog_term[i] = batch->z[i] * 64;
        batch->fog_shift[i] = 6 + 24;
    }
}

/* Rule:     the range factor depends on the quad's distance from the center column. It is 1 at
 *           distance 0, is interpolated linearly between table entries, and is clamped to the
 *           last entry.
 * Evidence: documented (GXInitFogAdjTable); our choice for the interpolation. */
static void adjust_for_range(struct gx_batch *batch, const struct gx_fog *fog)
{
    const int32_t center = (int32_t)fog->range.center - GX_SCREEN_BIAS;
    FOR_EACH_LIVE_LANE(i, batch->count) {
        const uint32_t distance =
            min_u32(abs_i32((batch->x[i] | 1) - center), GX_FOG_RANGE_STEP * GX_FOG_RANGE_STEPS);
        const uint32_t entry = min_u32(distance / GX_FOG_RANGE_STEP, GX_FOG_RANGE_STEPS - 1);
        const uint32_t remainder = distance - GX_FOG_RANGE_STEP * entry;
        const int64_t factor = fog->range_factor[entry] * (GX_FOG_RANGE_STEP - remainder) +
                               fog->range_factor[entry + 1] * remainder; /* u4.13 */
        batch->fog_term[i] = (int32_t)(batch->fog_term[i] * factor >> (4 + 13));
        batch->fog_shift[i] -= 4;
    }
}

/* fog_density = g = clamp(A x fog_term / 2^fog_shift - C, 0, 1), as u1.15. */
static void compute_density(struct gx_batch *restrict batch, const struct gx_fog *restrict fog)
{
    const int32_t one = 1 << fog->fraction_bits;
    const int32_t left_shift = max_i32(DENSITY_BITS - fog->fraction_bits, 0);
    const int32_t right_shift = max_i32(fog->fraction_bits - DENSITY_BITS, 0);

    FOR_EACH_LANE(i, batch->count) {
        const uint64_t shift = (uint32_t)clamp_i32(batch->fog_shift[i] - fog->a_exponent, 0, 63);
        const uint64_t product = (uint64_t)abs_i32(batch->fog_term[i]) * fog->a_magnitude >> shift;
        const int32_t magnitude =
            (uint32_t)(product >> PRODUCT_BITS) != 0 ? 1 << PRODUCT_BITS : (int32_t)product;
        const int32_t e = (batch->fog_term[i] ^ fog->a_sign) < 0 ? -magnitude : magnitude;
        batch->fog_density[i] = clamp_i32(e - fog->fixed_c, 0, one) >> right_shift << left_shift;
    }
}

/* 2^(-8 g), accurate to 12 bits: a cubic for the exponent's fraction and a shift for its integer
 * part. g and the result are u1.15. */
ALWAYS_INLINE int32_t compute_exp_decay(int32_t g)
{
    const int32_t f = 8 * g & (DENSITY_ONE - 1);
    const int32_t cubic =
        DENSITY_ONE -
        ((22663 - ((7584 - (1305 * f >> DENSITY_BITS)) * f >> DENSITY_BITS)) * f >> DENSITY_BITS);
    return cubic >> (8 * g >> DENSITY_BITS);
}

/* EXP: 1 - 2^(-8 g). EXP2: 1 - 2^(-8 g^2). REVERSE_EXP: 2^(-8 (1 - g)). REVERSE_EXP2: 2^(-8 (1 -
 * g)^2). */
static void apply_curve(int32_t *restrict density, enum gx_fog_curve curve, int32_t count)
{
    const bool reverse = curve == GX_CURVE_REVERSE_EXP || curve == GX_CURVE_REVERSE_EXP2;
    const bool square = curve == GX_CURVE_EXP2 || curve == GX_CURVE_REVERSE_EXP2;
    FOR_EACH_LANE(i, count) {
        const int32_t g = reverse ? DENSITY_ONE - density[i] : density[i];
        const int32_t transmittance =
            compute_exp_decay(g * (square ? g : DENSITY_ONE) >> DENSITY_BITS);
        density[i] = reverse ? transmittance : DENSITY_ONE - transmittance;
    }
}

static void round_weights(struct gx_batch *restrict batch)
{
    const int lost_bits = DENSITY_BITS - 8;
    FOR_EACH_LANE(i, batch->count)
        batch->fog_weight[i] =
            (int16_t)((batch->fog_density[i] + (1 << (lost_bits - 1))) >> lost_bits);
}

/* fogged = (color x (256 - weight) + fog_color x weight) >> 8 */
static void mix_fog_color(int16_t *restrict fogged, const int16_t *restrict color,
                          const int16_t *restrict weight, int16_t fog_color, int32_t count)
{
    FOR_EACH_LANE(i, count) {
        const int16_t source = color[i] & 255;
        fogged[i] = (int16_t)((uint16_t)(source * 256 + (fog_color - source) * weight[i]) >> 8);
    }
}

void STAGE(gx_apply_fog)(struct gx_batch *batch)
{
    const struct gx_fog *fog = &batch->state->fog;
    if (fog->orthographic)
        compute_orthographic_term(batch);
    else
        compute_perspective_term(batch, fog->b, fog->z_shift);
    if (fog->range.enable)
        adjust_for_range(batch, fog);
    compute_density(batch, fog);
    if (fog->curve >= GX_CURVE_EXP)
        apply_curve(batch->fog_density, fog->curve, batch->count);
    round_weights(batch);

    for (uint32_t c = GX_R; c < GX_A; c++) {
        mix_fog_color(batch->fogged[c], batch->color[c], batch->fog_weight,
                      (int16_t)gx_get_component(fog->color, c), batch->count);
        GX_VARY(batch->state, color,
                STAGE(gx_vary_color)(batch->state, batch->fogged[c], batch->count));
        batch->color[c] = batch->fogged[c];
    }
    GX_OBSERVE(batch, gx_observe_fog(batch));
}
