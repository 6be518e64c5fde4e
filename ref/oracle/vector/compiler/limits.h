/* Limits on compiling one vector. docs/reference/limits.md lists them. */
#ifndef ORACLE_VECTOR_COMPILER_LIMITS_H
#define ORACLE_VECTOR_COMPILER_LIMITS_H

#define VECTOR_INCLUDE_DEPTH_LIMIT 16
#define VECTOR_INCLUDE_DIRECTORY_LIMIT 64
#define VECTOR_FILE_COUNT_LIMIT 1000
#define VECTOR_MACRO_DEPTH_LIMIT 64
#define VECTOR_CONDITION_DEPTH_LIMIT 64
#define VECTOR_EXPANSION_LIMIT 1000000 /* tokens in all active macro expansions */
#define VECTOR_NESTING_LIMIT 400       /* depth of brackets, blocks, operators and function calls */
#define VECTOR_TYPE_DEPTH_LIMIT 16
#define VECTOR_VARIABLE_LIMIT (16 << 20) /* bytes */
#define VECTOR_MEMORY_LIMIT (256 << 20)  /* bytes */
#define VECTOR_WORK_LIMIT 100000000      /* tokens, operations and texels */
#define VECTOR_CALL_LIMIT 2000000

#endif
