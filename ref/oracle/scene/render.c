/* The public render functions. */
#include "oracle/scene/profile.h"

enum goldpipe_status goldpipe_scene_render(const struct goldpipe_scene *scene,
                                           const struct goldpipe_options *options, uint32_t outputs,
                                           struct goldpipe_frame *frame)
{
    struct goldpipe_options resolved;
    struct env env;

    return scene_resolve_and_render(scene, options, outputs, &resolved, &env, frame);
}

static enum goldpipe_status forward_frame(void *user, struct goldpipe_frame *frame)
{
    const struct goldpipe_frame_sink *sink = user;
    return sink->take(sink->user, frame);
}

enum goldpipe_status goldpipe_scene_play(const struct goldpipe_scene *scene,
                                         const struct goldpipe_options *options, uint32_t outputs,
                                         struct goldpipe_frame_sink sink)
{
    struct goldpipe_options resolved;
    struct env env;
    const struct playback playback = {
        .last_frame = scene->frame,
        .outputs = outputs,
        .width = scene->width,
        .height = scene->height,
        .take = forward_frame,
        .user = &sink,
    };

    TRY(scene_resolve_profile(scene, options, outputs, &resolved));
    TRY(scene_init_env(scene, &resolved, &env));
    return scene_play(scene, &env, &playback);
}
