/* The vector's directives: `system`, `size`, `microcode` and others. */
#ifndef ORACLE_VECTOR_PARSER_DIRECTIVE_H
#define ORACLE_VECTOR_PARSER_DIRECTIVE_H

#include "oracle/vector/compiler/compiler.h"

/* Returns false if c->token does not start a directive. */
bool parse_directive(struct compiler *c);
void suggest_directives(struct suggestion *suggestion);
/* Joins the next adjacent tokens, as in F3DLX.Rej. Returns NULL at the end of the line. */
const char *parse_directive_word(struct compiler *c);
uint32_t find_microcode_index(struct compiler *c, struct source_location location,
                              const char *name);

#endif
