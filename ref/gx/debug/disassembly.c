/* The disassembly of the command stream, from the field lists that the decoders use. */
#include "gx/debug/disassembly.h"

#include <stdio.h>

#include "base/bytes.h"
#include "gx/vertex/state.h"

/* A run of `count` registers that share their fields. */
struct register_info {
    uint32_t address, count;
    const char *name;
    void (*trace)(const struct env *env, uint32_t word);
};

static void trace_word(const struct env *env, uint32_t word)
{
    trace_hex(env, "value", word);
}

static void trace_float(const struct env *env, uint32_t word)
{
    trace_binary32(env, "value", word);
}

static const struct register_info cp_registers[] = {
    {GX_CP_MATRIX_INDEX_A, 1, "MATRIX_INDEX_A", gx_matrix_index_a_trace},
    {GX_CP_MATRIX_INDEX_B, 1, "MATRIX_INDEX_B", gx_matrix_index_b_trace},
    {GX_CP_VCD_LOW, 1, "VCD_LOW", gx_vcd_low_trace},
    {GX_CP_VCD_HIGH, 1, "VCD_HIGH", gx_vcd_high_trace},
    {GX_CP_VAT_A, GX_VERTEX_FORMATS, "VAT_A", gx_vat_a_trace},
    {GX_CP_VAT_B, GX_VERTEX_FORMATS, "VAT_B", gx_vat_b_trace},
    {GX_CP_VAT_C, GX_VERTEX_FORMATS, "VAT_C", gx_vat_c_trace},
    {GX_CP_ARRAY_BASE, GX_ARRAYS, "ARRAY_BASE", trace_word},
    {GX_CP_ARRAY_STRIDE, GX_ARRAYS, "ARRAY_STRIDE", gx_array_stride_trace},
    {0},
};

static const struct register_info xf_registers[] = {
    {GX_XF_REVISION, 1, "REVISION", trace_word},
    {GX_XF_CLIP_DISABLE, 1, "CLIP_DISABLE", gx_clip_disable_trace},
    {GX_XF_PERFORMANCE, 1, "PERFORMANCE", trace_word},
    {GX_XF_VERTEX_SPEC, 1, "VERTEX_SPEC", gx_vertex_spec_trace},
    {GX_XF_CHANNEL_COUNT, 1, "CHANNEL_COUNT", gx_channel_count_trace},
    {GX_XF_AMBIENT, GX_XF_CHANNELS, "AMBIENT", gx_xf_color_trace},
    {GX_XF_MATERIAL, GX_XF_CHANNELS, "MATERIAL", gx_xf_color_trace},
    {GX_XF_COLOR_CONTROL, GX_XF_CHANNELS, "COLOR_CONTROL", gx_channel_control_trace},
    {GX_XF_ALPHA_CONTROL, GX_XF_CHANNELS, "ALPHA_CONTROL", gx_channel_control_trace},
    {GX_XF_DUAL_TEXTURE, 1, "DUAL_TEXTURE", gx_dual_texture_trace},
    {GX_XF_MATRIX_INDEX_A, 1, "MATRIX_INDEX_A", gx_matrix_index_a_trace},
    {GX_XF_MATRIX_INDEX_B, 1, "MATRIX_INDEX_B", gx_matrix_index_b_trace},
    {GX_XF_VIEWPORT, 6, "VIEWPORT", trace_float},
    {GX_XF_PROJECTION, 6, "PROJECTION", trace_float},
    {GX_XF_PROJECTION_TYPE, 1, "PROJECTION_TYPE", gx_projection_type_trace},
    {GX_XF_TEXGEN_COUNT, 1, "TEXGEN_COUNT", gx_texgen_count_trace},
    {GX_XF_TEXGEN, GX_XF_TEXGENS, "TEXGEN", gx_texgen_trace},
    {GX_XF_POST_TEXGEN, GX_XF_TEXGENS, "POST_TEXGEN", gx_post_texgen_trace},
    {0},
};

/* Floats that are listed as one value, such as a matrix row. */
static const struct float_group {
    uint32_t address, width, count, step;
    const char *name;
} float_groups[] = {
    {GX_XF_MATRICES, 4, GX_XF_MATRIX_ROWS, 4, "matrix row"},
    {GX_XF_NORMAL_MATRICES, 3, GX_XF_NORMAL_ROWS, 3, "normal matrix row"},
    {GX_XF_POST_MATRICES, 4, GX_XF_MATRIX_ROWS, 4, "post matrix row"},
    {GX_XF_LIGHTS + GX_LIGHT_ANGLE, 3, GX_XF_LIGHT_COUNT, GX_LIGHT_WORDS,
     "angle attenuation of light"},
    {GX_XF_LIGHTS + GX_LIGHT_DISTANCE, 3, GX_XF_LIGHT_COUNT, GX_LIGHT_WORDS,
     "distance attenuation of light"},
    {GX_XF_LIGHTS + GX_LIGHT_POSITION, 3, GX_XF_LIGHT_COUNT, GX_LIGHT_WORDS, "position of light"},
    {GX_XF_LIGHTS + GX_LIGHT_DIRECTION, 3, GX_XF_LIGHT_COUNT, GX_LIGHT_WORDS, "direction of light"},
    {GX_XF_VIEWPORT, 3, 1, 3, "viewport scale"},
    {GX_XF_VIEWPORT + 3, 3, 1, 3, "viewport offset"},
    {GX_XF_PROJECTION, 2, 1, 2, "projection x"},
    {GX_XF_PROJECTION + 2, 2, 1, 2, "projection y"},
    {GX_XF_PROJECTION + 4, 2, 1, 2, "projection z"},
};

struct name {
    char text[64];
};

/* NULL for an address without a known register. */
static const struct register_info *find_register(const struct register_info *table,
                                                 uint32_t address)
{
    for (; table->count > 0; table++)
        if (address - table->address < table->count)
            return table;
    return NULL;
}

/* Such as " TEXGEN[2]"; empty if `info` is NULL. */
static struct name format_register_name(const struct register_info *info, uint32_t address)
{
    struct name name = {""};
    if (info != NULL && info->count > 1)
        (void)snprintf(name.text, sizeof name.text, " %s[%u]", info->name, address - info->address);
    else if (info != NULL)
        (void)snprintf(name.text, sizeof name.text, " %s", info->name);
    return name;
}

/* Writes the float group at `address` if `count` words cover it. Returns its word count, or 0. */
static uint32_t trace_float_group(const struct env *env, uint32_t address, const uint8_t *words,
                                  uint32_t count)
{
    for (size_t g = 0; g < COUNT_OF(float_groups); g++) {
        const struct float_group *group = &float_groups[g];
        const uint32_t offset = address - group->address;
        if (offset >= group->count * group->step || offset % group->step != 0 ||
            count < group->width)
            continue;

        struct name name;
        int64_t raw[4];
        if (group->count > 1)
            (void)snprintf(name.text, sizeof name.text, "%s %u", group->name, offset / group->step);
        for (uint32_t n = 0; n < group->width; n++)
            raw[n] = load_be32(words + 4 * n);
        trace_numbers(env, group->count > 1 ? name.text : group->name, GOLDPIPE_BINARY32, 0, raw,
                      group->width);
        return group->width;
    }
    return 0;
}

static void trace_xf_word(const struct env *env, uint32_t address, uint32_t word, bool is_only_word)
{
    const struct register_info *info = find_register(xf_registers, address);
    const uint32_t light_offset = address - GX_XF_LIGHTS;
    const bool is_light = address >= GX_XF_LIGHTS && address < GX_XF_MEMORY_END;
    struct name name;

    if (info != NULL) {
        if (!is_only_word)
            trace_open(env, NULL, "XF 0x%04x%s", address, format_register_name(info, address).text);
        info->trace(env, word);
        if (!is_only_word)
            trace_close(env);
    } else if (is_light && light_offset % GX_LIGHT_WORDS == GX_LIGHT_COLOR) {
        (void)snprintf(name.text, sizeof name.text, "color of light %u",
                       light_offset / GX_LIGHT_WORDS);
        trace_rgba(env, name.text, gx_get_color_component(word, 0), gx_get_color_component(word, 1),
                   gx_get_color_component(word, 2), gx_get_color_component(word, 3));
    } else if (!is_light || light_offset % GX_LIGHT_WORDS > GX_LIGHT_COLOR || word != 0) {
        (void)snprintf(name.text, sizeof name.text, "word 0x%04x", address);
        trace_numbers(env, name.text, address < GX_XF_MEMORY_END ? GOLDPIPE_BINARY32 : GOLDPIPE_HEX,
                      0, TRACE_RAW(word));
    }
}

void gx_disassemble_xf_words(const struct env *env, uint32_t address, const uint8_t *words,
                             uint32_t count)
{
    for (uint32_t n = 0; n < count;) {
        const uint32_t grouped = trace_float_group(env, address + n, words + 4 * n, count - n);
        if (grouped == 0)
            trace_xf_word(env, address + n, load_be32(words + 4 * n), count == 1);
        n += max_u32(grouped, 1);
    }
}

static struct name format_command_name(const uint8_t *command)
{
    const uint32_t opcode = command[0];
    struct name name;

    if (opcode == GX_OP_LOAD_BP) {
        const struct gx_bp_name bp = gx_bp_name(command[1]);
        (void)snprintf(name.text, sizeof name.text, "BP 0x%02x%s%s", command[1],
                       bp.text[0] != '\0' ? " " : "", bp.text);
    } else if (opcode == GX_OP_LOAD_CP) {
        (void)snprintf(
            name.text, sizeof name.text, "CP 0x%02x%.40s", command[1],
            format_register_name(find_register(cp_registers, command[1]), command[1]).text);
    } else if (opcode == GX_OP_LOAD_XF) {
        const uint32_t address = gx_xf_load_decode(load_be32(command + 1)).address;
        (void)snprintf(name.text, sizeof name.text, "XF 0x%04x%.40s", address,
                       format_register_name(find_register(xf_registers, address), address).text);
    } else {
        (void)snprintf(name.text, sizeof name.text, "%s",
                       opcode >= GX_OP_DRAW                  ? "DRAW"
                       : opcode == GX_OP_CALL_LIST           ? "CALL_DISPLAY_LIST"
                       : opcode == GX_OP_METRICS             ? "METRICS"
                       : opcode == GX_OP_INVALIDATE_VERTICES ? "INVALIDATE_VERTEX_CACHE"
                       : gx_opcode_is_indexed_load(opcode)   ? "LOAD_INDEXED"
                                                             : "NOP");
    }
    return name;
}

static void trace_cp(const struct env *env, uint32_t address, uint32_t value)
{
    const struct register_info *info = find_register(cp_registers, address);

    if (address >= GX_CP_ARRAY_BASE && info != NULL)
        trace_named(env, "array", address - info->address, GX_ARRAY_NAMES);
    (info != NULL ? info->trace : trace_word)(env, value);
}

static void trace_draw(const struct env *env, struct gx_frame_counts counts, const uint8_t *command,
                       size_t size)
{
    const uint32_t count = load_be16(command + 1);

    trace_integer(env, "draw", counts.draws);
    gx_draw_opcode_trace(env, command[0]);
    trace_integer(env, "vertices", count);
    if (count == 0)
        return;
    trace_integer(env, "vertex size", (int64_t)(size - 3) / count);
    trace_integer(env, "first vertex", counts.vertices);
    if (gx_draw_opcode_decode(command[0]).primitive < GX_PRIMITIVE_LINES)
        trace_integer(env, "first triangle", counts.triangles);
}

void gx_disassemble_command(const struct env *env, struct gx_frame_counts counts,
                            const uint8_t *command, size_t size, const uint32_t *list_address)
{
    const uint32_t opcode = command[0];

    trace_open(env, list_address == NULL ? &env->logger.location : NULL, "%s",
               format_command_name(command).text);
    if (list_address != NULL)
        trace_hex(env, "at", *list_address);

    if (opcode >= GX_OP_DRAW) {
        trace_draw(env, counts, command, size);
    } else if (opcode == GX_OP_LOAD_BP) {
        const struct gx_bp_command bp = gx_bp_command_decode(load_be32(command + 1));
        gx_bp_trace(env, bp.address, bp.value);
    } else if (opcode == GX_OP_LOAD_CP) {
        trace_cp(env, command[1], load_be32(command + 2));
    } else if (opcode == GX_OP_CALL_LIST) {
        trace_hex(env, "address", load_be32(command + 1));
        trace_integer(env, "length", load_be32(command + 5));
    } else if (gx_opcode_is_indexed_load(opcode)) {
        trace_named(env, "array", gx_get_indexed_load_array(opcode), GX_ARRAY_NAMES);
        gx_indexed_load_trace(env, load_be32(command + 1));
    } else if (opcode == GX_OP_NOP) {
        trace_integer(env, "bytes", (int64_t)size);
    } else if (opcode != GX_OP_LOAD_XF) {
        trace_hex(env, "opcode", opcode);
    }
}
