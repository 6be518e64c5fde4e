"""Peak memory does not grow with a capture's length, or with the text of a C export."""

import struct
import subprocess
import sys
import unittest

from helper import FACES, GOLDPIPE, CommandTest, make_n64_fill

MIB = 1 << 20
# A small parent process, because a child inherits the peak resident size of its parent.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def repeat_dff_frame(log, frame_count):
    """Each frame has its own copy of the stream, and a memory update of 1 MiB."""
    stream_offset, stream_size = struct.unpack_from("<QI", log, 128)
    stream = log[stream_offset : stream_offset + stream_size]
    file, frames = bytearray(log), b""
    for _ in range(frame_count):
        update_offset = len(file) + stream_size
        frames += struct.pack("<QI8xQI32x", len(file), stream_size, update_offset, 1)
        file += stream + struct.pack("<IIQIB3x", 0, 4 * MIB, update_offset + 24, MIB, 4)
        file += bytes(MIB)
    struct.pack_into("<QI", file, 60, len(file), frame_count)
    return file + frames


def repeat_rdp_upload(dump, upload_count):
    upload = struct.pack("<3I", 1, 0, MIB) + bytes(MIB)
    return dump[:16] + upload * upload_count + dump[16:]


@unittest.skipUnless(sys.platform == "linux", "the unit of ru_maxrss differs between systems")
class LargeFiles(CommandTest):
    def measure_peak_memory(self, *arguments):
        command = [sys.executable, "-c", MEASURE, GOLDPIPE, *arguments, "--threads", "1"]
        return 1024 * int(subprocess.check_output(command, cwd=self.directory))

    def test_a_long_capture(self):
        for extension, vector, repeat in [
            ("dff", FACES, repeat_dff_frame),
            ("rdp", make_n64_fill(microcodes="F3DEX2"), repeat_rdp_upload),
        ]:
            with self.subTest(extension):
                self.write_file("a.vec", vector)
                self.run_goldpipe("export", "--format", extension, "-o", "export", "a.vec")
                capture = (self.directory / f"export/scenes/a.{extension}").read_bytes()
                peaks = []
                for count in (8, 128):
                    path = self.write_file(f"{count}.{extension}", repeat(capture, count))
                    peaks.append(self.measure_peak_memory("render", path, "-o", f"{count}.png"))
                self.assertEqual(self.read_image("128.png"), self.read_image("8.png"))
                self.assertLess(peaks[1] - peaks[0], 30 * MIB)

    def test_a_long_c_scene_is_complete(self):
        call_count = 300000  # over twice the size at which the text is spooled
        self.write_file(
            "a.vec", FACES + f"for (int i = 0; i < {call_count}; i++) GXSetScissor(0, 0, 8, 8);"
        )
        self.run_goldpipe("export", "--format", "c", "-o", "export", "a.vec")
        text = self.read_text("export/scenes/a.inc")
        self.assertTrue(text.startswith("/* a: "))
        self.assertTrue(text.endswith("    GXSetScissor(0, 0, 8, 8);\n" * call_count + "}\n"))


if __name__ == "__main__":
    unittest.main()
