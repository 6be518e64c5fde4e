#include "base/sparse.h"

#include <stdlib.h>

/* Once a block of up to 32 MiB has been freed, glibc takes the next from its heap, and calloc then
 * clears all of it. A larger block is always fresh pages. The padding comes first, so that a
 * sanitizer still sees an overrun. */
#define PADDING ((size_t)32 << 20)

void *sparse_allocate(size_t size)
{
    char *block = calloc(PADDING + size, 1);
    return block != NULL ? block + PADDING : NULL;
}

void sparse_free(void *memory)
{
    if (memory != NULL)
        free((char *)memory - PADDING);
}
