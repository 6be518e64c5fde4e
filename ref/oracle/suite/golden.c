/* The implementation of goldpipe/golden.h. */
#include <goldpipe/golden.h>

#include <stdlib.h>

#include <goldpipe/picture.h>

#include "base/image.h"
#include "oracle/check/summary.h"
#include "oracle/scene/profile.h"
#include "oracle/suite/golden_paths.h"
#include "oracle/suite/suite.h"

static void make_opaque(struct goldpipe_image *image)
{
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        image->pixels[4 * i + 3] = UINT8_MAX;
}

static enum goldpipe_status require_vector(struct logger *logger,
                                           const struct goldpipe_scene *scene)
{
    if (scene->vector == NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "the scene is a capture; only a vector has expect lines and goldens");
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_scene_evaluate(const struct goldpipe_scene *scene,
                                             const struct goldpipe_options *options,
                                             struct goldpipe_evaluation *evaluation)
{
    struct goldpipe_options untraced = options != NULL ? *options : (struct goldpipe_options){0};
    struct logger logger = logger_create(untraced.reporter, scene->path);
    struct goldpipe_options resolved;
    struct env env;
    untraced.trace = NULL;
    *evaluation = (struct goldpipe_evaluation){0};
    TRY(require_vector(&logger, scene));
    TRY(scene_resolve_profile(scene, &untraced, GOLDPIPE_OUTPUT_COLOR, &resolved));
    TRY(scene_init_env(scene, &resolved, &env));

    struct goldpipe_frame frame;
    const struct vector_info *info = vector_get_info(scene->vector);
    const struct playback playback = scene_create_playback(scene, GOLDPIPE_OUTPUT_COLOR, &frame);
    const enum goldpipe_status status = vector_check(scene->vector, &env, resolved.profile,
                                                     goldpipe_scene_get_info(scene).microcode,
                                                     &playback, &evaluation->failure_count);
    evaluation->profile = resolved.profile;
    evaluation->depends_on_profile =
        info->profile == GOLDPIPE_PROFILE_OF_SCENE &&
        (info->expects_by_profile || contains_profile_rule(&env.rules.consulted));
    if (status == GOLDPIPE_OK) {
        evaluation->image = frame.planes[GOLDPIPE_COLOR];
        frame.planes[GOLDPIPE_COLOR] = (struct goldpipe_image){0};
        make_opaque(&evaluation->image);
    }
    goldpipe_frame_free(&frame);
    return status;
}

enum goldpipe_status goldpipe_golden_find(const struct goldpipe_scene *scene,
                                          enum goldpipe_profile profile,
                                          struct goldpipe_reporter reporter, char **path)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    struct logger logger = logger_create(reporter, scene->path);
    struct suite suite;
    *path = NULL;
    TRY(require_vector(&logger, scene));

    enum goldpipe_status status = suite_find_scene(&logger, scene->path, NULL, &suite);
    if (status == GOLDPIPE_OK)
        status = golden_require_inside_root(&logger, &suite.entries[0], info.system);
    if (status == GOLDPIPE_OK) {
        *path = golden_find_path(&suite.entries[0], info.microcode,
                                 profile != GOLDPIPE_PROFILE_OF_SCENE ? profile : info.profile);
        if (*path == NULL)
            status = log_no_memory(&logger);
    }
    suite_free(&suite);
    return status;
}

enum goldpipe_status goldpipe_golden_read(const char *path, struct goldpipe_reporter reporter,
                                          struct goldpipe_image *golden)
{
    const struct goldpipe_picture_options options = {.format = GOLDPIPE_PICTURE_PNG};
    TRY(goldpipe_image_read(path, &options, reporter, golden));
    make_opaque(golden);
    return GOLDPIPE_OK;
}

enum goldpipe_status goldpipe_golden_compare(const struct goldpipe_image *golden,
                                             const struct goldpipe_image *image,
                                             struct goldpipe_reporter reporter,
                                             struct goldpipe_verdict *verdict)
{
    struct logger logger = logger_create(reporter, NULL);
    *verdict = (struct goldpipe_verdict){0};
    if (golden->pixels == NULL || image->pixels == NULL)
        return log_failure(&logger, GOLDPIPE_BAD_INPUT, "the %s has no pixels",
                           golden->pixels == NULL ? "golden" : "image");
    TRY(image_copy(&logger, golden, &verdict->expected));
    if (image_is_equal(golden, image)) {
        verdict->counts[GOLDPIPE_PIXEL_EQUAL] = image->width * image->height;
        return GOLDPIPE_OK;
    }

    const enum goldpipe_status status = compare_images_exactly(&logger, image, verdict);
    if (status != GOLDPIPE_OK)
        goldpipe_verdict_free(verdict);
    return status;
}
