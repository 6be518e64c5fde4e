#include "base/playback.h"

#include <stdlib.h>

void goldpipe_frame_free(struct goldpipe_frame *frame)
{
    for (int plane = 0; plane < GOLDPIPE_PLANES; plane++)
        goldpipe_image_free(&frame->planes[plane]);
    free(frame->raw_color.data);
    free(frame->raw_depth.data);
    free(frame->rdp_commands.data);
    *frame = (struct goldpipe_frame){0};
}
