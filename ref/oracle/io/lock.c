#include "oracle/io/lock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "oracle/io/path.h"
#include "oracle/io/platform.h"

#define LOCK_FILE_NAME ".goldpipe.lock"

enum goldpipe_status file_lock_acquire(struct logger *logger, const char *path,
                                       struct file_lock *lock)
{
    char *target = path_resolve(path); /* every symbolic link to a file shares its lock */
    if (target == NULL && errno == ENOMEM)
        return log_no_memory(logger);
    lock->path = path_join_sibling(target != NULL ? target : path, LOCK_FILE_NAME);
    free(target);
    if (lock->path == NULL)
        return log_no_memory(logger);
    if (platform_acquire_lock(lock->path, &lock->handle))
        return GOLDPIPE_OK;
    log_error(logger, "cannot write the lock file '%s': %s", lock->path, strerror(errno));
    free(lock->path);
    return GOLDPIPE_IO;
}

void file_lock_release(struct file_lock *lock)
{
    platform_release_lock(lock->path, lock->handle);
    free(lock->path);
}
