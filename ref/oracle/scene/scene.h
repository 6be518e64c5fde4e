/* Scenes, for callers inside the project. */
#ifndef ORACLE_SCENE_SCENE_H
#define ORACLE_SCENE_SCENE_H

#include "base/buffer.h"
#include "base/playback.h"
#include "oracle/vector/vector.h"

struct f3dex_microcode;
struct n64_capture;

enum scene_kind { SCENE_VECTOR, SCENE_DFF, SCENE_RDP_DUMP, SCENE_RDRAM };

/* A shallow copy borrows the buffers, and may select another microcode or frame. */
struct goldpipe_scene {
    enum scene_kind kind;
    char *path;
    struct vector *vector; /* or NULL */
    struct buffer bytes;   /* of a FIFO log or an RDP dump */
    bool is_mapped;        /* `bytes` is from mapping_open */

    const struct f3dex_microcode *microcode; /* of an N64 vector, otherwise NULL */
    struct n64_capture *n64_capture;         /* of SCENE_RDRAM, which includes save states */
    uint32_t width, height;                  /* 0 selects the scene's own size */
    uint32_t frame, frame_count;
};

/* Initializes `env` for rendering the scene. options->profile must be resolved. */
enum goldpipe_status scene_init_env(const struct goldpipe_scene *scene,
                                    const struct goldpipe_options *options, struct env *env);

/* Plays a scene of any kind. */
enum goldpipe_status scene_play(const struct goldpipe_scene *scene, struct env *env,
                                const struct playback *playback);

/* scene_play for the selected frame only. After a failure the frame is empty. */
enum goldpipe_status scene_render_frame(const struct goldpipe_scene *scene, struct env *env,
                                        uint32_t outputs, struct goldpipe_frame *frame);

/* A playback that moves the selected frame into `frame`, which is zeroed first. */
struct playback scene_create_playback(const struct goldpipe_scene *scene, uint32_t outputs,
                                      struct goldpipe_frame *frame);

#endif
