/* The disassembly of the GX command stream. */
#ifndef GX_DEBUG_DISASSEMBLY_H
#define GX_DEBUG_DISASSEMBLY_H

#include "base/env.h"

/* The numbers of draws, vertices and triangles submitted so far in the frame. */
struct gx_frame_counts {
    uint32_t draws, vertices, triangles;
};

/* Opens the command's trace group and writes its fields; the caller closes the group.
 * `list_address` is the command's address if it is in a display list, otherwise NULL. */
void gx_disassemble_command(const struct env *env, struct gx_frame_counts counts,
                            const uint8_t *command, size_t size, const uint32_t *list_address);

/* Writes the fields of `count` big-endian words that are loaded into XF at `address`. */
void gx_disassemble_xf_words(const struct env *env, uint32_t address, const uint8_t *words,
                             uint32_t count);

#endif
