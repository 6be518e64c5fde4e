/* The BP registers, which set up everything from the rasterizer on. A command is a 32-bit word: the
 * address in its top byte, then 24 bits of value. Evidence: documented (the SDK writes them). */
#ifndef GX_STATE_BP_H
#define GX_STATE_BP_H

#include "gx/state/bp_pixel.h"
#include "gx/state/bp_raster.h"
#include "gx/state/bp_tev.h"
#include "gx/state/bp_texture.h"

enum gx_bp_address {
    GX_BP_GEN_MODE = 0x00,
    GX_BP_SAMPLE_POSITIONS = 0x01, /* + pixel of the quad, 0..3 */
    GX_BP_IND_MATRIX = 0x06,       /* + 3 x matrix + column */
    GX_BP_IND_MASK = 0x0f,
    GX_BP_IND_COMMAND = 0x10, /* + TEV stage */
    GX_BP_SCISSOR_TOP_LEFT = 0x20,
    GX_BP_SCISSOR_BOTTOM_RIGHT = 0x21,
    GX_BP_LINE_POINT = 0x22,
    GX_BP_SETUP_COUNTER = 0x23,
    GX_BP_RASTER_COUNTER = 0x24,
    GX_BP_IND_SHIFT = 0x25, /* + indirect stage / 2 */
    GX_BP_IND_ORDER = 0x27,
    GX_BP_TEV_ORDER = 0x28, /* + TEV stage / 2 */
    GX_BP_COORD_S = 0x30,   /* + 2 x coordinate */
    GX_BP_COORD_T = 0x31,   /* + 2 x coordinate */
    GX_BP_ZMODE = 0x40,
    GX_BP_BLEND = 0x41,
    GX_BP_CONSTANT_ALPHA = 0x42,
    GX_BP_PE_CONTROL = 0x43,
    GX_BP_FIELD_MASK = 0x44,
    GX_BP_DRAW_DONE = 0x45,
    GX_BP_BUS_CLOCK_0 = 0x46,
    GX_BP_TOKEN = 0x47,
    GX_BP_TOKEN_INTERRUPT = 0x48,
    GX_BP_COPY_SOURCE = 0x49,
    GX_BP_COPY_SIZE = 0x4a,
    GX_BP_COPY_ADDRESS = 0x4b,
    GX_BP_COPY_STRIDE = 0x4d,
    GX_BP_COPY_Y_SCALE = 0x4e,
    GX_BP_CLEAR_AR = 0x4f,
    GX_BP_CLEAR_GB = 0x50,
    GX_BP_CLEAR_Z = 0x51,
    GX_BP_COPY = 0x52,
    GX_BP_COPY_FILTER_0 = 0x53,
    GX_BP_COPY_FILTER_1 = 0x54,
    GX_BP_BOUNDING_X = 0x55,
    GX_BP_BOUNDING_Y = 0x56,
    GX_BP_CLEAR_COUNTERS = 0x57,
    GX_BP_REVISION = 0x58,
    GX_BP_SCISSOR_OFFSET = 0x59,
    GX_BP_PRELOAD_SOURCE = 0x60,
    GX_BP_PRELOAD_EVEN = 0x61,
    GX_BP_PRELOAD_ODD = 0x62,
    GX_BP_PRELOAD = 0x63,
    GX_BP_TLUT_SOURCE = 0x64,
    GX_BP_TLUT_LOAD = 0x65,
    GX_BP_INVALIDATE = 0x66,
    GX_BP_TEXTURE_COUNTER = 0x67,
    GX_BP_FIELD_MODE = 0x68,
    GX_BP_BUS_CLOCK_1 = 0x69,
    GX_BP_TEX_MODE = 0x80, /* this and the next six: + gx_bp_get_map_offset(map) */
    GX_BP_TEX_LOD = 0x84,
    GX_BP_TEX_IMAGE = 0x88,
    GX_BP_TEX_EVEN = 0x8c,
    GX_BP_TEX_ODD = 0x90,
    GX_BP_TEX_ADDRESS = 0x94,
    GX_BP_TEX_TLUT = 0x98,
    GX_BP_TEV_COLOR = 0xc0,       /* + 2 x TEV stage */
    GX_BP_TEV_ALPHA = 0xc1,       /* + 2 x TEV stage */
    GX_BP_TEV_REGISTER_RA = 0xe0, /* + 2 x register */
    GX_BP_TEV_REGISTER_BG = 0xe1, /* + 2 x register */
    GX_BP_FOG_RANGE = 0xe8,
    GX_BP_FOG_RANGE_TABLE = 0xe9, /* + 0..4 */
    GX_BP_FOG_A = 0xee,
    GX_BP_FOG_B = 0xef,
    GX_BP_FOG_SHIFT = 0xf0,
    GX_BP_FOG_MODE = 0xf1,
    GX_BP_FOG_COLOR = 0xf2,
    GX_BP_ALPHA_TEST = 0xf3,
    GX_BP_ZTEX_BIAS = 0xf4,
    GX_BP_ZTEX_MODE = 0xf5,
    GX_BP_TEV_SELECT = 0xf6, /* + TEV stage / 2 */
    GX_BP_MASK = 0xfe,
};

#define GX_BP_REGISTERS 256
#define GX_BP_VALUE_MASK 0xffffffU

#define GX_BP_COMMAND_FIELDS(X)                                                                    \
    X(uint32_t, value, 23, 0, NULL)                                                                \
    X(uint32_t, address, 31, 24, NULL)
DEFINE_REGISTER(gx_bp_command, GX_BP_COMMAND_FIELDS)

/* Registers that hold one address: the source of a load, an image, a copy's destination. */
#define GX_BP_POINTER_FIELDS(X) X(uint32_t, address_32, 23, 0, NULL) /* physical address / 32 */
DEFINE_REGISTER(gx_bp_pointer, GX_BP_POINTER_FIELDS)

static inline uint32_t gx_bp_get_map_offset(uint32_t map)
{
    return (map & 3) + 8 * (map & 4);
}

/* Such as "TEV_COLOR[3]". Empty for an address without a known register. */
struct gx_bp_name {
    char text[32];
};
struct gx_bp_name gx_bp_name(uint32_t address);

/* Writes the fields of a value to the group that the trace has open. */
void gx_bp_trace(const struct env *env, uint32_t address, uint32_t value);

/* `return gx_bp_fail(env, status, address, "...")`: an error that starts by naming the register. */
PRINTF_LIKE(3) void gx_bp_error(struct env *env, uint32_t address, const char *format, ...);
#define gx_bp_fail(env, status, ...) (gx_bp_error(env, __VA_ARGS__), (status))

#endif
