/* The parser of call.parameters, whose forms sdk/call.h defines. */
#ifndef ORACLE_VECTOR_EVALUATOR_SIGNATURE_H
#define ORACLE_VECTOR_EVALUATOR_SIGNATURE_H

#include "oracle/vector/compiler/compiler.h"

const struct signature *parse_signature(struct compiler *c, const struct call *call);

#endif
