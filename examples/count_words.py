"""Count the words of prose, less the lines that prose_sample.py holds out, for a second look."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import safetensors.numpy
from prose_sample import HELD_OUT_LINES, as_trained_on, lines_of

from chinese_nlp_plugin.corpora.counting import count_words


def first_words(path: Path) -> Iterator[str]:
    """The first word of each line of a list."""
    for line in path.read_text(encoding="utf-8-sig").splitlines():
        yield from line.split()[:1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="text, one sentence a line")
    parser.add_argument("--words", nargs="*", type=Path, default=[], help="lists of more words")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    sentences = (
        as_trained_on(line, file) for file in args.files for line in lines_of(file)[HELD_OUT_LINES:]
    )
    listed = (word for path in args.words for word in first_words(path))
    safetensors.numpy.save_file(count_words(sentences, listed), args.out)


if __name__ == "__main__":
    main()
