"""Which suite and profile a command uses by default, and what bless may rewrite."""

import shutil
import unittest

from helper import BY_PROFILE, FACES, GOLDPIPE, GX_START, CommandTest


class SuiteSelection(CommandTest):
    def test_the_default_suite_is_printed(self):
        self.assertIn("(bundled with goldpipe)", self.run_goldpipe("run", "gx/tev/bias").stderr)
        self.write_file("vectors/a.vec", FACES)
        for command in ("bless", "run"):
            self.assertEqual(self.run_goldpipe(command).stderr, "suite: ./vectors\n")

    def test_bless_does_not_fall_back_to_the_bundled_suite(self):
        self.assert_rejected("bless", "gx/tev/bias", expected_message="bundled suite")

    def test_bless_does_not_rewrite_an_installed_suite(self):
        vector = self.write_file("prefix/share/goldpipe/vectors/a.vec", FACES)
        (self.directory / "prefix/bin").mkdir()
        program = shutil.copy(GOLDPIPE, self.directory / "prefix/bin")
        for arguments in ([], [vector], ["--suite", "prefix/share/goldpipe/vectors"]):
            self.assert_rejected("bless", *arguments, executable=program, expected_message="suite")
            self.assertEqual(self.list_files("prefix/share"), ["goldpipe/vectors/a.vec"])

    def test_bless_warns_about_a_flat_golden(self):
        self.write_file("vectors/a.vec", FACES)
        self.write_file("vectors/empty.vec", GX_START)
        warnings = self.run_goldpipe("bless").stderr
        self.assertIn("golden/empty.png is one flat color, #000000", warnings)
        self.assertNotIn("a.png", warnings)

    def test_the_environment_supplies_the_profile(self):
        self.add_backend_image("a", "--profile", "documented", vector=BY_PROFILE)
        environment = {"GOLDPIPE_PROFILE": "documented"}
        self.run_goldpipe("check", "out", env=environment)
        self.run_goldpipe("check", "out", "--profile", "hardware", env=environment, status=1)
        self.assert_rejected(
            "check", "out", env={"GOLDPIPE_PROFILE": "x"}, expected_message="GOLDPIPE_PROFILE takes"
        )


if __name__ == "__main__":
    unittest.main()
