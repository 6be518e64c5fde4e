// Stage 0 as a calculator: a, b and c are registers 0, 1 and 2, and d is the vertex colour.
include "tiles.inc"

void set_inputs(GXColor a, GXColor b, GXColor c)
{
    GXSetTevColor(GX_TEVREG0, a);
    GXSetTevColor(GX_TEVREG1, b);
    GXSetTevColor(GX_TEVREG2, c);
}

void set_operation(GXTevOp op, GXTevBias bias, GXTevScale scale, GXBool clamp)
{
    GXSetTevColorOp(GX_TEVSTAGE0, op, bias, scale, clamp, GX_TEVPREV);
    GXSetTevAlphaOp(GX_TEVSTAGE0, op, bias, scale, clamp, GX_TEVPREV);
}

// Adds a stage 1 that shows one input, such as stage 0's alpha.
void then_show(GXTevColorArg input)
{
    GXSetNumTevStages(2);
    GXSetTevOrder(GX_TEVSTAGE1, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR_NULL);
    GXSetTevOp(GX_TEVSTAGE1, GX_PASSCLR);
    GXSetTevColorIn(GX_TEVSTAGE1, GX_CC_ZERO, GX_CC_ZERO, GX_CC_ZERO, input);
}

GXSetTevColorIn(GX_TEVSTAGE0, GX_CC_C0, GX_CC_C1, GX_CC_C2, GX_CC_RASC);
GXSetTevAlphaIn(GX_TEVSTAGE0, GX_CA_A0, GX_CA_A1, GX_CA_A2, GX_CA_RASA);
