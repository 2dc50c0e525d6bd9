"""The number of an official document (发文字号), as in 国办发〔2021〕3号."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.proofreading.checks.numbers import rules
from chinese_nlp_plugin.proofreading.checks.numbers.surroundings import (
    is_preceded,
)
from chinese_nlp_plugin.proofreading.contract import Finding
from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.citations import DOCUMENT_NUMBER

_ISSUER = f"[{HAN}]{{2}} ?$"
# Courts, auditors and registries have numbers of their own: 验字（2020）第12号.
_OF_A_GOVERNMENT = "(?:[发函办规]|明电|财税|法释) ?$"


def find(text: str) -> Iterator[Finding]:
    """Find wrong brackets around the year, and a serial number with 第 or leading zeros."""
    for match in re.finditer(DOCUMENT_NUMBER, text):
        if not is_preceded(match, _ISSUER):
            continue
        is_official = is_preceded(match, _OF_A_GOVERNMENT)
        serial, brackets = str(int(match["digits"])), match["bracketed"]
        is_plain, is_round = match["serial"] == serial, brackets[0] in "(（"
        if brackets[0] + brackets[-1] not in ("〔〕", "﹝﹞") and (is_official or is_plain):
            yield Finding(
                rules.DOCUMENT_BRACKETS,
                *match.span("bracketed"),
                (f"〔{match['year']}〕",),
                only_suspect=is_round and not is_official,
            )
        if is_official and match["serial"].strip() != serial:
            yield Finding(rules.DOCUMENT_SERIAL, *match.span("serial"), (serial,))
