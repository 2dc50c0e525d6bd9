"""How much of a text is Chinese. An add-on sends whatever its user types, in any language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from chinese_nlp_plugin.proofreading.selection.untouchable import untouchable
from chinese_nlp_plugin.text.characters import HAN, encodes
from chinese_nlp_plugin.text.varieties import is_japanese_without_kana

_HAN = re.compile(f"[{HAN}]")
_KANA, _HANGUL = re.compile("[ぁ-ゖァ-ヺｦ-ﾝ]"), re.compile("[가-힣]")
_UNIT = re.compile(rf"[{HAN}ぁ-ヺ]|[^\W\d_{HAN}ぁ-ヺ]+")  # A character, or a word of an alphabet.


class Detection(NamedTuple):
    """The Chinese ``share`` of a text, and the indices of the passages in another language."""

    share: float
    foreign: set[int]


def _chinese_characters(passage: str) -> list[str]:
    """Return its Han characters, less those of addresses, of sentences with kana and of Korean."""
    characters = list(passage)
    for start, end in untouchable(passage):
        characters[start:end] = " " * (end - start)
    han = _HAN.findall("".join(characters))
    is_korean = len(_HANGUL.findall(passage)) > 2 * len(han)
    return [] if is_korean or is_japanese_without_kana("".join(han)) else han


def detect(passages: Sequence[str]) -> Detection:
    """Judge a text. If it is mostly Chinese, no passage is foreign: not even a table's ``5KG``."""
    text = "\n".join(passages)
    chinese = list(map(_chinese_characters, passages))
    if 2 * len(_KANA.findall(text)) > sum(map(len, chinese)):
        # Among this much Japanese, a heading that could be in either language is Japanese too.
        chinese = [[] if all(encodes(each, "cp932") for each in han) else han for han in chinese]
    share = sum(map(len, chinese)) / max(len(_UNIT.findall(text)), 1)
    return Detection(share, {index for index, han in enumerate(chinese) if not han and share < 0.5})
