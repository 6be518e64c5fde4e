/* Compilation of `expect` statements. checker.h checks them during playback. */
#ifndef ORACLE_VECTOR_EXPECT_EXPECT_H
#define ORACLE_VECTOR_EXPECT_EXPECT_H

#include "oracle/vector/compiler/compiler.h"
#include "oracle/vector/parser/node.h"

struct node *parse_expectation(struct compiler *c);
/* Evaluates the operands, and appends the expectation to the program. */
void evaluate_expectation(struct compiler *c, const struct node *node);

#endif
