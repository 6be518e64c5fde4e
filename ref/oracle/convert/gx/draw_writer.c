#include "oracle/convert/gx/draw_writer.h"

#include "base/bytes.h"
#include "gx/state/cp.h"
#include "oracle/convert/statement.h"
#include "oracle/io/text.h"

#define LIST_ALIGNMENT 32U

/* A strip's step is two vertices, which preserves the winding. */
struct primitive_unit gx_get_primitive_unit(const struct vertex_block *block)
{
    static const struct primitive_unit units[] = {
        [GX_PRIMITIVE_QUADS] = {4, 0},      [GX_PRIMITIVE_QUADS_2] = {4, 0},
        [GX_PRIMITIVE_TRIANGLES] = {3, 0},  [GX_PRIMITIVE_STRIP] = {2, 2},
        [GX_PRIMITIVE_FAN] = {1, 2},        [GX_PRIMITIVE_LINES] = {2, 0},
        [GX_PRIMITIVE_LINE_STRIP] = {1, 1}, [GX_PRIMITIVE_POINTS] = {1, 0},
    };
    return units[gx_draw_opcode_decode(block->opcode).primitive];
}

uint32_t *gx_get_block_vertex(const struct vertex_block *block, uint32_t index)
{
    const bool is_center =
        index == 0 && gx_draw_opcode_decode(block->opcode).primitive == GX_PRIMITIVE_FAN;
    return block->arguments + (is_center ? 0 : (size_t)(block->first + index) * block->stride);
}

static bool is_present(const struct vertex_column *column)
{
    return column->descriptor == NULL || !column->descriptor->is_removed;
}

void gx_write_vertex_calls(struct buffer *text, const struct script *script,
                           const struct vertex_block *block)
{
    statement_format(text, script, "GXBegin(%{GXPrimitive}, %{GXVtxFmt}, %u);\n",
                     (const uint32_t[]){block->opcode & ~7U, block->opcode & 7, block->count});
    for (uint32_t i = 0; i < block->count; i++) {
        const uint32_t *arguments = gx_get_block_vertex(block, i);
        text_add(text, "   ");
        for (uint32_t k = 0; k < block->column_count; k++) {
            const struct vertex_column *column = &block->columns[k];
            if (is_present(column)) {
                text_add(text, " ");
                statement_format(text, script, column->format, arguments);
            }
            arguments += column->argument_count;
        }
        text_add(text, "\n");
    }
    text_add(text, "GXEnd();\n");
}

static void append_big_endian(struct buffer *out, uint32_t value, uint32_t size)
{
    uint8_t bytes[4];
    store_be32(bytes, value);
    buffer_append(out, bytes + sizeof bytes - size, size);
}

void gx_write_vertex_list(struct buffer *text, struct buffer *geometry,
                          const struct vertex_block *block)
{
    const size_t start = geometry->size;

    append_big_endian(geometry, block->opcode, 1);
    append_big_endian(geometry, block->count, 2);
    for (uint32_t i = 0; i < block->count; i++) {
        const uint32_t *arguments = gx_get_block_vertex(block, i);
        for (uint32_t k = 0; k < block->column_count; k++) {
            const struct vertex_column *column = &block->columns[k];
            for (uint32_t n = 0; n < column->argument_count && is_present(column); n++)
                append_big_endian(geometry, arguments[n], column->argument_size);
            arguments += column->argument_count;
        }
    }
    (void)buffer_extend(geometry, (0 - geometry->size) % LIST_ALIGNMENT);
    buffer_printf(text, "GXCallDisplayList(geometry + 0x%zx, %zu);\n", start,
                  geometry->size - start);
}
