/* A GX SDK context with its own GPU, for host programs. <goldpipe/gx_sdk.h> forwards GX* calls to
 * it. See docs/reference/gx-sdk.md. */
#ifndef GOLDPIPE_SDK_CONTEXT_H
#define GOLDPIPE_SDK_CONTEXT_H

#include <goldpipe/gx.h>
#include <goldpipe/sdk/detail/objects.h>

struct goldpipe_gx_sdk;

/* The state is as GXInit leaves it, and the EFB is black at the farthest depth. `options` may be
 * NULL. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_sdk_create(const struct goldpipe_options *options,
                                                         struct goldpipe_gx_sdk **sdk);
GOLDPIPE_API void goldpipe_gx_sdk_destroy(struct goldpipe_gx_sdk *sdk);

/* SDK calls return no status; this returns the first failure. Nothing is drawn after a failure. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_sdk_status(const struct goldpipe_gx_sdk *sdk);

/* Like goldpipe_gx_read, after every call made so far. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_sdk_read(struct goldpipe_gx_sdk *sdk,
                                                       enum goldpipe_plane plane,
                                                       const struct goldpipe_rect *rect,
                                                       struct goldpipe_image *image);

/* Calls `take` with the EFB inside each display copy's source rectangle, before the copy and its
 * clear. The image is valid only during the callback, which must make no SDK calls. `take` may be
 * NULL. */
GOLDPIPE_API void goldpipe_gx_sdk_on_frame(struct goldpipe_gx_sdk *sdk,
                                           void (*take)(void *user,
                                                        const struct goldpipe_image *picture),
                                           void *user);

/* Like goldpipe_gx_start_recording, goldpipe_gx_save_recording and goldpipe_gx_stop_recording. Each
 * GXCopyDisp ends a frame of the log. Start while the EFB has one color and one depth, as it has in
 * a new context or after a copy that clears; otherwise there is a warning. */
GOLDPIPE_API enum goldpipe_status goldpipe_gx_sdk_start_recording(struct goldpipe_gx_sdk *sdk,
                                                                  size_t max_bytes);
GOLDPIPE_API enum goldpipe_status goldpipe_gx_sdk_save_recording(struct goldpipe_gx_sdk *sdk,
                                                                 const char *path);
GOLDPIPE_API void goldpipe_gx_sdk_stop_recording(struct goldpipe_gx_sdk *sdk);

/* The remaining declarations are internal to <goldpipe/gx_sdk.h>. A NULL context is treated as a
 * failed one. */

struct goldpipe_gx_tex_obj {
    uint32_t word[GOLDPIPE_TEX_WORDS];
};
struct goldpipe_gx_tex_region {
    uint32_t word[GOLDPIPE_TEX_REGION_WORDS];
};
struct goldpipe_gx_tlut_region {
    uint32_t word[GOLDPIPE_TLUT_REGION_WORDS];
};

/* The values set by GXSet*Callback and GXPokeAlphaRead. A NULL callback selects the default. */
struct goldpipe_gx_sdk_settings {
    struct goldpipe_gx_tex_region *(*tex_region)(const struct goldpipe_gx_tex_obj *texture,
                                                 int map);
    struct goldpipe_gx_tlut_region *(*tlut_region)(uint32_t name);
    void (*draw_done)(void);
    void (*draw_sync)(uint16_t token);
    int alpha_read;
};

enum goldpipe_gx_sdk_passing {
    GOLDPIPE_SDK_WORD,
    GOLDPIPE_SDK_BYTES, /* these five point to `word` bytes of host-order scalars */
    GOLDPIPE_SDK_HALVES,
    GOLDPIPE_SDK_WORDS,
    GOLDPIPE_SDK_HALVES_OUT,
    GOLDPIPE_SDK_WORDS_OUT,
    GOLDPIPE_SDK_OBJECT,
    GOLDPIPE_SDK_DATA, /* for the GPU: `word` bytes, or 0 if unknown */
    GOLDPIPE_SDK_BIG_ENDIAN_ARRAY
};

struct goldpipe_gx_sdk_argument {
    enum goldpipe_gx_sdk_passing passing;
    uint32_t word;
    const void *pointer;
};

enum goldpipe_gx_sdk_topic {
    GOLDPIPE_SDK_VTX_DESC,     /* of attribute a: its type */
    GOLDPIPE_SDK_VTX_ATTR_FMT, /* of attribute a in format b: count, type, shift */
    GOLDPIPE_SDK_LINE_POINT,   /* line width and offset, point size and offset */
    GOLDPIPE_SDK_CULL_MODE,
    GOLDPIPE_SDK_PROJECTION,
    GOLDPIPE_SDK_VIEWPORT,
    GOLDPIPE_SDK_SCISSOR,
    GOLDPIPE_SDK_DRAW_SYNC,
    GOLDPIPE_SDK_BOUNDING_BOX, /* left, top, right, bottom */
    GOLDPIPE_SDK_PIXEL,        /* at (a, b): 0xAARRGGBB */
    GOLDPIPE_SDK_DEPTH         /* at (a, b) */
};

struct goldpipe_gx_sdk_answer {
    uint32_t word[7];
};

/* The write-gather pipe: members of 8, 8, 16, 16, 32 and 32 bits, and an f32. Each holds a value
 * that no assignment produces until the program writes it. */
struct goldpipe_gx_sdk_pipe {
    int64_t integers[6];
    uint32_t real;
};

/* Added to a row by libogc's functions: a primitive ends with its last vertex, and GXEnd is
 * optional. */
#define GOLDPIPE_SDK_IMPLICIT_END 0x10000U

/* Appends the pipe's pending write to the stream, and returns the pipe for the next. */
GOLDPIPE_API struct goldpipe_gx_sdk_pipe *goldpipe_gx_sdk_get_pipe(struct goldpipe_gx_sdk *sdk);
/* GXInit. The EFB keeps its contents. */
GOLDPIPE_API void goldpipe_gx_sdk_init(struct goldpipe_gx_sdk *sdk);
/* Runs the call with index `row` in calls.def, and returns its result. */
GOLDPIPE_API uint32_t goldpipe_gx_sdk_call(struct goldpipe_gx_sdk *sdk, uint32_t row,
                                           const struct goldpipe_gx_sdk_argument *arguments,
                                           size_t count);
GOLDPIPE_API struct goldpipe_gx_sdk_answer goldpipe_gx_sdk_ask(struct goldpipe_gx_sdk *sdk,
                                                               enum goldpipe_gx_sdk_topic topic,
                                                               uint32_t a, uint32_t b);
/* Copies the settings out to `previous`, then in from `next`. Either may be NULL. */
GOLDPIPE_API void goldpipe_gx_sdk_exchange(struct goldpipe_gx_sdk *sdk,
                                           struct goldpipe_gx_sdk_settings *previous,
                                           const struct goldpipe_gx_sdk_settings *next);
GOLDPIPE_API struct goldpipe_gx_tlut_region *
goldpipe_gx_sdk_default_tlut_region(struct goldpipe_gx_sdk *sdk, uint32_t name);
GOLDPIPE_API struct goldpipe_gx_tex_region *
goldpipe_gx_sdk_default_tex_region(struct goldpipe_gx_sdk *sdk,
                                   const struct goldpipe_gx_tex_obj *texture, int map);

#endif
