/* Calls of GX SDK functions and gbi.h macros. */
#ifndef ORACLE_VECTOR_EVALUATOR_API_CALL_H
#define ORACLE_VECTOR_EVALUATOR_API_CALL_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

/* A CALL_PURE call runs immediately. Any other is appended to c->list as a step. */
struct value evaluate_api_call(struct compiler *c, const struct node *call);
struct step *append_step(struct compiler *c, struct source_location location,
                         uint32_t argument_count);

#endif
