// Cells that show coordinate 1, a bump of coordinate 0 by light 0. Coordinate 0 is (0.3, 0.1), and
// the way to the light is L = (0.6, 0.8, 0). So a basis B, T gives (0.3 + L.B, 0.1 + L.T).
include "lights.inc"

distant_light(GX_LIGHT0, 0.6f, 0.8f, 0, #ffffff);
GXSetNumTexGens(2);
GXSetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_TEX0, GX_IDENTITY);
GXSetTexCoordGen(GX_TEXCOORD1, GX_TG_BUMP0, GX_TG_TEXCOORD0, GX_IDENTITY);
with_tex(0, 0.3f, 0.1f);
show(GX_TEXCOORD1);
