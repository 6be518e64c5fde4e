/* Level of detail (LOD): texels per pixel, the LOD fraction and the two tiles.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

#define LOD_ONE 32   /* one texel per pixel */
#define LOD_FAR 8192 /* beyond the last of 8 levels */

/* abs(to - from), but one less if the difference is negative. */
ALWAYS_INLINE int32_t get_distance(int32_t from, int32_t to)
{
    const int32_t difference = (int32_t)((uint32_t)to - (uint32_t)from);
    return difference ^ difference >> 31;
}

/* distance = the greater of the changes in S and T, or RDP_LOD_OVERFLOW if a quotient
 * overflowed. */
static void measure_distance(const struct rdp_quotients *restrict p,
                             const struct rdp_quotients *restrict q, int32_t *restrict distance,
                             int count)
{
    FOR_EACH_LANE(i, count) {
        const int32_t greater =
            max_i32(get_distance(p->s[i], q->s[i]), get_distance(p->t[i], q->t[i]));
        distance[i] = min_i32(greater | (p->overflow[i] | q->overflow[i]) * RDP_LOD_OVERFLOW,
                              RDP_LOD_OVERFLOW);
    }
}

static uint32_t get_walk_increment(const struct rdp_batch *batch, int attribute)
{
    return (uint32_t)batch->direction * rdp_get_increment(batch->primitive, attribute);
}

/* 2-cycle mode uses the greater of the distances to the next pixel and to the pixel below. A
 * lookahead pixel that has advanced to the next row uses the vertical distance at that row's
 * start. */
static void measure_x_and_y(struct rdp_batch *restrict batch)
{
    const int32_t *const stw[] = {batch->value[RDP_S], batch->value[RDP_T], batch->value[RDP_W]};
    struct rdp_quotients neighbor;
    LANE_ALIGNED rdp_lanes32 distance_y;
    uint32_t step[3];
    uint32_t step_y[3];

    for (int i = 0; i < 3; i++) {
        step[i] = get_walk_increment(batch, RDP_S + i);
        step_y[i] = (uint32_t)batch->primitive->attributes[RDP_S + i].dy & ~0x7fffU;
    }
    STAGE(rdp_divide_texcoords)(batch, stw, step, &neighbor);
    measure_distance(&batch->texcoords, &neighbor, batch->lod, batch->count);
    STAGE(rdp_divide_texcoords)(batch, stw, step_y, &neighbor);
    measure_distance(&batch->texcoords, &neighbor, distance_y, batch->count);
    FOR_EACH_LANE(i, batch->count)
        batch->lod[i] = max_i32(batch->lod[i], distance_y[i]);

    for (int p = 0; p < batch->segment_count; p++) {
        const struct rdp_span_segment *segment = &batch->segments[p];
        if (segment->lookahead_count == 2)
            batch->lod[rdp_get_lane(batch, segment, segment->count)] =
                distance_y[rdp_get_lane(batch, segment, segment->count + 1)];
    }
}

/* Near the end of a long span, the two points continue in the next row. `phase` is 0 at the
 * first pixel whose second point would be outside the row; that pixel uses an earlier point
 * instead. */
static void redirect_points(const struct rdp_batch *batch, const struct rdp_span_segment *segment,
                            rdp_lanes32 *from, rdp_lanes32 *to)
{
    const struct rdp_rows *rows = &batch->rows;
    const int32_t length = min_i32(rdp_get_prefetch_length(rows, segment->row), 8);
    const int32_t transition_step = rows->last_step[segment->row] + 7 - length;

    for (int32_t phase = 0; phase < 3; phase++) {
        const int32_t steps = transition_step + phase - segment->first_step;
        if (steps < 0 || steps >= segment->count + segment->lookahead_count)
            continue;
        const int32_t lane = rdp_get_lane(batch, segment, steps);
        for (int i = 0; i < 3; i++) {
            const uint32_t step = get_walk_increment(batch, RDP_S + i);
            const uint32_t below = (uint32_t)rows->origin[RDP_S + i][segment->row + 1];
            if (phase == 0) {
                to[i][lane] = (int32_t)((uint32_t)from[i][lane] - 2 * step);
            } else {
                from[i][lane] = (int32_t)(below + (uint32_t)(phase - 1) * step);
                to[i][lane] = (int32_t)(below + (uint32_t)phase * step);
            }
        }
    }
}

static void compute_next_points(const int32_t *restrict current, uint32_t step,
                                int32_t *restrict from, int32_t *restrict to, int count)
{
    FOR_EACH_LANE(i, count) {
        from[i] = (int32_t)((uint32_t)current[i] + step);
        to[i] = (int32_t)((uint32_t)current[i] + 2 * step);
    }
}

/* 1-cycle and copy mode measure only along the span, between the next two points. */
static void measure_along_span(struct rdp_batch *batch)
{
    static const uint32_t no_offset[3];
    LANE_ALIGNED rdp_lanes32 from[3];
    LANE_ALIGNED rdp_lanes32 to[3];
    struct rdp_quotients p;
    struct rdp_quotients q;

    for (int i = 0; i < 3; i++)
        compute_next_points(batch->value[RDP_S + i], get_walk_increment(batch, RDP_S + i), from[i],
                            to[i], batch->count);
    for (int i = 0; i < batch->segment_count; i++)
        redirect_points(batch, &batch->segments[i], from, to);
    const int32_t *const first_point[] = {from[0], from[1], from[2]};
    const int32_t *const second_point[] = {to[0], to[1], to[2]};
    STAGE(rdp_divide_texcoords)(batch, first_point, no_offset, &p);
    STAGE(rdp_divide_texcoords)(batch, second_point, no_offset, &q);
    measure_distance(&p, &q, batch->lod, batch->count);
}

void STAGE(rdp_measure_lod)(struct rdp_batch *batch)
{
    if (batch->mode->two_cycles)
        measure_x_and_y(batch);
    else
        measure_along_span(batch);
}

/* Each level halves the texture. With detail, the base tile is the detail texture. */
void STAGE(rdp_select_tiles)(struct rdp_batch *restrict batch)
{
    const struct rdp_mode *mode = batch->mode;
    const int32_t top = (int32_t)mode->top_level;
    const int32_t base = (int32_t)mode->tile;
    const int32_t detail = mode->other.detail;
    const int32_t sharpen = mode->other.sharpen;
    const int32_t is_mipmap_only = !detail && !sharpen;
    const int32_t min_lod = mode->min_lod;

    /* level    = floor(log2(lod)); far if level >= top_level
     * fraction = 255 on overflow, or if far without detail and sharpen; otherwise
     *            lod / 2^level - 1 if not magnified; otherwise
     *            0 without detail and sharpen, else max(lod, min_lod) - sharpen
     * tile[0]  = tile + (far ? top_level : level) + (detail && !magnified)
     * tile[1]  = tile[0] + (magnified ? detail || (sharpen && !far) : !far) */
    FOR_EACH_LANE(i, batch->count) {
        const int32_t lod = batch->lod[i];
        const int32_t magnified = lod < LOD_ONE;
        const int32_t level = lane_log2((uint32_t)lod >> 5 & 255);
        const int32_t far = (level >= top) | (lod >= LOD_FAR);
        const int32_t near_fraction =
            (8 * max_i32(lod, min_lod) + 256 * sharpen) & (is_mipmap_only - 1);
        const int32_t fraction = magnified ? near_fraction : 8 * lod >> level & 255;
        const int32_t first = base + (far ? top : level) + (detail & ~magnified);
        const int32_t tile_step = (detail & (magnified | ~far)) | (~far & (sharpen | ~magnified));

        batch->signal[RDP_LOD_FRACTION][i] = rdp_extend_addend(
            ((is_mipmap_only & far) | (lod >= RDP_LOD_OVERFLOW)) != 0 ? 255 : fraction);
        batch->tile[0][i] = to_i16(first & 7);
        batch->tile[1][i] = to_i16((first + (tile_step & 1)) & 7);
    }
}
