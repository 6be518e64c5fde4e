/* RSP instruction words, with the operands in the assembler's order. */
#ifndef TESTS_UNIT_N64_RSP_ASSEMBLER_H
#define TESTS_UNIT_N64_RSP_ASSEMBLER_H

#include <stdint.h>

#define ENCODE(opcode, rs, rt, low)                                                                \
    ((uint32_t)(opcode) << 26 | (uint32_t)(rs) << 21 | (uint32_t)(rt) << 16 |                      \
     ((uint32_t)(low)&0xFFFF))
#define SPECIAL(function, rd, rs, rt) ENCODE(0, rs, rt, (rd) << 11 | (function))
#define SHIFT(function, rd, rt, amount) SPECIAL((amount) << 6 | (function), rd, 0, rt)

#define NOP 0U
#define BREAK 0xDU
#define JR(rs) SPECIAL(8, 0, rs, 0)
#define JALR(rd, rs) SPECIAL(9, rd, rs, 0)
#define J(address) ENCODE(2, 0, 0, (address) / 4)
#define JAL(address) ENCODE(3, 0, 0, (address) / 4)
#define ADDI(rt, rs, value) ENCODE(8, rs, rt, value)
#define LI(rt, value) ENCODE(0xD, 0, rt, value)
#define LUI(rt, value) ENCODE(0xF, 0, rt, value)
#define LW(rt, offset, base) ENCODE(0x23, base, rt, offset)
#define SW(rt, offset, base) ENCODE(0x2B, base, rt, offset)

#define MFC0(rt, index) ENCODE(0x10, 0, rt, (index) << 11)
#define MTC0(rt, index) ENCODE(0x10, 4, rt, (index) << 11)
#define MFC2(rt, vector, element) ENCODE(0x12, 0, rt, (vector) << 11 | (element) << 7)
#define CFC2(rt, index) ENCODE(0x12, 2, rt, (index) << 11)
#define MTC2(rt, vector, element) ENCODE(0x12, 4, rt, (vector) << 11 | (element) << 7)
#define CTC2(rt, index) ENCODE(0x12, 6, rt, (index) << 11)

#define VECTOR(function, vd, vs, vt, element)                                                      \
    ENCODE(0x12, 16 | (element), vt, (vs) << 11 | (vd) << 6 | (function))
#define LWC2(kind, vt, element, offset, base)                                                      \
    ENCODE(0x32, base, vt, (kind) << 11 | (element) << 7 | ((offset)&0x7F))
#define SWC2(kind, vt, element, offset, base) (LWC2(kind, vt, element, offset, base) | 8U << 26)

#endif
