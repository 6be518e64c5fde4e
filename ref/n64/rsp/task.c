/* Evidence: documented (osSpTaskLoad; Nintendo 64 RSP Programmer's Guide). */
#include "n64/rsp/task.h"

#include <inttypes.h>

#include "n64/rsp/state.h"

#define TEXT_IMEM_ADDRESS 0x80U /* rspboot occupies the addresses below */

static uint32_t load_address(const uint8_t *bytes)
{
    return rsp_translate_address(load_be32(bytes));
}

static struct rdram_range load_range(const uint8_t *bytes)
{
    return (struct rdram_range){load_address(bytes), load_be32(bytes + 4)};
}

struct rsp_task rsp_decode_task(const uint8_t *bytes)
{
    return (struct rsp_task){
        .type = load_be32(bytes),
        .flags = load_be32(bytes + 4),
        .boot = load_range(bytes + 8),
        .text = load_range(bytes + 16),
        .data = load_range(bytes + 24),
        .stack = load_range(bytes + 32),
        .output = load_address(bytes + 40),
        .output_end = load_address(bytes + 44),
        .list = load_range(bytes + 48),
        .yield = load_range(bytes + 56),
    };
}

void rsp_encode_task(const struct rsp_task *task, uint8_t *bytes)
{
    const uint32_t words[RSP_TASK_SIZE / 4] = {
        task->type,          task->flags,      task->boot.address,  task->boot.size,
        task->text.address,  task->text.size,  task->data.address,  task->data.size,
        task->stack.address, task->stack.size, task->output,        task->output_end,
        task->list.address,  task->list.size,  task->yield.address, task->yield.size,
    };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        store_be32(bytes + 4 * i, words[i]);
}

/* Copies a segment to an offset in IMEM or DMEM, in whole 64-bit words as a DMA does. */
static enum goldpipe_status load_segment(struct rsp *rsp, const char *name,
                                         struct rdram_range segment, bool is_code, uint32_t offset)
{
    const uint32_t size = round_up(min_u32(segment.size, RSP_MEMORY_SIZE - offset), 8);
    const uint8_t *bytes = rdram_map_read(rsp->rdram, segment.address & ~7U, size);

    if (bytes == NULL)
        return env_fail(rsp->env, GOLDPIPE_BAD_INPUT,
                        "the task's %s, at 0x%" PRIx32 ", is outside RDRAM", name, segment.address);
    if (is_code)
        rsp_write_imem(rsp, offset, bytes, size);
    else
        memcpy(rsp->dmem + offset, bytes, size);
    return GOLDPIPE_OK;
}

enum goldpipe_status rsp_run_task(struct rsp *rsp, const struct rsp_task *task)
{
    struct rsp_task started = *task;

    started.flags &= ~RSP_TASK_YIELDED;
    rsp_encode_task(&started, rsp->dmem + RSP_TASK_DMEM_ADDRESS);
    rsp->control[SP_STATUS] = rsp->control[SP_SEMAPHORE] = 0;
    if (task->boot.size != 0) {
        TRY(load_segment(rsp, "ucode_boot", task->boot, true, 0));
        return rsp_run(rsp, 0);
    }
    TRY(load_segment(rsp, "ucode_data", task->data, false, 0));
    TRY(load_segment(rsp, "ucode", (struct rdram_range){task->text.address, RSP_MEMORY_SIZE}, true,
                     TEXT_IMEM_ADDRESS));
    rsp->registers[1] = RSP_TASK_DMEM_ADDRESS;
    return rsp_run(rsp, TEXT_IMEM_ADDRESS);
}
