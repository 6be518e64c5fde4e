"""The whole suite against its goldens, however it is drawn."""

import shutil
import unittest

from helper import FACES, GOLDPIPE, ROOT, CommandTest


class Suite(CommandTest):
    def run_suite(self, *options):
        done = self.run_goldpipe("run", ROOT / "vectors", *options, status=None)
        if "lacks the instruction set" in done.stderr:
            self.skipTest("this build or this processor lacks it")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertEqual(done.stderr, "")

    def test_each_instruction_set_on_one_and_three_threads(self):
        for isa in ("baseline", "avx2", "avx512"):
            for threads in (1, 3):
                with self.subTest(isa=isa, threads=threads):
                    self.run_suite("--isa", isa, "--threads", threads)

    def test_it_is_found_from_another_directory(self):
        listed = self.run_goldpipe("list", "vectors").stdout.splitlines()
        self.assertEqual(len(listed), len(list((ROOT / "vectors").rglob("*.vec"))))

    def test_an_installed_tree_can_be_moved(self):
        self.write_file("prefix/share/goldpipe/vectors/gx/only.vec", FACES)
        self.write_file("prefix/bin/.keep", "")
        program = shutil.copy(GOLDPIPE, self.directory / "prefix/bin")
        self.assertRegex(
            self.run_goldpipe("list", "vectors", executable=program).stdout, r"^gx/only .*\n$"
        )

    def test_goldens_pass_as_a_backend_would(self):
        for profile in ("hardware", "documented"):
            results = self.get_results(
                "check",
                ROOT / "golden",
                "--profile",
                profile,
                "--exact",
                "--no-diagnosis",
                status=None,
            )
            others = [name for name, result in results.items() if result["status"] != "pass"]
            self.assertLess(len(others), len(results))
            vectors = {name.split(".")[0] for name in others}
            statuses = (
                self.get_statuses("run", "--profile", profile, *vectors, status=None)
                if others
                else {}
            )
            self.assertEqual([name for name in others if statuses.get(name) != "skip"], [])


if __name__ == "__main__":
    unittest.main()
