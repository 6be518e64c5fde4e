#include "oracle/io/spool.h"

#include <errno.h>
#include <string.h>

#include "oracle/io/platform.h"

#define SPOOL_THRESHOLD ((size_t)4 << 20)

void spool_drain(struct spool *spool, struct buffer *tail)
{
    if (tail->size < SPOOL_THRESHOLD)
        return;
    if (spool->error == 0 && spool->file == NULL)
        spool->file = platform_create_temporary();
    if (spool->error == 0 &&
        (spool->file == NULL || fwrite(tail->data, 1, tail->size, spool->file) != tail->size))
        spool->error = errno != 0 ? errno : EIO;
    spool->size += tail->size;
    tail->size = 0;
}

enum goldpipe_status spool_restore(struct logger *logger, struct spool *spool, struct buffer *tail)
{
    if (spool->error != 0)
        return log_failure(logger, spool->error == ENOMEM ? GOLDPIPE_NO_MEMORY : GOLDPIPE_IO,
                           "cannot write a temporary file: %s", strerror(spool->error));
    if (spool->size == 0)
        return GOLDPIPE_OK;
    const size_t tail_size = tail->size;
    if (buffer_extend(tail, spool->size) == NULL)
        return log_no_memory(logger);
    memmove((char *)tail->data + spool->size, tail->data, tail_size);
    if (fseek(spool->file, 0, SEEK_SET) != 0 ||
        fread(tail->data, 1, spool->size, spool->file) != spool->size)
        return log_failure(logger, GOLDPIPE_IO, "cannot read a temporary file: %s",
                           strerror(errno));
    spool_free(spool);
    return GOLDPIPE_OK;
}

void spool_free(struct spool *spool)
{
    if (spool->file != NULL)
        (void)fclose(spool->file);
    *spool = (struct spool){0};
}
