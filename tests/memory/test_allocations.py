"""Fails each allocation of a command in turn: ours, the C library's, zlib's and libspng's.

Of the allocations that share a call stack only the first is failed, unless EVERY_ALLOCATION is set.
"""

import gzip
import json
import os
import re
import shutil
import unittest

from helper import BY_PROFILE, FACES, GX_START, RED, ROOT, CommandTest, Image, make_n64_fill

TEXTURED = (
    BY_PROFILE
    + """include "more.inc"
u8 picture[] = texture(GX_TF_RGBA8, 1, 1, png("texel.png"));
u8 raw[] = file("raw.bin");
"""
)
PALETTED = (
    GX_START
    + """
u8 indices[] = texture(GX_TF_C4, 8, 8, count());
u8 colors[] = palette(GX_TL_RGB565, 16, solid(#ff0000));
GXTlutObj tlut;
GXTexObj object;
GXInitTlutObj(&tlut, colors, GX_TL_RGB565, 16);
GXLoadTlut(&tlut, GX_TLUT0);
GXInitTexObjCI(&object, indices, 8, 8, GX_TF_C4, GX_CLAMP, GX_CLAMP, GX_FALSE, GX_TLUT0);
GXLoadTexObj(&object, GX_TEXMAP0);
GXSetNumTexGens(1);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
GXSetTevOp(GX_TEVSTAGE0, GX_REPLACE);
bar(0, 16, #ffffff);
expect pixel 1 1 = #ff0000
"""
)
TIMESTAMP = re.compile(rb'timestamp="[^"]*"')  # of JUnit
IMAGE = f"{ROOT}/tests/data/f3dex/box_r2_lxrej.bin"
LIST = [IMAGE, "--microcode", "F3DLX.Rej", "--dl", "0xb50", "--size", "32x16"]


class Allocations(CommandTest):
    def setUp(self):
        super().setUp()
        self.add_backend_image("faces", "--deviation", "cull-reversed")
        self.add_backend_image("fill", vector=make_n64_fill(microcodes="F3DEX2"))
        self.add_backend_image("paletted", vector=PALETTED)

    def run_with_failed_allocation(self, arguments, number):
        """The finished process, and the files that it made in ./made."""
        shutil.rmtree(self.directory / "made", ignore_errors=True)
        done = self.run_goldpipe(
            *arguments,
            status=None,
            errors="replace",
            env={
                "LD_PRELOAD": os.environ["FAILING_MALLOC"],
                "FAIL_AT": str(number),
                "GOLDPIPE_THREADS": "1",
            },
        )
        return done, {
            name: TIMESTAMP.sub(b"", (self.directory / "made" / name).read_bytes())
            for name in self.list_files("made")
        }

    def fail_each_allocation(self, *arguments, status=0):
        """Each run must end as the clean one did, or with an error and no wrong image."""
        clean, clean_files = self.run_with_failed_allocation(arguments, 0)
        self.assertEqual(clean.returncode, status, clean.stdout + clean.stderr)
        numbers = re.findall(r"#first (\d+)", clean.stderr)
        if "EVERY_ALLOCATION" in os.environ:
            numbers = range(1, int(re.search(r"#count (\d+)", clean.stderr)[1]) + 1)

        errors = 0
        for number in numbers:
            with self.subTest(arguments=arguments, allocation=number):
                done, files = self.run_with_failed_allocation(arguments, number)
                self.assertIn("#leaked 0\n", done.stderr, f"status {done.returncode}")
                if done.returncode != 2:
                    self.assertEqual((done.returncode, done.stdout), (status, clean.stdout))
                    self.assertEqual(
                        {name for name, _ in files.items() ^ clean_files.items()}, set()
                    )
                    continue
                errors += 1
                self.assertIn("memory", done.stdout + done.stderr)
                for name in files.keys() - {"results.json", "junit.xml", "report.html", "known"}:
                    self.assertTrue(files[name] == clean_files.get(name), f"{name} differs")
        self.assertGreater(errors, len(numbers) // 2)

    def export_scene(self, form, name):
        self.run_goldpipe("export", "--format", form, "-o", form, f"vectors/{name}.vec")
        return f"{form}/" + json.loads(self.read_text(f"{form}/manifest.json"))["scenes"][0]["file"]

    def test_render_a_gx_vector(self):
        self.write_file("mine/a.vec", TEXTURED)
        self.write_file("mine/more.inc", "#define FOUR(x) (4 * (x))\nbar(0, FOUR(1), #ffffff);\n")
        self.write_file("mine/texel.png", Image([[RED]]))
        self.write_file("mine/raw.bin", b"1234")
        self.fail_each_allocation(
            "render",
            "mine/a.vec",
            "--profile",
            "hardware",
            "-o",
            "made/a.png",
            "--depth",
            "made/depth.png",
        )

    def test_render_an_n64_vector(self):
        self.fail_each_allocation("render", "vectors/fill.vec", "-o", "made/a.png")

    def test_render_a_gzipped_fifo_log_on_two_threads(self):
        log = (self.directory / self.export_scene("dff", "paletted")).read_bytes()
        self.fail_each_allocation(
            "render",
            self.write_file("a.dff.gz", gzip.compress(log)),
            "-o",
            "made/a.png",
            "--threads",
            "2",
        )

    def test_render_an_rdp_dump_on_two_threads(self):
        self.fail_each_allocation(
            "render", self.export_scene("rdp", "fill"), "-o", "made/a.png", "--threads", "2"
        )

    def test_render_an_rdram_image(self):
        self.fail_each_allocation(
            "render",
            *LIST,
            "-o",
            "made/a.png",
            "--raw-color",
            "made/color",
            "--raw-depth",
            "made/depth",
            "--rdp-commands",
            "made/commands",
        )

    def test_check(self):
        self.fail_each_allocation(
            "check", "vectors/faces.vec", "out/faces.png", "--html", "made/report.html", status=1
        )

    def test_check_a_directory_against_a_baseline(self):
        self.write_file("known", "version 1\nlacks fog\nfa* fails\nfill fails\n")
        self.fail_each_allocation(
            "check",
            "out",
            "--jobs",
            "1",
            "--baseline",
            "known",
            "--new-baseline",
            "made/known",
            "--junit",
            "made/junit.xml",
            status=1,
        )

    def test_explain(self):
        self.fail_each_allocation("explain", self.export_scene("dff", "paletted"), "--pixel", "1,1")
        self.fail_each_allocation("explain", "vectors/fill.vec", "--pixel", "1,1", "--json")
        self.fail_each_allocation("explain", *LIST, "--triangle", "0")
        self.fail_each_allocation("explain", *LIST, "--view", "rejection-box", "-o", "made/a.png")

    def test_disasm(self):
        self.fail_each_allocation("disasm", "vectors/fill.vec")

    def test_export(self):
        for form, name in [
            ("c", "paletted"),
            ("c", "fill"),
            ("dff", "faces"),
            ("rdram", "fill"),
            ("rdp", "fill"),
        ]:
            self.fail_each_allocation(
                "export", "--format", form, "-o", "made", f"vectors/{name}.vec"
            )

    def test_run_and_merge(self):
        self.write_file("vectors/faces.vec", FACES + "expect triangle 0 verdict = drawn\n")
        self.run_goldpipe("bless")
        self.change_pixel("golden/faces.png")
        self.fail_each_allocation("run", "--jobs", "1", "--json", "made/results.json", status=1)
        self.run_goldpipe("run", "--json", "results.json", "--filter", "fill")
        self.fail_each_allocation("merge", "results.json", "--junit", "made/junit.xml")


if __name__ == "__main__":
    unittest.main()
