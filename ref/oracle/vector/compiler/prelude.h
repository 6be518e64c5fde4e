/* The built-in declarations, and the calls that precede and follow the vector's own. */
#ifndef ORACLE_VECTOR_COMPILER_PRELUDE_H
#define ORACLE_VECTOR_COMPILER_PRELUDE_H

#include "oracle/vector/compiler/compiler.h"

/* After the `system` directive. */
void prelude_add_declarations(struct compiler *c);
/* Before each statement; only the first call has an effect. */
void prelude_start_program(struct compiler *c);
void prelude_start_next_task(struct compiler *c, struct source_location location);
void prelude_finish_program(struct compiler *c);

#endif
