/* Reading and applying a baseline. */
#include "oracle/results/baseline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "n64/f3dex/microcode.h"
#include "oracle/results/status_file.h"

#define SPACES " \t"
#define LIST_SEPARATORS " \t,+"

const char *get_expectation_keyword(size_t expectation)
{
    static const char *const words[] = {
        [EXPECT_PASS] = "passes",
        [EXPECT_FAIL] = "fails",
        [EXPECT_MISSING] = "missing",
        [EXPECT_SKIP] = "skip",
        NULL,
    };
    return words[expectation];
}

struct parser {
    struct logger *logger;
    struct baseline *baseline;
    struct baseline_line *line;
    const char *word; /* the current word; empty at a comment or the end of the line */
    size_t length;
};

/* Advances to the next word. False if there is none. */
static bool read_next_word(struct parser *parser, const char *separators)
{
    parser->word += parser->length;
    parser->word += strspn(parser->word, separators);
    parser->length = *parser->word == '#' ? 0 : strcspn(parser->word, separators);
    parser->logger->location.column = (uint32_t)(parser->word - parser->line->text) + 1;
    return parser->length > 0;
}

static bool is_current_word(const struct parser *parser, const char *word)
{
    return parser->length == strlen(word) && strncasecmp(parser->word, word, parser->length) == 0;
}

/* Between double quotes a name is not a glob, and \xNN encodes a byte. */
static enum goldpipe_status parse_quoted_name(struct parser *parser)
{
    char *name = parser->line->name = calloc(strlen(parser->word), 1);
    if (name == NULL)
        return log_no_memory(parser->logger);

    const char *cursor = parser->word + 1;
    for (; *cursor != '"'; cursor++) {
        if (*cursor == '\0')
            return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                               "the quoted name has no closing quote");
        *name = *cursor;
        if (text_starts_with(cursor, "\\x") && strspn(cursor + 2, "0123456789abcdefABCDEF") >= 2) {
            *name = (char)strtoul((const char[]){cursor[2], cursor[3], '\0'}, NULL, 16);
            cursor += 3;
        }
        name++;
    }
    parser->length = (size_t)(cursor + 1 - parser->word);
    return GOLDPIPE_OK;
}

static enum goldpipe_status parse_name(struct parser *parser)
{
    if (*parser->word == '"')
        return parse_quoted_name(parser);
    parser->line->name = text_format("%.*s", (int)parser->length, parser->word);
    if (parser->line->name == NULL)
        return log_no_memory(parser->logger);
    parser->line->is_glob = strpbrk(parser->line->name, "*?[") != NULL;
    return GOLDPIPE_OK;
}

static const char *get_rule_name(size_t rule_index)
{
    return rule_index < goldpipe_rule_count() ? goldpipe_rule_at(rule_index)->name : NULL;
}

static enum goldpipe_status parse_choice(struct parser *parser, const char *expected,
                                         const char *(*get_choice)(size_t index), uint32_t *index)
{
    struct suggestion suggestion = suggestion_create(parser->word, parser->length);
    if (suggestion_find_choice(&suggestion, get_choice, index))
        return GOLDPIPE_OK;
    return log_failure(parser->logger, GOLDPIPE_BAD_INPUT, "expected %s, found '%.*s'%s", expected,
                       (int)parser->length, parser->word, suggestion_format_hint(&suggestion));
}

static enum goldpipe_status parse_entry(struct parser *parser)
{
    struct baseline_line *line = parser->line;
    uint32_t index = 0;
    TRY(parse_name(parser));
    if (!read_next_word(parser, SPACES))
        return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                           "'%s' must be followed by fails, missing, skip or passes", line->name);
    TRY(parse_choice(parser, "fails, missing, skip or passes", get_expectation_keyword, &index));
    line->expectation = index;
    if (!read_next_word(parser, SPACES) || line->expectation != EXPECT_FAIL ||
        !is_current_word(parser, "as"))
        return GOLDPIPE_OK;

    while (read_next_word(parser, LIST_SEPARATORS)) {
        TRY(parse_choice(parser, "a rule name", get_rule_name, &index));
        goldpipe_rule_set_add(&line->cause, index);
        line->has_cause = true;
    }
    if (!line->has_cause)
        return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                           "'fails as' needs a deviation's name");
    return GOLDPIPE_OK;
}

static enum goldpipe_status parse_version(struct parser *parser)
{
    if (!read_next_word(parser, SPACES) || strspn(parser->word, "0123456789") != parser->length)
        return log_failure(parser->logger, GOLDPIPE_BAD_INPUT, "'version' requires an integer");
    if (strtoull(parser->word, NULL, 10) > BASELINE_VERSION)
        return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                           "the baseline is version %.*s, and this goldpipe reads up to %d",
                           (int)parser->length, parser->word, BASELINE_VERSION);
    parser->baseline->has_version = true;
    read_next_word(parser, SPACES);
    return GOLDPIPE_OK;
}

/* Text from a web page has no-break spaces, and text from a terminal may have its colour codes. */
static enum goldpipe_status normalize_line(struct parser *parser)
{
    char *output = parser->line->text;
    for (const char *cursor = output; *cursor != '\0'; cursor++) {
        parser->logger->location.column = (uint32_t)(output - parser->line->text) + 1;
        if ((uint8_t)*cursor < ' ' && *cursor != '\t')
            return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                               "control character 0x%02x: this is not plain text",
                               (unsigned)*cursor);
        const bool is_space = text_starts_with(cursor, NO_BREAK_SPACE);
        cursor += is_space;
        *output++ = (char)(is_space ? ' ' : *cursor);
    }
    *output = '\0';
    return GOLDPIPE_OK;
}

static enum goldpipe_status parse_line(struct parser *parser)
{
    TRY(normalize_line(parser));
    read_next_word(parser, SPACES);
    if (is_current_word(parser, "version")) {
        TRY(parse_version(parser));
    } else if (is_current_word(parser, "lacks")) {
        while (read_next_word(parser, LIST_SEPARATORS))
            strings_add_owned(&parser->baseline->unsupported_features,
                              text_format("%.*s", (int)parser->length, parser->word));
    } else if (parser->length > 0) {
        TRY(parse_entry(parser));
    }
    if (parser->length > 0)
        return log_failure(parser->logger, GOLDPIPE_BAD_INPUT,
                           "unexpected word '%.*s'; a comment starts with #", (int)parser->length,
                           parser->word);
    parser->line->comment = parser->word;
    return GOLDPIPE_OK;
}

static int compare_names(const void *a, const void *b)
{
    const struct baseline_line *first = *(const struct baseline_line *const *)a;
    const struct baseline_line *second = *(const struct baseline_line *const *)b;
    const int order = strcmp(first->name, second->name);
    return order != 0 ? order : (int)first->number - (int)second->number;
}

static enum goldpipe_status index_entries(struct logger *logger, struct baseline *baseline)
{
    for (size_t i = 0; i < BUFFER_COUNT(&baseline->lines, struct baseline_line); i++) {
        const void *entry = (struct baseline_line *)baseline->lines.data + i;
        const struct baseline_line *line = entry;
        if (line->name != NULL)
            buffer_append(line->is_glob ? &baseline->globs : &baseline->named, &entry,
                          sizeof entry);
    }
    logger->location.line = logger->location.column = 0;
    if (baseline->named.failed || baseline->globs.failed ||
        baseline->unsupported_features.items.failed)
        return log_no_memory(logger);
    if (BUFFER_COUNT(&baseline->globs, void *) > BASELINE_GLOB_LIMIT)
        return log_failure(logger, GOLDPIPE_LIMIT, "the baseline exceeds the limit of %d globs",
                           BASELINE_GLOB_LIMIT);

    const struct baseline_line **named = baseline->named.data;
    const size_t count = BUFFER_COUNT(&baseline->named, void *);
    if (count > 1)
        qsort(named, count, sizeof(void *), compare_names);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(named[i - 1]->name, named[i]->name) != 0)
            continue;
        logger->location.line = named[i]->number;
        return log_failure(logger, GOLDPIPE_BAD_INPUT, "'%s' is already listed on line %" PRIu32,
                           named[i]->name, named[i - 1]->number);
    }
    return GOLDPIPE_OK;
}

enum goldpipe_status baseline_parse(struct logger *logger, const char *text, size_t size,
                                    struct baseline *baseline)
{
    *baseline = (struct baseline){0};
    if (memchr(text, '\0', size) != NULL)
        return log_failure(logger, GOLDPIPE_BAD_INPUT,
                           "this is not plain text; if it is UTF-16, save it as UTF-8");

    uint32_t number = 0;
    for (size_t cursor = text_get_bom_length(text, size), end = cursor; cursor < size;
         cursor = ++end) {
        while (end < size && text[end] != '\n' && text[end] != '\r')
            end++;
        if (number == BASELINE_LINE_LIMIT)
            return log_failure(logger, GOLDPIPE_LIMIT, "the baseline exceeds the limit of %d lines",
                               BASELINE_LINE_LIMIT);
        struct baseline_line *line = BUFFER_ADD(&baseline->lines, struct baseline_line);
        if (line != NULL)
            line->text = text_format("%.*s", (int)(end - cursor), text + cursor);
        if (line == NULL || line->text == NULL)
            return log_no_memory(logger);
        logger->location.line = line->number = ++number;
        TRY(parse_line(&(struct parser){logger, baseline, line, line->text}));
        end += size - end >= 2 && memcmp(text + end, "\r\n", 2) == 0;
    }
    return index_entries(logger, baseline);
}

void baseline_free(struct baseline *baseline)
{
    struct baseline_line *lines = baseline->lines.data;
    for (size_t i = 0; i < BUFFER_COUNT(&baseline->lines, struct baseline_line); i++) {
        free(lines[i].text);
        free(lines[i].name);
    }
    buffer_free(&baseline->lines);
    buffer_free(&baseline->named);
    buffer_free(&baseline->globs);
    strings_free(&baseline->unsupported_features);
}

/* The entry whose name is the first `length` bytes of `name`, or NULL. */
static const struct baseline_line *find_named_entry(const struct baseline *baseline,
                                                    const char *name, size_t length)
{
    const struct baseline_line *const *named = baseline->named.data;
    for (size_t first = 0, end = BUFFER_COUNT(&baseline->named, void *); first < end;) {
        const size_t middle = first + (end - first) / 2;
        const int order = strncmp(named[middle]->name, name, length);
        if (order == 0 && named[middle]->name[length] == '\0')
            return named[middle];
        if (order < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return NULL;
}

/* Whether name[length] separates two components. The dot inside F3DEX2.Rej does not. */
static bool is_component_boundary(const char *name, size_t length)
{
    for (size_t i = 0; name[length] == '.' && i < f3dex_get_microcode_count(); i++) {
        const char *microcode = f3dex_get_microcode(i)->name;
        const size_t dot = strcspn(microcode, ".");
        if (microcode[dot] == '.' && dot < length && name[length - dot - 1] == '.' &&
            text_starts_with(name + length - dot, microcode))
            return false;
    }
    return name[length] == '.' || name[length] == '/';
}

const struct baseline_line *baseline_find_inherited(const struct baseline *baseline,
                                                    const char *name)
{
    for (size_t length = strlen(name); length-- > 0;) {
        const struct baseline_line *entry =
            is_component_boundary(name, length) ? find_named_entry(baseline, name, length) : NULL;
        if (entry != NULL)
            return entry;
    }
    const struct baseline_line *const *globs = baseline->globs.data;
    for (size_t i = BUFFER_COUNT(&baseline->globs, void *); i-- > 0;) {
        if (text_matches_glob(globs[i]->name, name))
            return globs[i];
    }
    return NULL;
}

const struct baseline_line *baseline_find(const struct baseline *baseline, const char *name)
{
    const struct baseline_line *entry = find_named_entry(baseline, name, strlen(name));
    return entry != NULL ? entry : baseline_find_inherited(baseline, name);
}

void baseline_apply(const struct baseline_line *entry, bool cause_matches, struct result *result)
{
    result->status = result->outcome;
    if (entry == NULL || entry->expectation == EXPECT_PASS)
        return;

    const bool expected = entry->expectation == EXPECT_FAIL
                              ? result->outcome == RESULT_FAIL &&
                                    !result_is_without_image(result) &&
                                    (cause_matches || !entry->has_cause)
                              : result_is_without_image(result);
    if (entry->expectation == EXPECT_SKIP)
        result->status = RESULT_SKIP;
    else if (expected)
        result->status = RESULT_EXPECTED_FAIL;
    else if (result->outcome == RESULT_PASS)
        result->status = RESULT_UNEXPECTED_PASS;

    struct buffer *note = &result->texts[TEXT_BASELINE];
    buffer_printf(note, "line %" PRIu32 ": %s", entry->number,
                  entry->text + strspn(entry->text, SPACES));
    if (result->status == RESULT_FAIL && entry->has_cause)
        text_add(note, "\nThat does not reproduce this image.");
}
