"""reduce, with goldpipe and small scripts as the backends."""

import re
import signal
import subprocess
import time
import unittest

from helper import GOLDPIPE, GX_START, ROOT, CommandTest

DATA = ROOT / "tests/data"
RENDER = f'"{GOLDPIPE}" render {{scene}} -o {{image}}'
# Only the 21st of 32 bars has a logic operation.
BARS = (
    GX_START
    + """
for (int x = 0; x < 32; x++) {
    GXSetBlendMode(x == 20 ? GX_BM_LOGIC : GX_BM_NONE, GX_BL_ONE, GX_BL_ZERO, GX_LO_XOR);
    bar(x, x + 1, #ff8000);
}
"""
)


class Reduce(CommandTest):
    def reduce(self, scene, command, *options, status=0):
        return self.run_goldpipe(
            "reduce", scene, "--backend", command, "-o", "out.vec", *options, status=status
        )

    def write_backend(self, action):
        """A backend that reads vectors, and takes `action` on a logic operation."""
        self.write_file("bars.vec", BARS)
        self.write_file(
            "backend.sh",
            f'if grep -q GX_BM_LOGIC "$1"; then {action}; fi\n'
            f'exec "{GOLDPIPE}" render "$1" -o "$2" $options\n',
        )
        return "bars.vec", "sh backend.sh {scene} {image}", "--format", "vec"

    def check_deviation(self, scene, deviation, max_lines):
        output = self.reduce(scene, f"{RENDER} --deviation {deviation}").stdout
        text = self.read_text("out.vec")
        self.assertLessEqual(text.count("\n"), max_lines)
        self.assertLessEqual(int(re.search(r"(\d+) backend runs", output)[1]), 100)
        self.run_goldpipe("bless", "--dry-run", "out.vec")
        self.run_goldpipe("render", "out.vec", "--deviation", deviation, "-o", "wrong.png")
        self.assertIn(
            deviation, self.run_goldpipe("check", "out.vec", "wrong.png", status=1).stdout
        )
        self.assertIn("expect pixel", text)
        return output

    def test_a_fifo_log_loses_its_data(self):
        output = self.check_deviation(DATA / "gx/tlut_c4_ia8.dff.gz", "tlut-ia8-swapped", 40)
        self.assertIn("None of the scene's textures", output)
        self.assertEqual(self.list_files(), ["out.vec", "wrong.png"])

    def test_bump_state_that_the_failure_needs_remains(self):
        self.check_deviation(DATA / "gx/texgen_emboss_left_handed.dff.gz", "bump-st-swapped", 50)
        self.assertIn("GX_TG_BUMP0", self.read_text("out.vec"))

    def test_an_rdp_dump(self):
        self.check_deviation(DATA / "rdp/tlut_banks.rdp.gz", "tlut-banks-collapsed", 40)

    def test_a_crash_reduces_to_its_draw(self):
        self.assertIn(
            "killed by signal 11", self.reduce(*self.write_backend("kill -SEGV $$")).stdout
        )
        self.assertEqual(self.read_text("out.vec").count("GXBegin"), 1)
        self.assertIn("GX_BM_LOGIC", self.read_text("out.vec"))

    def test_an_interrupt_leaves_the_best_result(self):
        arguments = self.write_backend(
            "echo >> runs; [ $(wc -l < runs) -le 3 ] || sleep 100; exit 3"
        )
        command = [GOLDPIPE, "reduce", arguments[0], "--backend", *arguments[1:], "-o", "out.vec"]
        with subprocess.Popen(
            command, cwd=self.directory, stdout=subprocess.PIPE, text=True
        ) as process:
            while process.poll() is None and not (
                (self.directory / "runs").exists() and len(self.read_text("runs")) > 3
            ):
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            self.assertIn("The best result is in out.vec", process.communicate(timeout=60)[0])
        self.assertEqual(process.returncode, 130)
        self.assertIn(self.read_text("out.vec").count("GXBegin"), range(1, 32))

    def test_a_backend_that_always_hangs_times_out(self):
        arguments = self.write_backend("true")
        self.write_file("backend.sh", "echo starting; sleep 100\n")
        error = self.reduce(*arguments, "--timeout", "1", status=2).stderr
        self.assertRegex(error, "times out, even for an empty scene.*\nstarting")

    def test_a_flaky_backend_is_reported(self):
        arguments = self.write_backend(
            '[ -e ran ] || options="--deviation cull-reversed"; touch ran'
        )
        self.assertIn("the backend is flaky", self.reduce(*arguments, status=2).stderr)

    def test_a_correct_backend_has_nothing_to_reduce(self):
        self.assertIn(
            "draws the scene correctly",
            self.reduce(self.write_file("a.vec", BARS), RENDER, status=2).stderr,
        )
        self.assertEqual(self.list_files(), ["a.vec"])

    def test_bad_commands(self):
        self.write_file("a.vec", BARS)
        for command, message in [
            ("player {scene}", "both {scene} and {image}"),
            ("./absent {scene} {image}", "cannot run './absent'"),
            ("player '{scene} {image}", "no closing '"),
            ("true {scene} {image} ; touch shell-ran", "writes no readable image"),
        ]:
            self.assertIn(message, self.reduce("a.vec", command, status=2).stderr)
        self.assertEqual(self.list_files(), ["a.vec"])


if __name__ == "__main__":
    unittest.main()
