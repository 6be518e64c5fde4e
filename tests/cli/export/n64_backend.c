/* Exported N64 scenes, copied to RDRAM by the stand-in <ultra64.h> and drawn by goldpipe. */
#include <goldpipe/n64.h>

#include "options.h"
#include "ultra64.h"

static struct goldpipe_n64 *n64;
static bool is_stored, has_failed;

enum goldpipe_outcome goldpipe_backend_begin(const struct goldpipe_case *scene)
{
    const struct goldpipe_options options = options_for(scene);
    goldpipe_n64_destroy(n64);
    is_stored = has_failed = false;
    gbi_host_begin(0x1000);
    (void)gbi_host_address(goldpipe_color_image, GOLDPIPE_COLOR_IMAGE_SIZE, GBI_HOST_BYTES);
    (void)gbi_host_address(goldpipe_depth_image, GOLDPIPE_DEPTH_IMAGE_SIZE, GBI_HOST_BYTES);
    return goldpipe_n64_create(&options, &n64) == GOLDPIPE_OK ? GOLDPIPE_DONE : GOLDPIPE_FAILED;
}

/* A scene builds all its lists before it runs the first. */
void goldpipe_backend_task(const struct goldpipe_case *scene, void *list)
{
    static u8 rdram[GOLDPIPE_N64_RDRAM_SIZE];
    if (!is_stored) {
        static const u8 end_marker;
        const u32 size = gbi_host_address(&end_marker, 1, GBI_HOST_BYTES);
        gbi_host_store(rdram, sizeof rdram);
        has_failed |= goldpipe_n64_write_rdram(n64, 0, rdram, size) != GOLDPIPE_OK;
        is_stored = true;
    }
    const u32 address = gbi_host_address(list, SIZE_MAX, GBI_HOST_WORDS);
    has_failed |= goldpipe_n64_run_task(n64, scene->microcode, address) != GOLDPIPE_OK;
}

enum goldpipe_outcome goldpipe_backend_read(const struct goldpipe_case *scene, unsigned char *rgb)
{
    struct goldpipe_image image;
    if (has_failed || goldpipe_n64_read_plane(n64, GOLDPIPE_COLOR, (u32)scene->width,
                                              (u32)scene->height, &image) != GOLDPIPE_OK)
        return GOLDPIPE_FAILED;
    return take_rgb(&image, rgb);
}
