/* G_MTX and G_POPMTX. A console stores the modelview stack in RDRAM; the model stores it in struct
 * f3dex.
 * Evidence: microcode. */
#include "n64/f3dex/matrix.h"

#include <inttypes.h>

#include "base/bytes.h"
#include "n64/f3dex/decode.h"

void f3dex_store_matrix_word(struct f3dex_matrix *matrix, uint32_t offset, uint32_t word)
{
    const uint32_t index = offset % (F3DEX_MTX_SIZE / 2) / 2;

    for (uint32_t i = 0; i < 2; i++) {
        int32_t *element = &matrix->m[index / 4][index % 4 + i];
        const int32_t half = sign_extend(i == 0 ? word >> 16 : word, 16);
        *element = offset < F3DEX_MTX_SIZE / 2 ? join_halves(half, *element)
                                               : join_halves(*element >> 16, half);
    }
}

/* a * b, with each product rounded down separately. In rows 2 and 3, F3DEX2 saturates the fraction
 * of an overflowing element differently. */
static struct f3dex_matrix multiply_matrices(const struct f3dex *f3dex,
                                             const struct f3dex_matrix *a,
                                             const struct f3dex_matrix *b)
{
    struct f3dex_matrix result;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            int64_t sum = 0;
            for (int k = 0; k < 3; k++)
                sum += multiply_wide(a->m[i][k], b->m[k][j]);
            result.m[i][j] = i < 2 || f3dex->microcode.matrix_algorithm == F3DEX1_ALGORITHM
                                 ? saturate_i32(sum + multiply_wide(a->m[i][3], b->m[3][j]))
                                 : multiply_add(sum, a->m[i][3], b->m[3][j]);
        }
    }
    return result;
}

void f3dex_update_combined(struct f3dex *f3dex)
{
    if (f3dex->state.combined_stale)
        f3dex->state.combined =
            multiply_matrices(f3dex, &f3dex->state.modelview, &f3dex->state.projection);
    f3dex->state.combined_stale = false;
}

/* combined = modelview * projection. If that is deferred, the next G_VTX overwrites any direct
 * write to the combined matrix. */
static void invalidate_combined(struct f3dex *f3dex)
{
    f3dex->state.combined_stale = true;
    f3dex->state.directions_stale = true;
    if (!f3dex->microcode.defers_combined_matrix)
        f3dex_update_combined(f3dex);
}

static enum goldpipe_status push_modelview(struct f3dex *f3dex)
{
    if (f3dex->state.matrix_depth == f3dex->microcode.matrix_stack_depth) {
        env_warn(f3dex->env, "G_MTX: the usual stack of %" PRIu32 " matrices is full, %s",
                 f3dex->microcode.matrix_stack_depth,
                 f3dex->microcode.checks_matrix_stack ? "so the push is dropped"
                                                      : "and the push writes past it");
        if (f3dex->microcode.checks_matrix_stack)
            return GOLDPIPE_OK;
    }
    if (f3dex->state.matrix_depth == F3DEX_PUSH_LIMIT)
        return f3dex_fail(f3dex, GOLDPIPE_LIMIT, "more than %u pushed matrices (F3DEX_PUSH_LIMIT)",
                          F3DEX_PUSH_LIMIT);
    f3dex->matrix_stack[f3dex->state.matrix_depth++] = f3dex->state.modelview;
    return GOLDPIPE_OK;
}

enum goldpipe_status f3dex_run_mtx(struct f3dex *f3dex)
{
    const struct f3dex_matrix_load mtx = f3dex_decode_matrix_load(f3dex);
    struct f3dex_matrix *current =
        mtx.projection ? &f3dex->state.projection : &f3dex->state.modelview;
    struct f3dex_matrix operand = {0};
    const uint8_t *bytes;

    TRY(f3dex_read_rdram(f3dex, mtx.address, F3DEX_MTX_SIZE, &bytes));
    for (uint32_t offset = 0; offset < F3DEX_MTX_SIZE; offset += 4)
        f3dex_store_matrix_word(&operand, offset, load_be32(bytes + offset));
    if (mtx.push && !mtx.projection)
        TRY(push_modelview(f3dex));
    *current = mtx.load ? operand : multiply_matrices(f3dex, &operand, current);
    invalidate_combined(f3dex);
    return GOLDPIPE_OK;
}

/* Popping an empty stack changes no matrix. */
void f3dex_run_popmtx(struct f3dex *f3dex)
{
    const uint32_t count = min_u32(f3dex_decode_pop_count(f3dex), f3dex->state.matrix_depth);

    f3dex->state.directions_stale |= f3dex->microcode.empty_pop_updates_lights;
    if (count == 0)
        return;
    f3dex->state.matrix_depth -= count;
    f3dex->state.modelview = f3dex->matrix_stack[f3dex->state.matrix_depth];
    invalidate_combined(f3dex);
}
