"""What users stored with a release still opens. See tests/data/release-0.1.0/README.md."""

import json
import shutil
import unittest

from helper import ROOT, CommandTest

HARDWARE = ("--profile", "hardware")


class Release010(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/data/release-0.1.0", self.directory, dirs_exist_ok=True)
        self.stored_results = json.loads(self.read_text("results.json"))["results"]

    def assert_members_retained(self, stored, current):
        self.assertEqual({key: current.get(key) for key in stored}, stored)

    def test_vectors_give_their_goldens(self):
        statuses = self.get_statuses("run", "vectors")
        self.assertGreaterEqual(len(statuses), 5)
        self.assertEqual(set(statuses.values()), {"pass"})

    def test_the_baseline_gives_the_stored_statuses(self):
        self.assertEqual(
            self.get_statuses(
                "check", "images", "vectors", *HARDWARE, "--baseline", "baseline.txt"
            ),
            {result["name"]: result["status"] for result in self.stored_results},
        )

    def test_results_merge_with_every_member(self):
        merged = self.get_results("merge", "results.json", "--html", "a.html", "--junit", "a.xml")
        self.assertEqual(len(merged), len(self.stored_results))
        for result in self.stored_results:
            self.assert_members_retained(result, merged[result["name"]])

    def test_the_exported_scene_gives_the_exported_golden(self):
        (scene,) = json.loads(self.read_text("export/manifest.json"))["scenes"]
        self.run_goldpipe(
            "check", f"export/{scene['file']}", f"export/{scene['golden']}", "--exact"
        )

    def test_a_new_export_replaces_the_stored_one_and_retains_its_members(self):
        stored = json.loads(self.read_text("export/manifest.json"))
        self.run_goldpipe(
            "export", "--format", "dff", *HARDWARE, "-o", "export", "vectors/gx/tlut/c4-ia8.vec"
        )
        current = json.loads(self.read_text("export/manifest.json"))
        self.assert_members_retained(stored.pop("scenes")[0], current["scenes"][0])
        del stored["goldpipe"]  # the program's version
        self.assert_members_retained(stored, current)


if __name__ == "__main__":
    unittest.main()
