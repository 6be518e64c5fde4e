"""The HTML report in headless Chromium and Firefox, driven by browser_probe.js.

CHROMIUM and FIREFOX name the browsers if they are not on the PATH.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import threading
import unittest
from pathlib import Path
from urllib.parse import unquote

from helper import FACES, ROOT, UNCULLED, CommandTest

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
FIREFOX = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
TIMEOUT_SECONDS = 300

# Neither browser may use the network.
CHROMIUM_OPTIONS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--enable-logging=stderr",
    "--window-size=1280,720",
]
FIREFOX_PREFERENCES = {
    "browser.dom.window.dump.enabled": True,
    "browser.preonboarding.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}

NAME = 'gx/z<marquee>"&amp;%#'
COMMENT = "</script><script>injected = 1</script><marquee> @SCRIPT@ <!--"
# The name of each failing case, its vector and the deviation that draws the backend's image.
FAILURES = [
    ("gx/bump", "docs/examples/emboss.vec", "bump-tangent-from-cross"),
    ("gx/palette", "vectors/gx/tlut/entry-byte-order.vec", "tlut-ia8-swapped"),
    ("n64/palette", "vectors/n64/tlut/i4-and-ia4.vec", "tlut-banks-collapsed"),
    ("n64/reject", "docs/examples/vanished.vec", "rej-clips-instead"),
]


def expect_view(name):
    return [name, "#" + name]


class Browser(CommandTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        for system in ["gx", "n64"]:
            common = f"vectors/{system}/common"
            shutil.copytree(ROOT / common, self.directory / common)
        for name, path, deviation in FAILURES:
            options = ["--profile", "hardware", "--deviation", deviation]
            self.add_backend_image(name, *options, vector=(ROOT / path).read_text())
        self.add_backend_image(
            NAME, "--deviation", "cull-reversed", vector=f"// {COMMENT}\n\n{FACES}"
        )
        self.add_backend_image("gx/right", vector=UNCULLED)
        self.write_file("vectors/gx/absent.vec", FACES)
        outputs = ["--json", "results.json", "--html", "direct.html"]
        self.run_goldpipe("check", "out", "--profile", "hardware", *outputs, status=1)
        self.run_goldpipe("merge", "results.json", "--html", "report.html", status=1)
        self.assertEqual(self.read_text("report.html"), self.read_text("direct.html"))

    def run_probe(self, *command):
        script = Path(__file__).with_name("browser_probe.js").read_text()
        self.write_file("probed.html", self.read_text("report.html") + f"<script>{script}</script>")
        with subprocess.Popen(
            [*command, (self.directory / "probed.html").as_uri()],
            env={**os.environ, "HOME": str(self.directory), "TMPDIR": str(self.directory)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as browser:
            watchdog = threading.Timer(TIMEOUT_SECONDS, os.killpg, [browser.pid, signal.SIGKILL])
            watchdog.start()
            output = ""
            for line in browser.stdout:
                output += line
                if "observed=" in line:
                    os.killpg(browser.pid, signal.SIGKILL)
            watchdog.cancel()
        self.assertIn("observed=", output)
        return json.loads(unquote(re.search("observed=([^;]*);", output)[1]))

    def assert_overview(self, observed):
        faults = json.loads(self.read_text("results.json"))["faults"]
        self.assertEqual(observed["firstView"], ["overview", ""])
        self.assertEqual(len(faults), 6)  # five deviations and a missing image
        self.assertEqual(
            observed["faults"],
            [["1 case", f"{n}. {fault['summary']}"] for n, fault in enumerate(faults, 1)],
        )
        self.assertEqual(observed["byFault"], [fault["cases"] for fault in faults])
        self.assertLessEqual(set("JKOFSW/+0↑↓←→"), set(observed["keys"]))

    def assert_navigation(self, observed):
        order = ["gx/bump", "gx/palette", NAME, "n64/palette", "n64/reject"]
        expected = {
            "order": [*order, "gx/absent", "gx/right"],
            "steps": [expect_view(order[index]) for index in [0, 1, 2, 1, 0]],
            "byChip": [["gx/right"], expect_view("gx/right")],
            "bySearch": [["gx/absent"], expect_view("gx/absent")],
            "noMatch": [[], expect_view("gx/absent")],
            "filteredAddress": expect_view("gx/right"),
            "click": expect_view("gx/bump"),
            "encodedAddress": expect_view("gx/right"),
            "unknownAddress": [expect_view("gx/righ"), ["gx/right"]],
        }
        self.assertEqual({key: observed[key] for key in expected}, expected)

    def assert_case_view(self, observed):
        all_images = "Expected,Actual,Difference,Counted"
        expected = {
            "captions": all_images,
            "diagnosisOnScreen": True,
            "smoothing": "pixelated",
            "readout": ["(20, 4)", "expected #000000", "actual #00ff00", "0 +255 0", "wrong"],
            "flips": [["Actual", "48x"], ["Expected", "48x"], [all_images, "48x"]],
            "copyLabel": "Copied",
            "scrollTops": [200, 0],
            "injected": False,
            "requests": [],
        }
        self.assertEqual({key: observed[key] for key in expected}, expected)
        self.assertEqual(shlex.split(observed["clipboard"])[2], f"vectors/{NAME}.vec")
        for part in [NAME, COMMENT, "cull-reversed", "final color"]:
            self.assertIn(part, observed["text"])

    def assert_details(self, details):
        rows = {name: {row[0]: row[1:] for row in case["rows"]} for name, case in details.items()}
        # The left panel's basis is right-handed, and the cross product negates its t vector.
        self.assertRegex(details["gx/bump"]["difference"][0], r"^vertex \d+ / texgen 1 / basis t$")
        self.assertEqual(rows["gx/bump"]["basis t"], ["(0, 0.125, 0)", "(0, -0.125, 0)"])
        self.assertEqual(rows["gx/bump"]["eye basis handedness"], ["right-handed", "left-handed"])
        self.assertEqual(len(rows["gx/bump"]["ds"]), 1)
        self.assertEqual("-" + rows["gx/bump"]["dt"][0], rows["gx/bump"]["dt"][1])
        # Entry 0 has the largest difference between its two bytes.
        self.assertEqual(rows["gx/palette"]["entry"], ["0xf800"])
        self.assertRegex(rows["gx/palette"]["loaded by"][0], "^palette load 1: ")
        self.assertEqual(len(rows["n64/palette"]["palette entry"]), 2)
        self.assertIn("palette load", rows["n64/palette"])
        # Ratio 2 doubles the 320x240 viewport about its center.
        self.assertEqual(
            details["n64/reject"]["difference"], ["triangle 1 / verdict", "rejected", "clipped"]
        )
        box = rows["n64/reject"]["in pixels (left, top, right, bottom)"]
        self.assertEqual(box[0], "(-160, -120, 480, 360)")

    def assert_commands_reproduce(self, details):
        for case in details.values():
            options = {"cwd": case["directory"], "env": {"GOLDPIPE_PROFILE": "documented"}}
            check, *explains = (shlex.split(command)[1:] for command in case["commands"])
            self.run_goldpipe(*check, status=1, **options)
            outputs = [self.run_goldpipe(*words, **options).stdout.rstrip() for words in explains]
            self.assertEqual(outputs, case["traces"])

    def assert_report(self, observed):
        self.assertEqual(observed["errors"], [])
        self.assert_navigation(observed)
        self.assert_case_view(observed)
        self.assert_details(observed["details"])
        self.assert_commands_reproduce(observed["details"])
        self.assert_overview(observed)

    @unittest.skipUnless(CHROMIUM, "needs Chromium")
    def test_chromium(self):
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        profile = f"--user-data-dir={self.directory / 'profile'}"
        self.assert_report(self.run_probe(CHROMIUM, *CHROMIUM_OPTIONS, *sandbox, profile))

    @unittest.skipUnless(FIREFOX, "needs Firefox")
    def test_firefox(self):
        self.write_file(
            "profile/user.js",
            "".join(
                f'user_pref("{name}", {json.dumps(value)});\n'
                for name, value in FIREFOX_PREFERENCES.items()
            ),
        )
        options = ["--headless", "--no-remote", "--width=1280", "--height=720"]
        self.assert_report(
            self.run_probe(FIREFOX, *options, "--profile", self.directory / "profile")
        )


if __name__ == "__main__":
    unittest.main()
