/* GOLDPIPE_VIEW_REJECTION_BOX: the screen, the box around it (or the guard band of a microcode that
 * clips), and every triangle in the color of its result. */
#include <string.h>

#include "base/image.h"
#include "n64/debug/trace_geometry.h"

#define VIEW_SIDE 800 /* of the longer side, in pixels */
/* In quarter pixels. Points beyond it are scaled toward the origin. */
#define MAX_COORDINATE (1 << 24)
#define FILL_OPACITY 96 /* of 256 */

struct point {
    int64_t x, y;
};

struct area {
    struct point low, high;
};

struct f3dex_recorded_shape {
    enum f3dex_result result;
    struct point positions[3]; /* quarter pixels */
    bool outside[3];
    bool filled;
    struct area bounds;
};

struct target_image {
    struct goldpipe_image *image;
    struct point origin; /* the screen position of its top left corner */
    int64_t span;        /* the quarter pixels that VIEW_SIDE pixels cover */
};

static const uint8_t background[3] = {24, 24, 32};
static const uint8_t screen_fill[3] = {56, 56, 68};
static const uint8_t screen_edge[3] = {255, 255, 255};
static const uint8_t box_edge[3] = {255, 224, 0};
static const uint8_t result_colors[][3] = {
    [RESULT_DRAWN] = {64, 208, 96},    [RESULT_CULLED] = {144, 144, 144},
    [RESULT_CLIPPED] = {64, 160, 255}, [RESULT_REJECTED] = {255, 64, 64},
    [RESULT_DROPPED] = {176, 96, 208},
};

/* The screen position in quarter pixels, without clamping or the rejection marker. */
static struct point get_unclamped_position(const struct f3dex_vertex *vertex)
{
    const struct f3dex_viewport *viewport = &vertex->viewport;
    const int64_t w = max_i32(vertex->clip[AXIS_W], 1);
    int64_t position[2] = {vertex->x, vertex->y};

    for (int axis = AXIS_X; axis <= AXIS_Y && !vertex->screen_modified; axis++) {
        const int64_t offset = (int64_t)vertex->clip[axis] * viewport->scale[axis] / w;
        position[axis] = viewport->translate[axis] + (axis == AXIS_Y ? -offset : offset);
    }
    const int64_t divisor =
        max_i64(abs_i64(position[0]), abs_i64(position[1])) / MAX_COORDINATE + 1;
    return (struct point){position[0] / divisor, position[1] / divisor};
}

void f3dex_record_shape(struct f3dex *f3dex, const struct f3dex_shape *shape,
                        enum f3dex_result result)
{
    const struct f3dex_vertex *first = shape->vertices[0];
    const int16_t *center = first->viewport.translate;
    const int64_t half_x = abs_i64((int64_t)first->ratio * first->viewport.scale[AXIS_X]);
    const int64_t half_y = abs_i64((int64_t)first->ratio * first->viewport.scale[AXIS_Y]);
    struct f3dex_recorded_shape shape_record = {
        .result = result,
        .filled = f3dex->microcode.kind != F3DEX_LINES,
        .bounds = {{center[AXIS_X] - half_x, center[AXIS_Y] - half_y},
                   {center[AXIS_X] + half_x, center[AXIS_Y] + half_y}},
    };
    bool in_front = false; /* a shape behind the eye has no screen position */

    for (uint32_t i = 0; i < 3; i++) {
        const struct f3dex_vertex *vertex = shape->vertices[i % shape->vertex_count];
        if (!vertex->loaded)
            return;
        in_front |= vertex->clip[AXIS_W] > 0;
        shape_record.positions[i] = get_unclamped_position(vertex);
        shape_record.outside[i] = result == RESULT_REJECTED && vertex->box_codes != 0;
    }
    if (in_front)
        buffer_append(&f3dex->recorded_shapes, &shape_record, sizeof shape_record);
}

static struct point map_to_image(const struct target_image *target, struct point point)
{
    return (struct point){(point.x - target->origin.x) * VIEW_SIDE / target->span,
                          (point.y - target->origin.y) * VIEW_SIDE / target->span};
}

static void paint_row(const struct target_image *target, int64_t y, int64_t left, int64_t right,
                      const uint8_t color[3], int opacity)
{
    if (y < 0 || y >= target->image->height)
        return;
    for (int64_t x = max_i64(left, 0); x <= min_i64(right, target->image->width - 1); x++) {
        uint8_t *pixel = image_get_pixel(target->image, (uint32_t)x, (uint32_t)y);
        for (int c = 0; c < 3; c++)
            pixel[c] = (uint8_t)((color[c] * opacity + pixel[c] * (256 - opacity)) / 256);
        pixel[3] = 255;
    }
}

static void paint_area(const struct target_image *target, struct point low, struct point high,
                       const uint8_t color[3])
{
    for (int64_t y = max_i64(low.y, 0); y <= min_i64(high.y, target->image->height); y++)
        paint_row(target, y, low.x, high.x, color, 256);
}

static void outline_area(const struct target_image *target, struct area area,
                         const uint8_t color[3])
{
    const struct point low = map_to_image(target, area.low);
    const struct point high = map_to_image(target, area.high);

    paint_area(target, low, (struct point){high.x, low.y}, color);
    paint_area(target, low, (struct point){low.x, high.y}, color);
    paint_area(target, (struct point){low.x, high.y}, high, color);
    paint_area(target, (struct point){high.x, low.y}, high, color);
}

/* The columns that the edge from a to b passes through in row y. False if there are none. */
static bool get_edge_columns(struct point a, struct point b, int64_t y, int64_t columns[2])
{
    const struct point top = a.y < b.y ? a : b;
    const struct point bottom = a.y < b.y ? b : a;
    const int64_t half_rows = 2 * (bottom.y - top.y);
    int64_t ends[2] = {top.x, bottom.x};

    if (y < top.y || y > bottom.y)
        return false;
    for (int i = 0; i < 2 && half_rows > 0; i++) {
        const int64_t distance = clamp_i64(2 * (y - top.y) + 2 * i - 1, 0, half_rows);
        ends[i] = top.x + (bottom.x - top.x) * distance / half_rows;
    }
    columns[0] = min_i64(ends[0], ends[1]);
    columns[1] = max_i64(ends[0], ends[1]);
    return true;
}

static void paint_shape(const struct target_image *target,
                        const struct f3dex_recorded_shape *shape_record)
{
    const uint8_t *color = result_colors[shape_record->result];
    struct point p[3];
    for (int i = 0; i < 3; i++)
        p[i] = map_to_image(target, shape_record->positions[i]);
    const int64_t top = max_i64(min_i64(p[0].y, min_i64(p[1].y, p[2].y)), 0);
    const int64_t bottom = min_i64(max_i64(p[0].y, max_i64(p[1].y, p[2].y)), target->image->height);

    for (int64_t y = top; y <= bottom; y++) {
        int64_t left = INT64_MAX;
        int64_t right = INT64_MIN;
        for (int i = 0; i < 3; i++) {
            int64_t columns[2];
            if (!get_edge_columns(p[i], p[(i + 1) % 3], y, columns))
                continue;
            paint_row(target, y, columns[0], columns[1], color, 256);
            left = min_i64(left, columns[0]);
            right = max_i64(right, columns[1]);
        }
        if (shape_record->filled)
            paint_row(target, y, left, right, color, FILL_OPACITY);
    }
    for (int i = 0; i < 3; i++) {
        if (shape_record->outside[i])
            paint_area(target, (struct point){p[i].x - 3, p[i].y - 3},
                       (struct point){p[i].x + 3, p[i].y + 3}, color);
    }
}

/* The screen and every box, with a margin of a fifth on each side. */
static struct area compute_bounds(struct area screen, const struct f3dex_recorded_shape *records,
                                  size_t count)
{
    struct area total = screen;
    for (size_t i = 0; i < count; i++) {
        const struct area bounds = records[i].bounds;
        total = (struct area){
            {min_i64(total.low.x, bounds.low.x), min_i64(total.low.y, bounds.low.y)},
            {max_i64(total.high.x, bounds.high.x), max_i64(total.high.y, bounds.high.y)}};
    }
    const struct point margin = {(total.high.x - total.low.x) / 5 + 1,
                                 (total.high.y - total.low.y) / 5 + 1};
    return (struct area){{total.low.x - margin.x, total.low.y - margin.y},
                         {total.high.x + margin.x, total.high.y + margin.y}};
}

enum goldpipe_status f3dex_draw_box_view(const struct f3dex *f3dex, uint32_t width, uint32_t height,
                                         struct goldpipe_image *image)
{
    /* From bottom to top. Rejected triangles are the subject of the view. */
    static const enum f3dex_result layers[] = {RESULT_DROPPED, RESULT_CULLED, RESULT_CLIPPED,
                                               RESULT_DRAWN, RESULT_REJECTED};
    const struct f3dex_recorded_shape *records = f3dex->recorded_shapes.data;
    const size_t count = BUFFER_COUNT(&f3dex->recorded_shapes, struct f3dex_recorded_shape);
    const struct area screen = {{0, 0}, {INT64_C(4) * width, INT64_C(4) * height}};
    const struct area total = compute_bounds(screen, records, count);
    /* The minimum span keeps the products of get_edge_columns within 64 bits. */
    const int64_t span =
        max_i64(max_i64(total.high.x - total.low.x, total.high.y - total.low.y), 64);
    const struct target_image target = {image, total.low, span};
    const struct point size = map_to_image(&target, total.high);

    if (f3dex->recorded_shapes.failed)
        return env_no_memory(f3dex->env);
    TRY(image_create(&f3dex->env->logger, (uint32_t)max_i64(size.x, 1),
                     (uint32_t)max_i64(size.y, 1), image));
    paint_area(&target, (struct point){0, 0}, size, background);
    paint_area(&target, map_to_image(&target, screen.low), map_to_image(&target, screen.high),
               screen_fill);
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        for (size_t i = 0; i < count; i++) {
            if (records[i].result == layers[layer])
                paint_shape(&target, &records[i]);
        }
    }
    outline_area(&target, screen, screen_edge);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || memcmp(&records[i].bounds, &records[i - 1].bounds, sizeof(struct area)) != 0)
            outline_area(&target, records[i].bounds, box_edge);
    }
    return GOLDPIPE_OK;
}
