/* The C library functions that drawing code uses. The math is soft-float, not the host's libm. */
#ifndef ORACLE_VECTOR_BUILTIN_LIBC_H
#define ORACLE_VECTOR_BUILTIN_LIBC_H

#include "oracle/vector/builtin/builtin.h"

struct value call_sin(struct compiler *c, const struct node *call);
struct value call_cos(struct compiler *c, const struct node *call);
struct value call_tan(struct compiler *c, const struct node *call);
struct value call_sqrt(struct compiler *c, const struct node *call);
struct value call_fabs(struct compiler *c, const struct node *call);
struct value call_memset(struct compiler *c, const struct node *call);
struct value call_memcpy(struct compiler *c, const struct node *call);

#endif
