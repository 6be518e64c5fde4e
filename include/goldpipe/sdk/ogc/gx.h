/* libogc's GX functions, generated from calls.def. See docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_OGC_GX_H
#define GOLDPIPE_SDK_OGC_GX_H

#include <goldpipe/sdk/ogc/gu.h>
#include <goldpipe/sdk/ogc/gx_struct.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GOLDPIPE_ENUMERATOR(name, value) name = (value),
#define GOLDPIPE_OGC_CONSTANT_ogc(name) GOLDPIPE_ENUMERATOR
#define GOLDPIPE_OGC_CONSTANT_none GOLDPIPE_DISCARD

enum {
#define GOLDPIPE_CONSTANT(type, name, value, libogc, required_features)                            \
    GOLDPIPE_OGC_CONSTANT_##libogc(GOLDPIPE_OGC_NAME_##libogc, value)
#include <goldpipe/sdk/detail/constants.def>
    GX_TEXMAPNULL = GX_TEXMAP_NULL,
    GX_MAX_VTXDESC = GX_VA_MAX_ATTR,
    GX_MAX_VTXATTRFMT = GX_VA_MAX_ATTR,
    GX_FIFO_OBJSIZE = GX_FIFO_OBJ_SIZE,
    GX_XF_FLUSH_NONE = 0,
    GX_XF_FLUSH_SAFE = 1
};

/* libogc's constants are macros, and programs test for this one, which it renamed. */
#define GX_BM_SUBTRACT GX_BM_SUBTRACT

typedef GXFogAdjTable GXFogAdjTbl;

typedef struct {
    u8 attr, type;
} GXVtxDesc;

typedef struct {
    u32 vtxattr, comptype, compsize, frac;
} GXVtxAttrFmt;

/* wgPipe->F32 = x appends x to the command stream. The layout is goldpipe_gx_sdk_pipe's. */
typedef struct {
    int64_t U8, S8, U16, S16, U32, S32;
    float F32;
} WGPipe;
#define wgPipe ((volatile WGPipe *)goldpipe_sdk_get_pipe())

/* clang-format off */
#define GOLDPIPE_CALL(when, result, name, libogc, required_features, ...)                          \
    GOLDPIPE_OGC_DEFINE_##libogc(result, GOLDPIPE_OGC_NAME_##libogc,                               \
                                 GOLDPIPE_ROW_##name + GOLDPIPE_SDK_IMPLICIT_END, __VA_ARGS__)
#define GOLDPIPE_VERTEX_CALL(name, libogc, ...)                                                    \
    GOLDPIPE_OGC_DEFINE_##libogc(void, GOLDPIPE_OGC_NAME_##libogc, GOLDPIPE_ROW_##name, __VA_ARGS__)
/* clang-format on */
#include <goldpipe/sdk/detail/calls.def>

#define GX_Init GXInit
#define GX_AbortFrame GXAbortFrame
#define GX_PeekZ GXPeekZ
#define GX_PokeAlphaRead GXPokeAlphaRead
#define GX_InitTexObjUserData GXInitTexObjUserData
#define GX_SetDrawDoneCallback GXSetDrawDoneCallback
#define GX_SetDrawSyncCallback GXSetDrawSyncCallback
#define GX_SetTlutRegionCallback GXSetTlutRegionCallback
#define GX_GetTexObjData GXGetTexObjData
#define GX_GetTexObjUserData GXGetTexObjUserData
#define GX_GetTexObjWidth GXGetTexObjWidth
#define GX_GetTexObjHeight GXGetTexObjHeight
#define GX_GetTexObjMipMap GXGetTexObjMipMap
#define GX_InitLightShininess GXInitLightShininess
#define GX_GetDrawSync GXReadDrawSync
#define GX_GetTexObjFmt(texture) ((u32)GXGetTexObjFmt(texture))
#define GX_GetTexObjWrapS(texture) ((u8)GXGetTexObjWrapS(texture))
#define GX_GetTexObjWrapT(texture) ((u8)GXGetTexObjWrapT(texture))

/* These take a guVector or an array of three f32. */
#define GOLDPIPE_XYZ(v) ((const f32 *)(v))[0], ((const f32 *)(v))[1], ((const f32 *)(v))[2]
#define GX_InitLightPosv(light, v) GX_InitLightPos(light, GOLDPIPE_XYZ(v))
#define GX_InitLightDirv(light, v) GX_InitLightDir(light, GOLDPIPE_XYZ(v))
#define GX_InitSpecularDirv(light, v) GX_InitSpecularDir(light, GOLDPIPE_XYZ(v))
#define GX_InitSpecularDirHAv(light, v, h)                                                         \
    GX_InitSpecularDirHA(light, GOLDPIPE_XYZ(v), GOLDPIPE_XYZ(h))

/* The rest differ from the SDK's functions in their parameters. */

static inline void GX_Color3f32(f32 r, f32 g, f32 b)
{
    GX_Color3u8((u8)(s32)(r * 255.0), (u8)(s32)(g * 255.0), (u8)(s32)(b * 255.0));
}

static inline void GX_SetTevKColorS10(GXTevKColorID id, GXColorS10 color)
{
    const GXColor low_bytes = {(u8)color.r, (u8)color.g, (u8)color.b, (u8)color.a};
    GX_SetTevKColor(id, low_bytes);
}

static inline void GX_SetVtxDescv(const GXVtxDesc *list)
{
    for (; list->attr != GX_VA_NULL; list++)
        GX_SetVtxDesc(list->attr, list->type);
}

static inline void GX_SetVtxAttrFmtv(GXVtxFmt format, const GXVtxAttrFmt *list)
{
    for (; list->vtxattr != GX_VA_NULL; list++)
        GX_SetVtxAttrFmt(format, (GXAttr)list->vtxattr, (GXCompCnt)list->comptype,
                         (GXCompType)list->compsize, (u8)list->frac);
}

/* Lists only the attributes that are present. */
static inline void GX_GetVtxDescv(GXVtxDesc *list)
{
    GXVtxDescList all[GX_MAX_VTXDESCLIST_SZ];
    GXGetVtxDescv(all);
    for (const GXVtxDescList *entry = all; entry->attr != GX_VA_NULL; entry++) {
        list->attr = (u8)entry->attr;
        list->type = (u8)entry->type;
        list += entry->type != GX_NONE;
    }
    list->attr = GX_VA_NULL;
}

static inline void GX_GetTexObjAll(const GXTexObj *texture, void **image, u16 *width, u16 *height,
                                   u8 *format, u8 *wrap_s, u8 *wrap_t, u8 *mipmap)
{
    *image = GX_GetTexObjData(texture);
    *width = GX_GetTexObjWidth(texture);
    *height = GX_GetTexObjHeight(texture);
    *format = (u8)GX_GetTexObjFmt(texture);
    *wrap_s = GX_GetTexObjWrapS(texture);
    *wrap_t = GX_GetTexObjWrapT(texture);
    *mipmap = GX_GetTexObjMipMap(texture);
}

static inline void GX_GetTexObjLOD(const GXTexObj *texture, f32 *min_lod, f32 *max_lod)
{
    *min_lod = GXGetTexObjMinLOD(texture);
    *max_lod = GXGetTexObjMaxLOD(texture);
}

static inline void GX_GetTexObjFilterMode(const GXTexObj *texture, u8 *minify, u8 *magnify)
{
    *minify = (u8)GXGetTexObjMinFilt(texture);
    *magnify = (u8)GXGetTexObjMagFilt(texture);
}

static inline void GX_PeekARGB(u16 x, u16 y, GXColor *color)
{
    u32 argb;
    GXPeekARGB(x, y, &argb);
    color->a = (u8)(argb >> 24);
    color->r = (u8)(argb >> 16);
    color->g = (u8)(argb >> 8);
    color->b = (u8)argb;
}

static inline void GX_ReadBoundingBox(u16 *top, u16 *bottom, u16 *left, u16 *right)
{
    GXReadBoundingBox(left, top, right, bottom);
}

/* libogc doubles the margin of a progressive mode, where the SDK doubles a double-strike mode's. */
static inline void GX_AdjustForOverscan(const GXRModeObj *source, GXRModeObj *mode, u16 x, u16 y)
{
    const int progressive = (source->viTVMode & 2) != 0;
    *mode = *source;
    GOLDPIPE_CROP_MODE(mode, x, y, !progressive && mode->xfbMode == 0, progressive);
}

#ifdef __cplusplus
}
#endif

#endif
