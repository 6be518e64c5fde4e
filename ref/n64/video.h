/* The registers of the video interface, which determine the size of the displayed image. */
#ifndef N64_VIDEO_H
#define N64_VIDEO_H

#include <stdbool.h>
#include <stdint.h>

enum {
    VI_CONTROL,
    VI_ORIGIN,
    VI_WIDTH,
    VI_V_VIDEO = 10,
    VI_Y_SCALE = 13,
    VI_REGISTER_COUNT,
};

/* All zeros is a video interface that is switched off. */
struct n64_video {
    uint32_t registers[VI_REGISTER_COUNT];
};

/* The height of the image of a Set Color Image command, or 0 if the video mode is for an image of
 * another width. */
uint32_t n64_get_video_height(const struct n64_video *video, uint64_t set_color_image);

/* Whether that image is the one on the screen. */
bool n64_is_displayed(const struct n64_video *video, uint64_t set_color_image);

#endif
