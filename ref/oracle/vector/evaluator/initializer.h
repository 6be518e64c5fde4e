/* Initializers, by C's rules: inner braces are optional, and omitted members are zero. */
#ifndef ORACLE_VECTOR_EVALUATOR_INITIALIZER_H
#define ORACLE_VECTOR_EVALUATOR_INITIALIZER_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

/* `initializer` may be NULL. */
struct variable *create_initialized_variable(struct compiler *c, const struct node *declarator,
                                             const struct node *initializer);
/* Converts an expression or an initializer list to `type`. */
struct value evaluate_as_type(struct compiler *c, const struct node *node, const struct type *type);

#endif
