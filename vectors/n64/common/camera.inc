// A perspective camera with its near plane 120 away and its far plane 1080 away. For a vertex at
// distance d, w = d and z = 1.25 d - 270.
include "common/stage.inc"

Mtx lens;
guFrustum(&lens, -160, 160, -120, 120, 120, 1080, 1);
gsSPPerspNormalize(2 * 65536 / (120 + 1080));
gsSPMatrix(&lens, G_MTX_PROJECTION | G_MTX_LOAD | G_MTX_NOPUSH);

// The vertex at distance d that is seen at pixel (x, y).
#define SEEN(x, y, d, s, t, c) \
    VERTEX(((x) - 160) * (d) / 120, (120 - (y)) * (d) / 120, -(d), s, t, c)

// Four lanes, from x = 40 to 280. These are the inside of one, and of its halves.
#define LANE_Y(n) (30 + 45 * (n))
#define LANE(n) 44, LANE_Y(n) + 4, 232, 22
#define LANE_LEFT(n) 44, LANE_Y(n) + 4, 110, 22
#define LANE_RIGHT(n) 166, LANE_Y(n) + 4, 110, 22

// A wall in lane n, seen from x0 at distance d0 to x1 at distance d1. 1 / d is linear on screen.
void wall(int n, int x0, int x1, int d0, int d1, GXColor c)
{
    int y = LANE_Y(n);
    Vtx v[] = {SEEN(x0, y, d0, 0, 0, c), SEEN(x0, y + 30, d0, 0, 256, c),
               SEEN(x1, y + 30, d1, 1024, 256, c), SEEN(x1, y, d1, 1024, 0, c)};
    gsSPVertex(v, 4, 0);
    join(0);
}

void lane(int n, int d0, int d1, GXColor c) { wall(n, 40, 280, d0, d1, c); }

// The right halves of these two are nearer than the near plane, and farther than the far plane.
void through_near_plane(int n, GXColor c) { lane(n, 240, 80, c); }
void through_far_plane(int n, GXColor c) { lane(n, 720, 2160, c); }

// A floor 60 below the eye, from distance d0 to d1. Distance d is seen at y = 120 + 7200 / d.
void floor(int d0, int d1, GXColor c)
{
    Vtx v[] = {VERTEX(-60, -60, -d0, 0, 0, c), VERTEX(-60, -60, -d1, 0, 0, c),
               VERTEX(60, -60, -d1, 0, 0, c), VERTEX(60, -60, -d0, 0, 0, c)};
    gsSPVertex(v, 4, 0);
    join(0);
}
