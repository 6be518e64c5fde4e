/* Records the stream that the relay sends to the GPU. oracle/scene/recording.c saves it. */
#include <string.h>

#include "base/bytes.h"
#include "sdk/gx/host/host.h"

/* The first pixel of the display copy's source, and whether every pixel there equals it. */
static enum goldpipe_status read_background(struct goldpipe_gx_sdk *host, enum goldpipe_plane plane,
                                            uint32_t *rgba, bool *is_uniform)
{
    const struct sdk_copy *copy = &host->sdk.shadow.display_copy;
    const uint32_t x = min_u32(copy->source.x, GX_EFB_WIDTH - 1);
    const uint32_t y = min_u32(copy->source.y, GX_EFB_HEIGHT - 1);
    const struct goldpipe_rect rect = {x, y,
                                       min_u32(copy->size.width_minus_1 + 1, GX_EFB_WIDTH - x),
                                       min_u32(copy->size.height_minus_1 + 1, GX_EFB_HEIGHT - y)};
    struct goldpipe_image image;
    TRY(goldpipe_gx_read(host->gx, plane, &rect, &image));
    *rgba = load_be32(image.pixels);
    *is_uniform =
        memcmp(image.pixels, image.pixels + 4, 4 * ((size_t)image.width * image.height - 1)) == 0;
    goldpipe_image_free(&image);
    return GOLDPIPE_OK;
}

/* A log has no EFB: a player fills it with the clear registers of the snapshot. This sets them to
 * what the EFB holds. */
static enum goldpipe_status send_background(struct goldpipe_gx_sdk *host)
{
    uint32_t rgba;
    uint32_t depth;
    bool is_uniform[2];
    TRY(read_background(host, GOLDPIPE_COLOR, &rgba, &is_uniform[0]));
    TRY(read_background(host, GOLDPIPE_DEPTH, &depth, &is_uniform[1]));
    if (!is_uniform[0] || !is_uniform[1]) {
        env_warn(&host->env, "the recording starts with an image in the EFB, which a FIFO log "
                             "cannot hold; start it after a GXCopyDisp that clears");
        return GOLDPIPE_OK;
    }
    const struct gx_xf_color c = gx_xf_color_decode(rgba);
    host_relay_bp(host, GX_BP_CLEAR_AR, gx_clear_ar_encode((struct gx_clear_ar){c.red, c.alpha}));
    host_relay_bp(host, GX_BP_CLEAR_GB, gx_clear_gb_encode((struct gx_clear_gb){c.blue, c.green}));
    host_relay_bp(host, GX_BP_CLEAR_Z, depth >> 8);
    return host_feed_gpu(host);
}

enum goldpipe_status goldpipe_gx_sdk_start_recording(struct goldpipe_gx_sdk *sdk, size_t max_bytes)
{
    TRY(host_flush(sdk));
    TRY(send_background(sdk));
    const enum goldpipe_status status = goldpipe_gx_start_recording(sdk->gx, max_bytes);
    for (uint32_t address = GX_BP_CLEAR_AR; address <= GX_BP_CLEAR_Z; address++)
        host_relay_bp(sdk, address, sdk->bp[address]);
    TRY(host_feed_gpu(sdk));
    return status;
}

void goldpipe_gx_sdk_stop_recording(struct goldpipe_gx_sdk *sdk)
{
    if (sdk != NULL)
        goldpipe_gx_stop_recording(sdk->gx);
}
