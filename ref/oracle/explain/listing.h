/* The disassembly of a scene, streamed as its commands run. */
#ifndef ORACLE_EXPLAIN_LISTING_H
#define ORACLE_EXPLAIN_LISTING_H

#include "oracle/scene/scene.h"

struct listing_options {
    bool json;
    bool brief; /* omits the groups inside a command, but not their warnings */
    void (*write)(void *user, const void *text, size_t size);
    void *user;
};

/* Lists the selected frame. After an error, the listing ends with the failing command, and JSON is
 * still well formed. A vector that names no profile is read under `hardware`. */
enum goldpipe_status listing_write(const struct goldpipe_scene *scene,
                                   const struct goldpipe_options *options,
                                   struct listing_options config);

#endif
