/* Large zeroed memory of which a scene touches little, such as a console's. */
#ifndef BASE_SPARSE_H
#define BASE_SPARSE_H

#include <stddef.h>

/* Like calloc and free, but pages that are never touched cost nothing. */
void *sparse_allocate(size_t size);
void sparse_free(void *memory);

#endif
