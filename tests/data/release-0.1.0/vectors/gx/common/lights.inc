// Lights for cells.
include "cells.inc"

// So far away that every vertex sees it in the direction (x, y, z), which must have length 1.
void distant_light(GXLightID id, f32 x, f32 y, f32 z, GXColor c)
{
    GXLightObj light;
    GXInitLightPos(&light, x * 1e7f, y * 1e7f, z * 1e7f);
    GXInitLightDir(&light, -x, -y, -z);
    GXInitLightAttn(&light, 1, 0, 0, 1, 0, 0);
    GXInitLightColor(&light, c);
    GXLoadLightObjImm(&light, id);
}

// The channel is its material times (ambient + the lights' clamped diffuse terms).
void light_channel(GXChannelID channel, u32 lights, GXColor ambient)
{
    GXSetChanCtrl(channel, GX_TRUE, GX_SRC_REG, GX_SRC_VTX, lights, GX_DF_CLAMP, GX_AF_NONE);
    GXSetChanAmbColor(channel, ambient);
}

// The last cell is a material of 255 under this much light: (255 x (sum + (sum >> 7))) >> 8.
void white_lit_by(int sum)
{
    GXColor lit = grey(255 * (sum + (sum >> 7)) >> 8);
    expect vertex (4 * cells - 4) color 0 = (lit.r, lit.g, lit.b)
    cell_is(lit);
}
