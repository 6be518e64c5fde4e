/* Capabilities: what a backend must support to render a scene. A capability is a system, a
 * microcode or a vector's tag, and its name is case-insensitive. */
#ifndef ORACLE_SUITE_CAPABILITIES_H
#define ORACLE_SUITE_CAPABILITIES_H

#include <goldpipe/scene.h>

#include "oracle/io/text.h"

/* "gx" or "n64". */
const char *get_system_capability(enum goldpipe_system system);

/* For the scene's selected microcode. */
bool scene_requires_capability(const struct goldpipe_scene_info *info, const char *capability);

/* Adds every system, every microcode and the capabilities of the call tables. Vectors can have
 * further tags. */
void collect_builtin_capabilities(struct strings *capabilities);

/* Vectors can define their own tags, so an unknown name gets a warning only if it resembles one of
 * `capabilities` or a built-in one. */
enum goldpipe_status warn_about_misspelled_features(struct logger *logger,
                                                    const struct strings *features,
                                                    struct strings *capabilities);

#endif
