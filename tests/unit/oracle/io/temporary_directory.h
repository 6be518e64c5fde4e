/* A fixture that runs a test in a new, empty working directory. It requires POSIX. */
#ifndef TESTS_TEMPORARY_DIRECTORY_H
#define TESTS_TEMPORARY_DIRECTORY_H

#include "unit.h"

#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "oracle/io/file.h"
#include "oracle/io/path.h"

#define IN_TEMPORARY_DIRECTORY(test)                                                               \
    cmocka_unit_test_setup_teardown(test, enter_directory, remove_directory)

static struct diagnostic_log diagnostics;
static struct logger logger;

static inline int enter_directory(void **state)
{
    const char *parent = getenv("TMPDIR");
    char *directory = path_join(parent != NULL ? parent : "/tmp", "goldpipe-test-XXXXXX");
    *state = directory;
    logger = create_test_logger(&diagnostics);
    return directory == NULL || mkdtemp(directory) == NULL || chdir(directory) != 0;
}

static inline int remove_entry(const char *path, const struct stat *info, int kind,
                               struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static inline int remove_directory(void **state)
{
    const int failed = chdir("/") != 0 || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
    free(*state);
    return failed;
}

static inline void write_text_file(const char *path, const char *text)
{
    assert_int_equal(directory_create_parents(&logger, path), GOLDPIPE_OK);
    assert_int_equal(file_write(&logger, path, text, strlen(text)), GOLDPIPE_OK);
}

static inline void assert_file_equals(const char *path, const char *expected)
{
    struct buffer contents;
    assert_int_equal(file_read(&logger, path, FILE_TEXT_LIMIT, &contents), GOLDPIPE_OK);
    assert_string_equal(contents.data, expected);
    buffer_free(&contents);
}

#endif
