#!/usr/bin/env python3
"""Fuzzes goldpipe's parsers, one after the other. See docs/development/fuzzing.md."""

import argparse
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import seeds

BUILD = seeds.ROOT / "build-fuzz"
FUZZER = BUILD / "tests/fuzz/fuzzer"
MAX_LENGTHS = {
    "vector": 6000,
    "dff": 32000,
    "fifo": 8000,
    "display-list": 6000,
    "rdp-dump": 16000,
    "save-state": 48000,
    "rsp": 4096,
    "baseline": 2000,
    "results": 4000,
    "ppm": 1000,
}
SETUP = [
    "-Dfuzz=true",
    "-Db_sanitize=address,undefined",
    "-Db_lundef=false",
    "-Dc_args=-fno-sanitize-recover=all -gline-tables-only",
    "-Doptimization=1",
    "-Dstage_optimization=1",
    "-Dsimd=false",
]


def build_fuzzer() -> None:
    if not (BUILD / "build.ninja").exists():
        subprocess.run(
            ["meson", "setup", BUILD, seeds.ROOT, *SETUP],
            check=True,
            env={"CC": "clang", **os.environ},
        )
    subprocess.run(["ninja", "-C", BUILD, FUZZER.relative_to(BUILD)], check=True)


def get_cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def run_target(target: str, seconds: float, work: Path) -> bool:
    """Runs a target for that much processor time, or up to its first finding."""
    corpus, log = work / target / "corpus", work / target / "log"
    corpus.mkdir(parents=True, exist_ok=True)
    command = [
        str(FUZZER),
        f"--target={target}",
        f"-max_len={MAX_LENGTHS[target]}",
        "-timeout=120",
        "-malloc_limit_mb=512",
        "-print_final_stats=1",
        "-entropic_scale_per_exec_time=1",
        f"-artifact_prefix={work / target}/",
        str(corpus),
        str(work / target / "seeds"),
    ]
    if (work / target / "words").exists():
        command.append(f"-dict={work / target / 'words'}")

    # libFuzzer itself counts wall time, of which a busy machine gives it only a share.
    used = 0.0
    with log.open("w") as output, subprocess.Popen(command, stderr=output, cwd=seeds.ROOT) as run:
        while run.poll() is None:
            used = get_cpu_seconds(run.pid)
            if used >= seconds:
                run.send_signal(signal.SIGUSR1)
            time.sleep(1)
    executions = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    print(
        f"{target}: {used / 60:.1f} processor minutes, {sum(map(int, executions))} executions, "
        + ("no finding" if run.returncode == 0 else f"a finding: see {log}"),
        flush=True,
    )
    return run.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="of " + ", ".join(MAX_LENGTHS) + "; the default is all",
    )
    parser.add_argument("--minutes", type=float, default=10, help="of processor time, for each")
    parser.add_argument(
        "--goldpipe",
        type=Path,
        default=seeds.ROOT / "build/tools/cli/goldpipe",
        help="the program that makes the seeds",
    )
    parser.add_argument("--captures", type=Path, help="a directory of more .dff and .rdp seeds")
    arguments = parser.parse_args()
    if unknown := set(arguments.targets) - set(MAX_LENGTHS):
        parser.error("no such target: " + ", ".join(unknown))

    work = BUILD / "work"
    build_fuzzer()
    if not work.exists():
        seeds.write_seeds(arguments.goldpipe, arguments.captures, work)
    passed = [
        run_target(target, 60 * arguments.minutes, work)
        for target in arguments.targets or MAX_LENGTHS
    ]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
