/* Help, the manual and shell completion, all written from the tables of commands and options. */
#ifndef CLI_MANUAL_MANUAL_H
#define CLI_MANUAL_MANUAL_H

#include "core/cli.h"

/* What --help prints. With a NULL `command`, the overview. */
void manual_add_help(struct buffer *out, const struct command *command);
void manual_add_man_page(struct buffer *out);
void manual_add_markdown(struct buffer *out);
void manual_add_bash_completion(struct buffer *out);
void manual_add_zsh_completion(struct buffer *out);

/* Plain text for a Markdown paragraph or table cell. */
void manual_add_markdown_text(struct buffer *out, const char *text);

#endif
