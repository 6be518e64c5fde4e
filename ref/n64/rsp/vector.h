/* What the vector unit's operations share. All lane arithmetic is 16 bits wide, so that an RSP
 * vector is one vector of the host. */
#ifndef N64_RSP_VECTOR_H
#define N64_RSP_VECTOR_H

#include "n64/rsp/state.h"

/* As FOR_EACH_LANE, over one RSP vector. Unrolled first, such a short loop would not vectorize. */
#define FOR_EACH_RSP_LANE(i) _Pragma("GCC unroll 1") for (int i = 0; i < RSP_LANE_COUNT; i++)

ALWAYS_INLINE uint16_t to_mask(bool condition)
{
    return condition ? 0xFFFF : 0;
}

ALWAYS_INLINE uint16_t get_sign_mask(uint16_t value)
{
    return (uint16_t)((int16_t)value >> 15);
}

ALWAYS_INLINE uint16_t select_by_mask(uint16_t mask, uint16_t if_set, uint16_t if_clear)
{
    return (uint16_t)((if_set & mask) | (if_clear & ~mask));
}

/* vt, with the element field applied. 0 and 1 select the whole vector. 2 + n, 4 + n and 8 + n copy
 * lane n of each group of 2, 4 and 8 lanes to its whole group. */
ALWAYS_INLINE struct rsp_vector read_vt(const struct rsp *rsp,
                                        const struct rsp_instruction *instruction)
{
    static const struct rsp_vector first_half = {{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}};
    const struct rsp_vector *vt = &rsp->vector.registers[instruction->target];
    const uint32_t element = instruction->element;
    struct rsp_vector result;

    if (element < 2)
        return *vt;
    if (element >= 8) {
        const uint16_t value = vt->lanes[element - 8];
        for (int i = 0; i < RSP_LANE_COUNT; i++)
            result.lanes[i] = value;
    } else if (element >= 4) {
        const uint16_t first = vt->lanes[element - 4], second = vt->lanes[element];
        FOR_EACH_RSP_LANE(i)
            result.lanes[i] = select_by_mask(first_half.lanes[i], first, second);
    } else if (element == 2) {
        for (int i = 0; i < RSP_LANE_COUNT; i++)
            result.lanes[i] = vt->lanes[i & ~1];
    } else {
        for (int i = 0; i < RSP_LANE_COUNT; i++)
            result.lanes[i] = vt->lanes[i | 1];
    }
    return result;
}

/* Defines the handler execute_NAME, which sets lane i of vd to `result`. That expression may use
 * `unit`, `i`, and the lane's operands `s` and `t`. */
#define DEFINE_VECTOR_OPERATION(name, result)                                                      \
    static void execute_##name(struct rsp *rsp, const struct rsp_instruction *instruction)         \
    {                                                                                              \
        struct rsp_vector_unit *unit = &rsp->vector;                                               \
        const struct rsp_vector vs = unit->registers[instruction->source];                         \
        const struct rsp_vector vt = read_vt(rsp, instruction);                                    \
        struct rsp_vector vd;                                                                      \
                                                                                                   \
        FOR_EACH_RSP_LANE(i) {                                                                     \
            const uint16_t s = vs.lanes[i], t = vt.lanes[i];                                       \
            vd.lanes[i] = (result);                                                                \
        }                                                                                          \
        unit->registers[instruction->destination] = vd;                                            \
    }

#endif
