/* goldpipe render */
#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/bits.h"
#include "core/scene_options.h"
#include "oracle/io/image_file.h"
#include "oracle/io/path.h"
#include "oracle/scene/rdp_text.h"

enum {
    COLOR,
    DEPTH,
    XFB,
    RAW_COLOR,
    RAW_DEPTH,
    RDP_COMMANDS,
    FILE_COUNT,
    ALPHA = FILE_COUNT,
    ALL_FRAMES
};

static const struct cli_option options[] = {
    [COLOR] = {"output", OPTION_FILE, "FILE", "Write the image, as an 8-bit RGB PNG", 'o'},
    [DEPTH] = {"depth", OPTION_FILE, "FILE",
               "Write the depth as a PNG, with its high byte in red and its low byte in blue"},
    [XFB] = {"xfb", OPTION_FILE, "FILE", "GX: write the last display copy as a PNG"},
    [RAW_COLOR] = {"raw-color", OPTION_FILE, "FILE", "N64: write the color image's memory"},
    [RAW_DEPTH] = {"raw-depth", OPTION_FILE, "FILE", "N64: write the depth image's memory"},
    [RDP_COMMANDS] = {"rdp-commands", OPTION_FILE, "FILE",
                      "N64: write the RDP commands in hex, one per line"},
    [ALPHA] = {"alpha", OPTION_FLAG, NULL,
               "Give the image an alpha channel: the EFB's, or the N64's coverage"},
    [ALL_FRAMES] = {"all-frames", OPTION_FLAG, NULL,
                    "Write every frame up to --frame. out.png becomes out-0000.png and so on"},
    {0},
};

static const uint32_t file_outputs[FILE_COUNT] = {
    [COLOR] = GOLDPIPE_OUTPUT_COLOR,
    [DEPTH] = GOLDPIPE_OUTPUT_DEPTH,
    [XFB] = GOLDPIPE_OUTPUT_XFB,
    [RAW_COLOR] = GOLDPIPE_OUTPUT_RAW_COLOR,
    [RAW_DEPTH] = GOLDPIPE_OUTPUT_RAW_DEPTH,
    [RDP_COMMANDS] = GOLDPIPE_OUTPUT_RDP_COMMANDS,
};

/* The file contains only words of 16 hex digits. */
static enum goldpipe_status recognize_rdp_commands(const struct existing_file *file)
{
    enum { WORD_LENGTH = 17 }; /* with its separator */
    bool matches = file->size % WORD_LENGTH == 0;
    for (size_t i = 0; matches && i < file->head_size; i++)
        matches = (i + 1) % WORD_LENGTH == 0 ? isspace(file->head[i]) : isxdigit(file->head[i]);
    return to_match_status(matches);
}

static const struct output_kind rdp_commands_output = {"a list of RDP commands",
                                                       .recognize = recognize_rdp_commands};

static const struct output_kind *const file_kinds[FILE_COUNT] = {
    [COLOR] = &png_output,     [DEPTH] = &png_output,     [XFB] = &png_output,
    [RAW_COLOR] = &raw_output, [RAW_DEPTH] = &raw_output, [RDP_COMMANDS] = &rdp_commands_output,
};

static enum goldpipe_status write_rdp_commands(struct cli *cli, const char *path,
                                               const struct goldpipe_bytes *commands)
{
    struct buffer text = {0};
    format_rdp_commands(&text, commands);
    const enum goldpipe_status status = cli_write(cli, &rdp_commands_output, path, &text);
    buffer_free(&text);
    return status;
}

static enum goldpipe_status write_file(struct cli *cli, int file, const char *path,
                                       const struct goldpipe_frame *frame)
{
    if (file == RDP_COMMANDS)
        return write_rdp_commands(cli, path, &frame->rdp_commands);
    if (file == RAW_COLOR || file == RAW_DEPTH) {
        const struct goldpipe_bytes *raw =
            file == RAW_COLOR ? &frame->raw_color : &frame->raw_depth;
        return cli_write(cli, &raw_output, path, &(struct buffer){raw->data, raw->size});
    }
    const bool alpha = file == COLOR && find_option(&cli->arguments, &options[ALPHA]) != NULL;
    return cli_write_png(cli, path, &frame->planes[floor_log2(file_outputs[file])],
                         alpha ? GOLDPIPE_PNG_ALPHA : 0);
}

/* A device such as /dev/stdout receives every frame, so its path is not numbered. */
static char *format_frame_path(const char *path, uint32_t number)
{
    if (path_get_type(path) == PATH_OTHER || strcmp(path, "/dev/stdout") == 0)
        return strdup(path);
    const char *dot = strrchr(path_get_basename(path), '.');
    const char *extension = dot != NULL ? dot : path + strlen(path);
    return text_format("%.*s-%04" PRIu32 "%s", (int)(extension - path), path, number, extension);
}

static enum goldpipe_status write_frame(void *user, const struct goldpipe_frame *frame)
{
    struct cli *cli = user;
    const bool all_frames = find_option(&cli->arguments, &options[ALL_FRAMES]) != NULL;
    for (int file = 0; file < FILE_COUNT; file++) {
        const char *option_path = get_option_text(&cli->arguments, &options[file]);
        if (option_path == NULL)
            continue;
        char *path =
            all_frames ? format_frame_path(option_path, frame->number) : strdup(option_path);
        if (path == NULL)
            return log_no_memory(&cli->logger);
        const enum goldpipe_status status = write_file(cli, file, path, frame);
        free(path);
        TRY(status);
    }
    const uint32_t last_frame = goldpipe_scene_get_info(cli->scene).frame;
    if (all_frames && isatty(STDERR_FILENO))
        (void)fprintf(stderr, "frame %" PRIu32 " of %" PRIu32 "%c", frame->number + 1,
                      last_frame + 1, frame->number < last_frame ? '\r' : '\n');
    return GOLDPIPE_OK;
}

/* Rejects invalid paths before rendering and before any file is written. */
static enum goldpipe_status choose_outputs(struct cli *cli, uint32_t *outputs)
{
    const struct cli_option *previous_options[FILE_COUNT + 1] = {0};
    size_t count = 0;
    for (int file = 0; file < FILE_COUNT; file++) {
        const char *path = get_option_text(&cli->arguments, &options[file]);
        if (path == NULL)
            continue;
        if (strcmp(path, "-") == 0)
            return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "--%s takes a file path, not '-'",
                               options[file].name);
        if (file < RAW_COLOR)
            TRY(cli_require_png_name(cli, path));
        if (find_option(&cli->arguments, &options[ALL_FRAMES]) == NULL)
            TRY(cli_check_output(cli, file_kinds[file], path));
        TRY(cli_require_distinct(cli, &options[file], previous_options));
        previous_options[count++] = &options[file];
        *outputs |= file_outputs[file];
    }
    if (*outputs == 0)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "there is nothing to write; add -o OUT.png");
    return GOLDPIPE_OK;
}

static enum goldpipe_status run_render(struct cli *cli)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    uint32_t outputs = 0;
    TRY(cli_open_scene(cli, cli_get_operand(cli, 0)));
    TRY(choose_outputs(cli, &outputs));
    if (find_option(&cli->arguments, &options[ALL_FRAMES]) != NULL)
        return goldpipe_scene_play(cli->scene, &render_options, outputs,
                                   (struct goldpipe_frame_sink){write_frame, cli});

    struct goldpipe_frame frame;
    TRY(goldpipe_scene_render(cli->scene, &render_options, outputs, &frame));
    const enum goldpipe_status status = write_frame(cli, &frame);
    goldpipe_frame_free(&frame);
    return status;
}

const struct command render_command = {
    .name = "render",
    .usage = "SCENE -o OUT.png",
    .summary = "Render a scene",
    .description =
        "A vector is drawn at its stated size. A Dolphin FIFO log gives the EFB inside the frame's "
        "last display copy. An RDP dump or an RDRAM image gives the last color image, as tall as "
        "the lowest scissor edge that the frame sets. A save state gives the last color image of "
        "its most recent graphics task, as tall as its video mode.\n"
        "Captures are drawn in the hardware profile unless --profile says otherwise. If a vector "
        "names no profile and the two give different images, the command stops and names the "
        "rule.",
    .options = {options, SCENE_OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_render,
    .examples =
        {
            {"Every frame of a FIFO log",
             "goldpipe render game.dff --all-frames -o frames/game.png"},
            {"The last frame in an N64 save state", "goldpipe render game.st -o out.png"},
            {"A display list in memory that an emulator saved",
             "goldpipe render rdram.bin --byte-swapped --microcode F3DEX2 --dl 0x1234a0 -o "
             "out.png"},
        },
};
