// Palettes and index textures. Series k is an endless run of RGB565 words in which neighbours, and
// the same place in another series, are far apart in colour.
include "screen.inc"

int series(int k, int i)
{
    int red = (11 * i + 5 * (i / 256) + 7 * k + 3) % 32;
    int green = (23 * i + 13 * (i / 32) + 19 * k + 9) % 64;
    int blue = (7 * i + 9 * (i / 32) + 25 * k + 20) % 32;
    return red << 11 | green << 5 | blue;
}

// Patterns for palette().
int series_0(int x, int y) { return series(0, x); }
int series_1(int x, int y) { return series(1, x); }
int series_2(int x, int y) { return series(2, x); }

// A component widens to 8 bits by repeating its bits.
int widen(int word, int low, int bits)
{
    int top = (word >> low & (1 << bits) - 1) << 8 - bits;
    return top | top >> bits | top >> 2 * bits;
}

// The colour of an entry, or with `alpha` its alpha as a grey.
GXColor entry_color(GXTlutFmt format, int word, int alpha)
{
    if (format == GX_TL_IA8)
        return grey(alpha ? word >> 8 : word & 255);
    if (alpha)
        return grey(format == GX_TL_RGB565 || word >= 0x8000 ? 255 : widen(word, 12, 3));
    if (format == GX_TL_RGB565)
        return (GXColor){widen(word, 11, 5), widen(word, 5, 6), widen(word, 0, 5), 255};
    if (word >= 0x8000)
        return (GXColor){widen(word, 10, 5), widen(word, 5, 5), widen(word, 0, 5), 255};
    return (GXColor){widen(word, 8, 4), widen(word, 4, 4), widen(word, 0, 4), 255};
}

void load_palette(u8 *entries, GXTlutFmt format, int count, GXTlut name)
{
    GXTlutObj tlut;
    GXInitTlutObj(&tlut, entries, format, count);
    GXLoadTlut(&tlut, name);
}

void load_region(u32 tmem_addr, GXTlutSize size, GXTlut name)
{
    GXTlutRegion region;
    GXInitTlutRegion(&region, tmem_addr, size);
    use_tlut_region(name, &region);
}

int columns, rows; // of the last index texture

void load_indices(u8 *image, int width, int height, GXCITexFmt format, GXTlut name, GXTexMapID map)
{
    GXTexObj indices;
    GXInitTexObjCI(&indices, image, width, height, format, GX_CLAMP, GX_CLAMP, GX_FALSE, name);
    point_sampled(&indices);
    GXLoadTexObj(&indices, map);
    show_map(map);
    columns = width;
    rows = height;
}

// Map 0 becomes a 4 x 4 texture of the indices 0..15, or of `first` and the 15 after it.
void use_c4(GXTlut name)
{
    u8 image[] = texture(GX_TF_C4, 4, 4, count());
    load_indices(image, 4, 4, GX_TF_C4, name, GX_TEXMAP0);
}

void use_c8(int first, GXTlut name)
{
    u8 image[] = texture(GX_TF_C8, 4, 4, count(first));
    load_indices(image, 4, 4, GX_TF_C8, name, GX_TEXMAP0);
}

void use_c14x2(int first, GXTlut name)
{
    u8 image[] = texture(GX_TF_C14X2, 4, 4, count(first));
    load_indices(image, 4, 4, GX_TF_C14X2, name, GX_TEXMAP0);
}

// A panel is the whole texture, in the next square of the picture, in rows.
int panel_side = 64;
int panels, panel_x, panel_y;

void panel(void)
{
    panel_x = panels % (WIDTH / panel_side) * panel_side;
    panel_y = panels / (WIDTH / panel_side) * panel_side;
    panels++;
    texture_rect(panel_x, panel_y, panel_side, panel_side, 0, 0, 1, 1);
}

// Expectations about the last panel. Texels count in rows.
#define TEXEL_X(i) (panel_x + (i) % columns * panel_side / columns)
#define TEXEL_Y(i) (panel_y + (i) / columns * panel_side / rows)

void texel_is(int i, GXColor c)
{
    expect rect TEXEL_X(i) TEXEL_Y(i) (panel_side / columns) (panel_side / rows) = c
}

void panel_has(int k, int first, GXTlutFmt format, int alpha)
{
    for (int i = 0; i < columns * rows; i++)
        texel_is(i, entry_color(format, series(k, first + i), alpha));
}

// The texels are series k from `first` on, as RGB565.
void panel_shows(int k, int first)
{
    panel_has(k, first, GX_TL_RGB565, 0);
}

void panel_shows_by_profile(int hardware_k, int documented_k)
{
    for (int i = 0; i < columns * rows; i++) {
        expect pixel TEXEL_X(i) TEXEL_Y(i) = entry_color(GX_TL_RGB565, series(hardware_k, i), 0) under hardware
        expect pixel TEXEL_X(i) TEXEL_Y(i) = entry_color(GX_TL_RGB565, series(documented_k, i), 0) under documented
    }
}
