/* These tests require POSIX. */
#include "oracle/io/temporary_directory.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <zlib.h>

#include "oracle/io/file.h"
#include "oracle/io/path.h"

#define LARGE_SIZE 300000

static const char zeros[LARGE_SIZE];

static void assert_equal_and_free(char *text, const char *expected)
{
    assert_string_equal(text, expected);
    free(text);
}

static void read_enforces_size_limit(void **state)
{
    struct buffer contents;
    (void)state;
    write_text_file("a", "four");
    assert_int_equal(file_read(&logger, "a", 4, &contents), GOLDPIPE_OK);
    buffer_free(&contents);
    assert_int_equal(file_read(&logger, "a", 3, &contents), GOLDPIPE_LIMIT);
    assert_int_equal(file_read(&logger, "/dev/zero", LARGE_SIZE, &contents), GOLDPIPE_LIMIT);
    assert_null(contents.data);
    assert_int_equal(file_read(&logger, "absent", 4, &contents), GOLDPIPE_IO);
    assert_contains(diagnostics.text, "cannot read 'absent'");
    assert_int_equal(file_read_expanded(&logger, ".", LARGE_SIZE, &contents), GOLDPIPE_IO);
}

static void gzip_is_expanded_within_the_limit(void **state)
{
    struct buffer contents;
    gzFile file = gzopen("a.gz", "wb");
    (void)state;
    assert_int_equal(gzwrite(file, zeros, LARGE_SIZE), LARGE_SIZE);
    assert_int_equal(gzclose(file), Z_OK);

    assert_int_equal(file_read_expanded(&logger, "a.gz", LARGE_SIZE, &contents), GOLDPIPE_OK);
    assert_int_equal(contents.size, LARGE_SIZE);
    assert_memory_equal(contents.data, zeros, LARGE_SIZE);
    buffer_free(&contents);
    assert_int_equal(file_read_expanded(&logger, "a.gz", LARGE_SIZE - 1, &contents),
                     GOLDPIPE_LIMIT);
    assert_contains(diagnostics.text, "expands to more than the limit");
    assert_int_equal(truncate("a.gz", 100), 0);
    assert_int_equal(file_read_expanded(&logger, "a.gz", LARGE_SIZE, &contents),
                     GOLDPIPE_BAD_INPUT);
    assert_contains(diagnostics.text, "truncated");
}

/* Writes in a child whose files cannot grow past half the data. Returns its wait status. */
static int write_with_size_limit(void (*on_signal)(int))
{
    int status = 0;
    const pid_t child = fork();
    if (child == 0) {
        (void)signal(SIGXFSZ, on_signal);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGE_SIZE / 2, LARGE_SIZE / 2});
        _exit((int)file_write(&logger, "directory/a", zeros, LARGE_SIZE));
    }
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void failed_write_preserves_old_file(void **state)
{
    (void)state;
    write_text_file("directory/a", "old");
    const int status = write_with_size_limit(SIG_IGN);
    assert_int_equal(WEXITSTATUS(status), GOLDPIPE_IO);
    assert_file_equals("directory/a", "old");
    assert_int_equal(file_remove(&logger, "directory/a"), GOLDPIPE_OK);
    assert_int_equal(rmdir("directory"), 0);
}

static void killed_write_preserves_old_file(void **state)
{
    (void)state;
    write_text_file("directory/a", "old");
    const int status = write_with_size_limit(SIG_DFL);
    assert_true(WIFSIGNALED(status));
    assert_file_equals("directory/a", "old");
}

static void write_preserves_links_modes_and_devices(void **state)
{
    struct stat info;
    (void)state;
    write_text_file("target", "old");
    assert_int_equal(chmod("target", 0640), 0);
    assert_int_equal(symlink("target", "link"), 0);
    write_text_file("link", "new");
    assert_file_equals("target", "new");
    assert_int_equal(stat("target", &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
    write_text_file("/dev/null", "gone");
    assert_int_equal(path_get_type("/dev/null"), PATH_OTHER);
}

static void guard_detects_aliases_of_inputs(void **state)
{
    struct file_guard guard = {0};
    char name[16];
    (void)state;
    for (int i = 0; i < 100; i++) {
        (void)snprintf(name, sizeof name, "in/%d", i);
        write_text_file(name, "");
        assert_int_equal(file_guard_add(&logger, &guard, name), GOLDPIPE_OK);
    }
    write_text_file("other", "");
    assert_int_equal(link("in/1", "hard"), 0);
    assert_int_equal(symlink("in/2", "soft"), 0);
    assert_int_equal(file_guard_check(&logger, &guard, "in/../in/0"), GOLDPIPE_BAD_INPUT);
    assert_int_equal(file_guard_check(&logger, &guard, "hard"), GOLDPIPE_BAD_INPUT);
    assert_int_equal(file_guard_check(&logger, &guard, "soft"), GOLDPIPE_BAD_INPUT);
    assert_int_equal(file_guard_check(&logger, &guard, "other"), GOLDPIPE_OK);
    assert_int_equal(file_guard_check(&logger, &guard, "absent"), GOLDPIPE_OK);
    file_guard_free(&guard);
}

static void walk_sorts_paths_and_skips_cycles(void **state)
{
    struct strings paths = {0};
    (void)state;
    write_text_file("top/z.vec", "");
    write_text_file("top/a/b.vec", "");
    write_text_file("top/a/b.inc", "");
    write_text_file("top/.git/c.vec", "");
    assert_int_equal(symlink("..", "top/a/loop"), 0);
    assert_int_equal(directory_walk(&logger, "top/", ".vec", &paths), GOLDPIPE_OK);
    assert_int_equal(strings_get_count(&paths), 2);
    assert_string_equal(strings_get(&paths, 0), "a/b.vec");
    assert_string_equal(strings_get(&paths, 1), "z.vec");
    strings_free(&paths);
    assert_int_equal(directory_create(&logger, "top/z.vec/inside"), GOLDPIPE_IO);
}

static void paths_split_and_join(void **state)
{
    (void)state;
    assert_equal_and_free(path_get_directory("a/b//c"), "a/b");
    assert_equal_and_free(path_get_directory("c"), ".");
    assert_equal_and_free(path_get_directory("/c"), "/");
    assert_equal_and_free(path_join("a/", "b"), "a/b");
    assert_equal_and_free(path_join(".", "b"), "b");
    assert_equal_and_free(path_join("a", "/b"), "/b");
    assert_equal_and_free(path_join_sibling("a/b.vec", "c.inc"), "a/c.inc");
    assert_string_equal(path_get_relative("/a", "/a/b"), "b");
    assert_string_equal(path_get_relative("/", "/a"), "a");
    assert_null(path_get_relative("/a", "/ab/c"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_TEMPORARY_DIRECTORY(read_enforces_size_limit),
        IN_TEMPORARY_DIRECTORY(gzip_is_expanded_within_the_limit),
        IN_TEMPORARY_DIRECTORY(failed_write_preserves_old_file),
        IN_TEMPORARY_DIRECTORY(killed_write_preserves_old_file),
        IN_TEMPORARY_DIRECTORY(write_preserves_links_modes_and_devices),
        IN_TEMPORARY_DIRECTORY(guard_detects_aliases_of_inputs),
        IN_TEMPORARY_DIRECTORY(walk_sorts_paths_and_skips_cycles),
        cmocka_unit_test(paths_split_and_join),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
