"""Dependency trees from CoNLL-U files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import conllu
from conllu.exceptions import ParseException

from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.files import Line, StrPath, read_lines

_COLUMNS = 10
_NOT_A_WORD = re.compile(r"#|\d+[-.]\d+\t")  # A comment, a range of words, or an empty node.


@dataclass(frozen=True)
class Word:
    """``head`` counts words from 0, and is -1 for the root. ``relation`` has no subtype."""

    form: str
    upos: str
    features: frozenset[str]
    head: int
    relation: str


@dataclass(frozen=True)
class Tree:
    """A sentence, and the line of its first word."""

    words: tuple[Word, ...]
    line: Line

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def text(self) -> str:
        return "".join(self.forms)

    def children(self, head: int) -> list[Word]:
        """Return the words that depend on word number ``head``."""
        return [word for word in self.words if word.head == head]

    def lineage(self, index: int) -> Iterator[int]:
        """Yield a word's number, and then those of its heads up to the root."""
        for _ in self.words:
            yield index
            if (index := self.words[index].head) < 0:
                return
        raise self.line.error("the heads of this sentence form a cycle")


def _word(line: Line, number: int, count: int) -> Word:
    """Parse word ``number`` of a sentence that has ``count`` words."""
    filled = [cell.strip() for cell in line.text.split("\t") if cell.strip()]
    if len(filled) != _COLUMNS:
        raise line.error(
            f"expected {_COLUMNS} filled columns split by tabs, and found {len(filled)}"
        )
    try:
        token = conllu.parse("\t".join(filled))[0][0]
    except ParseException as error:
        raise line.error(str(error)) from None
    if token["id"] != number:
        raise line.error(f"expected word number {number}, and found '{token['id']}'")
    if token["head"] is None or not 0 <= token["head"] <= count:
        raise line.error(f"the head must be a number from 0 to {count}, not '{token['head']}'")
    features = frozenset(f"{name}={value}" for name, value in (token["feats"] or {}).items())
    relation = token["deprel"].split(":")[0]
    return Word(token["form"], token["upos"], features, token["head"] - 1, relation)


def _tree(lines: Sequence[Line]) -> Tree:
    words = (_word(line, number, len(lines)) for number, line in enumerate(lines, 1))
    tree = Tree(tuple(words), lines[0])
    if (roots := len(tree.children(-1))) != 1:
        raise tree.line.error(f"this sentence has {roots} roots, and needs one")
    for index in range(len(lines)):
        list(tree.lineage(index))  # Refuses a cycle.
    return tree


def read_trees(path: StrPath, encoding: str | None = None) -> list[Tree]:
    """Return the tree of every sentence of the file."""
    lines = (
        line for line in read_lines(path, encoding) if not _NOT_A_WORD.match(line.text.strip())
    )
    blocks = groupby(lines, key=lambda line: bool(line.text.strip()))
    trees = [_tree(list(block)) for filled, block in blocks if filled]
    if not trees:
        raise InputError("the file has no sentence", path)
    return trees
