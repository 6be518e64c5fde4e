/* Display-list commands in each encoding. A command is one big-endian 64-bit word: gbi.h's w0 is
 * bits 63:32 and its w1 is bits 31:0. A list named f3dex1_* or f3dex2_* belongs to one generation,
 * and f3dex_* to both. Fast3D uses F3DEX_GBI's list unless it has a fast3d_* one.
 * Evidence: documented (gbi.h). */
#ifndef N64_F3DEX_COMMANDS_H
#define N64_F3DEX_COMMANDS_H

#include "base/register.h"
#include "n64/f3dex/microcode.h"

#define F3DEX_NO_OPCODE (-1)

/* gbi.h's name without G_, then the opcode under F3DEX_GBI, F3DEX_GBI_2 and Fast3D. Opcodes from
 * F3DEX_FIRST_RDP_OPCODE up that are not listed here are RDP commands. */
#define F3DEX_COMMANDS(X)                                                                          \
    X(SPNOOP, 0x00, 0xE0, 0x00)                                                                    \
    X(NOOP, 0xC0, 0x00, 0xC0)                                                                      \
    X(MTX, 0x01, 0xDA, 0x01)                                                                       \
    X(POPMTX, 0xBD, 0xD8, 0xBD)                                                                    \
    X(MOVEMEM, 0x03, 0xDC, 0x03)                                                                   \
    X(MOVEWORD, 0xBC, 0xDB, 0xBC)                                                                  \
    X(VTX, 0x04, 0x01, 0x04)                                                                       \
    X(MODIFYVTX, 0xB2, 0x02, F3DEX_NO_OPCODE)                                                      \
    X(DL, 0x06, 0xDE, 0x06)                                                                        \
    X(ENDDL, 0xB8, 0xDF, 0xB8)                                                                     \
    X(CULLDL, 0xBE, 0x03, 0xBE)                                                                    \
    X(BRANCH_Z, 0xB0, 0x04, F3DEX_NO_OPCODE)                                                       \
    X(TRI1, 0xBF, 0x05, 0xBF)                                                                      \
    X(TRI2, 0xB1, 0x06, F3DEX_NO_OPCODE)                                                           \
    X(QUAD, F3DEX_NO_OPCODE, 0x07, F3DEX_NO_OPCODE)                                                \
    X(LINE3D, 0xB5, 0x08, 0xB5)                                                                    \
    X(TEXTURE, 0xBB, 0xD7, 0xBB)                                                                   \
    X(SETGEOMETRYMODE, 0xB7, F3DEX_NO_OPCODE, 0xB7)                                                \
    X(CLEARGEOMETRYMODE, 0xB6, F3DEX_NO_OPCODE, 0xB6)                                              \
    X(GEOMETRYMODE, F3DEX_NO_OPCODE, 0xD9, F3DEX_NO_OPCODE)                                        \
    X(SETOTHERMODE_L, 0xB9, 0xE2, 0xB9)                                                            \
    X(SETOTHERMODE_H, 0xBA, 0xE3, 0xBA)                                                            \
    X(RDPHALF_1, 0xB4, 0xE1, 0xB4)                                                                 \
    X(RDPHALF_2, 0xB3, 0xF1, 0xB3)                                                                 \
    X(RDPHALF_CONT, F3DEX_NO_OPCODE, F3DEX_NO_OPCODE, 0xB2)                                        \
    X(LOAD_UCODE, 0xAF, 0xDD, F3DEX_NO_OPCODE)                                                     \
    X(DMA_IO, F3DEX_NO_OPCODE, 0xD6, F3DEX_NO_OPCODE)                                              \
    X(SPECIAL_1, F3DEX_NO_OPCODE, 0xD5, F3DEX_NO_OPCODE)                                           \
    X(SPECIAL_2, F3DEX_NO_OPCODE, 0xD4, F3DEX_NO_OPCODE)                                           \
    X(SPECIAL_3, F3DEX_NO_OPCODE, 0xD3, F3DEX_NO_OPCODE)

#define F3DEX_FIRST_RDP_OPCODE 0xE4

/* The commands that every microcode forwards. The RDP has no command 0xF1. */
/* clang-format off */
#define F3DEX_RDP_COMMANDS(X)                                                                      \
    X(TEXRECT, 0xE4) X(TEXRECTFLIP, 0xE5) X(RDPLOADSYNC, 0xE6) X(RDPPIPESYNC, 0xE7)                \
    X(RDPTILESYNC, 0xE8) X(RDPFULLSYNC, 0xE9) X(SETKEYGB, 0xEA) X(SETKEYR, 0xEB)                   \
    X(SETCONVERT, 0xEC) X(SETSCISSOR, 0xED) X(SETPRIMDEPTH, 0xEE) X(RDPSETOTHERMODE, 0xEF)         \
    X(LOADTLUT, 0xF0) X(SETTILESIZE, 0xF2) X(LOADBLOCK, 0xF3) X(LOADTILE, 0xF4)                    \
    X(SETTILE, 0xF5) X(FILLRECT, 0xF6) X(SETFILLCOLOR, 0xF7) X(SETFOGCOLOR, 0xF8)                  \
    X(SETBLENDCOLOR, 0xF9) X(SETPRIMCOLOR, 0xFA) X(SETENVCOLOR, 0xFB) X(SETCOMBINE, 0xFC)          \
    X(SETTIMG, 0xFD) X(SETZIMG, 0xFE) X(SETCIMG, 0xFF)
/* clang-format on */

enum f3dex_op {
    F3DEX_UNKNOWN,
#define X(name, ...) F3DEX_##name,
    F3DEX_COMMANDS(X)
#undef X
        F3DEX_RDP,
};

/* F3DEX_NO_OPCODE if the generation lacks the command. */
int f3dex_get_opcode(enum f3dex_generation generation, enum f3dex_op op);
enum f3dex_op f3dex_decode_opcode(enum f3dex_generation generation, uint32_t opcode);
/* gbi.h's name, such as "G_TRI2" or "G_SETCIMG". NULL for an opcode that has none. */
const char *f3dex_get_opcode_name(enum f3dex_generation generation, uint32_t opcode);

/* Whether `command` is a Fast3D G_VTX. Most other Fast3D commands are also valid F3DEX_GBI. */
bool f3dex_is_fast3d_vtx(uint64_t command);
#define F3DEX_FAST3D_HINT "the list looks like Fast3D's, which needs the microcode Fast3D"
#define F3DEX_GBI_HINT "the list looks like F3DEX_GBI's, which needs a 1.x microcode such as F3DEX"

/* Any command. The field lists below omit the opcode, which this list encodes. */
#define F3DEX_COMMAND_FIELDS(X)                                                                    \
    X(uint32_t, opcode, 63, 56, NULL)                                                              \
    X(uint32_t, w0, 55, 32, NULL)                                                                  \
    X(uint32_t, w1, 31, 0, NULL)
DEFINE_REGISTER64(f3dex_command, F3DEX_COMMAND_FIELDS)

/* A segmented address. */
#define F3DEX_ADDRESS_FIELDS(X)                                                                    \
    X(uint32_t, segment, 27, 24, NULL)                                                             \
    X(uint32_t, offset, 23, 0, NULL)
DEFINE_REGISTER(f3dex_address, F3DEX_ADDRESS_FIELDS)

/* Matrices. */

#define F3DEX1_MTX_FIELDS(X)                                                                       \
    X(bool, projection, 48, 48, "G_MTX_MODELVIEW G_MTX_PROJECTION")                                \
    X(bool, load, 49, 49, "G_MTX_MUL G_MTX_LOAD")                                                  \
    X(bool, push, 50, 50, "G_MTX_NOPUSH G_MTX_PUSH")                                               \
    X(uint32_t, size, 47, 32, NULL) /* 64 */                                                       \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex1_mtx, F3DEX1_MTX_FIELDS)

#define F3DEX2_MTX_FIELDS(X)                                                                       \
    X(bool, projection, 34, 34, "G_MTX_MODELVIEW G_MTX_PROJECTION")                                \
    X(bool, load, 33, 33, "G_MTX_MUL G_MTX_LOAD")                                                  \
    X(bool, no_push, 32, 32, "G_MTX_PUSH G_MTX_NOPUSH")                                            \
    X(uint32_t, last_unit, 55, 51, NULL) /* (size - 1) / 8, so 7 */                                \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_mtx, F3DEX2_MTX_FIELDS)

/* Under F3DEX_GBI, G_POPMTX has no field that is read. */
#define F3DEX2_POPMTX_FIELDS(X)                                                                    \
    X(uint32_t, last_unit, 55, 51, NULL) /* 7 */                                                   \
    X(uint32_t, index, 39, 32, NULL)     /* F3DEX2_MV_MMTX */                                      \
    X(uint32_t, bytes, 31, 0, NULL)      /* 64 for each matrix */
DEFINE_REGISTER64(f3dex2_popmtx, F3DEX2_POPMTX_FIELDS)

/* Moves into the microcode's memory. */

enum f3dex1_movemem_index {
    F3DEX1_MV_VIEWPORT = 0x80,
    F3DEX1_MV_LOOKATY = 0x82,
    F3DEX1_MV_LOOKATX = 0x84,
    F3DEX1_MV_L0 = 0x86, /* light i is at F3DEX1_MV_L0 + 2i */
    F3DEX1_MV_L7 = 0x94,
    F3DEX1_MV_TXTATT = 0x96,
    F3DEX1_MV_MATRIX_2 = 0x98, /* the quarters of the combined matrix */
    F3DEX1_MV_MATRIX_3 = 0x9A,
    F3DEX1_MV_MATRIX_4 = 0x9C,
    F3DEX1_MV_MATRIX_1 = 0x9E,
};

#define F3DEX1_MOVEMEM_FIELDS(X)                                                                   \
    X(uint32_t, index, 55, 48, NULL)                                                               \
    X(uint32_t, size, 47, 32, NULL)                                                                \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex1_movemem, F3DEX1_MOVEMEM_FIELDS)

enum f3dex2_movemem_index {
    F3DEX2_MV_MMTX = 2,
    F3DEX2_MV_PMTX = 6,
    F3DEX2_MV_VIEWPORT = 8,
    F3DEX2_MV_LIGHT = 10, /* LookAt X, LookAt Y, then the lights, a stride apart */
    F3DEX2_MV_POINT = 12,
    F3DEX2_MV_MATRIX = 14,
};

#define F3DEX2_MOVEMEM_FIELDS(X)                                                                   \
    X(uint32_t, index, 39, 32,                                                                     \
      "- - G_MV_MMTX - - - G_MV_PMTX - G_MV_VIEWPORT - G_MV_LIGHT - G_MV_POINT - G_MV_MATRIX")     \
    X(uint32_t, first_unit, 47, 40, NULL) /* offset / 8 */                                         \
    X(uint32_t, last_unit, 55, 51, NULL)  /* (size - 1) / 8 */                                     \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_movemem, F3DEX2_MOVEMEM_FIELDS)

#define F3DEX1_VERTEX_SIZE 40 /* in the cache of the microcodes that clip */
#define F3DEX1_LIGHT_STRIDE 32
#define F3DEX2_LIGHT_STRIDE 24

#define F3DEX2_DMA_IO_FIELDS(X)                                                                    \
    X(uint32_t, is_write, 55, 55, NULL)                                                            \
    X(uint32_t, dmem_word64, 54, 45, NULL) /* the DMEM address / 8 */                              \
    X(uint32_t, last_byte, 43, 32, NULL)   /* size - 1 */                                          \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_dma_io, F3DEX2_DMA_IO_FIELDS)

enum f3dex_moveword_index {
    F3DEX_MW_MATRIX = 0x00,
    F3DEX_MW_NUMLIGHT = 0x02, /* 0x80000000 + stride * (n + 1); under F3DEX_GBI_2, stride * n */
    F3DEX_MW_CLIP = 0x04,     /* offsets 4, 12, 20, 28: -x, -y, +x, +y */
    F3DEX_MW_SEGMENT = 0x06,
    F3DEX_MW_FOG = 0x08,
    F3DEX_MW_LIGHTCOL = 0x0A,
    F3DEX1_MW_POINTS = 0x0C,
    F3DEX2_MW_FORCEMTX = 0x0C,
    F3DEX_MW_PERSPNORM = 0x0E,
};

#define F3DEX_MW_NAMES(twelve)                                                                     \
    "G_MW_MATRIX - G_MW_NUMLIGHT - G_MW_CLIP - G_MW_SEGMENT - G_MW_FOG - G_MW_LIGHTCOL - " twelve  \
    " - G_MW_PERSPNORM"

#define F3DEX1_MOVEWORD_FIELDS(X)                                                                  \
    X(uint32_t, index, 39, 32, F3DEX_MW_NAMES("G_MW_POINTS"))                                      \
    X(uint32_t, offset, 55, 40, NULL)                                                              \
    X(uint32_t, value, 31, 0, NULL)
DEFINE_REGISTER64(f3dex1_moveword, F3DEX1_MOVEWORD_FIELDS)

#define F3DEX2_MOVEWORD_FIELDS(X)                                                                  \
    X(uint32_t, index, 55, 48, F3DEX_MW_NAMES("G_MW_FORCEMTX"))                                    \
    X(uint32_t, offset, 47, 32, NULL)                                                              \
    X(uint32_t, value, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_moveword, F3DEX2_MOVEWORD_FIELDS)

/* Vertices. gbi.h doubles each slot number, so these fields start one bit up and hold the slot. */

#define F3DEX1_VTX_FIELDS(X)                                                                       \
    X(uint32_t, first, 55, 49, NULL)                                                               \
    X(uint32_t, count, 47, 42, NULL)                                                               \
    X(uint32_t, last_byte, 41, 32, NULL) /* 16 * count - 1 */                                      \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex1_vtx, F3DEX1_VTX_FIELDS)

#define FAST3D_VTX_FIELDS(X)                                                                       \
    X(uint32_t, first, 51, 48, NULL)                                                               \
    X(uint32_t, last_vertex, 55, 52, NULL) /* count - 1 */                                         \
    X(uint32_t, size, 47, 32, NULL)        /* 16 * count */                                        \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(fast3d_vtx, FAST3D_VTX_FIELDS)

#define F3DEX2_VTX_FIELDS(X)                                                                       \
    X(uint32_t, count, 51, 44, NULL)                                                               \
    X(uint32_t, end, 39, 33, NULL) /* first + count */                                             \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_vtx, F3DEX2_VTX_FIELDS)

enum f3dex_vertex_word {
    F3DEX_POINT_RGBA = 0x10,
    F3DEX_POINT_ST = 0x14,
    F3DEX_POINT_XYSCREEN = 0x18,
    F3DEX_POINT_ZSCREEN = 0x1C,
};

#define F3DEX_MODIFYVTX_FIELDS(X)                                                                  \
    X(uint32_t, slot, 47, 33, NULL)                                                                \
    X(uint32_t, where, 55, 48,                                                                     \
      "- - - - - - - - - - - - - - - - G_MWO_POINT_RGBA - - - G_MWO_POINT_ST - - - "               \
      "G_MWO_POINT_XYSCREEN - - - G_MWO_POINT_ZSCREEN")                                            \
    X(uint32_t, value, 31, 0, NULL)
DEFINE_REGISTER64(f3dex_modifyvtx, F3DEX_MODIFYVTX_FIELDS)

/* Flow. */

#define F3DEX_DL_FIELDS(X)                                                                         \
    X(uint32_t, no_push, 55, 48, "G_DL_PUSH G_DL_NOPUSH")                                          \
    X(uint32_t, address, 31, 0, NULL)
DEFINE_REGISTER64(f3dex_dl, F3DEX_DL_FIELDS)

#define F3DEX_CULLDL_FIELDS(X)                                                                     \
    X(uint32_t, first, 47, 33, NULL)                                                               \
    X(uint32_t, last, 15, 1, NULL)
DEFINE_REGISTER64(f3dex_culldl, F3DEX_CULLDL_FIELDS)

#define FAST3D_CULLDL_FIELDS(X)                                                                    \
    X(uint32_t, first_offset, 41, 32, NULL) /* F3DEX1_VERTEX_SIZE * first */                       \
    X(uint32_t, end_offset, 31, 0, NULL)    /* F3DEX1_VERTEX_SIZE * (last + 1) */
DEFINE_REGISTER64(fast3d_culldl, FAST3D_CULLDL_FIELDS)

/* The target is the word of the last G_RDPHALF_1. G_BRANCH_W has the same opcode and fields. */
#define F3DEX_BRANCH_Z_FIELDS(X)                                                                   \
    X(uint32_t, slot, 43, 33, NULL)                                                                \
    X(uint32_t, slot_by_5, 55, 44, NULL)                                                           \
    X(int32_t, z, 31, 0, NULL) /* s15.16; for G_BRANCH_W, an integer */
DEFINE_REGISTER64(f3dex_branch_z, F3DEX_BRANCH_Z_FIELDS)

/* Primitives, each in one word. G_TRI2 and G_QUAD have the macro's first triangle in w0 and its
 * second in w1. G_TRI1 and G_LINE3D use w1 under F3DEX_GBI, and w0 under F3DEX_GBI_2. */

#define F3DEX_TRI_FIELDS(X)                                                                        \
    X(uint32_t, a, 23, 17, NULL) /* the provoking vertex */                                        \
    X(uint32_t, b, 15, 9, NULL)                                                                    \
    X(uint32_t, c, 7, 1, NULL)
DEFINE_REGISTER(f3dex_tri, F3DEX_TRI_FIELDS)

#define F3DEX_LINE3D_FIELDS(X)                                                                     \
    X(uint32_t, a, 23, 17, NULL)                                                                   \
    X(uint32_t, b, 15, 9, NULL)                                                                    \
    X(int32_t, width, 7, 0, NULL) /* half pixels, on top of 1.5 pixels */
DEFINE_REGISTER(f3dex_line3d, F3DEX_LINE3D_FIELDS)

/* w1 of Fast3D's G_TRI1 and G_LINE3D. A line has its width in place of c. */
#define FAST3D_SLOT_SCALE 10
#define FAST3D_TRI_FIELDS(X)                                                                       \
    X(uint32_t, flag, 31, 24, NULL) /* the index of the provoking vertex */                        \
    X(uint32_t, a, 23, 16, NULL)    /* FAST3D_SLOT_SCALE * slot */                                 \
    X(uint32_t, b, 15, 8, NULL)                                                                    \
    X(uint32_t, c, 7, 0, NULL)
DEFINE_REGISTER(fast3d_tri, FAST3D_TRI_FIELDS)

/* Modes. */

#define F3DEX_TEXTURE_FIELDS(X)                                                                    \
    X(uint32_t, on, 39, 32, NULL) /* 1 under F3DEX_GBI, 2 under F3DEX_GBI_2 */                     \
    X(uint32_t, level, 45, 43, NULL)                                                               \
    X(uint32_t, tile, 42, 40, NULL)                                                                \
    X(uint32_t, xparam, 55, 48, NULL)  /* Fast3D: the minimum of |dz/dy| */                        \
    X(uint32_t, scale_s, 31, 16, NULL) /* u0.16 */                                                 \
    X(uint32_t, scale_t, 15, 0, NULL)
DEFINE_REGISTER64(f3dex_texture, F3DEX_TEXTURE_FIELDS)

/* G_SETGEOMETRYMODE and G_CLEARGEOMETRYMODE have their bits in w1. */
#define F3DEX2_GEOMETRYMODE_FIELDS(X)                                                              \
    X(uint32_t, keep, 55, 32, NULL) /* the complement of the bits to clear */                      \
    X(uint32_t, set, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_geometrymode, F3DEX2_GEOMETRYMODE_FIELDS)

/* gbi.h's name without G_, then the bit under F3DEX_GBI and under F3DEX_GBI_2. */
#define F3DEX_GEOMETRY_BITS(X)                                                                     \
    X(ZBUFFER, 0x000001, 0x000001)                                                                 \
    X(TEXTURE_ENABLE, 0x000002, 0x000000)                                                          \
    X(SHADE, 0x000004, 0x000004)                                                                   \
    X(SHADING_SMOOTH, 0x000200, 0x200000)                                                          \
    X(CULL_FRONT, 0x001000, 0x000200)                                                              \
    X(CULL_BACK, 0x002000, 0x000400)                                                               \
    X(FOG, 0x010000, 0x010000)                                                                     \
    X(LIGHTING, 0x020000, 0x020000)                                                                \
    X(TEXTURE_GEN, 0x040000, 0x040000)                                                             \
    X(TEXTURE_GEN_LINEAR, 0x080000, 0x080000)                                                      \
    X(LOD, 0x100000, 0x100000)                                                                     \
    X(LIGHTING_POSITIONAL, 0x400000, 0x400000)                                                     \
    X(CLIPPING, 0x800000, 0x800000)

enum f3dex_geometry_bit {
#define X(name, first, second) F3DEX1_G_##name = (first), F3DEX2_G_##name = (second),
    F3DEX_GEOMETRY_BITS(X)
#undef X
};

/* F3DEX_GEOMETRY(generation, CULL_BACK) */
#define F3DEX_GEOMETRY(generation, name)                                                           \
    ((generation) == F3DEX_2 ? (uint32_t)F3DEX2_G_##name : (uint32_t)F3DEX1_G_##name)

#define F3DEX1_SETOTHERMODE_FIELDS(X)                                                              \
    X(uint32_t, shift, 47, 40, NULL)                                                               \
    X(uint32_t, length, 39, 32, NULL)                                                              \
    X(uint32_t, data, 31, 0, NULL)
DEFINE_REGISTER64(f3dex1_setothermode, F3DEX1_SETOTHERMODE_FIELDS)

#define F3DEX2_SETOTHERMODE_FIELDS(X)                                                              \
    X(uint32_t, bits_above, 47, 40, NULL) /* 32 - shift - length */                                \
    X(uint32_t, last_bit, 39, 32, NULL)   /* length - 1 */                                         \
    X(uint32_t, data, 31, 0, NULL)
DEFINE_REGISTER64(f3dex2_setothermode, F3DEX2_SETOTHERMODE_FIELDS)

#endif
