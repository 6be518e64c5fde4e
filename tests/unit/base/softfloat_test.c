/* Soft-float against the host's floating-point unit. */
#include "unit.h"

#include <math.h>

#include "base/softfloat.h"

#define TRIALS 1000000

static float to_host(f32 a)
{
    const f32 flushed = f32_is_zero(a) ? a & F32_SIGN : a;
    float value;
    memcpy(&value, &flushed, sizeof value);
    return value;
}

/* A double holds the sum, product, quotient or root of singles closely enough to round again. */
static f32 from_host(double exact)
{
    /* Underflow is judged before rounding. */
    const float value = (float)(fabs(exact) < 0x1p-126 ? copysign(0, exact) : exact);
    f32 a;
    memcpy(&a, &value, sizeof a);
    return isnan(value) ? F32_NAN : a;
}

/* Any bits, special values, and neighbours with few bits set, which make ties and cancel. */
static f32 generate_operand(uint64_t *seed)
{
    static const f32 special[] = {0, 1, 0x00800000, F32_ONE, 0x7f7fffff, F32_INFINITY, F32_NAN};
    const uint64_t r = test_random(seed);
    const f32 any = (f32)(r >> 32);

    if (r % 8 == 0)
        return special[(r >> 8) % COUNT_OF(special)] | (any & F32_SIGN);
    if (r % 8 < 3)
        return any;
    return (any & (r % 8 < 6 ? 0x8fffffff : 0x81f0000f)) | 0x30000000;
}

static void assert_equals_host(const char *operation, f32 a, f32 b, f32 ours, f32 host)
{
    if (ours != host)
        fail_msg("%s(%08x, %08x) gives %08x, not %08x", operation, a, b, ours, host);
}

static void arithmetic_matches_the_host(void **state)
{
    uint64_t seed = 1;
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        const f32 a = generate_operand(&seed);
        const f32 b = generate_operand(&seed);
        const double x = to_host(a);
        const double y = to_host(b);

        assert_equals_host("add", a, b, f32_add(a, b), from_host(x + y));
        assert_equals_host("sub", a, b, f32_sub(a, b), from_host(x - y));
        assert_equals_host("mul", a, b, f32_mul(a, b), from_host(x * y));
        assert_equals_host("div", a, b, f32_div(a, b), from_host(x / y));
        assert_equals_host("sqrt", a, 0, f32_sqrt(a), from_host(sqrt(x)));
        if (x + y - x == y && x + y - y == x && fabs(x + y) < 1e38) { /* the sum is exact */
            const f32 nearest = f32_add(a, b);
            assert_equals_host("add_truncated", a, b, f32_add_truncated(a, b),
                               nearest - (fabsf(to_host(nearest)) > fabs(x + y)));
        }
        if (!isnan(x) && !isnan(y))
            assert_equals_host("less", a, b, f32_less(a, b), x < y);
    }
}

static void every_significand_has_its_root_and_reciprocal(void **state)
{
    (void)state;
    for (f32 a = F32_HALF; a < F32_TWO; a++) {
        assert_equals_host("sqrt", a, 0, f32_sqrt(a), from_host(sqrt((double)to_host(a))));
        assert_equals_host("recip", a, 0, f32_recip(a), from_host(1.0 / to_host(a)));
    }
}

/* Division corrects its estimate once, which is enough under these bounds. */
static void every_reciprocal_estimate_is_just_below(void **state)
{
    (void)state;
    for (uint32_t d = 1U << 23; d < 1U << 24; d++) {
        const uint64_t product = (uint64_t)d * reciprocal_estimate(d);
        if (product > UINT64_C(1) << 39 || product < (UINT64_C(1) << 39) - (UINT64_C(1) << 25))
            fail_msg("the estimate for %06x is %u", d, reciprocal_estimate(d));
    }
}

static void conversions_match_the_host(void **state)
{
    uint64_t seed = 2;
    (void)state;
    for (int trial = 0; trial < TRIALS; trial++) {
        const int32_t n = (int32_t)test_random(&seed) >> trial % 32;
        const int32_t places = trial % 31;
        assert_equals_host("from_fixed", (f32)n, (f32)places, f32_from_fixed(n, places),
                           from_host(ldexp(n, -places)));

        const f32 a = generate_operand(&seed) ^ (trial % 2 == 0 ? 0x70000000 : 0);
        const double scaled = fmax(fmin(ldexp(to_host(a), places), INT32_MAX), -INT32_MAX);
        if (!f32_is_nan(a))
            assert_equals_host("to_fixed", a, (f32)places, (f32)f32_to_fixed(a, places),
                               (f32)(int32_t)scaled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_matches_the_host),
        cmocka_unit_test(every_significand_has_its_root_and_reciprocal),
        cmocka_unit_test(every_reciprocal_estimate_is_just_below),
        cmocka_unit_test(conversions_match_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
