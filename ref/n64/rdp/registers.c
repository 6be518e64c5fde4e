#include "n64/rdp/registers.h"

uint32_t rdp_get_register_index(uint64_t word64)
{
    const uint32_t opcode = rdp_get_opcode(word64);
    if (opcode == RDP_SET_TILE)
        return rdp_set_tile_decode(word64).tile;
    if (opcode == RDP_SET_TILE_SIZE || rdp_is_load(opcode))
        return RDP_TILES + rdp_tile_size_decode(word64).tile;
    return opcode;
}

uint64_t rdp_get_changed_bits(const struct rdp_registers *registers, uint64_t word64)
{
    const uint32_t index = rdp_get_register_index(word64);
    const uint64_t difference = word64 ^ registers->commands[index];

    if (index == RDP_SET_COLOR_IMAGE)
        return rdp_image_encode(rdp_image_decode(difference));
    if (index == RDP_SET_Z_IMAGE)
        return rdp_z_image_decode(difference).address;
    if (index >= RDP_SET_FILL_COLOR && index <= RDP_SET_ENV_COLOR && index != RDP_SET_PRIM_COLOR)
        return difference & UINT32_MAX;
    if (index < 2 * RDP_TILES) /* the tile number is part of the index */
        return difference & UINT64_C(0x00fffffff8ffffff);
    return difference << 8 >> 8;
}

void rdp_set_register(struct rdp_registers *registers, uint64_t word64)
{
    registers->commands[rdp_get_register_index(word64)] = word64;
    switch (rdp_get_opcode(word64)) {
    case RDP_SET_KEY_GB:
        registers->key_gb = rdp_key_gb_decode(word64);
        break;
    case RDP_SET_KEY_R:
        registers->key_r = rdp_key_r_decode(word64);
        break;
    case RDP_SET_CONVERT:
        registers->convert = rdp_convert_decode(word64);
        registers->convert_set = true;
        break;
    case RDP_SET_SCISSOR:
        registers->scissor = rdp_scissor_decode(word64);
        break;
    case RDP_SET_PRIM_DEPTH:
        registers->prim_depth = rdp_prim_depth_decode(word64);
        break;
    case RDP_SET_OTHER_MODES:
        registers->other = rdp_other_modes_decode(word64);
        break;
    case RDP_LOAD_TLUT:
    case RDP_LOAD_BLOCK:
    case RDP_LOAD_TILE:
    case RDP_SET_TILE_SIZE:
        registers->bounds[rdp_tile_size_decode(word64).tile] = rdp_tile_size_decode(word64);
        break;
    case RDP_SET_TILE:
        registers->layouts[rdp_set_tile_decode(word64).tile] = rdp_set_tile_decode(word64);
        break;
    case RDP_SET_FILL_COLOR:
        registers->fill_color = rdp_fill_color_decode(word64).color;
        break;
    case RDP_SET_FOG_COLOR:
        registers->fog = rdp_color_decode(word64);
        break;
    case RDP_SET_BLEND_COLOR:
        registers->blend = rdp_color_decode(word64);
        break;
    case RDP_SET_PRIM_COLOR:
        registers->prim = rdp_prim_color_decode(word64);
        break;
    case RDP_SET_ENV_COLOR:
        registers->env = rdp_color_decode(word64);
        break;
    case RDP_SET_COMBINE:
        registers->combine = rdp_combine_decode(word64);
        registers->combine_set = true;
        break;
    case RDP_SET_TEXTURE_IMAGE:
        registers->texture_image = rdp_surface_decode(word64);
        break;
    case RDP_SET_Z_IMAGE:
        registers->z_address = rdp_z_image_decode(word64).address;
        registers->z_image_set = true;
        break;
    case RDP_SET_COLOR_IMAGE:
        registers->color_image = rdp_surface_decode(word64);
        break;
    default:
        break;
    }
}
