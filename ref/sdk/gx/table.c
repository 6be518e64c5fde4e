/* The vector language's GX call table: calls.def, constants.def, and goldpipe's extensions. */
#include <string.h>

#include "sdk/gx/sdk.h"

static struct sdk *begin_raw_call(struct call_context *machine, const char *name)
{
    struct sdk *sdk = sdk_begin_call(machine, name, true);
    sdk_send_pending(sdk);
    return sdk;
}

static enum goldpipe_status write_raw_bp(struct call_context *machine,
                                         const struct call_argument *arguments)
{
    struct sdk *sdk = begin_raw_call(machine, "bp");
    sdk_check(sdk, arguments[1].word <= GX_BP_VALUE_MASK, "0x%x has more than 24 bits",
              arguments[1].word);
    sdk_send_bp(sdk, arguments[0].word, arguments[1].word);
    return sdk->status;
}

static enum goldpipe_status write_raw_cp(struct call_context *machine,
                                         const struct call_argument *arguments)
{
    struct sdk *sdk = begin_raw_call(machine, "cp");
    sdk_send_cp(sdk, arguments[0].word, arguments[1].word);
    return sdk->status;
}

static enum goldpipe_status write_raw_xf(struct call_context *machine,
                                         const struct call_argument *arguments)
{
    struct sdk *sdk = begin_raw_call(machine, "xf");
    sdk_send_xf(sdk, arguments[0].word, arguments[1].word);
    return sdk->status;
}

static enum goldpipe_status use_tlut_region(struct call_context *machine,
                                            const struct call_argument *arguments)
{
    struct sdk *sdk = sdk_begin_call(machine, "use_tlut_region", true);
    sdk_use_tlut_region(sdk, arguments[0].word, arguments[1].words);
    return sdk->status;
}

static enum goldpipe_status initialize_sdk(struct call_context *machine,
                                           const struct call_argument *arguments)
{
    (void)arguments;
    const struct sdk_data white = {.address = SDK_WHITE_TEXTURE, .size = 32};
    if (machine->memory_size >= white.address + white.size)
        memset(machine->memory + white.address, 0xff, white.size);
    struct sdk *sdk = sdk_begin_call(machine, "GXInit", true);
    sdk_init(sdk, white);
    return sdk->status;
}

static const struct call extension_calls[] = {
    {"bp", NULL, "u8 address, u32 value", write_raw_bp, CALL_RAW, .required_features = "raw",
     .note = "Writes a BP register. The SDK's copy of it does not change."},
    {"cp", NULL, "u8 address, u32 value", write_raw_cp, CALL_RAW, .required_features = "raw",
     .note = "Writes a CP register."},
    {"xf", NULL, "u16 address, u32 value", write_raw_xf, CALL_RAW, .required_features = "raw",
     .note = "Writes one XF word."},
    {"use_tlut_region", NULL, "GXTlut name, const GXTlutRegion *region", use_tlut_region,
     .required_features = "tlut-region", .export_as = "goldpipe_use_tlut_region",
     .note = "Gives a palette name, 0..63, a copy of the region. It stands for a callback passed "
             "to GXSetTlutRegionCallback."},
    {0},
};

static const struct call_macro macros[] = {
    {"GXVtxDescList", NULL, "struct { u32 attr; u32 type; }"},
    {"GXVtxDesc", NULL, "GXVtxDescList"},
    {"GXVtxAttrFmtList", NULL, "struct { u32 attr; u32 cnt; u32 type; u8 frac; }"},
    {"GXVtxAttrFmt", NULL, "struct { u32 vtxattr; u32 comptype; u32 compsize; u32 frac; }"},
    {"GXSetVtxDescv", "list",
     "for (int i_ = 0; (list)[i_].attr != GX_VA_NULL; i_++) "
     "GXSetVtxDesc((list)[i_].attr, (list)[i_].type)"},
    {"GX_SetVtxDescv", "list", "GXSetVtxDescv(list)"},
    {"GXSetVtxAttrFmtv", "format, list",
     "for (int i_ = 0; (list)[i_].attr != GX_VA_NULL; i_++) "
     "GXSetVtxAttrFmt(format, (list)[i_].attr, (list)[i_].cnt, (list)[i_].type, (list)[i_].frac)"},
    {"GX_SetVtxAttrFmtv", "format, list",
     "for (int i_ = 0; (list)[i_].vtxattr != GX_VA_NULL; i_++) GXSetVtxAttrFmt(format, "
     "(list)[i_].vtxattr, (list)[i_].comptype, (list)[i_].compsize, (list)[i_].frac)"},
    {"GXInitLightShininess", "light, s",
     "GXInitLightAttn(light, 0, 0, 1, (s) / 2.0f, 0, 1 - (s) / 2.0f)"},
    {"GX_InitLightShininess", "light, s", "GXInitLightShininess(light, s)"},
    {"GXInitLightPosv", "light, v", "GXInitLightPos(light, (v)->x, (v)->y, (v)->z)"},
    {"GX_InitLightPosv", "light, v", "GXInitLightPosv(light, v)"},
    {"GXInitLightDirv", "light, v", "GXInitLightDir(light, (v)->x, (v)->y, (v)->z)"},
    {"GX_InitLightDirv", "light, v", "GXInitLightDirv(light, v)"},
    {"GXInitSpecularDirv", "light, v", "GXInitSpecularDir(light, (v)->x, (v)->y, (v)->z)"},
    {"GX_InitSpecularDirv", "light, v", "GXInitSpecularDirv(light, v)"},
    {"GXInitSpecularDirHAv", "light, v, h",
     "GXInitSpecularDirHA(light, (v)->x, (v)->y, (v)->z, (h)->x, (h)->y, (h)->z)"},
    {"GX_InitSpecularDirHAv", "light, v, h", "GXInitSpecularDirHAv(light, v, h)"},
    {"GXMatrixIndex1x8", NULL, "GXMatrixIndex1u8"},
    {"GX_TEXMAPNULL", NULL, "GX_TEXMAP_NULL"},
    {"GX_Color3f32", "r, g, b", "GXColor3u8((u8)((r) * 255), (u8)((g) * 255), (u8)((b) * 255))"},
    {"GX_SetTevKColorS10", "id, c",
     "GXSetTevKColor(id, (GXColor){(u8)(c).r, (u8)(c).g, (u8)(c).b, (u8)(c).a})"},
    {"guVecNormalize", "v", "VECNormalize(v, v)"},
    {"MTXDegToRad", "a", "((a) * 0.01745329252f)"},
    {"MTXRadToDeg", "a", "((a) * 57.29577951f)"},
    {"DegToRad", "a", "MTXDegToRad(a)"},
    {"RadToDeg", "a", "MTXRadToDeg(a)"},
    {0},
};

static const struct call_constant constants[] = {
#define GOLDPIPE_CONSTANT(type, name, value, libogc, required_features)                            \
    {"GX_" #name, SDK_ALIAS_##libogc, #type, {value}, false, required_features},
#include <goldpipe/sdk/detail/constants.def>
    {0},
};

static const struct call_group *const groups[] = {
#define GOLDPIPE_GROUP(name, title)                                                                \
    &(const struct call_group){title, &sdk_call_list[SDK_GROUP_##name + 1]},
#include <goldpipe/sdk/detail/calls.def>
    &(const struct call_group){"Not in the SDK", extension_calls},
    &(const struct call_group){"Macros and constants", NULL, constants, macros},
    NULL,
};

static const struct call_object objects[] = {
    {"GXTexObj", GOLDPIPE_TEX_WORDS},   {"GXTexRegion", GOLDPIPE_TEX_REGION_WORDS},
    {"GXTlutObj", GOLDPIPE_TLUT_WORDS}, {"GXTlutRegion", GOLDPIPE_TLUT_REGION_WORDS},
    {"GXLightObj", GX_LIGHT_WORDS},     {0},
};

const struct call_table sdk_calls = {groups, objects, sizeof(struct sdk), initialize_sdk};
