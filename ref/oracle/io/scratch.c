#include "oracle/io/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "oracle/io/platform.h"
#include "oracle/io/text.h"

#define MAX_OPEN_DIRECTORIES 16

enum goldpipe_status scratch_create(struct logger *logger, char **path)
{
#ifdef _WIN32
    *path = _tempnam(NULL, "goldpipe-");
    const bool is_created = *path != NULL && platform_create_directory(*path);
#else
    const char *parent = getenv("TMPDIR");
    *path = text_format("%s/goldpipe-XXXXXX", parent != NULL && *parent != '\0' ? parent : "/tmp");
    const bool is_created = *path != NULL && mkdtemp(*path) != NULL;
#endif
    if (is_created)
        return GOLDPIPE_OK;
    if (*path == NULL)
        return log_no_memory(logger);
    log_error(logger, "cannot create the temporary directory %s: %s", *path, strerror(errno));
    free(*path);
    *path = NULL;
    return GOLDPIPE_IO;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status;
    (void)position;
    (void)(type == FTW_DP ? rmdir(path) : unlink(path));
    return 0;
}

void scratch_destroy(char *path)
{
    if (path != NULL)
        (void)nftw(path, remove_entry, MAX_OPEN_DIRECTORIES, FTW_DEPTH | FTW_PHYS);
    free(path);
}
