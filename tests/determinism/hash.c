/* Prints a checksum of all that each scene gives: status, diagnostics, images and memory.
 *
 *     hash ISA THREADS LIST
 *
 * A line of LIST is a path, or an RDRAM image's path, microcode and address between tabs. A vector
 * is drawn under each of its microcodes in both profiles. builds.py compares the output of builds.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "base/bits.h"
#include "n64/context.h"
#include "oracle/io/file.h"
#include "oracle/scene/scene.h"

enum { EXIT_BAD_INPUT = 2, EXIT_NO_ISA = 77 };

static void add_bytes(uLong *sum, const void *bytes, size_t size)
{
    if (size > 0)
        *sum = crc32_z(*sum, bytes, size);
}

static void add_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    add_bytes(user, diagnostic->text, strlen(diagnostic->text));
}

static void print_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    if (diagnostic->severity == GOLDPIPE_ERROR)
        (void)fprintf(stderr, "%s\n", diagnostic->text);
}

static enum goldpipe_status add_frame(void *user, const struct goldpipe_frame *frame)
{
    for (int plane = 0; plane < GOLDPIPE_PLANES; plane++) {
        const struct goldpipe_image *image = &frame->planes[plane];
        add_bytes(user, image->pixels, (size_t)4 * image->width * image->height);
    }
    add_bytes(user, frame->raw_color.data, frame->raw_color.size);
    add_bytes(user, frame->raw_depth.data, frame->raw_depth.size);
    add_bytes(user, frame->rdp_commands.data, frame->rdp_commands.size);
    return GOLDPIPE_OK;
}

/* False if the scene gave no image though it should, since all builds might fail alike. */
static bool print_sum(const struct goldpipe_scene *scene, struct goldpipe_options options)
{
    const bool gx = goldpipe_scene_system(scene) == GOLDPIPE_GX;
    const char *microcode = scene->microcode != NULL ? scene->microcode->name : NULL;
    const uint32_t required_outputs =
        GOLDPIPE_OUTPUT_COLOR |
        (gx ? GOLDPIPE_OUTPUT_DEPTH : GOLDPIPE_OUTPUT_RAW_COLOR | GOLDPIPE_OUTPUT_RDP_COMMANDS);
    const uint32_t optional_outputs = gx ? GOLDPIPE_OUTPUT_XFB : GOLDPIPE_OUTPUT_RAW_DEPTH;
    uLong sum = 0;
    const struct goldpipe_frame_sink sink = {add_frame, &sum};

    options.reporter = (struct goldpipe_reporter){add_diagnostic, &sum};
    const bool drawn = goldpipe_scene_play(scene, &options, required_outputs | optional_outputs,
                                           sink) == GOLDPIPE_OK ||
                       goldpipe_scene_play(scene, &options, required_outputs, sink) == GOLDPIPE_OK;
    printf("%08lx %s %s %s\n", sum, scene->path, goldpipe_profile_name(options.profile),
           microcode != NULL ? microcode : "-");
    if (drawn ||
        (scene->vector != NULL && vector_expects_error(scene->vector, options.profile, microcode)))
        return true;
    options.reporter = (struct goldpipe_reporter){print_diagnostic};
    (void)goldpipe_scene_play(scene, &options, required_outputs, sink);
    return false;
}

static bool print_vector(struct env *env, struct goldpipe_scene scene,
                         struct goldpipe_options options)
{
    static const enum goldpipe_profile profiles[] = {GOLDPIPE_HARDWARE, GOLDPIPE_DOCUMENTED};
    const struct vector_info *info = vector_get_info(scene.vector);

    for (size_t i = 0; i == 0 || i < info->microcode_count; i++) {
        if (info->microcode_count > 0 &&
            n64_find_microcode(&env->logger, info->microcodes[i], &scene.microcode) != GOLDPIPE_OK)
            return false;
        for (size_t p = 0; p < COUNT_OF(profiles); p++) {
            options.profile = profiles[p];
            const bool applies =
                info->profile == GOLDPIPE_PROFILE_OF_SCENE || info->profile == profiles[p];
            if (applies && !print_sum(&scene, options))
                return false;
        }
    }
    return true;
}

static bool print_line(struct env *env, char *line, struct goldpipe_options options)
{
    struct goldpipe_scene_options scene_options = {.suite = "vectors"};
    struct goldpipe_scene *scene = NULL;
    const char *path = strtok(line, "\t");

    scene_options.microcode = strtok(NULL, "\t");
    const char *address = strtok(NULL, "\t");
    const uint32_t list = address != NULL ? (uint32_t)strtoul(address, NULL, 0) : 0;
    scene_options.display_lists = &list;
    scene_options.display_list_count = address != NULL;
    if (goldpipe_scene_open(path, &scene_options, env->logger.reporter, &scene) != GOLDPIPE_OK)
        return false;

    const bool done =
        scene->vector != NULL ? print_vector(env, *scene, options) : print_sum(scene, options);
    goldpipe_scene_close(scene);
    return done;
}

static enum goldpipe_isa parse_isa(const char *name)
{
    if (strcmp(name, "avx512") == 0)
        return GOLDPIPE_ISA_AVX512;
    return strcmp(name, "avx2") == 0 ? GOLDPIPE_ISA_AVX2 : GOLDPIPE_ISA_BASELINE;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        (void)fputs("usage: hash baseline|avx2|avx512 THREADS LIST\n", stderr);
        return EXIT_BAD_INPUT;
    }
    const struct goldpipe_options options = {
        .profile = GOLDPIPE_HARDWARE,
        .isa = parse_isa(argv[1]),
        .threads = (uint32_t)strtoul(argv[2], NULL, 10),
    };
    if (!goldpipe_isa_available(options.isa))
        return EXIT_NO_ISA;

    struct env env = env_create_minimal((struct goldpipe_reporter){print_diagnostic}, NULL);
    struct buffer list;
    bool succeeded = file_read(&env.logger, argv[3], FILE_TEXT_LIMIT, &list) == GOLDPIPE_OK;
    for (char *line = list.data, *end; succeeded && (end = strchr(line, '\n')) != NULL;
         line = end + 1) {
        *end = '\0';
        succeeded = print_line(&env, line, options);
    }
    buffer_free(&list);
    return succeeded ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
