/* A triangle or rectangle, ready for the edge walker. */
#ifndef N64_RDP_PRIMITIVE_H
#define N64_RDP_PRIMITIVE_H

#include "n64/rdp/mode.h"

/* Attribute indices. 0 to 3 are the shade channels. */
enum { RDP_S = RDP_CHANNELS, RDP_T, RDP_W, RDP_Z, RDP_ATTRIBUTES };

/* Each has 16 fraction bits. */
struct rdp_attribute {
    int32_t value; /* at the top of the major edge */
    int32_t dx;    /* per pixel */
    int32_t de;    /* per row, along the major edge */
    int32_t dy;    /* per row, straight down */
};

#define RDP_NO_POSITION UINT32_MAX
#define RDP_MAX_COLOR_CHANGES 30 /* one for each clock of the pipeline's depth */

/* A pixel's position in its primitive's walk order: by row, then by step from the major edge. */
static inline uint32_t rdp_make_position(int32_t y, int32_t step)
{
    return (uint32_t)y << 12 | (uint32_t)step;
}

/* The fill color in fill mode, otherwise the environment color, from `position` on. */
struct rdp_color_change {
    uint32_t position, color;
};

/* Exceptions to a primitive's mode. A primitive that has them is not queued. */
struct rdp_overrides {
    uint32_t undefined_from; /* a position */
    bool has_undefined_depth;
    bool is_reversed_fill; /* see pixel/fill_triangle.c */
    const struct tmem_origin
        *tmem_origins; /* if not NULL, words that no load wrote are undefined */
    uint32_t change_count;
    struct rdp_color_change changes[RDP_MAX_COLOR_CHANGES]; /* in command order */
};

struct rdp_primitive {
    const struct rdp_mode *mode;
    const struct rdp_overrides *overrides; /* usually NULL */
    const struct tmem *tmem;
    uint64_t serial;      /* increases over the RDP's lifetime */
    uint32_t number;      /* the draw number within its frame */
    uint32_t noise_index; /* the number of earlier draws of its frame that depend on noise */
    uint32_t opcode;
    struct rdp_triangle head;
    struct rdp_edge low, high, middle;
    struct rdp_attribute attributes[RDP_ATTRIBUTES];

    int32_t top, bottom;       /* its rows within the scissor; none if top > bottom */
    bool depth_overlaps_color; /* the two images share memory in those rows */
};

/* Makes `storage` the primitive's overrides, cleared unless it already is. Returns `storage`. */
static inline struct rdp_overrides *rdp_enable_overrides(struct rdp_primitive *primitive,
                                                         struct rdp_overrides *storage)
{
    if (primitive->overrides == NULL)
        *storage = (struct rdp_overrides){.undefined_from = RDP_NO_POSITION};
    primitive->overrides = storage;
    return storage;
}

static inline bool rdp_is_primitive(uint32_t opcode)
{
    return rdp_is_triangle(opcode) || opcode == RDP_TEXTURE_RECTANGLE ||
           opcode == RDP_TEXTURE_RECTANGLE_FLIP || opcode == RDP_FILL_RECTANGLE;
}

/* Spans are walked away from the major edge: +1 is to the right. */
static inline int32_t rdp_get_direction(const struct rdp_primitive *primitive)
{
    return primitive->head.left_major ? 1 : -1;
}

/* The change of an attribute from one pixel to the pixel on its right. */
static inline uint32_t rdp_get_increment(const struct rdp_primitive *primitive, int attribute)
{
    const uint32_t dx = (uint32_t)primitive->attributes[attribute].dx;
    return attribute == RDP_Z ? dx : dx & ~31U;
}

/* The rightmost column that a span can have. The scissor's own column is part of the span. */
static inline int32_t rdp_get_last_column(const struct rdp_mode *mode)
{
    return (int32_t)(mode->scissor.x1 >> 2);
}

/* Sets the members that depend on the command and the registers: `opcode`, and `head` to
 * `bottom`. */
void rdp_decode_primitive(const uint64_t *command, const struct rdp_registers *registers,
                          struct rdp_primitive *primitive);

/* A triangle without the shade block reads its first word64, opcode included, as all eight words of
 * that block. Evidence: console (repeater64, snapper64). */
void rdp_decode_absent_shade(uint64_t first_word64, struct rdp_primitive *primitive);

/* An estimate of the maximum pixel count of the primitive's spans, plus one per row. */
uint64_t rdp_estimate_pixel_count(const struct rdp_primitive *primitive);

#endif
