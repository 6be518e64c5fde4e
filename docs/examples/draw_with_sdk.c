/* Code written for the GX SDK, drawn by goldpipe. Only the read-back is goldpipe's own. */
#include <stdio.h>

#include <dolphin/gx.h>
#include <dolphin/mtx.h>

static void draw_triangle(void)
{
    const GXColor orange = {0xff, 0x80, 0x00, 0xff};
    Mtx44 projection;

    MTXOrtho(projection, 0, 480, 0, 640, 0, 1);
    GXSetProjection(projection, GX_ORTHOGRAPHIC);
    GXSetNumTexGens(0);
    GXSetNumChans(1);
    GXSetChanCtrl(GX_COLOR0A0, GX_FALSE, GX_SRC_REG, GX_SRC_REG, GX_LIGHT_NULL, GX_DF_NONE,
                  GX_AF_NONE);
    GXSetChanMatColor(GX_COLOR0A0, orange);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
    GXSetZMode(GX_FALSE, GX_ALWAYS, GX_FALSE);

    GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3);
    GXPosition3f32(320, 100, -0.5F);
    GXPosition3f32(500, 380, -0.5F);
    GXPosition3f32(140, 380, -0.5F);
    GXEnd();
}

int main(void)
{
    const struct goldpipe_rect middle = {320, 240, 1, 1};
    struct goldpipe_image image;

    GXInit(NULL, 0);
    draw_triangle();
    const enum goldpipe_status status =
        goldpipe_gx_sdk_read(goldpipe_gx_sdk_current, GOLDPIPE_COLOR, &middle, &image);
    if (status == GOLDPIPE_OK) {
        printf("the middle pixel is #%02x%02x%02x\n", image.pixels[0], image.pixels[1],
               image.pixels[2]);
        goldpipe_image_free(&image);
    }
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    return status == GOLDPIPE_OK ? 0 : 1;
}
