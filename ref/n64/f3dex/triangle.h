/* Triangle and line commands, and their results. */
#ifndef N64_F3DEX_TRIANGLE_H
#define N64_F3DEX_TRIANGLE_H

#include "n64/f3dex/commands.h"
#include "n64/f3dex/vertex.h"

/* A triangle or a line, as the display list specifies it. */
struct f3dex_shape {
    uint32_t number;
    uint32_t vertex_count; /* 3, or 2 for a G_LINE3D */
    uint32_t slots[3];
    const struct f3dex_vertex *vertices[3];
    uint32_t provoking_index; /* of the vertex that colors a flat triangle */
    int32_t width;            /* of its lines */
    bool closes_from_c;       /* the last line of its outline is c-a, not a-c */
};

enum f3dex_result {
    RESULT_DRAWN,
    RESULT_CULLED,   /* by its facing, or for zero area */
    RESULT_CLIPPED,  /* clipped; the remainder may be empty */
    RESULT_REJECTED, /* a vertex is outside the rejection box */
    RESULT_DROPPED   /* outside the frustum, or not drawable */
};

struct f3dex_outcome {
    enum f3dex_result result;
    const char *reason; /* or NULL */
    uint32_t codes;     /* the planes that dropped or clipped it */
};

/* G_TRI1, G_TRI2 and G_QUAD. */
enum goldpipe_status f3dex_run_triangles(struct f3dex *f3dex, enum f3dex_op op);
enum goldpipe_status f3dex_run_line3d(struct f3dex *f3dex);

#endif
