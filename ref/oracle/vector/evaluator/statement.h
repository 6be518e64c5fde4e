/* Execution of statements and of the vector's functions. */
#ifndef ORACLE_VECTOR_EVALUATOR_STATEMENT_H
#define ORACLE_VECTOR_EVALUATOR_STATEMENT_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

enum control_flow { FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN };

enum control_flow execute_statement(struct compiler *c, const struct node *node);
/* The line to which code at `location` is attributed: `location`, or c->call_site if the code is
 * built in, or is in an included file and was called from the main file. */
struct source_location get_call_site(const struct compiler *c, struct source_location location);
struct value call_function_with_values(struct compiler *c, struct source_location location,
                                       const struct node *function, const struct value *arguments);
struct value call_user_function(struct compiler *c, const struct node *call);

#endif
