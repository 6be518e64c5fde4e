/* The goldpipe command. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bits.h"
#include "cli_config.h"
#include "core/selection.h"
#include "manual/manual.h"

#define DECLARE_COMMAND(name) extern const struct command name##_command;
CLI_COMMANDS(DECLARE_COMMAND)

const struct command *get_command(size_t index)
{
#define LIST_COMMAND(name) &name##_command,
    static const struct command *const commands[] = {CLI_COMMANDS(LIST_COMMAND)};
    return index < COUNT_OF(commands) ? commands[index] : NULL;
}

const char *get_command_name(size_t index)
{
    return get_command(index) != NULL ? get_command(index)->name : NULL;
}

static void print_diagnostic(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    struct buffer line = {0};
    (void)user;
    cli_add_diagnostic(&line, diagnostic);
    (void)fflush(stdout);
    if (line.failed)
        (void)fprintf(stderr, "%s\n", diagnostic->text);
    else
        (void)fputs(buffer_get_text(&line), stderr);
    buffer_free(&line);
}

static enum goldpipe_status validate_operand_count(struct cli *cli, const struct command *command)
{
    if (cli_get_operand(cli, command->max_operands) != NULL)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "'%s' is one argument too many; see 'goldpipe %s --help'",
                           cli_get_operand(cli, command->max_operands), command->name);
    if (strings_get_count(&cli->arguments.operands) < command->min_operands)
        return log_failure(&cli->logger, GOLDPIPE_BAD_INPUT,
                           "an argument is missing; usage: goldpipe %s %.*s", command->name,
                           (int)strcspn(command->usage, "\n"), command->usage);
    return GOLDPIPE_OK;
}

/* argv[0] is the command's name. */
static enum goldpipe_status run_command_line(struct cli *cli, int argc, char **argv)
{
    const bool is_help_option = strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0;
    const char *name = is_help_option ? "help" : argv[0];
    uint32_t index = 0;
    TRY(find_choice(&cli->logger, "the first argument", get_command_name, name, strlen(name),
                    &index));

    const struct command *command = get_command(index);
    TRY(arguments_parse(&cli->logger, command->options, argc, argv, &cli->arguments));
    if (cli->arguments.help) {
        struct buffer help = {0};
        manual_add_help(&help, command);
        return cli_print(cli, &help);
    }
    TRY(validate_operand_count(cli, command));
    cli->suite_directory = cli_find_suite_directory(cli);
    return command->run(cli);
}

static enum goldpipe_status run_program(struct cli *cli, int argc, char **argv)
{
    if (argc < 2) {
        struct buffer help = {0};
        manual_add_help(&help, NULL);
        (void)fputs(buffer_get_text(&help), stderr);
        buffer_free(&help);
        return GOLDPIPE_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0)
        printf("goldpipe %s\n", goldpipe_version());
    else
        TRY(run_command_line(cli, argc - 1, argv + 1));

    if (fflush(stdout) != 0 || ferror(stdout))
        return log_failure(&cli->logger, GOLDPIPE_IO, "cannot write to standard output: %s",
                           strerror(errno));
    return GOLDPIPE_OK;
}

int main(int argc, char **argv)
{
#ifdef SIGXFSZ
    (void)signal(SIGXFSZ, SIG_IGN); /* a write past `ulimit -f` then fails like any other */
#endif
    struct cli cli = {
        .logger = logger_create((struct goldpipe_reporter){print_diagnostic, NULL}, "goldpipe"),
    };
    const enum goldpipe_status status = run_program(&cli, argc, argv);

    goldpipe_scene_close(cli.scene);
    file_guard_free(&cli.inputs);
    arguments_free(&cli.arguments);
    free(cli.suite_directory);
    return (int)(status == GOLDPIPE_OK ? cli.exit_status : EXIT_BAD_INPUT);
}
