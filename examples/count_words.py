"""Count the words of prose, less the lines that prose_sample.py holds out, for a reranker."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import safetensors.numpy
from prose_sample import files_of, split_lines

from chinese_nlp_plugin.corpora.counting import count_words
from chinese_nlp_plugin.text.scripts import as_simplified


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

    files = [file for genre in args.files for file in files_of(genre)]
    sentences = (as_simplified(line) for file in files for line in split_lines(file)[1])
    listed = (word for path in args.words for word in first_words(path))
    safetensors.numpy.save_file(count_words(sentences, listed), args.out)


if __name__ == "__main__":
    main()
