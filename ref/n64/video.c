/* Evidence: documented (the VI registers, and libultra's table of video modes). */
#include "n64/video.h"

#include "n64/rdp/registers.h"

/* libultra's modes show 237 of 240 lines, or 285 of 288, so the count is rounded up to 8. An
 * interlaced mode may double VI_WIDTH, so that a field skips every second row. */
uint32_t n64_get_video_height(const struct n64_video *video, uint64_t set_color_image)
{
    const uint32_t *registers = video->registers;
    const uint32_t width = rdp_surface_decode(set_color_image).width;
    const uint32_t stride = bits(registers[VI_WIDTH], 11, 0);
    const uint32_t first_half_line = bits(registers[VI_V_VIDEO], 25, 16);
    const uint32_t end_half_line = bits(registers[VI_V_VIDEO], 9, 0);
    const bool is_enabled = bit(registers[VI_CONTROL], 1);
    const bool skips_rows = bit(registers[VI_CONTROL], 6) && stride == 2 * width;

    if (!is_enabled || end_half_line <= first_half_line || (stride != width && !skips_rows))
        return 0;
    const uint32_t line_count = round_up((end_half_line - first_half_line) / 2, 8);
    const uint32_t rows_per_line = bits(registers[VI_Y_SCALE], 11, 0) << skips_rows; /* u.10 */
    return (line_count * rows_per_line + 512) >> 10;
}

/* libultra's origin is up to two rows into the image. */
bool n64_is_displayed(const struct n64_video *video, uint64_t set_color_image)
{
    const struct rdp_surface image = rdp_surface_decode(set_color_image);
    const uint32_t offset = bits(video->registers[VI_ORIGIN] - image.address, 23, 0);
    return n64_get_video_height(video, set_color_image) != 0 && offset <= 2 * 4 * image.width;
}
