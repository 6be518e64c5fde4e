"""Rules, traces and listings of states that the suite's images do not reach."""

import re
import struct
import unittest

from helper import ROOT, CommandTest, make_n64_fill

VECTORS = ROOT / "vectors"


def make_n64_vector(microcode, body, include="stage"):
    return (
        f'system n64\nsize 320 240\nmicrocode {microcode}\ninclude "common/{include}.inc"\n{body}'
    )


class Lists(CommandTest):
    def assert_expectations_pass(self, *vector):
        """bless refuses a vector that fails an expect line."""
        self.run_goldpipe("bless", self.write_file("a.vec", make_n64_vector(*vector)))

    def test_a_push_on_a_full_stack_is_dropped_but_the_multiply_happens(self):
        self.assert_expectations_pass(
            "F3DEX",
            """
Mtx same, right;
guMtxIdent(&same);
guTranslate(&right, 80, 0, 0);
for (int i = 0; i < 16; i++)
    gsSPMatrix(i == 15 ? &right : &same, G_MTX_MODELVIEW | G_MTX_MUL | G_MTX_PUSH);
gsSPMatrix(&right, G_MTX_MODELVIEW | G_MTX_MUL | G_MTX_PUSH);
cell(0, RED);
gsSPPopMatrix(G_MTX_MODELVIEW);
cell(0, GREEN);
expect diagnostic "so the push is dropped"
expect rect CELL(2) = RED
expect rect CELL(1) = BLACK
expect rect CELL(0) = GREEN
""",
        )

    def test_a_perspective_branch_compares_distances(self):
        self.assert_expectations_pass(
            "F3DEX F3DEX2",
            """
for (int n = 0; n < 2; n++) {
    Vtx probe[] = {SEEN(160, 120, n == 0 ? 390 : 410, 0, 0, WHITE)};
    Gfx detailed[] = {lane(n, 240, 240, GREEN), gsSPEndDisplayList()};
    Gfx model[] = {
        gsSPVertex(probe, 1, 7),
        gsSPBranchLessZrg(detailed, 7, 400, 120, 1080, G_BZ_PERSP, 0, G_MAXZ),
        lane(n, 240, 240, BLUE),
        gsSPEndDisplayList(),
    };
    gsSPDisplayList(model);
}
expect rect LANE(0) = GREEN
expect rect LANE(1) = BLUE
""",
            "camera",
        )

    def test_no_ops_change_nothing(self):
        self.assert_expectations_pass(
            "F3DEX F3DEX2",
            """
cell_corners(0, 0, 0, RED);
gsSPNoOp() gsDPNoOp() gsDPNoOpTag(0xffffffff) gsDPWord(1, 2)
join(0);
expect no diagnostic
expect rect CELL(0) = RED
""",
        )

    def test_moves_that_are_unknown_or_not_modelled_are_errors(self):
        for microcode, command, cause in [
            ("F3DEX", "gsRaw(0x03960010, 0)", "G_MV_TXTATT"),
            ("F3DEX", "gsRaw(0x03870010, 0)", "unknown index 0x87"),
            ("F3DEX2", "gsRaw(0xdc08000c, 0)", "G_MV_POINT"),
            ("F3DEX2", "gsRaw(0xdc080004, 0)", "unknown index 0x04"),
            ("F3DEX2", "gsRaw(0xdb200000, 0)", "unknown index 0x20"),
            ("F3DLX.Rej", "gsRaw(0xbc00100c, 0)", "G_MW_POINTS"),
        ]:
            with self.subTest(cause):
                self.assert_rejected(
                    "render",
                    self.write_file("a.vec", make_n64_vector(microcode, command)),
                    "-o",
                    "a.png",
                    "--profile",
                    "hardware",
                    expected_message=cause,
                )

    def test_the_trace_of_a_vertex_has_its_lighting_and_texgen(self):
        # The normal faces the light and is at right angles to look-at x, so s is 512 * (0 + 1).
        self.assert_expectations_pass(
            "F3DEX2",
            """
Lights1 lights = gdSPDefLights1(0, 0, 132, 200, 100, 0, 0, 0, 127);
LookAt axes = gdSPDefLookAt(127, 0, 0, 0, 0, 127);
gsSPSetLights1(lights);
gsSPLookAt(&axes);
gsSPSetGeometryMode(G_TEXTURE_GEN);
facing(0, 0, 0, 127);
expect vertex 0 "lighting/normal" = (0, 0, 127 / 128.0f)
expect vertex 0 "lighting/light 1/color" = #c86400
expect vertex 0 "lighting/light 1/dot with the normal" = 1 within 0.02
expect vertex 0 "lighting/ambient" = #000084
expect vertex 0 "lighting/lit" = #c86484 within 4
expect vertex 0 "texgen/generated" = (512, 1024) within 10
""",
            "lighting",
        )


class Listings(CommandTest):
    def get_listing(self, microcode, body):
        done = self.run_goldpipe(
            "disasm",
            self.write_file("a.vec", make_n64_vector(microcode, body)),
            "--profile",
            "hardware",
            status=None,
        )
        self.assertLess(done.returncode, 2, done.stderr)
        return done.stdout + done.stderr

    def test_both_encodings_give_back_the_arguments(self):
        for microcode in "F3DEX", "F3DEX2":
            with self.subTest(microcode):
                text = self.get_listing(
                    microcode,
                    """
Gfx nothing[] = {gsSPEndDisplayList()};
cell_corners(4, 0, 0, RED);
gsSPModifyVertex(5, G_MWO_POINT_RGBA, 7);
gsSPCullDisplayList(4, 7);
gsSPTexture(0x1234, 0x5678, 2, 3, G_ON);
gsSPDisplayList(nothing);
gsSPBranchLessZraw(nothing, 6, 0x12340);
""",
                )
                self.assertRegex(text, r"G_MODIFYVTX +slot=5 +where=G_MWO_POINT_RGBA")
                self.assertRegex(text, r"G_CULLDL +first=4 +last=7")
                self.assertRegex(text, r"G_TEXTURE .*level=2 +tile=3 .*scale_s=(4660|0x1234)")
                self.assertRegex(text, r"G_DL +no_push=G_DL_PUSH")
                self.assertRegex(text, r"G_BRANCH_Z +slot=6 .*z=0x12340")

    def test_a_line_has_its_ends_and_width(self):
        for microcode in "L3DEX", "L3DEX2":
            with self.subTest(microcode):
                text = self.get_listing(
                    microcode, "cell_corners(0, 0, 0, RED) gsSPLineW3D(1, 3, 5, 0)"
                )
                self.assertRegex(text, r"G_LINE3D +a=1 +b=3 +width=5")

    def test_what_the_microcode_passes_over_is_flagged(self):
        for microcode, body, warning in [
            ("F3DLP.Rej", "gsSPSetGeometryMode(G_CULL_FRONT)", "does not support G_CULL_FRONT"),
            ("F3DLX.Rej", "gsSPClipRatio(FRUSTRATIO_1)", "FRUSTRATIO_2 to FRUSTRATIO_6"),
            ("F3DEX", "gsSPSetGeometryMode(G_TEXTURE_GEN) cell(0, RED)", "without G_LIGHTING"),
            ("F3DEX", "task\ncell_corners(0, 0, 0, RED)", "has not set a viewport"),
        ]:
            with self.subTest(warning):
                self.assertIn(warning, self.get_listing(microcode, body))
                self.assertNotIn(warning, self.get_listing(microcode, "cell(0, RED)"))

    def test_a_dump_gives_back_its_commands(self):
        self.write_file("a.vec", make_n64_fill(microcodes="F3DEX"))
        self.run_goldpipe("export", "--format", "rdp", "-o", "export", "a.vec")
        (dump,) = (self.directory / "export").rglob("*.rdp")
        self.run_goldpipe("render", dump, "-o", "a.png", "--rdp-commands", "a.txt")
        words = "".join(self.read_text("a.txt").split()).lower()
        fill = struct.pack(">4I", 0xF7000000, 0xF801F801, 0xF6000000 | 28 << 12 | 28, 0)
        self.assertIn(fill.hex(), words)


class Pixels(CommandTest):
    def get_trace_values(self, vector, pixel, name):
        """The first number of each line of that name, or all that stand in its brackets."""
        text = self.run_goldpipe(
            "explain", VECTORS / vector, "--profile", "hardware", "--pixel", pixel
        ).stdout
        return re.findall(rf"^ *{name}: (\(.*?\)|\S+)", text, re.M)

    def test_an_indirect_stage_moves_the_coordinate(self):
        # An alpha of 32 at 1/8 texel a step moves s by 4.
        scene = "gx/indirect/offsets.vec", "16,16"
        self.assertEqual(self.get_trace_values(*scene, "raw offsets"), ["(32, 0, 0)"])
        (before,), (after,) = (self.get_trace_values(*scene, name) for name in ("before", "after"))
        s, t = (
            float(b) - float(a)
            for a, b in zip(before.strip("()").split(","), after.strip("()").split(","))
        )
        self.assertEqual((s, t), (4, 0))

    def test_bump_alpha_is_the_top_five_bits(self):
        self.assertEqual(
            self.get_trace_values("gx/indirect/bump-alpha.vec", "16,16", "bump alpha"),
            [str(0x4F & 0xF8)],
        )

    def test_a_depth_texture_adds_its_texel(self):
        scene = "gx/pixel/depth-texture-add.vec", "16,16"
        self.assertIn("0x600000", self.get_trace_values(*scene, "texel"))
        self.assertIn("0xa00000", self.get_trace_values(*scene, "depth"))


if __name__ == "__main__":
    unittest.main()
