// Flat cells with one normal each, with lighting on.
include "common/stage.inc"

void facing(int n, int x, int y, int z) { cell(n, (GXColor){x & 255, y & 255, z & 255, 255}); }

// The normal has length 127, and points towards +z as far as x and y leave room.
void tilted(int n, int x, int y)
{
    int z = 127;
    while (z > 0 && x * x + y * y + z * z > 127 * 127)
        z--;
    facing(n, x, y, z);
}

gsSPSetGeometryMode(G_LIGHTING);
