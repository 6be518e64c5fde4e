/* What the GX scenes need beyond the SDK. This file is under the MIT licence. You may define:
 *   GOLDPIPE_GX_HEADER   your header, if it is not <dolphin/gx.h>
 *   GOLDPIPE_LIBOGC      to use libogc's names, and <gccore.h> by default
 *   SCENE_SET_ARRAY      if your GXSetArray is neither the SDK's nor Aurora's */
#ifndef GOLDPIPE_GX_SUPPORT_H
#define GOLDPIPE_GX_SUPPORT_H

#include <stdint.h>
#include <string.h>

#if defined(GOLDPIPE_GX_HEADER)
#include GOLDPIPE_GX_HEADER
#elif defined(GOLDPIPE_LIBOGC)
#include <gccore.h>
#else
#include <dolphin/gx.h>
#endif
#ifdef GOLDPIPE_LIBOGC
#include "libogc_names.h"

/* libogc lacks these calls of the SDK. */
#ifndef GOLDPIPE_WITHOUT_shapes
#define GOLDPIPE_WITHOUT_shapes
#endif
#ifndef GOLDPIPE_WITHOUT_z_scale
#define GOLDPIPE_WITHOUT_z_scale
#endif
#define GXCmd1u8(x) GX_Position1x8((u8)(x))
#define GXCmd1u16(x) GX_Position1x16((u16)(x))
#define GXCmd1u32(x) GX_Color1u32((u32)(x))
#define GXParam1u8 GXCmd1u8
#define GXParam1s8 GXCmd1u8
#define GXParam1u16 GXCmd1u16
#define GXParam1s16 GXCmd1u16
#define GXParam1u32 GXCmd1u32
#define GXParam1s32 GXCmd1u32
#define GXParam1f32 GX_TexCoord1f32
#define GXParam3f32 GX_Position3f32
#define GXParam4f32(x, y, z, w) (GX_Position2f32(x, y), GX_Position2f32(z, w))
#define GXSetProjectionv scene_set_projection

/* A perspective projection has its two offsets in column 2, and an orthographic one in column 3. */
static inline void scene_set_projection(const f32 *values)
{
    const int column = values[0] == 0 ? 2 : 3;
    Mtx44 m = {{values[1]}, {0, values[3]}, {0, 0, values[5], values[6]}};
    m[0][column] = values[2];
    m[1][column] = values[4];
    GX_LoadProjectionMtx((void *)m, column == 2 ? GX_PERSPECTIVE : GX_ORTHOGRAPHIC);
}
#endif

#include "harness.h"

#define SCENE_COLOR(r, g, b, a) ((GXColor){r, g, b, a})
#define SCENE_ADDRESS(number) ((void *)(uintptr_t)(number))

/* Whether an array's numbers are little-endian. */
#define SCENE_HOST_ORDER (*(const unsigned char *)&(const uint16_t){1} == 1)
#define SCENE_CONSOLE_ORDER 0

/* Other headers have a GXSETARRAY too, with other parameters. */
#if !defined(SCENE_SET_ARRAY) && (defined(AURORA) || defined(GOLDPIPE_GX_SDK_H))
#define SCENE_SET_ARRAY(attr, data, stride, size, is_little_endian)                                \
    GXSETARRAY(attr, data, size, stride, is_little_endian)
#elif !defined(SCENE_SET_ARRAY)
#define SCENE_SET_ARRAY(attr, data, stride, size, is_little_endian) GXSetArray(attr, data, stride)
#endif

static SCENE_ALIGNED SCENE_UNUSED u8 goldpipe_display_buffer[640 * 1024 * 2];

/* A library without palette regions has neither of these calls, nor the type GXTlutRegion. */
#ifdef GOLDPIPE_WITHOUT_tlut_region
#undef GOLDPIPE_WITHOUT_GXInitTlutRegion
#define GOLDPIPE_WITHOUT_GXInitTlutRegion
#endif
#ifdef GOLDPIPE_WITHOUT_GXInitTlutRegion
#undef GOLDPIPE_WITHOUT_GXSetTlutRegionCallback
#define GOLDPIPE_WITHOUT_GXSetTlutRegionCallback
#endif

#ifndef GOLDPIPE_WITHOUT_GXSetTlutRegionCallback
/* The SDK takes a palette's region from a callback. This one returns the regions that the scene
 * assigned, and forwards other names to the previous callback. */
static struct {
    GXTlutRegion regions[64];
    unsigned char is_assigned[64];
    GXTlutRegion *(*previous_callback)(u32 name);
} scene_tluts;

static GXTlutRegion *scene_get_tlut_region(u32 name)
{
    if (name < 64 && scene_tluts.is_assigned[name])
        return &scene_tluts.regions[name];
    return scene_tluts.previous_callback != NULL ? scene_tluts.previous_callback(name) : NULL;
}

static SCENE_UNUSED void goldpipe_use_tlut_region(u32 name, const GXTlutRegion *region)
{
    GXTlutRegion *(*const previous_callback)(u32) = GXSetTlutRegionCallback(scene_get_tlut_region);
    if (previous_callback != scene_get_tlut_region)
        scene_tluts.previous_callback = previous_callback;
    scene_tluts.regions[name % 64] = *region;
    scene_tluts.is_assigned[name % 64] = 1;
}
#endif

static void scene_start(const struct goldpipe_case *scene)
{
    (void)scene;
#ifndef GOLDPIPE_WITHOUT_GXSetTlutRegionCallback
    memset(scene_tluts.is_assigned, 0, sizeof scene_tluts.is_assigned);
#endif
}

#endif
