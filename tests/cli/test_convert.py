"""convert: the output has the scene's pixels, reads well, and replaces nothing else."""

import csv
import re
import unittest

from helper import FACES, GX_START, ROOT, CommandTest, make_n64_fill

DATA = ROOT / "tests/data"


class Convert(CommandTest):
    def render(self, scene, *options):
        self.run_goldpipe("render", scene, *options, "-o", "image.png")
        return (self.directory / "image.png").read_bytes()

    def convert(self, scene, *options, output="out.vec"):
        self.run_goldpipe("convert", scene, *options, "-o", output)
        self.assertTrue(self.render(output) == self.render(scene, *options))
        return self.read_text(output) if output.endswith(".vec") else None

    def test_fifo_logs(self):
        for path in sorted(DATA.glob("gx/*.dff.gz")):
            with self.subTest(path.name):
                self.assertNotRegex(self.convert(path), r"\b(cp|xf)\(")

    def test_rdp_dumps(self):
        for path in sorted(DATA.glob("rdp/*.rdp.gz"))[::2]:
            with self.subTest(path.name):
                self.convert(path)

    def test_display_lists_remain_display_lists(self):
        with open(DATA / "f3dex/index.tsv", newline="") as index:
            rows = [row for row in csv.reader(index, delimiter="\t") if row[0].startswith("random")]
        self.assertGreaterEqual(len(rows), 6)
        for name, microcode, address, *_ in rows:
            with self.subTest(name):
                options = ("--microcode", microcode.split()[0], "--dl", address)
                text = self.convert(DATA / f"f3dex/{name}.bin", *options)
                self.assertIn("gsSPVertex(", text)
                self.assertNotIn("gsDPWord", text)

    def test_copies_palettes_and_fog_become_calls(self):
        for pattern, call in [
            ("gx/copy/*", "GXCopyTex(copy"),
            ("gx/tlut/c*", "GXLoadTlut("),
            ("gx/*/*fog*", "GXSetFog(GX_FOG_PERSP"),
        ]:
            paths = sorted(ROOT.glob(f"vectors/{pattern}.vec")) or sorted(
                ROOT.glob("vectors/gx/fog/*.vec")
            )
            with self.subTest(pattern):
                self.assertIn(
                    call, "".join(self.convert(path, "--profile", "hardware") for path in paths[:8])
                )

    def test_only_state_that_changes_and_matters_is_written(self):
        unused = "GXSetTevKColor(GX_KCOLOR1, #123456); GXSetLineWidth(30, GX_TO_ZERO);\n"
        bars = "bar(0, 8, #ff0000); bar(8, 16, #ff0000); bar(16, 24, #00ff00);"
        text = self.convert(self.write_file("a.vec", GX_START + unused + bars))
        self.assertEqual(
            re.findall(r"GXSetChanMatColor.*", text),
            [
                "GXSetChanMatColor(GX_COLOR0A0, #ff0000ff);",
                "GXSetChanMatColor(GX_COLOR0A0, #00ff00ff);",
            ],
        )
        self.assertEqual(text.count("GXSetProjection"), 1)
        self.assertNotRegex(text, "KColor|LineWidth|GXSetCullMode|GXSetAlphaCompare")

    def test_captures_as_output(self):
        self.convert(self.write_file("gx.vec", FACES), output="gx.dff")
        self.convert("gx.dff", output="again.dff")
        self.convert(self.write_file("n64.vec", make_n64_fill()), output="n64.rdp")
        self.convert("n64.rdp", output="again.RDP")

    def test_a_converted_log_exports_as_c(self):
        self.convert(DATA / "gx/tlut_c8_rgb5a3.dff.gz")
        self.assertIn(
            "1 scene", self.run_goldpipe("export", "--format", "c", "-o", "c", "out.vec").stdout
        )

    def test_the_extension_must_suit_the_console(self):
        self.write_file("a.vec", FACES)
        for name in ("a.rdp", "a.png", "a"):
            self.assert_rejected("convert", "a.vec", "-o", name, expected_message=".vec or .dff")

    def test_a_vector_that_a_user_wrote_is_not_replaced(self):
        self.write_file("mine.vec", FACES)
        self.assert_rejected(
            "convert",
            DATA / "gx/texture_cmpr.dff.gz",
            "-o",
            "mine.vec",
            expected_message="mine.vec",
        )
        self.assertEqual((self.list_files(), self.read_text("mine.vec")), (["mine.vec"], FACES))

    def test_a_new_conversion_removes_only_the_old_data(self):
        self.convert(DATA / "gx/texture_cmpr.dff.gz", output='my "frame".vec')
        self.write_file("my__frame_.data/notes.bin", "mine")
        self.assertGreater(len(self.list_files("my__frame_.data")), 1)
        self.convert(self.write_file("a.vec", FACES), output='my "frame".vec')
        self.assertEqual(self.list_files("my__frame_.data"), ["notes.bin"])


if __name__ == "__main__":
    unittest.main()
