// Flat cells under one white point light and a black ambient. A cell has the color of its top left
// vertex, which is at z = 0.
include "common/lighting.inc"

Ambient no_ambient = {{{0, 0, 0}, 0, {0, 0, 0}, 0}};
gsSPClearGeometryMode(G_SHADING_SMOOTH);
gsSPSetGeometryMode(G_LIGHTING_POSITIONAL);
gsSPLight(&no_ambient, LIGHT_2);

// (dx, dy, dz) is the light's offset from that vertex of cell n.
void set_point_light(int n, int dx, int dy, int dz, int kc, int kl, int kq)
{
    PosLight light = gdSPDefPosLight(255, 255, 255, CELL_X(n) + dx, CELL_Y(n) + dy, dz, kc, kl, kq);
    gsSPLight(&light, LIGHT_1);
    gsSPNumLights(NUMLIGHTS_1);
}
