/* Clip-space axes, clip planes and outcodes. */
#ifndef N64_F3DEX_PLANES_H
#define N64_F3DEX_PLANES_H

enum { AXIS_X, AXIS_Y, AXIS_Z, AXIS_W };

/* In the order of the microcode's plane table. Clipping iterates from last to first. */
enum f3dex_plane {
    PLANE_LEFT,
    PLANE_BOTTOM,
    PLANE_RIGHT,
    PLANE_TOP,
    PLANE_FAR,
    PLANE_NEAR,
    PLANE_COUNT
};

/* An outcode has one bit for each plane that a point is on or outside. */
#define OUTCODE(plane) (1U << (plane))
#define DEPTH_OUTCODES (OUTCODE(PLANE_FAR) | OUTCODE(PLANE_NEAR))

#endif
