#include "gx/state/cp.h"

struct gx_matrix_rows gx_matrix_rows_decode(const uint32_t words[2])
{
    const struct gx_matrix_index_a a = gx_matrix_index_a_decode(words[0]);
    const struct gx_matrix_index_b b = gx_matrix_index_b_decode(words[1]);

    return (struct gx_matrix_rows){
        {a.position, a.tex0, a.tex1, a.tex2, a.tex3, b.tex4, b.tex5, b.tex6, b.tex7}};
}

void gx_matrix_rows_encode(const struct gx_matrix_rows *rows, uint32_t words[2])
{
    const uint32_t *r = rows->row;

    words[0] = gx_matrix_index_a_encode((struct gx_matrix_index_a){r[0], r[1], r[2], r[3], r[4]});
    words[1] = gx_matrix_index_b_encode((struct gx_matrix_index_b){r[5], r[6], r[7], r[8]});
}

struct gx_vcd gx_vcd_decode(const uint32_t words[2])
{
    const struct gx_vcd_low low = gx_vcd_low_decode(words[0]);
    const struct gx_vcd_high high = gx_vcd_high_decode(words[1]);

    return (struct gx_vcd){
        .matrix_indices = low.texture_matrices << 1 | low.position_matrix,
        .mode = {low.position, low.normal, low.color0, low.color1, high.tex0, high.tex1, high.tex2,
                 high.tex3, high.tex4, high.tex5, high.tex6, high.tex7},
    };
}

void gx_vcd_encode(const struct gx_vcd *vcd, uint32_t words[2])
{
    const enum gx_input_mode *m = vcd->mode;

    words[0] = gx_vcd_low_encode((struct gx_vcd_low){
        bit(vcd->matrix_indices, 0), vcd->matrix_indices >> 1, m[0], m[1], m[2], m[3]});
    words[1] =
        gx_vcd_high_encode((struct gx_vcd_high){m[4], m[5], m[6], m[7], m[8], m[9], m[10], m[11]});
}

struct gx_vat gx_vat_decode(const uint32_t words[3])
{
    const struct gx_vat_a a = gx_vat_a_decode(words[0]);
    const struct gx_vat_b b = gx_vat_b_decode(words[1]);
    const struct gx_vat_c c = gx_vat_c_decode(words[2]);

    return (struct gx_vat){
        .format = {{a.position_count, a.position_type, a.position_shift},
                   {a.normal_count, a.normal_type, 0},
                   {a.color0_count, a.color0_type, 0},
                   {a.color1_count, a.color1_type, 0},
                   {a.tex0_count, a.tex0_type, a.tex0_shift},
                   {b.tex1_count, b.tex1_type, b.tex1_shift},
                   {b.tex2_count, b.tex2_type, b.tex2_shift},
                   {b.tex3_count, b.tex3_type, b.tex3_shift},
                   {b.tex4_count, b.tex4_type, c.tex4_shift},
                   {c.tex5_count, c.tex5_type, c.tex5_shift},
                   {c.tex6_count, c.tex6_type, c.tex6_shift},
                   {c.tex7_count, c.tex7_type, c.tex7_shift}},
        .byte_dequant = a.byte_dequant,
        .normal_index3 = a.normal_index3,
        .cache_enhance = b.cache_enhance,
    };
}

#define UNSHIFTED(format) (format).count, (format).type
#define SHIFTED(format) UNSHIFTED(format), (format).shift

void gx_vat_encode(const struct gx_vat *vat, uint32_t words[3])
{
    const struct gx_attribute_format *f = vat->format;
    const struct gx_attribute_format *tex = f + GX_ATTRIBUTE_TEX0;

    words[0] = gx_vat_a_encode(
        (struct gx_vat_a){SHIFTED(f[GX_ATTRIBUTE_POSITION]), UNSHIFTED(f[GX_ATTRIBUTE_NORMAL]),
                          UNSHIFTED(f[GX_ATTRIBUTE_COLOR0]), UNSHIFTED(f[GX_ATTRIBUTE_COLOR1]),
                          SHIFTED(tex[0]), vat->byte_dequant, vat->normal_index3});
    words[1] = gx_vat_b_encode((struct gx_vat_b){SHIFTED(tex[1]), SHIFTED(tex[2]), SHIFTED(tex[3]),
                                                 UNSHIFTED(tex[4]), vat->cache_enhance});
    words[2] = gx_vat_c_encode(
        (struct gx_vat_c){tex[4].shift, SHIFTED(tex[5]), SHIFTED(tex[6]), SHIFTED(tex[7])});
}

/* The high nibble selects the register, and the low nibble the format or array.
 * Evidence: emulator (Dolphin). */
uint32_t *gx_cp_find_register(struct gx_cp *cp, uint32_t address)
{
    const uint32_t group = address & 0xf0;
    const uint32_t item = address & 0x0f;

    switch (group) {
    case GX_CP_MATRIX_INDEX_A:
    case GX_CP_MATRIX_INDEX_B:
        return &cp->matrix_index[(group - GX_CP_MATRIX_INDEX_A) / 16];
    case GX_CP_VCD_LOW:
    case GX_CP_VCD_HIGH:
        return &cp->vcd[(group - GX_CP_VCD_LOW) / 16];
    case GX_CP_VAT_A:
    case GX_CP_VAT_B:
    case GX_CP_VAT_C:
        return &cp->vat[item % GX_VERTEX_FORMATS][(group - GX_CP_VAT_A) / 16];
    case GX_CP_ARRAY_BASE:
        return &cp->array_base[item];
    case GX_CP_ARRAY_STRIDE:
        return &cp->array_stride[item];
    default:
        return NULL;
    }
}
