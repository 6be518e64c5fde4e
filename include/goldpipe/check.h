/* Checking another backend's image of a scene. See docs/reference/check.md. */
#ifndef GOLDPIPE_CHECK_H
#define GOLDPIPE_CHECK_H

#include <goldpipe/scene.h>

/* By default (all zeros), a pixel's tolerance is the range that a correct GPU can produce.
 * Alpha is not compared. */
struct goldpipe_check_options {
    bool exact;               /* no GPU tolerance; the limits below still apply */
    uint32_t channel_steps;   /* additional tolerance per channel, in 8-bit steps */
    uint32_t pixel_count;     /* the maximum number of wrong pixels */
    uint8_t readback_bits[3]; /* of R, G and B, if the backend reads back fewer than 8; or 0 */
    bool no_diagnosis;        /* skip the diagnosis */
};

/* The result for one pixel. All values except EQUAL and WRONG are tolerance classes. */
enum goldpipe_pixel_class {
    GOLDPIPE_PIXEL_EQUAL,
    GOLDPIPE_PIXEL_ROUNDING, /* arithmetic, dither or the bit depth of the readback */
    GOLDPIPE_PIXEL_SAMPLING, /* a texel or mip boundary, or a steep gradient */
    GOLDPIPE_PIXEL_EDGE,
    GOLDPIPE_PIXEL_DEPTH_TIE,
    GOLDPIPE_PIXEL_LIMIT, /* within channel_steps */
    GOLDPIPE_PIXEL_WRONG,
    GOLDPIPE_PIXEL_UNDEFINED, /* the console's value is unknown; within the bounds of its readings
                               */
    GOLDPIPE_PIXEL_CLASSES,
};

enum goldpipe_outcome {
    GOLDPIPE_PASS,
    GOLDPIPE_WARN, /* the image matches another reading of a disputed rule */
    GOLDPIPE_FAIL,
};

#define GOLDPIPE_MAX_CAUSES 4
#define GOLDPIPE_MAX_CAUSE_ROWS 4

/* Rules that reproduce the image when toggled together. `rows` holds rule indices. */
struct goldpipe_cause {
    uint32_t row_count;
    size_t rows[GOLDPIPE_MAX_CAUSE_ROWS];
};

struct goldpipe_diagnosis {
    bool blank; /* the image has one color, so a cause may match by coincidence */
    bool flipped, red_blue_swapped; /* the image passes once these are corrected */
    bool other_profile;             /* the image passes under the other profile */
    uint32_t cause_count;           /* minimal causes that this scene cannot distinguish */
    struct goldpipe_cause causes[GOLDPIPE_MAX_CAUSES];

    /* If cause_count is 0 and hint_pixels is not: the index of a rule that accounts for
     * hint_pixels of the wrong pixels. */
    size_t hint_row;
    uint32_t hint_pixels;
};

struct goldpipe_verdict {
    enum goldpipe_outcome outcome;
    enum goldpipe_profile profile; /* the profile that was used */
    struct goldpipe_image expected;
    bool wrong_size; /* if set, the members below are zero */

    uint8_t *classes; /* a goldpipe_pixel_class for each pixel */
    uint32_t counts[GOLDPIPE_PIXEL_CLASSES];
    struct {
        uint32_t x, y;
        uint8_t found[3], low[3], high[3];
    } worst; /* the wrong pixel with the largest distance from its range */
    struct goldpipe_diagnosis diagnosis;

    bool inconclusive; /* too much is undefined for a pass to mean anything; the outcome is FAIL */
    enum goldpipe_plane
        plane;      /* what the image was recognized as: GOLDPIPE_COLOR or GOLDPIPE_XFB */
    uint32_t scale; /* the image's size as a multiple of the scene's */

    /* If scale > 1: one sample of each pixel, which the members above describe. Otherwise empty. */
    struct goldpipe_image samples;
};

/* A mismatch is not an error: the status is GOLDPIPE_OK, and verdict->outcome reports it.
 * `options` and `check` may be NULL. After an error the verdict is empty. */
GOLDPIPE_API enum goldpipe_status goldpipe_check(const struct goldpipe_scene *scene,
                                                 const struct goldpipe_options *options,
                                                 const struct goldpipe_check_options *check,
                                                 const struct goldpipe_image *picture,
                                                 struct goldpipe_verdict *verdict);
GOLDPIPE_API void goldpipe_verdict_free(struct goldpipe_verdict *verdict);

/* Such as "edge" or "depth tie". */
GOLDPIPE_API const char *goldpipe_pixel_class_name(enum goldpipe_pixel_class kind);

#endif
