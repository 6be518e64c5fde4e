/* goldpipe reduce */
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "core/scene_options.h"
#include "core/tolerance_options.h"
#include "oracle/reduce/reduce.h"

#define DEFAULT_TIMEOUT_SECONDS 60

/* "vec", then the export formats. */
static const char *get_format_choice(size_t index)
{
    return index == 0 ? "vec"
                      : goldpipe_export_get_format_name((enum goldpipe_export_format)(index - 1));
}

enum { OUTPUT, BACKEND, FORMAT, TIMEOUT };

static const struct cli_option options[] = {
    [OUTPUT] = {"output", OPTION_FILE, "FILE", "The vector to write", 'o', .required = true},
    [BACKEND] = {"backend", OPTION_TEXT, "COMMAND",
                 "Draws the file {scene} and writes the PNG {image}. It is split into words, which "
                 "may be quoted; no shell runs it",
                 .required = true},
    [FORMAT] = {"format", OPTION_CHOICE, "FORMAT",
                "What {scene} is. The default is dff for GX and rdp for the N64; for c it is the "
                "export's directory",
                .choice = get_format_choice},
    [TIMEOUT] = {"timeout", OPTION_NUMBER, "SECONDS",
                 "The limit on one run of the backend. The default is 60", .min_value = 1},
    {0},
};

static volatile sig_atomic_t is_interrupted;

static void handle_interrupt(int signal_number)
{
    (void)signal_number;
    is_interrupted = 1;
}

static void print_progress(void *user, const struct reduce_progress *progress)
{
    (void)user;
    if (isatty(STDERR_FILENO))
        (void)fprintf(stderr, "run %" PRIu32 " (%s): %zu lines, %zu operations\033[K\r",
                      progress->run_count, progress->pass, progress->line_count,
                      progress->operation_count);
}

static void read_backend_config(struct cli *cli, struct backend_config *config)
{
    const enum goldpipe_system system = goldpipe_scene_system(cli->scene);
    const struct option_value *format = find_option(&cli->arguments, &options[FORMAT]);

    *config = (struct backend_config){
        .command = get_option_text(&cli->arguments, &options[BACKEND]),
        .reads_vector = format != NULL && format->numbers[0] == 0,
        .format = system == GOLDPIPE_GX ? GOLDPIPE_EXPORT_DFF : GOLDPIPE_EXPORT_RDP,
        .timeout_seconds =
            get_option_number(&cli->arguments, &options[TIMEOUT], DEFAULT_TIMEOUT_SECONDS),
        .check = cli_get_check_options(&cli->arguments),
        .is_canceled = &is_interrupted,
    };
    if (format != NULL && !config->reads_vector)
        config->format = (enum goldpipe_export_format)(format->numbers[0] - 1);
}

static enum goldpipe_status run_reduce(struct cli *cli)
{
    const struct goldpipe_options render_options = cli_get_render_options(cli);
    struct reduce_config config = {.output_path =
                                       get_option_text(&cli->arguments, &options[OUTPUT]),
                                   .inputs = &cli->inputs,
                                   .report_progress = print_progress};
    struct buffer summary = {0};

    if (!text_ends_with(config.output_path, ".vec"))
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT, "--output must end in .vec: %s",
                           config.output_path);
    TRY(cli_open_scene(cli, cli_get_operand(cli, 0)));
    read_backend_config(cli, &config.backend);
    (void)signal(SIGINT, handle_interrupt);
    (void)signal(SIGTERM, handle_interrupt);
    const enum goldpipe_status status =
        reduce_scene(&cli->logger, cli->scene, &render_options, &config, &summary);
    if (isatty(STDERR_FILENO))
        (void)fputs("\033[K", stderr);
    if (is_interrupted)
        cli->exit_status = EXIT_INTERRUPTED;
    TRY(cli_print(cli, &summary));
    return status;
}

const struct command reduce_command = {
    .name = "reduce",
    .usage = "SCENE --backend COMMAND -o OUT.vec",
    .summary = "Shrink a scene on which a backend fails to a short vector",
    .description = "It removes draws, triangles, stages and state, crops the image and replaces "
                   "data by synthetic "
                   "patterns, while the backend still draws the same pixels wrong, or ends with "
                   "the same status, signal or timeout.\n"
                   "The output always holds the best result so far. After an interrupt, the exit "
                   "status is 130.",
    .options = {options, tolerance_options, variant_options, capture_options, machine_options},
    .min_operands = 1,
    .max_operands = 1,
    .run = run_reduce,
    .examples = {{"A frame that a backend draws wrongly",
                  "goldpipe reduce game.dff --backend 'my-player {scene} {image}' -o bug.vec"}},
};
