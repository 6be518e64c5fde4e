/* Generates docs/reference/calls.md from the call tables. */
#ifndef ORACLE_VECTOR_REFERENCE_H
#define ORACLE_VECTOR_REFERENCE_H

#include "base/buffer.h"

void write_call_reference(struct buffer *out);

#endif
