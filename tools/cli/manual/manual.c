/* The manual is laid out once, and a style turns it into terminal text, roff or Markdown. */
#include "manual/manual.h"

#include <stdio.h>
#include <string.h>

#include "base/bits.h"

#define TERMINAL_WIDTH 80
#define TERM_WIDTH 26

struct style {
    void (*heading)(struct buffer *out, const char *title, bool is_subheading);
    void (*paragraph)(struct buffer *out, const char *text);
    void (*code)(struct buffer *out, const char *lines);
    const char *list_start;
    void (*item)(struct buffer *out, const char *term, const char *text);
};

/* Wraps `text`, whose first word goes at column `indent`, the current column. */
static void add_wrapped(struct buffer *out, const char *text, int indent)
{
    for (int column = indent; *text != '\0'; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > TERMINAL_WIDTH) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_printf(out, "%s%.*s", column > indent ? " " : "", length, text);
        column += length + (column > indent);
        text += length;
    }
    text_add(out, "\n");
}

static void add_terminal_heading(struct buffer *out, const char *title, bool is_subheading)
{
    (void)is_subheading;
    buffer_printf(out, "%s%s:", out->size > 0 ? "\n" : "", title);
}

static void add_terminal_paragraph(struct buffer *out, const char *text)
{
    text_add(out, "\n");
    add_wrapped(out, text, 0);
}

static void add_terminal_code(struct buffer *out, const char *lines)
{
    for (; *lines != '\0'; lines += strcspn(lines, "\n") + 1)
        buffer_printf(out, "\n  %.*s", (int)strcspn(lines, "\n"), lines);
    text_add(out, "\n");
}

static void add_terminal_item(struct buffer *out, const char *term, const char *text)
{
    if (strlen(term) + 4 > TERM_WIDTH)
        buffer_printf(out, "  %s\n%*s", term, TERM_WIDTH, "");
    else
        buffer_printf(out, "  %-*s", TERM_WIDTH - 2, term);
    add_wrapped(out, text, TERM_WIDTH);
}

static const struct style terminal = {add_terminal_heading, add_terminal_paragraph,
                                      add_terminal_code, "\n", add_terminal_item};

/* Puts a backslash before each of the `special` characters. */
static void add_with_backslashes(struct buffer *out, const char *text, const char *special)
{
    for (; *text != '\0'; text++)
        buffer_printf(out, "%s%c", strchr(special, *text) != NULL ? "\\" : "", *text);
}

/* Escapes a leading dot, and keeps quotes straight so that examples can be pasted into a shell. */
static void add_roff(struct buffer *out, const char *before, const char *text, const char *after)
{
    text_add(out, before);
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '\'' || *at == '\\')
            text_add(out, *at == '\'' ? "\\(aq" : "\\e");
        else if (*at == '.' && (at == text || at[-1] == '\n'))
            text_add(out, "\\&.");
        else
            buffer_printf(out, "%s%c", *at == '-' ? "\\" : "", *at);
    }
    text_add(out, after);
}

static void add_roff_heading(struct buffer *out, const char *title, bool is_subheading)
{
    add_roff(out, is_subheading ? ".SS \"" : ".SH \"", title, "\"\n");
}

static void add_roff_paragraph(struct buffer *out, const char *text)
{
    add_roff(out, ".PP\n", text, "\n");
}

static void add_roff_code(struct buffer *out, const char *lines)
{
    add_roff(out, ".PP\n.nf\n", lines, ".fi\n");
}

static void add_roff_item(struct buffer *out, const char *term, const char *text)
{
    add_roff(out, ".TP\n\\fB", term, "\\fR\n");
    add_roff(out, "", text, "\n");
}

static const struct style roff = {add_roff_heading, add_roff_paragraph, add_roff_code, "",
                                  add_roff_item};

void manual_add_markdown_text(struct buffer *out, const char *text)
{
    add_with_backslashes(out, text, "\\*<|`[$");
}

static void add_markdown_heading(struct buffer *out, const char *title, bool is_subheading)
{
    buffer_printf(out, is_subheading ? "\n**%s**\n" : "\n## %s\n", title);
}

static void add_markdown_paragraph(struct buffer *out, const char *text)
{
    text_add(out, "\n");
    manual_add_markdown_text(out, text);
    text_add(out, "\n");
}

static void add_markdown_code(struct buffer *out, const char *lines)
{
    buffer_printf(out, "\n```sh\n%s```\n", lines);
}

static void add_markdown_item(struct buffer *out, const char *term, const char *text)
{
    text_add(out, "| `");
    add_with_backslashes(out, term, "|");
    text_add(out, "` | ");
    manual_add_markdown_text(out, text);
    text_add(out, " |\n");
}

static const struct style markdown = {add_markdown_heading, add_markdown_paragraph,
                                      add_markdown_code, "\n| | |\n|---|---|\n", add_markdown_item};

/* Passes `text` to `add`, and frees it. */
static void flush_text(struct buffer *out, void (*add)(struct buffer *, const char *),
                       struct buffer *text)
{
    add(out, buffer_get_text(text));
    out->failed |= text->failed;
    buffer_free(text);
}

static void add_option(struct buffer *out, const struct style *style,
                       const struct cli_option *option)
{
    char term[64] = "";
    if (option->letter != 0)
        (void)snprintf(term, sizeof term, "-%c, ", option->letter);
    (void)snprintf(term + strlen(term), sizeof term - strlen(term), "--%s%s%s", option->name,
                   option->value != NULL ? " " : "", option->value != NULL ? option->value : "");

    struct buffer choices = {0};
    struct buffer text = {0};
    text_add(&text, option->help);
    if (option->choice != NULL && format_choices(&choices, option->choice))
        buffer_printf(&text, ": %s", buffer_get_text(&choices));
    if (option->repeats)
        text_add(&text, ". It may be repeated");
    if (option->variable != NULL)
        buffer_printf(&text, ". Also $%s", option->variable);
    style->item(out, term, buffer_get_text(&text));
    out->failed |= text.failed || choices.failed;
    buffer_free(&choices);
    buffer_free(&text);
}

/* Returns the length of the first line, and advances *text to the next. */
static int consume_line(const char **text)
{
    const size_t length = strcspn(*text, "\n");
    *text += length + ((*text)[length] != '\0');
    return (int)length;
}

static void add_command(struct buffer *out, const struct style *style,
                        const struct command *command)
{
    struct buffer text = {0};
    for (const char *rest = command->usage, *form = rest; *rest != '\0'; form = rest)
        buffer_printf(&text, "goldpipe %s %.*s [OPTION...]\n", command->name, consume_line(&rest),
                      form);
    flush_text(out, style->code, &text);

    buffer_printf(&text, "%s.", command->summary);
    flush_text(out, style->paragraph, &text);
    for (const char *rest = command->description, *part = rest; *rest != '\0'; part = rest) {
        buffer_printf(&text, "%.*s", consume_line(&rest), part);
        flush_text(out, style->paragraph, &text);
    }

    style->heading(out, "Options", true);
    text_add(out, style->list_start);
    for (size_t i = 0; get_option_by_index(command->options, i) != NULL; i++)
        add_option(out, style, get_option_by_index(command->options, i));
    style->item(out, "-h, --help", "Print this help");

    for (size_t i = 0; i < COMMAND_MAX_EXAMPLES && command->examples[i].line != NULL; i++)
        buffer_printf(&text, "# %s\n%s\n", command->examples[i].purpose, command->examples[i].line);
    if (command->examples[0].line != NULL) {
        style->heading(out, "Examples", true);
        flush_text(out, style->code, &text);
    }
}

static void add_overview(struct buffer *out, const struct style *style)
{
    static const char *const scenes[][2] = {
        {"NAME.vec", "A vector: SDK calls or gbi.h macros, as text"},
        {"NAME.dff", "A Dolphin FIFO log, plain or gzipped"},
        {"NAME.rdp", "An RDPDUMP2 file"},
        {"Any other name", "A Mupen64Plus or Project64 save state, or an RDRAM image"},
    };
    static const char *const statuses[][2] = {
        {"0", "Every result was as expected"},
        {"1", "An image or an expectation did not match"},
        {"2", "Bad usage or bad input"},
        {"77", "Every scene was skipped"},
    };

    style->code(out, "goldpipe COMMAND [ARGUMENT...] [OPTION...]\ngoldpipe COMMAND --help\n"
                     "goldpipe --version\n");
    style->paragraph(out, "goldpipe tells the author of a GameCube/Wii (GX) or N64 (F3DEX) "
                          "rendering backend what the image should be, whether theirs is right, "
                          "and why it is not. Results go to standard output, and diagnostics to "
                          "standard error.");
    style->heading(out, "Commands", false);
    text_add(out, style->list_start);
    for (size_t i = 0; get_command(i) != NULL; i++)
        style->item(out, get_command(i)->name, get_command(i)->summary);
    style->heading(out, "Scenes", false);
    text_add(out, style->list_start);
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        style->item(out, scenes[i][0], scenes[i][1]);
    style->heading(out, "Exit status", false);
    text_add(out, style->list_start);
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        style->item(out, statuses[i][0], statuses[i][1]);
}

static void add_manual(struct buffer *out, const struct style *style)
{
    add_overview(out, style);
    for (size_t i = 0; get_command(i) != NULL; i++) {
        char title[64];
        (void)snprintf(title, sizeof title, "goldpipe %s", get_command(i)->name);
        style->heading(out, title, false);
        add_command(out, style, get_command(i));
    }
}

void manual_add_help(struct buffer *out, const struct command *command)
{
    terminal.heading(out, "Usage", false);
    if (command != NULL)
        add_command(out, &terminal, command);
    else
        add_overview(out, &terminal);
}

void manual_add_man_page(struct buffer *out)
{
    buffer_printf(out,
                  ".TH GOLDPIPE 1 \"\" \"goldpipe %s\"\n.nh\n.ad l\n.SH NAME\n"
                  "goldpipe \\- reference renderer and golden\\-image oracle for GX and F3DEX\n"
                  ".SH SYNOPSIS\n",
                  goldpipe_version());
    add_manual(out, &roff);
}

void manual_add_markdown(struct buffer *out)
{
    text_add(out, "<!-- Written by `goldpipe help --format markdown` from tools/cli. -->\n"
                  "# Commands\n");
    add_manual(out, &markdown);
}
