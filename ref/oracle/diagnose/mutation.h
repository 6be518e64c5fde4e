/* A mutation: one way in which a backend may misread a parameter. */
#ifndef ORACLE_DIAGNOSE_MUTATION_H
#define ORACLE_DIAGNOSE_MUTATION_H

#include "oracle/diagnose/parameters.h"

enum mutation_kind {
    MUTATION_NONE,
    MUTATION_REPLACE,  /* `value` becomes `operand` */
    MUTATION_EXCHANGE, /* and `operand` becomes `value` */
    MUTATION_CONSTANT, /* every value becomes `operand` */
    MUTATION_COPY,     /* it takes the value of the parameter with index `operand` */
    MUTATION_SWAP,     /* and that parameter takes its value */
    MUTATION_SIBLING,  /* it takes its value in the register's sibling word */
    MUTATION_INCREMENT,
    MUTATION_DECREMENT,
    MUTATION_DOUBLE,
    MUTATION_HALVE,
    MUTATION_NEGATE,
};

struct mutation {
    enum mutation_kind kind;
    uint32_t parameter_index;
    uint32_t value, operand;
};

/* Returns `word` with the mutation applied to the fields that intersect `live_mask`. */
uint64_t mutation_apply(const struct parameter_table *table, const struct mutation *mutation,
                        uint64_t word, uint64_t live_mask, uint64_t sibling_word);

/* Appends the struct mutation of each replacement of the feature's value. */
void mutations_add_replacements(struct buffer *mutations, const struct parameter_table *table,
                                uint32_t feature);
/* Appends the mutations that affect every value: ignoring it, its siblings, and arithmetic. */
void mutations_add_general(struct buffer *mutations, const struct parameter_table *table,
                           uint32_t parameter_index);

/* The clause that follows "drawn as if". */
void mutation_add_text(struct buffer *out, const struct parameter_table *table,
                       const struct mutation *mutation);

#endif
