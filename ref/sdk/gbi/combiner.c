/* The color combiner's modes, and the constant colors of the combiner and the blender. */
#include "sdk/gbi/encode.h"

GBI_MACRO(encode_combine_lerp)
{
    const struct rdp_combine fields = {
        a[0].word,  a[1].word,  a[2].word,  a[3].word,  a[4].word,  a[5].word,
        a[6].word,  a[7].word,  a[8].word,  a[9].word,  a[10].word, a[11].word,
        a[12].word, a[13].word, a[14].word, a[15].word,
    };
    return gbi_emit_rdp(m, RDP_SET_COMBINE, rdp_combine_encode(fields));
}

GBI_MACRO(encode_combine_words)
{
    return gbi_emit_rdp(m, RDP_SET_COMBINE, gbi_pack_words(a[0].word, a[1].word));
}

static enum goldpipe_status emit_color(struct call_context *m, enum rdp_opcode opcode,
                                       const struct call_argument *rgba, uint64_t other_fields)
{
    CHECK(m, rgba, RANGE_BITS("r", 8), RANGE_BITS("g", 8), RANGE_BITS("b", 8), RANGE_BITS("a", 8));
    const struct rdp_color color = {rgba[0].word, rgba[1].word, rgba[2].word, rgba[3].word};
    return gbi_emit_rdp(m, opcode, rdp_color_encode(color) | other_fields);
}

GBI_MACRO(encode_environment_color)
{
    return emit_color(m, RDP_SET_ENV_COLOR, a, 0);
}

GBI_MACRO(encode_blend_color)
{
    return emit_color(m, RDP_SET_BLEND_COLOR, a, 0);
}

GBI_MACRO(encode_fog_color)
{
    return emit_color(m, RDP_SET_FOG_COLOR, a, 0);
}

/* gbi.h keeps 8 bits of m, of which the RDP reads 5. */
GBI_MACRO(encode_primitive_color)
{
    CHECK(m, a, RANGE_BITS("m", 8), RANGE_BITS("l", 8));
    const uint32_t lod = bits(a[0].word, 7, 0) << 8 | bits(a[1].word, 7, 0);
    return emit_color(m, RDP_SET_PRIM_COLOR, a + 2, gbi_pack_words(lod, 0));
}

GBI_MACRO(encode_packed_color)
{
    REQUIRE(m, a, {"c", F3DEX_FIRST_RDP_OPCODE, 0xFF});
    return gbi_emit_rdp(m, (enum rdp_opcode)bits(a[0].word, 5, 0), gbi_pack_words(0, a[1].word));
}

#define RANGE_KEY(channel)                                                                         \
    RANGE_BITS("c" channel, 8), RANGE_BITS("s" channel, 8), RANGE_BITS("w" channel, 12)

GBI_MACRO(encode_key_red)
{
    CHECK(m, a, RANGE_KEY("R"));
    const struct rdp_key_r key = {
        .center_r = a[0].word, .scale_r = a[1].word, .width_r = a[2].word};
    return gbi_emit_rdp(m, RDP_SET_KEY_R, rdp_key_r_encode(key));
}

GBI_MACRO(encode_key_green_blue)
{
    CHECK(m, a, RANGE_KEY("G"), RANGE_KEY("B"));
    const struct rdp_key_gb key = {.center_g = a[0].word,
                                   .scale_g = a[1].word,
                                   .width_g = a[2].word,
                                   .center_b = a[3].word,
                                   .scale_b = a[4].word,
                                   .width_b = a[5].word};
    return gbi_emit_rdp(m, RDP_SET_KEY_GB, rdp_key_gb_encode(key));
}

GBI_MACRO(encode_convert)
{
    for (int i = 0; i < 6; i++)
        CHECK(m, a + i, {"a coefficient", -256, 511});
    const struct rdp_convert fields = {gbi_to_i32(a[0]), gbi_to_i32(a[1]), gbi_to_i32(a[2]),
                                       gbi_to_i32(a[3]), a[4].word,        a[5].word};
    return gbi_emit_rdp(m, RDP_SET_CONVERT, rdp_convert_encode(fields));
}

/* clang-format off */
#define RGBA "s32 r, s32 g, s32 b, s32 a"
#define CYCLE(n)                                                                        \
    "token CC_A a" #n ", token CC_B b" #n ", token CC_C c" #n ", token CC_D d" #n ", "  \
    "token CC_D Aa" #n ", token CC_D Ab" #n ", token CC_ALPHA_C Ac" #n ", token CC_D Ad" #n

static const struct call calls[] = {
    GBI_CALL("gsDPSetCombineLERP", encode_combine_lerp, CYCLE(0) ", " CYCLE(1)),
    GBI_CALL("gsDPSetCombineMode", encode_combine_lerp, CYCLE(0) ", " CYCLE(1),
             .export_as = "gsDPSetCombineLERP",
             .note = "Takes two G_CC_ names, which stand for eight inputs each."),
    GBI_CALL("gsDPSetCombine", encode_combine_words, "u32 muxs0, u32 muxs1"),
    GBI_CALL("gsDPSetPrimColor", encode_primitive_color, "s32 m, s32 l, " RGBA),
    GBI_CALL("gsDPSetEnvColor", encode_environment_color, RGBA),
    GBI_CALL("gsDPSetBlendColor", encode_blend_color, RGBA),
    GBI_CALL("gsDPSetFogColor", encode_fog_color, RGBA),
    GBI_CALL("gsDPSetColor", encode_packed_color, "Opcode c, u32 d"),
    GBI_CALL("gsDPSetKeyR", encode_key_red, "s32 cR, s32 sR, s32 wR", .required_features = "chroma-key"),
    GBI_CALL("gsDPSetKeyGB", encode_key_green_blue, "s32 cG, s32 sG, s32 wG, s32 cB, s32 sB, s32 wB",
             .required_features = "chroma-key"),
    GBI_CALL("gsDPSetConvert", encode_convert, "s32 k0, s32 k1, s32 k2, s32 k3, s32 k4, s32 k5",
             .required_features = "yuv"),
    {0},
};

/* Each input accepts only its valid sources. gbi.h accepts any name, and an invalid one selects a
 * different source. */
#define FEATURE_INPUT(family, name, value, feature) \
    GBI_CONSTANT2(#family, #name, value, value, .token = true, .required_features = feature)
#define INPUT(family, name, value) FEATURE_INPUT(family, name, value, NULL)
#define SOURCES(family)                                                                 \
    INPUT(family, TEXEL0, 1), INPUT(family, TEXEL1, 2), INPUT(family, PRIMITIVE, 3),    \
    INPUT(family, SHADE, 4), INPUT(family, ENVIRONMENT, 5)
#define COLOR_MUX(name, value) GBI_CONSTANT("G_CCMUX", "G_CCMUX_" #name, value)
#define ALPHA_MUX(name, value) GBI_CONSTANT("G_ACMUX", "G_ACMUX_" #name, value)
#define COMMON_MUXES(MUX)                                                               \
    MUX(COMBINED, 0), MUX(TEXEL0, 1), MUX(TEXEL1, 2), MUX(PRIMITIVE, 3), MUX(SHADE, 4), \
    MUX(ENVIRONMENT, 5), MUX(1, 6)
#define CONVERSION(n, value) GBI_CONSTANT("G_CV", "G_CV_K" #n, value)

static const struct call_constant constants[] = {
    INPUT(CC_A, COMBINED, 0), SOURCES(CC_A), INPUT(CC_A, 1, 6), FEATURE_INPUT(CC_A, NOISE, 7, "noise"),
    INPUT(CC_A, 0, 15),

    INPUT(CC_B, COMBINED, 0), SOURCES(CC_B), INPUT(CC_B, CENTER, 6), INPUT(CC_B, K4, 7),
    INPUT(CC_B, 0, 15),

    INPUT(CC_C, COMBINED, 0), SOURCES(CC_C), INPUT(CC_C, SCALE, 6), INPUT(CC_C, COMBINED_ALPHA, 7),
    INPUT(CC_C, TEXEL0_ALPHA, 8), INPUT(CC_C, TEXEL1_ALPHA, 9), INPUT(CC_C, PRIMITIVE_ALPHA, 10),
    INPUT(CC_C, SHADE_ALPHA, 11), INPUT(CC_C, ENV_ALPHA, 12),
    FEATURE_INPUT(CC_C, LOD_FRACTION, 13, "lod"), INPUT(CC_C, PRIM_LOD_FRAC, 14), INPUT(CC_C, K5, 15),
    INPUT(CC_C, 0, 31),

    INPUT(CC_D, COMBINED, 0), SOURCES(CC_D), INPUT(CC_D, 1, 6), INPUT(CC_D, 0, 7),

    FEATURE_INPUT(CC_ALPHA_C, LOD_FRACTION, 0, "lod"), SOURCES(CC_ALPHA_C),
    INPUT(CC_ALPHA_C, PRIM_LOD_FRAC, 6), INPUT(CC_ALPHA_C, 0, 7),

    COMMON_MUXES(COLOR_MUX), COLOR_MUX(CENTER, 6), COLOR_MUX(SCALE, 6), COLOR_MUX(NOISE, 7),
    COLOR_MUX(K4, 7), COLOR_MUX(COMBINED_ALPHA, 7), COLOR_MUX(TEXEL0_ALPHA, 8),
    COLOR_MUX(TEXEL1_ALPHA, 9), COLOR_MUX(PRIMITIVE_ALPHA, 10), COLOR_MUX(SHADE_ALPHA, 11),
    COLOR_MUX(ENV_ALPHA, 12), COLOR_MUX(LOD_FRACTION, 13), COLOR_MUX(PRIM_LOD_FRAC, 14),
    COLOR_MUX(K5, 15), COLOR_MUX(0, 31),
    COMMON_MUXES(ALPHA_MUX), ALPHA_MUX(LOD_FRACTION, 0), ALPHA_MUX(PRIM_LOD_FRAC, 6), ALPHA_MUX(0, 7),

    CONVERSION(0, 175), CONVERSION(1, -43), CONVERSION(2, -89), CONVERSION(3, 222),
    CONVERSION(4, 114), CONVERSION(5, 42),
    {0},
};

/* Special cases of (A - B) x C + D. */
#define EQUATION(a, b, c, d) #a ", " #b ", " #c ", " #d
#define PASS(x)              EQUATION(0, 0, 0, x)
#define MUL(x, y)          EQUATION(x, 0, y, 0)
#define LERP(from, to, weight)    EQUATION(to, from, weight, from)
#define CC(name, color, alpha) {"G_CC_" #name, NULL, color ", " alpha}
/* G_CC_MODULATEI... and G_CC_MODULATERGB... are two names for one mode. */
#define MODULATE(suffix, color, alpha) \
    CC(MODULATEI##suffix, color, alpha), CC(MODULATERGB##suffix, color, alpha)

static const struct call_macro macros[] = {
    CC(PRIMITIVE,         PASS(PRIMITIVE),                     PASS(PRIMITIVE)),
    CC(SHADE,             PASS(SHADE),                         PASS(SHADE)),
    CC(SHADEDECALA,       PASS(SHADE),                         PASS(TEXEL0)),
    CC(DECALRGB,          PASS(TEXEL0),                        PASS(SHADE)),
    CC(DECALRGBA,         PASS(TEXEL0),                        PASS(TEXEL0)),
    MODULATE(,            MUL(TEXEL0, SHADE),                PASS(SHADE)),
    MODULATE(A,           MUL(TEXEL0, SHADE),                MUL(TEXEL0, SHADE)),
    MODULATE(DECALA,      MUL(TEXEL0, SHADE),                PASS(TEXEL0)),
    MODULATE(_PRIM,       MUL(TEXEL0, PRIMITIVE),            PASS(PRIMITIVE)),
    MODULATE(A_PRIM,      MUL(TEXEL0, PRIMITIVE),            MUL(TEXEL0, PRIMITIVE)),
    MODULATE(DECALA_PRIM, MUL(TEXEL0, PRIMITIVE),            PASS(TEXEL0)),
    CC(BLENDI,            LERP(SHADE, ENVIRONMENT, TEXEL0),     PASS(SHADE)),
    CC(BLENDIA,           LERP(SHADE, ENVIRONMENT, TEXEL0),     MUL(TEXEL0, SHADE)),
    CC(BLENDIDECALA,      LERP(SHADE, ENVIRONMENT, TEXEL0),     PASS(TEXEL0)),
    CC(BLENDRGBA,         LERP(SHADE, TEXEL0, TEXEL0_ALPHA),    PASS(SHADE)),
    CC(BLENDRGBDECALA,    LERP(SHADE, TEXEL0, TEXEL0_ALPHA),    PASS(TEXEL0)),
    CC(BLENDPE,           LERP(ENVIRONMENT, PRIMITIVE, TEXEL0), MUL(TEXEL0, SHADE)),
    CC(BLENDPEDECALA,     LERP(ENVIRONMENT, PRIMITIVE, TEXEL0), PASS(TEXEL0)),
    CC(HILITERGB,         LERP(SHADE, PRIMITIVE, TEXEL0),       PASS(SHADE)),
    CC(HILITERGBA,        LERP(SHADE, PRIMITIVE, TEXEL0),       LERP(SHADE, PRIMITIVE, TEXEL0)),
    CC(HILITERGBDECALA,   LERP(SHADE, PRIMITIVE, TEXEL0),       PASS(TEXEL0)),
    CC(ADDRGB,            EQUATION(1, 0, TEXEL0, SHADE),       PASS(SHADE)),
    CC(ADDRGBDECALA,      EQUATION(1, 0, TEXEL0, SHADE),       PASS(TEXEL0)),
    CC(REFLECTRGB,        EQUATION(ENVIRONMENT, 0, TEXEL0, SHADE), PASS(SHADE)),
    CC(REFLECTRGBDECALA,  EQUATION(ENVIRONMENT, 0, TEXEL0, SHADE), PASS(TEXEL0)),
    CC(1CYUV2RGB,         EQUATION(TEXEL0, K4, K5, TEXEL0),    PASS(SHADE)),
    /* For the first of two cycles. */
    CC(TRILERP,           LERP(TEXEL0, TEXEL1, LOD_FRACTION),   LERP(TEXEL0, TEXEL1, LOD_FRACTION)),
    CC(TEMPLERP,          LERP(TEXEL0, TEXEL1, PRIM_LOD_FRAC),  LERP(TEXEL0, TEXEL1, PRIM_LOD_FRAC)),
    CC(INTERFERENCE,      MUL(TEXEL0, TEXEL1),               MUL(TEXEL0, TEXEL1)),
    CC(YUV2RGB,           EQUATION(TEXEL1, K4, K5, TEXEL1),    PASS(0)),
    /* For the second of two cycles. */
    CC(PASS2,             PASS(COMBINED),                      PASS(COMBINED)),
    CC(DECALRGB2,         PASS(COMBINED),                      PASS(SHADE)),
    CC(DECALRGBA2,        LERP(SHADE, COMBINED, COMBINED_ALPHA), PASS(SHADE)),
    MODULATE(2,           MUL(COMBINED, SHADE),              PASS(SHADE)),
    MODULATE(A2,          MUL(COMBINED, SHADE),              MUL(COMBINED, SHADE)),
    MODULATE(_PRIM2,      MUL(COMBINED, PRIMITIVE),          PASS(PRIMITIVE)),
    MODULATE(A_PRIM2,     MUL(COMBINED, PRIMITIVE),          MUL(COMBINED, PRIMITIVE)),
    CC(BLENDI2,           LERP(SHADE, ENVIRONMENT, COMBINED),   PASS(SHADE)),
    CC(BLENDIA2,          LERP(SHADE, ENVIRONMENT, COMBINED),   MUL(COMBINED, SHADE)),
    CC(HILITERGB2,        LERP(COMBINED, ENVIRONMENT, TEXEL0),  PASS(SHADE)),
    CC(HILITERGBA2,       LERP(COMBINED, ENVIRONMENT, TEXEL0),  LERP(COMBINED, ENVIRONMENT, TEXEL0)),
    CC(HILITERGBDECALA2,  LERP(COMBINED, ENVIRONMENT, TEXEL0),  PASS(TEXEL0)),
    CC(HILITERGBPASSA2,   LERP(COMBINED, ENVIRONMENT, TEXEL0),  PASS(COMBINED)),
    CC(CHROMA_KEY2,       EQUATION(TEXEL0, CENTER, SCALE, 0),  PASS(0)),
    {0},
};
/* clang-format on */

const struct call_group gbi_combiner = {"The combiner", calls, constants, macros};
