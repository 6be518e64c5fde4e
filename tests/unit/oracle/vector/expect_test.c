/* Passing expectations, and the messages of failing ones. */
#include "oracle/vector/fixture.h"

/* Lines 3 to 6: a red square over the left half. */
#define SQUARE                                                                                     \
    GX "Mtx44 p; MTXOrtho(p, 0, 8, 0, 16, 0, 1); GXSetProjection(p, GX_ORTHOGRAPHIC);"             \
       "GXSetNumChans(1); GXSetNumTexGens(0); GXSetTevOrder(0, 255, 255, GX_COLOR0A0);\n"          \
       "GXSetTevOp(0, GX_PASSCLR); GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);\n"                         \
       "void v(f32 x, f32 y) { GXPosition3f32(x, y, -0.5f); GXColor1u32(#ff0000); }\n"             \
       "GXBegin(GX_QUADS, 0, 4); v(0, 0) v(8, 0) v(8, 8) v(0, 8) GXEnd();\n"

#define MISUSE GX "GXTlutRegion r; GXInitTlutRegion(&r, 0x80001, GX_TLUT_16)\n"
#define INFINITE_LIST N64 "Gfx again[] = { gsSPBranchList(again) }\ngsSPBranchList(again)\n"

static const struct test_case {
    const char *name, *text;
    uint32_t failure_count;
    const char *expected_message; /* "" for no diagnostic */
    bool is_strict;
    enum goldpipe_status status;
} test_cases[] = {
    {"GX clears to black and maximum depth",
     GX "expect rect 0 0 16 8 = #000000\nexpect depth 15 7 = 0xffffff", 0, ""},
    {"the N64 clears to black and maximum depth",
     N64 "expect rect 0 0 16 8 = #000000\nexpect depth 15 7 = 0x3ffff", 0, ""},
    {"pixels", SQUARE "expect rect 0 0 8 8 = #ff0000\nexpect pixel WIDTH - 1, (0) = (0, 0, 0)", 0,
     ""},
    {"a wrong pixel", SQUARE "expect pixel 1 2 = #fe0000", 1,
     "vector:7:1: error: pixel 1 2 is #ff0000, not #fe0000\n"},
    {"a tolerance", SQUARE "expect pixel 1 2 = #fe0000 within 1", 0, ""},
    {"explicit alpha is compared", SQUARE "expect pixel 1 2 = #ff000000", 1, "not #ff000000"},
    {"a wrong rectangle", SQUARE "expect rect 6 0 4 2 = #ff0000", 1,
     "4 of 8 pixels differ: pixel 8 0 is #000000"},
    {"vertices in a loop",
     SQUARE "for (int i = 0; i < 4; i++) { int k = 0; expect vertex i color k = #ff0000 }\n"
            "expect vertex 2 position = (8, 8.00001, -0.5)\nexpect triangle 1 verdict = drawn",
     0, ""},
    {"a wrong vertex", SQUARE "expect vertex 1 position = (8, 0.001)", 1,
     "vertex 1 position is (8, 0, -0.5), not (8, 0.001)"},
    {"a wrong verdict", SQUARE "expect triangle 0 verdict = culled", 1, "is drawn, not culled"},
    {"a misspelled value", SQUARE "expect vertex 1 positon = 0", 1, "did you mean 'position'?"},
    {"a nonexistent vertex", SQUARE "expect vertex 4 position = 0", 1, "there is no vertex 4"},
    {"the bounding box at the position of the statement",
     SQUARE "expect bounds = (0, 0, 7, 7)\nGXClearBoundingBox()\nexpect bounds = (0, 0, 7, 7)", 1,
     "vector:9:1: error: the bounding box is (1023, 1023, 0, 0), not (0, 0, 7, 7)\n"},
    {"registers at the position of the statement",
     GX "bp(0x40, 1)\nexpect register bp 0x40 = 1\nbp(0x40, 2) xf(0, bits_of(1.5)) cp(0xb0, 7)\n"
        "expect register bp 0x40 = 2\nexpect register xf 0 = 1.5\nexpect register cp 0xb0 = 8",
     1, "vector:8:1: error: register cp 0xb0 is 0x7, not 0x8\n"},
    {"an object at the position of the statement",
     GX "GXLightObj l; expect object l[3] = 0\nGXInitLightColor(&l, #01020304)\n"
        "expect object l = (0, 0, 0, 5)",
     1, "vector:5:1: error: object l is (0x0, 0x0, 0x0, 0x1020304), not (0x0, 0x0, 0x0, 0x5)\n"},
    {"another profile's line is ignored", GX "expect pixel 0 0 = #ffffff under documented", 0, ""},
    {"another microcode's line is ignored",
     N64 "expect pixel 0 0 = #ffffff under F3DEX2\nexpect pixel 1 0 = #ffffff under hardware F3DEX",
     1, "vector:5:1:"},
    {"an assertion has its line", MISUSE, 0, "vector:3:17: assertion: GXInitTlutRegion"},
    {"an assertion is an error when strict", MISUSE, 0, "vector:3:17: error:", true,
     GOLDPIPE_BAD_INPUT},
    {"an expected assertion is not an error",
     MISUSE "expect diagnostic \"GXInitTlutRegion\"\nexpect no diagnostic", 0, "", true},
    {"an unmatched assertion is still an error", MISUSE "expect diagnostic \"else\"", 0,
     "vector:3:17: error:", true, GOLDPIPE_BAD_INPUT},
    {"suppressed diagnostics do not count toward the repeat limit",
     GX
     "for (int i = 0; i < 50; i++) GXSetCullMode(8)\nGXSetCullMode(9)\nexpect diagnostic \"is 8\"",
     0, "vector:4:1: error:", true, GOLDPIPE_BAD_INPUT},
    {"a missing diagnostic", GX "expect diagnostic \"x\"", 1, "no diagnostic that contains \"x\""},
    {"an unexpected diagnostic", MISUSE "expect no diagnostic", 1, "but line 3 has one"},
    {"the pipeline's error has its line", INFINITE_LIST, 0, "vector:4:17", false, GOLDPIPE_HANG},
    {"an expected error", INFINITE_LIST "expect error \"\"", 0, ""},
    {"a missing error", GX "expect error \"x\"", 1, "no error that contains"},
};

static enum goldpipe_status discard_frame(void *user, struct goldpipe_frame *frame)
{
    (void)user;
    (void)frame;
    return GOLDPIPE_OK;
}

static void check_case(void **state)
{
    const struct test_case *test_case = *state;
    struct vector *vector = parse_valid_text(test_case->text);
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    uint32_t failure_count;
    env.logger.strict = test_case->is_strict;
    const enum goldpipe_status status =
        vector_check(vector, &env, GOLDPIPE_HARDWARE, NULL,
                     &(struct playback){.take = discard_frame}, &failure_count);
    if (*test_case->expected_message == '\0')
        assert_string_equal(diagnostics.text, "");
    assert_contains(diagnostics.text, test_case->expected_message);
    assert_int_equal(status, test_case->status);
    assert_int_equal(failure_count, test_case->failure_count);
    vector_close(vector);
}

static void a_microcode_of_the_other_generation_plays(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text("system n64\nsize 8 8\nmicrocode F3DEX\n"
                                             "expect pixel 0 0 = F3DEX_GBI_2 ? #000000 : #ffffff");
    struct diagnostic_log diagnostics;
    struct env env = create_test_env(&diagnostics);
    uint32_t failure_count;
    assert_int_equal(vector_check(vector, &env, GOLDPIPE_HARDWARE, "F3DEX2",
                                  &(struct playback){.take = discard_frame}, &failure_count),
                     GOLDPIPE_OK);
    assert_int_equal(failure_count, 0);
    vector_close(vector);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_microcode_of_the_other_generation_plays)};
    return RUN_TABLE(test_cases, check_case) + cmocka_run_group_tests(tests, NULL, NULL);
}
