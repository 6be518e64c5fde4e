#include "base/view_palette.h"

#include "base/bits.h"

uint32_t view_get_number_color(uint32_t number)
{
    return (64 + (number * 151 + 180) % 192) << 16 | (64 + (number * 83 + 60) % 192) << 8 |
           (64 + number * 37 % 192);
}

uint32_t view_get_draw_color(uint32_t number, uint32_t view_index)
{
    return view_index == VIEW_RAW_DRAW_NUMBERS ? number + 1 : view_get_number_color(number);
}

uint32_t view_get_overdraw_color(uint32_t fragment_count)
{
    static const uint32_t ramp[] = {0x000000, 0x0000c0, 0x00a0e0, 0x00c000, 0xf0f000,
                                    0xff9000, 0xe00000, 0xff00ff, 0xffffff};
    return ramp[min_u32(fragment_count, COUNT_OF(ramp) - 1)];
}

uint32_t view_get_depth_color(uint32_t depth, uint32_t min_depth, uint32_t max_depth)
{
    return (255 - (depth - min_depth) * 223 / max_u32(max_depth - min_depth, 1)) * 0x010101;
}
