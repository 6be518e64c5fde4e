"""JSON, JUnit, shards and their merge."""

import base64
import json
import os
import unittest
from xml.etree import ElementTree

from helper import BLACK, FACES, RED, UNCULLED, CommandTest, Image

ODD_NAME = "<b>&\"'é"
ODD_COMMENT = "</script><!-- ]]> \x1b[2J"


class Reports(CommandTest):
    def setUp(self):
        super().setUp()
        for name in "abcde":
            self.add_backend_image(f"gx/right/{name}", vector=UNCULLED)
        self.add_backend_image(
            f"gx/{ODD_NAME}", "--deviation", "cull-reversed", vector=f"// {ODD_COMMENT}\n\n{FACES}"
        )
        self.write_file("vectors/gx/absent.vec", FACES)
        self.write_file("known", "gx/absent missing\n")

    def run_shards(self, count):
        for shard in range(1, count + 1):
            self.run_goldpipe(
                "check",
                "out",
                "--shard",
                f"{shard}/{count}",
                "--baseline",
                "known",
                "--json",
                f"{shard}.json",
                status=None,
            )
        return [f"{shard}.json" for shard in range(1, count + 1)]

    def test_json(self):
        self.run_goldpipe("check", "out", "--json", "a.json", status=1)
        report = json.loads(self.read_text("a.json"))
        self.assertEqual((report["format"], report["version"]), ("goldpipe results", 1))
        self.assertEqual(
            {status: n for status, n in report["summary"].items() if n},
            {"pass": 5, "fail": 1, "missing": 1},
        )
        failure = report["results"][0]
        self.assertEqual(failure["name"], f"gx/{ODD_NAME}")
        self.assertIn("</script><!-- ]]>", failure["description"])
        self.assertEqual(sum(failure["pixels"].values()), 32 * 16)
        for kind, color in [("expected", RED), ("actual", BLACK)]:
            image = Image.from_png(base64.b64decode(failure[f"{kind}_png"]))
            self.assertEqual(image[4, 4], color)
        self.assertNotIn("actual_png", report["results"][-1])

    def test_junit(self):
        self.write_file("vectors/broken.vec", "system \x01<gx>\n")
        self.run_goldpipe("check", "out", "--baseline", "known", "--junit", "a.xml", status=2)
        suite = ElementTree.parse(self.directory / "a.xml").find("testsuite")
        self.assertEqual(
            [suite.get(key) for key in ("tests", "failures", "errors", "skipped")],
            ["8", "1", "1", "1"],
        )
        cases = {
            (case.get("classname"), case.get("name")): [child.tag for child in case]
            for case in suite.iter("testcase")
        }
        self.assertEqual(cases["goldpipe.gx", ODD_NAME], ["failure"])
        self.assertEqual(cases["goldpipe.gx", "absent"], ["skipped"])
        self.assertEqual(cases["goldpipe", "broken"], ["error"])
        self.assertEqual(cases["goldpipe.gx.right", "a"], [])
        self.assertIn("cull-reversed", suite.find("testcase/failure").text)

    def test_names_that_are_not_text(self):
        try:
            self.write_file(os.fsdecode(b"vectors/caf\xe9\x1b.vec"), FACES)
        except OSError:
            self.skipTest("this file system takes only UTF-8 names")
        done = self.run_goldpipe("check", "out", "--json", "a.json", "--junit", "a.xml", status=1)
        self.assertIn("MISSING caf\ufffd\ufffd", done.stdout)
        ElementTree.parse(self.directory / "a.xml")
        self.run_goldpipe("merge", "a.json", status=1)

    def test_merged_shards_equal_one_run(self):
        whole = self.run_goldpipe(
            "check",
            "out",
            "--baseline",
            "known",
            "--json",
            "whole.json",
            "--html",
            "whole.html",
            status=1,
        )
        new_baseline = self.read_text("known.new")
        for count in (3, 9):
            merged = self.run_goldpipe(
                "merge",
                *self.run_shards(count)[::-1],
                "--baseline",
                "known",
                "--json",
                "merged.json",
                "--html",
                "merged.html",
                status=1,
            )
            self.assertEqual(merged.stdout, whole.stdout)
            self.assertEqual(self.read_text("merged.json"), self.read_text("whole.json"))
            self.assertEqual(self.read_text("merged.html"), self.read_text("whole.html"))
            self.assertEqual(self.read_text("known.new"), new_baseline)

    def test_a_merge_needs_each_shard_once(self):
        first, second, third = self.run_shards(3)
        self.assert_rejected("merge", first, third, expected_message="shard 2 of 3 is missing")
        self.assert_rejected("merge", first, second, expected_message="shard 3 of 3 is missing")
        self.assert_rejected(
            "merge", first, second, third, third, expected_message="shard 3 of 3 is given twice"
        )
        self.run_goldpipe("check", "out", "--shard", "3/3", "--exact", "--json", third, status=None)
        self.assert_rejected(
            "merge", first, second, third, expected_message="differ from those of '1.json'"
        )

    def test_separate_runs_merge(self):
        self.run_goldpipe("check", "out", "a", "--json", "a.json")
        self.run_goldpipe("check", "out", "b", "--json", "b.json")
        self.assertEqual(
            self.run_goldpipe("merge", "a.json", "b.json").stdout, "2 passed, 0 failed\n"
        )
        self.assert_rejected(
            "merge", "a.json", "a.json", expected_message="two results for gx/right/a"
        )

    def test_bad_results(self):
        text = self.read_text(self.run_shards(1)[0])
        for contents, message in [
            (text.replace('"version": 1', '"version": 2'), "version 2"),
            (text.replace('"status": "pass"', '"status": 1'), '"status"'),
            (text[:200], "cannot read this as JSON"),
            ("[]", "not what --json"),
        ]:
            with self.subTest(message):
                self.assert_rejected(
                    "merge", self.write_file("bad.json", contents), expected_message=message
                )


if __name__ == "__main__":
    unittest.main()
