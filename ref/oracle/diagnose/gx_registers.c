/* The SDK's names for the fields of the GX registers. */
#include "oracle/diagnose/gx_registers.h"

#include "gx/state/bp.h"
#include "gx/state/xf.h"
#include "oracle/diagnose/parameters.h"

#define FIELDS(list) FIELD_LIST(list(DESCRIBE_FIELD))
#define ONE_FIELD(name, high, low, names) FIELD_LIST({name, high, low, names}, )
#define BOOLEAN "GX_", "FALSE TRUE"

#define FORMAT(attribute, type_names, count_names)                                                 \
    {                                                                                              \
        "GXSetVtxAttrFmt", FIELDS(GX_VISITED_FORMAT_FIELDS),                                       \
            TERM_LIST({"type", "GXSetVtxAttrFmt's " attribute " type", "GX_", type_names},         \
                      {"count", "GXSetVtxAttrFmt's " attribute " count", "GX_", count_names},      \
                      {"frac", "GXSetVtxAttrFmt's " attribute " frac"})                            \
    }

#define CHANNEL_TERMS(call)                                                                        \
    TERM_LIST({"material_from_vertex", call " mat_src", "GX_SRC_", "REG VTX"},                     \
              {"ambient_from_vertex", call " amb_src", "GX_SRC_", "REG VTX"},                      \
              {"lit", call " lighting enable", BOOLEAN},                                           \
              {"lights_low", call " light_mask (GX_LIGHT0 to GX_LIGHT3)"},                         \
              {"lights_high", call " light_mask (GX_LIGHT4 to GX_LIGHT7)"},                        \
              {"diffuse", call " diff_fn", "GX_DF_"}, {"attenuation", call " attn_fn", "GX_AF_"})

/* clang-format off */
#define OPERATION_TERMS(call)                                                                      \
    {"bias", call "'s bias", "GX_TB_", "ZERO ADDHALF SUBHALF"},                                    \
    {"subtract", call "'s op", "GX_TEV_", "ADD SUB"},                                              \
    {"clamp", call "'s clamp", BOOLEAN},                                                           \
    {"scale", call "'s scale", "GX_CS_"},                                                          \
    {"destination", call "'s out_reg", "GX_TEV"}

#define COMPARE_NAMES "R8_GT R8_EQ GR16_GT GR16_EQ BGR24_GT BGR24_EQ "

/* Bits 6:3 of a copy: 2 x format_low + format_high. */
#define COPY_FORMAT(names)                                                                         \
    {"GXSetTexCopyDst", ONE_FIELD("format", 6, 3, names),                                          \
     TERM_LIST({"format", "GXCopyTex's GXSetTexCopyDst format", "GX_"})}

static const struct register_description descriptions[GX_VISITED_REGISTER_COUNT + 1] = {
    [VISIT_PRIMITIVE] = {"GXBegin", FIELDS(GX_DRAW_OPCODE_FIELDS), TERM_LIST(
        {"primitive", "GXBegin's primitive", "GX_"})},
    [VISIT_POSITION_FORMAT] = FORMAT("GX_VA_POS", GX_NUMBER_TYPE_NAMES, "POS_XY POS_XYZ"),
    [VISIT_NORMAL_FORMAT] = FORMAT("GX_VA_NRM", GX_NUMBER_TYPE_NAMES, "NRM_XYZ NRM_NBT"),
    [VISIT_COLOR_FORMAT] = FORMAT("GX_VA_CLRn", GX_COLOR_TYPE_NAMES, "CLR_RGB CLR_RGBA"),
    [VISIT_TEXCOORD_FORMAT] = FORMAT("GX_VA_TEXn", GX_NUMBER_TYPE_NAMES, "TEX_S TEX_ST"),
    [VISIT_DRAW_RELATIONS] = {"GXSetVtxDesc", FIELDS(GX_DRAW_RELATIONS_FIELDS), TERM_LIST(
        {"input_*", "GXSetVtxDesc's type", "GX_", GX_INPUT_MODE_NAMES},
        {"position_matrix", "GXSetVtxDesc's attribute"},
        {"texture_matrix", "GXSetVtxDesc's attribute"},
        {"viewport_origin", "GXSetViewport's left or top"},
        {"depth_range", "GXSetViewport's nearz to farz"},
        {"channels", "GXSetNumChans"},
        {"texgens", "GXSetNumTexGens"},
        {"vertex_format", "GXBegin's vertex format", "GX_VTXFMT", "0 1 2 3 4 5 6 7"}),
        .kind = REGISTER_RELATION},
    [VISIT_MATRIX_ROWS] = {"GXSetCurrentMtx", FIELDS(GX_VISITED_ROWS_FIELDS), TERM_LIST(
        {"position", "GXSetCurrentMtx"},
        {"texture", "GXSetTexCoordGen's texture matrix (GX_TEXMTXn)"})},
    [VISIT_PROJECTION] = {"GXSetProjection", FIELDS(GX_PROJECTION_TYPE_FIELDS), TERM_LIST(
        {"orthographic", "GXSetProjection's type", "GX_"})},
    [VISIT_CLIP_MODE] = {"GXSetClipMode", FIELDS(GX_CLIP_DISABLE_FIELDS), TERM_LIST(
        {"no_clipping", "GXSetClipMode", "GX_CLIP_", "ENABLE DISABLE"})},
    [VISIT_COLOR_CHANNEL] = {"GXSetChanCtrl", FIELDS(GX_CHANNEL_CONTROL_FIELDS),
        CHANNEL_TERMS("GXSetChanCtrl's color"), "GX_COLOR0"},
    [VISIT_ALPHA_CHANNEL] = {"GXSetChanCtrl", FIELDS(GX_CHANNEL_CONTROL_FIELDS),
        CHANNEL_TERMS("GXSetChanCtrl's alpha"), "the color channel"},
    [VISIT_TEXGEN] = {"GXSetTexCoordGen", FIELDS(GX_TEXGEN_FIELDS), TERM_LIST(
        {"stq", "GXSetTexCoordGen's func", "GX_TG_"},
        {"type", "GXSetTexCoordGen's func", "GX_TG_",
         "MTX2x4/3x4 BUMPn SRTG/GX_TG_COLOR0 SRTG/GX_TG_COLOR1"},
        {"source_row", "GXSetTexCoordGen's source", "GX_TG_"},
        {"bump_source", "GXSetTexCoordGen's bump source", "GX_TG_TEXCOORD", "0 1 2 3 4 5 6"},
        {"bump_light", "GXSetTexCoordGen's func", "GX_TG_BUMP", "0 1 2 3 4 5 6 7"}),
        "GX_TEXCOORD0"},
    [VISIT_POST_TEXGEN] = {"GXSetTexCoordGen2", FIELDS(GX_POST_TEXGEN_FIELDS), TERM_LIST(
        {"row", "GXSetTexCoordGen2's post matrix (GX_PTTEXMTXn)"},
        {"normalize", "GXSetTexCoordGen2's normalize", BOOLEAN})},
    [VISIT_GEN_MODE] = {"GEN_MODE", FIELDS(GX_GEN_MODE_FIELDS), TERM_LIST(
        {"last_stage", "GXSetNumTevStages", NULL, "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"},
        {"cull", "GXSetCullMode", "GX_CULL_", "NONE BACK FRONT ALL"},
        {"indirect_stages", "GXSetNumIndStages"},
        {"z_freeze", "GXSetCoPlanar", BOOLEAN})},
    [VISIT_SCISSOR] = {"GXSetScissor", FIELDS(GX_VISITED_SCISSOR_FIELDS), TERM_LIST(
        {"cuts_viewport", "GXSetScissor"},
        {"has_offset", "GXSetScissorBoxOffset"})},
    [VISIT_LINE_POINT] = {"GXSetFieldMode", FIELDS(GX_LINE_POINT_FIELDS), TERM_LIST(
        {"line_width", "GXSetLineWidth's width"},
        {"point_size", "GXSetPointSize's size"},
        {"line_offset", "GXSetLineWidth's tex_offsets", "GX_TO_"},
        {"point_offset", "GXSetPointSize's tex_offsets", "GX_TO_"})},
    [VISIT_COORD_SCALE] = {"GXEnableTexOffsets", FIELDS(GX_COORD_SCALE_FIELDS), TERM_LIST(
        {"scale_minus_1", "the texcoord scale (GXSetTexCoordScaleManually, or the texture's size)"},
        {"range_bias", "GXSetTexCoordBias", BOOLEAN},
        {"cylindrical", "GXSetTexCoordCylWrap", BOOLEAN})},
    [VISIT_TEX_MODE] = {"GXInitTexObj", FIELD_LIST(GX_TEX_MODE_FIELDS(DESCRIBE_FIELD)
                                                   {"min_filter", 7, 5, NULL},), TERM_LIST(
        {"wrap_?", "GXInitTexObj's wrap mode", "GX_"},
        {"magnify_linear", "GXInitTexObjLOD's mag_filt", "GX_", "NEAR LINEAR"},
        {"min_filter", "GXInitTexObjLOD's min_filt", "GX_",
         "NEAR NEAR_MIP_NEAR NEAR_MIP_LIN - LINEAR LIN_MIP_NEAR LIN_MIP_LIN"},
        {"mip", "GXInitTexObjLOD's min_filt", "GX_", "NEAR/LINEAR *_MIP_NEAR *_MIP_LIN"},
        {"minify_linear", "GXInitTexObjLOD's min_filt", "GX_", "NEAR* LIN*"},
        {"diagonal_lod", "GXInitTexObjLOD's do_edge_lod", "GX_", "TRUE FALSE"},
        {"lod_bias", "GXInitTexObjLOD's lod_bias"},
        {"anisotropy", "GXInitTexObjLOD's max_aniso", "GX_ANISO_"},
        {"bias_clamp", "GXInitTexObjLOD's bias_clamp", BOOLEAN}),
        "GX_TEXMAP0"},
    [VISIT_TEX_LOD] = {"GXInitTexObjLOD", FIELDS(GX_TEX_LOD_FIELDS), TERM_LIST(
        {"min", "GXInitTexObjLOD's min_lod"},
        {"max", "GXInitTexObjLOD's max_lod"})},
    [VISIT_TEX_IMAGE] = {"GXInitTexObj", FIELDS(GX_TEX_IMAGE_FIELDS), TERM_LIST(
        {"format", "GXInitTexObj's format", "GX_TF_"})},
    [VISIT_TEX_TLUT] = {"GXInitTlutObj", FIELDS(GX_TEX_TLUT_FIELDS), TERM_LIST(
        {"base", "GXInitTexObjCI's tlut_name"},
        {"format", "GXInitTlutObj's format", "GX_TL_"})},
    [VISIT_TEXTURE_RELATIONS] = {"GXInitTexObj", FIELDS(GX_TEXTURE_RELATIONS_FIELDS), TERM_LIST(
        {"is_copy", "a texture written by"},
        {"is_preloaded", "a texture loaded by"},
        {"shape", "GXInitTexObj's width and height"}),
        .kind = REGISTER_RELATION},
    [VISIT_IND_COMMAND] = {"GXSetTevIndirect", FIELDS(GX_IND_COMMAND_FIELDS), TERM_LIST(
        {"stage", "GXSetTevIndirect's ind_stage", "GX_INDTEXSTAGE", "0 1 2 3"},
        {"format", "GXSetTevIndirect's format", "GX_ITF_", "8 5 4 3"},
        {"bias", "GXSetTevIndirect's bias_sel", "GX_ITB_"},
        {"bump_alpha", "GXSetTevIndirect's alpha_sel", "GX_ITBA_"},
        {"matrix", "GXSetTevIndirect's matrix_sel (GXSetIndTexMtx)", "GX_ITM_", "OFF 0 1 2"},
        {"kind", "GXSetTevIndirect's matrix_sel", "GX_ITM_", "n Sn Tn"},
        {"wrap_?", "GXSetTevIndirect's wrap", "GX_ITW_"},
        {"unmodified_lod", "GXSetTevIndirect's utc_lod", BOOLEAN},
        {"add_previous", "GXSetTevIndirect's add_prev", BOOLEAN})},
    [VISIT_IND_ORDER] = {"GXSetIndTexOrder", FIELDS(GX_IND_ORDER_FIELDS)},
    [VISIT_IND_SHIFT] = {"GXSetIndTexCoordScale", FIELDS(GX_IND_SHIFT_FIELDS), TERM_LIST(
        {"?", "GXSetIndTexCoordScale", "GX_ITS_", "1 2 4 8 16 32 64 128 256"})},
    [VISIT_TEV_ORDER] = {"GXSetTevOrder", FIELDS(GX_TEV_ORDER_FIELDS), TERM_LIST(
        {"map", "GXSetTevOrder's map", "GX_TEXMAP", "0 1 2 3 4 5 6 7"},
        {"coord", "GXSetTevOrder's coord", "GX_TEXCOORD", "0 1 2 3 4 5 6 7"},
        {"texture", "GXSetTevOrder's map", "GX_TEXMAP", "_NULL n"},
        {"raster", "GXSetTevOrder's color", "GX_",
         "COLOR0A0 COLOR1A1 - - - ALPHA_BUMP ALPHA_BUMPN COLOR_ZERO"})},
    [VISIT_TEV_COLOR] = {"GXSetTevColorIn", FIELDS(GX_TEV_COLOR_FIELDS), TERM_LIST(
        {"?", "GXSetTevColorIn's input", "GX_CC_"},
        OPERATION_TERMS("GXSetTevColorOp")),
        "GXSetTevAlphaOp"},
    [VISIT_TEV_ALPHA] = {"GXSetTevAlphaIn", FIELDS(GX_TEV_ALPHA_FIELDS), TERM_LIST(
        {"?", "GXSetTevAlphaIn's input", "GX_CA_"},
        {"raster_swap", "GXSetTevSwapMode's ras_sel", "GX_TEV_SWAP", "0 1 2 3"},
        {"texture_swap", "GXSetTevSwapMode's tex_sel", "GX_TEV_SWAP", "0 1 2 3"},
        OPERATION_TERMS("GXSetTevAlphaOp")),
        "GXSetTevColorOp"},
    [VISIT_COLOR_COMPARE] = {"GXSetTevColorOp", ONE_FIELD("op", 2, 0, NULL), TERM_LIST(
        {"op", "GXSetTevColorOp's op", "GX_TEV_COMP_", COMPARE_NAMES "RGB8_GT RGB8_EQ"})},
    [VISIT_ALPHA_COMPARE] = {"GXSetTevAlphaOp", ONE_FIELD("op", 2, 0, NULL), TERM_LIST(
        {"op", "GXSetTevAlphaOp's op", "GX_TEV_COMP_", COMPARE_NAMES "A8_GT A8_EQ"})},
    [VISIT_TEV_SELECT] = {"TEV_KSEL", FIELDS(GX_TEV_SELECT_FIELDS), TERM_LIST(
        {"swap_*", "GXSetTevSwapModeTable's channel", "GX_CH_"},
        {"swap_first", "GXSetTevSwapModeTable's red or blue", "GX_CH_"},
        {"swap_second", "GXSetTevSwapModeTable's green or alpha", "GX_CH_"},
        {"*_color", "GXSetTevKColorSel", "GX_TEV_KCSEL_"},
        {"*_alpha", "GXSetTevKAlphaSel", "GX_TEV_KASEL_"},
        {"even_color", "an even stage's GXSetTevKColorSel", "GX_TEV_KCSEL_"},
        {"odd_color", "an odd stage's GXSetTevKColorSel", "GX_TEV_KCSEL_"},
        {"even_alpha", "an even stage's GXSetTevKAlphaSel", "GX_TEV_KASEL_"},
        {"odd_alpha", "an odd stage's GXSetTevKAlphaSel", "GX_TEV_KASEL_"})},
    [VISIT_ALPHA_TEST] = {"GXSetAlphaCompare", FIELDS(GX_ALPHA_TEST_FIELDS), TERM_LIST(
        {"func_?", "GXSetAlphaCompare's comp", "GX_"},
        {"func_0", "GXSetAlphaCompare's comp0", "GX_"},
        {"func_1", "GXSetAlphaCompare's comp1", "GX_"},
        {"reference_0", "GXSetAlphaCompare's ref0"},
        {"reference_1", "GXSetAlphaCompare's ref1"},
        {"logic", "GXSetAlphaCompare's op", "GX_AOP_"})},
    [VISIT_ZTEX_MODE] = {"GXSetZTexture", FIELDS(GX_ZTEX_MODE_FIELDS), TERM_LIST(
        {"width", "GXSetZTexture's format", "GX_TF_", "Z8 Z16 Z24X8"},
        {"op", "GXSetZTexture's op", "GX_ZT_"})},
    [VISIT_ZTEX_BIAS] = {"GXSetZTexture", ONE_FIELD("bias", 23, 0, NULL)},
    [VISIT_FOG_MODE] = {"GXSetFog", FIELDS(GX_FOG_MODE_FIELDS), TERM_LIST(
        {"c", "GXSetFog's startz"},
        {"orthographic", "GXSetFog's type", "GX_FOG_", "PERSP_* ORTHO_*"},
        {"curve", "GXSetFog's type", "GX_FOG_"})},
    [VISIT_FOG_RANGE] = {"GXSetFogRangeAdj", FIELDS(GX_FOG_RANGE_FIELDS)},
    [VISIT_FOG_COLOR] = {"GXSetFog color", FIELDS(GX_FOG_COLOR_FIELDS)},
    [VISIT_ZMODE] = {"GXSetZMode", FIELDS(GX_ZMODE_FIELDS), TERM_LIST(
        {"test", "GXSetZMode's compare_enable", BOOLEAN},
        {"func", "GXSetZMode's func", "GX_"},
        {"update", "GXSetZMode's update_enable", BOOLEAN})},
    [VISIT_BLEND_TYPE] = {"GXSetBlendMode", ONE_FIELD("type", 1, 0, NULL), TERM_LIST(
        {"type", "GXSetBlendMode's type", "GX_BM_", "NONE BLEND LOGIC SUBTRACT"})},
    [VISIT_BLEND] = {"BLEND", FIELDS(GX_BLEND_FIELDS), TERM_LIST(
        {"*_factor", "GXSetBlendMode's factor", "GX_BL_"},
        {"source_factor", "GXSetBlendMode's src_factor", "GX_BL_"},
        {"stored_factor", "GXSetBlendMode's dst_factor", "GX_BL_"},
        {"logic_op", "GXSetBlendMode's op", "GX_LO_"},
        {"dither", "GXSetDither", BOOLEAN},
        {"color_update", "GXSetColorUpdate", BOOLEAN},
        {"alpha_update", "GXSetAlphaUpdate", BOOLEAN})},
    [VISIT_CONSTANT_ALPHA] = {"GXSetDstAlpha", FIELDS(GX_CONSTANT_ALPHA_FIELDS), TERM_LIST(
        {"enable", "GXSetDstAlpha's enable", BOOLEAN})},
    [VISIT_PE_CONTROL] = {"GXSetPixelFmt", FIELDS(GX_PE_CONTROL_FIELDS), TERM_LIST(
        {"format", "GXSetPixelFmt's format", "GX_PF_"},
        {"depth_format", "GXSetPixelFmt's z_fmt", "GX_ZC_"},
        {"early_depth", "GXSetZCompLoc", BOOLEAN})},
    [VISIT_COPY] = {"GXCopyTex", FIELDS(GX_COPY_FIELDS), TERM_LIST(
        {"clamp_*", "GXSetCopyClamp", BOOLEAN},
        {"gamma", "GXSetDispCopyGamma", "GX_GM_", "1_0 1_7 2_2"},
        {"half_scale", "GXCopyTex's GXSetTexCopyDst mipmap", BOOLEAN},
        {"y_scale", "GXSetDispCopyYScale"},
        {"clear", "GXCopyTex's or GXCopyDisp's clear", BOOLEAN},
        {"intensity", "GXCopyTex's conversion to intensity (GX_TF_I4 to GX_TF_IA8)"})},
    [VISIT_COLOR_COPY] = COPY_FORMAT("CTF_R4 CTF_R8 CTF_R8 CTF_G8 CTF_RA4 CTF_B8 CTF_RA8 CTF_RG8 "
                                     "TF_RGB565 CTF_GB8 TF_RGB5A3 - TF_RGBA8 - CTF_A8"),
    [VISIT_INTENSITY_COPY] = COPY_FORMAT("TF_I4 - TF_I8 - TF_IA4 - TF_IA8 - - - - - CTF_YUVA8"),
    [VISIT_DEPTH_COPY] = COPY_FORMAT("CTF_Z4 TF_Z8 TF_Z8 CTF_Z8M - CTF_Z8L TF_Z16 TF_Z16 - "
                                     "CTF_Z16L - - TF_Z24X8"),
    [VISIT_COPY_SOURCE] = {"GXSetTexCopySrc", FIELDS(GX_COPY_SOURCE_FIELDS), TERM_LIST(
        {"?", "GXSetTexCopySrc's left and top"})},
};
/* clang-format on */

const struct register_description *gx_get_register_descriptions(void)
{
    return descriptions;
}
