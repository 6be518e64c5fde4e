/* A lock between processes, for a read-modify-write of a file that is replaced by renaming. */
#ifndef ORACLE_IO_LOCK_H
#define ORACLE_IO_LOCK_H

#include "base/logger.h"

struct file_lock {
    char *path; /* of the lock file */
    intptr_t handle;
};

/* Blocks until no other process holds the lock of the directory that contains `path`, which need
 * not exist. The system releases the lock of a process that is killed. */
enum goldpipe_status file_lock_acquire(struct logger *logger, const char *path,
                                       struct file_lock *lock);
/* Only after a successful file_lock_acquire. */
void file_lock_release(struct file_lock *lock);

#endif
