/* Dispatching a scene to the player for its kind. */
#include "oracle/scene/scene.h"

#include "base/env.h"
#include "capture/dff/dff.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "capture/rdram_image/capture.h"
#include "n64/f3dex/microcode.h"
#include "oracle/io/mapping.h"

enum goldpipe_status scene_init_env(const struct goldpipe_scene *scene,
                                    const struct goldpipe_options *options, struct env *env)
{
    TRY(env_init(options, env));
    env->logger.location.file = scene->path;
    return GOLDPIPE_OK;
}

static enum goldpipe_status validate_outputs(const struct goldpipe_scene *scene, struct env *env,
                                             uint32_t outputs)
{
    const uint32_t n64_only =
        GOLDPIPE_OUTPUT_RAW_COLOR | GOLDPIPE_OUTPUT_RAW_DEPTH | GOLDPIPE_OUTPUT_RDP_COMMANDS;
    const bool is_gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;

    if (is_gx && (outputs & n64_only) != 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "only N64 scenes have raw memory or RDP commands");
    if (!is_gx && (outputs & GOLDPIPE_OUTPUT_XFB) != 0)
        return env_fail(env, GOLDPIPE_BAD_INPUT, "only GX scenes have an XFB");
    return GOLDPIPE_OK;
}

static enum goldpipe_status dispatch_playback(const struct goldpipe_scene *scene, struct env *env,
                                              const struct playback *playback)
{
    const uint8_t *bytes = scene->bytes.data;
    const size_t size = scene->bytes.size;

    TRY(validate_outputs(scene, env, playback->outputs));
    if (scene->kind == SCENE_DFF)
        return dff_play(env, bytes, size, playback);
    if (scene->kind == SCENE_RDP_DUMP)
        return rdp_dump_play(env, bytes, size, playback);
    if (scene->kind == SCENE_VECTOR)
        return vector_play(scene->vector, env,
                           scene->microcode != NULL ? scene->microcode->name : NULL, playback);

    const struct n64_program program = n64_capture_get_program(scene->n64_capture);
    return n64_play_program(env, &program, playback);
}

enum goldpipe_status scene_play(const struct goldpipe_scene *scene, struct env *env,
                                const struct playback *playback)
{
    struct mapping_pass pass = {&scene->bytes};
    if (scene->is_mapped)
        env->logger.progress = mapping_create_observer(&pass);
    const enum goldpipe_status status = dispatch_playback(scene, env, playback);
    env->logger.progress = (struct progress_observer){0};
    return status;
}

static enum goldpipe_status move_frame(void *user, struct goldpipe_frame *frame)
{
    struct goldpipe_frame *destination = user;
    *destination = *frame;
    *frame = (struct goldpipe_frame){0};
    return GOLDPIPE_OK;
}

struct playback scene_create_playback(const struct goldpipe_scene *scene, uint32_t outputs,
                                      struct goldpipe_frame *frame)
{
    *frame = (struct goldpipe_frame){0};
    return (struct playback){
        .first_frame = scene->frame,
        .last_frame = scene->frame,
        .outputs = outputs,
        .width = scene->width,
        .height = scene->height,
        .take = move_frame,
        .user = frame,
    };
}

enum goldpipe_status scene_render_frame(const struct goldpipe_scene *scene, struct env *env,
                                        uint32_t outputs, struct goldpipe_frame *frame)
{
    const struct playback playback = scene_create_playback(scene, outputs, frame);
    const enum goldpipe_status status = scene_play(scene, env, &playback);
    if (status != GOLDPIPE_OK)
        goldpipe_frame_free(frame);
    return status;
}
