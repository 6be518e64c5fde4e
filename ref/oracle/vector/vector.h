/* Vectors: scenes written as SDK calls or gbi.h macros. See docs/reference/vectors.md. A parsed
 * vector is immutable, so threads may share it. */
#ifndef ORACLE_VECTOR_VECTOR_H
#define ORACLE_VECTOR_VECTOR_H

#include "base/env.h"
#include "base/logger.h"
#include "base/playback.h"

#define VECTOR_VERSION 1

struct vector;

/* A vector's metadata, valid until vector_close. */
struct vector_info {
    const char *path;
    enum goldpipe_system system;
    uint32_t width, height;
    enum goldpipe_profile profile; /* GOLDPIPE_PROFILE_OF_SCENE if it names none */
    const char *const *microcodes; /* N64: at least one. GX: none */
    size_t microcode_count;
    const char *description; /* its leading comment as one line, or "" */
    const char *disputed;    /* the reason, or NULL */
    const char *const *tags; /* explicit and derived; sorted */
    size_t tag_count;
    const char *const *files; /* the vector, its includes and its data files */
    size_t file_count;
    size_t expectation_count;
    bool expects_by_profile; /* an `expect` line names a profile */
};

/* Errors are logged with their file, line and column. `suite_directory` contains the suite's gx/
 * and n64/, and is the last entry of the include path; it may be NULL. */
enum goldpipe_status vector_open(struct logger *logger, const char *path,
                                 const char *suite_directory, struct vector **vector);
/* Like vector_open, for text in memory, which is copied. If `path` is NULL, file names resolve
 * only in `suite_directory`. */
enum goldpipe_status vector_parse(struct logger *logger, const char *path,
                                  const char *suite_directory, const void *text, size_t size,
                                  struct vector **vector);
void vector_close(struct vector *vector);

const struct vector_info *vector_get_info(const struct vector *vector);

/* In the functions below, `microcode` is any microcode's name, or NULL for the vector's first.
 * `profile` only selects the `expect ... under` lines: the active rules are those of `env`. */

/* Whether an `expect error` line applies, in which case there is no image and no golden. */
bool vector_expects_error(const struct vector *vector, enum goldpipe_profile profile,
                          const char *microcode);

/* Draws the vector as frame 0, at the size of its `size` directive. A diagnostic that matches an
 * `expect diagnostic` line is suppressed. */
enum goldpipe_status vector_play(const struct vector *vector, struct env *env,
                                 const char *microcode, const struct playback *playback);

/* Like vector_play, but also checks the `expect` lines; env->trace must be NULL. Each failed
 * line is logged as an error and counted in *failure_count, and the status remains GOLDPIPE_OK.
 * After an expected error the status is also GOLDPIPE_OK, and the sink receives no frame. */
enum goldpipe_status vector_check(const struct vector *vector, struct env *env,
                                  enum goldpipe_profile profile, const char *microcode,
                                  const struct playback *playback, uint32_t *failure_count);

#endif
