"""The page's lines as a Word file again: tracked changes, and the comments of ``proofread``."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from chinese_nlp_plugin.documents.document import Document
from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.engine.processed import proposes
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.servers.http.paragraph_lines import editable_runs, runs_in_line, shown
from chinese_nlp_plugin.text.differences import differences
from chinese_nlp_plugin.text.editing import apply_edits
from chinese_nlp_plugin.wording import Wording

_NOT_TRACKED = Wording(
    "这处改动无法存为修订，请在 Word 中修改。",
    "This change could not be tracked: please make it in Word.",
)


class ParagraphFindings(NamedTuple):
    """What was found in a paragraph as the file has it, and as the page last checked it."""

    at_first: Correction
    at_last: Correction


def _one_line_each(paragraphs: Sequence[str], lines: Sequence[str]) -> list[str]:
    """A line for each paragraph, also of a stored draft in which some were split or joined."""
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
    return [
        Edit(offset + each.start, offset + each.end, each.wrong, each.right, 1.0)
        for each in differences(old, new)
    ]


def _edits_into(document: Document, passage: Passage, line: str) -> list[Edit]:
    """The edits that turn a paragraph into the line, within its editable runs if that can be."""
    paragraph = shown(passage.text)
    edits = _edits(paragraph, line)
    if document.can_write(passage, *edits):
        return edits
    runs = editable_runs(document, passage)  # The fewest changes may be to move a tab.
    if (in_line := runs_in_line(paragraph, runs, line)) is None:
        return edits
    return [
        edit
        for (start, end), (first, last) in zip(runs, in_line, strict=True)
        for edit in _edits(paragraph[start:end], line[first:last], start)
    ]


def _accepted(found: Correction, line: str) -> Iterator[Edit]:
    """The findings whose replacement lies on a shortest way from their paragraph to the line."""
    paragraph = shown(found.text)
    whole_way = Levenshtein.distance(paragraph, line)
    for finding in filter(proposes, (*found.edits, *found.suspects)):
        mended = apply_edits(paragraph, [finding]).corrected
        if (
            Levenshtein.distance(paragraph, mended) + Levenshtein.distance(mended, line)
            == whole_way
        ):
            yield finding


def _with_reasons(edits: Sequence[Edit], found: Correction, line: str) -> list[Edit]:
    """The edits, of which those that accept a finding have its rule and its reason."""
    accepted = list(_accepted(found, line)) if edits else []
    if shown(apply_edits(found.text, accepted).corrected) == line:
        return accepted

    def explained(edit: Edit) -> Edit:
        for each in accepted:
            if each.start <= edit.end and edit.start <= each.end:
                return replace(edit, kind=each.kind, rule=each.rule, message=each.message)
        return edit

    return list(map(explained, edits))


def _traced_back(finding: Edit, edits: Sequence[Edit]) -> Edit:
    """A finding in the text that the edits made, at its place in the text before them."""
    start, end = finding.start, finding.end
    for edit in edits:  # Each step undoes one, so the next stands at its own offsets.
        new_end = edit.start + len(edit.replacement)
        shift = edit.end - new_end
        start = start + shift if start >= new_end else min(start, edit.start)
        if end > edit.start:
            end = max(end + shift, edit.end)
    return replace(finding, start=start, end=max(start, end))


def _suspects(document: Document, passage: Passage, found: Correction) -> Iterator[Edit]:
    """The suspects of an edited paragraph, and the edits that it cannot take."""
    if found.edits or found.suspects:
        edits = _edits_into(document, passage, shown(found.text))
        yield from (_traced_back(suspect, edits) for suspect in found.suspects)
        traced = [_traced_back(edit, edits) for edit in found.edits]
        yield from (edit for edit in traced if not document.can_write(passage, edit))


def revised(
    document: Document, text: str, found: Sequence[ParagraphFindings], language: str
) -> tuple[bytes, int]:
    """The file with tracked changes that make it read as ``text``, and with comments.

    ``found`` has an item for each paragraph, or none. A change that cannot be tracked becomes a
    comment too, and their number is returned with the file.
    """
    paragraphs = [shown(passage.text) for passage in document.passages]
    lines = _one_line_each(paragraphs, list(map(shown, text.split("\n"))))
    corrections, untracked = [], 0
    reason = _NOT_TRACKED.in_language(language)
    for index, (passage, line) in enumerate(zip(document.passages, lines, strict=True)):
        edits, suspects = _edits_into(document, passage, line), list[Edit]()
        if found:
            explained = _with_reasons(edits, found[index].at_first, line)
            edits = explained if document.can_write(passage, *explained) else edits
            suspects += _suspects(document, passage, found[index].at_last)
        correction = document.writable(passage, apply_edits(passage.text, edits))
        untracked += len(correction.suspects)
        suspects += [replace(edit, message=reason) for edit in correction.suspects]
        suspects.sort(key=lambda edit: (edit.start, edit.end))
        corrections.append(replace(correction, suspects=tuple(suspects)))
    return document.apply(corrections, language), untracked
