"""The faults of a run. A backend's bug is simulated by rendering an edited vector."""

import json
import unittest

from helper import BLACK, FACES, GX_START, CommandTest, Image, make_n64_fill

PLAIN = "// One front face.\n" + GX_START + "bar(4, 12, #ff0000);\n"


def make_blended_vector(factor, color="#40c08060"):
    return (
        PLAIN
        + f"GXSetBlendMode(GX_BM_BLEND, GX_BL_ONE, {factor}, GX_LO_NOOP);\nbar(8, 24, {color});\n"
    )


def make_n64_vector(source):
    return make_n64_fill("0x00010001", "F3DEX2") + (
        "gsDPPipeSync()\n"
        "gsDPSetCycleType(G_CYC_1CYCLE)\n"
        "gsDPSetRenderMode(G_RM_OPA_SURF, G_RM_OPA_SURF2)\n"
        "gsDPSetPrimColor(0, 0, 0, 248, 0, 255)\n"
        "gsDPSetEnvColor(248, 0, 128, 255)\n"
        f"gsDPSetCombineLERP(0, 0, 0, {source}, 0, 0, 0, 1, 0, 0, 0, {source}, 0, 0, 0, 1)\n"
        "gsDPFillRectangle(1, 1, 7, 7)\n"
    )


class Faults(CommandTest):
    def add_misdrawn_case(self, name, vector, drawn_vector):
        self.add_backend_image(name, vector=drawn_vector)
        self.write_file(f"vectors/{name}.vec", vector)

    def add_blend_bug(self):
        for name, color in [("a", "#40c08060"), ("b", "#2040e030")]:
            self.add_misdrawn_case(
                name,
                make_blended_vector("GX_BL_INVSRCALPHA", color),
                make_blended_vector("GX_BL_SRCCLR", color),
            )
        self.add_backend_image("plain", vector=PLAIN)

    def get_faults(self, *arguments, status=1):
        report = json.loads(self.run_goldpipe(*arguments, "--json", "-", status=status).stdout)
        return [
            (fault["summary"], fault["confirmed"], fault["cases"]) for fault in report["faults"]
        ]

    def test_a_wrong_selector_is_confirmed_in_the_terms_of_the_sdk(self):
        self.add_blend_bug()
        self.write_file("vectors/absent.vec", PLAIN)
        summary = "drawn as if GXSetBlendMode's factor GX_BL_INVSRCALPHA were GX_BL_SRCCLR"
        self.assertEqual(
            self.get_faults("check", "out"),
            [(summary, True, ["a", "b"]), ("no image", False, ["absent"])],
        )
        text = self.run_goldpipe("check", "out", "--new-baseline", "known.txt", status=1).stdout
        self.assertEqual(text.splitlines()[:2], [f"Fault 1 of 2: {summary}", "  2 cases: a, b"])
        self.assertIn(f"a fails  # {summary}\n", (self.directory / "known.txt").read_text())

        result = self.get_results("check", "out", status=1)["a"]
        self.assertEqual(result["mutations"][0], summary)
        self.assertEqual(result["draws"], [{"draw": 1, "wrong": 4 * 10}])

    def test_a_combiner_input_is_confirmed_in_the_terms_of_gbi(self):
        self.add_misdrawn_case("a", make_n64_vector("ENVIRONMENT"), make_n64_vector("PRIMITIVE"))
        [(summary, is_confirmed, _)] = self.get_faults("check", "out")
        self.assertRegex(summary, "gDPSetCombineLERP's .* ENVIRONMENT were PRIMITIVE")
        self.assertTrue(is_confirmed)

    def test_a_passing_case_disproves_a_mutation(self):
        self.add_blend_bug()
        self.add_backend_image(
            "right", vector=make_blended_vector("GX_BL_INVSRCALPHA", "#20808040")
        )
        for _, is_confirmed, _ in self.get_faults("check", "out"):
            self.assertFalse(is_confirmed)

    def test_a_passing_case_disproves_a_rule(self):
        self.add_backend_image("wrong", "--deviation", "cull-reversed")
        self.assertRegex(self.get_faults("check", "out")[0][0], "^cull-reversed: ")
        self.add_backend_image("right")
        self.assertEqual(self.get_faults("check", "out"), [("unexplained", False, ["wrong"])])
        self.assertNotIn("cull-reversed", self.run_goldpipe("check", "out", status=1).stdout)

    def test_a_passing_case_disproves_a_flip(self):
        self.add_backend_image("right", vector=PLAIN)
        self.add_backend_image("wrong", vector=PLAIN)
        self.write_file("out/wrong.png", Image(self.read_image("out/wrong.png").rows[::-1]))
        self.assertNotIn("flipped", self.run_goldpipe("check", "out", status=1).stdout)

    def test_an_unconfirmed_suspect(self):
        self.add_blend_bug()
        for name in "ab":
            image = self.read_image(f"out/{name}.png")
            for x in range(8, 24):
                for y in range(10):
                    image[x, y] = (7 * x, 20 * y, 90)
            self.write_file(f"out/{name}.png", image)
        [(summary, is_confirmed, cases)] = self.get_faults("check", "out")
        self.assertRegex(summary, "^suspect, not confirmed: GXSetBlendMode's ")
        self.assertEqual((is_confirmed, cases), (False, ["a", "b"]))

    def test_a_shifted_image(self):
        self.add_backend_image("right", vector=PLAIN)
        self.add_backend_image("a", vector=PLAIN)
        rows = self.read_image("out/a.png").rows
        self.write_file("out/a.png", Image([[BLACK] * 4 + row[:-4] for row in rows]))
        self.assertRegex(self.get_faults("check", "out")[0][0], r"shifted by \(4, 0\) pixels")

    def test_a_blank_image_gets_no_speculative_cause(self):
        self.add_backend_image("a", "--deviation", "cull-reversed", vector=PLAIN)
        [(summary, is_confirmed, _)] = self.get_faults("check", "out")
        self.assertRegex(summary, "^blank image")
        self.assertFalse(is_confirmed)
        self.assertEqual(self.get_results("check", "out", status=1)["a"]["causes"], ["blank"])

    def test_an_expected_failure_keeps_its_cause(self):
        self.add_backend_image("a", "--deviation", "cull-reversed", vector=FACES)
        arguments = ["check", "out", "--baseline", "known.txt"]
        self.write_file("known.txt", "version 1\na fails as cull-reversed\n")
        self.assertEqual(self.get_results(*arguments)["a"]["causes"], ["cull-reversed"])
        self.assertRegex(self.get_faults(*arguments, status=0)[0][0], "^cull-reversed: ")

    def test_merge_joins_the_faults_of_shards(self):
        self.add_blend_bug()
        for name in "ab":
            self.run_goldpipe("check", "out", name, "--json", f"{name}.json", status=1)
        [(_, is_confirmed, cases)] = self.get_faults("merge", "a.json", "b.json")
        self.assertEqual((is_confirmed, cases), (True, ["a", "b"]))


if __name__ == "__main__":
    unittest.main()
