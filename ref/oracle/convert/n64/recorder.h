/* Records an N64 scene as a script, with one operation for each command. Calls and branches are
 * flattened, and addresses become variables. */
#ifndef ORACLE_CONVERT_N64_RECORDER_H
#define ORACLE_CONVERT_N64_RECORDER_H

#include "oracle/convert/script.h"
#include "oracle/scene/scene.h"

#define N64_METHOD_COUNT 5

/* Appends the scene's selected frame to `script`. */
enum goldpipe_status n64_record_script(const struct goldpipe_scene *scene, const struct env *env,
                                       uint32_t method, struct script *script);

#endif
