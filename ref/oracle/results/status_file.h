/* A status file: a backend's statement of why a case has no image. docs/guides/ci.md gives the
 * format. */
#ifndef ORACLE_RESULTS_STATUS_FILE_H
#define ORACLE_RESULTS_STATUS_FILE_H

#include "oracle/results/result.h"

/* Sets the outcome, the message and the cause of `result`. */
enum goldpipe_status status_file_read(struct logger *logger, const char *path,
                                      struct result *result);

/* Whether the outcome is RESULT_MISSING, or a failure that a status file reported. */
bool result_is_without_image(const struct result *result);

#endif
