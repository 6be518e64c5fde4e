/* The types and constants that the GX SDK and libogc share. Enum types are plain integers here, so
 * that C++ accepts the same implicit conversions as C. */
#ifndef GOLDPIPE_SDK_TYPES_H
#define GOLDPIPE_SDK_TYPES_H

#include <goldpipe/sdk/context.h>

/* Define this if the program has its own u8..s64, f32, f64, BOOL and vu8..vf64. */
#ifndef GOLDPIPE_GX_SDK_NO_SCALARS
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef float f32;
typedef double f64;
typedef int BOOL;
typedef volatile u8 vu8;
typedef volatile u16 vu16;
typedef volatile u32 vu32;
typedef volatile u64 vu64;
typedef volatile s8 vs8;
typedef volatile s16 vs16;
typedef volatile s32 vs32;
typedef volatile s64 vs64;
typedef volatile f32 vf32;
typedef volatile f64 vf64;
#endif

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif

/* goldpipe needs no alignment of host memory. */
#ifndef ATTRIBUTE_ALIGN
#define ATTRIBUTE_ALIGN(bytes)
#endif

typedef u8 GXBool;
#define GXBool goldpipe_gx_bool_family
#define GOLDPIPE_FAMILY(type, largest) typedef int type;
#include <goldpipe/sdk/detail/constants.def>
#undef GXBool

enum {
#define GOLDPIPE_CONSTANT(type, name, value, libogc, needs) GX_##name = (value),
#include <goldpipe/sdk/detail/constants.def>
    GX_FIFO_OBJ_SIZE = 128
};

typedef struct {
    u8 r, g, b, a;
} GXColor;

typedef struct {
    s16 r, g, b, a;
} GXColorS10;

typedef struct {
    u16 r[10];
} GXFogAdjTable;

typedef struct {
    GXAttr attr;
    GXAttrType type;
} GXVtxDescList;

typedef struct {
    GXAttr attr;
    GXCompCnt cnt;
    GXCompType type;
    u8 frac;
} GXVtxAttrFmtList;

typedef struct goldpipe_gx_tex_obj GXTexObj;
typedef struct goldpipe_gx_tex_region GXTexRegion;
typedef struct goldpipe_gx_tlut_region GXTlutRegion;

typedef struct {
    uint32_t word[GOLDPIPE_TLUT_WORDS];
} GXTlutObj;

typedef struct {
    uint32_t word[GOLDPIPE_LIGHT_WORDS];
} GXLightObj;

typedef struct {
    u8 unused[GX_FIFO_OBJ_SIZE];
} GXFifoObj;

typedef GXTexRegion *(*GXTexRegionCallback)(const GXTexObj *texture, GXTexMapID map);
typedef GXTlutRegion *(*GXTlutRegionCallback)(uint32_t name);
typedef void (*GXDrawDoneCallback)(void);
typedef void (*GXDrawSyncCallback)(uint16_t token);

typedef f32 Mtx[3][4];
typedef f32 Mtx33[3][3];
typedef f32 Mtx44[4][4];

/* The SDK's Vec and Quaternion, and libogc's guVector and guQuaternion. */
struct goldpipe_gx_vector {
    f32 x, y, z;
};
struct goldpipe_gx_quaternion {
    f32 x, y, z, w;
};

#endif
