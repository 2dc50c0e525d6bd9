"""Plain lines, which count as clean text, and the other formats that could pass for them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.corpora.formats.pair_tables import SAMPLE, mostly, resembles
from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.files.tables import is_column_name, is_csv, read_rows
from chinese_nlp_plugin.text.characters import HAN_RUN
from chinese_nlp_plugin.text.differences import Pair

_ENTITY_TAG = re.compile(r"[\s,](O|[BIMESLU][-_][\w.]+)($|[\s,])")
_TAGGED_WORD = re.compile(r"[^/]+/[A-Za-z]+(\][a-z]+)?")
_TREEBANK_ROW = re.compile(r"\d+(\t[^\t]*){9}")
_SHORTEST_PAIR = 8  # Han characters. Shorter sayings repeat themselves too.
_LONGEST_TOKEN_ROW = 60
_LONGEST_LOOKED_AT = 2000


def _sample(lines: Sequence[Line]) -> list[Line]:
    filled = [line for line in lines if line.text.strip() and not line.text.startswith("#")]
    return filled[:SAMPLE]


def refuse_tagged_text(lines: Sequence[Line]) -> None:
    """Refuse an entity corpus or a treebank."""
    sample = _sample(lines)
    tagged = [_is_tagged(line.text.strip()) for line in sample]
    if mostly(tagged):
        raise sample[tagged.index(True)].error(
            "most lines hold tagged tokens, as in an entity corpus; spelling needs plain sentences"
        )


def _is_tagged(text: str) -> bool:
    if not text.isascii() and mostly(map(_TAGGED_WORD.fullmatch, text.split())):
        return True
    is_short = len(text) < _LONGEST_TOKEN_ROW
    has_tag = _TREEBANK_ROW.fullmatch(text) or (is_short and _ENTITY_TAG.search(text))
    return bool(has_tag) and not _repeats_itself(text)


def _repeats_itself(text: str) -> bool:
    """Whether the line's two halves are much the same, as a sentence and its correction are."""
    han = "".join(HAN_RUN.findall(text[:_LONGEST_LOOKED_AT]))
    half = len(han) // 2
    return len(han) >= _SHORTEST_PAIR and resembles(han[:half], han[half:]) and len(set(han)) > 3


def plain_texts(lines: Sequence[Line], report: Report) -> Iterator[tuple[Line, str]]:
    """Yield each line that is not blank, or each cell of a CSV file that has one column."""
    if not is_csv(lines):
        yield from ((line, line.text.strip()) for line in lines if line.text.strip())
        return
    # With tabs as the delimiter, quotes are removed and a stray comma stays in its sentence.
    for number, (line, cells) in enumerate(read_rows(lines, "\t")):
        if number == 0 and is_column_name(cells[0]):
            report.note(line, "skipped: a header line")
        else:
            yield line, "\t".join(cells).strip()


def read_plain(lines: Sequence[Line], report: Report, allow_tabs: bool) -> Iterator[Record[Pair]]:
    """Yield each line paired with itself. Pairs that were not recognised as such are refused."""
    sample = _sample(lines)
    repeats = [_repeats_itself(line.text) for line in sample]
    if mostly(repeats):
        raise sample[repeats.index(True)].error(
            "most lines seem to hold a sentence and its correction; part them with a tab"
        )
    for line, text in plain_texts(lines, report):
        if "\t" in text and not allow_tabs:
            raise line.error("this line has tab-separated columns, and most lines have none")
        yield Record(Pair(text, text), line)
