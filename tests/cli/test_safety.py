"""Nothing is lost: outputs are whole or absent, and never replace an input."""

import os
import resource
import shutil
import subprocess
import unittest

from helper import FACES, GOLDPIPE, RED, CommandTest, Image

NOBODY = 65534


def set_resource_limit(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


class Safety(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_file("vectors/more.inc", "bar(0, 4, #ffffff);\n")
        self.add_backend_image("a", vector=FACES + 'include "more.inc"\n')
        self.run_goldpipe("bless")
        self.write_file("known", "# Nothing is known.\n" * 10)
        self.run_goldpipe("run", "--json", "old.json", "--junit", "old.xml", "--html", "old.html")

    def read_all_files(self):
        return {path: (self.directory / path).read_bytes() for path in self.list_files()}

    def list_writing_commands(self):
        """Commands that would each replace a file."""
        self.change_pixel("golden/a.png")
        return [
            line.split()
            for line in [
                "bless",
                "render vectors/a.vec -o out/a.png --alpha",
                "check out --baseline known --update-baseline",
                "check out --json old.json",
                "check out --junit old.xml",
                "check out --html old.html",
            ]
        ]

    def test_an_output_never_replaces_an_input(self):
        (self.directory / "link").symlink_to("vectors/a.vec")
        before = self.read_all_files()
        for line in [
            "render vectors/a.vec -o link",
            "render vectors/a.vec --depth vectors/more.inc",
            "render vectors/a.vec -o new/../vectors/a.vec",
            "run --json vectors/a.vec",
            "run --html golden/a.png",
            "run --junit vectors/more.inc",
            "check out --json out/a.png",
            "check vectors/a.vec out/a.png --html out/a.png",
            "check out --baseline known --new-baseline known",
            "merge old.json --json old.json",
        ]:
            with self.subTest(line):
                rejection = self.run_goldpipe(*line.split(), status=2).stderr
                self.assertRegex(rejection, "is an input|that goldpipe wrote")
                self.assertEqual(self.read_all_files(), before)

    def test_a_golden_never_replaces_a_texture(self):
        self.write_file("mine/a.vec", FACES)
        self.write_file(
            "mine/b.vec", FACES + 'u8 image[] = texture(GX_TF_RGBA8, 1, 1, png("a.png"));\n'
        )
        self.write_file("mine/a.png", Image([[RED]]))
        self.assert_rejected("bless", "mine", expected_message="'mine/a.png' is an input")
        self.assertEqual(self.read_image("mine/a.png").size, (1, 1))

    def test_a_full_disk(self):
        for arguments in self.list_writing_commands():
            with self.subTest(arguments):
                before = self.read_all_files()
                self.assert_rejected(
                    *arguments,
                    expected_message="cannot write",
                    **set_resource_limit(resource.RLIMIT_FSIZE, 40),
                )
                self.assertEqual(self.read_all_files(), before)

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_device(self):
        self.assert_rejected(
            "render", "vectors/a.vec", "-o", "/dev/full", expected_message="No space left"
        )
        with open("/dev/full", "w") as full:
            self.assert_rejected(
                "run", stdout=full, expected_message="cannot write to standard output"
            )

    def test_read_only_directories(self):
        options = {}
        if os.geteuid() == 0:  # root may write anywhere
            options = {"user": NOBODY, "executable": shutil.copy(GOLDPIPE, self.directory)}
        writers = self.list_writing_commands()
        for directory in (".", "golden", "out"):
            (self.directory / directory).chmod(0o555)
            self.addCleanup((self.directory / directory).chmod, 0o755)
        before = self.read_all_files()
        for arguments in writers:
            with self.subTest(arguments):
                self.assert_rejected(*arguments, expected_message="Permission denied", **options)
                self.assertEqual(self.read_all_files(), before)

    def test_a_kill_in_the_middle_of_bless(self):
        old = Image([[RED]])
        names = [f"{'x' * 200}{i}" for i in range(100)]
        for name in names:
            self.write_file(f"vectors/{name}.vec", FACES)
            self.write_file(f"golden/{name}.png", old)
        with subprocess.Popen(
            [GOLDPIPE, "bless"], cwd=self.directory, stdout=subprocess.PIPE
        ) as bless:
            bless.stdout.readline()  # the long names fill its buffer while it is still writing
            bless.kill()
        sizes = {self.read_image(f"golden/{name}.png").size for name in names}
        self.assertIn((32, 16), sizes)
        self.assertLessEqual(sizes, {old.size, (32, 16)})
        self.run_goldpipe("bless")
        self.run_goldpipe("run")

    def test_too_little_memory_is_an_error(self):
        if self.run_goldpipe(
            "--version", status=None, **set_resource_limit(resource.RLIMIT_AS, 1 << 30)
        ).returncode:
            self.skipTest("a sanitizer's build cannot start under a memory limit")
        self.change_pixel("out/a.png")
        statuses = set()
        for kibibytes in [*range(3 << 10, 24 << 10, 256), 1 << 20]:
            done = self.run_goldpipe(
                "check",
                "out",
                "--html",
                "a.html",
                status=None,
                **set_resource_limit(resource.RLIMIT_AS, kibibytes << 10),
            )
            if (
                self.run_goldpipe(
                    "--version",
                    status=None,
                    **set_resource_limit(resource.RLIMIT_AS, kibibytes << 10),
                ).returncode
                == 0
            ):
                self.assertIn(done.returncode, (1, 2), f"{kibibytes} KiB: {done.stderr}")
                statuses.add(done.returncode)
        self.assertEqual(statuses, {1, 2})


if __name__ == "__main__":
    unittest.main()
