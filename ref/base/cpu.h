/* The host processor. Neither the thread count nor the instruction set changes a byte of output. */
#ifndef BASE_CPU_H
#define BASE_CPU_H

#include <goldpipe/options.h>

#include "base/logger.h"

#define CPU_MAX_THREADS 256

struct cpu_config {
    uint32_t thread_count; /* at least 1; exactly 1 while tracing */
    enum goldpipe_isa isa; /* never GOLDPIPE_ISA_BEST */
};

uint32_t cpu_count_processors(void);

/* Resolves options->threads and options->isa. Fails if that instruction set is unavailable. */
enum goldpipe_status cpu_configure(struct logger *logger, const struct goldpipe_options *options,
                                   struct cpu_config *config);

#endif
