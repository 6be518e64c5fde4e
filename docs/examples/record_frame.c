/* Records one frame of libogc drawing code as a FIFO log: record_frame OUTPUT.dff */
#include <stdio.h>

#include <gccore.h>

#define RECORDED_FRAME 2

/* The game's code, which also compiles for the console and for the port. */

static void set_up_floor(void)
{
    static u8 texels[8 * 4]; /* one I8 tile: a ramp from left to right */
    const GXColor sky = {0x30, 0x50, 0x90, 0xff};
    GXTexObj texture;
    Mtx44 projection;

    for (int i = 0; i < 8 * 4; i++)
        texels[i] = (u8)(31 + i % 8 * 32);
    DCFlushRange(texels, sizeof texels);
    GX_InitTexObj(&texture, texels, 8, 4, GX_TF_I8, GX_MIRROR, GX_CLAMP, GX_FALSE);
    GX_InitTexObjFilterMode(&texture, GX_NEAR, GX_NEAR);
    GX_LoadTexObj(&texture, GX_TEXMAP0);
    GX_SetVtxDesc(GX_VA_TEX0, GX_DIRECT);
    GX_SetCopyClear(sky, GX_MAX_Z24);
    guFrustum(projection, 0.75F, -0.75F, -1, 1, 1, 10);
    GX_LoadProjectionMtx(projection, GX_PERSPECTIVE);
}

static void draw_floor(int frame)
{
    GX_Begin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        const f32 x = i == 1 || i == 2 ? 2 : -2;
        GX_Position3f32(x, -1, i < 2 ? -8 : -2);
        GX_TexCoord2f32(x + (f32)frame / 8, 0);
    }
    GX_End();
    GX_CopyDisp(NULL, GX_TRUE);
}

/* The main loop of the build that links goldpipe. */

int main(int argc, char **argv)
{
    if (argc != 2) {
        (void)fputs("usage: record_frame OUTPUT.dff\n", stderr);
        return 2;
    }
    GX_Init(NULL, 0);
    set_up_floor();
    for (int frame = 0; frame < RECORDED_FRAME; frame++)
        draw_floor(frame);

    enum goldpipe_status status = goldpipe_gx_sdk_start_recording(goldpipe_gx_sdk_current, 0);
    draw_floor(RECORDED_FRAME);
    if (status == GOLDPIPE_OK)
        status = goldpipe_gx_sdk_save_recording(goldpipe_gx_sdk_current, argv[1]);
    goldpipe_gx_sdk_destroy(goldpipe_gx_sdk_current);
    return status == GOLDPIPE_OK ? 0 : 1;
}
