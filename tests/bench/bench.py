"""Measures every interface of goldpipe, at one and at ten times the work.

    meson test -C build --benchmark -v
    meson test -C build --benchmark -v --test-args 'target render/gx-* --seed 7'

A figure is the median over whole processes, and CPU time includes the kernel's. GOLDPIPE_THREADS
and GOLDPIPE_ISA reach the command. No figure fails the run; only a command that goes wrong does.
"""

import argparse
import fnmatch
import gzip
import os
import random
import shutil
import statistics
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Dict, List, NamedTuple, Optional

from inputs import DEVIATION, PROFILE, Arguments, Inputs
from scenes import MICROCODE, WORKLOADS

ROOT = Path(__file__).resolve().parents[2]
MIB = 1 << 20
KINDS = {"gx": ("vec", "dff"), "n64": ("vec", "rdram", "rdp")}
CAPTURE = {"gx": "dff", "n64": "rdram"}
CONSOLE_MIB = {".dff": 24, ".rdp": 8, ".bin": 8}
VECTOR_MIB, CAPTURE_SPARE_MIB = 32, 64
SUITE_VECTORS = 20
MAX_RUNS = 25


class Command(NamedTuple):
    arguments: Arguments
    status: int = 0
    program: str = "tools/cli/goldpipe"
    output: Path = Path("out")  # removed before each run


class Cost(NamedTuple):
    cpu_ms: float
    wall_ms: float
    peak_mib: float


Maker = Callable[[int], Command]  # takes the scale


class Bench:
    def __init__(self, build: Path, inputs: Inputs, patience_ms: float) -> None:
        self.build, self.inputs, self.patience_ms = build, inputs, patience_ms

    def measure_once(self, command: Command) -> Cost:
        shutil.rmtree(self.inputs.directory / command.output, ignore_errors=True)
        line = self.build / "tests/bench/measure", self.build / command.program, *command.arguments
        done = subprocess.run(
            [str(part) for part in line],
            cwd=self.inputs.directory,
            capture_output=True,
            encoding="utf-8",
        )
        figures = [int(word) for word in done.stdout.split()]
        if figures[:1] != [command.status]:
            raise SystemExit(f"{done.args[1:]} gave status {figures[:1]}:\n{done.stderr[-2000:]}")
        return Cost(figures[1] / 1000, figures[2] / 1000, figures[3] / 1024)

    def measure(self, command: Command, min_runs: int = 1) -> Cost:
        """Repeats a short command, until it has had its share of time."""
        runs: List[Cost] = []
        while len(runs) < min_runs or (
            len(runs) < MAX_RUNS and sum(run.cpu_ms for run in runs) < self.patience_ms
        ):
            runs.append(self.measure_once(command))
        return Cost(*(statistics.median(column) for column in zip(*runs)))


def get_memory_limit(command: Command) -> Optional[float]:
    """In MiB, for a command that takes one scene."""
    scene = command.arguments[1]
    if not isinstance(scene, Path):
        return None
    if scene.suffix in CONSOLE_MIB:
        return scene.stat().st_size / MIB + CONSOLE_MIB[scene.suffix] + CAPTURE_SPARE_MIB
    return VECTOR_MIB if scene.suffix == ".vec" else None


def list_render_benchmarks(inputs: Inputs) -> Dict[str, Maker]:
    def render(name: str, kind: str, scale: int) -> Command:
        return Command(["render", *inputs.make_scene(name, kind, scale), "-o", "out/a.png"])

    def make_multiframe_command(system: str, options: Arguments, scale: int) -> Command:
        return Command(
            [
                "render",
                inputs.make_multiframe_capture(system, 10 * scale),
                *options,
                "-o",
                "out/a.png",
            ]
        )

    def make_gzip_command(system: str, scale: int) -> Command:
        plain = inputs.make_multiframe_capture(system, 10 * scale)
        packed = plain.with_name(plain.name + ".gz")
        packed.write_bytes(gzip.compress(plain.read_bytes(), 1))
        return Command(["render", packed, "-o", "out/a.png"])

    rows: Dict[str, Maker] = {}
    for system, kinds in KINDS.items():
        for name in WORKLOADS:
            for kind in kinds if name.startswith(system) else ():
                rows[f"render/{name}.{kind}"] = partial(render, name, kind)
        rows[f"render/{system}-pasted.vec"] = partial(render, f"{system}-pasted", "vec")
        rows[f"render/{system}-frames-last"] = partial(make_multiframe_command, system, [])
        rows[f"render/{system}-frames-all"] = partial(
            make_multiframe_command, system, ["--all-frames"]
        )
        rows[f"render/{system}-frames-gzip"] = partial(make_gzip_command, system)
    return rows


def make_check_command(inputs: Inputs, name: str, kind: str, scenario: str, scale: int) -> Command:
    """`equal` needs one drawing, and `tolerated` every variation, which is the most that a pass
    can need. `mistake` is diagnosed, and `unexplained` exhausts the search."""
    scene = inputs.make_scene(name, kind, scale)
    if scenario == "equal":
        return Command(["check", *scene, inputs.render_image(scene)])
    if scenario == "tolerated":
        return Command(["check", *scene, inputs.make_corrupted_image(scene), "--max-pixels", 1])
    if scenario == "mistake":
        return Command(
            ["check", *scene, inputs.render_image(scene, *DEVIATION[name.split("-")[0]])], 1
        )
    return Command(["check", *scene, inputs.make_corrupted_image(scene)], 1)


def list_scene_benchmarks(inputs: Inputs) -> Dict[str, Maker]:
    def make_scene_command(
        name: str, kind: str, command: str, options: Arguments, scale: int
    ) -> Command:
        return Command([command, *inputs.make_scene(name, kind, scale), *options])

    def export(name: str, kind: str, scale: int) -> Command:
        return Command(
            ["export", *inputs.make_scene(name, "vec", scale), "--format", kind, "-o", "out"]
        )

    rows: Dict[str, Maker] = {}
    for system, kinds in KINDS.items():
        capture, draws = CAPTURE[system], f"{system}-draws"
        for name, kind in (f"{system}-small", "vec"), (f"{system}-frame", capture):
            for scenario in "equal", "tolerated", "mistake", "unexplained":
                rows[f"check/{name}.{kind}-{scenario}"] = partial(
                    make_check_command, inputs, name, kind, scenario
                )
        questions: Dict[str, Arguments] = {
            "pixel": ["--pixel", "100,100"],
            "vertex": ["--vertex", 900],
            "triangle": ["--triangle", 300, "--json"],
            "against": ["--pixel", "100,100", "--against", DEVIATION[system][1]],
            "view": ["--view", "overdraw", "-o", "out/a.png"],
        }
        for question, options in questions.items():
            rows[f"explain/{system}-{question}"] = partial(
                make_scene_command, draws, capture, "explain", options
            )
        rows[f"explain/{system}-deep-pixel"] = partial(
            make_scene_command, f"{system}-fill", "vec", "explain", ["--pixel", "120,120"]
        )
        for kind in kinds:
            rows[f"disasm/{draws}.{kind}"] = partial(make_scene_command, draws, kind, "disasm", [])
        rows[f"disasm/{draws}-json"] = partial(
            make_scene_command, draws, capture, "disasm", ["--json"]
        )
        for kind in "c", *kinds[1:]:
            rows[f"export/{draws}-{kind}"] = partial(export, draws, kind)
    return rows


def list_suite_benchmarks(inputs: Inputs) -> Dict[str, Maker]:
    def make_suite_command(command: str, options: Arguments, scale: int) -> Command:
        return Command([command, inputs.make_suite(SUITE_VECTORS * scale), *options])

    def bless(scale: int) -> Command:
        vectors = inputs.make_suite(SUITE_VECTORS * scale, blessed=False)
        return Command(["bless", vectors], output=vectors.parent / "golden")

    def check(scale: int) -> Command:
        vectors = inputs.make_suite(SUITE_VECTORS * scale)
        return Command(["check", vectors.parent / "golden", vectors, *PROFILE])

    def diagnose(scale: int) -> Command:
        count = SUITE_VECTORS * scale // 5
        return Command(
            [
                "check",
                inputs.make_wrong_images(count),
                inputs.make_suite(count) / "gx",
                *PROFILE,
                "--html",
                "out/a.html",
                "-o",
                "out",
            ],
            1,
        )

    def merge(scale: int) -> Command:
        return Command(
            [
                "merge",
                *inputs.make_shards(SUITE_VECTORS * scale, 4),
                "--html",
                "out/a.html",
                "--junit",
                "out/a.xml",
            ]
        )

    rows: Dict[str, Maker] = {
        "suite/run": partial(make_suite_command, "run", []),
        "suite/run-html": partial(
            make_suite_command, "run", ["--all-pictures", "--html", "out/a.html"]
        ),
        "suite/bless-unchanged": partial(make_suite_command, "bless", []),
        "suite/bless-new": bless,
        "suite/check-passing": check,
        "suite/check-failing-html": diagnose,
        "suite/merge": merge,
    }
    for kind in "c", "dff", "rdram", "rdp":
        rows[f"suite/export-{kind}"] = partial(
            make_suite_command, "export", ["--format", kind, *PROFILE, "-o", "out"]
        )
    return rows


def list_api_benchmarks(inputs: Inputs) -> Dict[str, Maker]:
    def make_api_command(*arguments: object) -> Command:
        return Command([str(argument) for argument in arguments], program="tests/bench/api")

    def make_context_command(system: str, scale: int) -> Command:
        return make_api_command(
            system, "contexts", 20 * scale, *inputs.make_commands(f"{system}-small", 1)
        )

    def make_chunked_command(system: str, mode: str, size: int, scale: int) -> Command:
        return make_api_command(system, mode, size, *inputs.make_commands(f"{system}-draws", scale))

    def make_whole_scene_command(system: str, scale: int) -> Command:
        return make_api_command(
            system, "scenes", 10 * scale, inputs.make_vector(f"{system}-small", 1)
        )

    def make_task_command(scale: int) -> Command:
        image, *_, address = inputs.make_scene("n64-small", "rdram", 1)
        return make_api_command("n64", "tasks", 50 * scale, image, MICROCODE, address)

    rows: Dict[str, Maker] = {}
    for system, unit in ("gx", 4), ("n64", 8):
        rows[f"api/{system}-contexts"] = partial(make_context_command, system)
        rows[f"api/{system}-scenes"] = partial(make_whole_scene_command, system)
        for mode, size in ("pieces", unit), ("writes", 256), ("reads", 256):
            rows[f"api/{system}-{mode}"] = partial(make_chunked_command, system, mode, size)
    rows["api/n64-tasks"] = make_task_command
    rows["api/gx-sdk"] = lambda scale: make_api_command("gx", "sdk", 2000 * scale)
    return rows


def print_row(bench: Bench, name: str, make: Maker) -> None:
    small = bench.measure(make(1))
    command = make(10)
    large = bench.measure(command)
    allowed = get_memory_limit(command)
    limit = "" if allowed is None else f"{allowed:6.0f}{' OVER' * (large.peak_mib > allowed)}"
    print(
        f"{name:36}{small.cpu_ms:9.1f}{large.cpu_ms:9.1f}{large.cpu_ms / small.cpu_ms:7.1f}"
        f"{small.peak_mib:9.1f}{large.peak_mib:9.1f}{large.peak_mib / small.peak_mib:7.1f}"
        f"{limit}",
        flush=True,
    )


def list_target_benchmarks(bench: Bench) -> Dict[str, Callable[[], str]]:
    inputs = bench.inputs

    def render(name: str, kind: str, scale: int) -> Cost:
        scene = inputs.make_scene(name, kind, scale)
        return bench.measure(Command(["render", *scene, "-o", "out/a.png"]), min_runs=9)

    def measure_small_scene(name: str, kind: str) -> str:
        cost = render(name, kind, 1)
        return f"{cost.cpu_ms:.2f} ms CPU, {cost.wall_ms:.2f} ms wall (target: under 5)"

    def run() -> str:
        count = len(list((ROOT / "vectors").rglob("*.vec")))
        cost = bench.measure(Command(["run", ROOT / "vectors"]), min_runs=3)
        return (
            f"{cost.cpu_ms / count:.2f} ms CPU for each of {count} vectors "
            f"(target: under 2.5), {cost.peak_mib:.1f} MiB"
        )

    def check(name: str, kind: str, scale: int) -> str:
        drawing = render(name, kind, scale).cpu_ms
        minimum, maximum = (
            bench.measure(make_check_command(inputs, name, kind, scenario, scale), 3).cpu_ms
            for scenario in ("equal", "tolerated")
        )
        return f"{minimum / drawing:.1f}x to {maximum / drawing:.1f}x render (target: at most 10)"

    found: Dict[str, Callable[[], str]] = {"target/run": run}
    for system, capture in CAPTURE.items():
        for kind in KINDS[system]:
            found[f"target/{system}-small.{kind}"] = partial(
                measure_small_scene, f"{system}-small", kind
            )
        for name, kind, scale in ("small", "vec", 1), ("frame", capture, 10), ("fill", capture, 10):
            found[f"target/check-{system}-{name}"] = partial(check, f"{system}-{name}", kind, scale)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", default=[""], help="globs, or parts of names")
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--seed", type=int, default=random.randrange(1000000))
    parser.add_argument(
        "--patience",
        type=float,
        default=60,
        metavar="MS",
        help="the CPU time to spend on repeating a short command",
    )
    parser.add_argument(
        "--keep",
        type=Path,
        metavar="DIR",
        help="a new directory to leave the inputs in, for a profiler",
    )
    options = parser.parse_args()
    os.environ.pop("MALLOC_PERTURB_", None)

    def is_selected(name: str) -> bool:
        return any(fnmatch.fnmatchcase(name, f"*{glob}*") for glob in options.rows)

    with tempfile.TemporaryDirectory(prefix="goldpipe-bench-") as scratch:
        build, directory = options.build.resolve(), (options.keep or Path(scratch)).resolve()
        directory.mkdir(exist_ok=options.keep is None)
        inputs = Inputs(build / "tools/cli/goldpipe", directory, options.seed)
        bench = Bench(build, inputs, options.patience)
        print(
            f"{f'seed {options.seed}':36}{'CPU ms':>9}{'at 10x':>9}{'growth':>7}"
            f"{'peak MiB':>9}{'at 10x':>9}{'growth':>7}{'limit':>6}"
        )
        for rows in (
            list_render_benchmarks,
            list_scene_benchmarks,
            list_suite_benchmarks,
            list_api_benchmarks,
        ):
            for name, make in rows(inputs).items():
                if is_selected(name):
                    print_row(bench, name, make)
        for name, target in list_target_benchmarks(bench).items():
            if is_selected(name):
                print(f"{name:36}{target()}", flush=True)


if __name__ == "__main__":
    main()
