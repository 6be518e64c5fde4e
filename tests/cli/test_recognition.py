"""Thin N64 features, undefined and disputed pixels, and the XFB and scaled images of `check`."""

import json
import unittest

from helper import BLACK, BLUE, BY_PROFILE, FACES, GX_START, RED, CommandTest, Image

WHITE = (255, 255, 255)

N64_START = """system n64
size 64 32
microcode F3DEX2
gsDPSetRenderMode(G_RM_OPA_SURF, G_RM_OPA_SURF2);
gsDPSetCombineMode(G_CC_PRIMITIVE, G_CC_PRIMITIVE);
gsDPSetPrimColor(0, 0, 255, 255, 255, 255);
"""

N64_NOISE = (
    N64_START
    + """gsDPSetPrimColor(0, 0, 255, 255, 255, 128);
gsDPSetAlphaCompare(G_AC_DITHER);
gsDPFillRectangle(2, 2, 62, 30);
"""
)

# The edge at 8.4 lies between the two samples, at 8.25 and 8.75, of a backend that renders at 2x.
GX_BAR = GX_START + "bar(8.4f, 16, #ff0000);\n"


def create_image(width, height, get_color):
    return Image([[get_color(x, y) for x in range(width)] for y in range(height)])


def enlarge_image(image, scale):
    width, height = image.size
    return create_image(scale * width, scale * height, lambda x, y: image[x // scale, y // scale])


def blur_image(image):
    width, height = image.size

    def get_mean(x, y):
        pixels = [
            image[min(max(x + dx, 0), width - 1), min(max(y + dy, 0), height - 1)]
            for dx in (-1, 0, 1)
            for dy in (-1, 0, 1)
        ]
        return tuple(sum(channel) // 9 for channel in zip(*pixels))

    return create_image(width, height, get_mean)


class CheckTest(CommandTest):
    def render_image(self, vector, *options, output="-o"):
        self.run_goldpipe("render", self.write_file("drawn.vec", vector), output, "a.png", *options)
        return self.read_image("a.png")

    def check_image(self, vector, image, expected_status, *options):
        output = self.run_goldpipe(
            "check",
            self.write_file("scene.vec", vector),
            self.write_file("image.png", image),
            "--json",
            "-",
            *options,
            status=int(expected_status == "fail"),
        )
        (result,) = json.loads(output.stdout)["results"]
        self.assertEqual(result["status"], expected_status)
        return result


class ThinFeatures(CheckTest):
    def test_a_bar_may_move_but_not_vanish(self):
        for width in (1, 2):
            with self.subTest(width=width):
                vector = N64_START + f"gsDPFillRectangle(20, 8, {20 + width}, 20);\n"
                moved = N64_START + f"gsDPFillRectangle(21, 7, {21 + width}, 19);\n"
                self.check_image(vector, self.render_image(moved), "pass")
                self.check_image(vector, create_image(64, 32, lambda x, y: BLACK), "fail")

    def test_an_edge_may_be_antialiased_but_not_blurred(self):
        vector = N64_START + "gsDPFillRectangle(20, 8, 40, 20);\n"
        image = self.render_image(vector)
        self.check_image(vector, blur_image(image), "fail")
        for y in range(8, 20):
            image[20, y] = (128, 128, 128)
        self.check_image(vector, image, "pass")


class UndefinedPixels(CheckTest):
    def test_other_noise_passes_and_is_counted(self):
        image = self.render_image(N64_NOISE)
        for y in range(2, 30):
            for x in range(2, 62):
                image[x, y] = WHITE if (x * x + y) % 3 else BLACK
        result = self.check_image(N64_NOISE, image, "pass")
        self.assertEqual(result["pixels"]["undefined"], 60 * 28)

    def test_a_blank_image_of_noise_is_inconclusive(self):
        result = self.check_image(N64_NOISE, create_image(64, 32, lambda x, y: BLACK), "fail")
        self.assertIn("inconclusive", result["message"])

    def test_a_disputed_vector_warns_only_for_a_known_reading(self):
        vector = BY_PROFILE.replace("size", 'disputed "unknown"\nsize', 1)
        options = ("--profile", "hardware", "--no-diagnosis")
        image = self.render_image(vector, "--profile", "documented")
        result = self.check_image(vector, image, "warn", *options)
        self.assertEqual(result["pixels"]["undefined"], 16 * 10)
        image[24, 4] = WHITE
        self.check_image(vector, image, "fail", *options)
        self.check_image(vector, create_image(32, 16, lambda x, y: BLACK), "fail", *options)

    def test_a_reading_that_a_deviation_also_reproduces_fails(self):
        vector = (
            BY_PROFILE.replace("{0, 0, 0, 1}", "{0, 0, 0, 2}")
            .replace("GX_MTX2x4", "GX_MTX3x4")
            .replace("GX_TG_MTX2x4", "GX_TG_MTX3x4")
            .replace("{1, 0, 0.5f, 0}", "{3, 0, 0, 0}")
        )
        image = self.render_image(vector, "--profile=hardware", "--deviation=fast-path-on-3x4")
        result = self.check_image(vector, image, "fail", "--profile=hardware")
        self.assertLessEqual({"fast-path-on-3x4", "texgen-q-dropped"}, set(result["causes"]))


class Recognition(CheckTest):
    def test_the_xfb_passes_and_is_named(self):
        image = self.render_image(FACES, output="--xfb")
        self.assertEqual(self.check_image(FACES, image, "pass")["compared_as"], "the XFB")
        result = self.check_image(FACES, enlarge_image(image, 2), "pass")
        self.assertEqual(result["compared_as"], "the XFB at 2x")

    def test_a_wrong_xfb_fails(self):
        image = self.render_image(FACES, output="--xfb")
        image[5, 3] = BLUE
        result = self.check_image(FACES, image, "fail")
        self.assertEqual((result["compared_as"], result["pixels"]["wrong"]), ("the XFB", 1))
        image = self.render_image(FACES, "--deviation", "cull-reversed", output="--xfb")
        self.check_image(FACES, image, "fail")

    def test_the_xfb_does_not_hide_a_small_error_in_the_color_buffer(self):
        image = self.render_image(GX_START + "bar(0, 16, #838383);\n")
        result = self.check_image(GX_START + "bar(0, 16, #808080);\n", image, "fail")
        self.assertNotIn("compared_as", result)

    def test_the_native_color_buffer_is_not_named(self):
        self.assertNotIn("compared_as", self.check_image(FACES, self.render_image(FACES), "pass"))

    def test_each_sample_of_a_scaled_image_is_compared_at_its_position(self):
        def create_bar(first_column):
            return create_image(
                64, 32, lambda x, y: RED if first_column <= x < 32 and y < 20 else BLACK
            )

        result = self.check_image(GX_BAR, create_bar(17), "pass")
        self.assertEqual(result["compared_as"], "the color buffer at 2x")
        self.check_image(GX_BAR, create_bar(15), "fail")
        self.check_image(GX_BAR, create_bar(18), "fail")

    def test_an_enlarged_image_passes_and_one_wrong_sample_fails(self):
        for vector in FACES, N64_START + "gsDPFillRectangle(8, 0, 16, 10);\n":
            image = enlarge_image(self.render_image(vector), 3)
            self.check_image(vector, image, "pass")
            image[38, 14] = BLUE
            worst = self.check_image(vector, image, "fail")["worst"]
            self.assertEqual((worst["x"], worst["y"]), (12, 4))

    def test_another_size_fails(self):
        result = self.check_image(FACES, create_image(64, 16, lambda x, y: BLACK), "fail")
        self.assertIn("the image is 64x16, but the scene is 32x16", result["message"])


if __name__ == "__main__":
    unittest.main()
