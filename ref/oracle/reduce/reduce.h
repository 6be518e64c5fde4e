/* Reduces a scene on which a backend fails to a short vector on which it fails in the same way.
 * See docs/guides/reduce.md. */
#ifndef ORACLE_REDUCE_REDUCE_H
#define ORACLE_REDUCE_REDUCE_H

#include "oracle/reduce/backend.h"

struct reduce_progress {
    const char *pass; /* its name */
    uint32_t run_count;
    size_t line_count, operation_count;
};

struct reduce_config {
    struct backend_config backend;
    const char *output_path;
    const struct file_guard *inputs;
    void (*report_progress)(void *user, const struct reduce_progress *progress);
    void *user;
};

/* The output is replaced after each successful step, so it always holds the best result. A
 * canceled reduction succeeds. `summary` receives a few lines of text. */
enum goldpipe_status reduce_scene(struct logger *logger, const struct goldpipe_scene *scene,
                                  const struct goldpipe_options *options,
                                  const struct reduce_config *config, struct buffer *summary);

#endif
