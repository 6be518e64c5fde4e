"""GX against images that Dolphin drew. See tests/data/gx/README.md."""

import unittest

from helper import ROOT, CommandTest

DATA = ROOT / "tests/data/gx"
ROUNDING_STEPS = 2


class DolphinImages(CommandTest):
    def setUp(self):
        super().setUp()
        listing = self.run_goldpipe("list", "deviations").stdout.splitlines()
        self.options = [
            f"--deviation={line.split()[0]}" for line in listing if line.startswith("dolphin-")
        ]

    def test_check_passes_every_opengl_image(self):
        paths = sorted(DATA.glob("opengl/*.png"))
        self.assertGreaterEqual(len(paths), 28)
        for path in paths:
            with self.subTest(path.stem):
                output = self.run_goldpipe(
                    "check", DATA / f"{path.stem}.dff.gz", path, *self.options
                )
                self.assertRegex(output.stdout, r"(?m)^1 passed, 0 failed\b")

    def test_pixels_lie_between_the_two_renderers(self):
        paths = sorted(DATA.glob("software/*.png"))
        self.assertGreaterEqual(len(paths), 17)
        for path in paths:
            with self.subTest(path.stem):
                self.run_goldpipe(
                    "render", DATA / f"{path.stem}.dff.gz", "-o", "a.png", *self.options
                )
                actual, software = self.read_image("a.png"), self.read_image(path)
                opengl = self.read_image(DATA / "opengl" / path.name)
                self.assertEqual(actual.size, software.size)
                if software == opengl:
                    self.assertTrue(actual == software)
                    continue
                outliers = {
                    index // 3
                    for index, (value, *bounds) in enumerate(
                        zip(actual.raw(), software.raw(), opengl.raw())
                    )
                    if not min(bounds) - ROUNDING_STEPS <= value <= max(bounds) + ROUNDING_STEPS
                }
                self.assertLessEqual(len(outliers), actual.size[0] * actual.size[1] // 100)


if __name__ == "__main__":
    unittest.main()
