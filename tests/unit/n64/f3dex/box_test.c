/* The edges of the rejection box, to 1/65536, with expected results derived from the rule. */
#include "n64/f3dex/fixture.h"

#include "n64/f3dex/microcode.h"

#define ONE 0x10000
#define MATRIX_ADDRESS 0x100 /* the vertex, at address 0, is all zeros */

static const struct box_case {
    const char *name;
    const char *microcode;
    uint32_t ratio; /* or 0 for the default */
    int32_t clip[4];
    const char *expected;
    const char *rule; /* to activate, or NULL */
} box_cases[] = {
    /* clang-format off */
    {"just inside the default box", "F3DLX.Rej", 0, {20 * ONE - 1, 0, 0, 10 * ONE}, "inside"},
    {"on its right edge", "F3DLX.Rej", 0, {20 * ONE, 0, 0, 10 * ONE}, "outside"},
    {"on its bottom edge", "F3DLP.Rej", 0, {0, -20 * ONE, 0, 10 * ONE}, "outside"},
    {"ratio 6", "F3DLP.Rej", 6, {-60 * ONE + 1, 60 * ONE - 1, 0, 10 * ONE}, "inside"},
    {"ratio 1 works", "F3DLX.Rej", 1, {10 * ONE, 0, 0, 10 * ONE}, "outside"},
    {"w = 1.5 puts the edge at 2.5", "F3DLX.Rej", 2, {0x28000, 0, 0, 0x18000}, "outside"},
    {"w = 1.5: x just below 2.5 is inside", "F3DLX.Rej", 2, {0x27FFF, 0, 0, 0x18000}, "inside"},
    {"rej-box-exact puts the edge at 3", "F3DLX.Rej", 2, {0x2FFFF, 0, 0, 0x18000}, "inside", "rej-box-exact"},
    {"F3DEX2 puts the edge at 3", "F3DEX2.Rej", 2, {0x2FFFF, 0, 0, 0x18000}, "inside"},
    {"below w = 1 the ratio does nothing", "F3DLX.Rej", 6, {0x8000, 0, 0, 0x8000}, "outside"},
    {"z = w is outside", "F3DLX.Rej", 6, {0, 0, 10 * ONE, 10 * ONE}, "outside"},
    {"1.x has no near side", "F3DLX.Rej", 2, {0, 0, -50 * ONE, 10 * ONE}, "inside"},
    {"F3DEX2 keeps what is past the far plane", "F3DEX2.Rej", 2, {0, 0, 19 * ONE, 10 * ONE}, "inside"},
    {"F3DEX2 has a near side", "F3DLX2.Rej", 2, {0, 0, -20 * ONE, 10 * ONE}, "outside"},
    {"w = 0 is outside", "F3DLX.Rej", 2, {0, 0, -ONE, 0}, "outside"},
    {"the minimum w is inside", "F3DLX.Rej", 2, {0, 0, 0, 1}, "inside"},
    {"a deviation sets the default to 1", "F3DEX2.Rej", 0, {15 * ONE, 0, 0, 10 * ONE}, "outside",
     "clip-ratio-one-default"},
    /* clang-format on */
};

static void ignore_open(void *user, const char *name, const struct goldpipe_place *location)
{
    (void)user;
    (void)name;
    (void)location;
}

static void ignore_close(void *user)
{
    (void)user;
}

static void record_result(void *user, const struct goldpipe_value *value)
{
    if (strcmp(value->name, "verdict") == 0)
        (void)snprintf(user, 16, "%s", value->text);
}

/* The forced matrix is all zeros but for its translation, which becomes the clip position. */
static enum goldpipe_status load_vertex(struct fixture *fixture, const struct box_case *c)
{
    const uint64_t gbi_1_list[] = {0x039E001000000100, 0x0398001000000110, 0x039A001000000120,
                                   0x039C001000000130, 0x0400040F00000000, 0xB800000000000000};
    const uint64_t gbi_2_list[] = {0xDC38000E00000100, 0x0100100200000000, 0xDF00000000000000};
    const bool is_gbi_1 = f3dex_find_microcode(c->microcode)->generation == F3DEX_1;
    const uint64_t ratio = (is_gbi_1 ? 0xBC00040400000000 : 0xDB04000400000000) | c->ratio;
    uint64_t matrix[8] = {0};

    for (int i = 0; i < 4; i++) {
        matrix[3] = matrix[3] << 16 | (uint32_t)c->clip[i] >> 16;
        matrix[7] = matrix[7] << 16 | ((uint32_t)c->clip[i] & 0xFFFF);
    }
    write_words(fixture, MATRIX_ADDRESS, matrix, COUNT_OF(matrix));
    write_words(fixture, LIST_ADDRESS, &ratio, c->ratio != 0);
    write_words(fixture, LIST_ADDRESS + 8, is_gbi_1 ? gbi_1_list : gbi_2_list,
                is_gbi_1 ? COUNT_OF(gbi_1_list) : COUNT_OF(gbi_2_list));
    return goldpipe_n64_run_task(fixture->n64, c->microcode, LIST_ADDRESS);
}

static void check_box(void **state)
{
    const struct box_case *c = *state;
    char result[16] = "";
    const struct goldpipe_trace trace = {GOLDPIPE_TRACE_VERTEX, .open = ignore_open,
                                         .value = record_result, .close = ignore_close,
                                         .user = result};
    struct goldpipe_options options = {.trace = &trace};
    struct fixture fixture;

    if (c->rule != NULL)
        goldpipe_rule_set_add(&options.deviations, goldpipe_rule_find(c->rule));
    open_fixture(&fixture, options);
    assert_int_equal(load_vertex(&fixture, c), GOLDPIPE_OK);
    assert_string_equal(result, c->expected);
    goldpipe_n64_destroy(fixture.n64);
}

static void the_readme_allows_only_ratios_2_to_6(void **state)
{
    (void)state;
    for (uint32_t ratio = 1; ratio <= 7; ratio++) {
        struct fixture fixture;
        open_fixture(&fixture, (struct goldpipe_options){GOLDPIPE_DOCUMENTED});
        assert_int_equal(load_vertex(&fixture, &(struct box_case){"", "F3DLX.Rej", ratio}),
                         ratio == 1 || ratio == 7 ? GOLDPIPE_BAD_INPUT : GOLDPIPE_OK);
        assert_int_equal(load_vertex(&fixture, &(struct box_case){"", "F3DEX2.Rej", ratio}),
                         GOLDPIPE_OK);
        goldpipe_n64_destroy(fixture.n64);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_readme_allows_only_ratios_2_to_6)};
    return RUN_TABLE(box_cases, check_box) + cmocka_run_group_tests(tests, NULL, NULL);
}
