/* The GX registers that the diagnosis visits. Some are the hardware's, and the others repack its
 * fields as the SDK presents them. In a number, 0 is the default. */
#ifndef ORACLE_DIAGNOSE_GX_REGISTERS_H
#define ORACLE_DIAGNOSE_GX_REGISTERS_H

#include "base/register.h"

enum gx_visited_register {
    VISIT_PRIMITIVE,
    VISIT_POSITION_FORMAT, /* these four are gx_visited_format */
    VISIT_NORMAL_FORMAT,
    VISIT_COLOR_FORMAT,
    VISIT_TEXCOORD_FORMAT,
    VISIT_DRAW_RELATIONS,
    VISIT_MATRIX_ROWS,
    VISIT_PROJECTION,
    VISIT_CLIP_MODE,
    VISIT_COLOR_CHANNEL,
    VISIT_ALPHA_CHANNEL,
    VISIT_TEXGEN,
    VISIT_POST_TEXGEN,
    VISIT_GEN_MODE,
    VISIT_SCISSOR,
    VISIT_LINE_POINT,
    VISIT_COORD_SCALE,
    VISIT_TEX_MODE,
    VISIT_TEX_LOD,
    VISIT_TEX_IMAGE,
    VISIT_TEX_TLUT,
    VISIT_TEXTURE_RELATIONS,
    VISIT_IND_COMMAND,
    VISIT_IND_ORDER,
    VISIT_IND_SHIFT,
    VISIT_TEV_ORDER,
    VISIT_TEV_COLOR,
    VISIT_TEV_ALPHA,
    VISIT_COLOR_COMPARE,
    VISIT_ALPHA_COMPARE,
    VISIT_TEV_SELECT,
    VISIT_ALPHA_TEST,
    VISIT_ZTEX_MODE,
    VISIT_ZTEX_BIAS,
    VISIT_FOG_MODE,
    VISIT_FOG_RANGE,
    VISIT_FOG_COLOR,
    VISIT_ZMODE,
    VISIT_BLEND_TYPE,
    VISIT_BLEND,
    VISIT_CONSTANT_ALPHA,
    VISIT_PE_CONTROL,
    VISIT_COPY,
    VISIT_COLOR_COPY,
    VISIT_INTENSITY_COPY,
    VISIT_DEPTH_COPY,
    VISIT_COPY_SOURCE,
    GX_VISITED_REGISTER_COUNT
};

#define GX_VISITED_FORMAT_FIELDS(X)                                                                \
    X(uint32_t, type, 2, 0, NULL)                                                                  \
    X(uint32_t, count, 3, 3, NULL)                                                                 \
    X(uint32_t, frac, 8, 4, NULL)
DEFINE_REGISTER(gx_visited_format, GX_VISITED_FORMAT_FIELDS)

#define GX_DRAW_RELATIONS_FIELDS(X)                                                                \
    X(uint32_t, input_position, 1, 0, NULL)                                                        \
    X(uint32_t, input_normal, 3, 2, NULL)                                                          \
    X(uint32_t, input_color0, 5, 4, NULL)                                                          \
    X(uint32_t, input_color1, 7, 6, NULL)                                                          \
    X(uint32_t, input_tex0, 9, 8, NULL)                                                            \
    X(bool, position_matrix, 10, 10, "- GX_VA_PNMTXIDX")                                           \
    X(bool, texture_matrix, 11, 11, "- GX_VA_TEXnMTXIDX")                                          \
    X(bool, viewport_origin, 12, 12, "- nonzero")                                                  \
    X(bool, depth_range, 13, 13, "- narrowed")                                                     \
    X(uint32_t, channels, 15, 14, NULL)                                                            \
    X(uint32_t, texgens, 19, 16, NULL)                                                             \
    X(uint32_t, vertex_format, 22, 20, NULL)
DEFINE_REGISTER(gx_draw_relations, GX_DRAW_RELATIONS_FIELDS)

/* `texture` is the row of a texgen's matrix, XOR that of GX_IDENTITY. */
#define GX_VISITED_ROWS_FIELDS(X)                                                                  \
    X(uint32_t, position, 5, 0, NULL)                                                              \
    X(uint32_t, texture, 11, 6, NULL)
DEFINE_REGISTER(gx_visited_rows, GX_VISITED_ROWS_FIELDS)

#define GX_VISITED_SCISSOR_FIELDS(X)                                                               \
    X(bool, cuts_viewport, 0, 0, "ignored applied")                                                \
    X(bool, has_offset, 1, 1, "ignored applied")
DEFINE_REGISTER(gx_visited_scissor, GX_VISITED_SCISSOR_FIELDS)

#define GX_TEXTURE_RELATIONS_FIELDS(X)                                                             \
    X(bool, is_copy, 0, 0, "- GXCopyTex")                                                          \
    X(bool, is_preloaded, 1, 1, "- GXPreLoadEntireTexture")                                        \
    X(uint32_t, shape, 3, 2, "- unequal non-power-of-two")
DEFINE_REGISTER(gx_texture_relations, GX_TEXTURE_RELATIONS_FIELDS)

/* GXBlendMode. */
enum gx_blend_type { BLEND_TYPE_NONE, BLEND_TYPE_BLEND, BLEND_TYPE_LOGIC, BLEND_TYPE_SUBTRACT };

#endif
