/* The stand-in <ultra64.h>, changed where libultraship's gbi.h differs from the SDK's. */
#include "ultra64.h"

#define _SHIFTL(value, shift, width) (((u32)(value) & ((1U << (width)) - 1)) << (shift))

/* Three macros have other names. */
#undef gSPVertex
#undef gSPSegment
#undef gSPDisplayList
#define __gSPVertex(pkt, vertices, count, first)                                                   \
    GBI_HOST_PUT(pkt, "gsSPVertex", GBI_HOST_ADDRESS(vertices, GBI_HOST_VERTICES), count, first)
#define __gSPSegment(pkt, segment, base)                                                           \
    GBI_HOST_PUT(pkt, "gsSPSegment", segment, GBI_HOST_ADDRESS(base, GBI_HOST_BYTES))
#define __gSPDisplayList(pkt, list)                                                                \
    GBI_HOST_PUT(pkt, "gsSPDisplayList", GBI_HOST_ADDRESS(list, GBI_HOST_WORDS))

/* It takes the index of a handler table. */
#undef gSPLoadUcode
#define gSPLoadUcode(pkt, index) GBI_HOST_PUT(pkt, "gsSPLoadUcodeEx", 0, 0, (index) + 1)

/* These use macros that the header does not define. */
#undef _SHIFT
#undef FTOFIX32
#undef gSPLine3D
#undef gSPBranchLessZ
#define gSPLine3D(pkt, v0, v1, flag) GBI_HOST_PUT(pkt, "gsSPLine3D", v0, _SHIFT(v1, 0, 8), flag)
#define gSPBranchLessZ(pkt, list, vertex, depth, near, far, flag)                                  \
    GBI_HOST_PUT(pkt, "gsSPBranchLessZraw", GBI_HOST_ADDRESS(list, GBI_HOST_WORDS), vertex,        \
                 (u32)FTOFIX32(depth))
