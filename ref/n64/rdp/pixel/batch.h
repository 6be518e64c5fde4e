/* One thread's working set: some rows of a primitive, and a batch of their pixels.
 *
 * A batch holds span segments consecutively, each with x increasing from lane to lane. If a
 * pixel reads an input of the next one, a segment is followed in walk order by lookahead lanes,
 * which are computed but never written.
 * Evidence: our choice; the layout does not affect any pixel. */
#ifndef N64_RDP_PIXEL_BATCH_H
#define N64_RDP_PIXEL_BATCH_H

#include "base/lanes.h"
#include "n64/rdp/byte_writer.h"

#define RDP_LANES 256
#define RDP_LANE_CAPACITY (RDP_LANES + 2 * LANE_STEP) /* filled in multiples of LANE_STEP */
#define RDP_ROW_CAPACITY 64
#define RDP_ROWS (RDP_ROW_CAPACITY - 1) /* the edge walker also computes the next row */
#define RDP_SUB_ROWS 4
#define RDP_TAPS 4
#define RDP_LOD_OVERFLOW 16384 /* rdp_batch.lod saturates at this value */

typedef int16_t rdp_lanes16[RDP_LANE_CAPACITY];
typedef int32_t rdp_lanes32[RDP_LANE_CAPACITY];
typedef int32_t rdp_row_lanes[RDP_ROW_CAPACITY];

struct rdp_rows {
    /* The covered part of each sub-row, in eighths of a pixel. */
    LANE_ALIGNED rdp_row_lanes left[RDP_SUB_ROWS], length[RDP_SUB_ROWS];
    rdp_row_lanes drawn;
    rdp_row_lanes start;     /* the column of step 0 */
    rdp_row_lanes last_step; /* the span includes it */
    rdp_row_lanes skip;      /* steps from the major edge to step 0 */
    rdp_row_lanes fraction;  /* of the major edge's x, u0.8 */
    rdp_row_lanes origin[RDP_ATTRIBUTES];
    int32_t y, count;
};

/* Consecutive pixels of one span. */
struct rdp_span_segment {
    int32_t row;        /* in rdp_rows */
    int32_t x, y, lane; /* of the leftmost pixel */
    int32_t count;
    int32_t first_step, first_lane; /* of the pixel that is walked first */
    int32_t lookahead_count;        /* lanes after the last pixel: 0, 1 or 2 */
};

/* S and T after the perspective divide: s10.5, but not yet clamped to that range. */
struct rdp_quotients {
    LANE_ALIGNED rdp_lanes32 s, t;
    rdp_lanes32 overflow; /* out of range; the LOD saturates */
};

/* The four texels around a coordinate: (s0, row0), (s1, row0), (s0, row1), (s1, row1). */
struct rdp_taps {
    LANE_ALIGNED rdp_lanes16 column[2], row[2];
    rdp_lanes16 fraction_s, fraction_t; /* u0.5 */
    rdp_lanes16 fraction_chroma;        /* YUV tiles: fraction_s for R and G */
    rdp_lanes16 nibble[RDP_TAPS];       /* the address in TMEM */
    uint16_t entry[RDP_TAPS]
                  [RDP_LANE_CAPACITY]; /* the word of the palette half: 4 * index + copy */
    rdp_lanes16 color[RDP_TAPS][RDP_CHANNELS];
    int count; /* 1 if all four are tap 0 */
};

/* Big-endian words of RDRAM, with their entries of rdram.hidden. */
struct rdp_words {
    LANE_ALIGNED uint16_t data[2 * RDP_LANE_CAPACITY], hidden[2 * RDP_LANE_CAPACITY];
};

/* Replaces a word if `written` is 1. */
ALWAYS_INLINE void rdp_merge_word(struct rdp_words *words, int i, int16_t written, uint16_t word,
                                  uint16_t hidden)
{
    const uint16_t keep_mask = (uint16_t)(written - 1);
    words->data[i] =
        (uint16_t)((words->data[i] & keep_mask) | (rdram_swap_bytes(word) & ~keep_mask));
    words->hidden[i] = (uint16_t)((words->hidden[i] & keep_mask) | (hidden & ~keep_mask));
}

/* The output of the blender's last cycle. */
enum rdp_blend_choice { RDP_OUTPUT_P, RDP_OUTPUT_M, RDP_OUTPUT_MIX };

/* Eight bytes of copy mode, made from four texels. */
struct rdp_copy_group {
    int32_t x, y;     /* of its first pixel */
    uint32_t address; /* of its first byte */
    int32_t size;     /* the bytes that lie within the span */
    uint32_t tile;
    int32_t s, t;                                                     /* s10.5 */
    int16_t row, column[RDP_TAPS], nibble[RDP_TAPS], entry[RDP_TAPS]; /* as in rdp_taps */
    uint16_t pairs[RDP_TAPS];
    bool passes[RDP_TAPS];
};

static inline uint8_t rdp_get_copy_byte(const struct rdp_copy_group *group, int index)
{
    return (uint8_t)(group->pairs[index / 2] >> (index % 2 == 0 ? 8 : 0));
}

struct rdp_observer;

/* Flags are 0 or 1. */
struct rdp_batch {
    struct rdp_rows rows;

    /* Rasterizer. */
    LANE_ALIGNED rdp_lanes32 value[RDP_ATTRIBUTES];
    rdp_lanes32 position; /* 65536 * y + x */
    rdp_lanes32 samples;  /* bit 2 * sub-row + n for each covered one, plus 256 * their count */
    rdp_lanes16 covered;  /* the count, 0..8 */
    rdp_lanes16 sample0_covered;    /* whether sample 0 is covered */
    rdp_lanes16 offset_x, offset_y; /* of the first covered sample, in quarters */
    rdp_lanes32 z;                  /* u15.3 */
    rdp_lanes32 noise;
    rdp_lanes16 color_dither[3], alpha_dither; /* only noise fills color_dither[1] and [2] */

    /* Texture unit. */
    struct rdp_quotients texcoords;
    rdp_lanes32 lod; /* texels per pixel, u10.5 */
    rdp_lanes16 tile[2];
    struct rdp_taps taps;

    /* Combiner, depth test and blender. */
    rdp_lanes16 signal[RDP_SIGNAL_COUNT];
    rdp_lanes16 coverage; /* after coverage_times_alpha and the depth test, 0..15 */
    rdp_lanes16 tested_alpha, alpha_passes;
    rdp_lanes16 memory_coverage, memory_slope;
    rdp_lanes16 previous_coverage, previous_slope;
    rdp_lanes32 memory_z, margin_log;
    rdp_lanes32 varied_z; /* see rdp_vary_depth */
    rdp_lanes16 overflow, not_nearer, depth_passes, blending, written;
    rdp_lanes16 weight_p[2], weight_m[2]; /* in 32nds */
    rdp_lanes16 choice;
    rdp_lanes16 blended[3], output[3]; /* before and after dither */
    rdp_lanes16 new_coverage;
    rdp_lanes16 undefined, must_write; /* see undefined.c */
    struct rdp_words color_words, depth_words;

    struct rdp_span_segment segments[RDP_LANES];
    int segment_count, count; /* count: lanes in use */

    const struct rdp_primitive *primitive;
    const struct rdp_mode *mode;
    int32_t direction;
    int32_t slope, slope_code; /* of the primitive's depth */
    uint64_t constants_serial; /* of the mode whose constants are in `signal` */
    struct rdp_byte_writer bytes;
    uint32_t fill_color;         /* of the row that is being filled */
    bool has_read_unloaded_word; /* see rdp_overrides.tmem_origins */
    uint32_t unloaded_word;      /* the index of the first such word64 */

    struct rdp_latch latches[RDP_LATCH_COUNT];
    struct rdram *rdram;
    struct rdp_observer *observer; /* or NULL */
};

/* One channel of the four taps, and the fractions that apply to it. */
struct rdp_tap_channel {
    const int16_t *c0, *c1, *c2, *c3;
    const int16_t *fs, *ft;
    int16_t center; /* the fraction at which mid-texel applies: 16, or 32 (never) if it is off */
};

static inline struct rdp_tap_channel rdp_get_tap_channel(const struct rdp_batch *batch,
                                                         const struct rdp_tile *tile, int channel)
{
    const struct rdp_taps *taps = &batch->taps;
    const int mask = taps->count - 1;
    const bool chroma = tile->layout.format == RDP_YUV && channel <= RDP_G;
    return (struct rdp_tap_channel){
        taps->color[0][channel],
        taps->color[1 & mask][channel],
        taps->color[2 & mask][channel],
        taps->color[3 & mask][channel],
        chroma ? taps->fraction_chroma : taps->fraction_s,
        taps->fraction_t,
        batch->mode->other.mid_texel ? 16 : 32,
    };
}

/* The lane of the pixel that is `steps` after the segment's first, in walk order. */
static inline int32_t rdp_get_lane(const struct rdp_batch *batch,
                                   const struct rdp_span_segment *segment, int32_t steps)
{
    return segment->first_lane + batch->direction * steps;
}

/* The leftmost column of the `count` steps of a row that start at `step`. */
static inline int32_t rdp_get_leftmost_x(const struct rdp_batch *batch, int32_t row, int32_t step,
                                         int32_t count)
{
    const int32_t start = batch->rows.start[row];
    return batch->direction > 0 ? start + step : start - step - (count - 1);
}

/* Whether a segment includes its span's last pixel. The lane after that is the lookahead pixel. */
static inline bool rdp_ends_span(const struct rdp_batch *batch,
                                 const struct rdp_span_segment *segment)
{
    return segment->first_step + segment->count > batch->rows.last_step[segment->row];
}

/* The steps from the major edge to the end of the row if the next row is drawn, otherwise 0. It
 * determines whether the texture unit has started the next row when the span ends. */
static inline int32_t rdp_get_prefetch_length(const struct rdp_rows *rows, int32_t row)
{
    return rows->drawn[row + 1] ? rows->last_step[row] + rows->skip[row] : 0;
}

/* to[pixel] = from[the next pixel in walk order]. */
static inline void rdp_copy_from_next_pixel(const struct rdp_batch *batch, int16_t *to,
                                            const int16_t *from)
{
    const bool right = batch->direction > 0;
    memcpy(to + !right, from + right, (size_t)(batch->count - 1) * sizeof *to);
}

#endif
