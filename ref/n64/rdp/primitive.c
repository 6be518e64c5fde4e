/* Decodes triangle and rectangle commands. Evidence: documented. */
#include "n64/rdp/primitive.h"

/* Each word64 of a block holds 16 bits of four attributes, the first in bits 63:48. The fraction
 * of a coefficient is two words after its integer part. */
static int32_t read_coefficient(const uint64_t *integer_word64, int index)
{
    const int low = 48 - 16 * index;
    return (int32_t)(bits64(integer_word64[0], low + 15, low) << 16 |
                     bits64(integer_word64[2], low + 15, low));
}

ALWAYS_INLINE void decode_block(const uint64_t *words, int count, struct rdp_attribute *attributes)
{
#pragma GCC unroll 4
    for (int index = 0; index < count; index++)
        attributes[index] = (struct rdp_attribute){
            read_coefficient(words, index), read_coefficient(words + 1, index),
            read_coefficient(words + 4, index), read_coefficient(words + 5, index)};
}

void rdp_decode_absent_shade(uint64_t first_word64, struct rdp_primitive *primitive)
{
    uint64_t words[RDP_BLOCK_WORD64S];
    for (int i = 0; i < RDP_BLOCK_WORD64S; i++)
        words[i] = first_word64;
    decode_block(words, RDP_CHANNELS, &primitive->attributes[RDP_R]);
}

/* The opcode enables and disables no stage. The attributes of an absent block are left zero. */
static void decode_triangle(const uint64_t *command, struct rdp_primitive *primitive)
{
    primitive->head = rdp_triangle_decode(command[0]);
    primitive->low = rdp_edge_decode(command[1]);
    primitive->high = rdp_edge_decode(command[2]);
    primitive->middle = rdp_edge_decode(command[3]);
    command += RDP_EDGE_WORD64S;
    if (primitive->opcode & RDP_TRIANGLE_SHADE) {
        decode_block(command, 4, &primitive->attributes[RDP_R]);
        command += RDP_BLOCK_WORD64S;
    }
    if (primitive->opcode & RDP_TRIANGLE_TEXTURE) {
        decode_block(command, 3, &primitive->attributes[RDP_S]);
        command += RDP_BLOCK_WORD64S;
    }
    if (primitive->opcode & RDP_TRIANGLE_DEPTH)
        primitive->attributes[RDP_Z] =
            (struct rdp_attribute){(int32_t)(command[0] >> 32), (int32_t)command[0],
                                   (int32_t)(command[1] >> 32), (int32_t)command[1]};
}

static struct rdp_attribute make_rectangle_attribute(int32_t start, int32_t step, bool is_vertical)
{
    const int32_t down = is_vertical ? step * 2048 : 0;
    return (struct rdp_attribute){start * 65536, step * 2048 - down, down, down};
}

/* A rectangle is a left-major triangle with vertical edges. In copy and fill mode it includes
 * the row of its bottom edge. */
static void decode_rectangle(const uint64_t *command, enum rdp_cycle_type cycle_type,
                             struct rdp_primitive *primitive)
{
    const struct rdp_rectangle box = rdp_rectangle_decode(command[0]);
    const int32_t bottom = (int32_t)(cycle_type >= RDP_COPY ? box.bottom | 3 : box.bottom);

    primitive->head = (struct rdp_triangle){
        .left_major = true, .yl = bottom, .ym = bottom, .yh = (int32_t)box.top};
    primitive->high = (struct rdp_edge){.x = (int32_t)(box.left << 14)};
    primitive->low = primitive->middle = (struct rdp_edge){.x = (int32_t)(box.right << 14)};
    if (primitive->opcode != RDP_FILL_RECTANGLE) {
        const struct rdp_rectangle_texture texture = rdp_rectangle_texture_decode(command[1]);
        const bool flip = primitive->opcode == RDP_TEXTURE_RECTANGLE_FLIP;
        primitive->head.tile = box.tile;
        primitive->attributes[RDP_S] = make_rectangle_attribute(texture.s, texture.ds, flip);
        primitive->attributes[RDP_T] = make_rectangle_attribute(texture.t, texture.dt, !flip);
    }
}

void rdp_decode_primitive(const uint64_t *command, const struct rdp_registers *registers,
                          struct rdp_primitive *primitive)
{
    primitive->opcode = rdp_get_opcode(command[0]);
    memset(primitive->attributes, 0, sizeof primitive->attributes);
    if (rdp_is_triangle(primitive->opcode))
        decode_triangle(command, primitive);
    else
        decode_rectangle(command, registers->other.cycle_type, primitive);
    primitive->top = max_i32(primitive->head.yh, (int32_t)registers->scissor.y0) >> 2;
    primitive->bottom = (min_i32(primitive->head.yl, (int32_t)registers->scissor.y1) - 1) >> 2;
}

/* The distance in columns, at sub-row `y`, from the major edge to a minor edge that starts at
 * sub-row `start`. */
static int64_t get_span_width(const struct rdp_primitive *primitive, struct rdp_edge minor,
                              int32_t start, int32_t y)
{
    const int64_t width = 4 * ((int64_t)minor.x - primitive->high.x) +
                          (int64_t)minor.slope * (y - start) -
                          (int64_t)primitive->high.slope * (y - (primitive->head.yh & ~3));
    return abs_i64(width) >> 18;
}

/* The edges are straight, so the widest span is at an end of one of them. */
uint64_t rdp_estimate_pixel_count(const struct rdp_primitive *primitive)
{
    const struct rdp_triangle *head = &primitive->head;
    const int32_t first = head->yh & ~3;
    const int32_t low_edge_start = head->ym >= first ? min_i32(head->ym, head->yl) : head->yl;
    int64_t max_width =
        max_i64(get_span_width(primitive, primitive->middle, first, first),
                get_span_width(primitive, primitive->middle, first, low_edge_start));
    if (low_edge_start < head->yl)
        max_width = max_i64(
            max_width,
            max_i64(get_span_width(primitive, primitive->low, low_edge_start, low_edge_start),
                    get_span_width(primitive, primitive->low, low_edge_start, head->yl)));
    return (uint64_t)(min_i64(max_width, rdp_get_last_column(primitive->mode)) + 2) *
           (uint64_t)max_i32(primitive->bottom - primitive->top + 1, 0);
}
