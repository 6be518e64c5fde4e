/* Runs files through the fuzz targets without libFuzzer, once for each job.
 *
 *     replay DIRECTORY
 *
 * DIRECTORY/TARGET holds the inputs of each target. A target without any is a failure. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"
#include "oracle/io/file.h"
#include "oracle/io/path.h"

static void replay_file(const struct fuzz_target *target, const char *path)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct buffer input;

    (void)puts(path);
    (void)fflush(stdout);
    fuzz_require(file_read(&logger, path, FILE_TEXT_LIMIT, &input) == GOLDPIPE_OK,
                 "the input can be read");
    for (enum fuzz_job job = 0; job < FUZZ_JOBS; job++)
        fuzz_execute(target, input.data, input.size, job);
    buffer_free(&input);
}

static void replay_target(const struct fuzz_target *target, const char *root)
{
    struct logger logger = logger_create((struct goldpipe_reporter){0}, NULL);
    struct strings names = {0};
    char *directory = path_join(root, target->name);

    fuzz_require(directory_walk(&logger, directory, "", &names) == GOLDPIPE_OK &&
                     strings_get_count(&names) > 0,
                 "every target has an input");
    for (size_t i = 0; i < strings_get_count(&names); i++) {
        char *path = path_join(directory, strings_get(&names, i));
        replay_file(target, path);
        free(path);
    }
    strings_free(&names);
    free(directory);
}

int main(int argc, char **argv)
{
    fuzz_require(argc == 2, "the one argument is a directory");
    for (size_t i = 0; fuzz_get_target(i) != NULL; i++)
        replay_target(fuzz_get_target(i), argv[1]);
    return 0;
}
