/* Saves the recording of a GX context or an SDK context to a file. */
#include "capture/dff/recorder.h"
#include "gx/context.h"
#include "oracle/io/file.h"
#include "sdk/gx/host/host.h"

enum goldpipe_status goldpipe_gx_save_recording(struct goldpipe_gx *gx, const char *path)
{
    struct buffer log = {0};
    enum goldpipe_status status = dff_write_recording(gx, &log);

    if (status == GOLDPIPE_OK)
        status = file_write_buffer(&gx->env->logger, path, &log);
    buffer_free(&log);
    return status;
}

/* A failed context is saved too, because its log reproduces the failure. */
enum goldpipe_status goldpipe_gx_sdk_save_recording(struct goldpipe_gx_sdk *sdk, const char *path)
{
    if (sdk == NULL)
        return GOLDPIPE_NO_MEMORY;
    host_process_commands(sdk);
    return goldpipe_gx_save_recording(sdk->gx, path);
}
