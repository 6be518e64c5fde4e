/* The bit position of each other-modes field in gbi.h's two 32-bit words. */
#ifndef SDK_GBI_MODES_H
#define SDK_GBI_MODES_H

#include "sdk/gbi/encode.h"

#define MODE_BIT_RANGE(type, name, high, low, names)                                               \
    MODE_TOP_##name = (high), MODE_LOW_##name = (low),
enum { RDP_OTHER_MODES_FIELDS(MODE_BIT_RANGE) };

#define MODE_SHIFT(field) (MODE_LOW_##field % 32)
/* `value` shifted to the position of `field` in its word. */
#define MODE(field, value) ((uint32_t)(value) << MODE_SHIFT(field))

#endif
