/* The command processor (CP): opcodes, and the registers that describe a vertex.
 * Evidence: documented (the SDK writes every field). */
#ifndef GX_STATE_CP_H
#define GX_STATE_CP_H

#include "base/register.h"

#define GX_VERTEX_FORMATS 8
#define GX_ARRAYS 16
#define GX_MATRIX_SLOTS 9 /* the position matrix, then the matrices of texgens 0..7 */

/* The first byte of a command, and what follows it. */
enum gx_opcode {
    GX_OP_NOP = 0x00,
    GX_OP_LOAD_CP = 0x08,      /* u8 address, u32 value */
    GX_OP_LOAD_XF = 0x10,      /* gx_xf_load, then the words */
    GX_OP_LOAD_INDEXED = 0x20, /* + 8 (array - GX_ARRAY_XF_A); gx_indexed_load */
    GX_OP_CALL_LIST = 0x40,    /* u32 address, u32 length */
    GX_OP_METRICS = 0x44,
    GX_OP_INVALIDATE_VERTICES = 0x48,
    GX_OP_LOAD_BP = 0x61, /* u8 address, u24 value */
    GX_OP_DRAW = 0x80,    /* + gx_draw_opcode; u16 count, then the vertices */
};

enum gx_primitive {
    GX_PRIMITIVE_QUADS,
    GX_PRIMITIVE_QUADS_2,
    GX_PRIMITIVE_TRIANGLES,
    GX_PRIMITIVE_STRIP,
    GX_PRIMITIVE_FAN,
    GX_PRIMITIVE_LINES,
    GX_PRIMITIVE_LINE_STRIP,
    GX_PRIMITIVE_POINTS,
};
#define GX_PRIMITIVE_NAMES "QUADS QUADS TRIANGLES TRIANGLESTRIP TRIANGLEFAN LINES LINESTRIP POINTS"

/* The low bits of a draw's opcode. */
#define GX_DRAW_OPCODE_FIELDS(X)                                                                   \
    X(uint32_t, format, 2, 0, NULL)                                                                \
    X(enum gx_primitive, primitive, 5, 3, GX_PRIMITIVE_NAMES)
DEFINE_REGISTER(gx_draw_opcode, GX_DRAW_OPCODE_FIELDS)

/* The word after GX_OP_LOAD_XF: last + 1 words follow. */
#define GX_XF_LOAD_FIELDS(X)                                                                       \
    X(uint32_t, address, 15, 0, NULL)                                                              \
    X(uint32_t, last, 19, 16, NULL)
DEFINE_REGISTER(gx_xf_load, GX_XF_LOAD_FIELDS)

/* Copies last + 1 words from element `index` of an array to XF memory. */
#define GX_INDEXED_LOAD_FIELDS(X)                                                                  \
    X(uint32_t, address, 11, 0, NULL)                                                              \
    X(uint32_t, last, 15, 12, NULL)                                                                \
    X(uint32_t, index, 31, 16, NULL)
DEFINE_REGISTER(gx_indexed_load, GX_INDEXED_LOAD_FIELDS)

enum gx_cp_address {
    GX_CP_MATRIX_INDEX_A = 0x30,
    GX_CP_MATRIX_INDEX_B = 0x40,
    GX_CP_VCD_LOW = 0x50,
    GX_CP_VCD_HIGH = 0x60,
    GX_CP_VAT_A = 0x70, /* + vertex format */
    GX_CP_VAT_B = 0x80,
    GX_CP_VAT_C = 0x90,
    GX_CP_ARRAY_BASE = 0xa0,   /* + array; a physical address */
    GX_CP_ARRAY_STRIDE = 0xb0, /* + array */
};

/* The attributes in stream order. Each value is also the index of the attribute's array. */
enum gx_attribute {
    GX_ATTRIBUTE_POSITION,
    GX_ATTRIBUTE_NORMAL,
    GX_ATTRIBUTE_COLOR0,
    GX_ATTRIBUTE_COLOR1,
    GX_ATTRIBUTE_TEX0, /* + 0..7 */
    GX_ATTRIBUTES = GX_ATTRIBUTE_TEX0 + 8,
};
#define GX_ARRAY_XF_A 12 /* + 0..3: position, normal and texture matrices, and lights */
#define GX_ARRAY_NAMES                                                                             \
    "POS NRM CLR0 CLR1 TEX0 TEX1 TEX2 TEX3 TEX4 TEX5 TEX6 TEX7 POS_MTX NRM_MTX TEX_MTX LIGHT"

static inline bool gx_opcode_is_indexed_load(uint32_t opcode)
{
    return (opcode & ~0x18U) == GX_OP_LOAD_INDEXED;
}

static inline uint32_t gx_get_indexed_load_array(uint32_t opcode)
{
    return GX_ARRAY_XF_A + (opcode - GX_OP_LOAD_INDEXED) / 8;
}

enum gx_input_mode { GX_INPUT_NONE, GX_INPUT_DIRECT, GX_INPUT_INDEX8, GX_INPUT_INDEX16 };
#define GX_INPUT_MODE_NAMES "NONE DIRECT INDEX8 INDEX16"

/* Types 5 to 7 decode as F32. Evidence: emulator (Dolphin). */
enum gx_number_type { GX_NUMBER_U8, GX_NUMBER_S8, GX_NUMBER_U16, GX_NUMBER_S16, GX_NUMBER_F32 };
#define GX_NUMBER_TYPE_NAMES "U8 S8 U16 S16 F32"

enum gx_color_type {
    GX_VERTEX_RGB565,
    GX_VERTEX_RGB8,
    GX_VERTEX_RGBX8,
    GX_VERTEX_RGBA4,
    GX_VERTEX_RGBA6,
    GX_VERTEX_RGBA8,
};
#define GX_COLOR_TYPE_NAMES "RGB565 RGB8 RGBX8 RGBA4 RGBA6 RGBA8"

/* CP 0x30 and XF 0x1018: the matrix rows for a vertex without matrix indices. */
#define GX_MATRIX_INDEX_A_FIELDS(X)                                                                \
    X(uint32_t, position, 5, 0, NULL)                                                              \
    X(uint32_t, tex0, 11, 6, NULL)                                                                 \
    X(uint32_t, tex1, 17, 12, NULL)                                                                \
    X(uint32_t, tex2, 23, 18, NULL)                                                                \
    X(uint32_t, tex3, 29, 24, NULL)
DEFINE_REGISTER(gx_matrix_index_a, GX_MATRIX_INDEX_A_FIELDS)

/* CP 0x40 and XF 0x1019. */
#define GX_MATRIX_INDEX_B_FIELDS(X)                                                                \
    X(uint32_t, tex4, 5, 0, NULL)                                                                  \
    X(uint32_t, tex5, 11, 6, NULL)                                                                 \
    X(uint32_t, tex6, 17, 12, NULL)                                                                \
    X(uint32_t, tex7, 23, 18, NULL)
DEFINE_REGISTER(gx_matrix_index_b, GX_MATRIX_INDEX_B_FIELDS)

/* CP 0x50. Bit n of texture_matrices: the vertex has a matrix index for texgen n. */
#define GX_VCD_LOW_FIELDS(X)                                                                       \
    X(bool, position_matrix, 0, 0, NULL)                                                           \
    X(uint32_t, texture_matrices, 8, 1, NULL)                                                      \
    X(enum gx_input_mode, position, 10, 9, GX_INPUT_MODE_NAMES)                                    \
    X(enum gx_input_mode, normal, 12, 11, GX_INPUT_MODE_NAMES)                                     \
    X(enum gx_input_mode, color0, 14, 13, GX_INPUT_MODE_NAMES)                                     \
    X(enum gx_input_mode, color1, 16, 15, GX_INPUT_MODE_NAMES)
DEFINE_REGISTER(gx_vcd_low, GX_VCD_LOW_FIELDS)

/* CP 0x60. */
#define GX_VCD_HIGH_FIELDS(X)                                                                      \
    X(enum gx_input_mode, tex0, 1, 0, GX_INPUT_MODE_NAMES)                                         \
    X(enum gx_input_mode, tex1, 3, 2, GX_INPUT_MODE_NAMES)                                         \
    X(enum gx_input_mode, tex2, 5, 4, GX_INPUT_MODE_NAMES)                                         \
    X(enum gx_input_mode, tex3, 7, 6, GX_INPUT_MODE_NAMES)                                         \
    X(enum gx_input_mode, tex4, 9, 8, GX_INPUT_MODE_NAMES)                                         \
    X(enum gx_input_mode, tex5, 11, 10, GX_INPUT_MODE_NAMES)                                       \
    X(enum gx_input_mode, tex6, 13, 12, GX_INPUT_MODE_NAMES)                                       \
    X(enum gx_input_mode, tex7, 15, 14, GX_INPUT_MODE_NAMES)
DEFINE_REGISTER(gx_vcd_high, GX_VCD_HIGH_FIELDS)

/* CP 0x70 + format. An integer is divided by 2^shift. */
#define GX_VAT_A_FIELDS(X)                                                                         \
    X(uint32_t, position_count, 0, 0, "XY XYZ")                                                    \
    X(uint32_t, position_type, 3, 1, GX_NUMBER_TYPE_NAMES)                                         \
    X(uint32_t, position_shift, 8, 4, NULL)                                                        \
    X(uint32_t, normal_count, 9, 9, "XYZ NBT")                                                     \
    X(uint32_t, normal_type, 12, 10, GX_NUMBER_TYPE_NAMES)                                         \
    X(uint32_t, color0_count, 13, 13, "RGB RGBA")                                                  \
    X(uint32_t, color0_type, 16, 14, GX_COLOR_TYPE_NAMES)                                          \
    X(uint32_t, color1_count, 17, 17, "RGB RGBA")                                                  \
    X(uint32_t, color1_type, 20, 18, GX_COLOR_TYPE_NAMES)                                          \
    X(uint32_t, tex0_count, 21, 21, "S ST")                                                        \
    X(uint32_t, tex0_type, 24, 22, GX_NUMBER_TYPE_NAMES)                                           \
    X(uint32_t, tex0_shift, 29, 25, NULL)                                                          \
    X(bool, byte_dequant, 30, 30, NULL)                                                            \
    X(bool, normal_index3, 31, 31, NULL)
DEFINE_REGISTER(gx_vat_a, GX_VAT_A_FIELDS)

/* CP 0x80 + format. */
#define GX_VAT_B_FIELDS(X)                                                                         \
    X(uint32_t, tex1_count, 0, 0, "S ST")                                                          \
    X(uint32_t, tex1_type, 3, 1, GX_NUMBER_TYPE_NAMES)                                             \
    X(uint32_t, tex1_shift, 8, 4, NULL)                                                            \
    X(uint32_t, tex2_count, 9, 9, "S ST")                                                          \
    X(uint32_t, tex2_type, 12, 10, GX_NUMBER_TYPE_NAMES)                                           \
    X(uint32_t, tex2_shift, 17, 13, NULL)                                                          \
    X(uint32_t, tex3_count, 18, 18, "S ST")                                                        \
    X(uint32_t, tex3_type, 21, 19, GX_NUMBER_TYPE_NAMES)                                           \
    X(uint32_t, tex3_shift, 26, 22, NULL)                                                          \
    X(uint32_t, tex4_count, 27, 27, "S ST")                                                        \
    X(uint32_t, tex4_type, 30, 28, GX_NUMBER_TYPE_NAMES)                                           \
    X(bool, cache_enhance, 31, 31, NULL)
DEFINE_REGISTER(gx_vat_b, GX_VAT_B_FIELDS)

/* CP 0x90 + format. */
#define GX_VAT_C_FIELDS(X)                                                                         \
    X(uint32_t, tex4_shift, 4, 0, NULL)                                                            \
    X(uint32_t, tex5_count, 5, 5, "S ST")                                                          \
    X(uint32_t, tex5_type, 8, 6, GX_NUMBER_TYPE_NAMES)                                             \
    X(uint32_t, tex5_shift, 13, 9, NULL)                                                           \
    X(uint32_t, tex6_count, 14, 14, "S ST")                                                        \
    X(uint32_t, tex6_type, 17, 15, GX_NUMBER_TYPE_NAMES)                                           \
    X(uint32_t, tex6_shift, 22, 18, NULL)                                                          \
    X(uint32_t, tex7_count, 23, 23, "S ST")                                                        \
    X(uint32_t, tex7_type, 26, 24, GX_NUMBER_TYPE_NAMES)                                           \
    X(uint32_t, tex7_shift, 31, 27, NULL)
DEFINE_REGISTER(gx_vat_c, GX_VAT_C_FIELDS)

/* CP 0xB0 + array. */
#define GX_ARRAY_STRIDE_FIELDS(X) X(uint32_t, stride, 7, 0, NULL)
DEFINE_REGISTER(gx_array_stride, GX_ARRAY_STRIDE_FIELDS)

/* The same registers as arrays, for code that loops over attributes. */

struct gx_matrix_rows {
    uint32_t row[GX_MATRIX_SLOTS];
};
struct gx_matrix_rows gx_matrix_rows_decode(const uint32_t words[2]);
void gx_matrix_rows_encode(const struct gx_matrix_rows *rows, uint32_t words[2]);

struct gx_vcd {
    uint32_t matrix_indices; /* bit n: the vertex has an index for matrix slot n */
    enum gx_input_mode mode[GX_ATTRIBUTES];
};
struct gx_vcd gx_vcd_decode(const uint32_t words[2]);
void gx_vcd_encode(const struct gx_vcd *vcd, uint32_t words[2]);

struct gx_attribute_format {
    uint32_t count; /* the one-bit field */
    uint32_t type;  /* gx_number_type or gx_color_type */
    uint32_t shift; /* normals and colors have none */
};

struct gx_vat {
    struct gx_attribute_format format[GX_ATTRIBUTES];
    bool byte_dequant;  /* shifts apply to 8-bit types too. The SDK always sets it */
    bool normal_index3; /* an indexed NBT has one index per vector */
    bool cache_enhance; /* no effect on the image; the SDK always sets it */
};
struct gx_vat gx_vat_decode(const uint32_t words[3]);
void gx_vat_encode(const struct gx_vat *vat, uint32_t words[3]);

/* The register file. */
struct gx_cp {
    uint32_t matrix_index[2];
    uint32_t vcd[2];
    uint32_t vat[GX_VERTEX_FORMATS][3];
    uint32_t array_base[GX_ARRAYS], array_stride[GX_ARRAYS];
};

/* The word that a write to `address` sets, or NULL if it has no effect on drawing. */
uint32_t *gx_cp_find_register(struct gx_cp *cp, uint32_t address);

#endif
