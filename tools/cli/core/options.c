#include "core/options.h"

#include <ctype.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define MAX_OPTIONS 64
#define MAX_LISTED_CHOICES 16

/* What getopt_long returns, besides option letters. */
enum { CODE_OPERAND = 1, CODE_FIRST_OPTION = 256 };

const struct cli_option *get_option_by_index(const struct cli_option *const *tables, size_t index)
{
    for (; *tables != NULL; tables++) {
        for (const struct cli_option *option = *tables; option->name != NULL; option++) {
            if (index-- == 0)
                return option;
        }
    }
    return NULL;
}

bool format_choices(struct buffer *out, const char *(*choice)(size_t index))
{
    size_t count = 0;
    while (choice(count) != NULL)
        count++;
    for (size_t i = 0; count <= MAX_LISTED_CHOICES && i < count; i++) {
        if (i > 0)
            text_add(out, i + 1 < count ? ", " : " or ");
        text_add(out, choice(i));
    }
    return count <= MAX_LISTED_CHOICES;
}

enum goldpipe_status find_choice(struct logger *logger, const char *source_name,
                                 const char *(*choice)(size_t index), const char *word,
                                 size_t length, uint32_t *index)
{
    struct suggestion suggestion = suggestion_create(word, length);
    for (*index = 0; choice(*index) != NULL; ++*index) {
        if (strlen(choice(*index)) == length && strncasecmp(choice(*index), word, length) == 0)
            return GOLDPIPE_OK;
        suggestion_add_candidate(&suggestion, choice(*index));
    }

    struct buffer list = {0};
    if (format_choices(&list, choice))
        log_error(logger, "%s takes %s, not '%.*s'%s", source_name, buffer_get_text(&list),
                  (int)length, word, suggestion_format_hint(&suggestion));
    else
        log_error(logger, "%s does not know '%.*s'%s", source_name, (int)length, word,
                  suggestion.name != NULL ? suggestion_format_hint(&suggestion)
                                          : "; see 'goldpipe list'");
    buffer_free(&list);
    return GOLDPIPE_BAD_INPUT;
}

/* The characters of `option->value` other than capitals separate the numbers. */
static bool parse_numbers(const struct cli_option *option, const char *text, uint32_t *numbers)
{
    const char *syntax = option->value;
    for (size_t i = 0; i < OPTION_MAX_NUMBERS && isdigit((unsigned char)*text); i++) {
        char *end = NULL;
        const bool is_hex = strncasecmp(text, "0x", 2) == 0 && strchr(syntax, 'x') == NULL;
        const unsigned long long number = strtoull(text, &end, is_hex ? 16 : 10);
        if (number < option->min_value ||
            number > (option->max_value != 0 ? option->max_value : UINT32_MAX))
            return false;
        numbers[i] = (uint32_t)number;

        while (isupper((unsigned char)*syntax))
            syntax++;
        if (*end != *syntax)
            return false;
        if (*syntax++ == '\0')
            return true;
        text = end + 1;
    }
    return false;
}

static enum goldpipe_status reject_number(struct logger *logger, const struct cli_option *option,
                                          const char *source_name, const char *text)
{
    const bool has_several_numbers = strpbrk(option->value, ",x/") != NULL;
    char range[48] = "";
    if (option->max_value != 0)
        (void)snprintf(range, sizeof range, " from %" PRIu32 " to %" PRIu32, option->min_value,
                       option->max_value);
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "%s takes %s%s%s, not '%s'", source_name,
                       has_several_numbers ? option->value : "",
                       has_several_numbers ? ", as whole numbers" : "a whole number", range, text);
}

/* `source_name` is the option or environment variable that supplied `text`. */
static enum goldpipe_status add_value(struct logger *logger, const struct cli_option *option,
                                      const char *source_name, const char *text,
                                      struct arguments *arguments)
{
    struct option_value value = {option, text};
    if (option->type != OPTION_FLAG && *text == '\0')
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "%s needs a value: %s", source_name,
                           option->value);
    if (option->type == OPTION_NUMBER && !parse_numbers(option, text, value.numbers))
        return reject_number(logger, option, source_name, text);

    for (bool has_more = true; has_more;) {
        const bool is_choice = option->type == OPTION_CHOICE;
        const size_t length = strcspn(text, is_choice && option->repeats ? "," : "");
        if (is_choice) {
            TRY(find_choice(logger, source_name, option->choice, text, length, &value.numbers[0]));
            value.text = option->choice(value.numbers[0]);
        }
        buffer_append(&arguments->values, &value, sizeof value);
        has_more = text[length] != '\0';
        text += length + 1;
    }
    return GOLDPIPE_OK;
}

static const struct cli_option *find_option_by_code(const struct cli_option *const *tables,
                                                    int code)
{
    const struct cli_option *option = NULL;
    for (int i = 0; (option = get_option_by_index(tables, (size_t)i)) != NULL; i++) {
        if (code == CODE_FIRST_OPTION + i || (code != 0 && code == option->letter))
            break;
    }
    return option;
}

/* `word` is the argument that getopt_long stopped at, and `code` is its optopt. */
static enum goldpipe_status reject_option(struct logger *logger,
                                          const struct cli_option *const *tables, const char *word,
                                          int code)
{
    const struct cli_option *option = find_option_by_code(tables, code);
    if (option != NULL && option->type == OPTION_FLAG)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "--%s takes no value", option->name);
    if (option != NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "--%s needs a value: %s", option->name,
                           option->value);
    if (code != 0)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "there is no option -%c; see --help", code);

    const char *name = word + strspn(word, "-");
    struct suggestion suggestion = suggestion_create(name, strcspn(name, "="));
    for (size_t i = 0; get_option_by_index(tables, i) != NULL; i++)
        suggestion_add_candidate(&suggestion, get_option_by_index(tables, i)->name);
    if (suggestion.name == NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "there is no option %s; see --help", word);
    return log_failure(logger, GOLDPIPE_BAD_INPUT, "there is no option %s; did you mean --%s?",
                       word, suggestion.name);
}

struct getopt_tables {
    struct option names[MAX_OPTIONS + 2];
    char letters[2 * MAX_OPTIONS + 3];
};

static void build_getopt_tables(const struct cli_option *const *tables, struct getopt_tables *out)
{
    *out = (struct getopt_tables){.names = {{"help", no_argument, NULL, 'h'}}, .letters = "-h"};
    char *letter = out->letters + strlen(out->letters);
    for (int i = 0; i < MAX_OPTIONS && get_option_by_index(tables, (size_t)i) != NULL; i++) {
        const struct cli_option *option = get_option_by_index(tables, (size_t)i);
        const int argument_kind = option->type == OPTION_FLAG ? no_argument : required_argument;
        out->names[i + 1] =
            (struct option){option->name, argument_kind, NULL, CODE_FIRST_OPTION + i};
        if (option->letter != 0)
            *letter++ = option->letter;
        if (option->letter != 0 && argument_kind == required_argument)
            *letter++ = ':';
    }
}

/* Applies defaults from the environment, and checks that required options are present. */
static enum goldpipe_status apply_defaults(struct logger *logger,
                                           const struct cli_option *const *tables,
                                           struct arguments *arguments)
{
    for (size_t i = 0; get_option_by_index(tables, i) != NULL; i++) {
        const struct cli_option *option = get_option_by_index(tables, i);
        const char *environment_value = option->variable != NULL ? getenv(option->variable) : NULL;
        if (find_option(arguments, option) != NULL)
            continue;
        if (environment_value != NULL && *environment_value != '\0')
            TRY(add_value(logger, option, option->variable, environment_value, arguments));
        else if (option->required && !arguments->values.failed)
            return log_failure(logger, GOLDPIPE_BAD_INPUT, "--%s %s is required; see --help",
                               option->name, option->value);
    }
    if (arguments->values.failed || arguments->operands.items.failed)
        return log_no_memory(logger);
    return GOLDPIPE_OK;
}

enum goldpipe_status arguments_parse(struct logger *logger, const struct cli_option *const *tables,
                                     int argc, char **argv, struct arguments *arguments)
{
    struct getopt_tables getopt_tables;
    build_getopt_tables(tables, &getopt_tables);
    opterr = 0;
    for (int code; (code = getopt_long(argc, argv, getopt_tables.letters, getopt_tables.names,
                                       NULL)) != -1;) {
        const struct cli_option *option = find_option_by_code(tables, code);
        if (code == 'h') {
            arguments->help = true;
            return GOLDPIPE_OK;
        }
        if (code == CODE_OPERAND) {
            strings_add(&arguments->operands, optarg);
            continue;
        }
        if (option == NULL)
            return reject_option(logger, tables, argv[optind - 1], optopt);

        char source_name[64];
        (void)snprintf(source_name, sizeof source_name, "--%s", option->name);
        TRY(add_value(logger, option, source_name, option->type == OPTION_FLAG ? "" : optarg,
                      arguments));
    }
    for (; optind < argc; optind++) /* after "--" */
        strings_add(&arguments->operands, argv[optind]);
    return apply_defaults(logger, tables, arguments);
}

void arguments_free(struct arguments *arguments)
{
    buffer_free(&arguments->values);
    strings_free(&arguments->operands);
}

const struct option_value *find_next_option(const struct arguments *arguments,
                                            const struct cli_option *option,
                                            const struct option_value *previous)
{
    const struct option_value *values = arguments->values.data;
    const size_t count = BUFFER_COUNT(&arguments->values, struct option_value);
    for (size_t i = previous != NULL ? (size_t)(previous - values) + 1 : 0; i < count; i++) {
        if (values[i].option == option)
            return &values[i];
    }
    return NULL;
}

const struct option_value *find_option(const struct arguments *arguments,
                                       const struct cli_option *option)
{
    const struct option_value *last = NULL;
    for (const struct option_value *value;
         (value = find_next_option(arguments, option, last)) != NULL;)
        last = value;
    return last;
}

const char *get_option_text(const struct arguments *arguments, const struct cli_option *option)
{
    const struct option_value *value = find_option(arguments, option);
    return value != NULL ? value->text : NULL;
}

uint32_t get_option_number(const struct arguments *arguments, const struct cli_option *option,
                           uint32_t default_value)
{
    const struct option_value *value = find_option(arguments, option);
    return value != NULL ? value->numbers[0] : default_value;
}

void add_option_arguments(const struct arguments *arguments, const struct cli_option *table,
                          struct buffer *command)
{
    for (const struct cli_option *option = table; option->name != NULL; option++) {
        for (const struct option_value *value = NULL;
             (value = find_next_option(arguments, option, value)) != NULL;) {
            buffer_printf(command, " --%s", option->name);
            if (option->type != OPTION_FLAG) {
                text_add(command, " ");
                text_add_shell_word(command, value->text);
            }
        }
    }
}
