#include "oracle/convert/gx/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/convert/gx/describe.h"
#include "oracle/vector/program.h"

struct recording {
    struct gx_describer describer;
    int32_t first_frame; /* earlier frames contribute only their clears */
    int32_t last_frame;
    bool keeps_operations; /* until the first draw, a clear of the whole image replaces the earlier
                              operations */

    /* A log's image is the source of its frame's last display copy. */
    struct goldpipe_rect display_rect;
    size_t displayed_operation_count; /* SIZE_MAX if the frame has no display copy */
};

static const struct call *find_call(const char *name)
{
    for (const struct call_group *const *group = sdk_calls.groups; *group != NULL; group++)
        for (const struct call *call = (*group)->calls; call != NULL && call->name != NULL; call++)
            if (strcmp(call->name, name) == 0)
                return call;
    return NULL;
}

bool gx_call_gives_registers(struct gx_describer *describer, const char *name,
                             const uint32_t *arguments, size_t count)
{
    struct call_argument values[CALL_MAX_ARGUMENTS] = {0};
    struct buffer *stream = describer->encoder.stream;

    for (size_t i = 0; i < count; i++)
        values[i].word = arguments[i];
    stream->size = 0;
    bool is_equal =
        find_call(name)->run(&describer->encoder, values) == GOLDPIPE_OK && !stream->failed;
    for (size_t offset = 0; offset < stream->size && is_equal; offset += 5) {
        const uint8_t *command = (const uint8_t *)stream->data + offset;
        const struct gx_bp_command write = gx_bp_command_decode(load_be32(command + 1));
        const struct gx_xf_load load = gx_xf_load_decode(load_be32(command + 1));
        if (command[0] == GX_OP_LOAD_BP)
            is_equal = describer->file->bp[write.address] == write.value;
        for (uint32_t i = 0; command[0] == GX_OP_LOAD_XF && i <= load.last; i++, offset += 4)
            is_equal &= gx_xf_read_register(describer->xf, load.address + i) ==
                        load_be32(command + 5 + 4 * i);
    }
    return is_equal;
}

static void attach_context(struct gx_describer *describer, const struct goldpipe_gx *gx)
{
    describer->file = &gx->pixel_pipeline->registers;
    describer->memory = &gx->pixel_pipeline->memory;
    describer->tmem = &gx->pixel_pipeline->tmem;
    describer->xf = &gx->xf;
    describer->cp = &gx->cp;

    /* The SDK selects Z24 only for the duration of a depth copy. */
    const enum gx_efb_format format =
        gx_pe_control_decode(describer->file->bp[GX_BP_PE_CONTROL]).format;
    if (format != GX_EFB_Z24)
        describer->color_format = format;
}

/* The SDK derives GEN_MODE from several calls, and cannot give it every value. */
static struct statement *describe_raw_gen_mode(struct gx_describer *describer)
{
    const uint32_t word = describer->file->bp[GX_BP_GEN_MODE];
    const struct gx_gen_mode mode = gx_gen_mode_decode(word);

    describer->has_raw_gen_mode |=
        mode.flat || mode.multisample != (describer->color_format == GX_EFB_RGB565) ||
        mode.texgens != gx_xf_read_register(describer->xf, GX_XF_TEXGEN_COUNT) ||
        mode.channels != gx_xf_read_register(describer->xf, GX_XF_CHANNEL_COUNT);
    return describer->has_raw_gen_mode
               ? SCRIPT_COMMAND(describer->script, "bp(0x00, %x); // GEN_MODE", word)
               : NULL;
}

static enum goldpipe_status record_draw(void *user, struct goldpipe_gx *gx,
                                        const struct gx_observed_draw *draw)
{
    struct recording *recording = user;
    struct gx_describer *describer = &recording->describer;
    struct matrix_usage usage = {0};
    struct operation operation = {0};

    if (gx->env->logger.location.frame < recording->first_frame)
        return GOLDPIPE_OK;
    attach_context(describer, gx);
    recording->keeps_operations = true;
    TRY(gx_pixel_capture_state(gx->pixel_pipeline, &describer->pixels));
    if (describer->is_initial)
        gx_describe_initial_formats(describer);
    else
        operation.vertices = gx_describe_vertices(describer, draw, &usage);
    gx_describe_transform(describer, &usage);
    gx_describe_rasterizer(describer, draw->opcode.primitive);
    gx_describe_textures(describer);
    gx_describe_tev(describer);
    gx_describe_pixel_engine(describer);
    operation.command = describe_raw_gen_mode(describer);
    if (describer->is_initial)
        script_commit_defaults(describer->script);
    else
        script_add_operation(describer->script, operation);
    return script_has_failed(describer->script) ? env_no_memory(gx->env) : GOLDPIPE_OK;
}

/* Whether a clear of `rect` writes every component of the whole image. */
static bool replaces_image(const struct gx_describer *describer, struct goldpipe_rect rect)
{
    const struct gx_blend blend = gx_blend_decode(describer->file->bp[GX_BP_BLEND]);
    const struct goldpipe_rect origin = describer->origin;

    return blend.color_update && blend.alpha_update &&
           gx_zmode_decode(describer->file->bp[GX_BP_ZMODE]).update && rect.x <= origin.x &&
           rect.x + rect.width >= origin.x + describer->script->width && rect.y <= origin.y &&
           rect.y + rect.height >= origin.y + describer->script->height;
}

static void record_copy(void *user, const struct goldpipe_gx *gx)
{
    struct recording *recording = user;
    struct gx_describer *describer = &recording->describer;
    const int32_t frame = gx->env->logger.location.frame;

    attach_context(describer, gx);
    const uint32_t *bp = describer->file->bp;
    const struct gx_copy copy = gx_copy_decode(bp[GX_BP_COPY]);
    const struct gx_copy_source source = gx_copy_source_decode(bp[GX_BP_COPY_SOURCE]);
    const struct gx_copy_size size = gx_copy_size_decode(bp[GX_BP_COPY_SIZE]);
    const struct goldpipe_rect rect = {source.x, source.y, size.width_minus_1 + 1,
                                       size.height_minus_1 + 1};

    if (describer->is_initial)
        return;
    if (copy.to_xfb) { /* the image is read in the format that is current here */
        gx_describe_pixel_format(describer);
        script_add_operation(describer->script, (struct operation){0});
    }
    if (copy.to_xfb && frame >= 0) {
        recording->display_rect = rect;
        if (frame == recording->last_frame)
            recording->displayed_operation_count = script_count_operations(describer->script);
    }
    if (frame >= recording->first_frame)
        gx_record_copy(describer);
    if (copy.clear && !recording->keeps_operations && replaces_image(describer, rect))
        describer->script->operations.size = describer->copies.size = 0;
    if (copy.clear) {
        gx_describe_write_masks(describer);
        gx_record_clear(describer, rect);
    }
}

static void record_snapshot(void *user, const struct goldpipe_gx *gx)
{
    struct gx_describer *describer = &((struct recording *)user)->describer;
    attach_context(describer, gx);
    gx_record_clear(describer, (struct goldpipe_rect){0, 0, GX_EFB_WIDTH, GX_EFB_HEIGHT});
}

/* A request for the XFB makes a vector end with a display copy, as a log does. */
static enum goldpipe_status play_observed(struct recording *recording,
                                          const struct goldpipe_scene *scene, struct env env)
{
    const struct gx_command_observer observer = {record_draw, record_copy, record_snapshot,
                                                 recording};
    struct goldpipe_reporter reporter = env.logger.reporter;
    struct goldpipe_frame frame;

    recording->displayed_operation_count = SIZE_MAX;
    env.logger.reporter = logger_filter_errors(&reporter);
    env.command_observer = &observer;
    TRY(scene_render_frame(scene, &env, scene->vector != NULL ? GOLDPIPE_OUTPUT_XFB : 0, &frame));
    goldpipe_frame_free(&frame);
    return GOLDPIPE_OK;
}

/* The defaults are the description of a draw in an otherwise empty vector. */
static enum goldpipe_status record_defaults(struct recording *recording, const struct env *env)
{
    static const char text[] =
        "system gx\nsize 2 2\nGXBegin(GX_POINTS, GX_VTXFMT0, 1); GXPosition3f32(0, 0, 0); GXEnd();";
    struct recording initial = {{recording->describer.script, .is_initial = true}, INT32_MIN};
    struct goldpipe_scene *scene = NULL;

    TRY(goldpipe_scene_open_memory("defaults.vec", text, sizeof text - 1, NULL,
                                   env->logger.reporter, &scene));
    const enum goldpipe_status status = play_observed(&initial, scene, *env);
    goldpipe_scene_close(scene);
    return status;
}

static enum goldpipe_status record_frame(struct recording *recording,
                                         const struct goldpipe_scene *scene, const struct env *env)
{
    struct gx_describer *describer = &recording->describer;
    struct script *script = describer->script;

    TRY(record_defaults(recording, env));
    TRY(play_observed(recording, scene, *env));

    /* The origin is known only after the frame, and is rarely other than (0, 0). */
    if (recording->display_rect.x != 0 || recording->display_rect.y != 0) {
        buffer_free(&describer->copies);
        *describer = (struct gx_describer){script, .origin = recording->display_rect,
                                           .encoder = describer->encoder};
        script->operations.size = 0;
        TRY(play_observed(recording, scene, *env));
    }
    if (recording->displayed_operation_count != SIZE_MAX)
        script->operations.size = recording->displayed_operation_count * sizeof(struct operation);
    return GOLDPIPE_OK;
}

enum goldpipe_status gx_record_script(const struct goldpipe_scene *scene, const struct env *env,
                                      uint32_t method, struct script *script)
{
    struct env caller_env = *env;
    struct env encoder_env = env_create_minimal((struct goldpipe_reporter){0}, NULL);
    struct buffer stream = {0};
    uint8_t memory[PROGRAM_DATA_START];
    struct recording recording = {
        .describer = {script, .encoder = {&encoder_env, &stream, memory, sizeof memory,
                                          .state = calloc(1, sdk_calls.state_size)}},
        .first_frame =
            method == GX_METHOD_ALL_FRAMES || scene->frame == 0 ? INT32_MIN : (int32_t)scene->frame,
        .last_frame = (int32_t)scene->frame,
        .keeps_operations = method == GX_METHOD_ALL_FRAMES,
    };
    struct gx_describer *describer = &recording.describer;
    enum goldpipe_status status = GOLDPIPE_OK;

    if (describer->encoder.state == NULL ||
        sdk_calls.start(&describer->encoder, NULL) != GOLDPIPE_OK)
        status = env_no_memory(&caller_env);
    else
        status = record_frame(&recording, scene, env);
    script->failed |= describer->copies.failed || stream.failed;
    free(describer->encoder.state);
    buffer_free(&describer->copies);
    buffer_free(&stream);
    return status;
}
