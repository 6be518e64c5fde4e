// What every GX vector starts from: one unit is one pixel, y runs down, and z runs from 0 (near) to
// -1 (far). Dither is off. Any diagnostic that the vector does not expect is a failure.
expect no diagnostic

void pixel_projection(void)
{
    Mtx44 projection;
    MTXOrtho(projection, 0, HEIGHT, 0, WIDTH, 0, 1);
    GXSetProjection(projection, GX_ORTHOGRAPHIC);
}

// Stage 0 shows colour channel 0, which is the vertex colour.
void show_colors(void)
{
    GXSetNumTexGens(0);
    GXSetNumChans(1);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
}

// Stage 0 shows a map, at TEX0.
void show_map(GXTexMapID map)
{
    GXSetNumTexGens(1);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, map, GX_COLOR_NULL);
    GXSetTevOp(GX_TEVSTAGE0, GX_REPLACE);
}

// Stage 0 shows the texture's alpha, as a grey.
void show_texture_alpha(void)
{
    GXSetTevColorIn(GX_TEVSTAGE0, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, GX_CC_TEXA);
}

GXColor grey(int level)
{
    return (GXColor){level, level, level, 255};
}

// Corners go clockwise from the top left.
#define RIGHT(corner) ((corner) == 1 || (corner) == 2)
#define BOTTOM(corner) ((corner) >= 2)

f32 rect_z = -0.5f; // of the next rectangles

void color_rect(f32 x, f32 y, f32 width, f32 height, GXColor c)
{
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        GXPosition3f32(x + RIGHT(i) * width, y + BOTTOM(i) * height, rect_z);
        GXColor4u8(c.r, c.g, c.b, c.a);
    }
    GXEnd();
}

void texture_rect(f32 x, f32 y, f32 width, f32 height, f32 s0, f32 t0, f32 s1, f32 t1)
{
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_TEX0, GX_DIRECT);
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        GXPosition3f32(x + RIGHT(i) * width, y + BOTTOM(i) * height, rect_z);
        GXTexCoord2f32(RIGHT(i) ? s1 : s0, BOTTOM(i) ? t1 : t0);
    }
    GXEnd();
}

void point_sampled(GXTexObj *texture_object)
{
    GXInitTexObjLOD(texture_object, GX_NEAR, GX_NEAR, 0, 0, 0, GX_FALSE, GX_FALSE, GX_ANISO_1);
}

// A slip in a backend's GXInit should not fail every scene, so the defaults that most of them need
// are set again here.
GXSetTevOp(GX_TEVSTAGE0, GX_REPLACE);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR_NULL);
GXSetNumTexGens(1);
GXSetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
for (int i = 0; i < 2; i++)
    GXSetChanCtrl(GX_COLOR0A0 + i, GX_FALSE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHT_NULL, GX_DF_NONE,
                  GX_AF_NONE);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_NRM, GX_NRM_XYZ, GX_F32, 0);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR1, GX_CLR_RGBA, GX_RGBA8, 0);
for (int i = 0; i < 8; i++)
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0 + i, GX_TEX_ST, GX_F32, 0);
GXSetDither(GX_FALSE);
pixel_projection();
