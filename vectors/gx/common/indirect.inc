// Stage 0 samples the grid, and indirect stage 0 samples map 1 at the same coordinate.
include "tiles.inc"
include "grid.inc"

// An indirect texel's alpha, blue and green are its S, T and U.
void load_offsets(int s, int t, int u, GXTexMapID map)
{
    load_solid((GXColor){0, u, t, s}, map);
}

// A matrix that moves by `texels` for each step of S and of T. Entries are below 1, so it is
// stored as texels / 16 with an exponent of 4.
void load_diagonal(GXIndTexMtxID id, f32 texels)
{
    f32 m[2][3] = {{texels / 16, 0, 0}, {0, texels / 16, 0}};
    GXSetIndTexMtx(id, m, 4);
}

// A tile in the middle of this texel of the grid.
void start_at(int x, int y)
{
    sample((x + 0.5f) / 16, (y + 0.5f) / 16);
}

load_offsets(0, 0, 0, GX_TEXMAP1);
show_map(GX_TEXMAP0);
GXSetNumIndStages(1);
GXSetIndTexOrder(GX_INDTEXSTAGE0, GX_TEXCOORD0, GX_TEXMAP1);
