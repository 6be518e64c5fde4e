/* Tracing a pipeline. A trace is a tree of named groups and values, read from the arrays of
 * the stages that draw the image. Callbacks run in order, on the thread that called the
 * library, and their pointer arguments are valid only during the callback. */
#ifndef GOLDPIPE_TRACE_H
#define GOLDPIPE_TRACE_H

#include <stdbool.h>

#include <goldpipe/status.h>

/* Draws, vertices and triangles are numbered from 0 in the order that the frame submits them.
 * On the N64 a draw is one RDP primitive. */
enum goldpipe_subject {
    GOLDPIPE_TRACE_NOTHING,
    GOLDPIPE_TRACE_PIXEL,    /* a group for each fragment or clear that touches it */
    GOLDPIPE_TRACE_VERTEX,   /* a group "vertex N" */
    GOLDPIPE_TRACE_TRIANGLE, /* a group "triangle N" */
    GOLDPIPE_TRACE_COMMANDS, /* a group for each command, with its fields: a disassembly */
};

#define GOLDPIPE_TRACE_ALL UINT32_MAX

/* Visualizations of intermediate values. `view_index` is the index noted below. */
enum goldpipe_view {
    GOLDPIPE_VIEW_NONE,
    GOLDPIPE_VIEW_TEXCOORD,      /* index: the coordinate */
    GOLDPIPE_VIEW_BUMP_OFFSET,   /* GX */
    GOLDPIPE_VIEW_HANDEDNESS,    /* GX */
    GOLDPIPE_VIEW_PALETTE_INDEX, /* index: the TEV stage or cycle */
    GOLDPIPE_VIEW_DEPTH,
    GOLDPIPE_VIEW_OVERDRAW,
    GOLDPIPE_VIEW_DRAW_NUMBER,
    GOLDPIPE_VIEW_STAGE,         /* index: the TEV stage or combiner cycle */
    GOLDPIPE_VIEW_REJECTION_BOX, /* N64 */
    GOLDPIPE_VIEW_TMEM,
    GOLDPIPE_VIEW_TEXTURE, /* index: the texture map or tile, at the last draw */
};

enum goldpipe_format {
    GOLDPIPE_INTEGER,
    GOLDPIPE_HEX,
    GOLDPIPE_FIXED,    /* raw / 2^fraction_bits */
    GOLDPIPE_BINARY32, /* raw holds the bits of an IEEE single */
    GOLDPIPE_RGBA,     /* three or four components; 255 is 1 */
    GOLDPIPE_TEXT,
    GOLDPIPE_PLACE,
};

struct goldpipe_value {
    const char *name;
    enum goldpipe_format format;
    uint32_t count; /* of raw, 0..4 */
    uint32_t fraction_bits;
    int64_t raw[4];
    const char *text; /* GOLDPIPE_TEXT; for a number, its name or NULL */
    struct goldpipe_place place;
};

struct goldpipe_trace {
    enum goldpipe_subject subject;
    uint32_t x, y;  /* the pixel, in image coordinates */
    uint32_t index; /* the vertex or triangle, or GOLDPIPE_TRACE_ALL */

    /* Required unless the subject is GOLDPIPE_TRACE_NOTHING. `place` may be NULL. */
    void (*open)(void *user, const char *name, const struct goldpipe_place *place);
    void (*value)(void *user, const struct goldpipe_value *value);
    void (*close)(void *user);
    void *user;

    enum goldpipe_view view;
    uint32_t view_index;

    bool stop; /* skip every draw after last_draw */
    uint32_t last_draw;
};

#endif
