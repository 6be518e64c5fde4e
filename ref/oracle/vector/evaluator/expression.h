/* Evaluation of expressions. */
#ifndef ORACLE_VECTOR_EVALUATOR_EXPRESSION_H
#define ORACLE_VECTOR_EVALUATOR_EXPRESSION_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

/* The result may be an lvalue. */
struct value evaluate_expression(struct compiler *c, const struct node *node);
/* evaluate_expression, then load_value. */
struct value evaluate_rvalue(struct compiler *c, const struct node *node);
/* The range is inclusive. `description` names the operand in error messages. */
int64_t evaluate_in_range(struct compiler *c, const struct node *node, int64_t min, int64_t max,
                          const char *description);
/* The field of `type` that node->symbol names. */
const struct field *find_struct_field(struct compiler *c, const struct node *node,
                                      const struct type *type);

#endif
