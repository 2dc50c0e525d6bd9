"""Classes of characters, and the folded form in which a model sees each."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from chinese_nlp_plugin.text.data_files import character_table

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HAN_RUN = re.compile(f"[{HAN}]+")
SURROGATE = re.compile("[\ud800-\udfff]")  # A byte that did not decode, or half of an escape.

# Punctuation that bert-base-chinese lacks, and the nearest mark that it has.
_PUNCTUATION = dict(zip("“”‘’—–―…", "「」『』───⋯", strict=True))
# Pronouns of Traditional text that OpenCC leaves, but that Simplified text does not use.
_PRONOUNS = {"妳": "你", "牠": "它"}


def is_han(symbol: str) -> bool:
    """Whether ``symbol`` is one Han character."""
    return len(symbol) == 1 and HAN_RUN.match(symbol) is not None


def encodes(character: str, encoding: str) -> bytes:
    """Return the character's bytes in a legacy character set, or none if the set lacks it."""
    return character.encode(encoding, errors="ignore")


def in_gb2312(character: str) -> bool:
    """Whether the character is in the basic set of Simplified Chinese."""
    return bool(encodes(character, "gb2312"))


def is_common(character: str) -> bool:
    """Whether GB2312 or Big5 counts a Han character among those in everyday use."""
    return (
        b"\xb0\xa1" <= encodes(character, "gb2312") <= b"\xd7\xf9"
        or b"\xa4\x40" <= encodes(character, "big5") <= b"\xc6\x7e"
    )


@cache
def fold(character: str) -> str:
    """Return the form that a model sees: lower case, half width, and Simplified."""
    if character in _PUNCTUATION:
        return _PUNCTUATION[character]
    if is_han(character):
        if in_gb2312(character):
            return character
        character = unicodedata.normalize("NFC", character)
        character = character_table("TSCharacters").get(character, (character,))[0]
        return _PRONOUNS.get(character, character)
    if "！" <= character <= "～" and character.isalnum():
        character = unicodedata.normalize("NFKC", character)
    lower = character.lower()
    return lower if len(lower) == 1 else character


class Translation(dict[int, str]):
    """A table for ``str.translate`` that asks a function about each character, once."""

    def __init__(self, function: Callable[[str], str]) -> None:
        self._function = function

    def __missing__(self, code: int) -> str:
        return self.setdefault(code, self._function(chr(code)))


FOLDING = Translation(fold)
