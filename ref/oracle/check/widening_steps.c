#include "oracle/check/widening_steps.h"

#include "base/bits.h"

/* Sample positions within a GX pixel, in 1/256 pixel from its center. Most GPU backends sample at
 * the center, and Dolphin at 7/12. The bounds add the error of snapping vertices to a grid. */
#define CENTER 0
#define SEVEN_TWELFTHS 21
#define MIN_POSITION (CENTER - 11)
#define MAX_POSITION (SEVEN_TWELFTHS + 12)
#define AT(x, y) .sample_x = (x), .sample_y = (y)

/* A float depth has 24 significant bits, and it is rounded several times. */
#define GX_DEPTH_ERROR 8

/* OpenGL's rows run upwards, so its derivatives start at a quad's lower left pixel. */
#define LOWER_LEFT 2

/* The positions are those of interpolation, and in the steps for edges also of coverage.
 *
 * The first two steps take every input to an extreme. That does not bound a pixel with several
 * textures, of which a GPU moves only one to another mip level, nor a color that peaks at a whole
 * level, nor an alpha test. So the next steps draw as actual GPUs do. The tip of a triangle can
 * also lie between the extreme positions. Some steps are isotropic, since the footprint of an
 * anisotropic filter is unknown. */
static const struct widening_step gx_steps[] = {
    {GOLDPIPE_PIXEL_SAMPLING,
     {AT(MIN_POSITION, MIN_POSITION), .texel = -2, .lod = -6, .color = -1}},
    {GOLDPIPE_PIXEL_SAMPLING,
     {AT(MAX_POSITION, MAX_POSITION), .texel = 2, .lod_by_length = true, .lod = 4, .color = 1,
      .no_dither = true, .isotropic = true}},
    {GOLDPIPE_PIXEL_EDGE, {AT(CENTER, CENTER), .lod_by_length = true, .lod = -1, .color = 1}},
    {GOLDPIPE_PIXEL_EDGE,
     {AT(CENTER, CENTER), .lod_by_length = true, .quad_pixel = LOWER_LEFT, .isotropic = true,
      .color = -1}},
    {GOLDPIPE_PIXEL_EDGE, {AT(SEVEN_TWELFTHS, SEVEN_TWELFTHS), .lod_by_length = true, .color = -1}},
    {GOLDPIPE_PIXEL_EDGE,
     {AT(SEVEN_TWELFTHS, SEVEN_TWELFTHS), .lod_by_length = true, .quad_pixel = LOWER_LEFT,
      .isotropic = true, .lod = -1, .color = 1}},
    {GOLDPIPE_PIXEL_EDGE, {AT(MIN_POSITION, MIN_POSITION), .lod = 4, .color = 1}},
    {GOLDPIPE_PIXEL_EDGE, {AT(MAX_POSITION, MAX_POSITION), .lod = -3, .color = -1}},
    {GOLDPIPE_PIXEL_EDGE, {AT(MIN_POSITION, MAX_POSITION), .lod = 2, .isotropic = true}},
    {GOLDPIPE_PIXEL_EDGE,
     {AT(MAX_POSITION, MIN_POSITION), .quad_pixel = LOWER_LEFT, .isotropic = true}},
    {GOLDPIPE_PIXEL_DEPTH_TIE, {.depth = -GX_DEPTH_ERROR}},
    {GOLDPIPE_PIXEL_DEPTH_TIE, {.depth = GX_DEPTH_ERROR}},
};

/* At a larger size, a quad lies within one native pixel, so its derivatives can be those of any
 * pixel of the native quad. Dolphin's position also lies between two of ours: 21 / 2. */
static const struct widening_step gx_scaled_steps[] = {
    {GOLDPIPE_PIXEL_EDGE, {AT(SEVEN_TWELFTHS + 1, SEVEN_TWELFTHS + 1), .quad_pixel = 1}},
    {GOLDPIPE_PIXEL_EDGE, {AT(SEVEN_TWELFTHS + 1, SEVEN_TWELFTHS), .quad_pixel = 3}},
    {GOLDPIPE_PIXEL_EDGE,
     {AT(SEVEN_TWELFTHS, SEVEN_TWELFTHS + 1), .lod_by_length = true, .quad_pixel = 1}},
    {GOLDPIPE_PIXEL_EDGE,
     {AT(SEVEN_TWELFTHS + 1, SEVEN_TWELFTHS + 1), .lod_by_length = true, .quad_pixel = 3}},
};

#define GX_FINE_STEP_COUNT (COUNT_OF(gx_steps) + COUNT_OF(gx_scaled_steps))

/* The RDP stores depth with as few as 12 of its 18 bits. */
#define N64_DEPTH_ERROR 128
#define NO_DITHER_OR_ANTIALIAS .no_dither = true, .no_antialias = true

/* Coverage and interpolation at a position within the pixel, in 1/256 pixel from its corner. */
#define RASTERIZE_AT(x, y)                                                                         \
    NO_DITHER_OR_ANTIALIAS, .four_taps = true, .coverage_x = (x), .coverage_y = (y), AT(x, y)

/* A high-level backend samples pixel centers where the RDP samples corners, and keeps the subpixels
 * that the microcode drops. That decides which pixels of a sliver it draws. The shift of larger
 * features is left to displacement.c. */
static const struct widening_step n64_steps[] = {
    {GOLDPIPE_PIXEL_ROUNDING, {NO_DITHER_OR_ANTIALIAS}},
    {GOLDPIPE_PIXEL_SAMPLING,
     {NO_DITHER_OR_ANTIALIAS, .four_taps = true, .texel = -16, .lod = -8, .color = -4}},
    {GOLDPIPE_PIXEL_SAMPLING,
     {NO_DITHER_OR_ANTIALIAS, .four_taps = true, .texel = 16, .lod = 8, .color = 4}},
    {GOLDPIPE_PIXEL_EDGE, {RASTERIZE_AT(128, 128)}},
    {GOLDPIPE_PIXEL_EDGE, {RASTERIZE_AT(64, 64)}},
    {GOLDPIPE_PIXEL_DEPTH_TIE, {NO_DITHER_OR_ANTIALIAS, .depth = -N64_DEPTH_ERROR}},
    {GOLDPIPE_PIXEL_DEPTH_TIE, {NO_DITHER_OR_ANTIALIAS, .depth = N64_DEPTH_ERROR}},
};

/* At a larger size, a backend either selects finer mip levels or biases them back to the native
 * ones. So gx_steps runs again at the end, with the native levels. */
size_t get_widening_step_count(enum goldpipe_system system, uint32_t scale)
{
    if (system == GOLDPIPE_N64)
        return COUNT_OF(n64_steps);
    return COUNT_OF(gx_steps) + (scale > 1 ? GX_FINE_STEP_COUNT : 0);
}

struct widening_step get_widening_step(enum goldpipe_system system, uint32_t scale, size_t index)
{
    /* 16 x log2(scale) */
    static const int8_t lod_reductions[MAX_SCALE + 1] = {0,  0,  16, 25, 32, 37, 41, 45, 48,
                                                         51, 53, 55, 57, 59, 61, 63, 64};
    if (system == GOLDPIPE_N64)
        return n64_steps[index];

    const size_t table_index = index % GX_FINE_STEP_COUNT;
    struct widening_step step = table_index < COUNT_OF(gx_steps)
                                    ? gx_steps[table_index]
                                    : gx_scaled_steps[table_index - COUNT_OF(gx_steps)];
    struct variation *variation = &step.variation;

    /* The offsets of a variation are from 7/12. */
    if (step.tolerance_class != GOLDPIPE_PIXEL_DEPTH_TIE) {
        variation->sample_x = variation->sample_x / (int32_t)scale - SEVEN_TWELFTHS;
        variation->sample_y = variation->sample_y / (int32_t)scale - SEVEN_TWELFTHS;
    }
    if (step.tolerance_class == GOLDPIPE_PIXEL_EDGE) {
        variation->coverage_x = variation->sample_x;
        variation->coverage_y = variation->sample_y;
    }
    if (index < GX_FINE_STEP_COUNT)
        variation->lod -= lod_reductions[scale];
    return step;
}
