/* Records a GX scene as a script. At each draw and copy, the registers that it depends on are
 * described as SDK calls, or as raw writes where no call gives their values. */
#ifndef ORACLE_CONVERT_GX_RECORDER_H
#define ORACLE_CONVERT_GX_RECORDER_H

#include "oracle/convert/script.h"
#include "oracle/scene/scene.h"

enum {
    GX_METHOD_ONE_FRAME, /* earlier frames contribute only their clears */
    GX_METHOD_ALL_FRAMES,
    GX_METHOD_COUNT,
};

/* Appends the scene's selected frame to `script`. */
enum goldpipe_status gx_record_script(const struct goldpipe_scene *scene, const struct env *env,
                                      uint32_t method, struct script *script);

#endif
