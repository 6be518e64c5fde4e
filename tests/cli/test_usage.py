"""Options, help, lists, and the pages that are generated from the tables."""

import json
import re
import shlex
import shutil
import subprocess
import unittest

from helper import FACES, ROOT, CommandTest, make_n64_fill


class Usage(CommandTest):
    def list_commands(self):
        overview = self.run_goldpipe("--help").stdout
        return re.findall(r"^  (\w+)", overview.split("Commands:")[1].split("Scenes:")[0], re.M)

    def test_no_arguments(self):
        self.assert_rejected(expected_message="Commands:")

    def test_version(self):
        self.assertRegex(self.run_goldpipe("--version").stdout, r"^goldpipe \d+\.\d+\.\d+\n$")

    def test_every_help(self):
        self.assertLessEqual(
            {"render", "run", "bless", "check", "merge", "list"}, set(self.list_commands())
        )
        for command in self.list_commands():
            with self.subTest(command):
                done = self.run_goldpipe(command, "--help")
                self.assertIn(f"goldpipe {command} ", done.stdout)
                self.assertEqual(done.stderr, "")
                self.assertEqual(done.stdout, self.run_goldpipe("help", command).stdout)
                options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", done.stdout, re.M)
                self.assertEqual(len(options), len(set(options)))

    def test_examples_use_real_options(self):
        for line in re.findall(
            r"^# .*\ngoldpipe (.*)", self.run_goldpipe("help", "--format", "markdown").stdout, re.M
        ):
            with self.subTest(line):
                self.run_goldpipe(*shlex.split(re.split(" [>|] ", line)[0]), "--help")

    def test_errors_name_their_cause(self):
        for arguments, message in [
            ("rendr", "did you mean 'render'?"),
            ("render", "an argument is missing"),
            ("render a b", "'b' is one argument too many"),
            ("render a --porfile=x", "did you mean --profile?"),
            ("render a -Z", "there is no option -Z"),
            ("render a -o", "--output needs a value"),
            ("render a --strict=yes", "--strict takes no value"),
            ("render a --profile real", "hardware or documented"),
            ("render a --deviation bump-handednes", "did you mean 'bump-handedness'?"),
            ("render a --threads 0", "from 1 to 256"),
            ("render a --frame -1", "a whole number"),
            ("render a --frame 4294967296", "a whole number"),
            ("render a --size 320", "WxH"),
            ("render a --size 320x240x1", "WxH"),
            ("run --shard 3/2", "there is no shard 3 of 2"),
            ("list deviation", "did you mean 'deviations'?"),
        ]:
            with self.subTest(arguments):
                self.assert_rejected(*arguments.split(), expected_message=message)

    def test_the_environment_gives_defaults(self):
        self.write_file("a.vec", FACES)
        self.assert_rejected(
            "render",
            "a.vec",
            "-o",
            "a.png",
            env={"GOLDPIPE_ISA": "mmx"},
            expected_message="GOLDPIPE_ISA takes",
        )
        self.run_goldpipe(
            "render", "a.vec", "-o", "a.png", "--threads", 2, env={"GOLDPIPE_THREADS": "many"}
        )

    def test_lists(self):
        self.write_file("vectors/gx/faces.vec", FACES)
        self.write_file("vectors/n64/fill.vec", make_n64_fill())
        self.assertRegex(
            self.run_goldpipe("list", "vectors").stdout,
            r"^gx/faces +A front face and a back face.\nn64/fill +A filled square.\n$",
        )
        listed = json.loads(self.run_goldpipe("list", "--json").stdout)
        self.assertEqual(listed["vectors"][1]["microcodes"], ["F3DEX", "F3DEX2"])
        self.assertEqual(len(listed["microcodes"]), 18)
        self.assertIn("texgen-input-ab01", [rule["name"] for rule in listed["rules"]])
        self.assertGreaterEqual(len(listed["deviations"]), 40)
        calls = self.run_goldpipe("list", "calls").stdout
        self.assertIn("GXSetTexCoordGen2", calls)
        self.assertIn("gsSPVertex", calls)

    def test_generated_pages_are_current(self):
        for page, arguments in [
            ("reference/rules.md", "list rules --markdown"),
            ("reference/commands.md", "help --format markdown"),
        ]:
            with self.subTest(page):
                current = (ROOT / "docs" / page).read_text(encoding="utf-8")
                self.assertTrue(
                    self.run_goldpipe(*arguments.split()).stdout == current,
                    f"run: goldpipe {arguments} > docs/{page}",
                )

    @unittest.skipUnless(shutil.which("groff"), "needs groff")
    def test_man_page(self):
        done = subprocess.run(
            ["groff", "-man", "-ww", "-Tascii", "-P-cbou"],
            text=True,
            check=True,
            input=self.run_goldpipe("help", "--format", "man").stdout,
            capture_output=True,
        )
        self.assertEqual(done.stderr, "")
        self.assertIn("--rdp-commands FILE", done.stdout)

    @unittest.skipUnless(shutil.which("bash"), "needs bash")
    def test_bash_completion(self):
        script = self.run_goldpipe("help", "--format", "bash").stdout
        for line, words in [
            ("ble", "bless"),
            ("run --ju", "--junit"),
            ("list mi", "microcodes"),
            ("render --profile d", "documented"),
            ("render a", ""),
        ]:
            ask = (
                f"COMP_WORDS=(goldpipe {line}); COMP_CWORD={len(line.split())}\n"
                "_goldpipe; echo ${COMPREPLY[*]}"
            )
            self.assertEqual(
                subprocess.check_output(["bash", "-c", script + ask], text=True), words + "\n"
            )

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_completion(self):
        self.write_file("_goldpipe", self.run_goldpipe("help", "--format", "zsh").stdout)
        ask = '_arguments() { print -l -- "$@" }; words=(goldpipe run ""); CURRENT=3; . ./_goldpipe'
        self.assertRegex(
            subprocess.check_output(["zsh", "-fc", ask], cwd=self.directory, text=True),
            r"(?m)^--profile=\[.*\]:PROFILE:\(hardware documented\)$",
        )


if __name__ == "__main__":
    unittest.main()
