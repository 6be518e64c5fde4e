/* The macros that set fields of the RDP's other modes. */
#include <inttypes.h>

#include "sdk/gbi/modes.h"

/* G_MDSFT_PIPELINE affects no pixel, so RDP_OTHER_MODES_FIELDS omits it. */
enum { MODE_TOP_pipeline = 55, MODE_LOW_pipeline = 55 };

static enum goldpipe_status emit_field(struct call_context *m, bool high_word, uint32_t shift,
                                       uint32_t length, uint32_t data)
{
    const struct f3dex1_setothermode first = {shift, length, data};
    const struct f3dex2_setothermode second = {32 - shift - length, length - 1, data};
    return gbi_emit(m, high_word ? F3DEX_SETOTHERMODE_H : F3DEX_SETOTHERMODE_L,
                    gbi_is_f3dex2(m) ? f3dex2_setothermode_encode(second)
                                     : f3dex1_setothermode_encode(first));
}

/* Sets bits `top`..`low` of the 64-bit register. The microcode does not mask `data`, so a constant
 * of the wrong family sets bits of another field. */
static enum goldpipe_status set_mode_field(struct call_context *m, int top, int low, uint32_t data)
{
    if (bits(data, top % 32, low % 32) << low % 32 != data)
        TRY(env_assert(m->env, "0x%" PRIx32 " has bits outside the mode that this macro sets",
                       data));
    return emit_field(m, low >= 32, (uint32_t)low % 32, (uint32_t)(top - low + 1), data);
}

/* The macro, its parameter, and the highest and lowest field that it covers. */
/* clang-format off */
#define MODE_MACROS(X)                                                          \
    X(PipelineMode,      "G_PM mode",  pipeline,         pipeline)        \
    X(SetCycleType,      "G_CYC type", cycle_type,       cycle_type)      \
    X(SetTexturePersp,   "G_TP type",  perspective,      perspective)     \
    X(SetTextureDetail,  "G_TD type",  detail,           sharpen)         \
    X(SetTextureLOD,     "G_TL type",  lod,              lod)             \
    X(SetTextureLUT,     "G_TT type",  tlut,             tlut_ia)         \
    X(SetTextureFilter,  "G_TF type",  filter,           mid_texel)       \
    X(SetTextureConvert, "G_TC type",  interpolate0,     chain)           \
    X(SetCombineKey,     "G_CK type",  chroma_key,       chroma_key)      \
    X(SetColorDither,    "G_CD mode",  color_dither,     color_dither)    \
    X(SetAlphaDither,    "G_AD mode",  alpha_dither,     alpha_dither)    \
    X(SetDepthSource,    "G_ZS src",   prim_depth,       prim_depth)      \
    X(SetAlphaCompare,   "G_AC type",  random_threshold, alpha_compare)
/* clang-format on */

#define MODE_FUNCTION(name, parameter, top, low)                                                   \
    GBI_MACRO(set_##top)                                                                           \
    {                                                                                              \
        return set_mode_field(m, MODE_TOP_##top, MODE_LOW_##low, a[0].word);                       \
    }
MODE_MACROS(MODE_FUNCTION)

/* Unchecked: the PCL modes set the alpha compare bits, below the field, on purpose. */
GBI_MACRO(encode_render_mode)
{
    return emit_field(m, false, MODE_LOW_antialias, 32 - MODE_LOW_antialias, a[0].word | a[1].word);
}

GBI_MACRO(encode_mode_field)
{
    const enum f3dex_op op =
        f3dex_decode_opcode((enum f3dex_generation)m->generation, a[0].word & 0xFF);
    if (op != F3DEX_SETOTHERMODE_H && op != F3DEX_SETOTHERMODE_L)
        return env_fail(m->env, GOLDPIPE_BAD_INPUT,
                        "cmd is neither G_SETOTHERMODE_H nor G_SETOTHERMODE_L");
    REQUIRE(m, a + 1, {"sft", 0, 31});
    REQUIRE(m, a + 2, {"len", 1, 32 - gbi_to_i32(a[1])});
    return emit_field(m, op == F3DEX_SETOTHERMODE_H, a[1].word, a[2].word, a[3].word);
}

GBI_MACRO(encode_all_modes)
{
    return gbi_emit_rdp(m, RDP_SET_OTHER_MODES, gbi_pack_words(a[0].word, a[1].word));
}

#define MODE_CALL(name, parameter, top, low) GBI_CALL("gsDP" #name, set_##top, parameter),

/* clang-format off */
static const struct call calls[] = {
    MODE_MACROS(MODE_CALL)
    GBI_CALL("gsDPSetRenderMode", encode_render_mode, "G_RM c0, G_RM2 c1"),
    GBI_CALL("gsSPSetOtherMode", encode_mode_field, "Opcode cmd, G_MDSFT sft, s32 len, u32 data"),
    GBI_CALL("gsDPSetOtherMode", encode_all_modes, "u32 mode0, u32 mode1",
             .note = "Fast3D and F3DEX 1.x pass it on and do not remember it."),
    {0},
};

#define SHIFT(name, field) GBI_CONSTANT("G_MDSFT", "G_MDSFT_" #name, MODE_SHIFT(field))
#define VALUE(family, name, value, required_features) GBI_FEATURE_CONSTANT(#family, #family "_" #name, value, required_features)

static const struct call_constant constants[] = {
    VALUE(G_PM, NPRIMITIVE, 0, NULL),
    VALUE(G_PM, 1PRIMITIVE, MODE(pipeline, 1), NULL),
    VALUE(G_CYC, 1CYCLE, MODE(cycle_type, RDP_1_CYCLE), NULL),
    VALUE(G_CYC, 2CYCLE, MODE(cycle_type, RDP_2_CYCLE), NULL),
    VALUE(G_CYC, COPY, MODE(cycle_type, RDP_COPY), NULL),
    VALUE(G_CYC, FILL, MODE(cycle_type, RDP_FILL), NULL),
    VALUE(G_TP, NONE, 0, NULL),
    VALUE(G_TP, PERSP, MODE(perspective, 1), NULL),
    VALUE(G_TD, CLAMP, 0, NULL),
    VALUE(G_TD, SHARPEN, MODE(sharpen, 1), "lod"),
    VALUE(G_TD, DETAIL, MODE(detail, 1), "lod"),
    VALUE(G_TL, TILE, 0, NULL),
    VALUE(G_TL, LOD, MODE(lod, 1), "lod"),
    VALUE(G_TT, NONE, 0, NULL),
    VALUE(G_TT, RGBA16, MODE(tlut, 1), "tlut"),
    VALUE(G_TT, IA16, MODE(tlut, 1) | MODE(tlut_ia, 1), "tlut"),
    VALUE(G_TF, POINT, 0, NULL),
    VALUE(G_TF, BILERP, MODE(filter, 1), NULL),
    VALUE(G_TF, AVERAGE, MODE(filter, 1) | MODE(mid_texel, 1), NULL),
    VALUE(G_TC, CONV, 0, "yuv"),
    VALUE(G_TC, FILTCONV, MODE(interpolate0, 1) | MODE(chain, 1), "yuv"),
    VALUE(G_TC, FILT, MODE(interpolate0, 1) | MODE(interpolate1, 1), NULL),
    VALUE(G_CK, NONE, 0, NULL),
    VALUE(G_CK, KEY, MODE(chroma_key, 1), "chroma-key"),
    VALUE(G_CD, MAGICSQ, MODE(color_dither, RDP_MAGIC_SQUARE), NULL),
    VALUE(G_CD, BAYER, MODE(color_dither, RDP_BAYER), NULL),
    VALUE(G_CD, NOISE, MODE(color_dither, RDP_COLOR_NOISE), "noise"),
    VALUE(G_CD, DISABLE, MODE(color_dither, RDP_NO_COLOR_DITHER), NULL),
    VALUE(G_CD, ENABLE, MODE(color_dither, RDP_COLOR_NOISE), "noise"),
    VALUE(G_AD, PATTERN, MODE(alpha_dither, RDP_PATTERN), NULL),
    VALUE(G_AD, NOTPATTERN, MODE(alpha_dither, RDP_INVERSE_PATTERN), NULL),
    VALUE(G_AD, NOISE, MODE(alpha_dither, RDP_ALPHA_NOISE), "noise"),
    VALUE(G_AD, DISABLE, MODE(alpha_dither, RDP_NO_ALPHA_DITHER), NULL),
    VALUE(G_ZS, PIXEL, 0, NULL),
    VALUE(G_ZS, PRIM, MODE(prim_depth, 1), NULL),
    VALUE(G_AC, NONE, 0, NULL),
    VALUE(G_AC, THRESHOLD, MODE(alpha_compare, 1), NULL),
    VALUE(G_AC, DITHER, MODE(alpha_compare, 1) | MODE(random_threshold, 1), "noise"),
    SHIFT(ALPHACOMPARE, alpha_compare), SHIFT(ZSRCSEL, prim_depth), SHIFT(RENDERMODE, antialias),
    SHIFT(BLENDER, blend_b1), SHIFT(ALPHADITHER, alpha_dither), SHIFT(RGBDITHER, color_dither),
    SHIFT(COMBKEY, chroma_key), SHIFT(TEXTCONV, chain), SHIFT(TEXTFILT, mid_texel),
    SHIFT(TEXTLUT, tlut_ia), SHIFT(TEXTLOD, lod), SHIFT(TEXTDETAIL, sharpen),
    SHIFT(TEXTPERSP, perspective), SHIFT(CYCLETYPE, cycle_type), SHIFT(PIPELINE, pipeline),
    {0},
};
/* clang-format on */

const struct call_group gbi_other_modes = {"Other modes", calls, constants, NULL};
