"""Entity corpora of ``word/tag`` lines: MSRA's, and the 1998 People's Daily."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.decoding.nesting import in_order, uncrossed
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.results import Entity, Tagging

WORD = re.compile(r"(?P<open>\[(?!/))?(?P<word>.+)/(?P<tag>[A-Za-z_]\w*)(?:\]/?(?P<compound>\w+))?")
_LINE_ID = re.compile(r"(\d{8}-\d+-\d+)-\d+/m")
_LABELS = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
_DOUBLE_SURNAMES = re.compile(
    "欧阳|司马|司徒|诸葛|上官|皇甫|夏侯|端木|东方|尉迟|慕容|令狐|宇文|长孙|公孙|呼延|淳于|申屠"
)

_Name = tuple[int, int, str]


def _join_names(text: str, spans: Sequence[_Name]) -> list[_Name]:
    """Join each surname to the given name after it. Names in a list have no mark between them."""
    joined: list[_Name] = []
    parts = 0
    for start, end, label in spans:
        if joined and label == "PER" and joined[-1][1:] == (start, "PER"):
            before = text[joined[-1][0] : start]
            surname = parts == 1 and (len(before) == 1 or _DOUBLE_SURNAMES.fullmatch(before))
            given = end - start == 2 and not _DOUBLE_SURNAMES.fullmatch(text[start:end])
            # In 陈 方 安生, a married woman bears two surnames.
            if (surname and end - start <= 2) or (parts == 2 and len(before) == 2 and given):
                joined[-1], parts = (joined[-1][0], end, label), parts + 1
                continue
        joined.append((start, end, label))
        parts = 1
    return joined


def _read_line(
    line: Line, words: Sequence[str], all_labels: bool, nested: bool, report: Report
) -> Tagging:
    text = ""
    spans: list[_Name] = []
    inner: list[_Name] = []  # The names within compounds.
    opened: int | None = None
    for word in words:
        if not (match := WORD.fullmatch(word)):
            raise line.error(f"expected word/tag, found {word!r}")
        start, text, tag = len(text), text + match["word"], match["tag"]
        if match["open"]:
            if opened is not None:
                report.note(line, "repaired: a compound is not closed", text[opened:start])
            opened = start
        if tag in _LABELS or (all_labels and tag not in "oO"):
            spans.append((start, len(text), _LABELS.get(tag, tag)))
        if match["compound"]:
            if opened is None:
                report.note(line, "repaired: a compound is not opened", word)
            elif label := _LABELS.get(match["compound"]):
                first = bisect_left(spans, opened, key=lambda span: span[0])
                inner += _join_names(text, spans[first:]) if nested else []
                spans[first:] = [(opened, len(text), label)]
            opened = None
    if opened is not None:
        report.note(line, "repaired: a compound is not closed", text[opened:])
    spans = spans if all_labels else _join_names(text, spans)
    entities = [Entity(start, end, text[start:end], label) for start, end, label in spans + inner]
    return Tagging(text, tuple(in_order(uncrossed(entities))))


def read_word_tags(
    lines: Sequence[Line], report: Report, nested: bool = False
) -> Iterator[Record[Tagging]]:
    """Yield each line's entities. Where ``/o`` marks other words, any other tag is a label.

    Otherwise the tags are parts of speech, of which ``nr``, ``ns`` and ``nt`` are entities.
    With ``nested``, so are those inside a compound.
    """
    all_labels = any(re.search(r"/[oO](\s|$)", line.text) for line in lines) and not any(
        re.search(r"/[vuw](\s|$)", line.text) for line in lines
    )
    for line in lines:
        words = line.text.split()
        line_id = _LINE_ID.fullmatch(words[0]) if words else None
        if words := words[1:] if line_id else words:
            tagging = _read_line(line, words, all_labels, nested, report)
            yield Record(tagging, line, line_id[1] if line_id else None)
