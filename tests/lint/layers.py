#!/usr/bin/env python3
"""Checks that includes run one way: a directory includes only itself and its dependencies."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A directory of ref/ may also include the dependencies of its dependencies.
DEPENDENCIES = {
    "base": "",
    "gx/state": "base",
    "gx/texture": "gx/state",
    "gx/pixel": "gx/texture",
    "gx/vertex": "gx/pixel",
    "gx/debug": "gx/vertex",
    "gx": "gx/debug",
    "n64/rdram": "base",
    "n64/rdp": "n64/rdram",
    "n64/rsp": "n64/rdram",
    "n64/f3dex": "n64/rdp n64/rsp",
    "n64/debug": "n64/f3dex",
    "n64": "n64/debug",
    "capture": "gx n64",
    "sdk": "capture",
    "oracle/io": "base",
    "oracle/vector": "sdk oracle/io",
    "oracle/scene": "oracle/vector",
    "oracle/check": "oracle/scene",
    "oracle/explain": "oracle/scene",
    "oracle/export": "oracle/scene",
    "oracle/diagnose": "oracle/check oracle/explain",
    "oracle/results": "oracle/diagnose",
    "oracle/convert": "oracle/export",
    "oracle/reduce": "oracle/convert oracle/results",
    "oracle/suite": "oracle/results oracle/export",
    "oracle/generate": "oracle/suite",
}

# The command reaches the consoles only through the public API and oracle/, also indirectly.
CLI_FORBIDDEN = ("gx/", "n64/", "sdk/", "capture/")


def get_layer(path: str) -> str | None:
    directory = path.rpartition("/")[0]
    return directory if directory in DEPENDENCIES else get_layer(directory) if directory else None


def get_allowed_layers(layer: str) -> set[str]:
    return {layer}.union(*(get_allowed_layers(name) for name in DEPENDENCIES[layer].split()))


def read_includes(source: Path) -> list[str]:
    return re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE)


def check_library() -> list[str]:
    errors = []
    for source in sorted((ROOT / "ref").rglob("*.[ch]")):
        if source.parent.name == "template":  # text that `export` writes out
            continue
        name = source.relative_to(ROOT)
        layer = get_layer(source.relative_to(ROOT / "ref").as_posix())
        if layer is None:
            errors.append(f"{name}: its directory is not in {Path(__file__).name}")
            continue
        errors += [f"{name}: {layer} may not include {header}" for header in read_includes(source)
                   if get_layer(header) not in get_allowed_layers(layer)]
    return errors


def check_cli() -> list[str]:
    errors = []
    pending = sorted((ROOT / "tools" / "cli").rglob("*.[ch]"))
    visited = set(pending)
    while pending:
        source = pending.pop()
        for header in read_includes(source):
            path = ROOT / "ref" / header
            if header.startswith(CLI_FORBIDDEN):
                errors.append(f"{source.relative_to(ROOT)}: the command may not include {header}")
            elif path.exists() and path not in visited:
                visited.add(path)
                pending.append(path)
    return errors


def main() -> int:
    errors = check_library() + check_cli()
    print(*errors, f"layers: {len(errors)} errors", sep="\n")
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
