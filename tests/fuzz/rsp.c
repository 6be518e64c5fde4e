/* The RSP interpreter's target. */
#include <string.h>

#include "fuzz.h"
#include "n64/rsp/rsp.h"

#define FUZZ_RDRAM_SIZE (4 * RDRAM_PAGE_SIZE) /* small, so that DMAs cross its end */

static enum goldpipe_status discard_word(void *user, uint64_t word)
{
    (void)user;
    (void)word;
    return GOLDPIPE_OK;
}

/* Returns whether the program halted, and copies its DMEM. */
static bool run_program(struct fuzz *fuzz, enum goldpipe_isa isa, uint8_t dmem[RSP_MEMORY_SIZE])
{
    const size_t size = (size_t)min_u64(fuzz->size, RSP_MEMORY_SIZE) & ~(size_t)3;
    struct env env = fuzz->env;
    struct rdram rdram;
    struct rsp *rsp = NULL;

    env.cpu.isa = isa;
    env.work = (struct work_budget){.limit = 1 << 13};
    fuzz_require(rdram_init(&rdram, FUZZ_RDRAM_SIZE) &&
                     rsp_create(&env, &rdram, (struct rsp_command_sink){discard_word}, &rsp) ==
                         GOLDPIPE_OK,
                 "there is enough memory");
    if (size > 0) {
        rsp_write_imem(rsp, 0, fuzz->data, size);
        memcpy(rsp_get_dmem(rsp), fuzz->data, size);
        memcpy(rdram.bytes, fuzz->data, size);
    }
    const bool has_halted = fuzz_check_status(fuzz, rsp_run(rsp, 0));
    memcpy(dmem, rsp_get_dmem(rsp), RSP_MEMORY_SIZE);
    rsp_destroy(rsp);
    rdram_free(&rdram);
    return has_halted;
}

/* The input is the contents of IMEM, of DMEM and of RDRAM. */
void fuzz_rsp(struct fuzz *fuzz)
{
    uint8_t baseline_dmem[RSP_MEMORY_SIZE], best_dmem[RSP_MEMORY_SIZE];
    struct env best;

    fuzz_require(env_init(NULL, &best) == GOLDPIPE_OK, "the default options are valid");
    const bool has_halted = run_program(fuzz, GOLDPIPE_ISA_BASELINE, baseline_dmem);
    fuzz_require(run_program(fuzz, best.cpu.isa, best_dmem) == has_halted &&
                     memcmp(baseline_dmem, best_dmem, RSP_MEMORY_SIZE) == 0,
                 "the instruction set changes no byte");
}
