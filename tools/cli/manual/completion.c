/* Completion scripts for bash and zsh. */
#include <string.h>

#include "manual/manual.h"

static void add_choices(struct buffer *out, const char *(*choice)(size_t index))
{
    for (size_t i = 0; choice(i) != NULL; i++)
        buffer_printf(out, "%s%s", i > 0 ? " " : "", choice(i));
}

/* An empty `words` leaves the word to the shell, which completes file names. */
static void add_bash_command(struct buffer *out, const struct command *command)
{
    buffer_printf(out, "    %s)\n        options='--help", command->name);
    for (size_t i = 0; get_option_by_index(command->options, i) != NULL; i++)
        buffer_printf(out, " --%s", get_option_by_index(command->options, i)->name);
    text_add(out, "'\n        case $previous in\n");

    for (size_t i = 0; get_option_by_index(command->options, i) != NULL; i++) {
        const struct cli_option *option = get_option_by_index(command->options, i);
        if (option->choice == NULL)
            continue;
        buffer_printf(out, "        --%s) words='", option->name);
        add_choices(out, option->choice);
        text_add(out, "' ;;\n");
    }
    if (command->first_operand != NULL) {
        buffer_printf(out, "        %s) words='", command->name);
        add_choices(out, command->first_operand);
        text_add(out, "' ;;\n");
    }
    text_add(out, "        esac ;;\n");
}

void manual_add_bash_completion(struct buffer *out)
{
    text_add(out, "_goldpipe()\n{\n"
                  "    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]}\n"
                  "    local words='' options='--help --version'\n"
                  "    [[ $word == = ]] && word=''\n"
                  "    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD-2]}\n"
                  "    case ${COMP_WORDS[1]} in\n");
    for (size_t i = 0; get_command(i) != NULL; i++)
        add_bash_command(out, get_command(i));
    text_add(out, "    esac\n    ((COMP_CWORD == 1)) && words='");
    add_choices(out, get_command_name);
    text_add(out, "'\n    [[ $word == -* ]] && words=$options\n"
                  "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
                  "}\ncomplete -o default -F _goldpipe goldpipe\n");
}

/* The first sentence, escaped for a single-quoted specification of _arguments. */
static void add_zsh_text(struct buffer *out, const char *text)
{
    for (; *text != '\0' && !text_starts_with(text, ". "); text++) {
        if (*text == '\'')
            text_add(out, "'\\''");
        else
            buffer_printf(out, "%s%c", strchr("[]:\\", *text) != NULL ? "\\" : "", *text);
    }
}

static void add_zsh_option(struct buffer *out, const struct cli_option *option, bool by_letter)
{
    const bool takes_value = option->type != OPTION_FLAG;
    buffer_printf(out, " \\\n        '%s", option->repeats ? "*" : "");
    if (by_letter)
        buffer_printf(out, "-%c%s[", option->letter, takes_value ? "+" : "");
    else
        buffer_printf(out, "--%s%s[", option->name, takes_value ? "=" : "");
    add_zsh_text(out, option->help);
    text_add(out, "]");

    if (takes_value)
        buffer_printf(out, ":%s:", option->value);
    if (option->type == OPTION_FILE || option->type == OPTION_DIRECTORY)
        text_add(out, option->type == OPTION_FILE ? "_files" : "_files -/");
    if (option->choice != NULL) {
        text_add(out, "(");
        add_choices(out, option->choice);
        text_add(out, ")");
    }
    text_add(out, "'");
}

static void add_zsh_command(struct buffer *out, const struct command *command)
{
    buffer_printf(out, "%s)\n    _arguments '--help[Print the help]'", command->name);
    for (size_t i = 0; get_option_by_index(command->options, i) != NULL; i++) {
        const struct cli_option *option = get_option_by_index(command->options, i);
        add_zsh_option(out, option, false);
        if (option->letter != 0)
            add_zsh_option(out, option, true);
    }
    if (command->first_operand != NULL) {
        text_add(out, " \\\n        '1:topic:(");
        add_choices(out, command->first_operand);
        text_add(out, ")'");
    }
    text_add(out, " \\\n        '*:file:_files' ;;\n");
}

void manual_add_zsh_completion(struct buffer *out)
{
    text_add(out, "#compdef goldpipe\n\nif ((CURRENT == 2)); then\n    local -a known=(\n");
    for (size_t i = 0; get_command(i) != NULL; i++) {
        buffer_printf(out, "        '%s:", get_command(i)->name);
        add_zsh_text(out, get_command(i)->summary);
        text_add(out, "'\n");
    }
    text_add(out, "    )\n    _describe command known\n    return\nfi\n\n"
                  "shift words\n((CURRENT--))\ncase $words[1] in\n");
    for (size_t i = 0; get_command(i) != NULL; i++)
        add_zsh_command(out, get_command(i));
    text_add(out, "esac\n");
}
