/* The edge walker. A row has four sub-rows, and x is s11.16.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/stages.h"

/* x = start + sub-row * step. */
struct line {
    uint32_t start, step;
};

static struct line make_line(struct rdp_edge edge, int32_t first_sub_row)
{
    const uint32_t step = (uint32_t)(sign_extend((uint32_t)edge.slope, 30) >> 2) & ~1U;
    return (struct line){((uint32_t)edge.x & ~1U) - (uint32_t)first_sub_row * step, step};
}

ALWAYS_INLINE int32_t get_line_x(struct line line, int32_t sub_row)
{
    return sign_extend(line.start + (uint32_t)sub_row * line.step, 28);
}

/* Eighths of a pixel. An odd number means "strictly between two quarters". */
ALWAYS_INLINE int32_t to_eighths(int32_t x)
{
    return 2 * (x >> 14) + ((x & 0x3fff) != 0);
}

/* Whether attributes are sampled on the last sub-row, as they are if the major edge slopes
 * outward. */
static int32_t samples_last_sub_row(const struct rdp_primitive *primitive)
{
    return (primitive->high.slope < 0) == primitive->head.left_major;
}

struct walk {
    struct line major, middle, low;
    int32_t low_edge_start; /* the first sub-row of the low edge */
    int32_t top, bottom;    /* active sub-rows are top to bottom - 1 */
    int32_t x0, x1;         /* the scissor, in eighths */
    int32_t field_mask, field;
    int32_t direction, attribute_sub_row;
    int32_t step_mask; /* all ones, but 0 in copy mode */
};

static struct walk plan_walk(const struct rdp_primitive *primitive)
{
    const struct rdp_triangle *head = &primitive->head;
    const struct rdp_scissor *scissor = &primitive->mode->scissor;
    const int32_t first = head->yh & ~3;
    return (struct walk){
        .major = make_line(primitive->high, first),
        .middle = make_line(primitive->middle, first),
        .low = make_line(primitive->low, head->ym),
        .low_edge_start =
            head->ym >= first ? head->ym : INT32_MAX, /* a ym above yh is never reached */
        .top = max_i32(head->yh, (int32_t)scissor->y0),
        .bottom = min_i32(head->yl, (int32_t)scissor->y1),
        .x0 = 2 * (int32_t)scissor->x0,
        .x1 = 2 * (int32_t)scissor->x1,
        .field_mask = scissor->interlace,
        .field = scissor->interlace && scissor->keep_odd,
        .direction = rdp_get_direction(primitive),
        .attribute_sub_row = 3 * samples_last_sub_row(primitive),
        .step_mask = primitive->mode->other.cycle_type == RDP_COPY ? 0 : -1,
    };
}

/* A row is drawn if one of its sub-rows is active, and its edges (on inactive sub-rows too) are
 * neither all left of the scissor nor all right of it. Its span includes both end columns. */
ALWAYS_INLINE void walk_row(struct rdp_rows *restrict rows, const struct walk *walk, int i,
                            int32_t y)
{
    const int32_t swap = walk->direction >> 1; /* all ones if the major edge is on the right */
    int32_t min_x = INT32_MAX;
    int32_t max_x = INT32_MIN;
    int32_t span_left = 0x3fff;
    int32_t span_right = -1;

#pragma GCC unroll 4
    for (int sub = 0; sub < RDP_SUB_ROWS; sub++) {
        const int32_t k = 4 * y + sub;
        const int32_t major = get_line_x(walk->major, k);
        const int32_t minor =
            k >= walk->low_edge_start ? get_line_x(walk->low, k) : get_line_x(walk->middle, k);
        /* (left_x, right_x) = left_major ? (major, minor) : (minor, major) */
        const int32_t left_x = major ^ ((major ^ minor) & swap);
        const int32_t right_x = major ^ minor ^ left_x;
        const int32_t left = min_i32(max_i32(to_eighths(left_x), walk->x0), walk->x1);
        const int32_t right = min_i32(max_i32(to_eighths(right_x), walk->x0), walk->x1);
        const bool is_active =
            (k >= walk->top) & (k < walk->bottom) & (right_x >> 14 >= left_x >> 14);

        min_x = min_i32(min_x, min_i32(left, right));
        max_x = max_i32(max_x, max_i32(to_eighths(left_x), to_eighths(right_x)));
        span_left = min_i32(span_left, is_active ? left : 0x3fff);
        span_right = max_i32(span_right, is_active ? right : -1);
        rows->left[sub][i] = left;
        rows->length[sub][i] = max_i32(is_active ? right - left : 0, 0);
    }

    /* start = the column of left_major ? span_left : span_right */
    const int32_t start = ((span_left & ~swap) | (span_right & swap)) >> 3;
    const int32_t edge = get_line_x(walk->major, 4 * y + walk->attribute_sub_row);
    rows->drawn[i] = (span_right >= 0) & (max_x >= walk->x0) & (min_x < walk->x1) &
                     ((y & walk->field_mask) == walk->field);
    rows->start[i] = start;
    rows->last_step[i] = (span_right >> 3) - (span_left >> 3);
    rows->skip[i] = walk->direction * (start - (edge >> 16)) & 4095 & walk->step_mask;
    rows->fraction[i] = edge >> 8 & 255 & walk->step_mask;
}

/* Each attribute's value at the left edge of the pixel that the major edge passes through. */
static void compute_origins(struct rdp_rows *restrict rows, const struct rdp_primitive *primitive,
                            int32_t count)
{
    const uint32_t first_row = (uint32_t)(rows->y - (primitive->head.yh >> 2));
    const uint32_t uses_last_sub_row = (uint32_t)samples_last_sub_row(primitive);

    for (int a = 0; a < RDP_ATTRIBUTES; a++) {
        const struct rdp_attribute attribute = primitive->attributes[a];
        const uint32_t de = (uint32_t)attribute.de;
        const uint32_t first = (uint32_t)attribute.value + first_row * de;
        const uint32_t sub_row_offset =
            384 * uses_last_sub_row * (uint32_t)((attribute.de >> 9) - (attribute.dy >> 9));
        const uint32_t dx = (uint32_t)(attribute.dx >> 8) & ~1U;

        FOR_EACH_LANE(i, count) {
            const uint32_t on_edge = ((first + (uint32_t)i * de) & ~511U) + sub_row_offset;
            rows->origin[a][i] = (int32_t)((on_edge - (uint32_t)rows->fraction[i] * dx) & ~1023U);
        }
    }
}

void STAGE(rdp_walk_edges)(struct rdp_rows *restrict rows, const struct rdp_primitive *primitive,
                           int32_t y, int32_t count)
{
    const struct walk walk = plan_walk(primitive);
    rows->y = y;
    rows->count = count;
    FOR_EACH_LANE(i, count + 1)
        walk_row(rows, &walk, i, y + i);
    compute_origins(rows, primitive, count + 1);
}
