/* Matrices, projection, viewport and scissor. */
#include <string.h>

#include "sdk/arithmetic.h"
#include "sdk/gx/sdk.h"

#define SCISSOR_LIMIT (2048 - GX_SCREEN_BIAS)

/* The XF address of a matrix of `rows` rows that starts at row `id`. */
static uint32_t get_matrix_address(struct sdk *sdk, uint32_t id, uint32_t rows)
{
    sdk_check(sdk, id <= GX_XF_MATRIX_ROWS - rows, "the matrix at row %u exceeds matrix memory",
              id);
    return GX_XF_MATRICES + 4 * id;
}

static uint32_t get_normal_address(struct sdk *sdk, uint32_t id)
{
    sdk_check(sdk, id <= GX_XF_NORMAL_ROWS - 3, "the normal matrix at row %u exceeds matrix memory",
              id);
    return GX_XF_NORMAL_MATRICES + 3 * id;
}

static uint32_t get_texture_row_count(uint32_t type)
{
    return type == SDK_MTX2x4 ? 2 : 3;
}

static uint32_t get_texture_address(struct sdk *sdk, uint32_t id, uint32_t type)
{
    if (id < SDK_PTTEXMTX0)
        return get_matrix_address(sdk, id, get_texture_row_count(type));
    sdk_check(sdk, type == SDK_MTX3x4, "a post matrix must be %s", "GX_MTX3x4");
    sdk_check(sdk, id <= SDK_PTIDENTITY, "the post matrix id %u is above GX_PTIDENTITY", id);
    return GX_XF_POST_MATRICES + 4 * (id - SDK_PTTEXMTX0);
}

void sdk_GXLoadPosMtxImm(struct sdk *sdk, const f32 *m, uint32_t id)
{
    sdk_send_xf_words(sdk, get_matrix_address(sdk, id, 3), m, 12);
}

void sdk_GXLoadPosMtxIndx(struct sdk *sdk, uint32_t index, uint32_t id)
{
    sdk_send_indexed(sdk, SDK_POS_MTX_ARRAY, index, get_matrix_address(sdk, id, 3), 12);
}

void sdk_GXLoadNrmMtxImm3x3(struct sdk *sdk, const f32 *m, uint32_t id)
{
    sdk_send_xf_words(sdk, get_normal_address(sdk, id), m, 9);
}

void sdk_GXLoadNrmMtxImm(struct sdk *sdk, const f32 *m, uint32_t id)
{
    const f32 left[9] = {m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]};
    sdk_GXLoadNrmMtxImm3x3(sdk, left, id);
}

void sdk_GXLoadNrmMtxIndx3x3(struct sdk *sdk, uint32_t index, uint32_t id)
{
    sdk_send_indexed(sdk, SDK_NRM_MTX_ARRAY, index, get_normal_address(sdk, id), 9);
}

void sdk_GXLoadTexMtxImm(struct sdk *sdk, const f32 *m, uint32_t id, uint32_t type)
{
    sdk_send_xf_words(sdk, get_texture_address(sdk, id, type), m, 4 * get_texture_row_count(type));
}

void sdk_GXLoadTexMtxIndx(struct sdk *sdk, uint32_t index, uint32_t id, uint32_t type)
{
    sdk_send_indexed(sdk, SDK_TEX_MTX_ARRAY, index, get_texture_address(sdk, id, type),
                     4 * get_texture_row_count(type));
}

/* Sends the CP and XF copies of the matrix index register that contains `slot`. */
void sdk_send_matrix_rows(struct sdk *sdk, uint32_t slot)
{
    uint32_t words[2];
    gx_matrix_rows_encode(&sdk->shadow.rows, words);
    const bool second = slot > 4;
    sdk_send_cp(sdk, second ? GX_CP_MATRIX_INDEX_B : GX_CP_MATRIX_INDEX_A, words[second]);
    sdk_send_xf(sdk, second ? GX_XF_MATRIX_INDEX_B : GX_XF_MATRIX_INDEX_A, words[second]);
}

void sdk_GXSetCurrentMtx(struct sdk *sdk, uint32_t id)
{
    sdk->shadow.rows.row[0] = sdk_check_id(sdk, "matrix row", id, GX_XF_MATRIX_ROWS);
    sdk_send_matrix_rows(sdk, 0);
}

void sdk_GXSetProjectionv(struct sdk *sdk, const f32 *values)
{
    const struct gx_projection_type type = {.orthographic = !f32_is_zero(values[0])};
    uint32_t words[7];
    memcpy(words, values + 1, 6 * sizeof(f32));
    words[6] = gx_projection_type_encode(type);
    sdk_send_xf_words(sdk, GX_XF_PROJECTION, words, COUNT_OF(words));

    memcpy(sdk->shadow.projection, values, sizeof sdk->shadow.projection);
    sdk->shadow.projection[0] = type.orthographic ? F32_ONE : F32_ZERO;
}

void sdk_GXSetProjection(struct sdk *sdk, const f32 *m, uint32_t type)
{
    const bool orthographic = type == SDK_ORTHOGRAPHIC;
    const f32 values[] = {
        orthographic ? F32_ONE : F32_ZERO,
        m[0],
        m[2 + orthographic],
        m[5],
        m[6 + orthographic],
        m[10],
        m[11],
    };
    sdk_GXSetProjectionv(sdk, values);
}

/* Scale x, y, z, then offset x, y, z. */
static void compute_viewport_words(const struct sdk_shadow *shadow, f32 words[6])
{
    const f32 *values = shadow->viewport;
    const f32 bias = f32_from_int(GX_SCREEN_BIAS);
    const f32 half_width = mul(values[2], F32_HALF);
    const f32 half_height = mul(values[3], F32_HALF);
    const f32 far_z = mul(values[5], shadow->z_scale);
    words[0] = half_width;
    words[1] = f32_negate(half_height);
    words[2] = sub(far_z, mul(values[4], shadow->z_scale));
    words[3] = add(bias, add(values[0], half_width));
    words[4] = add(bias, add(values[1], half_height));
    words[5] = add(far_z, shadow->z_offset);
}

void sdk_GXSetViewport(struct sdk *sdk, f32 left, f32 top, f32 width, f32 height, f32 near_z,
                       f32 far_z)
{
    const f32 values[] = {left, top, width, height, near_z, far_z};
    memcpy(sdk->shadow.viewport, values, sizeof values);
    f32 words[6];
    compute_viewport_words(&sdk->shadow, words);
    sdk_send_xf_words(sdk, GX_XF_VIEWPORT, words, COUNT_OF(words));
}

void sdk_GXSetViewportJitter(struct sdk *sdk, f32 left, f32 top, f32 width, f32 height, f32 near_z,
                             f32 far_z, uint32_t field)
{
    sdk_GXSetViewport(sdk, left, field == 0 ? sub(top, F32_HALF) : top, width, height, near_z,
                      far_z);
}

void sdk_GXSetZScaleOffset(struct sdk *sdk, f32 scale, f32 offset)
{
    const f32 largest = f32_from_int(SDK_MAX_Z24);
    sdk->shadow.z_scale = add(mul(largest, scale), F32_ONE);
    sdk->shadow.z_offset = mul(largest, offset);
    f32 words[6];
    compute_viewport_words(&sdk->shadow, words);
    sdk_send_xf(sdk, GX_XF_VIEWPORT + 2, words[2]);
    sdk_send_xf(sdk, GX_XF_VIEWPORT + 5, words[5]);
}

void sdk_GXSetScissor(struct sdk *sdk, uint32_t left, uint32_t top, uint32_t width, uint32_t height)
{
    sdk_check(sdk,
              (uint64_t)left + width <= SCISSOR_LIMIT && (uint64_t)top + height <= SCISSOR_LIMIT,
              "left + width or top + height exceeds %d", SCISSOR_LIMIT);
    const uint32_t values[] = {left, top, width, height};
    memcpy(sdk->shadow.scissor, values, sizeof values);

    const struct gx_scissor first = {.x = left + GX_SCREEN_BIAS, .y = top + GX_SCREEN_BIAS};
    const struct gx_scissor last = {.x = first.x + width - 1, .y = first.y + height - 1};
    sdk_send_bp(sdk, GX_BP_SCISSOR_TOP_LEFT, gx_scissor_encode(first));
    sdk_send_bp(sdk, GX_BP_SCISSOR_BOTTOM_RIGHT, gx_scissor_encode(last));
}

void sdk_GXSetScissorBoxOffset(struct sdk *sdk, int32_t x, int32_t y)
{
    const uint32_t biased_x = sdk_check_id(sdk, "x + 342 =", (uint32_t)x + GX_SCREEN_BIAS, 2048);
    const uint32_t biased_y = sdk_check_id(sdk, "y + 342 =", (uint32_t)y + GX_SCREEN_BIAS, 2048);
    const struct gx_scissor_offset offset = {biased_x / 2, biased_y / 2};
    sdk_send_bp(sdk, GX_BP_SCISSOR_OFFSET, gx_scissor_offset_encode(offset));
}

void sdk_GXSetClipMode(struct sdk *sdk, uint32_t mode)
{
    const struct gx_clip_disable disable = {.no_clipping = bit(mode, 0)};
    sdk_send_xf(sdk, GX_XF_CLIP_DISABLE, gx_clip_disable_encode(disable));
}

/* `projection` and `viewport` are as GXGetProjectionv and GXGetViewportv give them. */
void sdk_GXProject(f32 x, f32 y, f32 z, const f32 *m, const f32 *projection, const f32 *viewport,
                   f32 *sx, f32 *sy, f32 *sz)
{
    f32 eye[3];
    sdk_MTXMultVec(m, (const f32[]){x, y, z}, eye);
    const bool orthographic = !f32_is_zero(projection[0]);
    const f32 inverse_w = orthographic ? F32_ONE : f32_recip(f32_negate(eye[2]));

    f32 device[3];
    for (int i = 0; i < 3; i++) {
        const f32 factor = orthographic || i == 2 ? F32_ONE : eye[2];
        const f32 clip =
            add(mul(projection[1 + 2 * i], eye[i]), mul(projection[2 + 2 * i], factor));
        device[i] = mul(clip, inverse_w);
    }
    *sx = add(viewport[0], mul(add(F32_ONE, device[0]), mul(viewport[2], F32_HALF)));
    *sy = add(viewport[1], mul(sub(F32_ONE, device[1]), mul(viewport[3], F32_HALF)));
    *sz = add(viewport[5], mul(device[2], sub(viewport[5], viewport[4])));
}
