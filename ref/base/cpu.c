#include "base/cpu.h"

#ifdef _WIN32
#include <pthread.h>
#else
#include <unistd.h>
#endif

#include "base/bits.h"

bool goldpipe_isa_available(enum goldpipe_isa isa)
{
#ifdef GOLDPIPE_X86_STAGES
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (isa == GOLDPIPE_ISA_AVX2)
        return avx2;
    if (isa == GOLDPIPE_ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl");
#endif
    return isa == GOLDPIPE_ISA_BEST || isa == GOLDPIPE_ISA_BASELINE;
}

uint32_t cpu_count_processors(void)
{
#ifdef _WIN32
    const int64_t count = pthread_num_processors_np();
#else
    const int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return (uint32_t)clamp_i64(count, 1, CPU_MAX_THREADS);
}

static enum goldpipe_isa select_best_isa(void)
{
    if (goldpipe_isa_available(GOLDPIPE_ISA_AVX512))
        return GOLDPIPE_ISA_AVX512;
    return goldpipe_isa_available(GOLDPIPE_ISA_AVX2) ? GOLDPIPE_ISA_AVX2 : GOLDPIPE_ISA_BASELINE;
}

enum goldpipe_status cpu_configure(struct logger *logger, const struct goldpipe_options *options,
                                   struct cpu_config *config)
{
    config->thread_count =
        options->trace != NULL ? 1 : clamp_u32(options->threads, 1, CPU_MAX_THREADS);
    config->isa = options->isa == GOLDPIPE_ISA_BEST ? select_best_isa() : options->isa;
    if (!goldpipe_isa_available(config->isa))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "this build or this processor lacks the instruction set asked for");
    return GOLDPIPE_OK;
}
