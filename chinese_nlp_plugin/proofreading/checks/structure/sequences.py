"""Following each numbered list through a document, to find where its numbers go wrong."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.checks.structure.gaps import is_accounted_for
from chinese_nlp_plugin.proofreading.checks.structure.labels import Form, Label, Style, labels_in
from chinese_nlp_plugin.proofreading.checks.structure.rules import OUT_OF_ORDER, REPEATED, SKIPPED
from chinese_nlp_plugin.proofreading.contract import Rule
from chinese_nlp_plugin.text.characters import HAN_RUN, is_han
from chinese_nlp_plugin.text.reading import PLACEHOLDER

_MOST_MISSING = 2  # A longer gap is taken for the start of another list, unless the list is long.
_LONG_LIST, _MOST_MISSING_IN_A_LONG_LIST = 5, 10
_MOST_SKIPS = 3  # A document that skips more often in one style treats selected items only.
_MOST_NESTED = 3  # Lists of one style within one another.
_FARTHEST_IN_PROSE = 2000  # Characters between two labels, unless both start their lines.
_LONGEST_GAP_READ = 20_000  # Characters before a label in which a missing one is looked for.
_RUN_ON = (Form.DIVISION, Form.ARTICLE, Form.CAPTION)
_EXCERPT = re.compile("[（(]?(?:节选|节录|摘录|摘编|節選|節錄|摘錄)[）)：]?[ \t]*$", re.MULTILINE)
_LEADER_AND_PAGE = f".…·-—0123456789{PLACEHOLDER}"
_CONTINUED = re.compile("[（(](?:续|續|[上中下]|接上)")


class Fault(NamedTuple):
    """``label`` follows ``previous``, if that is in its list, and should read ``expected``."""

    rule: Rule
    label: Label
    previous: Label | None
    expected: str


@dataclass(eq=False)
class _List:
    """A list as far as it has been read.

    Attributes:
        number: that of its last item, or the one that a misnumbered last item should have.
        is_whole: it starts at 1, or should, as the list before it does.
        steps: how many of its items have the number after the one before.
        is_closed: a list above it has gone on since its last item.
        runs_on: it has kept its count through the items of a list above it.
        overtaken: the number of an item that has changed places with the last one.
    """

    first: Label
    last: Label
    number: int
    is_whole: bool
    steps: int = 0
    is_closed: bool = False
    runs_on: bool = False
    overtaken: int | None = None
    faults: list[Fault] = field(default_factory=list)

    def is_credible(self) -> bool:
        """Whether it is in order on the whole. A selection of items is not, and has no faults."""
        skips = sum(fault.rule is SKIPPED for fault in self.faults)
        if not self.is_whole:
            return self.steps >= len(self.faults) + 2 * skips
        if self.first.style.form is Form.ARTICLE and self.steps < 2 * skips - 1:
            return False
        return len(self.faults) <= max(1, self.steps)


def _heading(label: Label) -> str:
    """Return the title without spaces, and without its page number in a table of contents."""
    return "".join(label.title.split()).rstrip(_LEADER_AND_PAGE)


def _restates(label: Label, earlier: Label) -> bool:
    """Whether the label heads the same item again: as a running head, continued or translated."""
    is_translated = bool(HAN_RUN.search(label.title)) != bool(HAN_RUN.search(earlier.title))
    is_partly_hidden = (PLACEHOLDER in label.title) != (PLACEHOLDER in earlier.title)
    if is_translated or is_partly_hidden or _CONTINUED.search(label.title):
        return True
    is_copied_article = label.style.form is Form.ARTICLE and label.title[-1:] in ("。", "")
    return _heading(label) == _heading(earlier) and not is_copied_article


def _comes_next(prefix: tuple[int, ...], earlier: tuple[int, ...]) -> bool:
    """Whether a section is the one that went before, or stands close after it."""
    steps = (new - old for new, old in zip(prefix, earlier, strict=True) if new != old)
    return next(steps, 1) == 1


class _Outline:
    """The lists of a document, which is given its labels in order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lists: list[_List] = []
        self._open: list[_List] = []  # The outermost first.
        self._latest: dict[Style, _List] = {}

    def add(self, label: Label, following: int | None) -> None:
        """Add a label. ``following`` is the number of the next one that could be in its list."""
        latest = self._latest.get(label.style)
        if latest and not self._is_near(latest.last, label):
            latest = None
        nested = [each for each in reversed(self._open) if each.last.style == label.style]
        for each in [latest, *nested] if latest else ():
            if (label.prefix, label.number) == (each.last.prefix, each.number + 1):
                each.steps += 1
                each.runs_on |= each.is_closed
                self._extend(each, label, label.number)
                return
        if latest is None:
            self._start(label, label.number)
        elif label.prefix != latest.last.prefix or (
            latest.is_closed and not latest.runs_on and label.style.form not in _RUN_ON
        ):
            self._add_under_a_new_heading(latest, label, following)
        else:
            self._add_out_of_turn(latest, label, following)

    def _add_under_a_new_heading(self, old: _List, label: Label, following: int | None) -> None:
        number = label.number
        is_next = label.prefix != old.last.prefix and number == old.number + 1
        if is_next and following in (None, 1) and old.steps and not old.is_closed:  # 2.1 2.2 3.3
            old.faults.append(Fault(OUT_OF_ORDER, label, old.last, old.last.with_number(number)))
            return
        starts_late = number == 2 or (number > 2 and following == 2)
        is_sibling = old.is_whole and old.steps and _comes_next(label.prefix, old.last.prefix)
        if starts_late and is_sibling and not is_next and self._lacks(old, label, 1):
            new = self._start(label, 1 if following == 2 else number)
            new.is_whole = True
            new.faults.append(Fault(SKIPPED, label, None, label.with_number(1)))
        elif number == old.number + 2 and label.prefix == old.last.prefix:
            self._add_out_of_turn(old, label, following)
        else:
            self._start(label, number)

    def _add_out_of_turn(self, current: _List, label: Label, following: int | None) -> None:
        number, expected = label.number, current.number + 1
        is_repeat = number == current.number
        if number == current.overtaken or (is_repeat and _restates(label, current.last)):
            current.overtaken = None
        elif following == expected + 1 and (number != 1 or not current.is_closed):
            is_fault = number < expected or self._lacks(current, label, expected)
            rule = REPEATED if is_repeat else SKIPPED if number == following else OUT_OF_ORDER
            self._misnumber(current, label, rule if is_fault else None, expected)
        elif number == 1:
            if is_repeat and self._is_a_second_first_item(current, label):
                self._misnumber(current, label, REPEATED, 1)
            else:
                self._start(label, 1)
        elif is_repeat:
            self._misnumber(current, label, REPEATED, number)
        elif following == expected:  # It has changed places with the next, or is quoted.
            if number == expected + 1:
                self._misnumber(current, label, OUT_OF_ORDER, number)
                current.overtaken = expected
        elif 0 < number - expected <= self._most_missing(current, label, following):
            is_fault = self._lacks(current, label, expected)
            self._misnumber(current, label, SKIPPED if is_fault else None, number)
        elif number == current.number - 1 and current.steps >= _LONG_LIST - 2:
            self._misnumber(current, label, OUT_OF_ORDER, number)
        else:
            self._start(label, number)

    @staticmethod
    def _most_missing(current: _List, label: Label, following: int | None) -> int:
        is_long = current.steps >= _LONG_LIST and following == label.number + 1
        return _MOST_MISSING_IN_A_LONG_LIST if is_long else _MOST_MISSING

    def _is_a_second_first_item(self, current: _List, label: Label) -> bool:
        """Whether 一、 follows a lone 一、. A repeated 1. or 一是 may be right."""
        is_in_han = is_han(label.numeral) and label.style.form is Form.ITEM
        is_alone = current.first is current.last and not current.is_closed
        is_close = label.start - current.last.end <= _FARTHEST_IN_PROSE
        return (
            is_in_han
            and is_alone
            and is_close
            and label.starts_a_line == current.last.starts_a_line
        )

    @staticmethod
    def _is_near(earlier: Label, label: Label) -> bool:
        are_headings = earlier.starts_a_line and label.starts_a_line
        return are_headings or label.start - earlier.end <= _FARTHEST_IN_PROSE

    def _lacks(self, current: _List, label: Label, number: int) -> bool:
        """Whether nothing between the list's last item and the label stands for this number."""
        start = max(current.last.end, label.start - _LONGEST_GAP_READ)
        return not is_accounted_for(self._text[start : label.start], label, number)

    def _misnumber(self, current: _List, label: Label, rule: Rule | None, number: int) -> None:
        if rule is not None:
            expected = label.with_number(current.number + 1)
            current.faults.append(Fault(rule, label, current.last, expected))
        self._extend(current, label, number)

    def _start(self, label: Label, number: int) -> _List:
        """Open a list. One of the same style stays open if the new one may be nested in it."""
        same = [each for each in self._open if each.last.style == label.style]
        for depth, each in enumerate(reversed(same), 1):
            is_contents = _heading(each.first) == _heading(label) and each.first.number == number
            can_hold = each.last.starts_a_line and depth < _MOST_NESTED
            if is_contents or not can_hold:
                self._open.remove(each)
        new = _List(label, label, number, is_whole=number == 1)
        self._lists.append(new)
        self._extend(new, label, number)
        return new

    def _extend(self, current: _List, label: Label, number: int) -> None:
        current.last, current.number, current.is_closed = label, number, False
        self._latest[label.style] = current
        if current in self._open:
            while (inner := self._open.pop()) is not current:
                inner.is_closed = True
        if label.style.form is not Form.CAPTION:
            self._open.append(current)

    def faults(self) -> Iterator[Fault]:
        """Yield the faults of credible lists, in styles whose lists mostly start at 1.

        Others are of unrelated passages, such as the rows of a table or the strings of a program.
        """
        in_order, strays, skips = Counter[Style](), Counter[Style](), Counter[Style]()
        for each in self._lists:
            in_order[each.first.style] += each.steps
            strays[each.first.style] += each.first.number != 1 and each.steps < 2
            skips[each.first.style] += sum(fault.rule is SKIPPED for fault in each.faults)
        for each in self._lists:
            style = each.first.style
            if each.is_credible() and 4 * (strays[style] - 1) <= in_order[style]:
                is_a_selection = skips[style] > _MOST_SKIPS
                yield from (f for f in each.faults if not (is_a_selection and f.rule is SKIPPED))


def _without_bare_numbers(labels: Sequence[Label]) -> list[Label]:
    """Drop each bare number, as in ``2 方法``, unless a section such as 2.1 bears it out."""
    bare = Style(Form.SECTION, "")
    chapters = {
        label.prefix[0] for label in labels if label.style.form is Form.SECTION and label.prefix
    }
    return [
        label
        for label in labels
        if label.style != bare or not chapters.isdisjoint(range(label.number - 1, label.number + 2))
    ]


def numbering_faults(text: str) -> list[Fault]:
    """Return a document's faults in order. After the title of an excerpt, numbers may skip."""
    labels = _without_bare_numbers(list(labels_in(text)))
    following: list[int | None] = []
    next_labels: dict[Style, Label] = {}
    for label in reversed(labels):
        after = next_labels.get(label.style)
        following.append(after.number if after and after.prefix == label.prefix else None)
        next_labels[label.style] = label
    outline = _Outline(text)
    for label, number in zip(labels, reversed(following), strict=True):
        outline.add(label, number)
    faults = sorted(outline.faults(), key=lambda fault: fault.label.start)
    excerpt = _EXCERPT.search(text) if faults else None
    return [
        fault
        for fault in faults
        if not (excerpt and fault.rule is SKIPPED and fault.label.start > excerpt.start())
    ]
