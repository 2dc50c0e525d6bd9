"""Diagnostics as an editor underlines them: on whole words, and never overlapping."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from operator import attrgetter

from chinese_nlp_plugin.documents.passages import Passage
from chinese_nlp_plugin.documents.text_document import TextDocument
from chinese_nlp_plugin.engine.diagnostics import Diagnostic
from chinese_nlp_plugin.engine.processed import in_order, proposes
from chinese_nlp_plugin.proofreading.words import widened, word_around
from chinese_nlp_plugin.results import Correction, Edit
from chinese_nlp_plugin.text.reading import Span
from chinese_nlp_plugin.wording import DEFAULT_LANGUAGE

_sort_of = attrgetter("kind", "message", "safe")


def underlines(
    document: TextDocument, corrections: Mapping[int, Correction], language: str = DEFAULT_LANGUAGE
) -> Iterator[Diagnostic]:
    """Yield the diagnostics of the passages with these indices, in order of position."""
    for index, correction in sorted(corrections.items()):
        if correction.edits or correction.suspects:
            passage = document.passages[index]
            yield from _underlines(
                document, passage, document.writable(passage, correction), language
            )


def _underlines(
    document: TextDocument, passage: Passage, correction: Correction, language: str
) -> Iterator[Diagnostic]:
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
        protectable = passage.text[word[0] : word[1]] if word else None
        diagnostic = Diagnostic(document, passage, shown, is_suspect, language, word=protectable)
        yield diagnostic if diagnostic.replacements else replace(diagnostic, is_suspect=True)


def _joined_findings(correction: Correction) -> list[tuple[Edit, bool]]:
    """Return what ``in_order`` does, with like findings that touch joined into one."""
    joined: list[tuple[Edit, bool]] = []
    for edit, is_suspect in in_order(correction):
        if joined:
            last, last_is_suspect = joined[-1]
            is_alike = _sort_of(last) == _sort_of(edit) and last_is_suspect == is_suspect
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
    """Return the edit's word within the ``free`` span, or else the least that can be underlined."""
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
