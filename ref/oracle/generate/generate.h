/* Random vectors that `check` can decide. See docs/guides/random-testing.md. */
#ifndef ORACLE_GENERATE_GENERATE_H
#define ORACLE_GENERATE_GENERATE_H

#include <goldpipe/scene.h>

#include "oracle/io/text.h"

struct generate_config {
    enum goldpipe_system system;
    uint32_t seed;
    struct strings unsupported_features;
};

/* Writes scene `index` of the seed as DIRECTORY/SYSTEM-SEED-INDEX.vec. It replaces only a file
 * with the same text, since any other may have been edited. */
enum goldpipe_status generate_vector(struct logger *logger, const struct generate_config *config,
                                     uint32_t index, const char *directory);

#endif
