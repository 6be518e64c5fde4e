#include "oracle/io/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/bits.h"

/* Longer words get no suggestion. */
#define SUGGESTION_MAX_LENGTH 96

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);

    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (text != NULL) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    const size_t length = strlen(text);
    const size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

size_t text_get_bom_length(const char *text, size_t size)
{
    return size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* What follows the pattern's first element if that matches `c`, otherwise NULL. */
static const char *match_element(const char *pattern, char c)
{
    const bool negated = pattern[0] == '[' && pattern[1] == '!';
    const char *set = pattern + 1 + negated;
    const char *end = pattern[0] == '[' && *set != '\0' ? strchr(set + 1, ']') : NULL;
    if (end == NULL)
        return *pattern == '?' || *pattern == c ? pattern + 1 : NULL;

    bool found = false;
    while (set < end) {
        const char *last = set[1] == '-' && set + 2 < end ? set + 2 : set;
        found |= (uint8_t)*set <= (uint8_t)c && (uint8_t)c <= (uint8_t)*last;
        set = last + 1;
    }
    return found != negated ? end + 1 : NULL;
}

/* Windows has no fnmatch. Backtracking to the most recent * is sufficient. */
bool text_prefix_matches_glob(const char *pattern, const char *text, size_t length)
{
    const char *end = text + length;
    const char *after_star = NULL;
    const char *star_end = text;
    while (text < end) {
        const char *next = *pattern != '\0' ? match_element(pattern, *text) : NULL;
        if (*pattern == '*') {
            after_star = ++pattern;
            star_end = text;
        } else if (next != NULL) {
            pattern = next;
            text++;
        } else if (after_star != NULL) {
            pattern = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

bool text_matches_glob(const char *pattern, const char *text)
{
    return text_prefix_matches_glob(pattern, text, strlen(text));
}

const char *buffer_get_text(struct buffer *buffer)
{
    buffer_printf(buffer, "%s", "");
    return buffer->failed ? "" : buffer->data;
}

void text_add(struct buffer *out, const char *text)
{
    buffer_append(out, text, strlen(text));
    if (!out->failed)
        ((char *)out->data)[out->size] = '\0'; /* a buffer reserves one extra byte */
}

void text_add_spaces(struct buffer *out, size_t count)
{
    char *spaces = buffer_extend(out, count);
    if (spaces != NULL)
        memset(spaces, ' ', count);
    text_add(out, "");
}

void text_add_integer(struct buffer *out, int64_t value)
{
    char digits[sizeof "-9223372036854775808"] = "";
    char *first = digits + sizeof digits - 1;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    do
        *--first = (char)('0' + rest % 10);
    while ((rest /= 10) > 0);
    if (value < 0)
        *--first = '-';
    text_add(out, first);
}

static bool is_equal_ignoring_case(char a, char b)
{
    const bool is_letter = (a | 0x20) >= 'a' && (a | 0x20) <= 'z';
    return a == b || (is_letter && (a ^ b) == 0x20);
}

/* The optimal string alignment distance: insertions, deletions, substitutions and transpositions.
 */
static size_t compute_edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    uint32_t rows[3][SUGGESTION_MAX_LENGTH + 1] = {{0}};
    for (uint32_t i = 0; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        for (uint32_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            row[j] = min_u32(min_u32(above[j], row[j - 1]) + 1,
                             above[j - 1] + !is_equal_ignoring_case(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && is_equal_ignoring_case(a[i - 1], b[j - 2]) &&
                is_equal_ignoring_case(a[i - 2], b[j - 1]))
                row[j] = min_u32(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

struct suggestion suggestion_create(const char *word, size_t length)
{
    /* A name is similar if its edit distance is at most length / 2. */
    return (struct suggestion){word, length, .distance = length / 2 + 1};
}

void suggestion_add_candidate(struct suggestion *suggestion, const char *name)
{
    const size_t length = strlen(name);
    if (length > SUGGESTION_MAX_LENGTH || suggestion->length > SUGGESTION_MAX_LENGTH)
        return;
    const size_t distance =
        compute_edit_distance(suggestion->word, suggestion->length, name, length);
    if (distance < suggestion->distance) {
        suggestion->name = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_format_hint(struct suggestion *suggestion)
{
    if (suggestion->name == NULL)
        return "";
    (void)snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?",
                   suggestion->name);
    return suggestion->hint;
}

bool suggestion_find_choice(struct suggestion *suggestion, const char *(*get_choice)(size_t index),
                            uint32_t *index)
{
    for (*index = 0; get_choice(*index) != NULL; ++*index) {
        const char *choice = get_choice(*index);
        if (strlen(choice) == suggestion->length &&
            strncasecmp(choice, suggestion->word, suggestion->length) == 0)
            return true;
        suggestion_add_candidate(suggestion, choice);
    }
    return false;
}

void strings_add_owned(struct strings *list, char *text)
{
    char **slot = text != NULL ? BUFFER_ADD(&list->items, char *) : NULL;
    if (slot != NULL) {
        *slot = text;
    } else {
        list->items.failed = true;
        free(text);
    }
}

void strings_add(struct strings *list, const char *text)
{
    strings_add_owned(list, strdup(text));
}

void strings_add_words(struct strings *list, const char *words)
{
    while (words != NULL && *words != '\0') {
        const size_t length = strcspn(words, " ,");
        if (length > 0)
            strings_add_owned(list, text_format("%.*s", (int)length, words));
        words += length + (words[length] != '\0');
    }
}

size_t strings_get_count(const struct strings *list)
{
    return BUFFER_COUNT(&list->items, char *);
}

const char *strings_get(const struct strings *list, size_t index)
{
    return ((char **)list->items.data)[index];
}

bool strings_contain(const struct strings *list, const char *text)
{
    for (size_t i = 0; i < strings_get_count(list); i++) {
        if (strcmp(strings_get(list, i), text) == 0)
            return true;
    }
    return false;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void strings_sort(struct strings *list)
{
    if (strings_get_count(list) > 1)
        qsort(list->items.data, strings_get_count(list), sizeof(char *), compare_strings);
}

size_t strings_find_lower_bound(const struct strings *list, const char *text)
{
    size_t first = 0;
    for (size_t end = strings_get_count(list); first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (strcmp(strings_get(list, middle), text) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

void strings_free(struct strings *list)
{
    for (size_t i = 0; i < strings_get_count(list); i++)
        free(((char **)list->items.data)[i]);
    buffer_free(&list->items);
}
