/* What the SDK's headers and libogc's have in common: the current context and the GX* functions. */
#ifndef GOLDPIPE_SDK_COMMON_H
#define GOLDPIPE_SDK_COMMON_H

#include <stdio.h>
#include <string.h>

#include <goldpipe/sdk/detail/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A variable that every file defines, of which the linker keeps one. */
#ifdef _WIN32
#define GOLDPIPE_ONE_DEFINITION __declspec(selectany)
#else
#define GOLDPIPE_ONE_DEFINITION __attribute__((weak))
#endif

/* The current context. The variable is defined in the program, not in the library. Assign it to
 * choose options; otherwise the first call creates a context. For a context per thread, define
 * GOLDPIPE_GX_SDK_CURRENT as a thread-local variable. */
#ifndef GOLDPIPE_GX_SDK_CURRENT
#define GOLDPIPE_GX_SDK_CURRENT goldpipe_gx_sdk_current
extern struct goldpipe_gx_sdk *goldpipe_gx_sdk_current;
GOLDPIPE_ONE_DEFINITION struct goldpipe_gx_sdk *goldpipe_gx_sdk_current = NULL;
#endif

static inline void goldpipe_gx_sdk_print(void *user, const struct goldpipe_diagnostic *diagnostic)
{
    (void)user;
    (void)fprintf(stderr, "goldpipe: %s\n", diagnostic->text);
}

/* A context created here has the default options, and prints its diagnostics to stderr. */
static inline struct goldpipe_gx_sdk *goldpipe_gx_sdk_context(void)
{
    if (GOLDPIPE_GX_SDK_CURRENT == NULL) {
        struct goldpipe_options options;
        memset(&options, 0, sizeof options);
        options.reporter.report = goldpipe_gx_sdk_print;
        (void)goldpipe_gx_sdk_create(&options, &GOLDPIPE_GX_SDK_CURRENT);
    }
    return GOLDPIPE_GX_SDK_CURRENT;
}

#include <goldpipe/sdk/detail/functions.h>
#include <goldpipe/sdk/detail/getters.h>

/* The write-gather pipe. A member that is assigned joins the stream at the next access or call. */
static inline volatile void *goldpipe_sdk_get_pipe(void)
{
    static struct goldpipe_gx_sdk_pipe discarded;
    struct goldpipe_gx_sdk_pipe *pipe = goldpipe_gx_sdk_get_pipe(goldpipe_gx_sdk_context());
    return pipe != NULL ? pipe : &discarded;
}

/* There is no FIFO to set up, so `base` may be NULL. */
static inline GXFifoObj *GXInit(void *base, u32 size)
{
    (void)size;
    goldpipe_gx_sdk_init(goldpipe_gx_sdk_context());
    return (GXFifoObj *)base;
}

/* Every command has already run, so there is nothing to discard. */
static inline void GXAbortFrame(void)
{
}

/* GXSetArray with the signature of PC ports. An index beyond `size` bytes is an error, unless
 * `size` is 0. */
#define GXSETARRAY(attr, data, size, stride, little_endian)                                        \
    goldpipe_gx_sdk_set_array(attr, data, (u32)(size), stride, little_endian)

static inline void goldpipe_gx_sdk_set_array(GXAttr attr, const void *data, u32 size, u8 stride,
                                             int little_endian)
{
    const struct goldpipe_gx_sdk_argument passed[] = {
        {GOLDPIPE_SDK_WORD, (uint32_t)attr, NULL},
        {little_endian ? GOLDPIPE_SDK_DATA : GOLDPIPE_SDK_BIG_ENDIAN_ARRAY, size, data},
        {GOLDPIPE_SDK_WORD, stride, NULL},
    };
    (void)goldpipe_gx_sdk_call(goldpipe_gx_sdk_context(), GOLDPIPE_ROW_GXSetArray, passed, 3);
}

static inline void GXSetVtxDescv(const GXVtxDescList *list)
{
    for (; list->attr != GX_VA_NULL; list++)
        GXSetVtxDesc(list->attr, list->type);
}

static inline void GXSetVtxAttrFmtv(GXVtxFmt format, const GXVtxAttrFmtList *list)
{
    for (; list->attr != GX_VA_NULL; list++)
        GXSetVtxAttrFmt(format, list->attr, list->cnt, list->type, list->frac);
}

static inline void GXInitTexObjUserData(GXTexObj *texture, void *user_data)
{
    memcpy(&texture->word[GOLDPIPE_TEX_USER_DATA], &user_data, sizeof user_data);
}

#define GXMatrixIndex1x8 GXMatrixIndex1u8
#define GXInitLightPosv(light, v) GXInitLightPos(light, (v)->x, (v)->y, (v)->z)
#define GXInitLightDirv(light, v) GXInitLightDir(light, (v)->x, (v)->y, (v)->z)
#define GXInitSpecularDirv(light, v) GXInitSpecularDir(light, (v)->x, (v)->y, (v)->z)
#define GXInitLightShininess(light, s)                                                             \
    GXInitLightAttn(light, 0, 0, 1, (s) / 2.0F, 0, 1 - (s) / 2.0F)
#define MTXDegToRad(a) ((a)*0.01745329252F)
#define MTXRadToDeg(a) ((a)*57.29577951F)
#define MTXRowCol(m, row, column) ((m)[row][column])

static inline GXTlutRegion *goldpipe_sdk_standard_tlut(uint32_t name)
{
    return goldpipe_gx_sdk_default_tlut_region(goldpipe_gx_sdk_context(), name);
}

static inline GXTexRegion *goldpipe_sdk_standard_tex(const GXTexObj *texture, GXTexMapID map)
{
    return goldpipe_gx_sdk_default_tex_region(goldpipe_gx_sdk_context(), texture, map);
}

/* Each returns the previous value. */
#define GOLDPIPE_SETTER(type, name, member, standard)                                              \
    static inline type name(type value)                                                            \
    {                                                                                              \
        struct goldpipe_gx_sdk_settings settings;                                                  \
        goldpipe_gx_sdk_exchange(goldpipe_gx_sdk_context(), &settings, NULL);                      \
        const type previous = settings.member ? settings.member : (type)(standard);                \
        settings.member = value;                                                                   \
        goldpipe_gx_sdk_exchange(goldpipe_gx_sdk_context(), NULL, &settings);                      \
        return previous;                                                                           \
    }
/* clang-format off */
GOLDPIPE_SETTER(GXTlutRegionCallback, GXSetTlutRegionCallback, tlut_region,
                goldpipe_sdk_standard_tlut)
GOLDPIPE_SETTER(GXTexRegionCallback, GXSetTexRegionCallback, tex_region, goldpipe_sdk_standard_tex)
GOLDPIPE_SETTER(GXDrawDoneCallback, GXSetDrawDoneCallback, draw_done, 0)
GOLDPIPE_SETTER(GXDrawSyncCallback, GXSetDrawSyncCallback, draw_sync, 0)
GOLDPIPE_SETTER(GXAlphaReadMode, GXPokeAlphaRead, alpha_read, GX_READ_00)

/* clang-format on */

/* The body of GXAdjustForOverscan, for either library's render mode. `halves` is 1 if a frame of
 * the XFB has half the lines of the screen, and `doubles` if the screen shows each line twice. */
#define GOLDPIPE_CROP_MODE(mode, x, y, halves, doubles)                                            \
    do {                                                                                           \
        (mode)->efbHeight -= (u16)(2 * (y) * (mode)->efbHeight / (mode)->xfbHeight);               \
        (mode)->xfbHeight -= (u16)(2 * (y) >> (halves));                                           \
        (mode)->viHeight -= (u16)(2 * (y) << (doubles));                                           \
        (mode)->viYOrigin += (y);                                                                  \
        (mode)->fbWidth -= (u16)(2 * (x));                                                         \
        (mode)->viWidth -= (u16)(2 * (x));                                                         \
        (mode)->viXOrigin += (x);                                                                  \
    } while (0)

#ifdef __cplusplus
}
#endif

#endif
