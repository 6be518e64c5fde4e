/* Evaluation. Each case ends in a call whose first argument is compared with `word`. */
#include <stdlib.h>

#include "oracle/vector/fixture.h"

#define INTEGER(text) GX "GXCmd1u32(" text ")"
#define FLOAT(text) GX "GXParam1f32(" text ")"

static const struct test_case {
    const char *name, *text;
    uint32_t word;
} values[] = {
    {"precedence", INTEGER("1 + 2 * 3 << 1 | 1"), 15},
    {"bases and suffixes", INTEGER("0x10u + 010 + 0b10 + 1UL + 'a'"), 124},
    {"division truncates toward zero", INTEGER("-7 / 2 * 10 + -7 % 2"), (uint32_t)-31},
    {"a signed shift keeps the sign", INTEGER("-8 >> 1"), (uint32_t)-4},
    {"an unsigned shift does not", INTEGER("~0u >> 28"), 15},
    {"integers wrap", INTEGER("0x7fffffff + 1 < 0"), 1},
    {"INT32_MIN divided by -1 wraps", INTEGER("(-2147483647 - 1) / -1"), 0x80000000},
    {"casts truncate", INTEGER("(u8)300 + (s8)200 + (int)-2.9f"), (uint32_t)(44 - 56 - 2)},
    {"logical operators short-circuit", INTEGER("(0 && 1 / 0) + (1 || 1 / 0) + !5"), 1},
    {"the conditional operator", INTEGER("2 > 1.5 ? 7 : 8"), 7},
    {"SDK and libogc constants", INTEGER("GX_TEXMTX1 + GX_DTTIDENTITY"), 33 + 125},
    {"a color is RGBA", INTEGER("#102030"), 0x102030ff},
    {"a color's field", INTEGER("(GXColor){1, 2, 3, 4}.b + #00000010.a"), 19},
    {"sizeof", INTEGER("sizeof(Mtx) + sizeof(struct { u8 a; u32 b; u8 c; })"), 60},
    {"WIDTH and HEIGHT", INTEGER("WIDTH * HEIGHT"), 128},

    {"0.1 rounds to nearest", FLOAT("0.1f"), 0x3dcccccd},
    {"just above a tie rounds up", FLOAT("1.00000005960464477539062500001"), 0x3f800001},
    {"a tie rounds to even", FLOAT("1.000000059604644775390625"), 0x3f800000},
    {"forms of a float", FLOAT(".5 + 1. + 25e-2F + 1E+1 + 1f"), 0x414c0000},
    {"a hex float", FLOAT("0x1.8p1f"), 0x40400000},
    {"the smallest denormal", FLOAT("1.4e-45"), 1},
    {"minus zero", FLOAT("-0.0f"), 0x80000000},
    {"an integer becomes a float", FLOAT("3 / 2"), 0x3f800000},
    {"bits pass unchanged", FLOAT("float_bits(0x7fa00001)"), 0x7fa00001},
    {"math functions", FLOAT("sinf(M_PI_2) + cos(0) + tanf(0) + sqrtf(9) + fabs(-3)"), 0x41000000},
    {"bits of a float", INTEGER("bits_of(2)"), 0x40000000},

    {"a macro with parameters",
     GX "#define SUM(a, b) ((a) + \\\n (b))\nGXCmd1u32(SUM(SUM(1, 2), 4))", 7},
    {"a self-referential macro", GX "int x = 2;\n#define x (x + 1)\nGXCmd1u32(x)", 3},
    {"a variadic macro",
     GX "#define LOG(...)\n#define LAST(n, ...) ((int[]){__VA_ARGS__})[n]\nLOG() LOG(1, 2) "
        "GXCmd1u32(LAST(2, 4, 5, 6))",
     6},
    {"an empty macro may start a line", GX "#define EMPTY\nEMPTY GXCmd1u32(3)", 3},
    {"#undef", GX "#define A 1\n#undef A\nint A = 5; GXCmd1u32(A)", 5},
    {"a system header is ignored", GX "#include <gccore.h>\n#pragma once\nGXCmd1u32(1)", 1},
    {"cache and alignment code is ignored",
     GX "guVector a[] ATTRIBUTE_ALIGN(32) = {1}; DCFlushRange(a, 32); GXCmd1u32(a->x)", 1},
    {"enumerators auto-increment", GX "enum { A, B = 5, C, }; GXCmd1u32(A + C)", 6},
    {"loops",
     GX "int n = 0\nfor (int i = 0, j = 9; i < j; i++, j--) { if (i == 1) continue; n += i }\n"
        "while (1) { if (++n > 20) break; }\nGXCmd1u32(n)",
     21},
    {"do runs once before its test", GX "int n = 5; do n++; while (n < 3); GXCmd1u32(n)", 6},
    {"continue in do goes to the test",
     GX "int n = 0; do { n++; continue; } while (n < 3); GXCmd1u32(n)", 3},
    {"a macro in do",
     GX "#define SEND(x) do { GXCmd1u32(x); } while (0)\nif (0) SEND(1); else SEND(2);", 2},
    {"switch falls through, breaks and continues",
     GX "int n = 0; for (int i = 0; i < 4; i++) { switch (i) {\n"
        "default: n += 1000; break; case GX_TRUE: n += 1; case 2: n += 10; break; case 3: "
        "continue; }\n"
        "n += 100; } GXCmd1u32(n)",
     1321},
    {"switch without a matching label",
     GX "int f(int i) { switch (i) { case 1: return 2; } return 3; } GXCmd1u32(10 * f(1) + f(5))",
     23},
    {"#if, #elif and #else",
     GX "#define N 2\nGXCmd1u32(\n#if N == 1 || UNKNOWN\n1\n#elif defined(N) && !defined M && "
        "GX_TRUE\n2\n"
        "#elif 1 / 0\n3\n#else\n4\n#endif // N\n)",
     2},
    {"#if 0 skips arbitrary text",
     GX "#if 0\ndon't \"/*\" \xe2\x88\x92 \"open\n#if 1\n#error no\n#else\n#endif\n/*\n#endif */\n"
        "#ff0000\n#else\nGXCmd1u32(7)\n#endif",
     7},
    {"an include guard",
     GX "#ifndef A\n#define A 3\n#endif\n#ifndef A\n#define A 4\n#endif A\nGXCmd1u32(A)", 3},
    {"recursion",
     GX "int f(int n) { if (n < 2) return 1; else return n * f(n - 1); } GXCmd1u32(f(6))", 720},
    {"a function does not see its caller's locals",
     GX "int a = 1; int f(void) { return a; } int g(int a) { return f(); } GXCmd1u32(g(2))", 1},
    {"a static keeps its value", GX "int f() { static int n; return ++n; } f() f() GXCmd1u32(f())",
     3},
    {"pointers", GX "u16 a[] = {1, 2, 3}; u16 *p = &a[1]; *p++ = 7; GXCmd1u32(a[1] + *p + (p - a))",
     12},
    {"data is big-endian", GX "u32 a = 0x01020304; GXCmd1u32(((u8 *)&a)[1])", 2},
    {"a string fills an array",
     GX "char a[] = \"AB\", b[8] = \"C\"; GXCmd1u32(sizeof a + a[1] + b[7])", 3 + 'B'},
    {"an array of pointers",
     GX "u8 a[] = {1}, b[] = {2}; u8 *both[] = {a, b}; GXCmd1u32(both[1][0])", 2},
    {"a matrix is passed by reference",
     GX "void f(Mtx m) { m[1][3] = 5; } Mtx m; MTXIdentity(m); f(m); GXCmd1u32(m[1][3] + m[2][2])",
     6},
    {"brace elision", GX "s16 a[][3] = {1, 2, 3, 4}; GXCmd1u32(sizeof a + a[1][0] + a[1][2])", 16},
    {"memset and memcpy",
     GX "u8 a[4]; u32 b; memset(a + 1, 0x107, 2); memcpy(&b, a, sizeof b); GXCmd1u32(b)", 0x70700},
    {"designators", GX "Vec v[] = {[2] = {.y = 3}}; GXCmd1u32(sizeof v + v[2].y)", 39},
    {"structs are copied",
     GX "typedef struct { int a; } S; S f(S s) { s.a++; return s; } S s = {4}; S t = f(s);"
        "GXCmd1u32(10 * s.a + t.a)",
     45},
    {"a directive's name may be a variable's",
     GX "u32 size = 1, tags;\nsize = 2\ntags = 3\n"
        "GXCmd1u32(size * tags)",
     6},
    {"BOM, CRLF, CR, tabs and no-break spaces",
     "\xef\xbb\xbf// caf\xc3\xa9\r\nsystem\tgx\r\n\r\nsize 16, 8;\rGXCmd1u32\r\n(\xc2\xa0/* */ "
     "9,\r\n),",
     9},
};

static void check_value(void **state)
{
    const struct test_case *test_case = *state;
    struct vector *vector = parse_valid_text(test_case->text);
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, test_case->word);
    vector_close(vector);
}

static void a_vector_without_calls_warns(void **state)
{
    (void)state;
    struct diagnostic_log diagnostics;
    struct vector *vector;
    assert_int_equal(
        parse_text(GX "int main(void) { GXDrawCube(); return 0; }", &diagnostics, &vector),
        GOLDPIPE_OK);
    assert_non_null(strstr(diagnostics.text, "draws nothing"));
    vector_close(vector);
}

static void constants_follow_the_generation(void **state)
{
    (void)state;
    struct vector *vector =
        parse_valid_text(N64 "gSPSetGeometryMode(anything++, G_CULL_BACK + F3DEX_GBI_2)");
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 0x2000);
    assert_int_equal(get_last_step(vector, 1)->arguments[0].word, 0x401);
    vector_close(vector);
}

static void hilite_macro_sets_the_tile_size(void **state)
{
    (void)state;
    struct vector *vector =
        parse_valid_text(N64 "Hilite h = {{1, 2, -4, 100}}; gDPSetHilite2Tile(p++, 3, &h, 32, 16)");
    const uint32_t expected[] = {3, 4092, 100, 120, 160};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(get_last_step(vector, 0)->arguments[i].word, expected[i]);
    vector_close(vector);
}

static void fast3d_defines_neither_encoding_macro(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text(
        "system n64\nsize 16 8\nmicrocode Fast3D F3DEX\n"
        "#if F3DEX_GBI || F3DEX_GBI_2 || defined G_TRI2\n"
        "gsSPSetGeometryMode(G_TRI2)\n#else\ngsSPSetGeometryMode(F3DEX_GBI_2 + 1)\n#endif\n");
    assert_int_equal(get_last_step(vector, 2)->arguments[0].word, 1);
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 0xB1);
    vector_close(vector);
}

static void unused_library_names_can_be_redeclared(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text(N64 "enum { G_TRI1 = 5 };\n"
                                                 "int guAlign(int a) { return a + 2; }\n"
                                                 "gsSPSetGeometryMode(guAlign(G_TRI1))");
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 7);
    vector_close(vector);
}

static void unused_library_types_can_be_redeclared(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text(
        N64
        "typedef struct { u8 bytes[3]; } PosLight_t;\ntypedef union { PosLight_t p; } PosLight;\n"
        "int PositionalLight = 4;\ntypedef u8 MtxF;\nf32 m[4][4]; guMtxIdentF(m);\n"
        "gsSPSetGeometryMode(sizeof(PosLight) + PositionalLight + sizeof(MtxF))");
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 3 + 4 + 1);
    vector_close(vector);
}

static void ifdef_follows_the_generation(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text("system n64\nsize 16 8\nmicrocode F3DEX2\n"
                                             "#ifdef F3DEX_GBI_2\ngsSPSetGeometryMode(2)\n#endif\n"
                                             "#if F3DEX_GBI\ngsSPSetGeometryMode(1)\n#endif\n");
    assert_int_equal(get_last_step(vector, 1)->arguments[0].word, 2);
    vector_close(vector);
    vector = parse_valid_text(
        N64
        "#if G_CULL_BACK == 0x2000\ngsSPSetGeometryMode(1)\n#else\ngsSPSetGeometryMode(2)\n#endif");
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 1);
    assert_int_equal(get_last_step(vector, 1)->arguments[0].word, 2);
    vector_close(vector);
}

static void a_call_copies_its_matrix_argument(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text(
        GX "f32 m[2][4] = {{2}}; GXLoadTexMtxImm(m, GX_TEXMTX0, GX_MTX2x4); m[0][0] = 3");
    const struct argument *matrix = &get_last_step(vector, 0)->arguments[0];
    assert_int_equal(matrix->word, 12);
    assert_int_equal(matrix->words[0], 0x40000000);
    vector_close(vector);
}

static void directives_set_vector_info(void **state)
{
    (void)state;
    struct vector *vector =
        parse_valid_text("// One\n//  two.\n\n// Not this.\nversion 1\nsystem n64\n"
                         "size 16 8\nmicrocode f3dlx.rej, F3DEX2.NoN\n"
                         "profile documented\ntags z-b a z-b\ndisputed \"why\"\n"
                         "task\nexpect no diagnostic under hardware\n");
    const struct vector_info *info = vector_get_info(vector);
    assert_string_equal(info->description, "One two.");
    assert_string_equal(info->disputed, "why");
    assert_int_equal(info->profile, GOLDPIPE_DOCUMENTED);
    assert_int_equal(info->microcode_count, 2);
    assert_string_equal(info->microcodes[0], "F3DLX.Rej");
    assert_int_equal(info->tag_count, 3);
    assert_string_equal(info->tags[0], "a");
    assert_string_equal(info->tags[1], "several-tasks");
    assert_string_equal(info->tags[2], "z-b");
    assert_true(info->expects_by_profile);
    vector_close(vector);
}

static void a_block_comment_sets_the_description(void **state)
{
    (void)state;
    struct vector *vector = parse_valid_text("/* Two * three\n * is six.\n */\n" GX);
    assert_string_equal(vector_get_info(vector)->description, "Two * three is six.");
    vector_close(vector);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vector_without_calls_warns),
        cmocka_unit_test(hilite_macro_sets_the_tile_size),
        cmocka_unit_test(constants_follow_the_generation),
        cmocka_unit_test(ifdef_follows_the_generation),
        cmocka_unit_test(unused_library_names_can_be_redeclared),
        cmocka_unit_test(unused_library_types_can_be_redeclared),
        cmocka_unit_test(fast3d_defines_neither_encoding_macro),
        cmocka_unit_test(a_call_copies_its_matrix_argument),
        cmocka_unit_test(directives_set_vector_info),
        cmocka_unit_test(a_block_comment_sets_the_description),
    };
    return RUN_TABLE(values, check_value) + cmocka_run_group_tests(tests, NULL, NULL);
}
