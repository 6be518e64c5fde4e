/* The parameters of playing a scene. */
#ifndef BASE_PLAYBACK_H
#define BASE_PLAYBACK_H

#include <goldpipe/scene.h>

/* Frames 0..last_frame are run. Those from first_frame on are read out, passed to the callback and
 * freed; the callback may take ownership of a part by emptying it. env->trace covers those frames
 * only. */
struct playback {
    uint32_t first_frame, last_frame;
    uint32_t outputs;       /* a sum of goldpipe_output values */
    uint32_t width, height; /* the image's size, or 0 for the capture's own */
    enum goldpipe_status (*take)(void *user, struct goldpipe_frame *frame);
    void *user;
};

#endif
