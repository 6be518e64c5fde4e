/* Lights, LookAt vectors and fog. gbi.h numbers lights from 1; the ambient follows the last. */
#include "sdk/gbi/encode.h"

/* Under F3DEX_GBI, this bit of the light count makes the microcode transform the directions
 * again. */
#define LIGHTS_CHANGED 0x80000000U

/* Indices in F3DEX2's light table. */
enum { LOOKAT_X, LOOKAT_Y, FIRST_LIGHT };

static uint32_t get_light_stride(const struct call_context *m)
{
    return gbi_is_f3dex2(m) ? F3DEX2_LIGHT_STRIDE : F3DEX1_LIGHT_STRIDE;
}

static enum goldpipe_status load_light(struct call_context *m, uint32_t index, uint32_t address)
{
    if (gbi_is_f3dex2(m))
        return gbi_move_memory(m, F3DEX2_MV_LIGHT, index * get_light_stride(m), GBI_LIGHT_SIZE,
                               address);
    const uint32_t target = index == LOOKAT_X   ? F3DEX1_MV_LOOKATX
                            : index == LOOKAT_Y ? F3DEX1_MV_LOOKATY
                                                : F3DEX1_MV_L0 + 2 * (index - FIRST_LIGHT);
    return gbi_move_memory(m, target, 0, GBI_LIGHT_SIZE, address);
}

static enum goldpipe_status set_light_count(struct call_context *m, uint32_t count)
{
    return gbi_move_word(m, F3DEX_MW_NUMLIGHT, 0,
                         gbi_is_f3dex2(m) ? count * get_light_stride(m)
                                          : LIGHTS_CHANGED + (count + 1) * get_light_stride(m));
}

GBI_MACRO(encode_number_of_lights)
{
    CHECK(m, a, {"n", 1, F3DEX_MAX_LIGHTS});
    return set_light_count(m, a[0].word);
}

GBI_MACRO(encode_light)
{
    CHECK(m, a + 1, {"n", 1, F3DEX_MAX_LIGHTS + 1});
    TRY(gbi_check_size(m, a[0], GBI_AMBIENT_SIZE));
    return load_light(m, FIRST_LIGHT + a[1].word - 1, a[0].word);
}

GBI_MACRO(encode_light_color)
{
    REQUIRE(m, a, {"n", 1, F3DEX_MAX_LIGHTS + 1});
    const uint32_t offset = (a[0].word - 1) * get_light_stride(m);
    TRY(gbi_move_word(m, F3DEX_MW_LIGHTCOL, offset, a[1].word));
    return gbi_move_word(m, F3DEX_MW_LIGHTCOL, offset + 4, a[1].word);
}

/* A LightsN starts with the ambient light. */
static enum goldpipe_status set_lights(struct call_context *m, struct call_argument lights,
                                       uint32_t count)
{
    TRY(gbi_check_size(m, lights, GBI_AMBIENT_SIZE + count * GBI_LIGHT_SIZE));
    TRY(set_light_count(m, count));
    for (uint32_t i = 0; i < count; i++)
        TRY(load_light(m, FIRST_LIGHT + i, lights.word + GBI_AMBIENT_SIZE + i * GBI_LIGHT_SIZE));
    return load_light(m, FIRST_LIGHT + count, lights.word);
}

/* The microcodes need one directional light, so a Lights0 holds a black one. */
#define LIGHT_COUNTS(X) X(0, 1) X(1, 1) X(2, 2) X(3, 3) X(4, 4) X(5, 5) X(6, 6) X(7, 7)

#define SET_LIGHTS(n, count)                                                                       \
    GBI_MACRO(set_lights_##n)                                                                      \
    {                                                                                              \
        return set_lights(m, a[0], count);                                                         \
    }
LIGHT_COUNTS(SET_LIGHTS)

GBI_MACRO(encode_look_at_x)
{
    return load_light(m, LOOKAT_X, a[0].word);
}

GBI_MACRO(encode_look_at_y)
{
    return load_light(m, LOOKAT_Y, a[0].word);
}

GBI_MACRO(encode_look_at)
{
    TRY(gbi_check_size(m, a[0], 2 * GBI_LIGHT_SIZE));
    TRY(load_light(m, LOOKAT_X, a[0].word));
    return load_light(m, LOOKAT_Y, a[0].word + GBI_LIGHT_SIZE);
}

GBI_MACRO(encode_fog_factor)
{
    CHECK(m, a, RANGE_HALF("fm"), RANGE_HALF("fo"));
    return gbi_move_word(m, F3DEX_MW_FOG, 0, gbi_pack_halves(a[0].word, a[1].word));
}

/* Fog starts at `min` and is full at `max`, where the near plane is 0 and the far plane 1000. The
 * microcode computes z / w x multiplier + offset, and z / w runs from -1 to 1. */
GBI_MACRO(encode_fog_position)
{
    const int64_t start = gbi_to_i32(a[0]), span = gbi_to_i32(a[1]) - start;
    if (span == 0)
        return env_fail(m->env, GOLDPIPE_BAD_INPUT, "min and max are equal");
    const int64_t multiplier = 256 * 500 / span, offset = 256 * (500 - start) / span;
    if (max_i64(multiplier, offset) > INT16_MAX || min_i64(multiplier, offset) < INT16_MIN)
        TRY(env_assert(m->env, "min and max are too close: the fog factors exceed 16 bits"));
    return gbi_move_word(m, F3DEX_MW_FOG, 0,
                         gbi_pack_halves((uint32_t)multiplier, (uint32_t)offset));
}

#define SET_LIGHTS_CALL(n, count)                                                                  \
    GBI_CALL("gsSPSetLights" #n, set_lights_##n, "guest Lights" #n " name",                        \
             .required_features = "lighting"),
#define LIGHT_CONSTANTS(n, count) GBI_CONSTANT("NUMLIGHTS", "NUMLIGHTS_" #n, count),
#define LIGHT(n) GBI_CONSTANT("LIGHT", "LIGHT_" #n, n)

/* clang-format off */
static const struct call calls[] = {
    GBI_CALL("gsSPNumLights", encode_number_of_lights, "NUMLIGHTS n", .required_features = "lighting"),
    GBI_CALL("gsSPLight", encode_light, "guest void *l, LIGHT n", .required_features = "lighting"),
    GBI_CALL("gsSPLightColor", encode_light_color, "LIGHT n, u32 col", .required_features = "lighting"),
    LIGHT_COUNTS(SET_LIGHTS_CALL)
    GBI_CALL("gsSPLookAt", encode_look_at, "guest LookAt *la", .required_features = "texgen"),
    GBI_CALL("gsSPLookAtX", encode_look_at_x, "guest void *l", .required_features = "texgen"),
    GBI_CALL("gsSPLookAtY", encode_look_at_y, "guest void *l", .required_features = "texgen"),
    GBI_CALL("gsSPFogFactor", encode_fog_factor, "s32 fm, s32 fo", .required_features = "fog"),
    GBI_CALL("gsSPFogPosition", encode_fog_position, "s32 min, s32 max", .required_features = "fog"),
    {0},
};

static const struct call_constant constants[] = {
    LIGHT_COUNTS(LIGHT_CONSTANTS)
    LIGHT(1), LIGHT(2), LIGHT(3), LIGHT(4), LIGHT(5), LIGHT(6), LIGHT(7), LIGHT(8),
    {0},
};

/* Initializers. Each color is stored twice, and a byte of padding follows each triple. */
#define TWICE(color) "{" color "}, 0, {" color "}, 0"
#define AMBIENT "{{" TWICE("ar, ag, ab") "}}"
#define DIRECTIONAL(color, direction) "{{" TWICE(color) ", {" direction "}, 0}}"
#define COLOR(n) "r" #n ", g" #n ", b" #n
#define DIRECTION(n) "x" #n ", y" #n ", z" #n
#define PARAMETERS(n) COLOR(n) ", " DIRECTION(n)
#define VALUE(n) DIRECTIONAL(COLOR(n), DIRECTION(n))
#define UP_TO_1(F) F(1)
#define UP_TO_2(F) UP_TO_1(F) ", " F(2)
#define UP_TO_3(F) UP_TO_2(F) ", " F(3)
#define UP_TO_4(F) UP_TO_3(F) ", " F(4)
#define UP_TO_5(F) UP_TO_4(F) ", " F(5)
#define UP_TO_6(F) UP_TO_5(F) ", " F(6)
#define UP_TO_7(F) UP_TO_6(F) ", " F(7)
#define DEFINE(n)                                                \
    {"gdSPDefLights" #n, "ar, ag, ab, " UP_TO_##n(PARAMETERS),   \
     "{" AMBIENT ", {" UP_TO_##n(VALUE) "}}"}

static const struct call_macro macros[] = {
    {"gdSPDefLights0", "ar, ag, ab", "{" AMBIENT ", {" DIRECTIONAL("0, 0, 0", "0, 0, 0") "}}"},
    DEFINE(1), DEFINE(2), DEFINE(3), DEFINE(4), DEFINE(5), DEFINE(6), DEFINE(7),
    {"gdSPDefPosLight", "r, g, b, x, y, z, kc, kl, kq",
     "{{{r, g, b}, kc, {r, g, b}, kl, {x, y, z}, kq, 0}}"},
    {"gdSPDefLookAt", "rightx, righty, rightz, upx, upy, upz",
     "{{" DIRECTIONAL("0, 0, 0", "rightx, righty, rightz") ", "
          DIRECTIONAL("0, 128, 0", "upx, upy, upz") "}}"},
    {0},
};
/* clang-format on */

const struct call_group gbi_lights = {"Lights and fog", calls, constants, macros};
