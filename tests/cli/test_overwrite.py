"""An output replaces only an earlier goldpipe output of the same kind."""

import os
import shutil
import struct
import subprocess
import unittest

from helper import FACES, GOLDPIPE, RED, ROOT, CommandTest, Image, make_n64_fill

REJECTION = "that goldpipe wrote"
FOREIGN_FILES = {
    "text": b"// user content\n",
    "png": Image([[RED] * 32] * 16).png(),
    "json": b'{\n  "version": 1,\n  "name": "my game"\n}\n',
    "xml": b'<?xml version="1.0"?>\n<testsuites/>\n',
    "html": b"<!DOCTYPE html>\n<title>mine</title>\n",
    "c": b"/* My harness. */\nint main(void) { return 0; }\n",
    "dff": struct.pack("<II", 0x0D01F1F0, 5) + bytes(1000),
    "rdp": b"RDPDUMP2" + struct.pack("<5I", 8 << 20, 4 << 20, 1, 0, 4096) + bytes(4096),
}
# Each has one output, and the first word is its kind.
SINGLE_OUTPUTS = [
    "png render vectors/a.vec -o",
    "png render vectors/a.vec --alpha -o",
    "png render vectors/a.vec --depth",
    "png render vectors/a.vec --xfb",
    "png explain vectors/a.vec --view overdraw -o",
    "raw render vectors/n.vec --raw-color",
    "commands render vectors/n.vec --rdp-commands",
    "json run a --json",
    "json check out a --json",
    "junit run a --junit",
    "html run a --html",
    "baseline run a --new-baseline",
]


class Overwrite(CommandTest):
    def setUp(self):
        super().setUp()
        self.add_backend_image("a")
        self.write_file("vectors/n.vec", make_n64_fill(microcodes="F3DEX2"))
        self.run_goldpipe("bless")

    def read_bytes(self, path):
        return (self.directory / path).read_bytes()

    def assert_preserved(self, path, contents, *arguments):
        self.write_file(path, contents)
        self.assert_rejected(*arguments, expected_message=REJECTION)
        self.assertEqual(self.read_bytes(path), contents)

    def test_each_output_replaces_only_its_own_kind(self):
        commands = [line.split() for line in SINGLE_OUTPUTS]
        files = {}
        for kind, *arguments in commands:
            self.write_file("target", b"")  # as mktemp creates it
            self.run_goldpipe(*arguments, "target")
            files[kind] = self.read_bytes("target")
        for kind, *arguments in commands:
            self.write_file("target", files[kind])
            self.run_goldpipe(*arguments, "target")
            others = [contents for other, contents in files.items() if other != kind]
            for contents in [*others, *FOREIGN_FILES.values()]:
                with self.subTest(arguments=arguments, contents=contents[:20]):
                    self.assert_preserved("target", contents, *arguments, "target")

    def test_derived_paths(self):
        self.write_file("known", "")
        self.write_file("mine/b.vec", FACES)
        for path, line in [
            ("known.new", "run --baseline known"),
            ("frame-0000.png", "render vectors/a.vec --all-frames -o frame.png"),
            ("goldpipe-out/a.actual.png", "run --all-pictures"),
            ("mine/b.png", "bless mine"),
            ("notes", "run --json new/../notes"),
            ("manifest.json", "export --format dff -o other/.. mine"),
        ]:
            with self.subTest(line):
                self.assert_preserved(path, FOREIGN_FILES["png"], *line.split())

    def test_each_file_of_an_export(self):
        for export_format in ("c", "dff", "rdram", "rdp"):
            arguments = ["export", "--format", export_format, "-o", export_format]
            self.run_goldpipe(*arguments)
            self.run_goldpipe(*arguments)
            for name in self.list_files(export_format):
                path = f"{export_format}/{name}"
                original = self.read_bytes(path)
                extension = name.rpartition(".")[2]
                with self.subTest(path):
                    foreign = FOREIGN_FILES.get(extension, FOREIGN_FILES["c"])
                    self.assert_preserved(path, foreign, *arguments)
                    self.assertIn("manifest.json", self.list_files(export_format))
                self.write_file(path, original)

    def test_a_raw_image_of_another_size_needs_a_raw_extension(self):
        arguments = ["render", "vectors/n.vec", "--raw-color"]
        self.run_goldpipe(*arguments, self.write_file("old.raw", bytes(64)))
        self.assert_preserved("old.o", bytes(64), *arguments, "old.o")
        self.assert_preserved("rdram.bin", bytes(4 << 20), *arguments, "rdram.bin")

    def test_files_of_release_0_1_0_are_replaced(self):
        shutil.copytree(ROOT / "tests/data/release-0.1.0", self.directory / "old")
        image = next(name for name in self.list_files("old/golden"))
        self.run_goldpipe("render", "vectors/a.vec", "-o", f"old/golden/{image}")
        self.run_goldpipe("run", "--json", "old/results.json", "--new-baseline", "old/baseline.txt")


class UpdateBaseline(CommandTest):
    UPDATE = [GOLDPIPE, "run", "--baseline", "known", "--update-baseline"]

    def start_update(self, *arguments):
        streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return subprocess.Popen([*self.UPDATE, *arguments], cwd=self.directory, **streams)

    def test_concurrent_shards_lose_no_entry(self):
        names = [f"scene{i:02}" for i in range(32)]
        for name in names:
            self.write_file(f"vectors/{name}.vec", FACES)
        for _ in range(3):
            (self.directory / "known").unlink(missing_ok=True)
            for shard in [self.start_update("--shard", f"{i}/8") for i in range(1, 9)]:
                shard.wait()
            self.assertEqual(
                sorted(self.read_text("known").splitlines()),
                [f"{name} missing" for name in names] + ["version 1"],
            )
            self.assertEqual([name for name in os.listdir(self.directory) if name[0] == "."], [])

    def test_a_kill_during_the_write_preserves_the_baseline(self):
        self.write_file("vectors/a.vec", FACES)
        old_text = "version 1\n" + f"# {'x' * 1000}\n" * 20000
        new_text = old_text + "a missing\n"
        for _ in range(50):  # until the kill precedes the rename
            self.write_file("known", old_text)
            with self.start_update() as process:
                temporary = self.directory / f".goldpipe-{process.pid}-0.tmp"
                while process.poll() is None and not temporary.exists():
                    pass
                process.kill()
            self.assertTrue(
                self.read_text("known") == (old_text if temporary.exists() else new_text)
            )
            if temporary.exists():
                break
        self.assertTrue(temporary.exists())
        self.start_update().wait(timeout=60)  # the killed process held the lock
        self.assertTrue(self.read_text("known") == new_text)


if __name__ == "__main__":
    unittest.main()
