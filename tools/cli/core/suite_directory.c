/* Locating the suite that is installed with the program. */
#include <stdlib.h>
#include <string.h>

#include "cli_config.h"
#include "core/selection.h"
#include "oracle/io/path.h"

/* Frees `path`, which may be NULL. */
static char *resolve_directory(char *path)
{
    char *directory =
        path != NULL && path_get_type(path) == PATH_DIRECTORY ? path_resolve(path) : NULL;
    free(path);
    return directory;
}

char *cli_find_suite_directory(const struct cli *cli)
{
    const char *option_value = get_option_text(&cli->arguments, &machine_options[OPTION_SUITE]);
    if (option_value != NULL)
        return strdup(option_value);

    char *program = path_get_executable();
    char *build_directory = path_resolve(CLI_BUILD_DIRECTORY);
    char *directory = NULL;
    if (program != NULL && build_directory != NULL &&
        path_get_relative(build_directory, program) != NULL)
        directory = resolve_directory(strdup(CLI_SOURCE_SUITE));
    if (program != NULL && directory == NULL)
        directory = resolve_directory(path_join_sibling(program, CLI_SUITE_FROM_PROGRAM));
    if (directory == NULL)
        directory = resolve_directory(strdup(CLI_INSTALLED_SUITE));
    free(program);
    free(build_directory);
    return directory;
}

/* Frees `directory`, which may be NULL. */
static enum goldpipe_status reject_vectors_in(struct cli *cli, const struct suite *suite,
                                              char *directory)
{
    enum goldpipe_status status = GOLDPIPE_OK;
    for (size_t i = 0; directory != NULL && status == GOLDPIPE_OK && i < suite->count; i++) {
        char *path = path_resolve(suite->entries[i].path);
        if (path != NULL && path_get_relative(directory, path) != NULL)
            status = log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                                 "'%s' belongs to the installed suite, whose goldens are "
                                 "read-only; copy the vector into your own directory",
                                 suite->entries[i].path);
        free(path);
    }
    free(directory);
    return status;
}

enum goldpipe_status cli_reject_installed_vectors(struct cli *cli, const struct suite *suite)
{
    TRY(reject_vectors_in(cli, suite, resolve_directory(strdup(CLI_INSTALLED_SUITE))));
    char *program = path_get_executable();
    char *directory = program != NULL
                          ? resolve_directory(path_join_sibling(program, CLI_SUITE_FROM_PROGRAM))
                          : NULL;
    free(program);
    return reject_vectors_in(cli, suite, directory);
}
