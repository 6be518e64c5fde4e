"""Installs the build into a fresh prefix, moves it, and uses it as a user's project would."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GOLDPIPE_BUILD", ROOT / "build")).resolve()
EXAMPLES = ROOT / "docs/examples"
VECTOR = "vectors/gx/texgen/bump-right-handed.vec"


def run_command(*words, status=0, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == status, f"{words}\n{done.stdout}{done.stderr}"
    return done.stdout


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="goldpipe-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.directory = Path(scratch.name).resolve()
        run_command(
            "meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", cls.directory / "staged"
        )
        cls.tool = next((cls.directory / "staged").rglob("bin/goldpipe"))
        cls.prefix = cls.tool.parents[1]
        cls.libdir = next(cls.prefix.rglob("libgoldpipe.a")).parent
        cls.suite = cls.prefix / "share/goldpipe"
        cls.env = {
            **os.environ,
            "LD_LIBRARY_PATH": str(cls.libdir),
            "PKG_CONFIG_PATH": str(cls.libdir / "pkgconfig"),
        }

    def run_pkg_config(self, *words):
        return shlex.split(
            run_command(
                "pkg-config", f"--define-variable=prefix={self.prefix}", *words, env=self.env
            )
        )

    def run_examples(self, directory):
        def run_example(name, *words, status=0):
            return run_command(
                directory / name, *words, status=status, env=self.env, cwd=self.directory
            )

        vector, image = self.suite / VECTOR, self.directory / "deviating.png"
        run_command(
            self.tool,
            "render",
            vector,
            "--profile",
            "hardware",
            "--deviation",
            "bump-st-swapped",
            "-o",
            image,
        )
        self.assertIn(
            "reproduced by: bump-st-swapped\n",
            run_example("check_picture", vector, image, status=1),
        )
        self.assertEqual(run_example("feed_rdp"), "32x32, first pixel #ff0000\n")
        self.assertIn("\ttexcoord 1\n", run_example("trace_vertex", vector))
        self.assertEqual(run_example("draw_with_sdk"), "the middle pixel is #ff8000\n")

    def test_the_tool_finds_its_suite_from_another_directory(self):
        listed = run_command(self.tool, "run", "--json", "-", cwd=self.directory)
        self.assertIn(str(self.suite / VECTOR), listed)

    def test_the_manual_and_completion_are_there(self):
        for path in (
            "man/man1/goldpipe.1",
            "bash-completion/completions/goldpipe",
            "zsh/site-functions/_goldpipe",
        ):
            self.assertIn("render", next((self.prefix / "share").glob(path + "*")).read_text())

    def test_only_goldpipe_names_are_exported(self):
        for options, library in (("-D", "libgoldpipe.so"), ("-g", "libgoldpipe.a")):
            listing = run_command("nm", options, "--defined-only", "-P", self.libdir / library)
            names = [line.split()[0] for line in listing.splitlines() if not line.endswith(":")]
            self.assertIn("goldpipe_check", names)
            self.assertEqual([name for name in names if not name.startswith("goldpipe_")], [])

    def test_each_header_stands_alone_in_c99_and_cpp(self):
        headers = sorted((self.prefix / "include/goldpipe").glob("*.h"))
        headers += [
            path
            for path in (self.prefix / "include/goldpipe/sdk").rglob("*.h")
            if path.parent.name != "detail"
        ]
        for compiler in (["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]):
            run_command(
                *compiler,
                "-fsyntax-only",
                "-Wall",
                "-Wextra",
                "-pedantic",
                "-Werror",
                *self.run_pkg_config("--cflags", "goldpipe"),
                *headers,
            )

    def test_the_examples_build_through_pkg_config(self):
        directory = self.directory / "pkg-config"
        directory.mkdir()
        for source in (*EXAMPLES.glob("*.c"), *EXAMPLES.glob("*.cpp")):
            run_command(
                "cc" if source.suffix == ".c" else "c++",
                source,
                "-o",
                directory / source.stem,
                *self.run_pkg_config("--cflags", "--libs", "goldpipe-sdk"),
            )
        self.run_examples(directory)

    def check_cmake_build(self, source, build):
        run_command("cmake", "-S", source, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run_command("cmake", "--build", build)
        self.run_examples(build)

    def test_the_examples_build_through_cmake(self):
        self.check_cmake_build(EXAMPLES, self.directory / "cmake")

    def test_the_examples_of_0_1_0_still_build_and_run(self):
        self.check_cmake_build(ROOT / "tests/data/release-0.1.0/examples", self.directory / "0.1.0")

    def test_the_examples_build_with_goldpipe_as_a_meson_subproject(self):
        project = shutil.copytree(EXAMPLES, self.directory / "project")
        (project / "subprojects").mkdir()
        (project / "subprojects/goldpipe").symlink_to(ROOT)
        run_command(
            "meson",
            "setup",
            project / "out",
            project,
            "--wrap-mode=forcefallback",
            "--buildtype=plain",
            "-Ddefault_library=static",
            "-Dgoldpipe:simd=false",
            "-Dgoldpipe:stage_optimization=0",
        )
        run_command("meson", "compile", "-C", project / "out")
        self.run_examples(project / "out")


if __name__ == "__main__":
    unittest.main()
