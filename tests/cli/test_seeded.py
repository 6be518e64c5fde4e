"""Seeded random scenes draw the same pixels after an export, in every format."""

import unittest

import test_export
from helper import ROOT

SEEDS = range(2, 5)


class SeededExport(test_export.ExportTest):
    def check_formats(self, system, *kinds):
        text = (ROOT / f"tests/determinism/scenes/{system}.vec").read_text()
        self.assertIn("u32 seed = 1;", text)
        for seed in SEEDS:
            self.write_file(
                f"vectors/seed_{seed}.vec", text.replace("seed = 1;", f"seed = {seed};")
            )
        for kind in kinds:
            manifest = self.check_round_trip(kind, "vectors", "hardware")
            self.assertGreaterEqual(len(manifest["scenes"]), len(SEEDS))

    def test_gx(self):
        self.check_formats("gx", "dff", "c")

    def test_n64(self):
        self.check_formats("n64", "rdram", "rdp", "c")


if __name__ == "__main__":
    unittest.main()
