// Cells for texgen vectors. Each is the same quad, from (-1, -1) to (1, 1) with y up, and only the
// projection moves it: to the next 32-pixel square, in rows. It shows one coordinate on the grid.
// The with_ functions give its vertices their attributes, which last until they are changed.
include "grid.inc"

int cells;
GXTexCoordID shown = GX_TEXCOORD0;

f32 vertex_z;
int vector_count, color_count, tex_count;
Vec vertex_vectors[3];
GXColor vertex_colors[2];
f32 vertex_s[8], vertex_t[8];
int has_index[9], vertex_index[9][4]; // the position matrix, then texgens 0..7; by corner

void with_position_only(void)
{
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    vector_count = color_count = tex_count = 0;
    for (int i = 0; i < 9; i++)
        has_index[i] = 0;
}

void with_z(f32 z)
{
    vertex_z = z;
}

void with_normal(f32 x, f32 y, f32 z)
{
    if (vector_count == 3)
        GXSetVtxDesc(GX_VA_NBT, GX_NONE);
    GXSetVtxDesc(GX_VA_NRM, GX_DIRECT);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_NRM, GX_NRM_XYZ, GX_F32, 0);
    vector_count = 1;
    vertex_vectors[0] = (Vec){x, y, z};
}

// The second and third vectors, by the SDK's names. The normal stays, or is (0, 0, 1).
void with_basis(f32 bx, f32 by, f32 bz, f32 tx, f32 ty, f32 tz)
{
    if (vector_count == 0)
        vertex_vectors[0] = (Vec){0, 0, 1};
    if (vector_count == 1)
        GXSetVtxDesc(GX_VA_NRM, GX_NONE);
    GXSetVtxDesc(GX_VA_NBT, GX_DIRECT);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_NBT, GX_NRM_NBT, GX_F32, 0);
    vector_count = 3;
    vertex_vectors[1] = (Vec){bx, by, bz};
    vertex_vectors[2] = (Vec){tx, ty, tz};
}

void with_color(int n, GXColor c)
{
    GXSetVtxDesc(GX_VA_CLR0 + n, GX_DIRECT);
    color_count = n < color_count ? color_count : n + 1;
    vertex_colors[n] = c;
}

void with_tex(int n, f32 s, f32 t)
{
    GXSetVtxDesc(GX_VA_TEX0 + n, GX_DIRECT);
    tex_count = n < tex_count ? tex_count : n + 1;
    vertex_s[n] = s;
    vertex_t[n] = t;
}

// TEXn is (0.1 + n / 8, 0.9 - n / 16) for every n.
void with_eight_texcoords(void)
{
    for (int n = 0; n < 8; n++)
        with_tex(n, 0.1f + n / 8.0f, 0.9f - n / 16.0f);
}

// A matrix index for the left corners, and one for the right.
void with_indices(GXAttr attr, int left, int right)
{
    GXSetVtxDesc(attr, GX_DIRECT);
    has_index[attr] = 1;
    for (int i = 0; i < 4; i++)
        vertex_index[attr][i] = RIGHT(i) ? right : left;
}

void with_index(GXAttr attr, int id)
{
    with_indices(attr, id, id);
}

void show(GXTexCoordID coord)
{
    GXSetTevOrder(GX_TEVSTAGE0, coord, GX_TEXMAP0, GX_COLOR_NULL);
    shown = coord;
}

// A first-pass matrix that adds (s, t). Its third row gives q = 1.
void load_shift(int id, f32 s, f32 t)
{
    Mtx m = {{1, 0, 0, s}, {0, 1, 0, t}, {0, 0, 0, 1}};
    GXLoadTexMtxImm(m, id, GX_MTX3x4);
}

// A post matrix that adds (s, t) and keeps q.
void load_post_shift(int id, f32 s, f32 t)
{
    Mtx m = {{1, 0, 0, s}, {0, 1, 0, t}, {0, 0, 1, 0}};
    GXLoadTexMtxImm(m, id, GX_MTX3x4);
}

int cell_x, cell_y; // the top left pixel of the last cell, which is 28 pixels a side

void next_cell(void)
{
    cell_x = cells % (WIDTH / 32) * 32 + 2;
    cell_y = cells / (WIDTH / 32) * 32 + 2;
    cells++;
    f32 left = -1 - cell_x / 14.0f;
    f32 top = 1 + cell_y / 14.0f;
    Mtx44 projection;
    MTXOrtho(projection, top, top - HEIGHT / 14.0f, left, left + WIDTH / 14.0f, -16, 16);
    GXSetProjection(projection, GX_ORTHOGRAPHIC);
}

void cell_vertices(void)
{
    for (int i = 0; i < 4; i++) {
        for (int n = 0; n < 9; n++)
            if (has_index[n])
                GXMatrixIndex1u8(vertex_index[n][i]);
        GXPosition3f32(RIGHT(i) ? 1 : -1, BOTTOM(i) ? -1 : 1, vertex_z);
        for (int n = 0; n < vector_count; n++)
            GXNormal3f32(vertex_vectors[n].x, vertex_vectors[n].y, vertex_vectors[n].z);
        for (int n = 0; n < color_count; n++)
            GXColor4u8(vertex_colors[n].r, vertex_colors[n].g, vertex_colors[n].b,
                       vertex_colors[n].a);
        for (int n = 0; n < tex_count; n++)
            GXTexCoord2f32(vertex_s[n], vertex_t[n]);
    }
}

void cell(void)
{
    next_cell();
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    cell_vertices();
    GXEnd();
}

// Expectations about the last cell.

void corner_has(int corner, f32 s, f32 t, f32 q)
{
    expect vertex (4 * cells - 4 + corner) texcoord shown = (s, t, q)
}

void cell_is(GXColor c)
{
    expect rect cell_x cell_y 28 28 = c
}

void pixel_samples(int x, int y, f32 s, f32 t)
{
    expect pixel (cell_x + x) (cell_y + y) = grid_at(s, t)
}

// The whole cell has this coordinate.
void shows(f32 s, f32 t, f32 q)
{
    corner_has(0, s, t, q);
    cell_is(q == 0 ? grid_at(s, t) : grid_at(s / q, t / q));
}

void hardware_shows(f32 s, f32 t, f32 q)
{
    expect vertex (4 * cells - 4) texcoord shown = (s, t, q) under hardware
    expect rect cell_x cell_y 28 28 = (q == 0 ? grid_at(s, t) : grid_at(s / q, t / q)) under hardware
}

void documented_shows(f32 s, f32 t, f32 q)
{
    expect vertex (4 * cells - 4) texcoord shown = (s, t, q) under documented
    expect rect cell_x cell_y 28 28 = (q == 0 ? grid_at(s, t) : grid_at(s / q, t / q)) under documented
}

with_position_only();
show_map(GX_TEXMAP0);
