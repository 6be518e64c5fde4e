#include "oracle/convert/n64/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "n64/rdp/command_observer.h"
#include "oracle/convert/n64/describe.h"

/* Its G_RDPHALF_2 passes any word to the RDP. */
#define RDP_COMMAND_MICROCODE "F3DEX"

static const struct method {
    bool has_display_lists, uses_vector_images, includes_earlier_frames;
} methods[N64_METHOD_COUNT] = {
    {true, true, false},   {true, false, false}, {false, true, false},
    {false, false, false}, {false, false, true},
};

struct recording {
    struct n64_recorder recorder;
    int32_t first_frame;
    bool is_prepass, has_started;
    bool is_forwarding; /* the current display-list command is an RDP command */
    const struct env
        *env; /* of the context that draws; the player may have another for a prepass */

    /* From the prepass: the registers at the end, and those that were read before being set. */
    uint64_t final_commands[RDP_OPCODE_COUNT], inherited_registers;
};

static bool is_main_context(struct recording *recording, const struct env *env)
{
    if (recording->env == NULL)
        recording->env = env;
    return recording->env == env;
}

/* Writes the registers that earlier frames set, or that the RDP assumes for an earlier task. A
 * vector starts with other values than the reset state in the other modes and the fill color. */
static void start_frame(struct recording *recording, const struct rdp *rdp)
{
    struct n64_recorder *recorder = &recording->recorder;

    recording->has_started = true;
    n64_record_regions(recorder, rdp->rdram);
    for (uint32_t index = 0; index < RDP_OPCODE_COUNT; index++) {
        uint64_t command = rdp->registers.commands[index];
        if (bit(recording->inherited_registers, (int)index))
            command = recording->final_commands[index];
        if (command == 0 && !recorder->has_display_lists &&
            (index == RDP_SET_OTHER_MODES || index == RDP_SET_FILL_COLOR))
            command = rdp_make_word64(index, 0);
        if (command != 0 && index >= RDP_TILES && index < 2 * RDP_TILES) /* it may be a load */
            command = rdp_make_word64(RDP_SET_TILE_SIZE, bits64(command, 55, 0));
        n64_record_rdp_command(recorder, rdp, &command);
    }
}

static void record_rdp_command(void *user, const struct rdp *rdp, const uint64_t *command)
{
    struct recording *recording = user;
    struct n64_recorder *recorder = &recording->recorder;

    if (!is_main_context(recording, rdp->env) ||
        rdp->env->logger.location.frame < recording->first_frame)
        return;
    if (recording->is_prepass) {
        memory_map_add_command(&recorder->map, rdp, command[0]);
        memcpy(recording->final_commands, rdp->registers.commands,
               sizeof recording->final_commands);
        recording->inherited_registers = rdp->inherited.reported_registers;
        return;
    }
    if (!recording->has_started)
        start_frame(recording, rdp);
    if (!recorder->has_display_lists || recording->is_forwarding)
        n64_record_rdp_command(recorder, rdp, command);
}

static void record_list_command(void *user, const struct f3dex *f3dex, bool starts_task)
{
    struct recording *recording = user;
    struct n64_recorder *recorder = &recording->recorder;
    struct script *script = recorder->script;

    if (!is_main_context(recording, f3dex->env) || !recorder->has_display_lists)
        return;
    if (recording->is_prepass) {
        script->is_unsupported |=
            script->microcode != NULL && strcmp(script->microcode, f3dex->microcode.name) != 0;
        script->microcode = f3dex->microcode.name;
        script->generation = f3dex->microcode.generation;
        return;
    }
    if (starts_task && script_count_operations(script) > 0)
        n64_add_command(recorder, SCRIPT_COMMAND(script, "task%_", 0));
    recording->is_forwarding = n64_record_list_command(recorder, f3dex);
}

static enum goldpipe_status play_observed(struct recording *recording,
                                          const struct goldpipe_scene *scene, struct env env)
{
    const struct n64_command_observer observer = {record_rdp_command, record_list_command,
                                                  recording};
    struct goldpipe_reporter reporter = env.logger.reporter;
    struct goldpipe_frame frame;

    env.logger.reporter = logger_filter_errors(&reporter);
    env.command_observer = &observer;
    recording->env = NULL;
    TRY(scene_render_frame(scene, &env, 0, &frame));
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}

static enum goldpipe_status record_frame(struct recording *recording,
                                         const struct goldpipe_scene *scene, const struct env *env)
{
    struct n64_recorder *recorder = &recording->recorder;
    struct script *script = recorder->script;
    const struct rdp_surface *output = &recorder->map.color_image;

    TRY(play_observed(recording, scene, *env));
    if (!recorder->has_display_lists)
        script->microcode = RDP_COMMAND_MICROCODE;
    script->is_unsupported |= script->microcode == NULL;
    if (recorder->uses_vector_images) {
        script->is_unsupported |= output->width != script->width || output->size < RDP_16_BIT;
        script->pixel_bits = 4U << output->size;
    }
    recording->is_prepass = false;
    return script->is_unsupported ? GOLDPIPE_OK : play_observed(recording, scene, *env);
}

enum goldpipe_status n64_record_script(const struct goldpipe_scene *scene, const struct env *env,
                                       uint32_t method, struct script *script)
{
    struct recording recording = {
        .recorder = {script, .uses_vector_images = methods[method].uses_vector_images,
                     .has_display_lists = methods[method].has_display_lists},
        .first_frame = methods[method].includes_earlier_frames || scene->frame == 0
                           ? INT32_MIN
                           : (int32_t)scene->frame,
        .is_prepass = true,
    };
    struct memory_map *map = &recording.recorder.map;
    enum goldpipe_status status = GOLDPIPE_OK;

    map->texture_ends = calloc(RDRAM_MAX_SIZE / 8, sizeof *map->texture_ends);
    if (map->texture_ends != NULL)
        status = record_frame(&recording, scene, env);
    script->failed |= map->texture_ends == NULL || map->regions.failed;
    free(map->texture_ends);
    buffer_free(&map->regions);
    return status;
}
