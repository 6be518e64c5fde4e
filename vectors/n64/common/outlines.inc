// An outline is 1.5 pixels wide, so shapes are nested a pixel apart until their outlines make
// bands 16 pixels wide.
include "common/stage.inc"

// Loads the i-th of the right triangles a = top left, b = bottom left, c = top right.
void nested_triangle(int slot, int x, int i, GXColor a, GXColor b, GXColor c)
{
    Vtx v[] = {POINT(x + i, 40 + i, a), POINT(x + i, 180 - 2 * i, b),
               POINT(x + 140 - 2 * i, 40 + i, c)};
    gsSPVertex(v, 3, slot);
}

#define EDGE_AB(x) (x) + 2, 70, 11, 50
#define EDGE_BC(x) (x) + 64, 104, 4, 4
#define EDGE_CA(x) (x) + 30, 42, 50, 11
#define MIDDLE(x) (x) + 22, 62, 30, 30

void line(int x0, int y0, int x1, int y1, int width, GXColor c)
{
    Vtx v[] = {POINT(x0, y0, c), POINT(x1, y1, c)};
    gsSPVertex(v, 2, 0);
    gsSPLineW3D(0, 1, width, 0);
}
