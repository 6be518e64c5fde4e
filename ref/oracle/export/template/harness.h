/* The interface between the exported scenes, the harness and your backend. Link harness.c, one
 * scenes_*.c and a file that defines the goldpipe_backend_ functions below. This file is under the
 * MIT licence. */
#ifndef GOLDPIPE_HARNESS_H
#define GOLDPIPE_HARNESS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

struct goldpipe_case {
    const char *name;
    int width, height;
    const char *needs;     /* capabilities, separated by spaces */
    const char *microcode; /* N64: such as "F3DLX.Rej". GX: NULL */
    int pixel_bits;        /* N64: of the colour image, 16 or 32 */
    /* NULL if a GOLDPIPE_SKIP_ or GOLDPIPE_WITHOUT_ macro excluded the scene. */
    void (*draw)(const struct goldpipe_case *scene);
};

/* It ends with a NULL name. */
extern const struct goldpipe_case goldpipe_cases[];

enum goldpipe_outcome {
    GOLDPIPE_DONE,
    GOLDPIPE_SKIPPED, /* the backend cannot draw this scene */
    GOLDPIPE_FAILED,
    GOLDPIPE_AGAIN /* from goldpipe_backend_read: begin and draw the scene once more */
};

/* Each scene has a process of its own, so start the backend here.
 * GX: call GXInit, and clear the EFB to black at the farthest depth. */
enum goldpipe_outcome goldpipe_backend_begin(const struct goldpipe_case *scene);

/* N64 only: run a display list (a Gfx *) as one task of scene->microcode. */
void goldpipe_backend_task(const struct goldpipe_case *scene, void *list);

/* Finish the frame, and return its top left width x height pixels: R, G, B, in rows from the top.
 */
enum goldpipe_outcome goldpipe_backend_read(const struct goldpipe_case *scene, unsigned char *rgb);

/* N64: the images that the lists name. */
#define GOLDPIPE_COLOR_IMAGE_SIZE (640 * 480 * 4)
#define GOLDPIPE_DEPTH_IMAGE_SIZE (640 * 480 * 2)
extern unsigned char goldpipe_color_image[GOLDPIPE_COLOR_IMAGE_SIZE];
extern unsigned char goldpipe_depth_image[GOLDPIPE_DEPTH_IMAGE_SIZE];

#ifdef __cplusplus
}
#endif

/* The remainder is used by the scenes. */

#ifdef _MSC_VER
#define SCENE_ALIGNED __declspec(align(64))
#define SCENE_UNUSED
#else
#define SCENE_ALIGNED __attribute__((aligned(64)))
#define SCENE_UNUSED __attribute__((unused))
#endif

/* For infinities and NaNs, which have no literal. */
static inline float scene_float(uint32_t bits)
{
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

#endif
