/* The colors that the debug views of both consoles share. Each is 0xRRGGBB. */
#ifndef BASE_VIEW_PALETTE_H
#define BASE_VIEW_PALETTE_H

#include <stdint.h>

/* A fragment that does not have the value that the view shows. */
#define VIEW_COLOR_NOT_APPLICABLE 0x303030U

/* For a draw or load number. Consecutive numbers get distant colors; no component is below 64. */
uint32_t view_get_number_color(uint32_t number);

/* The color of a draw in GOLDPIPE_VIEW_DRAW_NUMBER. With this view index it is the number + 1. */
#define VIEW_RAW_DRAW_NUMBERS UINT32_MAX
uint32_t view_get_draw_color(uint32_t number, uint32_t view_index);

/* Black for 0, then blue, cyan, green, yellow, orange, red, magenta, and white from 8. */
uint32_t view_get_overdraw_color(uint32_t fragment_count);

/* Gray, linear from 255 at min_depth to 32 at max_depth. The three depths are u24. */
uint32_t view_get_depth_color(uint32_t depth, uint32_t min_depth, uint32_t max_depth);

#endif
