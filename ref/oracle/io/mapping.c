#include "oracle/io/mapping.h"

#include <errno.h>
#include <string.h>

#include "oracle/io/platform.h"

#define EVICTION_INTERVAL ((uint64_t)4 << 20) /* bytes */

enum goldpipe_status mapping_open(struct logger *logger, const char *path, size_t size,
                                  struct buffer *contents)
{
    *contents = (struct buffer){platform_map_file(path, size), size};
    if (contents->data != NULL)
        return GOLDPIPE_OK;
    contents->size = 0;
    if (errno == ENOMEM)
        return log_no_memory(logger);
    return log_failure(logger, GOLDPIPE_IO, "cannot map '%s': %s", path, strerror(errno));
}

void mapping_close(struct buffer *contents)
{
    platform_unmap_file(contents->data, contents->size);
    *contents = (struct buffer){0};
}

static void evict_periodically(void *user, uint64_t byte_count)
{
    struct mapping_pass *pass = user;
    pass->resident_size += byte_count;
    if (pass->resident_size < EVICTION_INTERVAL)
        return;
    platform_evict_mapping(pass->contents->data, pass->contents->size);
    pass->resident_size = 0;
}

struct progress_observer mapping_create_observer(struct mapping_pass *pass)
{
    return (struct progress_observer){evict_periodically, pass};
}
