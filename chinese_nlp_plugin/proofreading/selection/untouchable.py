"""The parts of a text that are not Chinese prose: addresses, and Japanese."""

from __future__ import annotations

import re
from collections.abc import Iterator

from chinese_nlp_plugin.text.characters import HAN
from chinese_nlp_plugin.text.splitting import sentences

_NOT_IN_URL = r"\s<>\"，。；！？、“”‘’（）【】《》「」"
# Han characters belong to a URL where they start a part of it, or where more parts follow them.
# Straight after a letter or a digit, they are the sentence going on.
_IN_URL = (
    rf"(?:[^{_NOT_IN_URL}{HAN}]|(?<![A-Za-z0-9{HAN}])[{HAN}]+"
    rf"|(?<![{HAN}])[{HAN}]+(?=[/=&_#]|\.[a-z]))"
)
_NAME = rf"[A-Za-z0-9_{HAN}-]{{1,63}}"
# These two are slow to compile, and most texts never need them.
_URL = rf"(?i:://|(?<![A-Za-z])www\.|(?<=[A-Za-z0-9])\.[a-z]{{2,6}}/){_IN_URL}+"
_DOMAIN = rf"@{_NAME}(?:\.{_NAME})*?\.(?:[A-Za-z]{{2,63}}|中国|中國|公司|网络|網絡)"
# A mailbox that ends in letters or digits has no Han character. Any other may reach back far.
_LATIN_MAILBOX, _MAILBOX = re.compile(r"[A-Za-z0-9._%+-]+$"), re.compile(r"[\w.%+-]+$")
_KANA = re.compile("[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]")
_QUOTED = re.compile("[「『“《（(][^「『“《（(」』”》）)]*[」』”》）)]")


def _japanese(text: str) -> Iterator[tuple[int, int]]:
    """Each sentence with kana, or only its quotations if all its kana stand in those."""
    for start, end in sentences(text):
        sentence = text[start:end]
        if _KANA.search(_QUOTED.sub("", sentence)):
            yield start, end
        else:
            quotations = _QUOTED.finditer(text, start, end)
            yield from (quotation.span() for quotation in quotations if _KANA.search(quotation[0]))


def untouchable(text: str) -> Iterator[tuple[int, int]]:
    """The spans that the model must leave alone. They may overlap."""
    if "." in text or "/" in text:
        yield from (match.span() for match in re.finditer(_URL, text))
    for domain in re.finditer(_DOMAIN, text) if "@" in text else ():
        before = text, max(0, domain.start() - 64), domain.start()
        if mailbox := _LATIN_MAILBOX.search(*before) or _MAILBOX.search(*before):
            yield mailbox.start(), domain.end()
    if _KANA.search(text):
        yield from _japanese(text)
