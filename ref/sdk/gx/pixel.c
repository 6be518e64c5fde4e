/* Fog and the pixel engine. */
#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define FOG_RANGE_ENTRIES 10

/* The SDK's constants, which the register values depend on. FOG_B_ONE is 2^23 + 30, and the other
 * is sqrt(3) to six digits. tests/data/sdk/sdk-fog.vec has recorded values. */
#define FOG_B_ONE 8388638
#define ORTHOGRAPHIC_FOG_SCALE 0x3fddb3d0U /* 1.73205 */

struct fog_terms {
    f32 a, c;
    uint32_t b, shift;
};

/* The exponent n, nearest to 0, for which b / 2^n is in 0.5..1. It is 0 unless b is positive and
 * finite. */
static int32_t get_fog_exponent(f32 b)
{
    if (!f32_is_finite(b) || !f32_less(F32_ZERO, b))
        return 0;
    const f32 largest_below = b - 1;
    return f32_exponent(f32_less(F32_HALF, b) ? largest_below : b) - f32_exponent(F32_HALF);
}

/* Rule:     fog = (eye distance - start) / (end - start) = A / (B - z) - C for the screen depth z
 *           in 0..1, with A = far near / ((far - near) (end - start)), B = far / (far - near) and
 *           C = start / (end - start). The registers hold B / 2^n, shift = n + 1 and A / 2^shift.
 * Evidence: documented. */
static struct fog_terms compute_perspective_fog(f32 start, f32 end, f32 near_z, f32 far_z)
{
    const f32 depth = sub(far_z, near_z);
    const f32 span = sub(end, start);
    const bool degenerate = f32_is_zero(depth) || f32_is_zero(span);
    const f32 a = degenerate ? F32_ZERO : divide(mul(far_z, near_z), mul(depth, span));
    const f32 b = degenerate ? F32_HALF : divide(far_z, depth);
    const int32_t n = get_fog_exponent(b);
    const f32 scale = f32_from_fixed(1, n);
    return (struct fog_terms){
        .a = mul(mul(a, scale), F32_HALF),
        .c = degenerate ? F32_ZERO : divide(start, span),
        .b = (uint32_t)f32_to_int(mul(f32_from_int(FOG_B_ONE), mul(b, scale))),
        .shift = (uint32_t)(n + 1),
    };
}

static struct fog_terms compute_orthographic_fog(f32 start, f32 end, f32 near_z, f32 far_z)
{
    const f32 depth = sub(far_z, near_z);
    const f32 span = sub(end, start);
    if (f32_is_zero(depth) || f32_is_zero(span))
        return (struct fog_terms){0};
    const f32 rate = divide(F32_ONE, span);
    return (struct fog_terms){mul(rate, depth), mul(rate, sub(start, near_z))};
}

void sdk_GXSetFog(struct sdk *sdk, uint32_t type, f32 start, f32 end, f32 near_z, f32 far_z,
                  uint32_t color)
{
    sdk_check(sdk, !f32_less(far_z, F32_ZERO) && !f32_less(far_z, near_z), "far_z must be %s",
              "neither negative nor less than near_z");
    const bool orthographic = bit(type, 3);
    const struct fog_terms terms =
        (orthographic ? compute_orthographic_fog : compute_perspective_fog)(start, end, near_z,
                                                                            far_z);
    const struct gx_fog_mode mode = {terms.c >> GX_FOG_FLOAT_SHIFT, orthographic, type % 8};
    sdk_send_bp(sdk, GX_BP_FOG_A,
                gx_fog_a_encode((struct gx_fog_a){terms.a >> GX_FOG_FLOAT_SHIFT}));
    sdk_send_bp(sdk, GX_BP_FOG_B, gx_depth_value_encode((struct gx_depth_value){terms.b}));
    sdk_send_bp(sdk, GX_BP_FOG_SHIFT, gx_fog_shift_encode((struct gx_fog_shift){terms.shift}));
    sdk_send_bp(sdk, GX_BP_FOG_MODE, gx_fog_mode_encode(mode));
    sdk_GXSetFogColor(sdk, color);
    if (orthographic)
        sdk->shadow.pending |= SDK_PENDING_FOG_WARNING;
}

void sdk_GXSetFogColor(struct sdk *sdk, uint32_t color)
{
    const struct gx_xf_color c = gx_xf_color_decode(color);
    sdk_send_bp(sdk, GX_BP_FOG_COLOR,
                gx_fog_color_encode((struct gx_fog_color){c.red, c.green, c.blue}));
}

/* Entry i is 256 x range / depth, at 32 (i + 1) pixels from the center. */
void sdk_GXInitFogAdjTable(uint32_t *table, uint32_t width, const f32 *projection)
{
    const f32 slope =
        divide(F32_ONE, f32_is_zero(projection[15]) ? projection[0] : ORTHOGRAPHIC_FOG_SCALE);
    const f32 per_pixel = divide(F32_TWO, f32_from_int((int32_t)width));
    for (int32_t i = 0; i < FOG_RANGE_ENTRIES; i++) {
        const f32 u = mul(mul(f32_from_int(32 * (i + 1)), per_pixel), slope);
        table[i] = (uint32_t)f32_to_fixed(f32_sqrt(add(F32_ONE, mul(u, u))), 8) % 4096;
    }
}

void sdk_GXSetFogRangeAdj(struct sdk *sdk, bool enable, uint32_t center, const uint32_t *table)
{
    if (enable && sdk_require(sdk, table != NULL, "%s is NULL", "table"))
        for (uint32_t i = 0; i < FOG_RANGE_ENTRIES; i += 2)
            sdk_send_bp(
                sdk, GX_BP_FOG_RANGE_TABLE + i / 2,
                gx_fog_range_pair_encode((struct gx_fog_range_pair){table[i], table[i + 1]}));
    sdk_send_bp(sdk, GX_BP_FOG_RANGE,
                gx_fog_range_encode((struct gx_fog_range){center + GX_SCREEN_BIAS, enable}));
}

void sdk_GXSetAlphaCompare(struct sdk *sdk, uint32_t func_0, uint32_t reference_0, uint32_t op,
                           uint32_t func_1, uint32_t reference_1)
{
    const struct gx_alpha_test test = {reference_0, reference_1, func_0, func_1, op};
    sdk_send_bp(sdk, GX_BP_ALPHA_TEST, gx_alpha_test_encode(test));
}

void sdk_GXSetZTexture(struct sdk *sdk, uint32_t op, uint32_t format, uint32_t bias)
{
    sdk_check(sdk, format == SDK_TF_Z8 || format == SDK_TF_Z16 || format == SDK_TF_Z24X8,
              "format 0x%x is not GX_TF_Z8, GX_TF_Z16 or GX_TF_Z24X8", format);
    const enum gx_ztex_width width = format == SDK_TF_Z8    ? GX_ZTEX_8
                                     : format == SDK_TF_Z16 ? GX_ZTEX_16
                                                            : GX_ZTEX_24;
    sdk_send_bp(sdk, GX_BP_ZTEX_BIAS, gx_depth_value_encode((struct gx_depth_value){bias}));
    sdk_send_bp(sdk, GX_BP_ZTEX_MODE, gx_ztex_mode_encode((struct gx_ztex_mode){width, op}));
}

void sdk_GXSetZMode(struct sdk *sdk, bool test, uint32_t func, bool update)
{
    sdk->shadow.zmode = (struct gx_zmode){test, func, update};
    sdk_send_bp(sdk, GX_BP_ZMODE, gx_zmode_encode(sdk->shadow.zmode));
}

void sdk_GXSetZCompLoc(struct sdk *sdk, bool early)
{
    sdk->shadow.pe_control.early_depth = early;
    sdk_GXPixModeSync(sdk);
}

static void send_blend(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_BLEND, gx_blend_encode(sdk->shadow.blend));
}

void sdk_GXSetBlendMode(struct sdk *sdk, uint32_t mode, uint32_t source, uint32_t stored,
                        uint32_t op)
{
    struct gx_blend *blend = &sdk->shadow.blend;
    blend->blend = mode == SDK_BM_BLEND || mode == SDK_BM_SUBTRACT;
    blend->subtract = mode == SDK_BM_SUBTRACT;
    blend->logic = mode == SDK_BM_LOGIC;
    blend->source_factor = source;
    blend->stored_factor = stored;
    blend->logic_op = op;
    send_blend(sdk);
}

void sdk_GXSetColorUpdate(struct sdk *sdk, bool enable)
{
    sdk->shadow.blend.color_update = enable;
    send_blend(sdk);
}

void sdk_GXSetAlphaUpdate(struct sdk *sdk, bool enable)
{
    sdk->shadow.blend.alpha_update = enable;
    send_blend(sdk);
}

void sdk_GXSetDither(struct sdk *sdk, bool enable)
{
    sdk->shadow.blend.dither = enable;
    send_blend(sdk);
}

static void send_constant_alpha(struct sdk *sdk)
{
    sdk_send_bp(sdk, GX_BP_CONSTANT_ALPHA, gx_constant_alpha_encode(sdk->shadow.constant_alpha));
}

void sdk_GXSetDstAlpha(struct sdk *sdk, bool enable, uint32_t alpha)
{
    sdk->shadow.constant_alpha.enable = enable;
    sdk->shadow.constant_alpha.alpha = alpha;
    send_constant_alpha(sdk);
}

/* Y8, U8 and V8 are one format of the EFB, with the plane in another register. */
void sdk_GXSetPixelFmt(struct sdk *sdk, uint32_t format, uint32_t depth_format)
{
    struct sdk_shadow *shadow = &sdk->shadow;
    const uint32_t previous_control = gx_pe_control_encode(shadow->pe_control);
    shadow->pe_control.depth_format = depth_format;
    shadow->pe_control.format =
        format >= SDK_PF_YUV420 ? GX_EFB_YUV420 : min_u32(format, GX_EFB_Y8);
    if (gx_pe_control_encode(shadow->pe_control) != previous_control) {
        sdk_GXPixModeSync(sdk);
        shadow->gen_mode.multisample = format == SDK_PF_RGB565_Z16;
        shadow->pending |= SDK_PENDING_GEN_MODE;
    }
    if (shadow->pe_control.format == GX_EFB_Y8) {
        shadow->constant_alpha.yuv_plane = format - SDK_PF_Y8;
        send_constant_alpha(sdk);
    }
}

/* The first argument goes to bit 1. Which field each bit masks is unverified. */
void sdk_GXSetFieldMask(struct sdk *sdk, bool odd, bool even)
{
    sdk_send_bp(sdk, GX_BP_FIELD_MASK, gx_field_mask_encode((struct gx_field_mask){even, odd}));
}

void sdk_GXSetFieldMode(struct sdk *sdk, bool field, bool half_aspect)
{
    sdk->shadow.line_point.half_aspect = half_aspect;
    sdk_send_bp(sdk, GX_BP_LINE_POINT, gx_line_point_encode(sdk->shadow.line_point));
    sdk_send_barrier(sdk);
    sdk_send_bp(sdk, GX_BP_FIELD_MODE, gx_field_mode_encode((struct gx_field_mode){field}));
    sdk_send_barrier(sdk);
}

void sdk_GXClearBoundingBox(struct sdk *sdk)
{
    const uint32_t empty_box =
        gx_bounding_encode((struct gx_bounding){.low = UINT32_MAX, .high = 0});
    sdk_send_bp(sdk, GX_BP_BOUNDING_X, empty_box);
    sdk_send_bp(sdk, GX_BP_BOUNDING_Y, empty_box);
}
