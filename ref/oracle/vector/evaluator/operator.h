/* C's operators. Integers wrap, and each float operation rounds to binary32. */
#ifndef ORACLE_VECTOR_EVALUATOR_OPERATOR_H
#define ORACLE_VECTOR_EVALUATOR_OPERATOR_H

#include "oracle/vector/compiler/compiler.h"

bool value_is_true(struct compiler *c, struct source_location location, struct value value);
/* `operation` is a token kind. */
struct value apply_unary_operator(struct compiler *c, struct source_location location,
                                  int operation, struct value a);
struct value apply_binary_operator(struct compiler *c, struct source_location location,
                                   int operation, struct value a, struct value b);

#endif
