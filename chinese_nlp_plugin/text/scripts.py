"""Simplified and Traditional Chinese: telling them apart, and converting position for position."""

from __future__ import annotations

from functools import cache
from typing import Any

from chinese_nlp_plugin.text.characters import encodes, fold, in_gb2312, is_han
from chinese_nlp_plugin.text.opencc_tables import character_table


@cache
def _leaning(character: str) -> int:
    """1 for a character of Traditional text only, -1 of Simplified text only, else 0."""
    if not is_han(character):
        return 0
    if in_gb2312(character):
        return 0 if encodes(character, "big5") else -1
    return 1 if character in character_table("TSCharacters") and fold(character) != character else 0


def traditional_votes(text: str) -> int:
    """Positive for Traditional text, negative for Simplified, zero where it could be either."""
    return sum(map(_leaning, text))


@cache
def _converter(name: str) -> Any:
    from opencc import OpenCC  # Only Traditional text needs it.

    converter = OpenCC(name)
    converter.convert("字")  # It loads its tables on first use, which threads must not share.
    return converter


def _convert(text: str, name: str) -> str:
    converted: str = _converter(name).convert(text)
    if len(converted) == len(text):
        return converted
    singles = (_converter(name).convert(character) for character in text)
    return "".join(new if len(new) == 1 else old for old, new in zip(text, singles, strict=True))


def to_simplified(text: str) -> str:
    """Convert by words, so that 著作 stays and 看著 becomes 看着. The length is kept."""
    return _convert(text, "tw2s")


def to_traditional(text: str) -> str:
    """Convert by words, to the character forms of Taiwan. The length is kept."""
    return _convert(text, "s2tw")


def as_simplified(text: str) -> str:
    """The text itself, unless it is Traditional."""
    return to_simplified(text) if traditional_votes(text) > 0 else text
