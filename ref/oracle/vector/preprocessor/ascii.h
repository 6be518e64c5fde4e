/* Character classes that do not depend on the locale. */
#ifndef ORACLE_VECTOR_PREPROCESSOR_ASCII_H
#define ORACLE_VECTOR_PREPROCESSOR_ASCII_H

#include <stdbool.h>
#include <string.h>

static inline bool is_digit(char ch)
{
    return ch >= '0' && ch <= '9';
}

static inline char to_lower(char ch)
{
    return ch >= 'A' && ch <= 'Z' ? (char)(ch - 'A' + 'a') : ch;
}

/* Returns 16 if `ch` is not a hex digit. */
static inline unsigned get_digit_value(char ch)
{
    if (is_digit(ch))
        return (unsigned)(ch - '0');
    return to_lower(ch) >= 'a' && to_lower(ch) <= 'f' ? (unsigned)(to_lower(ch) - 'a' + 10) : 16;
}

/* Source text is NUL-terminated, so lookahead needs no bounds check. */
static inline bool has_prefix(const char *cursor, const char *prefix)
{
    return cursor[0] == prefix[0] && strncmp(cursor, prefix, strlen(prefix)) == 0;
}

#endif
