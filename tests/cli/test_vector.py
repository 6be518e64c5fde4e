"""The files that a vector names, and the pages that describe the language."""

import re
import unittest

from helper import BLUE, FACES, GREEN, GX_START, RED, ROOT, CommandTest, Image

SHOW = (
    GX_START
    + """
GXTexObj object;
GXInitTexObj(&object, image(), 4, 4, GX_TF_RGB565, GX_CLAMP, GX_CLAMP, GX_FALSE);
GXInitTexObjFilter(&object, GX_NEAR, GX_NEAR);
GXLoadTexObj(&object, GX_TEXMAP0);
GXSetNumTexGens(1);
GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
GXSetTevOp(GX_TEVSTAGE0, GX_REPLACE);
bar(0, 16, #ffffff);
"""
)


def make_data_vector(data):
    return SHOW.replace("image()", data)


class Files(CommandTest):
    def render_vector(self, path):
        self.run_goldpipe("render", path, "-o", "out.png")
        return self.read_image("out.png")[2, 2]

    def test_a_png_and_a_raw_file(self):
        self.write_file("a/data/green.png", Image([[GREEN] * 4] * 4))
        self.write_file("a/blue.bin", b"\x00\x1f" * 16)
        png = 'texture(GX_TF_RGB565, 4, 4, png("data\\green.png"))'
        self.assertEqual(
            self.render_vector(self.write_file("a/png.vec", make_data_vector(png))), GREEN
        )
        self.assertEqual(
            self.render_vector(self.write_file("a/raw.vec", make_data_vector('file("blue.bin")'))),
            BLUE,
        )
        self.assert_rejected(
            "render", "a/png.vec", "-o", "a/data/green.png", expected_message="green.png"
        )

    def test_an_include_is_found_in_a_common_directory_above_and_read_once(self):
        self.write_file("gx/common/red.inc", 'include "inner.inc"\nvoid red() { bar(0, 16, RED); }')
        self.write_file("gx/common/inner.inc", '#include "red.inc"\n#define RED #ff0000')
        includes = 'include "common/red.inc"\n#include "../../common/red.inc"\n'
        path = self.write_file("gx/a/b/c.vec", GX_START + includes + "red()")
        self.assertEqual(self.render_vector(path), RED)

    def test_an_error_in_an_include_names_both_places(self):
        self.write_file("a.inc", "void f(int n) {\n    GXSetNumChans(1 / n);\n}\n")
        self.write_file("a.vec", 'system gx\nsize 8 8\ninclude "a.inc"\n\nf(0)\n')
        self.assert_rejected(
            "render",
            "a.vec",
            "-o",
            "out.png",
            expected_message="a.inc:2:21: error: division by zero (called from a.vec:5)",
        )

    def test_files_elsewhere_are_out_of_reach(self):
        self.write_file("other.inc", "private_words")
        self.write_file("other.bin", "private_words")
        self.write_file("in/notes.txt", "private_words")
        self.write_file("in/.hidden/a.inc", "private_words")
        (self.directory / "in/link.inc").symlink_to("../other.inc")
        (self.directory / "in/text.inc").symlink_to("notes.txt")
        (self.directory / "in/up").symlink_to("..")
        for line in (
            'include "../other.inc"',
            'include "other.inc"',
            'include "link.inc"',
            'include "text.inc"',
            'include "notes.txt"',
            'include ".hidden/a.inc"',
            f'include "{self.directory}/other.inc"',
            'include "common/../../other.inc"',
            'u8 a[] = file("up/other.bin")',
            'u8 a[] = file("notes.txt")',
        ):
            self.write_file("in/a.vec", FACES + line)
            output = self.run_goldpipe("render", "in/a.vec", "-o", "out.png", status=2).stderr
            self.assertNotIn("private_words", output, line)

    def test_includes_have_a_depth_limit(self):
        for depth in range(20):
            self.write_file(f"{depth}.inc", f'include "{depth + 1}.inc"\n')
        self.write_file("a.vec", FACES + 'include "0.inc"\n')
        self.assert_rejected(
            "render", "a.vec", "-o", "out.png", expected_message="limit of 16 nested includes"
        )


class Pages(CommandTest):
    def test_the_page_of_calls_is_current(self):
        self.assertEqual(
            self.run_goldpipe("list", "calls", "--markdown").stdout,
            (ROOT / "docs/reference/calls.md").read_text(encoding="utf-8"),
            "run: goldpipe list calls --markdown > docs/reference/calls.md",
        )

    def test_the_examples_meet_their_expectations(self):
        page = (ROOT / "docs/reference/vectors.md").read_text(encoding="utf-8")
        examples = [
            text for text in re.findall(r"```c\n(.*?)```", page, re.S) if "\nsystem " in text
        ]
        self.assertEqual(len(examples), 2)
        for number, text in enumerate(examples):
            self.write_file(f"vectors/{number}.vec", text)
        lines = self.run_goldpipe("bless", "--strict").stderr.splitlines()
        # An example of rejection draws nothing under a .Rej microcode.
        warnings = [line for line in lines if ".Rej.png is one flat color" not in line]
        self.assertEqual(warnings, ["suite: ./vectors"])


if __name__ == "__main__":
    unittest.main()
