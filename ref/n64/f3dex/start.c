/* A microcode's initial state, at the start of a task or after G_LOAD_UCODE.
 * Evidence: microcode (its data segment, and its output). */
#include "n64/f3dex/start.h"

#include <inttypes.h>
#include <string.h>

#include "n64/f3dex/deviations.h"

#define DEFAULT_OTHER_MODES 0xEF080CFF
#define DEFAULT_SCISSOR UINT64_C(0xED000000005003C0) /* 320x240 */
#define EMPTY_SCISSOR UINT64_C(0xED00000000000000)   /* no line is drawn */

void f3dex_set_clip_ratio(struct f3dex *f3dex, int16_t ratio)
{
    for (int plane = PLANE_LEFT; plane <= PLANE_TOP; plane++)
        f3dex->state.planes[plane][AXIS_W] = (int16_t)(plane < PLANE_RIGHT ? ratio : -ratio);
}

/* One black light and a red ambient. Without a gSPLookAt, s follows +Y and t follows +X. */
static void set_default_lights(struct f3dex_state *state)
{
    state->lights[LOOK_AT_X] = (struct f3dex_light){.direction = {0, 127, 0}};
    state->lights[LOOK_AT_Y] = (struct f3dex_light){{{0, 128}, {0, 128}}, {127, 0, 0}};
    state->lights[FIRST_LIGHT + 1] = (struct f3dex_light){{{255}, {255}}};
    state->light_count = 1;
    state->directions_stale = true;
}

void f3dex_reset_state(struct f3dex *f3dex, const struct f3dex_microcode *microcode, uint32_t next)
{
    static const int16_t planes[PLANE_COUNT][4] = {{1, 0, 0, 0}, {0, 1, 0, 0},  {1, 0, 0, 0},
                                                   {0, 1, 0, 0}, {0, 0, 1, -1}, {0, 0, 1, 1}};
    struct f3dex_state *state = &f3dex->state;

    f3dex->microcode = *microcode;
    f3dex_deviate_microcode(f3dex);
    memset(state, 0, sizeof *state);

    state->flow.next = next;
    state->other_modes[0] = DEFAULT_OTHER_MODES;
    state->scissor = microcode->starts_with_empty_scissor ? EMPTY_SCISSOR : DEFAULT_SCISSOR;
    state->persp_normalize = 0xFFFF;
    if (microcode->starts_with_clipping)
        state->geometry_mode = F3DEX_GEOMETRY(microcode->generation, CLIPPING);
    state->fog_multiplier = microcode->initial_fog_multiplier;
    if (microcode->has_default_lights)
        set_default_lights(state);
    memcpy(state->planes, planes, sizeof planes);
    state->planes[PLANE_NEAR][AXIS_Z] = f3dex->microcode.no_near_plane ? 0 : 1;
    f3dex_set_clip_ratio(f3dex, (int16_t)f3dex->microcode.clip_ratio);
    f3dex_deviate_start(f3dex);
}

/* G_LOAD_UCODE supplies only addresses, so the microcode is identified by the label in its data
 * segment. The last G_RDPHALF_1 holds the segment's physical address. */
static enum goldpipe_status identify_microcode(const struct f3dex *f3dex,
                                               const struct f3dex_microcode **found)
{
    const uint32_t address = f3dex_get_dma_address(f3dex->state.flow.half_1);
    const uint32_t size =
        min_u32(F3DEX_DATA_SIZE, f3dex->bus.size - min_u32(address, f3dex->bus.size));
    const uint8_t *data = size > 0 ? f3dex->bus.read(f3dex->bus.user, address, size) : NULL;
    struct f3dex_label label;

    TRY(env_spend_work(f3dex->env, size));
    if (data == NULL || !f3dex_read_label(data, size, &label))
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the data at 0x%06" PRIx32 " names no microcode: it has no text such as "
                          "\"RSP Gfx ucode F3DEX 1.23\"",
                          address);
    *found = f3dex_find_microcode(label.name);
    if (*found == NULL)
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED, "the microcode %s is not modelled",
                          label.name);
    if ((*found)->generation != f3dex->microcode.generation)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "%s cannot load %s, which is of another generation",
                          f3dex->microcode.name, (*found)->name);
    if (!f3dex_is_exact_model(*found, &label))
        env_warn(f3dex->env, "G_LOAD_UCODE: release %s of %s is drawn as release %s", label.release,
                 (*found)->name, (*found)->release);
    return GOLDPIPE_OK;
}

/* The list continues under the new microcode, with all other state reset, including segments and
 * the call stack. With load_ucode_preserves_state, the members assigned below are preserved. */
enum goldpipe_status f3dex_run_load_ucode(struct f3dex *f3dex)
{
    struct f3dex_state *state = &f3dex->state;
    const struct f3dex_state previous = *state;
    const struct f3dex_microcode *microcode;

    TRY(identify_microcode(f3dex, &microcode));
    f3dex_reset_state(f3dex, microcode, previous.flow.next);
    if (is_tracing(f3dex->env, GOLDPIPE_TRACE_COMMANDS))
        trace_text(f3dex->env, "microcode", "%s", microcode->name);
    if (!f3dex->microcode.load_ucode_preserves_state)
        return GOLDPIPE_OK;

    state->flow = previous.flow;
    state->modelview = previous.modelview;
    state->projection = previous.projection;
    state->combined = previous.combined;
    state->matrix_depth = previous.matrix_depth;
    state->viewport = previous.viewport;
    state->has_first_viewport = previous.has_first_viewport;
    state->first_viewport = previous.first_viewport;
    state->persp_normalize = previous.persp_normalize;
    state->scissor = previous.scissor;
    state->rectangle = previous.rectangle;
    memcpy(state->other_modes, previous.other_modes, sizeof state->other_modes);
    return GOLDPIPE_OK;
}
