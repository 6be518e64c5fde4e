/* What every command shares.
 * To add a command NAME, define `const struct command NAME_command` in a directory of tools/cli,
 * and add its files to cli_sources and 'NAME' to cli_commands in its meson.build. */
#ifndef CLI_CORE_CLI_H
#define CLI_CORE_CLI_H

#include <goldpipe/scene.h>

#include "core/options.h"
#include "oracle/io/output.h"

enum exit_status {
    EXIT_PASSED = 0,
    EXIT_MISMATCH = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_ALL_SKIPPED = 77, /* CTest and Meson report this as a skip */
    EXIT_INTERRUPTED = 130,
};

/* The state of one invocation. main frees its members. */
struct cli {
    struct logger logger; /* reports to stderr */
    struct arguments arguments;
    struct file_guard inputs;
    struct goldpipe_scene *scene; /* from cli_open_scene */
    char *suite_directory;        /* the installed vectors, or NULL */
    enum exit_status exit_status; /* if the command returns GOLDPIPE_OK */
};

#define COMMAND_MAX_TABLES 12
#define COMMAND_MAX_EXAMPLES 6

struct command {
    const char *name;
    const char *usage;       /* what follows the name; newlines separate several forms */
    const char *summary;     /* a short sentence without its full stop */
    const char *description; /* newlines separate paragraphs */
    const struct cli_option *options[COMMAND_MAX_TABLES + 1];
    size_t min_operands, max_operands;
    /* An error status has already been reported, and results in EXIT_BAD_INPUT. */
    enum goldpipe_status (*run)(struct cli *cli);
    struct {
        const char *purpose, *line; /* the line starts with "goldpipe" */
    } examples[COMMAND_MAX_EXAMPLES];
    const char *(*first_operand)(size_t index); /* its choices, unless it is a path */
};

/* NULL if `index` is out of range. */
const struct command *get_command(size_t index);
const char *get_command_name(size_t index);

/* NULL if `index` is out of range. */
const char *cli_get_operand(const struct cli *cli, size_t index);

/* Writes to stdout, and reports a buffer that ran out of memory. It frees the buffer. */
enum goldpipe_status cli_print(struct cli *cli, struct buffer *text);

/* Adds a diagnostic as a line, with the options that correspond to its related settings. */
void cli_add_diagnostic(struct buffer *out, const struct goldpipe_diagnostic *diagnostic);

/* Adds a path to a shell command, so that it cannot be parsed as an option. */
void cli_add_path(struct buffer *command, const char *path);

/* Rejects an output path that an option of the NULL-terminated `others` also names. */
enum goldpipe_status cli_require_distinct(struct cli *cli, const struct cli_option *output,
                                          const struct cli_option *const *others);

/* Rejects a path with the extension of another image format. */
enum goldpipe_status cli_require_png_name(struct cli *cli, const char *path);

/* output_check for cli->inputs, before the output is generated. */
enum goldpipe_status cli_check_output(struct cli *cli, const struct output_kind *kind,
                                      const char *path);
/* output_write for cli->inputs. */
enum goldpipe_status cli_write(struct cli *cli, const struct output_kind *kind, const char *path,
                               const struct buffer *contents);
/* Like cli_write, but "-" is standard output. It frees `contents`. */
enum goldpipe_status cli_write_or_print(struct cli *cli, const struct output_kind *kind,
                                        const char *path, struct buffer *contents);
enum goldpipe_status cli_write_png(struct cli *cli, const char *path,
                                   const struct goldpipe_image *image, uint32_t flags);

#endif
