/* Tokens. */
#ifndef ORACLE_VECTOR_PREPROCESSOR_TOKEN_H
#define ORACLE_VECTOR_PREPROCESSOR_TOKEN_H

#include "oracle/vector/program.h"

/* The kind of an operator or punctuator is its characters, the first in the low byte. */
#define OPERATOR(a, b) ((a) | (b) << 8)
enum token_kind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_COLOR,
    TOKEN_SHIFT_LEFT = OPERATOR('<', '<'),
    TOKEN_SHIFT_RIGHT = OPERATOR('>', '>'),
    TOKEN_LESS_EQUAL = OPERATOR('<', '='),
    TOKEN_GREATER_EQUAL = OPERATOR('>', '='),
    TOKEN_EQUAL = OPERATOR('=', '='),
    TOKEN_NOT_EQUAL = OPERATOR('!', '='),
    TOKEN_AND = OPERATOR('&', '&'),
    TOKEN_OR = OPERATOR('|', '|'),
    TOKEN_INCREMENT = OPERATOR('+', '+'),
    TOKEN_DECREMENT = OPERATOR('-', '-'),
    TOKEN_ARROW = OPERATOR('-', '>'),
    TOKEN_COMPOUND_ASSIGN = 1 << 16, /* added to a binary operator's kind, as for += */
};

struct token {
    int kind;
    uint32_t length;
    const char *text;
    struct symbol *symbol; /* of a TOKEN_NAME */
    struct source_location location;
    bool starts_line, follows_space;
    bool is_expansion_blocked; /* a macro's name inside its own expansion */
};

#endif
