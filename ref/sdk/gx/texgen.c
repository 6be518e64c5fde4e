/* Texgens, and the scale from normalized coordinates to texels. */
#include "sdk/gx/sdk.h"

void sdk_GXSetNumTexGens(struct sdk *sdk, uint32_t count)
{
    sdk_check(sdk, count <= GX_XF_TEXGENS, "count is %u, outside 0..8", count);
    sdk->shadow.gen_mode.texgens = count;
    sdk->shadow.pending |= SDK_PENDING_GEN_MODE;
    sdk_send_xf(sdk, GX_XF_TEXGEN_COUNT, gx_texgen_count_encode((struct gx_texgen_count){count}));
}

static bool is_bump(uint32_t func)
{
    return func >= SDK_TG_BUMP0 && func <= SDK_TG_BUMP7;
}

static bool is_generated(uint32_t src)
{
    return src >= SDK_TG_TEXCOORD0 && src <= SDK_TG_TEXCOORD6;
}

static bool is_color(uint32_t src)
{
    return src == SDK_TG_COLOR0 || src == SDK_TG_COLOR1;
}

/* Returns NULL if the manual's table of accepted values has this combination, or else the error
 * message. */
static const char *validate_texgen(uint32_t coord, uint32_t func, uint32_t src, uint32_t mtx)
{
    if (coord >= GX_XF_TEXGENS)
        return "the coordinate must be GX_TEXCOORD0..7";
    if (is_bump(func))
        return is_generated(src) ? NULL : "a bump's source must be GX_TG_TEXCOORD0..6";
    if (func == SDK_TG_SRTG)
        return is_color(src) ? NULL : "SRTG's source must be GX_TG_COLOR0 or GX_TG_COLOR1";
    if (func > SDK_TG_SRTG)
        return "the function is unknown";
    if (src > SDK_TG_TEX7)
        return "a regular texgen's source must be a vertex's position, vector or texcoord";
    if (mtx < SDK_TEXMTX0 || mtx > SDK_IDENTITY || mtx % 3 != 0)
        return "the matrix must be GX_TEXMTX0..9 or GX_IDENTITY";
    return NULL;
}

/* A source that has no input row selects GX_ROW_TEX0. */
static struct gx_texgen make_texgen_register(uint32_t func, uint32_t src)
{
    static const enum gx_source_row vector_rows[] = {GX_ROW_POSITION, GX_ROW_NORMAL,
                                                     GX_ROW_BINORMAL, GX_ROW_TANGENT};
    struct gx_texgen texgen = {.stq = func == SDK_TG_MTX3x4, .abc1 = src < SDK_TG_TEX0};
    texgen.source_row = src < SDK_TG_TEX0    ? vector_rows[src]
                        : src <= SDK_TG_TEX7 ? GX_ROW_TEX0 + (src - SDK_TG_TEX0)
                        : is_color(src)      ? GX_ROW_COLORS
                                             : GX_ROW_TEX0;
    if (is_bump(func)) {
        texgen.type = GX_TEXGEN_BUMP;
        texgen.bump_source = src - SDK_TG_TEXCOORD0;
        texgen.bump_light = func - SDK_TG_BUMP0;
    } else if (func == SDK_TG_SRTG) {
        texgen.type = src == SDK_TG_COLOR0 ? GX_TEXGEN_COLOR0 : GX_TEXGEN_COLOR1;
        texgen.source_row = GX_ROW_COLORS;
    }
    return func <= SDK_TG_SRTG ? texgen : (struct gx_texgen){0};
}

/* The SDK itself enforces little of the table, so GX_PNMTXn works as a texture matrix. A bump or
 * SRTG texgen has its matrices and `normalize` written too, and the GPU ignores them. */
void sdk_GXSetTexCoordGen2(struct sdk *sdk, uint32_t coord, uint32_t func, uint32_t src,
                           uint32_t mtx, bool normalize, uint32_t postmtx)
{
    const char *error = validate_texgen(coord, func, src, mtx);
    if (error != NULL && env_query_rule(sdk->machine->env, RULE_TEXGEN_ARGUMENTS_CHECKED)) {
        sdk_check(sdk, false, "%s; the call is outside the accepted table and changes nothing",
                  error);
        return;
    }
    coord = sdk_check_id(sdk, "coordinate", coord, GX_XF_TEXGENS);
    sdk_check(sdk, !is_bump(func) || is_generated(src), "%s", error);
    sdk_check(sdk, postmtx - SDK_PTTEXMTX0 < GX_XF_MATRIX_ROWS,
              "postmtx is %u, not GX_PTTEXMTX0..19 or GX_PTIDENTITY", postmtx);

    const struct gx_post_texgen post = {postmtx - SDK_PTTEXMTX0, normalize};
    sdk_send_xf(sdk, GX_XF_TEXGEN + coord, gx_texgen_encode(make_texgen_register(func, src)));
    sdk_send_xf(sdk, GX_XF_POST_TEXGEN + coord, gx_post_texgen_encode(post));
    sdk->shadow.rows.row[1 + coord] = sdk_check_id(sdk, "matrix row", mtx, GX_XF_MATRIX_ROWS);
    sdk_send_matrix_rows(sdk, 1 + coord);
}

void sdk_GXSetTexCoordGen(struct sdk *sdk, uint32_t coord, uint32_t func, uint32_t src,
                          uint32_t mtx)
{
    sdk_GXSetTexCoordGen2(sdk, coord, func, src, mtx, false, SDK_PTIDENTITY);
}

static void send_scale(struct sdk *sdk, uint32_t coord)
{
    const struct gx_coord_scale *scale = sdk->shadow.coord_scale[coord];
    sdk_send_bp(sdk, GX_BP_COORD_S + 2 * coord, gx_coord_scale_encode(scale[0]));
    sdk_send_bp(sdk, GX_BP_COORD_T + 2 * coord, gx_coord_scale_encode(scale[1]));
}

static void scale_to_map(struct sdk *sdk, uint32_t coord, uint32_t map)
{
    struct sdk_shadow *shadow = &sdk->shadow;
    if (shadow->manual_scale[coord])
        return;
    struct gx_coord_scale *scale = shadow->coord_scale[coord];
    scale[0].scale_minus_1 = shadow->map_image[map].width_minus_1;
    scale[1].scale_minus_1 = shadow->map_image[map].height_minus_1;
    scale[0].range_bias = shadow->map_mode[map].wrap_s == GX_WRAP_REPEAT;
    scale[1].range_bias = shadow->map_mode[map].wrap_t == GX_WRAP_REPEAT;
    send_scale(sdk, coord);
}

/* Each coordinate takes the size of the last map that an active stage pairs it with. */
void sdk_send_coord_scales(struct sdk *sdk)
{
    const struct sdk_shadow *shadow = &sdk->shadow;
    for (uint32_t i = 0; i < min_u32(shadow->gen_mode.indirect_stages, GX_IND_STAGES); i++)
        scale_to_map(sdk, shadow->ind_order[i].coord, shadow->ind_order[i].map);
    for (uint32_t i = 0; i <= shadow->gen_mode.last_stage; i++)
        if (shadow->stage[i].scales_coord)
            scale_to_map(sdk, shadow->stage[i].order.coord, shadow->stage[i].order.map);
}

void sdk_GXSetTexCoordScaleManually(struct sdk *sdk, uint32_t coord, bool enable, uint32_t s,
                                    uint32_t t)
{
    coord = sdk_check_id(sdk, "coordinate", coord, GX_COORDS);
    sdk->shadow.manual_scale[coord] = enable;
    if (!enable)
        return;
    sdk->shadow.coord_scale[coord][0].scale_minus_1 = s - 1;
    sdk->shadow.coord_scale[coord][1].scale_minus_1 = t - 1;
    send_scale(sdk, coord);
}

/* GXSetTexCoordCylWrap and GXSetTexCoordBias are deferred with the automatic scale, unless the
 * scale is manual. */
void sdk_GXSetTexCoordCylWrap(struct sdk *sdk, uint32_t coord, bool s, bool t)
{
    coord = sdk_check_id(sdk, "coordinate", coord, GX_COORDS);
    sdk->shadow.coord_scale[coord][0].cylindrical = s;
    sdk->shadow.coord_scale[coord][1].cylindrical = t;
    if (sdk->shadow.manual_scale[coord])
        send_scale(sdk, coord);
}

void sdk_GXSetTexCoordBias(struct sdk *sdk, uint32_t coord, bool s, bool t)
{
    coord = sdk_check_id(sdk, "coordinate", coord, GX_COORDS);
    sdk->shadow.coord_scale[coord][0].range_bias = s;
    sdk->shadow.coord_scale[coord][1].range_bias = t;
    if (sdk->shadow.manual_scale[coord])
        send_scale(sdk, coord);
}

void sdk_GXEnableTexOffsets(struct sdk *sdk, uint32_t coord, bool lines, bool points)
{
    coord = sdk_check_id(sdk, "coordinate", coord, GX_COORDS);
    struct gx_coord_scale *s = &sdk->shadow.coord_scale[coord][0];
    s->line_offset = lines;
    s->point_offset = points;
    sdk_send_bp(sdk, GX_BP_COORD_S + 2 * coord, gx_coord_scale_encode(*s));
}
