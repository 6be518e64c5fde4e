/* GXWGFifo and wgPipe. C cannot intercept an assignment, so each type has a member of its own,
 * which is examined at the next access to the pipe or the next call. */
#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/host/host.h"

#define EMPTY_INTEGER INT64_MIN
#define EMPTY_REAL 0x7fa5a5a5U /* a signaling NaN, which no arithmetic produces */

static void append_scalar(struct goldpipe_gx_sdk *host, uint32_t value, size_t size)
{
    uint8_t bytes[4];
    store_be32(bytes, value);
    struct sdk *sdk = sdk_begin_call(&host->machine, "GXWGFifo", false);
    sdk_send_vertex_data(sdk, bytes + 4 - size, size);
    if (host->status == GOLDPIPE_OK)
        host->status = sdk->status;
}

static void clear_pipe(struct goldpipe_gx_sdk_pipe *pipe)
{
    for (size_t i = 0; i < COUNT_OF(pipe->integers); i++)
        pipe->integers[i] = EMPTY_INTEGER;
    pipe->real = EMPTY_REAL;
}

void host_drain_pipe(struct goldpipe_gx_sdk *host)
{
    if (!host->pipe_in_use)
        return;
    struct goldpipe_gx_sdk_pipe written;
    memcpy(&written, &host->pipe, sizeof written); /* the program wrote through another type */
    for (size_t i = 0; i < COUNT_OF(written.integers); i++)
        if (written.integers[i] != EMPTY_INTEGER)
            append_scalar(host, (uint32_t)written.integers[i], (size_t)1 << i / 2);
    if (written.real != EMPTY_REAL)
        append_scalar(host, written.real, 4);
    clear_pipe(&host->pipe);
}

struct goldpipe_gx_sdk_pipe *goldpipe_gx_sdk_get_pipe(struct goldpipe_gx_sdk *sdk)
{
    if (sdk == NULL)
        return NULL;
    if (!sdk->pipe_in_use)
        clear_pipe(&sdk->pipe);
    sdk->pipe_in_use = true;
    host_drain_pipe(sdk);
    return &sdk->pipe;
}
