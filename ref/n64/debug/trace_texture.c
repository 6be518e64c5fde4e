/* The texture unit's part of a pixel trace. */
#include "n64/debug/observer.h"
#include "n64/rdp/pixel/formats.h"

static void explain_load(const struct rdp_observer *observer, const char *name, int32_t word)
{
    const struct tmem_origin *origin = &observer->log->origins[word / 4];
    if (origin->load == 0) {
        trace_text(observer->env, name, "nothing was ever loaded here");
        return;
    }
    trace_open(observer->env, &observer->log->locations[word / 4], "%s", name);
    trace_text(observer->env, "command", "%s", rdp_get_command_name(origin->opcode));
    trace_hex(observer->env, "source address", origin->address);
    trace_close(observer->env);
}

/* `nibble` and `entry` are as in struct rdp_taps. */
static void explain_source(const struct rdp_observer *observer, const struct rdp_tile *tile,
                           int32_t nibble, int32_t entry)
{
    const struct env *env = observer->env;
    const struct tmem *tmem = observer->primitive.tmem;
    const bool low_only = tile->tlut || tmem_is_split(&tile->layout);
    const int32_t byte = nibble / 2 % (low_only ? 2 * TMEM_HALF_WORDS : 2 * TMEM_WORDS);

    trace_hex(env, "tmem address", byte);
    trace_hex(env, "tmem word", tmem->words[byte / 2]);
    explain_load(observer, "texture load", byte / 2);
    if (!tile->tlut)
        return;
    trace_integer(env, "palette index", entry / 4);
    trace_hex(env, "palette address", 2 * (TMEM_HALF_WORDS + entry));
    trace_hex(env, "palette entry", rdp_get_palettes(tile, tmem)[entry]);
    explain_load(observer, "palette load", TMEM_HALF_WORDS + entry);
}

static void explain_tile(const struct env *env, const struct rdp_mode *mode, uint32_t number)
{
    const struct rdp_tile *tile = &mode->tiles[number];
    trace_integer(env, "tile", number);
    trace_named(env, "format", tile->layout.format, RDP_FORMAT_NAMES);
    trace_named(env, "size", tile->layout.size, RDP_SIZE_NAMES);
    trace_text(env, "tlut", "%s", !tile->tlut ? "off" : tile->tlut_ia ? "IA16" : "RGBA16");
}

/* The weight of each tap in an unchained result, u0.10. */
static void compute_tap_weights(const struct rdp_mode *mode, bool interpolated, int32_t fs,
                                int32_t ft, int32_t weights[RDP_TAPS])
{
    const bool upper = rdp_is_upper_triangle(to_i16(fs), to_i16(ft));
    if (interpolated && mode->other.mid_texel && fs == 16 && ft == 16) {
        weights[0] = weights[1] = weights[2] = weights[3] = 256;
        return;
    }
    weights[1] = interpolated ? 32 * (upper ? 32 - ft : fs) : 0;
    weights[2] = interpolated ? 32 * (upper ? 32 - fs : ft) : 0;
    weights[upper ? 3 : 0] = 1024 - weights[1] - weights[2];
    weights[upper ? 0 : 3] = 0;
}

static void explain_tap(const struct rdp_observer *observer, const struct rdp_taps *taps,
                        const struct rdp_tile *tile, int tap, int32_t lane)
{
    const rdp_lanes16 *color = taps->color[tap];
    trace_open(observer->env, NULL, "tap %d", tap);
    trace_integer(observer->env, "texel", taps->column[tap % 2][lane], taps->row[tap / 2][lane]);
    explain_source(observer, tile, taps->nibble[tap][lane], taps->entry[tap][lane]);
    trace_rgba(observer->env, "color", color[RDP_R][lane], color[RDP_G][lane], color[RDP_B][lane],
               color[RDP_A][lane]);
    trace_close(observer->env);
}

/* The taps of several texels share one set of arrays, so the stage runs again for this one. */
static void explain_texel(const struct rdp_observer *observer, struct rdp_batch *batch,
                          const char *name, int texel, int32_t lane)
{
    const struct env *env = observer->env;
    const struct rdp_mode *mode = batch->mode;
    const struct rdp_taps *taps = &batch->taps;
    const uint32_t tile = rdp_get_lane_tile(batch, texel, lane);
    const bool interpolated = rdp_is_interpolated(mode, texel);
    const bool chained = rdp_is_chained(mode, texel);
    LANE_ALIGNED rdp_lanes16 color[RDP_CHANNELS];
    int32_t weights[RDP_TAPS];

    STAGE(rdp_sample_tile)(batch, tile, texel, color);
    compute_tap_weights(mode, interpolated, taps->fraction_s[lane], taps->fraction_t[lane],
                        weights);

    trace_open(env, NULL, "%s", name);
    explain_tile(env, mode, tile);
    trace_text(env, "filter", "%s%s%s", mode->other.filter ? "three-point" : "point",
               interpolated ? "" : ", converted from YUV", chained ? ", chained" : "");
    trace_fixed(env, "fractions", 5, taps->fraction_s[lane], taps->fraction_t[lane]);
    for (int tap = 0; tap < taps->count; tap++)
        if (taps->count == 1 || chained || weights[tap] != 0)
            explain_tap(observer, taps, &mode->tiles[tile], tap, lane);
    if (taps->count > 1 && !chained)
        trace_fixed(env, "weights", 10, weights[0], weights[1], weights[2], weights[3]);
    trace_rgba(env, "color", color[RDP_R][lane], color[RDP_G][lane], color[RDP_B][lane],
               color[RDP_A][lane]);
    trace_close(env);
}

void rdp_explain_texturing(const struct rdp_observer *observer, struct rdp_batch *batch,
                           int32_t lane)
{
    const struct env *env = observer->env;
    const struct rdp_mode *mode = batch->mode;
    if (!mode->needs_first_texel && !mode->needs_second_texel && !mode->needs_lod)
        return;

    if (mode->other.perspective) {
        trace_fixed(env, "s and t before the divide", 21, batch->value[RDP_S][lane],
                    batch->value[RDP_T][lane]);
        trace_fixed(env, "w", 31, batch->value[RDP_W][lane]);
    }
    trace_fixed(env, "texcoord", 5, clamp_i32(batch->texcoords.s[lane], INT16_MIN, INT16_MAX),
                clamp_i32(batch->texcoords.t[lane], INT16_MIN, INT16_MAX));
    if (mode->needs_lod) {
        trace_fixed(env, "texels per pixel", 5, batch->lod[lane]);
        trace_fixed(env, "lod fraction", 8,
                    rdp_extend_factor(batch->signal[RDP_LOD_FRACTION][lane]));
    }
    if (mode->needs_first_texel)
        explain_texel(observer, batch, "texel 0", 0, lane);
    if (mode->needs_second_texel)
        explain_texel(observer, batch, "texel 1", 1, lane);
    if (mode->needs_next_texel)
        explain_texel(observer, batch, "texel 0 of the next pixel", 0, lane + batch->direction);
}

void rdp_explain_copy(const struct rdp_observer *observer, const struct rdp_mode *mode,
                      const struct rdp_copy_group *group, int32_t byte)
{
    const struct env *env = observer->env;
    const struct rdp_tile *tile = &mode->tiles[group->tile];
    const bool by_bytes = !tile->tlut && tile->layout.size != RDP_16_BIT && byte < RDP_TAPS;
    const int32_t texel = by_bytes ? byte : byte / 2;

    trace_fixed(env, "texcoord of the group", 5, clamp_i32(group->s, INT16_MIN, INT16_MAX),
                clamp_i32(group->t, INT16_MIN, INT16_MAX));
    trace_integer(env, "byte of the group", byte);
    explain_tile(env, mode, group->tile);
    trace_integer(env, "texel", group->column[texel], group->row);
    explain_source(observer, tile, group->nibble[texel], group->entry[texel]);
    trace_hex(env, "copied",
              mode->color.size == RDP_16_BIT ? group->pairs[byte / 2]
                                             : rdp_get_copy_byte(group, byte));
}
