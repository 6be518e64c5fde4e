/* The part of guLookAtHilite that does not build a matrix. */
#ifndef SDK_GBI_GU_VECTORS_H
#define SDK_GBI_GU_VECTORS_H

#include "base/softfloat.h"
#include "sdk/gbi/encode.h"

/* Stores a highlight's tile origin (u10.2) in `point`, as two big-endian words. `direction` is the
 * light's three arguments, and `texture_size` the width and the height. */
void gbi_store_hilite_point(const f32 view[4][4], const struct call_argument *direction,
                            const struct call_argument *texture_size, uint8_t *point);

#endif
