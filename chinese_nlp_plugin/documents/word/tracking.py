"""Turning a Word file's edited lines into tracked changes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.word.lines import as_read, editable_in, shown, spans_in_line
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.text.reading import PLACEHOLDER
from chinese_nlp_plugin.wording import Wording

_NOT_TRACKED = Wording(
    "这处改动无法存为修订，请在 Word 中修改。",
    "This change could not be tracked: please make it in Word.",
)


def _one_line_each(paragraphs: Sequence[str], lines: Sequence[str]) -> list[str]:
    """Return a line for each paragraph, even if an old draft has split or joined some."""
    if len(lines) == len(paragraphs):
        return list(lines)
    fitted = [""] * len(paragraphs)
    for kind, start, end, first, last in Levenshtein.opcodes(paragraphs, lines).as_list():
        if kind == "insert":
            fitted[max(start - 1, 0)] += "".join(lines[first:last])
        else:
            for index, line in zip(range(start, end), lines[first:last], strict=False):
                fitted[index] += line
    return fitted


def _edits(old: str, new: str, offset: int = 0) -> list[Edit]:
    """Return the edits from ``old`` to ``new``.

    No one can type or delete a placeholder. If one comes or goes, the release that stored the
    draft read the file differently, and that is no edit.
    """
    return [
        Edit(offset + each.start, offset + each.end, each.wrong, as_read(each.right), 1.0)
        for each in differences(old, new)
        if set(as_read(each.right or each.wrong)) != {PLACEHOLDER}
    ]


def _edits_into(document: Document, passage: Passage, line: str) -> list[Edit]:
    """Return the edits that turn a paragraph into the line, in its editable spans if possible."""
    paragraph = shown(passage.text)
    edits = _edits(paragraph, line)
    if document.can_write(passage, *edits):
        return edits
    spans = editable_in(document, passage)  # The fewest changes may be to move a tab.
    if (in_line := spans_in_line(paragraph, spans, line)) is None:
        return edits
    return [
        edit
        for (start, end), (first, last) in zip(spans, in_line, strict=True)
        for edit in _edits(paragraph[start:end], line[first:last], start)
    ]


def _accepted(found: Correction, line: str) -> Iterator[Edit]:
    """Yield the findings that the user has accepted: each fix is among the edits to the line."""
    paragraph = shown(found.text)
    whole_way = Levenshtein.distance(paragraph, line)
    for finding in (*found.edits, *found.suspects):
        mended = apply_edits(paragraph, [finding]).corrected
        first_leg = Levenshtein.distance(paragraph, mended)
        if first_leg and first_leg + Levenshtein.distance(mended, line) == whole_way:
            yield finding


def _with_reasons(edits: Sequence[Edit], found: Correction, line: str) -> list[Edit]:
    """Give each edit that accepts a finding the rule and the reason of that finding."""
    accepted = list(_accepted(found, line))
    if shown(apply_edits(found.text, accepted).corrected) == line:
        return accepted

    def explained(edit: Edit) -> Edit:
        for each in accepted:
            if each.start <= edit.end and edit.start <= each.end:
                return replace(edit, kind=each.kind, rule=each.rule, message=each.message)
        return edit

    return list(map(explained, edits))


def revised(
    document: Document, text: str, found: Sequence[Correction], language: str
) -> tuple[bytes, int]:
    """Return the file with tracked changes that make it read as ``text``.

    ``found`` has the findings of each of the document's paragraphs, or is empty. A change that
    accepts one of them gets its reason. A change that cannot be tracked becomes a comment, and the
    number of those is returned with the file.
    """
    paragraphs = [shown(passage.text) for passage in document.passages]
    lines = _one_line_each(paragraphs, list(map(shown, text.split("\n"))))
    reason = _NOT_TRACKED.in_language(language)
    corrections = []
    for index, (passage, line) in enumerate(zip(document.passages, lines, strict=True)):
        edits = _edits_into(document, passage, line)
        if found and edits:
            explained = _with_reasons(edits, found[index], line)
            edits = explained if document.can_write(passage, *explained) else edits
        correction = document.writable(passage, apply_edits(passage.text, edits))
        untracked = tuple(replace(edit, message=reason) for edit in correction.suspects)
        corrections.append(replace(correction, suspects=untracked))
    return document.apply(corrections, language), sum(len(each.suspects) for each in corrections)
