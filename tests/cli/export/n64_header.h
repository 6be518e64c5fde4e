/* The stand-in <ultra64.h>, told of each variable before a list names a part of it. */
#include "ultra64.h"

#define SCENE_DATA(pointer, size) (void)gbi_host_address(pointer, size, GBI_HOST_LAYOUT(pointer))
