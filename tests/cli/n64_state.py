"""Writes N64 save states and RDRAM images, with a small microcode of our own."""

import io
import struct
import zipfile
from array import array

RDRAM_SIZE = 8 << 20
BOOT, TEXT, TASKS, FIRST_DATA, FIRST_LIST, COLOR_IMAGE = 0x200, 0x280, 0x400, 0x800, 0x2000, 0x4000
WIDTH, HEIGHT = 32, 16
RED_FILL, GREEN_FILL, BLUE_FILL = 0xF801F801, 0x07C107C1, 0x003F003F
F3DEX2 = "RSP Gfx ucode F3DEX       fifo 2.08  "
F3DEX = "RSP Gfx ucode F3DEX         1.23 "

BOOT_CODE = [
    0x8C020FD0,  # lw   $2, 0xfd0: the task's ucode
    0x34031080,  # ori  $3, $0, 0x1080
    0x40830000,  # mtc0 $3, SP_MEM_ADDR
    0x40820800,  # mtc0 $2, SP_DRAM_ADDR
    0x3403007F,  # ori  $3, $0, 127
    0x40831000,  # mtc0 $3, SP_RD_LEN
    0x08000020,  # j    0x080
    0x00000000,
]
# It sends the six RDP commands that lie 0x80 bytes after the list. A model never reads those, so
# the color of the image shows which of the two ran.
MICROCODE = [
    0x8C020FF0,  # lw   $2, 0xff0: the task's data_ptr
    0x20420080,  # addi $2, $2, 0x80
    0x20430030,  # addi $3, $2, 48
    0x40824000,  # mtc0 $2, DPC_START
    0x40834800,  # mtc0 $3, DPC_END
    0x0000000D,  # break
]


def pack_words(words):
    return struct.pack(f">{len(words)}I", *words)


def swap_words(data):
    words = array("I", bytes(data))
    words.byteswap()
    return words.tobytes()


def encode_fill(color, right=WIDTH, color_image=COLOR_IMAGE):
    """Six commands that fill the image up to column `right`."""
    return pack_words(
        [
            *(0xEF380CFF, 0),
            *(0xFF100000 | WIDTH - 1, color_image),
            *(0xED000000, WIDTH << 14 | HEIGHT << 2),
            *(0xF7000000, color),
            *(0xF6000000 | right - 1 << 14 | HEIGHT - 1 << 2, 0),
            *(0xE9000000, 0),
        ]
    )


class Memory:
    """Big-endian RDRAM, to which tasks are added."""

    def __init__(self, code=MICROCODE):
        self.data = bytearray(0x8000)
        self.tasks = []
        self.write(BOOT, pack_words(BOOT_CODE))
        self.write(TEXT, pack_words(code))

    def write(self, address, data):
        self.data[address : address + len(data)] = data

    def add_task(self, version=F3DEX2, commands=encode_fill(RED_FILL), segment=0x80000000):
        """Returns the list's address. Under the interpreter the task fills the image with blue."""
        index = len(self.tasks)
        data, address = FIRST_DATA + 0x800 * index, FIRST_LIST + 0x100 * index
        end = 0xB8000000 if " 1." in version else 0xDF000000
        self.write(data + 0x138, version.encode())
        self.write(address, commands + pack_words([end, 0]))
        self.write(address + 0x80, encode_fill(BLUE_FILL))
        words = [1, 0, BOOT, 32, TEXT, 0x1000, data, 0x800, 0, 0, 0, 0, address, 56, 0, 0]
        self.tasks.append(pack_words(words))
        for position in 2, 4, 6, 12:
            words[position] |= segment
        self.write(TASKS + 64 * index, pack_words(words))
        return address

    def pack_state(self, header, video_offset, rdram_offset, rdram_size, dmem_task, video):
        """`video` replaces registers, by index. The default shows 237 lines at 1/20 scale."""
        registers = {0: 2, 2: WIDTH, 10: 37 << 16 | 511, 13: 51, **video}
        state = bytearray(header.ljust(rdram_offset, b"\0"))
        for index, value in registers.items():
            struct.pack_into("<I", state, video_offset + 4 * index, value)
        dmem = dmem_task.ljust(64, b"\0").rjust(4096, b"\0")
        return bytes(state) + swap_words(self.data.ljust(rdram_size, b"\0") + dmem) + bytes(4096)

    def pack_mupen_state(self, dmem_task=b"", video={}):
        return self.pack_state(b"M64+SAVE\0\1\5\0", 0xF8, 0x1BC, RDRAM_SIZE, dmem_task, video)

    def pack_project64_state(self, rdram_size=4 << 20, is_64_bit=False, dmem_task=b""):
        header = struct.pack("<II", 0x25EF3FAC if is_64_bit else 0x23D8A6C8, rdram_size)
        offsets = (0x46C, 0xA60) if is_64_bit else (0x3E8, 0x75C)
        return self.pack_state(header, *offsets, rdram_size, dmem_task, {})


def pack_zip(state, method=zipfile.ZIP_DEFLATED):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", method) as archive:
        archive.writestr("game.dat", b"timers")
        archive.writestr("game.pj", state)
    return output.getvalue()
