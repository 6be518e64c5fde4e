/* Line clipping and setup. */
#ifndef N64_F3DEX_LINE_H
#define N64_F3DEX_LINE_H

#include "n64/f3dex/triangle.h"

struct f3dex_line {
    const struct f3dex_vertex *ends[2];
    const struct f3dex_vertex *provoking; /* supplies the color without G_SHADING_SMOOTH */
    int32_t width;
};

enum goldpipe_status f3dex_draw_line(struct f3dex *f3dex, struct f3dex_line line,
                                     struct f3dex_outcome *outcome);

#endif
