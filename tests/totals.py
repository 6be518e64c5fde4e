#!/usr/bin/env python3
"""Prints "N passed, N failed" for the test cases in a Meson log (meson-logs/testlog.json)."""

import argparse
import json
import re
from collections import Counter
from pathlib import Path


def count_cases(result: str, output: str) -> Counter[str]:
    """Reads the totals of cmocka and unittest. A program that has none counts as one case."""

    def sum_matches(pattern: str) -> int:
        return sum(map(int, re.findall(pattern, output, re.MULTILINE)))

    if result == "SKIP":
        return Counter(skipped=1)
    ran = sum_matches(r"^\[=+\] .*?(\d+) test\(s\) run") + sum_matches(r"^Ran (\d+) tests? in")
    skipped = sum_matches(r"^\[ +SKIPPED +\] .*?(\d+) test\(s\)") + sum_matches(
        r"^[A-Z]+ \(.*skipped=(\d+)"
    )
    failed = (
        sum_matches(r"^ (\d+) FAILED TEST")
        + sum_matches(r"^FAILED \(.*failures=(\d+)")
        + sum_matches(r"^FAILED \(.*errors=(\d+)")
    )
    failed = 0 if result == "OK" else max(failed, 1)
    return Counter(passed=max(max(ran, 1) - failed - skipped, 0), failed=failed, skipped=skipped)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    totals: Counter[str] = Counter()
    for line in parser.parse_args().log.read_text(encoding="utf-8").splitlines():
        test = json.loads(line)
        totals += count_cases(test["result"], f"{test['stdout']}\n{test.get('stderr', '')}")
    print(
        f"{totals['passed']} passed, {totals['failed']} failed"
        + (f", {totals['skipped']} skipped" if totals["skipped"] else "")
    )


if __name__ == "__main__":
    main()
