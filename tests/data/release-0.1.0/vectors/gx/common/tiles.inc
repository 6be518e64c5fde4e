// Tiles: squares of 28 pixels, each in the next 32-pixel square of the picture, in rows. At first
// they show the vertex colour.
include "screen.inc"

int tiles, tile_x, tile_y; // the top left pixel of the last one

void next_tile(void)
{
    tile_x = tiles % (WIDTH / 32) * 32 + 2;
    tile_y = tiles / (WIDTH / 32) * 32 + 2;
    tiles++;
}

// Draws the last tile again.
void over(GXColor c)
{
    color_rect(tile_x, tile_y, 28, 28, c);
}

void tile(GXColor c)
{
    next_tile();
    over(c);
}

// A tile whose every pixel has this TEX0.
void sample(f32 s, f32 t)
{
    next_tile();
    texture_rect(tile_x, tile_y, 28, 28, s, t, s, t);
}

// Moves the origin to the next tile.
void enter_tile(void)
{
    next_tile();
    Mtx m;
    MTXTrans(m, tile_x, tile_y, -0.5f);
    GXLoadPosMtxImm(m, GX_PNMTX0);
}

// Vertices become x, y and a colour, in format 1, for `corner`.
void use_corners(void)
{
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GXSetVtxAttrFmt(GX_VTXFMT1, GX_VA_POS, GX_POS_XY, GX_F32, 0);
    GXSetVtxAttrFmt(GX_VTXFMT1, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
}

void corner(f32 x, f32 y, GXColor c)
{
    GXPosition2f32(x, y);
    GXColor4u8(c.r, c.g, c.b, c.a);
}

void load_map(u8 *image, int width, int height, GXTexFmt format, GXTexWrapMode wrap,
              GXTexFilter filter, GXTexMapID map)
{
    GXTexObj object;
    GXInitTexObj(&object, image, width, height, format, wrap, wrap, GX_FALSE);
    GXInitTexObjLOD(&object, filter, filter, 0, 0, 0, GX_FALSE, GX_FALSE, GX_ANISO_1);
    GXLoadTexObj(&object, map);
}

void load_solid(GXColor c, GXTexMapID map)
{
    u8 image[] = texture(GX_TF_RGBA8, 4, 4, solid(c));
    load_map(image, 4, 4, GX_TF_RGBA8, GX_CLAMP, GX_NEAR, map);
}

// Expectations about the last tile.

void tile_is(GXColor c)
{
    expect rect tile_x tile_y 28 28 = c
}

void tile_near(GXColor c, int steps)
{
    expect rect tile_x tile_y 28 28 = c within steps
}

void part_is(int x, int y, int width, int height, GXColor c)
{
    expect rect (tile_x + x) (tile_y + y) width height = c
}

void dot_is(int x, int y, GXColor c)
{
    part_is(x, y, 1, 1, c);
}

show_colors();
