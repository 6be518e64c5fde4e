/* gbi.h's names for the fields of the N64 registers. */
#include "oracle/diagnose/n64_registers.h"

#include "n64/rdp/commands.h"
#include "oracle/diagnose/parameters.h"

#define FIELDS(list) FIELD_LIST(list(DESCRIBE_FIELD))
#define RENDER_MODE(field, flag)                                                                   \
    {                                                                                              \
        field, "gDPSetRenderMode's " flag                                                          \
    }

enum {
#define X(name, ...) GEOMETRY_##name,
    F3DEX_GEOMETRY_BITS(X)
#undef X
};
#define GEOMETRY_FIELD(name, ...) {"G_" #name, GEOMETRY_##name, GEOMETRY_##name, NULL},
#define MACRO_NAME(name) " " #name

/* clang-format off */
static const struct register_description descriptions[N64_VISITED_REGISTER_COUNT + 1] = {
    [VISIT_LIST_COMMAND] = {"", FIELD_LIST({"macro", 4, 0, "ignored" VISITED_MACROS(MACRO_NAME)},),
        TERM_LIST({"macro", "the command"}), .kind = REGISTER_COMMAND},
    [VISIT_MICROCODE] = {"the microcode", FIELDS(N64_VISITED_MICROCODE_FIELDS), TERM_LIST(
        {"light_count", "gSPNumLights"},
        {"matrix_depth", "gSPMatrix's G_MTX_PUSH depth"}),
        .kind = REGISTER_RELATION},
    [VISIT_MATRIX] = {"gSPMatrix", FIELDS(N64_VISITED_MATRIX_FIELDS)},
    [VISIT_TEXTURE] = {"gSPTexture", FIELDS(F3DEX_TEXTURE_FIELDS), TERM_LIST(
        {"scale_?", "gSPTexture's scale"})},
    [VISIT_MODIFY_VERTEX] = {"gSPModifyVertex", FIELD_LIST({"where", 2, 0,
        "ignored G_MWO_POINT_RGBA G_MWO_POINT_ST G_MWO_POINT_XYSCREEN G_MWO_POINT_ZSCREEN"},),
        .kind = REGISTER_COMMAND},
    [VISIT_GEOMETRY_MODE] = {"gSPSetGeometryMode", FIELD_LIST(F3DEX_GEOMETRY_BITS(GEOMETRY_FIELD))},
    [VISIT_RDP_COMMAND] = {"", FIELD_LIST({"macro", 4, 0,
        "ignored gSPTextureRectangle gSPTextureRectangleFlip - - - - gDPSetKeyGB gDPSetKeyR "
        "gDPSetConvert - gDPSetPrimDepth - gDPLoadTLUT - gDPSetTileSize gDPLoadBlock gDPLoadTile - "
        "gDPFillRectangle - gDPSetFogColor gDPSetBlendColor gDPSetPrimColor gDPSetEnvColor"},),
        TERM_LIST({"macro", "the command"}), .kind = REGISTER_COMMAND},
    [VISIT_RECTANGLE] = {"gSPTextureRectangle", FIELD_LIST(
        RDP_RECTANGLE_TEXTURE_FIELDS(DESCRIBE_FIELD)), TERM_LIST(
        {"?", "gSPTextureRectangle's s and t"},
        {"ds", "gSPTextureRectangle's dsdx"},
        {"dt", "gSPTextureRectangle's dtdy"})},
    [VISIT_OTHER_MODES] = {"gDPSetRenderMode", FIELDS(RDP_OTHER_MODES_FIELDS), TERM_LIST(
        {"cycle_type", "gDPSetCycleType", "G_CYC_"},
        {"perspective", "gDPSetTexturePersp", "G_TP_", "NONE PERSP"},
        {"detail", "gDPSetTextureDetail", "G_TD_", "CLAMP DETAIL"},
        {"sharpen", "gDPSetTextureDetail", "G_TD_", "CLAMP SHARPEN"},
        {"lod", "gDPSetTextureLOD", "G_TL_", "TILE LOD"},
        {"tlut", "gDPSetTextureLUT", "G_TT_", "NONE RGBA16/IA16"},
        {"tlut_ia", "gDPSetTextureLUT", "G_TT_"},
        {"filter", "gDPSetTextureFilter", "G_TF_"},
        {"mid_texel", "gDPSetTextureFilter", "G_TF_", "BILERP AVERAGE"},
        {"interpolate0", "gDPSetTextureConvert's first cycle", "G_TC_", "CONV FILT"},
        {"interpolate1", "gDPSetTextureConvert's second cycle", "G_TC_", "CONV FILT"},
        {"chain", "gDPSetTextureConvert", "G_TC_", "FILT FILTCONV"},
        {"chroma_key", "gDPSetCombineKey", "G_CK_", "NONE KEY"},
        {"color_dither", "gDPSetColorDither", "G_CD_"},
        {"alpha_dither", "gDPSetAlphaDither", "G_AD_"},
        {"blend_[pm]?", "gDPSetRenderMode's blender color", "G_BL_"},
        {"blend_a?", "gDPSetRenderMode's first blender factor", "G_BL_"},
        {"blend_b?", "gDPSetRenderMode's second blender factor", "G_BL_"},
        RENDER_MODE("force_blend", "FORCE_BL"),
        RENDER_MODE("alpha_from_coverage", "ALPHA_CVG_SEL"),
        RENDER_MODE("coverage_times_alpha", "CVG_X_ALPHA"),
        {"z_mode", "gDPSetRenderMode's", "ZMODE_"},
        {"coverage_rule", "gDPSetRenderMode's", "CVG_DST_"},
        RENDER_MODE("color_on_overflow", "CLR_ON_CVG"),
        RENDER_MODE("image_read", "IM_RD"),
        RENDER_MODE("z_write", "Z_UPD"),
        RENDER_MODE("z_test", "Z_CMP"),
        RENDER_MODE("antialias", "AA_EN"),
        {"prim_depth", "gDPSetDepthSource", "G_ZS_", "PIXEL PRIM"},
        {"random_threshold", "gDPSetAlphaCompare", "G_AC_", "THRESHOLD DITHER"},
        {"alpha_compare", "gDPSetAlphaCompare", "G_AC_", "NONE THRESHOLD"})},
    [VISIT_COMBINE] = {"gDPSetCombineLERP", FIELDS(RDP_COMBINE_FIELDS), TERM_LIST(
        {"color_a?", "gDPSetCombineLERP's color a"},
        {"color_b?", "gDPSetCombineLERP's color b"},
        {"color_c?", "gDPSetCombineLERP's color c"},
        {"color_d?", "gDPSetCombineLERP's color d"},
        {"alpha_[abd]?", "gDPSetCombineLERP's alpha a, b or d"},
        {"alpha_c?", "gDPSetCombineLERP's alpha c"},
        {"color_*", "gDPSetCombineLERP's color input", NULL, RDP_SOURCE_NAMES},
        {"alpha_*", "gDPSetCombineLERP's alpha input", NULL,
         "- TEXEL0 TEXEL1 PRIMITIVE SHADE ENVIRONMENT"})},
    [VISIT_TILE] = {"gDPSetTile", FIELD_LIST(RDP_SET_TILE_FIELDS(DESCRIBE_FIELD)
                                             {"texel_format", 55, 51, NULL},), TERM_LIST(
        {"texel_format", "gDPSetTile's format", "G_IM_FMT_",
         "RGBA/G_IM_SIZ_4b RGBA/G_IM_SIZ_8b RGBA/G_IM_SIZ_16b RGBA/G_IM_SIZ_32b - - "
         "YUV/G_IM_SIZ_16b - CI/G_IM_SIZ_4b CI/G_IM_SIZ_8b CI/G_IM_SIZ_16b - IA/G_IM_SIZ_4b "
         "IA/G_IM_SIZ_8b IA/G_IM_SIZ_16b - I/G_IM_SIZ_4b I/G_IM_SIZ_8b"},
        {"format", "gDPSetTile's fmt", "G_IM_FMT_"},
        {"size", "gDPSetTile's siz", "G_IM_SIZ_"},
        {"base", "gDPSetTile's tmem"},
        {"clamp_?", "gDPSetTile's cms or cmt", "G_TX_", "WRAP CLAMP"},
        {"mirror_?", "gDPSetTile's cms or cmt", "G_TX_", "NOMIRROR MIRROR"},
        {"mask_?", "gDPSetTile's masks or maskt"},
        {"shift_?", "gDPSetTile's shifts or shiftt"})},
    [VISIT_TILE_SIZE] = {"gDPSetTileSize", FIELDS(RDP_TILE_SIZE_FIELDS), TERM_LIST(
        {"?l", "gDPSetTileSize's uls and ult"},
        {"sl", "gDPSetTileSize's uls"},
        {"tl", "gDPSetTileSize's ult"},
        {"sh", "gDPSetTileSize's lrs"},
        {"th", "gDPSetTileSize's lrt"})},
    [VISIT_PRIM_COLOR] = {"gDPSetPrimColor", FIELDS(RDP_PRIM_COLOR_FIELDS)},
    [VISIT_ENV_COLOR] = {"gDPSetEnvColor", FIELDS(RDP_COLOR_FIELDS)},
    [VISIT_FOG_COLOR] = {"gDPSetFogColor", FIELDS(RDP_COLOR_FIELDS)},
    [VISIT_BLEND_COLOR] = {"gDPSetBlendColor", FIELDS(RDP_COLOR_FIELDS)},
    [VISIT_PRIM_DEPTH] = {"gDPSetPrimDepth", FIELDS(RDP_PRIM_DEPTH_FIELDS)},
    [VISIT_CONVERT] = {"gDPSetConvert", FIELDS(RDP_CONVERT_FIELDS)},
    [VISIT_KEY_R] = {"gDPSetKeyR", FIELDS(RDP_KEY_R_FIELDS)},
    [VISIT_KEY_GB] = {"gDPSetKeyGB", FIELDS(RDP_KEY_GB_FIELDS)},
    [VISIT_RDP_SCISSOR] = {"gDPSetScissor", FIELDS(RDP_SCISSOR_FIELDS), TERM_LIST(
        {"?0", "gDPSetScissor's ulx and uly"})},
    [VISIT_COLOR_IMAGE] = {"gDPSetColorImage", FIELDS(RDP_IMAGE_FIELDS), TERM_LIST(
        {"size", "gDPSetColorImage's siz", "G_IM_SIZ_"}),
        .kind = REGISTER_RELATION},
};
/* clang-format on */

const struct register_description *n64_get_register_descriptions(void)
{
    return descriptions;
}
