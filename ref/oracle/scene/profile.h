/* Resolving the profile of a render. An ambiguous profile is an error, never a default. */
#ifndef ORACLE_SCENE_PROFILE_H
#define ORACLE_SCENE_PROFILE_H

#include "oracle/scene/scene.h"

/* Whether `rules` includes a rule on which the profiles differ. */
bool contains_profile_rule(const struct goldpipe_rule_set *rules);

/* Copies `options`, which may be NULL, and resolves its profile. If neither it nor the scene names
 * one, and the profiles differ in color or in `outputs`, the status is GOLDPIPE_AMBIGUOUS. */
enum goldpipe_status scene_resolve_profile(const struct goldpipe_scene *scene,
                                           const struct goldpipe_options *options, uint32_t outputs,
                                           struct goldpipe_options *resolved);

/* Resolves the profile and fills `frame`, with as few renders as possible. `env` can then render
 * the scene again, and env->rules.consulted is set. After a failure the frame is empty. */
enum goldpipe_status scene_resolve_and_render(const struct goldpipe_scene *scene,
                                              const struct goldpipe_options *options,
                                              uint32_t outputs, struct goldpipe_options *resolved,
                                              struct env *env, struct goldpipe_frame *frame);

#endif
