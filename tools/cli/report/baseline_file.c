#include "report/baseline_file.h"

#include <stdlib.h>

#include "oracle/io/lock.h"
#include "oracle/io/path.h"

const struct cli_option baseline_options[] = {
    [OPTION_BASELINE] = {"baseline", OPTION_FILE, "FILE",
                         "The failures to expect. The updated baseline is written to FILE.new"},
    [OPTION_NEW_BASELINE] = {"new-baseline", OPTION_FILE, "FILE",
                             "Write the updated baseline here instead, or a first baseline"},
    [OPTION_UPDATE_BASELINE] = {"update-baseline", OPTION_FLAG, NULL,
                                "Update the baseline in place. It need not exist yet"},
    {0},
};

static const char *get_baseline_option(const struct cli *cli, size_t option_index)
{
    return get_option_text(&cli->arguments, &baseline_options[option_index]);
}

static enum goldpipe_status parse_file(struct goldpipe_reporter reporter, const char *path,
                                       struct baseline *baseline)
{
    struct logger logger = logger_create(reporter, path);
    struct buffer text;
    TRY(file_read(&logger, path, FILE_TEXT_LIMIT, &text));
    const enum goldpipe_status status = baseline_parse(&logger, text.data, text.size, baseline);
    buffer_free(&text);
    return status;
}

/* An updated baseline always has a version line. */
static enum goldpipe_status recognize_baseline(const struct existing_file *file)
{
    struct baseline baseline = {0};
    enum goldpipe_status status = parse_file((struct goldpipe_reporter){0}, file->path, &baseline);
    if (status == GOLDPIPE_OK)
        status = to_match_status(baseline.has_version);
    baseline_free(&baseline);
    return status;
}

const struct output_kind baseline_output = {"a baseline", .recognize = recognize_baseline};

enum goldpipe_status cli_read_baseline(struct cli *cli, struct baseline *baseline)
{
    const char *path = get_baseline_option(cli, OPTION_BASELINE);
    const bool updates = get_baseline_option(cli, OPTION_UPDATE_BASELINE) != NULL;
    if (updates && (path == NULL || get_baseline_option(cli, OPTION_NEW_BASELINE) != NULL))
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "--update-baseline requires --baseline, and excludes --new-baseline");
    if (path == NULL || (updates && path_get_type(path) == PATH_ABSENT))
        return GOLDPIPE_OK;
    TRY(file_guard_add(&cli->logger, &cli->inputs, path));
    return parse_file(cli->logger.reporter, path, baseline);
}

/* Another shard may have updated the file during this run, so it is read again under a lock. */
static enum goldpipe_status update_in_place(struct cli *cli, const char *path,
                                            const struct results *results)
{
    struct goldpipe_reporter reporter = cli->logger.reporter;
    struct logger logger = logger_create(reporter, path);
    struct file_lock lock;
    struct baseline current = {0};
    struct buffer text = {0};
    TRY(directory_create_parents(&cli->logger, path));
    TRY(file_lock_acquire(&cli->logger, path, &lock));
    enum goldpipe_status status = GOLDPIPE_OK;
    if (path_get_type(path) != PATH_ABSENT)
        status = parse_file(logger_filter_errors(&reporter), path, &current);
    if (status == GOLDPIPE_OK) {
        baseline_append_updated(&text, &logger, &current, results);
        status = file_write_buffer(&cli->logger, path, &text);
    }
    file_lock_release(&lock);
    buffer_free(&text);
    baseline_free(&current);
    return status;
}

enum goldpipe_status cli_write_baseline(struct cli *cli, const struct baseline *baseline,
                                        const struct results *results)
{
    const char *old_path = get_baseline_option(cli, OPTION_BASELINE);
    const char *new_path = get_baseline_option(cli, OPTION_NEW_BASELINE);
    if (old_path == NULL && new_path == NULL)
        return GOLDPIPE_OK;
    if (get_baseline_option(cli, OPTION_UPDATE_BASELINE) != NULL)
        return update_in_place(cli, old_path, results);

    char *path = new_path != NULL ? text_format("%s", new_path) : text_format("%s.new", old_path);
    if (path == NULL)
        return log_no_memory(&cli->logger);
    struct logger logger = logger_create(cli->logger.reporter, old_path);
    struct buffer text = {0};
    baseline_append_updated(&text, &logger, baseline, results);
    const enum goldpipe_status status = cli_write_or_print(cli, &baseline_output, path, &text);
    free(path);
    return status;
}
