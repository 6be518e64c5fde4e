/* Coprocessor 0: the DMA engine, the status register, the semaphore and the RDP's command
 * registers. Evidence: documented (Nintendo 64 RSP Programmer's Guide); console (n64-systemtest)
 * for the alignment and wrapping of DMA, and for the latching of DPC_START. */
#include "n64/rsp/state.h"

enum dp_status_bit {
    DP_XBUS = 0, /* commands come from DMEM */
    DP_FREEZE = 1,
    DP_FLUSH = 2,
    DP_BUFFER_READY = 7,
    DP_START_VALID = 10,
};

#define IMEM_SELECT 0x1000U
#define RDRAM_WORD_MASK (RDRAM_ADDRESS_MASK - 7)

/* One contiguous part of a DMA: inside DMEM or IMEM, and either inside RDRAM or past its end, where
 * reads return 0 and writes are ignored. */
static void copy_range(struct rsp *rsp, bool to_rdram, uint32_t size)
{
    static const uint8_t zeros[RSP_MEMORY_SIZE] = {0};
    const uint32_t *control = rsp->control;
    const bool is_imem = (control[SP_MEM_ADDR] & IMEM_SELECT) != 0;
    const uint32_t offset = control[SP_MEM_ADDR] & RSP_ADDRESS_MASK;

    if (to_rdram) {
        uint8_t *destination = rdram_map_write(rsp->rdram, control[SP_DRAM_ADDR], size);
        if (destination != NULL)
            memcpy(destination, (is_imem ? rsp->imem : rsp->dmem) + offset, size);
        return;
    }
    const uint8_t *source = rdram_map_read(rsp->rdram, control[SP_DRAM_ADDR], size);
    if (source == NULL)
        source = zeros;
    if (is_imem)
        rsp_write_imem(rsp, offset, source, size);
    else
        memcpy(rsp->dmem + offset, source, size);
}

/* The RSP's address wraps inside DMEM or IMEM, and never passes from one to the other. */
static void copy_row(struct rsp *rsp, bool to_rdram, uint32_t length)
{
    uint32_t *control = rsp->control;

    while (length > 0) {
        const uint32_t offset = control[SP_MEM_ADDR] & RSP_ADDRESS_MASK;
        const uint32_t rdram_end =
            control[SP_DRAM_ADDR] < rsp->rdram->size ? rsp->rdram->size : RDRAM_ADDRESS_MASK + 1;
        const uint32_t size =
            min_u32(length, min_u32(RSP_MEMORY_SIZE - offset, rdram_end - control[SP_DRAM_ADDR]));

        copy_range(rsp, to_rdram, size);
        control[SP_MEM_ADDR] =
            (control[SP_MEM_ADDR] & IMEM_SELECT) | ((offset + size) & RSP_ADDRESS_MASK);
        control[SP_DRAM_ADDR] = (control[SP_DRAM_ADDR] + size) & RDRAM_WORD_MASK;
        length -= size;
    }
}

/* `value` is skip[31:20], rows - 1 [19:12] and bytes - 1 [11:0], in whole 64-bit words. */
static enum goldpipe_status run_dma(struct rsp *rsp, bool to_rdram, uint32_t value)
{
    uint32_t *control = rsp->control;
    const uint32_t length = (bits(value, 11, 0) | 7) + 1;
    const uint32_t row_count = bits(value, 19, 12) + 1;
    const uint32_t skip = bits(value, 31, 20) & ~7U;

    TRY(env_spend_work(rsp->env, (uint64_t)row_count * (WORK_PER_COMMAND + length / 4)));
    for (uint32_t row = 0; row < row_count; row++) {
        if (row > 0)
            control[SP_DRAM_ADDR] = (control[SP_DRAM_ADDR] + skip) & RDRAM_WORD_MASK;
        copy_row(rsp, to_rdram, length);
    }
    control[SP_RD_LEN] = control[SP_WR_LEN] = skip << 20 | 0xFF8; /* the counter stops at -8 */
    return GOLDPIPE_OK;
}

static uint64_t fetch_command_word(struct rsp *rsp, uint32_t address)
{
    if (bit(rsp->control[DPC_STATUS], DP_XBUS))
        return load_be64(rsp->dmem + (address & RSP_ADDRESS_MASK));
    const uint8_t *bytes = rdram_map_read(rsp->rdram, address, 8);
    return bytes != NULL ? load_be64(bytes) : 0;
}

static enum goldpipe_status send_commands(struct rsp *rsp)
{
    uint32_t *control = rsp->control;

    if (bit(control[DPC_STATUS], DP_FREEZE) || control[DPC_CURRENT] >= control[DPC_END])
        return GOLDPIPE_OK;
    TRY(env_spend_work(rsp->env, control[DPC_END] - control[DPC_CURRENT]));
    for (; control[DPC_CURRENT] < control[DPC_END]; control[DPC_CURRENT] += 8)
        TRY(rsp->sink.send(rsp->sink.user, fetch_command_word(rsp, control[DPC_CURRENT])));
    return GOLDPIPE_OK;
}

/* A status register is written as pairs of bits: the lower clears a flag, and the upper sets it.
 * With both, the flag is unchanged. */
static uint32_t update_flag(uint32_t flags, int position, uint32_t pair)
{
    const uint32_t mask = 1U << position;
    return pair % 4 == 1 ? flags & ~mask : pair % 4 == 2 ? flags | mask : flags;
}

/* Interrupts and single-stepping concern only the CPU. */
static void write_sp_status(struct rsp *rsp, uint32_t value)
{
    rsp->is_halted = bits(value, 1, 0) == 2;
    for (int flag = 5; flag <= 14; flag++) /* single step, interrupt on break, signals 0 to 7 */
        rsp->control[SP_STATUS] =
            update_flag(rsp->control[SP_STATUS], flag, value >> (2 * flag - 5));
}

static enum goldpipe_status write_register(struct rsp *rsp, uint32_t index, uint32_t value)
{
    uint32_t *control = rsp->control;

    switch (index) {
    case SP_MEM_ADDR:
        control[SP_MEM_ADDR] = value & (IMEM_SELECT | (RSP_ADDRESS_MASK - 7));
        break;
    case SP_DRAM_ADDR:
        control[SP_DRAM_ADDR] = value & RDRAM_WORD_MASK;
        break;
    case SP_RD_LEN:
    case SP_WR_LEN:
        return run_dma(rsp, index == SP_WR_LEN, value);
    case SP_STATUS:
        write_sp_status(rsp, value);
        break;
    case SP_SEMAPHORE:
        control[SP_SEMAPHORE] = 0;
        break;
    case DPC_START: /* latched until the next write of DPC_END */
        if (!bit(control[DPC_STATUS], DP_START_VALID))
            control[DPC_START] = value & RDRAM_WORD_MASK;
        control[DPC_STATUS] |= 1U << DP_START_VALID;
        break;
    case DPC_END:
        control[DPC_END] = value & RDRAM_WORD_MASK;
        if (bit(control[DPC_STATUS], DP_START_VALID))
            control[DPC_CURRENT] = control[DPC_START];
        control[DPC_STATUS] &= ~(1U << DP_START_VALID);
        return send_commands(rsp);
    case DPC_STATUS:
        for (int flag = DP_XBUS; flag <= DP_FLUSH; flag++)
            control[DPC_STATUS] = update_flag(control[DPC_STATUS], flag, value >> 2 * flag);
        return send_commands(rsp);
    default:
        break;
    }
    return GOLDPIPE_OK;
}

static void execute_mtc0(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    rsp_halt_on_error(
        rsp, write_register(rsp, instruction->immediate, rsp->registers[instruction->target]));
}

static void execute_mfc0(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    const uint32_t index = instruction->immediate;

    rsp->registers[instruction->destination] = rsp->control[index] | (uint32_t)(index == DPC_STATUS)
                                                                         << DP_BUFFER_READY;
    if (index == SP_SEMAPHORE) /* a read acquires it */
        rsp->control[index] = 1;
}

struct rsp_instruction rsp_decode_control(uint32_t word)
{
    static rsp_handler *const handlers[32] = {[0] = execute_mfc0, [4] = execute_mtc0};

    return (struct rsp_instruction){.execute = handlers[bits(word, 25, 21)],
                                    .target = (uint8_t)bits(word, 20, 16),
                                    .destination = rsp_decode_destination(bits(word, 20, 16)),
                                    .immediate = bits(word, 15, 11) % RSP_CONTROL_REGISTER_COUNT};
}
