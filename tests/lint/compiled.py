#!/usr/bin/env python3
"""Checks that compile the source. BUILD is a Meson build directory that uses gcc.

tidy        clang-tidy passes on every C file, tests included
integers    ref/ builds without floating-point registers, calls only a few functions of the
            C library, and has no mutable global
vectorised  every FOR_EACH_LANE loop vectorises for AVX2 and for AVX-512
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LIBC = re.compile(
    r"(__)?(mem(chr|cmp|cpy|move|set)|str(n?(case)?cmp|r?chr|c?spn|len|str)"
    r"|v?snprintf|[cm]alloc|aligned_alloc|realloc|free|qsort|bsearch|sysconf)(_chk)?"
    r"|__(assert_fail|stack_chk_fail|cpu_\w+|popcount\w+|aarch64_\w+|u?(div|mod)ti3)"
    r"|pthread_\w+|_GLOBAL_OFFSET_TABLE_"
)


@dataclass
class CompileCommand:
    """One compilation."""

    directory: str
    source: Path
    words: list[str]

    def compile(self, output: str, *flags: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.words, *flags, "-o", output], cwd=self.directory, capture_output=True, text=True
        )

    def get_isa(self) -> str:
        named = re.search(r"-DSTAGE_ISA=(\w+)", " ".join(self.words))
        return named[1] if named else "baseline"


def load_compile_commands(build: Path) -> list[CompileCommand]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["directory"], entry["file"]).resolve()
        command = re.sub(r"^\S*ccache | -MD| -(MQ|MF|o) \S+", "", entry["command"])
        units.append(CompileCommand(entry["directory"], source, shlex.split(command)))
    return units


def check_tidy(units: list[CompileCommand]) -> list[str]:
    """A file that Meson does not compile, such as an example, gets a unit test's flags."""
    by_source = {unit.source: unit for unit in units if unit.get_isa() == "baseline"}
    usual = next(unit for unit in units if unit.source.is_relative_to(ROOT / "tests" / "unit"))
    tracked = subprocess.run(
        ["git", "ls-files", "*.c"], cwd=ROOT, check=True, capture_output=True, text=True
    ).stdout.splitlines()

    def run_tidy(name: str) -> str:
        unit = by_source.get(ROOT / name, usual)
        flags = [word for word in unit.words if word.startswith(("-I", "-isystem", "-D", "-std"))]
        flags += [f"-I{ROOT}/ref", f"-I{ROOT}/tests/unit", f"-I{ROOT}/include/goldpipe/sdk"]
        done = subprocess.run(
            ["clang-tidy", "--quiet", ROOT / name, "--", *flags],
            cwd=unit.directory,
            capture_output=True,
            text=True,
        )
        return done.stdout + done.stderr if done.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return [fault for fault in pool.map(run_tidy, tracked) if fault]


def check_integers(units: list[CompileCommand]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:

        def build_object(number: int) -> str:
            done = units[number].compile(
                f"{scratch}/{number}.o",
                "-O0",
                "-mgeneral-regs-only",
                "-fno-pic",
                "-UGOLDPIPE_X86_STAGES",
            )
            return done.stderr if done.returncode else ""

        units = [
            unit
            for unit in units
            if unit.get_isa() == "baseline"
            and unit.source.is_relative_to(ROOT / "ref")
            and not unit.source.is_relative_to(ROOT / "ref" / "oracle")
        ]
        if errors := [error for error in pool.map(build_object, range(len(units))) if error]:
            return errors
        listing = subprocess.run(
            ["nm", "-P", *Path(scratch).iterdir()], check=True, capture_output=True, text=True
        ).stdout
    symbols = re.findall(r"^(\S+) (\w) ", listing, re.MULTILINE)
    outside = {name for name, kind in symbols if kind == "U"}
    outside -= {name for name, kind in symbols if kind != "U"}
    return [f"ref/ calls {name}" for name in sorted(outside) if not LIBC.fullmatch(name)] + [
        f"ref/ has the mutable global {name}" for name, kind in symbols if kind in "BbDdC"
    ]


def check_vectorised(units: list[CompileCommand]) -> list[str]:
    def get_vectorizer_report(unit: CompileCommand) -> str:
        return unit.compile(os.devnull, "-S", "-fopt-info-vec-optimized-missed").stderr

    loops = {
        (source, number)
        for source in (ROOT / "ref").rglob("*.[ch]")
        for number, line in enumerate(source.read_text().splitlines(), 1)
        if line.lstrip().startswith("FOR_EACH_LANE(")
    }
    faults = []
    for isa in ("avx2", "avx512"):
        chosen = [unit for unit in units if unit.get_isa() == isa]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            output = "".join(pool.map(get_vectorizer_report, chosen))

        def find_loops(result: str) -> set[tuple[Path, int]]:
            found = set(re.findall(rf"^(\S+):(\d+):\d+: {result}", output, re.MULTILINE))
            return {(Path(chosen[0].directory, file).resolve(), int(line)) for file, line in found}

        good = find_loops("optimized: loop vectorized") - find_loops(
            "missed: couldn't vectorize loop"
        )
        faults += [
            f"{source.relative_to(ROOT)}:{line}: not vectorised for {isa}"
            for source, line in sorted(loops - good)
        ]
    print(f"{len(loops)} lane loops")
    return faults


def main() -> int:
    checks = {"tidy": check_tidy, "integers": check_integers, "vectorised": check_vectorised}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("check", choices=checks)
    parser.add_argument("build", type=Path)
    args = parser.parse_args()

    faults = checks[args.check](load_compile_commands(args.build))
    print(*faults, f"{args.check}: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
