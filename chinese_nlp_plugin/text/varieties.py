"""Telling text that is not modern Standard Chinese: Cantonese, classical Chinese and Japanese.

A model of the standard language takes their words for typos.
"""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.characters import HAN, HAN_RUN, encodes, fold, in_gb2312

# The function words and everyday words of written Cantonese, in Simplified characters.
_CANTONESE = re.compile(
    "[嘅咗喺哋啲嚟冇佢嘢噉咁啱攞睇嗰乜揾搵谂喎㖞啩㗎嘞嘥瞓攰餸𩠌氹嬲]"
    f"|唔(?=[{HAN}])|(?<=[做系係讲为有食])咩|[系係]咪|屋企|倾偈|呢[个度排]|边度(?![假过])|(?<![重要特难焦观])点解(?![决释析答放除读])"
    "|[听琴寻]日(?![语文本常志期报])|而家(?![长庭里中人乡具电属族务用])"
)
_CITING = re.compile("(?:》[中里]?(?:写道|记载|载|说)|[曰云]|有言)[：:，]?.$")
_MODERN = re.compile(
    "[的了们这吗呢吧么很您她它]|[一那哪每两几]个|可以[在被把]|没有|已经|[就都还]是"
)
_CLASSICAL_ENDING = re.compile(
    f"(?:[也矣哉兮欤]|(?<!在)焉|(?<![似几在合近])乎)(?![{HAN}])|(?<![{HAN}])[{HAN}]{{1,3}}曰[：:，“「]"
)
_CLASSICAL_WORD = re.compile(
    "[吾汝弗勿毋岂孰皆亦乃]|(?<!分)之(?![一间前后外内中上下类所])|其(?![他中实次余])"
    "|(?<![然从因反进])而(?![且是言])"
)
_CLASSICAL_SHARE = 0.12  # Of the characters, for a text with no classical ending.
_VERSE_LENGTHS = ({5}, {7})
_CHINESE_ONLY = re.compile("[的了是這們在]")  # A Japanese text would have kana where these stand.


def cantonese_words(text: str) -> int:
    """Count the words of a Simplified text that only Cantonese has."""
    return len(_CANTONESE.findall(text))


def is_classical(text: str, is_quoted: bool = False) -> bool:
    """Whether a Simplified sentence has the particles of classical Chinese, and no modern ones.

    A quotation may also be told by its metre.
    """
    if _MODERN.search(text):
        return False
    lengths = [len(run) for run in HAN_RUN.findall(text)]
    words = len(_CLASSICAL_WORD.findall(text))
    is_verse = len(lengths) >= (2 if is_quoted else 4) and set(lengths) in _VERSE_LENGTHS
    is_terse = words >= (1 if is_quoted else 2) and words >= _CLASSICAL_SHARE * sum(lengths)
    return is_verse or is_terse or _CLASSICAL_ENDING.search(text) is not None


def is_cited_from_a_classic(before: str, quotation: str) -> bool:
    """Whether a quotation with no modern particle is introduced as in 《史记》记载 or 孟子曰."""
    return _CITING.search(before) is not None and not _MODERN.search(quotation)


def is_japanese_without_kana(text: str) -> bool:
    """Whether all Han characters are in use in Japan, and one is a form of Japan only, as 駅 is."""
    characters = "".join(HAN_RUN.findall(text))
    if _CHINESE_ONLY.search(characters) or not any(map(_is_japanese_form, characters)):
        return False
    return all(encodes(character, "shift_jis") for character in characters)


def _is_japanese_form(character: str) -> bool:
    is_chinese = in_gb2312(character) or encodes(character, "big5") or fold(character) != character
    return not is_chinese and b"\x88\x9f" <= encodes(character, "shift_jis") <= b"\x98\x72"
