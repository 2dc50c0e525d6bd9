"""Corrections as an editor shows them: stretches of the source, and what each could become."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.processed import in_order, proposes
from chinese_nlp_plugin.proofreading.words import widened, word_around
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.reading import Span


@dataclass(frozen=True)
class Mark:
    """``source[start:end]`` should become one of ``replacements``, the best first.

    Marks do not overlap. A replacement leaves any markup in the stretch as it is, and there is none
    if that cannot be done, or if there is nothing to propose. ``edit`` is the same change as prose,
    and ``word``, unless it is None, is what to protect in order to be rid of the mark.
    """

    start: int
    end: int
    replacements: tuple[str, ...]
    edit: Edit
    is_suspect: bool
    word: str | None


def marks_of(document: TextDocument, corrections: Mapping[int, Correction]) -> list[Mark]:
    """The marks of the passages with these indices, in order of position."""
    marks: list[Mark] = []
    for index, correction in sorted(corrections.items()):
        if correction.edits or correction.suspects:
            passage = document.passages[index]
            marks += _marks_of_passage(document, passage, document.writable(passage, correction))
    return marks


def _marks_of_passage(
    document: TextDocument, passage: Passage, correction: Correction
) -> Iterator[Mark]:
    findings = _joined_findings(correction)
    # An insertion needs the character before it, to have something to underline.
    next_starts = [edit.start - (not edit.original) for edit, _ in findings[1:]]
    next_starts.append(len(passage.text))
    previous_end = 0
    for (edit, is_suspect), next_start in zip(findings, next_starts, strict=True):
        word = word_around(passage.text, edit)
        free = previous_end, max(next_start, edit.end)
        start, end = _span_to_show(document, passage, edit, word, free)
        previous_end = end
        shown = widened(edit, passage.text, start, end)
        source_span = passage.source_span(start, end)
        replacements = _in_source(document, passage, shown, source_span) if proposes(edit) else ()
        protectable = passage.text[word[0] : word[1]] if word else None
        yield Mark(*source_span, replacements, shown, is_suspect or not replacements, protectable)


def _joined_findings(correction: Correction) -> list[tuple[Edit, bool]]:
    """Each edit and suspect, with whether it is a suspect. Two of a sort that touch become one."""
    joined: list[tuple[Edit, bool]] = []
    for edit, is_suspect in in_order(correction):
        if joined:
            last, last_is_suspect = joined[-1]
            is_alike = (last.kind, last.message, last_is_suspect) == (
                edit.kind,
                edit.message,
                is_suspect,
            )
            if last.end == edit.start and is_alike and proposes(last) and proposes(edit):
                joined[-1] = _joined(last, edit), is_suspect
                continue
        joined.append((edit, is_suspect))
    return joined


def _joined(first: Edit, second: Edit) -> Edit:
    alternatives = [other + second.replacement for other in first.alternatives]
    alternatives += [first.replacement + other for other in second.alternatives]
    return replace(
        first,
        end=second.end,
        original=first.original + second.original,
        replacement=first.replacement + second.replacement,
        confidence=min(first.confidence, second.confidence),
        alternatives=tuple(alternatives),
    )


def _span_to_show(
    document: TextDocument, passage: Passage, edit: Edit, word: Span | None, free: Span
) -> Span:
    """The edit's word, within the ``free`` span. Failing that, the least that can be underlined."""
    choices = [word] if word else []
    choices.append((edit.start, edit.end))
    if not edit.original:
        choices += [(edit.start - 1, edit.end), (edit.start, edit.end + 1)]
    edit_start, _ = passage.source_span(edit.start, edit.end)
    for wanted_start, wanted_end in choices:
        start, end = max(wanted_start, free[0]), min(wanted_end, free[1])
        source_start, source_end = passage.source_span(start, end)
        has_markup = document.source[source_start:source_end] != passage.text[start:end]
        if start < end and source_start <= edit_start and not has_markup:
            return start, end
    return edit.start, edit.end


def _in_source(
    document: TextDocument, passage: Passage, edit: Edit, source_span: Span
) -> tuple[str, ...]:
    """What the span of the source becomes with each replacement that can be written."""
    written = []
    for replacement in edit.replacement, *edit.alternatives:
        splices = document.splices(passage, replace(edit, replacement=replacement))
        position, end = source_span
        if splices and position <= splices[0].start and splices[-1].end <= end:
            text = ""
            for splice in splices:
                text += document.source[position : splice.start] + splice.text
                position = splice.end
            written.append(text + document.source[position:end])
        elif not written:  # The best one cannot be written, and no other may pass for it.
            break
    return tuple(written)
