/* The preprocessor, which supplies the parser's token stream. */
#ifndef ORACLE_VECTOR_PREPROCESSOR_PREPROCESSOR_H
#define ORACLE_VECTOR_PREPROCESSOR_PREPROCESSOR_H

#include "oracle/vector/preprocessor/lexer.h"

/* An open #if. */
struct conditional {
    struct source_location location;
    bool was_taken, has_else;
};

struct expansion {
    struct macro *macro;
    size_t start, index, end; /* indices in compiler.expanded_tokens */
};

struct preprocessor {
    struct source sources[VECTOR_INCLUDE_DEPTH_LIMIT + 1];
    struct expansion expansions[VECTOR_MACRO_DEPTH_LIMIT];
    struct conditional conditionals[VECTOR_CONDITION_DEPTH_LIMIT];
    uint32_t source_count, expansion_count, conditional_count;
    int64_t brace_depth;   /* in the source text, before macro expansion */
    bool in_condition;     /* in an #if expression, where the stream ends with the line */
    struct token pushback; /* read to test whether a macro has arguments */
    struct token lookahead;
    bool has_pushback, has_lookahead;
};

struct token read_unexpanded_token(struct compiler *c);
/* Replaces c->token with the next token. */
void consume_token(struct compiler *c);
/* The token after c->token. */
const struct token *peek_token(struct compiler *c);
/* Consumes c->token if it has this kind. */
bool accept_token(struct compiler *c, int kind);
/* `expected` describes the token in the error message. */
void require_token(struct compiler *c, int kind, const char *expected);
_Noreturn void raise_syntax_error(struct compiler *c, const char *expected);

#endif
