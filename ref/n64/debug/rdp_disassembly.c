/* The disassembly of RDP commands, with warnings about state that is probably unintended. */
#include "n64/rdp/observer.h"

typedef void field_tracer(const struct env *env, uint64_t word);

static field_tracer *const tracers[RDP_OPCODE_COUNT] = {
    [RDP_TEXTURE_RECTANGLE] = rdp_rectangle_trace,
    [RDP_TEXTURE_RECTANGLE_FLIP] = rdp_rectangle_trace,
    [RDP_SET_KEY_GB] = rdp_key_gb_trace,
    [RDP_SET_KEY_R] = rdp_key_r_trace,
    [RDP_SET_CONVERT] = rdp_convert_trace,
    [RDP_SET_SCISSOR] = rdp_scissor_trace,
    [RDP_SET_PRIM_DEPTH] = rdp_prim_depth_trace,
    [RDP_SET_OTHER_MODES] = rdp_other_modes_trace,
    [RDP_LOAD_TLUT] = rdp_tile_size_trace,
    [RDP_SET_TILE_SIZE] = rdp_tile_size_trace,
    [RDP_LOAD_BLOCK] = rdp_tile_size_trace,
    [RDP_LOAD_TILE] = rdp_tile_size_trace,
    [RDP_SET_TILE] = rdp_set_tile_trace,
    [RDP_FILL_RECTANGLE] = rdp_rectangle_trace,
    [RDP_SET_FILL_COLOR] = rdp_fill_color_trace,
    [RDP_SET_FOG_COLOR] = rdp_color_trace,
    [RDP_SET_BLEND_COLOR] = rdp_color_trace,
    [RDP_SET_PRIM_COLOR] = rdp_prim_color_trace,
    [RDP_SET_ENV_COLOR] = rdp_color_trace,
    [RDP_SET_COMBINE] = rdp_combine_trace,
    [RDP_SET_TEXTURE_IMAGE] = rdp_image_trace,
    [RDP_SET_Z_IMAGE] = rdp_z_image_trace,
    [RDP_SET_COLOR_IMAGE] = rdp_image_trace,
};

/* An edge is x and its slope. An attribute is its value, dx, de and dy. */
static void trace_triangle(const struct env *env, const uint64_t *command)
{
    static const struct rdp_registers reset;
    static const struct {
        const char *name;
        uint32_t block, fraction_bits;
    } attributes[RDP_ATTRIBUTES] = {
        {"r", RDP_TRIANGLE_SHADE, 16},   {"g", RDP_TRIANGLE_SHADE, 16},
        {"b", RDP_TRIANGLE_SHADE, 16},   {"a", RDP_TRIANGLE_SHADE, 16},
        {"s", RDP_TRIANGLE_TEXTURE, 21}, {"t", RDP_TRIANGLE_TEXTURE, 21},
        {"w", RDP_TRIANGLE_TEXTURE, 31}, {"z", RDP_TRIANGLE_DEPTH, 16},
    };
    struct rdp_primitive triangle;

    rdp_decode_primitive(command, &reset, &triangle);
    rdp_triangle_trace(env, command[0]);
    trace_fixed(env, "low edge", 16, triangle.low.x, triangle.low.slope);
    trace_fixed(env, "high edge", 16, triangle.high.x, triangle.high.slope);
    trace_fixed(env, "middle edge", 16, triangle.middle.x, triangle.middle.slope);
    for (int i = 0; i < RDP_ATTRIBUTES; i++) {
        const struct rdp_attribute *a = &triangle.attributes[i];
        if (triangle.opcode & attributes[i].block)
            trace_fixed(env, attributes[i].name, attributes[i].fraction_bits, a->value, a->dx,
                        a->de, a->dy);
    }
}

void rdp_observe_command(const struct env *env, const uint64_t *command, uint32_t draw_number)
{
    const uint32_t opcode = rdp_get_opcode(command[0]);
    const char *name = rdp_get_command_name(opcode);

    trace_open(env, &env->logger.location, "%s", name != NULL ? name : "Unknown");
    if (rdp_is_primitive(opcode))
        trace_integer(env, "draw", draw_number);
    if (rdp_is_triangle(opcode))
        trace_triangle(env, command);
    else if (tracers[opcode] != NULL)
        tracers[opcode](env, command[0]);
    else if (name == NULL)
        trace_hex(env, "words", (int64_t)(command[0] >> 32), (int64_t)(command[0] & UINT32_MAX));
    if (opcode == RDP_TEXTURE_RECTANGLE || opcode == RDP_TEXTURE_RECTANGLE_FLIP)
        rdp_rectangle_texture_trace(env, command[1]);
}

static void check_palette(struct env *env, const struct rdp_set_tile *layout, int tile,
                          const struct tmem_log *log)
{
    const bool is_4_bit = layout->size == RDP_4_BIT;
    const struct tmem_origin *entries =
        &log->origins[TMEM_PALETTE_BASE + (is_4_bit ? 16 * layout->palette : 0)];
    bool loaded = false;
    bool overwritten = false;

    for (int i = 0; i < (is_4_bit ? 16 : 256); i++) {
        loaded |= entries[i].opcode == RDP_LOAD_TLUT;
        overwritten |=
            entries[i].opcode != RDP_LOAD_TLUT && entries[i].replaced_opcode == RDP_LOAD_TLUT;
    }
    if (overwritten)
        env_warn(env, "a texture load has overwritten the palette of tile %d", tile);
    else if (!loaded && is_4_bit)
        env_warn(env, "tile %d uses palette %u, which was never loaded", tile,
                 (unsigned)layout->palette);
    else if (!loaded)
        env_warn(env, "tile %d uses a palette that was never loaded", tile);
}

static void check_tile(struct env *env, const struct rdp_mode *mode, int tile,
                       const struct tmem_log *log)
{
    const struct rdp_set_tile *layout = &mode->tiles[tile].layout;

    if (log->origins[layout->base].load == 0)
        env_warn(env, "tile %d starts at TMEM address 0x%x, where nothing was ever loaded", tile,
                 8 * (unsigned)layout->base);
    if (mode->other.tlut && layout->base >= TMEM_PALETTE_BASE)
        env_warn(env,
                 "tile %d lies in the high half of TMEM, but with the TLUT on only the low half "
                 "holds texels",
                 tile);
    if (mode->other.tlut && layout->format != RDP_CI)
        env_warn(env, "tile %d is not CI, but the TLUT is on, so its texels are palette indices",
                 tile);
    if (mode->other.tlut)
        check_palette(env, layout, tile, log);
    else if (layout->format == RDP_CI)
        env_warn(env, "tile %d is CI, but the TLUT is off, so its indices are drawn as gray", tile);
}

void rdp_observe_mode(struct env *env, const struct rdp_registers *registers,
                      const struct rdp_mode *mode, const struct tmem_log *log)
{
    if (mode->color.width == 0)
        env_warn(env, "there was no Set Color Image");
    if (mode->scissor.x1 <= mode->scissor.x0 || mode->scissor.y1 <= mode->scissor.y0)
        env_warn(env, "the scissor is empty, so nothing is drawn");
    if (mode->needs_depth && !registers->z_image_set)
        env_warn(env, "depth is tested or written, but there was no Set Z Image");
    if (mode->other.cycle_type <= RDP_2_CYCLE && !registers->combine_set)
        env_warn(env, "there was no Set Combine");
    if (mode->carries_combined)
        env_warn(env,
                 "COMBINED is read in a pixel's first cycle, so it is the previous pixel's value");
    if (mode->needs_next_texel)
        env_warn(env, "TEXEL1 is read in a pixel's last cycle, so it is the next pixel's TEXEL0");
    if (mode->mixes_previous)
        env_warn(env,
                 "memory is read in the first blender cycle, so it is the previous pixel's value");
    if (mode->uses_stale_memory)
        env_warn(env, "the blender uses the memory color, but image read (IM_RD) is off");

    const uint32_t tiles = rdp_get_sampled_tiles(mode);
    for (int tile = 0; tile < RDP_TILES; tile++)
        if (bit(tiles, tile))
            check_tile(env, mode, tile, log);
}

void rdp_observe_load(struct env *env, const struct tmem_load *load)
{
    if (load->opcode == RDP_LOAD_TLUT && load->layout.base < TMEM_PALETTE_BASE)
        env_warn(env, "this palette goes to the low half of TMEM, where no lookup reads it");
    else if (load->opcode == RDP_LOAD_TLUT &&
             load->layout.base + load->transfers > TMEM_WORD64_COUNT)
        env_warn(env, "this palette runs past the end of TMEM and wraps to its start");
    if (load->rows * load->transfers > TMEM_WORD64_COUNT)
        env_warn(env, "this load is larger than TMEM, so it overwrites itself");
    if (load->image.address % 8 != 0)
        env_warn(env, "the texture image at 0x%x is not aligned to 8 bytes",
                 (unsigned)load->image.address);
}
