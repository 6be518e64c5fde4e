"""Runs each fuzz target on its findings, on sampled seeds, and on damaged copies of both."""

import os
import random
import subprocess
import unittest
from collections import defaultdict

import seeds
from helper import GOLDPIPE, ROOT, CommandTest

SEEDS_PER_TARGET = 6
MUTANTS_PER_INPUT = 4


def mutate(data, generator):
    mutant = bytearray(data)
    for _ in range(generator.randint(1, 4)):
        mutant[generator.randrange(len(mutant))] = generator.randrange(256)
    return mutant[: generator.randrange(len(mutant))] if generator.random() < 0.25 else mutant


class Replay(CommandTest):
    def run_replay(self):
        return subprocess.run(
            [os.environ["REPLAY"], self.directory / "inputs"],
            cwd=ROOT,
            capture_output=True,
            text=True,
            errors="replace",
        )

    def test_no_target_fails(self):
        seeds_by_target = defaultdict(list)
        for target, data in seeds.generate_seeds(GOLDPIPE, None, self.directory):
            seeds_by_target[target].append(data)

        generator = random.Random(1)
        for target, candidates in seeds_by_target.items():
            inputs = generator.sample(candidates, min(SEEDS_PER_TARGET, len(candidates)))
            inputs += [
                path.read_bytes() for path in sorted(ROOT.glob(f"tests/fuzz/findings/{target}/*"))
            ]
            inputs += [mutate(data, generator) for data in inputs * MUTANTS_PER_INPUT]
            for index, data in enumerate([b"", *inputs]):
                self.write_file(f"inputs/{target}/{index}", data)

        done = self.run_replay()
        self.assertEqual(done.returncode, 0, done.stdout[-200:] + done.stderr)
        self.assertEqual(len(done.stdout.splitlines()), len(self.list_files("inputs")))

    def test_a_target_without_inputs_is_a_failure(self):
        done = self.run_replay()
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("every target has an input", done.stderr)


if __name__ == "__main__":
    unittest.main()
