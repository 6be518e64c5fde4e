/* The perspective divide. S and T are s10.5 and W is s0.15, in bits 31:16 of each attribute.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

/* 2^20 / (64 + i), rounded. Entry 6 of the RDP's table is one too small. */
#define RECIPROCAL(i) (((1 << 21) / (64 + (i)) + 1) / 2 - ((i) == 6))
#define SEGMENT(i) (RECIPROCAL(i) << 16 | (RECIPROCAL(i) - RECIPROCAL((i) + 1)))
#define SEGMENTS_4(i) SEGMENT(i), SEGMENT((i) + 1), SEGMENT((i) + 2), SEGMENT((i) + 3)
#define SEGMENTS_16(i) SEGMENTS_4(i), SEGMENTS_4((i) + 4), SEGMENTS_4((i) + 8), SEGMENTS_4((i) + 12)

/* Bits 31:16: the reciprocal at the start of a segment. Bits 15:0: its decrease over the
 * segment. */
static const uint32_t segments[64] = {SEGMENTS_16(0), SEGMENTS_16(16), SEGMENTS_16(32),
                                      SEGMENTS_16(48)};

#define QUOTIENT_RANGE 65536

ALWAYS_INLINE int32_t get_high_half(int32_t value, uint32_t offset)
{
    return (int32_t)((uint32_t)value + offset) >> 16;
}

static void pass_through(const int32_t *restrict s, const int32_t *restrict t,
                         const uint32_t *restrict offset, struct rdp_quotients *restrict out,
                         int count)
{
    FOR_EACH_LANE(i, count) {
        out->s[i] = get_high_half(s[i], offset[0]);
        out->t[i] = get_high_half(t[i], offset[1]);
        out->overflow[i] = 0;
    }
}

ALWAYS_INLINE bool is_out_of_range(int32_t quotient)
{
    return (uint32_t)(quotient + QUOTIENT_RANGE) >= 2 * QUOTIENT_RANGE;
}

/* s = S / W and t = T / W. W is normalized, and its reciprocal is interpolated between two
 * entries of the table. With W <= 0, both coordinates saturate. */
static void divide_by_w(const int32_t *restrict s, const int32_t *restrict t,
                        const int32_t *restrict w, const uint32_t *restrict offset,
                        struct rdp_quotients *restrict out, int count)
{
    LANE_ALIGNED rdp_lanes32 exponent;
    LANE_ALIGNED rdp_lanes32 mantissa;
    LANE_ALIGNED uint32_t segment[RDP_LANES]; /* the index, then the table entry */

    FOR_EACH_LANE(i, count) {
        const int32_t divisor = get_high_half(w[i], offset[2]) & 0x7fff;
        exponent[i] = lane_log2((uint32_t)divisor);
        mantissa[i] = divisor << (14 - exponent[i]) & 0x3fff;
        segment[i] = (uint32_t)mantissa[i] >> 8;
    }
    STAGE(rdp_look_up_32)(segment, segments, count);
    FOR_EACH_LANE(i, count) {
        const int32_t delta = -(int32_t)(segment[i] & 0xffff) * (mantissa[i] & 255) >> 8;
        const int32_t reciprocal = 2 * ((int32_t)(segment[i] >> 16) + delta);
        const int32_t qs = get_high_half(s[i], offset[0]) * reciprocal >> exponent[i];
        const int32_t qt = get_high_half(t[i], offset[1]) * reciprocal >> exponent[i];
        const bool is_w_nonpositive = get_high_half(w[i], offset[2]) <= 0;
        const bool overflow_s = is_out_of_range(qs), overflow_t = is_out_of_range(qt);

        out->s[i] = is_w_nonpositive ? QUOTIENT_RANGE : qs;
        out->t[i] = is_w_nonpositive ? QUOTIENT_RANGE : qt;
        out->overflow[i] = is_w_nonpositive | overflow_s | overflow_t;
    }
}

void STAGE(rdp_divide_texcoords)(const struct rdp_batch *batch, const int32_t *const stw[3],
                                 const uint32_t offset[3], struct rdp_quotients *out)
{
    if (batch->mode->other.perspective)
        divide_by_w(stw[0], stw[1], stw[2], offset, out, batch->count);
    else
        pass_through(stw[0], stw[1], offset, out, batch->count);
}
