/* Conditional inclusion: #if, #ifdef, #ifndef, #elif, #else and #endif. */
#ifndef ORACLE_VECTOR_PREPROCESSOR_CONDITIONAL_H
#define ORACLE_VECTOR_PREPROCESSOR_CONDITIONAL_H

#include "oracle/vector/preprocessor/lexer.h"

/* Returns false if `directive` is not a conditional directive. */
bool process_conditional(struct compiler *c, struct source *source, const struct token *directive);
/* At the end of a file. */
void require_conditionals_closed(struct compiler *c, const struct source *source);
/* The value in an #if expression of an identifier that is not a macro. */
struct token resolve_condition_name(struct compiler *c, struct token name);

#endif
