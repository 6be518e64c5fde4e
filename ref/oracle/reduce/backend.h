/* Runs a backend's command on a vector, and classifies the result. */
#ifndef ORACLE_REDUCE_BACKEND_H
#define ORACLE_REDUCE_BACKEND_H

#include <goldpipe/check.h>
#include <goldpipe/export.h>

#include "oracle/convert/converter.h"
#include "oracle/io/process.h"

struct backend_config {
    const char *command; /* with {scene} and {image} */
    bool reads_vector;   /* {scene} is the vector itself; otherwise its export in `format` */
    enum goldpipe_export_format format;
    uint32_t timeout_seconds;
    struct goldpipe_check_options check;
    const volatile sig_atomic_t *is_canceled;
};

enum failure_kind {
    FAILURE_NONE,
    FAILURE_PROCESS,  /* a nonzero exit status, a signal or a timeout */
    FAILURE_NO_IMAGE, /* it succeeded, but wrote no readable image */
    FAILURE_PIXELS,
    FAILURE_NOT_COMPARABLE, /* the image has another size, or too much is undefined */
};

struct backend_result {
    enum failure_kind kind;
    struct process_result process;
    struct goldpipe_image image;
    struct goldpipe_verdict verdict;
};

/* Runs the command on converter->scene. Free the result after a failure too. */
enum goldpipe_status backend_run(const struct backend_config *config, struct converter *converter,
                                 struct backend_result *result);
void backend_result_free(struct backend_result *result);

/* Such as "exits with status 3". */
void backend_describe_result(struct buffer *out, const struct backend_result *result);
/* Appends the end of what the last run printed. */
void backend_add_log(struct buffer *out, const struct converter *converter);

#endif
