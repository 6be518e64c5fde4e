"""Baselines and their successors."""

import unittest

from helper import FACES, UNCULLED, CommandTest, make_n64_fill

KNOWN = """version 1
# Culling
gx/culled fails as cull-reversed  # café
gx/spotted fails
gx/absent missing
"""


class Baseline(CommandTest):
    def setUp(self):
        super().setUp()
        self.add_backend_image("gx/right", vector=UNCULLED)
        self.add_backend_image("gx/culled", "--deviation", "cull-reversed")
        self.add_backend_image("gx/spotted")
        self.change_pixel("out/gx/spotted.png")
        self.write_file("vectors/gx/absent.vec", FACES)

    def run_check(self, baseline, *options, status=0):
        self.write_file("known", baseline)
        statuses = self.get_statuses("check", "out", "--baseline", "known", *options, status=status)
        return {name.removeprefix("gx/"): value for name, value in statuses.items()}

    def test_a_first_baseline(self):
        self.run_goldpipe("check", "out", "--new-baseline", "known", status=1)
        self.assertEqual(
            self.read_text("known"),
            "version 1\ngx/absent missing\ngx/culled fails as cull-reversed\ngx/spotted fails\n",
        )
        self.assertEqual(
            self.run_goldpipe("check", "out", "--baseline", "known").stdout,
            "1 passed, 0 failed, 3 failed as expected\n",
        )

    def test_lines_that_hold_are_retained(self):
        self.run_check(KNOWN)
        self.assertEqual(self.read_text("known.new"), KNOWN)
        self.run_check(KNOWN, "--filter", "right")
        self.assertEqual(self.read_text("known.new"), KNOWN)

    def test_a_microcode_does_not_cover_its_variants(self):
        self.write_file("vectors/n64/fill.vec", make_n64_fill(microcodes="F3DEX2 F3DEX2.Rej"))
        self.assertEqual(
            self.run_check("n64/fill.F3DEX2 missing\n", "n64", status=1),
            {"n64/fill.F3DEX2": "expected-fail", "n64/fill.F3DEX2.Rej": "missing"},
        )
        self.run_check("n64/fill missing\n", "n64")

    def test_an_unexpected_pass(self):
        self.add_backend_image("gx/spotted")
        self.assertEqual(self.run_check(KNOWN, status=1)["spotted"], "unexpected-pass")
        self.assertEqual(self.read_text("known.new"), KNOWN.replace("gx/spotted fails\n", ""))
        self.assertEqual(self.run_check(KNOWN, "--allow-unexpected-pass")["spotted"], "warn")

    def test_a_second_fault_still_shows(self):
        self.change_pixel("out/gx/culled.png", (5, 13))
        self.assertEqual(self.run_check(KNOWN, status=1)["culled"], "fail")
        self.assertIn("gx/culled fails  # café\n", self.read_text("known.new"))

    def test_a_known_failure_may_not_go_missing(self):
        (self.directory / "out/gx/spotted.png").unlink()
        self.assertEqual(self.run_check(KNOWN, status=1)["spotted"], "missing")

    def test_globs_directories_and_skips(self):
        self.assertEqual(
            self.run_check("gx/*ed fails\ngx/absent skip\n"),
            {
                "absent": "skip",
                "culled": "expected-fail",
                "right": "pass",
                "spotted": "expected-fail",
            },
        )
        self.run_check("gx fails\n", status=1)
        self.assertEqual(
            self.read_text("known.new"), "version 1\ngx fails\ngx/absent missing\ngx/right passes\n"
        )
        self.run_check(self.read_text("known.new"))
        self.assertEqual(set(self.run_check("lacks fog gx\n", status=77).values()), {"skip"})

    def test_a_misspelt_capability(self):
        self.write_file("known", KNOWN + "lacks fgo l3dex\n")
        output = self.run_goldpipe("check", "out", "--baseline", "known").stderr
        self.assertIn("lacking 'fgo' skips nothing; did you mean 'fog'?", output)
        self.assertNotIn("l3dex", output)

    def test_an_entry_that_matches_nothing(self):
        self.write_file("known", KNOWN + "gx/rihgt fails\n")
        self.assertRegex(
            self.run_goldpipe("check", "out", "--baseline", "known").stderr,
            r"known:6: warning: .*did you mean 'gx/right'",
        )
        self.assertEqual(self.read_text("known.new"), KNOWN)

    def test_updating_in_place(self):
        for name in ['a "b" #c', "star*", "version", "new\nline"]:
            self.write_file(f"vectors/{name}.vec", FACES)
        self.run_goldpipe("check", "out", "--baseline", "known", "--update-baseline", status=1)
        self.assertNotIn("warning", self.run_goldpipe("check", "out", "--baseline", "known").stderr)

    def test_files_as_people_save_them(self):
        clean = self.run_check(KNOWN)
        for text in [
            "\ufeff" + KNOWN,
            KNOWN.replace("\n", "\r\n"),
            KNOWN.replace("\n", "\r"),
            KNOWN.replace(" ", "\t"),
            KNOWN.replace("\n", " \n\n  "),
            KNOWN.rstrip(),
            KNOWN.replace("fails as", "FAILS AS"),
            KNOWN.encode("latin-1"),
            KNOWN.replace(" ", "\u00a0"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.run_check(text), clean)

    def test_errors(self):
        for text, message in [
            ("version 2\n", "known:1:9: error: the baseline is version 2"),
            ("\r\ngx/a fials\n", "known:2:6: error: "),
            ("gx/a fails as cull-reverse\n", "did you mean 'cull-reversed'?"),
            ("gx/a fails as\n", "needs a deviation's name"),
            ("\x1b[31mgx/a fails\n", "known:1:1: error: control character 0x1b"),
            ("gx/a\n", "must be followed by"),
            ("gx/a skip too slow\n", "a comment starts with #"),
            ('"gx/a fails\n', "has no closing quote"),
            ("gx/a fails\ngx/a skip\n", "known:2: error: 'gx/a' is already listed on line 1"),
            (KNOWN.encode("utf-16"), "save it as UTF-8"),
            ("* skip\n" * 1001, "limit of 1000 globs"),
        ]:
            with self.subTest(message):
                self.assert_rejected(
                    "check",
                    "out",
                    "--baseline",
                    self.write_file("known", text),
                    expected_message=message,
                )
        self.assert_rejected("check", "out", "--baseline", "absent", expected_message="cannot read")

    def test_run_takes_one_too(self):
        self.write_file("vectors/gx/right.vec", FACES)
        self.run_goldpipe("bless")
        self.write_file("known", "gx/right fails as cull-reversed\ngx/culled fails as srtg-unlit\n")
        self.assertEqual(
            self.get_statuses(
                "run",
                "right",
                "culled",
                "--deviation",
                "cull-reversed",
                "--baseline",
                "known",
                status=1,
            ),
            {"gx/right": "expected-fail", "gx/culled": "fail"},
        )


if __name__ == "__main__":
    unittest.main()
