/* Writes a GX draw's vertices. */
#ifndef ORACLE_CONVERT_GX_DRAW_WRITER_H
#define ORACLE_CONVERT_GX_DRAW_WRITER_H

#include "oracle/convert/script.h"

/* GXBegin, a line per vertex, and GXEnd. */
void gx_write_vertex_calls(struct buffer *text, const struct script *script,
                           const struct vertex_block *block);
/* Appends the draw command to `geometry`, and writes a GXCallDisplayList of it. */
void gx_write_vertex_list(struct buffer *text, struct buffer *geometry,
                          const struct vertex_block *block);

/* The arguments of the block's drawn vertex `index`. */
uint32_t *gx_get_block_vertex(const struct vertex_block *block, uint32_t index);

/* A subrange of a block may start at any multiple of `step` vertices, and holds whole primitives if
 * it has `overlap` more vertices than a multiple of `step`. */
struct primitive_unit {
    uint32_t step, overlap;
};
struct primitive_unit gx_get_primitive_unit(const struct vertex_block *block);

#endif
