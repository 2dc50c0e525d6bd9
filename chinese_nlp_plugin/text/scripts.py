"""Simplified and Traditional Chinese: telling them apart, and converting position for position."""

from __future__ import annotations

from functools import cache, partial
from typing import Any

from chinese_nlp_plugin.text.characters import Translation, encodes, fold, in_gb2312, is_han
from chinese_nlp_plugin.text.data_files import character_table


@cache
def _forms_of_hong_kong() -> str:
    """Return the forms that Traditional text has in Hong Kong, such as 着, 户, 温 and 税."""
    return "着" + "".join(
        form for forms in character_table("HKVariants").values() for form in forms
    )


@cache
def _leaning(character: str) -> int:
    """Return 1 for a character of Traditional text only, -1 of Simplified only, else 0."""
    if not is_han(character):
        return 0
    if in_gb2312(character):
        return 0 if encodes(character, "big5") or character in _forms_of_hong_kong() else -1
    return 1 if character in character_table("TSCharacters") and fold(character) != character else 0


def has_traditional(text: str) -> bool:
    """Whether the text has a character that only Traditional text uses."""
    return 1 in map(_leaning, text)


def traditional_votes(text: str) -> int:
    """Return a count that is positive for Traditional text, and negative for Simplified."""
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


_SIMPLIFYING = Translation(partial(_convert, name="tw2s"))


@cache
def _simplified_by_word() -> frozenset[str]:
    """Return the characters that some word simplifies in a way of its own, as 著作 does 著."""
    phrases = (*character_table("TWVariantsRevPhrases"), *character_table("TSPhrases"))
    return frozenset(
        character
        for phrase in phrases
        for character, simplified in zip(phrase, _convert(phrase, "tw2s"), strict=True)
        if character.translate(_SIMPLIFYING) != simplified
    )


def to_simplified(text: str) -> str:
    """Convert by words, so that 著作 stays and 看著 becomes 看着. The length is kept."""
    if _simplified_by_word().isdisjoint(text):  # OpenCC's search for words is slow.
        return text.translate(_SIMPLIFYING)
    return _convert(text, "tw2s")


def to_traditional(text: str) -> str:
    """Convert by words, to the character forms of Taiwan. The length is kept."""
    return _convert(text, "s2tw")


def as_simplified(text: str) -> str:
    """Convert the text if it is Traditional, and else return it as it is."""
    return to_simplified(text) if traditional_votes(text) > 0 else text
