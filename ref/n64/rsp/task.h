/* libultra's OSTask: the 64 bytes that describe one job for the RSP. */
#ifndef N64_RSP_TASK_H
#define N64_RSP_TASK_H

#include "n64/rsp/rsp.h"

#define RSP_TASK_SIZE 64U
#define RSP_TASK_DMEM_ADDRESS (RSP_MEMORY_SIZE - RSP_TASK_SIZE)
#define RSP_TASK_GRAPHICS 1U /* M_GFXTASK */
#define RSP_TASK_YIELDED 1U  /* OS_TASK_YIELDED */

/* Addresses are physical. */
struct rsp_task {
    uint32_t type, flags;
    struct rdram_range boot, text, data; /* ucode_boot, ucode and ucode_data */
    struct rdram_range stack;            /* dram_stack */
    uint32_t output, output_end;         /* output_buff; output_buff_size, which is a pointer */
    struct rdram_range list;             /* data_ptr */
    struct rdram_range yield;
};

/* The physical address of a KSEG0 or KSEG1 address. Others are unchanged. */
static inline uint32_t rsp_translate_address(uint32_t address)
{
    return bits(address, 31, 30) == 2 ? bits(address, 28, 0) : address;
}

/* Decodes RSP_TASK_SIZE big-endian bytes, and translates KSEG0 and KSEG1 addresses. */
struct rsp_task rsp_decode_task(const uint8_t *bytes);
void rsp_encode_task(const struct rsp_task *task, uint8_t *bytes);

/* Runs a task from its start, as osSpTaskStart does. If its boot code is absent (size 0), the text
 * and data are loaded as the SDK's rspboot loads them. */
enum goldpipe_status rsp_run_task(struct rsp *rsp, const struct rsp_task *task);

#endif
