"""Print one stage's sample of a folder of prose, in which each file is a genre.

A large file gives more than a small one, but far less than its share. A folder is one genre in
several files, and crowds out no other. Each stage goes on where the one before it stopped. The
first lines of every file are never trained on: `--held-out` prints some of them.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.text.scripts import as_simplified

HELD_OUT_LINES = 400
SIZE_EXPONENT = 0.4
FOLDER_WEIGHT = 0.25  # At most, beside 1 for all the files that are in no folder.


def files_of(genre: Path) -> list[Path]:
    return sorted(path for path in genre.rglob("*") if path.is_file()) or [genre]


def split_lines(file: Path) -> tuple[list[str], list[str]]:
    """The lines that are held out, which are at most a fifth, and the others."""
    lines = [line.text for line in read_lines(file) if line.text]
    held_out = min(HELD_OUT_LINES, len(lines) // 5)
    return lines[:held_out], lines[held_out:]


def weights_of(genres: Sequence[Path]) -> dict[Path, float]:
    """How much of the sample each file is to give, in proportion."""
    by_genre = [{f: f.stat().st_size ** SIZE_EXPONENT for f in files_of(g)} for g in genres]
    loose = sum(sum(files.values()) for files in by_genre if len(files) == 1)
    weights: dict[Path, float] = {}
    for files in by_genre:
        excess = sum(files.values()) / (FOLDER_WEIGHT * loose) if loose and len(files) > 1 else 1
        weights |= {file: weight / max(1, excess) for file, weight in files.items()}
    return weights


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
    parser.add_argument("genres", nargs="+", type=Path, help="shuffled text, one sentence a line")
    parser.add_argument("--skip", type=int, default=0, help="characters that earlier stages took")
    parser.add_argument("--characters", type=int, default=5_000_000)
    parser.add_argument("--held-out", nargs=2, type=int, metavar=("FROM", "TO"))
    args = parser.parse_args()

    weights = weights_of(args.genres)
    for file, weight in weights.items():
        held_out, lines = split_lines(file)
        if args.held_out:
            print(*held_out[slice(*args.held_out)], sep="\n")
            continue
        share = weight / sum(weights.values())
        start, end = share * args.skip, share * (args.skip + args.characters)
        for line in sample(lines, start, end):
            print(as_simplified(line))


if __name__ == "__main__":
    main()
