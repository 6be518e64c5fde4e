/* The built-in functions texture() and palette(). */
#ifndef ORACLE_VECTOR_BUILTIN_TEXTURE_H
#define ORACLE_VECTOR_BUILTIN_TEXTURE_H

#include "oracle/vector/builtin/builtin.h"

struct value call_texture(struct compiler *c, const struct node *call);
struct value call_palette(struct compiler *c, const struct node *call);

#endif
