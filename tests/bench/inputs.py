"""The benchmark's input files. Each is made when it is first asked for."""

import json
import struct
import subprocess
import zlib
from pathlib import Path
from typing import List, Sequence, Tuple, Union

import scenes

Arguments = Sequence[Union[str, int, Path]]

PROFILE = "--profile", "hardware"
DEVIATION = {
    "gx": ("--deviation", "always-nearest"),
    "n64": ("--deviation", "tlut-banks-collapsed"),
}
DFF_FRAMES_FIELD, DFF_FRAME_SIZE, DFF_UPDATES_FIELD = 60, 64, 20
RDP_HEADER_SIZE, RDP_END_SIZE = 16, 4
PNG_FIRST_CHUNKS = 33


class Inputs:
    def __init__(self, goldpipe: Path, directory: Path, seed: int) -> None:
        self.goldpipe, self.directory, self.seed = goldpipe, directory, seed

    def run(self, *arguments: Union[str, int, Path], status: int = 0) -> None:
        done = subprocess.run(
            [str(part) for part in (self.goldpipe, *arguments)],
            cwd=self.directory,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        if done.returncode != status:
            raise SystemExit(f"{done.args} gave status {done.returncode}:\n{done.stdout[-2000:]}")

    def make_vector(self, name: str, scale: int) -> Path:
        path = self.directory / f"{name}-{scale}.vec"
        if not path.exists():
            path.write_text(scenes.generate_vector(name, scale, self.seed))
        return path

    def make_scene(self, name: str, kind: str, scale: int) -> Arguments:
        """A vector or an export of it, with the options that it needs."""
        if kind == "vec":
            return self.make_vector(name, scale), *PROFILE
        directory = self.directory / f"{name}-{scale}-{kind}"
        if not directory.exists():
            self.run(
                "export", "--format", kind, "-o", directory, *PROFILE, self.make_vector(name, scale)
            )
        [scene] = json.loads((directory / "manifest.json").read_text())["scenes"]
        if kind == "rdram":
            return (
                directory / scene["file"],
                "--microcode",
                scene["microcode"],
                "--dl",
                scene["display_lists"][0],
            )
        return [directory / scene["file"]]

    def read_contents(self, name: str, kind: str, scale: int) -> bytes:
        return Path(str(self.make_scene(name, kind, scale)[0])).read_bytes()

    def make_multiframe_capture(self, system: str, frames: int) -> Path:
        """A capture that holds one frame many times over."""
        kind = "dff" if system == "gx" else "rdp"
        one = self.read_contents(f"{system}-frame", kind, 1)
        if kind == "rdp":
            data = one[:RDP_HEADER_SIZE] + one[RDP_HEADER_SIZE:-RDP_END_SIZE] * frames
            data += one[-RDP_END_SIZE:]
        else:
            at, _ = locate_block(one, DFF_FRAMES_FIELD)
            data = (
                one[:DFF_FRAMES_FIELD]
                + struct.pack("<QI", len(one), frames)
                + one[DFF_FRAMES_FIELD + 12 :]
                + one[at : at + DFF_FRAME_SIZE] * frames
            )
        path = self.directory / f"movie-{frames}.{kind}"
        path.write_bytes(data)
        return path

    def make_commands(self, name: str, scale: int) -> Arguments:
        """Two files: a scene's memory, and its FIFO bytes or RDP commands."""
        paths = (
            self.directory / f"{name}-{scale}.memory",
            self.directory / f"{name}-{scale}.commands",
        )
        if name.startswith("gx"):
            log = self.read_contents(name, "dff", scale)
            frame, _ = locate_block(log, DFF_FRAMES_FIELD)
            update, _ = locate_block(log, frame + DFF_UPDATES_FIELD)
            [address] = struct.unpack_from("<I", log, update + 4)
            paths[0].write_bytes(bytes(address) + read_block(log, update + 8))
            paths[1].write_bytes(read_block(log, frame))
        else:
            self.run("render", *self.make_scene(name, "rdram", scale), "--rdp-commands", paths[1])
            paths[0].write_bytes(self.read_contents(name, "rdram", scale))
            paths[1].write_bytes(bytes.fromhex(paths[1].read_text()))
        return paths

    def render_image(self, scene: Arguments, *options: str) -> Path:
        path = self.directory / "image.png"
        self.run("render", *scene, *options, "-o", path)
        return path

    def make_corrupted_image(self, scene: Arguments) -> Path:
        """The scene's image with one wrong pixel, which no variation or mistake explains."""
        path = self.render_image(scene)
        png = path.read_bytes()
        rows = bytearray(zlib.decompress(png[PNG_FIRST_CHUNKS + 8 :]))
        rows[-1] ^= 0x80
        chunk = b"IDAT" + zlib.compress(rows, 1)
        path.write_bytes(
            png[:PNG_FIRST_CHUNKS]
            + struct.pack(">I", len(chunk) - 4)
            + chunk
            + struct.pack(">I", zlib.crc32(chunk))
            + png[-12:]
        )
        return path

    def make_suite(self, count: int, blessed: bool = True) -> Path:
        """A vectors directory of small scenes, for each console in turn."""
        root = self.directory / f"suite-{count}-{blessed}"
        if not root.exists():
            for number in range(count):
                system = ("gx", "n64")[number % 2]
                path = root / "vectors" / system / f"{number}.vec"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(scenes.generate_vector(f"{system}-small", 1, self.seed + number))
            if blessed:
                self.run("bless", root / "vectors")
        return root / "vectors"

    def make_wrong_images(self, count: int) -> Path:
        """What a backend with one mistake draws for the GX half of the suite."""
        directory = self.directory / f"wrong-{count}"
        if not directory.exists():
            for path in (self.make_suite(count) / "gx").glob("*.vec"):
                self.run(
                    "render",
                    path,
                    *PROFILE,
                    *DEVIATION["gx"],
                    "-o",
                    directory / f"gx/{path.stem}.png",
                )
        return directory

    def make_shards(self, count: int, shards: int) -> List[Path]:
        paths = [self.directory / f"shard-{count}-{part}.json" for part in range(shards)]
        for part, path in enumerate(paths, 1):
            self.run(
                "run",
                self.make_suite(count),
                "--shard",
                f"{part}/{shards}",
                "--all-pictures",
                "--json",
                path,
            )
        return paths


def locate_block(log: bytes, field: int) -> Tuple[int, int]:
    """The offset and the count of a block of a FIFO log."""
    offset, count = struct.unpack_from("<QI", log, field)
    return offset, count


def read_block(log: bytes, field: int) -> bytes:
    offset, size = locate_block(log, field)
    return log[offset : offset + size]
