"""generate, and the script that runs its scenes through a backend."""

import hashlib
import os
import subprocess
import sys
import unittest

from helper import GOLDPIPE, ROOT, CommandTest

# Of the first four scenes of seed 1, so that every platform is compared with the same text. They
# change with the grammars, and when check or the renderer accepts another candidate.
DIGESTS = {"gx": "49bf36dfc13d1687", "n64": "444c09aad1b063b9"}


class Generate(CommandTest):
    def generate(self, system, count, *options, directory="scenes", seed=1):
        self.run_goldpipe(
            "generate",
            "--system",
            system,
            "--seed",
            seed,
            "--count",
            count,
            "-o",
            directory,
            *options,
        )
        return [path.read_text() for path in sorted((self.directory / directory).iterdir())]

    def test_a_seed_gives_the_same_text_on_every_platform(self):
        for system, digest in DIGESTS.items():
            text = "".join(self.generate(system, 4, directory=system))
            self.assertEqual(hashlib.sha256(text.encode()).hexdigest()[:16], digest, system)

    def test_a_scene_depends_on_its_seed_and_index_but_not_on_the_count(self):
        scenes = self.generate("gx", 3)
        self.assertEqual(self.generate("gx", 2, directory="fewer"), scenes[:2])
        scenes += self.generate("gx", 3, directory="other", seed=2)
        self.assertEqual(len({text.partition("\n")[2] for text in scenes}), 6)

    def test_scenes_render_strictly_and_catch_errors_in_the_weighted_features(self):
        for system, deviations in (
            ("gx", ["texgen-q-dropped", "bump-handedness", "tlut-ia8-swapped"]),
            ("n64", ["rej-clips-instead", "texgen-linear-scale", "tlut-banks-collapsed"]),
        ):
            self.generate(system, 12, directory=system)
            vectors = sorted((self.directory / system).iterdir())
            for vector in vectors:
                self.assertEqual(
                    self.run_goldpipe("render", "--strict", vector, "-o", "image.png").stderr, ""
                )
                self.run_goldpipe("check", vector, "image.png")
            for deviation in deviations:
                self.assertTrue(
                    any(self.is_caught(vector, deviation) for vector in vectors), deviation
                )

    def is_caught(self, vector, deviation):
        self.run_goldpipe("render", vector, "--deviation", deviation, "-o", "image.png")
        return self.run_goldpipe("check", vector, "image.png", status=None).returncode == 1

    def test_unsupported_capabilities_are_not_used(self):
        for system, features, pattern in (
            (
                "gx",
                "tlut,BUMP,lighting,srtg,indirect,efb-copy",
                "Tlut\\(|BUMP|LoadLight|SRTG|IndTex|CopyTex",
            ),
            (
                "n64",
                "tlut,texgen,fog,f3dlx.rej,F3DEX2",
                "LoadTLUT|LookAt|FogPos|F3DLX.Rej|F3DEX2\n",
            ),
        ):
            self.assertRegex("".join(self.generate(system, 4, directory=system)), pattern)
            scenes = self.generate(system, 8, "--lacks", features, directory=f"{system}-lacking")
            self.assertNotRegex("".join(scenes), pattern)

    def test_an_unsupported_system_is_an_error(self):
        self.assert_rejected(
            *"generate --system gx --lacks gx -o scenes".split(),
            expected_message="unsupported capabilities",
        )

    def test_an_edited_scene_is_not_replaced(self):
        (text,) = self.generate("gx", 1)
        self.assertEqual(self.generate("gx", 1), [text])
        edited = text.replace("GXEnd();", "GXEnd() ")
        self.write_file("scenes/gx-1-0000.vec", edited)
        self.assert_rejected(
            *"generate --system gx --seed 1 -o scenes".split(), expected_message="gx-1-0000.vec"
        )
        self.assertEqual(self.read_text("scenes/gx-1-0000.vec"), edited)


@unittest.skipUnless(os.name == "posix", "the script uses process groups")
class RandomTest(CommandTest):
    def run_script(self, system, backend, *options, status):
        done = subprocess.run(
            [sys.executable, ROOT / "tools/backends/random-test", "out", "--goldpipe", GOLDPIPE]
            + ["--system", system, "--count", "2", "--backend", backend, *options],
            cwd=self.directory,
            capture_output=True,
            text=True,
            timeout=600,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def test_a_correct_backend_passes_and_its_directory_is_not_reused(self):
        backend = f'"{GOLDPIPE}" render {{scene}} -o {{image}}'
        self.assertIn("2 passed", self.run_script("n64", backend, status=0).stdout)
        self.assertIn("not empty", self.run_script("n64", backend, status=2).stderr)

    def test_failures_with_one_cause_reduce_to_one_vector(self):
        backend = f'"{GOLDPIPE}" render {{scene}} --deviation cull-reversed -o {{image}}'
        self.run_script("gx", backend, status=1)
        self.assertEqual(self.list_files("out/faults"), ["1.vec"])
        self.assertIn("like cull-reversed", self.read_text("out/faults/1.vec"))
        self.assertLess(self.read_text("out/faults/1.vec").count("\n"), 60)

    def test_a_timeout_is_a_failure(self):
        backend = "sh -c 'sleep 600' {scene} {image}"
        self.run_script("gx", backend, "--timeout", "1", "--max-faults", "0", status=1)
        self.assertEqual(self.read_text("out/images/gx-0-0000.status"), "timed out\n")


if __name__ == "__main__":
    unittest.main()
