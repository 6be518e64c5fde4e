/* The G_RM_* render modes, and their flags and blender inputs. */
#include "sdk/gbi/modes.h"

/* clang-format off */
#define AA        MODE(antialias, 1)
#define READ      MODE(image_read, 1)
#define Z_TEST    MODE(z_test, 1)
#define Z_BOTH    (Z_TEST | MODE(z_write, 1))
#define FORCE     MODE(force_blend, 1)
#define OVERFLOWS MODE(color_on_overflow, 1)
#define COVERAGE  MODE(alpha_from_coverage, 1)
#define CUT_OUT   (COVERAGE | MODE(coverage_times_alpha, 1))
#define STIPPLE   (MODE(alpha_compare, 1) | MODE(random_threshold, 1))

/* The blender's P, A, M and B, which give P x A + M x B. */
#define BY_COVERAGE RDP_BLEND_PIXEL, RDP_A_PIXEL, RDP_BLEND_MEMORY, RDP_B_MEMORY
#define BY_ALPHA    RDP_BLEND_PIXEL, RDP_A_PIXEL, RDP_BLEND_MEMORY, RDP_B_INVERSE_A
#define REPLACE     RDP_BLEND_PIXEL, RDP_A_ZERO,  RDP_BLEND_PIXEL,  RDP_B_ONE
#define ADDITIVE    RDP_BLEND_PIXEL, RDP_A_FOG,   RDP_BLEND_MEMORY, RDP_B_ONE
#define SHOW_MEMORY RDP_BLEND_PIXEL, RDP_A_ZERO,  RDP_BLEND_COLOR,  RDP_B_MEMORY
#define UNUSED      RDP_BLEND_PIXEL, RDP_A_PIXEL, RDP_BLEND_PIXEL,  RDP_B_INVERSE_A
#define FOG_BY(a)   RDP_BLEND_FOG,   a,           RDP_BLEND_PIXEL,  RDP_B_INVERSE_A

#define BLEND_INPUTS(cycle, p, a, m, b) \
    (MODE(blend_p##cycle, p) | MODE(blend_a##cycle, a) | MODE(blend_m##cycle, m) | \
     MODE(blend_b##cycle, b))
#define BLEND(cycle, ...) BLEND_INPUTS(cycle, __VA_ARGS__)
#define FLAGS(flags, store, z) ((flags) | MODE(coverage_rule, store) | MODE(z_mode, z))

enum { CLAMP = RDP_CVG_CLAMP, WRAP = RDP_CVG_WRAP, FULL = RDP_CVG_FULL, KEEP = RDP_CVG_KEEP };
enum { OPA = RDP_Z_OPAQUE, INTER = RDP_Z_INTERPENETRATING, XLU = RDP_Z_TRANSLUCENT,
       DEC = RDP_Z_DECAL };

/* name, flags, coverage rule, z mode, blender */
#define RENDER_MODES(X)                                                                     \
    /* Anti-aliased, with depth. */                                                         \
    X(AA_ZB_OPA_SURF,  AA | READ | Z_BOTH | COVERAGE,          CLAMP, OPA,   BY_COVERAGE)   \
    X(AA_ZB_OPA_DECAL, AA | READ | Z_TEST | COVERAGE,          WRAP,  DEC,   BY_COVERAGE)   \
    X(AA_ZB_OPA_INTER, AA | READ | Z_BOTH | COVERAGE,          CLAMP, INTER, BY_COVERAGE)   \
    X(AA_ZB_OPA_TERR,  AA | READ | Z_BOTH | COVERAGE,          CLAMP, OPA,   BY_ALPHA)      \
    X(AA_ZB_XLU_SURF,  AA | READ | Z_TEST | FORCE | OVERFLOWS, WRAP,  XLU,   BY_ALPHA)      \
    X(AA_ZB_XLU_DECAL, AA | READ | Z_TEST | FORCE | OVERFLOWS, WRAP,  DEC,   BY_ALPHA)      \
    X(AA_ZB_XLU_INTER, AA | READ | Z_TEST | FORCE | OVERFLOWS, WRAP,  INTER, BY_ALPHA)      \
    X(AA_ZB_XLU_LINE,  AA | READ | Z_TEST | FORCE | CUT_OUT,   CLAMP, XLU,   BY_ALPHA)      \
    X(AA_ZB_DEC_LINE,  AA | READ | Z_TEST | FORCE | CUT_OUT,   KEEP,  DEC,   BY_ALPHA)      \
    X(AA_ZB_TEX_EDGE,  AA | READ | Z_BOTH | CUT_OUT,           CLAMP, OPA,   BY_COVERAGE)   \
    X(AA_ZB_TEX_INTER, AA | READ | Z_BOTH | CUT_OUT,           CLAMP, INTER, BY_COVERAGE)   \
    X(AA_ZB_TEX_TERR,  AA | READ | Z_BOTH | CUT_OUT,           CLAMP, OPA,   BY_ALPHA)      \
    X(AA_ZB_SUB_SURF,  AA | READ | Z_BOTH | COVERAGE,          FULL,  OPA,   BY_COVERAGE)   \
    X(AA_ZB_SUB_TERR,  AA | READ | Z_BOTH | COVERAGE,          FULL,  OPA,   BY_ALPHA)      \
    X(AA_ZB_PCL_SURF,  AA | READ | Z_BOTH | STIPPLE,           CLAMP, OPA,   BY_ALPHA)      \
    /* Anti-aliased, without depth. */                                                      \
    X(AA_OPA_SURF,     AA | READ | COVERAGE,                   CLAMP, OPA,   BY_COVERAGE)   \
    X(AA_OPA_TERR,     AA | READ | COVERAGE,                   CLAMP, OPA,   BY_ALPHA)      \
    X(AA_XLU_SURF,     AA | READ | FORCE | OVERFLOWS,          WRAP,  OPA,   BY_ALPHA)      \
    X(AA_XLU_LINE,     AA | READ | FORCE | CUT_OUT,            CLAMP, OPA,   BY_ALPHA)      \
    X(AA_DEC_LINE,     AA | READ | FORCE | CUT_OUT,            FULL,  OPA,   BY_ALPHA)      \
    X(AA_TEX_EDGE,     AA | READ | CUT_OUT,                    CLAMP, OPA,   BY_COVERAGE)   \
    X(AA_TEX_TERR,     AA | READ | CUT_OUT,                    CLAMP, OPA,   BY_ALPHA)      \
    X(AA_SUB_SURF,     AA | READ | COVERAGE,                   FULL,  OPA,   BY_COVERAGE)   \
    X(AA_SUB_TERR,     AA | READ | COVERAGE,                   FULL,  OPA,   BY_ALPHA)      \
    X(AA_PCL_SURF,     AA | READ | STIPPLE,                    CLAMP, OPA,   BY_ALPHA)      \
    /* Reduced anti-aliasing: the framebuffer is not read. */                               \
    X(RA_ZB_OPA_SURF,  AA | Z_BOTH | COVERAGE,                 CLAMP, OPA,   BY_COVERAGE)   \
    X(RA_ZB_OPA_DECAL, AA | Z_TEST | COVERAGE,                 WRAP,  DEC,   BY_COVERAGE)   \
    X(RA_ZB_OPA_INTER, AA | Z_BOTH | COVERAGE,                 CLAMP, INTER, BY_COVERAGE)   \
    X(RA_OPA_SURF,     AA | COVERAGE,                          CLAMP, OPA,   BY_COVERAGE)   \
    /* Point-sampled, with depth. */                                                        \
    X(ZB_OPA_SURF,     Z_BOTH | COVERAGE,                      FULL,  OPA,   BY_COVERAGE)   \
    X(ZB_OPA_DECAL,    Z_TEST | COVERAGE,                      FULL,  DEC,   BY_COVERAGE)   \
    X(ZB_XLU_SURF,     READ | Z_TEST | FORCE,                  FULL,  XLU,   BY_ALPHA)      \
    X(ZB_XLU_DECAL,    READ | Z_TEST | FORCE,                  FULL,  DEC,   BY_ALPHA)      \
    X(ZB_CLD_SURF,     READ | Z_TEST | FORCE,                  KEEP,  XLU,   BY_ALPHA)      \
    X(ZB_OVL_SURF,     READ | Z_TEST | FORCE,                  KEEP,  DEC,   BY_ALPHA)      \
    X(ZB_PCL_SURF,     Z_BOTH | STIPPLE,                       FULL,  OPA,   REPLACE)       \
    /* Point-sampled, without depth. */                                                     \
    X(OPA_SURF,        FORCE,                                  CLAMP, OPA,   REPLACE)       \
    X(XLU_SURF,        READ | FORCE,                           FULL,  OPA,   BY_ALPHA)      \
    X(CLD_SURF,        READ | FORCE,                           KEEP,  OPA,   BY_ALPHA)      \
    X(TEX_EDGE,        AA | FORCE | CUT_OUT,                   CLAMP, OPA,   REPLACE)       \
    X(PCL_SURF,        FORCE | STIPPLE,                        FULL,  OPA,   REPLACE)       \
    X(ADD,             READ | FORCE,                           KEEP,  OPA,   ADDITIVE)      \
    X(VISCVG,          READ | FORCE,                           CLAMP, OPA,   SHOW_MEMORY)   \
    X(OPA_CI,          0,                                      CLAMP, OPA,   REPLACE)       \
    X(NOOP,            0,                                      CLAMP, OPA,   UNUSED)

/* G_RM_name for the first cycle and G_RM_name2 for the second. */
#define RM(name, flags, store, z, ...)                                              \
    GBI_CONSTANT("G_RM", "G_RM_" #name, FLAGS(flags, store, z) | BLEND(0, __VA_ARGS__)), \
    GBI_CONSTANT("G_RM2", "G_RM_" #name "2", FLAGS(flags, store, z) | BLEND(1, __VA_ARGS__)),
#define RM_BY_CYCLE(name, ...) {"RM_" #name, "clk", "((clk) == 1 ? G_RM_" #name " : G_RM_" #name "2)"},
#define FLAG(name, field, value) GBI_CONSTANT("RenderFlag", #name, MODE(field, value))
#define INPUT(name, value) GBI_CONSTANT("G_BL", "G_BL_" #name, value)

static const struct call_constant constants[] = {
    RENDER_MODES(RM)
    /* For the first of two cycles. */
    GBI_FEATURE_CONSTANT("G_RM", "G_RM_FOG_SHADE_A", BLEND(0, FOG_BY(RDP_A_SHADE)), "fog"),
    GBI_FEATURE_CONSTANT("G_RM", "G_RM_FOG_PRIM_A", BLEND(0, FOG_BY(RDP_A_FOG)), "fog"),
    GBI_CONSTANT("G_RM", "G_RM_PASS", BLEND(0, REPLACE)),

    FLAG(AA_EN, antialias, 1), FLAG(Z_CMP, z_test, 1), FLAG(Z_UPD, z_write, 1),
    FLAG(IM_RD, image_read, 1), FLAG(CLR_ON_CVG, color_on_overflow, 1),
    FLAG(CVG_DST_CLAMP, coverage_rule, RDP_CVG_CLAMP),
    FLAG(CVG_DST_WRAP, coverage_rule, RDP_CVG_WRAP),
    FLAG(CVG_DST_FULL, coverage_rule, RDP_CVG_FULL),
    FLAG(CVG_DST_SAVE, coverage_rule, RDP_CVG_KEEP),
    FLAG(ZMODE_OPA, z_mode, RDP_Z_OPAQUE), FLAG(ZMODE_INTER, z_mode, RDP_Z_INTERPENETRATING),
    FLAG(ZMODE_XLU, z_mode, RDP_Z_TRANSLUCENT), FLAG(ZMODE_DEC, z_mode, RDP_Z_DECAL),
    FLAG(CVG_X_ALPHA, coverage_times_alpha, 1), FLAG(ALPHA_CVG_SEL, alpha_from_coverage, 1),
    FLAG(FORCE_BL, force_blend, 1), GBI_CONSTANT("RenderFlag", "TEX_EDGE", 0),

    INPUT(CLR_IN, RDP_BLEND_PIXEL), INPUT(CLR_MEM, RDP_BLEND_MEMORY),
    INPUT(CLR_BL, RDP_BLEND_COLOR), INPUT(CLR_FOG, RDP_BLEND_FOG),
    INPUT(A_IN, RDP_A_PIXEL), INPUT(A_FOG, RDP_A_FOG), INPUT(A_SHADE, RDP_A_SHADE),
    INPUT(1MA, RDP_B_INVERSE_A), INPUT(A_MEM, RDP_B_MEMORY), INPUT(1, RDP_B_ONE),
    INPUT(0, RDP_B_ZERO),
    {0},
};

/* The eight selectors take two bits each, and those of the two cycles alternate. */
static const struct call_macro macros[] = {
    {"GBL_c1", "p, a, m, b", "(GBL_c2(p, a, m, b) << 2)"},
    {"GBL_c2", "p, a, m, b", "((u32)((p) << 12 | (a) << 8 | (m) << 4 | (b)) << G_MDSFT_BLENDER)"},
    RENDER_MODES(RM_BY_CYCLE)
    {0},
};
/* clang-format on */

const struct call_group gbi_render_modes = {"Render modes", NULL, constants, macros};
