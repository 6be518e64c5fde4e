"""What `check` excuses in its default mode, and what it does not."""

import unittest

from helper import BLACK, BLUE, BY_PROFILE, FACES, GX_START, RED, CommandTest, make_n64_fill


def make_gx_bar(left, right):
    return GX_START + f"bar({left}, {right}, #ff0000);\n"


# Two layers in one sloping plane, cut differently: which is in front is a matter of rounding.
COPLANAR = (
    GX_START
    + """
void slope(f32 from, f32 to, f32 lift, GXColor color) {
    GXSetChanMatColor(GX_COLOR0A0, color);
    GXBegin(GX_QUADS, GX_VTXFMT0, 4);
    for (int i = 0; i < 4; i++) {
        f32 x = i == 1 || i == 2 ? to : from;
        GXPosition3f32(x, i < 2 ? 0 : 16, lift - 0.25f - x / 128);
        GXTexCoord2f32(0, 0);
    }
    GXEnd();
}
slope(0, 32, 0, #ff0000);
slope(8, 24, LIFT, #0000ff);
"""
)

TWO_DEVIATIONS = BY_PROFILE + "bar(32, 16, #ffffff);\n"


class Tolerance(CommandTest):
    def render_image(self, vector, *options):
        self.run_goldpipe("render", self.write_file("drawn.vec", vector), "-o", "out.png", *options)
        return self.read_image("out.png")

    def run_check(self, vector, image, *options, status):
        return self.run_goldpipe(
            "check",
            self.write_file("scene.vec", vector),
            self.write_file("image.png", image),
            *options,
            status=status,
        ).stdout

    def test_an_edge_between_the_two_sample_points_may_fall_either_way(self):
        # A console samples column 8 at 8.583, inside the bar; most GPUs at 8.5, outside.
        without_column = self.render_image(make_gx_bar(9, 16))
        self.assertIn(
            "10 edge", self.run_check(make_gx_bar(8.54, 16), without_column, "-v", status=0)
        )
        self.run_check(make_gx_bar(8.54, 16), without_column, "--exact", status=1)

    def test_an_edge_a_whole_pixel_off_fails(self):
        output = self.run_check(make_gx_bar(8, 16), self.render_image(make_gx_bar(9, 16)), status=1)
        self.assertRegex(output, r"worst +\(8, ")
        self.assertNotIn("cull-reversed", output)

    def test_one_wrong_pixel_in_a_flat_area_fails(self):
        image = self.render_image(FACES)
        image[5, 3] = (252, 0, 0)
        self.assertIn("(5, 3)", self.run_check(FACES, image, status=1))
        image[5, 3] = (253, 2, 0)
        self.assertIn("1 rounding", self.run_check(FACES, image, "-v", status=0))

    def test_a_depth_tie_may_go_either_way_and_a_clear_gap_may_not(self):
        def make_layers(lift):
            return COPLANAR.replace("LIFT", lift)

        hidden = self.render_image(make_layers("-0.01f"))
        self.assertEqual(hidden[16, 8], RED)
        visible = self.render_image(make_layers("0.01f"))
        tie = make_layers("0.0000002f")
        for image in (hidden, visible):
            self.run_check(tie, image, status=0)

        # A pixel has the class of the first variation that accepts it. All of them have exact depth
        # slopes, so the class is "depth tie" only if the reference has those too.
        options = ("-v", "--deviation", "dolphin-depth-plane")
        reports = [self.run_check(tie, image, *options, status=0) for image in (hidden, visible)]
        self.assertIn("depth tie", "".join(reports))
        self.run_check(make_layers("-0.01f"), visible, status=1)
        self.run_check(make_layers("0.01f"), hidden, status=1)

    def test_an_n64_edge_may_move_one_pixel_but_not_two(self):
        vector = make_n64_fill(microcodes="F3DEX")
        image = self.render_image(vector)
        for column, status in ((8, 0), (9, 1)):
            for y in range(8):
                image[column, y] = RED
            self.run_check(vector, image, status=status)

    def test_an_n64_backend_may_keep_eight_bits(self):
        vector = make_n64_fill("0x80018001", "F3DEX")  # red 16 of 31 stands for 128 to 135
        image = self.render_image(vector)
        for red, status in ((128, 0), (135, 0), (148, 1), (116, 1)):
            image[3, 3] = (red, 0, 0)
            self.run_check(vector, image, status=status)

    def test_a_pair_of_deviations_is_named(self):
        image = self.render_image(
            TWO_DEVIATIONS,
            "--profile",
            "hardware",
            "--deviation",
            "cull-reversed",
            "--deviation",
            "texgen-input-ab01",
        )
        self.assertEqual((image[5, 3], image[20, 3]), (BLACK, RED))
        output = self.run_check(TWO_DEVIATIONS, image, "--profile", "hardware", status=1)
        self.assertRegex(output, "(?s)reproduced by texgen-input-ab01.*together with cull-reversed")

    def test_the_other_profile_is_named(self):
        image = self.render_image(BY_PROFILE, "--profile", "documented")
        self.assertIn(
            "documented", self.run_check(BY_PROFILE, image, "--profile", "hardware", status=1)
        )

    def test_an_unknown_error_is_not_given_a_name(self):
        image = self.render_image(FACES)
        image[5, 3] = BLUE
        output = self.run_check(FACES, image, status=1)
        self.assertIn("No known deviation", output)
        self.assertNotIn("cull-reversed", output)

    def test_a_blank_image_is_called_blank(self):
        output = self.run_check(
            make_gx_bar(0, 16), self.render_image(GX_START), "--new-baseline", "known.txt", status=1
        )
        self.assertIn("has a single color", output)
        self.assertNotIn("cull-reversed", self.read_text("known.txt"))

    def test_no_profile_is_picked_silently(self):
        self.write_file("scene.vec", BY_PROFILE)
        self.write_file("image.png", self.render_image(FACES))
        for line in ("check scene.vec image.png", "render scene.vec -o a.png"):
            output = self.run_goldpipe(*line.split(), status=2).stderr
            for part in ("texgen-input-ab01", "(S, T, 0, 1)", "(S, T, 1, 1)"):
                self.assertIn(part, output)


if __name__ == "__main__":
    unittest.main()
