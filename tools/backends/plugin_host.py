#!/usr/bin/env python3
"""Stands in for the console around a Mupen64Plus video plugin, to draw one RDRAM image.

usage: plugin_host.py CORE PLUGIN MANIFEST_ITEM PICTURE [SECTION[NAME]=VALUE...] < IMAGE
"""

import ctypes
import json
import re
import struct
import sys
from array import array
from pathlib import Path
from typing import Any

RDRAM_SIZE = 8 << 20
MICROCODE_TEXT = 0x7F0000  # all zeros: a high-level plugin does not run it
MICROCODE_DATA = 0x7F1000
TASK_IN_DMEM = 0xFC0
FRONTEND_API_VERSION = 0x020100
# Microcodes whose version string does not follow from their name. Fast3D.NoN has Fast3D's.
SPECIAL_VERSION_STRINGS = {
    "F3DZEX2": "RSP Gfx ucode F3DZEX      fifo 2.08J",
    "F3DZEX2.NoN": "RSP Gfx ucode F3DZEX.NoN  fifo 2.08I",
    "F3DZEX2.NoN.OoT": "RSP Gfx ucode F3DZEX.NoN  fifo 2.06H",
    "F3DEX2.PL": "RSP Gfx ucode F3DEX       fifo 2.08  Yoshitaka Yasumoto/Kawasedo 1999.",
    "Fast3D": "RSP SW Version: 2.0H, 02-12-97",
    "Fast3D.NoN": "RSP SW Version: 2.0H, 02-12-97",
}
M64TYPE_STRING = 4

# The registers of GFX_INFO, in its order.
REGISTERS = """MI_INTR DPC_START DPC_END DPC_CURRENT DPC_STATUS DPC_CLOCK DPC_BUFBUSY DPC_PIPEBUSY
    DPC_TMEM VI_STATUS VI_ORIGIN VI_WIDTH VI_INTR VI_V_CURRENT_LINE VI_TIMING VI_V_SYNC VI_H_SYNC
    VI_LEAP VI_H_START VI_V_START VI_V_BURST VI_X_SCALE VI_Y_SCALE""".split()

CheckInterrupts = ctypes.CFUNCTYPE(None)
DebugCallback = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_int, ctypes.c_char_p)


class GfxInfo(ctypes.Structure):
    _fields_ = [
        ("memories", ctypes.c_void_p * 4),  # the ROM's header, RDRAM, DMEM and IMEM
        ("registers", ctypes.c_void_p * len(REGISTERS)),
        ("check_interrupts", CheckInterrupts),
        ("version", ctypes.c_uint),
        ("sp_status", ctypes.c_void_p),
        ("rdram_size", ctypes.c_void_p),
    ]


def swap_bytes(data: bytes) -> bytes:
    """A plugin keeps memory as words in the host's order, which we take to be little-endian."""
    words = array("I", data + bytes(-len(data) % 4))
    words.byteswap()
    return words.tobytes()


def get_version_string(microcode: str) -> bytes:
    """What a plugin looks for in the data segment. It reads the columns by position."""
    if microcode in SPECIAL_VERSION_STRINGS:
        return f"{SPECIAL_VERSION_STRINGS[microcode]}\n".encode()
    if "2" in microcode:
        return f"RSP Gfx ucode {microcode.replace('2', ''):<12}fifo 2.08\n".encode()
    return f"RSP Gfx ucode {microcode:<14}1.21\n".encode()


def get_video_registers(scene: dict[str, Any]) -> dict[str, int]:
    """Progressive NTSC, scaled so that the image fills the screen."""
    return {
        "VI_STATUS": 2 if scene["pixel_bits"] == 16 else 3,
        "VI_ORIGIN": scene["color_image"],
        "VI_WIDTH": scene["width"],
        "VI_V_SYNC": 525,
        "VI_H_START": 108 << 16 | 748,
        "VI_X_SCALE": 1024 * scene["width"] // 640,
        "VI_V_START": 37 << 16 | 511,
        "VI_Y_SCALE": 1024 * scene["height"] // 240,
    }


def get_tasks(scene: dict[str, Any]) -> list[list[int]]:
    """The words of each OSTask: type, flags, then the address and size of the boot code, the
    microcode, its data, the matrix stack, the output, the list and the yield buffer. A task that
    has no microcode of its own points to the version string that `main` writes."""
    microcode = [MICROCODE_TEXT, 4096, MICROCODE_DATA, 2048]
    stand_ins = [
        [1, 0, 0, 0, *microcode, 0, 1024, 0, 0, at, 0, 0, 0] for at in scene["display_lists"]
    ]
    return [
        task if task[0] else stand_in
        for task, stand_in in zip(scene.get("tasks", stand_ins), stand_ins)
    ]


def configure_core(core: ctypes.CDLL, setting: str) -> None:
    parts = re.fullmatch(r"(.+)\[(.+)\]=(.*)", setting)
    section = ctypes.c_void_p()
    if (
        not parts
        or core.ConfigOpenSection(parts[1].encode(), ctypes.byref(section))
        or core.ConfigSetParameter(section, parts[2].encode(), M64TYPE_STRING, parts[3].encode())
    ):
        sys.exit(f"cannot set {setting}")


def convert_to_rgba(pixels: bytes, bits: int) -> bytes:
    if bits == 32:
        return pixels
    words = struct.unpack(f">{len(pixels) // 2}H", pixels)
    colors = {
        word: bytes([(word >> at & 31) * 33 >> 2 for at in (11, 6, 1)] + [255])
        for word in set(words)
    }
    return b"".join(map(colors.__getitem__, words))


def main() -> None:
    if len(sys.argv) < 5:
        sys.exit(__doc__)
    core, plugin = ctypes.CDLL(sys.argv[1]), ctypes.CDLL(sys.argv[2])
    scene, image = json.loads(sys.argv[3]), Path(sys.argv[4])

    log = DebugCallback(lambda _, level, text: print(text.decode(errors="replace"), flush=True))
    if core.CoreStartup(
        FRONTEND_API_VERSION, b".", None, None, log, None, None
    ) or plugin.PluginStartup(ctypes.c_void_p(core._handle), None, log):
        sys.exit("the core or the plugin did not start")
    for setting in [
        "Core[GbCameraVideoCaptureBackend1]=",  # the default backend opens the host's camera
        f"Video-General[ScreenWidth]={scene['width']}",
        f"Video-General[ScreenHeight]={scene['height']}",
        *sys.argv[5:],
    ]:
        configure_core(core, setting)

    header, rdram, dmem, imem = map(ctypes.create_string_buffer, (64, RDRAM_SIZE, 4096, 4096))
    tasks = get_tasks(scene)
    contents = [(header, 32, b"GOLDPIPE"), (rdram, 0, sys.stdin.buffer.read())]
    if any(task[6] == MICROCODE_DATA for task in tasks):
        if "," in scene["microcode"]:
            sys.exit("a capture without OSTasks can have only one microcode")
        contents.append((rdram, MICROCODE_DATA, get_version_string(scene["microcode"])))
    for memory, at, data in contents:
        struct.pack_into(f"{len(swap_bytes(data))}s", memory, at, swap_bytes(data))
    video = get_video_registers(scene)
    registers = [ctypes.c_uint(video.get(name, 0)) for name in REGISTERS]
    sp_status, rdram_size = ctypes.c_uint(0), ctypes.c_uint(RDRAM_SIZE)
    info = GfxInfo(
        tuple(map(ctypes.addressof, (header, rdram, dmem, imem))),
        tuple(map(ctypes.addressof, registers)),
        CheckInterrupts(lambda: None),
        2,
        ctypes.addressof(sp_status),
        ctypes.addressof(rdram_size),
    )
    if not plugin.InitiateGFX(info) or not plugin.RomOpen():
        sys.exit("the plugin did not open its window")

    for task in tasks:
        struct.pack_into("<16I", dmem, TASK_IN_DMEM, *task)
        plugin.ProcessDList()

    row_size = scene["width"] * scene["pixel_bits"] // 8
    stride = scene.get("color_image_width", scene["width"]) * scene["pixel_bits"] // 8
    size = stride * (scene["height"] - 1) + row_size
    if scene["color_image"] + size > RDRAM_SIZE:
        sys.exit("the color image extends past the end of RDRAM")
    pixels = swap_bytes(ctypes.string_at(ctypes.addressof(rdram) + scene["color_image"], size))
    rows = [pixels[y * stride : y * stride + row_size] for y in range(scene["height"])]
    image.write_bytes(convert_to_rgba(b"".join(rows), scene["pixel_bits"]))
    plugin.RomClosed()


if __name__ == "__main__":
    main()
