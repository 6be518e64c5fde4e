#include "oracle/convert/convert.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "oracle/convert/converter.h"
#include "oracle/export/formats.h"
#include "oracle/export/output_kinds.h"
#include "oracle/io/path.h"
#include "oracle/scene/profile.h"

static enum goldpipe_status save_vector(struct converter *converter,
                                        const struct file_guard *inputs,
                                        const struct goldpipe_scene *scene, const char *path)
{
    char *description =
        text_format("Frame %" PRIu32 " of %s.", scene->frame, path_get_basename(scene->path));
    if (description == NULL)
        return log_no_memory(converter->logger);
    const enum goldpipe_status status =
        script_save(converter->logger, inputs, converter->script,
                    (struct vector_comments){description}, path, &converter->text);
    free(description);
    return status;
}

/* `scene` is a vector. */
static enum goldpipe_status save_capture(struct logger *logger, const struct file_guard *inputs,
                                         const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options, const char *path)
{
    const bool is_gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;
    struct goldpipe_options resolved;
    struct goldpipe_frame frame;
    struct assembly assembly = {0};
    struct buffer bytes = {0};
    struct env env;

    TRY(scene_resolve_and_render(scene, options,
                                 GOLDPIPE_OUTPUT_COLOR | (is_gx ? 0 : GOLDPIPE_OUTPUT_RDP_COMMANDS),
                                 &resolved, &env, &frame));
    enum goldpipe_status status = export_assemble(scene, &env, &assembly);
    if (status == GOLDPIPE_OK && is_gx)
        export_dff(&assembly, &bytes);
    else if (status == GOLDPIPE_OK)
        export_rdp(&assembly, frame.rdp_commands, &bytes);
    if (status == GOLDPIPE_OK)
        status = output_write(logger, inputs, is_gx ? &dff_output : &rdp_dump_output, path, &bytes);
    goldpipe_frame_free(&frame);
    assembly_free(&assembly);
    buffer_free(&bytes);
    return status;
}

enum goldpipe_status convert_scene(struct logger *logger, const struct file_guard *inputs,
                                   const struct goldpipe_scene *scene,
                                   const struct goldpipe_options *options, const char *path)
{
    const bool is_gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;
    const char *capture_extension = is_gx ? ".dff" : ".rdp";
    const char *extension = strrchr(path_get_basename(path), '.');
    const bool is_vector = extension != NULL && strcasecmp(extension, ".vec") == 0;
    struct converter converter;

    if (!is_vector && (extension == NULL || strcasecmp(extension, capture_extension) != 0))
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the output of %s scene must end in .vec or %s: %s",
                           is_gx ? "a GX" : "an N64", capture_extension, path);
    if (!is_vector && scene->vector != NULL)
        return save_capture(logger, inputs, scene, options, path);

    enum goldpipe_status status = converter_open(&converter, logger, scene, options);
    converter.options.reporter = logger_filter_errors(&logger->reporter);
    if (status == GOLDPIPE_OK)
        status = is_vector
                     ? save_vector(&converter, inputs, scene, path)
                     : save_capture(logger, inputs, converter.scene, &converter.options, path);
    converter_close(&converter);
    return status;
}
