/* The RSP's registers and memories, and the interface between its units. */
#ifndef N64_RSP_STATE_H
#define N64_RSP_STATE_H

#include "base/lanes.h"
#include "n64/rsp/rsp.h"

#define RSP_ADDRESS_MASK (RSP_MEMORY_SIZE - 1)
#define RSP_INSTRUCTION_COUNT (RSP_MEMORY_SIZE / 4)
#define RSP_LANE_COUNT 8
#define RSP_DISCARD_REGISTER 32 /* receives what is written to register 0 */

enum rsp_opcode {
    RSP_COP0 = 0x10,
    RSP_COP2 = 0x12,
    RSP_LWC2 = 0x32,
    RSP_SWC2 = 0x3A,
};

struct rsp_instruction;
typedef void rsp_handler(struct rsp *rsp, const struct rsp_instruction *instruction);

/* A decoded instruction. For a vector operation, the three registers are vs, vt and vd. */
struct rsp_instruction {
    rsp_handler *execute;
    uint8_t source, target, destination;
    uint8_t element;
    uint32_t immediate; /* extended and scaled */
};

/* Lane 0 is the most significant, and holds bytes 0 and 1. */
struct rsp_vector {
    _Alignas(16) uint16_t lanes[RSP_LANE_COUNT];
};

struct rsp_vector_unit {
    struct rsp_vector registers[32];
    struct rsp_vector high, middle, low; /* slices of the s48 accumulators */

    /* Flags, as 0 or 0xFFFF in each lane. */
    struct rsp_vector carry, not_equal; /* VCO[7:0], VCO[15:8] */
    struct rsp_vector compare, clip;    /* VCC[7:0], VCC[15:8] */
    struct rsp_vector extension;        /* VCE */

    uint16_t divide_input, divide_output; /* the high halves of a 32-bit operand and result */
    bool has_divide_input;
};

/* The registers of coprocessor 0. */
enum rsp_control_register {
    SP_MEM_ADDR,
    SP_DRAM_ADDR,
    SP_RD_LEN,
    SP_WR_LEN,
    SP_STATUS,
    SP_DMA_FULL,
    SP_DMA_BUSY,
    SP_SEMAPHORE,
    DPC_START,
    DPC_END,
    DPC_CURRENT,
    DPC_STATUS,
    RSP_CONTROL_REGISTER_COUNT = 16, /* the last four are cycle counters, which read as 0 */
};

struct rsp {
    struct rsp_vector_unit vector;
    uint32_t registers[RSP_DISCARD_REGISTER + 1];
    /* The instruction after the delay slot, as an index into `program`. A branch replaces it. */
    uint32_t next_index;
    bool is_halted;
    enum goldpipe_status status; /* of a failed instruction, which also halts */
    uint32_t control[RSP_CONTROL_REGISTER_COUNT];

    uint8_t dmem[RSP_MEMORY_SIZE], imem[RSP_MEMORY_SIZE];
    struct rsp_instruction program[RSP_INSTRUCTION_COUNT]; /* IMEM, decoded on first use */

    struct env *env;
    struct rdram *rdram;
    struct rsp_command_sink sink;
};

static inline uint32_t rsp_get_address(const struct rsp *rsp,
                                       const struct rsp_instruction *instruction)
{
    return (uint32_t)(instruction - rsp->program) * 4;
}

static inline uint8_t rsp_decode_destination(uint32_t index)
{
    return (uint8_t)(index != 0 ? index : RSP_DISCARD_REGISTER);
}

/* Halts unless `status` is GOLDPIPE_OK. */
static inline void rsp_halt_on_error(struct rsp *rsp, enum goldpipe_status status)
{
    if (status != GOLDPIPE_OK) {
        rsp->status = status;
        rsp->is_halted = true;
    }
}

/* Each unit's decoder. `execute` is NULL if the unit does not implement the word. */
struct rsp_instruction rsp_decode_scalar(uint32_t word, uint32_t address);
struct rsp_instruction rsp_decode_control(uint32_t word);
DECLARE_STAGE(struct rsp_instruction, rsp_decode_transfer, (uint32_t word));

/* The handler of a vector operation's function field, or NULL if another unit has it. */
DECLARE_STAGE(rsp_handler *, rsp_find_multiply_handler, (uint32_t function));
DECLARE_STAGE(rsp_handler *, rsp_find_single_lane_handler, (uint32_t function));
/* Never NULL: the reserved functions run in the ALU. */
DECLARE_STAGE(rsp_handler *, rsp_find_alu_handler, (uint32_t function));

#endif
