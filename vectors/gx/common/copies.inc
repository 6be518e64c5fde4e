// Copies of a tile to a texture. The vertical filter, which GXInit leaves on, is off.
include "tiles.inc"

// Map 0 becomes 16 x 16 pixels from the middle of the last tile.
void copy_tile(GXTexFmt copy_as, GXTexFmt read_as)
{
    u8 copied[1024];
    GXSetTexCopySrc(tile_x + 6, tile_y + 6, 16, 16);
    GXSetTexCopyDst(16, 16, copy_as, GX_FALSE);
    GXCopyTex(copied, GX_FALSE);
    GXPixModeSync();
    GXInvalidateTexAll();
    load_map(copied, 16, 16, read_as, GX_CLAMP, GX_NEAR, GX_TEXMAP0);
}

// Draws a tile of that colour, then covers it with its copy: the texel's colour, or its alpha.
void copy_of(GXColor c, GXTexFmt copy_as, GXTexFmt read_as, GXBool alpha)
{
    show_colors();
    tile(c);
    copy_tile(copy_as, read_as);
    show_map(GX_TEXMAP0);
    if (alpha)
        show_texture_alpha();
    GXSetZMode(GX_TRUE, GX_ALWAYS, GX_TRUE); // or a copy that does nothing looks like a depth fault
    texture_rect(tile_x, tile_y, 28, 28, 0.25f, 0.25f, 0.75f, 0.75f);
}

GXSetCopyFilter(GX_FALSE, NULL, GX_FALSE, NULL);
