#include "oracle/suite/cases.h"

#include <string.h>

#include <goldpipe/n64.h>

#include "oracle/io/text.h"
#include "oracle/scene/profile.h"

const char *get_microcode_suffix(size_t index)
{
    struct goldpipe_microcode microcode;
    return goldpipe_microcode_at(index, &microcode) ? microcode.name : NULL;
}

const char *get_profile_suffix(size_t index)
{
    return GOLDPIPE_HARDWARE + index <= GOLDPIPE_DOCUMENTED
               ? goldpipe_profile_name((enum goldpipe_profile)(GOLDPIPE_HARDWARE + index))
               : NULL;
}

size_t scene_count_cases(const struct goldpipe_scene *scene)
{
    const size_t microcode_count = goldpipe_scene_get_info(scene).microcode_count;
    return microcode_count > 0 ? microcode_count : 1;
}

enum goldpipe_status scene_select_case(struct goldpipe_scene *scene, size_t case_index,
                                       struct goldpipe_reporter reporter)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    if (info.microcode_count == 0)
        return GOLDPIPE_OK;
    return goldpipe_scene_set_microcode(scene, info.microcodes[case_index], reporter);
}

char *format_case_name(const char *scene_name, const struct goldpipe_scene *scene)
{
    if (scene_count_cases(scene) == 1)
        return strdup(scene_name);
    return text_format("%s.%s", scene_name, goldpipe_scene_get_info(scene).microcode);
}

bool case_has_image(const struct goldpipe_scene *scene, enum goldpipe_profile profile)
{
    const struct goldpipe_scene_info info = goldpipe_scene_get_info(scene);
    if (!info.is_vector)
        return true;
    if (profile == GOLDPIPE_PROFILE_OF_SCENE)
        profile = info.profile;
    if (profile != GOLDPIPE_PROFILE_OF_SCENE)
        return !vector_expects_error(scene->vector, profile, info.microcode);
    return !vector_expects_error(scene->vector, GOLDPIPE_HARDWARE, info.microcode) ||
           !vector_expects_error(scene->vector, GOLDPIPE_DOCUMENTED, info.microcode);
}
