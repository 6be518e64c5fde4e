"""goldpipe render"""

import gzip
import os
import pty
import struct
import unittest

from helper import (
    BLACK,
    BLUE,
    BY_MICROCODE,
    BY_PROFILE,
    FACES,
    GREEN,
    RED,
    CommandTest,
    Image,
    make_n64_fill,
)

# An 8x2 RGBA5551 colour image at 0x1000, in fill mode.
RDP_START = [0xFF10000700001000, 0xED00000000020008, 0xEF30000000000000]
RDP_FILL, RDP_FULL_SYNC = 0xF601C00400000000, 0xE900000000000000
END_OF_LIST = 0xB800000000000000


def get_fill_color(pixel):
    return 0xF7 << 56 | pixel << 16 | pixel


def make_rdp_dump(*pixels):
    """A frame for each pixel value."""
    command, end_frame, end_of_file = 2, 4, 6
    dump = b"RDPDUMP2" + struct.pack("<II", 4 << 20, 4 << 20)
    for pixel in pixels:
        for unit in [*RDP_START, get_fill_color(pixel), RDP_FILL, RDP_FULL_SYNC]:
            dump += struct.pack("<5I", command, unit >> 56 & 63, 2, unit >> 32, unit & 0xFFFFFFFF)
        dump += struct.pack("<I", end_frame)
    return dump + struct.pack("<I", end_of_file)


class Render(CommandTest):
    def render_scene(self, scene, *options):
        self.run_goldpipe("render", scene, "-o", "out.png", *options)
        return self.read_image("out.png")

    def test_a_vector(self):
        image = self.render_scene(self.write_file("a.vec", FACES))
        self.assertEqual(image.size, (32, 16))
        self.assertEqual([image[4, 4], image[20, 4], image[4, 12]], [RED, BLACK, BLACK])

    def test_a_name_that_promises_another_format(self):
        self.assert_rejected(
            "render",
            self.write_file("a.vec", FACES),
            "-o",
            "a.png",
            "--depth",
            "z.JPG",
            expected_message="'z.JPG' should end in .png",
        )
        self.assertEqual(self.list_files(), ["a.vec"])

    def test_a_deviation(self):
        image = self.render_scene(
            self.write_file("a.vec", FACES), "--deviation", "srtg-unlit,cull-reversed"
        )
        self.assertEqual([image[4, 4], image[20, 4]], [BLACK, GREEN])

    def test_a_deviation_of_the_other_console(self):
        done = self.run_goldpipe(
            "render", self.write_file("a.vec", FACES), "-o", "a.png", "--deviation", "rej-y-flipped"
        )
        self.assertIn("changes nothing", done.stderr)

    def test_alpha_and_depth(self):
        image = self.render_scene(
            self.write_file("a.vec", FACES), "--alpha", "--depth", "new/depth.png"
        )
        self.assertEqual(image[4, 4], (*RED, 255))
        depth = self.read_image("new/depth.png")
        self.assertEqual(depth[20, 4], (255, 255, 255))
        self.assertAlmostEqual(int.from_bytes(bytes(depth[4, 4]), "big"), 1 << 23, delta=2)

    def test_profiles_are_never_picked_silently(self):
        self.write_file("a.vec", BY_PROFILE)
        self.assert_rejected(
            "render", "a.vec", "-o", "out.png", expected_message="texgen-input-ab01"
        )
        self.assertEqual(self.list_files(), ["a.vec"])
        self.assertEqual(self.render_scene("a.vec", "--profile", "hardware")[4, 4], BLUE)
        self.assertEqual(self.render_scene("a.vec", "--profile", "documented")[4, 4], RED)

    def test_strict(self):
        self.write_file("a.vec", FACES + "GXSetNumTevStages(0);\nGXSetNumTevStages(1);\n")
        self.assertIn("assertion", self.run_goldpipe("render", "a.vec", "-o", "a.png").stderr)
        self.assert_rejected(
            "render", "a.vec", "-o", "a.png", "--strict", expected_message="a.vec:"
        )

    def test_microcodes(self):
        self.write_file("a.vec", BY_MICROCODE)
        self.assertEqual(self.render_scene("a.vec")[4, 4], RED)
        self.assertEqual(self.render_scene("a.vec", "--microcode", "f3dex2")[4, 4], BLUE)

    def test_an_rdram_image(self):
        units = [*RDP_START, get_fill_color(0x07C1), RDP_FILL, RDP_FULL_SYNC]
        memory = bytes(0x100) + struct.pack(f">{len(units) + 1}Q", *units, END_OF_LIST)
        options = ["--microcode", "F3DEX", "--dl", "0x100"]
        image = self.render_scene(
            self.write_file("a.bin", memory),
            *options,
            "--raw-color",
            "color",
            "--rdp-commands",
            "commands",
        )
        self.assertEqual(image, Image([[GREEN] * 8] * 2))
        self.assertEqual((self.directory / "color").read_bytes(), b"\x07\xc1" * 16)
        self.assertEqual(self.read_text("commands"), "".join(f"{unit:016x}\n" for unit in units))

        self.write_file(
            "b.bin", b"".join(memory[i : i + 4][::-1] for i in range(0, len(memory), 4))
        )
        self.assertEqual(self.render_scene("b.bin", *options, "--byte-swapped"), image)
        self.assert_rejected(
            "render", "a.bin", "-o", "out.png", expected_message="--microcode NAME and --dl"
        )

    def test_tasks_run_in_the_order_given(self):
        lists = (
            [*RDP_START, get_fill_color(0x07C1)],
            [get_fill_color(0x003F)],
            [RDP_FILL, RDP_FULL_SYNC],
        )
        self.write_file(
            "a.bin",
            b"".join(
                struct.pack(f">{len(units) + 1}Q", *units, END_OF_LIST).ljust(0x100, b"\0")
                for units in lists
            ),
        )
        for order, color in ((0, 1, 2), BLUE), ((1, 0, 2), GREEN):
            tasks = [f"--dl={0x100 * task}" for task in order]
            self.assertEqual(
                self.render_scene("a.bin", "--microcode", "F3DEX", *tasks)[0, 0], color
            )

    def test_frames(self):
        self.write_file("a.rdp.gz", gzip.compress(make_rdp_dump(0xF801, 0x07C1, 0x003F)))
        self.assertEqual(self.render_scene("a.rdp.gz")[0, 0], BLUE)
        self.assertEqual(
            self.render_scene("a.rdp.gz", "--frame", 1, "--size", "4x1"), Image([[GREEN] * 4])
        )
        self.assert_rejected(
            "render", "a.rdp.gz", "-o", "out.png", "--frame", 3, expected_message="no frame 3"
        )

        done = self.run_goldpipe("render", "a.rdp.gz", "--all-frames", "-o", "frames/f.png")
        self.assertEqual(done.stderr, "")
        frames = {
            name: self.read_image(f"frames/{name}")[0, 0] for name in self.list_files("frames")
        }
        self.assertEqual(frames, {"f-0000.png": RED, "f-0001.png": GREEN, "f-0002.png": BLUE})

    def test_progress_on_a_terminal(self):
        self.write_file("a.rdp", make_rdp_dump(1, 1))
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.run_goldpipe("render", "a.rdp", "--all-frames", "-o", "f.png", stderr=terminal)
        self.assertIn(b"frame 1 of 2", os.read(screen, 1000))

    def test_standard_output(self):
        self.write_file("a.vec", make_n64_fill())
        done = self.run_goldpipe("render", "a.vec", "-o", "/dev/stdout", encoding=None)
        self.assertEqual(Image.from_png(done.stdout)[0, 0], RED)

    def test_outputs_that_make_no_sense(self):
        self.write_file("a.vec", FACES)
        self.assert_rejected("render", "a.vec", expected_message="-o OUT.png")
        self.assert_rejected(
            "render", "a.vec", "-o", "x", "--depth", "x", expected_message="both name 'x'"
        )
        self.assert_rejected("render", "a.vec", "--raw-color", "x", expected_message="only N64")
        self.assert_rejected("render", "b.vec", "-o", "x", expected_message="cannot read 'b.vec'")


if __name__ == "__main__":
    unittest.main()
