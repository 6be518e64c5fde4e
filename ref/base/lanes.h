/* A stage is a plain loop over a batch of lanes, compiled once per instruction set. */
#ifndef BASE_LANES_H
#define BASE_LANES_H

#include <goldpipe/options.h>

#include "base/bits.h"

#define LANE_STEP 16
#define LANE_ALIGNED _Alignas(64)

/* A loop that must vectorise: CI checks every use. It runs to `count` rounded up to LANE_STEP, so
 * spare lanes compute too and their indices must stay in bounds. */
#define FOR_EACH_LANE(i, count)                                                                    \
    for (int i = 0, i##_end = ((int)(count) + LANE_STEP - 1) & -LANE_STEP; i < i##_end; i++)

/* A loop that need not vectorise, such as a table lookup. It runs to `count` exactly. */
#define FOR_EACH_LIVE_LANE(i, count) for (int i = 0, i##_end = (int)(count); i < i##_end; i++)

/* In a file of stages, STAGE(name) is this instruction set's own copy of a function. */
#define STAGE_PASTE(name, isa) name##_##isa
#define STAGE_EXPAND(name, isa) STAGE_PASTE(name, isa)
#ifdef STAGE_ISA
#define STAGE(name) STAGE_EXPAND(name, STAGE_ISA)
#else
#define STAGE(name) name##_baseline
#endif

/* Other files enter through DECLARE_STAGE(void, name, (parameters)) and
 * SELECT_STAGE(env->cpu.isa, name)(arguments). */
#define DECLARE_STAGE(result, name, parameters)                                                    \
    result name##_baseline parameters;                                                             \
    result name##_avx2 parameters;                                                                 \
    result name##_avx512 parameters

#ifdef GOLDPIPE_X86_STAGES
#define SELECT_STAGE(isa, name)                                                                    \
    ((isa) == GOLDPIPE_ISA_AVX512 ? name##_avx512                                                  \
     : (isa) == GOLDPIPE_ISA_AVX2 ? name##_avx2                                                    \
                                  : name##_baseline)
#else
#define SELECT_STAGE(isa, name) ((void)(isa), name##_baseline)
#endif

/* floor(log2 value), and 0 for 0. Below AVX-512 there is no vector count of leading zeros. */
ALWAYS_INLINE int32_t lane_log2(uint32_t value)
{
#if defined(__AVX2__) && !defined(__AVX512CD__)
    /* Three halvings leave four bits, whose logarithm is a pair of bits in the constant. */
    const uint32_t by_16 = value >> 16 != 0 ? 16 : 0;
    const uint32_t by_8 = (int32_t)(value >> by_16) > 0xff ? by_16 + 8 : by_16;
    const uint32_t by_4 = (int32_t)(value >> by_8) > 0xf ? by_8 + 4 : by_8;
    return (int32_t)(by_4 + (0xffffaa50 >> 2 * (value >> by_4) & 3));
#else
    return 31 - __builtin_clz(value | 1);
#endif
}

#endif
