/* The state after GXInit, for NTSC at 640 x 480. Lights, other matrices, TEV registers, color
 * combiners 1..15 and indirect matrices are not written. */
#include "sdk/gx/sdk.h"

#define WIDTH 640
#define HEIGHT 480
#define XF_REVISION_BITS 0x3f
#define BP_REVISION_BITS 0x0f

static void init_vertices(struct sdk *sdk)
{
    sdk_GXClearVtxDesc(sdk);
    for (uint32_t format = 0; format < GX_VERTEX_FORMATS; format++) {
        sdk->shadow.vat[format].byte_dequant = sdk->shadow.vat[format].cache_enhance = true;
        sdk_GXSetVtxAttrFmt(sdk, format, SDK_VA_POS, SDK_POS_XYZ, SDK_F32, 0);
        sdk_GXSetVtxAttrFmt(sdk, format, SDK_VA_NRM, SDK_NRM_XYZ, SDK_F32, 0);
        for (uint32_t attr = SDK_VA_CLR0; attr <= SDK_VA_CLR1; attr++)
            sdk_GXSetVtxAttrFmt(sdk, format, attr, SDK_CLR_RGBA, SDK_RGBA8, 0);
        for (uint32_t attr = SDK_VA_TEX0; attr <= SDK_VA_TEX7; attr++)
            sdk_GXSetVtxAttrFmt(sdk, format, attr, SDK_TEX_ST, SDK_F32, 0);
    }
    for (uint32_t attr = SDK_VA_POS; attr <= SDK_LIGHT_ARRAY; attr++)
        sdk_GXSetArray(sdk, attr, (struct sdk_data){0}, 0);
    sdk_GXInvalidateVtxCache(sdk);
    sdk_GXSetLineWidth(sdk, 6, SDK_TO_ZERO);
    sdk_GXSetPointSize(sdk, 6, SDK_TO_ZERO);
}

/* The SDK's initial projection is a placeholder: a program must set its own. */
static void init_transform(struct sdk *sdk)
{
    f32 identity[12];
    sdk_MTXIdentity(identity);
    sdk_send_xf(sdk, GX_XF_DUAL_TEXTURE, gx_dual_texture_encode((struct gx_dual_texture){true}));
    sdk_GXLoadPosMtxImm(sdk, identity, SDK_PNMTX0);
    sdk_GXLoadNrmMtxImm(sdk, identity, SDK_PNMTX0);
    sdk_GXLoadTexMtxImm(sdk, identity, SDK_IDENTITY, SDK_MTX3x4);
    sdk_GXLoadTexMtxImm(sdk, identity, SDK_PTIDENTITY, SDK_MTX3x4);
    sdk_GXSetCurrentMtx(sdk, SDK_PNMTX0);
    for (uint32_t coord = 0; coord < GX_XF_TEXGENS; coord++) {
        sdk_GXSetTexCoordGen(sdk, coord, SDK_TG_MTX2x4, SDK_TG_TEX0 + coord, SDK_IDENTITY);
        sdk_GXEnableTexOffsets(sdk, coord, false, false);
    }
    sdk_GXSetNumTexGens(sdk, 1);

    sdk->shadow.z_scale = f32_from_int(SDK_MAX_Z24 + 1);
    sdk_GXSetViewport(sdk, 0, 0, f32_from_int(WIDTH), f32_from_int(HEIGHT), 0, F32_ONE);
    sdk_GXSetProjectionv(
        sdk, (const f32[]){F32_ONE, 0, F32_ONE, 0, f32_negate(F32_ONE), f32_negate(F32_TWO), 0});
    sdk_GXSetCoPlanar(sdk, false);
    sdk_GXSetCullMode(sdk, SDK_CULL_BACK);
    sdk_GXSetClipMode(sdk, SDK_CLIP_ENABLE);
    sdk_GXSetScissor(sdk, 0, 0, WIDTH, HEIGHT);
    sdk_GXSetScissorBoxOffset(sdk, 0, 0);

    sdk_GXSetNumChans(sdk, 0);
    for (uint32_t channel = SDK_COLOR0A0; channel <= SDK_COLOR1A1; channel++) {
        sdk_GXSetChanCtrl(sdk, channel, false, SDK_SRC_REG, SDK_SRC_VTX, SDK_LIGHT_NULL,
                          SDK_DF_NONE, SDK_AF_NONE);
        sdk_GXSetChanAmbColor(sdk, channel, 0);
        sdk_GXSetChanMatColor(sdk, channel, UINT32_MAX);
    }
}

static void init_textures(struct sdk *sdk, struct sdk_data white)
{
    for (uint32_t i = 0; i < SDK_BIGTLUT0; i++)
        sdk_GXInitTlutRegion(sdk, sdk->tlut_regions[i], 0xc0000 + 0x2000 * i, SDK_TLUT_256);
    for (uint32_t i = 0; i <= SDK_BIGTLUT3 - SDK_BIGTLUT0; i++)
        sdk_GXInitTlutRegion(sdk, sdk->tlut_regions[SDK_BIGTLUT0 + i], 0xe0000 + 0x8000 * i,
                             SDK_TLUT_1K);
    sdk_GXInvalidateTexAll(sdk);

    uint32_t texture[GOLDPIPE_TEX_WORDS];
    sdk_GXInitTexObj(sdk, texture, white, 4, 4, SDK_TF_IA8, SDK_CLAMP, SDK_CLAMP, false);
    for (uint32_t map = 0; map < GX_MAPS; map++)
        sdk_GXLoadTexObj(sdk, texture, map);
}

static void init_tev(struct sdk *sdk)
{
    for (uint32_t stage = 0; stage < GX_TEV_STAGES; stage++) {
        if (stage < GX_MAPS)
            sdk_GXSetTevOrder(sdk, stage, stage, stage, SDK_COLOR0A0);
        else
            sdk_GXSetTevOrder(sdk, stage, SDK_TEXCOORD_NULL, SDK_TEXMAP_NULL, SDK_COLOR_NULL);
        sdk_GXSetTevKColorSel(sdk, stage, SDK_TEV_KCSEL_1_4);
        sdk_GXSetTevKAlphaSel(sdk, stage, SDK_TEV_KASEL_1);
        sdk_GXSetTevSwapMode(sdk, stage, SDK_TEV_SWAP0, SDK_TEV_SWAP0);
        sdk_GXSetTevDirect(sdk, stage);
    }
    sdk_GXSetNumTevStages(sdk, 1);
    sdk_GXSetTevOp(sdk, SDK_TEVSTAGE0, SDK_REPLACE);
    sdk_GXSetTevSwapModeTable(sdk, SDK_TEV_SWAP0, SDK_CH_RED, SDK_CH_GREEN, SDK_CH_BLUE,
                              SDK_CH_ALPHA);
    for (uint32_t c = SDK_CH_RED; c <= SDK_CH_BLUE; c++)
        sdk_GXSetTevSwapModeTable(sdk, SDK_TEV_SWAP1 + c, c, c, c, SDK_CH_ALPHA);
    sdk_GXSetNumIndStages(sdk, 0);
    for (uint32_t stage = 0; stage < GX_IND_STAGES; stage++)
        sdk_GXSetIndTexCoordScale(sdk, stage, SDK_ITS_1, SDK_ITS_1);
}

static void init_pixel_engine(struct sdk *sdk)
{
    sdk_GXSetAlphaCompare(sdk, SDK_ALWAYS, 0, SDK_AOP_AND, SDK_ALWAYS, 0);
    sdk_GXSetZTexture(sdk, SDK_ZT_DISABLE, SDK_TF_Z8, 0);
    sdk_GXSetFog(sdk, SDK_FOG_NONE, 0, F32_ONE, f32_recip(f32_from_int(10)), F32_ONE, 0);
    sdk_GXSetFogRangeAdj(sdk, false, 0, NULL);
    sdk_GXSetBlendMode(sdk, SDK_BM_NONE, SDK_BL_SRCALPHA, SDK_BL_INVSRCALPHA, SDK_LO_CLEAR);
    sdk_GXSetColorUpdate(sdk, true);
    sdk_GXSetAlphaUpdate(sdk, true);
    sdk_GXSetDither(sdk, true);
    sdk_GXSetZMode(sdk, true, SDK_LEQUAL, true);
    sdk_GXSetZCompLoc(sdk, true);
    sdk_GXSetDstAlpha(sdk, false, 0);
    sdk_GXSetPixelFmt(sdk, SDK_PF_RGB8_Z24, SDK_ZC_LINEAR);
    sdk_GXSetFieldMask(sdk, true, true);
    sdk_GXSetFieldMode(sdk, false, false);
    sdk_GXClearBoundingBox(sdk);

    sdk_GXSetCopyClear(sdk, 0x404040ff, SDK_MAX_Z24);
    sdk_GXSetDispCopySrc(sdk, 0, 0, WIDTH, HEIGHT);
    sdk_GXSetDispCopyDst(sdk, WIDTH, HEIGHT);
    sdk_GXSetDispCopyYScale(sdk, F32_ONE);
    sdk_GXSetCopyClamp(sdk, SDK_CLAMP_TOP | SDK_CLAMP_BOTTOM);
    sdk_GXSetCopyFilter(sdk, false, NULL, true, (const uint32_t[]){8, 8, 10, 12, 10, 8, 8});
}

void sdk_init(struct sdk *sdk, struct sdk_data white)
{
    *sdk = (struct sdk){.machine = sdk->machine, .call = sdk->call, .on_host = white.host != NULL};
    sdk->list.restores_shadow = true;
    sdk_send_xf(sdk, GX_XF_REVISION, XF_REVISION_BITS);
    sdk_send_bp(sdk, GX_BP_REVISION, BP_REVISION_BITS);
    init_vertices(sdk);
    init_transform(sdk);
    init_textures(sdk, white);
    init_tev(sdk);
    init_pixel_engine(sdk);
}
