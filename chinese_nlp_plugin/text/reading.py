"""What a model sees of a passage, and the way back to the passage as it was written."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from chinese_nlp_plugin.text import scripts
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.splitting import sentences

Span = tuple[int, int]

PLACEHOLDER = "\ufffc"  # Stands in a passage for what is not prose, such as inline code.
_CONTEXT = 6  # Characters on each side that decide which Traditional form a replacement takes.

# Text copied from a PDF has radicals in place of characters. Unicode relates the Kangxi radicals
# and the compatibility ideographs to their characters, but not these.
_SIMPLIFIED_RADICALS = dict(
    zip(
        "⺠⻁⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "民虎西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
)
_LOOK_ALIKE = re.compile("[\u2e80-\u2fd5\uf900-\ufaff\U0002f800-\U0002fa1d]")

_MARKS = "，。、；：？！“”‘’（）《》「」『』"
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\ufe00-\ufe0d\U000e0100-\U000e01ef]+")
# One line break in the middle of a sentence. An indented line starts something new.
_WRAP = re.compile(f"(?<=[{HAN}，、“（《「])(?:\r\n|\r|\n)(?=[{HAN}{_MARKS}])")
_SPACE = re.compile(f"(?<=[{HAN}{_MARKS}])[ \u3000\u00a0](?=[{HAN}{_MARKS}])")
_PADDING = re.compile(f"(?<![{HAN}])[{HAN}]([ \u3000]{{1,2}})(?=[{HAN}](?![{HAN}]))")
_LINE = re.compile(r"[^\r\n]+")
_CHINESE_RUN = re.compile(f"[{HAN}{_MARKS}]+")


@dataclass(frozen=True)
class Reading:
    """A passage with its accidents of layout taken out.

    ``written`` and ``text`` have one length, and character ``i`` of either stands at
    ``passage[offsets[i]]``.
    """

    passage: str
    written: str  # No stray space, wrap, invisible character or radical. The script is as it was.
    text: str  # The same in Simplified characters: what a model reads.
    offsets: Sequence[int]
    traditional: Sequence[Span]  # The sentences that are in Traditional characters, in order.

    def is_traditional(self, at: int) -> bool:
        """Whether character ``at`` is in a Traditional sentence."""
        index = bisect_right(self.traditional, at, key=lambda span: span[0]) - 1
        return index >= 0 and at < self.traditional[index][1]

    def in_script(self, start: int, end: int, replacement: str, draft: str | None = None) -> str:
        """Convert a Simplified replacement for ``text[start:end]`` to its sentence's script.

        The words around it decide its form. They are read in ``draft``, if that is given: the
        text with its other wrong characters corrected.
        """
        if not self.is_traditional(min(start, len(self.text) - 1)):
            return replacement
        text = draft or self.text
        before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
        converted = scripts.to_traditional(before + replacement + after)
        return converted[len(before) : len(before) + len(replacement)]

    def span_in_passage(self, start: int, end: int) -> Span:
        """Map a span of ``text`` to the passage. An empty one keeps to the character before it."""
        if start < end:
            return self.offsets[start], self.offsets[end - 1] + 1
        at = self.offsets[start - 1] + 1 if start else self.offsets[0]
        return at, at

    def is_unbroken(self, start: int, end: int) -> bool:
        """Whether nothing was taken out from between the characters of ``text[start:end]``."""
        start, end = max(start, 0), min(end, len(self.text))
        return end <= start or self.offsets[end - 1] - self.offsets[start] == end - 1 - start


def _plain_character(match: re.Match[str]) -> str:
    return _SIMPLIFIED_RADICALS.get(match[0]) or unicodedata.normalize("NFKC", match[0])


def _stray_spaces(text: str) -> Iterator[Span]:
    """Yield the spaces that pad a word, or that cut a line into characters or words.

    Spaces that stand for commas, between longer phrases, are not stray.
    """
    yield from (match.span(1) for match in _PADDING.finditer(text))
    if not _SPACE.search(text):
        return
    for line in _LINE.finditer(text):
        spaces = [match.span() for match in _SPACE.finditer(text, *line.span())]
        runs = _CHINESE_RUN.findall(line[0])
        if len(spaces) >= 3 and sum(map(len, runs)) <= 2.2 * len(runs):
            yield from spaces


def _traditional_sentences(text: str, by_default: bool) -> list[Span]:
    """Return the Traditional sentences. A doubtful one follows its passage, or the default."""
    if not by_default and not scripts.has_traditional(text):
        return []
    passage_votes = scripts.traditional_votes(text) or int(by_default)
    return [
        (start, end)
        for start, end in sentences(text)
        if (scripts.traditional_votes(text[start:end]) or passage_votes) > 0
    ]


def read(passage: str, traditional: bool = False) -> Reading:
    """Read a passage. ``traditional`` is the script of its document, which settles a doubt."""
    plain = _LOOK_ALIKE.sub(_plain_character, passage)
    gaps = [match.span() for pattern in (_INVISIBLE, _WRAP) for match in pattern.finditer(plain)]
    taken_out = {at for span in (*gaps, *_stray_spaces(plain)) for at in range(*span)}
    offsets: Sequence[int] = range(len(plain))
    written = plain
    if taken_out:
        offsets = [at for at in offsets if at not in taken_out]
        written = "".join(plain[at] for at in offsets)

    in_traditional = _traditional_sentences(written, traditional)
    characters = list(written)
    for start, end in in_traditional:
        characters[start:end] = scripts.to_simplified(written[start:end])
    return Reading(passage, written, "".join(characters), offsets, in_traditional)
