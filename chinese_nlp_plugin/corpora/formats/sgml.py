"""The SGML of the SIGHAN bake-offs (2013 to 2015) and of Wang271K.

These files are not well-formed, so no XML parser reads them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.corpora.records import Record, Report
from chinese_nlp_plugin.files import Line
from chinese_nlp_plugin.text.differences import Pair

_BLOCK_START = re.compile(r"<(ESSAY|DOC|SENTENCE)\b")
_ELEMENT = re.compile(
    r"<(?P<tag>PASSAGE|P|TEXT)(?: id=\"(?P<id>[^\"]*)\")?>"
    r"(?P<text>(?:(?!</?[A-Z]+[ >]).)*)</(?P=tag)>"
    r"|<MISTAKE(?P<attributes>[^>]*)>(?P<body>.*?)</MISTAKE>"
    r"|<(?:ESSAY|DOC|SENTENCE)\b",
    re.DOTALL,
)
_ID = re.compile(r'\bid="([^"]*)"')
_LOCATION = re.compile(r'(?:location="|wrong_position="?|<LOCATION>)\s*(\d+)')
_CHANGE = re.compile(r"<WRONG>(.*?)</WRONG>\s*<CORRECT(?:ION)?>(.*?)</CORRECT", re.DOTALL)


def is_sgml(lines: Sequence[Line]) -> bool:
    """Whether the file is one of these corpora. A declaration or a root element may come first."""
    start = [line.text.strip() for line in lines[:20] if line.text.strip()]
    return bool(start) and start[0].startswith("<") and any(map(_BLOCK_START.search, start))


class _Passage:
    def __init__(self, line: Line, text: str, article: str) -> None:
        self.line, self.text, self.article = line, text, article
        self.corrected = list(text)
        self.flaw = "dropped: bytes that are not valid text" if "\ufffd" in text else None

    def correct(self, line: Line, mistake: str, report: Report) -> None:
        location, change = _LOCATION.search(mistake), _CHANGE.search(mistake)
        if location and int(location[1]) == 0:
            return
        if not (location and change):
            self.flaw = "dropped: a mistake has no location or no correction"
            return
        at, wrong, right = int(location[1]) - 1, change[1].strip(), change[2].strip()
        starts = [m.start() for m in re.finditer(f"(?={re.escape(wrong)})", self.text)]
        if len(wrong) != len(right):
            self.flaw = "dropped: the correction changes the length"
        elif not starts or "\ufffd" in right:
            self.flaw = self.flaw or "dropped: a mistake's text is not in its passage"
        else:
            start = min(starts, key=lambda s: max(s - at, at - (s + len(wrong) - 1), 0))
            if not start <= at < start + len(wrong):
                report.note(line, "repaired: a mistake stood beside its stated location", wrong)
            for index, (old, new) in enumerate(zip(wrong, right, strict=True), start):
                if old != new:
                    self.corrected[index] = new


def read_sgml(lines: Sequence[Line], report: Report) -> Iterator[Record[Pair]]:
    """Yield each passage, paired with its correction."""
    text = "\n".join(line.text for line in lines)
    passages: list[_Passage] = []
    by_id: dict[str | None, _Passage] = {}
    index = counted = 0
    article = ""
    for element in _ELEMENT.finditer(text):
        index, counted = index + text.count("\n", counted, element.start()), element.start()
        line = lines[index]
        if element["tag"]:
            if element["text"].strip():
                passages.append(_Passage(line, element["text"].strip(), article))
                by_id[element["id"]] = passages[-1]
        elif element["body"] is not None:
            named = _ID.search(element["attributes"])
            if passage := by_id.get(named[1] if named else None):
                passage.correct(line, element[0], report)
            else:
                report.note(line, "skipped: a mistake belongs to no passage")
        else:
            by_id, article = {}, f"{line.file}:{line.number}"
    for passage in passages:
        if passage.flaw:
            report.note(passage.line, passage.flaw)
        else:
            pair = Pair(passage.text, "".join(passage.corrected))
            yield Record(pair, passage.line, passage.article)
