/* The vector multiplier: a product is added to each lane's s48 accumulator, which wraps, and vd
 * receives a clamped slice of the sum.
 * Evidence: console (n64-systemtest, and the recorded results of r64emu's test programs). */
#include "n64/rsp/vector.h"

struct s48 {
    uint16_t high, middle, low;
};

#define ZERO ((struct s48){0, 0, 0})
#define HALF ((struct s48){0, 0, 0x8000}) /* rounds the middle slice */
#define ACCUMULATOR ((struct s48){unit->high.lanes[i], unit->middle.lanes[i], unit->low.lanes[i]})

ALWAYS_INLINE uint16_t multiply_low(uint16_t a, uint16_t b)
{
    return (uint16_t)((uint32_t)a * b);
}

ALWAYS_INLINE uint16_t multiply_high_signed(uint16_t a, uint16_t b)
{
    return (uint16_t)((int16_t)a * (int16_t)b >> 16);
}

ALWAYS_INLINE uint16_t multiply_high_unsigned(uint16_t a, uint16_t b)
{
    return (uint16_t)((uint32_t)a * b >> 16);
}

/* s1.15 x s1.15: 2 s t. */
ALWAYS_INLINE struct s48 multiply_fractions(uint16_t s, uint16_t t)
{
    const uint16_t high = multiply_high_signed(s, t), low = multiply_low(s, t);
    return (struct s48){get_sign_mask(high), (uint16_t)(high << 1 | low >> 15),
                        (uint16_t)(low << 1)};
}

/* The partial products of two s16.16 numbers. Fraction x fraction: s t >> 16. */
ALWAYS_INLINE struct s48 multiply_low_parts(uint16_t s, uint16_t t)
{
    return (struct s48){0, 0, multiply_high_unsigned(s, t)};
}

/* Signed integer x unsigned fraction. */
ALWAYS_INLINE struct s48 multiply_mixed_parts(uint16_t integer, uint16_t fraction)
{
    const uint16_t high =
        (uint16_t)(multiply_high_unsigned(integer, fraction) - (fraction & get_sign_mask(integer)));
    return (struct s48){get_sign_mask(high), high, multiply_low(integer, fraction)};
}

/* Integer x integer: s t << 16. */
ALWAYS_INLINE struct s48 multiply_high_parts(uint16_t s, uint16_t t)
{
    return (struct s48){multiply_high_signed(s, t), multiply_low(s, t), 0};
}

/* Sets lane i's accumulator to a + b. Subtracting a mask adds a carry. */
ALWAYS_INLINE struct s48 accumulate(struct rsp_vector_unit *unit, int i, struct s48 a, struct s48 b)
{
    const uint16_t low = (uint16_t)(a.low + b.low);
    const uint16_t low_carry = to_mask(low < b.low);
    const uint16_t partial = (uint16_t)(a.middle + b.middle);
    const uint16_t middle = (uint16_t)(partial - low_carry);
    const uint16_t middle_carry = to_mask(partial < b.middle) | (low_carry & to_mask(middle == 0));
    const uint16_t high = (uint16_t)(a.high + b.high - middle_carry);

    unit->high.lanes[i] = high;
    unit->middle.lanes[i] = middle;
    unit->low.lanes[i] = low;
    return (struct s48){high, middle, low};
}

ALWAYS_INLINE uint16_t get_fits_s32_mask(struct s48 sum)
{
    return to_mask(sum.high == get_sign_mask(sum.middle));
}

/* sum >> 16, clamped to s16. */
ALWAYS_INLINE uint16_t clamp_signed(struct s48 sum)
{
    return select_by_mask(get_fits_s32_mask(sum), sum.middle, get_sign_mask(sum.high) ^ 0x7FFF);
}

/* The low slice of the sum clamped to s32. */
ALWAYS_INLINE uint16_t clamp_low(struct s48 sum)
{
    return select_by_mask(get_fits_s32_mask(sum), sum.low, (uint16_t)~get_sign_mask(sum.high));
}

/* sum >> 16; 0 if that is negative, and 0xFFFF if it exceeds 0x7FFF. */
ALWAYS_INLINE uint16_t clamp_unsigned(struct s48 sum)
{
    return (uint16_t)((sum.middle | ~get_fits_s32_mask(sum)) & ~get_sign_mask(sum.high));
}

/* sum >> 17, clamped to s16, without its low four bits. */
ALWAYS_INLINE uint16_t clamp_quantized(struct s48 sum)
{
    const struct s48 halved = {(uint16_t)((int16_t)sum.high >> 1),
                               (uint16_t)(sum.high << 15 | sum.middle >> 1), 0};
    return clamp_signed(halved) & 0xFFF0;
}

#define DEFINE_MULTIPLY(name, addend, product, clamp)                                              \
    DEFINE_VECTOR_OPERATION(name, clamp(accumulate(unit, i, addend, product)))

DEFINE_MULTIPLY(vmulf, HALF, multiply_fractions(s, t), clamp_signed)
DEFINE_MULTIPLY(vmulu, HALF, multiply_fractions(s, t), clamp_unsigned)
DEFINE_MULTIPLY(vmudl, ZERO, multiply_low_parts(s, t), clamp_low)
DEFINE_MULTIPLY(vmudm, ZERO, multiply_mixed_parts(s, t), clamp_signed)
DEFINE_MULTIPLY(vmudn, ZERO, multiply_mixed_parts(t, s), clamp_low)
DEFINE_MULTIPLY(vmudh, ZERO, multiply_high_parts(s, t), clamp_signed)
DEFINE_MULTIPLY(vmacf, ACCUMULATOR, multiply_fractions(s, t), clamp_signed)
DEFINE_MULTIPLY(vmacu, ACCUMULATOR, multiply_fractions(s, t), clamp_unsigned)
DEFINE_MULTIPLY(vmadl, ACCUMULATOR, multiply_low_parts(s, t), clamp_low)
DEFINE_MULTIPLY(vmadm, ACCUMULATOR, multiply_mixed_parts(s, t), clamp_signed)
DEFINE_MULTIPLY(vmadn, ACCUMULATOR, multiply_mixed_parts(t, s), clamp_low)
DEFINE_MULTIPLY(vmadh, ACCUMULATOR, multiply_high_parts(s, t), clamp_signed)

/* The MPEG instructions. VMULQ adds 31 << 16 to a negative product. */
ALWAYS_INLINE struct s48 get_quantization_bias(uint16_t s, uint16_t t)
{
    return (struct s48){0, get_sign_mask(multiply_high_signed(s, t)) & 31, 0};
}

/* VMACQ makes sum >> 21 odd by a step towards zero, unless it is 0. It ignores its operands. */
ALWAYS_INLINE struct s48 get_oddification_step(struct s48 sum)
{
    const uint16_t is_even = to_mask((sum.middle & 32) == 0);
    const uint16_t is_negative = get_sign_mask(sum.high);
    const uint16_t is_positive =
        (uint16_t)(~is_negative & to_mask((uint16_t)(sum.high | sum.middle >> 6) != 0));
    return (struct s48){is_even & is_positive,
                        is_even & ((is_negative & 32) | (is_positive & 0xFFE0)), 0};
}

/* VRNDP and VRNDN add t in the lanes of `mask`, or t << 16 if the number of vs is odd. */
ALWAYS_INLINE struct s48 get_rounding_term(uint32_t vs_index, uint16_t t, uint16_t mask)
{
    const uint16_t is_shifted = (uint16_t)(0 - vs_index % 2), term = t & mask;
    return (struct s48){get_sign_mask(term), select_by_mask(is_shifted, term, get_sign_mask(term)),
                        select_by_mask(is_shifted, 0, term)};
}

#define ROUNDING_TERM(mask) ((void)s, get_rounding_term(instruction->source, t, (uint16_t)(mask)))

DEFINE_MULTIPLY(vmulq, get_quantization_bias(s, t), multiply_high_parts(s, t), clamp_quantized)
DEFINE_MULTIPLY(vmacq, ACCUMULATOR, ((void)s, (void)t, get_oddification_step(ACCUMULATOR)),
                clamp_quantized)
DEFINE_MULTIPLY(vrndp, ACCUMULATOR, ROUNDING_TERM(~get_sign_mask(ACCUMULATOR.high)), clamp_signed)
DEFINE_MULTIPLY(vrndn, ACCUMULATOR, ROUNDING_TERM(get_sign_mask(ACCUMULATOR.high)), clamp_signed)

rsp_handler *STAGE(rsp_find_multiply_handler)(uint32_t function)
{
    static rsp_handler *const handlers[64] = {
        execute_vmulf, execute_vmulu, execute_vrndp, execute_vmulq, execute_vmudl, execute_vmudm,
        execute_vmudn, execute_vmudh, execute_vmacf, execute_vmacu, execute_vrndn, execute_vmacq,
        execute_vmadl, execute_vmadm, execute_vmadn, execute_vmadh,
    };
    return handlers[function];
}
