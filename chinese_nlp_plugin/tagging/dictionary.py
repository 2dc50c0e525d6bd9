"""The user's own names, and where they stand in a text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping

from chinese_nlp_plugin.decoding.emissions import LabelledSpan
from chinese_nlp_plugin.errors import InputError
from chinese_nlp_plugin.tagging.layout import LINE_END, TAB, Layout, View
from chinese_nlp_plugin.text.characters import HAN_RUN, Translation
from chinese_nlp_plugin.text.data_files import character_table
from chinese_nlp_plugin.text.matching import Matcher

# Variants that are neither a matter of width nor in OpenCC's table of single characters.
_VARIANTS = {"著": "着", "•": "·", "・": "·", "‧": "·", "’": "'", "\u3000": "\u3000"}
_PLAIN = re.compile("[\u4e00-\u9fffA-Za-z0-9·（）()]+")  # A name that is its own view.
# Names such as C++, *ST海润 and A[1] have none of these.
_PATTERN = re.compile(
    r"\\[dwsDWS](?![A-Za-z])|\.[*+]|[.\])]\{\d+,?\d*\}|\[[^\]]*\w-\w[^\]]*\][*+?]|\[(?:0-9|a-z|A-Z)"
    r"|\][*+]|\(\?|\([^()]+\|[^()]+\)|^\^.+\$$"
)
_MID_WORD = re.compile("[a-z]{2}|[0-9]{2}")


def _fold(character: str) -> str:
    """Even out script, width and case, one character for one."""
    if character in _VARIANTS:
        return _VARIANTS[character]
    if HAN_RUN.match(character):
        return character_table("TSCharacters").get(character, (character,))[0]
    folded = unicodedata.normalize("NFKC", character).lower()
    return folded if len(folded) == 1 else character


_FOLDING = Translation(_fold)


class Dictionary:
    """Names with their labels. The time to search a text does not grow with their number."""

    def __init__(self, labels: Mapping[str, str]) -> None:
        self._as_written: dict[str, str] = {}
        self._folded: dict[str, str] = {}
        for name, label in labels.items():
            _check(name, label)
            for form in _forms(name):
                self._as_written[form] = label
                self._folded.setdefault(form.translate(_FOLDING), label)
        self._matcher = Matcher(self._folded)
        self.labels = frozenset(labels.values())

    def lists(self, name: str) -> bool:
        """Whether this name, as a passage has it, is one of the dictionary's."""
        return Layout(name).view().written.translate(_FOLDING) in self._folded

    def find(self, view: View) -> Iterator[LabelledSpan]:
        """Yield every occurrence of every name, unless it cuts a Latin word or a number."""
        folded = view.written.translate(_FOLDING)
        for start, end in self._matcher.find(folded):
            if not (_cuts_word(view, folded, start) or _cuts_word(view, folded, end)):
                label = self._as_written.get(view.written[start:end])
                yield LabelledSpan(start, end, label or self._folded[folded[start:end]])


def _cuts_word(view: View, folded: str, at: int) -> bool:
    is_mid_word = at > 0 and _MID_WORD.match(folded, at - 1) is not None
    return is_mid_word and view.offsets[at] == view.offsets[at - 1] + 1


def _check(name: object, label: object) -> None:
    if not isinstance(name, str) or not isinstance(label, str):
        raise InputError(f"a dictionary maps names to labels, not {name!r} to {label!r}")
    if label.split() != [label]:
        raise InputError(f"the label of {name} must be one word, not {label!r}")
    refuse_pattern(name)


def is_pattern(name: str) -> bool:
    """Whether the name has the syntax of a regular expression."""
    return _PATTERN.search(name) is not None


def refuse_pattern(name: str, file: object = None, line: int | None = None) -> None:
    """Raise an ``InputError`` for a regular expression, which as a name would never be found."""
    if is_pattern(name):
        cause = f"{name} looks like a regular expression, but a dictionary lists only plain names"
        raise InputError(cause, file, line)


def _forms(name: str) -> set[str]:
    """Return the forms that a view may have of the name: with or without its spaces."""
    if _PLAIN.fullmatch(name):
        return {name}
    layout = Layout(name)
    apart = layout.view(layout.gaps).written
    if not apart or TAB in apart or LINE_END in apart:
        raise InputError(f"a name must not be empty or hold a tab or a line break: {name!r}")
    return {apart, layout.view().written, apart.replace("\u3000", "")}
