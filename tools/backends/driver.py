"""What the drivers share: export the suite, draw each scene under Xvfb, and check the images."""

import argparse
import hashlib
import json
import os
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

HERE = Path(__file__).resolve().parent
SCENE_SECONDS_LIMIT = 120
PNG_SIZE_OFFSET = 16


@dataclass
class Scene:
    """An exported scene, and the places for drawing it."""

    entry: dict[str, Any]  # its item of the manifest
    data: bytes
    image: Path  # what the driver must write
    scratch: Path  # an empty directory
    environment: dict[str, str]

    def run(self, *command: str | Path, stdin: bytes = b"") -> None:
        """Runs the backend. What it prints is kept beside the image."""
        with open(self.scratch / "log.txt", "wb") as log:
            subprocess.run(
                command,
                input=stdin,
                stdout=log,
                stderr=log,
                cwd=self.scratch,
                env=self.environment,
                timeout=SCENE_SECONDS_LIMIT,
                check=True,
            )


@dataclass
class Backend:
    system: str
    export_format: str
    image_suffix: str
    baseline: Path  # used if it exists and the user names no other
    program: Path
    settings: str  # with the program, all else that decides an image
    draw: Callable[[Scene], None]


def exit_with_error(message: str) -> NoReturn:
    print(f"{Path(sys.argv[0]).name}: {message}", file=sys.stderr)
    sys.exit(2)


def find_program(name: str, *directories: str | Path) -> Path:
    """Looks in the directories, and then along PATH."""
    found = shutil.which(name, path=os.pathsep.join([*map(str, directories), *os.get_exec_path()]))
    return Path(found).resolve() if found else exit_with_error(f"cannot find the program {name}")


def parse_arguments(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds the arguments that every driver takes, and reads the command line."""
    parser.epilog = "Options after -- go to `goldpipe check`, whose exit status is returned."
    parser.add_argument(
        "out", type=Path, help="the directory for the images and report.html; with --scene, a PNG"
    )
    parser.add_argument(
        "--scene", help="only draw this scene, to the PNG `out`: a command for `goldpipe reduce`"
    )
    parser.add_argument(
        "paths",
        nargs="*",
        default=[],
        help="vectors, directories or globs; the default is the console's suite",
    )
    parser.add_argument("--baseline", type=Path, help="the failures to expect")
    parser.add_argument(
        "--goldpipe",
        default="goldpipe",
        metavar="PROGRAM",
        help="the default is that of this checkout's build/, or the one on PATH",
    )
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, metavar="N", help="scenes to draw at once"
    )
    parser.add_argument(
        "--reuse",
        action="store_true",
        help="keep a picture whose scene, program and settings have not changed",
    )
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_intermixed_args(words[:split])
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    arguments.check_options = words[split + 1 :]
    if arguments.scene and (arguments.paths or arguments.check_options or arguments.baseline):
        parser.error("--scene runs no check, so it takes no paths, baseline or check options")
    if arguments.scene and (arguments.out.suffix != ".png" or arguments.out.exists()):
        parser.error(f"with --scene, the output must be a new .png file: {arguments.out}")
    return arguments


@contextmanager
def start_x_server() -> Iterator[str]:
    """A private Xvfb on a free display number. Gives the display's name."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with subprocess.Popen(
        [
            find_program("Xvfb"),
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "640x528x24",
        ],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            yield f":{number}" if number else exit_with_error("Xvfb did not start")
        finally:
            server.terminate()


def draw_scenes(
    backend: Backend, entries: list[dict[str, Any]], out: Path, jobs: int, reuse: bool
) -> None:
    """Each scene has a process and a home directory of its own, so that no state carries over."""
    identity = hashlib.sha256(backend.program.read_bytes() + backend.settings.encode()).digest()

    def draw(entry: dict[str, Any], display: str) -> None:
        data = (out / "export" / entry["file"]).read_bytes()
        image = out / "pictures" / (entry["name"] + backend.image_suffix)
        status_file = out / "pictures" / (entry["name"] + ".status")
        scratch = out / "scratch" / (entry["name"] + ".d")
        stamp = scratch / "inputs.sha256"
        inputs = hashlib.sha256(identity + json.dumps(entry).encode() + data).digest()
        if reuse and image.exists() and stamp.exists() and stamp.read_bytes() == inputs:
            return
        image.unlink(missing_ok=True)
        status_file.unlink(missing_ok=True)
        image.parent.mkdir(parents=True, exist_ok=True)
        shutil.rmtree(scratch, ignore_errors=True)
        scratch.mkdir(parents=True)
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "WAYLAND_"))
        }
        environment.update(
            HOME=str(scratch),
            XDG_RUNTIME_DIR=str(scratch),
            DISPLAY=display,
            MESA_SHADER_CACHE_DIR=str(out / "shaders"),
            LP_NUM_THREADS="0",
        )
        status = "failed"
        try:
            backend.draw(Scene(entry, data, image, scratch, environment))
        except subprocess.SubprocessError as error:
            status = "timed out" if isinstance(error, subprocess.TimeoutExpired) else "crashed"
            image.unlink(missing_ok=True)
        if image.exists():
            stamp.write_bytes(inputs)
        else:
            status_file.write_text(f"{status}: see {scratch / 'log.txt'}\n", encoding="utf-8")
            print(f"{entry['name']}: {status}; see {scratch / 'log.txt'}", file=sys.stderr)

    print(f"drawing them in {out / 'pictures'}", file=sys.stderr)
    with start_x_server() as display, ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda entry: draw(entry, display), entries))


def encode_png(rgba: bytes, width: int, height: int) -> bytes:
    def encode_chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = b"".join(b"\0" + rgba[4 * width * y : 4 * width * (y + 1)] for y in range(height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    chunks = header, b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(encode_chunk, chunks))


def find_goldpipe(name: str) -> Path:
    return find_program(name, HERE.parents[1] / "build/tools/cli")


def export_scenes(
    goldpipe: Path, export_format: str, directory: Path, selection: Sequence[str | Path]
) -> list[dict[str, Any]]:
    """Returns the items of the manifest, or exits with the status of a failed export."""
    command: list[str | Path] = [goldpipe, "export", "--format", export_format, "-o", directory]
    if status := subprocess.run([*command, *selection], stdout=sys.stderr).returncode:
        sys.exit(status)
    return list(json.loads((directory / "manifest.json").read_bytes())["scenes"])


def describe_exported_scene(goldpipe: Path, scene: Path, directory: Path) -> dict[str, Any]:
    """A manifest item for a file that is in the backend's format already."""
    image = directory / "reference.png"
    if status := subprocess.run(
        [goldpipe, "render", scene, "-o", image], stdout=sys.stderr
    ).returncode:
        sys.exit(status)
    width, height = struct.unpack_from(">II", image.read_bytes(), PNG_SIZE_OFFSET)
    return {"name": "scene", "file": str(scene), "width": width, "height": height}


def draw_single_scene(backend: Backend, arguments: argparse.Namespace, options: list[str]) -> int:
    """The exit status is 1 if the backend wrote no image, and its output is then printed."""
    with tempfile.TemporaryDirectory(prefix="goldpipe-") as directory:
        out = Path(directory).resolve()
        goldpipe, scene = find_goldpipe(arguments.goldpipe), Path(arguments.scene).resolve()
        if scene.suffix == f".{backend.export_format}":
            entries = [describe_exported_scene(goldpipe, scene, out)]
        else:
            entries = export_scenes(
                goldpipe, backend.export_format, out / "export", [*options, scene]
            )
        if len(entries) != 1:
            exit_with_error(f"--scene must have one case, but {arguments.scene} has {len(entries)}")
        (entry,) = entries
        draw_scenes(backend, entries, out, jobs=1, reuse=False)
        image = out / "pictures" / (entry["name"] + backend.image_suffix)
        if not image.exists():
            for log in out.rglob("log.txt"):
                sys.stderr.write(log.read_text(errors="replace"))
            return 1
        data = image.read_bytes()
    if backend.image_suffix == ".rgba":
        data = encode_png(data, entry["width"], entry["height"])
    arguments.out.write_bytes(data)
    return 0


def run_suite(
    backend: Backend, arguments: argparse.Namespace, scene_options: Sequence[str] = ()
) -> int:
    """`scene_options` go to both `goldpipe export` and `goldpipe check`."""
    goldpipe = find_goldpipe(arguments.goldpipe)
    out: Path = arguments.out.resolve()
    options = ["--profile", "hardware", *scene_options]
    chosen = [*options, *(arguments.paths or [backend.system])]
    try:
        if arguments.scene:
            return draw_single_scene(backend, arguments, options)
        entries = export_scenes(goldpipe, backend.export_format, out / "export", chosen)
        draw_scenes(backend, entries, out, arguments.jobs, arguments.reuse)
    except OSError as error:
        exit_with_error(str(error))

    baseline = arguments.baseline or (backend.baseline if backend.baseline.exists() else None)
    other_system = "n64" if backend.system == "gx" else "gx"  # which a glob may match too
    return subprocess.run(
        [
            goldpipe,
            "check",
            out / "pictures",
            *chosen,
            "--lacks",
            other_system,
            *(["--baseline", baseline] if baseline else []),
            "--new-baseline",
            out / "baseline.new",
            "--html",
            out / "report.html",
            "--json",
            out / "results.json",
            *arguments.check_options,
        ]
    ).returncode
