/* Small ways in which a correct GPU may differ from the reference. `check` draws a scene under
 * several variations and keeps each pixel's bounds. All zeros is the reference itself. */
#ifndef BASE_VARIATION_H
#define BASE_VARIATION_H

#include <stdbool.h>
#include <stdint.h>

/* What to draw where nobody can know the console's value: noise, a state that is not modeled, a
 * timing hazard, or an input that the capture never supplied. `check` draws all three readings. A
 * pixel is undefined where they differ, and is then bounded by their minimum and maximum.
 *
 * Where the result is monotonic in the unknown input, or has only a few possible values, LOW and
 * HIGH take that input at its extremes. Otherwise they replace the affected fragments' color by
 * all zeros and all ones, which later blends and copies propagate. */
enum reading { READING_BEST, READING_LOW, READING_HIGH };

struct variation {
    enum reading reading;

    int32_t coverage_x, coverage_y; /* GX: moves the coverage sample; 1/256 pixel */
    int32_t sample_x, sample_y;     /* GX: moves the point of interpolation; 1/256 pixel */

    int32_t texel; /* added to both texture coordinates after the divide; 1/128 texel */
    int32_t lod;   /* added to the measured level of detail; 1/16 level */

    /* GX: measures the level of detail from the lengths of the two derivative vectors, as OpenGL,
     * Vulkan and Direct3D do, and not from their largest component. */
    bool lod_by_length;
    /* GX: takes the derivatives at this pixel of each 2x2 quad: bit 0 is x, and bit 1 is y. */
    uint8_t quad_pixel;
    /* GX: the level of detail ignores anisotropy and field mode, whose filters are not known. */
    bool isotropic;

    /* Depth steps added to a fragment's depth where it is tested, unless it equals the stored
     * depth and is constant over its triangle. */
    int32_t depth;

    /* 8-bit steps added, within 0..255, to what a GPU computes in floating point: a lit colour, a
     * colour that varies over its triangle, a texel from a linear filter, and the result of fog or
     * of blending by factors. */
    int32_t color;

    bool no_dither;
    bool no_antialias; /* N64: no edge blending, and a pixel is drawn if its corner sample is */
    bool four_taps;    /* N64: the filter is bilinear, not three-point */
};

#endif
