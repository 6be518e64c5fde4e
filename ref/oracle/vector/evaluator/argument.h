/* Type checking and evaluation of the arguments of an API call. */
#ifndef ORACLE_VECTOR_EVALUATOR_ARGUMENT_H
#define ORACLE_VECTOR_EVALUATOR_ARGUMENT_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

struct argument_context {
    const struct node *call, *node; /* the call, and the argument's expression */
    const struct parameter *parameter;
};

/* `words` has a capacity of CALL_MAX_WORDS. For a host array or struct, *lvalue receives its
 * source. */
struct argument evaluate_argument(struct compiler *c, struct argument_context context,
                                  uint32_t *words, struct value *lvalue);

#endif
