"""A vector includes a project's display-list files unchanged."""

import unittest

from helper import BLUE, RED
from test_export import ExportTest

START = "system n64\nsize 32 16\nmicrocode F3DEX F3DEX2\n"
HEADER = """#ifndef MODEL_H
#define MODEL_H
#include "ultra64.h"
extern const GeoLayout model_geo[];
extern struct Animation *model_animations[];
extern const u16 texels[];
extern Gfx material[];
extern Vtx unused[4];
#endif
"""
# Copies texels 4 to 7, which are blue, to the pixels (0, 0) to (3, 0).
MODEL = """#include "../model.h"
Gfx model[] = {
    gsSPDisplayList(material),
    gsSPDisplayList(rectangle),
    gsSPEndDisplayList(),
};
Gfx material[] = {
    gsDPSetCycleType(G_CYC_COPY),
    gsDPSetTexturePersp(G_TP_NONE),
    gsDPSetRenderMode(G_RM_NOOP, G_RM_NOOP2),
    gsDPLoadTextureBlock(texels + 4, G_IM_FMT_RGBA, G_IM_SIZ_16b, 4, 1, 0, 0, 0, 2, 0, 0, 0),
    gsSPEndDisplayList(),
};
Gfx rectangle[] = {
    gsSPTextureRectangle(0, 0, 3 << 2, 0, 0, 0, 0, 4 << 10, 1 << 10),
    gsSPEndDisplayList(),
};
"""
TEXELS = """const u16 texels[] = {
#include "textures/red.inc.c"
#include "textures/red.inc.c"
#include "textures/blue.inc.c"
};
"""
VECTOR = (
    START
    + """include_path "build"
#include "actors/box/model.inc.c"
#include "actors/texels.c"
gsSPDisplayList(model)
"""
)


class ProjectFiles(ExportTest):
    def setUp(self):
        super().setUp()
        self.write_file("game/actors/model.h", HEADER)
        self.write_file("game/actors/box/model.inc.c", MODEL)
        self.write_file("game/actors/texels.c", TEXELS)
        self.write_file("game/build/textures/red.inc.c", "0xf801, 0xf801,\n")
        self.write_file("game/build/textures/blue.inc.c", "0x003f, 0x003f, 0x003f, 0x003f,\n")
        self.write_file("game/a.vec", VECTOR)

    def render_vector(self, status=0):
        return self.run_goldpipe("render", "game/a.vec", "-o", "out.png", status=status).stderr

    def test_forward_references_and_nested_includes_render(self):
        self.assertNotIn("warning", self.render_vector())
        self.assertEqual(self.read_image("out.png")[1, 0], BLUE)
        self.write_file("game/actors/box/model.inc.c", MODEL.replace("texels + 4", "texels"))
        self.render_vector()
        self.assertEqual(self.read_image("out.png")[3, 0], RED)

    def test_the_c_export_draws_the_same_image(self):
        self.run_goldpipe("bless", "--strict", "game")
        self.assertEqual(len(self.check_round_trip("c", "game", "hardware")["scenes"]), 2)

    def test_an_error_in_an_initializer_names_the_included_file(self):
        self.write_file("game/build/textures/blue.inc.c", "1,\nmissing,\n")
        self.assertIn("blue.inc.c:2:1", self.render_vector(status=2))

    def test_an_undefined_extern_names_its_use(self):
        self.write_file("game/actors/texels.c", "")
        self.assertRegex(self.render_vector(status=2), r"model.inc.c:11:.*'texels'.*never defined")

    def test_a_load_past_its_array_warns_at_the_included_line(self):
        self.write_file("game/load.inc", "gsDPPipeSync(),\ngsSPVertex(v, 8, 0),\n")
        self.write_file(
            "game/a.vec",
            START + 'Gfx a[] = {\n#include "load.inc"\ngsSPEndDisplayList()};\n'
            "Vtx v[4];\ngsSPDisplayList(a)\n",
        )
        self.assertRegex(self.render_vector(), r"load.inc:2:1.*reads 128 bytes.*after 64")

    def test_a_missing_header_warns(self):
        self.write_file("game/actors/texels.c", '#include "global.h"\n' + TEXELS)
        self.assertRegex(self.render_vector(), r"texels.c:1:.*'global.h' not found")

    def test_a_recursive_include_reaches_the_depth_limit(self):
        self.write_file("game/build/textures/red.inc.c", '#include "red.inc.c"\n')
        self.assertIn("nested includes", self.render_vector(status=2))

    def test_includes_stay_under_the_directory_of_the_vector(self):
        self.write_file("private.h", "")
        self.write_file("game/actors/texels.c", '#include "../../private.h"\n')
        self.assertIn("outside the allowed directories", self.render_vector(status=2))
        self.write_file("game/a.vec", START + 'include_path ".."\n')
        self.assertIn("outside the allowed directories", self.render_vector(status=2))

    def test_an_included_file_is_not_overwritten(self):
        path = "game/build/textures/red.inc.c"
        done = self.run_goldpipe("run", "game/a.vec", "--json", path, status=2)
        self.assertIn("red.inc.c", done.stderr)
        self.assertEqual(self.read_text(path), "0xf801, 0xf801,\n")


if __name__ == "__main__":
    unittest.main()
