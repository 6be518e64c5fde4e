/* Options. One entry describes an option for the parser, --help, the manual and shell completion.
 */
#ifndef CLI_CORE_OPTIONS_H
#define CLI_CORE_OPTIONS_H

#include "oracle/io/text.h"

enum option_type {
    OPTION_FLAG,      /* takes no value */
    OPTION_TEXT,      /* anything but an empty string */
    OPTION_FILE,      /* the same; the shell completes it as a file */
    OPTION_DIRECTORY, /* the same; the shell completes a directory */
    OPTION_NUMBER,    /* decimal or 0x hex; or as many as `value` shows, such as "X,Y" or "WxH" */
    OPTION_CHOICE,    /* a name that `choice` gives, in any case; with commas, several */
};

/* A table of options ends with a zeroed entry. */
struct cli_option {
    const char *name; /* without the dashes */
    enum option_type type;
    const char *value; /* how help shows it, such as "FILE" */
    const char *help;  /* a sentence without its full stop */
    char letter;       /* or 0 */
    bool required;
    bool repeats;                        /* every occurrence counts, not only the last */
    uint32_t min_value, max_value;       /* of a number. A maximum of 0 is unbounded */
    const char *(*choice)(size_t index); /* NULL if out of range */
    const char *variable;                /* an environment variable that supplies the default */
};

#define OPTION_MAX_NUMBERS 3

/* One occurrence of an option. */
struct option_value {
    const struct cli_option *option;
    const char *text;                     /* of a choice: as `choice` spells it */
    uint32_t numbers[OPTION_MAX_NUMBERS]; /* of a choice: its index */
};

struct arguments {
    struct buffer values; /* of struct option_value */
    struct strings operands;
    bool help;
};

/* `tables` ends with NULL. argv[0] is skipped. */
enum goldpipe_status arguments_parse(struct logger *logger, const struct cli_option *const *tables,
                                     int argc, char **argv, struct arguments *arguments);
void arguments_free(struct arguments *arguments);

/* The option at `index`, counting through all the tables; or NULL. */
const struct cli_option *get_option_by_index(const struct cli_option *const *tables, size_t index);

/* The last occurrence, or NULL. */
const struct option_value *find_option(const struct arguments *arguments,
                                       const struct cli_option *option);
/* The first occurrence after `previous`, which may be NULL; or NULL. */
const struct option_value *find_next_option(const struct arguments *arguments,
                                            const struct cli_option *option,
                                            const struct option_value *previous);
/* The last occurrence's text, or NULL. */
const char *get_option_text(const struct arguments *arguments, const struct cli_option *option);
/* The last occurrence's first number, or `default_value`. */
uint32_t get_option_number(const struct arguments *arguments, const struct cli_option *option,
                           uint32_t default_value);
/* Adds " --name value" to a shell command, for each occurrence of an option in `table`. */
void add_option_arguments(const struct arguments *arguments, const struct cli_option *table,
                          struct buffer *command);

/* Finds the first `length` bytes of `word` among the choices, or reports the valid ones.
 * `source_name` is the subject of that message, such as "--profile". */
enum goldpipe_status find_choice(struct logger *logger, const char *source_name,
                                 const char *(*choice)(size_t index), const char *word,
                                 size_t length, uint32_t *index);
/* Adds "a, b or c". If the choices are too many to list, it adds nothing and returns false. */
bool format_choices(struct buffer *out, const char *(*choice)(size_t index));

#endif
