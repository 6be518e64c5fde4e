/* Dead-code elimination: a backward liveness pass from the EFB write over the decoded stages. */
#include "gx/pixel/decode.h"

struct live_set {
    bool all_live; /* a trace or a view is reading the stages */
    bool lane_register[GX_LANE_REGISTERS];
    uint32_t slots;
};

static void mark_live(struct live_set *live_set, const gx_lane_register *lane_registers,
                      uint32_t count)
{
    for (uint32_t n = 0; n < count; n++)
        live_set->lane_register[lane_registers[n]] = true;
}

static bool is_any_component_live(const struct live_set *live_set, uint32_t first)
{
    const bool *lane_register = &live_set->lane_register[first];
    return lane_register[GX_R] || lane_register[GX_G] || lane_register[GX_B] || lane_register[GX_A];
}

static bool is_source_alpha(enum gx_blend_factor factor)
{
    return factor >= GX_FACTOR_SOURCE_ALPHA && factor < GX_FACTOR_STORED_ALPHA;
}

static void mark_outputs_live(struct live_set *live_set, const struct gx_pixel_state *state)
{
    const bool blends_by_alpha =
        state->blend_kind == GX_BLEND_FACTORS && (is_source_alpha(state->blend.source_factor) ||
                                                  is_source_alpha(state->blend.stored_factor));
    const bool stores_alpha = state->blend.alpha_update && state->layout.width[GX_A] > 0;

    if (state->blend.color_update || live_set->all_live)
        mark_live(live_set, state->output, 3);
    if (state->tests_alpha || blends_by_alpha || stores_alpha || live_set->all_live)
        mark_live(live_set, &state->output[GX_A], 1);
    if (state->ztex.op != GX_ZTEX_OFF)
        mark_live(live_set, state->ztex_bytes, 3);
}

static void prune_combiner(struct live_set *live_set, struct gx_combiner *combiner, bool compares)
{
    combiner->live =
        combiner->live && (live_set->lane_register[combiner->result] || live_set->all_live);
    if (combiner->live || live_set->all_live)
        mark_live(live_set,
                  (gx_lane_register[]){combiner->a, combiner->b, combiner->c, combiner->d}, 4);
    if (combiner->live && compares) {
        mark_live(live_set, combiner->left, 3);
        mark_live(live_set, combiner->right, 3);
    }
}

static void prune_lookup(struct live_set *live_set, struct gx_pixel_state *state,
                         struct gx_lookup *lookup)
{
    lookup->live =
        lookup->live && (is_any_component_live(live_set, lookup->texel) || live_set->all_live);
    if (lookup->live) {
        live_set->slots |= 1U << lookup->slot | 1U << lookup->lod_slot;
        state->in_quads |= state->samplers[lookup->map].needs_lod;
    }
}

static void prune_indirect_transform(struct live_set *live_set,
                                     struct gx_indirect_transform *transform, uint32_t to_slot)
{
    transform->live = transform->live && bit(live_set->slots, (int)to_slot);
    transform->bump_live = transform->bump_live && live_set->lane_register[transform->bump];
    if (transform->live)
        live_set->slots |= 1U << transform->slot | 1U << transform->previous_slot;
    if (transform->live || transform->bump_live)
        mark_live(live_set, transform->offset, 3);
}

void gx_prune_state(struct gx_pixel_state *state)
{
    struct live_set live_set = {.all_live = state->observed};
    mark_outputs_live(&live_set, state);

    for (uint32_t n = state->stage_count; n-- > 0;) {
        struct gx_tev_stage *stage = &state->stages[n];
        for (uint32_t c = 0; c < GX_COMPONENTS; c++)
            prune_combiner(&live_set, &stage->combiner[c],
                           stage->operation[c == GX_A].bias == GX_BIAS_COMPARE);
        prune_lookup(&live_set, state, &stage->lookup);
        prune_indirect_transform(&live_set, &stage->transform, GX_SLOT_TRANSFORMED + n);
    }
    for (uint32_t n = 0; n < state->indirect_count; n++) {
        prune_lookup(&live_set, state, &state->indirect[n].lookup);
        if (state->indirect[n].lookup.live)
            live_set.slots |= 1U << state->indirect[n].slot;
    }

    state->coords = bits(live_set.slots, GX_COORDS - 1, 0);
    for (uint32_t channel = 0; channel < GX_CHANNELS; channel++)
        state->channels |= (uint32_t)is_any_component_live(&live_set, GX_COMPONENTS * channel)
                           << channel;

    uint32_t live_count = 0;
    for (uint32_t n = 0; n < state->constant_count; n++)
        if (live_set.lane_register[state->constants[n].lane_register])
            state->constants[live_count++] = state->constants[n];
    state->constant_count = live_count;
}
