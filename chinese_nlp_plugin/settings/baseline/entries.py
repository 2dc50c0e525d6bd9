"""How a baseline knows a finding again: by its rule and its words, and never by its place."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chinese_nlp_plugin.documents.passages import LINE_BREAK
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.results import Edit

# Stored entries depend on these, so a change to them is a new version of the format.
_LETTERS = 6
_REACH = 48
_STOPS = "。！？!?"
_END_OF_CONTEXT = re.compile(f"[{_STOPS}]|{LINE_BREAK}")

_OPENERS, _CLOSERS = set("（《〈【〔“‘「『"), set("）》〉】〕”’」』")


class Accepted(NamedTuple):
    """``text`` breaks ``rule``, between the letters ``before`` and ``after`` of its sentence."""

    rule: str
    before: str
    text: str
    after: str

    def sides(self) -> list[Accepted]:
        """Return what is left of it if one side or the other is reworded."""
        sides = self._replace(after=""), self._replace(before="")
        return [side for side in sides if side.before or side.after]


def letters(text: str) -> str:
    """Return the text without white space and marks, which layout and mending change."""
    return "".join(filter(str.isalnum, text))


def entries_of(passage: str, edit: Edit) -> Iterator[Accepted]:
    """Yield an entry for each character that the edit changes, since a wrap may split it so."""
    if not (edit.original and proposes(edit)):
        yield _entry(edit.rule, passage, edit.start, edit.end)
        return
    last = len(edit.original) - 1
    for index, old in enumerate(edit.original):
        if old != edit.replacement[index : index + 1 if index < last else None]:
            yield _entry(edit.rule, passage, edit.start + index, edit.start + index + 1)


def _entry(rule: str, passage: str, start: int, end: int) -> Accepted:
    before, text = passage[max(0, start - _REACH) : start], "".join(passage[start:end].split())
    after = passage[end : end + _REACH]
    if text.endswith(tuple(_STOPS)):
        before, after = before.rstrip(_STOPS), ""
    before, after = _END_OF_CONTEXT.split(before)[-1], _END_OF_CONTEXT.split(after)[0]
    return Accepted(rule, letters(before)[-_LETTERS:], text, letters(after)[:_LETTERS])


def faults_in(passage: str, findings: Sequence[Edit]) -> list[list[Edit]]:
    """Return the findings in groups, each of which is accepted or reported as a whole.

    The two ends of a pair of brackets are a group, and so are the characters of a word.
    """
    faults: list[list[Edit]] = []
    unclosed: dict[str, list[list[Edit]]] = {}
    for edit in findings:
        if edit.replacement in _CLOSERS and unclosed.get(edit.rule):
            unclosed[edit.rule].pop().append(edit)
        elif faults and _goes_on(passage, faults[-1][-1], edit):
            faults[-1].append(edit)
        else:
            faults.append([edit])
            if edit.replacement in _OPENERS:
                unclosed.setdefault(edit.rule, []).append(faults[-1])
    return faults


def _goes_on(passage: str, last: Edit, edit: Edit) -> bool:
    """Return whether two edits are of neighbouring letters, for the same reason."""
    are_letters = all(len(each.original) == 1 and each.original.isalnum() for each in (last, edit))
    is_alike = (last.rule, last.message) == (edit.rule, edit.message)
    return are_letters and is_alike and not passage[last.end : edit.start].strip()
