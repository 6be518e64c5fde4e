/* A program that links the library may have set a locale with a decimal comma. The test makes one
 * with glibc's localedef, and is skipped where that cannot be done. */
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

#include "oracle/export/c_text.h"
#include "oracle/vector/fixture.h"

extern char **environ;

static char directory[] = "/tmp/goldpipe-locale-XXXXXX";

static void run_program(char *const arguments[])
{
    pid_t child;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) == 0)
        (void)waitpid(child, NULL, 0);
}

#define WORD(text) ((char[]){text})

static int make_locale(void **state)
{
    (void)state;
    char path[sizeof directory + 16];
    assert_non_null(mkdtemp(directory));
    (void)snprintf(path, sizeof path, "%s/de_DE", directory);
    run_program((char *[]){WORD("localedef"), WORD("--inputfile=de_DE"),
                           WORD("--charmap=ISO-8859-1"), path, NULL});
    return setenv("LOCPATH", directory, 1);
}

static int remove_locale(void **state)
{
    (void)state;
    (void)setlocale(LC_NUMERIC, "C");
    run_program((char *[]){WORD("rm"), WORD("-r"), directory, NULL});
    return 0;
}

static void float_text_ignores_the_locale(void **state)
{
    (void)state;
    if (setlocale(LC_NUMERIC, "de_DE") == NULL)
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");

    struct vector *vector = parse_valid_text(GX "GXParam1f32(1.5)");
    assert_int_equal(get_last_step(vector, 0)->arguments[0].word, 0x3fc00000);
    vector_close(vector);

    struct buffer text = {0};
    c_add_scalar(&text, &type_f32, 0x3fc00000);
    assert_string_equal(buffer_get_text(&text), "1.5f");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(float_text_ignores_the_locale)};
    return cmocka_run_group_tests(tests, make_locale, remove_locale);
}
