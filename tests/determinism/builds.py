#!/usr/bin/env python3
"""Builds goldpipe in several ways, and checks that every build draws the same bytes.

Each build uses the directory build-NAME. docs/development/testing.md lists the Debian packages.
"""

import argparse
import csv
import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HASH, GOLDPIPE = "tests/determinism/hash", "tools/cli/goldpipe"
EXIT_NO_ISA = 77
THREADS = (1, 2, 3, 16)
X86 = ("baseline", "avx2", "avx512")
FOREIGN_PACKAGES = (
    "zlib1g",
    "zlib1g-dev",
    "libspng0",
    "libspng-dev",
    "libjansson4",
    "libjansson-dev",
    "libcmocka0",
    "libcmocka-dev",
)


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Target:
    """Another machine. `architecture` is Debian's name for it, and Windows has none."""

    triplet: str
    cpu: str
    endian: str
    architecture: str | None


@dataclass(frozen=True)
class Build:
    name: str
    compiler: str
    optimization: tuple[int, int]  # of most files, and of the stages
    isas: tuple[str, ...] = X86
    target: Target | None = None
    quick: bool = False

    @property
    def directory(self) -> Path:
        return ROOT / ("build" if self.name == "default" else f"build-{self.name}")

    @property
    def libraries(self) -> Path:
        return self.directory / "libraries"

    @property
    def windows(self) -> bool:
        return self.target is not None and self.target.architecture is None


BUILDS = (
    Build("default", "gcc", (2, 3), quick=True),
    Build("gcc-O0", "gcc", (0, 0), quick=True),
    Build("gcc-O3", "gcc", (3, 3)),
    Build("clang-O0", "clang", (0, 0)),
    Build("clang-O3", "clang", (3, 3), quick=True),
    Build(
        "aarch64",
        "aarch64-linux-gnu-gcc",
        (2, 3),
        ("baseline",),
        Target("aarch64-linux-gnu", "aarch64", "little", "arm64"),
        quick=True,
    ),
    Build(
        "s390x",
        "s390x-linux-gnu-gcc",
        (2, 3),
        ("baseline",),
        Target("s390x-linux-gnu", "s390x", "big", "s390x"),
        quick=True,
    ),
    Build(
        "windows",
        "x86_64-w64-mingw32-gcc-posix",
        (2, 3),
        X86,
        Target("x86_64-w64-mingw32", "x86_64", "little", None),
        quick=True,
    ),
)


def run_command(
    *command: str | Path,
    cwd: Path = ROOT,
    env: dict[str, str] | None = None,
    allowed: Sequence[int] = (0,),
) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(
            command,
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed") from None
    if done.returncode not in allowed:
        output = re.sub(r"(?m)^\[\d+/\d+\].*\n", "", done.stdout + done.stderr)  # Ninja's progress
        raise Failure(f"{' '.join(map(str, command))}: status {done.returncode}\n{output[-8000:]}")
    return done


def unpack_debian_libraries(architecture: str, directory: Path) -> None:
    """Installing them would tie the machine's own C library to the other architecture's version."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "partial").mkdir()
        settings = (
            f"APT::Architecture={architecture}",
            f"APT::Architectures={architecture}",
            f"Dir::State::Lists={scratch}",
            f"Dir::Cache={scratch}",
            "Dir::State::status=/dev/null",
        )
        apt = ("apt-get", "-qq", *(f"-o{setting}" for setting in settings))
        run_command(
            *apt, "update", allowed=(0, 100)
        )  # a third party's source may lack the architecture
        run_command(*apt, "download", *FOREIGN_PACKAGES, cwd=scratch)
        for package in scratch.glob("*.deb"):
            run_command("dpkg-deb", "--extract", package, directory)


def describe_libraries(build: Build, target: Target, windows_prefix: Path | None) -> None:
    """Writes a pkg-config file for each. One that the target lacks gets no code to link."""
    include, library = build.libraries / "usr/include", build.libraries / "usr/lib" / target.triplet
    include.mkdir(parents=True, exist_ok=True)
    flags = {"zlib": "-lz", "spng": "-lspng", "jansson": "-ljansson", "cmocka": "-lcmocka"}
    if target.architecture is not None:
        if not library.exists():
            unpack_debian_libraries(target.architecture, build.libraries)
    elif windows_prefix is not None:
        include, library = windows_prefix / "include", windows_prefix / "lib"
    else:
        shutil.copy(
            Path(
                run_command("pkg-config", "--variable=includedir", "spng").stdout.strip(), "spng.h"
            ),
            include,
        )
        flags |= {"spng": "", "jansson": "", "cmocka": ""}

    heading = "Name: {}\nDescription: -\nVersion: 1\n"
    for name, flag in flags.items():
        (build.libraries / f"{name}.pc").write_text(
            heading.format(name) + f"Cflags: -isystem{include}\nLibs: -L{library} {flag} -lz\n"
        )
    (build.libraries / "stb.pc").write_text(
        heading.format("stb") + "Cflags: " + run_command("pkg-config", "--cflags", "stb").stdout
    )


def get_emulator(build: Build) -> list[str]:
    if build.target is None:
        return []
    if build.windows:
        return ["env", "WINEDEBUG=-all", f"WINEPREFIX={build.directory}/wine", "wine"]
    directories = [f"{build.libraries}/{lib}/{build.target.triplet}" for lib in ("lib", "usr/lib")]
    return [
        f"qemu-{build.target.cpu}",
        "-L",
        f"/usr/{build.target.triplet}",
        "-E",
        "LD_LIBRARY_PATH=" + ":".join(directories),
    ]


def write_cross_file(build: Build, target: Target) -> Path:
    link = "-static" if build.windows else f"-Wl,-rpath-link,{build.libraries}/lib/{target.triplet}"
    compiler = ["ccache", build.compiler] if shutil.which("ccache") else [build.compiler]
    path = build.directory / "cross.ini"
    path.write_text(f"""[binaries]
c = {compiler}
ar = '{target.triplet}-ar'
objcopy = '{target.triplet}-objcopy'
strip = '{target.triplet}-strip'
windres = '{target.triplet}-windres'
pkgconfig = 'pkg-config'
exe_wrapper = {get_emulator(build)}

[properties]
pkg_config_libdir = '{build.libraries}'

[built-in options]
c_link_args = ['{link}']
prefer_static = {str(build.windows).lower()}

[host_machine]
system = '{"windows" if build.windows else "linux"}'
cpu_family = '{target.cpu}'
cpu = '{target.cpu}'
endian = '{target.endian}'
""")
    return path


def configure_build(build: Build, windows_prefix: Path | None) -> None:
    if (build.directory / "build.ninja").exists():
        return
    options = [
        "-Dwerror=true",
        f"-Doptimization={build.optimization[0]}",
        f"-Dstage_optimization={build.optimization[1]}",
    ]
    if build.target is None:
        compiler = {"CC": ("ccache " if shutil.which("ccache") else "") + build.compiler}
        run_command(
            "meson",
            "setup",
            build.directory,
            *options,
            env={} if build.name == "default" else compiler,
        )
    else:
        describe_libraries(build, build.target, windows_prefix)
        run_command(
            "meson",
            "setup",
            build.directory,
            *options,
            "--cross-file",
            write_cross_file(build, build.target),
        )


def list_scenes(corpus: Path | None) -> list[str]:
    """The lines of the hashing program's list. Relative paths are the same on every system."""

    def format_line(path: Path, *more: str) -> str:
        return "\t".join((os.path.relpath(path, ROOT), *more))

    directories = [ROOT / "vectors", ROOT / "tests/data", ROOT / "tests/determinism"]
    lines = []
    for directory in directories + ([corpus] if corpus else []):
        lines += [
            format_line(path)
            for suffix in ("vec", "dff", "dff.gz", "rdp", "rdp.gz")
            for path in directory.rglob(f"*.{suffix}")
        ]
        for index in directory.rglob("index.tsv"):
            with index.open(newline="") as rows:
                lines += [
                    format_line(
                        index.with_name(row["name"] + ".bin"),
                        row["microcode"].split()[0],
                        row["dl_address"],
                    )
                    for row in csv.DictReader(rows, delimiter="\t")
                    if "microcode" in row
                ]
    return sorted(lines)


def list_settings(build: Build, quick: bool) -> list[tuple[str, int]]:
    """The default build runs every pair. The others run each instruction set, and unless
    `quick` each thread count, at least once."""
    if build.name == "default":
        return list(product(build.isas, THREADS))
    threads = (3, 2, 16)[: len(build.isas)] if quick else THREADS
    return [
        (build.isas[n % len(build.isas)], threads[n % len(threads)])
        for n in range(max(len(build.isas), len(threads)))
    ]


def run_listings(build: Build, scene_list: Path, args: argparse.Namespace) -> dict[str, str]:
    """What the hashing program prints under each setting that this processor can run."""
    suffix = ".exe" if build.windows else ""
    has_command = build.target is not None and (not build.windows or args.windows_prefix)
    configure_build(build, args.windows_prefix)
    run_command(
        "ninja",
        "-C",
        build.directory,
        "-k0",
        f"-j{args.jobs}",
        HASH + suffix,
        *([GOLDPIPE + suffix] if has_command else []),
    )
    if has_command:
        run_command(*get_emulator(build), build.directory / (GOLDPIPE + suffix), "run", "vectors")

    found = {}
    for isa, threads in list_settings(build, args.quick):
        done = run_command(
            *get_emulator(build),
            build.directory / (HASH + suffix),
            isa,
            str(threads),
            scene_list,
            allowed=(0, EXIT_NO_ISA),
        )
        if done.returncode == 0:
            found[f"{isa}/{threads}"] = done.stdout
        else:
            print(f"notice: {build.name} cannot run {isa} here", file=sys.stderr)
    return found


def print_rows(build: Build, found: dict[str, str], first: str) -> bool:
    """One row for each distinct listing. True if all equal the first build's."""
    for listing in dict.fromkeys(found.values()):
        settings = [setting for setting in found if found[setting] == listing]
        digest = hashlib.sha256(listing.encode()).hexdigest()[:16]
        print(
            f"| {build.name} | {build.compiler} | -O{build.optimization[0]}, "
            f"-O{build.optimization[1]} | {', '.join(settings)} | `{digest}` |",
            flush=True,
        )
        for line in sorted(set(listing.splitlines()) - set(first.splitlines()))[:10]:
            print("differs:", line, file=sys.stderr)
    return set(found.values()) == {first}


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument(
        "names",
        nargs="*",
        metavar="BUILD",
        help="only these: " + ", ".join(build.name for build in BUILDS),
    )
    parser.add_argument("--quick", action="store_true", help="fewer builds and thread counts")
    parser.add_argument(
        "--corpus",
        type=lambda name: Path(name).resolve(),
        metavar="DIR",
        help="also the .dff and .rdp files below it, and the RDRAM images that an "
        "index.tsv lists by name, microcode and dl_address",
    )
    parser.add_argument(
        "--windows-prefix",
        type=lambda name: Path(name).resolve(),
        metavar="DIR",
        help="holds include/ and lib/ of libspng and Jansson for "
        "mingw-w64, so that the goldpipe command is built and run there too",
    )
    parser.add_argument("--jobs", "-j", type=int, default=os.cpu_count(), help="compilers at once")
    args = parser.parse_args()
    if unknown := set(args.names) - {build.name for build in BUILDS}:
        parser.error(f"there is no build named {', '.join(sorted(unknown))}")
    if args.corpus and not args.corpus.is_dir():
        parser.error(f"{args.corpus} is not a directory")
    chosen = [
        build
        for build in BUILDS
        if (build.name in args.names if args.names else build.quick or not args.quick)
    ]

    print("| Build | Compiler | Most files, stages | Instruction set/threads | Hash |")
    print("|---|---|---|---|---|", flush=True)
    first, failed, lines = "", 0, list_scenes(args.corpus)
    with tempfile.TemporaryDirectory() as scratch:
        scene_list = Path(scratch, "scenes.txt")
        scene_list.write_text("".join(line + "\n" for line in lines))
        for build in chosen:
            try:
                found = run_listings(build, scene_list, args)
                first = first or next(iter(found.values()))
                failed += not print_rows(build, found, first)
            except Failure as failure:
                print(f"{build.name}: {failure}", file=sys.stderr, flush=True)
                failed += 1
    print(
        f"\n{len(lines)} scenes, {len(first.splitlines())} cases; builds: "
        f"{len(chosen) - failed} passed, {failed} failed"
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
