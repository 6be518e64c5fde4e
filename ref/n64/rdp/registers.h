/* The registers that commands set. The reset state is all zeros. */
#ifndef N64_RDP_REGISTERS_H
#define N64_RDP_REGISTERS_H

#include "n64/rdp/commands.h"
#include "n64/rdram/rdram.h"

#define RDP_TILES 8
#define RDP_IMAGE_MAX_WIDTH 1024

/* A color, depth or texture image. */
struct rdp_surface {
    enum rdp_format format;
    enum rdp_size size;
    uint32_t width, address;
};

struct rdp_registers {
    struct rdp_other_modes other;
    struct rdp_combine combine;
    struct rdp_convert convert;
    bool combine_set, convert_set;
    struct rdp_key_r key_r;
    struct rdp_key_gb key_gb;
    struct rdp_prim_color prim;
    struct rdp_color env, fog, blend;
    struct rdp_prim_depth prim_depth;
    uint32_t fill_color;
    struct rdp_scissor scissor;
    struct rdp_surface color_image, texture_image;
    uint32_t z_address;
    bool z_image_set;
    struct rdp_set_tile layouts[RDP_TILES];
    struct rdp_tile_size bounds[RDP_TILES];

    uint64_t commands[RDP_OPCODE_COUNT]; /* the last one for each register index, or 0 */
};

/* For a Set command, or for a load, which sets the size of its tile. */
void rdp_set_register(struct rdp_registers *registers, uint64_t word64);

/* The index of the register that such a command sets: 0 to 7 for the tiles' layouts, 8 to 15 for
 * their sizes, and otherwise the opcode. */
uint32_t rdp_get_register_index(uint64_t word64);

/* The bits of the command's fields that differ from the register. */
uint64_t rdp_get_changed_bits(const struct rdp_registers *registers, uint64_t word64);

static inline struct rdp_surface rdp_surface_decode(uint64_t word64)
{
    const struct rdp_image image = rdp_image_decode(word64);
    return (struct rdp_surface){image.format, image.size, image.width_minus_1 + 1, image.address};
}

/* The depth image has the color image's width. */
static inline struct rdp_surface rdp_make_depth_surface(uint32_t address, uint32_t width)
{
    return (struct rdp_surface){RDP_RGBA, RDP_16_BIT, width, address};
}

/* Bytes per pixel. A pixel of a 4-bit target occupies a whole byte. */
static inline uint32_t rdp_get_pixel_size(const struct rdp_surface *surface)
{
    return surface->size == RDP_32_BIT ? 4 : surface->size == RDP_16_BIT ? 2 : 1;
}

/* Pixel (x, y) is element width * y + x. x may exceed the width. */
static inline uint32_t rdp_get_pixel_address(const struct rdp_surface *surface, int32_t x,
                                             int32_t y)
{
    const uint32_t size = rdp_get_pixel_size(surface);
    return (surface->address & -size) + size * (surface->width * (uint32_t)y + (uint32_t)x);
}

static inline struct rdram_range rdp_get_pixel_range(const struct rdp_surface *surface, int32_t x,
                                                     int32_t y, int32_t count)
{
    return (struct rdram_range){rdp_get_pixel_address(surface, x, y),
                                rdp_get_pixel_size(surface) * (uint32_t)count};
}

/* From the start of row `top` to column `right` of row `bottom`. */
static inline struct rdram_range rdp_get_row_range(const struct rdp_surface *surface, int32_t top,
                                                   int32_t bottom, int32_t right)
{
    return rdp_get_pixel_range(surface, 0, top,
                               (int32_t)surface->width * (bottom - top) + right + 1);
}

#endif
