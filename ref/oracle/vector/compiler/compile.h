/* The loop over top-level statements. program.h declares the entry point, program_compile. */
#ifndef ORACLE_VECTOR_COMPILER_COMPILE_H
#define ORACLE_VECTOR_COMPILER_COMPILE_H

#include "oracle/vector/compiler/compiler.h"

/* Executes built-in source text. It has line number 0 and ignores the vector's macros. */
void execute_prelude_text(struct compiler *c, const char *text);

#endif
