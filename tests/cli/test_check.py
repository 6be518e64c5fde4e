"""goldpipe check: the command around the judge. test_judge.py tests the verdicts."""

import shlex
import struct
import unittest

from helper import BY_MICROCODE, BY_PROFILE, FACES, UNCULLED, CommandTest, Image


def encode_rgba5551(pixel):
    return pixel[0] >> 3 << 11 | pixel[1] >> 3 << 6 | pixel[2] >> 3 << 1 | 1


class OneScene(CommandTest):
    def setUp(self):
        super().setUp()
        self.add_backend_image("a", vector=FACES + "bar(20, 28, #4b96e1);\n")
        self.right = self.read_image("out/a.png")

    def run_check(self, image, *options, status=0):
        return self.run_goldpipe("check", "vectors/a.vec", image, *options, status=status).stdout

    def test_a_pass_leaves_no_files(self):
        self.assertIn("PASS a: 0 of 512 pixels wrong", self.run_check("out/a.png"))
        self.assertEqual(self.list_files(), ["out/a.png", "vectors/a.vec"])

    def test_images_as_backends_save_them(self):
        upside_down = Image(self.right.rows[::-1])
        for name, contents, *options in [
            ("b.ppm", b"P6 32 16 255\n" + self.right.raw(), "--exact"),
            ("b.rgba", self.right.raw(lambda p: bytes([*p, 0])), "--exact"),
            ("b.bin", self.right.raw(lambda p: bytes([*p[::-1], 9])), "--picture-format", "bgra"),
            ("b.rgb", upside_down.raw(), "--bottom-up"),
            ("b.rgba5551", self.right.raw(lambda p: struct.pack(">H", encode_rgba5551(p)))),
            ("b.rgba5551le", self.right.raw(lambda p: struct.pack("<H", encode_rgba5551(p)))),
        ]:
            with self.subTest(name):
                self.run_check(self.write_file(name, contents), *options)

    def test_a_stated_readback_depth(self):
        self.write_file(
            "b.png",
            Image([[tuple(v & 0xF0 | v >> 4 for v in p) for p in row] for row in self.right.rows]),
        )
        self.run_check("b.png", status=1)
        self.run_check("b.png", "--readback-bits", "4,4,4")

    def test_flipped_and_swapped_images_are_told_so(self):
        self.assertIn(
            "flipped",
            self.run_check(self.write_file("b.png", Image(self.right.rows[::-1])), status=1),
        )
        swapped = Image([[pixel[::-1] for pixel in row] for row in self.right.rows])
        self.assertIn("red and blue", self.run_check(self.write_file("b.png", swapped), status=1))

    def test_limits_mean_at_most(self):
        self.change_pixel("out/a.png", (5, 3), (235, 0, 0))
        text = self.run_check("out/a.png", "--exact", status=1)
        self.assertIn("(5, 3) is #eb0000, and should be #ff0000\n", text)
        self.assertIn("No known deviation", text)
        self.run_check("out/a.png", "--exact", "--max-steps", 19, status=1)
        self.assertIn("excused", self.run_check("out/a.png", "--exact", "--max-steps", 20))
        self.run_check("out/a.png", "--exact", "--max-pixels", 1)

    def test_the_wrong_size(self):
        self.assertIn(
            "is 32x15, but the scene is 32x16",
            self.run_check(self.write_file("b.png", Image(self.right.rows[1:])), status=1),
        )

    def test_unreadable_input(self):
        self.assert_rejected(
            "check", "vectors/a.vec", "b.png", expected_message="cannot read 'b.png'"
        )
        self.assert_rejected(
            "check", "vectors/a.vec", self.write_file("b.rgba", "xx"), expected_message="take 2048"
        )
        self.assert_rejected(
            "check", "b.vec", "out/a.png", expected_message="no file or directory 'b.vec'"
        )
        self.assert_rejected("check", "vectors/a.vec", expected_message="IMAGE")

    def test_a_skipped_scene(self):
        self.assertIn(
            "SKIP a: it needs gx", self.run_check("out/a.png", "--lacks", "gx", status=77)
        )


class Directory(CommandTest):
    def test_statuses(self):
        self.add_backend_image("gx/right", vector=UNCULLED)
        self.add_backend_image("gx/it's wrong", "--deviation", "cull-reversed")
        self.add_backend_image(
            "gx/disputed",
            "--deviation",
            "cull-reversed",
            vector=FACES.replace("size", 'disputed "nobody knows"\nsize', 1),
        )
        self.add_backend_image("gx/damaged")
        self.write_file("out/gx/damaged.png", "")
        self.write_file("vectors/gx/absent.vec", FACES)
        self.write_file("vectors/gx/fancy.vec", FACES.replace("size", "tags sparkle\nsize", 1))

        results = self.get_results("check", "out", "--lacks", "mist,sparkle", "-o", "bad", status=1)
        self.assertEqual(
            {name[3:]: result["status"] for name, result in results.items()},
            {
                "right": "pass",
                "it's wrong": "fail",
                "disputed": "fail",
                "damaged": "fail",
                "absent": "missing",
                "fancy": "skip",
            },
        )
        self.assertIn("nobody knows", results["gx/disputed"]["diagnosis"])
        self.assertIn("gx/it's wrong.counted.png", self.list_files("bad"))

        wrong = results["gx/it's wrong"]
        self.assertEqual(wrong["causes"], ["cull-reversed"])
        self.assertIn("Documented: GXSetCullMode", wrong["diagnosis"])
        again = self.run_goldpipe(*shlex.split(wrong["command"])[1:], status=1)
        self.assertIn("cull-reversed", again.stdout)
        self.assertEqual(
            self.run_goldpipe(*shlex.split(wrong["explain_command"])[1:]).stdout,
            wrong["explanation"],
        )
        self.run_goldpipe("check", "out", "right")

    def test_microcodes_and_flat_names(self):
        self.write_file("vectors/n64/fill.vec", BY_MICROCODE)
        self.run_goldpipe(
            "render",
            "vectors/n64/fill.vec",
            "--microcode",
            "F3DEX2",
            "-o",
            "out/n64_fill.F3DEX2.png",
        )
        self.assertEqual(
            self.get_statuses("check", "out", status=1),
            {"n64/fill.F3DEX": "missing", "n64/fill.F3DEX2": "pass"},
        )
        self.run_goldpipe("check", "out", "--microcode", "F3DEX2")
        self.run_goldpipe("check", "out", "--lacks", "F3DEX")

    def test_a_stale_image_in_another_format_cannot_pass(self):
        self.add_backend_image("a")
        self.write_file("out/a.ppm", b"P6 32 16 255\n" + bytes(32 * 16 * 3))
        self.assertIn(
            "both out/a.png and out/a.ppm", self.run_goldpipe("check", "out", "a", status=1).stdout
        )
        self.run_goldpipe("check", "out", "a", "--picture-format", "png")

    def test_the_profile_must_be_chosen(self):
        self.add_backend_image("a", "--profile", "documented", vector=BY_PROFILE)
        self.add_backend_image("b", "--profile", "documented", vector=BY_PROFILE)
        rejection = self.run_goldpipe("check", "out", status=2).stderr
        self.assertEqual(rejection.count("texgen-input-ab01"), 1)
        self.run_goldpipe("check", "out", "--profile", "documented")
        self.assertIn(
            "would pass under --profile documented",
            self.run_goldpipe("check", "out", "--profile", "hardware", status=1).stdout,
        )


if __name__ == "__main__":
    unittest.main()
