/* The lexer: source text to tokens. */
#ifndef ORACLE_VECTOR_PREPROCESSOR_LEXER_H
#define ORACLE_VECTOR_PREPROCESSOR_LEXER_H

#include "oracle/vector/compiler/compiler.h"

struct source {
    const char *file;
    const char *cursor, *end, *line_start;
    uint32_t line; /* 0 in built-in text */
    bool starts_line;
    uint32_t outer_conditional_count; /* conditionals that were open at the #include */
};

/* text[size] must be NUL. */
struct source source_create(const char *file, const char *text, size_t size, uint32_t line);
struct token lex_token(struct compiler *c, struct source *source);
/* At the end of the line, returns false and consumes nothing. */
bool lex_token_on_line(struct compiler *c, struct source *source, struct token *token);
/* Skips arbitrary text, up to a # that starts a line or to the end of the file. */
void skip_to_hash_line(struct compiler *c, struct source *source);
bool token_has_name(const struct token *token, const char *name);
/* Appends the leading comment of `text` to `out`, as one line. */
void extract_description(const char *text, size_t size, struct buffer *out);

#endif
