"""Print one stage's sample of a folder of prose, in which each file is a genre.

A large file gives more than a small one, but far less than its share. Each stage goes on where
the one before it stopped. The first lines of every file are never trained on: `--held-out`
prints some of them.
"""

import argparse
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from chinese_nlp_plugin.text.scripts import to_simplified

HELD_OUT_LINES = 400
SIZE_EXPONENT = 0.4


def lines_of(file: Path) -> list[str]:
    return [line for line in file.read_text(encoding="utf-8").splitlines() if line]


def as_trained_on(line: str, file: Path) -> str:
    """The line in Simplified characters. A file's name says if it is Traditional."""
    return to_simplified(line) if "traditional" in file.name else line


def sample(lines: list[str], start: float, end: float) -> Iterator[str]:
    """The lines from character ``start`` to character ``end``, going round if they run out."""
    position = 0
    for line in cycle(lines):
        if position >= end:
            return
        if position >= start:
            yield line
        position += len(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="shuffled text, one sentence a line")
    parser.add_argument("--skip", type=int, default=0, help="characters that earlier stages took")
    parser.add_argument("--characters", type=int, default=5_000_000)
    parser.add_argument("--held-out", nargs=2, type=int, metavar=("FROM", "TO"))
    args = parser.parse_args()

    weights = {file: file.stat().st_size ** SIZE_EXPONENT for file in args.files}
    for file, weight in weights.items():
        lines = lines_of(file)
        if args.held_out:
            print(*lines[:HELD_OUT_LINES][slice(*args.held_out)], sep="\n")
            continue
        share = weight / sum(weights.values())
        start, end = share * args.skip, share * (args.skip + args.characters)
        for line in sample(lines[HELD_OUT_LINES:], start, end):
            print(as_trained_on(line, file))


if __name__ == "__main__":
    main()
