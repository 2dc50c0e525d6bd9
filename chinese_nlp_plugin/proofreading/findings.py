"""What a check is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from chinese_nlp_plugin.proofreading.context import Context
from chinese_nlp_plugin.proofreading.guards import OF_WORDS, Guard
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.text.word_counts import WordCounts


@dataclass(frozen=True)
class Finding:
    """``reading.text[start:end]`` is wrong. ``replacements`` are in its script, the best first.

    ``kind`` is that of the ``Edit``. Findings with the same ``word`` stand or fall together. A
    finding that is ``guessed``, as the model's are, yields to a surer guess beside it. One that
    is ``only_suspect`` is never applied, however sure. Its ``guards`` may hold any finding back.
    """

    start: int
    end: int
    replacements: tuple[str, ...]
    confidence: float
    kind: str
    word: int | None = None
    guessed: bool = False
    only_suspect: bool = False
    guards: tuple[Guard, ...] = field(default=OF_WORDS, repr=False)


@dataclass(frozen=True)
class Subject:
    """A passage under check, what its document shows, and what the model proposes for it.

    ``listed`` are the user's protected words. ``counts`` come with a model's second look.
    """

    reading: Reading
    context: Context
    proposed: Sequence[Finding] = ()
    listed: frozenset[str] = frozenset()
    counts: WordCounts | None = None


Check = Callable[[Subject], Iterable[Finding]]
