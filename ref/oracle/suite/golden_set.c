#include "oracle/suite/golden_set.h"

#include <stdlib.h>

#include "base/image.h"
#include "oracle/suite/cases.h"
#include "oracle/suite/golden_paths.h"

/* Stops at the first case with a failing `expect` line. */
static enum goldpipe_status evaluate_cases(struct goldpipe_scene *scene,
                                           struct goldpipe_options options, struct golden_set *set)
{
    const enum goldpipe_profile vector_profile = goldpipe_scene_get_info(scene).profile;
    for (size_t i = 0; i < set->case_count; i++) {
        TRY(scene_select_case(scene, i, options.reporter));
        for (int profile = 0; profile < GOLDEN_PROFILE_COUNT; profile++) {
            struct goldpipe_evaluation *evaluation = &set->evaluations[i][profile];
            options.profile = vector_profile != GOLDPIPE_PROFILE_OF_SCENE
                                  ? vector_profile
                                  : (enum goldpipe_profile)(GOLDPIPE_HARDWARE + profile);
            TRY(goldpipe_scene_evaluate(scene, &options, evaluation));
            set->has_failed_expectation = evaluation->failure_count > 0;
            if (set->has_failed_expectation)
                return GOLDPIPE_OK;
            if (!evaluation->depends_on_profile)
                break;
        }
    }
    return GOLDPIPE_OK;
}

static const struct goldpipe_image *get_image(const struct golden_set *set, size_t case_index,
                                              int profile)
{
    const struct goldpipe_evaluation *evaluations = set->evaluations[case_index];
    return &evaluations[evaluations[0].depends_on_profile ? profile : 0].image;
}

/* Compares the non-empty images of cases [first_case, end_case) and profiles [first_profile,
 * last_profile]. */
static bool are_images_equal(const struct golden_set *set, size_t first_case, size_t end_case,
                             int first_profile, int last_profile)
{
    const struct goldpipe_image *reference = NULL;
    for (size_t i = first_case; i < end_case; i++) {
        for (int profile = first_profile; profile <= last_profile; profile++) {
            const struct goldpipe_image *image = get_image(set, i, profile);
            if (reference == NULL || reference->pixels == NULL)
                reference = image;
            else if (image->pixels != NULL && !image_is_equal(reference, image))
                return false;
        }
    }
    return true;
}

static enum golden_form select_form(const struct golden_set *set, size_t case_index)
{
    if (are_images_equal(set, 0, set->case_count, 0, 1))
        return GOLDEN_SHARED;
    if (are_images_equal(set, 0, set->case_count, 0, 0) &&
        are_images_equal(set, 0, set->case_count, 1, 1))
        return GOLDEN_PER_PROFILE;
    return are_images_equal(set, case_index, case_index + 1, 0, 1)
               ? GOLDEN_PER_MICROCODE
               : GOLDEN_PER_MICROCODE_AND_PROFILE;
}

static void add_case_goldens(struct golden_set *set, size_t case_index, const char *microcode,
                             const char *golden_stem)
{
    const enum golden_form form = select_form(set, case_index);
    for (int profile = 0; profile < GOLDEN_PROFILE_COUNT; profile++) {
        const struct goldpipe_image *image = get_image(set, case_index, profile);
        if (image->pixels == NULL)
            continue;
        char *path =
            golden_format_path(golden_stem, form, microcode,
                               (enum goldpipe_profile)(GOLDPIPE_HARDWARE + profile), ".png");
        if (path != NULL && strings_contain(&set->paths, path)) {
            free(path);
            continue;
        }
        strings_add_owned(&set->paths, path);
        buffer_append(&set->images, image, sizeof *image);
    }
}

enum goldpipe_status golden_set_render(struct goldpipe_scene *scene,
                                       const struct goldpipe_options *options,
                                       const char *golden_stem, struct golden_set *set)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    struct logger logger = logger_create(options->reporter, NULL);
    *set = (struct golden_set){.evaluations =
                                   calloc(scene_count_cases(scene), sizeof *set->evaluations)};
    if (set->evaluations == NULL)
        return log_no_memory(&logger);
    set->case_count = scene_count_cases(scene);

    TRY(evaluate_cases(scene, *options, set));
    for (size_t i = 0; !set->has_failed_expectation && i < set->case_count; i++)
        add_case_goldens(set, i, i < info.microcode_count ? info.microcodes[i] : NULL, golden_stem);
    return set->paths.items.failed || set->images.failed ? log_no_memory(&logger) : GOLDPIPE_OK;
}

void golden_set_free(struct golden_set *set)
{
    for (size_t i = 0; i < set->case_count; i++) {
        for (int profile = 0; profile < GOLDEN_PROFILE_COUNT; profile++)
            goldpipe_image_free(&set->evaluations[i][profile].image);
    }
    free(set->evaluations);
    strings_free(&set->paths);
    buffer_free(&set->images);
}
