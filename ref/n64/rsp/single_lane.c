/* VMOV and the divide instructions, which write one lane of vd. The vs field selects that lane, and
 * the accumulator's low slice receives vt.
 * Evidence: console (n64-systemtest, and the recorded results of r64emu's test programs). */
#include "n64/rsp/divide.h"
#include "n64/rsp/vector.h"

ALWAYS_INLINE void write_lane(struct rsp *rsp, const struct rsp_instruction *instruction,
                              uint16_t value)
{
    struct rsp_vector_unit *unit = &rsp->vector;

    unit->low = read_vt(rsp, instruction);
    unit->registers[instruction->destination].lanes[instruction->source % RSP_LANE_COUNT] = value;
}

static uint16_t read_operand(const struct rsp *rsp, const struct rsp_instruction *instruction)
{
    return rsp->vector.registers[instruction->target].lanes[instruction->element % RSP_LANE_COUNT];
}

/* Writes the low half of the result, and stores its high half. */
static void divide(struct rsp *rsp, const struct rsp_instruction *instruction,
                   int32_t (*compute)(int32_t), bool accepts_high_half)
{
    struct rsp_vector_unit *unit = &rsp->vector;
    const uint16_t low = read_operand(rsp, instruction);
    const uint16_t high =
        accepts_high_half && unit->has_divide_input ? unit->divide_input : get_sign_mask(low);
    const uint32_t result = (uint32_t)compute((int32_t)((uint32_t)high << 16 | low));

    unit->has_divide_input = false;
    unit->divide_output = (uint16_t)(result >> 16);
    write_lane(rsp, instruction, (uint16_t)result);
}

#define DEFINE_DIVIDE(name, compute, accepts_high_half)                                            \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        divide(rsp, instruction, compute, accepts_high_half);                                      \
    }

DEFINE_DIVIDE(vrcp, rsp_compute_vrcp, false)
DEFINE_DIVIDE(vrcpl, rsp_compute_vrcp, true)
DEFINE_DIVIDE(vrsq, rsp_compute_vrsq, false)
DEFINE_DIVIDE(vrsql, rsp_compute_vrsq, true)

/* Also VRSQH: writes the high half of the last result, and stores that of the next operand. */
static void execute_vrcph(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    rsp->vector.divide_input = read_operand(rsp, instruction);
    rsp->vector.has_divide_input = true;
    write_lane(rsp, instruction, rsp->vector.divide_output);
}

static void execute_vmov(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    const struct rsp_vector vt = read_vt(rsp, instruction);
    write_lane(rsp, instruction, vt.lanes[instruction->source % RSP_LANE_COUNT]);
}

rsp_handler *STAGE(rsp_find_single_lane_handler)(uint32_t function)
{
    static rsp_handler *const handlers[64] = {
        [0x30] = execute_vrcp,  [0x31] = execute_vrcpl, [0x32] = execute_vrcph,
        [0x33] = execute_vmov,  [0x34] = execute_vrsq,  [0x35] = execute_vrsql,
        [0x36] = execute_vrcph,
    };
    return handlers[function];
}
