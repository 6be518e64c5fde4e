/* Finds the draws that depend on unknown inputs: array elements or XF words from memory that does
 * not exist or that a log never supplied, and inherited colors. */
#ifndef GX_UNKNOWN_INPUTS_H
#define GX_UNKNOWN_INPUTS_H

#include "gx/vertex/state.h"

/* The words of XF memory whose values are unknown. */
struct gx_unknown_xf {
    uint32_t count;
    enum gx_word_origin {
        GX_WORD_KNOWN,
        GX_WORD_NOT_SUPPLIED, /* loaded from memory that the log never supplied */
        GX_WORD_UNDEFINED,    /* by a load that has been reported */
    } origins[GX_XF_MEMORY_END];
    uint32_t source_addresses[GX_XF_MEMORY_END]; /* for GX_WORD_NOT_SUPPLIED */
};

/* Does nothing if `address` is not in XF memory. */
void gx_set_word_origin(struct gx_unknown_xf *xf, uint32_t address, enum gx_word_origin origin,
                        uint32_t source_address);

/* In ascending order of extent. */
enum gx_unknown_extent {
    GX_NOTHING_UNKNOWN,
    GX_COLORS_UNKNOWN,   /* the draw's colors or texcoords */
    GX_GEOMETRY_UNKNOWN, /* the pixels that it covers */
};

/* The inputs of one draw. */
struct gx_draw_inputs {
    uint32_t draw;
    const uint8_t *vertices;
    uint32_t vertex_count;

    /* Bit n: an element of input n is not supplied, or is even outside memory. */
    uint32_t missing, outside;
    uint32_t missing_indices[GX_INPUTS]; /* the first such element of each input in `missing` */
};

/* Sets inputs->missing and inputs->outside. It raises the supplied_size of the layout's inputs. */
void gx_find_missing_elements(const struct gx_memory *memory, struct gx_layout *layout,
                              struct gx_draw_inputs *inputs);

/* Points the inputs in the mask `outside` at zeros, so that the loader can read any index. */
void gx_redirect_arrays(struct gx_layout *layout, uint32_t outside);

/* Reports each unknown input that a pixel depends on. `layout` is the one before redirection. */
enum goldpipe_status gx_report_unknown_inputs(struct env *env, const struct gx_vertex_state *state,
                                              const struct gx_layout *layout,
                                              const struct gx_unknown_xf *xf,
                                              const struct gx_draw_inputs *inputs,
                                              enum gx_unknown_extent *extent);

/* The color inputs that a pixel depends on, that the vertex lacks and that are undefined. */
static inline uint32_t gx_get_undefined_colors(const struct gx_vertex_state *state)
{
    const uint32_t undefined = (uint32_t)!state->absent_color[0].is_defined |
                               (uint32_t)!state->absent_color[1].is_defined << 1;
    return state->used.inputs & ~state->layout.present & undefined << GX_IN_COLOR0;
}

#endif
