"""Browsers and LanguageTool count UTF-16 units, where Python counts code points."""

from __future__ import annotations

import re
from bisect import bisect_left

from chinese_nlp_plugin.text.characters import SURROGATE

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    """Called with an offset into the text, it returns the same place in UTF-16 units."""

    def __init__(self, text: str) -> None:
        self._doubles = [match.start() for match in _TWO_UNITS.finditer(text)]

    def __call__(self, offset: int) -> int:
        return offset + bisect_left(self._doubles, offset)


def well_formed(text: str) -> str:
    """Replace each lone surrogate by U+FFFD, which moves no offset in any encoding."""
    return SURROGATE.sub("\ufffd", text)
