#include "n64/rdp/commands.h"

const char *rdp_get_command_name(uint32_t opcode)
{
    static const char *const names[RDP_OPCODE_COUNT] = {
        [RDP_NO_OP] = "No Op",
        [RDP_TRIANGLE] = "Triangle",
        [RDP_TRIANGLE + 1] = "Triangle (depth)",
        [RDP_TRIANGLE + 2] = "Triangle (texture)",
        [RDP_TRIANGLE + 3] = "Triangle (texture, depth)",
        [RDP_TRIANGLE + 4] = "Triangle (shade)",
        [RDP_TRIANGLE + 5] = "Triangle (shade, depth)",
        [RDP_TRIANGLE + 6] = "Triangle (shade, texture)",
        [RDP_TRIANGLE + 7] = "Triangle (shade, texture, depth)",
        [RDP_TEXTURE_RECTANGLE] = "Texture Rectangle",
        [RDP_TEXTURE_RECTANGLE_FLIP] = "Texture Rectangle Flip",
        [RDP_SYNC_LOAD] = "Sync Load",
        [RDP_SYNC_PIPE] = "Sync Pipe",
        [RDP_SYNC_TILE] = "Sync Tile",
        [RDP_SYNC_FULL] = "Sync Full",
        [RDP_SET_KEY_GB] = "Set Key GB",
        [RDP_SET_KEY_R] = "Set Key R",
        [RDP_SET_CONVERT] = "Set Convert",
        [RDP_SET_SCISSOR] = "Set Scissor",
        [RDP_SET_PRIM_DEPTH] = "Set Prim Depth",
        [RDP_SET_OTHER_MODES] = "Set Other Modes",
        [RDP_LOAD_TLUT] = "Load TLUT",
        [RDP_SET_TILE_SIZE] = "Set Tile Size",
        [RDP_LOAD_BLOCK] = "Load Block",
        [RDP_LOAD_TILE] = "Load Tile",
        [RDP_SET_TILE] = "Set Tile",
        [RDP_FILL_RECTANGLE] = "Fill Rectangle",
        [RDP_SET_FILL_COLOR] = "Set Fill Color",
        [RDP_SET_FOG_COLOR] = "Set Fog Color",
        [RDP_SET_BLEND_COLOR] = "Set Blend Color",
        [RDP_SET_PRIM_COLOR] = "Set Prim Color",
        [RDP_SET_ENV_COLOR] = "Set Env Color",
        [RDP_SET_COMBINE] = "Set Combine",
        [RDP_SET_TEXTURE_IMAGE] = "Set Texture Image",
        [RDP_SET_Z_IMAGE] = "Set Z Image",
        [RDP_SET_COLOR_IMAGE] = "Set Color Image",
    };
    return opcode < RDP_OPCODE_COUNT ? names[opcode] : NULL;
}
