/* The SDK's calls that only read. Include common.h. */
#ifndef GOLDPIPE_SDK_GETTERS_H
#define GOLDPIPE_SDK_GETTERS_H

#define GOLDPIPE_ASK(topic, a, b)                                                                  \
    goldpipe_gx_sdk_ask(goldpipe_gx_sdk_context(), GOLDPIPE_SDK_##topic, (uint32_t)(a),            \
                        (uint32_t)(b))

static inline void GXGetVtxDesc(GXAttr attr, GXAttrType *type)
{
    *type = (GXAttrType)GOLDPIPE_ASK(VTX_DESC, attr, 0).word[0];
}

static inline void GXGetVtxDescv(GXVtxDescList *list)
{
    for (GXAttr attr = GX_VA_PNMTXIDX; attr <= GX_VA_TEX7 + 1; attr++, list++) {
        list->attr = attr <= GX_VA_TEX7 ? attr : GX_VA_NBT;
        GXGetVtxDesc(list->attr, &list->type);
    }
    list->attr = GX_VA_NULL;
}

static inline void GXGetVtxAttrFmt(GXVtxFmt format, GXAttr attr, GXCompCnt *count, GXCompType *type,
                                   u8 *shift)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(VTX_ATTR_FMT, attr, format);
    *count = (GXCompCnt)answer.word[0];
    *type = (GXCompType)answer.word[1];
    *shift = (u8)answer.word[2];
}

static inline void GXGetVtxAttrFmtv(GXVtxFmt format, GXVtxAttrFmtList *list)
{
    for (GXAttr attr = GX_VA_POS; attr <= GX_VA_TEX7; attr++, list++) {
        list->attr = attr;
        GXGetVtxAttrFmt(format, attr, &list->cnt, &list->type, &list->frac);
    }
    list->attr = GX_VA_NULL;
}

static inline void GXGetLineWidth(u8 *sixths, GXTexOffset *offset)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(LINE_POINT, 0, 0);
    *sixths = (u8)answer.word[0];
    *offset = (GXTexOffset)answer.word[1];
}

static inline void GXGetPointSize(u8 *sixths, GXTexOffset *offset)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(LINE_POINT, 0, 0);
    *sixths = (u8)answer.word[2];
    *offset = (GXTexOffset)answer.word[3];
}

static inline void GXGetCullMode(GXCullMode *mode)
{
    *mode = (GXCullMode)GOLDPIPE_ASK(CULL_MODE, 0, 0).word[0];
}

static inline void GXGetProjectionv(f32 *values)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(PROJECTION, 0, 0);
    memcpy(values, answer.word, GX_PROJECTION_SZ * sizeof *values);
}

static inline void GXGetViewportv(f32 *values)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(VIEWPORT, 0, 0);
    memcpy(values, answer.word, GX_VIEWPORT_SZ * sizeof *values);
}

static inline void GXGetScissor(u32 *left, u32 *top, u32 *width, u32 *height)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(SCISSOR, 0, 0);
    *left = answer.word[0];
    *top = answer.word[1];
    *width = answer.word[2];
    *height = answer.word[3];
}

static inline u16 GXReadDrawSync(void)
{
    return (u16)GOLDPIPE_ASK(DRAW_SYNC, 0, 0).word[0];
}

static inline void GXReadBoundingBox(u16 *left, u16 *top, u16 *right, u16 *bottom)
{
    const struct goldpipe_gx_sdk_answer answer = GOLDPIPE_ASK(BOUNDING_BOX, 0, 0);
    *left = (u16)answer.word[0];
    *top = (u16)answer.word[1];
    *right = (u16)answer.word[2];
    *bottom = (u16)answer.word[3];
}

static inline void GXPeekARGB(u16 x, u16 y, u32 *color)
{
    *color = GOLDPIPE_ASK(PIXEL, x, y).word[0];
}

static inline void GXPeekZ(u16 x, u16 y, u32 *z)
{
    *z = GOLDPIPE_ASK(DEPTH, x, y).word[0];
}

#define GOLDPIPE_LIGHT_GETTER(name, first, sign)                                                   \
    static inline void name(const GXLightObj *light, f32 *x, f32 *y, f32 *z)                       \
    {                                                                                              \
        *x = sign goldpipe_sdk_float(light->word[GOLDPIPE_LIGHT_##first]);                         \
        *y = sign goldpipe_sdk_float(light->word[GOLDPIPE_LIGHT_##first + 1]);                     \
        *z = sign goldpipe_sdk_float(light->word[GOLDPIPE_LIGHT_##first + 2]);                     \
    }
GOLDPIPE_LIGHT_GETTER(GXGetLightAttnA, ANGLE, +)
GOLDPIPE_LIGHT_GETTER(GXGetLightAttnK, DISTANCE, +)
GOLDPIPE_LIGHT_GETTER(GXGetLightPos, POSITION, +)
GOLDPIPE_LIGHT_GETTER(GXGetLightDir, DIRECTION, -)

static inline void GXGetLightColor(const GXLightObj *light, GXColor *color)
{
    const uint32_t word = light->word[GOLDPIPE_LIGHT_COLOR];
    const GXColor unpacked = {(u8)(word >> 24), (u8)(word >> 16), (u8)(word >> 8), (u8)word};
    *color = unpacked;
}

#define GOLDPIPE_GETTER(result, name, type, value)                                                 \
    static inline result name(const type *object)                                                  \
    {                                                                                              \
        const uint32_t *word = object->word;                                                       \
        return (result)(value);                                                                    \
    }

static inline void *goldpipe_sdk_pointer(const uint32_t *words)
{
    void *pointer;
    memcpy(&pointer, words, sizeof pointer);
    return pointer;
}

/* clang-format off */
GOLDPIPE_GETTER(void *, GXGetTexObjData, GXTexObj, goldpipe_sdk_pointer(word))
GOLDPIPE_GETTER(void *, GXGetTexObjUserData, GXTexObj,
                goldpipe_sdk_pointer(word + GOLDPIPE_TEX_USER_DATA))
GOLDPIPE_GETTER(u16, GXGetTexObjWidth, GXTexObj, word[GOLDPIPE_TEX_WIDTH])
GOLDPIPE_GETTER(u16, GXGetTexObjHeight, GXTexObj, word[GOLDPIPE_TEX_HEIGHT])
GOLDPIPE_GETTER(GXTexFmt, GXGetTexObjFmt, GXTexObj, word[GOLDPIPE_TEX_FORMAT])
GOLDPIPE_GETTER(GXTexWrapMode, GXGetTexObjWrapS, GXTexObj, word[GOLDPIPE_TEX_WRAP_S])
GOLDPIPE_GETTER(GXTexWrapMode, GXGetTexObjWrapT, GXTexObj, word[GOLDPIPE_TEX_WRAP_T])
GOLDPIPE_GETTER(GXBool, GXGetTexObjMipMap, GXTexObj, word[GOLDPIPE_TEX_MIPMAP])
GOLDPIPE_GETTER(GXTexFilter, GXGetTexObjMinFilt, GXTexObj, word[GOLDPIPE_TEX_MINIFY])
GOLDPIPE_GETTER(GXTexFilter, GXGetTexObjMagFilt, GXTexObj, word[GOLDPIPE_TEX_MAGNIFY])
GOLDPIPE_GETTER(f32, GXGetTexObjMinLOD, GXTexObj, (f32)word[GOLDPIPE_TEX_MIN_LOD] / 16)
GOLDPIPE_GETTER(f32, GXGetTexObjMaxLOD, GXTexObj, (f32)word[GOLDPIPE_TEX_MAX_LOD] / 16)
GOLDPIPE_GETTER(f32, GXGetTexObjLODBias, GXTexObj, (f32)(s32)word[GOLDPIPE_TEX_LOD_BIAS] / 32)
GOLDPIPE_GETTER(GXBool, GXGetTexObjBiasClamp, GXTexObj, word[GOLDPIPE_TEX_BIAS_CLAMP])
GOLDPIPE_GETTER(GXBool, GXGetTexObjEdgeLOD, GXTexObj, word[GOLDPIPE_TEX_EDGE_LOD])
GOLDPIPE_GETTER(GXAnisotropy, GXGetTexObjMaxAniso, GXTexObj, word[GOLDPIPE_TEX_ANISOTROPY])
GOLDPIPE_GETTER(u32, GXGetTexObjTlut, GXTexObj, word[GOLDPIPE_TEX_TLUT])
GOLDPIPE_GETTER(void *, GXGetTlutObjData, GXTlutObj, goldpipe_sdk_pointer(word))
GOLDPIPE_GETTER(GXTlutFmt, GXGetTlutObjFmt, GXTlutObj, word[GOLDPIPE_TLUT_FORMAT])
GOLDPIPE_GETTER(u16, GXGetTlutObjNumEntries, GXTlutObj, word[GOLDPIPE_TLUT_ENTRIES])
/* clang-format on */

static inline void GXGetTexObjAll(const GXTexObj *texture, void **image, u16 *width, u16 *height,
                                  GXTexFmt *format, GXTexWrapMode *wrap_s, GXTexWrapMode *wrap_t,
                                  GXBool *mipmap)
{
    *image = GXGetTexObjData(texture);
    *width = GXGetTexObjWidth(texture);
    *height = GXGetTexObjHeight(texture);
    *format = GXGetTexObjFmt(texture);
    *wrap_s = GXGetTexObjWrapS(texture);
    *wrap_t = GXGetTexObjWrapT(texture);
    *mipmap = GXGetTexObjMipMap(texture);
}

static inline void GXGetTexObjLODAll(const GXTexObj *texture, GXTexFilter *minify,
                                     GXTexFilter *magnify, f32 *min_lod, f32 *max_lod, f32 *bias,
                                     GXBool *bias_clamp, GXBool *edge_lod, GXAnisotropy *anisotropy)
{
    *minify = GXGetTexObjMinFilt(texture);
    *magnify = GXGetTexObjMagFilt(texture);
    *min_lod = GXGetTexObjMinLOD(texture);
    *max_lod = GXGetTexObjMaxLOD(texture);
    *bias = GXGetTexObjLODBias(texture);
    *bias_clamp = GXGetTexObjBiasClamp(texture);
    *edge_lod = GXGetTexObjEdgeLOD(texture);
    *anisotropy = GXGetTexObjMaxAniso(texture);
}

static inline void GXGetTlutObjAll(const GXTlutObj *tlut, void **entries, GXTlutFmt *format,
                                   u16 *count)
{
    *entries = GXGetTlutObjData(tlut);
    *format = GXGetTlutObjFmt(tlut);
    *count = GXGetTlutObjNumEntries(tlut);
}

static inline void GXGetTlutRegionAll(const GXTlutRegion *region, u32 *tmem_addr, GXTlutSize *size)
{
    *tmem_addr = region->word[GOLDPIPE_TLUT_REGION_ADDRESS];
    *size = (GXTlutSize)region->word[GOLDPIPE_TLUT_REGION_SIZE];
}

static inline void GXGetTexRegionAll(const GXTexRegion *region, GXBool *cached,
                                     GXBool *rgba8_mipmap, u32 *even, u32 *even_size, u32 *odd,
                                     u32 *odd_size)
{
    *cached = region->word[GOLDPIPE_TEX_REGION_PRELOADED] == 0;
    *rgba8_mipmap = region->word[GOLDPIPE_TEX_REGION_RGBA8_MIPMAP] != 0;
    *even = region->word[GOLDPIPE_TEX_REGION_EVEN];
    *even_size = region->word[GOLDPIPE_TEX_REGION_EVEN_SIZE];
    *odd = region->word[GOLDPIPE_TEX_REGION_ODD];
    *odd_size = region->word[GOLDPIPE_TEX_REGION_ODD_SIZE];
}

#endif
