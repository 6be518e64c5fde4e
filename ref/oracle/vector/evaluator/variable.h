/* Variables, their derived types and their scopes. */
#ifndef ORACLE_VECTOR_EVALUATOR_VARIABLE_H
#define ORACLE_VECTOR_EVALUATOR_VARIABLE_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

struct scope {
    size_t outer_start;
};

struct scope open_scope(struct compiler *c);
void close_scope(struct compiler *c, struct scope scope);

struct variable *allocate_variable(struct compiler *c, const char *name, const struct type *type);
void release_variable(struct compiler *c, struct variable *variable);
/* Returns NULL if `symbol` names no variable in scope. */
struct variable *find_variable(const struct compiler *c, const struct symbol *symbol);
/* Declares `symbol` in the current scope. */
void bind_variable(struct compiler *c, struct source_location location, struct symbol *symbol,
                   struct variable *variable);
void define_integer_constant(struct compiler *c, struct source_location location,
                             struct symbol *symbol, int64_t value);
/* Raises an error unless the console can read `variable` from byte `offset`. */
void check_guest_reference(struct compiler *c, struct source_location location,
                           const struct variable *variable, int64_t offset);
/* Adds the variable to the program and assigns its address. It is read-only afterwards. */
void emit_variable(struct compiler *c, struct source_location location, struct variable *variable);
/* The same, without an address. */
void append_program_variable(struct compiler *c, struct variable *variable);

const struct type *create_pointer_type(struct compiler *c, struct source_location location,
                                       const struct type *element);
const struct type *create_array_type(struct compiler *c, struct source_location location,
                                     const struct type *element, uint64_t count);
/* An unsized array gets `default_count` elements. */
const struct type *evaluate_declared_type(struct compiler *c, const struct node *declarator,
                                          uint32_t default_count);

#endif
