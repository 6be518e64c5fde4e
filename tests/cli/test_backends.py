"""The drivers and baselines in tools/backends. goldpipe itself stands in for Dolphin."""

import fnmatch
import os
import subprocess
import sys
import unittest

from helper import FACES, GOLDPIPE, ROOT, CommandTest

BACKENDS = ROOT / "tools/backends"

XVFB = "#!/bin/sh\necho 99\nexec sleep 600\n"
DOLPHIN = """#!/bin/sh
echo started >> "$STARTS"
[ "$DEVIATION" != crash ] || exit 1
dump="$2/Dump/Textures/tex1_32x16_0_6.png"
exec "$GOLDPIPE" render "$6" ${DEVIATION:+--deviation $DEVIATION} -o "$dump"
"""


class Baselines(unittest.TestCase):
    def test_every_entry_names_a_vector_and_traced_failures_have_a_cause(self):
        vectors = [
            path.relative_to(ROOT / "vectors").with_suffix("").as_posix()
            for path in (ROOT / "vectors").rglob("*.vec")
        ]
        for baseline in (BACKENDS / "baselines").iterdir():
            for line in baseline.read_text().splitlines():
                if not line.startswith(("gx/", "n64/")):
                    continue
                with self.subTest(baseline=baseline.name, line=line):
                    self.assertTrue(fnmatch.filter(vectors, line.split()[0].split(".")[0]))
                    if baseline.name.startswith(("dolphin", "libultraship")):
                        self.assertRegex(line, " fails as |# ")


@unittest.skipUnless(os.name == "posix", "the drivers need X")
class Driver(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_file("vectors/gx/faces.vec", FACES)
        self.write_file("known.txt", "version 1\n")
        for name, text in ("bin/Xvfb", XVFB), ("bin/stand-in", DOLPHIN):
            (self.directory / self.write_file(name, text)).chmod(0o755)

    def run_driver(self, *arguments, deviation="", status=0, output="out"):
        environment = dict(
            os.environ,
            GOLDPIPE=str(GOLDPIPE),
            DEVIATION=deviation,
            STARTS=str(self.directory / "starts"),
            PATH=f"{self.directory / 'bin'}:{os.environ['PATH']}",
        )
        done = subprocess.run(
            [
                sys.executable,
                BACKENDS / "dolphin",
                "opengl",
                output,
                "--goldpipe",
                GOLDPIPE,
                "--dolphin",
                "stand-in",
                *([] if "--scene" in arguments else ["--baseline", "known.txt"]),
                *arguments,
            ],
            cwd=self.directory,
            env=environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def test_a_right_image_passes(self):
        self.assertIn("1 passed, 0 failed", self.run_driver("--", "--exact").stdout)
        self.assertIn("report.html", self.list_files("out"))

    def test_one_scene_is_drawn_to_a_new_png(self):
        self.run_goldpipe("convert", "vectors/gx/faces.vec", "-o", "faces.dff")
        self.run_driver("--scene", "faces.dff", output="faces.png")
        self.run_goldpipe("check", "--exact", "vectors/gx/faces.vec", "faces.png")
        self.run_driver("--scene", "faces.dff", output="faces.png", status=2)
        self.run_driver("--scene", "faces.dff", output="new.png", deviation="crash", status=1)
        self.assertNotIn("new.png", self.list_files())

    def test_an_error_reaches_the_next_baseline(self):
        self.run_driver(deviation="cull-reversed", status=1)
        self.assertIn("gx/faces fails as cull-reversed", self.read_text("out/baseline.new"))

    def test_an_earlier_image_does_not_hide_a_crash(self):
        self.run_driver()
        self.assertIn("gx/faces: crashed", self.run_driver(deviation="crash", status=1).stderr)

    def test_reuse_draws_only_what_changed(self):
        self.run_driver()
        self.run_driver("--reuse")
        self.assertEqual(self.read_text("starts").count("started"), 1)
        self.write_file("vectors/gx/faces.vec", FACES.replace("#ff0000", "#0000ff"))
        self.run_driver("--reuse")
        self.assertEqual(self.read_text("starts").count("started"), 2)

    def test_a_missing_program_is_named(self):
        self.assertIn(
            "cannot find the program absent",
            self.run_driver("--dolphin", "absent", status=2).stderr,
        )


if __name__ == "__main__":
    unittest.main()
