/* The rasterizer, fog and the pixel engine. */
#include "oracle/convert/gx/describe.h"

#define FOG_RANGE_PAIRS 5
#define FOG_B_ONE 8388638

static void describe_scissor(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_scissor first = gx_scissor_decode(bp[GX_BP_SCISSOR_TOP_LEFT]);
    const struct gx_scissor last = gx_scissor_decode(bp[GX_BP_SCISSOR_BOTTOM_RIGHT]);
    const struct gx_scissor_offset offset = gx_scissor_offset_decode(bp[GX_BP_SCISSOR_OFFSET]);

    SCRIPT_SET(describer->script, 0, "GXSetScissorBoxOffset(%2d);",
               (2 * offset.half_x + describer->origin.x) % 1024 - GX_SCREEN_BIAS,
               (2 * offset.half_y + describer->origin.y) % 1024 - GX_SCREEN_BIAS);
    if (describer->is_initial)
        return;
    if (min_u32(first.x, first.y) >= GX_SCREEN_BIAS && last.x + 1 >= first.x &&
        last.y + 1 >= first.y)
        SCRIPT_SET(describer->script, 0, "GXSetScissor(%4R);", first.x - GX_SCREEN_BIAS,
                   first.y - GX_SCREEN_BIAS, last.x + 1 - first.x, last.y + 1 - first.y);
    else
        SCRIPT_SET(describer->script, 0, "GXSetScissor|bp(0x20, %x); bp(0x21, %x); // scissor",
                   bp[GX_BP_SCISSOR_TOP_LEFT], bp[GX_BP_SCISSOR_BOTTOM_RIGHT]);
}

void gx_describe_rasterizer(struct gx_describer *describer, enum gx_primitive primitive)
{
    static const uint32_t cull_modes[] = {SDK_CULL_NONE, SDK_CULL_BACK, SDK_CULL_FRONT,
                                          SDK_CULL_ALL};
    struct script *script = describer->script;
    const uint32_t *bp = describer->file->bp;
    const struct gx_gen_mode mode = gx_gen_mode_decode(bp[GX_BP_GEN_MODE]);
    const struct gx_line_point sizes = gx_line_point_decode(bp[GX_BP_LINE_POINT]);
    const struct gx_field_mask fields = gx_field_mask_decode(bp[GX_BP_FIELD_MASK]);

    describe_scissor(describer);
    SCRIPT_SET(script, 0, "GXSetCullMode(%{GXCullMode});", cull_modes[mode.cull]);
    SCRIPT_SET(script, 0, "GXSetCoPlanar(%{GXBool});", mode.z_freeze);
    SCRIPT_SET(script, 0, "GXSetFieldMask(%2{GXBool});", fields.even, fields.odd);
    SCRIPT_SET(script, 0, "GXSetFieldMode(%2{GXBool});",
               gx_field_mode_decode(bp[GX_BP_FIELD_MODE]).adjust_lod, sizes.half_aspect);
    if (describer->is_initial || primitive == GX_PRIMITIVE_LINES ||
        primitive == GX_PRIMITIVE_LINE_STRIP)
        SCRIPT_SET(script, 0, "GXSetLineWidth(%u, %{GXTexOffset});", sizes.line_width,
                   sizes.line_offset);
    if (describer->is_initial || primitive == GX_PRIMITIVE_POINTS)
        SCRIPT_SET(script, 0, "GXSetPointSize(%u, %{GXTexOffset});", sizes.point_size,
                   sizes.point_offset);
    if (mode.multisample)
        gx_describe_copy_filter(describer);
}

/* The middle of the values that truncate to a 20-bit fog constant. */
static f32 expand_fog_constant(uint32_t value)
{
    return value == 0 ? F32_ZERO : value << GX_FOG_FLOAT_SHIFT | 1U << (GX_FOG_FLOAT_SHIFT - 1);
}

/* Solves GXSetFog's formulas for start and end, given near_z and far_z, and sets the call if it
 * gives the registers. */
static bool try_fog_call(struct gx_describer *describer, f32 near_z, f32 far_z)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_fog_mode mode = gx_fog_mode_decode(bp[GX_BP_FOG_MODE]);
    const struct gx_fog_color color = gx_fog_color_decode(bp[GX_BP_FOG_COLOR]);
    const f32 a = expand_fog_constant(gx_fog_a_decode(bp[GX_BP_FOG_A]).a);
    const f32 scale = f32_from_fixed(1, (int32_t)gx_fog_shift_decode(bp[GX_BP_FOG_SHIFT]).shift);
    const f32 depth = f32_sub(far_z, near_z);
    const f32 span = f32_div(
        mode.orthographic ? depth : f32_mul(f32_div(f32_mul(far_z, near_z), depth), scale), a);
    const f32 start = f32_mul(expand_fog_constant(mode.c), span);
    const uint32_t arguments[] = {
        mode.curve + 8U * mode.orthographic,
        start,
        f32_add(start, span),
        near_z,
        far_z,
        gx_xf_color_encode((struct gx_xf_color){color.r, color.g, color.b, UINT8_MAX}),
    };

    if (!gx_call_gives_registers(describer, "GXSetFog", arguments, COUNT_OF(arguments)))
        return false;
    script_set_state(describer->script, 0, "GXSetFog(%{GXFogType}, %4f, %c);", arguments,
                     COUNT_OF(arguments));
    return true;
}

/* The registers give only B = far / (far - near), so near_z is taken from the projection. */
static bool try_perspective_fog_call(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const f32 *p = &describer->xf->registers[GX_XF_PROJECTION - GX_XF_REGISTERS];
    const f32 near_z = f32_abs(f32_div(p[5], f32_sub(F32_ONE, p[4])));
    const int64_t b = 2 * (int64_t)gx_depth_value_decode(bp[GX_BP_FOG_B]).z + 1;
    const uint32_t shift = gx_fog_shift_decode(bp[GX_BP_FOG_SHIFT]).shift;
    const int64_t excess = (b << min_u32(shift, 4)) - 4 * FOG_B_ONE; /* (B - 1) x 4 x FOG_B_ONE */
    const f32 ratio = f32_div(f32_from_int(4 * FOG_B_ONE), f32_from_int((int32_t)excess));

    return try_fog_call(describer, near_z, f32_abs(f32_div(p[5], p[4]))) ||
           try_fog_call(describer, near_z, f32_mul(near_z, f32_add(ratio, F32_ONE)));
}

static void describe_fog_range(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_fog_range range = gx_fog_range_decode(bp[GX_BP_FOG_RANGE]);
    uint32_t arguments[1 + 2 * FOG_RANGE_PAIRS] = {(range.center - GX_SCREEN_BIAS) % 1024};

    if (!range.enable) {
        SCRIPT_SET(describer->script, 0, "GXSetFogRangeAdj(GX_FALSE, %u, NULL);", 0);
        return;
    }
    for (uint32_t i = 0; i < FOG_RANGE_PAIRS; i++) {
        const struct gx_fog_range_pair pair =
            gx_fog_range_pair_decode(bp[GX_BP_FOG_RANGE_TABLE + i]);
        arguments[1 + 2 * i] = pair.even;
        arguments[2 + 2 * i] = pair.odd;
    }
    script_set_state(describer->script, 0,
                     "GXSetFogRangeAdj(GX_TRUE, %u, &(GXFogAdjTable){{%10u}});", arguments,
                     COUNT_OF(arguments));
}

static void describe_fog(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const struct gx_fog_mode mode = gx_fog_mode_decode(bp[GX_BP_FOG_MODE]);

    if (describer->is_initial || mode.curve != GX_CURVE_OFF)
        describe_fog_range(describer);
    if (mode.curve == GX_CURVE_OFF)
        SCRIPT_SET(describer->script, 0, "GXSetFog(GX_FOG_NONE, 0, 1, 0.1f, 1, %c);", 0);
    else if (!(mode.orthographic ? try_fog_call(describer, F32_ZERO, F32_ONE)
                                 : try_perspective_fog_call(describer)))
        script_set_state(describer->script, 0,
                         "GXSetFog|bp(0xee, %x); bp(0xef, %x); bp(0xf0, %x); bp(0xf1, %x); "
                         "bp(0xf2, %x); // fog",
                         &bp[GX_BP_FOG_A], 5);
}

void gx_describe_pixel_format(struct gx_describer *describer)
{
    const uint32_t *bp = describer->file->bp;
    const uint32_t plane = gx_constant_alpha_decode(bp[GX_BP_CONSTANT_ALPHA]).yuv_plane;
    const enum gx_efb_format format = describer->color_format;

    SCRIPT_SET(describer->script, 0, "GXSetPixelFmt(%{GXPixelFmt}, %{GXZFmt16});",
               format == GX_EFB_Y8       ? SDK_PF_Y8 + plane
               : format >= GX_EFB_YUV420 ? SDK_PF_YUV420
                                         : format,
               gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).depth_format);
}

void gx_describe_write_masks(struct gx_describer *describer)
{
    const struct gx_blend blend = gx_blend_decode(describer->file->bp[GX_BP_BLEND]);
    const struct gx_zmode z = gx_zmode_decode(describer->file->bp[GX_BP_ZMODE]);

    SCRIPT_SET(describer->script, 0, "GXSetColorUpdate(%{GXBool});", blend.color_update);
    SCRIPT_SET(describer->script, 0, "GXSetAlphaUpdate(%{GXBool});", blend.alpha_update);
    SCRIPT_SET(describer->script, 0, "GXSetZMode(%{GXBool}, %{GXCompare}, %{GXBool});", z.test,
               z.func, z.update);
}

/* Arguments that the mode ignores get GXInit's values. */
static void describe_blend(struct gx_describer *describer)
{
    const struct gx_blend blend = gx_blend_decode(describer->file->bp[GX_BP_BLEND]);
    const uint32_t mode = blend.blend   ? (blend.subtract ? SDK_BM_SUBTRACT : SDK_BM_BLEND)
                          : blend.logic ? SDK_BM_LOGIC
                                        : SDK_BM_NONE;

    SCRIPT_SET(describer->script, 0,
               "GXSetBlendMode(%{GXBlendMode}, %{GX_BL_DST|GX_BL_INVDST|GXBlendFactor}, "
               "%{GXBlendFactor}, %{GXLogicOp});",
               mode, mode == SDK_BM_BLEND ? blend.source_factor : SDK_BL_SRCALPHA,
               mode == SDK_BM_BLEND ? blend.stored_factor : SDK_BL_INVSRCALPHA,
               mode == SDK_BM_LOGIC ? blend.logic_op : SDK_LO_CLEAR);
    if (describer->is_initial || describer->color_format != GX_EFB_RGB8)
        SCRIPT_SET(describer->script, 0, "GXSetDither(%{GXBool});", blend.dither);
}

void gx_describe_pixel_engine(struct gx_describer *describer)
{
    static const uint32_t depth_formats[] = {SDK_TF_Z8, SDK_TF_Z16, SDK_TF_Z24X8, SDK_TF_Z24X8};
    struct script *script = describer->script;
    const uint32_t *bp = describer->file->bp;
    const struct gx_alpha_test test = gx_alpha_test_decode(bp[GX_BP_ALPHA_TEST]);
    const struct gx_ztex_mode ztex = gx_ztex_mode_decode(bp[GX_BP_ZTEX_MODE]);
    const struct gx_constant_alpha alpha = gx_constant_alpha_decode(bp[GX_BP_CONSTANT_ALPHA]);
    const bool has_ztex = ztex.op != GX_ZTEX_OFF;

    describe_fog(describer);
    SCRIPT_SET(script, 0, "GXSetAlphaCompare(%{GXCompare}, %u, %{GXAlphaOp}, %{GXCompare}, %u);",
               test.func_0, test.reference_0, test.logic, test.func_1, test.reference_1);
    SCRIPT_SET(script, 0, "GXSetZTexture(%{GXZTexOp}, %{GXTexFmt}, %x);", ztex.op,
               depth_formats[has_ztex ? ztex.width : GX_ZTEX_8],
               has_ztex ? gx_depth_value_decode(bp[GX_BP_ZTEX_BIAS]).z : 0);
    SCRIPT_SET(script, 0, "GXSetZCompLoc(%{GXBool});",
               gx_pe_control_decode(bp[GX_BP_PE_CONTROL]).early_depth);
    SCRIPT_SET(script, 0, "GXSetDstAlpha(%{GXBool}, %u);", alpha.enable,
               alpha.enable ? alpha.alpha : 0);
    gx_describe_pixel_format(describer);
    describe_blend(describer);
    gx_describe_write_masks(describer);
}
