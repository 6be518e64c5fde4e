"""How goldpipe check finds and reads a backend's images and status files."""

import itertools
import struct
import unittest

from helper import BLUE, FACES, CommandTest, Image, make_n64_fill


def encode_bgr(pixel):
    return bytes(pixel[::-1])


def encode_bmp(image, top_down=False):
    width, height = image.size
    rows = image.rows if top_down else image.rows[::-1]
    pixels = b"".join(Image([row]).raw(encode_bgr) + bytes(-3 * width % 4) for row in rows)
    info = struct.pack("<IiiHH24x", 40, width, -height if top_down else height, 1, 24)
    return b"BM" + struct.pack("<I4xI", 54 + len(pixels), 54) + info + pixels


def encode_tga(image, run_length=False):
    header = struct.pack("<2xB9xHHBB", 10 if run_length else 2, *image.size, 24, 0)
    packet = b"\x80" if run_length else b""  # a run of one pixel
    return header + Image(image.rows[::-1]).raw(lambda pixel: packet + encode_bgr(pixel))


class BackendImages(CommandTest):
    def setUp(self):
        super().setUp()
        self.add_backend_image("gx/a", vector=FACES + "bar(20, 28, #4b96e1);\n")
        self.image = self.read_image("out/gx/a.png")

    def test_bmp_and_tga_with_any_letter_case(self):
        for index, (extension, contents) in enumerate(
            [
                ("bmp", encode_bmp(self.image)),
                ("BMP", encode_bmp(self.image, top_down=True)),
                ("tga", encode_tga(self.image)),
                ("Tga", encode_tga(self.image, run_length=True)),
                ("PNG", self.image.png()),
                ("RGB", self.image.raw()),
            ]
        ):
            with self.subTest(extension):
                path = self.write_file(f"{index}/gx/a.{extension}", contents)
                self.run_goldpipe("check", index, "--exact")
                self.write_file(path, contents[:-2])
                self.assert_rejected("check", "vectors/gx/a.vec", path, expected_message=path)

    def test_a_jpeg_is_rejected_as_lossy(self):
        path = self.write_file("lossy/gx/a.JPG", b"\xff\xd8\xff\xe0\0\x10JFIF\0")
        self.assert_rejected("check", "vectors/gx/a.vec", path, expected_message="lossy")
        self.assertIn("lossy", self.run_goldpipe("check", "lossy", status=1).stderr)

    def test_crop(self):
        self.run_goldpipe("export", "--format", "dff", "-o", "export")
        for scene in ("vectors/gx/a.vec", "export/scenes/gx/a.dff"):
            for left, top, *options in [(0, 0, "--crop"), (5, 3, "--crop-origin", "5,3")]:
                screenshot = Image([[BLUE] * 41] * 30)
                for x, y in itertools.product(range(32), range(16)):
                    screenshot[left + x, top + y] = self.image[x, y]
                check = ["check", scene, self.write_file("b.bmp", encode_bmp(screenshot))]
                self.run_goldpipe(*check, status=1)
                self.run_goldpipe(*check, *options, "--exact")
                screenshot[left + 31, top + 15] = BLUE
                self.write_file("b.bmp", encode_bmp(screenshot))
                self.run_goldpipe(*check, *options, "--exact", status=1)
        self.assert_rejected(*check, "--crop-origin", "10,0", expected_message="does not contain")

    def test_two_candidates_are_ambiguous(self):
        self.write_file("vectors/n64/b.vec", make_n64_fill(microcodes="F3DEX2"))
        names = ["n64/b.png", "n64_b.png", "n64/b.hardware.png", "n64/b.F3DEX2.ppm", "n64/b.status"]
        for index, pair in enumerate(itertools.combinations(names, 2)):
            paths = [self.write_file(f"{index}/{name}", self.image) for name in pair]
            results = self.get_results("check", index, "n64", "--profile", "hardware", status=1)
            for text in ("ambiguous", *paths):
                self.assertIn(text, results["n64/b"]["message"])

    def test_the_image_does_not_depend_on_the_selecting_path(self):
        for name in ("gx/water", "water"):
            self.write_file(f"tests/{name}.vec", FACES)
            self.run_goldpipe("render", f"tests/{name}.vec", "-o", f"images/{name}.png")
        for path in ("tests", "tests/gx", "tests/gx/water.vec", self.directory / "tests/gx"):
            results = self.get_results("check", "images", path).values()
            (result,) = [item for item in results if item["scene"].endswith("gx/water.vec")]
            self.assertEqual(result["picture"], "images/gx/water.png")

    def test_status_files(self):
        self.write_file("missing", "gx/a missing\n")
        self.write_file("fails", "gx/a fails\n")
        for text, cause in [
            ("crashed\n", "backend-crashed"),
            ("timed out: after 60 s\r\n", "backend-timed-out"),
            ("failed", "backend-failed"),
        ]:
            self.write_file("run/gx/a.status", text)
            result = self.get_results("check", "run", "--new-baseline", "new", status=1)["gx/a"]
            self.assertEqual((result["status"], result["causes"]), ("fail", [cause]))
            self.assertIn(text.strip(), result["message"])
            self.assertEqual(self.read_text("new"), "version 1\ngx/a missing\n")
            self.run_goldpipe("check", "run", "--baseline", "missing")
            self.run_goldpipe("check", "run", "--baseline", "fails", status=1)
        self.write_file("run/gx/a.status", "skipped\n")
        self.assertEqual(self.get_statuses("check", "run", status=77), {"gx/a": "skip"})
        self.write_file("run/gx/a.status", "passed\n")
        self.assert_rejected("check", "run", expected_message="run/gx/a.status")


if __name__ == "__main__":
    unittest.main()
