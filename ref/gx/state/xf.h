/* The transform unit (XF): its memory and registers. Numbers in its matrices, lights, viewport and
 * projection are binary32. Evidence: documented (the SDK writes every field). */
#ifndef GX_STATE_XF_H
#define GX_STATE_XF_H

#include "gx/state/cp.h"

#define GX_XF_MATRIX_ROWS 64 /* of four words; there are as many post matrix rows */
#define GX_XF_NORMAL_ROWS 32 /* of three words */
#define GX_XF_LIGHT_COUNT 8
#define GX_XF_CHANNELS 2
#define GX_XF_TEXGENS 8

enum gx_xf_address {
    GX_XF_MATRICES = 0x000,        /* + 4 row: position and first-pass texture matrices */
    GX_XF_NORMAL_MATRICES = 0x400, /* + 3 row */
    GX_XF_POST_MATRICES = 0x500,   /* + 4 row */
    GX_XF_LIGHTS = 0x600,          /* + GX_LIGHT_WORDS light + gx_light_word */
    GX_XF_MEMORY_END = 0x680,

    GX_XF_REGISTERS = 0x1000,
    GX_XF_REVISION = 0x1000,
    GX_XF_CLIP_DISABLE = 0x1005,
    GX_XF_PERFORMANCE = 0x1006,
    GX_XF_VERTEX_SPEC = 0x1008,
    GX_XF_CHANNEL_COUNT = 0x1009,
    GX_XF_AMBIENT = 0x100a,       /* + channel; gx_xf_color */
    GX_XF_MATERIAL = 0x100c,      /* + channel; gx_xf_color */
    GX_XF_COLOR_CONTROL = 0x100e, /* + channel; gx_channel_control */
    GX_XF_ALPHA_CONTROL = 0x1010, /* + channel; gx_channel_control */
    GX_XF_DUAL_TEXTURE = 0x1012,
    GX_XF_MATRIX_INDEX_A = 0x1018, /* as CP 0x30 */
    GX_XF_MATRIX_INDEX_B = 0x1019, /* as CP 0x40 */
    GX_XF_VIEWPORT = 0x101a,       /* scale x, y, z, then offset x, y, z */
    GX_XF_PROJECTION = 0x1020,     /* p0..p5 */
    GX_XF_PROJECTION_TYPE = 0x1026,
    GX_XF_TEXGEN_COUNT = 0x103f,
    GX_XF_TEXGEN = 0x1040,      /* + texgen */
    GX_XF_POST_TEXGEN = 0x1050, /* + texgen */
    GX_XF_END = 0x1058,
};

/* The words of a light. The first three are unused. */
enum gx_light_word {
    GX_LIGHT_COLOR = 3,      /* gx_xf_color */
    GX_LIGHT_ANGLE = 4,      /* a0, a1, a2 */
    GX_LIGHT_DISTANCE = 7,   /* k0, k1, k2 */
    GX_LIGHT_POSITION = 10,  /* x, y, z */
    GX_LIGHT_DIRECTION = 13, /* toward the light; for specular, the half-angle vector */
    GX_LIGHT_WORDS = 16,
};

/* A light, ambient or material color. */
#define GX_XF_COLOR_FIELDS(X)                                                                      \
    X(uint32_t, red, 31, 24, NULL)                                                                 \
    X(uint32_t, green, 23, 16, NULL)                                                               \
    X(uint32_t, blue, 15, 8, NULL)                                                                 \
    X(uint32_t, alpha, 7, 0, NULL)
DEFINE_REGISTER(gx_xf_color, GX_XF_COLOR_FIELDS)

/* XF 0x1005. What the upper two bits do is unknown. */
#define GX_CLIP_DISABLE_FIELDS(X)                                                                  \
    X(bool, no_clipping, 0, 0, NULL)                                                               \
    X(bool, no_trivial_rejection, 1, 1, NULL)                                                      \
    X(bool, no_acceleration, 2, 2, NULL)
DEFINE_REGISTER(gx_clip_disable, GX_CLIP_DISABLE_FIELDS)

enum gx_normal_spec { GX_SPEC_NO_NORMAL, GX_SPEC_NORMAL, GX_SPEC_NBT };

/* XF 0x1008: what the command processor sends per vertex. Normals of 3 act as 2. */
#define GX_VERTEX_SPEC_FIELDS(X)                                                                   \
    X(uint32_t, colors, 1, 0, NULL)                                                                \
    X(enum gx_normal_spec, normals, 3, 2, "NONE NORMAL NBT NBT")                                   \
    X(uint32_t, texcoords, 7, 4, NULL)
DEFINE_REGISTER(gx_vertex_spec, GX_VERTEX_SPEC_FIELDS)

/* XF 0x1009. */
#define GX_CHANNEL_COUNT_FIELDS(X) X(uint32_t, channels, 1, 0, NULL)
DEFINE_REGISTER(gx_channel_count, GX_CHANNEL_COUNT_FIELDS)

enum gx_diffuse { GX_DIFFUSE_NONE, GX_DIFFUSE_SIGNED, GX_DIFFUSE_CLAMPED };

/* The register's values, which are not the SDK's GXAttnFn. */
enum gx_attenuation {
    GX_ATTENUATION_NONE,
    GX_ATTENUATION_SPECULAR,
    GX_ATTENUATION_NONE_2,
    GX_ATTENUATION_SPOT,
};

/* XF 0x100E..0x1011. The light mask is lights_high << 4 | lights_low. */
#define GX_CHANNEL_CONTROL_FIELDS(X)                                                               \
    X(bool, material_from_vertex, 0, 0, NULL)                                                      \
    X(bool, lit, 1, 1, NULL)                                                                       \
    X(uint32_t, lights_low, 5, 2, NULL)                                                            \
    X(bool, ambient_from_vertex, 6, 6, NULL)                                                       \
    X(enum gx_diffuse, diffuse, 8, 7, "NONE SIGN CLAMP")                                           \
    X(enum gx_attenuation, attenuation, 10, 9, "NONE SPEC NONE SPOT")                              \
    X(uint32_t, lights_high, 14, 11, NULL)
DEFINE_REGISTER(gx_channel_control, GX_CHANNEL_CONTROL_FIELDS)

/* XF 0x1012: enables normalization and the post matrix for all texgens. */
#define GX_DUAL_TEXTURE_FIELDS(X) X(bool, enable, 0, 0, NULL)
DEFINE_REGISTER(gx_dual_texture, GX_DUAL_TEXTURE_FIELDS)

/* XF 0x1026. */
#define GX_PROJECTION_TYPE_FIELDS(X) X(bool, orthographic, 0, 0, "PERSPECTIVE ORTHOGRAPHIC")
DEFINE_REGISTER(gx_projection_type, GX_PROJECTION_TYPE_FIELDS)

/* XF 0x103F. */
#define GX_TEXGEN_COUNT_FIELDS(X) X(uint32_t, texgens, 3, 0, NULL)
DEFINE_REGISTER(gx_texgen_count, GX_TEXGEN_COUNT_FIELDS)

enum gx_texgen_type { GX_TEXGEN_REGULAR, GX_TEXGEN_BUMP, GX_TEXGEN_COLOR0, GX_TEXGEN_COLOR1 };

/* The SDK calls the second NBT vector the binormal and the third the tangent. */
enum gx_source_row {
    GX_ROW_POSITION,
    GX_ROW_NORMAL,
    GX_ROW_COLORS,
    GX_ROW_BINORMAL,
    GX_ROW_TANGENT,
    GX_ROW_TEX0, /* + 0..7 */
    GX_ROWS = GX_ROW_TEX0 + 8,
};
#define GX_SOURCE_ROW_NAMES "POS NRM COLORS BINRM TANGENT TEX0 TEX1 TEX2 TEX3 TEX4 TEX5 TEX6 TEX7"

/* XF 0x1040 + texgen. With abc1 the input is (A, B, C, 1), not (A, B, 1, 1). */
#define GX_TEXGEN_FIELDS(X)                                                                        \
    X(bool, stq, 1, 1, "MTX2x4 MTX3x4")                                                            \
    X(bool, abc1, 2, 2, "AB11 ABC1")                                                               \
    X(enum gx_texgen_type, type, 6, 4, "REGULAR BUMP COLOR0 COLOR1")                               \
    X(enum gx_source_row, source_row, 11, 7, GX_SOURCE_ROW_NAMES)                                  \
    X(uint32_t, bump_source, 14, 12, NULL)                                                         \
    X(uint32_t, bump_light, 17, 15, NULL)
DEFINE_REGISTER(gx_texgen, GX_TEXGEN_FIELDS)

/* XF 0x1050 + texgen. */
#define GX_POST_TEXGEN_FIELDS(X)                                                                   \
    X(uint32_t, row, 5, 0, NULL)                                                                   \
    X(bool, normalize, 8, 8, NULL)
DEFINE_REGISTER(gx_post_texgen, GX_POST_TEXGEN_FIELDS)

/* Memory and registers, by address. */
struct gx_xf {
    uint32_t memory[GX_XF_MEMORY_END];
    uint32_t registers[GX_XF_END - GX_XF_REGISTERS];
};

static inline uint32_t gx_xf_read_register(const struct gx_xf *xf, uint32_t address)
{
    return xf->registers[address - GX_XF_REGISTERS];
}

/* The word that a write to `address` sets, or NULL if there is none. */
static inline uint32_t *gx_xf_find_word(struct gx_xf *xf, uint32_t address)
{
    if (address < GX_XF_MEMORY_END)
        return &xf->memory[address];
    if (address >= GX_XF_REGISTERS && address < GX_XF_END)
        return &xf->registers[address - GX_XF_REGISTERS];
    return NULL;
}

#endif
