// Quads whose depth runs from left to right.
include "tiles.inc"

// Over the last tile.
void slope(f32 left_z, f32 right_z, GXColor c)
{
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        GXPosition3f32(tile_x + 28 * RIGHT(i), tile_y + 28 * BOTTOM(i), RIGHT(i) ? right_z : left_z);
        GXColor4u8(c.r, c.g, c.b, c.a);
    }
    GXEnd();
}

void halves_are(GXColor left, GXColor right)
{
    part_is(0, 0, 14, 28, left);
    part_is(14, 0, 14, 28, right);
}
