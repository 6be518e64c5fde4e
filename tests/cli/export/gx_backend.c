/* Exported GX scenes, drawn through <goldpipe/gx_sdk.h>. */
#include <goldpipe/gx_sdk.h>

#include "options.h"

enum goldpipe_outcome goldpipe_backend_begin(const struct goldpipe_case *scene)
{
    const struct goldpipe_options options = options_for(scene);
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    return goldpipe_gx_sdk_create(&options, &goldpipe_gx_sdk_current) == GOLDPIPE_OK
               ? GOLDPIPE_DONE
               : GOLDPIPE_FAILED;
}

enum goldpipe_outcome goldpipe_backend_read(const struct goldpipe_case *scene, unsigned char *rgb)
{
    const struct goldpipe_rect rect = {0, 0, (uint32_t)scene->width, (uint32_t)scene->height};
    struct goldpipe_image image;
    if (goldpipe_gx_sdk_read(goldpipe_gx_sdk_current, GOLDPIPE_COLOR, &rect, &image) != GOLDPIPE_OK)
        return GOLDPIPE_FAILED;
    return take_rgb(&image, rgb);
}
