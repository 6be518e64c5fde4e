/* Writes one frame of a scene in another format. */
#ifndef ORACLE_CONVERT_CONVERT_H
#define ORACLE_CONVERT_CONVERT_H

#include <goldpipe/scene.h>

#include "oracle/io/file.h"

/* The extension of `path` selects the format: .vec, .dff or .rdp. `inputs` may be NULL. */
enum goldpipe_status convert_scene(struct logger *logger, const struct file_guard *inputs,
                                   const struct goldpipe_scene *scene,
                                   const struct goldpipe_options *options, const char *path);

#endif
