"""What the model would change in a reading, and how sure it is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from chinese_nlp_plugin.proofreading.contract import Finding, Need, Rule
from chinese_nlp_plugin.proofreading.model.candidates import Candidate
from chinese_nlp_plugin.text.reading import Reading


@dataclass(frozen=True)
class Guess:
    """``reading.text[start:end]`` may be wrong. The other fields are those of a ``Finding``.

    ``kind`` is ``spelling``, ``missing``, ``surplus`` or ``swapped``.
    """

    kind: str
    start: int
    end: int
    replacements: tuple[str, ...]
    confidence: float
    only_suspect: bool = False
    group: int | None = None

    @property
    def head(self) -> Need:
        """The part of the network that made it."""
        return Need.DECODER if self.kind == "spelling" else Need.SLIP_HEAD

    def as_finding(self, rule: Rule) -> Finding:
        fields = {name: value for name, value in vars(self).items() if name != "kind"}
        return Finding(rule, **fields, guessed=True)


def unranked_guesses(reading: Reading, candidates: Iterable[Candidate]) -> Iterator[Guess]:
    """A guess for each candidate at the network's own probability, as with no reranker.

    With no list of words, changes that touch count as one word.
    """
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
        yield Guess(
            candidate.kind,
            start,
            end,
            tuple(reading.in_script(start, end, new, context) for new in candidate.options),
            next(iter(candidate.options.values())),
            only_suspect=is_spelling and not candidate.chosen,
            group=word_starts.get(start) if is_spelling else None,
        )
