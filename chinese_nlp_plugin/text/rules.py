"""What is settled before the model has its say: protected words, and then rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from chinese_nlp_plugin.text.annotations import Edit
from chinese_nlp_plugin.text.untouchable import untouchable
from chinese_nlp_plugin.text.word_lists import Matcher


class RuleBook:
    """A user's lists, ready to match."""

    def __init__(self, protected: Iterable[str], rules: Mapping[str, str]) -> None:
        self._protected, self._wrong, self._rules = Matcher(protected), Matcher(rules), rules

    def apply(self, text: str) -> tuple[list[Edit], list[tuple[int, int]]]:
        """The edits that rules make, and the spans that the model must then leave alone."""
        locked, edits = list(self._protected.find(text)), []
        if matches := sorted(self._wrong.find(text), key=lambda span: (span[0] - span[1], span)):
            taken = bytearray(len(text))
            for start, end in (*locked, *untouchable(text)):
                taken[start:end] = b"\1" * (end - start)
            for start, end in matches:
                if not any(taken[start:end]):
                    taken[start:end] = b"\1" * (end - start)
                    locked.append((start, end))
                    wrong = text[start:end]
                    if self._rules[wrong] != wrong:
                        edits.append(Edit(start, end, wrong, self._rules[wrong], 1.0))
        return edits, locked
