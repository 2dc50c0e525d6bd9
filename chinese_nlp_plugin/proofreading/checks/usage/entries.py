"""The tables of wrong words, read into one kind of entry. Each file's header gives its format."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache

from chinese_nlp_plugin.proofreading.checks.usage import rules
from chinese_nlp_plugin.proofreading.contract import Rule
from chinese_nlp_plugin.text.data_files import read_table
from chinese_nlp_plugin.wording import Wording

_REACH = 32  # Characters on each side of a word that its context may take.
_CLASS = re.compile(r"\{([a-z-]+)\}")


class Certainty(Enum):
    """How sure an entry is. Taiwan's usage differs, so Traditional text is judged more mildly."""

    EDIT = "edit"  # An edit, and in Traditional text a suspect.
    MAINLAND = "mainland"  # An edit, and in Traditional text nothing.
    SUSPECT = "suspect"  # A suspect, and in Traditional text nothing.


@dataclass(frozen=True)
class Entry:
    """``wrong`` breaks ``rule`` in any of ``contexts``, or everywhere if there are none.

    A context is a regular expression with ``_`` in the place of the word. One that starts with
    ``!`` is an exception, in which the word is right.
    """

    rule: Rule
    wrong: str
    right: str | None
    certainty: Certainty
    contexts: tuple[str, ...] = ()
    detail: Wording | None = None

    def holds_at(self, text: str, start: int, end: int) -> bool:
        """Whether the word at this place is in a context that makes it wrong."""
        if not self.contexts:
            return True
        met = [each for each in self.contexts if _is_in(each.removeprefix("!"), text, start, end)]
        return bool(met) and not any(each.startswith("!") for each in met)


@cache
def _classes() -> dict[str, str]:
    classes: dict[str, list[str]] = {}
    for name, *members in read_table(__package__, "word_classes.txt"):
        classes.setdefault(name, []).extend(members)
    return {name: "|".join(members) for name, members in classes.items()}


def _expanded(pattern: str) -> str:
    return _CLASS.sub(lambda name: f"(?:{_expanded(_classes()[name[1]])})", pattern)


@cache
def sides(context: str) -> tuple[re.Pattern[str] | None, re.Pattern[str]]:
    """Return the patterns that must match just before the word, if any, and just after it."""
    before, after = map(_expanded, context.split("_"))
    return re.compile(rf"(?:{before})\Z") if before else None, re.compile(after)


def _is_in(context: str, text: str, start: int, end: int) -> bool:
    before, after = sides(context)
    if not after.match(text, end, end + _REACH):
        return False
    return before is None or before.search(text, max(0, start - _REACH), start) is not None


def _forms(table: str, rule: Rule, sure: Certainty) -> Iterator[Entry]:
    for right, *forms in read_table(__package__, table):
        for form in forms:
            certainty = Certainty.SUSPECT if form.endswith("?") else sure
            yield Entry(rule, form.removesuffix("?"), right, certainty)


def _confused_words() -> Iterator[Entry]:
    right, detail = "", None
    for first, second, *rest in read_table(__package__, "confused_words.txt"):
        if first == "=":
            right, zh, en = second, rest[0], " ".join(rest[1:])
            detail = Wording(f"“{right}”{zh}。", f"{right} means {en}.")
            continue
        for wrong in first.split(","):
            yield Entry(rules.CONFUSED_WORD, wrong, right, Certainty(second), tuple(rest), detail)


def _faulty_phrases() -> Iterator[Entry]:
    by_id = {rule.id: rule for rule in rules.RULES}
    for name, words, right, *contexts in read_table(__package__, "faulty_phrases.txt"):
        replacement = {"?": None, "-": ""}.get(right, right)
        for wrong in words.split(","):
            yield Entry(by_id[f"usage/{name}"], wrong, replacement, Certainty.SUSPECT, (*contexts,))


@cache
def right_phrases() -> frozenset[str]:
    """Return the phrases that are right, though they hold a listed wrong word."""
    return frozenset(each for row in read_table(__package__, "right_phrases.txt") for each in row)


@cache
def entries() -> dict[str, list[Entry]]:
    """Return the entries of each wrong word. The first that holds at a place is reported."""
    by_word: dict[str, list[Entry]] = {}
    for entry in (
        *_forms("variant_forms.txt", rules.VARIANT_FORM, Certainty.MAINLAND),
        *_forms("misspelt_idioms.txt", rules.MISSPELT_IDIOM, Certainty.EDIT),
        *_forms("misspelt_words.txt", rules.MISSPELT_WORD, Certainty.MAINLAND),
        *_forms("dated_forms.txt", rules.DATED_FORM, Certainty.SUSPECT),
        *_confused_words(),
        *_faulty_phrases(),
    ):
        by_word.setdefault(entry.wrong, []).append(entry)
    return by_word
