/* The scalar unit: the 32-bit MIPS instructions without multiplication, division, traps and
 * unaligned-access pairs. Nothing overflows, and an access may have any alignment. Data addresses
 * wrap at the end of DMEM, and the program counter at the end of IMEM.
 * Evidence: console (n64-systemtest). */
#include "n64/rsp/state.h"

#define LINK_REGISTER 31

#define RS (rsp->registers[instruction->source])
#define RT (rsp->registers[instruction->target])
#define IMMEDIATE (instruction->immediate)

#define DEFINE_OPERATION(name, result)                                                             \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        rsp->registers[instruction->destination] = (uint32_t)(result);                             \
    }

/* An instruction that does not link has RSP_DISCARD_REGISTER as its destination. */
#define DEFINE_BRANCH(name, condition, address)                                                    \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        if (condition)                                                                             \
            rsp->next_index = (address) / 4;                                                       \
        rsp->registers[instruction->destination] =                                                 \
            (rsp_get_address(rsp, instruction) + 8) & RSP_ADDRESS_MASK;                            \
    }

#define DEFINE_STORE(name, size)                                                                   \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        store_data(rsp, RS + IMMEDIATE, size, RT);                                                 \
    }

ALWAYS_INLINE uint32_t load_data(const struct rsp *rsp, uint32_t address, uint32_t size)
{
    uint32_t value = 0;

    address &= RSP_ADDRESS_MASK;
    if (size > 1 && address + size <= RSP_MEMORY_SIZE)
        return size == 4 ? load_be32(rsp->dmem + address) : load_be16(rsp->dmem + address);
    for (uint32_t i = 0; i < size; i++)
        value = value << 8 | rsp->dmem[(address + i) & RSP_ADDRESS_MASK];
    return value;
}

ALWAYS_INLINE void store_data(struct rsp *rsp, uint32_t address, uint32_t size, uint32_t value)
{
    address &= RSP_ADDRESS_MASK;
    if (size == 4 && address + size <= RSP_MEMORY_SIZE) {
        store_be32(rsp->dmem + address, value);
        return;
    }
    for (uint32_t i = 0; i < size; i++)
        rsp->dmem[(address + i) & RSP_ADDRESS_MASK] = (uint8_t)(value >> 8 * (size - 1 - i));
}

DEFINE_OPERATION(sll, RT << IMMEDIATE)
DEFINE_OPERATION(srl, RT >> IMMEDIATE)
DEFINE_OPERATION(sra, (int32_t)RT >> IMMEDIATE)
DEFINE_OPERATION(sllv, RT << RS % 32)
DEFINE_OPERATION(srlv, RT >> RS % 32)
DEFINE_OPERATION(srav, (int32_t)RT >> RS % 32)
DEFINE_OPERATION(add, RS + RT)
DEFINE_OPERATION(sub, RS - RT)
DEFINE_OPERATION(and, (RS & RT))
DEFINE_OPERATION(or, RS | RT)
DEFINE_OPERATION(xor, RS ^ RT)
DEFINE_OPERATION(nor, ~(RS | RT))
DEFINE_OPERATION(slt, (int32_t)RS < (int32_t)RT)
DEFINE_OPERATION(sltu, RS < RT)

DEFINE_OPERATION(addi, RS + IMMEDIATE)
DEFINE_OPERATION(slti, (int32_t)RS < (int32_t)IMMEDIATE)
DEFINE_OPERATION(sltiu, RS < IMMEDIATE)
DEFINE_OPERATION(andi, (RS & IMMEDIATE))
DEFINE_OPERATION(ori, RS | IMMEDIATE)
DEFINE_OPERATION(xori, RS ^ IMMEDIATE)
DEFINE_OPERATION(lui, IMMEDIATE << 16)

DEFINE_OPERATION(lb, sign_extend(load_data(rsp, RS + IMMEDIATE, 1), 8))
DEFINE_OPERATION(lh, sign_extend(load_data(rsp, RS + IMMEDIATE, 2), 16))
DEFINE_OPERATION(lbu, load_data(rsp, RS + IMMEDIATE, 1))
DEFINE_OPERATION(lhu, load_data(rsp, RS + IMMEDIATE, 2))
DEFINE_OPERATION(lw, load_data(rsp, RS + IMMEDIATE, 4))
DEFINE_STORE(sb, 1)
DEFINE_STORE(sh, 2)
DEFINE_STORE(sw, 4)

DEFINE_BRANCH(j, true, IMMEDIATE)
DEFINE_BRANCH(jr, true, RS)
DEFINE_BRANCH(beq, RS == RT, IMMEDIATE)
DEFINE_BRANCH(bne, RS != RT, IMMEDIATE)
DEFINE_BRANCH(blez, (int32_t)RS <= 0, IMMEDIATE)
DEFINE_BRANCH(bgtz, (int32_t)RS > 0, IMMEDIATE)
DEFINE_BRANCH(bltz, (int32_t)RS < 0, IMMEDIATE)
DEFINE_BRANCH(bgez, (int32_t)RS >= 0, IMMEDIATE)

static void execute_break(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    (void)instruction;
    rsp->is_halted = true;
}

enum immediate_kind { SHIFT_AMOUNT, SIGNED, UNSIGNED, BRANCH_OFFSET, JUMP_TARGET };
enum destination_kind { TO_NONE, TO_RD, TO_RT, TO_LINK };

struct encoding {
    rsp_handler *execute;
    enum destination_kind destination;
    enum immediate_kind immediate;
};

/* Opcode 0, by bits 5:0. */
static const struct encoding special_encodings[64] = {
    [0x00] = {execute_sll, TO_RD},  [0x02] = {execute_srl, TO_RD},  [0x03] = {execute_sra, TO_RD},
    [0x04] = {execute_sllv, TO_RD}, [0x06] = {execute_srlv, TO_RD}, [0x07] = {execute_srav, TO_RD},
    [0x08] = {execute_jr, TO_NONE}, [0x09] = {execute_jr, TO_RD}, /* JALR */
    [0x0D] = {execute_break},       [0x20] = {execute_add, TO_RD},  [0x21] = {execute_add, TO_RD},
    [0x22] = {execute_sub, TO_RD},  [0x23] = {execute_sub, TO_RD},  [0x24] = {execute_and, TO_RD},
    [0x25] = {execute_or, TO_RD},   [0x26] = {execute_xor, TO_RD},  [0x27] = {execute_nor, TO_RD},
    [0x2A] = {execute_slt, TO_RD},  [0x2B] = {execute_sltu, TO_RD},
};

/* Opcode 1, by bits 20:16. */
static const struct encoding regimm_encodings[32] = {
    [0x00] = {execute_bltz, TO_NONE, BRANCH_OFFSET},
    [0x01] = {execute_bgez, TO_NONE, BRANCH_OFFSET},
    [0x10] = {execute_bltz, TO_LINK, BRANCH_OFFSET},
    [0x11] = {execute_bgez, TO_LINK, BRANCH_OFFSET},
};

static const struct encoding primary_encodings[64] = {
    [0x02] = {execute_j, TO_NONE, JUMP_TARGET},
    [0x03] = {execute_j, TO_LINK, JUMP_TARGET},
    [0x04] = {execute_beq, TO_NONE, BRANCH_OFFSET},
    [0x05] = {execute_bne, TO_NONE, BRANCH_OFFSET},
    [0x06] = {execute_blez, TO_NONE, BRANCH_OFFSET},
    [0x07] = {execute_bgtz, TO_NONE, BRANCH_OFFSET},
    [0x08] = {execute_addi, TO_RT, SIGNED},
    [0x09] = {execute_addi, TO_RT, SIGNED},
    [0x0A] = {execute_slti, TO_RT, SIGNED},
    [0x0B] = {execute_sltiu, TO_RT, SIGNED},
    [0x0C] = {execute_andi, TO_RT, UNSIGNED},
    [0x0D] = {execute_ori, TO_RT, UNSIGNED},
    [0x0E] = {execute_xori, TO_RT, UNSIGNED},
    [0x0F] = {execute_lui, TO_RT, UNSIGNED},
    [0x20] = {execute_lb, TO_RT, SIGNED},
    [0x21] = {execute_lh, TO_RT, SIGNED},
    [0x23] = {execute_lw, TO_RT, SIGNED},
    [0x24] = {execute_lbu, TO_RT, SIGNED},
    [0x25] = {execute_lhu, TO_RT, SIGNED},
    [0x27] = {execute_lw, TO_RT, SIGNED}, /* LWU */
    [0x28] = {execute_sb, TO_NONE, SIGNED},
    [0x29] = {execute_sh, TO_NONE, SIGNED},
    [0x2B] = {execute_sw, TO_NONE, SIGNED},
};

struct rsp_instruction rsp_decode_scalar(uint32_t word, uint32_t address)
{
    const uint32_t opcode = bits(word, 31, 26);
    const uint32_t rt = bits(word, 20, 16);
    const uint32_t offset = (uint32_t)sign_extend(word, 16);
    const struct encoding *encoding = opcode == 0   ? &special_encodings[bits(word, 5, 0)]
                                      : opcode == 1 ? &regimm_encodings[rt]
                                                    : &primary_encodings[opcode];
    const uint32_t destinations[] = {
        [TO_NONE] = 0, [TO_RD] = bits(word, 15, 11), [TO_RT] = rt, [TO_LINK] = LINK_REGISTER};
    const uint32_t immediates[] = {[SHIFT_AMOUNT] = bits(word, 10, 6),
                                   [SIGNED] = offset,
                                   [UNSIGNED] = bits(word, 15, 0),
                                   [BRANCH_OFFSET] = address + 4 + 4 * offset,
                                   [JUMP_TARGET] = 4 * word};

    return (struct rsp_instruction){
        .execute = encoding->execute,
        .source = (uint8_t)bits(word, 25, 21),
        .target = (uint8_t)rt,
        .destination = rsp_decode_destination(destinations[encoding->destination]),
        .immediate = immediates[encoding->immediate],
    };
}
