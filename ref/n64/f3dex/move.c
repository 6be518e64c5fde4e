/* G_MOVEMEM and G_MOVEWORD write words into a target in the microcode's state. A write outside the
 * target is an error.
 * Evidence: documented (gbi.h); microcode. */
#include "n64/f3dex/move.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "n64/f3dex/deviations.h"
#include "n64/f3dex/start.h"

#define LIGHT_SIZE 16
#define VIEWPORT_SIZE 16
#define F3DEX1_MOVE_SIZE 16

static enum goldpipe_status check_offset(const struct f3dex *f3dex, const char *target_name,
                                         uint32_t offset, uint32_t size)
{
    if (offset % 4 == 0 && offset < size)
        return GOLDPIPE_OK;
    return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED, "offset 0x%" PRIx32 " is not a word of the %s",
                      offset, target_name);
}

static void store_halves(int16_t *halves, uint32_t word)
{
    halves[0] = (int16_t)sign_extend(word >> 16, 16);
    halves[1] = (int16_t)sign_extend(word, 16);
}

static enum goldpipe_status store_matrix(const struct f3dex *f3dex, struct f3dex_matrix *matrix,
                                         uint32_t offset, uint32_t word)
{
    TRY(check_offset(f3dex, "matrix", offset, F3DEX_MTX_SIZE));
    f3dex_store_matrix_word(matrix, offset, word);
    return GOLDPIPE_OK;
}

static enum goldpipe_status store_viewport(struct f3dex *f3dex, uint32_t offset, uint32_t word)
{
    struct f3dex_viewport *viewport = &f3dex->state.viewport;

    TRY(check_offset(f3dex, "viewport", offset, VIEWPORT_SIZE));
    store_halves((offset < 8 ? viewport->scale : viewport->translate) + offset % 8 / 2, word);
    if (offset == VIEWPORT_SIZE - 4)
        f3dex_deviate_viewport(f3dex);
    return GOLDPIPE_OK;
}

static uint32_t get_light_stride(const struct f3dex *f3dex)
{
    return f3dex_is_gbi_2(f3dex) ? F3DEX2_LIGHT_STRIDE : F3DEX1_LIGHT_STRIDE;
}

/* `offset` is relative to LookAt X. */
static enum goldpipe_status store_light(struct f3dex *f3dex, uint32_t offset, uint32_t word)
{
    const uint32_t slot = offset / get_light_stride(f3dex);
    const uint32_t member_offset = offset % get_light_stride(f3dex);

    if (slot >= LIGHT_SLOTS)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, "light %" PRIu32 " is past the last, LIGHT_%d",
                          slot - FIRST_LIGHT + 1, F3DEX_MAX_LIGHTS + 1);
    TRY(check_offset(f3dex, "light", member_offset, LIGHT_SIZE));

    struct f3dex_light *light = &f3dex->state.lights[slot];
    if (member_offset < 8)
        store_be32(light->colors[member_offset / 4], word);
    for (int j = 0; member_offset == 8 && j < 3; j++)
        light->direction[j] = sign_extend(word >> (24 - 8 * j), 8);
    if (member_offset == 8)
        store_halves(light->position, word);
    if (member_offset == 12) {
        light->position[AXIS_Z] = (int16_t)sign_extend(word >> 16, 16);
        light->quadratic_attenuation = (uint8_t)(word >> 8);
    }
    f3dex->state.loaded_words[slot] |= 1U << member_offset / 4;
    return GOLDPIPE_OK;
}

static enum goldpipe_status store_f3dex1_word(struct f3dex *f3dex, uint32_t index, uint32_t offset,
                                              uint32_t word)
{
    switch (index) {
    case F3DEX1_MV_VIEWPORT:
        return store_viewport(f3dex, offset, word);
    case F3DEX1_MV_LOOKATX:
        return store_light(f3dex, LOOK_AT_X * F3DEX1_LIGHT_STRIDE + offset, word);
    case F3DEX1_MV_LOOKATY:
        return store_light(f3dex, LOOK_AT_Y * F3DEX1_LIGHT_STRIDE + offset, word);
    case F3DEX1_MV_MATRIX_1:
        return store_matrix(f3dex, &f3dex->state.combined, offset, word);
    case F3DEX1_MV_MATRIX_2:
    case F3DEX1_MV_MATRIX_3:
    case F3DEX1_MV_MATRIX_4:
        offset += F3DEX1_MOVE_SIZE * (1 + (index - F3DEX1_MV_MATRIX_2) / 2);
        return store_matrix(f3dex, &f3dex->state.combined, offset, word);
    case F3DEX1_MV_TXTATT:
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED, "the effect of G_MV_TXTATT is unknown");
    default:
        if (index < F3DEX1_MV_L0 || index > F3DEX1_MV_L7 || index % 2 != 0)
            return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, "unknown index 0x%02" PRIx32, index);
        offset += F3DEX1_LIGHT_STRIDE * (FIRST_LIGHT + (index - F3DEX1_MV_L0) / 2);
        return store_light(f3dex, offset, word);
    }
}

/* A write to the modelview or projection matrix does not invalidate the combined matrix. */
static enum goldpipe_status store_f3dex2_word(struct f3dex *f3dex, uint32_t index, uint32_t offset,
                                              uint32_t word)
{
    switch (index) {
    case F3DEX2_MV_MMTX:
        return store_matrix(f3dex, &f3dex->state.modelview, offset, word);
    case F3DEX2_MV_PMTX:
        return store_matrix(f3dex, &f3dex->state.projection, offset, word);
    case F3DEX2_MV_MATRIX:
        return store_matrix(f3dex, &f3dex->state.combined, offset, word);
    case F3DEX2_MV_VIEWPORT:
        return store_viewport(f3dex, offset, word);
    case F3DEX2_MV_LIGHT:
        return store_light(f3dex, offset, word);
    case F3DEX2_MV_POINT:
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED,
                          "G_MV_POINT, a raw copy into the vertex cache, is not modelled");
    default:
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, "unknown index 0x%02" PRIx32, index);
    }
}

enum goldpipe_status f3dex_run_movemem(struct f3dex *f3dex)
{
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const struct f3dex2_movemem move = f3dex2_movemem_decode(f3dex->command);
    const uint32_t size = is_gbi_1 ? F3DEX1_MOVE_SIZE : 8 * (move.last_unit + 1);
    const uint8_t *bytes;

    TRY(f3dex_read_rdram(f3dex, move.address, size, &bytes));
    for (uint32_t offset = 0; offset < size; offset += 4) {
        const uint32_t word = load_be32(bytes + offset);
        TRY(is_gbi_1 ? store_f3dex1_word(f3dex, f3dex1_movemem_decode(f3dex->command).index, offset,
                                         word)
                     : store_f3dex2_word(f3dex, move.index, 8 * move.first_unit + offset, word));
    }
    return GOLDPIPE_OK;
}

/* Under F3DEX_GBI, bit 31 of `word` invalidates the light directions. */
static void store_light_count(struct f3dex *f3dex, uint32_t word)
{
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const uint32_t bytes = is_gbi_1 ? word & 0xFFFF : word & 0xFF;
    const int32_t strides = (int32_t)(bytes / get_light_stride(f3dex));

    f3dex->state.light_count = bytes % get_light_stride(f3dex) != 0 ? -1
                               : is_gbi_1                           ? strides - 1
                                                                    : strides;
    f3dex->state.directions_stale = !is_gbi_1 || bit(word, 31);
}

/* gSPClipRatio writes the z and w factors of the four side planes. */
static enum goldpipe_status store_clip_plane(struct f3dex *f3dex, uint32_t offset, uint32_t word)
{
    TRY(check_offset(f3dex, "clip planes", offset, sizeof f3dex->state.planes));
    store_halves(&f3dex->state.planes[offset / 8][offset % 8 / 2], word);

    const int32_t ratio = f3dex_get_clip_ratio(f3dex);
    if (f3dex->microcode.has_documented_ratio_range && f3dex->microcode.kind == F3DEX_REJECTS &&
        offset == 4 && (ratio < 2 || ratio > 6) &&
        env_query_rule(f3dex->env, RULE_REJ_RATIO_CHECKED))
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "%s is documented to take FRUSTRATIO_2 to FRUSTRATIO_6, not ratio "
                          "%" PRId32 " (rule rej-ratio-checked; the hardware profile obeys it)",
                          f3dex->microcode.name, ratio);
    f3dex_deviate_clip_ratio(f3dex);
    return GOLDPIPE_OK;
}

/* Index 0x0C is G_MW_POINTS, Fast3D's way to modify a vertex, or F3DEX2's G_MW_FORCEMTX. */
static enum goldpipe_status store_point_or_force(struct f3dex *f3dex, uint32_t offset,
                                                 uint32_t word)
{
    if (f3dex_is_gbi_2(f3dex)) {
        TRY(check_offset(f3dex, "G_MW_FORCEMTX flag", offset, 4));
        f3dex->state.combined_stale = bits(word, 23, 16) == 0;
        return GOLDPIPE_OK;
    }
    if (f3dex->microcode.uses_fast_setup)
        return f3dex_fail(f3dex, GOLDPIPE_NOT_MODELLED,
                          "G_MW_POINTS is not modelled under %s; use gSPModifyVertex",
                          f3dex->microcode.name);
    return f3dex_modify_vertex(f3dex, offset / F3DEX1_VERTEX_SIZE, offset % F3DEX1_VERTEX_SIZE,
                               word);
}

enum goldpipe_status f3dex_run_moveword(struct f3dex *f3dex)
{
    struct f3dex_state *state = &f3dex->state;
    const struct f3dex1_moveword gbi_1 = f3dex1_moveword_decode(f3dex->command);
    const struct f3dex2_moveword gbi_2 = f3dex2_moveword_decode(f3dex->command);
    const bool is_gbi_1 = !f3dex_is_gbi_2(f3dex);
    const uint32_t index = is_gbi_1 ? gbi_1.index : gbi_2.index;
    const uint32_t offset = is_gbi_1 ? gbi_1.offset : gbi_2.offset;
    const uint32_t word = gbi_1.value;

    switch (index) {
    case F3DEX_MW_MATRIX:
        return store_matrix(f3dex, &state->combined, offset, word);
    case F3DEX_MW_NUMLIGHT:
        TRY(check_offset(f3dex, "light count", offset, 4));
        store_light_count(f3dex, word);
        return GOLDPIPE_OK;
    case F3DEX_MW_CLIP:
        return store_clip_plane(f3dex, offset, word);
    case F3DEX_MW_SEGMENT:
        TRY(check_offset(f3dex, "table of 16 segments", offset, sizeof state->flow.segments));
        state->flow.segments[offset / 4] = word;
        return GOLDPIPE_OK;
    case F3DEX_MW_FOG:
        TRY(check_offset(f3dex, "fog factors", offset, 4));
        state->fog_multiplier = sign_extend(word >> 16, 16);
        state->fog_offset = sign_extend(word, 16);
        return GOLDPIPE_OK;
    case F3DEX_MW_LIGHTCOL:
        return store_light(f3dex, FIRST_LIGHT * get_light_stride(f3dex) + offset, word);
    case F3DEX1_MW_POINTS:
        return store_point_or_force(f3dex, offset, word);
    case F3DEX_MW_PERSPNORM:
        TRY(check_offset(f3dex, "perspNormalize value", offset, 4));
        state->persp_normalize = (int32_t)(word & 0xFFFF);
        return GOLDPIPE_OK;
    default:
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, "unknown index 0x%02" PRIx32, index);
    }
}
