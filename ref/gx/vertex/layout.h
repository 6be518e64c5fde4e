/* The vertex layout: the offset, type and array of each attribute, decoded from the VCD and VAT.
 * loader.c reads vertices with it. */
#ifndef GX_VERTEX_LAYOUT_H
#define GX_VERTEX_LAYOUT_H

#include "base/bytes.h"
#include "gx/state/cp.h"
#include "gx/texture/memory.h"

/* Nine matrix indices, then twelve floats, two colors and eight pairs of floats. */
#define GX_VERTEX_MAX_SIZE (9 + 12 * 4 + 2 * 4 + 16 * 4)

/* The inputs of the transform unit. The three NBT vectors are separate inputs, with the SDK's
 * names. */
enum gx_input_id {
    GX_IN_POSITION,
    GX_IN_NORMAL,
    GX_IN_BINORMAL,
    GX_IN_TANGENT,
    GX_IN_COLOR0,                  /* + 0..1. A single color is always color 0 */
    GX_IN_TEX0 = GX_IN_COLOR0 + 2, /* + 0..7 */
    GX_INPUTS = GX_IN_TEX0 + 8,
};

struct gx_input {
    uint8_t mode;   /* gx_input_mode */
    uint8_t offset; /* of the value or its index, in the vertex */
    uint8_t type;   /* gx_number_type or gx_color_type */
    uint8_t components;
    uint8_t shift; /* fraction bits of an integer type */
    uint8_t size;  /* of the value, in bytes */

    /* Of an indexed input. */
    uint8_t array, stride;
    uint32_t address;        /* of element 0's value */
    uint32_t available_size; /* bytes of memory from `address` on */
    uint32_t supplied_size;  /* a lower bound on the bytes from `address` on that are supplied */
    const uint8_t *base;     /* the bytes at `address` */
};

struct gx_layout {
    uint32_t size;           /* of a vertex in the stream */
    uint32_t present;        /* bit n: the vertex has input n */
    uint32_t matrix_indices; /* bit n: it has an index for matrix slot n. They come first */
    uint32_t may_overrun;    /* bit n: an index of input n can exceed its supplied_size */
    uint8_t format;
    uint8_t undefined_color, undefined_color_type; /* a color of type 6 or 7, or zeros */
    const uint8_t *read_begin, *read_end;          /* the addressable range; NULLs if empty */
    struct gx_input input[GX_INPUTS];
};

/* The most recent normal, binormal and tangent, in their stream encoding.
 * Rule:     a vertex without one of them uses the latched value, across draws. Initially zero.
 * Evidence: console (Dolphin pull requests 10584 and 13074). */
struct gx_latch {
    struct gx_latched_vector {
        uint8_t type;
        uint8_t bytes[12];
    } vector[3];
};

/* Rule:     a vertex without a color takes the one that was sent 16 colored vertices earlier.
 * Evidence: console (Pokechu22/hwtests, gxtest/uninitialized.cpp), for color 0. That author's
 *           tests of two colors fail, so the history of color 1 is only a best reading. */
#define GX_COLOR_HISTORY_LENGTH 16
struct gx_color_history {
    uint64_t count; /* colors sent so far */

    /* A ring of gx_read_color_bits values, and the gx_color_type of each. */
    uint32_t colors[GX_COLOR_HISTORY_LENGTH];
    uint8_t types[GX_COLOR_HISTORY_LENGTH];
};

/* The color of a vertex that has none. */
struct gx_absent_color {
    uint32_t color; /* gx_xf_color */
    bool is_defined;
};

/* `format` is the VAT index, 0..7. Without `memory`, indexed inputs get no base. */
void gx_layout_decode(const struct gx_cp *cp, uint32_t format, const struct gx_memory *memory,
                      struct gx_layout *layout);

void gx_latch_update(struct gx_latch *latch, const struct gx_layout *layout, const uint8_t *vertex);

/* Appends the values of the color input `input` in `count` vertices of `vertex_size` bytes. */
void gx_color_history_append(struct gx_color_history *history, const struct gx_input *input,
                             const uint8_t *vertices, uint32_t vertex_size, uint32_t count);
/* White and undefined while the history is not full. */
struct gx_absent_color gx_color_history_read(const struct gx_color_history *history);

/* The `size` bytes of a color, with red in the top bits. The bits below the color are arbitrary. */
ALWAYS_INLINE uint32_t gx_read_color_bits(const uint8_t *bytes, int size)
{
    return size == 4 ? load_be32(bytes) : load_be16(bytes) << 16 | (uint32_t)bytes[size - 1] << 8;
}

/* The width in bits of component 0..3 of a gx_color_type; 0 for a missing alpha. */
static inline int gx_get_color_width(uint32_t type, int component)
{
    static const uint8_t widths[][4] = {{5, 6, 5, 0}, {8, 8, 8, 0}, {8, 8, 8, 0},
                                        {4, 4, 4, 4}, {6, 6, 6, 6}, {8, 8, 8, 8}};
    return widths[type][component];
}

/* A normal has 6 fraction bits as S8 and 14 as S16; the unsigned types have one more. */
static inline uint8_t gx_get_normal_shift(uint32_t type)
{
    static const uint8_t shifts[] = {7, 6, 15, 14, 0};
    return shifts[type];
}

ALWAYS_INLINE uint32_t gx_read_input_index(const struct gx_input *input, const uint8_t *vertex)
{
    const uint8_t *address = vertex + input->offset;
    return input->mode == GX_INPUT_INDEX16 ? load_be16(address) : *address;
}

ALWAYS_INLINE uint32_t gx_get_max_index(const struct gx_input *input)
{
    return input->mode == GX_INPUT_INDEX16 ? UINT16_MAX : UINT8_MAX;
}

/* The address of the value of an input that is present in the vertex. */
ALWAYS_INLINE const uint8_t *gx_locate_input(const struct gx_input *input, const uint8_t *vertex)
{
    return input->mode == GX_INPUT_DIRECT
               ? vertex + input->offset
               : input->base + gx_read_input_index(input, vertex) * input->stride;
}

/* A vertex whose position index is all ones is removed before primitive assembly.
 * Evidence: emulator (Dolphin). */
ALWAYS_INLINE bool gx_vertex_is_skipped(const struct gx_layout *layout, const uint8_t *vertex)
{
    const struct gx_input *position = &layout->input[GX_IN_POSITION];
    return position->mode >= GX_INPUT_INDEX8 &&
           gx_read_input_index(position, vertex) == gx_get_max_index(position);
}

#endif
