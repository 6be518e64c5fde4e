#include "gx/vertex/layout.h"

#include <string.h>

static const uint8_t number_sizes[] = {1, 1, 2, 2, 4};
static const uint8_t color_sizes[] = {2, 3, 4, 2, 3, 4};

struct layout_sources {
    const struct gx_cp *cp;
    const struct gx_memory *memory;
    struct gx_vcd vcd;
    struct gx_vat vat;
};

/* Points an indexed input at its array. Its value starts `element_offset` bytes into each element.
 */
static void bind_array(struct gx_layout *layout, const struct layout_sources *sources, uint32_t id,
                       uint32_t element_offset)
{
    struct gx_input *input = &layout->input[id];
    input->stride = (uint8_t)gx_array_stride_decode(sources->cp->array_stride[input->array]).stride;
    if (sources->memory == NULL)
        return;
    input->address = sources->cp->array_base[input->array] + element_offset;
    input->base = gx_memory_get_range(sources->memory, input->address, &input->available_size);
    input->supplied_size = sources->memory->unwritten_is_unknown ? 0 : input->available_size;

    const uint32_t addressable_size = gx_get_max_index(input) * input->stride + input->size;
    if (addressable_size > input->supplied_size)
        layout->may_overrun |= 1U << id;
    if (input->base == NULL)
        return;

    const uint8_t *end = input->base + min_u32(addressable_size, input->available_size);
    if (layout->read_begin == NULL || input->base < layout->read_begin)
        layout->read_begin = input->base;
    if (layout->read_end == NULL || end > layout->read_end)
        layout->read_end = end;
}

/* Appends an input to the vertex layout. */
static void append_input(struct gx_layout *layout, const struct layout_sources *sources,
                         uint32_t attribute, uint32_t id, struct gx_input input,
                         uint32_t element_offset)
{
    input.mode = (uint8_t)sources->vcd.mode[attribute];
    input.array = (uint8_t)attribute;
    input.offset = (uint8_t)layout->size;
    layout->input[id] = input;
    layout->present |= 1U << id;
    if (input.mode == GX_INPUT_DIRECT) {
        layout->size += input.size;
        return;
    }
    layout->size += input.mode == GX_INPUT_INDEX16 ? 2 : 1;
    bind_array(layout, sources, id, element_offset);
}

static struct gx_input decode_numeric_input(const struct gx_vat *vat, uint32_t attribute,
                                            uint32_t components)
{
    const struct gx_attribute_format format = vat->format[attribute];
    const uint32_t type = min_u32(format.type, GX_NUMBER_F32);
    const bool shifted = type != GX_NUMBER_F32 && (type >= GX_NUMBER_U16 || vat->byte_dequant);

    return (struct gx_input){
        .type = (uint8_t)type,
        .components = (uint8_t)components,
        .shift = (uint8_t)(shifted ? format.shift : 0),
        .size = (uint8_t)(components * number_sizes[type]),
    };
}

/* NBT vector k is at offset k x size in its array element, with one index or three. */
static void append_normals(struct gx_layout *layout, const struct layout_sources *sources)
{
    const uint32_t vectors = sources->vat.format[GX_ATTRIBUTE_NORMAL].count != 0 ? 3 : 1;
    const bool one_index =
        sources->vcd.mode[GX_ATTRIBUTE_NORMAL] != GX_INPUT_DIRECT && !sources->vat.normal_index3;
    const uint32_t start = layout->size;
    struct gx_input input = decode_numeric_input(&sources->vat, GX_ATTRIBUTE_NORMAL, 3);

    input.shift = gx_get_normal_shift(input.type);
    for (uint32_t k = 0; k < vectors; k++) {
        if (one_index)
            layout->size = start;
        append_input(layout, sources, GX_ATTRIBUTE_NORMAL, GX_IN_NORMAL + k, input, k * input.size);
    }
}

void gx_layout_decode(const struct gx_cp *cp, uint32_t format, const struct gx_memory *memory,
                      struct gx_layout *layout)
{
    const struct layout_sources sources = {cp, memory, gx_vcd_decode(cp->vcd),
                                           gx_vat_decode(cp->vat[format])};
    const enum gx_input_mode *mode = sources.vcd.mode;
    const struct gx_attribute_format *formats = sources.vat.format;

    *layout = (struct gx_layout){
        .size = (uint32_t)__builtin_popcount(sources.vcd.matrix_indices),
        .matrix_indices = sources.vcd.matrix_indices,
        .format = (uint8_t)format,
    };
    if (mode[GX_ATTRIBUTE_POSITION] != GX_INPUT_NONE)
        append_input(layout, &sources, GX_ATTRIBUTE_POSITION, GX_IN_POSITION,
                     decode_numeric_input(&sources.vat, GX_ATTRIBUTE_POSITION,
                                          2 + formats[GX_ATTRIBUTE_POSITION].count),
                     0);

    if (mode[GX_ATTRIBUTE_NORMAL] != GX_INPUT_NONE)
        append_normals(layout, &sources);

    for (uint32_t a = GX_ATTRIBUTE_COLOR0, id = GX_IN_COLOR0; a <= GX_ATTRIBUTE_COLOR1; a++) {
        const uint32_t type = min_u32(formats[a].type, GX_VERTEX_RGBA8);
        if (mode[a] == GX_INPUT_NONE)
            continue;
        if (type != formats[a].type) {
            layout->undefined_color = (uint8_t)(a - GX_ATTRIBUTE_COLOR0);
            layout->undefined_color_type = (uint8_t)formats[a].type;
        }
        append_input(layout, &sources, a, id++,
                     (struct gx_input){.type = (uint8_t)type, .size = color_sizes[type]}, 0);
    }

    for (uint32_t a = GX_ATTRIBUTE_TEX0, id = GX_IN_TEX0; a < GX_ATTRIBUTES; a++, id++)
        if (mode[a] != GX_INPUT_NONE)
            append_input(layout, &sources, a, id,
                         decode_numeric_input(&sources.vat, a, 1 + formats[a].count), 0);
}

void gx_latch_update(struct gx_latch *latch, const struct gx_layout *layout, const uint8_t *vertex)
{
    for (int k = 0; k < 3 && bit(layout->present, GX_IN_NORMAL + k); k++) {
        const struct gx_input *input = &layout->input[GX_IN_NORMAL + k];
        latch->vector[k].type = input->type;
        memcpy(latch->vector[k].bytes, gx_locate_input(input, vertex), input->size);
    }
}

void gx_color_history_append(struct gx_color_history *history, const struct gx_input *input,
                             const uint8_t *vertices, uint32_t vertex_size, uint32_t count)
{
    const struct gx_input color = *input;
    const uint32_t start = (uint32_t)history->count;

    for (uint32_t v = count - min_u32(count, GX_COLOR_HISTORY_LENGTH); v < count; v++) {
        const uint32_t index = (start + v) % GX_COLOR_HISTORY_LENGTH;
        history->colors[index] =
            gx_read_color_bits(gx_locate_input(&color, vertices + v * vertex_size), color.size);
        history->types[index] = color.type;
    }
    history->count += count;
}

struct gx_absent_color gx_color_history_read(const struct gx_color_history *history)
{
    if (history->count < GX_COLOR_HISTORY_LENGTH)
        return (struct gx_absent_color){UINT32_MAX, false};

    const uint32_t oldest = history->count % GX_COLOR_HISTORY_LENGTH;
    uint32_t remaining_bits = history->colors[oldest];
    uint32_t color = 0;
    for (int c = 0; c < 4; c++) {
        const int width = gx_get_color_width(history->types[oldest], c);
        color = color << 8 | (width == 0 ? 255 : widen_to_8(remaining_bits >> (32 - width), width));
        remaining_bits <<= width;
    }
    return (struct gx_absent_color){color, true};
}
