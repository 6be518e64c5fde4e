// Map 0 is a 16 x 16 grid, point-sampled and repeating. Texel (x, y) is red 16 x, green 16 y and
// blue 192, so a pixel's colour tells where it sampled.
include "screen.inc"

u8 grid_image[] = texture(GX_TF_RGBA8, 16, 16, grid());
GXTexObj grid_texture;
GXInitTexObj(&grid_texture, grid_image, 16, 16, GX_TF_RGBA8, GX_REPEAT, GX_REPEAT, GX_FALSE);
point_sampled(&grid_texture);
GXLoadTexObj(&grid_texture, GX_TEXMAP0);

GXColor grid_texel(int x, int y)
{
    return (GXColor){16 * (x & 15), 16 * (y & 15), 192, 255};
}

// The colour at (s, t). Within 1/8 texel of an edge, where GPUs may differ, it is one that the grid
// lacks, so that no expectation can rest there.
GXColor grid_at(f32 s, f32 t)
{
    int u = (int)((s + 64) * 128);
    int v = (int)((t + 64) * 128);
    if (u % 8 == 0 || u % 8 == 7 || v % 8 == 0 || v % 8 == 7)
        return #ff00ff;
    return grid_texel(u / 8, v / 8);
}
