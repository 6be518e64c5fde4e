/* Aurora as the backend of the C export. It renders without a window, into a 640 x 480 EFB. */
#include <aurora/aurora.h>
#include <dolphin/gx.h>
#include <dolphin/gx/GXAurora.h>

#include <mutex>
#include <vector>

#include "harness.h"

enum { READBACK_KEY = 0, BYTES_PER_PIXEL = 4 };

static void initialize_aurora()
{
    AuroraConfig config = {};
    config.appName = "goldpipe";
    config.userPath = "."; /* The default is under the home directory. */
    /* A missing directory disables the cache, and Aurora logs that as an error. With a cache, each
     * scene's process would compile the pipelines of all earlier scenes. */
    config.cachePath = "nonexistent-cache-directory";
    config.allowCpuAdapter = true;
    config.emulateXfb = true; /* Otherwise GXCopyDisp does not clear. */
    config.logLevel = LOG_WARNING;
    config.surface.type = AURORA_SURFACE_HEADLESS;
    aurora_initialize(0, nullptr, &config);
}

goldpipe_outcome goldpipe_backend_begin(const goldpipe_case *)
{
    static SCENE_ALIGNED u8 fifo[256 * 1024];
    static std::once_flag initialization;
    std::call_once(initialization, initialize_aurora);

    /* The null backend is Aurora's last fallback, and renders nothing. */
    if (aurora_get_backend() == BACKEND_NULL || !aurora_begin_frame())
        return GOLDPIPE_FAILED;
    GXInit(fifo, sizeof fifo);
    /* By default, Aurora drops a draw whose pipeline is still compiling. */
    AuroraSetDrawsBlocking(true);
    GXClear(GX_TRUE, GX_TRUE, GX_TRUE, GXColor{0, 0, 0, 255}, 0xffffff);
    return GOLDPIPE_DONE;
}

/* The read-back is asynchronous, so this submits empty frames until it completes. The harness's
 * timeout bounds the loop. */
static bool wait_for_readback(AuroraReadbackStream stream, AuroraReadbackDest *destination)
{
    while (!AuroraReadbackGet(stream, destination, 1)) {
        if (!aurora_begin_frame())
            return false;
        aurora_end_frame();
    }
    return true;
}

goldpipe_outcome goldpipe_backend_read(const goldpipe_case *scene, unsigned char *rgb)
{
    const AuroraReadbackStream stream = AuroraReadbackCreateStream();
    u32 efb_width = 0;
    u32 efb_height = 0;
    const bool is_requested =
        AuroraReadbackCaptureColor(stream, READBACK_KEY, &efb_width, &efb_height);
    aurora_end_frame();

    const u32 size = efb_width * efb_height * BYTES_PER_PIXEL;
    std::vector<u8> rgba(size);
    AuroraReadbackDest destination = {READBACK_KEY, rgba.data(), size, GX_FALSE};
    const bool has_image = is_requested && (u32)scene->width <= efb_width &&
                           (u32)scene->height <= efb_height &&
                           wait_for_readback(stream, &destination);
    for (int y = 0; has_image && y < scene->height; y++)
        for (int x = 0; x < scene->width; x++, rgb += 3)
            memcpy(rgb, &rgba[((size_t)y * efb_width + (size_t)x) * BYTES_PER_PIXEL], 3);
    AuroraReadbackDestroyStream(stream);
    return has_image ? GOLDPIPE_DONE : GOLDPIPE_FAILED;
}
