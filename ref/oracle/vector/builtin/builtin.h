/* Built-in functions. A function that the vector defines shadows a built-in of the same name. */
#ifndef ORACLE_VECTOR_BUILTIN_BUILTIN_H
#define ORACLE_VECTOR_BUILTIN_BUILTIN_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

/* Returns false if `call` does not name a built-in function. */
bool call_builtin(struct compiler *c, const struct node *call, struct value *value);
/* Whether `node` calls texture(), palette() or file(). */
bool is_data_builtin_call(const struct node *node);
void suggest_builtins(struct suggestion *suggestion);

/* `parameters` is the parameter list for the error message. */
void require_argument_count(struct compiler *c, const struct node *call, uint32_t min_count,
                            uint32_t max_count, const char *parameters);
const char *evaluate_string(struct compiler *c, const struct node *node);

#endif
