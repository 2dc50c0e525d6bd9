"""Telling other languages that use Han characters: by a language tag, or by their letters."""

from __future__ import annotations

import re

from chinese_nlp_plugin.documents.unread import han_count

# Japanese, Korean, Vietnamese, Cantonese, Classical Chinese, Min Nan, Hakka and Wu.
_OTHER_USER_OF_HAN = re.compile(
    r"(?:ja|jp|jpn|ko|kor|vi|(?:zh[-_])?(?:yue|lzh|nan|hak|wuu)|zh[-_]classical)(?![a-z])", re.I
)
_KANA_OR_HANGUL = re.compile("[ぁ-ゖァ-ヺ가-힣]")


def is_other_language(tag: str) -> bool:
    """Whether Han characters under this tag are something other than Standard Chinese.

    ``en`` says nothing about them: templates put it on pages in any language.
    """
    return _OTHER_USER_OF_HAN.match(tag.strip()) is not None


def is_japanese_or_korean(text: str) -> bool:
    """Whether the text has more kana or hangul than a Chinese one borrows for names and faces."""
    return 4 * len(_KANA_OR_HANGUL.findall(text)) > max(han_count(text), 8)
