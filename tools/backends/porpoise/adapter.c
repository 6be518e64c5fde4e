/* libPorpoise 770d9676 as the backend of the C export. Only SDK calls are needed, so this also
 * suits any library whose GXInit opens a window and whose GXPeekARGB works. */
#include <dolphin/gx.h>

#include "harness.h"

enum goldpipe_outcome goldpipe_backend_begin(const struct goldpipe_case *scene)
{
    static SCENE_ALIGNED u8 fifo[256 * 1024];
    static SCENE_ALIGNED u8 display[640 * 528 * 2];
    const u16 width = (u16)scene->width;
    const u16 height = (u16)scene->height;

    GXInit(fifo, sizeof fifo);

    /* A copy is the only way to clear the EFB. */
    GXSetCopyClear((GXColor){0, 0, 0, 255}, 0xffffff);
    GXSetDispCopySrc(0, 0, width, height);
    GXSetDispCopyDst((u16)((width + 15) & ~15), height);
    GXCopyDisp(display, GX_TRUE);
    return GOLDPIPE_DONE;
}

enum goldpipe_outcome goldpipe_backend_read(const struct goldpipe_case *scene, unsigned char *rgb)
{
    GXDrawDone();
    for (int y = 0; y < scene->height; y++) {
        for (int x = 0; x < scene->width; x++) {
            u32 argb = 0;
            GXPeekARGB((u16)x, (u16)y, &argb);
            *rgb++ = (unsigned char)(argb >> 16);
            *rgb++ = (unsigned char)(argb >> 8);
            *rgb++ = (unsigned char)argb;
        }
    }
    return GOLDPIPE_DONE;
}
