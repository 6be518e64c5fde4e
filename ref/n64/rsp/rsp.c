/* Instruction fetch and decoding. */
#include <inttypes.h>
#include <stdlib.h>

#include "n64/rsp/state.h"

#define SLICE_LENGTH 4096U /* instructions between two charges of the work budget */

static struct rsp_instruction decode_vector_operation(enum goldpipe_isa isa, uint32_t word)
{
    const uint32_t function = bits(word, 5, 0);
    rsp_handler *handler = SELECT_STAGE(isa, rsp_find_multiply_handler)(function);

    if (handler == NULL)
        handler = SELECT_STAGE(isa, rsp_find_single_lane_handler)(function);
    if (handler == NULL)
        handler = SELECT_STAGE(isa, rsp_find_alu_handler)(function);
    return (struct rsp_instruction){.execute = handler,
                                    .element = (uint8_t)bits(word, 24, 21),
                                    .target = (uint8_t)bits(word, 20, 16),
                                    .source = (uint8_t)bits(word, 15, 11),
                                    .destination = (uint8_t)bits(word, 10, 6)};
}

static struct rsp_instruction decode_instruction(enum goldpipe_isa isa, uint32_t word,
                                                 uint32_t address)
{
    const uint32_t opcode = bits(word, 31, 26);

    if (opcode == RSP_COP0)
        return rsp_decode_control(word);
    if (opcode == RSP_COP2 && bit(word, 25))
        return decode_vector_operation(isa, word);
    if (opcode == RSP_COP2 || opcode == RSP_LWC2 || opcode == RSP_SWC2)
        return SELECT_STAGE(isa, rsp_decode_transfer)(word);
    return rsp_decode_scalar(word, address);
}

/* The handler of an entry of rsp.program that is not decoded yet. The RSP has no exceptions, and no
 * public test says what a reserved encoding does, so that is an error. */
static void decode_and_execute(struct rsp *rsp, const struct rsp_instruction *entry)
{
    const uint32_t address = rsp_get_address(rsp, entry);
    const uint32_t word = load_be32(rsp->imem + address);
    const struct rsp_instruction decoded = decode_instruction(rsp->env->cpu.isa, word, address);

    if (decoded.execute == NULL) {
        rsp_halt_on_error(rsp, env_fail(rsp->env, GOLDPIPE_BAD_INPUT,
                                        "the word %08" PRIx32 " at IMEM address 0x%03" PRIx32
                                        " is not an RSP instruction",
                                        word, address));
        return;
    }
    rsp->program[address / 4] = decoded;
    decoded.execute(rsp, entry);
}

enum goldpipe_status rsp_create(struct env *env, struct rdram *rdram, struct rsp_command_sink sink,
                                struct rsp **result)
{
    struct rsp *rsp = *result = calloc(1, sizeof *rsp);

    if (rsp == NULL)
        return env_no_memory(env);
    rsp->env = env;
    rsp->rdram = rdram;
    rsp->sink = sink;
    for (size_t i = 0; i < COUNT_OF(rsp->program); i++)
        rsp->program[i].execute = decode_and_execute;
    return GOLDPIPE_OK;
}

void rsp_destroy(struct rsp *rsp)
{
    free(rsp);
}

uint8_t *rsp_get_dmem(struct rsp *rsp)
{
    return rsp->dmem;
}

void rsp_write_imem(struct rsp *rsp, uint32_t address, const uint8_t *bytes, size_t size)
{
    for (size_t offset = 0; offset < size; offset += 4) {
        if (memcmp(rsp->imem + address + offset, bytes + offset, 4) != 0)
            rsp->program[(address + offset) / 4].execute = decode_and_execute;
    }
    memcpy(rsp->imem + address, bytes, size);
}

/* Runs at most SLICE_LENGTH instructions from program[index], and returns the index of the next. */
static uint32_t run_slice(struct rsp *rsp, uint32_t index)
{
    const struct rsp_instruction *next = &rsp->program[index];

    for (uint32_t i = 0; i < SLICE_LENGTH; i++) {
        const struct rsp_instruction *instruction = next;
        index = rsp->next_index % RSP_INSTRUCTION_COUNT;
        next = &rsp->program[index];
        rsp->next_index = index + 1;
        instruction->execute(rsp, instruction);
        if (rsp->is_halted)
            break;
    }
    return index;
}

enum goldpipe_status rsp_run(struct rsp *rsp, uint32_t pc)
{
    uint32_t index = pc / 4 % RSP_INSTRUCTION_COUNT;

    rsp->next_index = index + 1;
    rsp->is_halted = false;
    rsp->status = GOLDPIPE_OK;
    for (uint32_t count = 0; count < RSP_INSTRUCTION_LIMIT; count += SLICE_LENGTH) {
        TRY(env_spend_work(rsp->env, SLICE_LENGTH));
        index = run_slice(rsp, index);
        if (rsp->is_halted)
            return rsp->status;
    }
    return env_fail(rsp->env, GOLDPIPE_LIMIT,
                    "the microcode has not halted after the limit of %" PRIu32
                    " instructions, and is at IMEM address 0x%03" PRIx32
                    "; its display list has no end, or it waits for the CPU",
                    RSP_INSTRUCTION_LIMIT, 4 * index);
}
