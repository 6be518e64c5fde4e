/* The N64 registers that the diagnosis visits. Some are the RDP's, and the others repack the
 * microcode's state and commands, so that all its generations share them. */
#ifndef ORACLE_DIAGNOSE_N64_REGISTERS_H
#define ORACLE_DIAGNOSE_N64_REGISTERS_H

#include "n64/f3dex/commands.h"

enum n64_visited_register {
    VISIT_LIST_COMMAND,
    VISIT_MICROCODE,
    VISIT_MATRIX,
    VISIT_TEXTURE,
    VISIT_MODIFY_VERTEX,
    VISIT_GEOMETRY_MODE, /* bit n is row n of F3DEX_GEOMETRY_BITS */
    VISIT_RDP_COMMAND,   /* the opcode - FIRST_VISITED_OPCODE + 1 */
    VISIT_RECTANGLE,
    VISIT_OTHER_MODES,
    VISIT_COMBINE,
    VISIT_TILE,
    VISIT_TILE_SIZE,
    VISIT_PRIM_COLOR,
    VISIT_ENV_COLOR,
    VISIT_FOG_COLOR,
    VISIT_BLEND_COLOR,
    VISIT_PRIM_DEPTH,
    VISIT_CONVERT,
    VISIT_KEY_R,
    VISIT_KEY_GB,
    VISIT_RDP_SCISSOR,
    VISIT_COLOR_IMAGE,
    N64_VISITED_REGISTER_COUNT
};

#define FIRST_VISITED_OPCODE 0x24 /* Texture Rectangle */

/* clang-format off */
#define VISITED_MACROS(X)                                                                          \
    X(gSPPopMatrix) X(gSPCullDisplayList) X(gSPBranchLessZ) X(gSP2Triangles) X(gSP1Quadrangle)     \
    X(gSPLine3D) X(gSPLoadUcode) X(gSPInsertMatrix) X(gSPNumLights) X(gSPClipRatio)                \
    X(gSPFogPosition) X(gSPLightColor) X(gSPForceMatrix) X(gSPPerspNormalize) X(gSPViewport)       \
    X(gSPLookAt) X(gSPLight) X(gSPModifyVertex)
enum visited_macro {
    MACRO_NONE,
#define X(name) MACRO_##name,
    VISITED_MACROS(X)
#undef X
};
/* clang-format on */

#define N64_VISITED_MICROCODE_FIELDS(X)                                                            \
    X(uint32_t, encoding, 1, 0, "- F3DEX_GBI F3DEX_GBI_2 Fast3D")                                  \
    X(uint32_t, variant, 3, 2, "- .Rej L3DEX .NoN")                                                \
    X(uint32_t, light_count, 6, 4, NULL)                                                           \
    X(uint32_t, matrix_depth, 10, 7, NULL)
DEFINE_REGISTER(n64_visited_microcode, N64_VISITED_MICROCODE_FIELDS)

#define N64_VISITED_MATRIX_FIELDS(X)                                                               \
    X(bool, target, 0, 0, "G_MTX_MODELVIEW G_MTX_PROJECTION")                                      \
    X(bool, operation, 1, 1, "G_MTX_MUL G_MTX_LOAD")                                               \
    X(bool, push, 2, 2, "G_MTX_NOPUSH G_MTX_PUSH")
DEFINE_REGISTER(n64_visited_matrix, N64_VISITED_MATRIX_FIELDS)

#endif
