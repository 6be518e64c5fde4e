// Generated texture coordinates, shown on a texture of 8 x 8 zones: red rises with s, and green
// with t. A dot product of -1..1 with a LookAt vector spans it, so a component c of a normal gives
// zone 4 + c / 32.
include "common/lighting.inc"

int level(int i) { return (4 * i + 3) * 33 / 4; } // exact in five bits
GXColor zone(int s, int t) { return rgb(level(s), level(t), 0x84); }

Lights1 lamp = gdSPDefLights1(255, 255, 255, 0, 0, 0, 0, 0, 127);
// Which 1.x slot is which is disputed (light/lookat-axes), so others give both one direction.
LookAt both_x = gdSPDefLookAt(127, 0, 0, 127, 0, 0);
u8 zones[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, 8, 8, zone);

// The directions are taken up with the light count, so this follows gsSPLookAt.
void generate(void)
{
    gsSPSetLights1(lamp);
    gsSPSetGeometryMode(G_LIGHTING | G_TEXTURE_GEN);
    gsSPTexture(8 << 6, 8 << 6, 0, G_TX_RENDERTILE, G_ON);
    gsDPPipeSync();
    gsDPSetCombineMode(G_CC_DECALRGB, G_CC_DECALRGB);
    gsDPLoadTextureBlock(zones, G_IM_FMT_RGBA, G_IM_SIZ_16b, 8, 8, 0, G_TX_CLAMP, G_TX_CLAMP, 3, 3,
                         G_TX_NOLOD, G_TX_NOLOD);
}
