/* Strings: building, matching, and escaping for each output format. */
#ifndef ORACLE_IO_TEXT_H
#define ORACLE_IO_TEXT_H

#include "base/buffer.h"

/* A new string from malloc, or NULL. */
PRINTF_LIKE(1) char *text_format(const char *format, ...);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* The length of the UTF-8 byte-order mark at the start, or 0. */
size_t text_get_bom_length(const char *text, size_t size);
/* A shell pattern of *, ? and [a-z] or [!a-z]. A * also matches '/'. */
bool text_matches_glob(const char *pattern, const char *text);
/* Like text_matches_glob, for the first `length` bytes of `text`. */
bool text_prefix_matches_glob(const char *pattern, const char *text, size_t length);

/* A buffer's text so far: "" if it is empty or an allocation failed. */
const char *buffer_get_text(struct buffer *buffer);
void text_add(struct buffer *out, const char *text);
/* These two dominate long listings, where printf is several times slower. */
void text_add_spaces(struct buffer *out, size_t count);
void text_add_integer(struct buffer *out, int64_t value);

/* These add text to `out`. In all but a shell word, invalid UTF-8 becomes U+FFFD. */

/* For HTML and XML, as content or inside quotes. Characters that XML forbids become U+FFFD. */
void text_add_markup(struct buffer *out, const char *text);
/* Includes the quotes. Also safe inside an HTML script element. */
void text_add_json(struct buffer *out, const char *text);
/* One word of a POSIX shell command, quoted only if it must be. */
void text_add_shell_word(struct buffer *out, const char *text);
/* For a terminal or a line of a text file: control characters, newlines too, become U+FFFD. */
void text_add_printable(struct buffer *out, const char *text);
/* Like text_add_printable, but preserves newlines and tabs. */
void text_add_printable_lines(struct buffer *out, const char *text);
void text_add_base64(struct buffer *out, const void *bytes, size_t size);

/* Finds the valid name nearest to a misspelling:
 *     struct nearest suggestion = suggestion_create(word, strlen(word));
 *     for (each name) suggestion_add_candidate(&suggestion, name);
 * suggestion.name is then the first of the most similar names, or NULL if none is similar.
 * Case is ignored, and a transposition counts as one edit. */
struct suggestion {
    const char *word;
    size_t length;
    const char *name;
    size_t distance;
    char hint[128];
};

struct suggestion suggestion_create(const char *word, size_t length);
void suggestion_add_candidate(struct suggestion *suggestion, const char *name);
/* "; did you mean 'NAME'?" or "", to end a message with. It is stored in `suggestion`. */
const char *suggestion_format_hint(struct suggestion *suggestion);
/* Finds the *index of the choice that equals the word, ignoring case. `get_choice` returns NULL
 * past the last. If there is no match, the result is false and `suggestion` holds the most similar
 * choice. */
bool suggestion_find_choice(struct suggestion *suggestion, const char *(*get_choice)(size_t index),
                            uint32_t *index);

/* A list that owns its strings. All zeros is an empty list. */
struct strings {
    struct buffer items; /* items.failed: an allocation failed */
};

/* Takes ownership of a string from malloc. NULL marks the list as failed. */
void strings_add_owned(struct strings *list, char *text);
void strings_add(struct strings *list, const char *text);
/* Adds each of `words`, separated by spaces or commas. `words` may be NULL. */
void strings_add_words(struct strings *list, const char *words);
size_t strings_get_count(const struct strings *list);
const char *strings_get(const struct strings *list, size_t index);
bool strings_contain(const struct strings *list, const char *text);
/* In byte order, independent of the locale. */
void strings_sort(struct strings *list);
/* In a sorted list, the index of the first string that is not less than `text`. */
size_t strings_find_lower_bound(const struct strings *list, const char *text);
void strings_free(struct strings *list);

#endif
