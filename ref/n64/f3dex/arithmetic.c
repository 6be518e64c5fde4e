#include "n64/f3dex/arithmetic.h"

int32_t f3dex1_compute_inverse(int32_t value)
{
    const int32_t estimate = saturate_i32(INT64_C(2) * rsp_compute_vrcp(value));
    return multiply_q16(estimate, saturate_high(2 * Q16_ONE - multiply_q16(estimate, value)));
}

int32_t f3dex2_compute_inverse(int32_t value, int32_t n)
{
    const int32_t estimate = rsp_compute_vrcp(value);
    return multiply_q16(estimate, saturate_high(n * (Q16_ONE - multiply_q16(estimate, value))));
}
