/* Decodes the fog state, converting the floating-point constants A and C to fixed point. */
#include "base/softfloat.h"
#include "gx/pixel/decode.h"
#include "gx/pixel/deviations.h"

#define MAX_FRACTION_BITS 20
#define C_BITS 29 /* so that e - C fits 32 bits */

static void decode_range(const uint32_t *bp, struct gx_fog *fog)
{
    fog->range = gx_fog_range_decode(bp[GX_BP_FOG_RANGE]);
    fog->range_factor[0] = 256;
    for (uint32_t n = 0; fog->range.enable && n < GX_FOG_RANGE_STEPS / 2; n++) {
        const struct gx_fog_range_pair pair =
            gx_fog_range_pair_decode(bp[GX_BP_FOG_RANGE_TABLE + n]);
        fog->range_factor[2 * n + 1] = (uint16_t)pair.even;
        fog->range_factor[2 * n + 2] = (uint16_t)pair.odd;
    }
}

void gx_decode_fog(struct env *env, const uint32_t *bp, struct gx_fog *fog)
{
    const struct gx_fog_mode mode = gx_fog_mode_decode(bp[GX_BP_FOG_MODE]);
    const struct gx_fog_color color = gx_fog_color_decode(bp[GX_BP_FOG_COLOR]);
    fog->curve = gx_deviate_fog_curve(env, mode.curve);
    if (fog->curve == GX_CURVE_OFF)
        return;

    fog->orthographic = mode.orthographic;
    fog->color = gx_rgba(color.r, color.g, color.b, 0);
    fog->b = (int32_t)gx_depth_value_decode(bp[GX_BP_FOG_B]).z;
    fog->z_shift = (int32_t)gx_fog_shift_decode(bp[GX_BP_FOG_SHIFT]).shift;
    decode_range(bp, fog);
    gx_deviate_fog_range(env, bp, fog);

    f32 a = fog->a = gx_fog_a_decode(bp[GX_BP_FOG_A]).a << GX_FOG_FLOAT_SHIFT;
    f32 c = fog->c = mode.c << GX_FOG_FLOAT_SHIFT;

    /* Rule:     if A and C are both infinite or NaN, fog is full if both signs are positive, and
     *           otherwise 0.
     * Evidence: console (reported to Dolphin). */
    if (!f32_is_finite(a) && !f32_is_finite(c)) {
        c = ((a | c) & F32_SIGN) == 0 ? f32_negate(F32_ONE) : F32_ONE;
        a = F32_ZERO;
    }
    fog->fraction_bits = clamp_i32(C_BITS - (f32_exponent(c) - 126), 0, MAX_FRACTION_BITS);
    fog->fixed_c = clamp_i32(f32_to_fixed(c, fog->fraction_bits), -(1 << C_BITS), 1 << C_BITS);
    fog->a_magnitude = f32_is_zero(a) ? 0 : f32_significand(a) << 8;
    fog->a_exponent = f32_exponent(a) - 127 - 31 + fog->fraction_bits;
    fog->a_sign = (a & F32_SIGN) != 0 ? -1 : 0;
}
