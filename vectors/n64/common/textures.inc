// Textures of 16 x 4 texels, shown much enlarged by texture rectangles.
include "common/stage.inc"

// Patterns.
int columns(int x, int y) { return x; }
int steps_of_17(int x, int y) { return 17 * x; }
GXColor hues(int x, int y) { return hue(x); }

// Five strips. TEXEL is the inside of the place of texel i.
#define STRIP_Y(n) (16 + 44 * (n))
#define STRIP(n) 35, STRIP_Y(n) + 3, 250, 26
#define TEXEL(n, i) 35 + 16 * (i), STRIP_Y(n) + 3, 10, 26

void load(u8 *image, int format, int size, int bank)
{
    gsDPPipeSync();
    if (size == G_IM_SIZ_4b)
        gsDPLoadTextureBlock_4b(image, format, 16, 4, bank, G_TX_CLAMP, G_TX_CLAMP, 4, 2,
                                G_TX_NOLOD, G_TX_NOLOD);
    else
        gsDPLoadTextureBlock(image, format, size, 16, 4, bank, G_TX_CLAMP, G_TX_CLAMP, 4, 2,
                             G_TX_NOLOD, G_TX_NOLOD);
}

// Texel i of this texture is hue(i).
void load_hues(void)
{
    u8 image[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, 16, 4, hues);
    load(image, G_IM_FMT_RGBA, G_IM_SIZ_16b, 0);
}

// A texture of one colour for a tile from 0 to 7.
void load_solid(int tile, GXColor c)
{
    u8 image[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, 8, 8, solid(c));
    gsDPPipeSync();
    gsDPLoadMultiBlock(image, 16 * tile, tile, G_IM_FMT_RGBA, G_IM_SIZ_16b, 8, 8, 0, G_TX_WRAP,
                       G_TX_WRAP, 3, 3, G_TX_NOLOD, G_TX_NOLOD);
}

// Shows 16 texels from s = `first` on.
void strip_from(int n, int first)
{
    gsSPTextureRectangle(4 * 32, 4 * STRIP_Y(n), 4 * 288, 4 * (STRIP_Y(n) + 32), G_TX_RENDERTILE,
                         32 * first, 0, 1024 / 16, 1024 / 8);
}

void strip(int n) { strip_from(n, 0); }

// The same with alpha as grey.
void alpha_strip(int n)
{
    gsDPPipeSync();
    gsDPSetCombineLERP(1, 0, TEXEL0_ALPHA, 0, 0, 0, 0, 1, 1, 0, TEXEL0_ALPHA, 0, 0, 0, 0, 1);
    strip(n);
    gsDPPipeSync();
    gsDPSetCombineMode(G_CC_DECALRGBA, G_CC_DECALRGBA);
}

// Fills a cell with the sample at one place (s10.5).
void sample(int n, int s, int t)
{
    gsSPTextureRectangle(4 * CELL_X(n), 4 * CELL_Y(n), 4 * CELL_X(n) + 256, 4 * CELL_Y(n) + 256,
                         G_TX_RENDERTILE, s, t, 0, 0);
}

// A rectangle has no w to divide by.
void for_rectangles(void)
{
    gsDPPipeSync();
    gsDPSetTexturePersp(G_TP_NONE);
    gsDPSetCombineMode(G_CC_DECALRGBA, G_CC_DECALRGBA);
}

void for_triangles(void)
{
    gsDPPipeSync();
    gsDPSetTexturePersp(G_TP_PERSP);
    gsSPTexture(0x8000, 0x8000, 0, G_TX_RENDERTILE, G_ON);
}

for_rectangles();
