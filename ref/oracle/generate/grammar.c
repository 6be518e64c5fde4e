#include "oracle/generate/grammar.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct expansion {
    const struct grammar *grammar;
    uint64_t random_state;
    struct strings assignments; /* "NAME=TEXT", oldest first */
    bool is_complete;
};

static void expand_text(struct expansion *expansion, const char *text, const char *end,
                        struct buffer *out);

/* SplitMix64, scaled to 0..count - 1. */
static uint32_t get_random(struct expansion *expansion, uint32_t count)
{
    expansion->random_state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t value = expansion->random_state;
    value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
    return (uint32_t)(((value ^ value >> 31) >> 32) * count >> 32);
}

/* The first `delimiter` outside parentheses, or `end`. */
static const char *find_delimiter(const char *text, const char *end, char delimiter)
{
    for (int depth = 0; text < end && (depth > 0 || *text != delimiter); text++)
        depth += (*text == '(') - (*text == ')');
    return text;
}

/* Reads a bound without its decimal point: "-0.25" is -25, with 2 decimals. */
static int32_t parse_bound(const char *text, const char *end, int *decimal_count)
{
    int32_t magnitude = 0;
    *decimal_count = 0;
    for (const char *next = text + (*text == '-'); next < end; next++) {
        if (*next == '.')
            *decimal_count = (int)(end - next - 1);
        else
            magnitude = magnitude * 10 + (*next - '0');
    }
    return *text == '-' ? -magnitude : magnitude;
}

static void add_number(struct expansion *expansion, const char *range, const char *dots,
                       struct buffer *out)
{
    int decimal_count = 0;
    int divisor = 1;
    const int32_t min = parse_bound(range, dots, &decimal_count);
    const int32_t max = parse_bound(dots + 2, dots + strlen(dots), &decimal_count);
    const int value = min + (int32_t)get_random(expansion, (uint32_t)(max - min + 1));

    for (int i = 0; i < decimal_count; i++)
        divisor *= 10;
    buffer_printf(out, "%s%d", value < 0 ? "-" : "", abs(value) / divisor);
    if (decimal_count > 0)
        buffer_printf(out, ".%0*df", decimal_count, abs(value) % divisor);
}

/* What follows `name` and `separator` at the start of `text`, or NULL. */
static const char *skip_name(const char *text, const char *name, char separator)
{
    const size_t length = strlen(name);
    return strncmp(text, name, length) == 0 && text[length] == separator ? text + length + 1 : NULL;
}

/* 0 unless `line` starts a supported production of `rule`. */
static uint32_t get_weight(const struct grammar *grammar, const char *line, const char *rule)
{
    const char *header = line[0] == '@' ? skip_name(line + 1, rule, ' ') : NULL;
    if (header == NULL)
        return 0;
    for (const char *word = header; word[-1] != ':'; word += strcspn(word, " :") + 1) {
        const size_t length = strcspn(word, " :");
        for (size_t i = 0; i < strings_get_count(grammar->unsupported_features); i++) {
            const char *feature = strings_get(grammar->unsupported_features, i);
            if (strlen(feature) == length && strncasecmp(word, feature, length) == 0)
                return 0;
        }
    }
    return (uint32_t)strtoul(header, NULL, 10);
}

/* The first line of a random production, or NULL. */
static const char *const *select_production(struct expansion *expansion, const char *rule)
{
    const char *const *selected = NULL;
    uint32_t total_weight = 0;

    for (const char *const *line = expansion->grammar->lines; *line != NULL; line++) {
        const uint32_t weight = get_weight(expansion->grammar, *line, rule);
        total_weight += weight;
        if (weight > 0 && get_random(expansion, total_weight) < weight)
            selected = line;
    }
    return selected;
}

/* NOLINTBEGIN(misc-no-recursion): the built-in grammars have no recursive rule. */
static void expand_rule(struct expansion *expansion, const char *rule, struct buffer *out)
{
    const char *const *first = select_production(expansion, rule);
    const size_t start_size = out->size;

    expansion->is_complete &= first != NULL;
    for (const char *const *line = first; line != NULL && *line != NULL; line++) {
        if (line != first && **line == '@')
            break;
        if (**line == '#')
            continue;
        const char *text = line == first ? strchr(*line, ':') + 1 : *line;
        struct buffer expanded = {0};
        text += line == first && *text == ' ';
        expand_text(expansion, text, text + strlen(text), &expanded);
        /* A blank line precedes each comment but a production's first. */
        const char *separator = text_starts_with(buffer_get_text(&expanded), "//") ? "\n\n" : "\n";
        if (expanded.size > 0)
            buffer_printf(out, "%s%s", out->size > start_size ? separator : "",
                          buffer_get_text(&expanded));
        out->failed |= expanded.failed;
        buffer_free(&expanded);
    }
}

static void expand_name(struct expansion *expansion, const char *name, struct buffer *out)
{
    for (size_t i = strings_get_count(&expansion->assignments); i-- > 0;) {
        const char *value = skip_name(strings_get(&expansion->assignments, i), name, '=');
        if (value != NULL) {
            text_add(out, value);
            return;
        }
    }
    expand_rule(expansion, name, out);
}

/* `text` up to `end` is the inside of $(...). */
static void expand_form(struct expansion *expansion, const char *text, const char *end,
                        struct buffer *out)
{
    uint32_t alternative_count = 0;
    for (const char *next = text; next <= end; next = find_delimiter(next, end, '|') + 1)
        alternative_count++;
    if (alternative_count > 1) {
        for (uint32_t i = get_random(expansion, alternative_count); i > 0; i--)
            text = find_delimiter(text, end, '|') + 1;
        expand_text(expansion, text, find_delimiter(text, end, '|'), out);
        return;
    }

    struct buffer expanded = {0};
    expand_text(expansion, text, end, &expanded);
    const char *form = buffer_get_text(&expanded);
    const char *dots = strstr(form, "..");
    if (expanded.failed)
        out->failed = true;
    else if (strchr(form, '=') != NULL)
        strings_add(&expansion->assignments, form);
    else if (dots != NULL)
        add_number(expansion, form, dots, out);
    else
        expand_name(expansion, form, out);
    buffer_free(&expanded);
}

static void expand_text(struct expansion *expansion, const char *text, const char *end,
                        struct buffer *out)
{
    while (text < end && !out->failed) {
        const char *form = memchr(text, '$', (size_t)(end - text));
        buffer_printf(out, "%.*s", (int)((form != NULL ? form : end) - text), text);
        if (form == NULL)
            return;
        const char *form_end = find_delimiter(form + 2, end, ')');
        expand_form(expansion, form + 2, form_end, out);
        text = form_end + 1;
    }
}
/* NOLINTEND(misc-no-recursion) */

bool grammar_expand(const struct grammar *grammar, uint64_t *random_state, struct buffer *out)
{
    struct expansion expansion = {grammar, *random_state, .is_complete = true};

    expand_rule(&expansion, "scene", out);
    text_add(out, "\n");
    *random_state = expansion.random_state;
    out->failed |= expansion.assignments.items.failed;
    strings_free(&expansion.assignments);
    return expansion.is_complete;
}
