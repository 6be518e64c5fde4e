/* Command operands, independent of the encoding. Other than G_MOVEMEM and G_MOVEWORD (move.c),
 * whose targets also differ, the units read every encoding-dependent field through these. */
#ifndef N64_F3DEX_DECODE_H
#define N64_F3DEX_DECODE_H

#include "n64/f3dex/state.h"

struct f3dex_matrix_load {
    bool projection, load, push;
    uint32_t address;
};

struct f3dex_vertex_range {
    uint32_t first, count; /* slots */
};

struct f3dex_triangle_slots {
    uint32_t slots[3];
    uint32_t provoking_index; /* of the vertex that colors a flat triangle */
};

/* Each function decodes the current command. */

struct f3dex_matrix_load f3dex_decode_matrix_load(const struct f3dex *f3dex);
/* The number of matrices that G_POPMTX pops. */
uint32_t f3dex_decode_pop_count(const struct f3dex *f3dex);
/* Fails if the fields of G_VTX are inconsistent. */
enum goldpipe_status f3dex_decode_vertex_range(const struct f3dex *f3dex,
                                               struct f3dex_vertex_range *range);
/* Fails if the range of G_CULLDL is empty or misaligned. */
enum goldpipe_status f3dex_decode_cull_range(const struct f3dex *f3dex,
                                             struct f3dex_vertex_range *range);
/* `word` is one triangle of G_TRI1, G_TRI2 or G_QUAD. */
enum goldpipe_status f3dex_decode_triangle(const struct f3dex *f3dex, uint32_t word,
                                           struct f3dex_triangle_slots *triangle);
/* The bits that G_SETOTHERMODE_H or G_SETOTHERMODE_L clears. */
uint32_t f3dex_decode_other_mode_mask(const struct f3dex *f3dex);

/* The word that holds the operands of G_TRI1 or G_LINE3D. */
static inline uint32_t f3dex_get_primitive_word(const struct f3dex *f3dex)
{
    const struct f3dex_command command = f3dex_command_decode(f3dex->command);
    return f3dex_is_gbi_2(f3dex) ? command.w0 : command.w1;
}

#endif
