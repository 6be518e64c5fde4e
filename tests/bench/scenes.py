"""The benchmark's scenes, as vectors. A seed places and colours everything in them."""

import random
from typing import Dict, NamedTuple

MICROCODE = "F3DEX2"

START = """// Made by the benchmark.
system %(system)s
size %(width)d %(height)d
%(microcode)s
#define COUNT %(count)d
u32 seed = %(seed)d;
int roll(int below) { seed = seed * 1664525 + 1013904223; return (seed >> 8) %% below; }
GXColor any_color(int x, int y) { return (GXColor){roll(256), roll(256), roll(256), 160}; }
"""

GX_START = """
Mtx44 projection;
MTXOrtho(projection, 0, HEIGHT, 0, WIDTH, 0, 1);
GXSetProjection(projection, GX_ORTHOGRAPHIC);
GXSetCullMode(GX_CULL_NONE);
GXSetNumChans(1);
GXSetTevOp(GX_TEVSTAGE0, GX_MODULATE);
GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
GXSetVtxDesc(GX_VA_TEX0, GX_DIRECT);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);

void use_texture(u8 *image, int side, GXTexFmt format)
{
    GXTexObj object;
    GXInitTexObj(&object, image, side, side, format, GX_REPEAT, GX_REPEAT, GX_FALSE);
    GXLoadTexObj(&object, GX_TEXMAP0);
}

void corner(f32 x, f32 y, f32 s, f32 t)
{
    GXPosition3f32(x, y, -0.5f);
    GXColor1u32(seed | 0x808080c0);
    GXTexCoord2f32(s, t);
}

void corners(int side)
{
    int x = roll(WIDTH - side);
    int y = roll(HEIGHT - side);
    corner(x, y, 0, 0); corner(x + side, y + 1, 1, 0); corner(x + 1, y + side, 0, 1);
}

void triangle(int side) { GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3); corners(side); GXEnd(); }

u8 noise[] = texture(GX_TF_RGB5A3, 16, 16, any_color);
use_texture(noise, 16, GX_TF_RGB5A3);
"""

N64_START = """
Vp viewport = {{{2 * WIDTH, 2 * HEIGHT, 511, 0}, {2 * WIDTH, 2 * HEIGHT, 511, 0}}};
Mtx projection, model;
guOrtho(&projection, 0, WIDTH, HEIGHT, 0, -1, 1, 1);
guMtxIdent(&model);
gsSPViewport(&viewport);
gsSPMatrix(&projection, G_MTX_PROJECTION | G_MTX_LOAD);
gsSPMatrix(&model, G_MTX_MODELVIEW | G_MTX_LOAD);
gsSPSetGeometryMode(G_SHADE | G_SHADING_SMOOTH | G_ZBUFFER);
gsSPTexture(0xffff, 0xffff, 0, G_TX_RENDERTILE, G_ON);
gsDPSetTexturePersp(G_TP_PERSP);
gsDPSetTextureFilter(G_TF_BILERP);
gsDPSetTextureConvert(G_TC_FILT);
gsDPSetRenderMode(G_RM_AA_ZB_XLU_SURF, G_RM_AA_ZB_XLU_SURF2);
gsDPSetCombineMode(G_CC_MODULATERGBA, G_CC_MODULATERGBA);

void use_texture(u8 *image)
{
    gsDPLoadTextureBlock(image, G_IM_FMT_RGBA, G_IM_SIZ_16b, 16, 16, 0, G_TX_WRAP, G_TX_WRAP, 4, 4,
                         G_TX_NOLOD, G_TX_NOLOD);
}

void triangle(int side)
{
    int x = roll(WIDTH - side);
    int y = roll(HEIGHT - side);
    Vtx v[] = {{{{x, y, 0}, 0, {0, 0}, {255, y, x, 192}}},
               {{{x + 1, y + side, 0}, 0, {0, 512}, {x, 255, y, 192}}},
               {{{x + side, y + 1, 0}, 0, {512, 0}, {y, x, 255, 192}}}};
    gsSPVertex(v, 3, 0);
    gsSP1Triangle(0, 1, 2, 0);
}

u8 noise[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, 16, 16, any_color);
use_texture(noise);
"""


class Workload(NamedTuple):
    items: int  # at 1x
    body: str


WORKLOADS: Dict[str, Workload] = {
    "gx-triangles": Workload(
        2000,
        """
GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3 * COUNT);
for (int i = 0; i < COUNT; i++) corners(12);
GXEnd();
""",
    ),
    "gx-fill": Workload(
        10,
        """
GXSetBlendMode(GX_BM_BLEND, GX_BL_SRCALPHA, GX_BL_INVSRCALPHA, GX_LO_COPY);
for (int i = 0; i < COUNT; i++) triangle(HEIGHT * 3 / 4);
""",
    ),
    "gx-draws": Workload(
        2000,
        """
for (int i = 0; i < COUNT; i++) {
    GXSetTevColor(GX_TEVREG0, any_color(0, 0));
    GXSetZMode(i & 1, GX_LEQUAL, GX_TRUE);
    triangle(4);
}
""",
    ),
    "gx-palettes": Workload(
        500,
        """
u8 indices[] = texture(GX_TF_C8, 128, 128, count());
u8 entries[] = palette(GX_TL_RGB565, 1024, any_color);
GXTexObj object;
GXTlutObj tlut;
GXInitTexObjCI(&object, indices, 128, 128, GX_TF_C8, GX_REPEAT, GX_REPEAT, GX_FALSE, GX_TLUT0);
for (int i = 0; i < COUNT; i++) {
    GXInitTlutObj(&tlut, entries + 32 * roll(48), GX_TL_RGB565, 256);
    GXLoadTlut(&tlut, GX_TLUT0);
    GXLoadTexObj(&object, GX_TEXMAP0);
    triangle(8);
}
""",
    ),
    "gx-textures": Workload(
        500,
        """
u8 sheet[] = texture(GX_TF_RGB565, 256, 256, count());
for (int i = 0; i < COUNT; i++) {
    use_texture(sheet + 32 * roll(3840), 64, GX_TF_RGB565);
    triangle(8);
}
""",
    ),
    "gx-copies": Workload(
        100,
        """
u8 copy[64 * 64 * 2];
GXSetTexCopyDst(64, 64, GX_TF_RGB565, GX_FALSE);
for (int i = 0; i < COUNT; i++) {
    triangle(32);
    GXSetTexCopySrc(2 * roll(WIDTH / 2 - 32), 2 * roll(HEIGHT / 2 - 32), 64, 64);
    GXCopyTex(copy, i % 4 == 0);
    GXPixModeSync();
    GXInvalidateTexAll();
    use_texture(i % 2 ? noise : copy, i % 2 ? 16 : 64, GX_TF_RGB565);
}
""",
    ),
    "n64-triangles": Workload(1000, "for (int i = 0; i < COUNT; i++) triangle(12);\n"),
    "n64-fill": Workload(10, "for (int i = 0; i < COUNT; i++) triangle(HEIGHT * 3 / 4);\n"),
    "n64-draws": Workload(
        1000,
        """
for (int i = 0; i < COUNT; i++) {
    gsDPPipeSync();
    gsDPSetPrimColor(0, 0, roll(256), 0, 0, 255);
    gsDPSetTextureFilter(i & 1 ? G_TF_POINT : G_TF_BILERP);
    triangle(4);
}
""",
    ),
    "n64-palettes": Workload(
        500,
        """
u8 indices[] = texture(G_IM_FMT_CI, G_IM_SIZ_8b, 16, 16, count());
u8 entries[] = palette(G_TT_RGBA16, 1024, any_color);
gsDPSetTextureLUT(G_TT_RGBA16);
gsDPLoadTextureBlock(indices, G_IM_FMT_CI, G_IM_SIZ_8b, 16, 16, 0, G_TX_WRAP, G_TX_WRAP, 4, 4,
                     G_TX_NOLOD, G_TX_NOLOD);
for (int i = 0; i < COUNT; i++) {
    gsDPLoadTLUT_pal256(entries + 32 * roll(48));
    triangle(8);
}
""",
    ),
    "n64-textures": Workload(
        500,
        """
u8 sheet[] = texture(G_IM_FMT_RGBA, G_IM_SIZ_16b, 64, 64, any_color);
for (int i = 0; i < COUNT; i++) {
    use_texture(sheet + 8 * roll(960));
    triangle(8);
}
""",
    ),
}

# What a backend's author would write for one case, and a frame with a little of everything.
SMALL = "for (int i = 0; i < COUNT; i++) triangle(32);\n"
FRAME = "for (int i = 0; i < COUNT; i++) triangle(i % 50 == 0 ? HEIGHT / 2 : 4 + roll(28));\n"
TWO_BANKS = """
u8 indices[] = texture(G_IM_FMT_CI, G_IM_SIZ_4b, 16, 16, count());
u8 entries[] = palette(G_TT_RGBA16, 32, any_color);
gsDPSetTextureLUT(G_TT_RGBA16);
gsDPLoadTLUT_pal16(1, entries);
gsDPLoadTLUT_pal16(0, entries + 32);
gsDPLoadTextureBlock_4b(indices, G_IM_FMT_CI, 16, 16, 1, G_TX_WRAP, G_TX_WRAP, 4, 4, G_TX_NOLOD,
                        G_TX_NOLOD);
"""
WORKLOADS.update(
    {
        "gx-small": Workload(8, SMALL),
        "n64-small": Workload(8, TWO_BANKS + SMALL),
        "gx-frame": Workload(100, FRAME),
        "n64-frame": Workload(100, TWO_BANKS + FRAME),
    }
)


def generate_vector(name: str, scale: int, seed: int) -> str:
    """A workload, or SYSTEM-pasted: calls written out one a line, as from a program's log."""
    system, kind = name.split("-")
    workload = generate_pasted_code(system, scale, seed) if kind == "pasted" else WORKLOADS[name]
    width, height = (128, 64) if kind == "small" else (640, 480) if system == "gx" else (320, 240)
    start = START % {
        "system": system,
        "width": width,
        "height": height,
        "count": workload.items * scale,
        "microcode": f"microcode {MICROCODE}" if system == "n64" else "",
        "seed": random.Random(seed).getrandbits(31),
    }
    return start + (GX_START if system == "gx" else N64_START) + workload.body


def generate_pasted_code(system: str, scale: int, seed: int) -> Workload:
    roll = random.Random(seed).randrange
    lines = []
    for number in range(500 * scale):
        x, y = roll(300), roll(220)
        vertices = (x, y), (x, y + 8), (x + 8, y)
        if system == "gx":
            lines.append("GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3);")
            lines += [
                f"GXPosition3f32({x}.25f, {y}.5f, -0.5f);\nGXColor1u32({roll(1 << 32):#x});\n"
                "GXTexCoord2f32(0.5f, 0.25f);"
                for x, y in vertices
            ]
            lines.append("GXEnd();")
        else:
            items = ", ".join(
                "{{{%d, %d, 0}, 0, {0, 0}, {255, 9, 9, 255}}}" % at for at in vertices
            )
            lines += [
                f"Vtx v{number}[] = {{{items}}};",
                f"gsSPVertex(v{number}, 3, 0),",
                "gsSP1Triangle(0, 1, 2, 0),",
            ]
    return Workload(1, "\n".join(lines) + "\n")
