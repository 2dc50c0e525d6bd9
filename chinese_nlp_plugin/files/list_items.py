"""The decoration that people put round the entries of a list: bullets, numbers and notes."""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.characters import HAN

_BULLET = (
    rf"(?:[-*+•·●○■□◆▪–—>](?:\s+|(?=[{HAN}]))(?:\[[ xX]\]\s+)?"
    rf"|(?:\d{{1,5}}[.．、)）]|[(（]\d{{1,5}}[)）]|[①-⑳])(?:\s+|(?=[{HAN}“「])))"
)
_LEADING_BULLET = re.compile(rf"^{_BULLET}(?=\S)")
_NOTE = re.compile(rf"\s+(?:#(?:\s.*|[^#]*)|//.*)$|(?<=[{HAN}])#[^#]+$")


def has_bullet(line: str) -> bool:
    """Whether a stripped line starts as an item of a bulleted or numbered list."""
    return _LEADING_BULLET.match(line) is not None


def bare_item(line: str) -> str:
    """Remove a stripped line's bullet or number, and any note after ``#`` or ``//``."""
    return _NOTE.sub("", _LEADING_BULLET.sub("", line))
