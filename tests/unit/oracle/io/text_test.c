#include "unit.h"

#include "oracle/io/json.h"
#include "oracle/io/text.h"

#define REPLACEMENT "\xef\xbf\xbd"

static const struct escape_case {
    const char *name;
    void (*add)(struct buffer *out, const char *text);
    const char *text, *expected;
} escapes[] = {
    {"markup characters", text_add_markup, "<a b=\"c\">&'", "&#60;a b=&#34;c&#34;&#62;&#38;&#39;"},
    {"markup keeps line ends", text_add_markup, "a\r\n\tb", "a&#13;&#10;&#9;b"},
    {"XML forbids controls", text_add_markup, "a\x01\x1b", "a" REPLACEMENT REPLACEMENT},
    {"XML forbids U+FFFF", text_add_markup, "\xef\xbf\xbf", REPLACEMENT},
    {"valid UTF-8 is preserved", text_add_markup, "\xc3\xa9\xe2\x82\xac\xf0\x9f\x8e\xae",
     "\xc3\xa9\xe2\x82\xac\xf0\x9f\x8e\xae"},
    {"Latin-1", text_add_markup, "caf\xe9!", "caf" REPLACEMENT "!"},
    {"an overlong <", text_add_markup, "\xc0\xbc", REPLACEMENT REPLACEMENT},
    {"a surrogate", text_add_markup, "\xed\xa0\x80", REPLACEMENT REPLACEMENT REPLACEMENT},
    {"past U+10FFFF", text_add_markup, "\xf4\x90\x80\x80",
     REPLACEMENT REPLACEMENT REPLACEMENT REPLACEMENT},
    {"a truncated sequence", text_add_markup, "\xe2\x82", REPLACEMENT REPLACEMENT},
    {"JSON quotes", text_add_json, "a\"b\\c\n\x01", "\"a\\\"b\\\\c\\n\\u0001\""},
    {"JSON cannot end a script", text_add_json, "</script>", "\"\\u003c/script>\""},
    {"a plain shell word", text_add_shell_word, "a/b-1.vec", "a/b-1.vec"},
    {"an empty shell word", text_add_shell_word, "", "''"},
    {"a quoted shell word", text_add_shell_word, "it's $x", "'it'\\''s $x'"},
    {"terminal escapes", text_add_printable, "\x1b[2J\xc2\x9b\n",
     REPLACEMENT "[2J" REPLACEMENT REPLACEMENT},
    {"newlines and tabs are preserved", text_add_printable_lines, "a\n\tb\r", "a\n\tb" REPLACEMENT},
};

static void check_escape(void **state)
{
    const struct escape_case *test_case = *state;
    struct buffer out = {0};
    test_case->add(&out, test_case->text);
    assert_string_equal(out.data, test_case->expected);
    buffer_free(&out);
}

static const struct glob_case {
    const char *name, *pattern, *text;
    bool matches;
} globs[] = {
    {"a literal", "abc", "abc", true},
    {"a prefix is not enough", "ab", "abc", false},
    {"a star matches slashes", "gx/*d", "gx/a/b/cd", true},
    {"a star may be empty", "a**", "a", true},
    {"a star backtracks", "*ab", "aabab", true},
    {"? needs a character", "a?", "a", false},
    {"a range", "r[2-6]", "r4", true},
    {"outside a range", "r[2-6]", "r7", false},
    {"a negated set", "[!ab]", "c", true},
    {"a lone bracket", "a[", "a[", true},
    {"many stars take polynomial time", "*a*a*a*a*a*a*a*a*a*a*a*a*b",
     "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", false},
};

static void check_glob(void **state)
{
    const struct glob_case *test_case = *state;
    assert_int_equal(text_matches_glob(test_case->pattern, test_case->text), test_case->matches);
}

static const struct spelling_case {
    const char *word, *hint;
} spellings[] = {
    {"GXBgein", "; did you mean 'GXBegin'?"},
    {"gxend", "; did you mean 'GXEnd'?"},
    {"GX_TEXMAP", "; did you mean 'GX_TEXMAP0'?"},
    {"teapot", ""},
    {"q", ""},
};

static void check_spelling(void **state)
{
    static const char *const names[] = {"GXBegin", "GXEnd", "GX_TEXMAP0", "GX_TEXMAP1", "x"};
    const struct spelling_case *test_case = *state;
    struct suggestion suggestion = suggestion_create(test_case->word, strlen(test_case->word));
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestion_add_candidate(&suggestion, names[i]);
    assert_string_equal(suggestion_format_hint(&suggestion), test_case->hint);
}

/* The examples of RFC 4648. */
static void base64_pads(void **state)
{
    static const char *const expected[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                           "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    (void)state;
    for (size_t size = 0; size < COUNT_OF(expected); size++) {
        struct buffer out = {0};
        text_add_base64(&out, "foobar", size);
        assert_string_equal(out.data, expected[size]);
        buffer_free(&out);
    }
}

static void json_nests(void **state)
{
    struct buffer out = {0};
    struct json json = {.out = &out};
    (void)state;
    json_open_object(&json, NULL);
    json_put_int(&json, "low", INT64_MIN);
    json_open_array(&json, "empty");
    json_close(&json);
    json_open_array(&json, "items");
    json_open_inline_array(&json, NULL);
    json_put_bool(&json, NULL, true);
    json_open_object(&json, NULL);
    json_put_raw(&json, "x", "0.5");
    json_close(&json);
    json_close(&json);
    json_put_string(&json, NULL, NULL);
    json_close(&json);
    json_close(&json);
    assert_string_equal(out.data, "{\n  \"low\": -9223372036854775808,\n  \"empty\": [],\n"
                                  "  \"items\": [\n    [true, {\"x\": 0.5}],\n    null\n  ]\n}\n");
    buffer_free(&out);
}

static void strings_sort_by_bytes(void **state)
{
    struct strings list = {0};
    (void)state;
    strings_add(&list, "b");
    strings_add_owned(&list, text_format("%c%d", 'a', 1));
    strings_add(&list, "Z");
    strings_sort(&list);
    assert_string_equal(strings_get(&list, 0), "Z");
    assert_int_equal(strings_find_lower_bound(&list, "a"), 1);
    assert_int_equal(strings_find_lower_bound(&list, "c"), 3);
    assert_true(strings_contain(&list, "a1"));
    strings_add_owned(&list, NULL);
    assert_true(list.items.failed);
    strings_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_pads),
        cmocka_unit_test(json_nests),
        cmocka_unit_test(strings_sort_by_bytes),
    };
    return RUN_TABLE(escapes, check_escape) + RUN_TABLE(globs, check_glob) +
           RUN_TABLE(spellings, check_spelling) + cmocka_run_group_tests(tests, NULL, NULL);
}
