// What every N64 vector starts from: opaque, undithered, shaded triangles at 320x240.
//
// A vertex's x and y are pixels of the full-screen viewport, and its z runs from -480 on the near
// plane to 480 on the far one. In clip space that is (3 (x - 160), 4 (120 - y), z, 480): whole
// numbers, so that both profiles give the same rejection box.

// Colours that a 16-bit framebuffer holds exactly.
const GXColor BLACK = #000000, GRAY = #848484, WHITE = #ffffff;
const GXColor RED = #ff0000, GREEN = #00ff00, BLUE = #0000ff;
const GXColor CYAN = #00ffff, MAGENTA = #ff00ff, YELLOW = #ffff00;

GXColor rgb(int r, int g, int b) { return (GXColor){r, g, b, 255}; }
GXColor gray(int level) { return rgb(level, level, level); }
GXColor with_alpha(GXColor c, int a) { return (GXColor){c.r, c.g, c.b, a}; }

// 26 more such colours, none of them black, over and over.
GXColor hue(int i)
{
    const u8 levels[] = {0x00, 0x84, 0xff};
    int n = i % 26 + 1;
    return rgb(levels[n % 3], levels[n / 3 % 3], levels[n / 9]);
}

#define VERTEX(x, y, z, s, t, c) {{{x, y, z}, 0, {s, t}, {(c).r, (c).g, (c).b, (c).a}}}
#define POINT(x, y, c) VERTEX(x, y, 0, 0, 0, c)

// Twelve cells, four to a row. CELL is the inside of one, for `expect rect`.
#define CELL_X(n) (8 + (n) % 4 * 80)
#define CELL_Y(n) (8 + (n) / 4 * 80)
#define CELL(n) CELL_X(n) + 2, CELL_Y(n) + 2, 60, 60

void viewport(int x, int y, int width, int height)
{
    Vp vp = {{{2 * width, 2 * height, G_MAXZ / 2, 0},
              {4 * x + 2 * width, 4 * y + 2 * height, G_MAXZ / 2, 0}}};
    gsSPViewport(&vp);
}

void render_mode(u32 first, u32 second)
{
    gsDPPipeSync();
    gsDPSetRenderMode(first, second);
}

void cycle_type(u32 type)
{
    gsDPPipeSync();
    gsDPSetCycleType(type);
}

void primitive_color(GXColor c)
{
    gsDPSetPrimColor(0, 0, c.r, c.g, c.b, c.a);
}

// A task starts from nothing, so call this again after `task`.
void stage(void)
{
    Mtx projection, modelview;
    guOrtho(&projection, 0, 320, 240, 0, 480, -480, 480);
    guMtxIdent(&modelview);
    viewport(0, 0, 320, 240);
    gsSPPerspNormalize(65536 / 480);
    gsSPMatrix(&projection, G_MTX_PROJECTION | G_MTX_LOAD | G_MTX_NOPUSH);
    gsSPMatrix(&modelview, G_MTX_MODELVIEW | G_MTX_LOAD | G_MTX_NOPUSH);
    gsSPClearGeometryMode(G_ZBUFFER | G_CULL_BOTH | G_FOG | G_LIGHTING | G_TEXTURE_GEN |
                          G_TEXTURE_GEN_LINEAR);
    gsSPSetGeometryMode(G_SHADE | G_SHADING_SMOOTH);
    gsSPTexture(0, 0, 0, G_TX_RENDERTILE, G_OFF);

    cycle_type(G_CYC_1CYCLE);
    gsDPSetScissor(G_SC_NON_INTERLACE, 0, 0, 320, 240);
    gsDPSetTexturePersp(G_TP_PERSP);
    gsDPSetTextureDetail(G_TD_CLAMP);
    gsDPSetTextureLOD(G_TL_TILE);
    gsDPSetTextureLUT(G_TT_NONE);
    gsDPSetTextureFilter(G_TF_POINT);
    gsDPSetTextureConvert(G_TC_FILT);
    gsDPSetCombineKey(G_CK_NONE);
    gsDPSetColorDither(G_CD_DISABLE);
    gsDPSetAlphaDither(G_AD_DISABLE);
    gsDPSetAlphaCompare(G_AC_NONE);
    gsDPSetDepthSource(G_ZS_PIXEL);
    gsDPSetRenderMode(G_RM_OPA_SURF, G_RM_OPA_SURF2);
    gsDPSetCombineMode(G_CC_SHADE, G_CC_SHADE);
}

// Loads the corners of a rectangle, anticlockwise from the top left. z0 is its depth at x0, and z1
// at x1. At a texture scale of one half it spans 16 x 4 texels.
void corners(int slot, int x0, int y0, int x1, int y1, int z0, int z1, GXColor c)
{
    Vtx v[] = {VERTEX(x0, y0, z0, 0, 0, c), VERTEX(x0, y1, z0, 0, 256, c),
               VERTEX(x1, y1, z1, 1024, 256, c), VERTEX(x1, y0, z1, 1024, 0, c)};
    gsSPVertex(v, 4, slot);
}

void cell_corners(int slot, int n, int z, GXColor c)
{
    corners(slot, CELL_X(n), CELL_Y(n), CELL_X(n) + 64, CELL_Y(n) + 64, z, z, c);
}

// Draws four slots as two triangles. Each of them reaches all four sides of the rectangle.
void join(int slot)
{
    gsSP2Triangles(slot, slot + 1, slot + 2, 0, slot, slot + 2, slot + 3, 0);
}

void slope(int x0, int y0, int x1, int y1, int z0, int z1, GXColor c)
{
    corners(0, x0, y0, x1, y1, z0, z1, c);
    join(0);
}

void bar(int x0, int y0, int x1, int y1, GXColor c) { slope(x0, y0, x1, y1, 0, 0, c); }

void cell_at_depth(int n, int z, GXColor c)
{
    cell_corners(0, n, z, c);
    join(0);
}

void cell(int n, GXColor c) { cell_at_depth(n, 0, c); }

// A front face in cell n, and a back face in the next.
void both_faces(int n)
{
    cell(n, GREEN);
    cell_corners(0, n + 1, 0, BLUE);
    gsSP2Triangles(0, 2, 1, 0, 0, 3, 2, 0);
}

// Resets the state and draws a square in the top left corner. A scene calls this last if it would
// otherwise pass blank or upside down.
void draw_orientation_mark(void)
{
    stage();
    bar(8, 8, 32, 32, WHITE);
}

stage();
