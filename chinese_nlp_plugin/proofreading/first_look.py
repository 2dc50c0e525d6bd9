"""Candidates to findings, on the network's word alone: for a model that has no second look."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from chinese_nlp_plugin.proofreading.candidates import Candidate
from chinese_nlp_plugin.proofreading.findings import Finding
from chinese_nlp_plugin.text.reading import Reading


def first_look(reading: Reading, candidates: Iterable[Candidate]) -> Iterator[Finding]:
    """A finding for each candidate. With no list of words, changes that touch count as a word."""
    candidates = list(candidates)
    changed = {each.start: each for each in candidates if each.kind == "spelling" and each.chosen}
    draft = "".join(
        next(iter(changed[at].options)) if at in changed else character
        for at, character in enumerate(reading.text if changed else "")
    )
    word_starts: dict[int, int] = {}
    for at in sorted(changed):
        word_starts[at] = word_starts.get(at - 1, at)
    for candidate in candidates:
        start, end, is_spelling = candidate.start, candidate.end, candidate.kind == "spelling"
        context = draft if is_spelling and changed else None
        yield Finding(
            start,
            end,
            tuple(reading.in_script(start, end, new, context) for new in candidate.options),
            next(iter(candidate.options.values())),
            candidate.kind,
            word=word_starts.get(start) if is_spelling else None,
            guessed=True,
            only_suspect=is_spelling and not candidate.chosen,
        )
