#include "oracle/reduce/backend.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/io/scratch.h"

#define LOG_NAME "backend.log"
#define LOG_TAIL_SIZE 1000

/* The files of one run, in a directory of their own. */
struct run_paths {
    char *directory, *scene, *image, *log;
};

static char *make_scene_path(const struct backend_config *config, const struct converter *converter,
                             const char *directory)
{
    if (config->reads_vector)
        return text_format("%s", converter->vector_path);
    if (config->format == GOLDPIPE_EXPORT_C)
        return text_format("%s", directory);
    return text_format("%s/scenes/scene.%s", directory,
                       config->format == GOLDPIPE_EXPORT_RDRAM
                           ? "bin"
                           : goldpipe_export_get_format_name(config->format));
}

static enum goldpipe_status export_scene(const struct backend_config *config,
                                         struct converter *converter, const char *directory)
{
    struct goldpipe_options options = converter->options;
    struct goldpipe_exporter *exporter = NULL;

    options.reporter = logger_filter_errors(&converter->logger->reporter);
    TRY(goldpipe_export_create(config->format, options.reporter, &exporter));
    enum goldpipe_status status =
        goldpipe_export_add(exporter, "scene", converter->scene, &options);
    if (status == GOLDPIPE_OK)
        status = goldpipe_export_write(exporter, directory);
    goldpipe_export_destroy(exporter);
    return status;
}

/* Paths are substituted after the split, so they may contain any character. */
static void substitute_paths(const char *word, const struct run_paths *paths, struct strings *words)
{
    struct buffer text = {0};
    while (*word != '\0') {
        const bool is_scene = text_starts_with(word, "{scene}");
        if (is_scene || text_starts_with(word, "{image}")) {
            text_add(&text, is_scene ? paths->scene : paths->image);
            word = strchr(word, '}') + 1;
        } else {
            buffer_append(&text, word++, 1);
        }
    }
    strings_add(words, buffer_get_text(&text));
    words->items.failed |= text.failed;
    buffer_free(&text);
}

static enum goldpipe_status run_command(const struct backend_config *config, struct logger *logger,
                                        const struct run_paths *paths,
                                        struct process_result *result)
{
    const struct process_options options = {paths->log, config->timeout_seconds,
                                            config->is_canceled};
    struct strings templates = {0};
    struct strings words = {0};

    enum goldpipe_status status = process_split_command(logger, config->command, &templates);
    for (size_t i = 0; i < strings_get_count(&templates); i++)
        substitute_paths(strings_get(&templates, i), paths, &words);
    if (status == GOLDPIPE_OK && words.items.failed)
        status = log_no_memory(logger);
    if (status == GOLDPIPE_OK)
        status = process_run(logger, &words, &options, result);
    strings_free(&templates);
    strings_free(&words);
    return status;
}

static enum goldpipe_status compare_image(const struct backend_config *config,
                                          struct converter *converter, const char *path,
                                          struct backend_result *result)
{
    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct goldpipe_check_options check = config->check;
    const struct goldpipe_verdict *verdict = &result->verdict;

    result->kind = FAILURE_NO_IMAGE;
    check.no_diagnosis = true;
    enum goldpipe_status status = image_read_file(&silent, path, NULL, &result->image);
    if (status == GOLDPIPE_OK)
        status = goldpipe_check(converter->scene, &converter->options, &check, &result->image,
                                &result->verdict);
    if (status == GOLDPIPE_OK)
        result->kind = verdict->outcome != GOLDPIPE_FAIL           ? FAILURE_NONE
                       : verdict->counts[GOLDPIPE_PIXEL_WRONG] > 0 ? FAILURE_PIXELS
                                                                   : FAILURE_NOT_COMPARABLE;
    return status == GOLDPIPE_NO_MEMORY ? log_no_memory(converter->logger) : GOLDPIPE_OK;
}

static enum goldpipe_status run_with_paths(const struct backend_config *config,
                                           struct converter *converter,
                                           const struct run_paths *paths,
                                           struct backend_result *result)
{
    if (paths->scene == NULL || paths->image == NULL || paths->log == NULL)
        return log_no_memory(converter->logger);
    if (!config->reads_vector)
        TRY(export_scene(config, converter, paths->directory));
    TRY(run_command(config, converter->logger, paths, &result->process));
    result->kind = FAILURE_PROCESS;
    if (result->process.end != PROCESS_EXITED || result->process.code != 0)
        return GOLDPIPE_OK;
    return compare_image(config, converter, paths->image, result);
}

enum goldpipe_status backend_run(const struct backend_config *config, struct converter *converter,
                                 struct backend_result *result)
{
    struct run_paths paths = {0};

    *result = (struct backend_result){0};
    TRY(scratch_create(converter->logger, &paths.directory));
    paths.scene = make_scene_path(config, converter, paths.directory);
    paths.image = path_join(paths.directory, "image.png");
    paths.log = path_join(converter->directory, LOG_NAME);
    const enum goldpipe_status status = run_with_paths(config, converter, &paths, result);
    free(paths.scene);
    free(paths.image);
    free(paths.log);
    scratch_destroy(paths.directory);
    return status;
}

void backend_result_free(struct backend_result *result)
{
    goldpipe_image_free(&result->image);
    goldpipe_verdict_free(&result->verdict);
}

void backend_describe_result(struct buffer *out, const struct backend_result *result)
{
    if (result->kind == FAILURE_PROCESS && result->process.end == PROCESS_TIMED_OUT)
        text_add(out, "times out");
    else if (result->kind == FAILURE_PROCESS)
        buffer_printf(out,
                      result->process.end == PROCESS_SIGNALED ? "is killed by signal %d"
                                                              : "exits with status %d",
                      result->process.code);
    else if (result->kind == FAILURE_NO_IMAGE)
        text_add(out, "writes no readable image");
    else if (result->kind == FAILURE_PIXELS)
        buffer_printf(out, "draws %" PRIu32 " pixels wrong",
                      result->verdict.counts[GOLDPIPE_PIXEL_WRONG]);
    else if (result->kind == FAILURE_NONE)
        text_add(out, "draws the scene correctly");
    else if (result->verdict.wrong_size)
        buffer_printf(out, "writes an image of %" PRIu32 "x%" PRIu32 ", not %" PRIu32 "x%" PRIu32,
                      result->image.width, result->image.height, result->verdict.expected.width,
                      result->verdict.expected.height);
    else
        text_add(out, "draws no wrong pixel, but too many are undefined to compare");
}

void backend_add_log(struct buffer *out, const struct converter *converter)
{
    struct logger silent = logger_create((struct goldpipe_reporter){0}, NULL);
    struct buffer log = {0};
    char *path = path_join(converter->directory, LOG_NAME);

    if (path != NULL && file_read(&silent, path, FILE_TEXT_LIMIT, &log) == GOLDPIPE_OK)
        text_add_printable_lines(out, buffer_get_text(&log) + log.size -
                                          min_u64(log.size, LOG_TAIL_SIZE));
    buffer_free(&log);
    free(path);
}
