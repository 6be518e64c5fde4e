/* goldpipe convert */
#include "oracle/convert/convert.h"
#include "core/scene_options.h"

static const struct cli_option options[] = {
    {"output", OPTION_FILE, "FILE", "The file to write: NAME.vec, NAME.dff or NAME.rdp", 'o',
     .required = true},
    {0},
};

static enum goldpipe_status run_convert(struct cli *cli)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    TRY(cli_open_scene(cli, cli_get_operand(cli, 0)));
    return convert_scene(&cli->logger, &cli->inputs, cli->scene, &render_options,
                         get_option_text(&cli->arguments, &options[0]));
}

const struct command convert_command = {
    .name = "convert",
    .usage = "SCENE -o OUT",
    .summary = "Write one frame as a vector, a FIFO log or an RDP dump",
    .description =
        "The output renders to the same pixels; otherwise nothing is written. A vector holds "
        "SDK calls or gbi.h macros, and reads its larger arrays from the directory NAME.data "
        "beside it.",
    .options = {options, variant_options, capture_options, machine_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_convert,
    .examples = {{"A game's frame as SDK calls",
                  "goldpipe convert game.dff --frame 2 -o frame.vec"}},
};
