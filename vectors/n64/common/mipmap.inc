// Two-cycle triangles with level of detail on. Each level is one colour.
include "common/textures.inc"

// Fills a cell at `halves` / 2 texels to the pixel.
void minified(int n, int halves)
{
    int x = CELL_X(n), y = CELL_Y(n), end = 64 * 16 * halves;
    Vtx v[] = {VERTEX(x, y, 0, 0, 0, WHITE), VERTEX(x, y + 64, 0, 0, end, WHITE),
               VERTEX(x + 64, y + 64, 0, end, end, WHITE), VERTEX(x + 64, y, 0, end, 0, WHITE)};
    gsSPVertex(v, 4, 0);
    join(0);
}

// Gives a tile the texture of a level: 32 texels square for level 0, and half that for each next.
int free_tmem = 0;
void load_level(int tile, int level, GXColor c)
{
    int side = 32 >> level;
    u8 image[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, side, side, solid(c));
    gsDPPipeSync();
    gsDPLoadMultiBlock(image, free_tmem, tile, G_IM_FMT_RGBA, G_IM_SIZ_16b, side, side, 0,
                       G_TX_WRAP, G_TX_WRAP, 5 - level, 5 - level, level, level);
    free_tmem += side * side / 4;
}

for_triangles();
cycle_type(G_CYC_2CYCLE);
gsDPSetTextureLOD(G_TL_LOD);
gsDPSetTextureFilter(G_TF_BILERP);
gsDPSetRenderMode(G_RM_PASS, G_RM_OPA_SURF2);
gsDPSetCombineMode(G_CC_TRILERP, G_CC_DECALRGB2);
