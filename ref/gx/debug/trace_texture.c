/* The pixel trace of texture lookups and indirect texturing. */
#include "gx/debug/trace_pixel.h"
#include "gx/debug/views.h"

static void trace_slot(const struct gx_batch *batch, const char *name, uint32_t slot)
{
    trace_fixed(batch->observer->env, name, GX_TEXEL_BITS, batch->coord[slot][0][batch->traced],
                batch->coord[slot][1][batch->traced]);
}

void gx_observe_indirect_stage(struct gx_batch *batch, uint32_t number)
{
    const struct env *env = batch->observer->env;
    const struct gx_indirect_stage *stage = &batch->state->indirect[number];
    batch->observer->stage = GX_TEV_STAGES;
    if (batch->traced < 0)
        return;

    trace_open(env, NULL, "indirect stage %u", number);
    if (!stage->lookup.live) {
        trace_text(env, "note", "no TEV stage reads it");
        return;
    }
    gx_trace_coord_number(env, stage->slot);
    trace_integer(env, "shift", stage->shift.s, stage->shift.t);
}

void gx_trace_indirect_transform(const struct gx_batch *batch, uint32_t number)
{
    const struct env *env = batch->observer->env;
    const struct gx_indirect_transform *transform = &batch->state->stages[number].transform;
    const bool displaces = transform->live && transform->command.matrix != 0;
    const int32_t lane = batch->traced;
    if (!transform->live && !transform->bump_live)
        return;

    trace_open(env, NULL, "indirect");
    gx_ind_command_trace(env, gx_ind_command_encode(transform->command));
    trace_integer(env, "raw offsets", batch->lane_registers[transform->offset[0]][lane],
                  batch->lane_registers[transform->offset[1]][lane],
                  batch->lane_registers[transform->offset[2]][lane]);
    if (displaces && transform->command.kind == GX_IND_STATIC) {
        trace_fixed(env, "top row", 10, transform->matrix[0][0], transform->matrix[0][1],
                    transform->matrix[0][2]);
        trace_fixed(env, "bottom row", 10, transform->matrix[1][0], transform->matrix[1][1],
                    transform->matrix[1][2]);
    }
    if (displaces)
        trace_integer(env, "scale exponent", transform->exponent);
    if (transform->live) {
        trace_slot(batch, "before", transform->slot);
        trace_slot(batch, "after", GX_SLOT_TRANSFORMED + number);
    }
    if (transform->bump_live)
        trace_integer(env, "bump alpha", batch->lane_registers[transform->bump][lane]);
    trace_close(env);
}

void gx_observe_lookup(struct gx_batch *batch, const struct gx_lookup *lookup)
{
    const struct env *env = batch->observer->env;
    const struct gx_sampler *sampler = &batch->state->samplers[lookup->map];
    const struct gx_texture_key *key = &sampler->texture->key;
    if (batch->traced < 0)
        return;

    trace_open(env, NULL, "texture");
    trace_integer(env, "map", lookup->map);
    trace_named(env, "format", key->format, GX_TEXEL_FORMAT_NAMES);
    trace_integer(env, "size", key->width, key->height);
    if (sampler->palette != NULL) {
        trace_hex(env, "palette", gx_get_tlut_address(sampler->palette->tlut.base, 0));
        trace_named(env, "palette format", sampler->palette->tlut.format, GX_PALETTE_FORMAT_NAMES);
    }
    trace_named(env, "wrap s", sampler->mode.wrap_s, GX_WRAP_NAMES);
    trace_named(env, "wrap t", sampler->mode.wrap_t, GX_WRAP_NAMES);
    trace_slot(batch, "position", lookup->slot);
    if (sampler->needs_lod) {
        trace_fixed(env, "lod", GX_LOD_BITS,
                    batch->measured_lod[LANE_STEP + batch->traced / 4 * 4]);
        trace_fixed(env, "lod limits", GX_LOD_BITS, sampler->lod.min, sampler->lod.max);
    }
}

static void trace_origin(const struct env *env, const struct gx_tlut_origin *origin)
{
    if (origin->writer == GX_TLUT_UNWRITTEN) {
        trace_text(env, "loaded by", "nothing: this entry was never loaded");
    } else if (origin->writer == GX_TLUT_BY_SNAPSHOT) {
        trace_text(env, "loaded by", "the capture's snapshot of TMEM");
    } else if (origin->writer == GX_TLUT_BY_PRELOAD) {
        trace_text(env, "loaded by", "a texture preload");
        trace_location(env, "loaded at", origin->location);
    } else {
        trace_text(env, "loaded by", "palette load %u: %u entries from 0x%08x to TMEM 0x%x",
                   origin->number, GX_TLUT_GROUP * origin->load.count_16, origin->source,
                   gx_get_tlut_address(origin->load.base, 0));
        trace_location(env, "loaded at", origin->location);
    }
}

static void trace_memory_origin(const struct gx_observer *observer, uint32_t address)
{
    const struct gx_memory *memory = observer->memory;
    uint32_t number;
    if (!gx_memory_find_copy(memory, address, &number)) {
        trace_text(observer->env, "written by", "%s",
                   gx_memory_count_supplied(memory, address, 1) == 0
                       ? "nothing: the log never supplied it"
                       : "the CPU");
    } else if (memory->copy_count - number > GX_RECENT_TRANSFERS) {
        trace_text(observer->env, "written by", "EFB copy %u", number);
    } else {
        const struct gx_copy_origin *copy = &memory->copies[number % GX_RECENT_TRANSFERS];
        trace_text(observer->env, "written by", "EFB copy %u: %ux%u pixels at (%u, %u) to 0x%08x",
                   number, copy->source.width, copy->source.height, copy->source.x, copy->source.y,
                   copy->address);
        trace_location(observer->env, "written at", copy->location);
    }
}

static void trace_tmem_origin(const struct gx_observer *observer, uint32_t address)
{
    const struct gx_tmem *tmem = observer->tmem;
    const struct gx_line_origin *line = &tmem->lines[address / GX_LINE];
    if (line->is_preloaded) {
        trace_text(observer->env, "loaded by", "texture preload %u, from 0x%08x", line->number,
                   line->source + address % GX_LINE);
        if (tmem->preloads - line->number <= GX_RECENT_TRANSFERS)
            trace_location(observer->env, "loaded at",
                           tmem->preload_locations[line->number % GX_RECENT_TRANSFERS]);
        return;
    }
    struct gx_tlut_origin origin = {tmem->has_snapshot ? GX_TLUT_BY_SNAPSHOT : GX_TLUT_UNWRITTEN};
    if (address >= GX_TMEM_HIGH_BANK) {
        const struct gx_tlut_origin palette =
            gx_tmem_get_palette_origin(tmem, 0, (address - GX_TMEM_HIGH_BANK) / GX_LINE);
        if (palette.writer == GX_TLUT_BY_LOAD)
            origin = palette;
    }
    trace_origin(observer->env, &origin);
}

/* `offset` is the texel's byte offset in its level. */
static void trace_texel_source(const struct gx_observer *observer, const struct gx_sampler *sampler,
                               uint32_t level, uint32_t offset)
{
    const struct gx_texture_key *key = &sampler->texture->key;
    if (key->preloaded) {
        const uint32_t address = gx_get_preloaded_address(key, level, offset);
        trace_hex(observer->env, "tmem address", address);
        trace_open(observer->env, NULL, "texel source");
        trace_tmem_origin(observer, address);
        trace_close(observer->env);
        return;
    }
    const uint32_t address = key->address + gx_get_level_offset(key, level) + offset;
    trace_hex(observer->env, "address", address);
    if (sampler->is_stale)
        trace_text(observer->env, "stale",
                   "the texel is from the texture cache, and precedes the write below");
    trace_memory_origin(observer, address);
}

static void trace_tap(const struct gx_batch *batch, const struct gx_sampler *sampler,
                      uint32_t level, int tap)
{
    const struct env *env = batch->observer->env;
    const struct gx_texture_key *key = &sampler->texture->key;
    const uint32_t offset = (uint32_t)batch->tap_offset[tap][batch->traced];
    const uint32_t x = offset % key->width;
    const uint32_t y = offset / key->width - gx_get_level_row(key->height, level);
    const uint32_t in_level = gx_get_texel_offset((enum gx_texel_format)key->format,
                                                  gx_get_level_dimension(key->width, level), x, y);
    const int32_t weight_s = batch->tap_weight[0][batch->traced];
    const int32_t weight_t = batch->tap_weight[1][batch->traced];
    const int32_t one = 1 << GX_TEXEL_BITS;

    trace_open(env, NULL, "tap %d", tap);
    trace_integer(env, "texel", x, y);
    trace_texel_source(batch->observer, sampler, level, in_level);
    if (sampler->palette != NULL) {
        const uint32_t index = sampler->texture->texels[offset];
        trace_integer(env, "index", index);
        trace_hex(env, "entry address", gx_get_tlut_address(sampler->palette->tlut.base, index));
        trace_hex(env, "entry", sampler->palette->entries[index]);
        trace_origin(env, &sampler->palette->origins[index / GX_TLUT_GROUP]);
    }
    gx_trace_color(env, "color", batch->tap[tap][batch->traced]);
    trace_fixed(env, "weight", 2 * GX_TEXEL_BITS,
                (tap % 2 == 1 ? weight_s : one - weight_s) *
                    (tap / 2 == 1 ? weight_t : one - weight_t));
    trace_close(env);
}

void gx_observe_probe(struct gx_batch *batch, int32_t probe)
{
    if (batch->traced < 0)
        return;
    trace_open(batch->observer->env, NULL, "anisotropic sample %d", probe);
    trace_slot(batch, "position", GX_SLOT_PROBE);
}

void gx_observe_level(struct gx_batch *batch, const struct gx_lookup *lookup, int32_t level_offset)
{
    const struct env *env = batch->observer->env;
    const struct gx_sampler *sampler = &batch->state->samplers[lookup->map];
    const int32_t lane = batch->traced;
    if (level_offset == 0)
        gx_view_taps(batch, sampler);
    if (lane < 0)
        return;

    const int32_t next_weight = sampler->needs_lod ? batch->level_weight[lane] : 0;
    const uint32_t level = sampler->needs_lod ? (uint32_t)(batch->level[lane] + level_offset) : 0;
    const bool linear =
        sampler->needs_lod ? batch->linear[lane] != 0 : sampler->mode.magnify_linear;
    if (level_offset > 0 && next_weight == 0)
        return;

    trace_open(env, NULL, "level %u", level);
    trace_text(env, "filter", linear ? "linear" : "nearest");
    if (next_weight != 0)
        trace_fixed(env, "weight", GX_LOD_BITS,
                    level_offset > 0 ? next_weight : (1 << GX_LOD_BITS) - next_weight);
    for (int tap = 0; tap < (linear ? GX_TAPS : 1); tap++)
        trace_tap(batch, sampler, level, tap);
    trace_close(env);
}

void gx_observe_texel(struct gx_batch *batch, const struct gx_lookup *lookup)
{
    if (batch->traced < 0)
        return;
    gx_lanes16 *texel = &batch->lane_registers[lookup->texel];
    const int32_t lane = batch->traced;
    trace_rgba(batch->observer->env, "texel", texel[GX_R][lane], texel[GX_G][lane],
               texel[GX_B][lane], texel[GX_A][lane]);
    trace_close(batch->observer->env);
}
