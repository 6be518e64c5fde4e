/* Compiler attributes. */
#ifndef BASE_ATTRIBUTES_H
#define BASE_ATTRIBUTES_H

/* Parameter `format_index`, counted from 1, is a printf format for the arguments after it. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, 0)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define VPRINTF_LIKE(format_index) __attribute__((format(printf, format_index, 0)))
#endif

#endif
