/* The SDK for host programs. The encoder's stream refers to host memory (SDK_OP_HOST_DATA). The
 * relay translates it into a stream for the GPU: it uploads textures and palettes to guest memory
 * on use, downloads copy destinations, and replaces every vertex index by its data. A display list
 * is a stream of the same kind, so no state is stored per pointer. */
#ifndef SDK_GX_HOST_HOST_H
#define SDK_GX_HOST_HOST_H

#include <goldpipe/sdk/context.h>

#include "gx/pixel/pixel_pipeline.h"
#include "gx/vertex/layout.h"
#include "sdk/gx/sdk.h"

/* In sdk_data.address of a host array: its scalars are big-endian instead of in host byte order. */
#define HOST_BIG_ENDIAN 1U

#define HOST_CACHE_ENTRIES 2048

/* Copies of textures in guest memory, by host address. */
struct host_textures {
    struct sdk_data entries[HOST_CACHE_ENTRIES];
    uint32_t used; /* bytes of the arena */

    struct sdk_data maps[GX_MAPS];
    uint32_t stale; /* bit n: map n must be uploaded before it is next sampled */
};

struct goldpipe_gx_sdk {
    struct env env;
    struct goldpipe_gx *gx;
    enum goldpipe_status status;

    struct call_context machine;
    struct sdk sdk;
    struct buffer encoded, relayed;
    struct goldpipe_gx_sdk_pipe pipe;
    bool pipe_in_use;

    struct gx_cp cp; /* as the program set them */
    uint32_t bp[GX_BP_REGISTERS];
    struct gx_layout layouts[GX_VERTEX_FORMATS];
    uint32_t valid_layouts;       /* bit n: layouts[n] is up to date */
    struct sdk_data pending_data; /* for the next command */
    struct sdk_data arrays[GX_ARRAYS], palette, preload, destination;
    struct host_textures textures;

    struct goldpipe_gx_sdk_settings settings;
    struct goldpipe_gx_tex_region default_region;
    bool draw_done, draw_sync; /* their callbacks are pending */
    void (*frame_callback)(void *user, const struct goldpipe_image *image);
    void *frame_user;
};

/* context.c. Relays the complete commands, and calls the callbacks that they trigger. */
void host_process_commands(struct goldpipe_gx_sdk *host);
/* The same, but fails if a command is incomplete. `host` may be NULL. */
enum goldpipe_status host_flush(struct goldpipe_gx_sdk *host);

/* pipe.c. Appends the value that the program assigned to a member of the pipe, if any. */
void host_drain_pipe(struct goldpipe_gx_sdk *host);

/* relay.c. Runs every complete command of `encoded`. */
enum goldpipe_status host_relay_commands(struct goldpipe_gx_sdk *host);
/* Passes `relayed` to the GPU and empties it. */
enum goldpipe_status host_feed_gpu(struct goldpipe_gx_sdk *host);
void host_relay_bp(struct goldpipe_gx_sdk *host, uint32_t address, uint32_t value);

/* arrays.c. `command` is complete. */
enum goldpipe_status host_relay_draw(struct goldpipe_gx_sdk *host, const uint8_t *command,
                                     const struct gx_layout *layout);
enum goldpipe_status host_relay_indexed_load(struct goldpipe_gx_sdk *host, const uint8_t *command);

/* textures.c. Uploads the maps that the next draw samples. */
enum goldpipe_status host_refresh_maps(struct goldpipe_gx_sdk *host);

#endif
