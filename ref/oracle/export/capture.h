/* A save state or an RDRAM image, in the export format rdram. */
#ifndef ORACLE_EXPORT_CAPTURE_H
#define ORACLE_EXPORT_CAPTURE_H

#include "oracle/io/json.h"
#include "oracle/scene/scene.h"

/* Adds the scene's members to its open manifest entry, and its RDRAM to the empty buffer `bytes`.
 * `image` is the scene's render. An allocation failure sets bytes->failed. */
void export_capture(const struct goldpipe_scene *scene, const struct goldpipe_image *image,
                    struct json *json, struct buffer *bytes);

#endif
