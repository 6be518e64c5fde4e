/* Temporary directories. */
#ifndef ORACLE_IO_SCRATCH_H
#define ORACLE_IO_SCRATCH_H

#include "base/logger.h"

/* Creates a private directory in the system's temporary directory. */
enum goldpipe_status scratch_create(struct logger *logger, char **path);
/* Removes the directory with its contents, without following links, and frees `path`, which may
 * be NULL. */
void scratch_destroy(char *path);

#endif
