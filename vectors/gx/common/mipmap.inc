// A 16 x 16 mipmap whose five levels are red, green, blue, yellow and white.
include "tiles.inc"

GXColor level_color[] = {#ff0000, #00ff00, #0000ff, #ffff00, #ffffff};
u8 levels[] = {
    texture(GX_TF_RGB565, 16, 16, solid(#ff0000)), texture(GX_TF_RGB565, 8, 8, solid(#00ff00)),
    texture(GX_TF_RGB565, 4, 4, solid(#0000ff)),   texture(GX_TF_RGB565, 2, 2, solid(#ffff00)),
    texture(GX_TF_RGB565, 1, 1, solid(#ffffff)),
};

void load_levels(GXTexFilter minify, f32 min_lod, f32 max_lod, f32 bias, GXBool edge_lod)
{
    GXTexObj object;
    GXInitTexObj(&object, levels, 16, 16, GX_TF_RGB565, GX_REPEAT, GX_REPEAT, GX_TRUE);
    GXInitTexObjLOD(&object, minify, GX_LINEAR, min_lod, max_lod, bias, GX_FALSE, edge_lod,
                    GX_ANISO_1);
    GXLoadTexObj(&object, GX_TEXMAP0);
}

// A tile with this many texels of level 0 to a pixel, on both axes.
void shrunk(f32 texels)
{
    next_tile();
    texture_rect(tile_x, tile_y, 28, 28, 0, 0, texels * 28 / 16, texels * 28 / 16);
}

show_map(GX_TEXMAP0);
