/* goldpipe generate */
#include <inttypes.h>

#include "core/cli.h"
#include "oracle/generate/generate.h"
#include "oracle/suite/capabilities.h"

#define DEFAULT_COUNT 100
#define MAX_COUNT 1000000

static const char *get_system_choice(size_t index)
{
    return index <= GOLDPIPE_N64 ? get_system_capability((enum goldpipe_system)index) : NULL;
}

enum { OUTPUT, SYSTEM, SEED, COUNT, LACKS };

static const struct cli_option options[] = {
    [OUTPUT] = {"output", OPTION_DIRECTORY, "DIR", "The directory for the vectors", 'o',
                .required = true},
    [SYSTEM] = {"system", OPTION_CHOICE, "SYSTEM", "The console", .required = true,
                .choice = get_system_choice},
    [SEED] = {"seed", OPTION_NUMBER, "N", "Selects the sequence of scenes. The default is 0"},
    [COUNT] = {"count", OPTION_NUMBER, "N", "The number of scenes. The default is 100",
               .min_value = 1, .max_value = MAX_COUNT},
    [LACKS] = {"lacks", OPTION_TEXT, "LIST",
               "Use none of these capabilities or microcodes, such as fog,F3DLP.Rej",
               .repeats = true},
    {0},
};

static enum goldpipe_status run_generate(struct cli *cli)
{
    const char *directory = get_option_text(&cli->arguments, &options[OUTPUT]);
    const uint32_t count = get_option_number(&cli->arguments, &options[COUNT], DEFAULT_COUNT);
    struct generate_config config = {
        .system = (enum goldpipe_system)get_option_number(&cli->arguments, &options[SYSTEM], 0),
        .seed = get_option_number(&cli->arguments, &options[SEED], 0)};
    const struct option_value *value = NULL;
    struct strings capabilities = {0};
    struct buffer summary = {0};

    while ((value = find_next_option(&cli->arguments, &options[LACKS], value)) != NULL)
        strings_add_words(&config.unsupported_features, value->text);
    enum goldpipe_status status =
        warn_about_misspelled_features(&cli->logger, &config.unsupported_features, &capabilities);
    strings_free(&capabilities);
    if (status == GOLDPIPE_OK && config.unsupported_features.items.failed)
        status = log_no_memory(&cli->logger);
    for (uint32_t index = 0; index < count && status == GOLDPIPE_OK; index++)
        status = generate_vector(&cli->logger, &config, index, directory);
    strings_free(&config.unsupported_features);
    TRY(status);
    buffer_printf(&summary, "wrote %" PRIu32 " vector%s in ", count, count == 1 ? "" : "s");
    text_add_printable(&summary, directory);
    text_add(&summary, "\n");
    return cli_print(cli, &summary);
}

const struct command generate_command = {
    .name = "generate",
    .usage = "--system SYSTEM [--seed N] [--count N] -o DIR",
    .summary = "Write random vectors that combine features",
    .description = "Each vector renders without a diagnostic, and `check` can decide most of its "
                   "pixels. The same options give the same files on every machine, named "
                   "SYSTEM-SEED-INDEX.vec. A file with other contents is never replaced.",
    .options = {options},
    .run = run_generate,
    .examples = {{"Scenes for a backend without fog",
                  "goldpipe generate --system gx --seed 1 --count 10 --lacks fog -o random"}},
};
