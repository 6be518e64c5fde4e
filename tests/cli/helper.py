"""What the command-line tests share.

Run one file with `meson test -C build cli_run`, or with `python3 tests/cli/test_run.py`.
GOLDPIPE names the program if it is not in build/.
"""

import json
import os
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOLDPIPE = Path(os.environ.get("GOLDPIPE", ROOT / "build/tools/cli/goldpipe")).resolve()

BLACK, RED, GREEN, BLUE = (0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)

GX_START = """system gx
size 32 16
Mtx44 projection;
Mtx view;
MTXOrtho(projection, 0, HEIGHT, 0, WIDTH, 0, 1);
GXSetProjection(projection, GX_ORTHOGRAPHIC);
MTXIdentity(view);
GXLoadPosMtxImm(view, GX_PNMTX0);
GXSetNumChans(1);
GXSetChanCtrl(GX_COLOR0A0, GX_FALSE, GX_SRC_REG, GX_SRC_REG, GX_LIGHT_NULL, GX_DF_NONE, GX_AF_NONE);
GXSetNumTexGens(0);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
GXSetCullMode(GX_CULL_BACK);
GXClearVtxDesc();
GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
GXSetVtxDesc(GX_VA_TEX0, GX_DIRECT);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_F32, 0);
void corner(f32 x, f32 y) { GXPosition3f32(x, y, -0.5f); GXTexCoord2f32(0.25f, 0.25f); }
void bar(f32 from, f32 to, GXColor color) {
    GXSetChanMatColor(GX_COLOR0A0, color);
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    corner(from, 0); corner(to, 0); corner(to, 10); corner(from, 10);
    GXEnd();
}
"""

# Red in the upper left. The deviation cull-reversed makes it green in the upper right instead.
FACES = (
    "// A front face and a back face.\n"
    + GX_START
    + """
bar(0, 16, #ff0000);
bar(32, 16, #00ff00);
"""
)

# The image of FACES without culling, so that a pass does not disprove cull-reversed.
UNCULLED = FACES.replace("GX_CULL_BACK", "GX_CULL_NONE").replace("bar(32, 16, #00ff00);\n", "")

# The third element of the input moves s: the bar is blue on hardware and red as documented.
BY_PROFILE = (
    "// The input form.\n"
    + GX_START
    + """
GXColor halves(int x, int y) { return x < 4 ? #ff0000 : #0000ff; }
u8 image[] = texture(GX_TF_RGBA8, 8, 8, halves);
GXTexObj object;
GXInitTexObj(&object, image, 8, 8, GX_TF_RGBA8, GX_CLAMP, GX_CLAMP, GX_FALSE);
GXLoadTexObj(&object, GX_TEXMAP0);
Mtx shift = {{1, 0, 0.5f, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}};
GXLoadTexMtxImm(shift, GX_TEXMTX0, GX_MTX2x4);
GXSetNumTexGens(1);
GXSetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_TEX0, GX_TEXMTX0);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
GXSetTevOp(GX_TEVSTAGE0, GX_REPLACE);
bar(0, 16, #ffffff);
"""
)


def make_n64_fill(color="0xf801f801", microcodes="F3DEX F3DEX2"):
    """A vector that fills the upper left 8x8 pixels; by default with red."""
    return f"""// A filled square.
system n64
size 32 16
microcode {microcodes}
gsDPSetCycleType(G_CYC_FILL)
gsDPSetRenderMode(G_RM_NOOP, G_RM_NOOP2)
gsDPSetFillColor({color})
gsDPFillRectangle(0, 0, 7, 7)
"""


BY_MICROCODE = make_n64_fill("F3DEX_GBI_2 ? 0x003f003f : 0xf801f801")


class Image:
    """Pixels as tuples of 3 or 4 channels, indexed by [x, y]."""

    def __init__(self, rows):
        self.rows = [list(row) for row in rows]

    @property
    def size(self):
        return len(self.rows[0]), len(self.rows)

    def __getitem__(self, position):
        return self.rows[position[1]][position[0]]

    def __setitem__(self, position, pixel):
        self.rows[position[1]][position[0]] = pixel

    def __eq__(self, other):
        return self.rows == other.rows

    def raw(self, encode=bytes):
        return b"".join(encode(pixel) for row in self.rows for pixel in row)

    def png(self):
        def chunk(data):
            return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

        color_type = 2 if len(self[0, 0]) == 3 else 6
        rows = b"".join(b"\0" + b"".join(map(bytes, row)) for row in self.rows)
        return (
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR" + struct.pack(">IIBBBBB", *self.size, 8, color_type, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows))
            + chunk(b"IEND")
        )

    @staticmethod
    def from_png(data):
        """Reads an 8-bit PNG with one IDAT chunk and the filters None and Sub."""
        width, height, _, color_type = struct.unpack_from(">IIBB", data, 16)
        channels = {2: 3, 6: 4}[color_type]
        stride = 1 + width * channels
        filtered = zlib.decompress(data[41:])
        rows = []
        for start in range(0, height * stride, stride):
            row = bytearray(filtered[start + 1 : start + stride])
            if {0: False, 1: True}[filtered[start]]:
                for i in range(channels, len(row)):
                    row[i] = (row[i] + row[i - channels]) & 255
            rows.append(zip(*[iter(row)] * channels))
        return Image(rows)


class CommandTest(unittest.TestCase):
    """Each test works in a new, empty directory. Paths are relative to it."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="goldpipe-test-")
        self.addCleanup(scratch.cleanup)
        self.directory = Path(scratch.name).resolve()

    def run_goldpipe(self, *arguments, status=0, env=None, **options):
        """Runs the program and asserts its exit status, unless that is None."""
        options = {
            "cwd": self.directory,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "encoding": "utf-8",
            "timeout": 600,
            **options,
        }
        done = subprocess.run(
            [GOLDPIPE, *map(str, arguments)], env={**os.environ, **(env or {})}, **options
        )
        if status is not None:
            self.assertEqual(done.returncode, status, f"{arguments}\n{done.stdout}{done.stderr}")
        return done

    def assert_rejected(self, *arguments, expected_message, **options):
        self.assertIn(expected_message, self.run_goldpipe(*arguments, status=2, **options).stderr)

    def get_results(self, *arguments, status=0):
        """Runs run, check or merge, and gives the JSON's results by name."""
        report = json.loads(self.run_goldpipe(*arguments, "--json", "-", status=status).stdout)
        return {result["name"]: result for result in report["results"]}

    def get_statuses(self, *arguments, status=0):
        return {
            name: result["status"]
            for name, result in self.get_results(*arguments, status=status).items()
        }

    def write_file(self, path, contents):
        """Takes text, bytes or an Image."""
        if isinstance(contents, Image):
            contents = contents.png()
        (self.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / path).write_bytes(
            contents.encode() if isinstance(contents, str) else contents
        )
        return path

    def read_text(self, path):
        return (self.directory / path).read_text(encoding="utf-8")

    def read_image(self, path):
        return Image.from_png((self.directory / path).read_bytes())

    def list_files(self, directory="."):
        root = self.directory / directory
        return sorted(
            path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file()
        )

    def change_pixel(self, path, position=(5, 3), color=BLUE):
        """Changes one pixel of a PNG."""
        image = self.read_image(path)
        image[position] = color
        self.write_file(path, image)

    def add_backend_image(self, name, *options, vector=FACES):
        """Adds a vector to ./vectors, and to ./out its image as drawn with the options."""
        self.write_file(f"vectors/{name}.vec", vector)
        (self.directory / f"out/{name}.png").unlink(missing_ok=True)
        self.run_goldpipe("render", f"vectors/{name}.vec", "-o", f"out/{name}.png", *options)
