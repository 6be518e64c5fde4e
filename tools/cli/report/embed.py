"""Prints a C header that holds each file given, as NUL-terminated bytes named after the file."""
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        data = path.read_bytes() + b"\0"
        print(f"static const unsigned char {path.name.replace('.', '_')}[] = {{")
        for start in range(0, len(data), BYTES_PER_LINE):
            print("".join(f"{byte}," for byte in data[start:start + BYTES_PER_LINE]))
        print("};")


if __name__ == "__main__":
    main()
