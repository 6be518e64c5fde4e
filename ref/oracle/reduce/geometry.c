/* Synthetic GX geometry: one triangle or quad that covers the image, without perspective. */
#include <string.h>

#include "base/softfloat.h"
#include "gx/state/cp.h"
#include "oracle/convert/gx/draw_writer.h"
#include "oracle/io/text.h"
#include "oracle/reduce/reducer.h"

#define MAX_VERTICES 4
#define POSITION_FORMAT "GXPosition3f32(%3f);"

static bool sets_position_state(const struct statement *statement)
{
    static const char *const prefixes[] = {"GXSetProjection", "GXSetViewport", "GXSetScissor",
                                           "GXLoadPosMtxImm"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(statement->format, prefixes[i]))
            return true;
    return strstr(statement->format, "%{GX_POS_}") != NULL;
}

/* The positions are in clip space, so the matrices are identities. */
static void set_synthetic_state(struct script *script, const struct operation *operation)
{
    const uint32_t format = gx_draw_opcode_decode(operation->vertices->opcode).format;

    SCRIPT_SET(script, 0,
               "GXSetProjection((Mtx44){{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}, GX_ORTHOGRAPHIC);%_",
               0);
    for (uint32_t i = 0; i < operation->state_count; i++) {
        struct statement *statement = operation->state[i];
        if (!sets_position_state(statement))
            buffer_append(&script->pending, &statement, sizeof(void *));
        else if (text_starts_with(statement->format, "GXLoadPosMtxImm"))
            SCRIPT_SET(script, statement->index,
                       "GXLoadPosMtxImm((Mtx){{1}, {0, 1}, {0, 0, 1}}, %{GXPosNrmMtx});",
                       statement->index);
        else if (text_starts_with(statement->format, "GXSetVtxAttrFmt"))
            SCRIPT_SET(script, statement->index,
                       "GXSetVtxAttrFmt(%{GXVtxFmt}, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);", format);
    }
}

static struct vertex_block *create_block(struct script *script, const struct vertex_block *old,
                                         bool is_mirrored)
{
    static const int32_t positions[][MAX_VERTICES][2] = {{{-1, 1}, {3, 1}, {-1, -3}},
                                                         {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}},
                                                         {{-1, 1}, {1, 1}, {-1, -1}, {1, -1}}};
    const bool is_strip = gx_draw_opcode_decode(old->opcode).primitive == GX_PRIMITIVE_STRIP;
    struct vertex_block *block = script_allocate(script, sizeof *block);
    struct vertex_column *columns = script_allocate(script, old->column_count * sizeof *columns);
    uint32_t *arguments =
        script_allocate(script, MAX_VERTICES * (old->stride + 1) * sizeof *arguments);

    if (block == NULL || columns == NULL || arguments == NULL)
        return NULL;
    *block =
        (struct vertex_block){old->opcode, columns, old->column_count, 0, arguments, 0, old->count};
    for (uint32_t i = 0; i < old->count; i++) {
        const int32_t *position = positions[old->count == 3 ? 0 : 1 + is_strip][i];
        const uint32_t *source = gx_get_block_vertex(old, i);
        for (uint32_t k = 0; k < old->column_count; source += old->columns[k++].argument_count) {
            const f32 synthetic[] = {f32_from_int(is_mirrored ? -position[0] : position[0]),
                                     f32_from_int(position[1]), f32_negate(F32_HALF)};
            const bool is_position = old->columns[k].descriptor == NULL;
            columns[k] = is_position ? (struct vertex_column){POSITION_FORMAT, 3, sizeof(f32)}
                                     : old->columns[k];
            memcpy(arguments, is_position ? synthetic : source,
                   columns[k].argument_count * sizeof *arguments);
            arguments += columns[k].argument_count;
        }
    }
    block->stride = (uint32_t)(arguments - block->arguments) / old->count;
    block->is_synthetic = true;
    return block;
}

void reducer_replace_positions(struct reducer *reducer, struct operation *operation,
                               bool is_mirrored)
{
    struct script *script = reducer->converter.script;
    const struct vertex_block *old = operation->vertices;

    if (old->is_synthetic || old->count < 3 || old->count > MAX_VERTICES ||
        gx_draw_opcode_decode(old->opcode).primitive >= GX_PRIMITIVE_LINES)
        return;
    const struct vertex_block *block = create_block(script, old, is_mirrored);
    set_synthetic_state(script, operation);
    void *state = script_allocate(script, script->pending.size);
    if (block != NULL && state != NULL && !script_has_failed(script)) {
        memcpy(state, script->pending.data, script->pending.size);
        reducer_set_bytes(reducer, &operation->vertices, &block, sizeof(void *));
        reducer_set_bytes(reducer, &operation->state, &state, sizeof state);
        reducer_set(reducer, &operation->state_count,
                    (uint32_t)(script->pending.size / sizeof(void *)));
    }
    script->pending.size = 0;
}
