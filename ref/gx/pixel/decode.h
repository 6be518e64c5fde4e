/* Decodes the BP registers into a gx_pixel_state, on the command thread. */
#ifndef GX_PIXEL_DECODE_H
#define GX_PIXEL_DECODE_H

#include "base/arena.h"
#include "gx/pixel/state.h"
#include "gx/texture/residency.h"

struct gx_bp_file {
    uint32_t bp[GX_BP_REGISTERS];
    /* TEV registers and konst colors share BP addresses, so their values are stored separately. */
    int16_t tev[GX_TEV_REGISTERS][GX_COMPONENTS];   /* s10 */
    int16_t konst[GX_TEV_REGISTERS][GX_COMPONENTS]; /* u8 */
    bool has_prev_color;                            /* a command wrote tev[0] */
};

struct gx_decoder {
    struct env *env;
    const struct gx_bp_file *registers;
    const struct gx_memory *memory;
    const struct gx_tmem *tmem;
    struct gx_texture_cache textures;
    struct gx_residency residency;
    uint32_t efb_sample_count; /* the sample buffers of the EFB that hold the current image */
    struct arena arena;        /* states and palettes */
    const struct gx_palette *palettes[GX_MAPS]; /* per map: the last one decoded, or NULL */

    uint32_t draw;                    /* the current draw's number */
    enum gx_undefined draw_undefined; /* from gx_pixel_begin_draw */
    enum gx_undefined undefined;      /* of the state being decoded */
    bool has_warned_about_prev, has_warned_about_fields;
};

/* Reports that the register at `address` makes the draw's fragments undefined to `extent`, a
 * gx_undefined. A macro, because env_report_undefined warns once for each format string. */
#define gx_report_undefined(decoder, extent, address, format, ...)                                 \
    ((decoder)->undefined = (enum gx_undefined)max_u32((decoder)->undefined, extent),              \
     env_report_undefined(                                                                         \
         (decoder)->env, "BP 0x%02x (%s): " format "; the pixels of draw %u are undefined",        \
         (unsigned)(address), gx_bp_name(address).text, __VA_ARGS__, (decoder)->draw))

/* The samples per pixel that a draw in the current state writes: 1 or GX_SAMPLES. */
uint32_t gx_decode_sample_count(const struct gx_decoder *decoder);

enum goldpipe_status gx_decode_state(struct gx_decoder *decoder,
                                     const struct gx_pixel_state **decoded);

/* An optimization that does not affect the output: converts the state's indexed textures to
 * colors if `pixels`, the area about to be drawn, is at least twice their texel count. */
#define GX_APPLIED_MAX_BYTES (8U << 20)
void gx_apply_palettes(struct gx_decoder *decoder, struct gx_pixel_state *state, uint64_t pixels);

/* Invalidates every decoded state. */
void gx_decoder_reset(struct gx_decoder *decoder);

/* The steps of gx_decode_state. */
struct gx_scissor_ranges gx_decode_scissor_columns(const uint32_t *bp);
struct gx_scissor_ranges gx_decode_scissor_rows(const uint32_t *bp);
void gx_decode_fog(struct env *env, const uint32_t *bp, struct gx_fog *fog);
enum goldpipe_status gx_decode_tev(struct gx_decoder *decoder, struct gx_pixel_state *state);
enum goldpipe_status gx_decode_sampler(struct gx_decoder *decoder, uint32_t map,
                                       struct gx_sampler *sampler);

/* Dead-code elimination: clears `live` on work that cannot affect the EFB, and sets
 * state->channels and state->coords to the attributes that remain in use. */
void gx_prune_state(struct gx_pixel_state *state);

/* Under READING_LOW and READING_HIGH, rewrites a pruned state whose fragments are `undefined`. */
void gx_apply_reading(struct gx_pixel_state *state, enum gx_undefined undefined);

/* Whether a map's registers describe a texture that can be decoded. */
bool gx_map_is_readable(const struct gx_decoder *decoder, uint32_t map);

#endif
