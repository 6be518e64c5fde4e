#include "oracle/convert/converter.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/image.h"
#include "oracle/convert/gx/recorder.h"
#include "oracle/convert/n64/recorder.h"
#include "oracle/io/path.h"
#include "oracle/io/scratch.h"
#include "oracle/scene/profile.h"

static void record_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct converter *converter = user;
    converter->diagnostic_count++;
    if (diagnostic->severity == GOLDPIPE_ERROR)
        (void)snprintf(converter->error, sizeof converter->error, "%s", diagnostic->message);
}

static void close_vector(struct converter *converter)
{
    goldpipe_scene_close(converter->scene);
    converter->scene = NULL;
    goldpipe_frame_free(&converter->frame);
}

enum goldpipe_status converter_compile(struct converter *converter)
{
    struct goldpipe_options options = converter->options;

    close_vector(converter);
    converter->diagnostic_count = 0;
    options.reporter = (struct goldpipe_reporter){record_diagnostic, converter};
    TRY(script_save(converter->logger, NULL, converter->script,
                    (struct vector_comments){"A draft."}, converter->vector_path,
                    &converter->text));
    enum goldpipe_status status =
        goldpipe_scene_open(converter->vector_path, NULL, options.reporter, &converter->scene);
    if (status == GOLDPIPE_OK)
        status = goldpipe_scene_render(converter->scene, &options, GOLDPIPE_OUTPUT_COLOR,
                                       &converter->frame);
    if (status != GOLDPIPE_OK)
        close_vector(converter);
    return status == GOLDPIPE_NO_MEMORY ? log_no_memory(converter->logger) : GOLDPIPE_OK;
}

/* Whether the vector gives `expected`; if not, converter->error says why. Alpha is not compared. */
static bool has_image(struct converter *converter, const struct goldpipe_image *expected)
{
    const struct goldpipe_image *actual = &converter->frame.planes[GOLDPIPE_COLOR];

    if (converter->scene == NULL)
        return false;
    for (uint32_t y = 0; y < expected->height; y++) {
        for (uint32_t x = 0; x < expected->width; x++) {
            if (memcmp(image_get_pixel(actual, x, y), image_get_pixel(expected, x, y), 3) == 0)
                continue;
            (void)snprintf(converter->error, sizeof converter->error,
                           "pixel (%" PRIu32 ", %" PRIu32 ") would change, so the frame depends on "
                           "state that a vector cannot reproduce",
                           x, y);
            return false;
        }
    }
    return true;
}

/* Each console has several methods of recording, from the most readable to the most literal. */
static enum goldpipe_status record_script(struct converter *converter,
                                          const struct goldpipe_scene *scene, const struct env *env,
                                          const struct goldpipe_image *expected)
{
    const bool is_gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;

    TRY(scratch_create(converter->logger, &converter->directory));
    converter->vector_path = path_join(converter->directory, "scene.vec");
    for (uint32_t method = 0; method < (is_gx ? GX_METHOD_COUNT : N64_METHOD_COUNT); method++) {
        script_destroy(converter->script);
        struct script *script = converter->script = script_create(goldpipe_scene_system(scene));
        if (script == NULL || converter->vector_path == NULL)
            return log_no_memory(converter->logger);
        script->profile = converter->options.profile;
        script->width = expected->width;
        script->height = expected->height;
        TRY((is_gx ? gx_record_script : n64_record_script)(scene, env, method, script));
        if (script->is_unsupported)
            continue;
        TRY(converter_compile(converter));
        if (has_image(converter, expected))
            return GOLDPIPE_OK;
    }
    return log_failure(converter->logger, GOLDPIPE_NOT_MODELLED, "%s cannot be converted: %s",
                       scene->path, converter->error);
}

enum goldpipe_status converter_open(struct converter *converter, struct logger *logger,
                                    const struct goldpipe_scene *scene,
                                    const struct goldpipe_options *options)
{
    struct goldpipe_frame expected;
    struct env env;

    *converter = (struct converter){logger};
    TRY(scene_resolve_and_render(scene, options, GOLDPIPE_OUTPUT_COLOR, &converter->options, &env,
                                 &expected));
    converter->options.reporter = (struct goldpipe_reporter){0};
    const enum goldpipe_status status =
        record_script(converter, scene, &env, &expected.planes[GOLDPIPE_COLOR]);
    goldpipe_frame_free(&expected);
    return status;
}

void converter_close(struct converter *converter)
{
    close_vector(converter);
    script_text_free(&converter->text);
    script_destroy(converter->script);
    free(converter->vector_path);
    scratch_destroy(converter->directory);
    *converter = (struct converter){0};
}
