/* Float literals in exported C round-trip to the same bits. */
#include <stdlib.h>

#include "oracle/export/c_text.h"
#include "unit.h"

static const struct test_case {
    const char *text;
    uint32_t bits;
} floats[] = {
    {"1.0f", 0x3f800000},   {"-0.0f", 0x80000000},
    {"0.1f", 0x3dcccccd},   {"-12.75f", 0xc14c0000},
    {"0.003f", 0x3b449ba6}, {"1e-45f", 0x00000001},
    {"1e10f", 0x501502f9},  {"scene_float(0x7f800000)", 0x7f800000},
};

static void check_float(void **state)
{
    const struct test_case *test_case = *state;
    struct buffer text = {0};
    c_add_scalar(&text, &type_f32, test_case->bits);
    assert_string_equal(buffer_get_text(&text), test_case->text);
    buffer_free(&text);
}

static void finite_floats_round_trip(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; i++) {
        const uint32_t word = (uint32_t)test_random(&seed);
        if (bits(word, 30, 23) == 0xff)
            continue;
        struct buffer text = {0};
        char *end;
        c_add_scalar(&text, &type_f32, word);
        const float number = strtof(buffer_get_text(&text), &end);
        assert_memory_equal(&number, &word, sizeof word);
        assert_string_equal(end, "f");
        assert_non_null(strpbrk(buffer_get_text(&text), ".e"));
        buffer_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(finite_floats_round_trip)};
    return RUN_TABLE(floats, check_float) + cmocka_run_group_tests(tests, NULL, NULL);
}
