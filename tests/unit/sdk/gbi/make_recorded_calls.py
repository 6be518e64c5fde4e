#!/usr/bin/env python3
"""Prints C that compiles each recorded gbi.h call against ultra64.h.

usage: make_recorded_calls.py RECORDING GBI_DEFINE ARRAY_NAME
"""
import sys
from pathlib import Path


def print_source(recording: Path, gbi_define: str, array_name: str) -> None:
    calls = [line.split("\t") for line in recording.read_text().splitlines()]
    print(f'#define {gbi_define}\n#include "sdk/gbi/recorded_calls.h"')
    for index, (call, _) in enumerate(calls):
        name, _, arguments = call.removeprefix("gs").removesuffix(")").partition("(")
        dynamic_call = f"g{name}(output++{', ' if arguments else ''}{arguments})"
        print(f"static Gfx *encode_{index}(Gfx *output) {{ {dynamic_call}; return output; }}")
    print(f"const struct recorded_call {array_name}[] = {{")
    for index, (call, expected) in enumerate(calls):
        print(f'    {{"{call}", "{expected}", encode_{index}}},')
    print(f"}};\nconst size_t {array_name}_count = {len(calls)};")


if __name__ == "__main__":
    print_source(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
