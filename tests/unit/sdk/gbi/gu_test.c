/* The matrix helpers, against matrices derived from their formulas. */
#include "unit.h"

#include "find_call.h"

/* Calls `helper` with the arguments `words`, `extra` (unless NULL) and `numbers`. */
static enum goldpipe_status run_helper(const char *helper, uint32_t *words,
                                       const struct call_argument *extra, const float numbers[9],
                                       struct diagnostic_log *diagnostics)
{
    struct env env = create_test_env(diagnostics);
    struct call_argument arguments[CALL_MAX_ARGUMENTS] = {{.words = words}};
    struct call_argument *next = arguments + 1;
    if (extra != NULL)
        *next++ = *extra;
    for (int i = 0; i < 9; i++)
        memcpy(&next[i].word, &numbers[i], sizeof(float));
    return find_gbi_call(helper)->run(&(struct call_context){.env = &env}, arguments);
}

static void assert_matrix(const uint32_t words[16], const float expected[16])
{
    float actual[16];
    memcpy(actual, words, sizeof actual);
    for (int i = 0; i < 16; i++)
        assert_float_equal(actual[i], expected[i], 1e-6);
}

/* clang-format off */
static const struct matrix_case {
    const char *helper;
    float numbers[9], matrix[16];
} cases[] = {
    {"guScaleF",     {2, 3, 4},      {2, 0, 0, 0,   0, 3, 0, 0,   0, 0, 4, 0,   0, 0, 0, 1}},
    {"guTranslateF", {2, 3, 4},      {1, 0, 0, 0,   0, 1, 0, 0,   0, 0, 1, 0,   2, 3, 4, 1}},
    {"guRotateF",    {90, 0, 0, 5},  {0, 1, 0, 0,  -1, 0, 0, 0,   0, 0, 1, 0,   0, 0, 0, 1}},
    {"guRotateF",    {120, 1, 1, 1}, {0, 1, 0, 0,   0, 0, 1, 0,   1, 0, 0, 0,   0, 0, 0, 1}},
    /* The roll takes y to z, and then the pitch takes z to x. */
    {"guRotateRPYF", {90, 90, 0},    {0, 0, -1, 0,  1, 0, 0, 0,   0, -1, 0, 0,  0, 0, 0, 1}},
    {"guPositionF",  {0, 0, 90, 2, 5, 6, 7},
     {0, 2, 0, 0,   -2, 0, 0, 0,   0, 0, 2, 0,    5, 6, 7, 1}},
    /* -z turns to +x, so x turns to +z. A roll of 90 degrees first takes x to y. */
    {"guAlignF",     {0, 5, 0, 0},   {0, 0, 1, 0,   0, 1, 0, 0,  -1, 0, 0, 0,   0, 0, 0, 1}},
    {"guAlignF",     {90, 5, 0, 0},  {0, 1, 0, 0,   0, 0, -1, 0, -1, 0, 0, 0,   0, 0, 0, 1}},
    {"guAlignF",     {90, 0, 5, 0},  {1, 0, 0, 0,   0, 1, 0, 0,   0, 0, 1, 0,   0, 0, 0, 1}},
    {"guOrthoF",     {0, 4, 0, 8, 1, 3, 2},
     {1, 0, 0, 0,   0, 0.5F, 0, 0, 0, 0, -2, 0,   -2, -2, -4, 2}},
    {"guFrustumF",   {0, 2, -2, 2, 1, 3, 1},
     {1, 0, 0, 0,   0, 0.5F, 0, 0, 1, 0, -2, -1,  0, 0, -3, 0}},
    /* From +x, the right is -z. */
    {"guLookAtF",    {5, 0, 0, 0, 0, 0, 0, 1, 0},
     {0, 0, 1, 0,   0, 1, 0, 0,    -1, 0, 0, 0,   0, 0, -5, 1}},
};
/* clang-format on */

static void check_matrix(void **state)
{
    const struct matrix_case *test_case = *state;
    uint32_t words[16];
    struct diagnostic_log diagnostics;
    assert_int_equal(run_helper(test_case->helper, words, NULL, test_case->numbers, &diagnostics),
                     GOLDPIPE_OK);
    assert_matrix(words, test_case->matrix);
}

static void perspective_returns_norm(void **state)
{
    (void)state;
    uint32_t words[16], norm = 0;
    struct diagnostic_log diagnostics;
    assert_int_equal(run_helper("guPerspectiveF", words, &(struct call_argument){.words = &norm},
                                (float[9]){90, 2, 1, 3, 1}, &diagnostics),
                     GOLDPIPE_OK);
    assert_matrix(words, (float[]){0.5F, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0});
    assert_int_equal(norm, 0x8000);
}

static void mtx_stores_integer_halves_first(void **state)
{
    (void)state;
    uint32_t words[16], floats[16];
    struct diagnostic_log diagnostics;
    assert_int_equal(
        run_helper("guTranslate", words, NULL, (float[9]){1.5F, -0.25F, 3}, &diagnostics),
        GOLDPIPE_OK);
    const uint32_t expected[16] = {0x10000, 0, 1, 0, 0, 0x10000, 0x1ffff,    0x30001,
                                   0,       0, 0, 0, 0, 0,       0x8000c000, 0};
    assert_memory_equal(words, expected, sizeof expected);
    assert_int_equal(run_helper("guMtxL2F", floats, &(struct call_argument){.words = words},
                                (float[9]){0}, &diagnostics),
                     GOLDPIPE_OK);
    assert_matrix(floats, (float[]){1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1.5F, -0.25F, 3, 1});
}

static void reflect_fills_the_look_at(void **state)
{
    (void)state;
    uint32_t words[16];
    uint8_t look_at[32] = {0};
    struct diagnostic_log diagnostics;
    assert_int_equal(run_helper("guLookAtReflect", words, &(struct call_argument){.bytes = look_at},
                                (float[9]){5, 0, 0, 0, 0, 0, 0, 1, 0}, &diagnostics),
                     GOLDPIPE_OK);
    const uint8_t expected[32] = {[10] = 0x80, [17] = 128, [21] = 128, [25] = 127};
    assert_memory_equal(look_at, expected, sizeof expected);
}

/* From +z, a light from +x has the halfway vector (0.7071, 0, 0.7071): x = 32 * (4 + 1.414). The
 * second light is zero. */
static void hilite_follows_the_halfway_vector(void **state)
{
    (void)state;
    const float numbers[15] = {0, 0, 5, 0, 0, 0, 0, 1, 0, 3, 0, 0};
    uint32_t words[16];
    uint8_t look_at[32], hilite[16];
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct call_argument arguments[CALL_MAX_ARGUMENTS] = {
        {.words = words}, {.bytes = look_at}, {.bytes = hilite}, [18] = {32}, {16}};
    for (int i = 0; i < 15; i++)
        memcpy(&arguments[3 + i].word, &numbers[i], sizeof(float));
    assert_int_equal(
        find_gbi_call("guLookAtHilite")->run(&(struct call_context){.env = &env}, arguments),
        GOLDPIPE_OK);
    const uint8_t expected[16] = {[3] = 173, [7] = 64, [11] = 64, [15] = 32};
    assert_memory_equal(hilite, expected, sizeof expected);
}

/* The offset is (0, 30, 40), so the divisor is 50 / 16 + 0.875 = 4. */
static void positional_light_is_attenuated(void **state)
{
    (void)state;
    const float source[8] = {400, 200, 100, 1, 32, 43, 0.0625F, 0.875F};
    uint32_t words[8];
    uint8_t light[16] = {0};
    struct diagnostic_log diagnostics;
    memcpy(words, source, sizeof words);
    assert_int_equal(run_helper("guPosLight", words, &(struct call_argument){.bytes = light},
                                (float[9]){1, 2, 3}, &diagnostics),
                     GOLDPIPE_OK);
    const uint8_t expected[16] = {100, 50, 25, 0, 100, 50, 25, 0, 0, 72, 96};
    assert_memory_equal(light, expected, sizeof expected);
}

/* (1, 2, 3) + (2, -2, 1) = (3, 0, 4). */
static void points_are_transformed_and_normalized(void **state)
{
    (void)state;
    const float point[3] = {1, 2, 3}, expected[3] = {0.6F, 0, 0.8F};
    uint32_t matrix[16], result[3];
    float actual[3];
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    struct call_context context = {.env = &env};
    struct call_argument arguments[7] = {{.words = matrix}};
    assert_int_equal(run_helper("guTranslate", matrix, NULL, (float[9]){2, -2, 1}, &diagnostics),
                     GOLDPIPE_OK);
    for (int i = 0; i < 3; i++) {
        memcpy(&arguments[1 + i].word, &point[i], sizeof(float));
        arguments[4 + i].words = &result[i];
    }
    assert_int_equal(find_gbi_call("guMtxXFML")->run(&context, arguments), GOLDPIPE_OK);
    assert_int_equal(find_gbi_call("guNormalize")->run(&context, arguments + 4), GOLDPIPE_OK);
    memcpy(actual, result, sizeof actual);
    for (int i = 0; i < 3; i++)
        assert_float_equal(actual[i], expected[i], 1e-6);
    memset(result, 0, sizeof result);
    assert_int_equal(find_gbi_call("guNormalize")->run(&context, arguments + 4),
                     GOLDPIPE_BAD_INPUT);
}

static void invalid_matrices_are_reported(void **state)
{
    (void)state;
    uint32_t words[16];
    struct diagnostic_log diagnostics;
    assert_int_equal(run_helper("guRotate", words, NULL, (float[9]){90}, &diagnostics),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, "not finite");
    assert_int_equal(run_helper("guScale", words, NULL, (float[9]){1, 40000, 1}, &diagnostics),
                     GOLDPIPE_OK);
    assert_contains(diagnostics.text, "[1][1] does not fit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perspective_returns_norm),
        cmocka_unit_test(hilite_follows_the_halfway_vector),
        cmocka_unit_test(positional_light_is_attenuated),
        cmocka_unit_test(points_are_transformed_and_normalized),
        cmocka_unit_test(mtx_stores_integer_halves_first),
        cmocka_unit_test(reflect_fills_the_look_at),
        cmocka_unit_test(invalid_matrices_are_reported),
    };
    return RUN_TABLE(cases, check_matrix) + cmocka_run_group_tests(tests, NULL, NULL);
}
