#include "core/selection.h"

#include <stdio.h>
#include <string.h>

#include "oracle/io/path.h"

#define SHARD_LIMIT 10000

enum { FILTER, EXCLUDE, SHARD };
const struct cli_option selection_options[] = {
    [FILTER] = {"filter", OPTION_TEXT, "GLOB",
                "Select only scenes whose name, base name or directory matches", .repeats = true},
    [EXCLUDE] = {"exclude", OPTION_TEXT, "GLOB", "Exclude scenes that match", .repeats = true},
    [SHARD] = {"shard", OPTION_NUMBER, "I/N", "Select shard I of N, counted from 1", .min_value = 1,
               .max_value = SHARD_LIMIT},
    {0},
};

static void collect_option_values(const struct cli *cli, const struct cli_option *option,
                                  struct strings *values)
{
    for (const struct option_value *value = NULL;
         (value = find_next_option(&cli->arguments, option, value)) != NULL;)
        strings_add(values, value->text);
}

static const char *get_default_directory(const struct cli *cli)
{
    const bool has_option = find_option(&cli->arguments, &machine_options[OPTION_SUITE]) != NULL;
    return !has_option && path_get_type(VECTORS_DIRECTORY) == PATH_DIRECTORY ? VECTORS_DIRECTORY
                                                                             : cli->suite_directory;
}

enum goldpipe_status cli_select_scenes(struct cli *cli, size_t first_operand, uint32_t flags,
                                       struct suite *suite)
{
    const struct option_value *shard = find_option(&cli->arguments, &selection_options[SHARD]);
    struct suite_query query = {
        .default_directory = get_default_directory(cli),
        .shard = shard != NULL ? shard->numbers[0] : 1,
        .shard_count = shard != NULL ? shard->numbers[1] : 1,
        .flags = flags,
    };
    for (size_t i = first_operand; cli_get_operand(cli, i) != NULL; i++)
        strings_add(&query.paths, cli_get_operand(cli, i));
    collect_option_values(cli, &selection_options[FILTER], &query.filters);
    collect_option_values(cli, &selection_options[EXCLUDE], &query.excludes);

    *suite = (struct suite){0};
    enum goldpipe_status status = GOLDPIPE_NO_MEMORY;
    if (query.paths.items.failed || query.filters.items.failed || query.excludes.items.failed)
        (void)log_no_memory(&cli->logger);
    else
        status = suite_find_scenes(&cli->logger, &query, &cli->inputs, suite);
    strings_free(&query.paths);
    strings_free(&query.filters);
    strings_free(&query.excludes);
    return status;
}

bool cli_uses_bundled_suite(const struct cli *cli, const struct suite *suite)
{
    return suite->default_directory != NULL && suite->default_directory == cli->suite_directory &&
           find_option(&cli->arguments, &machine_options[OPTION_SUITE]) == NULL;
}

enum goldpipe_status cli_print_suite(struct cli *cli, const struct suite *suite)
{
    if (suite->default_directory == NULL)
        return GOLDPIPE_OK;
    struct buffer line = {0};
    text_add(&line, suite->default_directory != cli->suite_directory ? "suite: ./" : "suite: ");
    text_add_printable(&line, suite->default_directory);
    text_add(&line, cli_uses_bundled_suite(cli, suite) ? " (bundled with goldpipe)\n" : "\n");
    const bool failed = line.failed;
    (void)fputs(buffer_get_text(&line), stderr);
    buffer_free(&line);
    return failed ? log_no_memory(&cli->logger) : GOLDPIPE_OK;
}

bool cli_selects_whole_suite(const struct cli *cli, size_t first_operand)
{
    const struct arguments *arguments = &cli->arguments;
    return cli_get_operand(cli, first_operand) == NULL &&
           find_option(arguments, &selection_options[FILTER]) == NULL &&
           find_option(arguments, &selection_options[EXCLUDE]) == NULL &&
           find_option(arguments, &variant_options[OPTION_MICROCODE]) == NULL;
}

bool cli_selects_case(const struct cli *cli, const struct goldpipe_scene *scene)
{
    const struct cli_option *option = &variant_options[OPTION_MICROCODE];
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);

    for (const struct option_value *value = NULL;
         (value = find_next_option(&cli->arguments, option, value)) != NULL;) {
        if (info.microcode != NULL && strcmp(info.microcode, value->text) == 0)
            return true;
    }
    return find_option(&cli->arguments, option) == NULL || !info.is_vector;
}

enum goldpipe_status cli_open_vector(const struct cli *cli, const struct suite_entry *entry,
                                     struct goldpipe_reporter reporter,
                                     struct goldpipe_scene **scene)
{
    const struct goldpipe_scene_options options = {.suite = cli->suite_directory};
    TRY(goldpipe_scene_open(entry->path, &options, reporter, scene));
    if (goldpipe_scene_get_info(*scene).is_vector)
        return GOLDPIPE_OK;

    struct logger logger = logger_create(reporter, NULL);
    goldpipe_scene_close(*scene);
    *scene = NULL;
    return log_failure(&logger, GOLDPIPE_BAD_INPUT, "'%s' is not a vector", entry->path);
}
