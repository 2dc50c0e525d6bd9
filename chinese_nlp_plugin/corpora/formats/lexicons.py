"""The public lists of words and names, by their paths in the folder that docs/data.md lays out."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import read_lines
from chinese_nlp_plugin.files.tables import read_rows
from chinese_nlp_plugin.text.characters import HAN_RUN

PEOPLE = "thuocl/THUOCL_lishimingren.txt"
PLACES = "thuocl/THUOCL_diming.txt"
PINYIN = "rime_pinyin_simp/pinyin_simp.dict.yaml"
SURNAMES = "names/surnames.tsv"
# From the largest divisions to the smallest.
DIVISIONS = [f"divisions/{level}.csv" for level in ("provinces", "cities", "areas", "streets")]


class CountedWord(NamedTuple):
    """A word, its syllables if the list gives them, and how often it occurs."""

    word: str
    syllables: list[str]
    occurrences: int


def _entries(path: Path) -> list[list[str]]:
    """Return the cells of each line that starts with a Chinese word, as no header does."""
    rows = (line.text.split() for line in read_lines(path))
    entries = [row for row in rows if row and HAN_RUN.fullmatch(row[0])]
    if not entries:
        raise InputError("no line starts with a Chinese word and white space", path)
    return entries


def read_listed_words(path: Path) -> list[str]:
    """Return the words of a list, in its order."""
    return [row[0] for row in _entries(path)]


def read_counted_words(path: Path) -> list[CountedWord]:
    """Return the words of a list whose lines end in a whole number."""
    rows = (row for row in _entries(path) if row[-1].isdecimal())
    return [CountedWord(row[0], row[1:-1], int(row[-1])) for row in rows]


def read_divisions(path: Path) -> dict[str, str]:
    """Map each division's code, which starts with its parent's, to its name."""
    rows = list(read_rows(read_lines(path), ","))
    if not rows or rows[0].cells[:2] != ["code", "name"]:
        raise InputError("the header must start with code,name", path, 1)
    for line, cells in rows[1:]:
        if len(cells) < 2 or not cells[0].isdecimal():
            raise line.error("expected a division's code, a comma and its name")
    return {cells[0]: cells[1] for _, cells in rows[1:]}
