/* Opening a scene and detecting its kind. */
#include "oracle/scene/scene.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "capture/dff/dff.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "capture/rdram_image/capture.h"
#include "capture/save_state/save_state.h"
#include "n64/context.h"
#include "oracle/io/file.h"
#include "oracle/io/mapping.h"
#include "oracle/io/path.h"
#include "oracle/io/zip.h"

/* scene->path of a scene in memory that has no path. */
#define MEMORY_SCENE_PATH "<memory>"

static enum goldpipe_status reject_settings(struct logger *logger, uint32_t settings,
                                            const char *message)
{
    logger_set_related_settings(logger, settings);
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "%s", message);
}

static enum goldpipe_status reject_microcode(struct logger *logger)
{
    return reject_settings(logger, GOLDPIPE_SETTING_MICROCODE,
                           "a microcode applies only to an RDRAM image or an N64 vector");
}

static enum scene_kind detect_kind(const struct goldpipe_scene *scene,
                                   const struct goldpipe_scene_options *options)
{
    const uint8_t *bytes = scene->bytes.data;
    const size_t size = scene->bytes.size;
    const char *path = scene->path;

    /* The extension also counts, so that a corrupt capture gets its own reader's error. */
    if (dff_recognize(bytes, size) || text_ends_with(path, ".dff") ||
        text_ends_with(path, ".dff.gz"))
        return SCENE_DFF;
    if (rdp_dump_recognize(bytes, size) || text_ends_with(path, ".rdp") ||
        text_ends_with(path, ".rdp.gz"))
        return SCENE_RDP_DUMP;
    if (text_ends_with(path, ".vec") ||
        (options->display_list_count == 0 && !save_state_recognize(bytes, size) &&
         memchr(bytes, 0, size) == NULL))
        return SCENE_VECTOR;
    return SCENE_RDRAM;
}

static enum goldpipe_status open_n64_capture(struct logger *logger, struct goldpipe_scene *scene,
                                             const struct goldpipe_scene_options *options)
{
    scene->n64_capture = calloc(1, sizeof *scene->n64_capture);
    if (scene->n64_capture == NULL)
        return log_no_memory(logger);
    TRY(n64_capture_open(logger, &scene->bytes, options, scene->n64_capture));
    scene->height = scene->n64_capture->video_height;
    return GOLDPIPE_OK;
}

static enum goldpipe_status parse_contents(struct logger *logger, const char *path,
                                           struct goldpipe_scene *scene,
                                           const struct goldpipe_scene_options *options)
{
    const uint8_t *bytes = scene->bytes.data;
    const size_t size = scene->bytes.size;
    const char *microcode = options->microcode;

    scene->frame_count = 1;
    if (scene->kind == SCENE_DFF)
        return dff_validate(logger, bytes, size, &scene->frame_count);
    if (scene->kind == SCENE_RDP_DUMP)
        return rdp_dump_check(logger, bytes, size, &scene->frame_count);
    if (scene->kind == SCENE_RDRAM)
        return open_n64_capture(logger, scene, options);

    TRY(vector_parse(logger, path, options->suite, bytes, size, &scene->vector));
    buffer_free(&scene->bytes);
    const struct vector_info *info = vector_get_info(scene->vector);
    if (info->system == GOLDPIPE_GX)
        return GOLDPIPE_OK;
    return n64_find_microcode(logger, microcode != NULL ? microcode : info->microcodes[0],
                              &scene->microcode);
}

static bool runs_display_lists(const struct goldpipe_scene *scene)
{
    return scene->microcode != NULL || scene->kind == SCENE_RDRAM;
}

/* An inapplicable option is rejected, because ignoring it would hide the caller's error. */
static enum goldpipe_status apply_options(struct logger *logger, struct goldpipe_scene *scene,
                                          const struct goldpipe_scene_options *options)
{
    const bool is_n64_capture = scene->kind == SCENE_RDP_DUMP || scene->kind == SCENE_RDRAM;

    if (options->microcode != NULL && !runs_display_lists(scene))
        return reject_microcode(logger);
    if (options->display_list_count > 0 && scene->kind != SCENE_RDRAM)
        return reject_settings(logger, GOLDPIPE_SETTING_DISPLAY_LISTS,
                               "a display list address applies only to an RDRAM image");
    if (options->rsp != GOLDPIPE_RSP_AUTO && scene->kind != SCENE_RDRAM)
        return reject_settings(logger, GOLDPIPE_SETTING_RSP,
                               "the choice of RSP applies only to an RDRAM image or a save state");
    if (options->byte_swapped && scene->kind != SCENE_RDRAM)
        return reject_settings(logger, GOLDPIPE_SETTING_BYTE_SWAPPED,
                               "byte swapping applies only to an RDRAM image");
    if ((options->width != 0 || options->height != 0) && !is_n64_capture)
        return reject_settings(logger, GOLDPIPE_SETTING_SIZE,
                               "an image size applies only to an RDP dump or an RDRAM image");
    if (options->has_frame && options->frame >= scene->frame_count)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "there is no frame %" PRIu32
                           ": frames count from 0, and the last is %" PRIu32,
                           options->frame, scene->frame_count - 1);

    scene->width = options->width;
    scene->height = options->height != 0 ? options->height : scene->height;
    scene->frame = options->has_frame ? options->frame : scene->frame_count - 1;
    return GOLDPIPE_OK;
}

static size_t get_size_limit(const char *path)
{
    return text_ends_with(path, ".vec") ? FILE_TEXT_LIMIT : FILE_CAPTURE_LIMIT;
}

static enum goldpipe_status parse_scene(struct goldpipe_reporter reporter, const char *path,
                                        const struct goldpipe_scene_options *options,
                                        struct goldpipe_scene *scene)
{
    struct logger logger = logger_create(reporter, NULL);
    scene->path = strdup(path != NULL ? path : MEMORY_SCENE_PATH);
    if (scene->path == NULL || scene->bytes.failed)
        return log_no_memory(&logger);

    logger = logger_create(reporter, scene->path);
    struct mapping_pass pass = {&scene->bytes};
    if (scene->is_mapped)
        logger.progress = mapping_create_observer(&pass);
    if (zip_recognize(&scene->bytes))
        TRY(zip_extract_largest(&logger, &scene->bytes));
    scene->kind = detect_kind(scene, options);
    TRY(parse_contents(&logger, path, scene, options));
    logger = logger_create(reporter, scene->path); /* resets the location */
    return apply_options(&logger, scene, options);
}

static void free_bytes(struct buffer *bytes, bool is_mapped)
{
    if (is_mapped)
        mapping_close(bytes);
    else
        buffer_free(bytes);
}

/* Takes ownership of `bytes`. `path` and `options` may be NULL. */
static enum goldpipe_status create_scene(const char *path, struct buffer bytes, bool is_mapped,
                                         const struct goldpipe_scene_options *options,
                                         struct goldpipe_reporter reporter,
                                         struct goldpipe_scene **scene)
{
    static const struct goldpipe_scene_options defaults;
    *scene = calloc(1, sizeof **scene);
    if (*scene == NULL) {
        struct logger logger = logger_create(reporter, NULL);
        free_bytes(&bytes, is_mapped);
        return log_no_memory(&logger);
    }

    (*scene)->bytes = bytes;
    (*scene)->is_mapped = is_mapped;
    const enum goldpipe_status status =
        parse_scene(reporter, path, options != NULL ? options : &defaults, *scene);
    if (status != GOLDPIPE_OK) {
        goldpipe_scene_close(*scene);
        *scene = NULL;
    }
    return status;
}

/* A large uncompressed FIFO log or RDP dump is mapped, since it is played frame by frame. */
static enum goldpipe_status load_file(struct logger *logger, const char *path, struct buffer *bytes,
                                      bool *is_mapped)
{
    uint8_t head[16];
    size_t head_size = 0;
    uint64_t size = 0;
    if (path_get_type(path) == PATH_FILE)
        TRY(file_read_head(logger, path, head, sizeof head, &head_size, &size));
    *is_mapped = size >= MAPPING_MIN_SIZE && size <= get_size_limit(path) &&
                 (dff_recognize(head, head_size) || rdp_dump_recognize(head, head_size));
    if (*is_mapped)
        return mapping_open(logger, path, (size_t)size, bytes);
    return file_read_expanded(logger, path, get_size_limit(path), bytes);
}

enum goldpipe_status goldpipe_scene_open(const char *path,
                                         const struct goldpipe_scene_options *options,
                                         struct goldpipe_reporter reporter,
                                         struct goldpipe_scene **scene)
{
    struct logger logger = logger_create(reporter, NULL);
    struct buffer bytes;
    *scene = NULL;
    bool is_mapped = false;
    TRY(load_file(&logger, path, &bytes, &is_mapped));
    return create_scene(path, bytes, is_mapped, options, reporter, scene);
}

enum goldpipe_status goldpipe_scene_open_memory(const char *path, const void *data, size_t size,
                                                const struct goldpipe_scene_options *options,
                                                struct goldpipe_reporter reporter,
                                                struct goldpipe_scene **scene)
{
    static const uint8_t gzip_magic[] = {0x1f, 0x8b, 0x08};
    const char *name = path != NULL ? path : MEMORY_SCENE_PATH;
    struct logger logger = logger_create(reporter, name);
    *scene = NULL;
    if (size > get_size_limit(name))
        return log_failure(&logger, GOLDPIPE_LIMIT, "size %zu exceeds the limit of %zu bytes", size,
                           get_size_limit(name));
    if (size >= sizeof gzip_magic && memcmp(data, gzip_magic, sizeof gzip_magic) == 0)
        return log_failure(&logger, GOLDPIPE_BAD_INPUT,
                           "the data is gzip-compressed; a scene in memory must be uncompressed");

    struct buffer bytes = {0};
    uint8_t *copy = buffer_extend(&bytes, size + 1); /* NUL-terminated, as by file_read */
    if (copy != NULL && size > 0)
        memcpy(copy, data, size);
    bytes.size = copy != NULL ? size : 0;
    return create_scene(path, bytes, false, options, reporter, scene);
}

enum goldpipe_status goldpipe_scene_set_microcode(struct goldpipe_scene *scene,
                                                  const char *microcode,
                                                  struct goldpipe_reporter reporter)
{
    struct logger logger = logger_create(reporter, scene->path);
    const struct f3dex_microcode *found;
    if (!runs_display_lists(scene))
        return reject_microcode(&logger);
    TRY(n64_find_microcode(&logger, microcode, &found));
    if (scene->kind == SCENE_RDRAM)
        return n64_capture_set_model(scene->n64_capture, found) ? GOLDPIPE_OK
                                                                : log_no_memory(&logger);
    scene->microcode = found;
    return GOLDPIPE_OK;
}

void goldpipe_scene_close(struct goldpipe_scene *scene)
{
    if (scene == NULL)
        return;
    if (scene->vector != NULL)
        vector_close(scene->vector);
    free_bytes(&scene->bytes, scene->is_mapped);
    if (scene->n64_capture != NULL)
        n64_capture_free(scene->n64_capture);
    free(scene->n64_capture);
    free(scene->path);
    free(scene);
}

enum goldpipe_system goldpipe_scene_system(const struct goldpipe_scene *scene)
{
    if (scene->kind == SCENE_VECTOR)
        return vector_get_info(scene->vector)->system;
    return scene->kind == SCENE_DFF ? GOLDPIPE_GX : GOLDPIPE_N64;
}

uint32_t goldpipe_scene_frame_count(const struct goldpipe_scene *scene)
{
    return scene->frame_count;
}

struct goldpipe_scene_info goldpipe_scene_get_info(const struct goldpipe_scene *scene)
{
    struct goldpipe_scene_info info = {
        .path = scene->path,
        .system = goldpipe_scene_system(scene),
        .microcode = scene->microcode != NULL ? scene->microcode->name : NULL,
        .frame = scene->frame,
        .is_vector = scene->vector != NULL,
    };
    if (scene->kind == SCENE_RDRAM) {
        info.microcode = scene->n64_capture->microcode_names.data;
        info.uses_interpreter = n64_capture_uses_interpreter(scene->n64_capture);
        info.task_summary = scene->n64_capture->summary.data;
    }
    if (!info.is_vector)
        return info;

    const struct vector_info *vector = vector_get_info(scene->vector);
    info.width = vector->width;
    info.height = vector->height;
    info.profile = vector->profile;
    info.description = vector->description;
    info.disputed = vector->disputed;
    info.microcodes = vector->microcodes;
    info.microcode_count = vector->microcode_count;
    info.capabilities = vector->tags;
    info.capability_count = vector->tag_count;
    info.input_files = vector->files;
    info.input_file_count = vector->file_count;
    info.expectation_count = vector->expectation_count;
    return info;
}
