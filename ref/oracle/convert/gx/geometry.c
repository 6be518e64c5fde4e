/* Vertex descriptors, formats and data. Indexed attributes become direct ones. */
#include <string.h>

#include "oracle/convert/gx/describe.h"
#include "oracle/convert/statement.h"

#define MAX_COLUMNS (GX_MATRIX_SLOTS + GX_INPUTS)

/* By gx_number_type, then by the attribute's count field. */
static const char *const position_formats[][2] = {
    {"GXPosition2u8(%2u);", "GXPosition3u8(%3u);"},
    {"GXPosition2s8(%2d);", "GXPosition3s8(%3d);"},
    {"GXPosition2u16(%2u);", "GXPosition3u16(%3u);"},
    {"GXPosition2s16(%2d);", "GXPosition3s16(%3d);"},
    {"GXPosition2f32(%2f);", "GXPosition3f32(%3f);"},
};
static const char *const texcoord_formats[][2] = {
    {"GXTexCoord1u8(%u);", "GXTexCoord2u8(%2u);"},
    {"GXTexCoord1s8(%d);", "GXTexCoord2s8(%2d);"},
    {"GXTexCoord1u16(%u);", "GXTexCoord2u16(%2u);"},
    {"GXTexCoord1s16(%d);", "GXTexCoord2s16(%2d);"},
    {"GXTexCoord1f32(%f);", "GXTexCoord2f32(%2f);"},
};
/* By gx_number_type / 2. The SDK has no calls for unsigned normals. */
static const char *const normal_formats[] = {"GXNormal3s8(%3d);", "GXNormal3s16(%3d);",
                                             "GXNormal3f32(%3f);"};

static struct vertex_column make_column(const struct gx_input *input, uint32_t id)
{
    if (id >= GX_IN_COLOR0 && id < GX_IN_TEX0) {
        if (input->size == 2)
            return (struct vertex_column){"GXColor1u16(%x);", 1, 2};
        return (struct vertex_column){input->size == 3 ? "GXColor3u8(%3u);" : "GXColor4u8(%4u);",
                                      input->size, 1};
    }
    const char *format = id == GX_IN_POSITION ? position_formats[input->type][input->components - 2]
                         : id >= GX_IN_TEX0   ? texcoord_formats[input->type][input->components - 1]
                                              : normal_formats[input->type / 2];
    return (struct vertex_column){format, input->components,
                                  (uint32_t)input->size / input->components};
}

/* `attribute` is a GXAttr; GX_VA_NBT sets the same state as GX_VA_NRM. */
static const struct statement *describe_descriptor(struct gx_describer *describer,
                                                   uint32_t attribute, bool is_present)
{
    const bool is_normal = attribute == SDK_VA_NRM || attribute == SDK_VA_NBT;
    describer->has_nbt |= attribute == SDK_VA_NBT;
    return SCRIPT_SET(
        describer->script, is_normal ? SDK_VA_NRM : attribute,
        "GXSetVtxDesc(%{GXAttr}, %{GXAttrType});%[\nGXSetVtxDesc(GX_VA_NBT, GX_NONE);%]", attribute,
        is_present, is_normal && !is_present && describer->has_nbt);
}

static void describe_format(struct script *script, uint32_t format, uint32_t attribute,
                            struct gx_attribute_format value)
{
    const char *text =
        attribute == SDK_VA_POS
            ? "GXSetVtxAttrFmt(%{GXVtxFmt}, %{GXAttr}, %{GX_POS_}, %{GXCompType}, %u);"
        : attribute == SDK_VA_NRM || attribute == SDK_VA_NBT
            ? "GXSetVtxAttrFmt(%{GXVtxFmt}, %{GXAttr}, %{GX_NRM_}, %{GXCompType}, %u);"
        : attribute < SDK_VA_TEX0
            ? "GXSetVtxAttrFmt(%{GXVtxFmt}, %{GXAttr}, %{GX_CLR_}, %{GX_RGB}, %u);"
            : "GXSetVtxAttrFmt(%{GXVtxFmt}, %{GXAttr}, %{GX_TEX_S}, %{GXCompType}, %u);";
    const uint32_t slot = attribute == SDK_VA_NBT ? SDK_VA_NRM : attribute;
    SCRIPT_SET(script, format * SDK_VA_MAX_ATTR + slot, text, format, attribute, value.count,
               value.type, value.shift);
}

void gx_describe_initial_formats(struct gx_describer *describer)
{
    for (uint32_t attribute = 0; attribute <= SDK_VA_TEX7; attribute++)
        describe_descriptor(describer, attribute, attribute == SDK_VA_POS);
    for (uint32_t format = 0; format < GX_VERTEX_FORMATS; format++) {
        const struct gx_vat vat = gx_vat_decode(describer->cp->vat[format]);
        for (uint32_t i = 0; i < GX_ATTRIBUTES; i++)
            describe_format(describer->script, format, SDK_VA_POS + i, vat.format[i]);
    }
}

static const struct statement *describe_input(struct gx_describer *describer,
                                              const struct gx_observed_draw *draw, uint32_t id)
{
    const struct gx_input *input = &draw->layout->input[id];
    const bool is_present = bit(draw->layout->present, (int)id);
    const bool is_nbt = bit(draw->layout->present, GX_IN_BINORMAL);
    uint32_t attribute = SDK_VA_CLR0 + (id - GX_IN_COLOR0);
    struct gx_attribute_format format = {input->components == 2, input->type, input->shift};

    if (id == GX_IN_POSITION) {
        attribute = SDK_VA_POS;
        format.count = input->components == 3;
    } else if (id == GX_IN_NORMAL) {
        attribute = is_nbt ? SDK_VA_NBT : SDK_VA_NRM;
        format = (struct gx_attribute_format){is_nbt, input->type};
    } else if (id < GX_IN_TEX0) {
        format = (struct gx_attribute_format){input->type >= GX_VERTEX_RGBA4, input->type};
    }
    const struct statement *descriptor = describe_descriptor(describer, attribute, is_present);
    if (is_present)
        describe_format(describer->script, draw->opcode.format, attribute, format);
    return id == GX_IN_POSITION ? NULL : descriptor;
}

static uint32_t describe_columns(struct gx_describer *describer,
                                 const struct gx_observed_draw *draw, struct vertex_column *columns)
{
    const struct gx_layout *layout = draw->layout;
    const struct statement *descriptor = NULL;
    uint32_t count = 0;

    for (uint32_t slot = 0; slot < GX_MATRIX_SLOTS; slot++) {
        const bool is_present = bit(layout->matrix_indices, (int)slot);
        descriptor = describe_descriptor(describer, SDK_VA_PNMTXIDX + slot, is_present);
        if (is_present)
            columns[count++] = (struct vertex_column){"GXMatrixIndex1u8(%{GXPosNrmMtx|GXTexMtx});",
                                                      1, 1, descriptor};
    }
    for (uint32_t id = 0; id < GX_INPUTS; id++) {
        if (id != GX_IN_BINORMAL && id != GX_IN_TANGENT)
            descriptor = describe_input(describer, draw, id);
        if (bit(layout->present, (int)id)) {
            columns[count] = make_column(&layout->input[id], id);
            columns[count++].descriptor = descriptor;
        }
    }
    return count;
}

static uint32_t *read_column(const struct vertex_column *column, const uint8_t *bytes,
                             uint32_t *arguments)
{
    const char type = strchr(column->format, ')')[-1];
    for (uint32_t n = 0; n < column->argument_count; n++, bytes += column->argument_size)
        *arguments++ = statement_read_argument(bytes, column->argument_size, type);
    return arguments;
}

static void read_vertices(const struct gx_observed_draw *draw, const struct vertex_block *block,
                          struct matrix_usage *usage)
{
    const struct gx_layout *layout = draw->layout;
    uint32_t *arguments = block->arguments;

    for (uint32_t i = 0; i < draw->count; i++) {
        const uint8_t *vertex = draw->vertices + (size_t)i * layout->size;
        const struct vertex_column *column = block->columns;
        for (uint32_t slot = 0; slot < GX_MATRIX_SLOTS; slot++) {
            if (bit(layout->matrix_indices, (int)slot)) {
                *arguments = vertex[column++ - block->columns] % GX_XF_MATRIX_ROWS;
                usage->rows[slot] |= UINT64_C(1) << *arguments++;
            }
        }
        for (uint32_t id = 0; id < GX_INPUTS; id++)
            if (bit(layout->present, (int)id))
                arguments =
                    read_column(column++, gx_locate_input(&layout->input[id], vertex), arguments);
    }
}

struct vertex_block *gx_describe_vertices(struct gx_describer *describer,
                                          const struct gx_observed_draw *draw,
                                          struct matrix_usage *usage)
{
    struct vertex_column columns[MAX_COLUMNS];
    const uint32_t column_count = describe_columns(describer, draw, columns);
    uint32_t stride = 0;

    for (uint32_t i = 0; i < column_count; i++)
        stride += columns[i].argument_count;
    struct vertex_block *block = script_allocate(describer->script, sizeof *block);
    void *columns_copy = script_allocate(describer->script, column_count * sizeof *columns);
    uint32_t *arguments =
        script_allocate(describer->script, (size_t)draw->count * stride * sizeof *arguments);
    if (block == NULL || columns_copy == NULL || arguments == NULL)
        return NULL;

    struct gx_draw_opcode opcode = draw->opcode;
    if (opcode.primitive == GX_PRIMITIVE_QUADS_2)
        opcode.primitive = GX_PRIMITIVE_QUADS;
    *block = (struct vertex_block){
        .opcode = GX_OP_DRAW | gx_draw_opcode_encode(opcode),
        .columns = memcpy(columns_copy, columns, column_count * sizeof *columns),
        .column_count = column_count,
        .stride = stride,
        .arguments = arguments,
        .count = draw->count,
    };
    read_vertices(draw, block, usage);
    return block;
}
