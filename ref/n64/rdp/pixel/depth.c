/* The depth test, and the decisions to blend and to write a pixel.
 * Evidence: emulator (angrylion). */
#include "n64/rdp/pixel/formats.h"
#include "n64/rdp/pixel/stages.h"

/* Two depths belong to one surface if they differ by at most margin = 8 * 2^margin_log, where
 * margin_log is the greater of the two slopes' logarithms. Stored depths with an exponent below
 * 3 have low precision, so their slope code is increased. */
static void decode_stored_depth(struct rdp_batch *restrict batch)
{
    const int16_t slope_log = to_i16(floor_log2((uint64_t)batch->slope));

    FOR_EACH_LANE(i, batch->count) {
        const uint16_t word = rdram_swap_bytes(batch->depth_words.data[i]);
        const int16_t exponent = to_i16(word >> 13);
        const int16_t code =
            to_i16(4 * (word & 3) + rdram_resolve_hidden(word, batch->depth_words.hidden[i]));
        const int16_t coarse = min_i16(max_i16(to_i16(code + 1), to_i16(4 - exponent)), 15);

        batch->memory_z[i] = rdp_z_expand(word);
        batch->memory_slope[i] = code;
        batch->margin_log[i] = max_i16(slope_log, exponent >= 3 ? code : coarse);
    }
}

void STAGE(rdp_read_depth)(struct rdp_batch *batch)
{
    if (batch->mode->needs_depth)
        STAGE(rdp_load_segments)(batch, &batch->mode->depth, &batch->depth_words);
    if (batch->mode->other.z_test)
        decode_stored_depth(batch);
}

/* z_mode                    passes if
 * opaque, interpenetrating  empty || z < memory_z || (z <= memory_z + margin && !overflow)
 * translucent               empty || z < memory_z
 * decal                     !empty && abs(z - memory_z) <= margin
 *
 * where empty is memory_z == RDP_Z_FAR. */
static void compare_depth(struct rdp_batch *restrict batch, const int32_t *restrict z)
{
    const enum rdp_z_mode mode = batch->mode->other.z_mode;
    const int16_t decal = mode == RDP_Z_DECAL;
    const int16_t translucent = mode == RDP_Z_TRANSLUCENT;

    FOR_EACH_LANE(i, batch->count) {
        const int32_t difference = z[i] - batch->memory_z[i];
        const int32_t margin = 8 << batch->margin_log[i];
        const int16_t front = difference < 0;
        const int16_t empty = batch->memory_z[i] == RDP_Z_FAR;
        const int16_t not_nearer = difference >= -margin;
        const int16_t not_farther = difference <= margin;
        const int16_t strict = batch->overflow[i] | translucent;
        const int16_t surface = to_i16(empty | front | (not_farther & ~strict));
        const int16_t on_surface = to_i16(not_nearer & not_farther & ~empty);

        batch->not_nearer[i] = not_nearer;
        batch->depth_passes[i] = to_i16((on_surface & decal) | (surface & ~decal));
    }
}

/* Where two surfaces intersect (z is in front by at most the margin, and the coverage
 * overflows):
 *   coverage = coverage * (((memory_z >> margin_log) - (z >> margin_log)) & 15) / 8 */
static void scale_intersection_coverage(struct rdp_batch *restrict batch, const int32_t *restrict z)
{
    FOR_EACH_LANE(i, batch->count) {
        const int32_t shift = batch->margin_log[i];
        const int32_t distance = ((batch->memory_z[i] >> shift) - (z[i] >> shift)) & 15;
        const int32_t intersects =
            (z[i] < batch->memory_z[i]) & batch->not_nearer[i] & batch->overflow[i];
        batch->coverage[i] = to_i16(batch->coverage[i] * (intersects != 0 ? distance : 8) >> 3);
    }
}

/* Anti-aliasing blends the interior edges of a surface:
 *   blending = force_blend || (antialias && !overflow && not_nearer)
 *   written  = (antialias ? coverage > 0 : sample 0 is covered) && both tests pass */
static void decide_blend_and_write(struct rdp_batch *restrict batch)
{
    const struct rdp_mode *mode = batch->mode;
    const int16_t forced = mode->other.force_blend;
    const int16_t can_blend = mode->can_blend;
    const int16_t antialias = mode->other.antialias;

    FOR_EACH_LANE(i, batch->count) {
        const int16_t is_covered = to_i16((min_i16(batch->coverage[i], 1) & antialias) |
                                          (batch->sample0_covered[i] & ~antialias));
        batch->blending[i] =
            to_i16(forced | (can_blend & ~batch->overflow[i] & batch->not_nearer[i]));
        batch->written[i] = to_i16(is_covered & batch->depth_passes[i] & batch->alpha_passes[i]);
    }
}

void STAGE(rdp_test_depth)(struct rdp_batch *batch, const int32_t *z)
{
    FOR_EACH_LANE(i, batch->count)
        batch->overflow[i] = to_i16(batch->coverage[i] + batch->memory_coverage[i]) >= 8;

    if (batch->mode->other.z_test) {
        compare_depth(batch, z);
        if (batch->mode->other.z_mode == RDP_Z_INTERPENETRATING)
            scale_intersection_coverage(batch, z);
    } else {
        rdp_fill_lanes(batch->depth_passes, 1, batch->count);
        rdp_fill_lanes(batch->not_nearer, 1, batch->count);
        rdp_fill_lanes(batch->memory_slope, 15, batch->count);
    }
    decide_blend_and_write(batch);
}

void STAGE(rdp_write_depth)(struct rdp_batch *restrict batch)
{
    const int32_t code_top = batch->slope_code >> 2;
    const uint16_t hidden = (uint16_t)(RDRAM_HIDDEN_SET | (batch->slope_code & 3));

    FOR_EACH_LANE(i, batch->count)
        rdp_merge_word(&batch->depth_words, i, batch->written[i],
                       (uint16_t)(rdp_z_compress(batch->z[i]) | code_top), hidden);
    STAGE(rdp_store_segments)(batch, &batch->mode->depth, &batch->depth_words);
}
