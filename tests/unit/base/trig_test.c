#include <math.h>

#include "base/trig.h"
#include "unit.h"

static f32 get_float_bits(double value)
{
    const float rounded = (float)value;
    f32 word;
    memcpy(&word, &rounded, sizeof word);
    return word;
}

static void agrees_with_the_host_at_every_size(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 200000; i++) {
        const f32 angle = (f32)test_random(&seed);
        float x;
        memcpy(&x, &angle, sizeof x);
        if (!isnormal(x))
            continue;
        assert_int_equal(f32_sin(angle), get_float_bits(sin((double)x)));
        assert_int_equal(f32_cos(angle), get_float_bits(cos((double)x)));
    }
}

static void check_special_angles(void **state)
{
    (void)state;
    assert_int_equal(f32_sin(F32_ZERO), F32_ZERO);
    assert_int_equal(f32_cos(F32_ZERO), F32_ONE);
    assert_int_equal(f32_cos(F32_PI), f32_negate(F32_ONE));
    assert_int_equal(f32_sin(F32_PI), get_float_bits(-8.742277657e-8));
    assert_int_equal(f32_sin(F32_INFINITY), F32_NAN);
    assert_int_equal(f32_cos(F32_NAN), F32_NAN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_host_at_every_size),
        cmocka_unit_test(check_special_angles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
