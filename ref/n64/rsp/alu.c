/* The vector ALU: addition, comparison, clip tests and logic. An operation also writes its
 * unclamped result to the accumulator's low slice. Flags are masks, and subtracting one adds 1.
 * Evidence: console (n64-systemtest, and the recorded results of r64emu's test programs). */
#include "n64/rsp/vector.h"

ALWAYS_INLINE uint16_t write_result(struct rsp_vector_unit *unit, int i, int value)
{
    unit->low.lanes[i] = (uint16_t)value;
    return (uint16_t)value;
}

ALWAYS_INLINE void write_vco(struct rsp_vector_unit *unit, int i, uint16_t carry,
                             uint16_t not_equal)
{
    unit->carry.lanes[i] = carry;
    unit->not_equal.lanes[i] = not_equal;
}

/* VADD: s + t + carry, clamped to s16. VSUB: s - t - carry, which is s + ~t + (1 - carry). */
ALWAYS_INLINE uint16_t add_clamped(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t,
                                   uint16_t inversion)
{
    const uint16_t addend = t ^ inversion;
    const uint16_t sum = write_result(unit, i, s + addend - (unit->carry.lanes[i] ^ inversion));
    const uint16_t overflows = get_sign_mask((s ^ sum) & (addend ^ sum));

    write_vco(unit, i, 0, 0);
    return select_by_mask(overflows, get_sign_mask(s) ^ 0x7FFF, sum);
}

ALWAYS_INLINE uint16_t add_with_carry_out(struct rsp_vector_unit *unit, int i, uint16_t s,
                                          uint16_t t)
{
    write_vco(unit, i, to_mask((uint16_t)(s + t) < t), 0);
    return write_result(unit, i, s + t);
}

ALWAYS_INLINE uint16_t subtract_with_borrow_out(struct rsp_vector_unit *unit, int i, uint16_t s,
                                                uint16_t t)
{
    write_vco(unit, i, to_mask(s < t), to_mask(s != t));
    return write_result(unit, i, s - t);
}

ALWAYS_INLINE uint16_t negate_by_mask(uint16_t mask, uint16_t value)
{
    return (uint16_t)((value ^ mask) - mask);
}

/* VABS: t times the sign of s, clamped to s16. */
ALWAYS_INLINE uint16_t apply_sign(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t)
{
    const uint16_t is_negative = get_sign_mask(s);
    const uint16_t result = write_result(unit, i, negate_by_mask(is_negative, t) & to_mask(s != 0));
    return result ^ (is_negative & to_mask(t == 0x8000));
}

/* VMRG. */
ALWAYS_INLINE uint16_t merge(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t)
{
    write_vco(unit, i, 0, 0);
    return write_result(unit, i, select_by_mask(unit->compare.lanes[i], s, t));
}

/* VLT, VEQ, VNE and VGE store their condition in VCC, and select s where it holds. */
ALWAYS_INLINE uint16_t select_if(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t,
                                 int condition)
{
    unit->compare.lanes[i] = (uint16_t)condition;
    unit->clip.lanes[i] = 0;
    return merge(unit, i, s, t);
}

/* After a VSUBC of the low halves, VCO makes these comparisons 32 bits wide. */
ALWAYS_INLINE uint16_t get_less_mask(const struct rsp_vector_unit *unit, int i, uint16_t s,
                                     uint16_t t)
{
    return to_mask((int16_t)s < (int16_t)t) |
           (to_mask(s == t) & unit->carry.lanes[i] & unit->not_equal.lanes[i]);
}

ALWAYS_INLINE uint16_t get_unequal_mask(const struct rsp_vector_unit *unit, int i, uint16_t s,
                                        uint16_t t)
{
    return to_mask(s != t) | unit->not_equal.lanes[i];
}

/* The clip tests clamp s to -t..t. `bound` is the limit on the side of s: -t if the signs differ,
 * otherwise t. VCC receives s <= -t in its low half, and s >= t in its high half. */
ALWAYS_INLINE uint16_t clamp_to_bound(struct rsp_vector_unit *unit, int i, uint16_t s,
                                      uint16_t bound, uint16_t signs_differ, uint16_t is_below,
                                      uint16_t is_above)
{
    unit->compare.lanes[i] = is_below;
    unit->clip.lanes[i] = is_above;
    return write_result(unit, i,
                        select_by_mask(select_by_mask(signs_differ, is_below, is_above), bound, s));
}

/* VCH, for 16 bits or the high halves of 32, and VCR, for which -t is the ones' complement. Only
 * VCH leaves flags for a following VCL. */
ALWAYS_INLINE uint16_t clip_high(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t,
                                 bool is_ones_complement)
{
    const uint16_t signs_differ = get_sign_mask(s ^ t);
    const uint16_t bound = is_ones_complement ? t ^ signs_differ : negate_by_mask(signs_differ, t);
    const uint16_t distance = (uint16_t)(s - bound);
    const uint16_t is_negative = get_sign_mask(distance), is_zero = to_mask(distance == 0);
    const uint16_t is_one_below = signs_differ & to_mask(distance == 0xFFFF);
    const uint16_t retained = to_mask(!is_ones_complement);

    write_vco(unit, i, signs_differ & retained, (uint16_t)(~(is_zero | is_one_below) & retained));
    unit->extension.lanes[i] = is_one_below & retained;
    return clamp_to_bound(unit, i, s, bound, signs_differ,
                          select_by_mask(signs_differ, is_negative | is_zero, get_sign_mask(t)),
                          select_by_mask(signs_differ, get_sign_mask(t), (uint16_t)~is_negative));
}

/* VCL, for the unsigned low halves. It changes only a test that the high halves left undecided.
 * With different signs, the sum of the high halves was -1 (VCE) or 0, so the 32-bit sum is at most
 * 0 if s + t is at most 0x10000 or 0. */
ALWAYS_INLINE uint16_t clip_low(struct rsp_vector_unit *unit, int i, uint16_t s, uint16_t t)
{
    const uint16_t signs_differ = unit->carry.lanes[i];
    const uint16_t is_undecided = (uint16_t)~unit->not_equal.lanes[i];
    const uint16_t sum = (uint16_t)(s + t);
    const uint16_t is_zero = to_mask(sum == 0), has_no_carry = to_mask(sum >= t);
    const uint16_t is_below =
        select_by_mask(unit->extension.lanes[i], is_zero | has_no_carry, is_zero & has_no_carry);

    write_vco(unit, i, 0, 0);
    unit->extension.lanes[i] = 0;
    return clamp_to_bound(
        unit, i, s, negate_by_mask(signs_differ, t), signs_differ,
        select_by_mask(is_undecided & signs_differ, is_below, unit->compare.lanes[i]),
        select_by_mask((uint16_t)(is_undecided & ~signs_differ), to_mask(s >= t),
                       unit->clip.lanes[i]));
}

DEFINE_VECTOR_OPERATION(vadd, add_clamped(unit, i, s, t, 0))
DEFINE_VECTOR_OPERATION(vsub, add_clamped(unit, i, s, t, 0xFFFF))
DEFINE_VECTOR_OPERATION(vabs, apply_sign(unit, i, s, t))
DEFINE_VECTOR_OPERATION(vaddc, add_with_carry_out(unit, i, s, t))
DEFINE_VECTOR_OPERATION(vsubc, subtract_with_borrow_out(unit, i, s, t))
DEFINE_VECTOR_OPERATION(vlt, select_if(unit, i, s, t, get_less_mask(unit, i, s, t)))
DEFINE_VECTOR_OPERATION(vge, select_if(unit, i, s, t, ~get_less_mask(unit, i, s, t)))
DEFINE_VECTOR_OPERATION(vne, select_if(unit, i, s, t, get_unequal_mask(unit, i, s, t)))
DEFINE_VECTOR_OPERATION(veq, select_if(unit, i, s, t, ~get_unequal_mask(unit, i, s, t)))
DEFINE_VECTOR_OPERATION(vcl, clip_low(unit, i, s, t))
DEFINE_VECTOR_OPERATION(vch, clip_high(unit, i, s, t, false))
DEFINE_VECTOR_OPERATION(vcr, clip_high(unit, i, s, t, true))
DEFINE_VECTOR_OPERATION(vmrg, merge(unit, i, s, t))
DEFINE_VECTOR_OPERATION(vand, write_result(unit, i, (s & t)))
DEFINE_VECTOR_OPERATION(vnand, write_result(unit, i, ~(s &t)))
DEFINE_VECTOR_OPERATION(vor, write_result(unit, i, s | t))
DEFINE_VECTOR_OPERATION(vnor, write_result(unit, i, ~(s | t)))
DEFINE_VECTOR_OPERATION(vxor, write_result(unit, i, s ^ t))
DEFINE_VECTOR_OPERATION(vnxor, write_result(unit, i, ~(s ^ t)))
/* A reserved function adds into the accumulator, and clears vd. */
DEFINE_VECTOR_OPERATION(reserved, (write_result(unit, i, s + t), 0))

/* Elements 8, 9 and 10 read a slice of the accumulator, and the others 0. */
static void execute_vsar(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    struct rsp_vector_unit *unit = &rsp->vector;
    const uint32_t element = instruction->element;

    unit->registers[instruction->destination] = element == 8    ? unit->high
                                                : element == 9  ? unit->middle
                                                : element == 10 ? unit->low
                                                                : (struct rsp_vector){{0}};
}

static void execute_vnop(struct rsp *rsp, const struct rsp_instruction *instruction)
{
    (void)rsp;
    (void)instruction;
}

rsp_handler *STAGE(rsp_find_alu_handler)(uint32_t function)
{
    static rsp_handler *const handlers[64] = {
        [0x10] = execute_vadd,  [0x11] = execute_vsub,  [0x13] = execute_vabs,
        [0x14] = execute_vaddc, [0x15] = execute_vsubc, [0x1D] = execute_vsar,
        [0x20] = execute_vlt,   [0x21] = execute_veq,   [0x22] = execute_vne,
        [0x23] = execute_vge,   [0x24] = execute_vcl,   [0x25] = execute_vch,
        [0x26] = execute_vcr,   [0x27] = execute_vmrg,  [0x28] = execute_vand,
        [0x29] = execute_vnand, [0x2A] = execute_vor,   [0x2B] = execute_vnor,
        [0x2C] = execute_vxor,  [0x2D] = execute_vnxor, [0x37] = execute_vnop,
        [0x3F] = execute_vnop,
    };
    return handlers[function] != NULL ? handlers[function] : execute_reserved;
}
