/* An interpreter of the RSP, which runs the microcode that a capture contains.
 *
 * rsp.c fetches instructions and caches their decoded form. scalar.c is the MIPS subset, and
 * control.c is coprocessor 0: DMA and the RDP's command registers. Coprocessor 2, the vector unit,
 * is in multiply.c, alu.c, single_lane.c and transfer.c. task.c starts an OSTask as libultra does.
 *
 * Time is not modeled: a DMA or an RDP command completes before the next instruction. */
#ifndef N64_RSP_RSP_H
#define N64_RSP_RSP_H

#include "base/env.h"
#include "n64/rdram/rdram.h"

#define RSP_MEMORY_SIZE 4096U /* of DMEM, and of IMEM */
/* Instructions per run: about one second of a console's RSP. A frame takes at most a few million.
 */
#define RSP_INSTRUCTION_LIMIT (UINT32_C(1) << 26)

/* Receives the 64-bit words that the RDP fetches. A command may span several calls. */
struct rsp_command_sink {
    enum goldpipe_status (*send)(void *user, uint64_t word);
    void *user;
};

struct rsp;

/* All registers and memories are zero. `env` and `rdram` must outlive the result. */
enum goldpipe_status rsp_create(struct env *env, struct rdram *rdram, struct rsp_command_sink sink,
                                struct rsp **result);
void rsp_destroy(struct rsp *rsp);

/* RSP_MEMORY_SIZE bytes, big-endian. */
uint8_t *rsp_get_dmem(struct rsp *rsp);
/* Copies big-endian instructions. `address` and `size` are multiples of 4, and the range is inside
 * IMEM. */
void rsp_write_imem(struct rsp *rsp, uint32_t address, const uint8_t *bytes, size_t size);

/* Runs from IMEM address `pc` until BREAK, or until the program sets the halt flag. */
enum goldpipe_status rsp_run(struct rsp *rsp, uint32_t pc);

#endif
