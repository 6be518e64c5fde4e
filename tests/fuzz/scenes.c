/* The targets that draw. Scenes are put together in memory, as goldpipe_scene_open would leave
 * them, so that the sanitizer sees a read just past the input. */
#include <stdlib.h>
#include <string.h>

#include "base/bytes.h"
#include "base/env.h"
#include "base/image.h"
#include "capture/dff/dff.h"
#include "capture/rdp_dump/rdp_dump.h"
#include "fuzz.h"
#include "gx/play.h"
#include "n64/context.h"
#include "oracle/explain/explain.h"
#include "oracle/explain/listing.h"
#include "oracle/explain/views.h"

#include <goldpipe/export.h>

#define EVERY_PLANE (GOLDPIPE_OUTPUT_COLOR | GOLDPIPE_OUTPUT_DEPTH)
#define N64_OUTPUTS                                                                                \
    (GOLDPIPE_OUTPUT_RAW_COLOR | GOLDPIPE_OUTPUT_RAW_DEPTH | GOLDPIPE_OUTPUT_RDP_COMMANDS)

static char input_name[] = "input";

static enum goldpipe_status discard_frame(void *user, const struct goldpipe_frame *frame)
{
    (void)user;
    (void)frame;
    return GOLDPIPE_OK;
}

static void render_frames(struct fuzz *fuzz, const struct goldpipe_scene *scene,
                          const struct goldpipe_options *options)
{
    const bool gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;
    const uint32_t possible = EVERY_PLANE | (gx ? GOLDPIPE_OUTPUT_XFB : N64_OUTPUTS);
    fuzz_check_status(fuzz, goldpipe_scene_play(scene, options, fuzz_choose(fuzz, 256) & possible,
                                                (struct goldpipe_frame_sink){discard_frame}));
}

static void compare_threads(struct fuzz *fuzz, const struct goldpipe_scene *scene,
                            struct goldpipe_options options)
{
    struct goldpipe_frame frames[2];
    for (uint32_t i = 0; i < 2; i++) {
        options.threads = 1 + 2 * i;
        fuzz_check_status(
            fuzz, goldpipe_scene_render(scene, &options, GOLDPIPE_OUTPUT_COLOR, &frames[i]));
    }
    fuzz_require(
        image_is_equal(&frames[0].planes[GOLDPIPE_COLOR], &frames[1].planes[GOLDPIPE_COLOR]),
        "one thread and three give the same image");
    goldpipe_frame_free(&frames[0]);
    goldpipe_frame_free(&frames[1]);
}

static void check_listing_text(void *user, const void *text, size_t size)
{
    (void)user;
    fuzz_require(size == 0 || memchr(text, '\0', size) == NULL, "a listing is text");
}

/* Most questions stop the drawing early, which leaves the time to the parsers. */
static struct goldpipe_trace choose_query(struct fuzz *fuzz)
{
    struct goldpipe_trace query = {0};
    query.subject = fuzz->job == FUZZ_PIXEL      ? GOLDPIPE_TRACE_PIXEL
                    : fuzz->job == FUZZ_VERTEX   ? GOLDPIPE_TRACE_VERTEX
                    : fuzz->job == FUZZ_TRIANGLE ? GOLDPIPE_TRACE_TRIANGLE
                                                 : GOLDPIPE_TRACE_COMMANDS;
    query.x = fuzz_choose(fuzz, 1 + fuzz_choose(fuzz, 200));
    query.y = fuzz_choose(fuzz, 1 + fuzz_choose(fuzz, 150));
    query.index = fuzz_choose(fuzz, 2) == 0 ? GOLDPIPE_TRACE_ALL : fuzz_choose(fuzz, 4);
    query.view_index = fuzz_choose(fuzz, 1 + fuzz_choose(fuzz, 8));
    query.stop = true;
    query.last_draw = fuzz->job == FUZZ_PIXEL || fuzz->job == FUZZ_VIEW ? 8 : 0;
    return query;
}

static void run_query(struct fuzz *fuzz, const struct goldpipe_scene *scene,
                      const struct goldpipe_options *options)
{
    const struct goldpipe_trace query = choose_query(fuzz);
    struct explanation explanation;
    struct buffer text = {0};
    struct json json = {.out = &text};

    const bool succeeded =
        fuzz_check_status(fuzz, explain_subject(scene, options, &query, &explanation));
    if (succeeded && fuzz_choose(fuzz, 2) == 0) {
        explanation_add_text(&text, scene, &explanation);
    } else if (succeeded) {
        explain_open_json(&json, "fuzz", scene);
        explanation_put_json(&json, &explanation);
        json_close(&json);
    }
    tree_free(&explanation.tree);
    buffer_free(&text);
}

static void show_view(struct fuzz *fuzz, const struct goldpipe_scene *scene,
                      const struct goldpipe_options *options)
{
    struct goldpipe_image image;
    size_t count = 0;
    while (get_view(count) != NULL)
        count++;
    const struct view *view = get_view(fuzz_choose(fuzz, count));
    fuzz_check_status(fuzz, view_draw(scene, options, view, choose_query(fuzz), &image));
    goldpipe_image_free(&image);
}

static void run_job(struct fuzz *fuzz, struct goldpipe_scene *scene)
{
    const struct goldpipe_options options = fuzz_choose_options(fuzz);
    const struct listing_options listing = {fuzz_choose(fuzz, 2) == 0, false, check_listing_text};

    scene->path = input_name;
    scene->frame = scene->frame_count > 0 ? scene->frame_count - 1 : 0;
    if (fuzz->job == FUZZ_RENDER)
        render_frames(fuzz, scene, &options);
    else if (fuzz->job == FUZZ_THREADS)
        compare_threads(fuzz, scene, options);
    else if (fuzz->job == FUZZ_LISTING)
        fuzz_check_status(fuzz, listing_write(scene, &options, listing));
    else if (fuzz->job == FUZZ_VIEW)
        show_view(fuzz, scene, &options);
    else
        run_query(fuzz, scene, &options);
}

/* A copy of the input's first `size` bytes, behind some zeros. */
static struct buffer copy_input(const struct fuzz *fuzz, size_t zeros, size_t size)
{
    uint8_t *bytes = calloc(zeros + size > 0 ? zeros + size : 1, 1);
    fuzz_require(bytes != NULL, "there is enough memory");
    memcpy(bytes + zeros, fuzz->data, size);
    return (struct buffer){bytes, zeros + size, zeros + size};
}

void fuzz_dff(struct fuzz *fuzz)
{
    struct goldpipe_scene scene = {SCENE_DFF, .bytes = copy_input(fuzz, 0, fuzz->size)};
    if (fuzz_check_status(
            fuzz, dff_validate(&fuzz->env.logger, fuzz->data, fuzz->size, &scene.frame_count)))
        run_job(fuzz, &scene);
    buffer_free(&scene.bytes);
}

void fuzz_rdp_dump(struct fuzz *fuzz)
{
    struct goldpipe_scene scene = {SCENE_RDP_DUMP, .bytes = copy_input(fuzz, 0, fuzz->size)};
    if (fuzz_choose(fuzz, 2) == 0)
        scene.width = scene.height = 64;
    if (fuzz_check_status(
            fuzz, rdp_dump_check(&fuzz->env.logger, fuzz->data, fuzz->size, &scene.frame_count)))
        run_job(fuzz, &scene);
    buffer_free(&scene.bytes);
}

static void open_and_run(struct fuzz *fuzz, struct buffer bytes,
                         struct goldpipe_scene_options options)
{
    struct goldpipe_scene *scene;

    options.byte_swapped = fuzz_choose(fuzz, 32) == 0;
    if (fuzz_choose(fuzz, 2) == 0)
        options.width = options.height = 64;
    if (fuzz_check_status(fuzz, goldpipe_scene_open_memory(NULL, bytes.data, bytes.size, &options,
                                                           fuzz->env.logger.reporter, &scene))) {
        struct goldpipe_scene copy = *scene;
        run_job(fuzz, &copy);
    }
    goldpipe_scene_close(scene);
    buffer_free(&bytes);
}

/* The input is an image of RDRAM and four more bytes: the KiB of zeros that go before the image,
 * the microcode, and the list's big-endian address. */
void fuzz_display_list(struct fuzz *fuzz)
{
    struct goldpipe_microcode microcode;
    if (fuzz->size < 4)
        return;
    const uint8_t *tail = fuzz->data + fuzz->size - 4;
    if (!goldpipe_microcode_at(tail[1], &microcode))
        return;

    const uint32_t address = load_be16(tail + 2);
    open_and_run(fuzz, copy_input(fuzz, (size_t)tail[0] << 10, fuzz->size - 4),
                 (struct goldpipe_scene_options){microcode.name, &address, 1});
}

/* The input is a save state, an RDRAM image or a ZIP archive. A Mupen64Plus state has 8 MiB of
 * RDRAM, so zeros are inserted before its last 8 KiB, which are DMEM and IMEM. */
void fuzz_save_state(struct fuzz *fuzz)
{
    const size_t tail_size = 8192;
    const bool is_padded = fuzz->size > tail_size && fuzz->data[0] == 'M';
    const size_t padding = is_padded ? GOLDPIPE_N64_RDRAM_SIZE + 0x1BC + tail_size - fuzz->size : 0;
    const uint32_t address = 0x2000;

    if (fuzz->size > GOLDPIPE_N64_RDRAM_SIZE)
        return;
    struct buffer bytes = copy_input(fuzz, padding, fuzz->size);
    if (is_padded)
        memcpy(bytes.data, fuzz->data, fuzz->size - tail_size);
    open_and_run(fuzz, bytes,
                 (struct goldpipe_scene_options){
                     .display_lists = &address,
                     .display_list_count = fuzz_choose(fuzz, 8) == 0,
                     .rsp = (enum goldpipe_rsp)fuzz_choose(fuzz, GOLDPIPE_RSP_INTERPRETER + 1)});
}

static enum goldpipe_status discard_playback_frame(void *user, struct goldpipe_frame *frame)
{
    return discard_frame(user, frame);
}

static void check_expectations(struct fuzz *fuzz, const struct goldpipe_scene *scene)
{
    const struct goldpipe_options options = fuzz_choose_options(fuzz);
    const struct playback playback = {.outputs = GOLDPIPE_OUTPUT_COLOR,
                                      .take = discard_playback_frame};
    struct env env;
    uint32_t failures = 0;

    if (!fuzz_check_status(fuzz, scene_init_env(scene, &options, &env)))
        return;
    const enum goldpipe_status status =
        vector_check(scene->vector, &env, options.profile, NULL, &playback, &failures);
    fuzz_check_status(fuzz, failures > 0 ? GOLDPIPE_BAD_INPUT : status);
}

static void export_scene(struct fuzz *fuzz, const struct goldpipe_scene *scene)
{
    const struct goldpipe_options options = fuzz_choose_options(fuzz);
    const enum goldpipe_export_format chosen =
        (enum goldpipe_export_format)fuzz_choose(fuzz, GOLDPIPE_EXPORT_RDP + 1);
    const bool is_supported = goldpipe_export_supports_system(chosen, goldpipe_scene_system(scene));
    struct goldpipe_exporter *exporter = NULL;

    if (fuzz_check_status(fuzz, goldpipe_export_create(is_supported ? chosen : GOLDPIPE_EXPORT_C,
                                                       fuzz->env.logger.reporter, &exporter)))
        fuzz_check_status(fuzz, goldpipe_export_add(exporter, input_name, scene, &options));
    goldpipe_export_destroy(exporter);
}

/* The other targets cover drawing, so two jobs give way to what only a vector has. */
static void run_vector_job(struct fuzz *fuzz, struct goldpipe_scene *scene)
{
    const struct vector_info *info = vector_get_info(scene->vector);
    if (info->system == GOLDPIPE_N64) {
        const char *name = info->microcodes[fuzz_choose(fuzz, info->microcode_count)];
        if (!fuzz_check_status(fuzz,
                               n64_find_microcode(&fuzz->env.logger, name, &scene->microcode)))
            return;
    }
    if (fuzz->job == FUZZ_RENDER)
        check_expectations(fuzz, scene);
    else if (fuzz->job == FUZZ_THREADS || fuzz->job == FUZZ_VIEW)
        export_scene(fuzz, scene);
    else
        run_job(fuzz, scene);
}

void fuzz_vector(struct fuzz *fuzz)
{
    struct goldpipe_scene scene = {SCENE_VECTOR, input_name, .frame_count = 1};
    if (!fuzz_check_status(fuzz, vector_parse(&fuzz->env.logger, NULL, "vectors", fuzz->data,
                                              fuzz->size, &scene.vector)))
        return;
    run_vector_job(fuzz, &scene);
    vector_close(scene.vector);
}

/* The input is the stream, fed in pieces. It is in memory too, where a vector's data would be, so
 * that arrays, textures and display lists have something to read. */
static enum goldpipe_status feed_stream(struct fuzz *fuzz, struct goldpipe_gx *gx,
                                        struct goldpipe_image *image)
{
    const struct goldpipe_rect region = {0, 0, 32, 32};
    const size_t chunk_size = 1 + fuzz_choose(fuzz, fuzz->size);
    struct goldpipe_gx_box box;

    TRY(goldpipe_gx_write_memory(gx, 0x2000, fuzz->data, fuzz->size));
    for (size_t at = 0; at < fuzz->size; at += chunk_size)
        TRY(goldpipe_gx_feed(gx, fuzz->data + at, (size_t)min_u64(chunk_size, fuzz->size - at)));
    TRY(goldpipe_gx_bounding_box(gx, &box));
    TRY(goldpipe_gx_read(gx, (enum goldpipe_plane)fuzz_choose(fuzz, GOLDPIPE_PLANES), &region,
                         image));
    return goldpipe_gx_end_frame(gx);
}

void fuzz_fifo(struct fuzz *fuzz)
{
    const struct goldpipe_trace query = choose_query(fuzz);
    struct goldpipe_options options = fuzz_choose_options(fuzz);
    struct tree tree = {0};
    const struct goldpipe_trace recorder = tree_create_recorder(&tree);
    struct goldpipe_trace trace = query;
    struct goldpipe_image image = {0};
    struct goldpipe_gx *gx = NULL;
    struct env env;

    trace.open = recorder.open;
    trace.value = recorder.value;
    trace.close = recorder.close;
    trace.user = recorder.user;
    if (fuzz->job == FUZZ_VIEW) {
        trace.subject = GOLDPIPE_TRACE_NOTHING;
        trace.view = (enum goldpipe_view)fuzz_choose(fuzz, GOLDPIPE_VIEW_TEXTURE + 1);
    }
    options.trace = fuzz->job == FUZZ_RENDER || fuzz->job == FUZZ_THREADS ? NULL : &trace;
    options.threads = fuzz->job == FUZZ_THREADS ? 3 : 1;
    const enum goldpipe_console console =
        fuzz_choose(fuzz, 8) == 0 ? GOLDPIPE_WII : GOLDPIPE_GAMECUBE;
    fuzz_check_status(fuzz, env_init(&options, &env));
    work_budget_begin(&env.work);
    if (fuzz_check_status(fuzz, gx_create(&env, console, &gx)))
        fuzz_check_status(fuzz, feed_stream(fuzz, gx, &image));
    goldpipe_gx_destroy(gx);
    goldpipe_image_free(&image);
    tree_free(&tree);
}
