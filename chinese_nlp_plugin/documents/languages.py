"""Language tags, as HTML and Word put them on text."""

from __future__ import annotations

import re

# Japanese, Korean, Vietnamese, Cantonese, Classical Chinese, Min Nan, Hakka and Wu.
_OTHER_USER_OF_HAN = re.compile(
    r"(?:ja|jp|jpn|ko|kor|vi|(?:zh[-_])?(?:yue|lzh|nan|hak|wuu)|zh[-_]classical)(?![a-z])", re.I
)


def is_other_language(tag: str) -> bool:
    """Whether Han characters under this tag are something other than Standard Chinese.

    ``en`` says nothing about them: templates put it on pages in any language.
    """
    return _OTHER_USER_OF_HAN.match(tag.strip()) is not None
