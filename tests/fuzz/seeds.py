"""Makes the fuzzers' first inputs, from the suite, its exports and the tests' data."""

import json
import random
import re
import runpy
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
Seeds = Iterator[tuple[str, bytes]]
DFF_HEADER_SIZE, DFF_FRAME_SIZE, DFF_UPDATE_SIZE = 128, 64, 24
DFF_FRAMES = 60

BASELINE = b"""version 1
lacks fog, tlut-region  # a comment
gx/texgen/bump-* fails as cull-reversed+q-zero-unhandled\r
gx/texgen passes
n64/[a-r]?ject/* missing
"n64/odd \\x23name" skip
n64/reject/pair.F3DLX.Rej fails
"""
# What people paste, and the suite does not use.
PASTED_C = [
    b"system gx\nsize 8 8\n" + text
    for text in [
        b"#if defined(A) && A > 1\n#error no\n#elif GX_TRUE\nint a = 1;\n#else\n#endif\n"
        b"#ifndef B\n#define B(x, ...) x(__VA_ARGS__)\n#endif\nB(GXSetNumChans, 1);\n#undef B\n",
        b"int i = 0;\ndo { switch (i++) { case 0: break; case 1: continue; default: i += 2; } }\n"
        b"while (i < 9);\n",
        b"u8 a[8], b[8];\nmemset(a, 1, sizeof a);\nmemcpy(b + 1, a, 4);\nf32 s = sinf(0.5f);\n",
        b"typedef struct { u16 n[2]; union { f32 f; s8 c; } u; } T;\nenum { X = 2, Y };\n"
        b"T t[] = {[1] = {.n = {X, Y}}};\nT *p = &t[1];\np->u.c = (s8)(p->n[0] << 3) % 5;\n",
        b"GXDrawCube();\nGXDrawSphere(3, 4);\nGXDrawSphere1(1);\nGXDrawTorus(0.5f, 3, 3);\n"
        b"GXDrawCylinder(4);\nGXDrawDodeca();\n",
    ]
]
PPMS = [
    b"P6 2 1 255\nabcdef",
    b"P3\n# note\n1 2 15\n1 2 3 4 5 6\n",
    b"P5 1 2 65535\r\nabcd",
    b"P2 2 2 1 0 1 1 0\n",
]


def strip_snapshot(log: bytes) -> tuple[bytes, bytes]:
    """A log's first frame as a far smaller log, and that frame's stream."""

    def read_block(at: int, item_size: int = 1) -> bytes:
        offset, count = struct.unpack_from("<QI", log, at)
        return log[offset : offset + count * item_size]

    (frame,) = struct.unpack_from("<Q", log, DFF_FRAMES)
    stream = read_block(frame)
    first, count = struct.unpack_from("<QI", log, frame + 20)
    start = DFF_HEADER_SIZE + DFF_FRAME_SIZE
    updates, data = b"", b""
    for at in range(first, first + count * DFF_UPDATE_SIZE, DFF_UPDATE_SIZE):
        offset = start + count * DFF_UPDATE_SIZE + len(data)
        updates += (
            log[at : at + 8] + struct.pack("<Q", offset) + log[at + 16 : at + DFF_UPDATE_SIZE]
        )
        data += read_block(at + 8)
    header = log[:12] + struct.pack("<48xQI56x", DFF_HEADER_SIZE, 1)
    table = struct.pack("<QI8xQI32x", start + len(updates + data), len(stream), start, count)
    return header + table + updates + data + stream, stream


def make_display_list_seed(image: bytes, microcode: int, address: int, number: int) -> bytes:
    zeros = min(255, (len(image) - len(image.lstrip(b"\0"))) // 1024)
    return image[zeros * 1024 :] + struct.pack(">IBBH", number, zeros, microcode, address & 0xFFFF)


def strip_zeros(dump: bytes) -> bytes:
    """Leaves out the zeros that an exported dump's upload starts with."""
    offset, size = struct.unpack_from("<II", dump, 20)
    zeros = min(size, len(dump[28:]) - len(dump[28:].lstrip(b"\0"))) // 4 * 4
    return dump[:20] + struct.pack("<II", offset + zeros, size - zeros) + dump[28 + zeros :]


def generate_export_seeds(goldpipe: Path, scratch: Path) -> Seeds:
    def run_export(form: str) -> Iterator[tuple[dict[str, Any], bytes]]:
        subprocess.run(
            [goldpipe, "export", "--format", form, "--profile", "hardware", "-o", scratch / form],
            cwd=ROOT,
            check=True,
        )
        for scene in json.loads((scratch / form / "manifest.json").read_text())["scenes"]:
            yield scene, (scratch / form / scene["file"]).read_bytes()

    for number, (_, log) in enumerate(run_export("dff")):
        small, stream = strip_snapshot(log)
        yield "dff", (small if number % 16 else log) + struct.pack("<Q", number)
        yield "fifo", stream + b"\x61\xe8" + number.to_bytes(3, "big")
    for number, (_, dump) in enumerate(run_export("rdp")):
        yield "rdp-dump", strip_zeros(dump) + struct.pack("<Q", number)

    listing = subprocess.check_output([goldpipe, "list", "microcodes"], text=True)
    microcodes = re.findall(r"^(?:[FL]3D|Fast3D)\S*", listing, re.MULTILINE)
    for number, (scene, image) in enumerate(run_export("rdram")):
        yield (
            "display-list",
            make_display_list_seed(
                image, microcodes.index(scene["microcode"]), scene["display_lists"][0], number
            ),
        )
    cases = (ROOT / "tests/unit/n64/f3dex/reference_test.c").read_text()
    for name, microcode, address in re.findall(r'\{"(\w+)", "(\S+)", (0x\w+)', cases):
        image = (ROOT / f"tests/data/f3dex/{name}.bin").read_bytes()
        yield (
            "display-list",
            make_display_list_seed(image, microcodes.index(microcode), int(address, 16), 0),
        )


def generate_report_seeds(goldpipe: Path, scratch: Path) -> Seeds:
    vector, image = "vectors/gx/texgen/q-zero.vec", scratch / "image.png"
    subprocess.run(
        [goldpipe, "render", vector, "--deviation", "q-zero-unhandled", "-o", image],
        cwd=ROOT,
        check=True,
    )
    for command in ["run", vector], ["check", vector, str(image)]:
        report = subprocess.run([goldpipe, *command, "--json", "-"], cwd=ROOT, capture_output=True)
        short = re.sub(rb'(": "[^"\\]{0,24})(?:[^"\\]|\\.)*"', rb'\1"', report.stdout)
        yield "results", json.dumps(json.loads(short), separators=(",", ":")).encode()


def generate_save_state_seeds() -> Seeds:
    builder = runpy.run_path(str(ROOT / "tests/cli/n64_state.py"))
    memory = builder["Memory"]()
    memory.add_task()
    memory.add_task("RSP Gfx ucode S2DEX  1.07")
    mupen = memory.pack_mupen_state(memory.tasks[1])
    project64 = memory.pack_project64_state(len(memory.data), dmem_task=memory.tasks[0])
    for state in [
        memory.data,
        builder["swap_words"](memory.data),
        mupen[: len(memory.data)] + mupen[-8192:],
        project64,
        memory.pack_project64_state(len(memory.data), is_64_bit=True),
        builder["pack_zip"](project64),
    ]:
        yield "save-state", bytes(state)


def generate_rsp_seeds() -> Seeds:
    """Random valid instructions, as pairs of fixed bits and a mask of the free bits; then BREAK."""
    forms = [
        (0x20000000, 0x1FFFFFFF),  # operations with an immediate
        (0x80000000, 0x27FFFFFF),  # LB, LH, SB and SH
        (0x4A000000, 0x01FFFFFF),  # vector operations
        (0xC8000000, 0x23FF3FFF),  # vector loads and stores 0 to 7
        (0xC8004000, 0x23FF1FFF),  # and 8 to 11
        (0x48000000, 0x00DFFFFF),  # moves to and from coprocessor 2
        (0x40000000, 0x009FF800),  # and coprocessor 0
    ]
    generator = random.Random(1)
    for number in range(32):
        chosen = generator.choices(forms[: 6 + number % 2], k=200)
        words = [fixed | generator.getrandbits(32) & mask for fixed, mask in chosen]
        yield "rsp", struct.pack(">201I", *words, 0xD)


def generate_seeds(goldpipe: Path, captures: Path | None, scratch: Path) -> Seeds:
    for number, path in enumerate(sorted(ROOT.glob("vectors/**/*.vec"))):
        yield "vector", path.read_bytes() + b"// %d" % number
    for path in ROOT.glob("vectors/*/common/*.inc"):
        yield "vector", f"system {path.parts[-3]}\nsize 32 16\n".encode() + path.read_bytes()
    for path in ROOT.glob("tests/fuzz/findings/*/*"):
        yield path.parent.name, path.read_bytes()
    for target, pattern in ("dff", "*.dff"), ("rdp-dump", "*.rdp"):
        for number, path in enumerate(sorted(captures.rglob(pattern)) if captures else []):
            if path.stat().st_size < 32000:
                yield target, path.read_bytes() + struct.pack("<Q", number)
    yield from (("vector", text) for text in PASTED_C)
    yield "baseline", BASELINE
    yield from (("ppm", ppm) for ppm in PPMS)
    yield from generate_save_state_seeds()
    yield from generate_rsp_seeds()
    yield from generate_export_seeds(goldpipe, scratch)
    yield from generate_report_seeds(goldpipe, scratch)


def make_vector_dictionary() -> str:
    """A libFuzzer dictionary of the calls, and of the words that the language's manual sets off."""
    calls = re.findall(r"\b\w+\(", (ROOT / "docs/reference/calls.md").read_text())
    words = re.findall(r'`([^`"\\\n]{2,40})`', (ROOT / "docs/reference/vectors.md").read_text())
    return "".join(f'"{word}"\n' for word in sorted({*calls, *words}) if word.isascii())


def write_seeds(goldpipe: Path, captures: Path | None, work: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        found = list(generate_seeds(goldpipe.resolve(), captures, Path(scratch)))
    for number, (target, seed) in enumerate(found):
        (work / target / "seeds").mkdir(parents=True, exist_ok=True)
        (work / target / "seeds" / str(number)).write_bytes(seed)
    (work / "vector/words").write_text(make_vector_dictionary())
