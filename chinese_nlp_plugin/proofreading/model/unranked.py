"""Findings at the network's own probabilities, for a model folder that has no reranker."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from chinese_nlp_plugin.proofreading.contract import Finding, Rule
from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.text.reading import Reading


def unranked_findings(
    reading: Reading, candidates: Sequence[Candidate], rule: Rule
) -> Iterator[Finding]:
    """Yield a finding for each candidate of the rule's kind.

    There is no list of words, so changes that touch count as one word.
    """
    is_spelling = rule.kind.name == "spelling"
    candidates = [each for each in candidates if each.kind == rule.kind.name]
    changed = {each.start: each for each in candidates if is_spelling and each.chosen}
    draft = "".join(
        next(iter(changed[at].options)) if at in changed else character
        for at, character in enumerate(reading.text if changed else "")
    )
    word_starts: dict[int, int] = {}
    for at in sorted(changed):
        word_starts[at] = word_starts.get(at - 1, at)
    for candidate in candidates:
        start, end = candidate.start, candidate.end
        yield Finding(
            rule,
            start,
            end,
            tuple(reading.in_script(start, end, new, draft) for new in candidate.options),
            next(iter(candidate.options.values())),
            only_suspect=is_spelling and not candidate.chosen,
            group=word_starts.get(start),
            guessed=True,
            safe=False,
        )
