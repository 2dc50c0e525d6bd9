"""Where a user's protected words and replacement rules match a passage."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from chinese_nlp_plugin.files.word_lists import Advice
from chinese_nlp_plugin.proofreading.contract import Finding, Kind, Rule
from chinese_nlp_plugin.proofreading.selection.guards import OF_USERS_RULES
from chinese_nlp_plugin.text.matching import Matcher
from chinese_nlp_plugin.text.reading import Reading, Span
from chinese_nlp_plugin.wording import Wording

USERS_RULE = Rule(
    "rule",
    Kind("rule", Wording("自定规则", "Replacement rule")),
    Wording("按本项目的用词规则应当替换。", "One of your own rules asks for this."),
    guards=OF_USERS_RULES,
    safe=True,
)
_QUERY = Wording("按本项目的用词规则，这里需要核实。", "One of your own rules queries this.")


class ProtectedWords:
    """Words that nothing may change."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        self.words = frozenset(words)
        self._matcher = Matcher(self.words)

    def spans(self, reading: Reading) -> Iterator[Span]:
        """Yield their spans in the passage: as they are, across a wrap, or in Traditional form."""
        yield from self._matcher.find(reading.passage)
        for text in {reading.written, reading.text} - {reading.passage}:
            yield from (reading.span_in_passage(*span) for span in self._matcher.find(text))


class RuleBook:
    """The user's rules, which map each wrong string to the right one, or to advice."""

    def __init__(self, rules: Mapping[str, str | Advice]) -> None:
        self.rules = rules
        self._matcher = Matcher(rules)

    def matches(self, text: str) -> Iterator[Finding]:
        """Yield every match, overlapping ones too."""
        for start, end in self._matcher.find(text):
            wrong = text[start:end]
            right = self.rules[wrong]
            to, message, suspect = Advice(right) if isinstance(right, str) else right
            only_suspect = suspect or to is None
            proposed = () if to is None or (only_suspect and to == wrong) else (to,)
            rule = _rule_with(message, bool(proposed))
            yield Finding(rule, start, end, proposed, only_suspect=only_suspect)


def is_in_its_replacement(text: str, start: int, end: int, right: str) -> bool:
    """Return whether a match lies inside a longer replacement, as Node does in Node.js."""
    longer_by = len(right) - (end - start)
    return longer_by > 0 and right in text[max(0, start - longer_by) : end + longer_by]


def _rule_with(message: str, proposes: bool) -> Rule:
    """Return the rule of a match. The user's own message is shown in either language."""
    if message:
        return replace(USERS_RULE, message=Wording(message, message))
    return USERS_RULE if proposes else replace(USERS_RULE, message=_QUERY)
