/* Each compile error reports its source location and its cause. */
#include "oracle/vector/compiler/limits.h"
#include "oracle/vector/fixture.h"

static const struct test_case {
    const char *name, *text, *expected_location, *expected_message;
    enum goldpipe_status status; /* if not GOLDPIPE_BAD_INPUT */
} error_cases[] = {
    {"an empty file", "", ":1:1:", "'system gx'"},
    {"a newer version", "version 2\nnew things", ":1:1:", "get a newer goldpipe"},
    {"a misspelled directive", "sytem gx", ":1:1:", "did you mean 'system'?"},
    {"a misspelled system", "system n46", ":1:8:", "did you mean 'n64'?"},
    {"no size", "system gx\nGXEnd()", ":2:1:", "'size 128 64'"},
    {"a size with an x", "system gx\nsize 16x8", ":2:6:", "a space between them"},
    {"too large a size", "system gx\nsize 641 8", ":2:1:", "640 x 528"},
    {"a misspelled microcode", "system n64\nmicrocode F3DLX.Rje", ":2:11:", "'F3DLX.Rej'?"},
    {"a late directive", N64 "gsDPPipeSync()\nframebuffer 32", ":5:1:", "before the first"},
    {"UTF-16", "\xff\xfes", ":1:1:", "UTF-16"},
    {"a typographic minus", GX "GXCmd1u8(/* \xc3\xa9 */ \xe2\x88\x92 1)", ":3:18:", "non-ASCII"},
    {"an unterminated comment", GX "\n  /* ", ":4:3:", "unterminated comment"},
    {"a shell comment", GX "# note", ":3:1:", "write a comment with //"},
    {"an unterminated #if", GX "#if 1\n#if 0\n#endif\n", ":3:2:", "no matching #endif"},
    {"an unterminated #if 0", GX "#if 0\nGXEnd()", ":3:2:", "no matching #endif"},
    {"an unmatched #endif", GX "#endif", ":3:2:", "no matching #if"},
    {"a second #else", GX "#if 0\n#else\n#else\n#endif", ":5:2:", "after an #else"},
    {"an empty #if", GX "#if\n#endif", ":3:2:", "but the line ends"},
    {"the size in #if", GX "#if WIDTH > 8\n#endif", ":3:5:", "use if"},
    {"#error", GX "#ifndef A\n#error no A\n#endif", ":4:1:", "#error no A"},
    {"an unmatched case", GX "case 1: GXEnd()", ":3:1:", "braces of a switch"},
    {"continue in a switch", GX "switch (1) { case 1: continue; }", ":3:22:", "outside a loop"},
    {"GXInit", GX "GXInit(NULL, 0)", ":3:1:", "already run"},
    {"##", GX "#define A(x) x##1\nint n = A(2)", ":4:9:", "with ##"},
    {"a misspelled combine mode", N64 "gsDPSetCombineMode(G_CC_SHAD, G_CC_SHADE)",
     ":4:20:", "did you mean 'G_CC_SHADE'?"},
    {"a negative root", GX "f32 a = sqrtf(-1)", ":3:9:", "not finite"},
    {"memset past the end", GX "u8 a[4]; memset(a, 0, 5)", ":3:17:", "out-of-bounds access to 'a'"},
    {"a list without an end", N64 "Gfx a[] = {gsDPPipeSync()};\ngsSPDisplayList(a)",
     ":4:12:", "no gsSPEndDisplayList()"},
    {"a redeclared type that is in use", N64 "Light a;\ntypedef u8 Light;",
     ":5:12:", "already declared"},
    {"an undefined extern", N64 "extern Vtx v[];\ngsSPVertex(v, 1, 0)", ":5:12:", "never defined"},
    {"a read of an extern", N64 "extern int n;\nint m = n;", ":5:9:", "definition to come first"},
    {"the size of an extern", N64 "extern Gfx a[];\nint m = sizeof a;",
     ":5:9:", "definition to come first"},
    {"a forward reference out of bounds", N64 "extern Vtx v[];\ngsSPVertex(&v[3], 1, 0)\nVtx v[2];",
     ":5:12:", "out of the bounds of 'v'"},
    {"a misspelled name in a list", N64 "Vtx cube[1];\nGfx a[] = {gsSPVertex(cbe, 1, 0)};",
     ":5:23:", "did you mean 'cube'?"},
    {"a second definition", N64 "extern int n;\nint n = 1;\nint n = 2;",
     ":6:5:", "already declared"},
    {"a decimal comma", GX "GXParam1f32(1,5)", ":3:1:", "takes 1 argument, not 2: (f32 value)"},
    {"a bad number", GX "GXCmd1u8(09)", ":3:10:", "a leading 0 means octal"},
    {"too large a float", GX "GXParam1f32(1e39)", ":3:13:", "too large for binary32"},
    {"a misspelled call", GX "GXSetZMod(1, 1, 1)", ":3:1:", "did you mean 'GXSetZMode'?"},
    {"a misspelled constant", GX "GXSetCullMode(GX_CULL_BAKC)", ":3:15:", "'GX_CULL_BACK'?"},
    {"a misspelled type", GX "GXTexOb a;", ":3:1:", "did you mean 'GXTexObj'?"},
    {"a misspelled field", GX "GXColorS10 c; c.rr = 1", ":3:16:", "unknown field 'rr'"},
    {"a misspelled macro", N64 "gSPVertx(g++, 0, 1, 0)", ":4:1:", "did you mean 'gSPVertex'?"},
    {"the other console", GX "gsDPPipeSync()", ":3:1:", "the other console"},
    {"a combiner input in the wrong slot",
     N64 "gsDPSetCombineLERP(0,0,0,NOISE,0,0,0,0,0,0,0,0,0,0,0,0)", ":4:26:", "cannot be NOISE"},
    {"a missing bracket", GX "GXCmd1u8(1\nGXEnd()", ":4:1:", "expected ',' or ')', not 'GXEnd'"},
    {"a missing brace", GX "void f() {\nGXEnd()", ":3:10:", "no matching '}'"},
    {"a missing &", GX "GXTexObj t; GXLoadTexObj(t, 0)", ":3:26:", "is an & missing?"},
    {"another object", GX "GXTlutObj t; GXLoadTexObj(&t, 0)", ":3:27:", "address of a GXTexObj"},
    {"too small a matrix", GX "Mtx m; GXSetProjection(m, 0)", ":3:24:", "must be a Mtx44"},
    {"integers for a matrix", GX "int m[12]; GXLoadPosMtxImm(m, 0)", ":3:28:", "another type"},
    {"an index past the end", GX "Mtx m; m[0][4] = 1", ":3:13:", "from 0 to 3, not 4"},
    {"a pointer past the end", GX "u8 a[2]; *(a + 2) = 1", ":3:19:", "out-of-bounds access to 'a'"},
    {"a null pointer", GX "u8 *p; *p = 1", ":3:11:", "does not point to a variable"},
    {"too many values", GX "u8 a[1] = {1, 2}", ":3:15:", "too many values"},
    {"a const", GX "const int a = 1; a++", ":3:19:", "'a' is const"},
    {"a second declaration", GX "int a; f32 a", ":3:12:", "already declared"},
    {"division by zero", GX "int a = 1 / 0", ":3:11:", "division by zero"},
    {"too long a shift", GX "int a = 1 << 32", ":3:11:", "from 0 to 31"},
    {"data changed after use", N64 "Vtx v[1]; gsSPVertex(v, 1, 0); v[0].v.ob[0] = 1",
     ":4:45:", "'v' cannot be modified"},
    {"a list without commands", N64 "Gfx a[4]; gsSPDisplayList(a)",
     ":4:27:", "contains no commands"},
    {"computing with a result", GX "u32 n = GXEndDisplayList(); n += 1",
     ":3:31:", "only during playback"},
    {"no return", GX "int f() {}\nf()", ":4:1:", "without returning"},
    {"an unmatched break", GX "break", ":3:1:", "outside a loop"},
    {"too few texels", GX "u8 a[] = texture(GX_TF_I8, 2, 2, {1, 2, 3})",
     ":3:34:", "4 texels, not 3"},
    {"too wide a texel", GX "u8 a[] = texture(GX_TF_C4, 2, 2, solid(16))", ":3:34:", "the 4 bits"},
    {"a misspelled pattern", GX "u8 a[] = texture(0, 2, 2, cheker(1, 2))", ":3:27:", "'checker'?"},
    {"a misspelled subject", GX "expect pixle 1 1 = #000000", ":3:8:", "'pixel'?"},
    {"a pixel outside", GX "expect pixel 16 0 = #000000", ":3:14:", "from 0 to 15"},
    {"a short color", GX "expect pixel 1 1 = #fff", ":3:20:", "6 or 8 hex digits"},
    {"a misspelled profile", GX "expect no diagnostic under hardwear", ":3:28:", "'hardware'?"},
    {"a file in the parent directory", GX "include \"../a.inc\"",
     ":3:9:", "outside the allowed directories"},
    {"an absolute file", GX "u8 a[] = file(\"/a.bin\")",
     ":3:15:", "outside the allowed directories"},
    {"a disallowed extension", GX "include \"notes.txt\"",
     ":3:9:", "must end in one of .inc .c .h"},

    {"unbounded recursion", GX "void f() { f() }\nf()", ":3:", "nested", GOLDPIPE_LIMIT},
    {"an infinite loop", GX "while (1) {}", ":3:", "infinite loop", GOLDPIPE_LIMIT},
    {"unbounded calls", GX "for (;;) GXEnd()", ":3:", "calls in a vector", GOLDPIPE_LIMIT},
    {"unbounded data", GX "for (;;) { u8 a[1 << 20]; }", ":3:", "MiB", GOLDPIPE_LIMIT},
    {"a huge array", GX "u32 a[1 << 30]", ":3:", "bytes in a variable", GOLDPIPE_LIMIT},
    {"exponential macro expansion",
     GX "#define D(x) x x x x x x x x x x\nD(D(D(D(D(D(D(D(D(;)))))))))",
     ":4:", "tokens in a macro", GOLDPIPE_LIMIT},
};

static void check_error(void **state)
{
    const struct test_case *test_case = *state;
    struct diagnostic_log diagnostics;
    struct vector *vector;
    const enum goldpipe_status status = parse_text(test_case->text, &diagnostics, &vector);
    assert_contains(diagnostics.text, test_case->expected_message);
    assert_contains(diagnostics.text, test_case->expected_location);
    assert_int_equal(status,
                     test_case->status != GOLDPIPE_OK ? test_case->status : GOLDPIPE_BAD_INPUT);
    assert_null(vector);
}

static void a_constant_of_another_family_warns(void **state)
{
    (void)state;
    struct diagnostic_log diagnostics;
    struct vector *vector;
    assert_int_equal(parse_text(GX "GXSetCullMode(GX_CLAMP)\nGXSetCullMode((GXCullMode)GX_CLAMP)",
                                &diagnostics, &vector),
                     GOLDPIPE_OK);
    assert_contains(diagnostics.text, ":3:15: warning: 'mode' of GXSetCullMode takes a GXCullMode");
    assert_null(strstr(diagnostics.text, ":4:"));
    vector_close(vector);
}

static void excessive_nesting_is_rejected(void **state)
{
    (void)state;
    static char text[20000] = GX "int a = ";
    struct diagnostic_log diagnostics;
    struct vector *vector;
    memset(text + strlen(text), '(', 10 * VECTOR_NESTING_LIMIT);
    assert_int_equal(parse_text(text, &diagnostics, &vector), GOLDPIPE_LIMIT);
}

/* Parses the parameter list of every call in both tables. */
static void every_signature_parses(void **state)
{
    (void)state;
    for (int is_n64 = 0; is_n64 < 2; is_n64++) {
        const struct call_table *table = is_n64 ? &gbi_calls : &sdk_calls;
        for (const struct call_group *const *group = table->groups; *group != NULL; group++) {
            for (const struct call *call = (*group)->calls; call && call->name; call++) {
                char text[256];
                struct diagnostic_log diagnostics;
                struct vector *vector;
                (void)snprintf(text, sizeof text,
                               "%s%s(0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0)",
                               is_n64 ? N64 : GX, call->name);
                (void)parse_text(text, &diagnostics, &vector);
                assert_contains(diagnostics.text, ", not 25: (");
            }
        }
    }
}

/* A mutated vector either compiles or reports an error with a source location. */
static void mutated_text_compiles_or_reports_an_error(void **state)
{
    (void)state;
    static const char *const valid_texts[] = {
        GX "#define M(a, b) a + b\ntypedef struct { u8 a[2]; f32 *p; } S; S s[] = {{{1}, NULL}};\n"
           "GXColor f(int x, int y) { return x > y ? #ff0000 : (GXColor){1, 2, M(3, y), 4}; }\n"
           "u8 t[] = {texture(GX_TF_CMPR, 8, 8, f), palette(0, 2, {1, 2})}; GXTexObj o[2];\n"
           "GXInitTexObj(&o[1], t + 32, 8, 8, 14, 0, 0, 0); Mtx m; MTXTrans(m, 1.5f, s->a[0], 3)\n"
           "expect object o[1][0] = (1, 2) within 1 under hardware\nexpect vertex 0 color 0 = 1\n",
        N64
        "Vtx v[3] = {[1] = {.n = {{1, 2, 3}}}}; Lights1 l = gdSPDefLights1(1,2,3,4,5,6,7,8,9);\n"
        "Gfx a[] = { for (int i = 0; i < 2; i++) gSPVertex(g++, &v[i], 1, i), gsSPBranchList(a) }\n"
        "task\ngsSPSetLights1(l) gsDPSetCombineMode(G_CC_SHADE, G_CC_SHADE) gsSPDisplayList(a + "
        "1)\n",
    };
    uint64_t seed = 1;
    for (int iteration = 0; iteration < 4000; iteration++) {
        char text[1024];
        const char *source = valid_texts[iteration % 2];
        const size_t length = strlen(source);
        memcpy(text, source, length + 1);
        for (int change = iteration < 2 ? 2 : 0; change < 2; change++) {
            const size_t size = 1 + test_random(&seed) % 4;
            const size_t to = 22 + test_random(&seed) % (length - size - 22);
            memcpy(text + to, source + test_random(&seed) % (length - size), size);
        }
        struct diagnostic_log diagnostics;
        struct vector *vector;
        if (parse_text(text, &diagnostics, &vector) != GOLDPIPE_OK)
            assert_contains(diagnostics.text,
                            iteration < 2 ? "(the unmodified text must compile)" : ": error: ");
        vector_close(vector);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_constant_of_another_family_warns),
        cmocka_unit_test(excessive_nesting_is_rejected),
        cmocka_unit_test(every_signature_parses),
        cmocka_unit_test(mutated_text_compiles_or_reports_an_error),
    };
    return RUN_TABLE(error_cases, check_error) + cmocka_run_group_tests(tests, NULL, NULL);
}
