/* Variables that are declared before their definition. Until then, only their address can be used,
 * and only as data for the console. */
#ifndef ORACLE_VECTOR_EVALUATOR_FORWARD_H
#define ORACLE_VECTOR_EVALUATOR_FORWARD_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

/* Without an initializer: an extern declaration, or an unsized array at file scope. */
bool is_forward_declaration(const struct compiler *c, const struct node *declarator);
/* Has no effect if the name is already a global variable. */
void declare_forward_variable(struct compiler *c, const struct node *declarator);
/* In a Gfx list, an argument that is an unknown name refers to a later definition. */
void declare_if_unknown_in_list(struct compiler *c, const struct node *argument);
/* Adds the undefined variable of `lvalue` to the program. */
void record_forward_reference(struct compiler *c, struct source_location location,
                              struct value lvalue);
void require_definition(struct compiler *c, struct source_location location,
                        const struct variable *variable);
/* At the end of the vector: checks each recorded reference against its definition. */
void check_forward_references(struct compiler *c);

#endif
