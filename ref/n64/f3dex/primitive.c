/* The encoding of RDP triangle commands.
 * Evidence: microcode. */
#include "n64/f3dex/primitive.h"

#include <inttypes.h>

#define TRIANGLE_OPCODE (0xC0U | RDP_TRIANGLE)

/* The first word of an RDP triangle as the microcodes write it, with bits that the RDP ignores. */
#define TRIANGLE_HEADER_FIELDS(X)                                                                  \
    X(uint32_t, opcode, 63, 56, NULL)                                                              \
    X(bool, left_major, 55, 55, NULL)                                                              \
    X(uint32_t, level, 53, 51, NULL)                                                               \
    X(uint32_t, tile, 50, 48, NULL)                                                                \
    X(int32_t, yl, 47, 32, NULL)                                                                   \
    X(int32_t, ym, 31, 16, NULL)                                                                   \
    X(int32_t, yh, 15, 0, NULL)
DEFINE_REGISTER64(triangle_header, TRIANGLE_HEADER_FIELDS)

/* The low byte of the geometry mode is ORed into the opcode. */
static uint32_t get_triangle_opcode(const struct f3dex *f3dex)
{
    return TRIANGLE_OPCODE | (f3dex->state.geometry_mode & 0xFF) |
           (f3dex->microcode.has_texture_enable_bit ? 0 : f3dex->state.texture.on) |
           (f3dex->microcode.always_shades ? RDP_TRIANGLE_SHADE : 0U);
}

uint32_t f3dex_get_blocks(const struct f3dex *f3dex)
{
    return get_triangle_opcode(f3dex) ^ TRIANGLE_OPCODE;
}

enum goldpipe_status f3dex_check_geometry_mode(const struct f3dex *f3dex)
{
    const uint32_t reserved_bits =
        f3dex->state.geometry_mode & f3dex->microcode.reserved_geometry_bits;

    if (reserved_bits != 0)
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED,
                          "geometry mode bits 0x%" PRIx32 " must stay clear under %s; are they "
                          "F3DEX_GBI's values?",
                          reserved_bits, f3dex->microcode.name);
    if (f3dex_get_blocks(f3dex) > 7)
        return f3dex_fail(
            f3dex, GOLDPIPE_BAD_INPUT,
            "invalid bits in the geometry mode or in G_TEXTURE turn the RDP's triangle "
            "opcode into 0x%02" PRIx32,
            get_triangle_opcode(f3dex));
    return GOLDPIPE_OK;
}

/* Without flat_shades_alpha, a flat primitive has per-vertex alpha, which preserves fog. */
void f3dex_get_color_lanes(const struct f3dex *f3dex, const struct f3dex_vertex *vertex,
                           const struct f3dex_vertex *provoking, int32_t fraction, int32_t lanes[4])
{
    const struct f3dex_vertex *source = f3dex_has_mode(f3dex, SHADING_SMOOTH) ? vertex : provoking;
    for (int lane = LANE_R; lane <= LANE_B; lane++)
        lanes[lane] = join_halves(source->color[lane], fraction);
    lanes[LANE_A] = join_halves(
        (f3dex->microcode.flat_shades_alpha ? source : vertex)->color[LANE_A], fraction);
}

struct f3dex_gradient f3dex_scale_depth_gradient(struct f3dex_gradient z,
                                                 int32_t (*saturate)(int64_t))
{
    const int64_t scale = 32;
    return (struct f3dex_gradient){saturate(scale * z.start), saturate(scale * z.dx),
                                   saturate(scale * z.de), saturate(scale * z.dy)};
}

enum goldpipe_status f3dex_send_word(const struct f3dex *f3dex, uint64_t word)
{
    return f3dex->bus.send(f3dex->bus.user, &word, 1);
}

static uint64_t pack_pair(int32_t high, int32_t low)
{
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

/* The four integer halves go into word[0], and the four fractions into word[2]. */
static void encode_row(uint64_t *word, int32_t a, int32_t b, int32_t c, int32_t d)
{
    const uint64_t low_halves = UINT64_C(0x0000FFFF0000FFFF);
    word[0] = (pack_pair(a, c) & ~low_halves) | (pack_pair(b, d) >> 16 & low_halves);
    word[2] = (pack_pair(a, c) << 16 & ~low_halves) | (pack_pair(b, d) & low_halves);
}

static uint64_t *encode_block(uint64_t *word, const struct f3dex_gradient *g)
{
    encode_row(word + 0, g[0].start, g[1].start, g[2].start, g[3].start);
    encode_row(word + 1, g[0].dx, g[1].dx, g[2].dx, g[3].dx);
    encode_row(word + 4, g[0].de, g[1].de, g[2].de, g[3].de);
    encode_row(word + 5, g[0].dy, g[1].dy, g[2].dy, g[3].dy);
    return word + RDP_BLOCK_WORD64S;
}

enum goldpipe_status f3dex_send_primitive(const struct f3dex *f3dex,
                                          const struct f3dex_primitive *primitive)
{
    const uint32_t opcode = get_triangle_opcode(f3dex);
    uint64_t words[RDP_COMMAND_MAX_WORD64S];
    uint64_t *word = words;

    *word++ = triangle_header_encode(
        (struct triangle_header){opcode, primitive->left_major, primitive->level, primitive->tile,
                                 primitive->yl, primitive->ym, primitive->yh});
    *word++ = rdp_edge_encode(primitive->low);
    *word++ = rdp_edge_encode(primitive->high);
    *word++ = rdp_edge_encode(primitive->middle);
    if (opcode & RDP_TRIANGLE_SHADE)
        word = encode_block(word, &primitive->lanes[LANE_R]);
    if (opcode & RDP_TRIANGLE_TEXTURE)
        word = encode_block(word, &primitive->lanes[LANE_S]);
    if (opcode & RDP_TRIANGLE_DEPTH) {
        *word++ = pack_pair(primitive->depth.start, primitive->depth.dx);
        *word++ = pack_pair(primitive->depth.de, primitive->depth.dy);
    }
    return f3dex->bus.send(f3dex->bus.user, words, (size_t)(word - words));
}
