/* Resolution of the file names in a vector. */
#ifndef ORACLE_VECTOR_COMPILER_FILES_H
#define ORACLE_VECTOR_COMPILER_FILES_H

#include "oracle/vector/compiler/compiler.h"

enum include_mode { INCLUDE_ONCE, INCLUDE_ALWAYS };

/* `name` is relative to the vector's directory. */
void add_include_directory(struct compiler *c, struct source_location location, const char *name);
/* Pushes the file on the preprocessor's include stack. Skips an SDK header, and with a warning any
 * other header that is not found. */
void include_source_file(struct compiler *c, struct source_location location, const char *name,
                         enum include_mode mode);
/* Returns the path. `extensions` is the space-separated list of allowed extensions. */
const char *find_data_file(struct compiler *c, struct source_location location, const char *name,
                           const char *extensions);

#endif
