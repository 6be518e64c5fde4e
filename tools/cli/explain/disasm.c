/* goldpipe disasm */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/scene_options.h"
#include "oracle/explain/listing.h"

enum { JSON, BRIEF };

static const struct cli_option options[] = {
    [JSON] = {"json", OPTION_FLAG, NULL, "Write JSON instead of text"},
    [BRIEF] = {"brief", OPTION_FLAG, NULL,
               "Omit nested output, such as the RDP commands of a display list. "
               "Warnings stay"},
    {0},
};

/* EPIPE, as from `head`, is a normal exit. main reports other write errors. */
static void exit_on_broken_pipe(bool written)
{
    if (!written && errno == EPIPE)
        _Exit(EXIT_PASSED);
}

static void write_stdout(void *user, const void *text, size_t size)
{
    (void)user;
    exit_on_broken_pipe(fwrite(text, 1, size, stdout) == size);
}

static enum goldpipe_status run_disasm(struct cli *cli)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    const struct listing_options config = {
        .json = find_option(&cli->arguments, &options[JSON]) != NULL,
        .brief = find_option(&cli->arguments, &options[BRIEF]) != NULL,
        .write = write_stdout,
    };

#ifdef SIGPIPE
    (void)signal(SIGPIPE, SIG_IGN);
#endif
    TRY(cli_open_scene(cli, cli_get_operand(cli, 0)));
    TRY(listing_write(cli->scene, &render_options, config));
    exit_on_broken_pipe(fflush(stdout) == 0);
    return GOLDPIPE_OK;
}

const struct command disasm_command = {
    .name = "disasm",
    .usage = "SCENE",
    .summary = "List a scene's commands, with their registers decoded",
    .description =
        "Lists the GX FIFO, the display lists or the RDP commands of one frame, in the order that "
        "they run. Each line starts with the command's stream offset, address or file offset.\n"
        "An SDK assertion or an exceeded microcode limit is reported below the "
        "command. An error ends the listing at the command that caused it.",
    .options = {options, SCENE_OPTIONS},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_disasm,
    .examples =
        {
            {"Only the warnings and assertions",
             "goldpipe disasm game.dff | grep -E 'warning:|assertion:'"},
            {"A display list, with the result of each triangle",
             "goldpipe disasm rdram.bin --microcode F3DLX.Rej --dl 0xb50 --brief"},
        },
};
