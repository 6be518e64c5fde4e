/* The start and the end of a reduction. */
#include <inttypes.h>
#include <string.h>

#include "oracle/reduce/reducer.h"

static enum goldpipe_status report_result(struct reducer *reducer, const char *prefix,
                                          const char *suffix)
{
    struct buffer text = {0};
    struct buffer log = {0};

    backend_describe_result(&text, &reducer->failure);
    backend_add_log(&log, &reducer->converter);
    log_error(reducer->converter.logger, "%s %s%s%s%s", prefix, buffer_get_text(&text), suffix,
              log.size > 0 ? ". Its output ends with:\n" : "", buffer_get_text(&log));
    buffer_free(&text);
    buffer_free(&log);
    return GOLDPIPE_BAD_INPUT;
}

/* A backend that fails on an empty scene too is set up wrongly, and there is nothing to reduce. */
static enum goldpipe_status require_specific_failure(struct reducer *reducer)
{
    const struct script *script = reducer->converter.script;
    struct backend_result result = {0};

    for (size_t i = 0; i < script_count_operations(script); i++)
        reducer_set(reducer, &script_get_operation(script, i)->is_removed, true);
    enum goldpipe_status status = converter_compile(&reducer->converter);
    if (status == GOLDPIPE_OK && reducer->converter.scene != NULL)
        status = backend_run(&reducer->config->backend, &reducer->converter, &result);
    reducer->progress.run_count++;
    reducer_undo(reducer, 0);
    if (status == GOLDPIPE_OK && !reducer_is_stopped(reducer) &&
        result.kind == reducer->failure.kind &&
        result.process.end == reducer->failure.process.end &&
        result.process.code == reducer->failure.process.code)
        status = report_result(reducer, "the backend", ", even for an empty scene");
    backend_result_free(&result);
    return status;
}

static enum goldpipe_status require_repeatable_failure(struct reducer *reducer, const char *prefix)
{
    reducer->progress.pass = "confirm";
    if (reducer_keeps_failure(reducer) || reducer_is_stopped(reducer))
        return reducer->status;
    return report_result(reducer, prefix, ", but not in another run of the same scene");
}

static enum goldpipe_status reproduce_failure(struct reducer *reducer)
{
    const enum failure_kind *kind = &reducer->failure.kind;

    reducer->diagnostic_count = reducer->converter.diagnostic_count;
    reducer->progress.run_count++;
    TRY(backend_run(&reducer->config->backend, &reducer->converter, &reducer->failure));
    if (reducer_is_stopped(reducer))
        return GOLDPIPE_OK;
    if (*kind == FAILURE_NONE || *kind == FAILURE_NOT_COMPARABLE)
        return report_result(
            reducer, "there is no failure to reduce: on the converted frame, the backend", "");
    if (*kind != FAILURE_PIXELS)
        TRY(require_specific_failure(reducer));
    return require_repeatable_failure(reducer, "the backend is flaky: it");
}

static void summarize_remaining_data(const struct reducer *reducer, struct buffer *out)
{
    const struct blob *const *blobs = reducer->text.blobs.data;
    size_t texel_bytes = 0;
    size_t geometry_bytes = reducer->text.geometry.size;

    for (size_t i = 0; i < reducer->text.blobs.size / sizeof(void *); i++)
        if (blobs[i]->bytes != NULL && blobs[i]->substitute == 0)
            *(blobs[i]->type != NULL ? &geometry_bytes : &texel_bytes) += blobs[i]->size;
    if (texel_bytes > 0)
        buffer_printf(out, "%zu bytes of the scene's textures, palettes or images remain",
                      texel_bytes);
    else
        text_add(out, "None of the scene's textures, palettes or images remain");
    if (geometry_bytes > 0)
        buffer_printf(out, "; %zu bytes of its vertices, matrices or lights do", geometry_bytes);
    text_add(out, ". Numbers in the calls may be the scene's.\n");
    if (reducer->text.files.size > 0)
        text_add(out, "The vector reads data files from the directory beside it.\n");
}

static void summarize(const struct reducer *reducer, struct buffer *out)
{
    if (reducer->progress.line_count == 0) {
        text_add(out, "Interrupted before the failure was confirmed; nothing was written.\n");
        return;
    }
    text_add(out, reducer_is_stopped(reducer) ? "Interrupted. The best result is in " : "Wrote ");
    text_add_printable(out, reducer->config->output_path);
    buffer_printf(out, ": %zu lines, after %" PRIu32 " backend runs. The backend ",
                  reducer->progress.line_count, reducer->progress.run_count);
    backend_describe_result(out, &reducer->failure);
    text_add(out, ".\n");
    summarize_remaining_data(reducer, out);
}

static enum goldpipe_status run_reduction(struct reducer *reducer, struct buffer *summary)
{
    TRY(reproduce_failure(reducer));
    if (!reducer_is_stopped(reducer))
        reducer_run_passes(reducer);
    TRY(reducer->status);
    if (!reducer_is_stopped(reducer))
        TRY(require_repeatable_failure(reducer,
                                       "the backend is flaky: on the saved result it once"));
    summarize(reducer, summary);
    return GOLDPIPE_OK;
}

enum goldpipe_status reduce_scene(struct logger *logger, const struct goldpipe_scene *scene,
                                  const struct goldpipe_options *options,
                                  const struct reduce_config *config, struct buffer *summary)
{
    struct reducer reducer = {config};

    if (strstr(config->backend.command, "{scene}") == NULL ||
        strstr(config->backend.command, "{image}") == NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the backend's command must contain both {scene} and {image}");
    TRY(output_check(logger, config->inputs, &script_output, config->output_path, NULL));
    enum goldpipe_status status = converter_open(&reducer.converter, logger, scene, options);
    if (status == GOLDPIPE_OK)
        status = run_reduction(&reducer, summary);
    backend_result_free(&reducer.failure);
    script_text_free(&reducer.text);
    buffer_free(&reducer.undo_log);
    converter_close(&reducer.converter);
    return status;
}
