/* Evidence: documented (gbi.h); microcode for out-of-range fields. */
#include "n64/f3dex/decode.h"

#include <inttypes.h>

struct f3dex_matrix_load f3dex_decode_matrix_load(const struct f3dex *f3dex)
{
    if (!f3dex_is_gbi_2(f3dex)) {
        const struct f3dex1_mtx mtx = f3dex1_mtx_decode(f3dex->command);
        return (struct f3dex_matrix_load){mtx.projection, mtx.load, mtx.push, mtx.address};
    }
    const struct f3dex2_mtx mtx = f3dex2_mtx_decode(f3dex->command);
    return (struct f3dex_matrix_load){mtx.projection, mtx.load, !mtx.no_push, mtx.address};
}

uint32_t f3dex_decode_pop_count(const struct f3dex *f3dex)
{
    if (!f3dex_is_gbi_2(f3dex))
        return 1;
    return f3dex2_popmtx_decode(f3dex->command).bytes / F3DEX_MTX_SIZE;
}

static enum goldpipe_status decode_f3dex1_range(const struct f3dex *f3dex,
                                                struct f3dex_vertex_range *range)
{
    const struct f3dex1_vtx vtx = f3dex1_vtx_decode(f3dex->command);

    if (f3dex_is_fast3d_vtx(f3dex->command))
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, F3DEX_FAST3D_HINT);
    if (vtx.count <= f3dex->microcode.max_load_count &&
        vtx.last_byte + 1 < F3DEX_VTX_SIZE * vtx.count)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the length field covers only %" PRIu32 " bytes for %" PRIu32 " vertices",
                          vtx.last_byte + 1, vtx.count);
    *range = (struct f3dex_vertex_range){vtx.first, vtx.count};
    return GOLDPIPE_OK;
}

static enum goldpipe_status decode_f3dex2_range(const struct f3dex *f3dex,
                                                struct f3dex_vertex_range *range)
{
    const struct f3dex2_vtx vtx = f3dex2_vtx_decode(f3dex->command);

    if (vtx.count > vtx.end)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "%" PRIu32 " vertices cannot end before slot %" PRIu32, vtx.count,
                          vtx.end);
    *range = (struct f3dex_vertex_range){vtx.end - vtx.count, vtx.count};
    return GOLDPIPE_OK;
}

static enum goldpipe_status decode_fast3d_range(const struct f3dex *f3dex,
                                                struct f3dex_vertex_range *range)
{
    const struct fast3d_vtx vtx = fast3d_vtx_decode(f3dex->command);
    const struct f3dex1_vtx gbi_1 = f3dex1_vtx_decode(f3dex->command);

    *range = (struct f3dex_vertex_range){vtx.first, vtx.last_vertex + 1};
    if (vtx.size == F3DEX_VTX_SIZE * range->count)
        return GOLDPIPE_OK;
    if (gbi_1.last_byte + 1 == F3DEX_VTX_SIZE * gbi_1.count)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT, F3DEX_GBI_HINT);
    return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                      "the length field is %" PRIu32 " bytes for %" PRIu32 " vertices", vtx.size,
                      range->count);
}

enum goldpipe_status f3dex_decode_vertex_range(const struct f3dex *f3dex,
                                               struct f3dex_vertex_range *range)
{
    if (f3dex->microcode.generation == F3DEX_FAST3D)
        return decode_fast3d_range(f3dex, range);
    return f3dex_is_gbi_2(f3dex) ? decode_f3dex2_range(f3dex, range)
                                 : decode_f3dex1_range(f3dex, range);
}

/* Fast3D tests vertices until their offset equals end_offset. gbi.h computes that offset modulo 16
 * slots, so a range that includes slot 15 does not terminate. */
static enum goldpipe_status decode_fast3d_cull_range(const struct f3dex *f3dex,
                                                     struct f3dex_vertex_range *range)
{
    const struct fast3d_culldl cull = fast3d_culldl_decode(f3dex->command);
    const uint32_t first = cull.first_offset / F3DEX1_VERTEX_SIZE;

    if (cull.first_offset % F3DEX1_VERTEX_SIZE != 0 || cull.end_offset % F3DEX1_VERTEX_SIZE != 0)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "offsets %" PRIu32 " and %" PRIu32 " must be multiples of %d under %s",
                          cull.first_offset, cull.end_offset, F3DEX1_VERTEX_SIZE,
                          f3dex->microcode.name);
    if (cull.end_offset <= cull.first_offset)
        return f3dex_fail(f3dex, GOLDPIPE_HANG,
                          "end offset %" PRIu32 " is not after first offset %" PRIu32
                          ", which hangs %s; gSPCullDisplayList requires vstart <= vend < 15",
                          cull.end_offset, cull.first_offset, f3dex->microcode.name);
    *range = (struct f3dex_vertex_range){first, cull.end_offset / F3DEX1_VERTEX_SIZE - first};
    return GOLDPIPE_OK;
}

enum goldpipe_status f3dex_decode_cull_range(const struct f3dex *f3dex,
                                             struct f3dex_vertex_range *range)
{
    if (f3dex->microcode.generation == F3DEX_FAST3D)
        return decode_fast3d_cull_range(f3dex, range);

    const struct f3dex_culldl cull = f3dex_culldl_decode(f3dex->command);
    if (cull.first > cull.last)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the first slot, %" PRIu32 ", is after the last, %" PRIu32, cull.first,
                          cull.last);
    *range = (struct f3dex_vertex_range){cull.first, cull.last - cull.first + 1};
    return GOLDPIPE_OK;
}

/* Only a flat triangle reads Fast3D's flag. */
enum goldpipe_status f3dex_decode_triangle(const struct f3dex *f3dex, uint32_t word,
                                           struct f3dex_triangle_slots *triangle)
{
    if (f3dex->microcode.generation != F3DEX_FAST3D) {
        const struct f3dex_tri tri = f3dex_tri_decode(word);
        *triangle = (struct f3dex_triangle_slots){{tri.a, tri.b, tri.c}};
        return GOLDPIPE_OK;
    }
    const struct fast3d_tri tri = fast3d_tri_decode(word);
    const uint32_t scaled_slots[3] = {tri.a, tri.b, tri.c};

    for (int i = 0; i < 3; i++) {
        if (scaled_slots[i] % FAST3D_SLOT_SCALE != 0)
            return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                              "slot field %" PRIu32 " must be a multiple of %d under %s",
                              scaled_slots[i], FAST3D_SLOT_SCALE, f3dex->microcode.name);
        triangle->slots[i] = scaled_slots[i] / FAST3D_SLOT_SCALE;
    }
    triangle->provoking_index = f3dex_has_mode(f3dex, SHADING_SMOOTH) ? 0 : tri.flag;
    if (triangle->provoking_index > 2)
        return f3dex_fail(f3dex, GOLDPIPE_BAD_INPUT,
                          "the flag of a flat triangle is %" PRIu32 ", outside 0..2", tri.flag);
    return GOLDPIPE_OK;
}

uint32_t f3dex_decode_other_mode_mask(const struct f3dex *f3dex)
{
    if (!f3dex_is_gbi_2(f3dex)) {
        const struct f3dex1_setothermode field = f3dex1_setothermode_decode(f3dex->command);
        return (uint32_t)(((UINT64_C(1) << min_u32(field.length, 32)) - 1) << field.shift % 32);
    }
    const struct f3dex2_setothermode field = f3dex2_setothermode_decode(f3dex->command);
    return UINT32_MAX << (31 - field.last_bit % 32) >> field.bits_above % 32;
}
