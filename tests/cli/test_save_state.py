"""N64 save states and RDRAM images: finding tasks, and choosing the model or the interpreter."""

import gzip
import json
import struct
import unittest
import zipfile

import n64_state as n64
from helper import BLUE, GREEN, RED, CommandTest

UNMODELED = "RSP Gfx ucode S2DEX  1.07 "
OLD_RELEASE = "RSP Gfx ucode F3DEX         1.21 "
FILL_GREEN = n64.encode_fill(n64.GREEN_FILL)


def create_memory(*versions):
    memory = n64.Memory()
    for version in versions:
        memory.add_task(version)
    return memory


class SaveStateTest(CommandTest):
    def assert_renders(self, data, color, *options):
        """Returns the image and stderr."""
        self.write_file("game.st", bytes(data))
        (self.directory / "out.png").unlink(missing_ok=True)
        done = self.run_goldpipe("render", "game.st", "-o", "out.png", *options)
        image = self.read_image("out.png")
        self.assertEqual(image[3, 3], color, done.stderr)
        return image, done.stderr

    def assert_fails(self, data, message, *options):
        self.write_file("game.st", bytes(data))
        self.assert_rejected(
            "render", "game.st", "-o", "out.png", *options, expected_message=message
        )


class Formats(SaveStateTest):
    def test_every_format_opens_without_options(self):
        memory = create_memory(n64.F3DEX2)
        project64 = memory.pack_project64_state()
        for name, data, height in [
            ("Mupen64Plus", memory.pack_mupen_state(), 12),
            ("gzip", gzip.compress(memory.pack_mupen_state(), 1), 12),
            ("Project64", project64, 12),
            ("Project64, 8 MiB", memory.pack_project64_state(8 << 20), 12),
            ("Project64, 64-bit", memory.pack_project64_state(is_64_bit=True), 12),
            ("deflated", n64.pack_zip(project64), 12),
            ("stored", n64.pack_zip(project64, zipfile.ZIP_STORED), 12),
            ("big-endian", memory.data, n64.HEIGHT),
            ("little-endian", n64.swap_words(memory.data), n64.HEIGHT),
        ]:
            with self.subTest(name):
                image, messages = self.assert_renders(data, RED)
                self.assertEqual(image.size, (n64.WIDTH, height))
                self.assertIn("runs on the model of F3DEX2 2.08", messages)
                self.assertNotIn("warning", messages)

    def test_the_height_follows_the_video_mode(self):
        memory = create_memory(n64.F3DEX2)
        for video, height in [
            ({13: 1024}, 240),
            ({13: 2048}, 480),
            ({13: 1024, 10: 47 << 16 | 617}, 288),
            ({13: 1024, 0: 0x42, 2: 2 * n64.WIDTH}, 480),
            ({2: 320}, n64.HEIGHT),
            ({0: 0}, n64.HEIGHT),
        ]:
            with self.subTest(video):
                image, _ = self.assert_renders(memory.pack_mupen_state(video=video), RED)
                self.assertEqual(image.size, (n64.WIDTH, height))
        image, _ = self.assert_renders(memory.pack_mupen_state(), RED, "--size", "8x4")
        self.assertEqual(image.size, (8, 4))

    def test_damaged_files_are_rejected(self):
        memory = create_memory(n64.F3DEX2)
        mupen, project64 = memory.pack_mupen_state(), memory.pack_project64_state()
        archive = n64.pack_zip(project64, zipfile.ZIP_STORED)
        size_offset = archive.rindex(b"PK\1\2") + 24
        for data, message in [
            (mupen[:8], "Mupen64Plus save state is truncated"),
            (mupen[:-5000], "Mupen64Plus save state is truncated"),
            (b"M64+SAVE\0\2" + mupen[10:], "format version 2"),
            (project64[:4] + b"\xff" * 4 + project64[8:], "invalid RDRAM size"),
            (archive[:-30], "ZIP archive is truncated"),
            (archive[:999] + b"x" + archive[1000:], "ZIP archive's data is corrupt"),
            (archive[:size_offset] + b"\xff" * 4 + archive[size_offset + 4 :], "limit of 67108864"),
            (n64.Memory().pack_mupen_state(), "no graphics OSTask"),
        ]:
            with self.subTest(message):
                self.assert_fails(data, message)


class Tasks(SaveStateTest):
    def test_the_task_in_dmem_is_chosen_and_all_are_listed(self):
        memory = create_memory(n64.F3DEX2)
        memory.add_task(n64.F3DEX, FILL_GREEN)
        self.assert_renders(memory.pack_mupen_state(memory.tasks[0]), RED)
        state = memory.pack_mupen_state(memory.tasks[1])
        _, messages = self.assert_renders(state, GREEN)
        self.assertRegex(messages, r"0x002000 .*F3DEX fifo 2.08 .*1 draws? to 0x004000\n")
        self.assertRegex(messages, r"0x002100 .*F3DEX 1.23 .*started last")
        self.assert_renders(state, RED, "--dl", "0x80002000")

    def test_a_task_that_is_only_in_dmem(self):
        memory = create_memory(n64.F3DEX2)
        memory.write(n64.TASKS, bytes(64))
        self.assert_renders(memory.pack_mupen_state(memory.tasks[0]), RED)

    def test_a_task_that_its_microcode_changed_in_dmem(self):
        memory = create_memory(n64.F3DEX2, UNMODELED)
        changed = memory.tasks[1][:48] + memory.tasks[0][48:]
        self.assert_renders(memory.pack_mupen_state(changed), RED)

    def test_an_image_prefers_the_copy_with_physical_addresses(self):
        memory = create_memory(n64.F3DEX2)
        memory.add_task(commands=FILL_GREEN, segment=0)
        self.assert_renders(memory.data, GREEN)

    def test_after_an_audio_task_the_displayed_image_is_chosen(self):
        memory = create_memory(n64.F3DEX2)
        memory.add_task(commands=n64.encode_fill(n64.GREEN_FILL, color_image=0x5000))
        audio = struct.pack(">I", 2) + memory.tasks[0][4:]
        self.assert_renders(memory.pack_mupen_state(audio, {1: 0x5040}), GREEN)

    def test_a_list_that_is_broken_or_draws_nothing_is_not_chosen(self):
        for commands, description in (b"", "no draws"), (b"\xde\0\0\0\0\x7f\0\0", "does not run"):
            memory = create_memory(n64.F3DEX2)
            memory.add_task(commands=commands)
            _, messages = self.assert_renders(memory.pack_mupen_state(memory.tasks[1]), RED)
            self.assertIn(description, messages)

    def test_tasks_alternate_microcodes(self):
        memory = create_memory(n64.F3DEX2)
        memory.add_task(n64.F3DEX, n64.encode_fill(n64.GREEN_FILL, right=8))
        lists = ["--dl", "0x2000", "--dl", "0x2100"]
        for options in [], ["--microcode", "F3DEX2", "--microcode", "F3DEX"]:
            image, messages = self.assert_renders(memory.data, GREEN, *lists, *options)
            self.assertEqual(image[20, 3], RED)
            self.assertNotIn("warning", messages)
        self.assert_fails(memory.data, "2 of --microcode and 0 of --dl", *options)
        self.assert_fails(memory.data, "is not from a list for F3DEX2", *lists, *options[:2])

    def test_a_wrong_microcode_is_reported(self):
        data = create_memory(n64.F3DEX2).data
        for options in [], ["--dl", "0x2000"]:
            _, messages = self.assert_renders(data, RED, "--microcode", "F3DEX2.Rej", *options)
            self.assertRegex(messages, "warning: .*F3DEX fifo 2.08.*selected model, F3DEX2.Rej")

    def test_too_many_tasks(self):
        memory = create_memory(n64.F3DEX2)
        for index in range(64):
            task = memory.tasks[0][:48] + struct.pack(">4I", 0x3000 + 8 * index, 0, 0, 0)
            memory.write(0x6000 + 64 * index, task)
        self.assert_fails(memory.data, "limit of 64 graphics tasks")
        self.assert_renders(memory.data, RED, "--dl", "0x2000")


class ModelOrInterpreter(SaveStateTest):
    def test_other_microcodes_are_interpreted(self):
        for version in UNMODELED, OLD_RELEASE, "RSP SW Version: 2.0G, 09-30-96", "":
            with self.subTest(version):
                _, messages = self.assert_renders(create_memory(version).data, BLUE)
                self.assertIn("runs on the RSP interpreter", messages)

    def test_the_option_chooses(self):
        self.assert_renders(create_memory(n64.F3DEX2).data, BLUE, "--rsp", "interpreter")
        self.assert_renders(create_memory(OLD_RELEASE).data, RED, "--rsp", "model")
        self.assert_fails(create_memory(UNMODELED).data, "has no model", "--rsp", "model")

    def test_loading_an_unmodeled_microcode_selects_the_interpreter(self):
        memory = n64.Memory()
        memory.write(0x7000, b"RSP Gfx ucode S2DEX       fifo 2.08  ")
        memory.add_task(commands=n64.pack_words([0xE1000000, 0x7000, 0xDD0007FF, n64.TEXT]))
        self.assert_renders(memory.data, BLUE)

    def test_a_version_string_alone_selects_the_nearest_model(self):
        memory = n64.Memory(code=[])
        memory.add_task(OLD_RELEASE)
        _, messages = self.assert_renders(memory.data, RED)
        self.assertIn("nearest model, F3DEX 1.23", messages)
        self.assert_fails(memory.data, "microcode's code", "--rsp", "interpreter")
        memory.write(n64.TASKS, bytes(64))
        self.assert_renders(n64.swap_words(memory.data), RED, "--dl", "0x2000")

    def test_a_microcode_that_never_halts(self):
        memory = n64.Memory(code=[0x08000020, 0])
        memory.add_task(UNMODELED)
        self.assert_fails(memory.data, "limit of 67108864 instructions")

    def test_a_microcode_that_overwrites_its_list_gives_one_image(self):
        clear_commands = [0x40800000, 0x40820800, 0x3403002F, 0x40831800]  # DMA of 48 zero bytes
        memory = n64.Memory(code=n64.MICROCODE[:-1] + clear_commands + n64.MICROCODE[-1:])
        memory.add_task(UNMODELED)
        memory.add_task(UNMODELED)
        self.assert_renders(memory.data, BLUE)
        self.run_goldpipe("check", "game.st", "out.png")

    def test_commands_work_under_both(self):
        state = create_memory(n64.F3DEX2).pack_project64_state()
        for rsp, color, word in ("model", RED, "f801f801"), ("interpreter", BLUE, "3f003f"):
            with self.subTest(rsp):
                arguments = ["game.st", "--rsp", rsp]
                image, _ = self.assert_renders(state, color, "--rsp", rsp)
                self.run_goldpipe("check", *arguments, "out.png")
                self.assertIn(word, self.run_goldpipe("disasm", *arguments).stdout.lower())
                trace = self.run_goldpipe("explain", *arguments, "--pixel", "3,3").stdout
                self.assertIn("Fill Rectangle", trace)

                for x in range(n64.WIDTH * 4):
                    image[x % n64.WIDTH, x // n64.WIDTH] = GREEN
                self.write_file("wrong.png", image)
                self.run_goldpipe("check", *arguments, "wrong.png", status=1)
        self.assert_rejected("explain", *arguments, "--vertex", 0, expected_message="need a model")

    def test_a_directory_of_images_is_checked_under_the_given_microcode(self):
        memory = create_memory("")
        memory.write(n64.TASKS, bytes(64))
        self.write_file("game.bin", bytes(memory.data))
        arguments = ["game.bin", "--dl", "0x2000", "--microcode", "F3DEX2"]
        self.run_goldpipe("export", "--format", "rdram", "-o", "out", *arguments)
        self.run_goldpipe("check", "out/golden", *arguments)

    def test_export_gives_a_plugin_the_task(self):
        memory = create_memory(UNMODELED)
        self.write_file("game.pj", memory.pack_project64_state())
        for _ in range(2):
            self.run_goldpipe("export", "--format", "rdram", "-o", "out", "game.pj")
        self.run_goldpipe("check", "out/golden", "game.pj")
        (scene,) = json.loads(self.read_text("out/manifest.json"))["scenes"]
        self.assertEqual([n64.pack_words(task) for task in scene["tasks"]], memory.tasks)
        self.assertEqual([scene["color_image"], scene["height"]], [n64.COLOR_IMAGE, 12])
        self.assertEqual(self.read_image(f"out/{scene['golden']}")[3, 3], BLUE)
        self.assertTrue(
            (self.directory / "out" / scene["file"]).read_bytes().startswith(memory.data)
        )


if __name__ == "__main__":
    unittest.main()
