/* goldpipe help */
#include <string.h>

#include "manual/manual.h"

static const struct {
    const char *name;
    void (*add)(struct buffer *out);
} formats[] = {
    {"man", manual_add_man_page},
    {"markdown", manual_add_markdown},
    {"bash", manual_add_bash_completion},
    {"zsh", manual_add_zsh_completion},
    {0},
};

static const char *get_format_choice(size_t index)
{
    return formats[index].name;
}

static const struct cli_option options[] = {
    {"format", OPTION_CHOICE, "FORMAT", "Print the whole manual, or a shell's completion script",
     .choice = get_format_choice},
    {0},
};

static enum goldpipe_status run_help(struct cli *cli)
{
    const struct option_value *format = find_option(&cli->arguments, &options[0]);
    const char *name = cli_get_operand(cli, 0);
    uint32_t index = 0;
    if (name != NULL)
        TRY(find_choice(&cli->logger, "help", get_command_name, name, strlen(name), &index));

    struct buffer text = {0};
    if (format != NULL)
        formats[format->numbers[0]].add(&text);
    else
        manual_add_help(&text, name != NULL ? get_command(index) : NULL);
    return cli_print(cli, &text);
}

const struct command help_command = {
    .name = "help",
    .usage = "[COMMAND]",
    .summary = "Describe goldpipe or one of its commands",
    .description = "",
    .options = {options},
    .max_operands = 1,
    .run = run_help,
    .examples = {{"Completion in this shell, without installing anything",
                  "goldpipe help --format bash > goldpipe.bash && . ./goldpipe.bash"}},
    .first_operand = get_command_name,
};
