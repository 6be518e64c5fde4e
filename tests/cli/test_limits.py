"""Input past a limit of docs/reference/limits.md is rejected quickly and in little memory, with a
message that names the limit. An untrusted vector can read only its own files."""

import gzip
import os
import resource
import struct
import unittest
import zlib

from helper import FACES, GX_START, RED, CommandTest, Image, make_n64_fill

MIB = 1 << 20
MEMORY = 400 * MIB
PROCESSOR_SECONDS = 20  # they take about one; wall time would depend on the machine's load
TOO_MUCH_WORK = "more work than the limit of"

GX_SCREEN = (
    GX_START.replace("size 32 16", "size 640 528")
    + """
void cover(void) {
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    corner(0, 0); corner(640, 0); corner(640, 528); corner(0, 528);
    GXEnd();
}
"""
)

# F3DEX and RDP commands.
END = 0xB8 << 56
SCISSOR = 0xED000000_00FFCFFC
FILL_MODE = [0xFF1003FF_00100000, SCISSOR, 0xEF300000_00000000]
FILL = 0xF6FF8FF8_00000000


def encode_call(address):
    return 0x06 << 56 | address


def pack_words(*commands):
    return struct.pack(f">{len(commands)}Q", *commands)


def make_nested_lists(start, leaf, depth=12):
    """Lists that each call the next eight times, and so run the leaf 8^depth times."""
    first = 8 * (len(start) + 2)
    levels = [
        pack_words(*[encode_call(first + 72 * (level + 1))] * 8, END) for level in range(depth)
    ]
    return pack_words(*start, encode_call(first), END) + b"".join(levels) + pack_words(*leaf, END)


def make_rdp_dump(*commands):
    return (
        b"RDPDUMP2"
        + struct.pack("<II", 4 * MIB, 2 * MIB)
        + b"".join(
            struct.pack("<5I", 2, command >> 56 & 63, 2, command >> 32, command & 0xFFFFFFFF)
            for command in commands
        )
        + struct.pack("<II", 4, 6)
    )


def make_fifo_log(stream, frames=1):
    """Every frame has the same stream."""
    header = struct.pack("<3I48xQI56x", 0x0D01F1F0, 3, 1, 128, frames)
    return header + struct.pack("<QI52x", 128 + 64 * frames, len(stream)) * frames + stream


class Limits(CommandTest):
    sanitized = None

    def setUp(self):
        super().setUp()
        if Limits.sanitized is None:  # such a build cannot start under a limit on memory
            Limits.sanitized = False
            Limits.sanitized = (
                self.run_goldpipe(
                    "--version", status=None, preexec_fn=self.set_resource_limits
                ).returncode
                != 0
            )

    def set_resource_limits(self):
        if not self.sanitized:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))

    def assert_rejected_quickly(self, *arguments, expected_message):
        done = self.run_goldpipe(
            *arguments, status=2, preexec_fn=self.set_resource_limits, env={"GOLDPIPE_THREADS": "2"}
        )
        self.assertIn(expected_message, done.stdout + done.stderr)

    def assert_render_rejected(self, name, contents, expected_message, *options):
        path = name if contents is None else self.write_file(name, contents)
        self.assert_rejected_quickly(
            "render", path, *options, "-o", "out.png", expected_message=expected_message
        )
        self.assertNotIn("out.png", self.list_files())

    def assert_task_rejected(self, image, expected_message, microcode="F3DEX"):
        self.assert_render_rejected(
            "a.bin", image, expected_message, "--microcode", microcode, "--dl", "0"
        )

    def create_sparse_file(self, name, size):
        os.truncate(self.directory / self.write_file(name, b""), size)
        return name

    def test_file_sizes(self):
        self.write_file("vectors/a.vec", FACES)
        for name, limit in ("big.vec", 64 * MIB), ("big.dff", 2000 * MIB):
            self.assert_render_rejected(
                self.create_sparse_file(name, limit + 1), None, f"limit of {limit} bytes"
            )
        self.assert_rejected_quickly(
            "check",
            "vectors/a.vec",
            self.create_sparse_file("big.png", 256 * MIB + 1),
            expected_message=f"limit of {256 * MIB} bytes",
        )
        self.assert_rejected_quickly(
            "run", "--baseline", "big.vec", expected_message=f"limit of {64 * MIB} bytes"
        )
        self.create_sparse_file("big.inc", 64 * MIB + 1)
        self.assert_render_rejected(
            "b.vec", FACES + 'include "big.inc"\n', f"limit of {64 * MIB} bytes"
        )

    def test_a_file_without_end(self):
        (self.directory / "endless.vec").symlink_to("/dev/zero")
        self.assert_render_rejected("endless.vec", None, f"limit of {64 * MIB} bytes")

    def test_gzip_expansion(self):
        bomb = gzip.compress(bytes(4 * MIB)) * 500
        self.assert_render_rejected(
            "a.dff.gz",
            bomb,
            f"expands to more than the limit of {256 * MIB + 100 * len(bomb)} bytes",
        )

    def test_image_sizes(self):
        self.write_file("a.vec", FACES)
        png = Image([[RED]]).png()
        header = b"IHDR" + struct.pack(">II", 100000, 100000) + png[24:29]
        self.write_file(
            "a.png", png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
        )
        self.write_file("a.ppm", b"P6 4097 1 255\n")
        for image in "a.png", "a.ppm":
            self.assert_rejected_quickly(
                "check", "a.vec", image, expected_message="limit is 4096 pixels a side"
            )
        self.assert_render_rejected("a.rdp", make_rdp_dump(*FILL_MODE), "4096", "--size", "4097x1")
        self.assert_render_rejected("b.vec", "system gx\nsize 641 1\n", "640")

    def test_include_depth(self):
        for number in range(20):
            self.write_file(f"{number}.inc", f'include "{number + 1}.inc"\n')
        self.assert_render_rejected(
            "a.vec", FACES + 'include "0.inc"\n', "limit of 16 nested includes"
        )

    def test_what_a_vector_may_compute(self):
        for text, expected_message in [
            ("while (1) {}", "limit of 100000000 operations"),
            ("int f(int n) { return f(n + 1); }\nf(0);", "limit of 400 nested"),
            ("int n = " + "(" * 100000, "limit of 400 nested"),
            ("u8 data[1 << 30];", "limit of 16777216 bytes in a variable"),
            ("while (1) { u8 data[1 << 23]; }", "limit of 256 MiB"),
            ("while (1) GXInvalidateVtxCache();", "limit of 2000000 calls"),
            ("#define TWICE(x) x x\n" + "TWICE(" * 40 + ";" + ")" * 40, "limit of 1000000 tokens"),
        ]:
            with self.subTest(expected_message):
                self.assert_render_rejected("a.vec", FACES + text + "\n", expected_message)

    def test_list_depth(self):
        self.assert_task_rejected(
            pack_words(0xDE << 56, 0xDF << 56), "more than 18 nested calls", "F3DEX2"
        )

    def test_a_list_that_loops(self):
        self.assert_task_rejected(pack_words(*FILL_MODE, FILL, encode_call(0) | 1 << 48), "endless")

    def test_commands_run(self):
        self.assert_task_rejected(make_nested_lists([], []), "4194304 commands")

    def test_lists_that_fill_the_screen_without_end(self):
        self.assert_task_rejected(make_nested_lists(FILL_MODE, [FILL]), TOO_MUCH_WORK)

    def test_a_dump_that_fills_the_screen_without_end(self):
        self.assert_render_rejected(
            "a.rdp.gz", gzip.compress(make_rdp_dump(*FILL_MODE, *[FILL] * 100000)), TOO_MUCH_WORK
        )

    def test_a_vector_that_fills_the_screen_without_end(self):
        loop = "for (int i = 0; i < 100000; i++) "
        self.assert_render_rejected("gx.vec", GX_SCREEN + loop + "cover();\n", TOO_MUCH_WORK)
        self.assert_render_rejected(
            "n64.vec",
            make_n64_fill().replace("32 16", "640 480")
            + loop
            + "gsDPFillRectangle(0, 0, 639, 479);\n",
            TOO_MUCH_WORK,
        )

    def test_thin_triangles_count_for_little(self):
        self.write_file(
            "a.vec",
            GX_SCREEN
            + """
            for (int i = 0; i < 1000; i++) {
                GXBegin(GX_LINES, GX_VTXFMT0, 2); corner(0, 0); corner(640, 528); GXEnd();
            }
        """,
        )
        self.run_goldpipe("render", "a.vec", "-o", "a.png")

    def test_gx_lists_called_without_end(self):
        self.assert_render_rejected(
            "a.vec",
            FACES
            + """
            u8 list[1 << 20];
            for (int i = 0; i < 100000; i++) GXCallDisplayList(list, sizeof list);
        """,
            "limit of 256 MiB of display lists",
        )

    def test_palettes_loaded_without_end(self):
        self.assert_render_rejected(
            "a.dff", make_fifo_log(b"\x61\x65\x10\x00\x00" * 100000), TOO_MUCH_WORK
        )

    def test_frames_that_share_one_stream(self):
        self.assert_render_rejected(
            "a.dff", make_fifo_log(bytes(MIB), frames=2000), "limit of 1000 times"
        )

    def test_baselines(self):
        self.write_file("vectors/a.vec", FACES)
        self.assert_rejected_quickly(
            "run",
            "--baseline",
            self.write_file("known", "\n" * 1000001),
            expected_message="limit of 1000000 lines",
        )
        self.assert_rejected_quickly(
            "run",
            "--baseline",
            self.write_file("known", "a* fails\n" * 1001),
            expected_message="limit of 1000 globs",
        )


class Reach(CommandTest):
    """The vectors of a bug report lie in ./report, beside somebody's private files."""

    def setUp(self):
        super().setUp()
        self.write_file("private/notes.inc", "PRIVATE_WORDS\n")
        self.write_file("private/notes.bin", "PRIVATE_WORDS\n")
        self.write_file("private/notes.png", Image([[RED]]))
        self.write_file("report/notes.txt", "PRIVATE_WORDS\n")
        self.write_file("report/.hidden.inc", "PRIVATE_WORDS\n")
        self.write_file("report/a.vec", FACES)

    def create_link(self, path, target):
        (self.directory / path).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / path).symlink_to(self.directory / target)

    def create_private_files(self):
        return {
            name: (self.directory / "private" / name).read_bytes()
            for name in self.list_files("private")
        }

    def test_a_vector_reads_only_its_own_files(self):
        self.create_link("report/away", "private")
        self.create_link("report/common", "private")
        for suffix, line in [
            ("inc", 'include "{}"'),
            ("bin", 'u8 data[] = file("{}");'),
            ("png", 'u8 data[] = texture(GX_TF_I8, 1, 1, png("{}"));'),
        ]:
            self.create_link(f"report/link.{suffix}", f"private/notes.{suffix}")
            self.create_link(f"report/near.{suffix}", "report/notes.txt")
            for name in [
                f"{self.directory}/private/notes",
                "../private/notes",
                "away/notes",
                "link",
                "near",
                "common/notes",
                "common/../../private/notes",
                ".hidden",
                "..\\\\private\\\\notes",
            ]:
                with self.subTest(name=name, suffix=suffix):
                    self.write_file("report/a.vec", FACES + line.format(f"{name}.{suffix}") + "\n")
                    done = self.run_goldpipe("run", "report", "--json", "-", status=2)
                    self.assertIn("outside the allowed directories", done.stderr)
                    self.assertNotIn("PRIVATE", done.stdout + done.stderr)
        self.write_file("report/a.vec", FACES + 'include "notes.txt"\n')
        self.assert_rejected(
            "render", "report/a.vec", "-o", "a.png", expected_message="must end in one of"
        )

    def test_a_vector_that_is_a_link_out_of_its_directory_is_not_quoted(self):
        self.create_link("report/b.vec", "private/notes.inc")
        done = self.run_goldpipe("run", "report", "--json", "-", status=None)
        self.assertNotIn("PRIVATE", done.stdout + done.stderr)

    def test_a_golden_that_is_a_link_is_neither_shown_nor_replaced(self):
        self.create_link("report/a.png", "private/notes.png")
        before = self.create_private_files()
        self.assertNotIn("expected_png", self.get_results("run", "report", status=None)["a"])
        self.run_goldpipe("bless", "report", status=None)
        self.assertEqual(self.create_private_files(), before)

    def test_bless_does_not_follow_a_link_to_a_directory(self):
        self.write_file("report/vectors/deep/notes.vec", FACES)
        self.create_link("report/golden/deep", "private")
        before = self.create_private_files()
        self.run_goldpipe("bless", "report/vectors", status=None)
        self.assertEqual(self.create_private_files(), before)

    def test_prune_does_not_follow_a_link_to_a_directory(self):
        self.write_file("report/vectors/a.vec", FACES)
        self.create_link("report/golden/old", "private")
        self.assert_rejected(
            "bless", "--prune", "report/vectors", expected_message="resolves outside"
        )
        self.assertIn("notes.png", self.list_files("private"))

    def test_a_link_in_the_output_directory_leads_nowhere(self):
        self.write_file("report/a.png", Image([[RED]]))
        self.create_link("report/out/a.actual.png", "private/notes.png")
        before = self.create_private_files()
        self.assert_rejected(
            "run", "report/a.vec", "-o", "report/out", expected_message="resolves outside"
        )
        self.assertEqual(self.create_private_files(), before)

    def test_odd_names_stay_inside_the_output_directory(self):
        for name in "..\\..\\b", "c..", "$(d) -e":
            self.write_file(f"report/{name}.vec", FACES)
        before = self.list_files()
        for arguments in (
            ["export", "--format", "c"],
            ["export", "--format", "dff"],
            ["run", "--all-pictures"],
        ):
            self.run_goldpipe(*arguments, "-o", "deep/out", "private/../report", status=None)
        created = set(self.list_files()) - set(before)
        self.assertTrue(created)
        self.assertEqual([name for name in created if not name.startswith("deep/out/")], [])


if __name__ == "__main__":
    unittest.main()
