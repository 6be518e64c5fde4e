/* gbi.h's names for opcodes, and for the targets of G_MOVEMEM and G_MOVEWORD. Lists that assemble
 * their own commands use them. An opcode is its byte; gbi.h sign-extends those from 0x80 to 0xBF.
 */
#include "sdk/gbi/encode.h"

_Static_assert((uint32_t)F3DEX_NO_OPCODE == CALL_NO_VALUE,
               "a missing opcode is a missing constant");

/* clang-format off */
#define OPCODE(name, ...) GBI_OPTIONAL_CONSTANT("Opcode", "G_" #name, __VA_ARGS__),
#define RDP_OPCODE(name, opcode) GBI_CONSTANT("Opcode", "G_" #name, opcode),
#define TRIANGLE(name, blocks) RDP_OPCODE(TRI_##name, 0xC0 | RDP_TRIANGLE | (blocks))
#define TRIANGLES(name, blocks) TRIANGLE(name, blocks) TRIANGLE(name##_ZBUFF, (blocks) | RDP_TRIANGLE_DEPTH)

#define GBI_1_TARGET(name, index) GBI_OPTIONAL_CONSTANT("G_MV", "G_MV_" #name, index, CALL_NO_VALUE, index)
#define GBI_2_ONLY(family, name, value) \
    GBI_OPTIONAL_CONSTANT(family, family "_" #name, CALL_NO_VALUE, value, CALL_NO_VALUE)
#define TARGET1(name) GBI_1_TARGET(name, F3DEX1_MV_##name)
#define TARGET2(name) GBI_2_ONLY("G_MV", name, F3DEX2_MV_##name)
#define LIGHT_TARGET(n) GBI_1_TARGET(L##n, F3DEX1_MV_L0 + 2 * (n))
#define LIGHT_OFFSET(n) GBI_2_ONLY("G_MVO", L##n, F3DEX2_LIGHT_STRIDE * (2 + (n)))
#define FROM_0_TO_7(X) X(0), X(1), X(2), X(3), X(4), X(5), X(6), X(7)

/* gbi.h gives the segment's number here, although gsSPSegment multiplies it by 4. */
#define SEGMENT(n) GBI_CONSTANT("G_MWO", "G_MWO_SEGMENT_" #n, 0x##n)
#define COLOR_OFFSET(copy, n, offset)                                                            \
    GBI_CONSTANT2("G_MWO", "G_MWO_" #copy "LIGHT_" #n, F3DEX1_LIGHT_STRIDE * ((n) - 1) + (offset), \
                  F3DEX2_LIGHT_STRIDE * ((n) - 1) + (offset), )
#define COLORS(n) COLOR_OFFSET(a, n, 0), COLOR_OFFSET(b, n, 4)

static const struct call_constant constants[] = {
    F3DEX_COMMANDS(OPCODE)
    F3DEX_RDP_COMMANDS(RDP_OPCODE)
    TRIANGLES(FILL, 0) TRIANGLES(SHADE, RDP_TRIANGLE_SHADE) TRIANGLES(TXTR, RDP_TRIANGLE_TEXTURE)
    TRIANGLES(SHADE_TXTR, RDP_TRIANGLE_SHADE | RDP_TRIANGLE_TEXTURE)

    GBI_CONSTANT("G_DL_FLAG", "G_DL_PUSH", 0), GBI_CONSTANT("G_DL_FLAG", "G_DL_NOPUSH", 1),

    GBI_CONSTANT2("G_MV", "G_MV_VIEWPORT", F3DEX1_MV_VIEWPORT, F3DEX2_MV_VIEWPORT, ),
    TARGET1(LOOKATX), TARGET1(LOOKATY), FROM_0_TO_7(LIGHT_TARGET), TARGET1(TXTATT),
    TARGET1(MATRIX_1), TARGET1(MATRIX_2), TARGET1(MATRIX_3), TARGET1(MATRIX_4),
    TARGET2(MMTX), TARGET2(PMTX), TARGET2(LIGHT), TARGET2(POINT), TARGET2(MATRIX),
    GBI_2_ONLY("G_MVO", LOOKATX, 0), GBI_2_ONLY("G_MVO", LOOKATY, F3DEX2_LIGHT_STRIDE),
    FROM_0_TO_7(LIGHT_OFFSET),

    GBI_CONSTANT("G_MWO", "G_MWO_NUMLIGHT", 0), GBI_CONSTANT("G_MWO", "G_MWO_FOG", 0),
    FROM_0_TO_7(SEGMENT), SEGMENT(8), SEGMENT(9), SEGMENT(A), SEGMENT(B), SEGMENT(C), SEGMENT(D),
    SEGMENT(E), SEGMENT(F),
    COLORS(1), COLORS(2), COLORS(3), COLORS(4), COLORS(5), COLORS(6), COLORS(7), COLORS(8),
    {0},
};
/* clang-format on */

const struct call_group gbi_command_fields = {"Opcodes and move targets", NULL, constants, NULL};
