"""goldpipe run and goldpipe bless"""

import shlex
import unittest

from helper import (
    BLACK,
    BLUE,
    BY_MICROCODE,
    BY_PROFILE,
    FACES,
    RED,
    CommandTest,
    Image,
    make_n64_fill,
)


class Run(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_file("vectors/gx/faces.vec", FACES + "expect pixel 4 4 = #ff0000\n")
        self.write_file("vectors/gx/texgen/input.vec", BY_PROFILE)
        self.write_file("vectors/n64/alike.vec", make_n64_fill())
        self.write_file("vectors/n64/unlike.vec", BY_MICROCODE)
        self.run_goldpipe("bless")

    def test_goldens_are_split_only_where_images_differ(self):
        self.assertEqual(
            self.list_files("golden"),
            [
                "gx/faces.png",
                "gx/texgen/input.documented.png",
                "gx/texgen/input.hardware.png",
                "n64/alike.png",
                "n64/unlike.F3DEX.png",
                "n64/unlike.F3DEX2.png",
            ],
        )
        self.assertEqual(self.read_image("golden/gx/texgen/input.hardware.png")[4, 4], BLUE)
        self.assertEqual(
            list(self.get_results("run")),
            [
                "gx/faces",
                "gx/texgen/input.hardware",
                "gx/texgen/input.documented",
                "n64/alike.F3DEX",
                "n64/alike.F3DEX2",
                "n64/unlike.F3DEX",
                "n64/unlike.F3DEX2",
            ],
        )

    def test_a_pass_is_quiet(self):
        done = self.run_goldpipe("run")
        self.assertEqual((done.stdout, done.stderr), ("7 passed, 0 failed\n", "suite: ./vectors\n"))
        self.assertFalse((self.directory / "goldpipe-out").exists())

    def test_one_changed_pixel(self):
        self.change_pixel("golden/gx/faces.png", (5, 3), (254, 0, 0))
        text = self.run_goldpipe("run", status=1).stdout
        self.assertIn(
            "FAIL gx/faces: 1 pixel differs; the first, at (5, 3), is #ff0000 and the "
            "golden has #fe0000",
            text,
        )
        self.assertTrue(text.endswith("6 passed, 1 failed\n"))
        self.assertEqual(self.read_image("goldpipe-out/gx/faces.actual.png")[5, 3], RED)
        difference = self.read_image("goldpipe-out/gx/faces.difference.png")
        self.assertEqual([difference[5, 3], difference[6, 3]], [(64, 0, 0), BLACK])

        command = self.get_results("run", status=1)["gx/faces"]["command"]
        again = self.run_goldpipe(*shlex.split(command)[1:], status=1)
        self.assertIn("0 passed, 1 failed", again.stdout)
        self.assertIn("changed golden/gx/faces.png: 1 pixel\n", self.run_goldpipe("bless").stdout)
        self.run_goldpipe("run")

    def test_bad_goldens(self):
        golden = self.directory / "golden/gx/faces.png"
        for contents, message in [
            (golden.read_bytes()[:-20], "is damaged"),
            (b"", "is damaged"),
            (Image([[RED]]).png(), "its golden is 1x1"),
        ]:
            golden.write_bytes(contents)
            self.assertIn(message, self.run_goldpipe("run", status=1).stdout)
        golden.unlink()
        self.assertIn(
            "MISSING gx/faces: there is no golden golden/gx/faces.png",
            self.run_goldpipe("run", status=1).stdout,
        )

    def test_a_golden_without_a_vector(self):
        (self.directory / "vectors/n64/unlike.vec").unlink()
        for path in [[], ["."], ["vectors/n64"], ["n64"], [self.directory / "vectors"]]:
            self.assertIn(
                "golden/n64/unlike.F3DEX2.png: this golden has no vector",
                self.run_goldpipe("run", *path, status=1).stdout,
            )
        self.run_goldpipe("run", "gx")
        self.assertIn("--prune", self.run_goldpipe("bless").stderr)
        self.assertIn("2 removed", self.run_goldpipe("bless", "--prune").stdout)
        self.run_goldpipe("run")

    def test_a_golden_that_no_case_uses(self):
        self.write_file("golden/n64/alike.L3DEX.png", Image([[RED]]))
        self.assertIn("alike.L3DEX.png: no case", self.run_goldpipe("run", status=1).stdout)
        self.assertIn("removed golden/n64/alike.L3DEX.png", self.run_goldpipe("bless").stdout)

    def test_failing_expect_lines(self):
        self.write_file(
            "vectors/gx/faces.vec", FACES + "bar(0, 2, #ffffff);\nexpect pixel 4 4 = #0000ff\n"
        )
        before = self.read_image("golden/gx/faces.png")
        self.assertIn("1 expect line fails", self.run_goldpipe("run", status=1).stdout)
        done = self.run_goldpipe("bless", status=1)
        self.assertIn("refused vectors/gx/faces.vec", done.stdout)
        self.assertRegex(done.stderr, r"vectors/gx/faces.vec:\d+:")
        self.assertEqual(self.read_image("golden/gx/faces.png"), before)

    def test_expect_lines_of_one_profile_are_checked(self):
        self.write_file(
            "vectors/gx/faces.vec", FACES + "expect pixel 4 4 = #0000ff under documented\n"
        )
        self.assertEqual(
            self.get_statuses("run", "faces", status=1),
            {"gx/faces.hardware": "pass", "gx/faces.documented": "fail"},
        )

    def test_an_error_in_a_vector(self):
        self.write_file(
            "vectors/gx/typo.vec", "system gx\nsize 8 8\n  GXSetCulMode(GX_CULL_NONE);\n"
        )
        done = self.run_goldpipe("run", status=2)
        self.assertRegex(done.stderr, r"vectors/gx/typo.vec:3:3: error: .*GXSetCullMode")
        self.assertIn("7 passed, 1 failed", done.stdout)
        self.run_goldpipe("bless", status=2)

    def test_selection(self):
        for arguments, count in [
            ("gx", 3),
            ("vectors/gx/", 3),
            ("vectors/gx/faces.vec", 1),
            ("faces", 1),
            ("*like", 4),
            ("gx vectors/gx/faces.vec", 3),
            ("--filter texgen/* --filter alike", 2),
            ("--filter gx/texgen --filter alike", 4),
            ("--exclude n64", 3),
            ("--microcode F3DEX2", 2),
            ("gx --profile documented", 2),
        ]:
            with self.subTest(arguments):
                self.assertEqual(len(self.get_results("run", *arguments.split())), count)

    def test_selecting_nothing_fails(self):
        (self.directory / "empty").mkdir()
        for arguments in [
            "nothing",
            "empty",
            "gx nothing",
            "--filter nothing",
            "--microcode L3DEX",
        ]:
            with self.subTest(arguments):
                self.run_goldpipe("run", *arguments.split(), status=2)

    def test_names_that_clash(self):
        self.write_file("one/a.vec", FACES)
        self.write_file("two/a.vec", FACES)
        self.assert_rejected("bless", "one", "two", expected_message="are both named a")
        self.write_file("one/a.documented.vec", FACES)
        self.assert_rejected("bless", "one", expected_message="is named like a case of 'one/a.vec'")

    def test_a_misspelled_name(self):
        self.assert_rejected(
            "run", "n64/unlike.F3DEX2", expected_message="did you mean 'n64/unlike'?"
        )
        self.assert_rejected("run", "facse", expected_message="did you mean 'faces'?")

    def test_from_inside_the_suite(self):
        done = self.run_goldpipe("run", "faces.vec", "-v", cwd=self.directory / "vectors/gx")
        self.assertEqual(done.stdout, "PASS gx/faces\n1 passed, 0 failed\n")

    def test_a_vector_elsewhere_has_its_golden_beside_it(self):
        self.write_file("mine/a.vec", FACES)
        self.write_file("mine/texture.png", Image([[RED]]))
        self.assertIn("added   mine/a.png", self.run_goldpipe("bless", "mine", "--prune").stdout)
        self.assertEqual(self.list_files("mine"), ["a.png", "a.vec", "texture.png"])
        self.assertEqual(self.get_statuses("run", "mine"), {"a": "pass"})

    def test_a_vector_that_names_its_profile(self):
        self.write_file(
            "vectors/gx/texgen/input.vec", BY_PROFILE.replace("size", "profile documented\nsize", 1)
        )
        self.assertIn("1 added, 0 changed, 2 removed", self.run_goldpipe("bless").stdout)
        self.assertEqual(self.read_image("golden/gx/texgen/input.png")[4, 4], RED)
        self.assertEqual(
            self.get_statuses("run", "gx", "--profile", "hardware"),
            {"gx/faces": "pass", "gx/texgen/input": "skip"},
        )

    def test_bless_touches_only_what_changed(self):
        golden = self.write_file("golden/gx/faces.png", self.read_image("golden/gx/faces.png"))
        before = (self.directory / golden).read_bytes()
        self.write_file("vectors/gx/new.vec", FACES)
        self.assertIn("1 added", self.run_goldpipe("bless", "--dry-run").stdout)
        self.assertEqual(
            self.run_goldpipe("bless").stdout,
            "added   golden/gx/new.png\n1 added, 0 changed, 0 removed, 6 unchanged, 0 refused\n",
        )
        self.assertEqual((self.directory / golden).read_bytes(), before)

    def test_jobs_never_change_the_output(self):
        for i in range(30):
            self.write_file(f"vectors/many/{i}.vec", FACES + "bar(0, 1, #ffffff);\n" * (i % 7 * 40))
        self.assertEqual(
            self.run_goldpipe("run", "-v", "--jobs", 1, status=1).stdout,
            self.run_goldpipe("run", "-v", "--jobs", 7, status=1).stdout,
        )


if __name__ == "__main__":
    unittest.main()
