"""Looking at the text around a number."""

from __future__ import annotations

import re

from chinese_nlp_plugin.text.splitting import sentence_around

DASH = "(?:[～~〜—–－-]|——)"


def is_preceded(match: re.Match[str], pattern: str, reach: int = 8) -> bool:
    """Whether the pattern occurs within reach before the match. Its ``$`` is the match's start."""
    start = match.start()
    return re.search(pattern, match.string[max(0, start - reach) : start]) is not None


def is_followed(match: re.Match[str], pattern: str) -> bool:
    """Whether the pattern matches where the match ends."""
    return re.compile(pattern).match(match.string, match.end()) is not None


def is_near(match: re.Match[str], pattern: str, reach: int = 40) -> bool:
    """Whether the pattern occurs within reach of the match, and in its sentence."""
    start, end = sentence_around(match.string, *match.span(), reach)
    return re.search(pattern, match.string[start:end]) is not None
