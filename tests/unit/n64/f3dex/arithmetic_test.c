/* The reciprocals are those of a model that matched the microcode on RSP interpreters. */
#include "unit.h"

#include "n64/f3dex/arithmetic.h"

static int32_t compute_inverse_by_4(int32_t value)
{
    return f3dex2_compute_inverse(value, 4);
}

static int32_t compute_inverse_by_16(int32_t value)
{
    return f3dex2_compute_inverse(value, 16);
}

static const struct unary_case {
    const char *name;
    int32_t (*function)(int32_t);
    int32_t value;
    uint32_t expected;
} unary_cases[] = {
    {"F3DEX's Newton step", f3dex1_compute_inverse, 0x30000, 0x5555},
    {"F3DEX2's Newton step", compute_inverse_by_4, 0x30000, 0x5555},
    {"F3DEX2's Newton step for an area", compute_inverse_by_16, 1000, 0x106260C},
};

static void check_unary(void **state)
{
    const struct unary_case *c = *state;
    assert_int_equal((uint32_t)c->function(c->value), c->expected);
}

static void saturations_differ_in_the_fraction(void **state)
{
    (void)state;
    assert_int_equal(saturate_i32(INT64_C(0x123456789)), 0x7FFFFFFF);
    assert_int_equal(saturate_high(INT64_C(0x123456789)), 0x7FFF6789);
    assert_int_equal((uint32_t)saturate_high(-INT64_C(0x123450001)), 0x8000FFFF);
    assert_int_equal(multiply_add(0x7FFF0000, 0x18000, 0x18000), 0x7FFFFFFF);
    assert_int_equal(multiply_add(0x10000, 0x18000, 0x18000), 0x34000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(saturations_differ_in_the_fraction)};
    return RUN_TABLE(unary_cases, check_unary) + cmocka_run_group_tests(tests, NULL, NULL);
}
