/* Test cases. A case is a scene under one microcode. */
#ifndef ORACLE_SUITE_CASES_H
#define ORACLE_SUITE_CASES_H

#include <goldpipe/scene.h>

/* The name of each microcode and profile, as a suffix of case names and golden paths. NULL if
 * `index` is out of range. Profile suffix i is that of GOLDPIPE_HARDWARE + i. */
const char *get_microcode_suffix(size_t index);
const char *get_profile_suffix(size_t index);

/* One for each microcode that a vector lists, and at least one. */
size_t scene_count_cases(const struct goldpipe_scene *scene);
/* Selects the microcode of the case with this index. */
enum goldpipe_status scene_select_case(struct goldpipe_scene *scene, size_t case_index,
                                       struct goldpipe_reporter reporter);

/* `scene_name`, followed by ".MICROCODE" if the scene has several cases. Allocated, or NULL. */
char *format_case_name(const char *scene_name, const struct goldpipe_scene *scene);

/* False if the selected case expects an error under `profile`. If neither `profile` nor the vector
 * names a profile, false only if it expects an error under both. */
bool case_has_image(const struct goldpipe_scene *scene, enum goldpipe_profile profile);

#endif
