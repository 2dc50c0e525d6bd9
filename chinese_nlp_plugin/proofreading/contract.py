"""The contract of a check: what it declares, what it is given, and what it gives back.

docs/development.md shows how to write one.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import TYPE_CHECKING, Any

from chinese_nlp_plugin.proofreading.selection.guards import OF_WORDS, Guard
from chinese_nlp_plugin.text.reading import Reading
from chinese_nlp_plugin.wording import Wording

if TYPE_CHECKING:
    from chinese_nlp_plugin.storage.word_counts import WordCounts


@dataclass(frozen=True)
class Kind:
    """A family of rules. Its name is ``Edit.kind``, which other tools keep, so it never changes."""

    name: str
    label: Wording


@dataclass(frozen=True, eq=False)
class Rule:
    """One reason for a finding.

    Attributes:
        id: what ``Edit.rule`` says and ``ignore`` takes: its check's name, ``/`` and a few words.
        message: one sentence that tells an author why the text is wrong.
        source: the standard or the table that says so, if any does.
        edits: whether it may change the text. Otherwise all its findings are suspects.
        guards: what may hold a finding back, such as its lying in a name.
        safe: its edits were measured to be right 99 times in 100 on real documents, so they may
            be written to a file that no one reviews.
    """

    id: str
    kind: Kind
    message: Wording
    source: str = ""
    edits: bool = True
    guards: tuple[Guard, ...] = field(default=OF_WORDS, repr=False)
    safe: bool = False


def rules_among(names: Mapping[str, object]) -> tuple[Rule, ...]:
    """Return the rules among a module's names, in the order of their definitions."""
    return tuple(value for value in names.values() if isinstance(value, Rule))


@dataclass(frozen=True)
class Finding:
    """``reading.text[start:end]`` breaks ``rule``.

    Attributes:
        replacements: in the script of the sentence, the best first. There need be none.
        confidence: the chance that the first of them is right, where that can be estimated.
        only_suspect: the text may be right as it stands, so it is not to be changed.
        detail: a sentence about this very case, which follows the rule's message.
        group: findings of one kind with the same number stand or fall together, as the
            characters of a word or the two ends of a pair of brackets do.
        guessed: it is a model's guess, and yields to a surer one beside it.
        safe: overrides ``Rule.safe`` for this finding. A suspect is never safe, and a group is
            safe only if all its findings are.
    """

    rule: Rule
    start: int
    end: int
    replacements: tuple[str, ...] = ()
    confidence: float = 1.0
    only_suspect: bool = False
    detail: Wording | None = None
    group: int | None = None
    guessed: bool = False
    safe: bool | None = None

    def message(self, language: str) -> str:
        """Return the reason, as a user reads it."""
        sentences = [self.rule.message, *filter(None, [self.detail])]
        return Wording.join(sentences).in_language(language)


class Need(Flag):
    """What a check needs of the model folder. Nothing else is loaded or run."""

    NOTHING = 0
    WORD_COUNTS = auto()
    DECODER = auto()  # The network, for its guesses at wrong characters.
    SLIP_HEAD = auto()  # The network, for its guesses at missing, surplus and swapped ones.
    NETWORK = DECODER | SLIP_HEAD


# Given a rule, it returns the model's findings of that rule's kind, however unsure they are.
Ask = Callable[[Rule], Iterable[Finding]]


@dataclass(frozen=True)
class Subject:
    """A passage under check, with all that its check asked for.

    Attributes:
        note: what the check's survey says of this passage.
        ask: asks the model. It has answers only for a check that needs the network.
        counts: given to a check that needs them, if the model folder has any.
        protected: the user's protected words.
    """

    reading: Reading
    note: Any = None
    ask: Ask = lambda rule: ()
    counts: WordCounts | None = None
    protected: frozenset[str] = frozenset()


# Given the index of a passage and its text, it returns the note on that passage.
Notes = Callable[[int, str], object]


@dataclass(frozen=True)
class Check:
    """A named set of rules, and the function that applies them to a passage.

    ``survey`` reads all the passages of a document first, and makes a note on each. A server skips
    a passage whose text and whose notes' ``repr`` have not changed. So a note holds only what bears
    on its passage, in a fixed order, and is None if nothing does.

    ``tally`` lists what one document says of its project. In a run over several files, those lists
    are counted together, and ``survey`` gets the ``Counter`` as its argument ``tally``.
    """

    name: str
    summary: Wording
    rules: tuple[Rule, ...]
    find: Callable[[Subject], Iterable[Finding]]
    needs: Need = Need.NOTHING
    survey: Callable[..., Notes] | None = None
    tally: Callable[[Sequence[str]], Iterable[Hashable]] | None = None
