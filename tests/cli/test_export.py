"""goldpipe export: every format draws the goldens again, and the output directory is safe."""

import json
import os
import shlex
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from helper import BY_PROFILE, FACES, GOLDPIPE, GX_START, ROOT, CommandTest, make_n64_fill

BUILD = GOLDPIPE.parents[2]
TOOLS = BUILD / "tests/cli/export"

# What the suite need not contain: every way in which an argument becomes C.
GX_FORMS = (
    "// Ends a comment */ opens one /* trigraph ??/\n"
    + GX_START
    + """
struct corner { f32 x, y, z; s16 st[2]; } corners[] = {
    {0, 0, -0.5f, {0, 0}}, {16.1f, 0, -0.5f, {256, 0}}, {16.1f, 1e1f, -0.5f, {256, 256}},
    {0, 10, -1.0f / 3, {0, 256}}};
u32 colors[] = {0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffff00ff};
f32 odd[] = {float_bits(0x7f800000), 1e-30f, 3e30f};
u16 entries[] = {0xf800, 0x07e0, 0x001f, 0xffff};
u8 images[] = {texture(GX_TF_C8, 8, 4, solid(0)), texture(GX_TF_C8, 8, 4, ramp_s(0, 3))};
GXTexObj objects[2];
GXTlutObj tlut;
GXTlutRegion region;
GXInitTlutRegion(&region, 0xc0000, GX_TLUT_16);
use_tlut_region(40, &region);
GXInitTlutObj(&tlut, entries, GX_TL_RGB565, 16);
GXLoadTlut(&tlut, 40);
GXInitTexObjCI(&objects[1], images + 32, 8, 4, GX_TF_C8, GX_CLAMP, GX_CLAMP, GX_FALSE, 40);
GXLoadTexObj(&objects[1], GX_TEXMAP0);
GXSetNumTexGens(1);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
GXSetTevOp(GX_TEVSTAGE0, GX_MODULATE);
GXSetChanCtrl(GX_COLOR0A0, GX_FALSE, GX_SRC_REG, GX_SRC_VTX, GX_LIGHT0 | GX_LIGHT1, GX_DF_NONE,
              GX_AF_NONE);
GXSetTevColorS10(GX_TEVREG0, (GXColorS10){-1, 2, 3, 4});
GXSetCopyFilter(GX_FALSE, NULL, GX_FALSE, NULL);
GXSetVtxDesc(GX_VA_POS, GX_INDEX8);
GXSetVtxDesc(GX_VA_CLR0, GX_INDEX8);
GXSetVtxDesc(GX_VA_TEX0, GX_INDEX8);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_S16, 8);
GXSetArray(GX_VA_POS, corners, sizeof corners[0]);
GXSetArray(GX_VA_TEX0, corners[0].st, sizeof corners[0]);
GXSetArray(GX_VA_CLR0, colors, 4);
GXSetArray(GX_VA_TEX7, odd, 4);
u8 list[256];
GXBeginDisplayList(list, sizeof list);
GXBegin(GX_QUADS, GX_VTXFMT0, 4);
for (int i = 0; i < 4; i++) { GXPosition1x8(i); GXColor1x8(i); GXTexCoord1x8(i); }
GXEnd();
u32 size = GXEndDisplayList();
bp(0x41, 0x000008)
xf(0x1005, 0)
GXCallDisplayList(list, size);
expect pixel 0 0 = #ff0000 within 64
"""
)

N64_FORMS = """system n64
size 31 17
microcode F3DEX F3DEX2
framebuffer 32
Vp viewport = {{{62, 34, 511, 0}, {62, 34, 511, 0}}};
Mtx matrices[2];
guOrtho(&matrices[0], 0, WIDTH, HEIGHT, 0, -1, 1, 1);
guTranslate(&matrices[1], 0.5f, -0.25f, 0);
Vtx corners[] = {{0}, {0, 0, 0, 0, 0, 0, 0, 0, 127, 255}, {30, 0, 0, 0, 0, 0, 0, 0, 127, 255},
                 {0, 16, 0, 0, 0, 0, 0, 0, 60, 255}};
Lights1 lights = gdSPDefLights1(32, 0, 0, 0, 255, 128, 0, 0, 127);
Gfx triangle[] = { gsSPVertex(0x06000010, 3, 0), gsSP1Triangle(0, 1, 2, 0), gsSPEndDisplayList() };
gsDPSetPrimColor(0, 0, 1, 2, 3, 4)
task
gsSPSegment(6, corners)
gsSPViewport(&viewport)
gsSPMatrix(matrices, G_MTX_PROJECTION | G_MTX_LOAD)
gsSPMatrix(&matrices[1], G_MTX_MODELVIEW | G_MTX_LOAD)
gsSPNumLights(1)
gsSPLight(&lights.l[0], 1)
gsSPLight(&lights.a, 2)
gsSPSetGeometryMode(G_SHADE | G_SHADING_SMOOTH | G_LIGHTING)
gsDPSetCombineMode(G_CC_SHADE, G_CC_SHADE)
gsDPSetRenderMode(G_RM_OPA_SURF, G_RM_OPA_SURF2)
gsRaw(0xe7000000, 0)
gsSPDisplayList(triangle)
expect vertex 0 color = #20ff80 within 4
"""


def get_scene_size(scene):
    return f"{scene['width']}x{scene['height']}"


class ExportTest(CommandTest):
    def run_export(self, kind, *arguments, directory="export"):
        self.run_goldpipe("export", "--format", kind, "-o", directory, *arguments)
        return json.loads(self.read_text(f"{directory}/manifest.json"))

    def run_program(self, *arguments, status=0, env=None):
        done = subprocess.run(
            [str(argument) for argument in arguments],
            cwd=self.directory,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=600,
        )
        self.assertEqual(done.returncode, status, done.stdout[-4000:])
        return done.stdout

    def compile_program(self, program, *options, directory="export", n64_header="n64_header.h"):
        """Builds one scenes_*.c with goldpipe as its backend, as strict C99."""
        compiler = (TOOLS / "compiler.h").read_text().split("#define COMPILER")[1]
        is_gx = program == "scenes_gx.c"
        headers = (
            [ROOT / "include", ROOT / "include/goldpipe/sdk"]
            if is_gx
            else [
                ROOT / "tests/cli/export",
                ROOT / "tests/unit/sdk/gbi",
                BUILD / "tests/unit/sdk/gbi",
            ]
        )
        self.run_program(
            *shlex.split(compiler),
            "-std=c99",
            "-pedantic",
            "-Wall",
            "-Wextra",
            "-Werror",
            f'-DGOLDPIPE_N64_HEADER="{n64_header}"',
            *(f"-I{path}" for path in headers),
            *options,
            f"{directory}/harness.c",
            f"{directory}/{program}",
            TOOLS / f"lib{'gx' if is_gx else 'n64'}_backend.a",
            "-pthread",
            "-o",
            "harness",
        )
        return self.directory / "harness"

    def read_contents(self, directory, names):
        paths = [self.directory / directory / name for name in names]
        return [path.read_bytes() if path.exists() else None for path in paths]

    def assert_pass(self, scenes, *arguments):
        results = self.get_statuses("check", "--exact", *arguments, status=None)
        wrong = [scene["name"] for scene in scenes if results[scene["name"]] != "pass"]
        self.assertEqual(wrong, [], f"{arguments[:6]} differs")

    def draw_programs(self, scenes, directory, profile, earlier):
        """A program whose sources an earlier export holds too is not compiled again."""
        for program in sorted({scene["program"] for scene in scenes}):
            sources = [program, *(scene["file"] for scene in scenes if scene["program"] == program)]
            harness = self.directory / f"harness-{program}.out"
            if not earlier or self.read_contents(earlier, sources) != self.read_contents(
                directory, sources
            ):
                self.compile_program(program, directory=directory).replace(harness)
            self.run_program(harness, f"{directory}-images", env={"PROFILE": profile})

    def draw_images(self, scenes, directory, profile):
        def draw_scene(scene):
            self.run_goldpipe(
                "render",
                f"{directory}/{scene['file']}",
                "--profile",
                profile,
                "--microcode",
                scene["microcode"],
                "--size",
                get_scene_size(scene),
                *(f"--dl={address}" for address in scene["display_lists"]),
                "--threads",
                1,
                "-o",
                f"{directory}-images/{scene['name']}.png",
            )

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(draw_scene, scenes))

    def check_captures(self, kind, scenes, directory, profile):
        """One process draws every log, or every dump of one size, and compares the goldens."""
        groups = {}
        for scene in scenes:
            groups.setdefault(
                ("--size", get_scene_size(scene)) if kind == "rdp" else (), []
            ).append(scene)
        for size, group in groups.items():
            self.assert_pass(
                group,
                "--profile",
                profile,
                f"{directory}/golden",
                f"{directory}/scenes",
                *size,
                *(f"--filter={scene['name']}" for scene in group),
            )

    def check_round_trip(self, kind, vectors, profile, earlier=None):
        """Compares the export's goldens with the vectors, and with what the export draws. A capture
        that an earlier export holds too, with the same golden, is not drawn again."""
        directory = f"{kind}-{profile}"
        manifest = self.run_export(kind, "--profile", profile, vectors, directory=directory)
        scenes = manifest["scenes"]
        if kind != "c" and earlier:
            scenes = [
                scene
                for scene in scenes
                for names in [(scene["file"], scene["golden"])]
                if self.read_contents(earlier, names) != self.read_contents(directory, names)
            ]
        self.assertNotEqual(scenes, [])
        self.assert_pass(scenes, "--profile", profile, f"{directory}/golden", vectors)

        if kind in ("dff", "rdp"):
            self.check_captures(kind, scenes, directory, profile)
            return manifest
        if kind == "c":
            self.draw_programs(scenes, directory, profile, earlier)
        else:
            self.draw_images(scenes, directory, profile)
        self.assert_pass(scenes, "--profile", profile, f"{directory}-images", vectors)
        return manifest


class WholeSuite(ExportTest):
    def check_format(self, kind, *system):
        for profile, earlier in ("hardware", None), ("documented", f"{kind}-hardware"):
            manifest = self.check_round_trip(
                kind, ROOT.joinpath("vectors", *system), profile, earlier
            )
            self.assertGreater(len(manifest["scenes"]), 10 * len(manifest["left_out"]))

    def test_c(self):
        self.check_format("c")

    def test_dff(self):
        self.check_format("dff", "gx")

    def test_rdram(self):
        self.check_format("rdram", "n64")

    def test_rdp(self):
        self.check_format("rdp", "n64")


class Formats(ExportTest):
    def test_every_form_of_argument(self):
        self.write_file("vectors/gx/forms.vec", GX_FORMS)
        self.write_file("vectors/gx/odd.vec", FACES.replace("size 32 16", "size 31 15"))
        self.write_file("vectors/n64/forms.vec", N64_FORMS)
        self.run_goldpipe("bless", "--strict")
        for kind, count in ("c", 4), ("dff", 2), ("rdram", 2), ("rdp", 2):
            self.assertEqual(
                len(self.check_round_trip(kind, "vectors", "hardware")["scenes"]), count
            )

    def test_names_stay_text_and_apart(self):
        names = ['a "b" ??', "a-b", "a_b", "A_B", "\u00e9t\u00e9"]
        for name in names:
            self.write_file(f"vectors/{name}.vec", FACES)
        manifest = self.check_round_trip("c", "vectors", "hardware")
        self.assertEqual(sorted(scene["name"] for scene in manifest["scenes"]), sorted(names))

    def test_the_manifest_says_what_a_scene_needs(self):
        self.write_file("vectors/a.vec", GX_FORMS + 'tags mine\ndisputed "nobody knows"\n')
        self.write_file("vectors/b.vec", GX_START + "u8 data[32];\nbp(0x94, address(data) >> 5)\n")
        self.write_file(
            "vectors/c.vec",
            make_n64_fill(microcodes="F3DEX") + 'gsRaw(0x55000000, 0)\nexpect error "opcode"\n',
        )
        manifest = self.run_export("c")
        self.assertEqual((manifest["version"], manifest["format"]), (1, "c"))
        [scene] = manifest["scenes"]
        self.assertLessEqual({"mine", "raw", "tlut", "display-list"}, set(scene["needs"]))
        self.assertIn("GXLoadTlut", scene["calls"])
        self.assertNotIn("GXCopyTex", scene["calls"])
        self.assertEqual(scene["disputed"], "nobody knows")
        self.assertEqual([item["name"] for item in manifest["left_out"]], ["b", "c"])

    def test_a_format_of_the_other_console_is_rejected(self):
        self.write_file("vectors/a.vec", FACES)
        self.assert_rejected(
            "export", "--format", "rdp", "-o", "export", expected_message="only N64 vectors"
        )


class Harness(ExportTest):
    def setUp(self):
        super().setUp()
        for name in "abc":
            self.write_file(f"vectors/gx/{name}.vec", FACES + ("tags fog\n" if name == "c" else ""))
        self.run_export("c")

    def test_a_crash_loses_one_image(self):
        harness = self.compile_program("scenes_gx.c")
        self.run_program(harness, "out")
        output = self.run_program(harness, "out", status=1, env={"CRASH_ON": "gx/b"})
        self.assertIn("gx/b: crashed", output)
        self.assertEqual(self.list_files("out"), ["gx/a.ppm", "gx/b.status", "gx/c.ppm"])
        result = self.get_results("check", "out", status=1)["gx/b"]
        self.assertEqual((result["status"], result["causes"]), ("fail", ["backend-crashed"]))
        self.run_program(harness, "out")
        self.run_goldpipe("check", "out")

    def test_a_hang_loses_one_image(self):
        harness = self.compile_program("scenes_gx.c", "-DGOLDPIPE_TIMEOUT=5")
        output = self.run_program(harness, "out", status=1, env={"HANG_ON": "gx/a"})
        self.assertIn("gx/a: timed out", output)
        self.assertEqual(self.list_files("out"), ["gx/a.status", "gx/b.ppm", "gx/c.ppm"])
        self.assertEqual(self.read_text("out/gx/a.status"), "timed out\n")

    def test_scenes_can_be_left_out(self):
        harness = self.compile_program(
            "scenes_gx.c", "-DGOLDPIPE_WITHOUT_fog", "-DGOLDPIPE_SKIP_gx_a"
        )
        self.assertIn("1 drawn, 2 skipped", self.run_program(harness, "--in-place", "out"))
        self.run_program(harness, "out", "no-such-scene", status=2)
        self.assertEqual(
            self.get_statuses("check", "out"), {"gx/a": "skip", "gx/b": "pass", "gx/c": "skip"}
        )

    def test_calls_that_libogc_lacks_are_supplied_or_skipped(self):
        supplied = """
f32 values[] = {1, 0.0625f, -0.75f, -0.125f, 0.5f, -1, -1};
GXSetProjectionv(values);
bar(0, 8, #0000ff);
GXBegin(GX_TRIANGLES, GX_VTXFMT0, 3);
GXParam4f32(10, 0, -0.5f, 0); GXParam1s32(0);
GXParam3f32(20, 0, -0.5f); GXParam1f32(0); GXCmd1u32(0);
GXParam4f32(20, 8, -0.5f, 0); GXParam1s16(0); GXParam1s8(0); GXParam1u8(0);
GXEnd();
"""
        self.write_file("vectors/gx/supplied.vec", FACES + supplied)
        self.write_file("vectors/gx/shape.vec", FACES + "GXDrawCube();\n")
        self.write_file("vectors/gx/scale.vec", FACES + "GXSetZScaleOffset(0.5f, 0);\n")
        self.run_export("c", "--profile", "hardware")
        harness = self.compile_program("scenes_gx.c", "-DGOLDPIPE_LIBOGC")
        self.assertIn("drawn, 2 skipped, 0 failed", self.run_program(harness, "out"))
        self.run_goldpipe("check", "--exact", "--profile", "hardware", "out", "gx/supplied")

    def test_skipping_removes_every_reference_to_a_call(self):
        region = "GXTlutRegion region;\nGXInitTlutRegion(&region, 0xc0000, GX_TLUT_16);\n"
        self.write_file("vectors/gx/a.vec", FACES + region)
        self.write_file("vectors/gx/b.vec", FACES + region + "use_tlut_region(40, &region);\n")
        self.run_export("c")
        for name, removed_calls, skipped_count in [
            ("tlut_region", ["GXInitTlutRegion", "GXSetTlutRegionCallback"], 2),
            ("GXInitTlutRegion", ["GXInitTlutRegion"], 2),
            ("GXSetTlutRegionCallback", ["GXSetTlutRegionCallback"], 1),
        ]:
            with self.subTest(name):
                # Any remaining use of a removed call is a syntax error.
                lines = ["#include <dolphin/gx.h>"]
                lines += [f"#undef {call}\n#define {call} @" for call in removed_calls]
                self.write_file("export/partial.h", "\n".join(lines) + "\n")
                harness = self.compile_program(
                    "scenes_gx.c", f"-DGOLDPIPE_WITHOUT_{name}", '-DGOLDPIPE_GX_HEADER="partial.h"'
                )
                self.assertIn(f"drawn, {skipped_count} skipped", self.run_program(harness, "out"))


class Libultraship(ExportTest):
    VECTOR = """system n64
size 32 16
microcode L3DEX L3DEX2
#if F3DEX_GBI_2
const char ucode[2048] = "RSP Gfx ucode L3DEX       fifo 2.08";
#else
const char ucode[2048] = "RSP Gfx ucode L3DEX         1.23";
#endif
Vtx vertices[3];
Gfx empty[] = {gsSPEndDisplayList()};
gsSPSegment(6, vertices)
gsSPVertex(0x06000010, 2, 0)
gsSPDisplayList(empty)
gsSPLine3D(0, 1, 0)
gsSPBranchLessZ(empty, 0, 1.5f, 1, 100, G_BZ_ORTHO)
gsSPLoadUcode(ucode, ucode)
gsSPLoadUcodeEx(ucode, ucode, 2048)
"""

    def test_scenes_compile_against_its_header_and_follow_its_conventions(self):
        self.write_file("vectors/a.vec", self.VECTOR)
        self.run_export("c", "--profile", "hardware")
        for program, vertex, line, branch, load in [
            ("scenes_f3dex.c", "0400081f", "b5000000 00000200", "b0000000", "af000002"),
            ("scenes_f3dex2.c", "01002004", "08000200 00000000", "04000000", "dd000004"),
        ]:
            with self.subTest(program):
                harness = self.compile_program(
                    program,
                    "-Iexport",
                    ROOT / "tests/cli/export/printing_backend.c",
                    n64_header="libultraship_header.h",
                )
                commands = self.run_program(harness, "out").splitlines()
                self.assertIn(f"{vertex} 06000011", commands)  # bit 0 marks a segmented address
                self.assertIn(line, commands)
                self.assertIn(f"{branch} 00018000", commands)
                self.assertEqual(commands.count(f"{load} 00000000"), 2)


class Safety(ExportTest):
    def test_an_error_in_any_vector_writes_nothing(self):
        self.write_file("vectors/a.vec", FACES)
        self.write_file("vectors/z.vec", FACES + "GXNothing();\n")
        self.assert_rejected("export", "--format", "dff", "-o", "export", expected_message="z.vec:")
        self.assertFalse((self.directory / "export").exists())

    def test_profiles_that_differ_need_a_choice(self):
        self.write_file("vectors/a.vec", BY_PROFILE)
        self.assert_rejected(
            "export", "--format", "dff", "-o", "export", expected_message="texgen-input-ab01"
        )
        self.assertFalse((self.directory / "export").exists())

    def test_a_link_does_not_lead_out(self):
        self.write_file("vectors/a.vec", FACES)
        self.write_file("elsewhere/a.dff", "mine")
        (self.directory / "export").mkdir()
        (self.directory / "export/scenes").symlink_to(self.directory / "elsewhere")
        self.assert_rejected(
            "export", "--format", "dff", "-o", "export", expected_message="resolves outside"
        )
        self.assertEqual(self.read_text("elsewhere/a.dff"), "mine")

    def test_the_vectors_own_goldens_are_not_replaced(self):
        self.write_file("vectors/a.vec", FACES)
        self.run_goldpipe("bless")
        self.assert_rejected(
            "export", "--format", "dff", "-o", ".", expected_message="golden/a.png"
        )


if __name__ == "__main__":
    unittest.main()
