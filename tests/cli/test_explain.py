"""explain and disasm, and the guides that quote them.

GOLDPIPE_CORPUS may name a directory of captures, at any depth, which the property test also uses.
"""

import csv
import json
import os
import random
import re
import shlex
import shutil
import struct
import subprocess
import unittest
from pathlib import Path

from helper import BLACK, BY_PROFILE, FACES, GOLDPIPE, RED, ROOT, CommandTest, make_n64_fill

EMBOSS = ROOT / "docs/examples/emboss.vec"
VANISHED = ROOT / "docs/examples/vanished.vec"
DATA = ROOT / "tests/data/f3dex"
BOX = [DATA / "box_r2_lxrej.bin", "--microcode", "F3DLX.Rej", "--dl", "0xb50"]


def find_node(nodes, *path):
    """The first node down a path of names."""
    node = next(node for node in nodes if node["name"] == path[0])
    return find_node(node["items"], *path[1:]) if path[1:] else node


class ExplainTest(CommandTest):
    def run_explain(self, *arguments):
        return json.loads(self.run_goldpipe("explain", *arguments, "--json").stdout)

    def get_trace(self, *arguments):
        return self.run_explain(*arguments)["trace"]


class Questions(ExplainTest):
    def test_a_pixel_names_its_line_and_ends_with_its_color(self):
        self.write_file("a.vec", FACES)
        text = self.run_goldpipe("explain", "a.vec", "--pixel", "3,4").stdout
        self.assertRegex(text, r"fragment, from a\.vec:\d+\n")
        self.assertTrue(text.endswith("final color: #ff0000 (255, 0, 0)\n"))

    def test_fixed_point_is_shown_both_ways(self):
        self.assertIn(
            "edge: 686  [raw 44957696 / 2^16]",
            self.run_goldpipe("explain", *BOX, "--vertex", 0).stdout,
        )
        self.assertEqual(
            find_node(self.get_trace(*BOX, "--vertex", 0), "vertex 0", "box", "edge"),
            {
                "name": "edge",
                "type": "fixed",
                "values": [686],
                "raw": [686 << 16],
                "fraction_bits": 16,
            },
        )

    def test_only_rejected_triangles_are_called_so(self):
        texts = [self.run_goldpipe("explain", *BOX, "--triangle", n).stdout for n in range(24)]
        self.assertEqual(sum(text.endswith("verdict: rejected\n") for text in texts), 12)
        self.assertEqual(sum(text.endswith("verdict: drawn\n") for text in texts), 12)
        self.assertEqual(sum("rejected" in text for text in texts), 12)

    def test_the_smallest_ratio_does_keep_the_triangle(self):
        items = self.get_trace(VANISHED, "--triangle", 1)[0]["items"]
        self.assertEqual(find_node(items, "side")["text"], "right (+x)")
        self.assertEqual(
            find_node(items, "vertex 3", "outside the right (+x) side", "by")["values"],
            [75 - 2 * 32],
        )
        self.assertEqual(find_node(items, "smallest ratio that keeps it")["values"], [3])
        self.write_file(
            "a.vec",
            VANISHED.read_text().replace("gsSPVertex(", "gsSPClipRatio(FRUSTRATIO_3); gsSPVertex("),
        )
        result = find_node(self.get_trace("a.vec", "--triangle", 1), "triangle 1", "verdict")
        self.assertEqual(result["text"], "drawn")

    def test_a_clipped_triangle_lists_its_pieces(self):
        items = self.get_trace(VANISHED, "--microcode", "F3DEX2", "--triangle", 0)[0]["items"]
        self.assertEqual(find_node(items, "verdict")["text"], "clipped")
        self.assertEqual(find_node(items, "cut at")["text"], "near (-z)")
        self.assertEqual(find_node(items, "pieces")["values"], [2])

    def test_handedness(self):
        for vertex, hand, sign in [(0, "right-handed", 1), (4, "left-handed", -1)]:
            bump = find_node(
                self.get_trace(EMBOSS, "--vertex", vertex), f"vertex {vertex}", "texgen 1"
            )
            self.assertEqual(find_node(bump["items"], "basis handedness")["text"], hand)
            self.assertAlmostEqual(
                find_node(bump["items"], "dt")["values"][0], sign * 0.074, places=3
            )

    def test_numbers_that_json_lacks_are_strings(self):
        self.write_file(
            "a.vec", FACES + "bar(float_bits(0x7fc00000), float_bits(0xff800000), #ffffff);"
        )
        for vertex, text in [(8, "nan"), (9, "-inf")]:
            items = self.get_trace("a.vec", "--vertex", vertex)[0]["items"]
            self.assertEqual(find_node(items, "input", "position")["values"][0], text)

    def test_errors_name_their_cause(self):
        self.write_file("a.vec", FACES)
        self.write_file("b.vec", BY_PROFILE)
        self.write_file("n.vec", make_n64_fill())
        for arguments, message in [
            ("a.vec", "one of these is required"),
            ("a.vec --pixel 1,1 --vertex 0", "mutually exclusive"),
            ("a.vec --pixel 32,0", "outside the image, which is 32x16"),
            ("a.vec --pixel 4294967295,4294967295", "outside the image"),
            ("n.vec --pixel 4294967295,4294967295", "outside the image"),
            ("a.vec --vertex 8", "no vertex 8: it has 8, numbered 0 to 7"),
            ("a.vec --triangle 4", "no triangle 4: it has 4"),
            ("n.vec --triangle 0", "nor any other"),
            ("b.vec --pixel 1,1", "texgen-input-ab01"),
            ("a.vec --vertex 0 --against rej-near-clips", "the other console"),
            ("a.vec --vertex 0 --against hardware --profile hardware", "both name"),
            ("a.vec --vertex 0 -o a.png", "-o is for --view"),
            ("a.vec --view depth", "add -o"),
            ("a.vec --view dept -o a.png", "'depth'"),
            ("a.vec --view depth:1 -o a.png", "takes no index"),
            ("a.vec --view stage:16 -o a.png", "from 0 to 15"),
            ("a.vec --view stage:x -o a.png", "at most 6 digits"),
            ("a.vec --view rejection-box -o a.png", "for N64 scenes only"),
            ("n.vec --view handedness -o a.png", "for GX scenes only"),
            ("a.vec --view depth -o a.vec", "input"),
        ]:
            with self.subTest(arguments):
                self.assert_rejected("explain", *arguments.split(), expected_message=message)
        self.assertEqual(self.list_files(), ["a.vec", "b.vec", "n.vec"])


class TwoReadings(ExplainTest):
    def test_the_profiles_part_at_the_input(self):
        self.write_file("a.vec", BY_PROFILE)
        both = self.run_explain("a.vec", "--vertex", 0, "--against", "documented")
        self.assertEqual((both["profile"], both["against"]["profile"]), ("hardware", "documented"))
        self.assertEqual(both["parting"]["path"], ["vertex 0", "texgen 0", "input"])
        self.assertEqual(both["parting"]["value"]["values"], [0.25, 0.25, 1, 1])
        self.assertEqual(both["parting"]["against"]["values"], [0.25, 0.25, 0, 1])

    def test_a_fragment_that_one_reading_lacks(self):
        self.write_file("a.vec", FACES)
        arguments = ["a.vec", "--pixel", "3,4", "--against", "cull-reversed"]
        parting = self.run_explain(*arguments)["parting"]
        self.assertEqual((parting["path"], parting["against"]), (["fragment"], None))
        text = self.run_goldpipe("explain", *arguments).stdout
        self.assertIn("-   final color: #ff0000 (255, 0, 0)\n+   final color: #000000", text)

    def test_readings_that_agree(self):
        arguments = [EMBOSS, "--vertex", 4, "--against", "bump-tangent-from-cross"]
        self.assertIsNone(self.run_explain(*arguments)["parting"])
        self.assertIn("agree in every value", self.run_goldpipe("explain", *arguments).stdout)


class Views(ExplainTest):
    def test_every_view_has_an_image_and_a_legend(self):
        shared = "color texcoord palette-index depth overdraw draw-number stage:1 tmem texture"
        textured = [
            DATA / "random_6_exnon.bin",
            "--microcode",
            "F3DEX.NoN",
            "--dl",
            dict(list_display_lists())["random_6_exnon"][-1],
        ]
        for scene, views in [
            ([EMBOSS], shared + " bump-offset handedness"),
            (textured, shared.replace("texture", "texture:5") + " rejection-box"),
        ]:
            for view in views.split():
                with self.subTest(scene=scene[0].name, view=view):
                    drawn = self.run_explain(*scene, "--view", view, "-o", "view.png")
                    self.assertEqual(
                        self.read_image("view.png").size, (drawn["width"], drawn["height"])
                    )
                    self.assertTrue(drawn["legend"])

    def test_a_frame_stopped_early(self):
        self.write_file("a.vec", FACES + "bar(0, 16, #0000ff);")
        self.run_goldpipe("explain", "a.vec", "--stop-after", 0, "-o", "a.png")
        self.assertEqual(self.read_image("a.png")[3, 4], RED)
        self.assertEqual(self.read_image("a.png")[20, 4], BLACK)
        final = self.get_trace("a.vec", "--stop-after", 0, "--pixel", "3,4")[-1]["items"][-1]
        self.assertEqual(tuple(final["values"]), RED)


class Disassembly(CommandTest):
    def test_a_display_list(self):
        text = self.run_goldpipe("disasm", *BOX).stdout
        self.assertIn("00000b50  bc000006 00000000  G_MOVEWORD  index=G_MW_SEGMENT", text)
        self.assertIn("Set Color Image  format=RGBA  size=16b", text)
        self.assertEqual(text.count("=rejected"), 12)
        self.assertNotIn("Set Color Image", self.run_goldpipe("disasm", *BOX, "--brief").stdout)

    def test_a_fifo_as_json(self):
        listing = json.loads(self.run_goldpipe("disasm", EMBOSS, "--json").stdout)
        self.assertEqual((listing["version"], listing["complete"]), (1, True))
        draws = [command for command in listing["commands"] if command["name"] == "DRAW"]
        self.assertEqual(
            [find_node(draw["items"], "vertices")["values"] for draw in draws], [[4], [4]]
        )
        self.assertIn("GXBegin", EMBOSS.read_text().splitlines()[draws[0]["place"]["line"] - 1])

    def test_objections_are_flagged_in_place(self):
        self.write_file(
            "a.vec", make_n64_fill(microcodes="F3DLX.Rej") + "gsSPSetGeometryMode(G_CULL_FRONT)"
        )
        self.assertRegex(
            self.run_goldpipe("disasm", "a.vec", "--brief").stdout,
            r"bits=G_CULL_FRONT\n +warning: F3DLX.Rej does not support",
        )
        self.write_file(
            "b.vec",
            EMBOSS.read_text().replace(
                "GX_TG_BUMP0, GX_TG_TEXCOORD0", "GX_TG_BUMP0, GX_TG_TEXCOORD1"
            ),
        )
        done = self.run_goldpipe("disasm", "b.vec", status=None)
        self.assertRegex(done.stdout + done.stderr, "(warning|assertion|error): ")

    def test_an_error_ends_the_listing_at_its_command(self):
        self.write_file("a.bin", struct.pack(">3Q", 0xE7 << 56, 0xBF000000_00000280, 0xB8 << 56))
        arguments = ["disasm", "a.bin", "--microcode", "F3DEX", "--dl", 0]
        done = self.run_goldpipe(*arguments, status=2)
        self.assertIn("G_TRI1", done.stdout.splitlines()[-1])
        self.assertIn("address 0x8: error: G_TRI1", done.stderr)
        listing = json.loads(self.run_goldpipe(*arguments, "--json", status=2).stdout)
        self.assertEqual((listing["complete"], len(listing["commands"])), (False, 2))

    def test_a_closed_pipe_is_no_error(self):
        self.write_file(
            "a.bin", struct.pack(">Q", 0xE7 << 56) * 50000 + struct.pack(">Q", 0xB8 << 56)
        )
        with subprocess.Popen(
            [GOLDPIPE, "disasm", "a.bin", "--microcode", "F3DEX", "--dl", "0"],
            cwd=self.directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process:
            process.stdout.readline()
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))


def list_display_lists():
    """The cases of tests/data/f3dex, as their unit test lists them."""
    table = (ROOT / "tests/unit/n64/f3dex/reference_test.c").read_text()
    return [
        (name, [DATA / f"{name}.bin", "--microcode", microcode, "--dl", address])
        for name, microcode, address in re.findall(r'\{"(\w+)", "([\w.]+)", (\w+),', table)
    ]


def list_captures(directory):
    scenes = [
        [path]
        for path in sorted(directory.rglob("*"))
        if re.search(r"\.(dff(\.gz)?|rdp)$", path.name)
    ]
    for index in sorted(directory.rglob("index.tsv")):
        with open(index, newline="") as rows:
            scenes += [
                [
                    index.parent / f"{row['name']}.bin",
                    "--microcode",
                    row["microcode"].split()[0],
                    "--dl",
                    row["dl_address"],
                ]
                for row in csv.DictReader(rows, delimiter="\t")
                if "dl_address" in row
            ]
    return scenes


class LastValueIsThePixel(ExplainTest):
    """The last colour that the stages stored must be the rendered one, and must end the text."""

    def check_scenes(self, scenes, count):
        chance = random.Random(int(os.environ.get("GOLDPIPE_SEED", "1")))
        checked = 0
        for scene in chance.sample(scenes, min(count, len(scenes))):
            if self.run_goldpipe("render", *scene, "-o", "a.png", status=None).returncode != 0:
                continue  # a vector that expects an error
            image = self.read_image("a.png")
            for _ in range(3):
                x, y = (chance.randrange(side) for side in image.size)
                with self.subTest(scene=scene, x=x, y=y):
                    self.check_pixel(scene, f"{x},{y}", image[x, y])
                checked += 1
        self.assertGreater(checked, 0)

    def check_pixel(self, scene, position, pixel):
        text = self.run_goldpipe("explain", *scene, "--pixel", position).stdout
        self.assertTrue(text.endswith(f"final color: #{bytes(pixel).hex()} {pixel}\n"), text[-200:])
        stored = re.findall(r"^  stored: #(\w{6})", text, re.M)
        if Path(scene[0]).name == "format-change.vec":  # which rereads the EFB after its last draw
            self.assertEqual(
                "the image differs from the last colour stored" in text,
                stored[-1] != bytes(pixel).hex(),
            )
        elif stored:
            self.assertEqual(stored[-1], bytes(pixel).hex())

    def test_display_lists(self):
        self.check_scenes([scene for _, scene in list_display_lists()], 8)

    def test_vectors(self):
        vectors = [EMBOSS, VANISHED, *sorted((ROOT / "vectors").rglob("*.vec"))]
        self.check_scenes([[path, "--profile", "hardware"] for path in vectors], 60)

    @unittest.skipUnless(os.environ.get("GOLDPIPE_CORPUS"), "GOLDPIPE_CORPUS is not set")
    def test_captures(self):
        self.check_scenes(
            list_captures(Path(os.environ["GOLDPIPE_CORPUS"]).resolve()),
            int(os.environ.get("GOLDPIPE_SCENES", "100")),
        )


class Guides(CommandTest):
    def assert_guide_output(self, guide):
        text = (ROOT / "docs/guides" / guide).read_text()
        blocks = re.findall(r"```console\n(.*?)```", text, re.S)
        self.assertGreaterEqual(len(blocks), 4)
        for step in "".join(blocks).split("$ goldpipe ")[1:]:
            command, *lines = step.splitlines()
            shown = "".join(
                r"(?:.*\n)+" if line == "..." else re.escape(line) + r"\n" for line in lines
            )
            with self.subTest(command):
                done = self.run_goldpipe(*shlex.split(command), status=int("check " in command))
                self.assertRegex(done.stdout, rf"\A{shown}\Z")

    def test_a_recorded_frame_leads_to_a_diagnosis(self):
        program = GOLDPIPE.parents[2] / "tests/cli/export/record_frame"
        done = subprocess.run([program, "frame.dff"], cwd=self.directory, capture_output=True)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        self.assert_guide_output("record-a-frame.md")
        self.run_goldpipe("check", "frame.dff", "expected.png")

    def test_commands_give_the_output_and_images_shown(self):
        shutil.copytree(ROOT / "docs/examples", self.directory / "docs/examples")
        self.assert_guide_output("bump-handedness.md")
        self.assert_guide_output("vanished-triangle.md")

        self.run_goldpipe("explain", *BOX, "--view", "rejection-box", "-o", "rejection-box.png")
        for name in self.list_files():
            if name.endswith(".png"):
                shown = self.read_image(ROOT / "docs/images" / name)
                self.assertTrue(self.read_image(name) == shown, name)


if __name__ == "__main__":
    unittest.main()
