/* The expected values are those of a model that matched the microcode on RSP interpreters. */
#include "unit.h"

#include "n64/rsp/divide.h"

static const struct divide_case {
    const char *name;
    int32_t (*function)(int32_t);
    int32_t value;
    uint32_t expected;
} divide_cases[] = {
    {"the reciprocal of 0 is the largest number", rsp_compute_vrcp, 0, 0x7FFFFFFF},
    {"the reciprocal of 1 falls short of 2^31", rsp_compute_vrcp, 1, 0x7FFFC000},
    {"the reciprocal of 3", rsp_compute_vrcp, 3, 0x2AAAA000},
    {"a negative reciprocal is the complement", rsp_compute_vrcp, -3, 0xD5555FFF},
    {"the reciprocal of -32768 is exact", rsp_compute_vrcp, -32768, 0xFFFF0000},
    {"a reciprocal uses ten bits of its input", rsp_compute_vrcp, 1000000, 0x864},
    {"the reciprocal square root", rsp_compute_vrsq, 1000000, 0x20C700},
};

static void check_divide(void **state)
{
    const struct divide_case *c = *state;
    assert_int_equal((uint32_t)c->function(c->value), c->expected);
}

int main(void)
{
    return RUN_TABLE(divide_cases, check_divide);
}
